package lower

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/tex"
)

// operator reads a factor that starts with an operator.
func (l *lowerer) operator(n *tex.Node, c *cursor) *expr.Expr {
	switch base := n.Base(); base.Text {
	case `\sum`:
		return l.iterated(expr.Sum, n, c)
	case `\prod`:
		return l.iterated(expr.Product, n, c)
	case `\int`:
		return l.integral(n, c)
	case `\nabla`:
		return l.gradient(n, c)
	case `\partial`:
		return l.partial(n, c)
	case `\infty`:
		return at(n.Span, expr.New(expr.Infinity))
	case `\dots`:
		return at(n.Span, expr.New(expr.Dots))
	default:
		refuse(n.Span, "notation not understood: %s", base.Text)
		return nil
	}
}

// rest reads what is left of a term as the body of the operator n.
func (l *lowerer) rest(n *tex.Node, items []*tex.Node) *expr.Expr {
	if len(items) == 0 {
		refuse(n.Span, "syntax: nothing follows %s", n.Base().Text)
	}
	return l.value(items)
}

// iterated reads a sum or a product.
func (l *lowerer) iterated(op expr.Op, n *tex.Node, c *cursor) *expr.Expr {
	if names, set := splitAt(argsOf(n.Sub), `\in`); has(set, `\in`) {
		refuse(n.Span, "range of a sum: %s is not understood", n.Sub)
	} else if set != nil {
		l.regions = append(l.regions, Region{tex.RowOf(names).String(), tex.RowOf(set).String()})
	}
	if e := l.overVariables(n, c); e != nil {
		return e
	}
	sub := argsOf(n.Sub)
	if n.Sub == nil {
		sub = l.impliedIndex(n, c.items)
	} else if len(sub) == 1 && sub[0].Kind == tex.Number && n.Sup != nil {
		sub = append(l.impliedIndex(n, c.items), &tex.Node{Kind: tex.Operator, Text: "="}, sub[0])
	} else if len(sub) == 2 && sub[0].Text == "all" {
		sub = sub[1:]
	}
	if e := l.confined(op, n, c); e != nil {
		return e
	}
	names, condition := splitAt(sub, `\neq`, "<", ">", `\le`, `\ge`)
	var from, set []*tex.Node
	if condition == nil {
		names, from = splitAt(sub, "=")
		names, set = splitAt(names, `\in`)
	}
	var indices []*tex.Node
	for _, name := range names {
		if !name.Is(",") {
			indices = append(indices, name)
		}
	}
	if len(indices) == 0 || len(indices) > 3 || slices.ContainsFunc(indices, func(i *tex.Node) bool { return !isName(i) }) || has(from, ",") || len(condition) > 1 {
		refuse(n.Span, "range of a sum: %s is not understood", tex.RowOf(sub))
	}
	length := len(c.items)
	if op == expr.Product {
		length = untilRebound(c.items, indices[0].Text)
	}
	for op == expr.Product && length > 1 && !mentions(c.items[lastFactor(c.items[:length]):length], indices[0].Text) && mentions(c.items[:length], indices[0].Text) && l.choose(productDoubt, true) {
		length = lastFactor(c.items[:length])
	}
	items := c.take(length)
	depth := len(l.bound)
	for _, index := range indices {
		l.bound = append(l.bound, index.String())
	}
	e := l.rest(n, items)
	if condition != nil {
		// Σ_{i≠j} binds j too, unless j is bound or fixed outside.
		opening := l.wholeSide.Args[:1]
		if other := condition[0]; isPlainLetter(other) && (n == opening[0] || !slices.Contains(l.bound, other.Text) && (opening[0].Base().Is(`\sum`) || !mentions(opening, other.Text))) {
			if l.choose(sumDoubt, true) {
				indices = append(indices, other)
			}
		}
		when := l.element(sub)
		e = expr.New(expr.Cases, e, when, expr.Int(map[expr.Op]int64{expr.Product: 1}[op]), expr.Absent())
	}
	l.bound = l.bound[:depth]
	for _, index := range slices.Backward(indices) {
		first, last := l.rangeOf(index, from, n.Sup, e)
		if set != nil && last.Op != expr.None {
			first, last = expr.Int(1), expr.Name(unknownCount+"_{"+tex.RowOf(set).String()+"}")
		}
		e = at(n.Span.Join(tex.RowOf(items).Span), expr.Bind(op, l.nameOf(index, nil).Expr, e, first, last))
		if e.Var.Op != expr.Sym {
			refuse(n.Span, "range of a sum: its variable has an index")
		}
	}
	return e
}

