package props

import (
	"cmp"
	"fmt"
	"slices"
)

// The laws in this file bound the distance from a limit by its known rate, so they need no extreme values.

func noData(f Posterior, m Model) error { return same(f(Model{Prior: m.Prior}), m.Prior) }

func muchData(f Posterior, m Model) error {
	for _, n := range []int{2, 5} {
		got := f(Model{m.Prior, slices.Repeat(m.Data, n)})
		got.Covariance = scaled(float64(n), got.Covariance)
		if err := nearLikelihood(got, m, float64(n)); err != nil {
			return fmt.Errorf("with the data repeated %d times, and the covariance multiplied by as much, %w", n, err)
		}
	}
	return nil
}

func vaguePrior(f Posterior, m Model) error {
	for _, wider := range []float64{10, 1000} {
		if err := nearLikelihood(f(withPriorScaled(m, wider)), m, wider); err != nil {
			return fmt.Errorf("with the prior covariance multiplied by %g, %w", wider, err)
		}
	}
	return nil
}

// nearLikelihood requires that the prior of m have no more than 1/n of its usual say in got.
// It compares precisions, which have a limit even where the data leave some direction open.
func nearLikelihood(got Gaussian, m Model, n float64) error {
	precision, shift := m.information()
	share := norm(inverse(m.Prior.Covariance)) / n
	return cmp.Or(
		within("the precision", inverse(got.Covariance), precision, share),
		within("the precision of the data times the mean", times(precision, got.Mean), shift, share*norm(minus(got.Mean, m.Prior.Mean))),
	)
}

func confidentPrior(f Posterior, m Model) error {
	precision, shift := m.information()
	spread, pull := norm(m.Prior.Covariance), norm(minus(shift, times(precision, m.Prior.Mean)))
	for _, narrower := range []float64{1e-3, 1e-6} {
		got := f(withPriorScaled(m, narrower))
		if err := cmp.Or(
			within("the mean", got.Mean, m.Prior.Mean, narrower*spread*pull),
			within("the covariance over that factor", scaled(1/narrower, got.Covariance), m.Prior.Covariance, narrower*spread*spread*norm(precision)),
		); err != nil {
			return fmt.Errorf("with the prior covariance multiplied by %g, %w", narrower, err)
		}
	}
	return nil
}

func withPriorScaled(m Model, by float64) Model {
	m.Prior.Covariance = scaled(by, m.Prior.Covariance)
	return m
}
