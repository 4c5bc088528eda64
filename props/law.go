package props

import (
	"fmt"
	"slices"
	"strings"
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
	// Batches: taking the observations in two batches, split anywhere, equals taking them all at once.
	Batches Law = "batches"
	// Evidence: prior times likelihood, over the density of the result, is the density of the data under the prior.
	Evidence Law = "evidence"
	// Predictive: the density that the result gives to one more observation is the ratio of the two evidences.
	Predictive Law = "predictive"
	// Repeatable: a call leaves its argument as it was, and a second call gives the same result.
	Repeatable Law = "repeatable"
)

// A rule is a law with its test.
type rule struct {
	Law
	check func(Posterior, Model) error
}

// rules has first the laws whose failure says most about its cause.
var rules = []rule{
	{NoData, noData}, {Repeatable, repeatable}, {Conditioning, conditioning}, {InversionLemma, inversionLemma}, {Sequential, sequential}, {Batches, batches},
	{SpecialCases, specialCases}, {Weights, weights}, {Shrinks, shrinks}, {MuchData, muchData}, {VaguePrior, vaguePrior}, {ConfidentPrior, confidentPrior},
	{Gradient, gradient}, {Hessian, hessian}, {LogDensity, logDensity}, {Evidence, evidence}, {Predictive, predictive},
}

// Laws returns all the laws, in order of name.
func Laws() []Law { return slices.Sorted(slices.Values(inOrder())) }

func inOrder() (laws []Law) {
	for _, r := range rules {
		laws = append(laws, r.Law)
	}
	return laws
}

// Check returns nil if f obeys the law on m, and otherwise says how it does not. A panic in f is such an error.
// It also returns nil if m is so ill-conditioned that correct code might be wrong in every digit.
func (l Law) Check(f Posterior, m Model) error {
	i := slices.IndexFunc(rules, func(r rule) bool { return r.Law == l })
	if i < 0 {
		return fmt.Errorf("there is no law called %q", string(l))
	}
	return l.guard(func() error { return rules[i].check(f, m) })
}

// guard names the law in the error of a check, and turns a panic into one.
func (l Law) guard(check func() error) (err error) {
	defer func() {
		if r := recover(); r != nil && r != errHopeless {
			err = fmt.Errorf("panic: %v", r)
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", l, err)
		}
	}()
	return check()
}

// Check runs the laws, or all if none is named, on models drawn by rapid. Each law is a subtest.
// It stops at the first that fails, and reports the law, the shrunk model, what was got and wanted, and how to run it again.
func Check(t *testing.T, f Posterior, models *rapid.Generator[Model], laws ...Law) {
	t.Helper()
	if len(laws) == 0 {
		laws = inOrder()
	}
	try(t, laws, func(t *rapid.T, law Law) (fmt.GoStringer, error) {
		m := models.Draw(t, "model")
		return m, law.Check(f, m)
	})
}

func try(t *testing.T, laws []Law, trial func(*rapid.T, Law) (input fmt.GoStringer, err error)) {
	t.Helper()
	for _, law := range laws {
		passed := t.Run(string(law), func(t *testing.T) {
			t.Helper()
			rapid.Check(terse{t}, func(t *rapid.T) {
				if input, err := trial(t, law); err != nil {
					t.Fatalf("\n%v\ninput: %#v", err, input)
				}
			})
		})
		if !passed {
			return
		}
	}
}

// terse passes on rapid's report of a failure, and not the replay in which it says everything again.
type terse struct{ *testing.T }

func (terse) Log(...any)          {}
func (terse) Logf(string, ...any) {}

func (t terse) Errorf(format string, args ...any) {
	t.Helper()
	t.Error(strings.TrimSuffix(fmt.Sprintf(format, args...), "\nFailed test output:"))
}
