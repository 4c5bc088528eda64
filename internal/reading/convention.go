package reading

import (
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/lower"
)

// conventions holds what the configuration or the prose has settled.
type conventions struct {
	normal config.Normal
	layout config.Layout
	// byScale is set if the second parameter of a gamma distribution is its scale.
	byScale bool
	// bits is set if a logarithm may be to base two.
	bits bool
	// binary holds the letters that take two values, each with a function onto those.
	binary map[string]func(*expr.Expr) *expr.Expr
	// layoutSection is the section whose prose named the layout, or 0.
	layoutSection int
	// baseTwoSection is likewise the one that took logarithms to base two.
	baseTwoSection int
}

// notationOf returns what the prose and the settings say of how the whole note is written.
func notationOf(sentences []sentence, topics cue.Topic, settings config.Settings) lower.Conventions {
	return lower.Conventions{
		Prime: settings.Conventions.Prime, Dropped: droppedSubscripts(sentences),
		Complex: topics.Has(cue.Complex), Convolves: topics.Has(cue.Convolution), Random: topics.Has(cue.Chance),
		OtherNorm: topics.Has(cue.OtherNorm),
	}
}

// adopt takes over the conventions that a sentence announces.
func (r *reader) adopt(topics cue.Topic) {
	switch {
	case topics.Has(cue.PrimeTransposes):
		r.context.Prime, r.primeSection = config.PrimeTranspose, r.place.Section
	case topics.Has(cue.PrimeDifferentiates):
		r.context.Prime, r.primeSection = config.PrimeDerivative, r.place.Section
	case r.primeSection != r.place.Section:
		r.context.Prime = ""
	}
	if topics.Has(cue.BaseTwo) {
		r.baseTwoSection = r.place.Section + 1
	}
	r.context.BaseTwo = r.baseTwoSection == r.place.Section+1
	switch topics & (cue.RowGradients | cue.ColumnGradients) {
	case cue.RowGradients:
		r.layout, r.layoutSection = config.Numerator, r.place.Section+1
	case cue.ColumnGradients:
		r.layout, r.layoutSection = config.Denominator, r.place.Section+1
	}
	if topics.Has(cue.GammaByScale | cue.GammaByRate) {
		r.byScale = !topics.Has(cue.GammaByRate)
	}
	if topics.Has(cue.NormalByPrecision) {
		r.normal = config.Precision
	}
}

// byConvention rewrites each distribution so that its second parameter is the variance of a normal, or the rate of a gamma.
func (c conventions) byConvention(e *expr.Expr) *expr.Expr {
	if c.byScale {
		e = respread(e, "gamma", func(scale *expr.Expr) *expr.Expr { return expr.New(expr.Div, expr.Int(1), scale) })
	}
	if c.normal == "" || c.normal == config.Variance {
		return e
	}
	return respread(e, "normal", func(spread *expr.Expr) *expr.Expr { return asVariance(spread, c.normal) })
}

func asVariance(spread *expr.Expr, was config.Normal) *expr.Expr {
	if was == config.Precision {
		return expr.New(expr.Inverse, spread)
	}
	return expr.New(expr.Pow, spread, expr.Int(2))
}

func respread(e *expr.Expr, family string, f func(*expr.Expr) *expr.Expr) *expr.Expr {
	return e.Rewrite(func(n *expr.Expr) *expr.Expr {
		if n.Op == expr.Distribution && n.Name == family && len(n.Args) == 2 {
			if spread := f(n.Args[1]); spread != n.Args[1] {
				return n.With(n.Args[0], spread)
			}
		}
		return n
	})
}

// asDeviation reads the lone σ of N(μ, σ) as a standard deviation.
func asDeviation(spread *expr.Expr) *expr.Expr {
	if spread.Op == expr.Sym && strings.Contains(spread.Name, `\sigma`) || spread.Is(expr.Sqrt) {
		return asVariance(spread, config.Deviation)
	}
	return spread
}

// layouts returns the layouts in which derivatives may be meant, and the grade of all but the first.
func (s *step) layouts() ([]claim.Layout, claim.Grade) {
	layouts, grade := []claim.Layout{claim.Denominator, claim.Mixed, claim.Numerator}, claim.Plain
	if s.layout == config.Numerator {
		layouts[0], layouts[2] = layouts[2], layouts[0]
	}
	switch {
	case s.layoutSection == s.view.Section+1:
		grade = claim.Stretched
	case s.layout != "":
		grade = claim.Guessed
	}
	return layouts, grade
}
