package chance

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mathvet/mathvet/internal/soundness/campaign"
)

// three returns some names in any order.
func three(g *campaign.Generator, names ...string) (a, b, c string) {
	order := g.Perm(len(names))
	return names[order[0]], names[order[1]], names[order[2]]
}

// laws picks one of some laws. Only its own turns count.
func laws(g *campaign.Generator, from ...func() (left, right formula)) claim {
	left, right := campaign.Pick(g, from...)()
	return claim{left: left, right: right}
}

func densities(g *campaign.Generator) claim {
	x, y, z := three(g, "x", "y", "z", "u")
	// Each law holds under a further condition too.
	also := campaign.Pick(g, nil, list(z))
	p := func(of string, given ...string) formula { return p(of, slices.Concat(given, also)...) }
	joint, marginal := density("p", list(x, y), also...), campaign.Pick(g, sumOver, integral)
	c := laws(g,
		func() (_, _ formula) {
			return joint, times(campaign.Either(g, p(x, y), p(x), p(y, x)), campaign.Either(g, p(y), p(x), square(p(y))))
		},
		func() (_, _ formula) {
			return p(x, y), over(times(campaign.Either(g, p(y, x), p(x, y), p(y)), campaign.Either(g, p(x), p(y))), campaign.Either(g, p(y), p(x), joint))
		},
		func() (_, _ formula) {
			return p(x), marginal(campaign.Either(g, y, x), times(campaign.Either(g, p(x, y), p(y, x)), campaign.Either(g, p(y), p(x), p(y, x))))
		},
		func() (_, _ formula) {
			return p(x, y), over(campaign.Either(g, joint, p(x), p(y, x)), marginal(campaign.Either(g, x, y), times(p(y, x), campaign.Either(g, p(x), p(y)))))
		},
		func() (_, _ formula) {
			return log(p(x)), campaign.Either(g, minus, plus)(plus(log(p(x, y)), log(campaign.Either(g, p(y), p(x)))), log(campaign.Either(g, p(y, x), p(x, y))))
		},
	)
	c.words, c.model = "It follows that", arbitrary(points, x, y, z)
	return c
}

func means(g *campaign.Generator) claim {
	x, z, _ := three(g, "x", "z", "u")
	guess, f := campaign.Pick(g, q(z), q(z, x)), function(symbol(z))
	joint, posterior := density("p", list(x, z)), p(z, x)
	bound := func() formula {
		return meanUnder(guess, z, log(campaign.Either(g, over(joint, guess), over(guess, joint), over(p(x, z), guess))))
	}
	sign := ""
	c := laws(g,
		func() (_, _ formula) {
			return log(p(x)), campaign.Either(g, plus, minus)(bound(), campaign.Either(g, divergence(z, guess, posterior), divergence(z, posterior, guess), divergence(z, guess, p(z))))
		},
		func() (_, _ formula) {
			return bound(), campaign.Either(g, minus, plus)(meanUnder(guess, z, log(campaign.Either(g, p(x, z), joint))), divergence(z, guess, campaign.Either(g, p(z), posterior)))
		},
		func() (_, _ formula) {
			sign = `\le`
			sides := campaign.Either(g, []formula{bound(), log(p(x))}, []formula{log(p(x)), bound()})
			return sides[0], sides[1]
		},
		func() (_, _ formula) {
			return meanUnder(p(z), z, f), meanUnder(campaign.Either(g, q(z), p(z)), z, times(campaign.Either(g, over(p(z), q(z)), over(q(z), p(z))), f))
		},
	)
	c.words, c.sign, c.model = "Let $p$ and $q$ be densities. It follows that", sign, arbitrary(points, x, z)
	return c
}

func information(g *campaign.Generator) claim {
	a, b, z := three(g, "X", "Y", "Z")
	x, y, also := list(a), list(b), campaign.Pick(g, nil, list(z))
	h := func(of []string, given ...string) formula { return entropy(of, slices.Concat(given, also)...) }
	joint, shared := h(list(a, b)), mutual(x, y, also...)
	c := laws(g,
		func() (_, _ formula) {
			return joint, campaign.Either(g, plus, minus)(campaign.Either(g, h(x), h(y)), campaign.Either(g, h(y, a), h(x, b)))
		},
		func() (_, _ formula) {
			return shared, campaign.Either(g, minus, plus)(campaign.Either(g, h(x), h(y), joint), campaign.Either(g, h(x, b), h(y, a)))
		},
		func() (_, _ formula) {
			return shared, campaign.Either(g, minus, plus)(campaign.Either(g, plus, minus)(h(x), h(y)), campaign.Either(g, joint, h(x, b)))
		},
		func() (_, _ formula) {
			return mutual(x, list(b, z)), campaign.Either(g, plus, minus)(mutual(x, list(z)), campaign.Either(g, mutual(x, y, z), mutual(y, list(z), a)))
		},
	)
	c.words, c.model = "For the entropy and mutual information of discrete random variables, it follows that", arbitrary(points, a, b, z)
	return c
}

