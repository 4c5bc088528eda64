package note

import (
	"cmp"
	"regexp"
	"strings"
)

// opening returns m with its formulas opening at the offset of the fence or directive that holds them.
func (m mark) opening(offset int) mark {
	for i := range m.parts {
		m.parts[i].Opening = offset
	}
	return m
}

// FormulaAt returns the formula that holds an offset, as a block and the index of a part, or -1.
func (d *Document) FormulaAt(offset int) (Block, int) {
	for _, b := range d.Blocks {
		for i, p := range b.Parts {
			if p.IsFormula() && p.Span.Start <= offset && offset < p.Span.End {
				return b, i
			}
		}
	}
	return Block{}, -1
}

// lineOpening matches what may stand before the text of a line: indentation, and the marks of quotations and list items.
var lineOpening = regexp.MustCompile(`^(?:[ \t>]|[-*+][ \t]|(?:\d+|#)[.)][ \t])*$`)

// Directive returns the edit that puts a directive before the formula at an offset, and leaves the page as it looks.
func (d *Document) Directive(offset int, words string) (Edit, bool) {
	b, i := d.FormulaAt(offset)
	if i < 0 {
		return Edit{}, false
	}
	formula, comment, f := b.Parts[i], d.Comment(words), cmp.Or(d.format, markdownFormat)
	at := formula.Opening
	if f.family == RST && formula.Kind == Inline { // where a comment is a block
		at = b.Span.Start
	}
	for at < offset && (d.Text[at] == ' ' || d.Text[at] == '\t') {
		at++
	}
	line := d.Line(at)
	lead, end := d.Text[line.Start:at], "\n"
	if strings.Contains(d.Text, "\r\n") {
		end = "\r\n"
	}
	startsLine := lineOpening.MatchString(lead) && b.Kind != Row
	margin := strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, lead)
	switch {
	case f.family == RST:
		comment += end + end + margin
	case f.family == LaTeX:
		comment += end + lead[:len(lead)-len(strings.TrimLeft(lead, " \t"))]
	case !startsLine:
		comment += " "
	case formula.Kind == Inline && i > 0 && b.Parts[i-1].Span.Start < line.Start:
		// A comment at the start of a line would end the paragraph, so it ends the line before.
		at = len(strings.TrimRight(d.Text[:line.Start], " \t\r\n\\"))
		comment = " " + comment
	default:
		comment += end + margin
	}
	return Edit{span(at, at), comment}, true
}
