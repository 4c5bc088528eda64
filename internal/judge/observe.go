package judge

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/numeric"
)

// setUpCost is what each node costs before any instance is drawn, and drawCost what an instance costs besides its operations.
const setUpCost, drawCost = 4, 100

// negligible is the size below which a value counts as zero.
const negligible = 1e-25

// A tester holds an unfolded problem.
type tester struct {
	claim.Problem
	sampler   *numeric.Sampler
	budget    *Budget
	screening bool
	// weakened is the reason why a hypothesis was left out or a part made arbitrary, so that a failure shows nothing, or nil.
	weakened error
	// unranked is set once two objectives have ranked points differently, and nothing more was learnt from that.
	unranked bool
	// unshared holds the sides of an inequality without their common terms.
	unshared []*expr.Expr
	// counted names the whole numbers that have a census.
	counted []string
}

func newTester(p claim.Problem, budget *Budget) (*tester, error) {
	p, err := withInitialValues(p).Unfold()
	if err = cmp.Or(err, numeric.Valueless(p.Left), numeric.Valueless(p.Right)); err != nil {
		return nil, err
	}
	hypotheses, unmet := bearing(p)
	p.Hypotheses = hypotheses
	p, unknown := withUnknowns(p)
	weakened := cmp.Or(unknown, unmet)
	p.Hypotheses = slices.Concat(p.Hypotheses, indexRanges(p))
	*budget -= Budget(setUpCost * (p.Left.Size() + p.Right.Size()))
	return &tester{Problem: p, sampler: numeric.NewSampler(p), budget: budget, weakened: weakened}, nil
}

// An observation is what one instance says. Its answer is Unclear if the instance was not usable.
type observation struct {
	draw numeric.Draw
	// instance and witness are kept only where a search or a counterexample may need them.
	instance *numeric.Instance
	unsolved bool
	careful  bool
	answer   numeric.Answer
	err      error
	// delicate is set if float64 could not be trusted on it, and generic if its sizes all differ.
	delicate, generic bool
	vanishes, vacuous bool
	// wholes holds the value drawn for each whole number that has a census.
	wholes map[string]int
	// slack is how far an inequality is from failing.
	slack   float64
	gaps    []claim.Gap
	witness func() *claim.Witness
}

// A point is the two sides on one instance.
type point struct {
	*numeric.Instance
	left, right numeric.Matrix
}

func (t *tester) at(in *numeric.Instance) point { return point{in, in.Eval(t.Left), in.Eval(t.Right)} }

func (t *tester) observe(d numeric.Draw, careful bool) observation {
	o := observation{draw: d, careful: careful || t.Limit != nil}
	in := t.sampler.Instance(d, o.careful)
	in.Allow(int(*t.budget))
	var usable bool
	var points []point
	usable, o.err = numeric.Try(func() {
		in.Satisfy()
		switch t.Relation {
		case claim.UpToConstant, claim.Proportional:
			o.answer, points = t.steady(in)
		case claim.Tends, claim.Approx:
			o.answer, points, o.gaps = t.converges(in)
		case claim.Rounded:
			points = []point{t.at(in)}
			o.answer = t.rounds(points[0])
		default:
			if t.isAboutOptimiser() {
				o.answer, points = t.optimises(in)
				break
			}
			points = []point{t.at(in)}
			o.answer = in.Relate(points[0].left, points[0].right, t.Relation)
			o.slack = t.slackAt(points[0])
		}
		o.vanishes = t.Relation == claim.Equal && numeric.Size(points[0].left) < negligible
		o.vacuous = o.vanishes && o.careful && t.eachTermVanishes(in)
		o.generic = in.HasDistinctSizes()
	})
	o.delicate = !o.careful && (in.IsDelicate() || usable && o.answer == numeric.Unclear && !isInequality(t.Relation))
	*t.budget -= Budget(in.Work() + drawCost)
	o.wholes = t.wholesOn(in)
	switch o.unsolved = in.WasUnsolved(); {
	case o.answer == numeric.No && o.careful:
		kept := points
		o.witness = func() *claim.Witness { return t.witness(kept) }
	case o.answer == numeric.Yes && !o.careful && t.Relation.Orders():
		o.instance = in
	default:
		in.Release()
	}
	return o
}

func (t *tester) eachTermVanishes(in *numeric.Instance) bool {
	if t.Left.IsZero() || t.Right.IsZero() {
		return false
	}
	return t.Right.Op != expr.Add || !slices.ContainsFunc(t.Right.Args, func(term *expr.Expr) bool { return numeric.Size(in.Eval(term)) >= negligible })
}

func (t *tester) witness(points []point) *claim.Witness {
	varies := func(name string) bool { return slices.Contains(t.Wrt, name) || t.Limit != nil && t.Limit.Var == name }
	w := &claim.Witness{Exact: true, Values: points[0].Values(func(name string) bool { return !varies(name) })}
	for _, p := range points {
		w.Trials = append(w.Trials, claim.Trial{At: p.Values(varies), Left: p.left.Printed(), Right: p.right.Printed()})
		w.Exact = w.Exact && p.IsExact(p.left, p.right)
	}
	return w
}

