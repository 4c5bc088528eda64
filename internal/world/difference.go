package world

import (
	"fmt"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/symbol"
)

// differences asks only about what a link changes. It takes off the operations that enclose both sides alike,
// and puts a fresh symbol for each part that is hard to evaluate and stands on both. If that holds, so does the link.
func (s poser) differences() []question {
	left, right := s.Left.Expr(), s.Right.Expr()
	if s.Role == role.Comparison || s.Role == role.Condition || s.Relation() != claim.Equal || s.SetsToZero() || expr.Equal(left, right) {
		return nil
	}
	if forms := s.EarlierForms(left); s.Role == role.Restatement && len(forms) > 0 && forms[0].Relation == claim.Equal {
		if q, ok := difference(forms[0].Body, right); ok {
			return []question{q.restating(forms[0])}
		}
	} else if q, ok := difference(left, right); ok {
		return []question{q}
	}
	return nil
}

func difference(left, right *expr.Expr) (question, bool) {
	a, b, linear := peeled(left, right)
	var shared []*expr.Expr
	a, b = hidden(a, b, nil, &shared), hidden(b, a, nil, &shared)
	if !left.Any(isHard) || a.Any(isHard) || b.Any(isHard) || expr.Equal(a, b) {
		return question{}, false
	}
	q := ask(a, b, claim.Equal)
	q.main, q.Central, q.Complete, q.Partial = false, linear && !a.Has(expr.Call) && !b.Has(expr.Call), false, true
	return q, true
}

// isHard reports whether the value of e needs more than its symbols' values.
func isHard(e *expr.Expr) bool {
	return e.IsChance() || e.Op == expr.Sum && (e.Args[2].Op == expr.None || e.Args[2].Op == expr.Infinity) ||
		slices.Contains([]expr.Op{expr.Integral, expr.Deriv, expr.Limit, expr.Min, expr.Max, expr.ArgMin, expr.ArgMax, expr.Dots, expr.Density, expr.Distribution}, e.Op)
}

// peeled goes down to the last hard operation above the one place where two trees differ, and returns its operands.
// linear is cleared if such an operation can hide a sign or a factor, as argmax does.
func peeled(a, b *expr.Expr) (_, _ *expr.Expr, linear bool) {
	left, right, linear := a, b, true
	for len(a.Args) == len(b.Args) && expr.Equal(a.With(), b.With()) && a.Op != expr.Prob && a.Op != expr.Event {
		var differing []int
		for i := range a.Args {
			if !expr.Equal(a.Args[i], b.Args[i]) {
				differing = append(differing, i)
			}
		}
		if len(differing) != 1 || differing[0] > 0 && (a.Var != nil || a.IsChance()) {
			break
		}
		above, hard := a, isHard(a)
		a, b = a.Args[differing[0]], b.Args[differing[0]]
		// The bound variable is another than any that the note has given a value.
		if bound := above.Bound(); bound != "" && hard {
			fresh := symbol.Of(bound)
			fresh.Primes += 3
			values := map[string]*expr.Expr{bound: expr.Name(fresh.Key())}
			a, b = a.Substitute(values), b.Substitute(values)
		}
		if hard {
			left, right, linear = a, b, linear && slices.Contains([]expr.Op{expr.Sum, expr.Integral, expr.Expect, expr.Deriv}, above.Op)
		}
	}
	return left, right, linear
}

// hidden returns e with a fresh symbol for each largest hard part that other has too, or has had. The symbol depends on the variables bound above it.
func hidden(e, other *expr.Expr, bound []*expr.Expr, shared *[]*expr.Expr) *expr.Expr {
	same := func(n *expr.Expr) bool { return expr.Equal(n, e) }
	if i := slices.IndexFunc(*shared, same); isHard(e) && e.Op != expr.Dots && (i >= 0 || other.Any(same)) {
		if i < 0 {
			i, *shared = len(*shared), append(*shared, e)
		}
		fresh := &expr.Expr{Op: expr.Sym, Name: fmt.Sprintf(`\mathrm{part%d}`, i+1)}
		if fresh.Args = slices.DeleteFunc(slices.Clone(bound), func(v *expr.Expr) bool { return !e.Mentions(v.Name) }); len(fresh.Args) > 0 {
			fresh.Op = expr.Member
		}
		return fresh
	}
	if e.Bound() != "" {
		bound = append(slices.Clip(bound), e.Var)
	}
	return e.MapArgs(func(a *expr.Expr) *expr.Expr { return hidden(a, other, bound, shared) })
}
