package analysis

import (
	"fmt"
	"math"
	"math/cmplx"
	"strings"

	"github.com/mathvet/mathvet/internal/soundness/campaign"
)

const reals = `Let $a, b, c, x \in \mathbb{R}$.`

// smooth returns a function of x, and its derivative by the rules of calculus.
func smooth(g *campaign.Generator, depth int) (f, df formula) {
	if depth == 0 {
		rate := campaign.Pick(g, whole(1), whole(2), whole(3), a)
		return campaign.Pick(g, mul(rate, x), add(mul(rate, x), b)), campaign.Either(g, rate, times(2, rate), neg(rate))
	}
	u, du := smooth(g, depth-1)
	lifted := add(whole(1), square(u))
	switch g.IntN(8) {
	case 0:
		v, dv := smooth(g, 0)
		return mul(u, v), campaign.Either(g, add, sub)(mul(du, v), mul(u, dv))
	case 1:
		v, dv := smooth(g, 0)
		return div(u, v), div(campaign.Either(g, sub, add)(mul(du, v), mul(u, dv)), campaign.Either(g, square(v), v))
	case 2:
		power := 2 + g.IntN(2)
		return raised(u, whole(power)), times(power, mul(raised(u, whole(campaign.Either(g, power-1, power))), du))
	case 3:
		return sin(u), mul(du, campaign.Either(g, cos, sin)(u))
	case 4:
		return cos(u), campaign.Either(g, neg(mul(du, sin(u))), mul(du, sin(u)))
	case 5:
		return log(lifted), div(times(campaign.Either(g, 2, 1), mul(u, du)), lifted)
	case 6:
		return root(lifted), div(mul(u, du), campaign.Either(g, root(lifted), lifted))
	}
	return exp(sin(u)), mul(mul(campaign.Either(g, du, whole(1)), cos(u)), exp(sin(u)))
}

func derivatives(g *campaign.Generator) claim {
	f, df := smooth(g, 1+g.IntN(2))
	words, left := reals, `\frac{d}{dx} \left[`+f.tex+`\right]`
	if g.IntN(2) == 0 {
		words, left = reals+" Define $f(x) = "+f.tex+"$.", campaign.Pick(g, "f'(x)", `\frac{d f(x)}{dx}`)
	}
	return equal(words, formula{tex: left, at: func(p point) complex128 { return slope(f, p, point{"x": 1}) }}, df)
}

// Vectors have two entries. A gradient has for its value its product with the vector d.

type vector = func(point) [2]complex128

func entries(name string) vector {
	return func(p point) [2]complex128 { return [2]complex128{p[name+"1"], p[name+"2"]} }
}

// mapped multiplies v by A, or by its transpose.
func mapped(transposed bool, v vector) vector {
	return func(p point) [2]complex128 {
		u, upper, lower := v(p), p["A12"], p["A21"]
		if transposed {
			upper, lower = lower, upper
		}
		return [2]complex128{p["A11"]*u[0] + upper*u[1], lower*u[0] + p["A22"]*u[1]}
	}
}

func dot(tex string, u, v vector) formula {
	return formula{tex, func(p point) complex128 { return u(p)[0]*v(p)[0] + u(p)[1]*v(p)[1] }, 1}
}

func gradients(g *campaign.Generator) claim {
	w, v, d := entries("w"), entries("v"), entries("d")
	residual := func(p point) [2]complex128 {
		return [2]complex128{mapped(false, w)(p)[0] - v(p)[0], mapped(false, w)(p)[1] - v(p)[1]}
	}
	part := func() (f, df formula) {
		switch g.IntN(4) {
		case 0:
			return dot(`v^T A w`, v, mapped(false, w)), campaign.Either(g, dot(`A^T v`, d, mapped(true, v)), dot(`A v`, d, mapped(false, v)))
		case 1:
			return dot(`w^T A w`, w, mapped(false, w)), campaign.Either(g, add, sub)(dot(`A w`, d, mapped(false, w)), dot(`A^T w`, d, mapped(true, w)))
		case 2:
			return dot(`\|A w - v\|^2`, residual, residual), times(campaign.Either(g, 2, 1, -2), dot(`A^T (A w - v)`, d, mapped(true, residual)))
		}
		return dot(`w^T w`, w, w), times(campaign.Either(g, 2, 1), dot("w", d, w))
	}
	f, df := part()
	f.binds = 0
	switch other, its := part(); g.IntN(4) {
	case 0:
		f, df = add(f, mul(c, other)), add(df, mul(campaign.Either(g, c, square(c)), its))
	case 1:
		f, df = square(f), mul(times(campaign.Either(g, 2, 1), f), df)
	case 2:
		f, df = log(add(whole(1), square(f))), mul(div(times(2, f), campaign.Either(g, add, sub)(whole(1), square(f))), df)
	}
	left := formula{tex: `\nabla_w \left[` + f.tex + `\right]`, at: func(p point) complex128 { return slope(f, p, point{"w1": p["d1"], "w2": p["d2"]}) }}
	return equal(`Let $A \in \mathbb{R}^{n \times n}$, $v, w \in \mathbb{R}^n$ and $c \in \mathbb{R}$.`, left, df)
}

