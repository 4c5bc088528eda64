package tex

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// command reads the commands that give a formula its structure, and the operators.
func (p *parser) command(t token, text string, font Font) []*Node {
	one := func(n Node) []*Node { n.Span = t.span.Join(p.last); return []*Node{&n} }
	switch text {
	case `\left`, `\right`:
		return p.sized(t)
	case `\sqrt`:
		degree, ok := p.optional()
		root := Node{Kind: Root, Args: []*Node{row(p.group(font))}}
		if ok {
			p.unread(slices.Concat([]token{{text: "{"}}, degree, []token{{text: "}"}}))
			root.Args = append(root.Args, row(p.group(font)))
		}
		return one(root)
	case `\overset`, `\stackrel`, `\underset`:
		return p.stacked(t, font)
	case `\xrightarrow`:
		p.optional()
		p.argument()
		return one(Node{Kind: Operator, Text: `\mapsto`})
	case `\underbrace`, `\overbrace`:
		return p.braced(font)
	case `\boxed`, `\fbox`:
		items := p.group(font)
		p.boxes = append(p.boxes, t.span.Join(p.last))
		return items
	case `\label`, `\tag`:
		p.accept("*")
		name, _ := p.argument()
		return one(Node{Kind: label, Text: strings.TrimSpace(spell(name))})
	case `\begin`:
		return p.environment(t, font)
	case `\\`, `\cr`, `\newline`:
		if p.accept("*"); !p.peek().spaced && len(*p.stream) > 2 && p.peek().text == "[" && length.MatchString(spell(p.ahead(10))) {
			p.optional()
		}
		return one(Node{Kind: rowBreak})
	case "&":
		return one(Node{Kind: columnBreak})
	case `\quad`, `\qquad`:
		return one(Node{Kind: wideSpace})
	case `\prime`:
		return one(Node{Kind: Operator, Text: "'"})
	case `\not`:
		if p.take().text == "=" {
			text = `\neq`
		}
	case "}", `\end`:
		return []*Node{faultAt(t.span, "syntax: "+text+" closes nothing")}
	case ":", "=":
		if other := map[string]string{":": "=", "=": ":"}[text]; p.peek().text == other {
			text += p.take().text
		}
	case ".":
		for p.peek().text == "." {
			p.take()
			text = `\dots`
		}
	default:
		if len(text) > 2 && Glyphs[text] == "" {
			return []*Node{faultAt(t.span, "unknown command: "+text+" has no definition that could be found")}
		}
	}
	return one(Node{Kind: Operator, Text: text})
}

var length = regexp.MustCompile(`^\[ ?-?[\d.]+ ?(pt|em|ex|mm|cm|in|mu) ?\]`)

func (p *parser) ahead(count int) []token {
	tokens := slices.Clone((*p.stream)[max(0, len(*p.stream)-count):])
	slices.Reverse(tokens)
	return tokens
}

// sized reads \left or \right, which tell which way a bar faces.
func (p *parser) sized(t token) []*Node {
	if p.accept(".") {
		return nil
	}
	items := p.group(Italic)
	if len(items) == 1 {
		n := items[0]
		n.Span = n.Span.Join(t.span)
		if angle := map[string]string{"<": `\langle`, ">": `\rangle`}[n.Text]; angle != "" {
			n.Text, n.Kind = angle, map[string]Kind{"<": opener, ">": closer}[n.Text]
		}
		if n.Is("|", `\|`) {
			n.Close = t.text
		}
	}
	return items
}

// stacked reads one thing set over or under another: a note on a sign, or the variable of a minimum.
func (p *parser) stacked(t token, font Font) []*Node {
	note, _ := p.argument()
	items := p.group(font)
	span := t.span.Join(p.last)
	if len(items) == 1 && items[0].Kind == Operator && items[0].Text != `\sum` {
		items[0].Span, items[0].Close = span, strings.TrimSpace(spell(note))
		return items
	}
	if len(items) > 0 && t.text == `\underset` && items[len(items)-1].Kind != Letter && items[len(items)-1].Kind != closer {
		p.unread(slices.Concat([]token{{text: "_", span: span}, {text: "{", span: span}}, note, []token{{text: "}", span: span}}))
	}
	return items
}

