package world

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
)

func undefined(string, []*fact.Value) *fact.Value { return nil }

// only picks the definitions in force that pass a test.
func (s poser) only(test func(name string, v *fact.Value) bool) fact.Definer {
	all := s.Latest()
	return func(name string, values []*fact.Value) *fact.Value {
		if v := all(name, values); v != nil && test(name, v) {
			return v
		}
		return nil
	}
}

// set puts a question among the facts in force. assumed admits the standing equations.
func (s poser) set(q question, define fact.Definer, assumed bool) World {
	return s.setIn(s.View, q, func(name string, values []*fact.Value) *fact.Value {
		if v := define(name, values); v != nil && !s.outgrows(v) {
			return v
		}
		return nil
	}, assumed)
}

func (s poser) setIn(view fact.View, q question, define fact.Definer, assumed bool) World {
	w := q.World
	w.Layout = s.layouts()[0]
	w.Context = view.Gather(w.Problem, fact.Choice{Assumed: assumed, Without: q.without, Lookups: s.lookups, Define: func(name string, values []*fact.Value) *fact.Value {
		if v := define(name, values); v != nil && !s.isCoordinate(q, v) {
			return v
		}
		return nil
	}})
	w.View, w.Problem = s.View, s.constrained(w.Problem)
	// An equation that is being tested is no hypothesis of its own test.
	if q.Ask == Follows || q.Ask == Solves {
		own := len(q.Hypotheses)
		w.Hypotheses = append(w.Hypotheses[:own:own], slices.DeleteFunc(slices.Clone(w.Hypotheses[own:]), func(h claim.Hypothesis) bool { return h.Span == q.Against })...)
	}
	if assumed {
		w.Hypotheses = append(w.Hypotheses, s.worded(w.Problem)...)
	}
	return w
}

// outgrows reports whether the new side keeps as a symbol what an earlier sentence set to a number in passing.
// Had the author still meant that number, it would stand there.
func (s poser) outgrows(v *fact.Value) bool {
	return v.Status == fact.Numbered && v.Sentence < s.View.Sentence-1 && s.Right.Expr().Mentions(v.Defines.Head.Name)
}

// isCoordinate reports whether the symbol that v defines must stay free in q:
// an argument of the density, such as y in y = Φθ + ε, a sample mean while the sample's size varies,
// or the variable of a derivative that is given as a function of it.
func (s poser) isCoordinate(q question, v *fact.Value) bool {
	name := v.Defines.Head.Name
	if variableOf(q.Left) == name && q.Right.Mentions(name) && (v.Body.IsConstant() || v.Status == fact.Onward) {
		return true
	}
	if p := claim.DensityIn(s.Chain.Subject.Expr()); p != nil && p.Mentions(name) && !q.Left.HasChance() && !q.Right.HasChance() {
		return slices.ContainsFunc(q.Wrt, func(variable string) bool { return s.View.DependsOn(v.Body, variable) }) || p.Args[0].Mentions(name)
	}
	return v.Body.Any(func(e *expr.Expr) bool {
		if e.Op != expr.Sum {
			return false
		}
		count := e.Args[2]
		if count.Op == expr.Sym {
			if values := s.View.Definitions(count.Name); len(values) > 0 && values[0].Body.IsInt(0) {
				return true
			}
		}
		return q.Limit != nil && count.Mentions(q.Limit.Var)
	})
}

// nearContexts are the ones in which most steps hold: with nothing unfolded, with everything, and between.
func (s poser) nearContexts(q question) []World {
	bare := s.set(q, undefined, false)
	if q.Ask == WellFormed || q.Unaided {
		return []World{bare}
	}
	full := s.set(q, s.Latest(), true)
	if len(spans(bare)) == len(spans(full)) {
		return s.inLayouts(full)
	}
	bare.Complete = false
	worlds := s.inLayouts(bare)
	partly := func(w World) {
		if w.Complete = false; len(w.Definitions) < len(full.Definitions) {
			worlds = append(worlds, s.inLayouts(w)...)
		}
	}
	if q.Central {
		partly(s.set(q, s.only(bridges(q)), false))
		partly(s.set(q, s.only(func(_ string, v *fact.Value) bool { return s.View.IsSure(v) }), true))
	}
	worlds = append(worlds, s.inLayouts(full)...)
	if !q.Left.Has(expr.Deriv) {
		return worlds
	}
	// A partial derivative holds the other symbols of its result fixed, whatever they are set to elsewhere.
	partly(s.set(q, s.only(func(name string, v *fact.Value) bool {
		return !q.Right.Mentions(name) && (v.Head.Op != expr.Sym || q.Left.Mentions(name) || v.Case == nil)
	}), false))
	// So it does with all that a function has as written.
	if written := s.set(q, s.only(func(name string, _ *fact.Value) bool { return q.Left.Mentions(name) && !q.Right.Mentions(name) }), false); len(written.Definitions) > 0 {
		partly(written.aside().Supposing(Guessed, "the other symbols of the function are held fixed"))
	}
	return worlds
}

// bridges picks the symbols that one side has and the other lacks, and what leads from those to the other side.
func bridges(q question) func(string, *fact.Value) bool {
	oneSided := func(name string) bool { return q.Left.Mentions(name) != q.Right.Mentions(name) }
	return func(name string, v *fact.Value) bool {
		return oneSided(name) || !q.Left.Mentions(name) && (v.Head.Op == expr.Call || slices.ContainsFunc(fact.Needs(*v.Defines), oneSided))
	}
}

// layouts returns the layouts in which derivatives may be meant, likeliest first.
func (s poser) layouts() []claim.Layout {
	if s.Layout == config.Numerator {
		return []claim.Layout{claim.Numerator, claim.Mixed, claim.Denominator}
	}
	return []claim.Layout{claim.Denominator, claim.Mixed, claim.Numerator}
}

func (s poser) inLayouts(w World) []World {
	worlds := []World{w}
	if !w.Any(func(e *expr.Expr) bool { return e.Op == expr.Deriv }) {
		return worlds
	}
	rank := Likely
	if s.LayoutSection == s.View.Section+1 {
		rank = FarFetched
	} else if s.Layout != "" {
		rank = Guessed
	}
	for _, layout := range s.layouts()[1:] {
		other := w.Supposing(rank, "derivatives are laid out another way")
		other.Layout, other.Central = layout, w.Central && rank == Likely && layout == claim.Numerator
		worlds = append(worlds, other)
	}
	return worlds
}
