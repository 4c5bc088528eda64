package derive

import (
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// evidence writes the probability of the data.
func (w *writer) evidence() {
	if w.prior == nil {
		w.fail("there is no evidence without a prior for %s", expr.Unicode(w.unknown))
		return
	}
	s, evidence := w.symbols, probability(tuple(w.observed()...))
	w.open("The evidence")
	if f := w.data[0]; len(w.data) == 1 && f.over == nil {
		w.say("Under the prior, $ is an affine map of one Gaussian plus independent noise, so the covariances add:", f.of)
		w.show(equation(evidence, equals(w.marginal(moments{w.prior.mean, w.prior.covariance}, f))))
		return
	}
	// Bayes' rule holds at every point, and at the mean the posterior density is its normalising factor alone.
	atMean := w.logNumerator().Substitute(map[string]*expr.Expr{w.unknown.Name: w.mean})
	volume := s.times(expr.Int(2), expr.New(expr.Pi), w.covariance)
	if !s.isScalar(volume) {
		volume = expr.Fn(expr.Det, volume)
	}
	value := expr.Plus(append(terms(atMean), expr.Times(expr.Frac(1, 2), log(volume)))...)
	anywhere := expr.Minus(w.logNumerator(), log(w.posteriorGaussian()))
	w.verify(claim.Equal, anywhere, value)
	w.say("Solve Bayes' rule for its denominator, and take the log:")
	w.add(block{chains: []chain{equation(log(evidence), stated(anywhere))}, premise: true})
	w.say("The right side is the same at every point. At $ it is simplest:", w.mean)
	w.show(equation(log(evidence), equals(value)))
}

// predictive writes the distribution of an observation that is still to come.
func (w *writer) predictive() {
	w.open("The predictive distribution")
	f, intro := w.future, prose{}
	if f == nil {
		f, intro = w.another(w.data[len(w.data)-1])
	}
	w.say(strings.TrimSpace(intro.text+" The next observation has the distribution"), intro.formulas...)
	w.show(w.law(*f))
	w.say("Averaging it over the posterior adds the uncertainty about $ to the noise:", w.unknown)
	result := equation(probability(tuple(f.of), w.observed()...), equals(w.marginal(moments{w.mean, w.covariance}, *f)))
	// A design that holds the prior precision, as in a Gaussian process, cancels against the correction form.
	if w.corrected != nil && f.design.Any(func(e *expr.Expr) bool { return inverts(e, w.prior.covariance) }) {
		m := w.symbols.predict(*w.corrected, *f)
		cancelled := expr.New(expr.Density, f.of, normal(m.mean, m.covariance))
		w.verify(claim.Equal, log(result.links[0].right), log(cancelled))
		result.links = append(result.links, equals(cancelled))
	}
	w.show(result)
}

// marginal returns the density of an observation when the unknown has the moments given.
func (w *writer) marginal(x moments, f factor) *expr.Expr {
	s := w.symbols
	density := func(of *expr.Expr, m moments) *expr.Expr {
		return expr.New(expr.Density, of, normal(m.mean, m.covariance))
	}
	result := density(f.of, s.predict(x, f))
	// If the joint density is result times a normalised density of the unknown, integrating leaves result.
	joint := expr.Plus(log(f.density()), log(density(w.unknown, x)))
	w.verify(claim.Equal, joint, expr.Plus(log(result), log(density(w.unknown, s.condition(x, f)))))
	return result
}

// another returns one more observation like f, with a star for its index, and the sentence that declares its symbols.
func (w *writer) another(f factor) (*factor, prose) {
	var news []*expr.Expr
	stars := map[string]*expr.Expr{}
	star := func(e *expr.Expr) *expr.Expr {
		if !expr.Equal(e, f.of) && (e.Op != expr.Member || !f.over.varies(e)) {
			return e
		}
		if stars[e.Name] == nil {
			stars[e.Name] = w.declare(e, w.symbols[e.Name].Traits, extended(e, "*"))
			news = append(news, stars[e.Name])
		}
		return stars[e.Name]
	}
	next := factor{
		of: star(f.of), mean: f.mean.Rewrite(star), covariance: f.covariance.Rewrite(star),
		design: f.design.Rewrite(star), offset: f.offset.Rewrite(star),
	}
	return &next, w.declarations(news...)
}
