package infer

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// A Compound integrates an unknown out of its prior and the one factor that depends on it.
type Compound struct {
	Unknown
	Prior, Child, Result model.Factor
	// Plain is the law of the result before Named gave names to its parameters. It is nil if the result is a formula.
	Plain *expr.Expr
	Named []claim.Definition
	// Conditional is the law of the unknown given the child. Prior times Child is Result times that.
	Conditional *expr.Expr
	// Title names a result that is a formula, if it has a name.
	Title string
}

func (*Compound) step() {}

// integrate removes an unknown from the factors that are left.
func (w *Work) integrate(u Unknown) error {
	factors, err := w.take(u)
	if err != nil {
		return err
	}
	if r := w.Ranges[u.Variables[0].Name]; r == model.Label || r == model.Binary {
		e := w.enumerate(u, factors)
		e.Needed = true
		w.live = append(w.live, model.Factor{Formula: e.Total, Log: hand.Log(e.Total), Over: u.Over})
		return nil
	}
	hasPrior := factors[0].Law != nil && expr.Equal(factors[0].Of, u.X())
	// One child that is still open is kept for last, so that its distribution keeps a name.
	last := slices.IndexFunc(factors, func(f model.Factor) bool { return f.Law != nil && !u.In(f.Of) && w.isOpen(f.Of) && len(f.Over) == 0 })
	if hasPrior && len(factors) == 2 && factors[1].Law != nil && len(factors[1].Over) == 0 && !u.In(factors[1].Of) {
		return w.compound(u, factors[0], factors[1])
	}
	if last >= 0 && len(factors) > 2 && w.attempt(func() error {
		up, err := w.update(u, slices.Delete(slices.Clone(factors), last, last+1))
		if err != nil {
			return err
		}
		w.leave(up)
		prior := up.Result()
		prior.Over = nil
		return w.compound(u, prior, factors[last])
	}) == nil {
		return nil
	}
	up, err := w.update(u, factors)
	if err == nil {
		w.leave(up)
	}
	return err
}

func (w *Work) compound(u Unknown, prior, child model.Factor) error {
	s := w.Symbols
	if child.Exact && prior.Is(model.Normal) {
		law, culprit := w.Average(u, prior.Law, child.Law)
		if culprit != nil {
			return NotConjugate{X: u.X(), Term: child.Law.Args[0]}
		}
		result := model.Factor{Of: child.Of, Law: law, Given: prior.Given}
		w.Steps, w.live = append(w.Steps, &Compound{Unknown: u, Prior: prior, Child: child, Result: result, Plain: law}), append(w.live, result)
		return nil
	}
	parts, err := w.collect(u, []model.Factor{prior, child})
	if err != nil {
		return err
	}
	total := Total(s, parts...)
	r, err := w.match(u, total)
	if err != nil {
		return err
	}
	c := &Compound{Unknown: u, Prior: prior, Child: child, Conditional: r.Law(r.params(kernel{s, total, u.X()})...)}
	c.Result = model.Factor{Of: child.Of, Given: slices.Concat(prior.Given, child.Given)}
	if c.Plain = w.compoundLaw(u, prior, child); c.Plain != nil {
		c.Result.Law = w.nameMoments(c)
	} else {
		own, _ := Collect(s, u, model.Factor{Of: u.X(), Law: c.Conditional}.LogDensity(s), nil)
		c.Result.Log = s.Merge(s.Plus(total.Rest, s.Negate(own.Rest)))
		c.Result.Formula, c.Title = s.Unlog(c.Result.Log), titles[[2]*model.Family{model.FamilyOf(child.Law), r.Family}]
	}
	result := c.Result
	result.Over = u.Over
	w.Steps, w.live = append(w.Steps, c), append(w.live, result)
	return nil
}

var titles = map[[2]*model.Family]string{
	{model.Binomial, model.Beta}: "beta-binomial", {model.Poisson, model.Gamma}: "negative binomial", {model.Multinomial, model.Dirichlet}: "Dirichlet-multinomial",
	{model.Exponential, model.Gamma}: "Lomax", {model.Geometric, model.Beta}: "beta-geometric", {model.NegBinomial, model.Beta}: "beta negative binomial",
}