// untilRebound returns how many items come before a sum or product that binds index anew, and so is a factor of its own.
func untilRebound(items []*tex.Node, index string) int {
	i := slices.IndexFunc(items, func(n *tex.Node) bool {
		sub := argsOf(n.Sub)
		return n.Base().Is(`\sum`, `\prod`) && len(sub) > 0 && sub[0].String() == index
	})
	switch {
	case i < 1:
		return len(items)
	case i > 1 && items[i-1].Is(`\cdot`, `\times`, "/"):
		return i - 1
	}
	return i
}

// lastFactor returns where the last factor of items starts.
func lastFactor(items []*tex.Node) int {
	i := len(items) - 1
	if i > 0 && items[i].Base().Kind == tex.Fence && (isName(items[i-1]) || items[i-1].Base().Kind == tex.Word) {
		i--
	}
	if i > 1 && items[i-1].Is(`\cdot`, `\times`) {
		i--
	}
	return i
}

// impliedIndex returns the one free index in the body of a sum that names none.
func (l *lowerer) impliedIndex(n *tex.Node, body []*tex.Node) []*tex.Node {
	var found []*tex.Node
	tex.RowOf(body).Walk(func(s *tex.Node) {
		for _, index := range argsOf(indexOf(s)) {
			if isPlainLetter(index) && l.indices[index.Text] && !slices.Contains(l.bound, index.Text) && !mentions(found, index.Text) {
				found = append(found, index)
			}
		}
	})
	if len(found) != 1 {
		refuse(n.Span, "range of a sum: it names no index")
	}
	return found
}

// unknownCount names the end of a range that the note nowhere gives.
const unknownCount = `\mathrm{count}`

// rangeOf returns the range that is written, or that the note gives the index or its family elsewhere.
func (l *lowerer) rangeOf(index *tex.Node, from []*tex.Node, to *tex.Node, body *expr.Expr) (first, last *expr.Expr) {
	if first = expr.Int(1); from != nil {
		first = l.value(from)
	}
	if to != nil {
		return first, l.value(to.Args)
	}
	var family string
	body.Walk(func(e *expr.Expr) bool {
		if e.Op == expr.Member && e.Args[0].Name == index.Text && l.lengths[e.Name] != nil {
			family = e.Name
		}
		return true
	})
	switch known, ok := l.ranges[index.String()]; {
	case ok && from == nil:
		return l.value(known[0].Args), l.value(known[1].Args)
	case family != "":
		return first, l.value(l.lengths[family].Args)
	case !l.indices[index.String()]:
		return expr.Absent(), expr.Absent()
	}
	for _, count := range []string{strings.ToUpper(index.Text), "n", "N"} {
		if (l.bare[count] || l.counts[count]) && !l.indices[count] {
			return first, expr.Name(count)
		}
	}
	return first, expr.Name(unknownCount)
}

func isDifferential(n *tex.Node) bool {
	return n.Kind == tex.Letter && n.Text == "d" && n.Font != tex.Bold
}

