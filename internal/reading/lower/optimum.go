package lower

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

var optima = map[string]expr.Op{"min": expr.Min, "inf": expr.Min, "max": expr.Max, "sup": expr.Max, "argmin": expr.ArgMin, "argmax": expr.ArgMax}

func optimumWord(n *tex.Node) string { return strings.ReplaceAll(n.Text, " ", "") }

func isOptimum(n *tex.Node) bool {
	return (n.Kind == tex.Word || n.Kind == tex.Prose) && (optima[optimumWord(n)] != expr.None || optimumWord(n) == "arg")
}

// optimumReach returns how many items the optimum at start takes: all, up to the last term in which its variable is free.
func optimumReach(items []*tex.Node, start, end int) int {
	n := items[start]
	if n.Sub == nil || strings.HasPrefix(n.Base().Text, "arg") {
		if n.Sub == nil && optimumWord(n.Base()) != "arg" {
			return end
		}
		return len(items)
	}
	for at := end; at < len(items); {
		term := items[at : at+(&cursor{items[at:]}).term()]
		at += len(term)
		rebinds := slices.ContainsFunc(term, func(other *tex.Node) bool {
			return isOptimum(other.Base()) && slices.ContainsFunc(argsOf(other.Sub), func(v *tex.Node) bool { return isName(v) && mentions(n.Sub.Args, letterOf(v).Text) })
		})
		if rebinds {
			break
		}
		n.Sub.Walk(func(v *tex.Node) {
			if v.Kind == tex.Letter && mentions(term, v.Text) {
				end = at
			}
		})
	}
	return end
}

// A domain is what stands under max or min for one variable.
type domain struct {
	variable *tex.Node
	// conditions are chains of relations, and set is what the variable is put in.
	conditions [][]*tex.Node
	set        []*tex.Node
}

func (l *lowerer) optimum(n *tex.Node, c *cursor) *expr.Expr {
	text, start := optimumWord(n.Base()), n.Span
	if text == "arg" && c.peek() != nil && isOptimum(c.peek().Base()) {
		n = c.next()
		text += n.Base().Text
	}
	items := c.take(len(c.items))
	op, domains := optima[text], domainsIn(argsOf(n.Sub), items)
	if op == expr.None || len(domains) == 0 || len(domains) > 3 {
		refuse(n.Span, "constrained optimum: its variable or its domain is not understood")
	}
	depth := len(l.bound)
	for _, d := range domains {
		if l.isCounted(d, items) {
			l.bound = append(l.bound, d.variable.String())
		}
	}
	e := l.rest(n, items)
	for i, d := range slices.Backward(domains) {
		inner := op
		if i > 0 {
			inner = map[bool]expr.Op{true: expr.Max, false: expr.Min}[op == expr.Max || op == expr.ArgMax]
		}
		e = at(start.Join(tex.RowOf(items).Span), l.over(inner, d, e))
	}
	l.bound = l.bound[:depth]
	return e
}

// domainsIn reads x, y or x ∈ C, or 0 ≤ t ≤ 1, or x: g(x) = 0, or a bare constraint such as ‖x‖ = 1.
func domainsIn(sub, body []*tex.Node) (domains []domain) {
	if len(sub) == 1 && sub[0].Kind == tex.Table {
		var flat []*tex.Node
		for _, row := range sub[0].Args {
			flat = append(append(flat, row.Args...), &tex.Node{Kind: tex.Operator, Text: ","})
		}
		sub = flat[:max(0, len(flat)-1)]
	}
	// In 1 ≤ i, j ≤ n both have both bounds.
	if len(sub) == 7 && sub[3].Is(",") && sub[1].Is(`\le`) && sub[5].Is(`\le`) && isPlainLetter(sub[2]) && isPlainLetter(sub[4]) {
		for _, v := range []*tex.Node{sub[2], sub[4]} {
			domains = append(domains, domain{variable: v, conditions: [][]*tex.Node{{sub[0], sub[1], v, sub[5], sub[6]}}})
		}
		return domains
	}
	if name, list := splitAt(sub, "=", `\in`); len(name) == 1 && isName(name[0]) && has(list, `\dots`) {
		return []domain{{variable: name[0], set: list}}
	}
	for len(sub) > 0 {
		var part []*tex.Node
		part, sub = splitAt(sub, ",", ";", ":", "|")
		if name, set := splitAt(part, `\in`); len(name) == 1 && isName(name[0]) {
			domains = append(domains, domain{variable: name[0], set: set})
			continue
		}
		if !has(part, eventSigns...) {
			return nil
		}
		i := slices.IndexFunc(domains, func(d domain) bool { return mentions(part, letterOf(d.variable).Text) })
		if v := constrained(part, body); i < 0 && v != nil {
			i, domains = len(domains), append(domains, domain{variable: v})
		} else if i < 0 {
			return nil
		}
		domains[i].conditions = append(domains[i].conditions, part)
	}
	return domains
}

