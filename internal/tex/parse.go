package tex

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
)

// Parse parses the formula src, which stands at offset in its document. Definitions in it are added to macros.
func Parse(src string, offset int, macros *Macros) Formula {
	f := Formula{Span: source.Span{Start: offset, End: offset + len(src)}}
	tokens, err := macros.expand(lex(src, offset))
	if err != nil {
		f.Statements = []Statement{{Span: f.Span, Sides: []*Node{{Span: f.Span, Err: err}}}}
		return f
	}
	p := parser{stream: newStream(tokens)}
	items := p.list(Italic, "")
	if p.tooDeep != nil {
		items = []*Node{p.tooDeep}
	}
	f.Statements = slices.Concat(statements(items, p.boxes), p.captions)
	return f
}

// A parser turns tokens into a flat list of atoms. Brackets are paired later, since they may span rows and groups.
type parser struct {
	*stream
	nesting  int
	tooDeep  *Node
	last     source.Span
	boxes    []source.Span
	captions []Statement
}

func (p *parser) take() token {
	t := p.next()
	p.last = cmp.Or(t.span, p.last)
	return t
}

// enter counts one level of nesting, and gives up on the formula past the limit.
func (p *parser) enter() bool {
	if p.nesting++; p.nesting > maxNesting {
		p.tooDeep = faultAt(p.last, fmt.Sprintf("limit: groups nest more than %d deep", maxNesting))
		*p.stream = nil
	}
	return p.tooDeep == nil
}

// list reads atoms up to end, which it takes too.
func (p *parser) list(font Font, end string) []*Node {
	var items []*Node
	for opening := p.last; ; {
		switch t := p.peek(); {
		case t.text == end:
			p.take()
			return joinWords(items)
		case t.text == "" || t.text == `\end` && end == "}":
			if end == "}" {
				return append(items, faultAt(opening, "syntax: unclosed brace"))
			}
			return append(items, faultAt(opening, "syntax: unclosed environment"))
		case t.text == "^" || t.text == "_" || t.text == "'":
			items = p.script(joinWords(items))
		case t.text == `\over` || t.text == `\choose`:
			p.take()
			kind := map[string]Kind{`\over`: Fraction, `\choose`: Binomial}[t.text]
			if !p.enter() {
				return nil
			}
			below := p.list(font, end)
			p.nesting--
			return []*Node{{Kind: kind, Args: []*Node{row(items), row(below)}, Span: opening.Join(t.span).Join(p.last)}}
		case isDigit(t.text):
			items = append(items, p.number(font))
		default:
			if switched, ok := switches[t.text]; ok {
				p.take()
				font = switched
				continue
			}
			items = append(items, p.atom(font)...)
		}
	}
}

// thousands matches the separator of 1{,}200 and the digits after it.
var thousands = regexp.MustCompile(`^\{,\}\d{3}(?:\D|$)`)

func (p *parser) number(font Font) *Node {
	n := &Node{Kind: Number, Font: font}
	var digits strings.Builder
	for s := p.stream; ; {
		if p.peek().text == "{" && digits.Len() > 0 && digits.String() != "0" && thousands.MatchString(spell(p.ahead(min(7, len(*s))))) {
			*s = (*s)[:len(*s)-len("{,}")]
		}
		t := p.peek()
		point := t.text == "." && len(*s) > 1 && isDigit((*s)[len(*s)-2].text) && !strings.Contains(digits.String(), ".")
		if !isDigit(t.text) && !point {
			n.Text = digits.String()
			return n
		}
		digits.WriteString(t.text)
		n.Span = n.Span.Join(p.take().span)
	}
}

// group reads one argument: a group, or a single atom.
func (p *parser) group(font Font) []*Node {
	switch p.peek().text {
	case "", "}", "^", "_":
		return []*Node{faultAt(p.last, "syntax: an argument is missing")}
	case "{":
		p.take()
		defer func() { p.nesting-- }()
		if !p.enter() {
			return nil
		}
		return p.list(font, "}")
	}
	return p.atom(font)
}

