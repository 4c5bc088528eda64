package lesson

import (
	"slices"

	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/handout"
	"github.com/mathvet/mathvet/internal/derive/infer"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
)

// meanField writes the update of each factor of the approximation, given the others.
func (w *writer) meanField() error {
	unknown := w.Unobserved(w.question)
	coordinates, err := w.MeanField(w.question)
	if err != nil {
		return err
	}
	w.stateModel(w.Factors, unknown)
	w.tell(len(w.Steps))
	letter := w.otherLetter()
	q := func(name string, c *infer.Coordinate) *expr.Expr {
		return &expr.Expr{Op: expr.Prob, Name: name, Args: []*expr.Expr{tuple(c.Variables...), tuple()}}
	}
	w.open("The approximation")
	var factors []handout.Chain
	params, laws := tuple(), []*expr.Expr{}
	for _, c := range coordinates {
		factors = append(factors, chain(q(letter, c), stated(expr.New(expr.Density, c.X(), c.Current))))
		params.Args, laws = append(params.Args, c.Current.Args...), append(laws, c.Current)
	}
	intro := w.declarations(params)
	w.say(intro.Text+" "+w.conventions(laws...)+"The approximation takes the unknowns to be independent. Each factor is in the family of its full conditional, so let", intro.Formulas...)
	w.show(factors...)
	w.say("With the other factors held fixed, the log of the best choice for one is the mean of the log joint density over them, plus a constant.")
	if slices.ContainsFunc(coordinates, func(c *infer.Coordinate) bool {
		return c.Averaged.Any(func(e *expr.Expr) bool { return e.Is("digamma") })
	}) {
		w.say("The digamma function is written $.", expr.Name(`\psi`))
	}

	var updates []handout.Chain
	for _, c := range coordinates {
		w.step("the factor for $", tuple(c.Variables...))
		w.coordinate(c, letter, q(letter+"^{*}", c))
		updates = append(updates, w.keep(c.Named)...)
		w.results.Current = append(w.results.Current, model.Factor{Of: c.X(), Law: c.Current, Over: c.Over})
		w.results.Posterior = append(w.results.Posterior, model.Factor{Of: c.X(), Law: c.Next, Over: c.Over})
	}
	w.open("The updates")
	w.say("Each starred value takes the place of its namesake before the next factor is treated. No sweep lowers the bound on the evidence:")
	w.box(updates...)
	return nil
}

func (w *writer) coordinate(c *infer.Coordinate, letter string, best *expr.Expr) {
	s, x := w.Symbols, c.X()
	mean := expr.New(expr.Expect, c.Joint, tuple(), expr.Name(letter))
	var others []*expr.Expr
	for _, other := range c.Others {
		others = append(others, other.Variables...)
	}
	// The unknown itself is held fixed within the mean.
	mean.Args[2] = &expr.Expr{Op: expr.Prob, Name: letter, Args: []*expr.Expr{tuple(others...), tuple()}}
	if len(others) == 0 {
		mean = c.Joint
	}
	w.say("Keep the terms of the log joint density that depend on $, and average them over the other factors:", tuple(c.Variables...))
	if c.Values.Index != nil {
		left := hand.Log(best.With(tuple(model.Relation(x, "=", c.Values.Index)), tuple()))
		w.show(chain(left, stated(plusConst(mean)), equals(plusConst(c.Averaged)).Because("moments")))
		w.say("Exponentiating and dividing by the sum gives")
		w.show(definitions(c.Named)...)
		return
	}
	collected, result := c.Total.Kernel(s, x), expr.New(expr.Density, x, c.Next)
	w.verifyIn(c.Names(), c.Averaged, collected, hand.Log(result))
	w.show(chain(hand.Log(best), stated(plusConst(mean)), equals(plusConst(c.Averaged)).Because("moments"), equals(plusConst(collected)).Because("like terms")))
	w.say("These are the statistics of " + article(model.FamilyOf(c.Next).Title) + " density. To match its coefficients, define")
	w.show(definitions(c.Named)...)
	w.say("Then")
	w.show(chain(best, stated(result)))
}
