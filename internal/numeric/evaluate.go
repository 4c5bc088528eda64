package numeric

import (
	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// Evaluate computes e, typed and unfolded in p, in float64. A family has a value for each index from 1.
// Sizes are taken from the values.
func Evaluate(p claim.Problem, e *expr.Expr, values map[string][]mat.Matrix) (*mat.Dense, error) {
	in := NewSampler(p).Instance(Draw{Style: supplied}, false)
	var result Matrix
	usable, err := Try(func() {
		for name, members := range values {
			for i, value := range members {
				in.supply(name, i, len(members), fromDense(value))
			}
		}
		result = in.Eval(e)
	})
	if err == nil && !usable {
		err = errUndefined
	}
	if err != nil {
		return nil, err
	}
	return result.Dense(), nil
}

func (in *Instance) supply(name string, index, count int, value Matrix) {
	if count == 1 {
		in.leaves.set(leaf{name: name}, value)
	}
	for _, family := range []string{name, symbol.Grouped(name)} {
		in.leaves.set(leaf{family, [3]int{index + 1}, 1}, value)
	}
	shape := in.problem.Symbols[name].Shape
	for size, length := range map[*expr.Expr]int{shape.Rows: value.rows, shape.Cols: value.cols} {
		if size != nil && size.Op == expr.Sym {
			in.leaves.set(leaf{name: size.Name}, scalarOf(number{f: float64(length)}))
		}
	}
}
