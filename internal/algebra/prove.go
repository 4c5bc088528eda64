// Package algebra proves identities for all sizes, and multiplies out and tidies expressions.
//
// It translates expressions into the polynomials of package ring, with one axiom for each inverse,
// trait and hypothesis. Package search looks for a proof and package kernel checks it. The
// translation, ring and kernel are trusted; the search is not.
package algebra

import (
	"slices"

	"github.com/mathvet/mathvet/internal/algebra/kernel"
	"github.com/mathvet/mathvet/internal/algebra/ring"
	"github.com/mathvet/mathvet/internal/calculus"
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// budget is the number of ring steps that one translation and search may take.
const budget = 60000

// A Proof is a claim that the kernel has accepted.
type Proof struct {
	// Uses lists in plain words the stated facts that the proof draws on. It might hold with fewer.
	Uses []string
}

// Prove tries to show that p, typed and unfolded, holds for all sizes wherever its sides are defined.
// False means only that no proof was found. The caller must have found an exact instance of the
// hypotheses with untied sizes distinct, since anything follows from ones that cannot be met.
func Prove(p claim.Problem) (proof Proof, ok bool) {
	if p.Left == nil || p.Right == nil || restsOnGuessedScalar(p) || isBeyondEuclid(p) {
		return Proof{}, false
	}
	p = calculus.Eliminate(p)
	goals := goalsOf(p)
	if len(goals) == 0 {
		return Proof{}, false
	}
	t := newTranslator(p.Symbols, proving)
	t.varying = slices.Clone(p.Wrt)
	var used []bool
	err := ring.Try(func() {
		t.suppose(p)
		for _, goal := range goals {
			if !t.establish(goal, p) {
				return
			}
		}
		t.r.Limit += 2 * budget
		used, ok = t.theory.Check(t.search.Certificate, t.owed...)
	})
	if err != nil || !ok || t.tiesSizes() {
		return Proof{}, false
	}
	return Proof{t.uses(used, p)}, true
}

// goalsOf returns the expressions that must vanish, or be free of p.Wrt.
func goalsOf(p claim.Problem) []*expr.Expr {
	left, right := p.Left, p.Right
	if left.Has(expr.Const, expr.Dots) || right.Has(expr.Const, expr.Dots) {
		return nil
	}
	switch {
	case p.Relation == claim.Equal && left.Op == expr.Distribution && right.Op == expr.Distribution:
		if left.Name != right.Name || len(left.Args) != len(right.Args) {
			return nil
		}
		goals := make([]*expr.Expr, len(left.Args))
		for i := range goals {
			goals[i] = expr.Minus(left.Args[i], right.Args[i])
		}
		return goals
	case p.Relation == claim.Equal:
		return blockGoals(left, right, p.Symbols)
	case len(p.Wrt) == 0 || hidesVariable(p):
		return nil
	case p.Relation == claim.UpToConstant:
		return []*expr.Expr{expr.Minus(left, right)}
	case p.Relation == claim.Proportional:
		return []*expr.Expr{expr.New(expr.Div, left, right)}
	}
	return nil
}

// establish reduces the goal until it is settled, and leaves the steps for the kernel in t.owed.
func (t *translator) establish(goal *expr.Expr, p claim.Problem) bool {
	rest := t.reduced(t.poly(goal))
	for found, again := 0, 2; !t.settled(rest, p); found++ {
		grown := t.search.Grow()
		// New rules reach under logarithms and into denominators only by translating afresh.
		if t.nested && (!grown || found == again) {
			again *= 3
			if fresh := t.reduced(t.poly(goal)); t.settled(fresh, p) {
				return true
			}
		}
		if !grown {
			return false
		}
		rest = t.reduced(rest)
	}
	return true
}

func (t *translator) settled(rest ring.Poly, p claim.Problem) bool {
	if p.Relation == claim.Equal {
		return rest.IsZero()
	}
	if p.Relation == claim.Proportional && (rest.IsZero() || !rest.IsScalar()) {
		return false
	}
	return !slices.ContainsFunc(p.Wrt, func(name string) bool { return t.depends(rest, name) })
}

// reduced applies the rules found so far, and owes the kernel the proof that p kept its value.
func (t *translator) reduced(p ring.Poly) ring.Poly {
	rest, steps := t.search.Reduce(p)
	if len(steps) == 0 {
		return p
	}
	t.owed = append(t.owed, kernel.Lemma{Zero: t.r.Sub(p, rest), Steps: steps})
	return t.settleRoots(rest)
}
