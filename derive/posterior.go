package derive

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// posterior writes the steps from Bayes' rule to the boxed result.
func (w *writer) posterior() {
	s, x := w.symbols, w.unknown
	w.bayes()

	// Each form is verified against the one before it.
	last := w.logNumerator()
	restate := func(form *expr.Expr) {
		w.verify(claim.UpToConstant, last, form)
		w.show(equation(log(w.posteriorDensity()), equals(plusConst(form))))
		last = form
	}
	w.step("the log of the numerator")
	// The sum of the exponents gets a name, so that the next steps are exact and a slip cannot hide in the constant.
	name := w.declare(last, 0, expr.Name("Q"), expr.Name("L"), expr.Name("F"))
	exponent := &expr.Expr{Op: expr.Call, Name: name.Name, Args: []*expr.Expr{x}}
	rewrite := func(form *expr.Expr) {
		w.verify(claim.Equal, last, form)
		w.show(equation(exponent, equals(form)))
		last = form
	}
	w.verify(claim.UpToConstant, last, w.exponents())
	last = w.exponents()
	w.say("The log turns the product into a sum. Write the sum of the exponents as")
	w.show(equation(exponent, equals(last)))
	w.say("The normalising factors add only a constant, so $.", relation(log(w.posteriorDensity()), "=", plusConst(exponent)))

	w.step("expand")
	if s.isScalar(x) && !slices.ContainsFunc(w.data, func(f factor) bool { return !s.isScalar(f.of) }) {
		w.say("Multiply out each square:")
	} else {
		w.say("Multiply out each bracket. Its two cross terms are transposes of one number, so they are equal:")
	}
	q := w.LogPosterior()
	rewrite(q.Expand().expr)

	if means := w.pool(); means != nil {
		w.step("use the sample mean")
		w.say("The term that is linear in $ sees the data only through their sum. Define", x)
		w.show(means...)
		w.say("Then")
		for i, p := range s.quadratic(x, w.pooled).parts {
			q.parts[len(q.parts)-len(w.pooled)+i].b = p.b
		}
		rewrite(q.Expand().expr)
	}

	w.step("drop the constants")
	constants := terms(q.total().c)
	switch {
	case w.gaps:
		w.say("Move the terms that do not depend on $ into the constant:", x)
	case len(constants) == 1:
		w.say("The term $ does not depend on $, so it joins the constant:", constants[0], x)
	default:
		w.say("The terms "+listed(slots(len(constants)))+" do not depend on $, so they join the constant:", append(constants, x)...)
	}
	q = q.withoutConstant()
	restate(q.Expand().expr)

	w.total = q.total()
	if len(q.parts) > 1 {
		w.step("collect")
		w.say("Gather the quadratic terms, and then the linear ones:")
		restate(q.Collect().expr)
	}

	w.step("complete the square")
	moments := w.nameMoments()
	square := s.times(minusHalf(), s.form(expr.Minus(x, w.mean), s.inverse(w.covariance), expr.Minus(x, w.mean)))
	w.say("The quadratic term fixes the spread, and the linear term the centre. Define")
	w.show(moments...)
	w.say("Then")
	restate(square)

	w.step("the posterior")
	w.say("This is the log of a Gaussian density, and the constant is whatever makes it integrate to one:")
	w.verify(claim.UpToConstant, w.logNumerator(), log(w.posteriorGaussian()))
	if !s.isScalar(x) && !s.sharedDenominator(w.total.a).IsInt(1) {
		covariances, means := s.solve(w.total.a, w.total.b, w.covariance)
		moments = []chain{w.forms(w.covariance, covariances), w.forms(w.mean, means)}
	}
	w.box(append([]chain{equation(w.posteriorDensity(), stated(w.posteriorGaussian()))}, moments...)...)
}

