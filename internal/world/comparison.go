package world

import (
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// comparisons poses an inequality, a limit or an approximation.
func (s poser) comparisons(left, right *expr.Expr) []question {
	q := ask(left, right, claim.Equal)
	q.Limit = s.limitTaken()
	switch {
	case s.Compares():
		q.Left, q.Right, q.Relation = step.Ordered(left, right, s.Sign.Kind)
		q.Limit, q.Central = nil, false
	case s.Sign.Kind == tex.Tends && q.Limit != nil:
		q.Relation = claim.Tends
	case s.Sign.Kind == tex.Tends:
		return nil
	case right.HasDecimals() || left.HasDecimals() || left.IsConstant() && isRoundable(right):
		q.Relation, q.Limit, q.Complete, q.Central = claim.Rounded, nil, right.HasDecimals() || left.Op == expr.Num, false
	case q.Limit != nil:
		q.Relation = claim.Approx
	default:
		// An approximation with no limit can only be seen to be exact.
		q.World = q.aside().Supposing(Guessed, "≈ is read as =")
	}
	if q.Relation == claim.Rounded {
		return s.numerals(q)
	}
	return []question{q}
}

// expansion poses left = … + O(hᵏ) as an approximation that is right to the order k − 1 as h tends to 0.
func expansion(left, right *expr.Expr) (question, bool) {
	if right.Op != expr.Add {
		return question{}, false
	}
	last := len(right.Args) - 1
	rest := right.Args[last]
	if rest.Op != expr.Call || symbol.Of(rest.Name).Letter() != "O" || len(rest.Args) != 1 {
		return question{}, false
	}
	order := rest.Args[0]
	if order.Op != expr.Pow || order.Args[0].Op != expr.Sym || order.Args[1].Op != expr.Num || !order.Args[1].Value.IsInt() {
		return question{}, false
	}
	// n³/3 + O(n²) speaks of large n.
	isVariable := func(e *expr.Expr) bool { return e.Name == order.Args[0].Name }
	if degree, polynomial := expr.Plus(right.Args[:last]...).Degree(isVariable); polynomial && int64(degree) > order.Args[1].Value.Num().Int64() {
		return question{}, false
	}
	// A term that is zero, but of that order, tells the judge how far to look.
	below := expr.Times(expr.Int(0), order.With(order.Args[0], expr.Int(order.Args[1].Value.Num().Int64()-1)))
	q := ask(left, right.With(append(right.Args[:last:last], below)...), claim.Approx)
	q.Limit = &claim.Limit{Var: order.Args[0].Name, To: expr.Int(0)}
	return q, true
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
