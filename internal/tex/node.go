package tex

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
)

// A Node is one node of a syntax tree. Decoration, such as spacing and colour, leaves no node.
type Node struct {
	Kind Kind
	Text string
	// Close is the closing bracket of a Fence. On an operator it is the note set over it, or the \left or \right before it.
	Close string
	Font  Font
	Args  []*Node
	// Sub, Sup and Primes belong to a Script. Sub and Sup are rows, or nil.
	Sub, Sup *Node
	Primes   int
	// Cols is the number of cells in each row of a Table.
	Cols int
	Span source.Span
	// Err is set on a side that could not be parsed, and on the node that is at fault.
	Err *source.Error

	// uncut holds the items of a Table before they were cut into cells.
	uncut []*Node
}

// A Kind is a kind of node.
type Kind uint8

const (
	Row      Kind = iota // Args side by side
	Letter               // Text is x or \alpha
	Number               // Text is its digits
	Word                 // Text is an upright name: log, tr, const
	Prose                // Text is words of a sentence
	Operator             // Text is +, \sum, \nabla, a comma, a bar that stands alone, or a relation sign
	Fence                // the row Args[0] between Text and Close, both empty for a bare group
	Script               // Args[0] with scripts
	Fraction             // the rows Args[0] over Args[1]
	Binomial             // likewise
	Root                 // of the row Args[0], with the degree Args[1] if one is written
	Accent               // Text is hat, bar, tilde, …, over the row Args[0]
	Table                // Text is matrix or cases; Args are rows, one for each cell
	Computed             // Text is R or Python, which the page shows the value of

	// The rest do not outlast parsing.
	opener
	closer
	rowBreak
	columnBreak
	wideSpace
	label
	fault
)

// A Font is a typeface that can change what a letter means.
type Font uint8

const (
	Italic Font = iota
	Bold
	Upright
	Blackboard
	Calligraphic
)

// Is reports whether n is one of these operators.
func (n *Node) Is(operators ...string) bool {
	return n != nil && n.Kind == Operator && slices.Contains(operators, n.Text)
}

// Base returns n without its scripts.
func (n *Node) Base() *Node {
	for n != nil && n.Kind == Script {
		n = n.Args[0]
	}
	return n
}

// Walk calls visit on n and all below it. It accepts nil.
func (n *Node) Walk(visit func(*Node)) {
	if n == nil {
		return
	}
	visit(n)
	for _, a := range n.Args {
		a.Walk(visit)
	}
	n.Sub.Walk(visit)
	n.Sup.Walk(visit)
}

var endsInCommand = regexp.MustCompile(`\\[A-Za-z]+$`)

// String returns canonical TeX without boldface: all spellings of one name give one string.
func (n *Node) String() string {
	if n == nil {
		return ""
	}
	switch n.Kind {
	case Row:
		var b strings.Builder
		for i, a := range n.Args {
			text := a.String()
			if i > 0 && text != "" && isLetter(text[0]) && endsInCommand.MatchString(b.String()) {
				b.WriteByte(' ')
			}
			b.WriteString(text)
		}
		return b.String()
	case Letter:
		if command := map[Font]string{Blackboard: `\mathbb`, Calligraphic: `\mathcal`}[n.Font]; command != "" {
			return command + "{" + n.Text + "}"
		}
	case Word, Prose:
		return `\mathrm{` + n.Text + "}"
	case Fence:
		return n.Text + " "[:min(1, strings.Count(n.Text, `\l`))] + n.Args[0].String() + n.Close
	case Script:
		text := n.Args[0].String()
		if n.Sub != nil {
			text += "_{" + n.Sub.String() + "}"
		}
		if n.Sup != nil {
			text += "^{" + n.Sup.String() + "}"
		}
		return text + strings.Repeat("'", n.Primes)
	case Fraction, Binomial:
		return map[Kind]string{Fraction: `\frac{`, Binomial: `\binom{`}[n.Kind] + n.Args[0].String() + "}{" + n.Args[1].String() + "}"
	case Root:
		return `\sqrt{` + n.Args[0].String() + "}"
	case Accent:
		return `\` + n.Text + "{" + n.Args[0].String() + "}"
	}
	return n.Text
}

// RowOf returns a row of nodes.
func RowOf(nodes []*Node) *Node {
	row := &Node{Kind: Row, Args: nodes}
	for _, n := range nodes {
		row.Span = row.Span.Join(n.Span)
	}
	return row
}

func brokenAt(span source.Span, message string) *Node {
	n := faultAt(span, message)
	n.Err.Broken = true
	return n
}

func faultAt(span source.Span, message string) *Node {
	return &Node{Kind: fault, Span: span, Err: &source.Error{Span: span, Message: message}}
}