// constrained returns the variable of a constraint: the middle of a chain, or else the last name of its left side that the body has.
func constrained(condition, body []*tex.Node) (variable *tex.Node) {
	sides, _ := chain(condition)
	for _, side := range sides[len(sides)/3:] {
		var visit func(items []*tex.Node)
		visit = func(items []*tex.Node) {
			for _, n := range items {
				if isName(n) && mentions(body, letterOf(n).Text) && n.Sup == nil {
					variable = n
				} else if !isName(n) {
					visit(n.Args)
				}
			}
		}
		if visit(side); variable != nil {
			break
		}
	}
	return variable
}

// chain cuts a < b ≤ c into its sides and signs.
func chain(items []*tex.Node) (sides [][]*tex.Node, signs []string) {
	for {
		side, rest := splitAt(items, eventSigns...)
		if sides = append(sides, side); rest == nil {
			return sides, signs
		}
		signs, items = append(signs, items[len(side)].Text), rest
	}
}

// isCounted reports whether the variable of d is an index of the body.
func (l *lowerer) isCounted(d domain, body []*tex.Node) (picks bool) {
	tex.RowOf(body).Walk(func(n *tex.Node) {
		picks = picks || isName(n) && isPlainLetter(d.variable) && indexOf(n) != nil && mentions(indexOf(n).Args, d.variable.Text) && strings.Contains("ijklmnst", d.variable.Text)
	})
	return picks && (l.indices[d.variable.Text] || len(d.set)+len(d.conditions) > 0 || strings.Contains("ijk", d.variable.Text))
}

// over returns the optimum of body over one domain.
func (l *lowerer) over(op expr.Op, d domain, body *expr.Expr) *expr.Expr {
	v := l.variable([]*tex.Node{d.variable})
	if v.Op == expr.Pow && v.Args[1].IsInt(2) {
		v = v.Args[0]
	}
	e := expr.Bind(op, v, body)
	if slices.Contains(l.bound, d.variable.String()) {
		first, last, rest := l.countedRange(d, body)
		e, d.conditions, d.set = e.With(body, first, last), rest, nil
	}
	for _, condition := range d.conditions {
		for _, event := range l.events(condition) {
			e = e.SubjectTo(event)
		}
	}
	if d.set != nil {
		e = l.within(e, d.set)
	}
	if v.Op == expr.Member {
		e = overMember(e)
	}
	if e.Var.Op != expr.Sym || body.Any(func(n *expr.Expr) bool { return n.Op == expr.Call && n.Name == v.Name }) {
		refuse(d.variable.Span, "constrained optimum: its variable or its domain is not understood")
	}
	return e
}

func (l *lowerer) events(condition []*tex.Node) (events []*expr.Expr) {
	sides, signs := chain(condition)
	for i, sign := range signs {
		events = append(events, at(tex.RowOf(condition).Span, expr.Compare(l.value(sides[i]), sign, l.value(sides[i+1]))))
	}
	return events
}

