package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/world"
)

// elementary holds the operations that mean the same in every field.
var elementary = []expr.Op{
	expr.None, expr.Num, expr.Sym, expr.Pi, expr.Identity, expr.Zeros, expr.Add, expr.Neg, expr.Mul, expr.Div, expr.Pow, expr.Inverse, expr.Transpose,
	expr.Apply, expr.Member, expr.Block, expr.Sum, expr.Product, expr.Density, expr.Distribution, expr.Deriv, expr.Limit, expr.Infinity,
}

// wrappers holds the operations that a link can keep on both sides, while it works on what is inside.
var wrappers = []expr.Op{expr.Expect, expr.Cases, expr.Event}

// isPlain reports whether the two sides differ in elementary operations only, or the evidence is too telling for that to matter.
func (c *charge) isPlain() bool {
	t := c.trial
	switch {
	case t.clash != nil && t.clashesByItself(), t.Ask == world.Restates && c.isTelling() && t.isJustDefined():
		return true
	case t.clash != nil && !t.clash.Certain, !t.step.Display && t.step.Previous == nil && t.work(t.Problem) <= 2*tiny && !t.isAboutCounts():
		return false
	case c.isTelling():
		return true
	case t.Ask != world.AsWritten:
		return false
	}
	isOdd := func(side, other *expr.Expr) (odd bool) {
		side.Walk(func(e *expr.Expr) bool {
			switch {
			case slices.Contains(elementary, e.Op), e.Op == expr.Call && t.Defines(e.Name), slices.Contains(wrappers, e.Op) && other.Has(e.Op):
				return true
			case !other.Any(func(n *expr.Expr) bool { return expr.Equal(n, e) }) || e.Op == expr.Integral:
				odd = true
			}
			return false
		})
		return odd
	}
	return !isOdd(t.Left, t.Right) && !isOdd(t.Right, t.Left)
}

// isTelling reports whether a sign, a factor or the like is wrong in the very equation that the note asserts.
// How far a minimum or a maximum reaches is often left to the reader.
func (c *charge) isTelling() bool {
	return c.route == oneEdit && c.clash == nil && !c.Relation.Orders() && c.step.Force == step.Asserted && c.step.Formula.Contains(c.mends[0].Span) &&
		(c.Ask != world.Follows || c.work(c.Problem) > 3*tiny) && !c.Left.Has(expr.Min, expr.Max) && !c.Right.Has(expr.Min, expr.Max)
}

// clashesByItself reports whether a link has no shapes that fit, whatever the rest of the note says, though the side that it starts from has.
func (t *trial) clashesByItself() bool {
	clashes := func(right *expr.Expr) bool {
		_, clash := shape.Survey(nil).Infer(claim.Problem{Left: t.Left, Right: right}, t.step.Span, shape.General)
		return clash != nil
	}
	return (t.step.Previous != nil || t.Ask == world.Restates && t.step.Formula.Contains(t.Against)) && clashes(t.Right) && !clashes(t.Left)
}

// isAccountedFor reports whether the note has given each symbol a kind, a property or a law, or its place says what it is.
func (c *charge) isAccountedFor() bool {
	t, names := c.trial, c.Free()
	if c.route == oneEdit {
		names = slices.DeleteFunc(names, func(name string) bool {
			return t.Any(func(e *expr.Expr) bool { return e.Op == expr.Prob && e.Mentions(name) })
		})
	}
	return (len(t.Free()) > 0 || len(t.Definitions) > 0) && !slices.ContainsFunc(names, func(name string) bool {
		d, _ := t.View.Declared(name)
		said := d.Kind != expr.AnyKind || d.Traits&^expr.Arbitrary != 0 || d.Qualities.Has(lexicon.Random|lexicon.Fixed)
		return t.isUnknownFunction(name) || !said && !t.isPlaced(name)
	})
}

// isSpelledOut reports whether the passage of a step gives each of its symbols a shape, a property or a place.
func (t *trial) isSpelledOut() bool {
	return t.Ask != world.AsWritten || !slices.ContainsFunc(t.Free(), func(name string) bool {
		d, ok := t.View.Declared(name)
		own := ok && !d.Recalled && (d.Traits != 0 || d.Kind != expr.AnyKind)
		return !own && !t.isPlaced(name) && t.writes(name)
	})
}
