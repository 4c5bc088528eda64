package calculus

import (
	"slices"
	"strconv"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/symbol"
)

// name returns the name of the symbol or family that changes.
func (d differ) name() string {
	if d.variable.Op == expr.Entry {
		return d.variable.Args[0].Name
	}
	return d.variable.Name
}

// differential returns the change of e to first order, which is linear in d.change.
func (d differ) differential(e *expr.Expr) *expr.Expr {
	// A moment may depend on the variable through a law, without naming it.
	if e.IsChance() {
		panic(Unsupported{e})
	}
	if !e.Mentions(d.name()) && !e.HasChance() {
		return nil
	}
	switch e.Op {
	case expr.Sym, expr.Member:
		return d.ofName(e)
	case expr.Add:
		terms := make([]*expr.Expr, len(e.Args))
		for i, term := range e.Args {
			terms[i] = d.differential(term)
		}
		return plus(terms...)
	case expr.Neg:
		return negated(d.differential(e.Args[0]))
	case expr.Transpose:
		return d.transposed(d.differential(e.Args[0]))
	case expr.Mul:
		left, right := halves(e)
		return plus(d.times(d.differential(left), right), d.times(left, d.differential(right)))
	case expr.Div:
		above, below := e.Args[0], e.Args[1]
		return plus(over(d.differential(above), below), negated(over(d.times(d.differential(below), above), expr.New(expr.Pow, below, expr.Int(2)))))
	case expr.Inverse:
		return negated(d.times(e, d.differential(e.Args[0]), e))
	case expr.Pow:
		return d.ofPower(e)
	case expr.Apply:
		return d.ofFunction(e)
	case expr.Call:
		return d.ofUnknown(e)
	case expr.Sum:
		return d.ofSum(e)
	case expr.Product:
		return d.times(e, d.ofLog(e))
	case expr.Entry:
		return d.ofEntry(e)
	case expr.Block:
		return d.ofBlocks(e)
	}
	panic(Unsupported{e})
}

// maxPower bounds the power of a matrix that is multiplied out.
const maxPower = 8

func (d differ) ofPower(e *expr.Expr) *expr.Expr {
	base, exponent := e.Args[0], e.Args[1]
	switch {
	case exponent.IsInt(2) && base.Is(expr.Norm) && len(base.Args) == 1:
		return d.times(exponent, d.inner(base.Args[0], d.differential(base.Args[0])))
	case exponent.IsInt(2) && d.isScalar(base):
		return d.times(exponent, base, d.differential(base))
	case d.isScalar(base):
		lower := expr.New(expr.Pow, base, expr.Minus(exponent, expr.Int(1)))
		return plus(d.times(exponent, lower, d.differential(base)), d.times(e, expr.Fn(expr.Log, base), d.differential(exponent)))
	}
	for n := 1; n <= maxPower; n++ {
		if exponent.IsInt(int64(n)) {
			return d.differential(expr.Times(slices.Repeat([]*expr.Expr{base}, n)...))
		}
	}
	panic(Unsupported{e})
}

// ofLog returns de/e for a scalar e, with the factors that would cancel left out.
func (d differ) ofLog(e *expr.Expr) *expr.Expr {
	switch {
	case !d.isScalar(e):
		panic(Unsupported{e})
	case e.Is(expr.Det):
		return d.traced(d.times(expr.New(expr.Inverse, e.Args[0]), d.differential(e.Args[0])))
	case e.Is(expr.Exp):
		return d.differential(e.Args[0])
	case e.Is(expr.Gamma):
		return d.times(expr.Fn(expr.Digamma, e.Args[0]), d.differential(e.Args[0]))
	case e.Op == expr.Product:
		return d.differential(expr.Bind(expr.Sum, e.Var, expr.Fn(expr.Log, e.Args[0]), e.Args[1], e.Args[2]))
	case e.Op == expr.Mul && !slices.ContainsFunc(e.Args, func(f *expr.Expr) bool { return !d.isScalar(f) }):
		left, right := halves(e)
		return plus(d.ofLog(left), d.ofLog(right))
	case e.Op == expr.Div:
		return plus(d.ofLog(e.Args[0]), negated(d.ofLog(e.Args[1])))
	case e.Op == expr.Pow && d.differential(e.Args[1]) == nil:
		return d.times(e.Args[1], d.ofLog(e.Args[0]))
	}
	return over(d.differential(e), e)
}

