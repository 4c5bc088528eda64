package reading

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/cue"
)

// parts returns the expressions of a problem, its model aside.
func parts(p claim.Problem) []*expr.Expr {
	exprs := []*expr.Expr{p.Left, p.Right}
	for _, d := range p.Definitions {
		exprs = append(exprs, d.Body)
	}
	for _, h := range p.Hypotheses {
		exprs = append(exprs, h.Left, h.Right)
	}
	return exprs
}

// namesIn returns the names that p uses, defined or not.
func namesIn(p claim.Problem) []string { return expr.Free(parts(p)...) }

// freeIn returns the names that p uses and does not define.
func freeIn(p claim.Problem) []string {
	return slices.DeleteFunc(namesIn(p), func(name string) bool {
		return slices.ContainsFunc(p.Definitions, func(d claim.Definition) bool { return d.Head.Name == name })
	})
}

// unsettled returns the free symbols of p that may hide something: the note has not said what they
// are, or has said it in words that no cue understands. A failure may then be a gap in our knowledge.
func (s *step) unsettled(p claim.Problem) []string {
	placed := s.placedByUse(p)
	return slices.DeleteFunc(freeIn(p), func(name string) bool {
		d, declared := s.view.Declared(name)
		switch {
		case d.Qualities.Has(cue.Tied):
			return false
		case slices.ContainsFunc(parts(p), func(e *expr.Expr) bool {
			return e.Any(func(n *expr.Expr) bool { return n.Op == expr.Call && n.Name == name })
		}):
			return d.Kind != expr.AnyKind
		}
		return declared && (d.Kind != expr.AnyKind || d.Traits != 0 || d.Qualities != 0) || slices.Contains(placed, name)
	})
}

// placedByUse returns the names whose position says what they are: sizes, counts, parameters and the terms of a law.
func (s *step) placedByUse(p claim.Problem) []string {
	var exprs []*expr.Expr
	add := func(more ...*expr.Expr) {
		exprs = append(exprs, slices.DeleteFunc(more, func(e *expr.Expr) bool { return e == nil })...)
	}
	for _, symbol := range p.Symbols {
		add(symbol.Shape.Rows, symbol.Shape.Cols)
	}
	for _, d := range p.Definitions {
		exprs = append(exprs, d.Head.Args...)
	}
	if subject := s.chain.subject.expr(); subject != nil && subject.Op == expr.Call {
		add(subject.Args...)
	}
	for _, part := range parts(p) {
		part.Walk(func(e *expr.Expr) bool {
			switch e.Op {
			case expr.Sum, expr.Product:
				add(e.Args[1], e.Args[2])
			case expr.Deriv:
				add(e.Var)
			case expr.Density, expr.Distribution, expr.Prob:
				exprs = append(exprs, e.Args...)
			}
			add(e.Shape.Rows)
			return true
		})
	}
	for _, law := range s.view.Laws() {
		exprs = append(append(exprs, law.Of...), law.Value)
	}
	for _, m := range s.view.Moments() {
		add(m.Of, m.Value)
	}
	return append(expr.Free(exprs...), p.Wrt...)
}
