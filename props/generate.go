package props

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"
)

// The bounds of a generated model.
const (
	maxObservations  = 5
	manyObservations = 24
	modelCondition   = 50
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

// sometimes draws one of the values, or more often the plain one, to which it shrinks.
func sometimes[T any](t *rapid.T, label string, plain T, values ...T) T {
	if rapid.IntRange(0, 3).Draw(t, label) < 3 {
		return plain
	}
	return rapid.SampledFrom(values).Draw(t, label)
}

// covariances generates matrices that are sometimes ill-conditioned: with variances of very different sizes, or strongly correlated.
func covariances(n int) *rapid.Generator[*mat.SymDense] {
	return rapid.Custom(func(t *rapid.T) *mat.SymDense {
		c := SPD(n, modelCondition).Draw(t, "covariance")
		if weight := sometimes(t, "ill-conditioned", 0.0, 16, 1024); weight > 0 {
			direction := Vector(n).Draw(t, "direction")
			c.SymRankOne(c, weight, direction)
		}
		return c
	})
}

// repeated generates lists that are often empty or of one element, sometimes long, and sometimes hold an element twice in a row.
func repeated[T any](elements *rapid.Generator[T]) *rapid.Generator[[]T] {
	return rapid.Custom(func(t *rapid.T) []T {
		list := rapid.SliceOfN(elements, 0, maxObservations).Draw(t, "few")
		if len(list) > 0 && sometimes(t, "twice", false, true) {
			list = append(list, list[len(list)-1])
		}
		if len(list) > 2 && sometimes(t, "many", false, true) {
			list = append(list, rapid.SliceOfN(elements, 0, manyObservations-len(list)).Draw(t, "more")...)
		}
		return list
	})
}

// Data generates observations of an unknown of the given size, each with its own length, H and noise. There may be none, or many.
func Data(size int) *rapid.Generator[[]Observation] {
	return repeated(rapid.Custom(func(t *rapid.T) Observation {
		n := rapid.IntRange(1, max(3, size+1)).Draw(t, "length")
		return Observation{Vector(n).Draw(t, "y"), Matrix(n, size).Draw(t, "H"), covariances(n).Draw(t, "noise")}
	}))
}

// Models generates general models whose unknown has a size from 1 to maxSize. Up to 4 is usually enough.
// Some have a prior that is far off, vague or confident, and some are in very large or very small units.
func Models(maxSize int) *rapid.Generator[Model] {
	return rapid.Custom(func(t *rapid.T) Model {
		prior := drawPrior(t, maxSize)
		m := Model{prior, Data(prior.Mean.Len()).Draw(t, "data")}
		unit := drawUnit(t)
		return m.inUnits(unit, sometimes(t, "unit of the data", unit, units...))
	})
}

// MeanModels is [Models] for an unknown mean: each H is I, and all observations share their noise.
func MeanModels(maxSize int) *rapid.Generator[Model] {
	return rapid.Custom(func(t *rapid.T) Model {
		m := Model{Prior: drawPrior(t, maxSize)}
		noise := covariances(m.size()).Draw(t, "noise")
		for _, y := range repeated(Vector(m.size())).Draw(t, "data") {
			m.Data = append(m.Data, Observation{y, identity(m.size()), noise})
		}
		unit := drawUnit(t)
		return m.inUnits(unit, unit)
	})
}

// units are powers of two, which change no digit.
var units = []float64{0x1p-7, 0x1p7, 0x1p-20, 0x1p20}

func drawUnit(t *rapid.T) float64 { return sometimes(t, "unit", 1, units...) }

func drawPrior(t *rapid.T, maxSize int) Gaussian {
	n := rapid.IntRange(1, maxSize).Draw(t, "size")
	mean := scaled(sometimes(t, "far off", 1.0, 100, 10000), Vector(n).Draw(t, "mean"))
	return Gaussian{column(mean), symmetric(scaled(sometimes(t, "vagueness", 1.0, 0x1p7, 0x1p-7, 0x1p14, 0x1p-14), covariances(n).Draw(t, "covariance")))}
}

// inUnits returns the same model with the unknown multiplied by x and the data by y.
func (m Model) inUnits(x, y float64) Model {
	out := Model{Prior: Gaussian{column(scaled(x, m.Prior.Mean)), symmetric(scaled(x*x, m.Prior.Covariance))}}
	for _, o := range m.Data {
		out.Data = append(out.Data, Observation{column(scaled(y, o.Y)), scaled(y/x, o.H), symmetric(scaled(y*y, o.Noise))})
	}
	return out
}

// GoString writes the model with its matrices spelled out. It is how rapid reports a counterexample.
func (m Model) GoString() string {
	text := fmt.Sprintf("x ~ N(%s, %s)", show(m.Prior.Mean), show(m.Prior.Covariance))
	for _, o := range m.Data {
		text += fmt.Sprintf("; %s ~ N(%s x, %s)", show(o.Y), show(o.H), show(o.Noise))
	}
	return text
}
