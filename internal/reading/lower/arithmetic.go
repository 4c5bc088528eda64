package lower

import (
	"math/big"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/tex"
)

// A cursor is what is left of a row.
type cursor struct{ items []*tex.Node }

func (c *cursor) peek() *tex.Node {
	if len(c.items) == 0 {
		return nil
	}
	return c.items[0]
}

func (c *cursor) next() *tex.Node {
	n := c.items[0]
	c.items = c.items[1:]
	return n
}

// take returns the first count items.
func (c *cursor) take(count int) []*tex.Node {
	taken := c.items[:count]
	c.items = c.items[count:]
	return taken
}

// term returns how many items there are before the next + or −, a sign in front aside.
func (c *cursor) term() int {
	for i, n := range c.items {
		if i > 0 && n.Is("+", "-", `\pm`, `\mp`) && !c.items[i-1].Is(`\cdot`, `\times`, "/") {
			return i
		}
	}
	return len(c.items)
}

// side reads a whole side, which may be a list, a size, or a variable with what it is given.
func (l *lowerer) side(n *tex.Node) *expr.Expr {
	items := n.Args
	if number := grouped(items); number != nil && !l.Left {
		items = []*tex.Node{number}
	}
	if of, given := splitAt(items, "|"); given != nil {
		return at(n.Span, expr.New(expr.Given, l.tuple(of), l.tuple(given)))
	}
	if has(items, ",", ";") {
		return l.tuple(items)
	}
	if rows, cols := splitAt(items, `\times`); cols != nil && l.isSize(rows) && l.isSize(cols) && (rows[0].Kind != tex.Number || cols[0].Kind != tex.Number || l.Left) {
		return at(n.Span, expr.New(expr.Size, l.value(rows), l.value(cols)))
	}
	return l.value(items)
}

func (l *lowerer) isSize(items []*tex.Node) bool {
	if len(items) == 1 && isRound(items[0]) {
		items = items[0].Args[0].Args
	}
	return len(items) > 0 && len(items) <= 3 && !slices.ContainsFunc(items, func(n *tex.Node) bool {
		return !(isPlainLetter(n.Base()) && n.Sup == nil || n.Kind == tex.Number && !strings.Contains(n.Text, ".") || n.Is("+", "-"))
	})
}

// cells cuts items at commas and semicolons.
func cells(items []*tex.Node) [][]*tex.Node {
	var out [][]*tex.Node
	for len(items) > 0 {
		var cell []*tex.Node
		cell, items = splitAt(items, ",", ";")
		// A list may leave out the commas around its dots.
		if before, after := splitAt(cell, `\dots`); after != nil && len(cell) > 1 && !has(cell, "+", "-", `\cdot`, `\times`) {
			dots := cell[len(before) : len(before)+1]
			out = append(out, slices.DeleteFunc([][]*tex.Node{before, dots, after}, func(c []*tex.Node) bool { return len(c) == 0 })...)
			continue
		}
		out = append(out, cell)
	}
	return out
}

func (l *lowerer) tuple(items []*tex.Node) *expr.Expr {
	t := at(tex.RowOf(items).Span, expr.New(expr.Tuple))
	for _, cell := range cells(items) {
		t.Args = append(t.Args, l.element(cell))
	}
	return t
}

var eventSigns = []string{"=", `\neq`, "<", `\le`, ">", `\ge`}

// element reads one member of a list: dots, an event or a value.
func (l *lowerer) element(items []*tex.Node) *expr.Expr {
	if len(items) == 1 && items[0].Is(`\dots`) {
		return at(items[0].Span, expr.New(expr.Dots))
	}
	if len(items) == 1 && isRound(items[0]) && has(items[0].Args[0].Args, eventSigns...) {
		return l.element(items[0].Args[0].Args)
	}
	if a, b := twoBounds(items); a != nil {
		return allOf(l.element(a), l.element(b))
	}
	if v, set := splitAt(items, expr.In); len(v) > 0 && len(set) == 1 && set[0].Kind == tex.Fence {
		if within := l.membership(l.value(v), set[0]); within.Name == expr.Both {
			return allOf(within.Args[0], within.Args[1])
		}
	}
	if left, right := splitAt(items, eventSigns...); right != nil {
		return at(tex.RowOf(items).Span, expr.Compare(l.value(left), items[len(left)].Text, l.value(right)))
	}
	return l.value(items)
}

// twoBounds cuts a < x < b or b > x > a into its two comparisons, or returns nil.
func twoBounds(items []*tex.Node) (first, second []*tex.Node) {
	for _, signs := range [][]string{{"<", `\le`}, {">", `\ge`}} {
		if end, rest := splitAt(items, signs...); len(end) > 0 && has(rest, signs...) {
			middle, _ := splitAt(rest, signs...)
			return items[:len(end)+1+len(middle)], rest
		}
	}
	return nil, nil
}

