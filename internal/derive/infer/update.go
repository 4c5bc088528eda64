package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// An Update finds the distribution of an unknown given all that its factors depend on.
type Update struct {
	Unknown
	// Factors starts with the prior, if there is one. Parts has one element for each.
	Factors []model.Factor
	Parts   []Part
	Given   []string
	// Pooled and PooledParts are the same, with each run of like Gaussian observations replaced by its mean, which Means defines.
	Pooled      []model.Factor
	PooledParts []Part
	Means       []claim.Definition
	Total       Part
	// Law is the result, in the names that Named defines.
	Law   *expr.Expr
	Named []claim.Definition
	// Scaled is set if the covariance of a Gaussian has been kept as a multiple of another unknown.
	Scaled bool
	// Left is what integrating the unknown out of Factors leaves. Needed is set if later steps collect in it.
	Left   []model.Factor
	Needed bool
}

func (*Update) step() {}

// Result returns the update as a factor.
func (u *Update) Result() model.Factor {
	return model.Factor{Of: u.X(), Law: u.Law, Over: u.Over, Given: u.Given}
}

// Prior returns the factor that gives the whole unknown a named distribution, if there is one.
func (u *Update) Prior() (model.Factor, bool) {
	return u.Factors[0], u.Factors[0].Law != nil && expr.Equal(u.Factors[0].Of, u.X())
}

// collect writes each factor as a part.
func (w *Work) collect(u Unknown, factors []model.Factor) (parts []Part, err error) {
	for _, f := range factors {
		if f.Exact {
			return nil, fmt.Errorf("%s has no noise, so its distribution is found only where it is an affine map of a Gaussian", expr.Unicode(f.Of))
		}
		if err := confines(u, f); err != nil {
			return nil, err
		}
		p, culprit := Collect(w.Symbols, u, f.LogDensity(w.Symbols), f.Over)
		if culprit != nil {
			failure := NotConjugate{X: u.X(), Term: culprit}
			if f.Law != nil {
				failure.Factor = f.Density()
			}
			return nil, failure
		}
		parts = append(parts, p)
	}
	return parts, nil
}

// confines reports a factor that is zero for some values of u.
func confines(u Unknown, f model.Factor) error {
	if f.Law != nil && (slices.ContainsFunc(model.Edges(f.Law), u.In) || model.FamilyOf(f.Law).Support == model.Bounded && u.In(f.Of)) {
		return Confined{u.X(), f.Density()}
	}
	return nil
}

// gather does the collecting of an update, and finds its family.
func (w *Work) gather(u Unknown, factors []model.Factor) (up *Update, r row, err error) {
	up = &Update{Unknown: u, Factors: factors, Given: w.Conditions(factors, u.Names()...), Pooled: factors}
	if up.Parts, err = w.collect(u, factors); err != nil {
		return nil, r, err
	}
	up.PooledParts, up.Total = up.Parts, Total(w.Symbols, up.Parts...)
	if r, err = w.match(u, up.Total); err != nil {
		return nil, r, err
	}
	if r.Family == model.Normal {
		w.pool(up)
	}
	return up, r, nil
}

// update collects some factors in u, matches a family, and names its parameters.
func (w *Work) update(u Unknown, factors []model.Factor) (*Update, error) {
	up, r, err := w.gather(u, factors)
	if err != nil {
		return nil, err
	}
	if r.Family == model.Normal {
		w.completeSquare(up)
	} else {
		params := r.params(kernel{w.Symbols, up.Total, u.X()})
		for i, p := range params {
			params[i] = w.Define(&up.Named, p, r.Params[i], u.Over, w.namesFor(up, r, i)...)
		}
		up.Law = r.Law(params...)
	}
	w.Steps = append(w.Steps, up)
	return up, nil
}

// pool uses that N observations which differ only in their values say as much as their mean does with 1/N of the covariance.
func (w *Work) pool(up *Update) {
	s := w.Symbols
	up.Pooled, up.PooledParts = slices.Clone(up.Factors), slices.Clone(up.Parts)
	for i, f := range up.Factors {
		if !f.Is(model.Normal) || len(f.Over) != 1 || len(f.Over.Varying(f.Law)) > 0 || f.Weight != nil || f.Of.Op != expr.Member || up.In(f.Law.Args[1]) {
			continue
		}
		count := f.Over[0].Count()
		average := s.Over(f.Over.Bind(expr.Sum, f.Of), count)
		if at := slices.IndexFunc(w.Definitions, func(d claim.Definition) bool { return expr.Equal(d.Body, average) }); at >= 0 {
			f.Of = w.Definitions[at].Head
		} else {
			f.Of = w.Define(&up.Means, average, model.Real, up.Over.Varying(average), model.Accented(f.Of, "bar"))
		}
		f.Law, f.Over = model.Normal.Law(f.Law.Args[0], s.Over(f.Law.Args[1], count)), nil
		part, _ := Collect(s, up.Unknown, f.LogDensity(s), nil)
		up.Pooled[i], up.PooledParts[i].Coefficients = f, part.Coefficients
	}
	up.Total = Total(s, up.PooledParts...)
}

