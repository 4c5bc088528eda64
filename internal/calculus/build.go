package calculus

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// A builder makes typed expressions. Throughout this package nil is a zero of any shape.
type builder struct{ symbols map[string]expr.Symbol }

func (b builder) shape(e *expr.Expr) expr.Shape { return expr.ShapeOf(e, b.symbols) }
func (b builder) isScalar(e *expr.Expr) bool    { return b.shape(e).IsScalar() }

func orZeros(e *expr.Expr, shape expr.Shape) *expr.Expr {
	switch {
	case e != nil:
		return e
	case shape.IsScalar():
		return expr.Int(0)
	}
	return &expr.Expr{Op: expr.Zeros, Shape: shape}
}

func plus(terms ...*expr.Expr) *expr.Expr {
	terms = slices.DeleteFunc(slices.Clone(terms), func(e *expr.Expr) bool { return e == nil })
	if len(terms) == 0 {
		return nil
	}
	return expr.Plus(terms...)
}

func negated(e *expr.Expr) *expr.Expr {
	switch {
	case e == nil:
		return nil
	case e.Op == expr.Neg:
		return e.Args[0]
	}
	return expr.New(expr.Neg, e)
}

func over(e, divisor *expr.Expr) *expr.Expr {
	if e == nil {
		return nil
	}
	return expr.New(expr.Div, e, divisor)
}

func applied(f expr.Func, args ...*expr.Expr) *expr.Expr {
	if slices.Contains(args, nil) {
		return nil
	}
	return expr.Fn(f, args...)
}

// inPlaceOf returns the node e with another first argument.
func inPlaceOf(e, first *expr.Expr) *expr.Expr {
	if first == nil {
		return nil
	}
	return e.With(append([]*expr.Expr{first}, e.Args[1:]...)...)
}

// times multiplies from left to right, and keeps a factor in brackets if a run in it is a scalar.
func (b builder) times(factors ...*expr.Expr) *expr.Expr {
	if slices.Contains(factors, nil) {
		return nil
	}
	var flat []*expr.Expr
	for _, f := range factors {
		switch {
		case f.IsInt(1):
		case f.Op == expr.Mul && !b.collapses(f):
			flat = append(flat, f.Args...)
		default:
			flat = append(flat, f)
		}
	}
	return expr.Times(flat...)
}

// collapses reports whether some leading factors of a product, not all scalars, make a scalar.
func (b builder) collapses(product *expr.Expr) bool {
	for i, f := range product.Args {
		if !b.isScalar(f) && b.isScalar(expr.Times(product.Args[:i+1]...)) {
			return true
		}
	}
	return false
}

// halves cuts a product before its last factor.
func halves(product *expr.Expr) (left, right *expr.Expr) {
	last := len(product.Args) - 1
	return expr.Times(product.Args[:last]...), product.Args[last]
}

func (b builder) transposed(e *expr.Expr) *expr.Expr {
	switch {
	case e == nil || b.isScalar(e) || e.Op == expr.Identity:
		return e
	case e.Op == expr.Transpose:
		return e.Args[0]
	}
	return expr.New(expr.Transpose, e)
}

// inner returns the sum of the products of corresponding entries.
func (b builder) inner(x, y *expr.Expr) *expr.Expr {
	switch shape := b.shape(x); {
	case shape.Cols.IsInt(1):
		return b.times(b.transposed(x), y)
	case shape.Rows.IsInt(1):
		return b.times(x, b.transposed(y))
	}
	return applied(expr.Trace, b.times(b.transposed(x), y))
}

// entrywise multiplies corresponding entries.
func (b builder) entrywise(x, y *expr.Expr) *expr.Expr {
	if x == nil || y == nil || b.isScalar(x) || b.isScalar(y) {
		return b.times(x, y)
	}
	return expr.Fn(expr.Hadamard, x, y)
}

func identity(size *expr.Expr) *expr.Expr {
	if size.IsInt(1) {
		return expr.Int(1)
	}
	return &expr.Expr{Op: expr.Identity, Shape: expr.Shape{Rows: size, Cols: size}}
}

// selectors returns the matrices l and r for which an Entry of m is lᵀ m r.
func (b builder) selectors(entry *expr.Expr) (l, r *expr.Expr) {
	shape, row, column := b.shape(entry.Args[0]), entry.Args[1], expr.Absent()
	switch {
	case len(entry.Args) == 3:
		column = entry.Args[2]
	case shape.Rows.IsInt(1):
		row, column = column, row
	}
	unit := func(size, index *expr.Expr) *expr.Expr {
		if index.Op == expr.None || size.IsInt(1) {
			return identity(size)
		}
		return expr.New(expr.Entry, identity(size), expr.Absent(), index)
	}
	return unit(shape.Rows, row), unit(shape.Cols, column)
}

// renamed returns a sum or a product whose index stands in none of the others.
func renamed(e *expr.Expr, others ...*expr.Expr) *expr.Expr {
	name := e.Bound()
	taken := func(x *expr.Expr) bool {
		return x.Any(func(n *expr.Expr) bool { return n.Name == name || n.Bound() == name })
	}
	if !slices.ContainsFunc(others, func(x *expr.Expr) bool { return x.Mentions(name) }) {
		return e
	}
	for taken(e) || slices.ContainsFunc(others, taken) {
		name += "'"
	}
	index := expr.Name(name)
	return expr.Bind(e.Op, index, e.Args[0].Substitute(map[string]*expr.Expr{e.Bound(): index}), e.Args[1], e.Args[2])
}
