package calculus

import "github.com/mathvet/mathvet/internal/expr"

// changes reports whether the change of the variable stands in e.
func (d differ) changes(e *expr.Expr) bool {
	return e != nil && e.Any(func(n *expr.Expr) bool { return n == d.change })
}

// split returns the argument of a product of two that is linear in the change, and the other.
func (d differ) split(a, b *expr.Expr) (linear, fixed *expr.Expr) {
	if d.changes(a) {
		return a, b
	}
	return b, a
}

// adjoint returns the g for which ⟨weight, e⟩ = ⟨g, change⟩, where e is linear in the change.
func (d differ) adjoint(e, weight *expr.Expr) *expr.Expr {
	switch {
	case !d.changes(e):
		return nil
	case e == d.change:
		return weight
	}
	x := e.Args[0]
	switch {
	case e.Op == expr.Add:
		terms := make([]*expr.Expr, len(e.Args))
		for i, term := range e.Args {
			terms[i] = d.adjoint(term, weight)
		}
		return plus(terms...)
	case e.Op == expr.Neg:
		return negated(d.adjoint(x, weight))
	case e.Op == expr.Div:
		return over(d.adjoint(x, weight), e.Args[1])
	case e.Op == expr.Transpose:
		return d.adjoint(x, d.transposed(weight))
	case e.Op == expr.Sum:
		e = renamed(e, weight)
		return inPlaceOf(e, d.adjoint(e.Args[0], weight))
	case e.Op == expr.Mul:
		return d.adjointOfProduct(e, weight)
	case e.Is(expr.Trace):
		return d.adjoint(x, d.times(weight, identity(d.shape(x).Rows)))
	case e.Is(expr.Hadamard):
		linear, fixed := d.split(x, e.Args[1])
		return d.adjoint(linear, d.entrywise(fixed, weight))
	case e.Is(expr.Diag):
		return d.adjoint(x, expr.Fn(expr.Diag, weight))
	}
	panic(Unsupported{e})
}

func (d differ) adjointOfProduct(e, weight *expr.Expr) *expr.Expr {
	left, right := halves(e)
	switch linear, fixed := d.split(left, right); {
	case d.isScalar(fixed):
		return d.adjoint(linear, d.times(fixed, weight))
	case d.isScalar(linear):
		return d.adjoint(linear, d.inner(fixed, weight))
	case linear == left:
		return d.adjoint(left, d.times(weight, d.transposed(right)))
	}
	return d.adjoint(right, d.times(d.transposed(left), weight))
}

// jacobian returns the J for which e w = J change, or eᵀ w if flipped. Both w and the change are columns.
func (d differ) jacobian(e *expr.Expr, flipped bool, w *expr.Expr) *expr.Expr {
	if !d.changes(e) {
		return nil
	}
	shape := d.shape(e)
	switch {
	case shape.Rows.IsInt(1) && !flipped:
		return d.transposed(d.adjoint(e, d.transposed(w)))
	case shape.Cols.IsInt(1) && flipped:
		return d.transposed(d.adjoint(e, w))
	case e == d.change:
		return d.times(w, identity(shape.Rows))
	}
	x := e.Args[0]
	switch {
	case e.Op == expr.Add:
		terms := make([]*expr.Expr, len(e.Args))
		for i, term := range e.Args {
			terms[i] = d.jacobian(term, flipped, w)
		}
		return plus(terms...)
	case e.Op == expr.Neg:
		return negated(d.jacobian(x, flipped, w))
	case e.Op == expr.Div:
		return over(d.jacobian(x, flipped, w), e.Args[1])
	case e.Op == expr.Transpose:
		return d.jacobian(x, !flipped, w)
	case e.Op == expr.Sum:
		e = renamed(e, w)
		return inPlaceOf(e, d.jacobian(e.Args[0], flipped, w))
	case e.Op == expr.Mul:
		return d.jacobianOfProduct(e, flipped, w)
	case e.Is(expr.Hadamard) && shape.Cols.IsInt(1):
		linear, fixed := d.split(x, e.Args[1])
		return d.times(expr.Fn(expr.Diag, fixed), d.jacobian(linear, false, w))
	case e.Is(expr.Diag) && !shape.Cols.IsInt(1):
		return d.times(expr.Fn(expr.Diag, w), d.jacobian(x, false, expr.Int(1)))
	}
	panic(Unsupported{e})
}

func (d differ) jacobianOfProduct(e *expr.Expr, flipped bool, w *expr.Expr) *expr.Expr {
	left, right := halves(e)
	linear, fixed := d.split(left, right)
	if flipped {
		fixed = d.transposed(fixed)
	}
	switch {
	case d.isScalar(linear):
		return d.times(d.times(fixed, w), d.jacobian(linear, false, expr.Int(1)))
	case d.isScalar(fixed) || (linear == left) == flipped:
		return d.times(fixed, d.jacobian(linear, flipped, w))
	}
	return d.jacobian(linear, flipped, d.times(fixed, w))
}
