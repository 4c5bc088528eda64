package props

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
)

// Errors are measured in standard deviations of the true posterior, so that no choice of units hides one or makes one.
// The tolerance follows the worst that a textbook method can do in float64: the form with a gain loses the condition
// of the matrices that it inverts, times the ratio by which the data shrink the prior.
const (
	leastTolerance = 1e-8
	// roundoff is a generous multiple of the precision of float64.
	roundoff = 1e-14
	// hopeless is the tolerance past which a model can tell right code from wrong no longer.
	hopeless = 0.01
)

var errHopeless = errors.New("the model is too ill-conditioned to judge by")

// A gauge is the true posterior of a model, with the error that correct code may make in it.
type gauge struct {
	Gaussian
	// root is the Cholesky factor of the covariance, and white its inverse.
	root, white *mat.Dense
	// tolerance is the relative error allowed, and rounding the part of it that the conditioning accounts for.
	tolerance, rounding float64
	// reach is the size of the numbers that go into the mean, in standard deviations.
	reach float64
}

// gaugeOf panics with errHopeless if no result could be judged.
func gaugeOf(m Model) gauge {
	precision, shift := m.information()
	prior := inverse(m.Prior.Covariance)
	covariance := symmetric(inverse(plus(prior, precision)))
	g := gauge{Gaussian: Gaussian{column(times(covariance, plus(times(prior, m.Prior.Mean), shift))), covariance}, root: root(covariance)}
	narrowest, _ := extremes(covariance)
	_, widest := extremes(m.Prior.Covariance)
	inverted := condition(m.Prior.Covariance)
	g.reach = (norm(m.Prior.Mean) + norm(g.Mean)) / math.Sqrt(narrowest)
	if len(m.Data) > 0 {
		o := m.stacked()
		inverted += condition(o.Noise) + condition(m.Prior.predict(o).Covariance)
		g.reach += norm(times(inverse(root(o.Noise)), o.Y))
	}
	g.rounding = roundoff * inverted * widest / narrowest
	if g.tolerance = leastTolerance + g.rounding; !(g.rounding >= 0 && g.tolerance < hopeless) {
		panic(errHopeless)
	}
	g.white = inverse(g.root)
	return g
}

// run calls f on a copy of m.
func run(f Posterior, m Model) (Gaussian, gauge) {
	g := gaugeOf(m)
	got := f(m.clone())
	if got.Mean == nil || got.Covariance == nil {
		panic("the result has no mean or no covariance")
	}
	if rows, cols := got.Covariance.Dims(); got.Mean.Len() != m.size() || rows != m.size() || cols != rows {
		panic(fmt.Sprintf("the result has a mean of length %d and a %d×%d covariance, for an unknown of length %d", got.Mean.Len(), rows, cols, m.size()))
	}
	// The code may reuse its buffers.
	return Gaussian{mat.VecDenseCopyOf(got.Mean), mat.DenseCopyOf(got.Covariance)}, g
}

func (g gauge) whitened(covariance mat.Matrix) *mat.Dense {
	return times(g.white, covariance, g.white.T())
}

// inMean is the error allowed in the mean, and inLogs that in a log density near the mean.
func (g gauge) inMean() float64 { return g.tolerance * (1 + g.reach) }

func (g gauge) inLogs(value float64) float64 {
	return 4*g.inMean() + g.inMean()*g.inMean() + (g.rounding+roundoff)*(math.Abs(value)+g.reach*g.reach)
}

func (g gauge) same(got, want Gaussian) error {
	if !(norm(g.whitened(minus(got.Covariance, want.Covariance))) <= g.tolerance) {
		return fmt.Errorf("the covariance is %s, want %s", show(got.Covariance), show(want.Covariance))
	}
	if !(norm(times(g.white, minus(got.Mean, want.Mean))) <= g.inMean()) {
		return fmt.Errorf("the mean is %s, want %s", show(got.Mean), show(want.Mean))
	}
	return nil
}
