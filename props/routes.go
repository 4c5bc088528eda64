package props

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
)

// The laws in this file reach the posterior by another route.

func conditioning(f Posterior, m Model) error {
	got, g := run(f, m)
	if len(m.Data) == 0 {
		return g.same(got, m.Prior)
	}
	// The Schur complement, by one triangular factor of the covariance of the data.
	o := m.stacked()
	predicted := m.Prior.predict(o)
	white := inverse(root(predicted.Covariance))
	cross := times(white, o.H, m.Prior.Covariance)
	mean := plus(m.Prior.Mean, times(cross.T(), white, minus(o.Y, predicted.Mean)))
	return g.same(got, Gaussian{column(mean), minus(m.Prior.Covariance, times(cross.T(), cross))})
}

// logDensity tries the mean, and one deviation from it along each ±eᵢ and each eᵢ + eⱼ, which together fix a quadratic.
func logDensity(f Posterior, m Model) error {
	got, g := run(f, m)
	gap := func(x mat.Vector) float64 { return m.logJoint(x) - got.logDensity(x) }
	for i := range m.size() {
		steps := []mat.Matrix{g.root.ColView(i), scaled(-1, g.root.ColView(i))}
		for j := range i {
			steps = append(steps, plus(g.root.ColView(i), g.root.ColView(j)))
		}
		for _, step := range steps {
			x := column(plus(g.Mean, step))
			if a, b := gap(g.Mean), gap(x); !(math.Abs(a-b) <= g.inLogs(a)) {
				return fmt.Errorf("the log posterior less the log density is %.10g at %s, but %.10g at %s", a, show(g.Mean), b, show(x))
			}
		}
	}
	return nil
}

func inversionLemma(f Posterior, m Model) error {
	got, g := run(f, m)
	if err := g.same(got, g.Gaussian); err != nil {
		return fmt.Errorf("against the precision form, %w", err)
	}
	if len(m.Data) == 0 {
		return nil
	}
	o, prior := m.stacked(), m.Prior
	gain := times(prior.Covariance, o.H.T(), inverse(prior.predict(o).Covariance))
	mean := plus(prior.Mean, times(gain, minus(o.Y, times(o.H, prior.Mean))))
	if err := g.same(got, Gaussian{column(mean), minus(prior.Covariance, times(gain, o.H, prior.Covariance))}); err != nil {
		return fmt.Errorf("against the form with a gain, %w", err)
	}
	return nil
}

func gradient(f Posterior, m Model) error {
	got, g := run(f, m)
	slope := times(inverse(m.Prior.Covariance), minus(m.Prior.Mean, got.Mean))
	for _, o := range m.Data {
		slope.Add(slope, times(o.H.T(), inverse(o.Noise), minus(o.Y, times(o.H, got.Mean))))
	}
	if !(norm(times(g.root.T(), slope)) <= g.inMean()) {
		return fmt.Errorf("the gradient at the mean is %s, want 0", show(slope))
	}
	return nil
}

func hessian(f Posterior, m Model) error {
	got, g := run(f, m)
	precision, _ := m.information()
	have, want := inverse(got.Covariance), plus(inverse(m.Prior.Covariance), precision)
	if !(norm(times(g.root.T(), minus(have, want), g.root)) <= g.tolerance) {
		return fmt.Errorf("the precision is %s, want %s", show(have), show(want))
	}
	return nil
}

// evidence solves Bayes' rule for its denominator, at a point that is one deviation from the mean.
func evidence(f Posterior, m Model) error {
	got, g := run(f, m)
	x := column(plus(g.Mean, g.root.ColView(0)))
	if have, want := m.logJoint(x)-got.logDensity(x), m.logEvidence(); !(math.Abs(have-want) <= g.inLogs(want)) {
		return fmt.Errorf("the log evidence by Bayes' rule is %.10g, want %.10g", have, want)
	}
	return nil
}

func predictive(f Posterior, m Model) error {
	if len(m.Data) == 0 {
		return nil
	}
	last, before := len(m.Data)-1, m
	before.Data = m.Data[:last]
	got, earlier := run(f, before)
	next, g := m.Data[last], gaugeOf(m)
	have, want := got.predict(next).logDensity(next.Y), m.logEvidence()-before.logEvidence()
	// An error in the covariance is multiplied by the squared surprise of the observation.
	surprise := norm(times(inverse(root(earlier.predict(next).Covariance)), minus(next.Y, times(next.H, earlier.Mean))))
	if !(math.Abs(have-want) <= g.inLogs(m.logEvidence())+earlier.inLogs(before.logEvidence())*(1+surprise)+earlier.tolerance*surprise*surprise) {
		return fmt.Errorf("the log density of the last observation given the others is %.10g, want %.10g", have, want)
	}
	return nil
}
