// Package handout lays out a derivation as text, Markdown, LaTeX or HTML.
package handout

import (
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
)

// A Handout is a title with sections.
type Handout struct {
	Title    string
	Sections []Section
	// Gaps leaves the results blank.
	Gaps bool
	// ByScale prints a gamma distribution with its scale, and not its rate.
	ByScale bool
}

// A Section is a heading with its paragraphs and displays.
type Section struct {
	Heading Prose
	Blocks  []Block
}

// A Block is a paragraph, or a display of one or more chains.
type Block struct {
	Prose  Prose
	Chains []Chain
	Boxed  bool
}

// Prose is text in which each $ stands for the next formula. With no formulas it is all text.
type Prose struct {
	Text     string
	Formulas []*expr.Expr
}

// A Chain is a left side and the forms that it takes in turn.
type Chain struct {
	Left  *expr.Expr
	Links []Link
}

// A Link is a relation sign and what follows it.
type Link struct {
	Sign  string
	Right *expr.Expr
	// Result marks what a student is left to work out.
	Result bool
	// Reason is a few words that stand beside it.
	Reason string
}

// Because returns the link with its reason.
func (l Link) Because(reason string) Link {
	l.Reason = reason
	return l
}

// spell writes the prose out, with text and formulas each in the manner of a format.
func (p Prose) spell(text func(string) string, formula func(*expr.Expr) string) string {
	var b strings.Builder
	for i, piece := range strings.SplitN(p.Text, "$", len(p.Formulas)+1) {
		b.WriteString(text(piece))
		if i < len(p.Formulas) {
			b.WriteString(formula(p.Formulas[i]))
		}
	}
	return b.String()
}
