package shape

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/dist"
	"github.com/mathvet/mathvet/internal/expr"
)

// run unifies over the whole problem.
func (t *typer) run() (clash *Clash) {
	defer func() {
		if r := recover(); r != nil {
			var ok bool
			if clash, ok = r.(*Clash); !ok {
				panic(r)
			}
		}
	}()
	p := t.p
	for _, d := range p.Definitions {
		body := t.walk(d.Body)
		t.same(t.walk(d.Head), body, d.Head, d.Body, false)
	}
	for i, law := range p.Model.Laws {
		t.law = i
		t.walkLaw(law)
	}
	t.law = -1
	for _, m := range p.Model.Moments {
		if of, value := t.walk(m.Of), t.walk(m.Value); !value.isScalar() {
			t.same(of, value, m.Of, m.Value, false)
		}
	}
	left, right := t.walk(p.Left), t.walk(p.Right)
	if p.Left.Op == expr.Prob && p.Right.Op == expr.Distribution {
		t.walkLaw(claim.Law{Of: p.Left.Args[0].Args, Value: p.Right})
	} else {
		t.same(left, right, p.Left, p.Right, p.Relation == claim.Equal || p.Relation == claim.UpToConstant)
	}
	for _, h := range p.Hypotheses {
		t.same(t.walk(h.Left), t.walk(h.Right), h.Left, h.Right, false)
	}
	if p.Limit != nil {
		t.walk(expr.Name(p.Limit.Var))
		t.walk(p.Limit.To)
	}
	// Nobody speaks of the column rank of a matrix that has to be square.
	for _, name := range t.names {
		if s, f := p.Symbols[name], t.forms[name]; s.Traits&(expr.FullColumnRank|expr.FullRowRank) != 0 && !s.Traits.Has(expr.Square) && s.Shape.Rows == nil && f.rows.root() == f.cols.root() {
			t.fail(func() string { return expr.UnicodeName(name) + " would have to be square" }, false, p.Right)
		}
	}
	return nil
}

func (t *typer) walkLaw(law claim.Law) {
	value := t.walk(law.Value)
	for _, e := range slices.Concat(law.Of, law.Given) {
		f := t.walk(e)
		if law.Value.Op == expr.Distribution && len(law.Of) == 1 && e == law.Of[0] && e.Op != expr.Event {
			t.same(f, value, e, law.Value, false)
			t.support(e, law.Value)
		}
	}
}

func (t *typer) support(of, distribution *expr.Expr) {
	if family, _ := dist.Lookup(distribution.Name); of.Named() {
		t.implied[of.Name] |= rangeTraits[family.Support]
	}
}

// fail stops inference. firm says whether the notation allows no other reading, given the shapes.
func (t *typer) fail(message func() string, firm bool, involved ...*expr.Expr) {
	clash := &Clash{Message: message, Certain: firm && t.law < 0}
	for _, e := range involved {
		clash.Span = clash.Span.Join(e.Span)
		clash.Certain = clash.Certain && t.isStated(e)
	}
	// A size may be written k in one place and K in another.
	for name := range t.sized {
		if lower := strings.ToLower(name); lower != name && t.sized[lower] != nil {
			clash.Certain = false
		}
	}
	panic(clash)
}

// isStated reports whether statements alone settle the shape of e.
func (t *typer) isStated(e *expr.Expr) bool {
	return !e.Any(func(n *expr.Expr) bool {
		if body := t.values[n.Name]; n.Op == expr.Sym && body != nil {
			delete(t.values, n.Name)
			defer func() { t.values[n.Name] = body }()
			return !t.isStated(body)
		}
		symbol := t.p.Symbols[n.Name]
		unstated := n.Named() && symbol.Shape.Rows == nil && symbol.Kind != expr.Scalar && t.of[n.Name]&counted == 0 && !symbol.Traits.Has(expr.Positive)
		return unstated || n.Named() && t.mayBeStale(n) || slices.Contains([]expr.Op{expr.Call, expr.Entry, expr.Prob, expr.Tuple}, n.Op)
	})
}

