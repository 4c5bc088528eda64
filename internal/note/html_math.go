package note

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"github.com/mathvet/mathvet/internal/source"
)

// markupInTeX is what HTML adds to a formula. Any other < is a relation.
var markupInTeX = regexp.MustCompile(`(?i)<br\s*/?>|</?(?:p|span|div|em)(?:\s+[\w-]+="[^"]*")*>|&#?\w+;`)

// addFormula turns entities into their characters, padded to the same length.
func (p *page) addFormula(m mark) {
	for k := range m.parts {
		m.parts[k].Text = markupInTeX.ReplaceAllStringFunc(m.parts[k].Text, func(s string) string {
			meant := ""
			if s[0] == '&' {
				meant = html.UnescapeString(s)
			}
			if len(meant) > len(s) {
				return s
			}
			return meant + strings.Repeat(" ", len(s)-len(meant))
		})
	}
	if m.is(Display) {
		for _, e := range p.elements {
			m.parts[0].Label = cmp.Or(e.label, m.parts[0].Label)
		}
	}
	p.formulas++
	p.mark(m)
}

// bareMath reports whether text is a formula with no delimiters, as Pandoc writes one for KaTeX.
func (p *page) bareMath(at source.Span) (PartKind, bool) {
	if len(p.elements) == 0 {
		return Prose, false
	}
	e, text := p.elements[len(p.elements)-1], strings.TrimSpace(p.text(at))
	return e.math, e.math != Prose && e.tag.End == at.Start && strings.HasPrefix(p.src[at.End:], "</") && !opensFormula.MatchString(text)
}

var (
	opensFormula = regexp.MustCompile(`^(?:\$|\\[(\[])`)
	// equationID matches the id that Sphinx, Quarto or bookdown gives an equation, or a link to it.
	equationID = regexp.MustCompile(`(?:^|#)(?:equation-(.+)|(eq[:-].+))$`)
)

func equationLabel(id string) string {
	if m := equationID.FindStringSubmatch(id); m != nil {
		return m[1] + m[2]
	}
	return ""
}

// element reads an HTML element that holds no prose. A script may be a formula, or set up macros.
func (r *reader) element(tag string, body, at source.Span) mark {
	switch {
	case strings.Contains(tag, "math/tex") && strings.Contains(tag, "display"):
		return r.scriptFormula(Display, at, body)
	case strings.Contains(tag, "math/tex"):
		return r.scriptFormula(Inline, at, body)
	case strings.HasPrefix(strings.ToLower(tag), "<script"):
		r.script(body)
	}
	return mark{at: at}
}

var cdata = regexp.MustCompile(`%?\s*<!\[CDATA\[|%?\]\]>`)

func (r *reader) scriptFormula(kind PartKind, at, body source.Span) mark {
	m := r.formulaMark(kind, at, body)
	for i := range m.parts {
		m.parts[i].Text = blankAll(cdata, m.parts[i].Text)
	}
	return m
}
