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
	priorVariance = m.Prior.Covariance.At(0, 0)
	// The data are brought to the unit of the unknown.
	noise, scale := priorVariance, 1.0
	if len(m.Data) > 0 && norm(m.Data[0].H) > 0 {
		scale = 1 / mat.Norm(m.Data[0].H, math.Inf(1))
		noise = m.Data[0].Noise.At(0, 0) * scale * scale
	}
	simple.Prior = Gaussian{m.Prior.Mean, scaled(priorVariance, unit)}
	for _, o := range m.Data {
		simple.Data = append(simple.Data, Observation{column(scaled(scale*scale, times(o.H.T(), o.Y))), unit, scaled(noise, unit)})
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
	got, g := run(f, m)
	if err := g.same(got, Gaussian{column(mean), scaled(priorVariance*noise/total, identity(m.size()))}); err != nil {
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
	total, tolerance := 0.0, 0.0
	for chosen := -1; chosen < len(m.Data); chosen++ {
		m.Prior.Mean = indicator(chosen < 0)
		for i := range m.Data {
			m.Data[i].Y = indicator(i == chosen)
		}
		got, g := run(f, m)
		weight := got.Mean.AtVec(0)
		tolerance += g.tolerance
		if weight < -tolerance {
			return fmt.Errorf("for %#v, the weight on the one input that is not zero is %.6g", m, weight)
		}
		total += weight
	}
	if !(math.Abs(total-1) <= tolerance) {
		return fmt.Errorf("the weights of the prior mean and of %d observations sum to %.10g, want 1", len(m.Data), total)
	}
	return nil
}

func sequential(f Posterior, m Model) error {
	backwards := slices.Clone(m.Data)
	slices.Reverse(backwards)
	for _, data := range [][]Observation{m.Data, backwards} {
		if err := inTurn(f, m, slices.Collect(slices.Chunk(data, 1))); err != nil {
			return fmt.Errorf("one observation at a time, %w", err)
		}
	}
	return nil
}

func batches(f Posterior, m Model) error {
	for at := range min(len(m.Data), maxObservations) + 1 {
		if err := inTurn(f, m, [][]Observation{m.Data[:at], m.Data[at:]}); err != nil {
			return fmt.Errorf("with the first %d observations in one batch and the rest in another, %w", at, err)
		}
	}
	return nil
}

// inTurn requires that the result for each batch, as the prior of the next, end in the result for m.
func inTurn(f Posterior, m Model, batches [][]Observation) error {
	want, whole := run(f, m)
	belief := m.Prior
	for _, batch := range batches {
		got, g := run(f, Model{belief, batch})
		if least, _ := extremes(got.Covariance); !(least > 0) {
			return fmt.Errorf("the covariance %s is not positive definite", show(got.Covariance))
		}
		belief, whole.tolerance = Gaussian{got.Mean, symmetric(got.Covariance)}, whole.tolerance+g.rounding
	}
	return whole.same(belief, want)
}

func shrinks(f Posterior, m Model) error {
	before, earlier := m.Prior.Covariance, gaugeOf(Model{Prior: m.Prior})
	for n := range len(m.Data) + 1 {
		got, g := run(f, Model{m.Prior, m.Data[:n]})
		after := got.Covariance
		least, _ := extremes(after)
		fall, _ := extremes(earlier.whitened(minus(before, after)))
		switch {
		case !(norm(g.whitened(minus(after, after.T()))) <= g.tolerance && least > 0):
			return fmt.Errorf("after %d observations the covariance %s is not symmetric and positive definite", n, show(after))
		case fall < -g.tolerance-earlier.tolerance:
			return fmt.Errorf("after %d observations the covariance has grown from %s to %s", n, show(before), show(after))
		}
		before, earlier = after, g
	}
	return nil
}

func repeatable(f Posterior, m Model) error {
	first, g := run(f, m)
	given := m.clone()
	second := f(given)
	if given.GoString() != m.GoString() {
		return fmt.Errorf("the call changed its argument to %#v", given)
	}
	if err := g.same(second, first); err != nil {
		return fmt.Errorf("on a second call, %w", err)
	}
	return nil
}
