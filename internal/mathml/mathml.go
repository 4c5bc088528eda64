// Package mathml typesets formulas in MathML Core, from the syntax tree that mathvet reads.
// Its output needs no script and no style sheet, and all text in it is escaped.
package mathml

import (
	"cmp"
	"html"
	"html/template"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

// Fonts is a CSS font-family that covers the common systems. Browsers stretch brackets only with such a font.
const Fonts = `"Latin Modern Math", "STIX Two Math", "Cambria Math", math`

// Inline typesets TeX within a line. What cannot be parsed is shown as its source.
func Inline(src string) template.HTML {
	return Printer{}.Formula(src, tex.Parse(src, 0, tex.NewMacros()), false)
}

// Display typesets TeX as a block, with its rows aligned at their relation signs.
func Display(src string) template.HTML {
	return Printer{}.Formula(src, tex.Parse(src, 0, tex.NewMacros()), true)
}

// A Printer typesets formulas with marks.
type Printer struct {
	// Over, if set, returns HTML to set over the relation sign at a span, and a class for the sign.
	Over func(sign source.Span) (mark template.HTML, class string)
	// Guilty, if set, picks out the terms that get the class "guilty".
	Guilty func(source.Span) bool
}

// formula is the state of printing one formula.
type formula struct {
	Printer
	src     string
	offset  int
	display bool
}

// Formula typesets the tree that was parsed from src.
func (p Printer) Formula(src string, parsed tex.Formula, display bool) template.HTML {
	f := formula{p, src, parsed.Span.Start, display}
	body := f.layout(parsed.Statements)
	if display {
		return template.HTML(element(`math display="block"`, body))
	}
	return template.HTML(element("math", body))
}

// source returns the text from start to end, as far as it lies within the formula.
func (f *formula) source(start, end int) string {
	end = min(max(end-f.offset, 0), len(f.src))
	return f.src[min(max(start-f.offset, 0), end):end]
}

// element wraps markup in a tag, which may have attributes.
func element(tag string, children ...string) string {
	name, _, _ := strings.Cut(tag, " ")
	return "<" + tag + ">" + strings.Join(children, "") + "</" + name + ">"
}

// leaf is the only way for text to enter the output.
func leaf(tag, text string) string { return element(tag, html.EscapeString(text)) }

func words(text string) string { return leaf("mtext", tex.WithPlainReferences(text)) }

func glyph(text string) string { return cmp.Or(glyphs[text], tex.Glyphs[text], text) }

func space(width string) string { return element(`mspace width="` + width + `"`) }
