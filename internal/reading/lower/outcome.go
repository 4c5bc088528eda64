package lower

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/tex"
)

// outcomes reads the variables and events that a probability is of, or is given. A run of members becomes first, …, last.
func (l *lowerer) outcomes(items []*tex.Node) *expr.Expr { return l.arguments(nil, items) }

// arguments is like outcomes for the arguments of p. If that is a capital or a word, AB is the event that both occur.
func (l *lowerer) arguments(p *tex.Node, items []*tex.Node) *expr.Expr {
	items = slices.Clone(items)
	for i, n := range items {
		if sign := inWords[strings.Trim(n.Text, ", ")]; sign != "" && (n.Kind == tex.Prose || n.Kind == tex.Word) {
			if sign == "," && slices.ContainsFunc(items, func(n *tex.Node) bool { return n.Is(`\vee`) || inWords[n.Text] == `\vee` }) {
				sign = `\wedge`
			}
			items[i] = &tex.Node{Kind: tex.Operator, Text: sign, Span: n.Span}
		}
	}
	list := at(tex.RowOf(items).Span, expr.New(expr.Tuple))
	for _, cell := range cells(items) {
		if run := l.run(cell); run != nil {
			list.Args = append(list.Args, run...)
		} else if len(cell) > 0 {
			list.Args = append(list.Args, l.event(cell, p != nil && isCapital(p.Base())))
		}
	}
	return list
}

// inWords gives the sign for each word that joins events.
var inWords = map[string]string{"and": ",", "or": `\vee`, "not": `\neg`}

// run reads x_{1:t}, x_{<t} and {xₙ, zₙ}ₙ₌₁ᴺ, or returns nil.
func (l *lowerer) run(cell []*tex.Node) (list []*expr.Expr) {
	if len(cell) != 1 || cell[0].Kind != tex.Script {
		return nil
	}
	n := cell[0]
	spanned := func(member func(index *expr.Expr) *expr.Expr, first, last *expr.Expr) {
		list = append(list, member(first), expr.New(expr.Dots), member(last))
	}
	if index, from := splitAt(argsOf(n.Sub), "="); n.Base().Kind == tex.Fence && len(index) == 1 && from != nil && n.Sup != nil {
		items := n.Base().Args[0].Args
		if len(items) == 1 && isRound(items[0]) {
			items = items[0].Args[0].Args
		}
		l.bound = append(l.bound, index[0].String())
		members := l.tuple(items).Args
		l.bound = l.bound[:len(l.bound)-1]
		for _, m := range members {
			if m.Op != expr.Member {
				return nil
			}
			spanned(func(at *expr.Expr) *expr.Expr { return m.Substitute(map[string]*expr.Expr{index[0].String(): at}) }, l.value(from), l.value(n.Sup.Args))
		}
		return list
	}
	script := argsOf(indexOf(n))
	if !isName(n) || len(script) < 2 {
		return nil
	}
	rest := *n
	if rest.Sub = nil; indexOf(n) != n.Sub {
		rest.Sub, rest.Sup = n.Sub, nil
	}
	member := func(index *expr.Expr) *expr.Expr {
		m := *l.nameOf(&rest, nil).Expr
		m.Op, m.Args, m.Raised, m.Span = expr.Member, append([]*expr.Expr{index}, m.Args...), indexOf(n) != n.Sub, n.Span
		return &m
	}
	switch from, to := splitAt(script, ":"); {
	case len(from) > 0 && len(to) > 0 && !has(script, ","):
		spanned(member, l.value(from), l.value(to))
	case script[0].Is(`\le`):
		spanned(member, expr.Int(1), l.value(script[1:]))
	case script[0].Is("<"):
		spanned(member, expr.Int(1), l.value(script[1:]).Moved(-1))
	}
	return list
}

func joined(sign string, a, b *expr.Expr) *expr.Expr {
	return &expr.Expr{Op: expr.Event, Name: sign, Args: []*expr.Expr{a, b}, Span: a.Span.Join(b.Span)}
}

// connectives lists the signs between events, loosest first, with what each means.
var connectives = [][2]string{{`\cup`, expr.Either}, {`\vee`, expr.Either}, {`\setminus`, expr.Without}, {`\cap`, expr.Both}, {`\wedge`, expr.Both}}