func (t *typer) same(a, b form, x, y *expr.Expr, firm bool) {
	if !t.tie(a.rows, b.rows) || !t.tie(a.cols, b.cols) {
		t.fail(func() string { return brief(x) + " is " + a.text() + " but " + brief(y) + " is " + b.text() }, firm, x, y)
	}
}

func (t *typer) scalarAt(e *expr.Expr) {
	if f := t.walk(e); e.Op != expr.None && (!t.tie(f.rows, one()) || !t.tie(f.cols, one())) {
		t.fail(func() string { return brief(e) + " must be a scalar here" }, false, e)
	}
}

func (t *typer) squareAt(e *expr.Expr, firm bool) form {
	f := t.walk(e)
	if !t.tie(f.rows, f.cols) {
		t.fail(func() string { return brief(e) + " must be square here, but is " + f.text() }, firm, e)
	}
	return f
}

func (t *typer) columnAt(e *expr.Expr) *dim {
	f := t.walk(e)
	if !t.tie(f.cols, one()) {
		t.fail(func() string { return brief(e) + " must be a column here" }, false, e)
	}
	return f.rows
}

// brief names an expression in a message.
func brief(e *expr.Expr) string {
	const most = 40
	text := []rune(expr.Unicode(e))
	if len(text) > most {
		return string(text[:most]) + "…"
	}
	return string(text)
}

func (t *typer) later(e *expr.Expr, f form) form {
	t.nodes = append(t.nodes, typedNode{e, f})
	return f
}

func (t *typer) walkAll(exprs []*expr.Expr) {
	for _, e := range exprs {
		t.walk(e)
	}
}

func (t *typer) walk(e *expr.Expr) form {
	switch e.Op {
	case expr.Num:
		if e.IsInt(0) {
			return t.later(e, free())
		}
	case expr.Sym:
		return t.formOf(e)
	case expr.Member:
		for _, index := range e.Args {
			t.index(index)
		}
		t.tieToMatrix(e)
		return t.formOf(e)
	case expr.Call:
		head := t.defined[e.Name]
		for i, arg := range e.Args {
			if f := t.walk(arg); head != nil && head.Op == expr.Call && len(head.Args) == len(e.Args) {
				t.same(t.walk(head.Args[i]), f, head.Args[i], arg, false)
			}
		}
		return t.formOf(e)
	case expr.Identity, expr.Zeros, expr.Ones:
		return t.later(e, t.filled(e))
	case expr.Add:
		return t.sum(e)
	case expr.Neg:
		return t.walk(e.Args[0])
	case expr.Mul:
		return t.product(e)
	case expr.Div:
		t.scalarAt(e.Args[1])
		return t.walk(e.Args[0])
	case expr.Pow:
		t.scalarAt(e.Args[1])
		return t.squareAt(e.Args[0], false)
	case expr.Inverse:
		return t.squareAt(e.Args[0], true)
	case expr.Transpose:
		f := t.walk(e.Args[0])
		if e.Raised && f.isOpen() {
			*e = expr.Expr{Op: expr.Pow, Args: []*expr.Expr{e.Args[0], expr.Name("T")}, Span: e.Span}
			return t.walk(e)
		}
		return f.transposed()
	case expr.Apply:
		return t.applied(e)
	case expr.Entry:
		return t.entry(e)
	case expr.Block:
		return t.block(e)
	case expr.Cases:
		f := t.walk(e.Args[0])
		for i := 2; i < len(e.Args); i += 2 {
			t.same(f, t.walk(e.Args[i]), e.Args[0], e.Args[i], false)
		}
		for i := 1; i < len(e.Args); i += 2 {
			t.walk(e.Args[i])
		}
		return f
	case expr.Expect:
		t.walk(e.Args[1])
		return t.walk(e.Args[0])
	case expr.Variance:
		t.walk(e.Args[1])
		rows := t.columnAt(e.Args[0])
		return form{rows, rows}
	case expr.Covariance:
		t.walk(e.Args[2])
		return form{t.columnAt(e.Args[0]), t.columnAt(e.Args[1])}
	case expr.Distribution:
		return t.distribution(e)
	case expr.Density:
		t.same(t.walk(e.Args[0]), t.walk(e.Args[1]), e.Args[0], e.Args[1], false)
		t.support(e.Args[0], e.Args[1])
	case expr.Divergence, expr.Event:
		t.same(t.walk(e.Args[0]), t.walk(e.Args[1]), e.Args[0], e.Args[1], false)
	default:
		if e.Var != nil {
			return t.binder(e)
		}
		t.walkAll(e.Args)
	}
	return scalar()
}

