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
		updates = append(updates, w.coordinate(c, letter, q(letter+"^{*}", c))...)
		w.results.Current = append(w.results.Current, model.Factor{Of: c.X(), Law: c.Current, Over: c.Over})
		w.results.Posterior = append(w.results.Posterior, model.Factor{Of: c.X(), Law: c.Next, Over: c.Over})
	}
	w.open("The updates")
	w.say("Each starred value takes the place of its namesake before the next factor is treated. No sweep lowers the bound on the evidence:")
	w.box(updates...)
	return nil
}

// coordinate writes the update of one factor, and returns the equations for its parameters.
func (w *writer) coordinate(c *infer.Coordinate, letter string, best *expr.Expr) []handout.Chain {
	s, x, mean := w.Symbols, c.X(), c.Joint
	for _, other := range c.Others {
		under := &expr.Expr{Op: expr.Prob, Name: letter, Args: []*expr.Expr{tuple(w.listed(other.Names(), c.Over)...), tuple()}}
		mean = expr.New(expr.Expect, mean, tuple(), under)
	}
	name := w.Declare(expr.ScalarShape(), model.Real, expr.Name("F"), expr.Name("G"), expr.Name("L"), expr.Name("Q"))
	w.say("Keep the terms of the log joint density that depend on $, and define their mean over the other factors as", tuple(c.Variables...))
	updates := w.keep(c.Named)
	if k := c.Values; k.Index != nil {
		at := func(index *expr.Expr) *expr.Expr {
			return &expr.Expr{Op: expr.Member, Name: name.Name, Args: append(slices.Clone(x.Args), index)}
		}
		other := hand.Plate{Index: model.Entries(s, tuple(k.Index)).Index, First: k.First, Last: k.Last}
		total := hand.Plates{other}.Bind(expr.Sum, expr.Fn(expr.Exp, at(other.Index)))
		updates = []handout.Chain{chain(model.Entry(s, c.Next.Args[0], k.Index), equals(expr.New(expr.Div, expr.Fn(expr.Exp, at(k.Index)), total)))}
		w.show(chain(at(k.Index), stated(mean), equals(c.Averaged).Because("moments")))
		w.say("To exponentiate and divide by the sum, define")
		w.show(updates...)
		return updates
	}
	objective := &expr.Expr{Op: expr.Call, Name: name.Name, Args: c.Variables}
	collected, result := c.Total.Kernel(s, x), expr.New(expr.Density, x, c.Next)
	w.verifyIn(c.Names(), c.Averaged, collected, hand.Log(result))
	w.show(chain(objective, stated(mean), equals(c.Averaged).Because("moments")))
	w.say("Collect the terms in $:", tuple(c.Variables...))
	w.show(chain(objective, equals(plusConst(collected)).Because("like terms")))
	w.say("These are the statistics of " + article(model.FamilyOf(c.Next).Title) + " density. To match its coefficients, define")
	w.show(updates...)
	w.say("Then, as a function of $,", tuple(c.Variables...))
	w.show(chain(objective, stated(plusConst(hand.Log(result)))))
	w.say("So the new factor $ is $.", best, result)
	return updates
}