// braced reads \underbrace{…}_{caption}. A caption that is one symbol may be naming what stands over it.
func (p *parser) braced(font Font) []*Node {
	items := p.group(font)
	if !p.accept("_") && !p.accept("^") {
		return items
	}
	caption := slices.DeleteFunc(p.group(Italic), func(n *Node) bool { return n.Is("=", ":=", "=:", `\equiv`) })
	if len(caption) == 1 && (caption[0].Base().Kind == Letter || caption[0].Base().Kind == Accent) && len(items) > 1 {
		named := side(slices.Clone(items))
		p.captions = append(p.captions, Statement{Span: named.Span, Joint: Beside, Caption: true,
			Sides: []*Node{named, side(caption)}, Signs: []Sign{{Kind: DefinedAs}}})
	}
	return items
}

var markup = regexp.MustCompile(`\\(?:[,;:!]|q?quad|text[a-z]*|mathrm|rm|bf|it)|[{}$~]`)

// words reads \text{…} as a letter, a name or prose.
func (p *parser) words(t token) []*Node {
	tokens, span := p.argument()
	p.last = p.last.Join(span)
	text := strings.Join(strings.Fields(markup.ReplaceAllString(spell(tokens), " ")), " ")
	n := &Node{Kind: Word, Text: text, Span: t.span.Join(span)}
	switch {
	case text == "":
		return nil
	case len(text) == 1 && isLetter(text[0]) || letters[text] != "":
		n.Kind, n.Font = Letter, map[string]Font{`\textbf`: Bold, `\textit`: Italic}[t.text]
		if t.text != `\textbf` && t.text != `\textit` {
			n.Font = Upright
		}
	case isDigit(text):
		n.Kind, n.Font = Number, map[string]Font{`\textbf`: Bold}[t.text]
	case len(text) == 1:
		n.Kind = Operator
	case connectives[strings.ToLower(strings.Trim(text, ",:"))] || strings.Contains(text, " ") || !unicode.IsLetter([]rune(text)[0]):
		n.Kind = Prose
	}
	return []*Node{n}
}

// environment reads \begin{…} to \end{…}. The rows of a layout join the list around it.
func (p *parser) environment(begin token, font Font) []*Node {
	tokens, _ := p.argument()
	name := strings.TrimSuffix(strings.TrimSpace(spell(tokens)), "*")
	arguments, isLayout := layouts[name]
	brackets, isTable := tables[name]
	if name == "array" || name == "subarray" {
		p.optional()
		arguments = 1
	}
	if ahead := spell(p.ahead(3)); ahead == "[t]" || ahead == "[b]" || ahead == "[r]" {
		p.optional()
	}
	for range arguments {
		p.argument()
	}
	items := p.list(font, `\end`)
	_, end := p.argument()
	p.last = p.last.Join(end)
	span := begin.span.Join(p.last)
	switch {
	case isLayout || name == "array" && p.nesting == 1 && p.peek().text == "" && slices.ContainsFunc(items, isSign):
		return items
	case !isTable:
		return []*Node{faultAt(span, "syntax: the environment "+name+" is not known")}
	}
	table := tableOf(items)
	if table.Span = span; strings.HasSuffix(name, "cases") {
		table.Text = "cases"
	}
	if brackets[0] == "" {
		return []*Node{table}
	}
	return []*Node{{Kind: Fence, Text: brackets[0], Close: brackets[1], Args: []*Node{RowOf([]*Node{table})}, Span: span}}
}

// tableOf cuts items into cells, and fills short rows with empty ones.
func tableOf(items []*Node) *Node {
	table := &Node{Kind: Table, Text: "matrix"}
	var rows [][][]*Node
	for _, line := range cut(items, rowBreak) {
		if len(line) > 0 {
			rows = append(rows, cut(line, columnBreak))
			table.Cols = max(table.Cols, len(rows[len(rows)-1]))
		}
	}
	if len(rows)*table.Cols > maxTokens {
		return faultAt(RowOf(items).Span, "limit: the table has too many cells")
	}
	for _, cells := range rows {
		for _, cell := range append(cells, make([][]*Node, table.Cols-len(cells))...) {
			table.Args = append(table.Args, row(cell))
		}
	}
	return table
}

func cut(items []*Node, at Kind) [][]*Node {
	pieces := [][]*Node{nil}
	for _, n := range items {
		if n.Kind == at {
			pieces = append(pieces, nil)
		} else {
			pieces[len(pieces)-1] = append(pieces[len(pieces)-1], n)
		}
	}
	return pieces
}
