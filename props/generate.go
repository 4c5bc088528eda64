package props

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"
)

// The bounds of a generated model.
const (
	maxLength       = 3
	maxObservations = 5
	modelCondition  = 50
)

// entries are small whole numbers: they shrink to 0, and do not crowd around it as rapid's floats do.
func entries(n int) *rapid.Generator[[]float64] {
	return rapid.SliceOfN(rapid.Map(rapid.IntRange(-4, 4), func(i int) float64 { return float64(i) }), n, n)
}

// Vector generates vectors of n small whole numbers, which shrink towards zero.
func Vector(n int) *rapid.Generator[*mat.VecDense] {
	return rapid.Map(entries(n), func(data []float64) *mat.VecDense { return mat.NewVecDense(n, data) })
}

// Matrix generates matrices of small whole numbers, of any rank, which shrink towards zero.
func Matrix(rows, cols int) *rapid.Generator[*mat.Dense] {
	return rapid.Map(entries(rows*cols), func(data []float64) *mat.Dense { return mat.NewDense(rows, cols, data) })
}

// SPD generates symmetric positive definite n×n matrices of whole numbers, which shrink towards I.
// Their condition number is at most maxCondition, which must be at least 1.
func SPD(n int, maxCondition float64) *rapid.Generator[*mat.SymDense] {
	if !(maxCondition >= 1) {
		panic(fmt.Sprintf("props: no matrix has a condition number of at most %v", maxCondition))
	}
	return rapid.Custom(func(t *rapid.T) *mat.SymDense {
		root, shift := Matrix(n, n).Draw(t, "root"), float64(rapid.IntRange(1, 4).Draw(t, "shift"))
		if maxCondition < 1+1e-6 {
			return symmetric(scaled(shift, identity(n)))
		}
		// The eigenvalues of RRᵀ + cI lie between c and c + tr RRᵀ, so no draw has to be rejected.
		gram := times(root, root.T())
		shift = max(shift, math.Ceil(mat.Trace(gram)/(maxCondition-1)))
		return symmetric(plus(gram, scaled(shift, identity(n))))
	})
}

// Data generates up to five observations of an unknown of the given size, each with its own length, H and noise.
func Data(size int) *rapid.Generator[[]Observation] {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Observation {
		n := rapid.IntRange(1, maxLength).Draw(t, "length")
		return Observation{Vector(n).Draw(t, "y"), Matrix(n, size).Draw(t, "H"), SPD(n, modelCondition).Draw(t, "noise")}
	}), 0, maxObservations)
}

// Models generates general models whose unknown has a size from 1 to maxSize. Up to 4 is usually enough.
func Models(maxSize int) *rapid.Generator[Model] {
	return rapid.Custom(func(t *rapid.T) Model {
		prior := drawPrior(t, maxSize)
		return Model{prior, Data(prior.Mean.Len()).Draw(t, "data")}
	})
}

// MeanModels is [Models] for an unknown mean: each H is I, and all observations share their noise.
func MeanModels(maxSize int) *rapid.Generator[Model] {
	return rapid.Custom(func(t *rapid.T) Model {
		m := Model{Prior: drawPrior(t, maxSize)}
		noise := SPD(m.size(), modelCondition).Draw(t, "noise")
		for _, y := range rapid.SliceOfN(Vector(m.size()), 0, maxObservations).Draw(t, "data") {
			m.Data = append(m.Data, Observation{y, identity(m.size()), noise})
		}
		return m
	})
}

func drawPrior(t *rapid.T, maxSize int) Gaussian {
	n := rapid.IntRange(1, maxSize).Draw(t, "size")
	return Gaussian{Vector(n).Draw(t, "mean"), SPD(n, modelCondition).Draw(t, "covariance")}
}

// GoString writes the model with its matrices spelled out. It is how rapid reports a counterexample.
func (m Model) GoString() string {
	text := fmt.Sprintf("x ~ N(%s, %s)", show(m.Prior.Mean), show(m.Prior.Covariance))
	for _, o := range m.Data {
		text += fmt.Sprintf("; %s ~ N(%s x, %s)", show(o.Y), show(o.H), show(o.Noise))
	}
	return text
}