func optima(g *campaign.Generator) claim {
	weight, other := campaign.Pick(g, whole(1), whole(2), c, times(2, c)), campaign.Pick(g, whole(1), whole(3), c)
	centre := campaign.Pick(g, a, add(a, whole(1)), times(2, a), sub(a, b))
	bowl, low, domain := mul(weight, square(sub(x, centre))), -1e3, "x"
	var f, best, least formula
	switch g.IntN(4) {
	case 0:
		f = add(bowl, mul(other, square(sub(x, b))))
		best = div(campaign.Either(g, add, sub)(mul(weight, centre), mul(other, b)), add(weight, other))
		least = mul(div(mul(weight, other), add(weight, other)), square(campaign.Either(g, sub, add)(centre, b)))
	case 1:
		f = add(bowl, mul(b, x))
		best = campaign.Either(g, sub, add)(centre, div(b, times(campaign.Either(g, 2, 1), weight)))
		least = sub(mul(b, centre), div(square(b), times(campaign.Either(g, 4, 2), weight)))
	case 2:
		f, low, domain = bowl, 0, `x \ge 0`
		best, least = campaign.Either(g, positive, abs)(centre), mul(weight, square(campaign.Either(g, positive(neg(centre)), positive(centre))))
	default:
		reach := div(other, times(campaign.Either(g, 2, 1), weight))
		f, low, domain = add(bowl, mul(other, x)), 0, `x \ge 0`
		best = positive(campaign.Either(g, sub, add)(centre, reach))
		least = sub(mul(weight, square(centre)), mul(weight, square(best)))
	}
	const words = `Let $a, b \in \mathbb{R}$ and $c > 0$.`
	place := func(p point) complex128 { return lowest(f, p, low)["x"] }
	switch g.IntN(3) {
	case 0:
		return equal(words, formula{tex: `\arg\min_{` + domain + "} " + f.within(2), at: place}, best)
	case 1:
		return equal(words, formula{tex: `\arg\max_{` + domain + "} " + neg(f).within(2), at: place}, best)
	}
	return equal(words, formula{tex: `\min_{` + domain + "} " + f.within(2), at: func(p point) complex128 { return f.at(lowest(f, p, low)) }}, least)
}

func inequalities(g *campaign.Generator) claim {
	u, v := campaign.Pick(g, a, times(2, a), add(a, whole(1)), mul(a, c)), campaign.Pick(g, b, times(3, b), sub(b, x), sin(b))
	weight := 1 + g.IntN(4)
	var less, more formula
	switch g.IntN(7) {
	case 0:
		less, more = mul(u, v), add(times(weight, square(u)), div(square(v), whole(campaign.Either(g, 4, 8, 5)*weight)))
	case 1:
		less, more = square(add(u, v)), add(times(2, square(u)), times(campaign.Either(g, 2, 1), square(v)))
	case 2:
		less, more = add(whole(1), times(campaign.Either(g, 1, 2, -1), u)), exp(u)
	case 3:
		less, more = abs(add(u, v)), campaign.Either(g, add, sub)(abs(u), abs(v))
	case 4:
		less, more = square(add(mul(u, x), mul(v, c))), mul(add(square(u), square(v)), campaign.Either(g, add, sub)(square(x), square(c)))
	case 5:
		less, more = exp(div(add(u, v), whole(2))), div(add(exp(u), exp(v)), whole(campaign.Either(g, 2, 3)))
	default:
		less, more = log(add(whole(1), square(u))), div(square(u), whole(campaign.Either(g, 1, 2)))
	}
	if g.IntN(3) == 0 {
		less, more = add(less, mul(a, x)), add(more, mul(a, x))
	}
	text := campaign.Pick(g, less.tex+` \le `+more.tex, more.tex+` \ge `+less.tex)
	return claim{reals, text, 300, func(p point) float64 { return real(less.at(p) - more.at(p)) }}
}

