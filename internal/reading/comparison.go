package reading

import (
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/tex"
)

// comparisons poses an inequality, a limit or an approximation.
func (s *step) comparisons(left, right *expr.Expr) []question {
	q := question{main: true, Reading: claim.Reading{Central: true, Whole: true}}
	q.Left, q.Right, q.Limit = left, right, s.limitTaken()
	switch {
	case s.compares():
		q.Left, q.Right, q.Relation = ordered(left, right, s.sign.Kind)
		q.Limit, q.Central = nil, false
	case s.sign.Kind == tex.Tends && q.Limit != nil:
		q.Relation = claim.Tends
	case s.sign.Kind == tex.Tends:
		return nil
	case hasDecimals(right) || hasDecimals(left) || role.IsConstant(left) && isRoundable(right):
		q.Relation, q.Limit, q.Whole, q.Central = claim.Rounded, nil, hasDecimals(right), false
	case q.Limit != nil:
		q.Relation = claim.Approx
	default:
		// An approximation with no limit can only be seen to be exact.
		q.Central, q.Whole, q.Grade, q.Guess = false, false, claim.Guessed, "≈ is read as ="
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
	if rest.Op != expr.Call || rest.Name != "O" && rest.Name != `\mathcal{O}` || len(rest.Args) != 1 {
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
	q := question{main: true, Reading: claim.Reading{Central: true, Whole: true}}
	q.Left, q.Right = left, right.With(append(right.Args[:last:last], below)...)
	q.Relation, q.Limit = claim.Approx, &claim.Limit{Var: order.Args[0].Name, To: expr.Int(0)}
	return q, true
}

func isExpansion(left, right *expr.Expr) bool {
	_, ok := expansion(left, right)
	return ok && len(expr.Free(left)) == 1
}

func hasDecimals(e *expr.Expr) bool { return e.Any(func(n *expr.Expr) bool { return n.Decimals > 0 }) }

// limitTaken returns the limit that a directive or the paragraph names, or that of a symbol called small.
func (s *step) limitTaken() *claim.Limit {
	switch {
	case s.order.limit != nil:
		return s.order.limit
	case s.limit != nil && (s.sign.Kind == tex.Tends || s.limit.Sentence == s.view.Sentence):
		return s.limit.Limit
	}
	for _, name := range expr.Free(s.right.expr()) {
		if d, _ := s.view.Declared(name); d.Qualities.Has(cue.Small) && d.Section == s.view.Section {
			return &claim.Limit{Var: name, To: expr.Int(0)}
		}
	}
	return nil
}
