package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/repair"
	"github.com/mathvet/mathvet/internal/world"
)

// tiny is the size up to which one edit makes almost anything true: Aᵀ = A, Q⁻¹ = Qᵀ.
const tiny = 6

// A mend is an edit under which a failed step holds.
type mend struct {
	repair.Edit
	mended claim.Problem
	proved bool
	// route is nil if the edit is no evidence of a slip in itself.
	route *Route
}

// routeOf says what an edit would show, if the problem p that it makes of t were to hold.
func (c *checker) routeOf(t *trial, edit repair.Edit, p claim.Problem) *Route {
	size := t.Left.Size() + t.Right.Size()
	if isCopy(p) {
		// A link that changes one thing alone does so on purpose, by a fact that was missed.
		if t.Ask != world.AsWritten && size > 2*tiny && t.step.Force == step.Asserted {
			return miscopied
		}
		return nil
	}
	whole := size
	for _, d := range t.Definitions {
		whole += d.Body.Size()
	}
	unknownFunction := slices.ContainsFunc(t.Free(), t.isUnknownFunction)
	switch {
	case whole <= tiny:
		return nil
	case edit.Kind.Strong() || t.dropsPrior(edit):
		return oneEdit
	case edit.Kind == repair.Matrix && t.followsArrow():
		return oneEdit
	case size > 2*tiny && !unknownFunction && (edit.Uneven || edit.Digit && strangers(t.Problem) == 0 && t.step.Span.Contains(edit.Span)):
		return wrongSymbol
	case t.Complete && !t.opaque && !unknownFunction && t.step.Force == step.Asserted && c.accountsFor(t, edit, p):
		return wrongSymbol
	}
	return nil
}

// accountsFor reports whether no special value can be what an edit stands for: its symbols are introduced, or stand nowhere else in the note.
func (c *checker) accountsFor(t *trial, edit repair.Edit, p claim.Problem) bool {
	return !slices.ContainsFunc(edit.About, func(name string) bool {
		stray := c.IsStray(name) && !p.Left.Mentions(name) && !p.Right.Mentions(name)
		return !stray && !t.Defines(name) && (!t.isIntroduced(name) || c.untold(t, name) != nil)
	}) && t.step.Ground == ""
}

// isCopy reports whether p says no more than that something is itself, or repeats its premise.
func isCopy(p claim.Problem) bool {
	return expr.Equal(p.Left, p.Right) || slices.ContainsFunc(p.Hypotheses, func(h claim.Hypothesis) bool { return expr.Equal(h.Left, p.Left) && expr.Equal(h.Right, p.Right) })
}

// dropsPrior reports whether the sides of a link differ by a density that the note gives a law, and so is not flat.
func (t *trial) dropsPrior(edit repair.Edit) bool {
	if edit.Factor == nil || edit.Factor.Op != expr.Prob || len(edit.Factor.Args[1].Args) > 0 || t.step.Previous == nil {
		return false
	}
	return t.View.HasLaw(edit.Factor)
}

// restsOn returns the open facts that a mend needs, and the unread ones that could stand in for it.
func (c *checker) restsOn(t *trial, m mend) (open []fact.Fact) {
	context := t.Context
	context.Problem = m.mended
	stands := func(without []fact.Fact) bool {
		c.budget = centralBudget
		_, ok := c.mends(context.Without(without...).Problem, t, t.step.Usage.Wide)
		return ok
	}
	unsure := keep(t.Facts, func(f fact.Fact) bool { return !t.View.IsSure(f) })
	if len(unsure) > 0 && !stands(unsure) {
		unsure = keep(unsure, func(f fact.Fact) bool { return !c.isSure(f, t) })
		if f := needed(unsure, stands); f != nil {
			open = append(open, f)
		}
	}
	for _, name := range m.About {
		// A covariance is no involution, whatever else is said of it.
		if u := t.unread(name); u != nil && !(m.Kind.Strong() && t.typed.Symbols[name].Traits&(expr.Definite|expr.Positive) != 0) {
			return append(open, aside{u})
		}
		if t.isUnknownFunction(name) && m.Kind.Strong() && t.isInside(m, name) {
			return append(open, aside{fact.Guess(expr.UnicodeName(name) + " may have a symmetry that was not read")})
		}
	}
	return open
}

// isInside reports whether a mend lies among the arguments of a function.
func (t *trial) isInside(m mend, function string) bool {
	return t.Any(func(e *expr.Expr) bool {
		return e.Op == expr.Call && e.Name == function && e.Span != m.Span && e.Span.Contains(m.Span)
	})
}
