package derive_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distmat"
	"gonum.org/v1/gonum/stat/distmv"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mathvet/mathvet/internal/derive/instance"
	"github.com/mathvet/mathvet/internal/derive/lesson"
	"github.com/mathvet/mathvet/internal/derive/model"
)

// values reads the symbols of a model by their canonical names.
type values struct{ *instance.Instance }

func (v values) m(name string, index ...int) *mat.Dense { return v.Value(instance.At(name, index...)) }
func (v values) f(name string, index ...int) float64    { return v.m(name, index...).At(0, 0) }
func (v values) sq(name string, index ...int) float64   { return math.Pow(v.f(name, index...), 2) }

func (v values) sum(count string, term func(i int) float64) (total float64) {
	for i := range int(v.f(count)) {
		total += term(i + 1)
	}
	return total
}

func normal(x, mean, variance float64) float64 {
	return distuv.Normal{Mu: mean, Sigma: math.Sqrt(variance)}.LogProb(x)
}

func symmetric(a mat.Matrix) *mat.SymDense {
	n, _ := a.Dims()
	return mat.NewSymDense(n, mat.DenseCopyOf(a).RawMatrix().Data)
}

func gaussian(x, mean, covariance mat.Matrix) float64 {
	var factor mat.Cholesky
	if !factor.Factorize(symmetric(covariance)) {
		return math.Inf(-1)
	}
	return distmv.NormalLogProb(mat.Col(nil, 0, x), mat.Col(nil, 0, mean), &factor)
}

func wishart(x, scale mat.Matrix, freedom float64) float64 {
	w, _ := distmat.NewWishart(symmetric(scale), freedom, nil)
	return w.LogProbSym(symmetric(x))
}

func mul(a, b mat.Matrix) *mat.Dense           { var c mat.Dense; c.Mul(a, b); return &c }
func inv(a mat.Matrix) *mat.Dense              { var c mat.Dense; _ = c.Inverse(a); return &c }
func scale(s float64, a mat.Matrix) *mat.Dense { var c mat.Dense; c.Scale(s, a); return &c }
func stack(a, b mat.Matrix) *mat.Dense         { var c mat.Dense; c.Stack(a, b); return &c }
func beside(a, b mat.Matrix) *mat.Dense        { var c mat.Dense; c.Augment(a, b); return &c }

// isotropic is the log density of N(x | s·mean, variance·I).
func isotropic(x *mat.Dense, s float64, mean *mat.Dense, variance float64) (total float64) {
	for i, entry := range x.RawMatrix().Data {
		total += normal(entry, s*mean.At(i, 0), variance)
	}
	return total
}

func multinomial(counts, chances *mat.Dense) float64 {
	total, _ := math.Lgamma(mat.Sum(counts) + 1)
	for k, count := range counts.RawMatrix().Data {
		ways, _ := math.Lgamma(count + 1)
		total += count*math.Log(chances.At(k, 0)) - ways
	}
	return total
}

func gamma(x, shape, rate float64) float64 { return distuv.Gamma{Alpha: shape, Beta: rate}.LogProb(x) }
func beta(v values) float64 {
	return distuv.Beta{Alpha: v.f("a"), Beta: v.f("b")}.LogProb(v.f(`\theta`))
}
func bernoulli(x, p float64) float64  { return distuv.Bernoulli{P: p}.LogProb(x) }
func poisson(k, rate float64) float64 { return distuv.Poisson{Lambda: rate}.LogProb(k) }

func binomial(v values) float64 {
	return distuv.Binomial{N: v.f("n"), P: v.f(`\theta`)}.LogProb(v.f("k"))
}

func filter(v values) float64 {
	return gaussian(v.m("u"), v.m("m"), v.m("P")) + gaussian(v.m("x"), mul(v.m("A"), v.m("u")), v.m("Q")) + gaussian(v.m("y"), mul(v.m("H"), v.m("x")), v.m("R"))
}

func nextReading(v values) float64 { return gaussian(v.m("y_{*}"), mul(v.m("H"), v.m("x")), v.m("R")) }

func groups(v values) float64 {
	return normal(v.f(`\mu`), v.f(`\mu_{0}`), v.sq("s")) + v.sum("J", func(j int) float64 {
		return normal(v.f("y", j), v.f(`\theta`, j), v.sq(`\sigma`, j)) + normal(v.f(`\theta`, j), v.f(`\mu`), v.sq(`\tau`))
	})
}

