package derive

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/prob"
)

const untitled = "The posterior of a linear-Gaussian model"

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
}

// A Derivation is a handout whose steps have all been verified.
type Derivation struct {
	title    string
	sections []section
	gaps     bool
}

// Derive works out the posterior. It fails rather than return a step that could not be verified.
func (m *Model) Derive(o Options) (*Derivation, error) {
	w := &writer{Model: *m, gaps: o.Gaps}
	w.symbols = maps.Clone(m.symbols)
	special, err := w.readCase(o.With)
	if err != nil {
		return nil, err
	}
	w.stateModel(o.Predictive)
	w.posterior()
	w.correction()
	w.gradient()
	if o.Evidence {
		w.evidence()
	}
	if o.Predictive {
		w.predictive()
	}
	if len(o.With)+len(o.Limits) > 0 && w.err == nil {
		w.specialise(special, o.Limits)
	}
	if w.err != nil {
		return nil, w.err
	}
	return &Derivation{cmp.Or(m.title, untitled), w.sections, o.Gaps}, nil
}

// A writer builds a derivation. Its model has symbols of its own, to which it adds the names of results.
type writer struct {
	Model
	sections    []section
	steps       int
	gaps        bool
	definitions []claim.Definition
	// err is the first failure; later steps are then not judged.
	err error

	// pooled holds the data with each run of like observations replaced by its sample mean.
	pooled []factor
	// mean and covariance name the moments of the posterior, and total holds its A and b.
	mean, covariance *expr.Expr
	total            part
	// corrected holds those moments in the correction form, if there is a prior.
	corrected *moments
}

type moments struct{ mean, covariance *expr.Expr }

func (w *writer) open(heading string) { w.sections = append(w.sections, section{heading: heading}) }

func (w *writer) step(heading string) {
	w.steps++
	w.open("Step " + strconv.Itoa(w.steps) + ": " + heading)
}

func (w *writer) add(b block) {
	last := &w.sections[len(w.sections)-1]
	last.blocks = append(last.blocks, b)
}

func (w *writer) say(text string, formulas ...*expr.Expr) { w.add(block{prose: prose{text, formulas}}) }

func (w *writer) show(chains ...chain) { w.add(block{chains: chains}) }

func (w *writer) box(chains ...chain) { w.add(block{chains: chains, boxed: true}) }

func (w *writer) fail(format string, args ...any) {
	if w.err == nil {
		w.err = fmt.Errorf(format, args...)
	}
}

// verify requires that each form agree with the one before it.
func (w *writer) verify(relation claim.Relation, forms ...*expr.Expr) {
	for i := 1; i < len(forms); i++ {
		p := claim.Problem{Left: forms[i-1], Right: forms[i], Relation: relation, Symbols: w.symbols, Definitions: w.definitions}
		if relation == claim.UpToConstant {
			p.Wrt = []string{w.unknown.Name}
		}
		w.require(p)
	}
}

func (w *writer) require(p claim.Problem) {
	if w.err != nil {
		return
	}
	// Resolving writes the densities out. With no laws in the problem, there is only one way to do that.
	readings, err := prob.Resolve(p)
	if err != nil {
		w.fail("cannot verify the step to %s: %w", expr.Unicode(p.Right), err)
	} else if r := judge.Test(readings[0].Problem); r.Outcome < judge.Holds {
		w.fail("cannot verify the step to %s: %s", expr.Unicode(p.Right), cmp.Or(r.Reason, "it fails on a random instance, which is a bug in mathvet"))
	}
}

// declare returns a new symbol shaped like an expression, under the first of the names that is free.
func (w *writer) declare(like *expr.Expr, traits expr.Traits, candidates ...*expr.Expr) *expr.Expr {
	for n := 1; ; n++ {
		if i := slices.IndexFunc(candidates, func(c *expr.Expr) bool { _, used := w.symbols[c.Name]; return !used }); i >= 0 {
			w.symbols[candidates[i].Name] = expr.Symbol{Shape: w.symbols.shape(like), Traits: traits}
			return candidates[i]
		}
		candidates = append(candidates, subscripted(candidates[0], strconv.Itoa(n)))
	}
}

// define is declare for a name that stands for a value.
func (w *writer) define(value *expr.Expr, candidates ...*expr.Expr) *expr.Expr {
	name := w.declare(value, 0, candidates...)
	w.definitions = append(w.definitions, claim.Definition{Head: name, Body: value})
	return name
}