// completeSquare names the moments of a Gaussian. Where another unknown scales every term, it is kept out of the names.
func (w *Work) completeSquare(up *Update) {
	s, x := w.Symbols, up.X()
	a, b := up.Total.Coefficients[Square], up.Total.Of(s, Linear, x)
	means, covariances := w.namesFor(up, rows[0], 0), w.namesFor(up, rows[0], 1)
	scale, weights := s.Gather(a, w.isOpen)
	sameScale, sum := s.Gather(b, func(e *expr.Expr) bool {
		return w.isOpen(scale) && scale.Any(func(n *expr.Expr) bool { return expr.Equal(n, e) })
	})
	if up.Scaled = w.isOpen(scale) && !w.isOpen(weights) && (b.IsZero() || expr.Equal(scale, sameScale)); !up.Scaled {
		covariance := w.Define(&up.Named, s.Reciprocal(a), model.Definite, up.Over, covariances...)
		mean := s.Times(covariance, b)
		if cancelled := s.Times(s.Reciprocal(a), b); !a.Has(expr.Add, expr.Sum, expr.Block) && cancelled.Size() < mean.Size() {
			mean = cancelled
		}
		up.Law = model.Normal.Law(w.Define(&up.Named, mean, model.Real, up.Over, means...), covariance)
		return
	}
	count, word := s.Split(weights)
	if word.Op == expr.Identity || word.IsInt(1) {
		weights = count
	}
	// The name follows the prior's term: κ₀ gives κ_N, Λ₀ gives Λ_N, and V₀⁻¹ gives V_N.
	var spread *expr.Expr
	switch lead := hand.Terms(weights)[0]; {
	case weights.Op == expr.Sym:
		spread = s.Inverse(weights)
	case lead.Op == expr.Sym && w.Ranges[lead.Name] != model.Size:
		spread = s.Inverse(w.Define(&up.Named, weights, model.Definite, up.Over, w.scripted(up, lead)...))
	case s.IsScalar(weights):
		spread = s.Inverse(w.Define(&up.Named, weights, model.Definite, up.Over, w.scripted(up, expr.Name(`\kappa`))...))
	case lead.Op == expr.Inverse && lead.Args[0].Op == expr.Sym:
		spread = w.Define(&up.Named, s.Reciprocal(weights), model.Definite, up.Over, w.scripted(up, lead.Args[0])...)
	default:
		spread = w.Define(&up.Named, s.Reciprocal(weights), model.Definite, up.Over, w.scripted(up, model.Letter("V", up.Variables[0]))...)
	}
	up.Law = model.Normal.Law(w.Define(&up.Named, s.Times(spread, sum), model.Real, up.Over, means...), s.Times(s.Inverse(scale), spread))
}

const post = `\mathrm{post}`

// scripted proposes names for what a parameter becomes: its letter with the count of the data, the unknown, or "post".
func (w *Work) scripted(up *Update, letter *expr.Expr) (names []*expr.Expr) {
	if symbol.Of(letter.Name).Sup == "-" {
		names = append(names, model.Renamed(letter, func(n *symbol.Name) { n.Sup = "+" }))
	}
	for _, script := range w.scripts(up) {
		names = append(names, model.Subscripted(letter, script))
	}
	return append(names, model.Accented(model.Subscripted(letter, ""), "tilde"))
}

func (w *Work) scripts(up *Update) (scripts []string) {
	counts := countsOf(up.Factors)
	if isLeft := func(f model.Factor) bool { return f.Of == nil }; slices.ContainsFunc(up.Factors, isLeft) && len(w.Steps) > 0 {
		// What integrating has left has no plates, but the update that left it had.
		if before, ok := w.Steps[len(w.Steps)-1].(*Update); ok && before != up && len(counts) == 0 {
			counts = countsOf(before.Factors)
		}
	}
	prior, hasPrior := up.Prior()
	hasLetters := hasPrior && prior.Law.Args[0].Op == expr.Sym && !slices.Contains(w.Names(prior.Law), prior.Law.Args[0].Name)
	if hasLetters {
		if step, _, ok := strings.Cut(symbol.Of(prior.Law.Args[0].Name).Sub, "|"); ok {
			scripts = append(scripts, step+"|"+step)
		}
	}
	if len(counts) == 1 && counts[0].Op == expr.Sym {
		scripts = append(scripts, counts[0].Name)
	}
	if name := symbol.Of(up.Variables[0].Name); !hasLetters && len(up.Variables) == 1 && name.Sub == "" && name.Sup == "" {
		scripts = append(scripts, name.Key())
	}
	return append(scripts, post)
}

