package derive

import (
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
)

// A section is a heading with its paragraphs and displays.
type section struct {
	heading string
	blocks  []block
}

// A block is a paragraph, or a display of one or more chains.
type block struct {
	prose  prose
	chains []chain
	boxed  bool
	// premise marks a display that only quotes a rule. A checker could confirm it only by integrating.
	premise bool
}

// prose is text in which each $ stands for the next formula.
type prose struct {
	text     string
	formulas []*expr.Expr
}

// A chain is a left side and the forms that it takes in turn.
type chain struct {
	left  *expr.Expr
	links []link
}

type link struct {
	sign  string
	right *expr.Expr
	// result marks what a student is left to work out.
	result bool
}

func equals(right *expr.Expr) link { return link{"=", right, true} }

// stated is a link that sets a step up, and so is printed even among gaps.
func stated(right *expr.Expr) link { return link{"=", right, false} }

func equation(left *expr.Expr, links ...link) chain { return chain{left, links} }

// relation is a formula for use within a sentence.
func relation(left *expr.Expr, sign string, right *expr.Expr) *expr.Expr {
	return &expr.Expr{Op: expr.Event, Name: sign, Args: []*expr.Expr{left, right}}
}

func tuple(elements ...*expr.Expr) *expr.Expr { return expr.New(expr.Tuple, elements...) }

// slots returns the text for a list of n formulas: "$, $ and $".
func slots(n int) string { return strings.Join(strings.Split(strings.Repeat("$", n), ""), ", ") }

// listed turns the last comma of a list into "and".
func listed(text string) string {
	if i := strings.LastIndex(text, ", "); i >= 0 {
		return text[:i] + " and " + text[i+2:]
	}
	return text
}

// spell writes the prose out, with text and formulas each in the manner of a format.
func (p prose) spell(text func(string) string, formula func(*expr.Expr) string) string {
	var b strings.Builder
	for i, piece := range strings.Split(p.text, "$") {
		b.WriteString(text(piece))
		if i < len(p.formulas) {
			b.WriteString(formula(p.formulas[i]))
		}
	}
	return b.String()
}
