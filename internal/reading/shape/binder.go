package shape

import (
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

func (t *typer) binder(e *expr.Expr) form {
	// The place that a function is differentiated in has no shape but that of the point.
	if _, known := t.forms[e.Var.Name]; e.Op == expr.Deriv && !known && e.Var.Op == expr.Sym && symbol.Of(e.Var.Name).Primes > 1 {
		t.forms[e.Var.Name], t.names = t.free(), append(t.names, e.Var.Name)
	}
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
			t.same(form{t.one(), f.cols}, f, e, e.Args[0], false)
			if e.Args[2].Op == expr.None {
				return t.later(e, form{&dim{width: wide}, f.cols})
			}
			return form{t.named(e.Args[2]), f.cols}
		}
		return f
	case expr.Deriv:
		t.same(v, t.walk(e.Args[1]), e.Var, e.Args[1], false)
		return t.later(e, t.derivative(e, t.walk(e.Args[0]), v))
	case expr.Where:
		t.same(v, t.walk(e.Args[1]), e.Var, e.Args[1], false)
		return t.walk(e.Args[0])
	case expr.Min, expr.Max, expr.ArgMin, expr.ArgMax:
		if len(e.Args) == 3 {
			t.index(expr.Plus(e.Var, e.Args[1], e.Args[2]))
			outer := t.ranges[e.Var.Name]
			if t.ranges[e.Var.Name] = nil; e.Args[1].IsInt(1) {
				t.ranges[e.Var.Name] = e.Args[2]
			}
			defer func() { t.ranges[e.Var.Name] = outer }()
		}
		if t.scalarAt(e.Args[0]); e.IsOptimiser() {
			return v
		}
		return t.scalar()
	}
	t.walkAll(e.Args[1:])
	return t.walk(e.Args[0])
}

func (t *typer) derivative(e *expr.Expr, of, in form) form {
	// What is differentiated in a matrix or a vector is no matrix, whatever its letter suggests.
	if !in.isOpen() {
		t.narrow(of)
	}
	for _, f := range []form{of, in} {
		if f.cols.isOpen() {
			t.tieToOne(f.cols)
		}
		if f.rows.isOpen() {
			t.tieToOne(f.rows)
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