func events(g *campaign.Generator) claim {
	x, y, z := three(g, "A", "B", "C")
	a, b, other := symbol(x), symbol(y), symbol(z)
	c := laws(g,
		func() (_, _ formula) {
			return chanceOf(anyOf(a, b)), campaign.Either(g, minus, plus)(plus(chanceOf(a), chanceOf(campaign.Either(g, b, a))), chanceOf(campaign.Either(g, both, anyOf)(a, b)))
		},
		func() (_, _ formula) {
			return chanceOf(a), campaign.Either(g, plus, minus)(times(given(a, b), chanceOf(b)), times(given(a, not(b)), chanceOf(campaign.Either(g, not(b), b))))
		},
		func() (_, _ formula) {
			return chanceOf(both(both(a, b), other)), times(chanceOf(a), campaign.Either(g, given(b, a), given(a, b)), given(other, campaign.Either(g, both, anyOf)(a, b)))
		},
		func() (_, _ formula) {
			return chanceOf(both(not(a), not(b))), campaign.Either(g, minus, plus)(whole(1), chanceOf(campaign.Either(g, anyOf, both)(a, b)))
		},
	)
	c.words, c.model = "For any events $A$, $B$ and $C$, it follows that", arbitrary(func(*rand.Rand) []float64 { return []float64{0, 1} }, x, y, z)
	return c
}

func moments(g *campaign.Generator) claim {
	first, second, z := three(g, "X", "Y", "Z")
	x, y, a := symbol(first), symbol(second), symbol("a")
	c := laws(g,
		func() (_, _ formula) {
			return variance(plus(times(a, x), y)), campaign.Either(g, plus, minus)(plus(times(campaign.Either(g, square, same)(a), variance(x)), variance(y)), times(whole(campaign.Either(g, 2, 4)), a, covariance(x, y)))
		},
		func() (_, _ formula) {
			return variance(x), campaign.Either(g, plus, minus)(mean(variance(x, z)), campaign.Either(g, variance, mean)(mean(x, z)))
		},
		func() (_, _ formula) {
			return mean(square(bracket(minus(x, a)))), campaign.Either(g, plus, minus)(variance(x), campaign.Either(g, square, same)(bracket(campaign.Either(g, minus, plus)(mean(x), a))))
		},
		func() (_, _ formula) {
			return covariance(x, y), campaign.Either(g, plus, minus)(mean(covariance(x, y, z)), covariance(mean(x, z), mean(campaign.Either(g, y, x), z)))
		},
		func() (_, _ formula) {
			return mean(times(x, y)), mean(times(campaign.Either(g, same, square)(x), mean(campaign.Either(g, y, x), first)))
		},
	)
	c.words, c.model = "Let $X$, $Y$ and $Z$ be scalar random variables, and let $a$ be a constant. Then", arbitrary(points, first, second, z)
	return c
}

func samples(g *campaign.Generator) claim {
	n, mu, spread, a := symbol("n"), symbol(`\mu`), symbol(`\sigma^2`), symbol("a")
	x := formula{"X_i", func(m *model) float64 { return m.at[member("X", int(m.at["i"]))] }}
	sum := func(body formula) formula { return iterated(`\sum`, "i", 1, "n", body) }
	average, fewer := written(`\bar{X}`, over(sum(x), n)), bracket(minus(n, whole(1)))
	c := laws(g,
		func() (_, _ formula) {
			return variance(times(a, average)), over(times(campaign.Either(g, square, same)(a), spread), campaign.Either(g, n, square(n), fewer))
		},
		func() (_, _ formula) {
			return mean(square(average)), campaign.Either(g, plus, minus)(campaign.Either(g, square, same)(mu), over(spread, campaign.Either(g, n, square(n))))
		},
		func() (_, _ formula) {
			return mean(sum(square(bracket(minus(x, average))))), times(campaign.Either(g, fewer, bracket(plus(n, whole(1))), n), spread)
		},
		func() (_, _ formula) {
			return mean(square(bracket(sum(x)))), campaign.Either(g, plus, minus)(times(n, spread), times(campaign.Either(g, square, same)(n), square(mu)))
		},
	)
	c.words = `Let $X_1, \dots, X_n$ be i.i.d. with mean $\mu$ and variance $\sigma^2$, let $a$ be a constant, and define $\bar{X} = \frac{1}{n} \sum_{i=1}^n X_i$. Then`
	c.model = sample
	return c
}