func (t *typer) index(e *expr.Expr) {
	t.scalarAt(e)
	for _, name := range expr.Free(e) {
		t.implied[name] |= expr.Integer | expr.Positive
	}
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

func (t *typer) filled(e *expr.Expr) form {
	f := free()
	if e.Op != expr.Zeros && t.mode == General {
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
		f.cols = one()
	}
	return f
}

func (t *typer) sum(e *expr.Expr) form {
	f := t.walk(e.Args[0])
	for _, term := range e.Args[1:] {
		g := t.walk(term)
		// Adding a scalar to every entry of a vector, or one row to every row, is common shorthand.
		spreads := func(a, b form) bool {
			return a.isScalar() && b.rows.root() != b.cols.root() || !a.isScalar() && (a.rows.isOne() && a.cols.root() == b.cols.root() || a.cols.isOne() && a.rows.root() == b.rows.root())
		}
		t.same(f, g, e.Args[0], term, !spreads(f, g) && !spreads(g, f))
	}
	return f
}

// A run is a stretch of factors that conform.
type run struct {
	form
	start int
}

// product chains the factors, and groups each stretch that is 1×1 but stands among larger factors.
func (t *typer) product(e *expr.Expr) form {
	factors := e.Args
	forms := make([]form, len(factors))
	last := 0 // the last factor that may be more than a scalar
	for i, f := range factors {
		if forms[i] = t.walk(f); !forms[i].isScalar() {
			last = i
		}
	}
	var runs []run
	var out []*expr.Expr
	for i, f := range forms {
		top := len(runs) - 1
		// Scalars are written first, so a factor of unknown shape is one, unless it ends a product that needs a vector.
		if f.isOpen() && (i < last || top >= 0 && runs[top].cols.isOpen()) {
			t.tie(f.rows, one())
			t.tie(f.cols, one())
		}
		out = append(out, factors[i])
		switch {
		case f.isScalar():
			continue
		case top < 0 || f.rows.isOne() && !runs[top].cols.isOne() && (runs[top].cols.root().width == wide || top > 0):
			runs = append(runs, run{f, len(out) - 1})
			continue
		}
		if !t.tie(runs[top].cols, f.rows) {
			before := expr.Times(factors[:i]...)
			t.fail(func() string {
				return brief(before) + " is " + runs[top].text() + " and cannot multiply " + brief(factors[i]) + ", which is " + f.text()
			}, true, factors[:i+1]...)
		}
		if runs[top].cols = f.cols; runs[top].isScalar() {
			if start := runs[top].start; top > 0 || slices.ContainsFunc(forms[i+1:], func(f form) bool { return !f.isScalar() }) {
				group := expr.Times(slices.Clone(out[start:])...)
				group.Span = out[start].Span.Join(factors[i].Span)
				out = append(out[:start], group)
			}
			runs = runs[:top]
		}
	}
	e.Args = out
	switch len(runs) {
	case 0:
		return scalar()
	case 1:
		return runs[0].form
	}
	t.fail(func() string { return "in " + brief(e) + " a row follows a factor that is " + runs[0].text() }, true, e)
	return form{}
}

func (t *typer) applied(e *expr.Expr) form {
	switch e.Func {
	case expr.Trace, expr.Det:
		t.squareAt(e.Args[0], true)
	case expr.Bars:
		t.later(e, t.walk(e.Args[0]))
		if f := t.nodes[len(t.nodes)-1].form; !f.rows.isOpen() && !f.cols.isOpen() && !t.tie(f.rows, f.cols) {
			t.fail(func() string { return "the bars around " + brief(e.Args[0]) + " are no determinant" }, false, e)
		}
	case expr.Norm, expr.Rank, expr.Indicator:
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
		return t.later(e, form{product(a.rows, a.cols, wide), one()})
	case expr.Diag:
		return t.diagonal(e)
	default:
		f := t.walk(e.Args[0])
		for _, arg := range e.Args[1:] {
			if g := t.walk(arg); !g.isScalar() {
				t.same(f, g, e.Args[0], arg, false)
			}
		}
		return f
	}
	return scalar()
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
		return form{f.rows, one()}
	}
	t.tie(f.cols, one())
	t.tie(f.rows, &dim{width: soft})
	return form{f.rows, f.rows}
}