func (d differ) traced(e *expr.Expr) *expr.Expr {
	if e == nil || d.isScalar(e) {
		return e
	}
	return expr.Fn(expr.Trace, e)
}

func (d differ) ofFunction(e *expr.Expr) *expr.Expr {
	x := e.Args[0]
	switch e.Func {
	case expr.Trace:
		return d.traced(d.differential(x))
	case expr.Det:
		return d.times(e, d.ofLog(e))
	case expr.Inner:
		return plus(d.inner(e.Args[1], d.differential(x)), d.inner(x, d.differential(e.Args[1])))
	case expr.Hadamard:
		return plus(d.entrywise(e.Args[1], d.differential(x)), d.entrywise(x, d.differential(e.Args[1])))
	}
	row, shape := lexicon.BuiltinOf(e.Func), d.shape(x)
	switch {
	case e.Is(expr.Log) && shape.IsScalar():
		return d.ofLog(x)
	case e.Is(expr.Norm) && len(e.Args) == 1:
		return over(d.inner(x, d.differential(x)), e)
	case e.Is(expr.Diag) && len(e.Args) == 1:
		return applied(expr.Diag, d.differential(x))
	case e.Is(expr.Softmax) && shape.Cols.IsInt(1) && !shape.IsScalar():
		return d.times(expr.Minus(expr.Fn(expr.Diag, e), expr.Times(e, d.transposed(e))), d.differential(x))
	case row == nil:
	case row.Slope != nil && shape.IsScalar():
		return d.times(row.Slope(x), d.differential(x))
	case row.Slope != nil && shape.Cols.IsInt(1):
		index := renamed(expr.Bind(expr.Build, expr.Name("i"), x, expr.Int(1), shape.Rows), x, d.variable).Var
		slopes := expr.Bind(expr.Build, index, row.Slope(expr.New(expr.Entry, x, index)), expr.Int(1), shape.Rows)
		return d.entrywise(slopes, d.differential(x))
	case row.Formula != nil && shape.IsScalar():
		return d.differential(row.Formula(e.Args...))
	}
	panic(Unsupported{e})
}

// ofUnknown is the chain rule for a function with scalar values that the note does not define.
func (d differ) ofUnknown(call *expr.Expr) *expr.Expr {
	if !d.mayDeclare || !d.isScalar(call) || call.Name == d.name() {
		panic(Unsupported{call})
	}
	var terms []*expr.Expr
	for i, arg := range call.Args {
		change := d.differential(arg)
		if change == nil {
			continue
		}
		shape := d.shape(arg)
		slot := expr.Name(symbol.Name{Base: "#", Sub: call.Name + "," + strconv.Itoa(i)}.Key())
		if known, ok := d.symbols[slot.Name]; call.Mentions(slot.Name) && !expr.Equal(arg, slot) || ok && !(expr.Equal(known.Shape.Rows, shape.Rows) && expr.Equal(known.Shape.Cols, shape.Cols)) {
			panic(Unsupported{call})
		}
		d.symbols[slot.Name] = expr.Symbol{Shape: shape}
		args := slices.Clone(call.Args)
		args[i] = slot
		gradient := expr.Bind(expr.Deriv, slot, call.With(args...), arg)
		if gradient.Shape = shape; d.layout == claim.Numerator {
			gradient.Shape = expr.Shape{Rows: shape.Cols, Cols: shape.Rows}
			gradient = d.transposed(gradient)
		}
		terms = append(terms, d.inner(gradient, change))
	}
	return plus(terms...)
}

func (d differ) ofBlocks(e *expr.Expr) *expr.Expr {
	cells, changes := make([]*expr.Expr, len(e.Args)), false
	for i, cell := range e.Args {
		change := d.differential(cell)
		cells[i], changes = orZeros(change, d.shape(cell)), changes || change != nil
	}
	if !changes {
		return nil
	}
	return e.With(cells...)
}