// steady says whether the difference, or the ratio, stays the same as the variables move.
func (t *tester) steady(in *numeric.Instance) (numeric.Answer, []point) {
	first := t.at(in)
	second := t.at(in.Varied(t.Wrt, 1))
	in.Absorb(second.Instance)
	points := []point{first, second}
	if numeric.Size(numeric.Minus(first.left, second.left))+numeric.Size(numeric.Minus(first.right, second.right)) == 0 {
		numeric.Reject()
	}
	if t.Relation == claim.UpToConstant {
		return in.Relate(numeric.Minus(first.left, second.left), numeric.Minus(first.right, second.right), claim.Equal), points
	}
	left, right := numeric.Scaled(second.left, first.left, first.left), numeric.Scaled(second.right, first.right, first.left)
	if size := numeric.Size(left); size > 0 && size < 1 {
		left, right = numeric.Scaled(first.left, second.left, first.left), numeric.Scaled(first.right, second.right, first.left)
	}
	return in.Relate(left, right, claim.Equal), points
}

// converges says whether the gap between the sides vanishes along the limit, as fast as the relation asks.
func (t *tester) converges(in *numeric.Instance) (numeric.Answer, []point, []claim.Gap) {
	// Wide floats have the digits for this order at this distance, and for twice that at half.
	const maxOrder = 5
	near, nearer := 10, 20
	expands := t.Relation == claim.Approx && !t.Limit.To.Has(expr.Infinity)
	if expands {
		near, nearer = 6, 12
	}
	if t.Right.Op == expr.Infinity || t.Right.Op == expr.Neg && t.Right.Args[0].Op == expr.Infinity {
		a, b := in.Approaching(t.Limit, near, t.Left), in.Approaching(t.Limit, nearer, t.Left)
		grows := numeric.Size(b) > 1.3*numeric.Size(a) && (numeric.Sign(b) < 0) == (t.Right.Op == expr.Neg)
		return numeric.AnswerOf(grows), []point{{in, b, b}}, nil
	}
	order, polynomial := t.Right.Degree(func(e *expr.Expr) bool { return e.Name == t.Limit.Var })
	if t.Limit.Order > 0 {
		order, polynomial = t.Limit.Order, true
	}
	// A difference quotient or a high order leaves fewer digits to go by.
	if t.Relation == claim.Approx && polynomial && (order > maxOrder || order > 1 && (t.Left.Has(expr.Deriv) || t.Right.Has(expr.Deriv))) {
		near, nearer = 3, 6
	}
	var last point
	gap := func(digits int) float64 {
		last = point{in, in.Approaching(t.Limit, digits, t.Left), in.Approaching(t.Limit, digits, t.Right)}
		size := numeric.Size(numeric.Minus(last.left, last.right))
		switch {
		case t.Relation == claim.Tends || size == 0:
			return size
		case polynomial && order > 0 && order <= 2*maxOrder && expands:
			return size * math.Pow(10, float64(digits*order))
		}
		return size / max(numeric.Size(last.left), numeric.Size(last.right))
	}
	var gaps []claim.Gap
	for digits := range 5 {
		numeric.Try(func() {
			size := gap(digits)
			gaps = append(gaps, claim.Gap{At: numeric.Size(in.Approaching(t.Limit, digits, expr.Name(t.Limit.Var))), Size: size})
		})
	}
	a, b := gap(near), gap(nearer)
	points := []point{last}
	switch {
	case in.IsRough():
		return numeric.Unclear, points, gaps
	case t.Relation == claim.Approx && !expands && !t.Right.IsConstant() && max(numeric.Size(last.left), numeric.Size(last.right)) < 1e-80:
		// Both sides have sunk below the digits at hand, so their ratio is noise.
		return numeric.Unclear, points, gaps
	case b <= 0.7*a || b < 1e-30 || expands && in.Relate(last.left, last.right, claim.Equal) == numeric.Yes && b < 1e-9:
		return numeric.Yes, points, gaps
	case b >= 0.99*a:
		return numeric.No, points, gaps
	}
	return numeric.Unclear, points, gaps
}

// rounds says whether the sides agree once each decimal may have been rounded, or one of several digits cut short.
// A short decimal on the left is a datum, not a rounded result.
func (t *tester) rounds(p point) numeric.Answer {
	slack := 1e-12 * numeric.Size(p.right)
	if t.Right.Op == expr.Num && t.Right.Decimals == 0 && numeric.Size(p.right) >= 10 {
		slack += 0.5
	}
	for _, side := range []*expr.Expr{t.Left, t.Right} {
		value := p.Eval(side)
		side.Walk(func(decimal *expr.Expr) bool {
			if decimal.Decimals == 0 {
				return true
			}
			step := new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(decimal.Decimals)), nil))
			switch digits := len(new(big.Rat).Quo(decimal.Value, step).RatString()); {
			case side == t.Left && (digits == 1 || digits == 2 && decimal.Decimals <= 2 && !t.Right.HasDecimals() && t.Right.Op == expr.Num):
				return true
			case digits < 2:
				step.Quo(step, big.NewRat(2, 1))
			}
			moved := side.Rewrite(func(e *expr.Expr) *expr.Expr {
				if e == decimal {
					return expr.Rat(new(big.Rat).Add(e.Value, step))
				}
				return e
			})
			slack += numeric.Size(numeric.Minus(p.Eval(moved), value))
			return true
		})
	}
	return numeric.AnswerOf(numeric.Size(numeric.Minus(p.left, p.right)) <= slack)
}
