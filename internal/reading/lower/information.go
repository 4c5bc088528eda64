package lower

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/tex"
)

// information reads a divergence and, in a note that speaks of them, entropies and mutual information. It returns nil for anything else.
func (l *lowerer) information(n *tex.Node, items []*tex.Node) *expr.Expr {
	text := n.Base().Text
	divergence := strings.EqualFold(text, "kl") || strings.Contains(n.Sub.String(), "KL")
	if p, q := splitAt(items, `\|`); q != nil && (divergence || text == "D") {
		return expr.New(expr.Divergence, l.value(p), l.value(q))
	}
	if pair := cells(items); divergence && len(pair) == 2 {
		return expr.New(expr.Divergence, l.value(pair[0]), l.value(pair[1]))
	}
	if !l.conventions.Informs || n.Sub != nil || n.Sup != nil || n.Primes > 0 || isBold(n) || text != "H" && text != "h" && text != "I" {
		return nil
	}
	entropy := func(args ...*expr.Expr) *expr.Expr { return &expr.Expr{Op: expr.Entropy, Name: text, Args: args} }
	densities := cells(items)
	if p, q := splitAt(items, `\|`); q != nil {
		densities = [][]*tex.Node{p, q}
	}
	if text != "I" && len(densities) <= 2 && !slices.ContainsFunc(densities, func(cell []*tex.Node) bool { return !namesDensity(cell) }) {
		e := entropy()
		for _, cell := range densities {
			e.Args = append(e.Args, l.value(cell))
		}
		return e
	}
	of, given := splitAt(items, "|")
	lower := text != "h" && (given != nil || has(of, ";"))
	if slices.ContainsFunc(of, func(n *tex.Node) bool {
		return !n.Is(",", ";", `\dots`) && (!isName(n) || !isCapital(n) && !lower || letterOf(n).Font == tex.Calligraphic)
	}) {
		return nil
	}
	if text != "I" {
		return entropy(expr.New(expr.Given, l.outcomes(of), l.outcomes(given)))
	}
	a, b := splitAt(of, ";")
	if b == nil && len(cells(of)) == 2 {
		a, b = splitAt(of, ",")
	}
	if len(a) == 0 || len(b) == 0 || has(b, ";") {
		return nil
	}
	text = "H"
	x, y, z := l.outcomes(a), l.outcomes(b), l.outcomes(given)
	return expr.Minus(entropy(expr.New(expr.Given, x, z)), entropy(expr.New(expr.Given, x, y.With(slices.Concat(y.Args, z.Args)...))))
}

// namesDensity reports whether a cell is p, q_θ or q(z).
func namesDensity(cell []*tex.Node) bool {
	return (len(cell) == 1 || len(cell) == 2 && isRound(cell[1])) && isName(cell[0]) && !isBold(cell[0]) && slices.Contains([]string{"p", "q", "P", "Q"}, stemOf(cell[0]))
}
