package infer

import (
	"slices"

	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
)

// A row says how the coefficients of a family's statistics give its parameters, its mode, and back the means of those statistics.
type row struct {
	*model.Family
	// needs is the statistic without which it cannot be normalised, or statistics for none. It may have others too.
	needs  Statistic
	others []Statistic
	// letters names the parameters where the prior does not.
	letters []string
	params  func(k kernel) []*expr.Expr
	mode    func(k kernel) *expr.Expr
	// means gives the expectation of each statistic. A Gaussian has none, since a quadratic is averaged whole.
	means func(s hand.Symbols, x *expr.Expr, p []*expr.Expr) map[Statistic]*expr.Expr
}

// A kernel is a part with its unknown.
type kernel struct {
	hand.Symbols
	Part
	x *expr.Expr
}

// times returns n times the coefficient of a statistic, plus some terms.
func (k kernel) times(n int64, statistic Statistic, plus ...*expr.Expr) *expr.Expr {
	return k.NumberLast(k.Merge(expr.Plus(append([]*expr.Expr{k.Scaled(n, k.Of(k.Symbols, statistic, k.x))}, plus...)...)))
}

func (k kernel) size() *expr.Expr { return k.Shape(k.x).Rows }

var one, minusOne = expr.Int(1), expr.New(expr.Neg, expr.Int(1))

func digamma(e *expr.Expr) *expr.Expr { return expr.Fn("digamma", e) }

var rows = []row{
	{Family: model.Normal, needs: Square, others: []Statistic{Linear}, letters: []string{`\mu`, `\Sigma`},
		params: func(k kernel) []*expr.Expr {
			return []*expr.Expr{gaussianMode(k), k.Reciprocal(k.Coefficients[Square])}
		}, mode: gaussianMode},
	{Family: model.Beta, needs: statistics, others: []Statistic{Log, LogComplement}, letters: []string{"a", "b"},
		params: func(k kernel) []*expr.Expr { return []*expr.Expr{k.times(1, Log, one), k.times(1, LogComplement, one)} },
		mode:   func(k kernel) *expr.Expr { return k.Over(k.times(1, Log), k.times(1, Log, k.times(1, LogComplement))) },
		means: func(s hand.Symbols, _ *expr.Expr, p []*expr.Expr) map[Statistic]*expr.Expr {
			total := digamma(s.Plus(p...))
			return map[Statistic]*expr.Expr{Log: s.Minus(digamma(p[0]), total), LogComplement: s.Minus(digamma(p[1]), total), Linear: s.Over(p[0], s.Plus(p...))}
		}},
	{Family: model.Gamma, needs: Linear, others: []Statistic{Log}, letters: []string{"a", "b"},
		params: func(k kernel) []*expr.Expr { return []*expr.Expr{k.times(1, Log, one), k.times(-1, Linear)} },
		mode:   func(k kernel) *expr.Expr { return k.Over(k.times(1, Log), k.times(-1, Linear)) },
		means: func(s hand.Symbols, _ *expr.Expr, p []*expr.Expr) map[Statistic]*expr.Expr {
			return map[Statistic]*expr.Expr{Log: s.Minus(digamma(p[0]), hand.Log(p[1])), Linear: s.Over(p[0], p[1])}
		}},
	{Family: model.InvGamma, needs: Reciprocal, others: []Statistic{Log}, letters: []string{"a", "b"},
		params: func(k kernel) []*expr.Expr { return []*expr.Expr{k.times(-1, Log, minusOne), k.times(-1, Reciprocal)} },
		mode:   func(k kernel) *expr.Expr { return k.Over(k.times(-2, Reciprocal), k.times(-2, Log)) },
		means: func(s hand.Symbols, _ *expr.Expr, p []*expr.Expr) map[Statistic]*expr.Expr {
			return map[Statistic]*expr.Expr{Log: s.Minus(hand.Log(p[1]), digamma(p[0])), Reciprocal: s.Over(p[0], p[1])}
		}},
	{Family: model.Dirichlet, needs: statistics, others: []Statistic{Log}, letters: []string{`\alpha`},
		params: func(k kernel) []*expr.Expr { return []*expr.Expr{vectorOf(k.Symbols, k.x, k.times(1, Log, one))} },
		mode: func(k kernel) *expr.Expr {
			entries, c := model.Entries(k.Symbols, k.x), k.times(1, Log)
			return k.Over(vectorOf(k.Symbols, k.x, c), k.SumEach(hand.Plates{entries}, c))
		},
		means: func(s hand.Symbols, x *expr.Expr, p []*expr.Expr) map[Statistic]*expr.Expr {
			k := model.Entries(s, x)
			other := model.Entries(s, model.Entry(s, x, k.Index))
			total := s.Sum(hand.Plates{{Index: other.Index, First: k.First, Last: k.Last}}, model.Entry(s, p[0], other.Index))
			return map[Statistic]*expr.Expr{Log: s.Minus(digamma(model.Entry(s, p[0], k.Index)), digamma(total))}
		}},
	{Family: model.Wishart, needs: Linear, others: []Statistic{Log}, letters: []string{"W", `\nu`},
		params: func(k kernel) []*expr.Expr {
			return []*expr.Expr{k.Inverse(k.times(-2, Linear)), k.times(2, Log, k.size(), one)}
		},
		mode: func(k kernel) *expr.Expr { return k.Times(k.times(2, Log), k.Inverse(k.times(-2, Linear))) },
		means: func(s hand.Symbols, x *expr.Expr, p []*expr.Expr) map[Statistic]*expr.Expr {
			return map[Statistic]*expr.Expr{Log: s.Plus(wishartLog(s, x, p[1]), model.LogVolume(s, p[0])), Linear: s.Times(p[1], p[0])}
		}},
	{Family: model.InvWishart, needs: Reciprocal, others: []Statistic{Log}, letters: []string{`\Psi`, `\nu`},
		params: func(k kernel) []*expr.Expr {
			return []*expr.Expr{k.times(-2, Reciprocal), k.times(-2, Log, k.Negate(k.size()), minusOne)}
		},
		mode: func(k kernel) *expr.Expr { return k.Over(k.times(-2, Reciprocal), k.times(-2, Log)) },
		means: func(s hand.Symbols, x *expr.Expr, p []*expr.Expr) map[Statistic]*expr.Expr {
			return map[Statistic]*expr.Expr{Log: s.Minus(model.LogVolume(s, p[0]), wishartLog(s, x, p[1])), Reciprocal: s.Times(p[1], s.Inverse(p[0]))}
		}},
}

