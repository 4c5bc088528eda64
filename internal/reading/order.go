package reading

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/prose"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

// An order is what directives say of the next formula.
type order struct {
	span source.Span
	step.Order
	left *tex.Statement
}

// orders is the state that directives keep.
type orders struct {
	pending, active order
	// ordered is the formula to which the active order applies.
	ordered source.Span
	// off is the directive that switched checking off, while it is off.
	off source.Span
	// about holds the directives that speak of symbols, to report those that no formula uses.
	about []subjectOf
}

type subjectOf struct {
	span  source.Span
	names []string
}

// orderFor returns what directives say of a statement. An order waits for a formula that can use it.
func (r *reader) orderFor(t prose.Token, hidden bool) (o order) {
	if !hidden {
		o = r.takeOrder(t)
	}
	if !r.off.IsZero() {
		o.Skip = "skipped by a directive: checking is off here"
	}
	return o
}

func (r *reader) takeOrder(t prose.Token) order {
	if t.Formula == r.ordered {
		return r.active
	}
	if r.pending.span.IsZero() || t.Formula.Start < r.pending.span.Start || len(t.Statement.Signs) == 0 && (r.pending.left == nil || len(expr.Names(r.glance(t).Subject)) > 0) {
		return order{}
	}
	r.active, r.pending, r.ordered = r.pending, order{}, t.Formula
	return r.active
}

func (r *reader) reportUnused() {
	if !r.pending.span.IsZero() {
		r.Problems = append(r.Problems, source.Error{Span: r.pending.span, Message: "unused directive: no relation follows it"})
	}
	for _, d := range r.about {
		if !slices.ContainsFunc(d.names, func(name string) bool { return r.mentions[name] > 0 }) {
			r.Problems = append(r.Problems, source.Error{Span: d.span, Message: "unused directive: no formula has the symbols that it names"})
		}
	}
	slices.SortStableFunc(r.Problems, func(a, b source.Error) int { return a.Span.Start - b.Span.Start })
}
