package world

import (
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/tex"
)

// comparisons poses an inequality, a limit or an approximation.
func (s poser) comparisons(left, right *expr.Expr) []question {
	q := ask(left, right, claim.Equal)
	q.Limit = s.limitTaken()
	switch {
	case s.Compares():
		q.Left, q.Right, q.Relation = step.Ordered(left, right, s.Sign.Kind)
		// A bound between probabilities that a chain arrives at is no condition.
		q.Limit, q.Central = nil, s.Previous != nil && s.Display && left.HasChance() && right.HasChance()
	case s.Sign.Kind == tex.Tends && q.Limit != nil:
		q.Relation = claim.Tends
	case s.Sign.Kind == tex.Tends:
		return nil
	case right.HasDecimals() || left.HasDecimals() || left.IsConstant() && isRoundable(right):
		q.Relation, q.Limit, q.Complete, q.Central = claim.Rounded, nil, right.HasDecimals() || left.Op == expr.Num, false
	case q.Limit != nil:
		q.Relation = claim.Approx
	default:
		// An approximation with no limit can only be seen to be exact, or to be an expansion.
		q.World = q.aside().Supposing(Guessed, "≈ is read as =")
		return append([]question{q}, s.taylor(left, right)...)
	}
	if q.Relation == claim.Rounded {
		return s.numerals(q)
	}
	return []question{q}
}

// limitTaken returns the limit that a directive or the paragraph names, or that of a symbol called small.
func (s poser) limitTaken() *claim.Limit {
	switch {
	case s.Limit != nil:
		return s.Limit
	case s.Passing != nil && (s.Sign.Kind == tex.Tends || s.Passing.Sentence == s.View.Sentence):
		return s.Passing.Limit
	}
	for _, name := range expr.Free(s.Right.Expr()) {
		if d, _ := s.View.Declared(name); d.Qualities.Has(lexicon.Small) && d.Section == s.View.Section {
			return &claim.Limit{Var: name, To: expr.Int(0)}
		}
	}
	return nil
}
