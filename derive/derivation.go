package derive

import (
	"github.com/mathvet/mathvet/internal/derive/handout"
	"github.com/mathvet/mathvet/internal/derive/lesson"
	"github.com/mathvet/mathvet/internal/derive/model"
)

// A Method is a kind of answer.
type Method uint8

const (
	// AsAsked is the method that the note asks for in words, or else the exact posterior.
	AsAsked = Method(model.Exact)
	// Gibbs gives the distribution of each unobserved variable given all the others.
	Gibbs = Method(model.Gibbs)
	// MeanField gives the update of each factor of an approximation in which the unobserved variables are independent.
	MeanField = Method(model.MeanField)
	// MaximumLikelihood and MAP give an estimate, or its gradient and Hessian where it has no closed form.
	MaximumLikelihood = Method(model.MaximumLikelihood)
	MAP               = Method(model.MAP)
	// Laplace gives the Gaussian with the mode and the curvature of the posterior.
	Laplace = Method(model.Laplace)
)

// Options say what a derivation holds besides the posterior.
type Options struct {
	// With holds equations in TeX that together make one special case: `\Sigma = I`, `d = 1`.
	With []string
	// Limits holds limits in TeX, each taken by itself in that case: `N \to \infty`, `\sigma^2 \to 0`.
	Limits []string
	// Evidence adds the probability of the data.
	Evidence bool
	// Predictive adds the distribution of the model's starred observation, or else of one more like the last.
	Predictive bool
	// Gaps leaves the results blank, for a student to fill in.
	Gaps bool
	// Method replaces the exact posterior by another kind of answer.
	Method Method
}

// A Derivation is a handout whose steps have all been verified. Package props tests code against its results.
type Derivation lesson.Lesson

// Derive answers the model's question. It fails rather than return a step that could not be verified.
func (m *Model) Derive(o Options) (*Derivation, error) {
	l, err := lesson.Write(m.stated, lesson.Options{
		Method: model.Method(o.Method), With: o.With, Limits: o.Limits, Evidence: o.Evidence, Predictive: o.Predictive, Gaps: o.Gaps,
	})
	return (*Derivation)(l), err
}

func (d *Derivation) printed() *handout.Handout { return (*lesson.Lesson)(d).Handout() }

// Text returns the handout in Unicode, for a terminal.
func (d *Derivation) Text() string { return d.printed().Text() }

// Markdown returns the handout as a note that mathvet check can verify again.
func (d *Derivation) Markdown() string { return d.printed().Markdown() }

// LaTeX returns the handout as a whole document, which needs amsmath and amssymb.
func (d *Derivation) LaTeX() string { return d.printed().LaTeX() }

// HTML returns the handout as one page with MathML, which loads nothing else.
func (d *Derivation) HTML() string { return d.printed().HTML() }