func sampleOf(v values, variance float64) float64 {
	return v.sum("N", func(n int) float64 { return normal(v.f("x", n), v.f(`\mu`), variance) })
}

func normalGamma(v values) float64 {
	tau := v.f(`\tau`)
	return sampleOf(v, 1/tau) + normal(v.f(`\mu`), v.f(`\mu_{0}`), 1/(v.f(`\lambda_{0}`)*tau)) + gamma(tau, v.f("a_{0}"), v.f("b_{0}"))
}

func mixture(v values) float64 {
	return v.sum("K", func(k int) float64 { return normal(v.f(`\mu`, k), 0, v.sq("s")) }) + v.sum("N", func(n int) float64 {
		z := int(v.f("z", n))
		return math.Log(v.m(`\pi`).At(z-1, 0)) + normal(v.f("x", n), v.f(`\mu`, z), 1)
	})
}

// references gives the log joint density of some of the samples, written with gonum's distributions, and that of the next observation.
var references = map[string]struct{ joint, next func(v values) float64 }{
	"autoregression": {func(v values) float64 {
		return normal(v.f(`\phi`), 0, v.sq(`\tau`)) + v.sum("T", func(t int) float64 { return normal(v.f("y", t), v.f(`\phi`)*v.f("y", t-1), v.sq(`\sigma`)) })
	}, func(v values) float64 {
		return normal(v.f("y_{T+1}"), v.f(`\phi`)*v.f("y", int(v.f("T"))), v.sq(`\sigma`))
	}},
	"trend": {func(v values) float64 {
		return normal(v.f(`\beta`), 0, v.sq(`\tau`)) + v.sum("T", func(t int) float64 { return normal(v.f("y", t), v.f(`\beta`)*float64(t), v.sq(`\sigma`)) })
	}, func(v values) float64 { return normal(v.f("y_{T+1}"), v.f(`\beta`)*(v.f("T")+1), v.sq(`\sigma`)) }},
	"class-mean": {func(v values) float64 {
		return gaussian(v.m(`\mu`), v.m(`\mu_{0}`), v.m(`\Sigma_{0}`)) + v.sum("N", func(n int) float64 { return gaussian(v.m("x", n), v.m(`\mu`), v.m(`\Sigma`)) })
	}, func(v values) float64 { return gaussian(v.m("x_{*}"), v.m(`\mu`), v.m(`\Sigma`)) }},
	"conditioning": {joint: func(v values) float64 {
		cross := v.m(`\Sigma_{ab}`)
		return gaussian(stack(v.m("x_{a}"), v.m("x_{b}")), stack(v.m(`\mu_{a}`), v.m(`\mu_{b}`)), stack(beside(v.m(`\Sigma_{aa}`), cross), beside(cross.T(), v.m(`\Sigma_{bb}`))))
	}},
	"denoising-step": {joint: func(v values) float64 {
		step, sofar := v.f(`\alpha_{t}`), v.f(`\bar{\alpha}_{t-1}`)
		return isotropic(v.m("x_{t}"), math.Sqrt(step), v.m("x_{t-1}"), 1-step) + isotropic(v.m("x_{t-1}"), math.Sqrt(sofar), v.m("x_{0}"), 1-sofar)
	}},
	"groups": {groups, func(v values) float64 {
		return normal(v.f("y_{*}"), v.f(`\theta_{*}`), v.sq(`\sigma_{*}`)) + normal(v.f(`\theta_{*}`), v.f(`\mu`), v.sq(`\tau`))
	}},
	"one-group": {joint: func(v values) float64 {
		return normal(v.f("y_{j}"), v.f(`\theta_{j}`), v.sq(`\sigma_{j}`)) + normal(v.f(`\theta_{j}`), v.f(`\mu`), v.sq(`\tau`))
	}},
	"predict-and-update": {filter, nextReading},
	"smoothing-step":     {filter, nextReading},
	"product-likelihood": {joint: func(v values) float64 {
		return isotropic(v.m("w"), 0, v.m("w"), 1/v.f(`\alpha`)) + v.sum("N", func(n int) float64 {
			return normal(v.f("t", n), mul(v.m("w").T(), v.m(`\phi`, n)).At(0, 0), 1/v.f(`\beta`))
		})
	}},
	"product-of-densities": {joint: func(v values) float64 {
		return gaussian(v.m("x"), v.m("a"), v.m("A")) + gaussian(v.m("x"), v.m("b"), v.m("B"))
	}},
	"scaled-noise": {joint: func(v values) float64 {
		return normal(v.f("y"), v.f("x"), v.sq(`\sigma`)) + normal(v.f("x"), v.f("m"), v.sq("s"))
	}},
	"slope-and-intercept": {func(v values) float64 {
		return normal(v.f("a"), 0, v.sq("s_{a}")) + normal(v.f("b"), 0, v.sq("s_{b}")) + v.sum("n", func(i int) float64 {
			return normal(v.f("y", i), v.f("a")+v.f("b")*v.f("x", i), v.sq(`\sigma`))
		})
	}, func(v values) float64 { return normal(v.f("y_{*}"), v.f("a")+v.f("b")*v.f("x_{*}"), v.sq(`\sigma`)) }},
	"three-levels": {func(v values) float64 {
		return normal(v.f(`\mu`), 0, v.sq("s")) + normal(v.f(`\theta`), v.f(`\mu`), v.sq(`\tau`)) + normal(v.f("y"), v.f(`\theta`), v.sq(`\sigma`))
	}, func(v values) float64 { return normal(v.f("y_{*}"), v.f(`\theta`), v.sq(`\sigma`)) }},
	"two-steps": {joint: func(v values) float64 {
		return gaussian(v.m("x_{1}"), v.m("m"), v.m("P")) + gaussian(v.m("x_{2}"), mul(v.m("A"), v.m("x_{1}")), v.m("Q")) +
			gaussian(v.m("y_{1}"), mul(v.m("H"), v.m("x_{1}")), v.m("R")) + gaussian(v.m("y_{2}"), mul(v.m("H"), v.m("x_{2}")), v.m("R"))
	}},
	"coin": {func(v values) float64 {
		return beta(v) + v.sum("N", func(n int) float64 { return bernoulli(v.f("x", n), v.f(`\theta`)) })
	}, func(v values) float64 { return bernoulli(v.f("x_{*}"), v.f(`\theta`)) }},
	"counts": {func(v values) float64 {
		return gamma(v.f(`\lambda`), v.f("a"), v.f("b")) + v.sum("n", func(i int) float64 { return poisson(v.f("k", i), v.f(`\lambda`)*v.f("t", i)) })
	}, func(v values) float64 { return poisson(v.f("k_{*}"), v.f(`\lambda`)*v.f("t_{*}")) }},
	"die": {func(v values) float64 {
		return distmv.NewDirichlet(mat.Col(nil, 0, v.m(`\alpha`)), nil).LogProb(mat.Col(nil, 0, v.m(`\pi`))) + multinomial(v.m("m"), v.m(`\pi`))
	}, func(v values) float64 { return multinomial(v.m("m_{*}"), v.m(`\pi`)) }},
	"mean-and-variance": {func(v values) float64 {
		variance := v.f(`\sigma^{2}`)
		return sampleOf(v, variance) + normal(v.f(`\mu`), v.f(`\mu_{0}`), variance/v.f(`\kappa_{0}`)) + distuv.InverseGamma{Alpha: v.f("a_{0}"), Beta: v.f("b_{0}")}.LogProb(variance)
	}, func(v values) float64 { return normal(v.f("x_{*}"), v.f(`\mu`), v.f(`\sigma^{2}`)) }},
	"normal-gamma-density": {joint: normalGamma},
	"wishart": {func(v values) float64 {
		covariance := inv(v.m(`\Lambda`))
		return wishart(v.m(`\Lambda`), v.m("W_{0}"), v.f(`\nu_{0}`)) + v.sum("N", func(n int) float64 { return gaussian(v.m("x", n), v.m(`\mu`), covariance) })
	}, func(v values) float64 { return gaussian(v.m("x_{*}"), v.m(`\mu`), inv(v.m(`\Lambda`))) }},
	"inverse-wishart": {joint: func(v values) float64 {
		covariance := v.m(`\Sigma`)
		return wishart(inv(covariance), inv(v.m(`\Psi`)), v.f(`\nu`)) - (v.f("d")+1)*math.Log(mat.Det(covariance)) +
			v.sum("n", func(i int) float64 { return gaussian(v.m("x", i), scale(0, v.m("x", i)), covariance) })
	}},
	"gibbs-mean-and-precision": {joint: func(v values) float64 {
		return sampleOf(v, 1/v.f(`\tau`)) + normal(v.f(`\mu`), v.f("m"), v.sq("s")) + gamma(v.f(`\tau`), v.f("a"), v.f("b"))
	}},
	"gibbs-hierarchy": {joint: func(v values) float64 {
		spread := v.f(`\tau^{2}`)
		v.Values[instance.At(`\tau`)] = mat.NewDense(1, 1, []float64{math.Sqrt(spread)})
		return groups(v) + distuv.InverseGamma{Alpha: v.f("a"), Beta: v.f("b")}.LogProb(spread)
	}},
	"mean-field-mean-and-precision": {joint: normalGamma},
	"mean-field-regression": {joint: func(v values) float64 {
		return isotropic(v.m("t"), 1, mul(v.m(`\Phi`), v.m("w")), 1/v.f(`\beta`)) + isotropic(v.m("w"), 0, v.m("w"), 1/v.f(`\alpha`)) + gamma(v.f(`\alpha`), v.f("a_{0}"), v.f("b_{0}"))
	}},
	"mean-field-mixture": {joint: mixture},
	"ml-gaussian":        {joint: func(v values) float64 { return sampleOf(v, v.f(`\sigma^{2}`)) }},
	"map-coin":           {joint: func(v values) float64 { return beta(v) + binomial(v) }},
	"laplace-coin":       {joint: func(v values) float64 { return beta(v) + binomial(v) }},
	"laplace-logistic": {joint: func(v values) float64 {
		return gaussian(v.m("w"), v.m("m_{0}"), v.m("S_{0}")) + v.sum("N", func(n int) float64 {
			return bernoulli(v.f("t", n), 1/(1+math.Exp(-mul(v.m("w").T(), v.m(`\phi`, n)).At(0, 0))))
		})
	}},
}

