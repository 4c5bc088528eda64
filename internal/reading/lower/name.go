package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

// A name is a letter with all that belongs to it, and the scripts that are left to apply.
type name struct {
	*expr.Expr
	// power is what is left of the superscript, and primes of the primes.
	power  []*tex.Node
	primes int
	whole  source.Span
}

// named reads a factor that starts with a letter.
func (l *lowerer) named(n *tex.Node, c *cursor) *expr.Expr {
	if base := n.Base(); base.Kind == tex.Accent && len(base.Args[0].Args) == 1 && base.Args[0].Args[0].Kind == tex.Operator {
		refuse(n.Span, "notation not understood: %s", base)
	}
	n = l.withIncrement(n, c)
	if e := l.barred(n); e != nil {
		return e
	}
	n = l.unwrapped(n)
	if word := l.spelledOut(n, c); word != nil {
		return l.word(word, c)
	}
	if e := l.special(n, c); e != nil {
		return e
	}
	if l.Operators[stemOf(n)] {
		refuse(n.Span, "notation not understood: the operator %s", stemOf(n))
	}
	nm := l.nameOf(n, c.peek())
	if e := l.call(n, nm, c); e != nil {
		return e
	}
	return l.finish(nm)
}

// withIncrement takes the Δ of Δx for an accent, in a note where it never stands by itself.
func (l *lowerer) withIncrement(n *tex.Node, c *cursor) *tex.Node {
	next := c.peek()
	if n.Kind != tex.Letter || n.Text != `\Delta` || next == nil || !isName(next) || !l.isOperator(n) || l.Operators[n.Text] || l.called[n.Text] || l.called[stemOf(next)] {
		return n
	}
	accent := &tex.Node{Kind: tex.Accent, Text: "Delta", Args: []*tex.Node{tex.RowOf([]*tex.Node{c.next().Base()})}, Span: n.Span.Join(next.Base().Span)}
	if next.Kind != tex.Script {
		return accent
	}
	scripted := *next
	scripted.Args, scripted.Span = []*tex.Node{accent}, n.Span.Join(next.Span)
	return &scripted
}

func (l *lowerer) finish(nm name) *expr.Expr {
	e := nm.Expr
	if nm.primes%2 == 1 {
		e = at(nm.whole, expr.New(expr.Transpose, e))
	}
	return l.power(e, nm.power, nm.whole)
}

// unwrapped moves the scripts out from under an accent: \hat{\beta_0} is \hat{\beta}_0.
func (l *lowerer) unwrapped(n *tex.Node) *tex.Node {
	base := n.Base()
	if base.Kind != tex.Accent || len(base.Args[0].Args) != 1 || base.Args[0].Args[0].Kind != tex.Script {
		return n
	}
	inner := *base.Args[0].Args[0]
	if inner.Sub != nil && n.Sub != nil || inner.Sup != nil && (n.Sup != nil || base.Text == "bar") {
		return n
	}
	accent := *base
	accent.Args = []*tex.Node{tex.RowOf(inner.Args)}
	inner.Args, inner.Span = []*tex.Node{&accent}, n.Span
	inner.Sub, inner.Sup, inner.Primes = cmp.Or(inner.Sub, n.Sub), cmp.Or(inner.Sup, n.Sup), inner.Primes+n.Primes
	return &inner
}

// nameOf sorts the scripts of n into labels, which are part of the name, indices, and operations.
func (l *lowerer) nameOf(n, next *tex.Node) name {
	if inner := n.Args; n.Kind == tex.Script && inner[0].Kind == tex.Script {
		nm := l.nameOf(inner[0], nil)
		return name{Expr: l.scripted(&tex.Node{Kind: tex.Script, Args: []*tex.Node{{}}, Sub: n.Sub, Span: n.Span}, l.finish(nm)), power: argsOf(n.Sup), primes: n.Primes, whole: n.Span}
	}
	defer func(outer bool) { l.inIndex = outer }(l.inIndex)
	l.inIndex = true
	base := n.Base()
	e := &expr.Expr{Op: expr.Sym, Name: base.String(), Bold: isBold(base), Span: base.Span}
	if e.Bold {
		e.Spelling = boldSpelling(base)
		if l.twofold[e.Name] {
			e.Name = e.Spelling
		}
	}
	extend := func(text string, span source.Span) {
		if e.Name, e.Span = e.Name+text, e.Span.Join(span); e.Bold {
			e.Spelling += text
		}
	}
	nm := name{Expr: e, power: argsOf(n.Sup), primes: n.Primes, whole: n.Span}
	var indices []*expr.Expr
	if n.Sub != nil && !slices.Contains(l.conventions.Dropped, n.Sub.String()) {
		var label []*tex.Node
		if indices, label = l.subscript(n.Sub.Args, stemOf(n)); len(label) > 0 {
			extend("_{"+tex.RowOf(label).String()+"}", n.Sub.Span)
		}
	}
	if len(nm.power) > 0 && isRound(nm.power[0]) && (len(nm.power) == 1 || l.isIndex(nm.power[0].Args[0].Args, raisedStem(n))) {
		if inner := nm.power[0].Args[0].Args; l.isIndex(inner, raisedStem(n)) {
			indices, e.Raised, nm.power = append([]*expr.Expr{l.value(inner)}, indices...), true, nm.power[1:]
		}
	}
	if count := l.labelLength(nm.power, n); count > 0 {
		extend("^{"+tex.RowOf(nm.power[:count]).String()+"}", nm.power[count-1].Span)
		nm.power = nm.power[count:]
	}
	if nm.primes > 0 && !l.differentiates(e.Name, next) && !l.primeTransposesName(n) {
		extend(strings.Repeat("'", nm.primes), n.Span)
		nm.primes = 0
	}
	if len(indices) > 0 {
		e.Op, e.Args = expr.Member, indices
	}
	if len(nm.power) == 0 && nm.primes == 0 {
		e.Span = n.Span
	} else if n.Sub != nil {
		e.Span = e.Span.Join(n.Sub.Span)
	}
	return nm
}

