// Package lesson words the steps of a derivation as a handout, and verifies each before it is written.
package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/derive/handout"
	"github.com/mathvet/mathvet/internal/derive/infer"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
)

// Options say what a lesson holds. Package derive documents them.
type Options struct {
	Method                     model.Method
	With, Limits               []string
	Evidence, Predictive, Gaps bool
}

// A Lesson is a handout with the results that it reaches.
type Lesson struct {
	handout *handout.Handout
	results Results
}

// Results are what a lesson finds for the general model, before any special case.
type Results struct {
	*model.Model
	Method   model.Method
	Question model.Question
	// Definitions holds every name that the handout defines, each after those that it uses, and Named those that are results.
	Definitions []claim.Definition
	Named       []*expr.Expr
	// Posterior is a chain of factors, or for a Gibbs sampler the full conditionals.
	Posterior []model.Factor
	// Current holds the factors of a mean-field approximation before the updates, which are in Posterior.
	Current []model.Factor
	// LogEvidence is nil unless it was asked for. So are Future, the factors of the next observation, and Predictive, its density.
	LogEvidence        *expr.Expr
	Future, Predictive []model.Factor
}

// Handout returns what is printed.
func (l *Lesson) Handout() *handout.Handout { return l.handout }

// Results returns what was found.
func (l *Lesson) Results() Results { return l.results }

// Write derives what a model and the options ask for. It fails rather than return a step that could not be verified.
func Write(m *model.Model, o Options) (_ *Lesson, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("mathvet bug: %v", failure)
		}
	}()
	o.Method = cmp.Or(o.Method, m.Method)
	if m.NoPrior && o.Method != model.MaximumLikelihood {
		return nil, errors.New("no symbol has both a prior and observations that depend on it; state a prior, name the unknown with --for, or ask for maximum likelihood with --ml")
	}
	if err := admit(o); err != nil {
		return nil, err
	}
	if o.Method == model.Exact {
		o.Evidence, o.Predictive = o.Evidence || m.Evidence, o.Predictive || m.Predictive
	}
	w := &writer{Work: infer.New(m), Options: o, Handout: &handout.Handout{Gaps: o.Gaps, ByScale: m.ByScale}, question: m.Questions[0]}
	special, err := w.readCase(o.With)
	if err != nil {
		return nil, err
	}
	if err := methods[o.Method].write(w); err != nil {
		return nil, w.refusal(m, err)
	}
	if o.Method != model.Exact {
		w.noteUnanswered()
	}
	results := w.results
	results.Model, results.Method, results.Question, results.Definitions = w.Model.Clone(), o.Method, w.question, w.Definitions
	if w.err == nil && len(special.equations)+len(o.Limits) > 0 {
		w.specialise(special, o.Limits)
	}
	if w.err != nil {
		return nil, w.err
	}
	w.Handout.Title = cmp.Or(m.Title, methods[o.Method].title)
	return &Lesson{w.Handout, results}, nil
}

// methods gives each method its flag, the title of a model that has none, and the sections that it writes.
var methods = map[model.Method]struct {
	flag, title string
	write       func(*writer) error
}{
	model.Exact:             {"", "Deriving the posterior", (*writer).exact},
	model.Gibbs:             {"--gibbs", "Deriving a Gibbs sampler", (*writer).gibbs},
	model.MeanField:         {"--mean-field", "Deriving the mean-field updates", (*writer).meanField},
	model.MaximumLikelihood: {"--ml", "Deriving the maximum likelihood estimate", (*writer).peak},
	model.MAP:               {"--map", "Deriving the MAP estimate", (*writer).peak},
	model.Laplace:           {"--laplace", "Deriving the Laplace approximation", (*writer).peak},
}

func admit(o Options) error {
	flag := methods[o.Method].flag
	switch {
	case methods[o.Method].write == nil:
		return fmt.Errorf("there is no method %d", o.Method)
	case o.Method == model.Exact:
	case o.Predictive || o.Evidence && o.Method != model.Laplace:
		return fmt.Errorf("the evidence and the predictive distribution need the exact posterior, and do not go with %s", flag)
	case len(o.Limits) > 0:
		return fmt.Errorf("limits are taken of the exact posterior, and do not go with %s", flag)
	}
	return nil
}

// refusal adds to the reason why a model has no closed form the methods that do work on it.
func (w *writer) refusal(m *model.Model, err error) error {
	if !errors.As(err, new(infer.NotConjugate)) && !errors.As(err, new(infer.NoFamily)) && !errors.As(err, new(infer.Coupled)) && !errors.As(err, new(infer.Confined)) {
		return err
	}
	var flags []string
	for method := model.Gibbs; method <= model.Laplace; method++ {
		trial := &writer{Work: infer.New(m), Options: Options{Method: method}, Handout: &handout.Handout{}, question: m.Questions[0], trusting: true}
		if method != w.Options.Method && methods[method].write(trial) == nil && trial.err == nil {
			flags = append(flags, methods[method].flag)
		}
	}
	instead := "No other method applies to it either"
	if flags != nil {
		instead = "What can be derived instead: " + strings.Join(flags, ", ")
	}
	return fmt.Errorf("no closed form: %w. %s", err, instead)
}

// noteUnanswered names what the note asks for besides the question that a method answers.
func (w *writer) noteUnanswered() {
	if len(w.Questions) > 1 || w.Model.Predictive || w.Model.Evidence && !w.Options.Evidence {
		w.say("The note asks further questions, which this method does not answer.")
	}
}

// keep records some definitions as results, and returns them as they are shown.
func (w *writer) keep(named []claim.Definition) []handout.Chain {
	for _, d := range named {
		if !slices.Contains(w.results.Named, d.Head) {
			w.results.Named = append(w.results.Named, d.Head)
		}
	}
	return definitions(named)
}