// leaves returns the members of the variables that pass the test.
func leaves(in *instance.Instance, test func(name string) bool) (all []instance.Leaf) {
	for _, v := range in.Variables {
		for _, member := range in.Each(v.Over, v.Of) {
			if test(v.Of.Name) {
				all = append(all, in.LeafOf(member))
			}
		}
	}
	// Labels go first.
	slices.SortStableFunc(all, func(a, b instance.Leaf) int {
		return int(in.Ranges[b.Name]/model.Label) - int(in.Ranges[a.Name]/model.Label)
	})
	return all
}

// A comparison is a derived number with its reference.
type comparison struct {
	what      string
	got, want float64
}

func TestResultsAgreeWithQuadrature(t *testing.T) {
	const seeds, tolerance = 3, 2e-4
	found := 0
	for _, s := range derivable(t) {
		reference, ok := references[s.name]
		if !ok {
			continue
		}
		found++
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			results := (*lesson.Lesson)(s.handout(t)).Results()
			for seed := range uint64(seeds) {
				in := &instance.Instance{Results: results, Values: map[instance.Leaf]*mat.Dense{}, Supply: gentle(seed)}
				joint := func() float64 { return reference.joint(values{in}) }
				for math.IsInf(joint(), 0) {
					clear(in.Values)
				}
				// The twin of the model weighs its joint density by a slight tilt, and must be told from it.
				first := leaves(in, func(name string) bool { return name == results.Question.Targets[len(results.Question.Targets)-1] })[0]
				tilted := func() float64 { return joint() + math.Sin(in.Value(first).At(0, 0)+0.5)/10 }
				differs := func(c comparison) bool { return !(math.Abs(c.got-c.want) <= tolerance*max(1, math.Abs(c.want)/10)) }
				for _, c := range compare(in, joint, reference.next) {
					if differs(c) {
						t.Errorf("seed %d: %s is %.7g, and by quadrature %.7g", seed, c.what, c.got, c.want)
					}
				}
				if seed == 0 && !slices.ContainsFunc(compare(in, tilted, nil), differs) {
					t.Error("the results fit another model too")
				}
			}
		})
	}
	if found != len(references) {
		t.Errorf("%d of %d references have a sample", found, len(references))
	}
}

