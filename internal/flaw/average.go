package flaw

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// undividedSample finds a mean that is approximated by a sum over draws, with neither weights nor a division by their number.
func (f form) undividedSample() (*expr.Expr, string) {
	if f.Sign.Kind != tex.Approx || f.left == nil || f.right == nil || f.right.Op != expr.Sum || !gathers(f.right) || f.right.Args[2].Op != expr.Sym || f.right.Args[2].Span.IsZero() {
		return nil, ""
	}
	term, count := f.right.Args[0], f.right.Args[2]
	isMean := f.left.Op == expr.Expect || f.left.Op == expr.Integral && f.left.Has(expr.Prob)
	weighted := term.Has(expr.Prob) && term.Op == expr.Mul || slices.ContainsFunc(expr.Free(term), func(name string) bool {
		return name != f.right.Bound() && !f.left.Any(func(e *expr.Expr) bool { return e.Named() && symbol.Of(e.Name).Letter() == symbol.Of(name).Letter() })
	})
	if !isMean || weighted || !term.Any(func(e *expr.Expr) bool { return e.Op == expr.Member && e.Raised }) {
		return nil, ""
	}
	return f.right, "this sum over draws stands for a mean, and is not divided by " + expr.Unicode(count)
}

// miscounted finds an average over n terms whose sum stops at N, or at the two or three of some classes.
func (f form) miscounted() (*expr.Expr, string) {
	return f.first(func(e *expr.Expr) string {
		if e.Op != expr.Mul || len(e.Args) != 2 || e.Args[0].Op != expr.Div || !e.Args[0].Args[0].IsInt(1) || e.Args[1].Op != expr.Sum || !gathers(e.Args[1]) {
			return ""
		}
		divisor, sum := e.Args[0].Args[1], e.Args[1]
		last := sum.Args[2]
		if expr.Equal(sum.Args[1], last) && expr.Equal(divisor, last) && !last.Span.IsZero() {
			return "this average starts where it stops"
		}
		if divisor.Op != expr.Sym || last.Span.IsZero() || !sum.Args[1].IsInt(1) || sum.Args[0].Has(expr.Sum) || len(f.View.Definitions(divisor.Name)) > 0 {
			return ""
		}
		n := symbol.Of(divisor.Name)
		otherCase := last.Op == expr.Sym && last.Name != divisor.Name && symbol.Of(last.Name).Capital() == n.Capital() && sum.Bound() != divisor.Name && f.isRare(last.Name)
		if otherCase || (last.IsInt(2) || last.IsInt(3)) && sum.Bound() == "i" && isCount(divisor) {
			return "this divides by " + expr.Unicode(divisor) + " a sum that stops at " + expr.Unicode(last)
		}
		return ""
	})
}

// unsummed finds an average that divides one term by the count, with an index that the left side lacks.
func (f form) unsummed() (*expr.Expr, string) {
	e := f.right
	if !f.equates() || f.Previous != nil || e.Op != expr.Mul || e.Args[0].Op != expr.Div || !e.Args[0].Args[0].IsInt(1) || !isCount(e.Args[0].Args[1]) || e.Has(expr.Sum, expr.Dots, expr.Call) || e.HasChance() {
		return nil, ""
	}
	for _, index := range freeIndices(e, nil) {
		if index.Name == "i" && !f.uses(f.left, index.Name) {
			return e, "this average has no sum over " + expr.Unicode(index)
		}
	}
	return nil, ""
}

func isCount(e *expr.Expr) bool { return e.Op == expr.Sym && (e.Name == "n" || e.Name == "N") }

// otherMean finds a sum of squared deviations of one sample from the mean of another.
func (f form) otherMean() (*expr.Expr, string) {
	return f.first(func(e *expr.Expr) string {
		if e.Op != expr.Sum || e.Args[0].Op != expr.Pow || e.Args[0].Args[0].Op != expr.Add || len(e.Args[0].Args[0].Args) != 2 {
			return ""
		}
		datum, centre := e.Args[0].Args[0].Args[0], e.Args[0].Args[0].Args[1]
		if datum.Op != expr.Member || centre.Op != expr.Neg || centre.Args[0].Op != expr.Sym {
			return ""
		}
		own, mean := symbol.Of(datum.Name), symbol.Of(centre.Args[0].Name)
		if own.Accent != "" || mean.Accent != "bar" || own.IsGreek() || mean.IsGreek() || strings.EqualFold(own.Letter(), mean.Letter()) {
			return ""
		}
		return "these are the deviations of " + expr.Unicode(datum) + " from " + expr.Unicode(centre.Args[0]) + ", the mean of another sample"
	})
}
