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
	point = in.each(point, number.inexact)
	step := in.constant(fineStep)
	if !in.careful || f(point).hasFloat() || in.rough {
		step = in.constant(coarseStep)
	}
	slopes := make([]Matrix, len(point.data))
	for i := range slopes {
		ahead := f(in.nudged(point, i, step))
		in.peak = max(in.peak, ahead.magnitude())
		slopes[i] = in.each(in.minus(ahead, f(in.nudged(point, i, step.neg()))), func(a number) number { return a.div(step.add(step)).inexact() })
	}
	return slopes
}

// differential returns the change of e to first order. The change of a symbol is drawn like a symbol of its own.
func (in *Instance) differential(e *expr.Expr) Matrix {
	if len(in.changing) == 0 {
		panic(Unsupported("no variable or limit: nothing says which symbols a differential changes"))
	}
	along := func(step Matrix) Matrix {
		depth := len(in.bound)
		defer func() { in.bound = in.bound[:depth] }()
		for _, name := range in.changing {
			s := in.problem.Symbols[name]
			s.Traits &= expr.Symmetric | expr.Diagonal
			change := in.drawn(s, in.random(leaf{name: name, indices: [3]int{-2}}))
			in.bound = append(in.bound, binding{name, in.Eval(expr.Name(name)).plus(change.times(step))})
		}
		return in.Eval(e)
	}
	return in.slopes(along, scalarOf(in.constant(0)))[0]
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
	return nearer.each(number.roughened)
}