func compare(in *instance.Instance, joint func() float64, next func(values) float64) []comparison {
	switch in.Method {
	case model.Exact:
		return compareExact(in, joint, next)
	case model.Gibbs, model.MeanField:
		return compareFactors(in, joint)
	}
	return comparePeak(in, joint)
}

func compareExact(in *instance.Instance, joint func() float64, next func(values) float64) []comparison {
	q := in.Question
	isFuture := func(name string) bool {
		return slices.ContainsFunc(in.Future, func(f model.Factor) bool { return f.Gives(name) })
	}
	isOpen := func(name string) bool { return !slices.Contains(q.Given, name) && !isFuture(name) }
	evidence := logIntegral(in, leaves(in, isOpen), joint)
	hidden := leaves(in, func(name string) bool { return isOpen(name) && !slices.Contains(q.Targets, name) })
	all := []comparison{{"the log posterior", in.LogDensity(in.Posterior...), logIntegral(in, hidden, joint) - evidence}}
	if in.LogEvidence != nil {
		all = append(all, comparison{"the log evidence", in.Float(in.LogEvidence), evidence})
	}
	if next != nil {
		open := leaves(in, func(name string) bool { return !slices.Contains(q.Given, name) && !in.Predictive[0].Gives(name) })
		all = append(all, comparison{"the log predictive density", in.LogDensity(in.Predictive...), logIntegral(in, open, func() float64 { return joint() + next(values{in}) }) - evidence})
	}
	return all
}

