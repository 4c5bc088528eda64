package assertion

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/tex"
)

// unclaimed lists the relations that claim nothing, although their sign could. Either side of f may be nil.
var unclaimed = []struct {
	name    string
	applies func(form) bool
}{
	{"a sign that stands for a word", func(f form) bool {
		return !f.Display && f.Right.Span.IsZero() && f.Right.Err != nil && (f.Left.Span.IsZero() || f.Severed || f.left != nil && (f.left.Op == expr.Sym || f.left.Op == expr.Num))
	}},
	{"a bound on something in words", func(f form) bool {
		return !f.Display && f.Sign.Kind != tex.Equals && (f.Left.Span.IsZero() || f.Severed) && f.Left.Err != nil && f.right != nil
	}},
	{"a definition that is not understood", func(f form) bool {
		return f.Role == role.Definition && f.left != nil && f.Right.Err != nil && !f.Right.Err.Broken && !f.concludes() && !f.left.HasChance() &&
			slices.Contains([]string{"notation not understood", "words in a formula", "dots", "range of a sum"}, f.Right.Err.Cause())
	}},
	{"a run of equal names", func(f form) bool {
		isDots := func(e *expr.Expr) bool { return e != nil && e.Op == expr.Dots }
		isName := func(e *expr.Expr) bool { return e != nil && (e.Op == expr.Sym || e.Op == expr.Member) }
		return !f.concludes() && (isDots(f.left) && isName(f.right) || isName(f.left) && isDots(f.right))
	}},
	{"a move from one state to another", func(f form) bool {
		return f.Sign.Kind == tex.Tends && f.Sign.Note == "" && f.Passing == nil && f.Limit == nil && !f.Display && f.left != nil && f.left.Op == expr.Num
	}},
	{"a reported value", func(f form) bool {
		return f.Sign.Kind == tex.Approx && f.Previous == nil && f.left != nil && f.left.Op == expr.Sym && f.right != nil && f.right.Op == expr.Num &&
			len(f.View.Definitions(f.left.Name))+len(f.View.Forms(f.left)) == 0
	}},
}

// claimsNothing returns the name of the row of unclaimed that applies, or "".
func (f form) claimsNothing() string {
	for _, row := range unclaimed {
		if !f.Claimed && !f.Wrong && row.applies(f) {
			return row.name
		}
	}
	return ""
}
