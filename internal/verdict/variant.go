package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/repair"
)

// isVariant reports whether an edit only undoes a change that a note makes on purpose:
// a precision for a variance as the argument of a function, or another loss in the optimum that a name is given again.
func (t *trial) isVariant(edit repair.Edit, restated bool) bool {
	return (edit.Kind == repair.Inverse || restated && t.Right.IsOptimum()) && t.Any(func(e *expr.Expr) bool {
		if e.Op == expr.Call {
			return edit.Kind == repair.Inverse && slices.ContainsFunc(e.Args, func(a *expr.Expr) bool { return a.Span.Contains(edit.Span) && len(expr.Free(a)) == 1 })
		}
		return restated && e == t.Right && (e.Op == expr.ArgMin || e.Op == expr.ArgMax) && e.Args[0].HasChance() && e.Args[0].Span.Contains(edit.Span)
	})
}
