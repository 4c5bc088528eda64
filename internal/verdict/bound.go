package verdict

import (
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/repair"
)

// mendsConstant reports whether an edit of an inequality is to one of its own constants or signs.
// Other edits change its form, and one of the many forms is likely to hold.
func (t *trial) mendsConstant(edit repair.Edit) bool {
	inExponent := t.Any(func(e *expr.Expr) bool { return e.Op == expr.Pow && e.Args[1].Span.Contains(edit.Span) })
	turnsFraction := edit.Kind == repair.Inverse && t.Any(func(e *expr.Expr) bool { return e.Op == expr.Div && e.Span == edit.Span })
	return t.clash == nil && t.step.Span.Contains(edit.Span) && !inExponent && (edit.Kind == repair.Factor || edit.Kind == repair.Sign || turnsFraction)
}