func chains(g *campaign.Generator) claim {
	start, before, now, after, end := time{"", 1}, time{"t", -1}, time{"t", 0}, time{"t", 1}, time{"T", 0}
	z, x := func(t time) run { return one("z", t) }, func(t time) run { return one("x", t) }
	p := func(of run, given ...run) formula { return ofRuns([]run{of}, given...) }
	forward := func(t time) formula { return ofRuns([]run{{"x", start, t}, z(t)}) }
	backward := func(t time) formula { return p(run{"x", time{"t", t.by + 1}, end}, z(t)) }
	link := func(from, to time) formula { return campaign.Either(g, p(z(to), z(from)), p(z(from), z(to))) }
	emission := func(t time) formula { return campaign.Either(g, p(x(t), z(t)), p(z(t), x(t))) }
	c := laws(g,
		func() (_, _ formula) {
			return p(run{"z", start, end}), times(p(z(campaign.Either(g, start, end))), iterated(`\prod`, "t", 2, "T", link(before, now)))
		},
		func() (_, _ formula) {
			return forward(now), times(emission(now), sumOverMember(z(campaign.Either(g, before, now)), times(link(before, now), forward(before))))
		},
		func() (_, _ formula) {
			return backward(now), sumOverMember(z(after), times(link(now, after), emission(after), backward(after)))
		},
		func() (_, _ formula) {
			return p(z(now), run{"x", start, end}), over(times(forward(now), campaign.Either(g, same, square)(backward(now))), p(run{"x", start, campaign.Either(g, end, now)}))
		},
	)
	c.words, c.model = "In a hidden Markov model with states $z_t$ and observations $x_t$, it follows that", hiddenChain
	return c
}

// families claims a posterior, which the oracle compares with prior times likelihood.
func families(g *campaign.Generator) claim {
	a, b, k, n, theta := symbol("a"), symbol("b"), symbol("k"), symbol("n"), symbol(`\theta`)
	lawOf := func(name string, a, b formula, kernel func(x, a, b float64) float64) formula {
		return formula{`\mathrm{` + name + "}(" + a.tex + ", " + b.tex + ")", func(m *model) float64 { return kernel(theta.value(m), a.value(m), b.value(m)) }}
	}
	beta := func(a, b formula) formula {
		return lawOf("Beta", a, b, func(x, a, b float64) float64 { return math.Pow(x, a-1) * math.Pow(max(1-x, 0), b-1) })
	}
	gamma := func(a, b formula) formula {
		return lawOf("Gamma", a, b, func(x, a, b float64) float64 { return math.Pow(x, a-1) * math.Exp(-b*x) })
	}
	shifted := func(a, by formula) formula {
		return campaign.Either(g, plus(a, by), minus(a, by), plus(a, times(whole(2), by)))
	}
	var prior, posterior formula
	var likelihood func(x, k, n float64) float64
	var data string
	switch g.IntN(4) {
	case 0:
		prior, posterior, data = beta(a, b), beta(shifted(a, k), campaign.Either(g, minus, plus)(shifted(b, n), k)), `\mathrm{Binomial}(n, \theta)`
		likelihood = func(x, k, n float64) float64 { return math.Pow(x, k) * math.Pow(1-x, n-k) }
	case 1:
		prior, posterior, data = gamma(a, b), gamma(shifted(a, k), shifted(b, n)), `\mathrm{Poisson}(n \theta)`
		likelihood = func(x, k, n float64) float64 { return math.Pow(x, k) * math.Exp(-n*x) }
	case 2:
		prior, posterior, data = gamma(a, b), gamma(shifted(a, whole(1)), shifted(b, k)), `\mathrm{Exp}(\theta)`
		likelihood = func(x, k, _ float64) float64 { return x * math.Exp(-k*x) }
	default:
		prior, posterior, data = gamma(a, b), gamma(shifted(a, n), shifted(b, k)), `\mathrm{Gamma}(n, \theta)`
		likelihood = func(x, k, n float64) float64 { return math.Pow(x, n) * math.Exp(-k*x) }
	}
	joint := times(prior, formula{value: func(m *model) float64 { return likelihood(theta.value(m), k.value(m), n.value(m)) }})
	// Two densities are equal if they are proportional, so each is divided by its value at one half.
	scaled := func(tex string, f formula) formula {
		return formula{tex, func(m *model) float64 { return f.value(m) / m.with(map[string]float64{theta.tex: 0.5}, f) }}
	}
	return claim{
		words: `Let $\theta \sim ` + prior.tex + `$ and $k \mid \theta \sim ` + data + "$. Then",
		left:  scaled(`\theta \mid k`, joint), sign: `\sim`, right: scaled(posterior.tex, posterior),
		model: func(random *rand.Rand) *model {
			return &model{at: map[string]float64{"a": 1 + random.Float64(), "b": 1 + random.Float64(), "k": 2, "n": float64(3 + random.IntN(3)), theta.tex: 0.1 + 0.8*random.Float64()}}
		},
	}
}