func argsOf(row *tex.Node) []*tex.Node {
	if row == nil {
		return nil
	}
	return row.Args
}

func boldSpelling(n *tex.Node) string {
	letter := letterOf(n).Text
	command := `\mathbf{`
	if len(letter) > 1 {
		command = `\boldsymbol{`
	}
	text := n.String()
	i := strings.LastIndex(text, letter)
	return text[:i] + command + letter + "}" + text[i+len(letter):]
}

// subscript returns the indices in a subscript, and the rest, which is a label.
func (l *lowerer) subscript(items []*tex.Node, stem string) (indices []*expr.Expr, label []*tex.Node) {
	if len(items) == 1 && items[0].Kind == tex.Fence && has(items[0].Args[0].Args, ",") {
		items = items[0].Args[0].Args
	}
	if l.inDots {
		if indices := l.entryIndices(items); indices != nil {
			return indices, nil
		}
	}
	if isWordOfLetters(items) {
		return nil, items
	}
	parts := cells(items)
	if len(parts) == 1 && len(items) > 1 && !slices.ContainsFunc(items, func(n *tex.Node) bool { return n.Base().Kind != tex.Letter && n.Kind != tex.Number }) {
		parts = slices.Collect(slices.Chunk(items, 1))
	}
	running := false
	for _, part := range parts {
		running = running || l.isIndex(part, "")
	}
	if !running && len(parts) > 1 || len(items) == 1 && items[0].Kind == tex.Number && len(items[0].Text) > 1 && !l.long[stem] {
		return nil, items
	}
	for _, part := range parts {
		if l.isIndex(part, stem) || running && len(part) == 1 && part[0].Kind == tex.Number {
			indices = append(indices, l.value(part))
		} else {
			label = append(label, part...)
		}
	}
	if len(indices) == 0 {
		return nil, items
	}
	return indices, label
}

// isWordOfLetters reports whether a subscript spells a word, as in n_{sims}, and is no run of indices such as ijkl.
func isWordOfLetters(items []*tex.Node) bool {
	return len(items) > 3 && !slices.ContainsFunc(items, func(n *tex.Node) bool { return !isPlainLetter(n) || len(n.Text) > 1 }) && !slices.IsSortedFunc(items, func(a, b *tex.Node) int { return cmp.Compare(a.Text, b.Text) })
}

// entryIndices reads the 12, 1n or m,n of an entry as two indices, or returns nil.
func (l *lowerer) entryIndices(items []*tex.Node) []*expr.Expr {
	parts := cells(items)
	switch {
	case len(items) == 1 && items[0].Kind == tex.Number && len(items[0].Text) == 2 && !strings.Contains(items[0].Text, "."):
		return []*expr.Expr{expr.Int(int64(items[0].Text[0] - '0')), expr.Int(int64(items[0].Text[1] - '0'))}
	case len(items) == 2 && len(parts) == 1:
		parts = [][]*tex.Node{items[:1], items[1:]}
	}
	if len(parts) != 2 || slices.ContainsFunc(items, func(n *tex.Node) bool { return !isPlainLetter(n) && n.Kind != tex.Number && !n.Is(",", "+", "-") }) || len(parts[0]) == 0 || len(parts[1]) == 0 || parts[0][0].Kind == tex.Operator || parts[1][0].Kind == tex.Operator {
		return nil
	}
	return []*expr.Expr{l.value(parts[0]), l.value(parts[1])}
}