// compoundLaw returns the distribution of the child with the unknown integrated out, if it is in a family. Otherwise it is nil.
func (w *Work) compoundLaw(u Unknown, prior, child model.Factor) *expr.Expr {
	s, x, p := w.Symbols, u.X(), prior.Law.Args
	switch isParameter := expr.Equal(child.Law.Args[0], x); {
	case child.Is(model.Bernoulli) && prior.Is(model.Beta) && isParameter:
		return model.Bernoulli.Law(s.Tidy(s.Over(p[0], s.Plus(p...))))
	case prior.Is(model.Dirichlet) && (child.Is(model.Categorical) && isParameter || child.Is(model.Multinomial) && expr.Equal(child.Law, model.Multinomial.Law(one, x))):
		k := model.Entries(s, x)
		k.Index = model.Entries(s, model.Entry(s, x, k.Index)).Index
		return Replace(child.Law, x, s.Over(p[0], s.Sum(hand.Plates{k}, model.Entry(s, p[0], k.Index))))
	case !child.Is(model.Normal):
		return nil
	case prior.Is(model.Normal):
		law, _ := w.Average(u, prior.Law, child.Law)
		return law
	}
	// A Gaussian whose spread alone is unknown becomes a Student's t.
	centre, covariance := child.Law.Args[0], child.Law.Args[1]
	scale, rest := s.Gather(covariance, u.In)
	if u.In(centre) || u.In(rest) {
		return nil
	}
	factor, word := s.Split(rest)
	isPrecision := prior.Is(model.Gamma) || prior.Is(model.Wishart)
	switch {
	case isPrecision && !expr.Equal(scale, s.Inverse(x)), !isPrecision && !expr.Equal(scale, x):
	case prior.Is(model.Gamma), prior.Is(model.InvGamma):
		return model.Student.Law(s.Scaled(2, p[0]), centre, s.Times(s.Over(p[1], p[0]), rest))
	case word.Op == expr.Identity && (prior.Is(model.Wishart) || prior.Is(model.InvWishart)):
		freedom, spread := s.Merge(s.Plus(p[1], s.Negate(s.Shape(x).Rows), one)), p[0]
		if isPrecision {
			spread = s.Inverse(spread)
		}
		return model.Student.Law(freedom, centre, s.Times(s.Over(factor, freedom), spread))
	}
	return nil
}

// Average returns the law of an affine map of a Gaussian unknown, plus Gaussian noise.
func (w *Work) Average(u Unknown, prior, child *expr.Expr) (law, culprit *expr.Expr) {
	s := w.Symbols
	a, culprit := AffineIn(s, u, child.Args[0])
	if culprit != nil || u.In(child.Args[1]) {
		return nil, child
	}
	h := a.Slope()
	spread := s.EachTerm(prior.Args[1], func(t *expr.Expr) *expr.Expr { return s.Times(h, t, s.Transpose(h)) })
	covariance := s.Merge(expr.Plus(spread, child.Args[1]))
	if scale, rest := s.Gather(covariance, w.isOpen); covariance.Op == expr.Add && !w.isOpen(rest) {
		covariance = s.Times(rest, scale)
	}
	if scale, rest := s.Gather(covariance, w.isOpen); w.isOpen(scale) && !rest.Has(expr.Transpose, expr.Sum) {
		coefficient, word := s.Split(rest)
		covariance = s.Times(s.Fraction(coefficient), word, scale)
	}
	return model.Normal.Law(s.Merge(expr.Plus(s.Distribute(h, prior.Args[0]), a.Offset)), covariance), nil
}