// namesFor proposes names for one parameter of a result: the letter of the prior's, or else the usual one.
func (w *Work) namesFor(up *Update, r row, i int) []*expr.Expr {
	s, x := w.Symbols, up.Variables[0]
	usual := model.Letter(r.letters[i], x)
	if r.Family == model.Normal && i == 1 && s.IsScalar(up.X()) || r.Params[i] == model.Freedom || r.OfScalars() {
		usual = expr.Name(map[bool]string{true: "v", false: r.letters[i]}[r.Family == model.Normal])
	}
	if r.Family == model.Normal && i == 0 && w.isVariableLetter(usual) {
		usual = model.Letter("m", x)
	}
	letter := usual
	if prior, ok := up.Prior(); ok && prior.Is(r.Family) && prior.Law.Args[i].Op == expr.Sym && (r.Family != model.Normal || prior.Law.Args[0].Op == expr.Sym) {
		if _, isVariable := w.Variable(prior.Law.Args[i].Name); !isVariable {
			letter = prior.Law.Args[i]
		}
	}
	if r.Family == model.Dirichlet {
		// The subscript is left for the entries.
		return []*expr.Expr{model.Accented(model.Subscripted(letter, ""), "tilde"), model.Accented(model.Subscripted(letter, ""), "hat")}
	}
	return append(w.scripted(up, letter), w.scripted(up, usual)...)
}

func (w *Work) isVariableLetter(e *expr.Expr) bool {
	return slices.ContainsFunc(w.Variables, func(v model.Variable) bool { return symbol.Of(v.Of.Name).Letter() == e.Name }) ||
		w.All().Any(func(n *expr.Expr) bool { return n.Op == expr.Sym && n.Name == e.Name })
}

// leave integrates the unknown of an update out of its factors, and adds what is left to the live ones.
func (w *Work) leave(up *Update) {
	up.Left = w.gaussianMarginal(up)
	if up.Left == nil {
		up.Left = []model.Factor{{Log: w.normaliser(up)}}
	}
	for _, f := range up.Left {
		f.Over = slices.Concat(up.Over, f.Over)
		up.Needed = up.Needed || w.dependsOn(f, w.open...)
		w.live = append(w.live, f)
	}
}

// normaliser returns the log of the integral of the factors: what is free of the unknown in them, less what is free of it in the result.
func (w *Work) normaliser(up *Update) *expr.Expr {
	s, x := w.Symbols, up.X()
	own, _ := Collect(s, up.Unknown, up.Result().LogDensity(s), nil)
	if b := up.Total.Of(s, Linear, x); up.Law.Name == model.Normal.Name && !up.Scaled && w.isOpen(b) {
		covariance := up.Law.Args[1]
		own.Rest = s.Plus(s.MinusHalf(s.Form(b, covariance, b)), s.MinusHalf(model.LogVolume(s, s.Times(expr.Int(2), expr.New(expr.Pi), covariance))))
	}
	return s.Merge(s.Plus(up.Total.Rest, s.Negate(own.Rest)))
}

// Observation returns the one Gaussian factor of an update besides its Gaussian prior, with the unknown in its mean.
func (up *Update) Observation() (f model.Factor, ok bool) {
	prior, hasPrior := up.Prior()
	if !hasPrior || !prior.Is(model.Normal) || len(up.Pooled) != 2 {
		return f, false
	}
	if f = up.Pooled[1]; f.Is(model.Normal) && up.In(f.Of) {
		// N(x | b, B) is N(b | x, B).
		f.Of, f.Law = f.Law.Args[0], model.Normal.Law(f.Of, f.Law.Args[1])
	}
	return f, f.Is(model.Normal) && len(f.Over) == 0 && f.Weight == nil && !up.In(f.Law.Args[1])
}

// gaussianMarginal returns what is left of one observation, or of the scatter and the mean of many, in terms of moments.
func (w *Work) gaussianMarginal(up *Update) (left []model.Factor) {
	s, last := w.Symbols, len(up.Factors)-1
	each, f := up.Factors[last], up.Pooled[last]
	isPooled := len(each.Over) > len(f.Over)
	// Under a flat prior the density of the mean integrates to one.
	if last > 0 || !isPooled || !expr.Equal(f.Law.Args[0], up.X()) {
		observation, ok := up.Observation()
		if !ok || up.Scaled && !isPooled && !s.IsScalar(up.X()) {
			return nil
		}
		law, culprit := w.Average(up.Unknown, up.Factors[0].Law, observation.Law)
		if culprit != nil {
			return nil
		}
		left = []model.Factor{{Of: observation.Of, Law: law, Given: up.Factors[0].Given}}
	}
	if !isPooled {
		return left
	}
	covariance, count := each.Law.Args[1], each.Over[0].Count()
	scatter := s.Plus(s.Sum(each.Over, s.MinusHalf(model.Distance(s, each.Of, f.Of, covariance))),
		s.MinusHalf(s.Merge(s.Minus(count, one)), model.LogVolume(s, s.Times(expr.Int(2), expr.New(expr.Pi), covariance))),
		s.MinusHalf(s.Shape(f.Of).Rows, hand.Log(count)))
	return append(left, model.Factor{Log: scatter})
}

func countsOf(factors []model.Factor) (counts []*expr.Expr) {
	for _, f := range factors {
		for _, p := range f.Over {
			counts = append(counts, p.Count())
		}
	}
	return counts
}
