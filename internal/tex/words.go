package tex

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex/macro"
)

// words reads \text{…} as a letter, a name or prose. Mathematics in it is read as such if it is all there is, or a relation.
func (p *parser) words(t macro.Token, font Font) []*Node {
	tokens, span := p.Argument()
	p.last = p.last.Join(span)
	stretches := inAndOutOfMath(tokens)
	if len(stretches) == 3 && plainText(stretches[0]) == "" && plainText(stretches[2]) == "" {
		if slices.ContainsFunc(stretches[0], func(t macro.Token) bool { return t.Text == `\boldmath` }) {
			font = Bold
		}
		return spread(p.within(stretches[1], font), t.Span.Join(span))
	}
	var items []*Node
	var prose []macro.Token
	endProse := func() {
		if text := plainText(prose); strings.ContainsFunc(text, unicode.IsLetter) {
			items = append(items, &Node{Kind: Prose, Text: text, Span: macro.Extent(prose)})
		}
		prose = nil
	}
	for i, stretch := range stretches {
		if i%2 == 1 && holdsRelation(stretch) {
			endProse()
			items = append(items, p.within(stretch, Italic)...)
		} else if len(stretch) > 0 {
			prose = append(append(prose, macro.Token{Text: "~"}), stretch...)
		}
	}
	if items == nil {
		return word(t.Text, plainText(tokens), t.Span.Join(span))
	}
	endProse()
	p.last = p.last.Join(span)
	return items
}

// intertext reads words between rows. Their relations are set aside, so that the next row still goes on from the last.
func (p *parser) intertext(t macro.Token) []*Node {
	items := p.words(t, Italic)
	if !slices.ContainsFunc(items, isSign) {
		return items
	}
	for _, s := range statements(items, nil) {
		s.Joint = Beside
		p.asides = append(p.asides, s)
	}
	return nil
}

// inAndOutOfMath cuts text at its dollar signs. The odd stretches are mathematics.
func inAndOutOfMath(tokens []macro.Token) [][]macro.Token {
	stretches, depth := [][]macro.Token{nil}, 0
	for _, t := range tokens {
		switch {
		case depth == 0 && (t.Text == "$" || t.Text == `\(` || t.Text == `\)`):
			stretches = append(stretches, nil)
			continue
		case t.Text == "{":
			depth++
		case t.Text == "}":
			depth--
		}
		stretches[len(stretches)-1] = append(stretches[len(stretches)-1], t)
	}
	return stretches
}

// holdsRelation reports whether a sign stands between two things, outside all brackets.
func holdsRelation(tokens []macro.Token) bool {
	depth := 0
	for i, t := range tokens {
		text := canonical(t.Text)
		switch _, sign := signs[text]; {
		case text == "{" || openers[text]:
			depth++
		case text == "}" || closers[text]:
			depth--
		case sign && depth == 0 && 0 < i && i < len(tokens)-1:
			return true
		}
	}
	return false
}

// plainText returns the words of tokens without their typefaces and spacing. A reference is spelled \eqref{label}.
func plainText(tokens []macro.Token) string {
	var b strings.Builder
	for s := macro.NewStream(tokens); ; {
		t := s.Take()
		_, switched := switches[t.Text]
		switch {
		case t.Text == "":
			return strings.Join(strings.Fields(b.String()), " ")
		case references[t.Text]:
			label, _ := s.Argument()
			b.WriteString(` \eqref{` + macro.Spell(label) + "}")
		case skipDecoration(s, t.Text) || switched || textCommands[t.Text] || spacing[t.Text]:
			b.WriteByte(' ')
		case t.Spaced:
			b.WriteString(" " + t.Text)
		default:
			b.WriteString(t.Text)
		}
	}
}

var spacing = set(`{ } \quad \qquad \mathrm \bfseries \itshape \upshape \sffamily \rmfamily \ttfamily`)

// word returns the node for the text of a command such as \text or \textbf.
func word(command, text string, span source.Span) []*Node {
	n := &Node{Kind: Word, Text: text, Span: span}
	switch {
	case text == "":
		return nil
	case len(text) == 1 && isLetter(text[0]) || letters[text] != "":
		n.Kind, n.Font = Letter, map[string]Font{`\textbf`: Bold, `\textit`: Italic}[command]
		if command != `\textbf` && command != `\textit` {
			n.Font = Upright
		}
	case isDigit(text):
		n.Kind, n.Font = Number, map[string]Font{`\textbf`: Bold}[command]
	case len(text) == 1:
		n.Kind = Operator
	case connectives[strings.ToLower(strings.Trim(text, ",:"))] || strings.Contains(text, " ") || !unicode.IsLetter([]rune(text)[0]):
		n.Kind = Prose
	}
	return []*Node{n}
}

// reference reads \eqref{…} as a word, or plain TeX's \eqno and the number after it as a label.
func (p *parser) reference(t macro.Token) []*Node {
	if t.Text == `\eqno` {
		var number []macro.Token
		for next := p.Peek().Text; next != "" && next != `\end`; next = p.Peek().Text {
			number = append(number, p.take())
		}
		return []*Node{{Kind: label, Text: strings.Trim(macro.Spell(number), "(){} "), Span: t.Span.Join(p.last)}}
	}
	name, span := p.Argument()
	p.last = t.Span.Join(span)
	return []*Node{{Kind: Prose, Text: `\eqref{` + macro.Spell(name) + "}", Span: p.last}}
}

// bracketedLabel reads on from the bracket of bookdown's (\#eq:name), or of (\ref{name}).
func (p *parser) bracketedLabel(open macro.Token) []*Node {
	start := *p.Stream
	if t := p.take(); references[t.Text] {
		if items := p.reference(t); p.Peek().Text == ")" {
			return spread(items, open.Span.Join(p.take().Span))
		}
	} else if ahead := p.Ahead(maxNesting); strings.HasPrefix(macro.Spell(ahead), "eq:") {
		if n := slices.IndexFunc(ahead, func(t macro.Token) bool { return t.Text == ")" }); n >= 0 {
			for range n + 1 {
				p.take()
			}
			return []*Node{{Kind: label, Text: macro.Spell(ahead[:n]), Span: open.Span.Join(p.last)}}
		}
	}
	*p.Stream, p.last = start, open.Span
	return []*Node{{Kind: opener, Text: "(", Span: open.Span}}
}

var referenceInWords = regexp.MustCompile(`\(\\eqref\{([^{}]*)\}\)|\\eqref\{([^{}]*)\}`)

// WithPlainReferences returns words with each \eqref{label} as a reader would write it: (label).
func WithPlainReferences(words string) string {
	return referenceInWords.ReplaceAllString(words, "($1$2)")
}
