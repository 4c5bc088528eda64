package handout

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/mathml"
	"github.com/mathvet/mathvet/internal/tex"
)

const terminalWidth = 88

// Untitled is the title of a handout whose own cannot be printed.
const Untitled = "A Bayesian model, worked through"

// Text returns the handout in Unicode, for a terminal.
func (h *Handout) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n%s\n", h.Title, strings.Repeat("=", utf8.RuneCountInString(h.Title)))
	for _, s := range h.Sections {
		fmt.Fprintf(&b, "\n%s\n", s.Heading.spell(verbatim, func(e *expr.Expr) string { return expr.Unicode(h.customary(e)) }))
		for _, block := range s.Blocks {
			if block.Chains != nil {
				b.WriteString("\n" + h.textDisplay(block))
				continue
			}
			// No-break spaces hold a formula together while the paragraph is filled.
			line := block.Prose.spell(verbatim, func(e *expr.Expr) string { return strings.ReplaceAll(expr.Unicode(h.customary(e)), " ", "\u00a0") })
			b.WriteString("\n" + strings.ReplaceAll(fill(line, "  "), "\u00a0", " "))
		}
	}
	return b.String()
}

func verbatim(s string) string { return s }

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

func pad(s string, width int) string { return strings.Repeat(" ", max(0, width-columns(s))) }

func (h *Handout) textDisplay(b Block) string {
	rows, margin, widest := h.rows(b, terminal), 0, 0
	for _, r := range rows {
		margin = max(margin, columns(r.left))
	}
	var lines []string
	for _, r := range rows {
		line := pad(r.left, margin) + r.left + " " + cmp.Or(tex.Glyphs[r.sign], r.sign, " ") + " " + r.right
		if r.sign == hanging {
			line = r.right
		}
		lines, widest = append(lines, line), max(widest, columns(line))
	}
	// A reason stands to the right of its line, or below it where there is no room.
	for i, r := range slices.Backward(rows) {
		reason := "[" + r.reason + "]"
		at := min(widest+3, terminalWidth-len("    ")-len(reason))
		switch {
		case r.reason == "":
		case columns(lines[i])+2 <= at:
			lines[i] += pad(lines[i], at) + reason
		default:
			lines = slices.Insert(lines, i+1, pad("", at)+reason)
		}
	}
	if b.Boxed {
		for i, line := range lines {
			lines[i] = "│ " + line + pad(line, widest) + " │"
		}
		rule := strings.Repeat("─", widest+2)
		lines = append(append([]string{"┌" + rule + "┐"}, lines...), "└"+rule+"┘")
	}
	return "    " + strings.Join(lines, "\n    ") + "\n"
}

// texDisplay returns a display without its delimiters.
func (h *Handout) texDisplay(b Block) string {
	rows := h.rows(b, page)
	lines := make([]string, len(rows))
	for i, r := range rows {
		switch {
		case len(rows) == 1:
			lines[i] = r.left + " " + r.sign + " " + r.right + r.end
		case r.sign == hanging:
			lines[i] = "& " + r.right
		default:
			lines[i] = strings.TrimLeft(r.left+" &", " ") + cmp.Or(r.sign, `\quad`) + " " + r.right + r.end
		}
		if r.reason != "" {
			lines[i] += map[bool]string{true: ` \qquad`, false: " &&"}[len(rows) == 1] + ` \text{(` + r.reason + ")}"
		}
	}
	body := lines[0]
	if len(lines) > 1 {
		body = "\\begin{aligned}\n" + strings.Join(lines, " \\\\\n") + "\n\\end{aligned}"
	}
	if b.Boxed {
		return `\boxed{` + body + "}"
	}
	return body
}

// A markup is how one format spells the parts of a handout.
type markup struct {
	heading, paragraph string
	escape             func(string) string
	inline             func(src string) string
	display            func(Block) string
}

func (h *Handout) body(m markup) string {
	var b strings.Builder
	inline := func(e *expr.Expr) string { return m.inline(latex(h.customary(e))) }
	for _, s := range h.Sections {
		fmt.Fprintf(&b, m.heading, s.Heading.spell(m.escape, inline))
		for _, block := range s.Blocks {
			if block.Chains != nil {
				b.WriteString(m.display(block))
			} else {
				fmt.Fprintf(&b, m.paragraph, block.Prose.spell(m.escape, inline))
			}
		}
	}
	return b.String()
}

