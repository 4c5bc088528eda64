package world

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/symbol"
)

// numerals returns q, and what else a number on its right may stand for: a rounded value, a percentage, or so many of a unit.
func (s poser) numerals(q question) []question {
	qs := []question{q}
	rounded := func(q question, rank Rank, guess string) {
		q = q.supposing(rank, guess)
		q.Relation = claim.Rounded
		qs = append(qs, q)
	}
	if number, unit := s.withUnit(q); unit != "" {
		// The left side may be in another unit, so a failure shows nothing.
		qs[0].Central, qs[0].Complete = false, false
		q = qs[0]
		q.Right = number
		rounded(q, Likely, expr.UnicodeName(unit)+" is a unit")
		return qs
	}
	if q.Relation == claim.Equal && q.Right.HasDecimals() && (q.Right.IsConstant() || !q.Left.IsConstant() && q.Right.Op == expr.Block) {
		rounded(q, Likely, "decimals are rounded")
	}
	if q.Relation == claim.Equal && q.Left.HasDecimals() && !q.Right.HasDecimals() && q.Left.IsConstant() && q.Right.IsConstant() && !isRoundable(q.Right) {
		rounded(q, Guessed, "decimals are rounded")
	}
	if q.Relation == claim.Equal && q.Left.IsConstant() && isRoundable(q.Right) {
		rounded(q, Guessed, "the result is rounded")
	}
	if isHundred := func(e *expr.Expr) bool { return e.IsInt(100) }; s.Right.Percent && q.Right.Op == expr.Num && q.Left.Op == expr.Mul && q.Left.IsConstant() && slices.ContainsFunc(q.Left.Args, isHundred) {
		share := q
		share.Left = q.Left.Without(isHundred)
		rounded(share, Guessed, "the factor 100 only makes a percentage of it")
	}
	if q.Right.Op == expr.Num && s.Topics.Has(lexicon.Percent) {
		q.Left = expr.Times(expr.Int(100), q.Left)
		rounded(q, Likely, "the number is a percentage")
	}
	return qs
}

// isRoundable reports whether e is a whole number with digits enough to be a rounded one.
func isRoundable(e *expr.Expr) bool {
	return e.Op == expr.Num && e.Value.IsInt() && len(e.Value.RatString()) > 1
}

// withUnit splits a right side that is a number and an upright word, of which the left side knows nothing.
func (s poser) withUnit(q question) (number *expr.Expr, unit string) {
	if q.Right.Op != expr.Mul || len(q.Right.Args) != 2 {
		return nil, ""
	}
	number, word := q.Right.Args[0], q.Right.Args[1]
	if !number.IsConstant() || word.Op != expr.Sym || !symbol.Of(word.Name).IsWord() ||
		s.View.DependsOn(q.Left, word.Name) || len(s.View.Definitions(word.Name)) > 0 {
		return nil, ""
	}
	return number, word.Name
}
