package reading

import (
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/role"
)

// numerals returns q, and what else a number on its right may stand for: a rounded value, a percentage, or so many of a unit.
func (s *step) numerals(q question) []question {
	qs := []question{q}
	rounded := func(q question, grade claim.Grade, guess string) {
		q = q.graded(grade, guess)
		q.Relation = claim.Rounded
		qs = append(qs, q)
	}
	if number, unit := s.withUnit(q); unit != "" {
		// The left side may be in another unit, so a failure shows nothing.
		qs[0].Central, qs[0].Whole = false, false
		q = qs[0]
		q.Right = number
		rounded(q, claim.Plain, expr.UnicodeName(unit)+" is a unit")
		return qs
	}
	if q.Relation == claim.Equal && hasDecimals(q.Right) && (role.IsConstant(q.Right) || !role.IsConstant(q.Left) && q.Right.Op == expr.Block) {
		rounded(q, claim.Plain, "decimals are rounded")
	}
	if q.Relation == claim.Equal && role.IsConstant(q.Left) && isRoundable(q.Right) {
		rounded(q, claim.Guessed, "the result is rounded")
	}
	if q.Right.Op == expr.Num && s.topics.Has(cue.Percent) {
		q.Left = expr.Times(expr.Int(100), q.Left)
		rounded(q, claim.Plain, "the number is a percentage")
	}
	return qs
}

// isRoundable reports whether e is a whole number with digits enough to be a rounded one.
func isRoundable(e *expr.Expr) bool {
	return e.Op == expr.Num && e.Value.IsInt() && len(e.Value.RatString()) > 1
}

// withUnit splits a right side that is a number and an upright word, of which the left side knows nothing.
func (s *step) withUnit(q question) (number *expr.Expr, unit string) {
	if q.Right.Op != expr.Mul || len(q.Right.Args) != 2 {
		return nil, ""
	}
	number, word := q.Right.Args[0], q.Right.Args[1]
	if !role.IsConstant(number) || word.Op != expr.Sym || !strings.HasPrefix(word.Name, `\mathrm{`) ||
		s.view.DependsOn(q.Left, word.Name) || len(s.view.Definitions(word.Name)) > 0 {
		return nil, ""
	}
	return number, word.Name
}