func (w *writer) bayes() {
	w.step("Bayes' rule")
	var densities []*expr.Expr
	for _, f := range w.likelihoodFirst() {
		densities = append(densities, f.over.bind(expr.Product, f.density()))
	}
	// A product sign would take in whatever follows it.
	slices.SortStableFunc(densities, func(a, b *expr.Expr) int { return len(a.Bound()) - len(b.Bound()) })
	numerator := expr.Times(probability(tuple(w.observed()...), w.unknown), probability(tuple(w.unknown)))
	w.verify(claim.Equal, w.logNumerator(), log(expr.Times(densities...)))
	if len(w.data) > 1 {
		// The fraction would list all the data three times.
		w.say("The probability of the data does not depend on $, so likelihood times prior gives the shape of the posterior:", w.unknown)
		w.show(equation(w.posteriorDensity(), link{sign: `\propto`, right: numerator}, link{`\propto`, expr.Times(densities...), true}))
		return
	}
	w.say("The denominator does not depend on $, so the numerator alone gives the shape of the posterior:", w.unknown)
	w.show(equation(w.posteriorDensity(),
		stated(expr.New(expr.Div, numerator, probability(tuple(w.observed()...)))),
		link{`\propto`, expr.Times(densities...), true}))
}

func (w *writer) likelihoodFirst() []factor {
	return append(slices.Clone(w.data), w.factors()[:len(w.factors())-len(w.data)]...)
}

// logNumerator returns the log of likelihood times prior, with nothing left out.
func (w *writer) logNumerator() *expr.Expr {
	var logs []*expr.Expr
	for _, f := range w.likelihoodFirst() {
		logs = append(logs, f.over.bind(expr.Sum, log(f.density())))
	}
	return expr.Plus(logs...)
}

// exponents returns the sum of the exponents of the densities, in the order of LogPosterior.
func (w *writer) exponents() *expr.Expr {
	s := w.symbols
	var all []*expr.Expr
	for _, f := range w.factors() {
		residual := s.minus(f.of, f.mean)
		all = append(all, s.sum(f.over, s.times(minusHalf(), s.form(residual, s.inverse(f.covariance), residual))))
	}
	return s.plus(all...)
}

// pool sets w.pooled, and returns the definitions of the sample means that it needs.
// N observations that differ only in their targets say as much as their mean does with 1/N of the covariance.
func (w *writer) pool() (means []chain) {
	s := w.symbols
	w.pooled = slices.Clone(w.data)
	for i, f := range w.data {
		r := f.over
		if r == nil || r.varies(f.mean) || r.varies(f.covariance) {
			continue
		}
		average := s.times(s.inverse(r.count()), r.bind(expr.Sum, f.of))
		mean := w.define(average, barred(f.of))
		means = append(means, equation(mean, stated(average)))
		f.of, f.covariance, f.over = mean, s.times(s.inverse(r.count()), f.covariance), nil
		w.pooled[i] = f
	}
	return means
}

// nameMoments names the covariance and mean of the posterior, and returns their definitions.
func (w *writer) nameMoments() []chain {
	s := w.symbols
	meanNames, covarianceNames := w.posteriorNames()
	covariance := s.reciprocal(w.total.a)
	w.covariance = w.define(covariance, covarianceNames...)
	mean := s.times(w.covariance, w.total.b)
	w.mean = w.define(mean, meanNames...)
	return []chain{equation(w.covariance, equals(covariance)), equation(w.mean, equals(mean))}
}

func (w *writer) posteriorGaussian() *expr.Expr {
	return expr.New(expr.Density, w.unknown, normal(w.mean, w.covariance))
}

func (w *writer) gradient() {
	s, x := w.symbols, w.unknown
	derivative := func(e *expr.Expr) *expr.Expr {
		d := expr.Bind(expr.Deriv, x, e, x)
		d.Shape = s.shape(x)
		return d
	}
	gradient := Quadratic{symbols: s, x: x, parts: []part{w.total}}.Gradient().expr
	factored := s.times(s.inverse(w.covariance), expr.Minus(w.mean, x))
	w.step("check the gradient")
	w.say("A Gaussian peaks at its mean. Differentiating the collected form shows that the gradient is zero at $, and only there:", w.mean)
	w.verify(claim.Equal, derivative(w.exponents()), gradient, factored)
	w.show(equation(derivative(log(w.posteriorDensity())), equals(gradient), equals(factored)))
}

func log(e *expr.Expr) *expr.Expr { return expr.Fn(expr.Log, e) }

func plusConst(e *expr.Expr) *expr.Expr { return expr.Plus(append(terms(e), expr.New(expr.Const))...) }