// event reads one argument of a probability. If capitals is set, names side by side are events that all occur.
func (l *lowerer) event(items []*tex.Node, capitals bool) *expr.Expr {
	for _, c := range connectives {
		if a, b := splitAt(items, c[0]); len(a) > 0 && len(b) > 0 && !has(items, `\dots`) && !has(items, expr.In) && (c[1] != expr.Without || !has(b, c[0])) {
			return joined(c[1], l.event(a, true), l.event(b, true))
		}
	}
	not := func(e *expr.Expr) *expr.Expr { return joined(expr.Without, expr.Name(expr.Sure), e) }
	isEvent := func(n *tex.Node) bool { return isName(n) && isCapital(n) && !isBold(n) }
	if v, set := splitAt(items, expr.In); len(v) > 0 && len(set) == 1 {
		return l.membership(l.value(v), set[0])
	}
	if a, b := twoBounds(items); a != nil {
		return joined(expr.Both, l.element(a), l.element(b))
	}
	switch {
	case len(items) == 0 || !capitals:
	case len(items) > 1 && items[0].Is(`\neg`, `\sim`):
		return not(l.event(items[1:], true))
	case len(items) > 1 && !slices.ContainsFunc(items, func(n *tex.Node) bool { return !isEvent(n) }):
		return joined(expr.Both, l.event(items[:1], true), l.event(items[1:], true))
	case len(items) > 1:
	case items[0].Is(expr.Impossible):
		return expr.Name(expr.Impossible)
	case slices.Contains([]string{"c", "C", `\complement`, `\mathrm{c}`}, items[0].Sup.String()) && (isEvent(items[0]) || isRound(items[0].Base())):
		plain := *items[0]
		if plain.Sup = nil; plain.Sub == nil {
			plain = *plain.Args[0]
		}
		return not(l.event([]*tex.Node{&plain}, true))
	case items[0].Kind == tex.Accent && items[0].Text == "bar" && isEvent(items[0]) && letterOf(items[0]).Text < "I":
		return not(l.event(items[0].Args[0].Args, true))
	case items[0].Kind == tex.Fence && (isRound(items[0]) || items[0].Text == `\{`) && !has(items[0].Args[0].Args, ",", ":", "|"):
		return l.event(items[0].Args[0].Args, true)
	}
	return l.element(items)
}

// membership reads v ∈ set, for an interval or a name.
func (l *lowerer) membership(v *expr.Expr, set *tex.Node) *expr.Expr {
	if set.Kind == tex.Fence && set.Text != `\{` && len(cells(set.Args[0].Args)) == 2 {
		ends, signs := l.tuple(set.Args[0].Args).Args, map[string]string{"[": `\le`, "]": `\le`, "(": "<", ")": "<"}
		if signs[set.Text] != "" && signs[set.Close] != "" {
			return joined(expr.Both, joined(signs[set.Text], ends[0], v), joined(signs[set.Close], v, ends[1]))
		}
	}
	if !isName(set) || set.Base().Font == tex.Blackboard {
		refuse(set.Span, "notation not understood: the set %s", set)
	}
	return joined(expr.In, v, l.variable([]*tex.Node{set}))
}

// overVariables reads a sum over the values of z_t, of z_{1:T}, or of z₁ to z_T with dots between the signs. It returns nil for any other sum.
func (l *lowerer) overVariables(n *tex.Node, c *cursor) *expr.Expr {
	variables := func(sign *tex.Node) (list []*expr.Expr, from []*tex.Node) {
		names, from := splitAt(argsOf(sign.Sub), "=")
		names, _ = splitAt(names, expr.In)
		if len(names) == 0 || slices.ContainsFunc(names, func(n *tex.Node) bool { return !isName(n) && !n.Is(",", `\dots`) }) {
			return nil, nil
		}
		return l.outcomes(names).Args, from
	}
	list, from := variables(n)
	if !n.Base().Is(`\sum`) || !slices.ContainsFunc(list, func(v *expr.Expr) bool { return v.Op == expr.Member }) {
		return nil
	}
	first, last := expr.Absent(), expr.Absent()
	if len(c.items) > 2 && c.peek().Is(`\dots`) && c.items[1].Base().Is(`\sum`) {
		end, _ := variables(c.take(2)[1])
		list = slices.Concat(list, []*expr.Expr{expr.New(expr.Dots)}, end)
	} else if from != nil && n.Sup != nil && len(list) == 1 {
		first, last = l.value(from), l.value(n.Sup.Args)
	}
	items, v := c.take(len(c.items)), list[0]
	if len(list) > 1 {
		v = expr.New(expr.Tuple, list...)
	}
	return at(n.Span.Join(tex.RowOf(items).Span), expr.Bind(expr.Sum, v, l.rest(n, items), first, last))
}

// isVariate reports whether v can be integrated over, although it is more than a symbol: x_t or σ².
func isVariate(v *expr.Expr) bool {
	return v.Op == expr.Member || v.Op == expr.Pow && v.Args[0].Op == expr.Sym && v.Args[1].IsInt(2)
}
