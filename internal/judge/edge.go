package judge

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/numeric"
)

// Random instances almost never have a singular matrix, and those on which a side is undefined are drawn again.
// A claim that passes the others is tried on these too, where the facts allow them.

const edgeDraws = 4

// failsAtAnEdge says how the problem fails on such an instance, or returns "".
func (t *tester) failsAtAnEdge() string {
	if t.Relation != claim.Equal {
		return ""
	}
	if slices.ContainsFunc(t.Hypotheses, func(h claim.Hypothesis) bool { return h.Relation == claim.Equal }) && t.hasMatrix() {
		for seed := range edgeDraws / 2 {
			if d := (numeric.Draw{Seed: seed, Style: numeric.Singular}); t.observe(d, false).answer == numeric.No && t.observe(d, true).answer == numeric.No {
				return "it does not follow where a matrix is singular, which nothing rules out"
			}
		}
	}
	if t.isForAllReals() {
		for seed := range 3 * edgeDraws {
			if t.isHalfDefined(numeric.Draw{Seed: seed}) {
				return "for some of the values that the note allows, only one side is defined"
			}
		}
	}
	return ""
}

func (t *tester) hasMatrix() bool {
	return slices.ContainsFunc(t.Free(), func(name string) bool { return t.Symbols[name].Kind == expr.Matrix })
}

// isForAllReals reports whether the note lets each symbol be any scalar, in a claim where a side has a limited domain.
func (t *tester) isForAllReals() bool {
	limited := func(e *expr.Expr) bool { return e.Is(expr.Log) || e.Is(expr.Sqrt) || e.Op == expr.Infinity }
	return t.Any(limited) && !t.Any(func(e *expr.Expr) bool { return e.Op == expr.Integral || e.Op == expr.Deriv || e.Op == expr.Limit }) &&
		!slices.ContainsFunc(t.Free(), func(name string) bool {
			return !t.Symbols[name].Traits.Has(expr.Arbitrary) || t.Symbols[name].Kind != expr.Scalar
		})
}

func (t *tester) isHalfDefined(d numeric.Draw) bool {
	in := t.sampler.Instance(d, false)
	defer func() { *t.budget -= Budget(in.Work() + drawCost) }()
	defined := func(e *expr.Expr) bool {
		usable, _ := numeric.Try(func() { in.Eval(e) })
		return usable
	}
	met, _ := numeric.Try(in.Satisfy)
	return met && defined(t.Left) != defined(t.Right) && !in.WasSlow()
}
