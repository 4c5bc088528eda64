package lower

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/tex"
)

// confined reads a sum or a product over 1 ≤ i < j ≤ n, or over i under a condition such as i: zᵢ = k. It returns nil for any other.
func (l *lowerer) confined(op expr.Op, n *tex.Node, c *cursor) *expr.Expr {
	sub := argsOf(n.Sub)
	if sides, signs := chain(sub); len(sides) > 2 && len(sides) <= 4 && !has(sub, ",", "=", ">", `\ge`, `\neq`) {
		return l.ascending(op, n, sides, signs, c)
	}
	head, condition := splitAt(sub, ":", "|", ",", ";")
	if len(head) == 0 || !isPlainLetter(head[0]) || len(head) > 1 && !head[1].Is("=") || !has(condition, eventSigns...) || has(condition, ",") || !mentions(condition, head[0].Text) {
		return nil
	}
	l.bound = append(l.bound, head[0].Text)
	items := c.take(len(c.items))
	body := l.rest(n, items)
	for _, event := range l.events(condition) {
		body = expr.New(expr.Cases, body, event, expr.Int(map[expr.Op]int64{expr.Product: 1}[op]), expr.Absent())
	}
	l.bound = l.bound[:len(l.bound)-1]
	_, from := splitAt(head, "=")
	first, last := l.rangeOf(head[0], from, n.Sup, body)
	return at(n.Span.Join(tex.RowOf(items).Span), expr.Bind(op, expr.Name(head[0].Text), body, first, last))
}

// ascending reads the range a ≤ i ≤ j ≤ b, in which each index starts from the one before it.
func (l *lowerer) ascending(op expr.Op, n *tex.Node, sides [][]*tex.Node, signs []string, c *cursor) *expr.Expr {
	indices := sides[1 : len(sides)-1]
	if slices.ContainsFunc(indices, func(index []*tex.Node) bool { return len(index) != 1 || !isPlainLetter(index[0]) }) {
		return nil
	}
	depth := len(l.bound)
	for _, index := range indices {
		l.bound = append(l.bound, index[0].Text)
	}
	items := c.take(len(c.items))
	e, last := l.rest(n, items), l.value(sides[len(sides)-1])
	l.bound = l.bound[:depth]
	if signs[len(signs)-1] == "<" {
		last = expr.Minus(last, expr.Int(1))
	}
	for i, index := range slices.Backward(indices) {
		first := l.value(sides[i])
		if signs[i] == "<" {
			first = expr.Plus(first, expr.Int(1))
		}
		e = at(n.Span.Join(tex.RowOf(items).Span), expr.Bind(op, expr.Name(index[0].Text), e, first, last))
	}
	return e
}
