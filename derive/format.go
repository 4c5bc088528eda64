package derive

import (
	"cmp"
	"fmt"
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/mathml"
	"github.com/mathvet/mathvet/internal/tex"
)

// The widths of a terminal in characters, and of a page in the letters that typesetWidth counts.
const (
	terminalWidth = 88
	pageWidth     = 66
)

// Text returns the handout in Unicode, for a terminal.
func (d *Derivation) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n%s\n", d.title, strings.Repeat("=", utf8.RuneCountInString(d.title)))
	for _, s := range d.sections {
		fmt.Fprintf(&b, "\n%s\n", s.heading)
		for _, block := range s.blocks {
			if block.chains != nil {
				b.WriteString("\n" + d.textDisplay(block))
				continue
			}
			// No-break spaces hold a formula together while the paragraph is filled.
			line := block.prose.spell(verbatim, func(e *expr.Expr) string { return strings.ReplaceAll(text(e), " ", "\u00a0") })
			b.WriteString("\n" + strings.ReplaceAll(fill(line, "  "), "\u00a0", " "))
		}
	}
	return b.String()
}

func verbatim(s string) string { return s }

func text(e *expr.Expr) string { return expr.Unicode(e) }

func fill(paragraph, indent string) string {
	var lines []string
	for word := range strings.SplitSeq(paragraph, " ") {
		if last := len(lines) - 1; last >= 0 && columns(lines[last]+" "+word) <= terminalWidth {
			lines[last] += " " + word
		} else {
			lines = append(lines, indent+word)
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

// columns counts characters, less the accents that combine with the one before.
func columns(s string) (n int) {
	for _, r := range s {
		if r < 0x300 || r > 0x36f {
			n++
		}
	}
	return n
}

func pad(s string, width int) string { return strings.Repeat(" ", width-columns(s)) }

func (d *Derivation) textDisplay(b block) string {
	margin, widest := 0, 0
	for _, c := range b.chains {
		margin = max(margin, columns(text(c.left)))
	}
	var lines []string
	for _, r := range d.rows(b, terminalWidth-len("      = ")-len(" + const"), textWidth) {
		left, right := "", "____________"
		if r.left != nil {
			left = text(r.left)
		}
		if !r.blank {
			right = r.right(text)
		}
		line := pad(left, margin) + left + " " + cmp.Or(tex.Glyphs[r.sign], r.sign, " ") + " " + right
		lines, widest = append(lines, line), max(widest, columns(line))
	}
	if b.boxed {
		for i, line := range lines {
			lines[i] = "│ " + line + pad(line, widest) + " │"
		}
		rule := strings.Repeat("─", widest+2)
		lines = append(append([]string{"┌" + rule + "┐"}, lines...), "└"+rule+"┘")
	}
	return "    " + strings.Join(lines, "\n    ") + "\n"
}

// texDisplay returns a display without its delimiters.
func (d *Derivation) texDisplay(b block) string {
	rows := d.rows(b, pageWidth, typesetWidth)
	lines := make([]string, len(rows))
	for i, r := range rows {
		left, tab, right := "", "&", `\underline{\hspace{12em}}`
		if r.left != nil {
			left = expr.TeX(r.left) + " "
		}
		if len(rows) == 1 {
			tab = ""
		}
		if !r.blank {
			right = r.right(expr.TeX)
		}
		lines[i] = left + tab + cmp.Or(r.sign, `\quad`) + " " + right + r.end
	}
	body := lines[0]
	if len(lines) > 1 {
		body = "\\begin{aligned}\n" + strings.Join(lines, " \\\\\n") + "\n\\end{aligned}"
	}
	if b.boxed {
		return `\boxed{` + body + "}"
	}
	return body
}

// A markup is how one format spells the parts of a handout.
type markup struct {
	heading, paragraph string
	// given is the directive that goes before a premise.
	given           string
	escape          func(string) string
	inline, display func(tex string) string
}

func (d *Derivation) body(m markup) string {
	var b strings.Builder
	for _, s := range d.sections {
		fmt.Fprintf(&b, m.heading, m.escape(s.heading))
		for _, block := range s.blocks {
			if block.premise {
				b.WriteString(m.given)
			}
			if block.chains != nil {
				b.WriteString(m.display(d.texDisplay(block)))
			} else {
				fmt.Fprintf(&b, m.paragraph, block.prose.spell(m.escape, func(e *expr.Expr) string { return m.inline(expr.TeX(e)) }))
			}
		}
	}
	return b.String()
}

func dollars(tex string) string { return "$" + tex + "$" }

// Markdown returns the handout as a note that mathvet check can verify again.
func (d *Derivation) Markdown() string {
	title := strings.NewReplacer("$", `\$`, "<", `\<`, "*", `\*`).Replace(d.title)
	return "# " + title + "\n" + d.body(markup{
		heading: "\n## %s\n", paragraph: "\n%s\n", given: "\n<!-- mathvet: given -->\n", escape: verbatim, inline: dollars,
		display: func(tex string) string { return "\n$$\n" + tex + "\n$$\n" },
	})
}

var latexEscapes = strings.NewReplacer(`\`, `\textbackslash{}`, "&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`,
	"{", `\{`, "}", `\}`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`)

// LaTeX returns the handout as a whole document, which needs amsmath and amssymb.
func (d *Derivation) LaTeX() string {
	title := d.title
	// pdflatex stops at a letter that its fonts lack.
	if strings.ContainsFunc(title, func(r rune) bool { return r > unicode.MaxLatin1 && !strings.ContainsRune("–—‘’“”", r) }) {
		title = untitled
	}
	return `\documentclass{article}
\usepackage{amsmath,amssymb}
\addtolength{\textwidth}{3cm}
\addtolength{\oddsidemargin}{-1.5cm}
\setlength{\parindent}{0pt}
\begin{document}
\section*{` + latexEscapes.Replace(title) + "}\n" + d.body(markup{
		heading: "\n\\subsection*{%s}\n", paragraph: "%s\n", given: "% mathvet: given\n", escape: latexEscapes.Replace, inline: dollars,
		display: func(tex string) string { return "\\[\n" + tex + "\n\\]\n" },
	}) + "\\end{document}\n"
}

// HTML returns the handout as one page with MathML, which loads nothing else.
func (d *Derivation) HTML() string {
	title := html.EscapeString(d.title)
	return `<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>` + title + `</title>
<style>
:root { color-scheme: light dark }
body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; font: 1.05rem/1.5 Georgia, serif }
h2 { font-size: 1.15rem; margin: 1.8rem 0 0 }
math { font-family: ` + mathml.Fonts + ` }
.display { overflow-x: auto; padding: .3rem 0 }
</style>
<h1>` + title + "</h1>\n" + d.body(markup{
		heading: "<h2>%s</h2>\n", paragraph: "<p>%s</p>\n", escape: html.EscapeString,
		inline:  func(tex string) string { return string(mathml.Inline(tex)) },
		display: func(tex string) string { return `<div class="display">` + string(mathml.Display(tex)) + "</div>\n" },
	}) + "</html>\n"
}