// script reads a subscript, superscript or prime onto the last of items.
func (p *parser) script(items []*Node) []*Node {
	mark := p.take()
	if len(items) == 0 || items[len(items)-1].Kind >= rowBreak {
		items = append(items, &Node{Kind: Row, Span: mark.span})
	}
	base := items[len(items)-1]
	var value *Node
	if mark.text != "'" {
		value = row(p.group(Italic))
		value.Span = mark.span.Join(p.last)
	}
	primes := 1
	if value != nil {
		if primes = len(value.Args); mark.text == "_" || slices.ContainsFunc(value.Args, func(n *Node) bool { return !n.Is("'") }) {
			primes = 0
		}
	}
	s := Node{Kind: Script, Args: []*Node{base}}
	if base.Kind == Script && (mark.text == "_" && base.Sub == nil || mark.text != "_" && base.Sup == nil) {
		s = *base
	}
	switch {
	case primes > 0:
		s.Primes += primes
	case len(value.Args) == 0:
		return items
	case mark.text == "_":
		s.Sub = value
	default:
		s.Sup = value
	}
	s.Span = base.Span.Join(p.last)
	if depthOfScripts(&s) > maxNesting {
		s = *faultAt(s.Span, fmt.Sprintf("limit: scripts nest more than %d deep", maxNesting))
	}
	items[len(items)-1] = &s
	return items
}

func depthOfScripts(n *Node) (depth int) {
	for ; n.Kind == Script; n = n.Args[0] {
		depth++
	}
	return depth
}

// atom reads one token with its arguments. Decoration gives no node, and a group gives all of its own.
func (p *parser) atom(font Font) []*Node {
	defer func() { p.nesting-- }()
	if !p.enter() {
		return nil
	}
	if p.peek().text == "{" {
		start := p.peek().span
		return p.bare(p.group(font), start)
	}
	t := p.take()
	text := cmp.Or(synonyms[t.text], t.text)
	one := func(n Node) []*Node { n.Span = t.span.Join(p.last); return []*Node{&n} }
	if dropped, ok := decoration[text]; ok {
		p.skipDecoration(text, dropped)
		return nil
	}
	if inner, ok := fonts[text]; ok {
		p.accept("*")
		if font == Bold && inner == Upright {
			inner = Bold
		}
		return spread(p.group(inner), t.span.Join(p.last))
	}
	if kind, ok := fractions[text]; ok {
		return one(Node{Kind: kind, Args: []*Node{row(p.group(font)), row(p.group(font))}})
	}
	if bar, ok := bars[text]; ok {
		return one(bar)
	}
	switch {
	case len(text) == 1 && isLetter(text[0]) || letters[text] != "":
		return one(Node{Kind: Letter, Text: text, Font: font})
	case isDigit(text):
		return one(Node{Kind: Number, Text: text, Font: font})
	case text == "." && isDigit(p.peek().text) && !p.peek().spaced:
		return one(Node{Kind: Number, Text: "0." + p.number(font).Text})
	case openers[text]:
		return one(Node{Kind: opener, Text: text})
	case closers[text]:
		return one(Node{Kind: closer, Text: text})
	case accents[text] != "":
		return one(Node{Kind: Accent, Text: accents[text], Args: []*Node{row(p.group(font))}})
	case namedFunctions[text]:
		return one(Node{Kind: Word, Text: text[1:]})
	case strings.HasSuffix(text, "intertext"):
		return append(one(Node{Kind: rowBreak}), p.words(t)...)
	case textCommands[text]:
		return p.words(t)
	}
	return p.command(t, text, font)
}

// bare returns the atoms of a group, kept together only where a script is about to apply to them all.
func (p *parser) bare(items []*Node, start source.Span) []*Node {
	if next := p.peek().text; len(items) > 1 && (next == "^" || next == "'") && items[len(items)-1].Kind != closer && items[0].Font != Bold {
		return []*Node{{Kind: Fence, Args: []*Node{row(items)}, Span: start.Join(p.last)}}
	}
	return spread(items, start.Join(p.last))
}

// spread gives a lone atom the span of the group around it.
func spread(items []*Node, span source.Span) []*Node {
	if len(items) == 1 {
		items[0].Span = span
	}
	return items
}

func (p *parser) skipDecoration(command string, arguments int) {
	if overlays[command] && p.peek().text == "<" {
		p.until(">")
	}
	if arguments > 0 {
		p.accept("*")
		p.optional()
	}
	for range arguments {
		p.argument()
	}
}

// joinWords makes one word of each run of upright letters, as in \mathrm{tr} and {\rm tr}.
func joinWords(items []*Node) []*Node {
	upright := func(n *Node) bool { return n.Kind == Letter && n.Font == Upright && len(n.Text) == 1 }
	out := items[:0]
	for i := 0; i < len(items); i++ {
		n, start := items[i], i
		for upright(n) && i+1 < len(items) && upright(items[i+1]) && items[i].Span.End-items[i].Span.Start == items[i+1].Span.End-items[i+1].Span.Start &&
			(n.Span.End-n.Span.Start == 1 || n.Span == items[i+1].Span) {
			i++
		}
		if i > start {
			run := RowOf(items[start : i+1])
			n = &Node{Kind: Word, Text: run.String(), Span: run.Span}
		}
		out = append(out, n)
	}
	return out
}
