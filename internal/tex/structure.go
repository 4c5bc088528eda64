package tex

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/tex/macro"
)

// command reads the commands that give a formula its structure, and the operators.
func (p *parser) command(t macro.Token, text string, font Font) []*Node {
	one := func(n Node) []*Node { n.Span = t.Span.Join(p.last); return []*Node{&n} }
	switch text {
	case `\left`, `\right`:
		t.Text = text
		return p.sized(t)
	case `\sqrt`:
		degree, ok := p.Optional()
		root := Node{Kind: Root, Args: []*Node{row(p.group(font))}}
		if ok {
			root.Args = append(root.Args, row(p.within(degree, font)))
		}
		return one(root)
	case `\overset`, `\stackrel`, `\underset`:
		t.Text = text
		return p.stacked(t, font)
	case `\@opaque`:
		tokens, span := p.Argument()
		return []*Node{{Kind: Operator, Text: "‹" + macro.Spell(tokens) + "›", Span: t.Span.Join(span)}}
	case "`", `\Sexpr`:
		if n := p.computed(t); n != nil {
			return []*Node{n}
		}
	case `\underbrace`, `\overbrace`:
		p.Optional()
		return p.braced(font)
	case `\boxed`:
		items := p.group(font)
		p.boxes = append(p.boxes, t.Span.Join(p.last))
		return items
	case `\label`, `\tag`:
		p.Accept("*")
		name, _ := p.Argument()
		return one(Node{Kind: label, Text: macro.Spell(name)})
	case `\begin`:
		return p.environment(t, font)
	case `\\`:
		p.Accept("*")
		skipOption(p.Stream, length)
		return one(Node{Kind: rowBreak})
	case "&":
		return one(Node{Kind: columnBreak})
	case `\quad`, `\qquad`:
		return one(Node{Kind: wideSpace})
	case `\prime`:
		return one(Node{Kind: Operator, Text: "'"})
	case `\not`:
		p.Accept(`\!`)
		if p.take().Text == "=" {
			text = `\neq`
		}
	case "}", `\end`:
		return []*Node{faultAt(t.Span, "syntax: "+text+" closes nothing")}
	case ":", "=", "<", ">", "-":
		if sign := digraphs[text+p.Peek().Text]; sign != "" && (!p.Peek().Spaced || strings.Contains(sign, ":")) {
			p.take()
			text = sign
		}
	case ".":
		for p.Peek().Text == "." {
			p.take()
			text = `\dots`
		}
	default:
		if len(text) > 1 && text[0] == '\\' && (isLetter(text[1]) || text[1] == '@') && Glyphs[text] == "" {
			return []*Node{faultAt(t.Span, "unknown command: "+text+" has no definition that could be found")}
		}
	}
	return one(Node{Kind: Operator, Text: text})
}

// sized reads \left or \right, which tell which way a bar faces.
func (p *parser) sized(t macro.Token) []*Node {
	if t.Text == `\left` {
		p.lefts = append(p.lefts, canonical(p.Peek().Text))
	} else {
		p.lefts = p.lefts[:max(0, len(p.lefts)-1)]
	}
	if p.Accept(".") {
		return nil
	}
	items := p.group(Italic)
	if len(items) == 1 {
		n := items[0]
		n.Span = n.Span.Join(t.Span)
		if angle := map[string]string{"<": `\langle`, ">": `\rangle`}[n.Text]; angle != "" {
			n.Text, n.Kind = angle, map[string]Kind{"<": opener, ">": closer}[n.Text]
		}
		if n.Is("|", `\|`) {
			n.Close = t.Text
		}
	}
	return items
}

// stacked reads one thing set over or under another: a note on a sign, a mark on a letter, or the variable of a minimum.
func (p *parser) stacked(t macro.Token, font Font) []*Node {
	note, _ := p.Argument()
	items := p.group(font)
	span := t.Span.Join(p.last)
	if len(items) == 1 && items[0].Kind == Operator && items[0].Text != `\sum` {
		items[0].Span, items[0].Close = span, macro.Spell(note)
		return items
	}
	if mark := macro.Spell(note); len(items) == 1 && items[0].Kind == Letter && len(note) == 1 && (Glyphs[mark] != "" && letters[mark] == "" || mark == "*") {
		return []*Node{{Kind: Accent, Text: t.Text[1:] + "{" + mark + "}", Args: []*Node{RowOf(items)}, Span: span}}
	}
	if len(items) > 0 && t.Text == `\underset` && items[len(items)-1].Kind != Letter && items[len(items)-1].Kind != closer {
		p.Unread(slices.Concat([]macro.Token{{Text: "_", Span: span}, {Text: "{", Span: span}}, note, []macro.Token{{Text: "}", Span: span}}))
	}
	return items
}

// braced reads \underbrace{…}_{caption}. A caption that is one symbol may be naming what stands over it.
func (p *parser) braced(font Font) []*Node {
	items := p.group(font)
	if !p.Accept("_") && !p.Accept("^") {
		return items
	}
	caption := slices.DeleteFunc(p.group(Italic), func(n *Node) bool { return n.Is("=", ":=", "=:", `\equiv`) })
	if len(caption) == 1 && (caption[0].Base().Kind == Letter || caption[0].Base().Kind == Accent) && len(items) > 1 {
		named := side(slices.Clone(items))
		p.asides = append(p.asides, Statement{Span: named.Span, Joint: Beside, Caption: true,
			Sides: []*Node{named, side(caption)}, Signs: []Sign{{Kind: DefinedAs}}})
	}
	return items
}

// computed reads code that the page's toolchain replaces with its value: `r x`, `{python} x` or \Sexpr{x}.
func (p *parser) computed(t macro.Token) *Node {
	if t.Text == "`" {
		if next := p.Peek(); next.Spaced || next.Text == "`" {
			return nil
		}
		p.Unread([]macro.Token{t})
		if code, span := p.Enclosed("`", "`"); !span.IsZero() {
			p.last = span
			return &Node{Kind: Computed, Text: macro.Spell(code), Span: span}
		}
		p.Take()
		return nil
	}
	code, span := p.Argument()
	p.last = t.Span.Join(span)
	return &Node{Kind: Computed, Text: macro.Spell(code), Span: p.last}
}
