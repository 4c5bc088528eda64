package world

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// subjectReach is how far after an optimum, in bytes, a condition on its variable is still one of its constraints.
const subjectReach = 120

var eventSigns = map[claim.Relation]string{claim.Equal: "=", claim.Less: "<", claim.LessEq: `\le`}

// constrained moves what follows "subject to" into the optimum that it follows.
func (s poser) constrained(p claim.Problem) claim.Problem {
	if !p.Any((*expr.Expr).IsOptimum) {
		return p
	}
	return p.Map(func(part *expr.Expr) *expr.Expr {
		return part.Rewrite(func(e *expr.Expr) *expr.Expr {
			if !e.IsOptimum() || len(e.Args) == 3 {
				return e
			}
			end, conditions := e.Span.End, s.View.Conditions(e.Var.Name)
			for _, c := range slices.Backward(conditions) {
				if c.Standing && end <= c.At.Start && c.At.Start-end < subjectReach && eventSigns[c.Relation] != "" {
					e, end = e.SubjectTo(expr.Compare(c.Left, eventSigns[c.Relation], c.Right)), c.At.End
				}
			}
			return e
		})
	})
}
