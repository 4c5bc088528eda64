package note

import (
	"regexp"
	"strings"

	"github.com/mathvet/mathvet/internal/tex/macro"
)

var (
	quotePrefix = regexp.MustCompile(`\n[ \t>]*>`)
	// displayLabel matches a label after a display, in MyST, Quarto and d2l.
	displayLabel = regexp.MustCompile("^(?:[ \t]*\\(([\\w:.-]+)\\)[ \t]*(?:\n|$)|\\s*\\{#([^\\s{}]+)[^{}]*\\}|\\s*:eqlabel:`([^`]*)`)")
	// blockStart matches a line that would not interrupt a paragraph, but does follow a display.
	blockStart = regexp.MustCompile(`^(?:[ \t]*\n[ \t]*(?:\d+[.)][ \t]|---|===)|\d+\. )`)
	// inlineCode matches R or Python whose value the page shows.
	inlineCode = regexp.MustCompile("`(?:r|\\{(?:r|python|julia)\\}|python)[ #][^`]+`")
	texCommand = regexp.MustCompile(`^\\(begin|end)\s*\{([^{}]*)\}|^\\[a-zA-Z]+`)
)

func (m *markdown) scanFormula(i int) int {
	k, ok := m.formula(i, m.page.End, dialect{escapes: true})
	if !ok {
		return max(k.at.End, m.rawCommand(i))
	}
	if k.is(Display) {
		if l := m.match(displayLabel, k.at.End, m.page.End); l != nil {
			k.parts[0].Label = l[1] + l[2] + l[3]
			k.at.End += len(strings.TrimSuffix(l[0], "\n"))
		}
	}
	if len(k.parts) > 0 && k.parts[0].IsFormula() && !m.doc.format.pandoc {
		k.parts[0].Text = m.unescaped(k.parts[0].Text, strings.HasPrefix(m.src[i:], `\\`))
	}
	m.keepFormula(k)
	return k.at.End
}

func (m *markdown) keepFormula(k mark) {
	for i := range k.parts {
		text := &k.parts[i].Text
		if m.inQuotation(k.at.Start) {
			*text = blankAll(quotePrefix, *text)
		}
		if strings.Contains(*text, "{%") {
			*text = blankAll(rawTag, *text)
		}
		if strings.Contains(*text, "`") {
			*text = inlineCode.ReplaceAllStringFunc(*text, inertCode.Replace)
		}
	}
	m.keep(k)
	if k.is(Display) && m.match(blockStart, k.at.End, m.page.End) != nil {
		copy(m.mask[k.at.End-2:], "\n\n")
	}
}

// inertCode keeps TeX from acting on the characters of code.
var inertCode = strings.NewReplacer("%", ".", `\`, ".", "{", "(", "}", ")")

func (m *markdown) inQuotation(i int) bool {
	return strings.Contains(m.match(linePrefix, m.line(i).Start, i)[0], ">")
}

var (
	// escapedMark matches an underscore or a star that is escaped for Markdown, or a name or a blank in which TeX needs that escape.
	escapedMark = regexp.MustCompile(`\\(?:text[a-z]*|math(?:rm|tt|sf|it)|operatorname|mbox)\{[^{}]*\}|\\[a-zA-Z]+|[a-zA-Z]{3,}\\_[a-zA-Z]{2,}|(?:\\_){2,}|\\.`)
	// doubledEscape matches what a formula holds only if its backslashes are doubled for Markdown.
	doubledEscape = regexp.MustCompile(`(?:^|[^\\])\\\\[}]|\\(?:left|right)\\\\`)
	// indexedNorm matches the end of a norm with a subscript, which no one would write with single bars.
	indexedNorm = regexp.MustCompile(`\\\|(?:\^\{?\w\}?)?_`)
)

// unescaped returns what the renderer sees of a formula that Markdown has read first, padded to the same length.
func (m *markdown) unescaped(tex string, doubled bool) string {
	doubled = doubled || strings.Contains(tex, `\\{`) && doubledEscape.MatchString(tex)
	if doubled {
		tex = strings.NewReplacer(`\\\\`, `  \\`, `\\ `, `\\ `, "\\\\\n", "\\\\\n", `\\`, ` \`).Replace(tex)
	}
	// In a table of GitHub, kramdown or MyST a bar must be escaped, even in a formula.
	if m.inTable && m.doc.cells == nil && !strings.Contains(strings.ReplaceAll(tex, `\|`, ""), "|") && !indexedNorm.MatchString(tex) {
		tex = strings.ReplaceAll(tex, `\|`, "| ")
	}
	if !strings.Contains(tex, `\_`) && !strings.Contains(tex, `\*`) {
		return tex
	}
	return escapedMark.ReplaceAllStringFunc(tex, func(s string) string {
		if s == `\_` || s == `\*` {
			return " " + s[1:]
		}
		return s
	})
}

// rawCommand reads LaTeX that stands outside any formula, which Pandoc passes on: a definition, an include,
// a theorem, or a display that an author's macro opens. It returns where that ends, or i.
func (m *markdown) rawCommand(i int) int {
	command := m.match(texCommand, i, m.page.End)
	if command == nil {
		return i
	}
	macros, written, environment := m.State.Macros, command[0], command[2]
	if kind := theoremOfEnvironment(macros.AliasOf(environment) + " " + environment); kind != "" {
		at := span(i, i+len(written))
		m.found = append(m.found, Block{Kind: map[string]BlockKind{"begin": Begin, "end": End}[command[1]], Label: kind, Span: at})
		return m.keepAside(mark{at: at})
	}
	_, includes := includers[written[1:]]
	if !macro.Defines(written) && !includes && !macros.Has(written) && declarers[written[1:]] == (declarer{}) {
		return i
	}
	l := newLaTeX(m.reader, span(i, m.page.End))
	t := l.in.Next()
	for t.Kind == macro.Boundary && !l.in.Idle() {
		t = l.in.Next()
	}
	switch {
	case t.Kind == macro.Definition:
		return m.keepAside(mark{at: t.Span, parts: []Part{{Kind: Macros, Text: withoutComments(m.text(t.Span)), Span: t.Span}}})
	case t.Text == `\[` || t.Text == "$" && l.in.Peek().Text == "$" || t.Text == `\begin` && mathEnvironments[strings.TrimSuffix(t.Name, "*")]:
		k, ok := l.formulaAt(t)
		m.spend(l.in.Offset() - i)
		if k.at.Start = i; ok {
			m.keepFormula(k)
			return k.at.End
		}
	case t.Written() && t.IsCommand() && l.declaration(t):
		return m.keepAside(mark{at: span(i, l.in.Offset())})
	}
	return i
}
