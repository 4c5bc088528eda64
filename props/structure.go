package props

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// isotropic makes from m a model for a mean whose two covariances are multiples of I, and returns the multiples.
func isotropic(m Model) (simple Model, priorVariance, noise float64) {
	unit := identity(m.size())
	priorVariance, noise = m.Prior.Covariance.At(0, 0), 1
	if len(m.Data) > 0 {
		noise = m.Data[0].Noise.At(0, 0)
	}
	simple.Prior = Gaussian{m.Prior.Mean, scaled(priorVariance, unit)}
	for _, o := range m.Data {
		simple.Data = append(simple.Data, Observation{column(times(o.H.T(), o.Y)), unit, scaled(noise, unit)})
	}
	return simple, priorVariance, noise
}

func specialCases(f Posterior, m Model) error {
	m, priorVariance, noise := isotropic(m)
	total := noise + float64(len(m.Data))*priorVariance
	mean := scaled(noise/total, m.Prior.Mean)
	for _, o := range m.Data {
		mean = plus(mean, scaled(priorVariance/total, o.Y))
	}
	if err := same(f(m), Gaussian{column(mean), scaled(priorVariance*noise/total, identity(m.size()))}); err != nil {
		return fmt.Errorf("for %#v, %w", m, err)
	}
	return nil
}

// weights reads each weight off the mean, by putting 1 in that one place and 0 in all others.
func weights(f Posterior, m Model) error {
	m, _, _ = isotropic(m)
	indicator := func(chosen bool) mat.Vector {
		v := mat.NewVecDense(m.size(), nil)
		if chosen {
			v.SetVec(0, 1)
		}
		return v
	}
	total := 0.0
	for chosen := -1; chosen < len(m.Data); chosen++ {
		m.Prior.Mean = indicator(chosen < 0)
		for i := range m.Data {
			m.Data[i].Y = indicator(i == chosen)
		}
		weight := f(m).Mean.AtVec(0)
		if weight < -tolerance {
			return fmt.Errorf("for %#v, the weight on the one input that is not zero is %.6g", m, weight)
		}
		total += weight
	}
	if !(math.Abs(total-1) <= tolerance) {
		return fmt.Errorf("the weights of the prior mean and of %d observations sum to %.6g, want 1", len(m.Data), total)
	}
	return nil
}

func sequential(f Posterior, m Model) error {
	backwards := slices.Clone(m.Data)
	slices.Reverse(backwards)
	for _, data := range [][]Observation{m.Data, backwards} {
		belief := m.Prior
		for _, o := range data {
			belief = f(Model{belief, []Observation{o}})
		}
		if err := same(belief, f(m)); err != nil {
			return fmt.Errorf("one observation at a time, %w", err)
		}
	}
	return nil
}

func shrinks(f Posterior, m Model) error {
	before := m.Prior.Covariance
	for n := range len(m.Data) + 1 {
		after := f(Model{m.Prior, m.Data[:n]}).Covariance
		switch {
		case agree("", after, after.T()) != nil || !(leastEigenvalue(after) > 0):
			return fmt.Errorf("after %d observations the covariance %s is not symmetric and positive definite", n, show(after))
		case leastEigenvalue(minus(before, after)) < -tolerance*norm(before):
			return fmt.Errorf("after %d observations the covariance has grown from %s to %s", n, show(before), show(after))
		}
		before = after
	}
	return nil
}
