package shape

import (
	"github.com/mathvet/mathvet/internal/expr"
)

func (t *typer) applied(e *expr.Expr) form {
	switch e.Func {
	case expr.LargestEigenvalue, expr.SmallestEigenvalue:
		t.squareAt(e.Args[0], false)
	case expr.Trace, expr.Det:
		t.squareAt(e.Args[0], true)
	case expr.Bars:
		t.later(e, t.walk(e.Args[0]))
		if f := t.nodes[len(t.nodes)-1].form; !f.rows.isOpen() && !f.cols.isOpen() && !t.tie(f.rows, f.cols) {
			t.fail(func() string { return "the bars around " + brief(e.Args[0]) + " are no determinant" }, false, e)
		}
	case expr.Norm, expr.DualNorm, expr.Rank, expr.Indicator, expr.LogSumExp, expr.LargestSingular, expr.SmallestSingular:
		t.walkAll(e.Args)
	case expr.Inner:
		t.same(t.walk(e.Args[0]), t.walk(e.Args[1]), e.Args[0], e.Args[1], true)
	case expr.Pinv:
		return t.walk(e.Args[0]).transposed()
	case expr.Cholesky:
		return t.squareAt(e.Args[0], false)
	case expr.Kronecker:
		a, b := t.walk(e.Args[0]), t.walk(e.Args[1])
		return t.later(e, form{product(a.rows, b.rows, wide), product(a.cols, b.cols, narrow)})
	case expr.Vec:
		a := t.walk(e.Args[0])
		return t.later(e, form{product(a.rows, a.cols, wide), t.one()})
	case expr.Diag:
		return t.diagonal(e)
	default:
		f := t.walk(e.Args[0])
		for _, arg := range e.Args[1:] {
			if g := t.walk(arg); e.Func != expr.Hadamard && e.Args[0].Op == expr.Num {
				f = g
			} else if !g.isScalar() {
				t.same(f, g, e.Args[0], arg, false)
			}
		}
		return f
	}
	return t.scalar()
}

func (t *typer) diagonal(e *expr.Expr) form {
	if len(e.Args) > 1 {
		var sizes []*dim
		for _, block := range e.Args {
			sizes = append(sizes, t.squareAt(block, false).rows)
		}
		size := total(sizes)
		return form{size, size}
	}
	f := t.walk(e.Args[0])
	if !f.cols.isOpen() {
		t.tie(f.rows, f.cols)
		return form{f.rows, t.one()}
	}
	t.tieToOne(f.cols)
	t.tie(f.rows, &dim{width: soft})
	return form{f.rows, f.rows}
}

func (t *typer) entry(e *expr.Expr) form {
	f := t.walk(e.Args[0])
	dims, result := []*dim{f.rows, f.cols}, t.scalar()
	if len(e.Args) == 2 && f.rows.isOne() {
		dims = dims[1:]
	} else if len(e.Args) == 2 && !t.tieToOne(f.cols) {
		t.fail(func() string { return brief(e) + " has one index on a matrix" }, false, e)
	}
	for i, index := range e.Args[1:] {
		if index.Op == expr.None {
			*[]**dim{&result.rows, &result.cols}[i] = dims[i]
			continue
		}
		t.index(index)
		size := &dim{width: wide}
		if end := t.ranges[index.Name]; index.Op == expr.Sym && end != nil && end.Op == expr.Sym && t.ranges[end.Name] == nil {
			size = t.named(end)
		}
		if !t.tie(dims[i], size) {
			t.fail(func() string { return "the range of " + brief(index) + " does not fit " + brief(e.Args[0]) }, false, e)
		}
	}
	return result
}

// tieToMatrix gives a matrix as many rows, or columns, as a sum has members that are defined as those.
func (t *typer) tieToMatrix(member *expr.Expr) {
	for _, d := range t.p.Definitions {
		body := d.Body
		if body.Op == expr.Transpose {
			body = body.Args[0]
		}
		if d.Head.Op != expr.Member || d.Head.Name != member.Name || body.Op != expr.Entry || len(d.Head.Args) != len(member.Args) || d.Head == member {
			continue
		}
		indices := map[string]*expr.Expr{}
		for i, param := range d.Head.Args {
			indices[param.Name] = member.Args[i]
		}
		if body.Args[0].Op == expr.Sym {
			t.entry(body.Substitute(indices))
		}
	}
}

func (t *typer) block(e *expr.Expr) form {
	rows, cols := make([]*dim, len(e.Args)/e.Cols), make([]*dim, e.Cols)
	for _, dims := range [][]*dim{rows, cols} {
		for i := range dims {
			dims[i] = &dim{}
		}
	}
	for i, cell := range e.Args {
		t.same(form{rows[i/e.Cols], cols[i%e.Cols]}, t.walk(cell), e, cell, !e.Any(func(n *expr.Expr) bool { return n.Op == expr.Num }))
	}
	return form{total(rows), total(cols)}
}

func (t *typer) filled(e *expr.Expr) form {
	f := t.free()
	if e.Op != expr.Zeros && t.mode != Scalars {
		f.rows.width = soft
	}
	if e.Shape.Rows != nil {
		f.rows = t.named(e.Shape.Rows)
	}
	switch {
	case e.Op == expr.Identity:
		f.cols = f.rows
	case e.Shape.Cols != nil:
		f.cols = t.named(e.Shape.Cols)
	case e.Op == expr.Ones:
		f.cols = t.one()
	}
	return f
}
