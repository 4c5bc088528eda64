package props

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
)

func times(factors ...mat.Matrix) *mat.Dense {
	var m mat.Dense
	m.Product(factors...)
	return &m
}

func plus(a, b mat.Matrix) *mat.Dense {
	var m mat.Dense
	m.Add(a, b)
	return &m
}

func minus(a, b mat.Matrix) *mat.Dense { return plus(a, scaled(-1, b)) }

func scaled(by float64, a mat.Matrix) *mat.Dense {
	var m mat.Dense
	m.Scale(by, a)
	return &m
}

// inverse returns NaN for a singular matrix, which then fails every comparison.
func inverse(a mat.Matrix) *mat.Dense {
	var m mat.Dense
	if err := m.Inverse(a); err != nil {
		return scaled(math.NaN(), a)
	}
	return &m
}

func identity(n int) *mat.Dense {
	m := mat.NewDense(n, n, nil)
	for i := range n {
		m.Set(i, i, 1)
	}
	return m
}

func column(a mat.Matrix) *mat.VecDense {
	entries := mat.Col(nil, 0, a)
	return mat.NewVecDense(len(entries), entries)
}

func symmetric(a mat.Matrix) *mat.SymDense {
	m := scaled(0.5, plus(a, a.T())).RawMatrix()
	return mat.NewSymDense(m.Rows, m.Data)
}

func place(in *mat.Dense, row, col int, block mat.Matrix) {
	rows, cols := block.Dims()
	in.Slice(row, row+rows, col, col+cols).(*mat.Dense).Copy(block)
}

// norm is the Frobenius norm, which bounds the stretch of a vector.
func norm(a mat.Matrix) float64 { return mat.Norm(a, 2) }

// extremes returns the least and the largest eigenvalue of the symmetric part.
func extremes(a mat.Matrix) (least, largest float64) {
	var eigen mat.EigenSym
	if math.IsNaN(norm(a)) || !eigen.Factorize(symmetric(a), false) {
		return math.NaN(), math.NaN()
	}
	values := eigen.Values(nil)
	return values[0], values[len(values)-1]
}

func condition(a mat.Matrix) float64 {
	least, largest := extremes(a)
	return largest / max(least, 0)
}

// root returns the lower Cholesky factor, or NaN if there is none.
func root(a mat.Matrix) *mat.Dense {
	var factor mat.Cholesky
	var lower mat.TriDense
	if !factor.Factorize(symmetric(a)) {
		return scaled(math.NaN(), a)
	}
	factor.LTo(&lower)
	return mat.DenseCopyOf(&lower)
}

// copyOf keeps a symmetric matrix symmetric in type.
func copyOf(a mat.Matrix) mat.Matrix {
	if _, ok := a.(*mat.SymDense); ok {
		return symmetric(a)
	}
	return mat.DenseCopyOf(a)
}

// show has the digits to tell apart two values that the least tolerance does.
func show(a mat.Matrix) string { return fmt.Sprintf("%.10g", mat.Formatted(a, mat.FormatMATLAB())) }
