package tex

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex/macro"
)

// parse turns the expanded tokens of one formula, or of one slide of it, into statements.
func parse(tokens []macro.Token) []Statement {
	p := parser{Stream: macro.NewStream(tokens)}
	items := p.list(Italic, "")
	if p.tooDeep != nil {
		items = []*Node{p.tooDeep}
	}
	return slices.Concat(statements(items, p.boxes), p.asides)
}

// A parser turns tokens into a flat list of atoms. Brackets are paired later, since they may span rows and groups.
type parser struct {
	*macro.Stream
	nesting int
	tooDeep *Node
	last    source.Span
	boxes   []source.Span
	// lefts holds the bracket of each \left that is open.
	lefts []string
	// asides are the statements that stand outside the rows: under a brace, or in words between them.
	asides []Statement
}

func (p *parser) take() macro.Token {
	t := p.Take()
	p.last = cmp.Or(t.Span, p.last)
	return t
}

// enter counts one level of nesting, and gives up on the formula past the limit.
func (p *parser) enter() bool {
	if p.nesting++; p.nesting > maxNesting {
		p.tooDeep = brokenAt(p.last, fmt.Sprintf("limit: groups nest more than %d deep", maxNesting))
		p.Stream = macro.NewStream(nil)
	}
	return p.tooDeep == nil
}

// list reads atoms up to end, which it takes too.
func (p *parser) list(font Font, end string) []*Node {
	var items []*Node
	for opening := p.last; ; {
		switch t := p.Peek(); {
		case t.Kind == macro.Fault:
			items = append(items, p.atom(font)...)
		case t.Text == end:
			p.take()
			return joinWords(items)
		case t.Text == "" || t.Text == `\end` && end == "}":
			if end == "}" {
				return append(items, brokenAt(opening, "syntax: unclosed brace"))
			}
			return append(items, brokenAt(opening, "syntax: unclosed environment"))
		case t.Text == "^" || t.Text == "_" || t.Text == "'":
			items = p.script(joinWords(items))
		case t.Text == `\right` && p.endsCases(items):
			items = p.asCases(items)
		case infixes[t.Text] != Row:
			p.take()
			if !p.enter() {
				return nil
			}
			below := p.list(font, end)
			p.nesting--
			n := &Node{Kind: infixes[t.Text], Args: []*Node{row(items), row(below)}, Span: opening.Join(t.Span).Join(p.last)}
			if n.Kind == Table {
				n.Text, n.Cols = "matrix", 1
			}
			return []*Node{n}
		case isDigit(t.Text):
			items = append(items, p.number(font))
		default:
			if switched, ok := switches[t.Text]; ok {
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
	for {
		if p.Peek().Text == "{" && digits.Len() > 0 && digits.String() != "0" && thousands.MatchString(macro.Spell(p.Ahead(7))) {
			p.Argument()
		}
		t := p.Peek()
		point := t.Text == "." && isDigit(p.second().Text) && !strings.Contains(digits.String(), ".")
		if !isDigit(t.Text) && !point {
			n.Text = digits.String()
			return n
		}
		digits.WriteString(t.Text)
		n.Span = n.Span.Join(p.take().Span)
	}
}

// second returns the token after the next.
func (p *parser) second() macro.Token {
	ahead := *p.Stream
	ahead.Take()
	return ahead.Take()
}

// within reads tokens that have been taken already, as one group.
func (p *parser) within(tokens []macro.Token, font Font) []*Node {
	p.Unread(slices.Concat([]macro.Token{{Text: "{"}}, tokens, []macro.Token{{Text: "}"}}))
	return p.group(font)
}

// group reads one argument: a group, or a single atom.
func (p *parser) group(font Font) []*Node {
	switch p.Peek().Text {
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
	if len(items) == 0 || items[len(items)-1].Kind >= rowBreak || items[len(items)-1].Kind == opener {
		items = append(items, &Node{Kind: Row, Span: mark.Span})
	}
	base := items[len(items)-1]
	var value *Node
	if mark.Text != "'" {
		value = row(p.group(Italic))
		value.Span = mark.Span.Join(p.last)
	}
	primes := 1
	if value != nil {
		if primes = len(value.Args); mark.Text == "_" || slices.ContainsFunc(value.Args, func(n *Node) bool { return !n.Is("'") }) {
			primes = 0
		}
	}
	s := Node{Kind: Script, Args: []*Node{base}}
	if base.Kind == Script && (mark.Text == "_" && base.Sub == nil || mark.Text != "_" && base.Sup == nil) {
		s = *base
	}
	switch {
	case primes > 0:
		s.Primes += primes
	case len(value.Args) == 0:
		return items
	case mark.Text == "_":
		s.Sub = value
	default:
		s.Sup = value
	}
	s.Span = base.Span.Join(p.last)
	if depthOfScripts(&s) > maxNesting {
		s = *brokenAt(s.Span, fmt.Sprintf("limit: scripts nest more than %d deep", maxNesting))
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
	if p.Peek().Text == "{" {
		start := p.Peek().Span
		// In "2 {}^t A" the script stands before A, and not on the 2.
		if ahead := p.Ahead(3); ahead[0].Spaced && len(ahead) == 3 && ahead[1].Text == "}" && (ahead[2].Text == "^" || ahead[2].Text == "_") {
			p.group(font)
			return []*Node{{Kind: Row, Span: start.Join(p.last)}}
		}
		return p.bare(p.group(font), start)
	}
	t := p.take()
	text := canonical(t.Text)
	one := func(n Node) []*Node { n.Span = t.Span.Join(p.last); return []*Node{&n} }
	if t.Kind == macro.Fault {
		return []*Node{brokenAt(t.Span, t.Name)}
	}
	switch isSpace, isWide := p.gap(t); {
	case isWide:
		return one(Node{Kind: wideSpace, Text: t.Text})
	case isSpace, skipDecoration(p.Stream, text):
		return nil
	}
	if inner, ok := fonts[text]; ok {
		p.Accept("*")
		if font == Bold && inner == Upright {
			inner = Bold
		}
		return spread(p.group(inner), t.Span.Join(p.last))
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
	case text == "." && isDigit(p.Peek().Text) && !p.Peek().Spaced:
		return one(Node{Kind: Number, Text: "0." + p.number(font).Text})
	case text == "(" && (p.Peek().Text == `\#` || references[p.Peek().Text]):
		return p.bracketedLabel(t)
	case openers[text]:
		return one(Node{Kind: opener, Text: text})
	case closers[text]:
		return one(Node{Kind: closer, Text: text})
	case accents[text] != "":
		return one(Node{Kind: Accent, Text: accents[text], Args: []*Node{row(p.group(font))}})
	case namedFunctions[text]:
		return one(Node{Kind: Word, Text: text[1:]})
	case strings.HasSuffix(text, "intertext"):
		return append(one(Node{Kind: rowBreak}), p.intertext(t)...)
	case textCommands[text]:
		return p.words(t, font)
	case references[text] || text == `\eqno`:
		return p.reference(t)
	}
	return p.command(t, text, font)
}

// bare returns the atoms of a group, kept together only where a script is about to apply to them all.
func (p *parser) bare(items []*Node, start source.Span) []*Node {
	if next := p.Peek().Text; len(items) > 1 && (next == "^" || next == "'") && items[len(items)-1].Kind != closer && items[0].Font != Bold {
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