// allOf returns the two ends of a range as one comparison.
func allOf(a, b *expr.Expr) *expr.Expr {
	return at(a.Span.Join(b.Span), expr.Compare(expr.Times(expr.Fn(expr.Indicator, a), expr.Fn(expr.Indicator, b)), "=", expr.Int(1)))
}

// value reads a sum of terms.
func (l *lowerer) value(items []*tex.Node) *expr.Expr {
	span := tex.RowOf(items).Span
	if len(items) == 0 {
		refuse(span, "syntax: a value is missing")
	}
	var terms []*expr.Expr
	for c := (&cursor{withSignsAroundDots(items)}); len(c.items) > 0; {
		terms = append(terms, l.signed(c))
	}
	if slices.ContainsFunc(terms, isDots) {
		return at(span, expr.Plus(l.series(expr.Sum, terms)...))
	}
	if len(terms) == 1 {
		return terms[0]
	}
	return at(span, expr.New(expr.Add, terms...))
}

// signed reads one term with the signs before it. The span of a negation starts at its sign.
func (l *lowerer) signed(c *cursor) *expr.Expr {
	first, negative := c.peek(), false
	for c.peek().Is("+", "-") {
		negative = negative != c.next().Is("-")
	}
	if len(c.items) == 0 {
		refuse(first.Span, "syntax: nothing follows %s", first.Text)
	}
	items := c.take(l.reach(c))
	e := l.product(items)
	if negative {
		return at(first.Span.Join(items[len(items)-1].Span), expr.New(expr.Neg, e))
	}
	return e
}

// reach returns the length of the next term. An integral runs to its differential, and a sum may run on while its index does.
func (l *lowerer) reach(c *cursor) int {
	end := c.term()
	for i, n := range c.items[:end] {
		switch base := n.Base(); {
		case base.Is(`\int`):
			if d := slices.IndexFunc(c.items[i:], isDifferential); d >= 0 && i+d >= end {
				return i + d + (&cursor{c.items[i+d:]}).term()
			}
		case isOptimum(base):
			return optimumReach(c.items, i, end)
		case base.Is(`\sum`) && n.Sub != nil && len(n.Sub.Args) > 0 && end < len(c.items):
			rest := &cursor{c.items[end:]}
			later := rest.items[:rest.term()]
			if index := n.Sub.Args[0].Text; mentions(later, index) && !slices.Contains(l.bound, index) && !hasSum(later) && l.choose(sumDoubt, false) {
				return len(c.items)
			}
		}
	}
	return end
}

func hasSum(items []*tex.Node) (found bool) {
	tex.RowOf(items).Walk(func(n *tex.Node) { found = found || n.Is(`\sum`, `\prod`) })
	return found
}

var entrywise = map[string]expr.Func{`\otimes`: expr.Kronecker, `\odot`: expr.Hadamard, `\circ`: expr.Hadamard}

// product reads the factors of one term.
func (l *lowerer) product(items []*tex.Node) *expr.Expr {
	span := tex.RowOf(items).Span
	if len(items) == 0 {
		refuse(span, "syntax: a factor is missing")
	}
	if groups := groupsAroundDots(items); groups != nil {
		var factors []*expr.Expr
		for _, group := range groups {
			factors = append(factors, l.product(group))
		}
		return at(span, expr.Times(l.series(expr.Product, factors)...))
	}
	var factors []*expr.Expr
	sofar := func() *expr.Expr {
		if len(factors) == 0 {
			refuse(span, "syntax: an operator has nothing before it")
		}
		if len(factors) == 1 {
			return factors[0]
		}
		return at(factors[0].Span.Join(factors[len(factors)-1].Span), expr.New(expr.Mul, factors...))
	}
	for c := (&cursor{items}); len(c.items) > 0; {
		switch n := c.peek(); {
		case n.Is(`\cdot`, `\bullet`) && len(factors) > 0 && len(c.items) > 1 && isColumn(factors[len(factors)-1]):
			c.next()
			if a, b := factors[len(factors)-1], l.factor(c); isColumn(b) {
				factors[len(factors)-1] = at(a.Span.Join(b.Span), expr.Fn(expr.Inner, a, b))
			} else {
				factors = append(factors, b)
			}
		case isEvaluation(n) && len(factors) > 0:
			if last := len(factors) - 1; factors[last].Op == expr.Deriv {
				factors[last] = l.evaluated(factors[last], c.next())
			} else {
				factors = []*expr.Expr{l.evaluated(sofar(), c.next())}
			}
		case n.Is("*") && l.conventions.Convolves:
			refuse(n.Span, "notation not understood: convolution")
		case n.Is("*") && len(factors) > 0 && len(c.items) > 1 && factors[len(factors)-1].Op != expr.Num && l.choose(starDoubt, false):
			c.next()
			return at(span, expr.Fn(expr.Hadamard, sofar(), l.product(c.items)))
		case n.Is(`\cdot`, `\bullet`, `\times`, "*") && len(factors) > 0 && len(c.items) > 1:
			if c.next(); c.peek().Is("-") {
				factors = append(factors, l.signed(c))
			}
		case n.Is("/", `\div`) && len(c.items) > 1:
			c.next()
			above := sofar()
			below := l.divisor(c, above)
			factors = []*expr.Expr{at(above.Span.Join(below.Span), expr.New(expr.Div, above, below))}
		case n.Kind == tex.Operator && entrywise[n.Text] != "":
			c.next()
			return at(span, expr.Fn(entrywise[n.Text], sofar(), l.product(c.items)))
		case isMixedNumber(c.items) && l.choose(mixedDoubt, len(items) == 2):
			whole, part := l.factor(c), l.factor(c)
			factors = append(factors, at(whole.Span.Join(part.Span), expr.Plus(whole, part)))
		default:
			factors = append(factors, l.factor(c))
		}
	}
	if len(factors) > 1 && slices.ContainsFunc(factors, func(f *expr.Expr) bool { return f.Op == expr.Dots }) {
		return at(span, expr.Times(l.series(expr.Product, factors)...))
	}
	if len(factors) > 1 {
		return at(span, sofar())
	}
	return sofar()
}

