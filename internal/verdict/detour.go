package verdict

import (
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/tex"
	"github.com/mathvet/mathvet/internal/world"
)

// isDetour reports whether the chain holds once the right side of t is skipped, and that side has no symbol of its own.
// The facts in force are then enough for the chain, so nothing unknown excuses the side, however many edits it is from right.
func (c *checker) isDetour(t *trial) bool {
	next := t.step.Next
	if next == nil || next.Right.Expr() == nil || next.Sign.Kind != tex.Equals || t.Relation != claim.Equal || t.Ask != world.AsWritten || t.Outcome != judge.Fails || t.opaque {
		return false
	}
	skipping := t.Problem
	skipping.Right = next.Right.Expr()
	around := expr.Free(t.Left, skipping.Right)
	if !expr.Within(expr.Free(t.Right), around) || !expr.Within(around, expr.Free(t.Left, t.Right)) || expr.Equal(t.Left, skipping.Right) || t.Right.Size() <= tiny {
		return false
	}
	typed, clash := t.step.Usage.Wide.Infer(skipping, t.step.Span, t.mode)
	if clash != nil {
		return false
	}
	c.budget = excuseBudget
	_, holds := c.holdsTyped(typed)
	return holds
}
