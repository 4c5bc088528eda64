// Package calculus differentiates typed, unfolded expressions symbolically.
//
// It works in two stages. The differential of an expression is linear in the change of the variable
// (differential.go), and a gradient or a Jacobian is read off that linear form (linear.go).
//
// A result holds wherever the function is differentiable and the result is defined. The entries of a
// matrix vary independently, even if it is symmetric. The index of a variable such as wₖ is taken to lie
// in the range of each sum over its family. Results are not tidied: see algebra.Simplify.
package calculus

import (
	"maps"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// Unsupported names the part of an expression for which there is no rule.
type Unsupported struct{ Part *expr.Expr }

func (u Unsupported) Error() string { return "cannot differentiate " + expr.Unicode(u.Part) }

// Gradient returns the derivative of the scalar f in v, with the shape of v.
// The variable is a symbol, a member of a family or an entry.
func Gradient(f, v *expr.Expr, symbols map[string]expr.Symbol) (*expr.Expr, error) {
	if !expr.ShapeOf(f, symbols).IsScalar() {
		return nil, Unsupported{f}
	}
	return Derivative(f, v, symbols, claim.Denominator)
}

// Hessian returns the matrix of second derivatives of the scalar f in v, a scalar or a column.
func Hessian(f, v *expr.Expr, symbols map[string]expr.Symbol) (*expr.Expr, error) {
	gradient, err := Gradient(f, v, symbols)
	if err != nil {
		return nil, err
	}
	return Derivative(gradient, v, symbols, claim.Mixed)
}

// Derivative returns ∂f/∂v in a layout. Either f or v is a scalar, or f is a vector and v a column.
func Derivative(f, v *expr.Expr, symbols map[string]expr.Symbol, layout claim.Layout) (*expr.Expr, error) {
	d := differ{builder: builder{symbols}, layout: layout}
	return try(func() *expr.Expr { return d.derivative(d.eliminate(f), v) })
}

// Eliminate writes out each derivative and substitution in the sides and hypotheses of p for which there are rules.
// What remains of an unknown function is its gradient in one argument, always spelled the same way.
func Eliminate(p claim.Problem) claim.Problem {
	if !p.Any(isEliminated) {
		return p
	}
	p.Symbols = maps.Clone(p.Symbols)
	d := differ{builder: builder{p.Symbols}, layout: p.Layout, mayDeclare: true}
	return p.Map(d.eliminate)
}

func isEliminated(e *expr.Expr) bool { return e.Op == expr.Deriv || e.Op == expr.Where }

func try(f func() *expr.Expr) (e *expr.Expr, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case Unsupported:
			err = r
		default:
			panic(r)
		}
	}()
	return f(), nil
}

// A differ differentiates in one variable.
type differ struct {
	builder
	layout claim.Layout
	// mayDeclare is set if the table of symbols is its own, so that it can name the argument of an unknown function.
	mayDeclare bool
	// variable is the one that changes, and change the node that stands for its change.
	variable, change *expr.Expr
	// pinned holds, for the index of each sum around the place at hand, the position at which it is
	// set equal to the variable's index, or unpinned.
	pinned map[string]int
}

func (d differ) eliminate(e *expr.Expr) *expr.Expr {
	return e.Rewrite(func(n *expr.Expr) *expr.Expr {
		if !isEliminated(n) {
			return n
		}
		written, err := try(func() *expr.Expr {
			if n.Op == expr.Where && !n.HasChance() {
				return at(n.Args[0], n.Var, n.Args[1])
			}
			return at(d.derivative(n.Args[0], n.Var), n.Var, n.Args[1])
		})
		if err != nil {
			return n
		}
		return written
	})
}

// at returns e with point for v.
func at(e, v, point *expr.Expr) *expr.Expr {
	switch {
	case expr.Equal(v, point):
		return e
	case v.Op != expr.Sym || e.Any(func(n *expr.Expr) bool { return n.Bound() != "" && point.Mentions(n.Bound()) }):
		panic(Unsupported{point})
	}
	return e.Substitute(map[string]*expr.Expr{v.Name: point})
}

// maxNodes bounds what is differentiated, since each order multiplies the size.
const maxNodes = 2000

func (d differ) derivative(f, v *expr.Expr) *expr.Expr {
	of, in := d.shape(f), d.shape(v)
	isVariable := func(e *expr.Expr) bool { return e.Op == expr.Sym || e.Op == expr.Member }
	if !isVariable(v) && (v.Op != expr.Entry || v.Args[0].Op != expr.Sym || v.Has(expr.None)) || f.Size() > maxNodes {
		panic(Unsupported{f})
	}
	d.variable, d.change, d.pinned = v, &expr.Expr{Op: expr.Ones, Shape: in}, nil
	if in.IsScalar() {
		d.change = expr.Int(1)
		return orZeros(d.differential(f), of)
	}
	linear := d.differential(f)
	switch {
	case of.IsScalar():
		gradient := orZeros(d.adjoint(linear, expr.Int(1)), in)
		if d.layout == claim.Numerator {
			return d.transposed(gradient)
		}
		return gradient
	case !in.Cols.IsInt(1) || !of.Rows.IsInt(1) && !of.Cols.IsInt(1):
		panic(Unsupported{f})
	case of.Rows.IsInt(1):
		return d.transposed(orZeros(d.jacobian(linear, true, expr.Int(1)), expr.Shape{Rows: of.Cols, Cols: in.Rows}))
	}
	jacobian := orZeros(d.jacobian(linear, false, expr.Int(1)), expr.Shape{Rows: of.Rows, Cols: in.Rows})
	if d.layout == claim.Denominator {
		return d.transposed(jacobian)
	}
	return jacobian
}
