package verdict

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/world"
)

// containment returns the charge against a step that fails although its passage introduces every symbol, or nil.
func (c *checker) containment(q *inquiry, t *trial) *charge {
	if q.Force != step.Asserted || !t.Complete || t.Outcome != judge.Fails || t.opaque || t.Rank != world.Likely {
		return nil
	}
	if len(t.Free()) == 0 && len(t.Definitions) == 0 && t.Ask == world.AsWritten {
		return &charge{trial: t, route: arithmetic}
	}
	if slices.ContainsFunc(t.Free(), func(name string) bool {
		return !q.Claimed && (!t.isIntroduced(name) || t.hasKin(name)) || t.isUnknownFunction(name)
	}) {
		return nil
	}
	charged := &charge{trial: t, route: selfContained}
	for _, f := range t.Facts {
		if !c.isSure(f, t) {
			charged.open = append(charged.open, f)
		}
	}
	for _, name := range t.Free() {
		if f := c.untold(t, name); f != nil && !slices.ContainsFunc(charged.open, func(known fact.Fact) bool { return known.From().At == f.From().At }) {
			charged.open = append(charged.open, aside{f})
		}
	}
	if !q.Claimed && (q.Ground != "" || q.Special && !t.hasSpecialSymbol()) {
		charged.open = append(charged.open, aside{fact.Guess("its sentence gives a reason that was not understood")})
	}
	return charged
}

// unread returns what is said of a free symbol and was not understood, or nil.
func (t *trial) unread(name string) fact.Fact {
	if u := t.View.Unread(symbol.Ungrouped(name)); u != nil && !t.Defines(name) {
		return u
	}
	return nil
}

// untold returns something that may narrow the values of a symbol and is no part of t: unread words, or an equation left aside.
func (c *checker) untold(t *trial, name string) fact.Fact {
	if u := t.unread(name); u != nil {
		return u
	}
	for _, condition := range t.View.Conditions(name) {
		used := condition.At == t.Against || slices.ContainsFunc(t.Hypotheses, func(h claim.Hypothesis) bool { return h.Span == condition.At })
		at := c.stepAt(condition.At)
		if !used && condition.Relation == claim.Equal && condition.Time <= t.step.Chain.Began && !t.View.IsRecalled(condition.Place) && !c.identities[at] && (at < 0 || c.findings[at].Verdict != Refuted) {
			return condition
		}
	}
	return nil
}

// isIntroduced reports whether the passage says what a symbol is, or its place in the formula does: a size, a variable, a parameter.
func (t *trial) isIntroduced(name string) bool {
	if d, ok := t.View.Declared(name); ok && !d.Recalled && (d.Kind != expr.AnyKind || d.Traits != 0 || d.Qualities != 0) {
		return true
	}
	placed := []*expr.Expr{}
	for _, d := range t.Definitions {
		placed = append(placed, d.Head.Args...)
	}
	for _, law := range t.View.Laws() {
		if t.View.IsSure(law) {
			placed = append(append(append(placed, law.Of...), law.Given...), law.Value)
		}
	}
	for _, m := range t.Model.Moments {
		placed = append(placed, m.Of, m.Value)
	}
	t.Any(func(e *expr.Expr) bool {
		switch e.Op {
		case expr.Deriv:
			placed = append(placed, e.Var)
		case expr.Density, expr.Distribution:
			placed = append(placed, e.Args...)
		}
		return false
	})
	return slices.Contains(slices.Concat(expr.Free(placed...), t.Wrt, t.Counts()), name) || t.Limit != nil && t.Limit.Var == name
}

func (t *trial) isUnknownFunction(name string) bool {
	return !t.Defines(name) && t.Any(func(e *expr.Expr) bool { return e.Op == expr.Call && e.Name == name })
}

func (t *trial) hasSpecialSymbol() bool {
	return slices.ContainsFunc(t.Free(), func(name string) bool { return t.Symbols[name].Traits&expr.Special&^expr.Symmetric != 0 })
}

// hasKin reports whether a symbol that one side lacks may be tied to the other side by notation alone:
// X has the rows xᵢ, x has the block x_a, and a sum that is written out has fixed its length.
func (t *trial) hasKin(name string) bool {
	own, other := t.Reached(t.Left), t.Reached(t.Right)
	written := t.Right
	if !slices.Contains(own, name) {
		own, other, written = other, own, t.Left
	}
	numbered := written.Any(func(e *expr.Expr) bool {
		return e.Op == expr.Member && e.Args[0].IsInt(2) || e.Op == expr.Ones && e.Shape.Rows == nil
	})
	if slices.Contains(other, name) {
		return numbered && t.Symbols[name].Kind == expr.Vector
	}
	n := symbol.Of(name)
	return numbered || !slices.Contains(t.Counts(), name) && slices.ContainsFunc(other, func(across string) bool {
		m := symbol.Of(across)
		return strings.EqualFold(n.Letter(), m.Letter()) && !slices.Contains(t.Counts(), across) && (n.IsCapital() != m.IsCapital() || !slices.Contains(own, across))
	})
}
