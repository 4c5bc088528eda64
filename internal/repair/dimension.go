package repair

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// dimensions mends a trace or a determinant that was worked out as for a scalar, or with the wrong one of two sizes.
func dimensions(s site) (edits []Edit) {
	for _, size := range s.Sizes {
		d, name := expr.Name(size), expr.UnicodeName(size)
		switch {
		case s.IsInt(1) && (s.parent == nil || s.under(expr.Add)), s.Op == expr.Sym && s.Name != size && slices.Contains(s.Sizes, s.Name):
			edits = append(edits, s.edit(Dimension, d, "with "+name+" here", s.replaced(size)))
		case s.under(expr.Mul) && (s.Op == expr.Sym || s.Is(expr.Bars)) && !s.mayBeLarge(s.Expr):
			edits = append(edits, s.edit(Dimension, expr.New(expr.Pow, s.Expr, d), "with this to the power "+name, change{}))
		case s.parent == nil:
			edits = append(edits, s.edit(Dimension, expr.Times(expr.New(expr.Pow, expr.Int(-1), d), s.Expr), "with a factor (−1)^"+name+" here", change{}))
		}
	}
	return edits
}
