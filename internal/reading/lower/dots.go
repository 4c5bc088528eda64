package lower

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/tex"
)

func isDots(e *expr.Expr) bool {
	return e.Op == expr.Dots || e.Op == expr.Neg && e.Args[0].Op == expr.Dots
}

func isDotsNode(n *tex.Node) bool { return n.Is(`\dots`, `\vdots`, `\ddots`) }

// surveyDots takes a name for a family if, around some dots, it has a number for its index and then a letter.
func (v *Vocabulary) surveyDots(n *tex.Node) {
	dotted := n.Kind == tex.Row && slices.ContainsFunc(n.Args, isDotsNode) ||
		n.Kind == tex.Table && slices.ContainsFunc(n.Args, func(cell *tex.Node) bool { return slices.ContainsFunc(cell.Args, isDotsNode) })
	if !dotted {
		return
	}
	first := map[string]*tex.Node{}
	n.Walk(func(name *tex.Node) {
		index := indexOf(name)
		if index == nil || !isName(name) || len(index.Args) == 0 || len(index.Args) == 2 || has(index.Args, ",") ||
			slices.ContainsFunc(index.Args, func(a *tex.Node) bool { return !isPlainLetter(a) && a.Kind != tex.Number && !a.Is("+", "-") }) {
			return
		}
		family := familyOf(name)
		if first[family] == nil {
			first[family] = index
		} else if first[family].String() != index.String() && len(first[family].Args[0].Text) == 1 && (has(n.Args, "+") || slices.ContainsFunc(slices.Concat(first[family].Args, index.Args), isPlainLetter)) {
			v.families[family] = true
			v.long[family] = v.long[family] || first[family].String() == "1" && index.Args[0].Kind == tex.Number && len(index.Args[0].Text) > 1
			v.noteCounts(tex.RowOf(slices.DeleteFunc(slices.Concat(first[family].Args, index.Args), func(a *tex.Node) bool { return !isPlainLetter(a) })))
		}
	})
}

// withSignsAroundDots puts in the sign that a₁ + ⋯ aₙ leaves out.
func withSignsAroundDots(items []*tex.Node) []*tex.Node {
	for i := 1; i+1 < len(items); i++ {
		if items[i].Is(`\dots`) && items[i-1].Is("+", "-") && !items[i+1].Is("+", "-") {
			items = slices.Insert(slices.Clone(items), i+1, items[i-1])
		}
	}
	return items
}

// groupsAroundDots cuts a x₁ × ⋯ × a xₙ at its signs, if the terms beside the dots are products of one length. Otherwise it returns nil.
func groupsAroundDots(items []*tex.Node) (groups [][]*tex.Node) {
	if !has(items, `\dots`) {
		return nil
	}
	for len(items) > 0 {
		var group []*tex.Node
		group, items = splitAt(items, `\times`, `\cdot`)
		groups = append(groups, group)
	}
	i := slices.IndexFunc(groups, func(group []*tex.Node) bool { return len(group) == 1 && group[0].Is(`\dots`) })
	if i < 1 || i == len(groups)-1 || len(groups[i-1]) < 2 || len(groups[i-1]) != len(groups[i+1]) {
		return nil
	}
	return groups
}

// series returns terms with each run a₁, …, aₙ as one Sum, Product or Build. A sum may end in Dots, which is a remainder.
func (l *lowerer) series(op expr.Op, terms []*expr.Expr) []*expr.Expr {
	terms = slices.CompactFunc(slices.Clone(terms), func(a, b *expr.Expr) bool { return isDots(a) && isDots(b) })
	dots := slices.IndexFunc(terms, isDots)
	switch {
	case dots < 0 || len(terms) == 1:
		return terms
	case dots == 0 || dots == len(terms)-1 && op != expr.Sum:
		refuse(terms[dots].Span, "dots: the series has no first and last term to go by")
	case dots == len(terms)-1:
		return l.endless(terms[:dots], terms[dots])
	}
	before, after := terms[:dots], terms[dots+1:]
	p, count := run(before, after[0])
	if op == expr.Build && expr.Equal(before[len(before)-1], after[0]) && len(slices.CompactFunc(slices.Concat(before, after), expr.Equal)) == 1 {
		return []*expr.Expr{expr.Bind(op, freshIndex(after[0]), after[0], expr.Int(1), expr.Absent())}
	}
	if count == nil || op == expr.Sum && (terms[dots].Op == expr.Neg) != (after[0].Op == expr.Neg) {
		refuse(terms[dots].Span, "dots: the terms show no single running index")
	}
	first := int64(0)
	for before = before[:len(before)-1]; len(before) > 0 && p.fits(before[len(before)-1], expr.Affine{"": first - 1}); first-- {
		before = before[:len(before)-1]
	}
	for after = after[1:]; len(after) > 0 && p.fits(after[0], count.Plus(expr.Affine{"": 1}, 1)); after = after[1:] {
		count = count.Plus(expr.Affine{"": 1}, 1)
	}
	return l.series(op, slices.Concat(before, []*expr.Expr{p.bound(op, first, count)}, after))
}

