package lower

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/tex"
)

// fenced reads brackets of any kind, with the scripts on them.
func (l *lowerer) fenced(n *tex.Node) *expr.Expr {
	fence := n.Base()
	items, pair := fence.Args[0].Args, fence.Text+fence.Close
	var e *expr.Expr
	switch listed := has(items, ",", ";"); {
	case pair == `\|\|`:
		return l.raised(n, l.norm(n, l.value(items)))
	case pair == `\lfloor\rfloor`:
		e = expr.Fn("floor", l.value(items))
	case pair == `\lceil\rceil`:
		e = expr.Fn("ceil", l.value(items))
	case (pair == "[]" || pair == `\llbracket\rrbracket`) && !listed && has(items, eventSigns...):
		e = expr.Fn(expr.Indicator, l.element(items))
	case pair == "[]" && !listed && n.Sub != nil && (has(n.Sub.Args, "=") || n.Sup != nil && !isTransposed(n) && n.Sup.String() != "-1") && !l.isIndex(n.Sub.Args[:min(1, len(n.Sub.Args))], ""):
		return l.evaluated(l.value(items), n)
	case pair == "||" && len(items) == 1 && items[0].Kind == tex.Table && items[0].Text != "cases" && len(items[0].Args) == 1:
		e = expr.Fn(expr.Det, l.value(items))
	case pair == "||":
		e = expr.Fn(expr.Bars, l.value(items))
	case pair == `\langle\rangle` && len(cells(items)) == 2:
		e = expr.Fn(expr.Inner, l.tuple(items).Args...)
		if n.Sub != nil {
			refuse(n.Span, "notation not understood: an inner product with a subscript")
		}
	case pair == `\langle\rangle`:
		return at(n.Span, l.moment(n, expr.Expect, items))
	case pair == `\{\}` && (listed || len(l.wholeSide.Args) == 1 && l.wholeSide.Args[0] == n):
		return at(n.Span, expr.New(expr.Set, l.tuple(items).Args...))
	case listed && n.Kind == tex.Fence && len(cells(items)) == 2 && len(l.wholeSide.Args) == 1 && l.wholeSide.Args[0] == n && !l.Left && l.isBound(cells(items)[0]):
		e = expr.New(expr.Interval, l.tuple(items).Args...)
		e.Name = pair
	case !slices.Contains([]string{"()", "[]", `\{\}`, ""}, pair):
		refuse(fence.Span, "notation not understood: the brackets %s %s", fence.Text, fence.Close)
	case listed:
		return l.listed(n, l.tuple(items))
	case pair == "[]" && len(spacedCells(items)) > 1 && l.choose(rowDoubt, len(l.wholeSide.Args) == 1 && l.wholeSide.Args[0] == n):
		row := spacedCells(items)
		e = l.table(&tex.Node{Kind: tex.Table, Args: row, Cols: len(row), Span: fence.Span})
	default:
		return l.scripted(n, l.value(items))
	}
	return l.scripted(n, at(fence.Span, e))
}

// spacedCells cuts items wherever more than one blank parts them, as in [A \; B]. It returns nil if they hold an operator.
func spacedCells(items []*tex.Node) (row []*tex.Node) {
	start := 0
	for i, n := range items {
		if kind := n.Base().Kind; kind == tex.Word || kind == tex.Operator && !n.Is(`\dots`) {
			return nil
		}
		if i+1 == len(items) || items[i+1].Span.Start-n.Span.End > 1 && items[i+1].Base().Kind != tex.Fence {
			row, start = append(row, tex.RowOf(items[start:i+1])), i+1
		}
	}
	return row
}

// isBound reports whether items, the first of a pair, look like the end of an interval.
func (l *lowerer) isBound(items []*tex.Node) bool {
	return len(items) > 0 && (items[len(items)-1].Kind == tex.Number || items[len(items)-1].Is(`\infty`))
}

// listed reads (a, b, c) as a list and, once transposed, as a column.
func (l *lowerer) listed(n *tex.Node, list *expr.Expr) *expr.Expr {
	if n.Kind != tex.Script {
		return at(n.Span, list)
	}
	e := l.scripted(n, list)
	if e.Op != expr.Transpose || e.Args[0] != list {
		refuse(n.Span, "notation not understood: a script on a list")
	}
	for i, cell := range list.Args {
		if cell.Op == expr.Transpose {
			list.Args[i] = cell.Args[0]
		} else if cell.Bold || cell.Op == expr.Member && l.bare[cell.Name] && isCapitalName(cell.Name) {
			list.Args[i] = expr.New(expr.Transpose, cell)
		}
	}
	return at(n.Span, l.column(list.Args))
}

func isCapitalName(name string) bool { return strings.ToLower(name) != name }

func (l *lowerer) table(n *tex.Node) *expr.Expr {
	if len(n.Args) == 0 {
		refuse(n.Span, "syntax: the table is empty")
	}
	if n.Text == "cases" {
		return l.cases(n)
	}
	defer func(outer bool) { l.inDots = outer }(l.inDots)
	l.inDots = slices.ContainsFunc(n.Args, func(cell *tex.Node) bool { return slices.ContainsFunc(cell.Args, isDotsNode) })
	var cells []*expr.Expr
	for _, cell := range n.Args {
		switch {
		case len(cell.Args) == 1 && isDotsNode(cell.Args[0]):
			cells = append(cells, at(cell.Span, expr.New(expr.Dots)))
		case len(cell.Args) == 0:
			cells = append(cells, expr.Int(0))
		default:
			cells = append(cells, l.value(cell.Args))
		}
	}
	switch {
	case n.Cols == 1:
		return at(n.Span, l.column(cells))
	case slices.ContainsFunc(cells, isDots):
		return at(n.Span, l.dotted(cells, n.Cols))
	}
	return &expr.Expr{Op: expr.Block, Cols: n.Cols, Args: cells, Span: n.Span}
}

func (l *lowerer) cases(n *tex.Node) *expr.Expr {
	e := at(n.Span, expr.New(expr.Cases))
	for row := range slices.Chunk(n.Args, n.Cols) {
		var condition []*tex.Node
		for _, cell := range row[1:] {
			condition = append(condition, slices.DeleteFunc(slices.Clone(cell.Args), func(n *tex.Node) bool { return n.Kind == tex.Prose || n.Is(",", ".", ";") })...)
		}
		value, _ := splitAt(row[0].Args, ",", ";")
		when := expr.Absent()
		if len(condition) > 0 {
			when = l.element(condition)
		}
		if when.Op != expr.Event && (when.Op != expr.None || len(e.Args) != 2*(len(n.Args)/n.Cols-1)) {
			refuse(n.Span, "notation not understood: the condition of a case")
		}
		e.Args = append(e.Args, l.value(value), when)
	}
	return e
}
