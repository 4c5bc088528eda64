package note

import (
	"regexp"
	"strings"
)

var (
	// shortcode matches an include of Quarto or Jekyll.
	shortcode = regexp.MustCompile(`^(?:\{\{<\s*include\s+["']?([^\s"'>]+)["']?\s*>\}\}|\{%-?\s*include(_relative)?\s+([\w./-]+)(?:\s[^%]*)?-?%\})`)
	// tag matches a tag of Liquid or a shortcode of Hugo.
	tag = regexp.MustCompile(`^\{(?:%-?|\{<)\s*(/?\w+)([^%>]*)(?:%|>\})\}`)
	// rawTag keeps Liquid from reading the braces of TeX.
	rawTag = regexp.MustCompile(`\{%-?\s*(?:end)?raw\s*-?%\}`)
)

// A pairedTag is one that a second tag closes, with no Markdown between them.
type pairedTag struct {
	// kind is Inline or Display for mathematics, and Prose for what is not read.
	kind    PartKind
	closing string
}

var pairedTags = map[string]pairedTag{
	"comment": {Prose, "endcomment"}, "highlight": {Prose, "endhighlight"},
	"math": {Display, "endmath"}, "m": {Inline, "em"}, "latex": {Inline, "endlatex"}, "katex": {Inline, "endkatex"},
}

// template reads what a site generator replaces before Markdown sees it, and returns where it ends, or i.
func (m *markdown) template(i int) int {
	end := m.page.End
	if strings.HasPrefix(m.src[i:end], "{/*") && m.doc.format == mdxFormat {
		if j := m.find("*/}", i, end); j >= 0 {
			at := span(i, j+len("*/}"))
			return m.keepAside(mark{at: at, parts: m.directive(at, span(i+len("{/*"), max(j, i+len("{/*"))))})
		}
	}
	if !strings.HasPrefix(m.src[i:end], "{%") && !strings.HasPrefix(m.src[i:end], "{{<") {
		return i
	}
	if s := m.match(shortcode, i, end); s != nil {
		inc := Include{Path: s[1] + s[3], Span: span(i, i+len(s[0]))}
		if s[3] != "" && s[2] == "" { // Jekyll's includes may come from a theme
			inc.Kind, inc.Optional = Partial, true
		}
		m.include(inc, false)
		return m.keepAside(mark{at: inc.Span})
	}
	opening := m.match(tag, i, end)
	if opening == nil || pairedTags[opening[1]].closing == "" {
		return i
	}
	pair, start := pairedTags[opening[1]], i+len(opening[0])
	for j := m.find("{", start, end); j >= 0; j = m.find("{", j+1, end) {
		m.spend(400)
		if closing := m.match(tag, j, end); closing != nil && (closing[1] == pair.closing || closing[1] == "/"+opening[1]) {
			at, body := span(i, j+len(closing[0])), span(start, j)
			switch {
			case pair.kind == Prose:
				return m.keepAside(mark{at: at, parts: m.directive(at, body)})
			case strings.Contains(m.text(body), "$"): // the tags only shield formulas that have their own delimiters
				return i
			case strings.Contains(opening[2], "display"):
				pair.kind = Display
			}
			m.keepFormula(m.formulaMark(pair.kind, at, body))
			return at.End
		}
	}
	return i
}
