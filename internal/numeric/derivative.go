package numeric

import (
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// The steps of a central difference: where the function is computed in float64, and in wide floats.
const (
	coarseStep = 1.0 / (1 << 12)
	fineStep   = 1.0 / (1 << 60)
)

func (in *Instance) derivative(e *expr.Expr) Matrix {
	point := in.Eval(e.Args[1])
	f := func(x Matrix) Matrix { return in.at(e.Var, x, e.Args[0]) }
	slopes := in.slopes(f, point)
	of, variable := expr.ShapeOf(e.Args[0], in.problem.Symbols), expr.ShapeOf(e.Var, in.problem.Symbols)
	if variable.IsScalar() {
		return slopes[0]
	}
	for i, s := range slopes {
		slopes[i] = s.flat().transposed()
	}
	byVariable := join(slopes, 1)
	switch {
	case of.IsScalar():
		gradient := Matrix{point.rows, point.cols, byVariable.data}
		if in.problem.Layout == claim.Numerator {
			return gradient.transposed()
		}
		return gradient
	case of.Rows.IsInt(1) || in.problem.Layout == claim.Denominator:
		return byVariable
	}
	return byVariable.transposed()
}

// slopes returns the derivative of f in each entry of point.
func (in *Instance) slopes(f func(Matrix) Matrix, point Matrix) []Matrix {
	in.differenced = true
	point = point.each(number.inexact)
	step := in.constant(fineStep)
	if !in.careful || f(point).hasFloat() || in.rough {
		step = in.constant(coarseStep)
	}
	slopes := make([]Matrix, len(point.data))
	for i := range slopes {
		ahead := f(point.nudged(i, step))
		in.peak = max(in.peak, ahead.magnitude())
		slopes[i] = ahead.minus(f(point.nudged(i, step.neg()))).each(func(a number) number { return a.div(step.add(step)).inexact() })
	}
	return slopes
}

// optimum finds a stationary point by Newton's method, and rejects the draw unless it is of the kind asked for.
func (in *Instance) optimum(e *expr.Expr) Matrix {
	const steps = 12
	x := in.Eval(e.Var)
	f := func(x Matrix) Matrix { return in.at(e.Var, x, e.Args[0]) }
	gradient := func(x Matrix) Matrix { return join(in.slopes(f, x), 1) }
	if e.Args[0].Any(func(n *expr.Expr) bool { return n.Op == expr.Call }) {
		panic(Unsupported("no value: the optimum of a function that is not given"))
	}
	for range steps {
		slopes := in.slopes(gradient, x)
		hessian := join(slopes, len(slopes))
		curvature := hessian.plus(hessian.transposed())
		if e.Op == expr.Max || e.Op == expr.ArgMax {
			curvature = curvature.each(number.neg)
		}
		if !hasTraits(curvature, expr.Definite) {
			break
		}
		move := hessian.inverse().times(gradient(x))
		if x = x.minus(Matrix{x.rows, x.cols, move.data}); move.magnitude() > in.tolerance(move, move).same*(1+x.magnitude()) {
			continue
		}
		if e.Op == expr.Min || e.Op == expr.Max {
			return f(x)
		}
		return x
	}
	panic(errUndefined)
}

// limit evaluates far along the way, and rejects the draw unless the value has settled there.
func (in *Instance) limit(e *expr.Expr) Matrix {
	limit := &claim.Limit{Var: e.Var.Name, To: e.Args[1]}
	if in.peak = max(in.peak, 1e8); !in.careful {
		return in.Approaching(limit, 4, e.Args[0])
	}
	near, nearer := in.Approaching(limit, 16, e.Args[0]), in.Approaching(limit, 24, e.Args[0])
	if in.peak = 1; in.rough || near.minus(nearer).magnitude() > 1e-7*(1+near.magnitude()) {
		panic(errUndefined)
	}
	return fromDense(nearer.Dense())
}