// nameMoments names the covariance of a Gaussian vector that later steps will invert, and its mean unless that is simple or still open.
func (w *Work) nameMoments(c *Compound) *expr.Expr {
	law, of := c.Plain, c.Child.Of
	isUsed := !w.isOpen(of) && w.isOpen(law) || slices.ContainsFunc(w.live, func(f model.Factor) bool { return w.dependsOn(f, of.Name) }) && w.isOpen(of)
	if law.Name != model.Normal.Name || !isUsed || w.Symbols.IsScalar(of) || law.Args[1].Op != expr.Add || w.isOpen(law.Args[1]) {
		return law
	}
	name := func(like *expr.Expr, usual string) []*expr.Expr {
		if like.Op != expr.Sym {
			like = model.Letter(usual, of)
		}
		script := `\mathrm{pred}`
		if term, ok := symbol.Of(of.Name).Term(); !w.isOpen(of) {
			script = symbol.Of(of.Name).Letter()
		} else if ok && term.Index != "" && term.Offset == 0 {
			script = term.Index + "|" + term.Index + "-1"
		}
		return []*expr.Expr{model.Subscripted(like, script), model.Accented(model.Subscripted(like, ""), "tilde")}
	}
	mean, like := law.Args[0], c.Prior.Law.Args[1]
	if !w.isOpen(of) {
		like = c.Child.Law.Args[1]
	}
	if !w.isOpen(mean) && len(mean.Args) > 0 {
		mean = w.Define(&c.Named, mean, model.Real, c.Over.Varying(mean), name(c.Prior.Law.Args[0], "m")...)
	}
	return model.Normal.Law(mean, w.Define(&c.Named, law.Args[1], model.Definite, c.Over.Varying(law.Args[1]), name(like, "C")...))
}

// An Enumeration finds the distribution of a label by trying each value.
type Enumeration struct {
	Unknown
	Factors []model.Factor
	Given   []string
	// Weight is the product of the factors where the label has the Value, and Total its sum over all values.
	Value, Weight, Total *expr.Expr
	// Needed is set if the label is only summed out.
	Needed bool
}

func (*Enumeration) step() {}

func (w *Work) enumerate(u Unknown, factors []model.Factor) *Enumeration {
	s, z := w.Symbols, u.X()
	weight := func(value *expr.Expr) *expr.Expr {
		var densities []*expr.Expr
		for _, f := range factors {
			switch {
			case f.Is(model.Categorical) && f.Gives(z.Name):
				densities = append(densities, model.Entry(s, f.Law.Args[0], value))
			case f.Is(model.Bernoulli) && f.Gives(z.Name):
				densities = append(densities, map[bool]*expr.Expr{true: f.Law.Args[0], false: s.Merge(s.Minus(one, f.Law.Args[0]))}[value.IsInt(1)])
			default:
				densities = append(densities, f.Map(func(e *expr.Expr) *expr.Expr { return Replace(e, z, value) }).Whole().Rewrite(func(e *expr.Expr) *expr.Expr {
					if e.Op == expr.Distribution {
						return e.MapArgs(s.Tidy)
					}
					return e
				}))
			}
		}
		return expr.Times(densities...)
	}
	e := &Enumeration{Unknown: u, Factors: factors, Given: w.Conditions(factors, z.Name), Value: one}
	if w.Ranges[z.Name] == model.Binary {
		e.Weight, e.Total = weight(one), expr.Plus(weight(one), weight(expr.Int(0)))
	} else {
		k, other := w.labels(z)
		e.Value, e.Weight, e.Total = k.Index, weight(k.Index), hand.Plates{other}.Bind(expr.Sum, weight(other.Index))
	}
	w.Steps = append(w.Steps, e)
	return e
}

// labels returns the values of a label twice, under two indices. The first is the plate of the components, if they have one.
func (w *Work) labels(z *expr.Expr) (values, other hand.Plate) {
	prior := w.Factors[slices.IndexFunc(w.Factors, func(f model.Factor) bool { return f.Gives(z.Name) })]
	other = model.Entries(w.Symbols, prior.Law.Args[0])
	for _, v := range w.Variables {
		if len(v.Over) == 1 && expr.Equal(v.Over[0].Last, other.Last) {
			return v.Over[0], other
		}
	}
	values, other.Index = other, model.Entries(w.Symbols, other.Index).Index
	return values, other
}