func dollars(src string) string { return "$" + src + "$" }

var markdownEscapes = strings.NewReplacer(`\`, `\\`, "$", `\$`, "<", `\<`, "*", `\*`, "[", `\[`, "`", "\\`")

// Markdown returns the handout as a note that mathvet check can verify again.
func (h *Handout) Markdown() string {
	return "# " + markdownEscapes.Replace(h.Title) + "\n" + h.body(markup{
		heading: "\n## %s\n", paragraph: "\n%s\n", escape: markdownEscapes.Replace, inline: dollars,
		display: func(b Block) string { return "\n$$\n" + h.texDisplay(b) + "\n$$\n" },
	})
}

var latexEscapes = strings.NewReplacer(`\`, `\textbackslash{}`, "&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`,
	"{", `\{`, "}", `\}`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`)

// isForeign reports whether pdflatex would stop at a letter, which its fonts lack.
func isForeign(r rune) bool {
	return r > unicode.MaxLatin1 && !strings.ContainsRune("–—‘’“”", r)
}

func latexText(text string) string {
	return latexEscapes.Replace(strings.Map(func(r rune) rune {
		if isForeign(r) {
			return '?'
		}
		return r
	}, text))
}

// LaTeX returns the handout as a whole document, which needs amsmath and amssymb.
func (h *Handout) LaTeX() string {
	title := h.Title
	if strings.ContainsFunc(title, isForeign) {
		title = Untitled
	}
	return `\documentclass{article}
\usepackage{amsmath,amssymb}
\addtolength{\textwidth}{4.5cm}
\addtolength{\oddsidemargin}{-2.25cm}
\addtolength{\textheight}{3cm}
\addtolength{\topmargin}{-1.5cm}
\setlength{\emergencystretch}{3em}
\setlength{\parindent}{0pt}
\renewcommand{\arraystretch}{1.3}
\begin{document}
\section*{` + latexEscapes.Replace(title) + "}\n" + h.body(markup{
		heading: "\n\\subsection*{%s}\n", paragraph: "%s\n", escape: latexText, inline: dollars,
		display: func(b Block) string { return "\\[\n" + h.texDisplay(b) + "\n\\]\n" },
	}) + "\\end{document}\n"
}

// HTML returns the handout as one page with MathML, which loads nothing else.
func (h *Handout) HTML() string {
	title := html.EscapeString(h.Title)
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
.display { display: grid; grid-template-columns: auto auto auto; justify-content: safe center; align-items: baseline; gap: .45rem 0; overflow-x: auto; padding: .4rem 0 }
.display math { display: inline math; white-space: nowrap }
.boxed { width: fit-content; max-width: 100%; box-sizing: border-box; margin: auto; padding: .6rem .8rem; border: 1px solid }
.left { justify-self: end }
.hanging { grid-column: 1 / -1 }
.more { padding-left: 1.5rem }
.reason { padding-left: 1.5rem; font-size: .85rem; opacity: .75; white-space: nowrap }
</style>
<h1>` + title + "</h1>\n" + h.body(markup{
		heading: "<h2>%s</h2>\n", paragraph: "<p>%s</p>\n", escape: html.EscapeString, display: h.htmlDisplay,
		inline: func(src string) string { return string(mathml.Inline(src)) },
	}) + "</html>\n"
}

var plainBrackets = strings.NewReplacer(screen.open, "(", screen.shut, ")")

func mathML(src string) string { return plainBrackets.Replace(string(mathml.Display(src))) }

// htmlDisplay returns a grid with a cell each for the left side, the right side and the reason of a row.
func (h *Handout) htmlDisplay(b Block) string {
	var cells strings.Builder
	cell := func(class, content string) { fmt.Fprintf(&cells, `<div class="%s">%s</div>`, class, content) }
	for _, r := range h.rows(b, screen) {
		if r.sign == hanging {
			cell("hanging", mathML(r.right))
			continue
		}
		cell("left", mathML(r.left))
		cell(map[bool]string{true: "more", false: "right"}[r.sign == ""], mathML(r.sign+" "+r.right+r.end))
		cell("reason", html.EscapeString(r.reason))
		cells.WriteString("\n")
	}
	return `<div class="display` + map[bool]string{true: " boxed"}[b.Boxed] + `">` + cells.String() + "</div>\n"
}