func sums(g *campaign.Generator) claim {
	one, first := whole(1), 1
	next := add(n, one)
	var term func(k formula) formula
	var total formula
	switch step := 1 + g.IntN(3); g.IntN(5) {
	case 0:
		term = func(k formula) formula { return add(times(step, k), b) }
		total = add(div(times(step, mul(n, campaign.Either(g, next, sub(n, one)))), whole(2)), mul(campaign.Either(g, n, next), b))
	case 1:
		term = square
		total = div(mul(mul(n, next), campaign.Either(g, add, sub)(times(2, n), one)), whole(campaign.Either(g, 6, 3)))
	case 2:
		ratio := campaign.Pick(g, a, times(2, a), neg(a))
		term, first = func(k formula) formula { return mul(b, raised(ratio, k)) }, 0
		total = mul(b, div(sub(one, raised(ratio, campaign.Either(g, next, n))), campaign.Either(g, sub, add)(one, ratio)))
	case 3:
		term = func(k formula) formula { return div(whole(step), mul(k, add(k, one))) }
		total = div(times(step, n), campaign.Either(g, next, add(n, whole(2))))
	default:
		term = func(k formula) formula { return sub(sin(mul(add(k, one), a)), sin(mul(k, a))) }
		total = campaign.Either(g, sub, add)(sin(mul(campaign.Either(g, next, n), a)), sin(a))
	}
	left := sum(term(k), whole(first), n)
	if g.IntN(3) == 0 {
		left.tex = strings.Join([]string{term(whole(2)).within(1), term(whole(3)).within(1), `\dots`, term(n).within(1)}, " + ")
		for i := 1; i >= first; i-- {
			left.tex = term(whole(i)).within(1) + " + " + left.tex
		}
	}
	return equal(`Let $a, b \in \mathbb{R}$, and let $n$ be a positive integer.`, left, total)
}

// expansions gives the sign and the divisor of each power in some Taylor series, or 0 where it has none.
var expansions = []struct {
	of       func(formula) formula
	divisors [6]int
}{
	{exp, [6]int{1, 1, 2, 6, 24, 120}},
	{sin, [6]int{0, 1, 0, -6, 0, 120}},
	{cos, [6]int{1, 0, -2, 0, 24, 0}},
	{func(u formula) formula { return log(add(whole(1), u)) }, [6]int{0, 1, -2, 3, -4, 5}},
	{func(u formula) formula { return div(whole(1), add(whole(1), u)) }, [6]int{1, -1, 1, -1, 1, -1}},
}

func series(g *campaign.Generator) claim {
	row, u, order := campaign.Pick(g, expansions...), campaign.Pick(g, x, times(2, x), mul(a, x)), 3+g.IntN(3)
	var polynomial formula
	for power, divisor := range row.divisors[:order+1] {
		if divisor == 0 {
			continue
		}
		term := whole(1)
		if power > 0 {
			term, divisor = raised(u, whole(power)), campaign.Either(g, divisor, -divisor, 2*divisor)
		}
		switch term = div(term, whole(max(divisor, -divisor))); {
		case polynomial.at == nil && divisor < 0:
			polynomial = neg(term)
		case polynomial.at == nil:
			polynomial = term
		case divisor < 0:
			polynomial = sub(polynomial, term)
		default:
			polynomial = add(polynomial, term)
		}
	}
	text := fmt.Sprintf("%s = %s + %s", row.of(u).tex, polynomial.tex, campaign.Pick(g, fmt.Sprintf("O(x^{%d})", order+1), fmt.Sprintf("o(x^{%d})", order)))
	return claim{reals, text, 2, func(p point) (worst float64) {
		for power := range order + 1 {
			worst = math.Max(worst, cmplx.Abs(coefficient(sub(row.of(u), polynomial), p, power)))
		}
		return worst
	}}
}
