package judge

import (
	"cmp"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/numeric"
)

const errOptimumAssumed = numeric.Unsupported("no value: a condition that it rests on is about an optimum")

// bearing returns the hypotheses of p that an instance has to be made to meet, since solving them is most of the work.
// One that cannot be evaluated is left out too, and weakened says why: what holds without it holds with it.
func bearing(p claim.Problem) (hypotheses []claim.Hypothesis, weakened error) {
	hypotheses = slices.DeleteFunc(slices.Clone(p.Hypotheses), func(h claim.Hypothesis) bool {
		err := cmp.Or(numeric.Valueless(h.Left), numeric.Valueless(h.Right))
		if h.Left.Any(isSolved) || h.Right.Any(isSolved) {
			err = errOptimumAssumed
		}
		weakened = cmp.Or(weakened, err)
		return err != nil
	})
	for i := len(hypotheses) - 1; i >= 0; i-- {
		if p.Hypotheses = slices.Delete(slices.Clone(hypotheses), i, i+1); hasSlack(hypotheses[i], p) {
			hypotheses, i = p.Hypotheses, len(p.Hypotheses)
		}
	}
	return hypotheses, weakened
}

func isSolved(e *expr.Expr) bool { return e.IsOptimum() && len(e.Args) < 3 }

// hasSlack reports whether h is an equation with a term that can take any value, and that the rest of the problem lacks.
func hasSlack(h claim.Hypothesis, rest claim.Problem) bool {
	if h.Relation != claim.Equal {
		return false
	}
	terms := slices.Concat(termsOf(h.Left), termsOf(h.Right))
	for i, term := range terms {
		if term.Op == expr.Neg {
			term = term.Args[0]
		}
		has := func(e *expr.Expr) bool { return e.Mentions(term.Name) }
		if term.Op == expr.Sym && rest.Symbols[term.Name].Traits&^(expr.Arbitrary|expr.Square) == 0 &&
			!slices.ContainsFunc(terms[:i], has) && !slices.ContainsFunc(terms[i+1:], has) && !slices.ContainsFunc(rest.Exprs(), has) {
			return true
		}
	}
	return false
}
