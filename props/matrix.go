package props

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
)

// tolerance is relative. The generators keep rounding errors some powers of ten below it.
const tolerance = 1e-7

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

// leastEigenvalue is that of the symmetric part.
func leastEigenvalue(a mat.Matrix) float64 {
	var eigen mat.EigenSym
	if !eigen.Factorize(symmetric(a), false) {
		return math.NaN()
	}
	return eigen.Values(nil)[0]
}

func show(a mat.Matrix) string { return fmt.Sprintf("%.6g", mat.Formatted(a, mat.FormatMATLAB())) }

// agree requires that got equal want, up to rounding.
func agree(what string, got, want mat.Matrix) error { return within(what, got, want, 0) }

// within requires that got be no further from want than slack, up to rounding.
func within(what string, got, want mat.Matrix, slack float64) error {
	if norm(minus(got, want)) <= slack+tolerance*(1+slack+norm(want)) {
		return nil
	}
	if slack > 0 {
		return fmt.Errorf("%s is %s, want within %.3g of %s", what, show(got), slack, show(want))
	}
	return fmt.Errorf("%s is %s, want %s", what, show(got), show(want))
}

func same(got, want Gaussian) error {
	if err := agree("the covariance", got.Covariance, want.Covariance); err != nil {
		return err
	}
	return agree("the mean", got.Mean, want.Mean)
}