// compareFactors normalises, in the first member of each unknown, the joint density or its mean log over the current approximation.
func compareFactors(in *instance.Instance, joint func() float64) (all []comparison) {
	for i, f := range in.Posterior {
		in.Forget()
		own := leaves(in, f.Gives)[:1]
		log := joint
		if in.Method == model.MeanField {
			others := slices.Delete(slices.Clone(in.Current), i, i+1)
			log = func() (mean float64) {
				nodes(in, leaves(in, func(name string) bool {
					return slices.ContainsFunc(others, func(g model.Factor) bool { return g.Gives(name) })
				}),
					func() float64 { return in.LogDensity(others...) }, func(logWeight float64) {
						if logWeight > -40 {
							mean += math.Exp(logWeight) * joint()
						}
					})
				return mean
			}
		}
		// Two points fix all but the constant, and the derived density is in a family that integrates to one.
		density := func() float64 { return in.Float(in.Each(f.Over, f.LogDensity(in.Symbols))[0]) }
		got, want, start := density(), log(), in.Value(own[0])
		for mat.Equal(in.Values[own[0]], start) {
			in.Values[own[0]] = in.Supply(in, own[0])
		}
		all = append(all, comparison{"the change in the log density of " + f.Of.Name, density() - got, log() - want})
	}
	return all
}

// comparePeak differentiates the joint density at the estimate. If that has no closed form, any point serves to compare the derivatives.
func comparePeak(in *instance.Instance, joint func() float64) (all []comparison) {
	targets := leaves(in, func(name string) bool { return slices.Contains(in.Question.Targets, name) })
	var point []float64
	for _, l := range targets {
		in.Values[l] = in.Value(instance.At(model.Accented(l.Expr(), "hat").Name))
		point = append(point, in.Values[l].RawMatrix().Data...)
	}
	at := func(x []float64) float64 {
		for _, l := range targets {
			rows, _ := in.Dims(l.Name)
			in.Values[l], x = mat.NewDense(rows, 1, slices.Clone(x[:rows])), x[rows:]
		}
		return joint()
	}
	var hessian mat.SymDense
	fd.Hessian(&hessian, at, point, &fd.Settings{Formula: fd.Central, Step: 1e-4})
	gradient, want := fd.Gradient(nil, at, point, &fd.Settings{Formula: fd.Central}), make([]float64, len(point))
	if at(point); model.Find("g", in.Named...) != nil {
		in.Forget()
		want = in.Value(instance.At("g")).RawMatrix().Data
	}
	for i := range point {
		all = append(all, comparison{"the gradient", want[i], gradient[i]})
		for j := 0; in.Method == model.Laplace && j <= i; j++ {
			all = append(all, comparison{"the precision", in.Value(instance.At("A")).At(i, j), -hessian.At(i, j)})
		}
	}
	return all
}