func (l *lowerer) integral(n *tex.Node, c *cursor) *expr.Expr {
	// The differential is the last one in the term that no inner integral takes.
	end, inner := -1, 0
	for i, item := range c.items {
		if item.Base().Is(`\int`) {
			inner++
		} else if isDifferential(item) && i+1 < len(c.items) && isName(c.items[i+1]) {
			if inner--; inner < 0 {
				end = i
				break
			}
		}
	}
	if end < 0 {
		refuse(n.Span, "notation not understood: an integral with no differential")
	}
	items := c.take(end)
	c.next()
	variable := c.next()
	var weight *expr.Expr
	if next := c.peek(); end > 0 && next != nil && isRound(next) && len(next.Args[0].Args) > 0 && mentions(items, letterOf(next.Args[0].Args[0]).Text) && !has(next.Args[0].Args, "+", "-") {
		// dF(x) is p(x) dx.
		point := next.Args[0].Args
		if len(point) != 1 || !isPlainLetter(point[0]) || variable.String() != "F" && variable.String() != "F_{"+strings.ToUpper(point[0].Text)+"}" {
			refuse(variable.Span, "notation not understood: an integral against a measure")
		}
		variable, weight = point[0], at(variable.Span.Join(c.next().Span), expr.ProbOf("p", []*expr.Expr{l.variable(point)}, nil))
	}
	if n.Sub != nil && n.Sup == nil && n.Sub.String() != variable.String() {
		l.regions = append(l.regions, Region{variable.String(), strings.TrimPrefix(n.Sub.String(), variable.String()+`\in `)})
	}
	// ∫ dx dy f has its differentials in front.
	var leading []*tex.Node
	for end == 0 && len(c.items) > 2 && isDifferential(c.peek()) && isName(c.items[1]) {
		leading = append(leading, c.take(2)[1])
	}
	if end == 0 {
		items = c.take(len(c.items))
	}
	from, to := expr.Absent(), expr.Absent()
	if n.Sub != nil && n.Sup != nil {
		start := n.Sub.Args
		if named, value := splitAt(start, "="); len(named) == 1 && named[0].String() == variable.String() && value != nil {
			start = value
		}
		from, to = l.value(start), l.value(n.Sup.Args)
	}
	body := expr.Int(1)
	if len(items) > 0 {
		body = l.value(items)
	}
	if weight != nil {
		body = expr.Times(body, weight)
	}
	for _, inner := range slices.Backward(leading) {
		body = at(n.Span.Join(inner.Span), expr.Bind(expr.Integral, l.variable([]*tex.Node{inner}), body, from, to))
	}
	e := expr.Bind(expr.Integral, l.variable([]*tex.Node{variable}), body, from, to)
	for len(c.items) > 1 && isDifferential(c.peek()) && isName(c.items[1]) && from.Op == expr.None {
		c.next()
		variable = c.next()
		e = expr.Bind(expr.Integral, l.variable([]*tex.Node{variable}), e, from, to)
	}
	if e.Var.Op != expr.Sym && !isVariate(e.Var) {
		refuse(variable.Span, "notation not understood: the variable of this integral")
	}
	return at(n.Span.Join(variable.Span), e)
}

func (l *lowerer) variable(items []*tex.Node) *expr.Expr {
	if len(items) == 1 && isName(items[0]) {
		return l.finish(l.nameOf(l.unwrapped(items[0]), nil))
	}
	return l.value(items)
}

func (l *lowerer) limit(n *tex.Node, c *cursor) *expr.Expr {
	variable, to, side := approach(argsOf(n.Sub))
	v, goal := l.variable(variable), l.value(to)
	if v.Op == expr.Pow && v.Args[1].IsInt(2) && (goal.IsInt(0) || goal.Op == expr.Infinity) {
		v = v.Args[0]
	}
	if v.Op != expr.Sym {
		refuse(n.Span, "notation not understood: the variable of this limit")
	}
	body := l.rest(n, c.take(len(c.items)))
	// Zero is approached from above, so any other one-sided limit is moved there.
	switch {
	case goal.Has(expr.Infinity):
	case side == "-":
		body, goal = expr.Bind(expr.Where, v, body, expr.Minus(goal, v)), expr.Int(0)
	case side == "+" && !goal.IsInt(0):
		body, goal = expr.Bind(expr.Where, v, body, expr.Plus(goal, v)), expr.Int(0)
	}
	return expr.Bind(expr.Limit, v, body, goal)
}

// approach takes x → a, x ↓ a, x → a⁺ or x → a− apart. side is "+", "-" or "".
func approach(sub []*tex.Node) (variable, to []*tex.Node, side string) {
	variable, to = splitAt(sub, `\to`, `\downarrow`, `\searrow`, `\uparrow`, `\nearrow`)
	if len(to) == 0 {
		return variable, to, ""
	}
	switch arrow, last := sub[len(variable)], to[len(to)-1]; {
	case arrow.Is(`\downarrow`, `\searrow`):
		side = "+"
	case arrow.Is(`\uparrow`, `\nearrow`):
		side = "-"
	case last.Is("+", "-"):
		to, side = to[:len(to)-1], last.Text
	case last.Kind == tex.Script && last.Sub == nil && (last.Sup.String() == "+" || last.Sup.String() == "-"):
		to, side = slices.Concat(to[:len(to)-1], last.Args), last.Sup.String()
	}
	return variable, to, side
}
