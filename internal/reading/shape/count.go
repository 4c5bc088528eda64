package shape

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// dimensionLetters may be the length of a vector whose length the note does not state.
var dimensionLetters = strings.Fields("d D p k K M m n N")

// guessDimension takes the D of (2π)^{D/2} or of tr(I) = D for the one size that has no name.
func (t *typer) guessDimension() {
	var open []*dim
	for _, name := range t.names {
		for _, d := range []*dim{t.forms[name].rows.root(), t.forms[name].cols.root()} {
			if d.size == nil && d.parts == nil && d.width != narrow && !slices.Contains(open, d) {
				open = append(open, d)
			}
		}
	}
	if len(open) != 1 || !slices.ContainsFunc(t.p.Exprs(), func(e *expr.Expr) bool {
		return e.Any(func(n *expr.Expr) bool {
			return n.Op == expr.Pi || n.Is(expr.Trace) || n.Is(expr.Det) || n.Is(expr.Bars)
		})
	}) {
		return
	}
	for _, name := range dimensionLetters {
		if f := t.forms[name]; f.rows != nil && f.isOpen() && t.implied[name] == 0 && t.values[name] == nil {
			t.tie(open[0], t.named(expr.Name(name)))
			return
		}
	}
}

// guessLengthOfOnes takes the n of (1/n) 𝟙𝟙ᵀ for the length of 𝟙, where that has no name.
func (t *typer) guessLengthOfOnes() {
	for _, n := range t.nodes {
		if d := n.rows.root(); n.Op == expr.Ones && d.size == nil && d.parts == nil && d.width != narrow {
			if count := averagedOver(t.p.Exprs(), n.Expr); count != nil && t.values[count.Name] == nil && t.defined[count.Name] == nil {
				t.tie(d, t.named(count))
			}
		}
	}
}

// averagedOver returns the symbol that, alone or squared, divides a product with the factor ones, or nil.
func averagedOver(exprs []*expr.Expr, ones *expr.Expr) (count *expr.Expr) {
	isOnes := func(e *expr.Expr) bool { return e == ones || e.Op == expr.Transpose && e.Args[0] == ones }
	hasOnes := func(e *expr.Expr) bool { return isOnes(e) || e.Op == expr.Mul && slices.ContainsFunc(e.Args, isOnes) }
	take := func(divisor *expr.Expr) {
		if divisor.Op == expr.Pow && divisor.Args[1].IsInt(2) {
			divisor = divisor.Args[0]
		}
		// A Greek divisor is a scale, such as σ².
		if divisor.Op == expr.Sym && !symbol.Of(divisor.Name).IsGreek() {
			count = divisor
		}
	}
	for _, e := range exprs {
		e.Walk(func(n *expr.Expr) bool {
			switch {
			case n.Op == expr.Div && hasOnes(n.Args[0]):
				take(n.Args[1])
			case n.Op == expr.Mul && hasOnes(n) && n.Args[0].Op == expr.Div && n.Args[0].Args[0].IsInt(1):
				take(n.Args[0].Args[1])
			}
			return true
		})
	}
	return count
}

// countMatrixPowers makes the t of Pᵗ a whole number. Only a symmetric matrix has other powers, and sampling would find no other P.
func (t *typer) countMatrixPowers() {
	for _, n := range t.nodes {
		if n.Op == expr.Pow && n.rows.root().width != narrow && !t.p.Symbols[n.Args[0].Name].Traits.Has(expr.Symmetric) && !n.isScalar() {
			t.count(n.Args[1])
		}
	}
}
