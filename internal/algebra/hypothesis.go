package algebra

import (
	"slices"

	"github.com/mathvet/mathvet/internal/algebra/ring"
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// suppose takes in the hypotheses that bear on the claim. One that cannot be translated is left out.
func (t *translator) suppose(p claim.Problem) {
	var equations bool
	for _, h := range relevant(p) {
		if h.Left.Has(expr.Const, expr.Dots) || h.Right.Has(expr.Const, expr.Dots) {
			continue
		}
		_ = ring.Try(func() {
			gap := t.poly(expr.Minus(h.Right, h.Left))
			switch {
			case h.Relation == claim.Equal:
				t.axiom(gap, reason{hypothesis: &h})
				equations = true
			case h.Relation == claim.NotEqual && gap.IsScalar():
				t.r.Assume(gap.Scalar(), ring.NonZero)
				t.relied = append(t.relied, reason{hypothesis: &h})
			case h.Relation == claim.Less && gap.IsScalar():
				t.r.Assume(gap.Scalar(), ring.Positive)
				t.relied = append(t.relied, reason{hypothesis: &h})
			}
		})
	}
	if !equations {
		return
	}
	// AB = AC gives B = C only through an inverse that the note need not have written.
	for _, l := range slices.Clone(t.order) {
		if t.letters[l].invertible {
			t.invertLetter(l)
		}
	}
}

// relevant returns the hypotheses that a chain of shared symbols links to the sides, in their order.
func relevant(p claim.Problem) []claim.Hypothesis {
	names := expr.Free(p.Left, p.Right)
	linked := make([]bool, len(p.Hypotheses))
	for grew := true; grew; {
		grew = false
		for i, h := range p.Hypotheses {
			if !linked[i] && (slices.ContainsFunc(names, h.Left.Mentions) || slices.ContainsFunc(names, h.Right.Mentions)) {
				names = append(names, expr.Free(h.Left, h.Right)...)
				linked[i], grew = true, true
			}
		}
	}
	var kept []claim.Hypothesis
	for i, h := range p.Hypotheses {
		if linked[i] {
			kept = append(kept, h)
		}
	}
	return kept
}