func gaussianMode(k kernel) *expr.Expr {
	a, b := k.Coefficients[Square], k.Of(k.Symbols, Linear, k.x)
	if shared, rest := k.Gather(a, func(*expr.Expr) bool { return true }); k.IsScalar(shared) {
		a, b = rest, k.Distribute(k.Inverse(shared), b)
	}
	return k.Times(k.Reciprocal(a), b)
}

// wishartLog is the mean log determinant of a Wishart matrix whose scale is I.
func wishartLog(s hand.Symbols, x, freedom *expr.Expr) *expr.Expr {
	j := model.Entries(s, x)
	return s.Plus(s.Sum(hand.Plates{j}, digamma(s.Half(s.Minus(s.Plus(freedom, one), j.Index)))), s.Times(j.Last, hand.Log(expr.Int(2))))
}

// vectorOf returns the vector that has these entries, as a sum of vectors if it can.
func vectorOf(s hand.Symbols, like, entry *expr.Expr) *expr.Expr {
	k := model.Entries(s, like)
	var lift func(t *expr.Expr) *expr.Expr
	lift = func(t *expr.Expr) *expr.Expr {
		factors, weight := s.Apart(t, func(e *expr.Expr) bool { return e.Mentions(k.Index.Name) })
		switch {
		case len(factors) == 0:
			return s.Times(t, &expr.Expr{Op: expr.Ones, Shape: s.Shape(like)})
		case len(factors) > 1 || factors[0].Exponent != 1:
		case factors[0].Base.Op == expr.Entry:
			return s.Times(weight, factors[0].Base.Args[0])
		case factors[0].Base.Op == expr.Sum:
			if inner := lift(factors[0].Base.Args[0]); inner != nil {
				return s.Times(weight, s.Sum(hand.Plates{hand.PlateOf(factors[0].Base)}, inner))
			}
		}
		return nil
	}
	var vectors []*expr.Expr
	for _, t := range hand.Terms(entry) {
		vectors = append(vectors, lift(t))
	}
	if slices.Contains(vectors, nil) {
		return hand.Plates{k}.Bind(expr.Build, entry)
	}
	return s.Merge(expr.Plus(vectors...))
}

var rangeNames = map[model.Range]string{model.Real: "on the real line", model.Positive: "on the positive numbers", model.Unit: "on the unit interval",
	model.Simplex: "on the simplex", model.Definite: "of positive definite matrices"}

// match returns the row whose family has the statistics of the part, and the range of the unknown.
func (w *Work) match(u Unknown, p Part) (row, error) {
	support := w.Ranges[u.Variables[0].Name]
	failure := NoFamily{X: u.X(), Range: rangeNames[support]}
	if failure.Range == "" {
		failure.Range = "on its range"
	}
	var has []Statistic
	for statistic, c := range p.Coefficients {
		if c != nil {
			has = append(has, Statistic(statistic))
			_, shown := w.Symbols.Apart(Statistic(statistic).term(w.Symbols, expr.Int(1), u.X()), (*expr.Expr).IsConstant)
			_, shown = w.Symbols.CommonNumber(shown)
			failure.Statistics = append(failure.Statistics, shown)
		}
	}
	for _, r := range rows {
		foreign := func(s Statistic) bool { return s != r.needs && !slices.Contains(r.others, s) }
		if r.Support == support && !slices.ContainsFunc(has, foreign) && (r.needs == statistics || slices.Contains(has, r.needs)) {
			return r, nil
		}
	}
	return row{}, failure
}

func rowOf(law *expr.Expr) row {
	return rows[slices.IndexFunc(rows, func(r row) bool { return r.Name == law.Name })]
}