// isColumn reports whether the typeface of e says that it is a vector, so that a dot after it may be a dot product.
func isColumn(e *expr.Expr) bool {
	if e.Op == expr.Add {
		return isColumn(e.Args[0])
	}
	return e.Named() && e.Bold && !isCapitalName(e.Name)
}

// divisor reads what follows a slash: 2σ² in x/2σ², but only 2 in 1/2 x.
func (l *lowerer) divisor(c *cursor, above *expr.Expr) *expr.Expr {
	first := l.factor(c)
	more := slices.IndexFunc(c.items, func(n *tex.Node) bool { return n.Base().Kind == tex.Operator || n.Base().Kind == tex.Word })
	if more < 0 {
		more = len(c.items)
	}
	if more == 0 || !l.choose(slashDoubt, first.Op == expr.Num && more == 1 && isName(c.peek()) && !isBold(c.peek()) && (above.Op != expr.Num || c.peek().Sup != nil)) {
		return first
	}
	rest := l.product(c.take(more))
	return at(first.Span.Join(rest.Span), expr.Times(first, rest))
}

// factor reads one factor, with the arguments that it takes.
func (l *lowerer) factor(c *cursor) *expr.Expr {
	if len(c.items) > 1 && c.peek().Is(`\$`) && c.items[1].Kind == tex.Number {
		c.next()
	}
	before := c.items
	e := l.primary(c)
	if c.peek().Is("!") {
		if e = at(before[0].Span.Join(c.next().Span), expr.Fn(expr.Factorial, e)); c.peek().Is("!") {
			refuse(e.Span, "notation not understood: a double factorial")
		}
	}
	if c.peek().Is(`\%`) && e.Op == expr.Num {
		e = &expr.Expr{Op: expr.Num, Value: new(big.Rat).Quo(e.Value, big.NewRat(100, 1)), Decimals: e.Decimals + 2, Span: e.Span.Join(c.next().Span)}
	}
	if e.Span.IsZero() {
		e.Span = tex.RowOf(before[:len(before)-len(c.items)]).Span
	}
	return e
}

func (l *lowerer) primary(c *cursor) *expr.Expr {
	n := c.next()
	switch base := n.Base(); base.Kind {
	case tex.Letter, tex.Accent:
		return l.named(n, c)
	case tex.Word, tex.Prose:
		return l.word(n, c)
	case tex.Operator:
		return l.operator(n, c)
	case tex.Number:
		if base.Font != tex.Italic || n.Sub != nil {
			return l.filled(n, c)
		}
		if base.Text == "1" {
			if e := l.indicator(n, c); e != nil {
				return e
			}
		}
		return l.scripted(n, number(base))
	case tex.Fraction:
		if e := l.derivative(base, c); e != nil {
			return l.scripted(n, e)
		}
		return l.scripted(n, at(base.Span, expr.New(expr.Div, l.value(base.Args[0].Args), l.value(base.Args[1].Args))))
	case tex.Binomial:
		return l.scripted(n, at(base.Span, expr.Fn(expr.Binomial, l.value(base.Args[0].Args), l.value(base.Args[1].Args))))
	case tex.Root:
		root := expr.Fn(expr.Sqrt, l.value(base.Args[0].Args))
		if len(base.Args) > 1 {
			root = expr.New(expr.Pow, root.Args[0], expr.New(expr.Div, expr.Int(1), l.value(base.Args[1].Args)))
		}
		return l.scripted(n, at(base.Span, root))
	case tex.Fence:
		return l.fenced(n)
	case tex.Table:
		return l.scripted(n, l.table(base))
	case tex.Computed:
		refuse(n.Span, "unknown value: code computes it when the page is built")
	}
	refuse(n.Span, "notation not understood: a script stands on nothing")
	return nil
}
