package props

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// A Law is something that is true of every correct [Posterior].
type Law string

const (
	// Conditioning: the result is the joint Gaussian of unknown and data, conditioned on the data.
	Conditioning Law = "conditioning"
	// LogDensity: the log of prior times likelihood, less the log density of the result, is constant.
	LogDensity Law = "log-density"
	// InversionLemma: the result equals both the precision form and the form with a gain.
	InversionLemma Law = "inversion-lemma"
	// Gradient: the gradient of the log posterior vanishes at the mean.
	Gradient Law = "gradient"
	// Hessian: the Hessian of the log posterior is minus the precision.
	Hessian Law = "hessian"
	// NoData: with no observations the result is the prior.
	NoData Law = "no-data"
	// MuchData: with the data repeated N times, the prior's share falls as 1/N; for a mean, NΣ_N → Σ.
	MuchData Law = "much-data"
	// VaguePrior: as the prior widens, the result tends to the likelihood.
	VaguePrior Law = "vague-prior"
	// ConfidentPrior: as the prior narrows, the result tends to the prior.
	ConfidentPrior Law = "confident-prior"
	// SpecialCases: with H = I and multiples of I for the covariances, the scalar formulas hold.
	SpecialCases Law = "special-cases"
	// Weights: in that case the mean weighs the prior mean and each datum by non-negative numbers that sum to one.
	Weights Law = "weights"
	// Sequential: taking the observations one at a time, in either order, equals taking them all at once.
	Sequential Law = "sequential"
	// Shrinks: the covariance is symmetric and positive definite, and no observation makes it larger.
	Shrinks Law = "shrinks"
)

var laws = map[Law]func(Posterior, Model) error{
	Conditioning: conditioning, LogDensity: logDensity, InversionLemma: inversionLemma, Gradient: gradient, Hessian: hessian,
	NoData: noData, MuchData: muchData, VaguePrior: vaguePrior, ConfidentPrior: confidentPrior,
	SpecialCases: specialCases, Weights: weights, Sequential: sequential, Shrinks: shrinks,
}

// Laws returns all the laws, in order of name.
func Laws() []Law { return slices.Sorted(maps.Keys(laws)) }

// Check returns nil if f obeys the law on m, and otherwise says how it does not. A panic in f is such an error.
func (l Law) Check(f Posterior, m Model) (err error) {
	check := laws[l]
	if check == nil {
		return fmt.Errorf("there is no law called %q", string(l))
	}
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v", r)
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", l, err)
		}
	}()
	return check(f, m)
}

// Check runs the laws, or all if none is named, on models drawn by rapid. Each law is a subtest.
func Check(t *testing.T, f Posterior, models *rapid.Generator[Model], laws ...Law) {
	t.Helper()
	if len(laws) == 0 {
		laws = Laws()
	}
	for _, law := range laws {
		t.Run(string(law), rapid.MakeCheck(func(t *rapid.T) {
			if err := law.Check(f, models.Draw(t, "model")); err != nil {
				t.Fatal(err)
			}
		}))
	}
}
