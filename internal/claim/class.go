package claim

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// A Class is what is known of a function that has no definition. It speaks of the last argument.
type Class struct {
	Name string
	Form Form
	// Strong and Smooth bound its curvature from below and above, and Lipschitz its slope. Any of them may be nil.
	Strong, Smooth, Lipschitz *expr.Expr
	// Optimiser and Optimum are symbols for its best argument and value, or nil.
	Optimiser, Optimum *expr.Expr
}

// A Form is the kind of graph that a function has.
type Form uint8

const (
	AnyForm Form = iota
	Convex
	Concave
	Affine
	Linear
)

// Parts returns the expressions of c.
func (c Class) Parts() []*expr.Expr {
	return slices.DeleteFunc([]*expr.Expr{c.Strong, c.Smooth, c.Lipschitz, c.Optimiser, c.Optimum}, func(e *expr.Expr) bool { return e == nil })
}

func (c Class) mapped(f func(*expr.Expr) *expr.Expr) Class {
	for _, part := range []**expr.Expr{&c.Strong, &c.Smooth, &c.Lipschitz, &c.Optimiser, &c.Optimum} {
		if *part != nil {
			*part = f(*part)
		}
	}
	return c
}

// A Recurrence is an equation that gives each term of a family from earlier ones: x_{k+1} = A x_k.
type Recurrence struct {
	Family, Index string
	// Ahead is how far the term on the left is ahead of Index.
	Ahead int
	Body  *expr.Expr
}

// Recurrence returns h as one, if it is.
func (h Hypothesis) Recurrence() (Recurrence, bool) {
	if h.Relation != Equal || h.Left.Op != expr.Member || len(h.Left.Args) != 1 || !h.Right.Mentions(h.Left.Name) {
		return Recurrence{}, false
	}
	place, names := expr.AffineOf(h.Left.Args[0]), expr.Free(h.Left.Args[0])
	if place == nil || len(names) != 1 || place[names[0]] != 1 {
		return Recurrence{}, false
	}
	isNotEarlier := func(e *expr.Expr) bool {
		if e.Name != h.Left.Name || !e.Named() {
			return false
		}
		if e.Op != expr.Member || len(e.Args) != 1 {
			return true
		}
		lag, ok := place.Plus(expr.AffineOf(e.Args[0]), -1).Constant()
		return !ok || lag < 1
	}
	return Recurrence{h.Left.Name, names[0], int(place[""]), h.Right}, !h.Right.Any(isNotEarlier)
}
