package props

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// The laws in this file bound the distance from a limit by its known rate, so they need no extreme values.

func noData(f Posterior, m Model) error {
	got, g := run(f, Model{Prior: m.Prior})
	if err := g.same(got, m.Prior); err != nil {
		return fmt.Errorf("with no observations, %w", err)
	}
	return nil
}

func muchData(f Posterior, m Model) error {
	for _, n := range []int{2, 5} {
		if err := nearLikelihood(f, Model{m.Prior, slices.Repeat(m.Data, n)}); err != nil {
			return fmt.Errorf("with the data repeated %d times, %w", n, err)
		}
	}
	return nil
}

func vaguePrior(f Posterior, m Model) error {
	for _, wider := range []float64{10, 1000} {
		if err := nearLikelihood(f, withPriorScaled(m, wider)); err != nil {
			return fmt.Errorf("with the prior covariance multiplied by %g, %w", wider, err)
		}
	}
	return nil
}

// nearLikelihood requires that the prior have no more say in the result than its precision allows.
// It compares precisions, which have a limit even where the data leave some direction open.
func nearLikelihood(f Posterior, m Model) error {
	got, g := run(f, m)
	precision, shift := m.information()
	share, whole := norm(inverse(m.Prior.Covariance)), norm(inverse(g.Covariance))
	return cmp.Or(
		within("the precision", inverse(got.Covariance), precision, share+g.tolerance*whole),
		within("the precision of the data times the mean", times(precision, got.Mean), shift, share*norm(minus(got.Mean, m.Prior.Mean))+g.inMean()*math.Sqrt(whole)),
	)
}

func confidentPrior(f Posterior, m Model) error {
	precision, shift := m.information()
	pull := norm(minus(shift, times(precision, m.Prior.Mean)))
	for _, narrower := range []float64{1e-3, 1e-6} {
		narrow := withPriorScaled(m, narrower)
		got, g := run(f, narrow)
		spread := norm(narrow.Prior.Covariance)
		if err := cmp.Or(
			within("the mean", got.Mean, m.Prior.Mean, spread*pull+g.inMean()*math.Sqrt(spread)),
			within("the covariance", got.Covariance, narrow.Prior.Covariance, spread*spread*norm(precision)+g.tolerance*spread),
		); err != nil {
			return fmt.Errorf("with the prior covariance multiplied by %g, %w", narrower, err)
		}
	}
	return nil
}

// within requires that got be no further from want than slack.
func within(what string, got, want mat.Matrix, slack float64) error {
	if !(norm(minus(got, want)) <= slack) {
		return fmt.Errorf("%s is %s, want within %.3g of %s", what, show(got), slack, show(want))
	}
	return nil
}

func withPriorScaled(m Model, by float64) Model {
	m.Prior.Covariance = scaled(by, m.Prior.Covariance)
	return m
}
