package props

import (
	"flag"
	"math"
	"os"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"
)

// TestMain fixes the seed. Flags on the command line are parsed later, and so still win.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "30", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// weighted is the precision form, with each term scaled. It is right when all the scales are 1.
func weighted(priorPrecision, dataPrecision, priorShift, dataShift float64) Posterior {
	return func(m Model) Gaussian {
		precision, shift := m.information()
		prior := inverse(m.Prior.Covariance)
		covariance := inverse(plus(scaled(priorPrecision, prior), scaled(dataPrecision, precision)))
		return Gaussian{column(times(covariance, plus(scaled(priorShift, times(prior, m.Prior.Mean)), scaled(dataShift, shift)))), covariance}
	}
}

var right = weighted(1, 1, 1, 1)

func TestLawsHold(t *testing.T) {
	Check(t, right, Models(4))
	Check(t, right, MeanModels(4))
}

func TestEachLawRejectsASlip(t *testing.T) {
	var (
		forgetsPriorMean = weighted(1, 1, 0, 1)
		countsPriorTwice = weighted(2, 1, 2, 1)
		countsDataTwice  = weighted(1, 2, 1, 2)
	)
	averagesData := func(m Model) Gaussian {
		n := 1 / max(1, float64(len(m.Data)))
		return weighted(1, n, 1, n)(m)
	}
	takesPriorForPrecision := func(m Model) Gaussian {
		m.Prior.Covariance = inverse(m.Prior.Covariance)
		return right(m)
	}
	spoilsItsArgument := func(m Model) Gaussian {
		defer m.Prior.Mean.(*mat.VecDense).SetVec(0, 0.3)
		return right(m)
	}
	slips := map[Law]Posterior{
		Conditioning: forgetsPriorMean, LogDensity: countsDataTwice, InversionLemma: countsPriorTwice,
		Gradient: forgetsPriorMean, Hessian: countsDataTwice, NoData: countsPriorTwice,
		MuchData: averagesData, VaguePrior: takesPriorForPrecision, ConfidentPrior: forgetsPriorMean,
		SpecialCases: averagesData, Weights: forgetsPriorMean, Sequential: averagesData, Shrinks: weighted(1, -1, 1, 1),
		Batches: countsPriorTwice, Evidence: countsDataTwice, Predictive: countsPriorTwice, Repeatable: spoilsItsArgument,
	}
	for _, law := range Laws() {
		rejected := 0
		for seed := range 20 {
			if law.Check(slips[law], Models(4).Example(seed)) != nil {
				rejected++
			}
		}
		if slips[law] == nil || rejected < 5 {
			t.Errorf("%s rejected its slip on %d of 20 models", law, rejected)
		}
	}
}

func TestEachLawRejectsNonsense(t *testing.T) {
	for name, f := range map[string]Posterior{
		"NaN":     weighted(math.NaN(), 1, 1, 1),
		"nothing": func(Model) Gaussian { return Gaussian{} },
	} {
		for _, law := range Laws() {
			if law.Check(f, Models(4).Example(1)) == nil {
				t.Errorf("%s accepts %s", law, name)
			}
		}
	}
}

func TestSPDKeepsItsBound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bound := rapid.SampledFrom([]float64{1, 1.5, 10, 1e4}).Draw(t, "bound")
		m := SPD(rapid.IntRange(1, 6).Draw(t, "n"), bound).Draw(t, "m")
		if !(condition(m) <= bound*(1+1e-9)) {
			t.Fatalf("%s has the condition %g", show(m), condition(m))
		}
	})
}
