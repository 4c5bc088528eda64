// Package props tests code against the laws of a posterior, on inputs that rapid draws and shrinks.
// [Check] takes any function from a linear-Gaussian [Model] to a [Gaussian], and [CheckDerived] the code for any handout of package derive.
//
// Importing it adds the flags of pgregory.net/rapid, so it belongs in tests.
package props

import (
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distmv"
)

// A Gaussian is a distribution of the unknown.
type Gaussian struct {
	Mean       mat.Vector
	Covariance mat.Matrix
}

// An Observation is a value Y drawn from N(H x, Noise), where x is the unknown.
type Observation struct {
	Y     mat.Vector
	H     mat.Matrix
	Noise mat.Matrix
}

// A Model is a prior and observations that are independent given the unknown. Data may be empty.
type Model struct {
	Prior Gaussian
	Data  []Observation
}

// A Posterior is an implementation under test. It must not change its argument.
//
// The laws call it on models made from the one given, by dropping, repeating or reordering observations
// and by changing the prior. Only [SpecialCases] and [Weights] also change the observations.
type Posterior func(Model) Gaussian

func (m Model) size() int { return m.Prior.Mean.Len() }

// information returns what the data add to the precision, and to the precision times the mean.
func (m Model) information() (precision, shift *mat.Dense) {
	precision, shift = mat.NewDense(m.size(), m.size(), nil), mat.NewDense(m.size(), 1, nil)
	for _, o := range m.Data {
		weighted := times(o.H.T(), inverse(o.Noise))
		precision.Add(precision, times(weighted, o.H))
		shift.Add(shift, times(weighted, o.Y))
	}
	return precision, shift
}

// stacked returns the data, of which there must be some, as one observation.
func (m Model) stacked() Observation {
	n := 0
	for _, o := range m.Data {
		n += o.Y.Len()
	}
	y, h, noise := mat.NewDense(n, 1, nil), mat.NewDense(n, m.size(), nil), mat.NewDense(n, n, nil)
	at := 0
	for _, o := range m.Data {
		place(y, at, 0, o.Y)
		place(h, at, 0, o.H)
		place(noise, at, at, o.Noise)
		at += o.Y.Len()
	}
	return Observation{column(y), h, noise}
}

// logJoint returns log p(x) + log p(data | x), straight from the densities.
func (m Model) logJoint(x mat.Vector) float64 {
	total := m.Prior.logDensity(x)
	for _, o := range m.Data {
		total += Gaussian{column(times(o.H, x)), o.Noise}.logDensity(o.Y)
	}
	return total
}

func (g Gaussian) logDensity(x mat.Vector) float64 {
	var factor mat.Cholesky
	if !factor.Factorize(symmetric(g.Covariance)) {
		return math.NaN()
	}
	return distmv.NormalLogProb(mat.Col(nil, 0, x), mat.Col(nil, 0, g.Mean), &factor)
}

// clone copies every matrix, so that the code under test cannot spoil the model.
func (m Model) clone() Model {
	c := Model{Prior: Gaussian{mat.VecDenseCopyOf(m.Prior.Mean), copyOf(m.Prior.Covariance)}}
	for _, o := range m.Data {
		c.Data = append(c.Data, Observation{mat.VecDenseCopyOf(o.Y), copyOf(o.H), copyOf(o.Noise)})
	}
	return c
}

// predict returns the distribution of an observation when the unknown has g.
func (g Gaussian) predict(o Observation) Gaussian {
	return Gaussian{column(times(o.H, g.Mean)), plus(times(o.H, g.Covariance, o.H.T()), o.Noise)}
}

// logEvidence returns the log density of the data under the prior.
func (m Model) logEvidence() float64 {
	if len(m.Data) == 0 {
		return 0
	}
	o := m.stacked()
	return m.Prior.predict(o).logDensity(o.Y)
}
