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

func (l *lowerer) norm(n *tex.Node, of *expr.Expr) *expr.Expr {
	e := at(n.Base().Span, expr.Fn(expr.Norm, of))
	switch kind := n.Sub.String(); kind {
	case "", "2":
		if of.Op == expr.Sym && isCapitalName(of.Name) && (l.conventions.OtherNorm || kind == "2") {
			refuse(n.Span, "notation not understood: the spectral norm")
		}
	case "F", `\mathrm{Fro}`:
	case "1", `\infty`:
		e.Args = append(e.Args, l.value(n.Sub.Args))
	default:
		weight := l.value(n.Sub.Args)
		if !isCapital(n.Sub) || letterOf(n.Sub).Font == tex.Calligraphic {
			refuse(n.Span, "notation not understood: the norm with the subscript %s", kind)
		}
		// ‖x‖_A is √(xᵀAx) in some books and √(xᵀA⁻¹x) in others.
		if l.choose(labelDoubt, false) {
			weight = expr.New(expr.Inverse, weight)
		}
		return at(e.Span, expr.Fn(expr.Sqrt, expr.Times(expr.New(expr.Transpose, of), weight, of)))
	}
	return e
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

// column stacks cells, among which dots may stand.
func (l *lowerer) column(cells []*expr.Expr) *expr.Expr {
	if slices.ContainsFunc(cells, func(e *expr.Expr) bool { return e.Op == expr.Dots }) {
		e := l.series(expr.Build, cells)
		if e.Op != expr.Build || !e.Args[1].IsInt(1) {
			refuse(e.Span, "dots: the rows do not count from 1")
		}
		return e
	}
	return &expr.Expr{Op: expr.Block, Cols: 1, Args: cells}
}

func (l *lowerer) table(n *tex.Node) *expr.Expr {
	if len(n.Args) == 0 {
		refuse(n.Span, "syntax: the table is empty")
	}
	if n.Text == "cases" {
		return l.cases(n)
	}
	var cells []*expr.Expr
	for _, cell := range n.Args {
		switch {
		case len(cell.Args) == 1 && cell.Args[0].Is(`\dots`, `\vdots`, `\ddots`):
			cells = append(cells, at(cell.Span, expr.New(expr.Dots)))
		case len(cell.Args) == 0:
			cells = append(cells, expr.Int(0))
		default:
			cells = append(cells, l.value(cell.Args))
		}
	}
	switch dotted := slices.ContainsFunc(cells, func(e *expr.Expr) bool { return e.Op == expr.Dots }); {
	case n.Cols == 1:
		return at(n.Span, l.column(cells))
	case dotted && n.Cols == len(cells):
		build := l.column(cells)
		return at(n.Span, expr.New(expr.Transpose, build.With(expr.New(expr.Transpose, build.Args[0]), build.Args[1], build.Args[2])))
	case dotted:
		refuse(n.Span, "dots: a matrix with dots in both directions")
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

// series reads a₁ + … + aₙ and its kin from the terms on either side of the dots.
func (l *lowerer) series(op expr.Op, terms []*expr.Expr) *expr.Expr {
	dots := slices.IndexFunc(terms, func(e *expr.Expr) bool { return e.Op == expr.Dots })
	if len(terms) == 1 {
		return terms[0]
	}
	if dots == 0 || dots != len(terms)-2 {
		refuse(terms[dots].Span, "dots: the series has no first and last term to go by")
	}
	index := expr.Name(`\iota`)
	last := terms[dots+1]
	// The first term that fits the last one opens the series; any before it stand apart.
	for start := range dots {
		var from, to *expr.Expr
		pattern := generalise(terms[start], last, index, &from, &to)
		if pattern == nil || from == nil || from.Op != expr.Num || start > 0 && op == expr.Build {
			continue
		}
		fits := true
		for i, term := range terms[start:dots] {
			fits = fits && expr.Equal(term, pattern.Substitute(map[string]*expr.Expr{index.Name: expr.Int(from.Value.Num().Int64() + int64(i))}))
		}
		if whole := expr.Bind(op, index, pattern, from, to); fits && op == expr.Product {
			return expr.Times(append(terms[:start:start], whole)...)
		} else if fits {
			return expr.Plus(append(terms[:start:start], whole)...)
		}
	}
	refuse(terms[dots].Span, "dots: the terms show no single running index")
	return nil
}

// generalise returns the tree that a and b share, with index where a has from and b has to, or nil.
func generalise(a, b, index *expr.Expr, from, to **expr.Expr) *expr.Expr {
	switch {
	case expr.Equal(a, b):
		return a
	case a.Op == expr.Num && a.Value.IsInt() && (*from == nil || expr.Equal(*from, a) && expr.Equal(*to, b)):
		*from, *to = a, b
		return index
	case !expr.Equal(a.With(), b.With()) || len(a.Args) != len(b.Args):
		return nil
	}
	args := make([]*expr.Expr, len(a.Args))
	for i := range args {
		if args[i] = generalise(a.Args[i], b.Args[i], index, from, to); args[i] == nil {
			return nil
		}
	}
	return a.With(args...)
}
