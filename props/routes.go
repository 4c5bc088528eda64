package props

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distmv"
)

// The laws in this file reach the posterior by another route.

func conditioning(f Posterior, m Model) error {
	if len(m.Data) == 0 {
		return noData(f, m)
	}
	o, d := m.stacked(), m.size()
	n, cross := o.Y.Len(), times(o.H, m.Prior.Covariance)
	mean, covariance := mat.NewDense(d+n, 1, nil), mat.NewDense(d+n, d+n, nil)
	place(mean, 0, 0, m.Prior.Mean)
	place(mean, d, 0, times(o.H, m.Prior.Mean))
	place(covariance, 0, 0, m.Prior.Covariance)
	place(covariance, d, 0, cross)
	place(covariance, 0, d, cross.T())
	place(covariance, d, d, plus(times(cross, o.H.T()), o.Noise))
	observed := make([]int, n)
	for i := range observed {
		observed[i] = d + i
	}
	normal, ok := distmv.NewNormal(mat.Col(nil, 0, mean), symmetric(covariance), nil)
	if ok {
		normal, ok = normal.ConditionNormal(observed, mat.Col(nil, 0, o.Y), nil)
	}
	if !ok {
		return errors.New("the joint covariance of the model is not positive definite")
	}
	var want mat.SymDense
	normal.CovarianceMatrix(&want)
	return same(f(m), Gaussian{mat.NewVecDense(d, normal.Mean(nil)), &want})
}

// logDensity tries 0, each ±eᵢ and each eᵢ + eⱼ, which together fix a quadratic.
func logDensity(f Posterior, m Model) error {
	got, origin, unit := f(m), mat.NewVecDense(m.size(), nil), identity(m.size())
	gap := func(x mat.Vector) float64 { return m.logJoint(x) - got.logDensity(x) }
	for i := range m.size() {
		points := []mat.Vector{unit.ColView(i), column(scaled(-1, unit.ColView(i)))}
		for j := range i {
			points = append(points, column(plus(unit.ColView(i), unit.ColView(j))))
		}
		for _, x := range points {
			if a, b := gap(origin), gap(x); !(math.Abs(a-b) <= tolerance*(1+math.Abs(m.logJoint(x)))) {
				return fmt.Errorf("the log posterior less the log density is %.6g at 0, but %.6g at %s", a, b, show(x))
			}
		}
	}
	return nil
}

func inversionLemma(f Posterior, m Model) error {
	got, prior := f(m), m.Prior
	precision, shift := m.information()
	covariance := inverse(plus(inverse(prior.Covariance), precision))
	mean := times(covariance, plus(times(inverse(prior.Covariance), prior.Mean), shift))
	if err := same(got, Gaussian{column(mean), covariance}); err != nil {
		return fmt.Errorf("against the precision form, %w", err)
	}
	if len(m.Data) == 0 {
		return nil
	}
	o := m.stacked()
	gain := times(prior.Covariance, o.H.T(), inverse(plus(times(o.H, prior.Covariance, o.H.T()), o.Noise)))
	mean = plus(prior.Mean, times(gain, minus(o.Y, times(o.H, prior.Mean))))
	if err := same(got, Gaussian{column(mean), minus(prior.Covariance, times(gain, o.H, prior.Covariance))}); err != nil {
		return fmt.Errorf("against the form with a gain, %w", err)
	}
	return nil
}

// wholeStep takes central differences, which are exact on a quadratic however long the step.
var wholeStep = &fd.Settings{Formula: fd.Central, Step: 1}

func (m Model) logJointAt(x []float64) float64 { return m.logJoint(mat.NewVecDense(len(x), x)) }

func gradient(f Posterior, m Model) error {
	slope := fd.Gradient(nil, m.logJointAt, mat.Col(nil, 0, f(m).Mean), wholeStep)
	precision, _ := m.information()
	if got := mat.NewVecDense(m.size(), slope); !(norm(got) <= tolerance*(1+norm(precision))) {
		return fmt.Errorf("the gradient at the mean is %s, want 0", show(got))
	}
	return nil
}

func hessian(f Posterior, m Model) error {
	var curvature mat.SymDense
	fd.Hessian(&curvature, m.logJointAt, make([]float64, m.size()), wholeStep)
	return agree("the precision", inverse(f(m).Covariance), scaled(-1, &curvature))
}
