package tex

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex/macro"
)

// An environment says how rows between \begin and \end are read.
type environment struct {
	// table is "matrix" or "cases", or "" for a layout, which only arranges rows.
	table string
	// open and close are the brackets of a matrix.
	open, close string
	// arguments is the number that it takes. One that takes any may take an option before them.
	arguments int
}

var environments = func() map[string]environment {
	table := map[string]environment{}
	for names, e := range map[string]environment{
		`equation align aligned split gather gathered lgathered rgathered multline multlined eqnarray displaymath math flalign subequations
		dmath dgroup darray subeqnarray eqalign`: {},
		"alignat alignedat xalignat xxalignat IEEEeqnarray empheq": {arguments: 1},
		"matrix smallmatrix NiceMatrix":                            {table: "matrix"},
		"array subarray tabular NiceArray":                         {table: "matrix", arguments: 1},
		"pmatrix psmallmatrix pNiceMatrix":                         {table: "matrix", open: "(", close: ")"},
		"bmatrix bsmallmatrix bNiceMatrix":                         {table: "matrix", open: "[", close: "]"},
		"Bmatrix Bsmallmatrix":                                     {table: "matrix", open: `\{`, close: `\}`},
		"vmatrix vsmallmatrix vNiceMatrix":                         {table: "matrix", open: "|", close: "|"},
		"Vmatrix Vsmallmatrix":                                     {table: "matrix", open: `\|`, close: `\|`},
		"cases dcases rcases drcases numcases subnumcases":         {table: "cases"},
	} {
		for name := range set(names) {
			table[name] = e
		}
	}
	return table
}()

// environment reads \begin{…} to \end{…}. The rows of a layout join the list around it.
func (p *parser) environment(begin macro.Token, font Font) []*Node {
	name := strings.TrimSuffix(begin.Name, "*")
	e, known := environments[name]
	if skipOption(p.Stream, placement); e.arguments > 0 || name == "dmath" {
		p.Optional()
	}
	for range e.arguments {
		p.Argument()
	}
	var left []*Node
	if strings.HasSuffix(name, "numcases") { // whose argument is what stands before the brace
		left = p.group(font)
	}
	items := p.list(font, `\end`)
	span := begin.Span.Join(p.last)
	switch {
	case !known:
		return []*Node{faultAt(span, "syntax: the environment "+name+" is not known")}
	case e.table == "" && !p.beforeLoneBrace():
		return items
	}
	table := tableOf(items)
	if table.Span = span; e.table == "cases" && table.Kind == Table {
		table.Text = "cases"
	}
	if e.open == "" {
		return append(left, table)
	}
	return []*Node{{Kind: Fence, Text: e.open, Close: e.close, Args: []*Node{RowOf([]*Node{table})}, Span: span}}
}

// beforeLoneBrace reports whether the \right that comes next ends a pair with a brace on one side and nothing on the other.
func (p *parser) beforeLoneBrace() bool {
	if len(p.lefts) == 0 || p.Peek().Text != `\right` {
		return false
	}
	pair := p.lefts[len(p.lefts)-1] + canonical(p.second().Text)
	return pair == `\{.` || pair == `.\}`
}

// endsCases reports whether items end with a table that the next \right makes a list of cases.
func (p *parser) endsCases(items []*Node) bool {
	items = withoutTail(items)
	n := len(items) - 1
	return n >= 0 && items[n].Kind == Table && p.beforeLoneBrace() && (p.second().Text != "." || n > 0 && items[n-1].Text == `\{`)
}

func (p *parser) asCases(items []*Node) []*Node {
	items, p.lefts = withoutTail(items), p.lefts[:len(p.lefts)-1]
	n := len(items) - 1
	items[n].Text = "cases"
	if p.take(); p.take().Text == "." {
		items = slices.Delete(items, n-1, n)
	}
	return items
}

// withoutTail drops the gaps and stops at the end of items.
func withoutTail(items []*Node) []*Node {
	for n := len(items) - 1; n >= 0 && (items[n].Kind == wideSpace || items[n].Is(",", ".")); n-- {
		items = items[:n]
	}
	return items
}

// tableOf cuts items into cells, and fills short rows with empty ones.
func tableOf(items []*Node) *Node {
	table := &Node{Kind: Table, Text: "matrix", uncut: items}
	var rows [][][]*Node
	for _, line := range cut(items, rowBreak) {
		if len(line) > 0 {
			rows = append(rows, cut(line, columnBreak))
			table.Cols = max(table.Cols, len(rows[len(rows)-1]))
		}
	}
	if len(rows)*table.Cols > maxTokens {
		return brokenAt(RowOf(items).Span, "limit: the table has too many cells")
	}
	for _, cells := range rows {
		for _, cell := range append(cells, make([][]*Node, table.Cols-len(cells))...) {
			table.Args = append(table.Args, row(cell))
		}
	}
	return table
}

func cut(items []*Node, at Kind) [][]*Node {
	pieces := [][]*Node{nil}
	for _, n := range items {
		if n.Kind == at {
			pieces = append(pieces, nil)
		} else {
			pieces[len(pieces)-1] = append(pieces[len(pieces)-1], n)
		}
	}
	return pieces
}

// cellEnd marks a column break of a table, which parts its neighbours where that of an alignment need not.
const cellEnd = "cell"

// unfoldSystems replaces each table that lists relations, and is no value, with its rows. It returns where those in braces stand.
func unfoldSystems(nodes []*Node) (out []*Node, braced []source.Span) {
	if !slices.ContainsFunc(nodes, func(n *Node) bool { return n.Kind == Table }) {
		return nodes, nil
	}
	var before item
	afterSystem := false
	for _, it := range enclosure(nodes) {
		isValue := before.Node != nil && (before.sign() || before.binary())
		switch {
		case it.Kind == Table && !it.enclosed && !isValue && listsRelations(it.Node):
			for _, n := range it.uncut {
				if n.Kind == columnBreak {
					n.Text = cellEnd
				}
			}
			rows, inner := unfoldSystems(it.uncut)
			if braced = append(braced, inner...); it.Text == "cases" {
				braced = append(braced, it.Span)
			}
			if before.Is(`\iff`) && it.Text == "cases" { // the first row alone is no equivalent
				before.Text = `\implies`
			}
			gap := &Node{Kind: rowBreak}
			out, afterSystem = append(append(append(out, gap), rows...), gap), it.Text == "cases"
		case afterSystem && it.arrow():
			// The last row alone implies nothing.
			out = append(out, &Node{Kind: Prose, Text: "so", Span: it.Span})
		default:
			out = append(out, it.Node)
		}
		if !it.layout() {
			before, afterSystem = it, afterSystem && it.Kind == Table
		}
	}
	return out, braced
}

// listsRelations reports whether the rows of a table are relations, and not values with their conditions.
func listsRelations(table *Node) bool {
	for _, line := range cut(table.uncut, rowBreak) {
		cells := 0
		for _, it := range enclosure(line) {
			if it.Kind == Prose && table.Text == "cases" || cells > 1 {
				break
			}
			if it.sign() {
				return true
			}
			if table.Text == "cases" && (cells > 0 || it.Kind == columnBreak) {
				cells++
			}
		}
	}
	return false
}