// countedRange returns the range of an index, and the conditions that are no part of that.
func (l *lowerer) countedRange(d domain, body *expr.Expr) (first, last *expr.Expr, rest [][]*tex.Node) {
	if len(d.conditions) > 0 {
		if first, last = l.between(d.conditions[0]); first != nil {
			return first, last, d.conditions[1:]
		}
	}
	list := d.set
	if len(list) == 1 && list[0].Kind == tex.Fence {
		if list = list[0].Args[0].Args; d.set[0].Text == "[" && !has(list, ",") {
			return expr.Int(1), l.value(list), d.conditions
		}
	}
	if members := cells(list); has(list, `\dots`) && !list[len(list)-1].Is(`\dots`) {
		return l.value(members[0]), l.value(members[len(members)-1]), d.conditions
	}
	if first, last = l.rangeOf(d.variable, nil, nil, body); d.set != nil || first.Op == expr.None {
		first, last = expr.Int(1), expr.Name(symbol.Name{Base: unknownCount, Sub: tex.RowOf(d.set).String()}.Key())
	}
	return first, last, d.conditions
}

// between returns the ends of a ≤ i ≤ b, of which either sign may be strict, or nil.
func (l *lowerer) between(condition []*tex.Node) (first, last *expr.Expr) {
	sides, signs := chain(condition)
	if len(sides) != 3 || len(sides[1]) != 1 || slices.ContainsFunc(signs, func(sign string) bool { return sign != "<" && sign != `\le` }) {
		return nil, nil
	}
	if first, last = l.value(sides[0]), l.value(sides[2]); signs[0] == "<" {
		first = expr.Plus(first, expr.Int(1))
	}
	if signs[1] == "<" {
		last = expr.Minus(last, expr.Int(1))
	}
	return first, last
}

// within confines an optimum to a set: a whole space, an interval, or one that is known by name only.
func (l *lowerer) within(e *expr.Expr, set []*tex.Node) *expr.Expr {
	if len(set) != 1 {
		return e.With(e.Args[0], &expr.Expr{Op: expr.Set, Name: tex.RowOf(set).String()})
	}
	switch n := set[0]; {
	case n.Base().Font == tex.Blackboard && spaceOf(n) == "R+":
		return e.SubjectTo(expr.Compare(e.Var, `\ge`, expr.Int(0)))
	case n.Base().Text == "R" && n.Sub == nil, n.Base().Font == tex.Blackboard && strings.Contains("VEF", n.Base().Text):
		return e
	case n.Kind == tex.Fence && n.Text != `\{` && len(cells(n.Args[0].Args)) == 2:
		for i, end := range l.tuple(n.Args[0].Args).Args {
			if !end.Has(expr.Infinity) {
				e = e.SubjectTo(expr.Compare(e.Var, []string{`\ge`, `\le`}[i], end))
			}
		}
		return e
	}
	return e.With(e.Args[0], &expr.Expr{Op: expr.Set, Name: set[0].String()})
}

// overMember makes a symbol of the uₖ of an optimum over uₖ, if no other member of that family stands in it.
func overMember(e *expr.Expr) *expr.Expr {
	v := expr.Name(symbol.Name{Base: symbol.Grouped(e.Var.Name), Sub: expr.TeX(expr.New(expr.Tuple, e.Var.Args...))}.Key())
	v.Bold = e.Var.Bold
	body := replaced(e.Args[0], e.Var, v)
	if body == e.Args[0] || body.Mentions(e.Var.Name) || body.Any(func(n *expr.Expr) bool { return e.Var.Mentions(n.Bound()) }) {
		return e
	}
	return expr.Bind(e.Op, v, append([]*expr.Expr{body}, e.Args[1:]...)...)
}

// replaced returns e with by wherever it has part.
func replaced(e, part, by *expr.Expr) *expr.Expr {
	if expr.Equal(e, part) {
		return by
	}
	return e.MapArgs(func(a *expr.Expr) *expr.Expr { return replaced(a, part, by) })
}
