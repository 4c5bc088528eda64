package props

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/mathvet/mathvet/derive"
	"github.com/mathvet/mathvet/internal/derive/instance"
	"github.com/mathvet/mathvet/internal/derive/lesson"
)

// exercises pairs handouts with code that is right where slip is 0, and has one fault where it is 1.
var exercises = []struct {
	name, model string
	options     derive.Options
	code        func(in Input, slip float64) derive.Values
}{
	{"coin", `$x_n \sim \mathrm{Bernoulli}(\pi)$ for $n = 1, \dots, N$, and $\pi \sim \mathrm{Beta}(a, b)$.`, derive.Options{Evidence: true, Predictive: true},
		func(in Input, slip float64) derive.Values {
			x, a, b := in.Floats("x"), in.Float("a"), in.Float("b")
			heads, tails := a+floats.Sum(x), b+float64(len(x))-floats.Sum(x)
			next := map[float64]float64{1: heads, 0: tails}[in.Float("x_*")] / (heads + tails)
			return derive.Values{"a_N": heads, "b_N": tails, LogEvidence: mathext.Lbeta(heads, tails) - (1-slip)*mathext.Lbeta(a, b), LogPredictive: math.Log(next)}
		}},
	{"mean and variance", `$x_n \sim N(\mu, \sigma^2)$ for $n = 1, \dots, N$, $\mu \sim N(\mu_0, \sigma^2/\kappa_0)$ and $\sigma^2 \sim \mathrm{InvGamma}(a_0, b_0)$.`, derive.Options{},
		func(in Input, slip float64) derive.Values {
			mean, count, a, b := in.Float(`\mu_0`), in.Float(`\kappa_0`), in.Float("a_0"), in.Float("b_0")
			for _, x := range in.Floats("x") {
				b += (count + slip) * (x - mean) * (x - mean) / (2 * (count + 1))
				mean, count, a = mean+(x-mean)/(count+1), count+1, a+0.5
			}
			return derive.Values{`\mu_N`: mean, `\kappa_N`: count, "a_N": a, "b_N": b}
		}},
	{"autoregression", `$y_t \sim N(\phi y_{t-1}, \sigma^2)$ for $t = 1, \dots, T$, and $\phi \sim N(m, v)$.`, derive.Options{},
		func(in Input, slip float64) derive.Values {
			mean, variance, before := in.Float("m"), in.Float("v"), (1-slip)*in.Float("y_0")
			for _, y := range in.Floats("y") {
				gain := variance * before / (before*before*variance + in.Float(`\sigma^2`))
				mean, variance, before = mean+gain*(y-before*mean), (1-gain*before)*variance, y
			}
			return derive.Values{"m_T": mean, "v_T": variance}
		}},
	{"filter", `$u \sim N(m, P)$, $x \sim N(A u, Q)$ and $y \sim N(H x, R)$. Find $p(x \mid y)$.`, derive.Options{},
		func(in Input, slip float64) derive.Values {
			a, h := in.Matrix("A"), in.Matrix("H")
			m, p := times(a, in.Vector("m")), plus(times(a, in.Matrix("P"), a.T()), scaled(1+slip*1e-5, in.Matrix("Q")))
			gain := times(p, h.T(), inverse(plus(times(h, p, h.T()), in.Matrix("R"))))
			return derive.Values{`m_\mathrm{post}`: plus(m, times(gain, minus(in.Vector("y"), times(h, m)))), `P_\mathrm{post}`: minus(p, times(gain, h, p))}
		}},
	{"labels", `$z_n \sim \mathrm{Cat}(\theta)$ for $n = 1, \dots, N$, and $\theta \sim \mathrm{Dir}(\alpha)$.`, derive.Options{},
		func(in Input, slip float64) derive.Values {
			alpha := in.Vector(`\alpha`).RawVector().Data
			for _, z := range in.Floats("z") {
				alpha[int(z-1+slip)%len(alpha)]++
			}
			return derive.Values{`\tilde\alpha`: alpha}
		}},
	{"sampler", `$y_{ij} \sim N(\theta_j, 1)$ for $i = 1, \dots, n_j$ and $j = 1, \dots, J$, with $\theta_j \sim N(\mu, 1)$ and $\mu \sim N(0, 1)$.`, derive.Options{Method: derive.Gibbs},
		func(in Input, slip float64) derive.Values {
			var means []float64
			for j, n := range in.Floats("n") {
				means = append(means, (in.Float(`\mu`)+floats.Sum(in.Floats("y", j+1)))/(n+1-slip/2))
			}
			return derive.Values{"m_j": means}
		}},
	{"estimate", `$x_n \sim N(\mu, \sigma^2)$ for $n = 1, \dots, N$.`, derive.Options{Method: derive.MaximumLikelihood},
		func(in Input, slip float64) derive.Values {
			x := in.Floats("x")
			mean, variance := stat.PopMeanVariance(x, nil)
			if slip == 1 && len(x) > 1 {
				variance = stat.Variance(x, nil)
			}
			return derive.Values{`\hat\mu`: mean, `\hat\sigma^2`: variance}
		}},
}

func derived(t *testing.T, text string, o derive.Options) *derive.Derivation {
	t.Helper()
	m, err := derive.Parse(text, "")
	if err != nil {
		t.Fatal(err)
	}
	d, err := m.Derive(o)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// failures returns how code breaks one law on some inputs.
func failures(d *derive.Derivation, law Law, f Implementation) (found []string) {
	inputs := rapid.Custom(func(t *rapid.T) *instance.Instance { return draw(t, (*lesson.Lesson)(d).Results()) })
	for seed := range 30 {
		if err := checkDerived(law, f, inputs.Example(seed)); err != nil {
			found = append(found, err.Error())
		}
	}
	return found
}

func TestDerivedLawsTellRightCodeFromWrong(t *testing.T) {
	for _, e := range exercises {
		t.Run(e.name, func(t *testing.T) {
			d := derived(t, e.model, e.options)
			CheckDerived(t, d, func(in Input) derive.Values { return e.code(in, 0) })
			found := failures(d, agreement, func(in Input) derive.Values { return e.code(in, 1) })
			if !slices.ContainsFunc(found, func(report string) bool { return strings.Contains(report, ", want ") }) {
				t.Errorf("the slip passes: %q", found)
			}
		})
	}
}

func TestEachDerivedLawRejectsASlip(t *testing.T) {
	d, calls := derived(t, exercises[0].model, derive.Options{}), 0.0
	for law, f := range map[Law]Implementation{
		agreement:  func(Input) derive.Values { return derive.Values{"c_N": 1} },
		Repeatable: func(Input) derive.Values { calls++; return derive.Values{"a_N": calls} },
		Batches: func(in Input) derive.Values {
			return derive.Values{"a_N": 2*in.Float("a") + floats.Sum(in.Floats("x")), "b_N": mat.NewVecDense(1, []float64{in.Float("b")})}
		},
	} {
		if len(failures(d, law, f)) == 0 {
			t.Errorf("%s accepts its slip", law)
		}
	}
}
