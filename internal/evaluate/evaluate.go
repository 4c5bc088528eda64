// Package evaluate computes a typed formula on the values that a caller of the public packages supplies.
package evaluate

import (
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/numeric"
	"github.com/mathvet/mathvet/internal/reading/lower"
)

// Formula computes e, which is typed in p. Values are keyed by TeX; one for a defined symbol replaces its definition.
// A count with no value is the length of a family that is summed up to it, in e or in sums.
func Formula(p claim.Problem, e *expr.Expr, values map[string]any, sums ...*expr.Expr) (*mat.Dense, error) {
	s := supply{symbols: p.Symbols, values: map[string][]mat.Matrix{}, sizes: map[string]int{}}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if err := s.add(key, values[key]); err != nil {
			return nil, fmt.Errorf("the value of %s: %w", key, err)
		}
	}
	p.Left, p.Right, p.Model, p.Hypotheses = e, e, claim.Model{}, nil
	p.Definitions = slices.DeleteFunc(slices.Clone(p.Definitions), func(d claim.Definition) bool { return s.values[d.Head.Name] != nil })
	p, err := p.Unfold()
	if err != nil {
		return nil, err
	}
	if err := s.count(expr.New(expr.Tuple, append(slices.Clip(sums), p.Right)...)); err != nil {
		return nil, err
	}
	return numeric.Evaluate(p, p.Right, s.values)
}

// A supply holds values by canonical name, and the sizes that they fix.
type supply struct {
	symbols map[string]expr.Symbol
	values  map[string][]mat.Matrix
	sizes   map[string]int
}

func (s supply) add(key string, value any) error {
	head, err := lower.Expr(key)
	if err != nil || head.Op != expr.Sym {
		return fmt.Errorf("the key must be one symbol in TeX, such as %s", `\Sigma_0`)
	}
	members, err := matrices(value)
	if err != nil {
		return err
	}
	shape := s.symbols[head.Name].Shape
	for _, m := range members {
		if rows, cols := m.Dims(); !s.fits(shape.Rows, rows) || !s.fits(shape.Cols, cols) {
			return fmt.Errorf("it is %d×%d, but must be %s×%s", rows, cols, s.describe(shape.Rows), s.describe(shape.Cols))
		}
	}
	s.values[head.Name] = members
	return nil
}

// fits reports whether a size can be n, and holds it to that from then on.
func (s supply) fits(size *expr.Expr, n int) bool {
	switch {
	case size == nil:
	case size.Op == expr.Num:
		return size.IsInt(int64(n))
	case size.Op == expr.Sym:
		if known, ok := s.sizes[size.Name]; ok {
			return known == n
		}
		s.sizes[size.Name] = n
	}
	return true
}

func (s supply) describe(size *expr.Expr) string {
	if n, ok := s.sizes[size.Name]; ok {
		return fmt.Sprint(n)
	}
	return expr.Unicode(size)
}

// count gives the end of each sum, unless it has a value, the length of the families that the sum runs over.
func (s supply) count(e *expr.Expr) (err error) {
	counts := map[string]int{}
	e.Walk(func(sum *expr.Expr) bool {
		if sum.Op != expr.Sum && sum.Op != expr.Product || sum.Args[2].Op != expr.Sym || s.values[sum.Args[2].Name] != nil {
			return true
		}
		end := sum.Args[2].Name
		sum.Args[0].Walk(func(m *expr.Expr) bool {
			if members := s.values[m.Name]; m.Op == expr.Member && m.Args[0].Name == sum.Bound() && members != nil {
				if n, ok := counts[end]; ok && n != len(members) {
					err = fmt.Errorf("%s has %d members, but another family that runs to %s has %d", m.Name, len(members), end, n)
				}
				counts[end] = len(members)
			}
			return true
		})
		return true
	})
	for name, n := range counts {
		s.values[name] = []mat.Matrix{scalar(float64(n))}
	}
	return err
}

func matrices(value any) ([]mat.Matrix, error) {
	switch v := value.(type) {
	case float64:
		return []mat.Matrix{scalar(v)}, nil
	case int:
		return []mat.Matrix{scalar(float64(v))}, nil
	case mat.Matrix:
		return []mat.Matrix{v}, nil
	case []float64:
		return family(v, scalar), nil
	case []mat.Vector:
		return family(v, func(m mat.Vector) mat.Matrix { return m }), nil
	case []mat.Matrix:
		return family(v, func(m mat.Matrix) mat.Matrix { return m }), nil
	}
	return nil, fmt.Errorf("a %T is not a float64, an int, a mat.Matrix, or a slice of float64, mat.Vector or mat.Matrix", value)
}

func family[T any](members []T, matrix func(T) mat.Matrix) []mat.Matrix {
	out := make([]mat.Matrix, len(members))
	for i, m := range members {
		out[i] = matrix(m)
	}
	return out
}

func scalar(v float64) mat.Matrix { return mat.NewDense(1, 1, []float64{v}) }