// isIndex reports whether items make a whole number that picks a member of the family stem.
func (l *lowerer) isIndex(items []*tex.Node, stem string) bool {
	running := false
	for i, n := range items {
		switch letter := n.String(); {
		case isPlainLetter(n.Base()) && n.Sub == nil && n.Sup == nil && (l.indices[stemOf(n)] || slices.Contains(l.bound, stemOf(n))):
			running = true
		case n.Is("+", "-") && i > 0 && i < len(items)-1:
		case n.Kind == tex.Number && !strings.Contains(n.Text, "."), l.counts[letter] && isName(n):
		case l.families[stem] && isPlainLetter(n) && strings.Contains("ijknt", letter):
		default:
			return false
		}
	}
	return len(items) > 0 && (running || l.families[stem] && !(isName(items[0]) && l.updated[[2]string{stem, tex.RowOf(items).String()}]))
}

// labelLength returns how many items at the start of a superscript are part of the name.
func (l *lowerer) labelLength(sup []*tex.Node, n *tex.Node) int {
	if len(sup) == 0 {
		return 0
	}
	first := sup[0]
	onlyOperations := len(sup) == 1 || len(sup) == 2 && (isTransposeMark(sup[1]) || sup[1].Kind == tex.Number)
	labelled := (&tex.Node{Kind: tex.Script, Args: []*tex.Node{n.Base()}, Sub: n.Sub, Sup: tex.RowOf(sup[:1])}).String()
	unmarked := sup
	if len(sup) > 1 && isTransposeMark(sup[len(sup)-1]) {
		unmarked = sup[:len(sup)-1]
	}
	switch {
	case len(sup) == 1 && l.conjugates(first, true):
		return 0
	case first.Is("*") && len(sup) == 2 && sup[1].Is("*"):
		return 2
	case l.numbersLayer(n, unmarked):
		return len(unmarked)
	case stemOf(n) != "e" && len(unmarked) == 1 && (first.String() == `\pi` || first.Kind == tex.Fence && first.Text == "["):
		return 1
	case first.Is("*", `\star`, `\circ`, `\perp`, `\bullet`), first.Kind == tex.Word, first.Kind == tex.Prose,
		first.Kind == tex.Letter && first.Font == tex.Upright && !isTransposeMark(first):
		return 1
	case isRound(first) && onlyOperations && !has(first.Args[0].Args, "/") && (l.defined[labelled] || len(first.Args[0].Args) == 1 && first.Args[0].Args[0].Sup == nil || isBold(n) || l.choose(labelDoubt, len(first.Args[0].Args) != 1 && (!has(first.Args[0].Args, "+", "-") || !l.counts[first.Args[0].Args[0].Text]))):
		return 1
	case first.Is("-") && len(sup) == 1, first.Is("+") && onlyOperations:
		return 1
	case first.Is("-") && len(sup) == 2 && isTransposeMark(sup[1]) && l.defined[labelled]:
		return 1
	case first.Is(`\dagger`):
		return 1
	case first.Kind == tex.Number && len(sup) == 1 && len(first.Text) == 2 && isCapital(n) && strings.Trim(first.Text, "12") == "":
		return 1
	case !slices.ContainsFunc(sup, func(s *tex.Node) bool { return s.Kind != tex.Letter || isTransposeMark(s) }):
		// A letter on a vector, on a name that is defined with it, or that stands nowhere else, is no power.
		if whole := n.String(); l.defined[whole] && stemOf(n) != "e" || isBold(n) && !isCapital(n) || !slices.ContainsFunc(sup, l.isValue) && (isCapital(first) || isCapital(n) || n.Sub != nil || len(sup) > 1) {
			return len(sup)
		}
	}
	return 0
}

// isValue reports whether the note has the letter n as a symbol of its own.
func (l *lowerer) isValue(n *tex.Node) bool {
	name := n.String()
	return l.bare[name] || l.alone[name] || l.counts[name] || l.indices[name] || l.defined[name] || l.Values[name] || strings.Contains("nkmpdqrxyz", name) || len(name) > 1
}

// differentiates reports whether a prime on the name, before next, marks a derivative.
func (l *lowerer) differentiates(name string, next *tex.Node) bool {
	if next == nil || !isRound(next.Base()) || l.Prime == config.PrimeTranspose && !l.definedCall[name] {
		return false
	}
	return cmp.Or(l.Prime, l.conventions.Prime) == config.PrimeDerivative || l.isFunction(name) || !l.bare[name] && l.primeTransposes == 0
}

func (l *lowerer) primeTransposesName(n *tex.Node) bool {
	switch cmp.Or(l.Prime, l.conventions.Prime) {
	case config.PrimeTranspose:
		return n.Primes == 1
	case config.PrimeName, config.PrimeDerivative:
		return false
	}
	if n.Primes > 1 || l.primeTransposes == 0 || l.indices[stemOf(n)] {
		return false
	}
	return l.choose(primeDoubt, l.primeTransposes > l.transposes/4 && !l.marked[l.wholeSide])
}