func (t *typer) entry(e *expr.Expr) form {
	f := t.walk(e.Args[0])
	dims, result := []*dim{f.rows, f.cols}, scalar()
	if len(e.Args) == 2 && f.rows.isOne() {
		dims = dims[1:]
	} else if len(e.Args) == 2 && !t.tie(f.cols, one()) {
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

func (t *typer) distribution(e *expr.Expr) form {
	family, _ := dist.Lookup(e.Name)
	switch family.Support {
	case dist.Vector:
		rows := t.columnAt(e.Args[0])
		t.same(form{rows, rows}, t.walk(e.Args[1]), e.Args[0], e.Args[1], false)
		return form{rows, one()}
	case dist.Weights:
		rows := t.columnAt(e.Args[0])
		t.tie(rows, &dim{width: wide})
		return form{rows, one()}
	case dist.Definite:
		if f := t.walk(e.Args[0]); f.isOpen() {
			slices.Reverse(e.Args)
		}
		t.scalarAt(e.Args[1])
		return t.squareAt(e.Args[0], false)
	}
	for _, param := range e.Args {
		t.scalarAt(param)
	}
	return scalar()
}

func (t *typer) binder(e *expr.Expr) form {
	v := t.walk(e.Var)
	switch e.Op {
	case expr.Sum, expr.Product, expr.Build:
		if e.Args[1].Op != expr.None {
			t.index(e.Var)
			t.index(e.Args[1])
			t.index(e.Args[2])
		}
		outer := t.ranges[e.Var.Name]
		if t.ranges[e.Var.Name] = nil; e.Args[1].IsInt(1) {
			t.ranges[e.Var.Name] = e.Args[2]
		}
		defer func() { t.ranges[e.Var.Name] = outer }()
		if e.Op == expr.Product {
			return t.squareAt(e.Args[0], false)
		}
		f := t.walk(e.Args[0])
		if e.Op == expr.Build {
			t.same(form{one(), f.cols}, f, e, e.Args[0], false)
			return form{t.named(e.Args[2]), f.cols}
		}
		return f
	case expr.Deriv:
		t.same(v, t.walk(e.Args[1]), e.Var, e.Args[1], false)
		return t.later(e, t.derivative(e, t.walk(e.Args[0]), v))
	case expr.ArgMin, expr.ArgMax:
		t.scalarAt(e.Args[0])
		return v
	}
	t.walkAll(e.Args[1:])
	return t.walk(e.Args[0])
}

func (t *typer) derivative(e *expr.Expr, of, in form) form {
	for _, f := range []form{of, in} {
		if f.cols.isOpen() {
			t.tie(f.cols, one())
		}
		if f.rows.isOpen() {
			t.tie(f.rows, one())
		}
	}
	switch {
	case in.isScalar():
		return of
	case of.isScalar() && t.p.Layout == claim.Numerator:
		return in.transposed()
	case of.isScalar():
		return in
	case !in.cols.isOne() || !of.rows.isOne() && !of.cols.isOne():
		t.fail(func() string { return brief(e) + " is a derivative with more than two indices" }, false, e)
	case of.rows.isOne():
		return form{in.rows, of.cols}
	case t.p.Layout == claim.Denominator:
		return form{in.rows, of.rows}
	}
	return form{of.rows, in.rows}
}