// run returns the pattern that leads from the last of some terms to end, and how many steps that takes, or nil.
func run(before []*expr.Expr, end *expr.Expr) (pattern, expr.Affine) {
	anchor := before[len(before)-1]
	p := align(anchor, end)
	if p.tree == nil || len(p.holes) == 0 {
		return p, nil
	}
	count := p.pace(naturalStep(p.holes[0].distance()))
	// An earlier term of the same make must fit, perhaps at another pace: 5 + 10 + … + 100, but not 1 + 2 + 4 + … + 64.
	for back := int64(1); back < int64(len(before)); back++ {
		term := before[int64(len(before))-1-back]
		sibling := align(term, anchor)
		if !sibling.isUniform() || len(sibling.holes) != len(p.holes) {
			break
		}
		if back == 1 && (count == nil || !p.fits(term, expr.Affine{"": -1})) {
			count = p.pace(sibling.holes[0].step)
		}
		if count == nil || !p.fits(term, expr.Affine{"": -back}) {
			return p, nil
		}
	}
	if steps, isNumber := count.Constant(); isNumber && steps < 1 {
		return p, nil
	}
	return p, count
}

// bound returns the terms from first to last steps on, or with no end if last is nil. Where it can, its index is one that the terms have.
func (p pattern) bound(op expr.Op, first int64, last expr.Affine) *expr.Expr {
	index, origin := freshIndex(p.tree), expr.Affine{}.Plus(expr.Affine{"": 1}, 1-first)
	if i := slices.IndexFunc(p.holes, func(h *hole) bool { return h.step == 1 }); i >= 0 && op != expr.Build {
		origin = p.holes[i].from
	}
	end := expr.New(expr.Infinity)
	if last != nil {
		end = origin.Plus(last, 1).Expr()
	}
	return expr.Bind(op, index, p.at(expr.Affine{index.Name: 1}.Plus(origin, -1)), origin.Plus(expr.Affine{"": 1}, first).Expr(), end)
}

func freshIndex(body *expr.Expr) *expr.Expr {
	name := `\iota`
	for body.Any(func(e *expr.Expr) bool { return e.Bound() == name }) {
		name += "'"
	}
	return expr.Name(name)
}

// endless reads a sum that trails off: as a series if its last terms show the rule, and otherwise with a remainder.
func (l *lowerer) endless(terms []*expr.Expr, dots *expr.Expr) []*expr.Expr {
	withRemainder := append(slices.Clip(terms), at(dots.Span, expr.New(expr.Dots)))
	if len(terms) < 2 {
		return withRemainder
	}
	last := len(terms) - 1
	p, first := align(terms[last-1], terms[last]), int64(0)
	if !p.isUniform() || (dots.Op == expr.Neg) != (terms[last].Op == expr.Neg) {
		return withRemainder
	}
	for terms = terms[:last-1]; len(terms) > 0 && p.fits(terms[len(terms)-1], expr.Affine{"": first - 1}); first-- {
		terms = terms[:len(terms)-1]
	}
	if shown := first < 0 || slices.ContainsFunc(p.holes, func(h *hole) bool { return h.picks }); !shown || !l.choose(endlessDoubt, true) {
		return withRemainder
	}
	return append(slices.Clip(terms), p.bound(expr.Sum, first, nil))
}

// column stacks cells, among which dots may stand.
func (l *lowerer) column(cells []*expr.Expr) *expr.Expr {
	if cells = l.series(expr.Build, cells); len(cells) == 1 && cells[0].Op == expr.Build {
		return cells[0]
	}
	return &expr.Expr{Op: expr.Block, Cols: 1, Args: cells}
}

// row lays cells side by side. They are columns, or else scalars.
func (l *lowerer) row(cells []*expr.Expr, columns bool) *expr.Expr {
	parts := l.series(expr.Build, cells)
	for i, part := range parts {
		if part.Op == expr.Build && !slices.Contains(cells, part) {
			if columns && !part.Args[0].IsConstant() {
				part = part.With(expr.New(expr.Transpose, part.Args[0]), part.Args[1], part.Args[2])
			}
			parts[i] = expr.New(expr.Transpose, part)
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return &expr.Expr{Op: expr.Block, Cols: len(parts), Args: parts}
}

// dotted reads a matrix with dots in it, row by row or as a diagonal.
func (l *lowerer) dotted(cells []*expr.Expr, cols int) *expr.Expr {
	if len(cells) == cols {
		return l.row(cells, true)
	}
	var diagonal, rows []*expr.Expr
	isDiagonal := len(cells) == cols*cols
	for i, cell := range cells {
		if i%(cols+1) == 0 {
			diagonal = append(diagonal, cell)
		} else {
			isDiagonal = isDiagonal && (cell.IsInt(0) || isDots(cell))
		}
	}
	if isDiagonal && slices.ContainsFunc(diagonal, isDots) {
		return expr.Fn(expr.Diag, l.column(diagonal))
	}
	for row := range slices.Chunk(cells, cols) {
		if i := slices.IndexFunc(row, isDots); i >= 0 && !slices.ContainsFunc(row, func(e *expr.Expr) bool { return !isDots(e) && !e.Span.IsZero() }) {
			rows = append(rows, row[i])
		} else {
			rows = append(rows, l.row(row, false))
		}
	}
	return l.column(rows)
}

// withRunningIndex reads the xᵢ of diag(xᵢ) as the column of them all, if one index runs free in e.
func (l *lowerer) withRunningIndex(e *expr.Expr) *expr.Expr {
	running := slices.DeleteFunc(expr.Free(e), func(name string) bool { return !l.indices[name] || l.counts[name] || slices.Contains(l.bound, name) })
	if len(running) != 1 || e.Any(func(n *expr.Expr) bool { return n.Bold || n.Op == expr.Transpose }) || !l.choose(runningDoubt, true) {
		return e
	}
	return at(e.Span, expr.Bind(expr.Build, expr.Name(running[0]), e, expr.Int(1), expr.Absent()))
}
