package flaw

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/tex"
)

// ownParameter finds a variable that stands among the parameters of its own distribution.
func (f form) ownParameter() (*expr.Expr, string) {
	if f.Sign.Kind != tex.Distributed || f.left == nil || f.right == nil || f.left.Op != expr.Prob || f.right.Op != expr.Distribution || len(f.left.Args[0].Args) != 1 {
		return nil, ""
	}
	of := f.left.Args[0].Args[0]
	return find(f.right, func(e *expr.Expr) bool { return of.Named() && expr.Equal(e, of) }, func(e *expr.Expr) bool { return e.IsChance() || e.Op == expr.Call }),
		expr.Unicode(of) + " stands among the parameters of its own distribution"
}

// cancels finds a distance from a point to itself, odds of an event against itself, or a long term that is added to itself.
func (f form) cancels() (*expr.Expr, string) {
	const long = 5
	return f.first(func(e *expr.Expr) string {
		twice := len(e.Args) == 2 && !e.IsConstant() && expr.Equal(e.Args[0], e.Args[1])
		switch {
		case twice && e.Op == expr.Add && e.Args[0].Size() > long && (e.HasChance() || e.Has(expr.Call)):
			return "these two terms are the same"
		case e == f.right && f.Previous != nil && f.Next == nil && e.HasChance() && IsNull(e):
			return "the chain ends by subtracting " + expr.Unicode(e.Args[0]) + " from itself"
		case f.Previous != nil || f.Next != nil || f.Implies:
			// A chain may have put values in, or be about to cancel.
		case (e.Is(expr.Norm) || e.Is(expr.Bars)) && f.Compares() && IsNull(e.Args[0]):
			return "this subtracts " + expr.Unicode(e.Args[0].Args[0]) + " from itself"
		case twice && e.Op == expr.Div && e.Args[0].Op == expr.Prob:
			return "this divides " + expr.Unicode(e.Args[0]) + " by itself"
		}
		return ""
	})
}

// IsNull reports whether e subtracts something from itself.
func IsNull(e *expr.Expr) bool {
	return e.Op == expr.Add && len(e.Args) == 2 && e.Args[1].Op == expr.Neg && expr.Equal(e.Args[0], e.Args[1].Args[0])
}

// comparesWithItself finds a strict inequality between a probability or a call and itself.
func (f form) comparesWithItself() (*expr.Expr, string) {
	if f.Sign.Kind != tex.Less && f.Sign.Kind != tex.Greater || f.left == nil || f.right == nil || f.Previous != nil || f.Implies || !f.left.IsChance() && f.left.Op != expr.Call || !expr.Equal(f.left, f.right) {
		return nil, ""
	}
	return f.right, "this compares " + expr.Unicode(f.left) + " with itself"
}

// growingDensity finds a bell curve whose exponent has lost its minus.
func (f form) growingDensity() (*expr.Expr, string) {
	if f.left == nil || f.right == nil || f.left.Op != expr.Prob || f.Previous != nil || f.Sign.Kind != tex.Proportional && !f.equates() {
		return nil, ""
	}
	factors := []*expr.Expr{f.right}
	if f.right.Op == expr.Mul {
		factors = f.right.Args
	}
	variables := expr.Free(f.left.Args[0])
	for _, factor := range factors {
		others := f.right.Op == expr.Mul && slices.ContainsFunc(variables, f.right.Without(func(e *expr.Expr) bool { return e == factor }).Mentions)
		if factor.Is(expr.Exp) && !others && isHalfSquare(factor.Args[0]) && slices.ContainsFunc(variables, factor.Mentions) {
			return factor.Args[0], "this exponent has no minus, so the density grows without bound"
		}
	}
	return nil, ""
}

// isHalfSquare reports whether e is a squared difference over 2, and perhaps over other squares.
func isHalfSquare(e *expr.Expr) bool {
	var isPositive func(e *expr.Expr) bool
	isPositive = func(e *expr.Expr) bool {
		if e.Op == expr.Mul || e.Op == expr.Div {
			return !slices.ContainsFunc(e.Args, func(a *expr.Expr) bool { return !isPositive(a) })
		}
		return e.Op == expr.Num && e.Value.Sign() > 0 || e.Op == expr.Pow && e.Args[1].IsInt(2)
	}
	return isPositive(e) && e.Has(expr.Div) && e.Has(expr.Neg)
}
