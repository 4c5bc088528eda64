package analysis

import (
	"fmt"
	"maps"
	"math"
	"math/cmplx"
	"strconv"
)

// A point gives each symbol a value. Values are complex, so that derivatives and Taylor coefficients can be read off.
type point map[string]complex128

func (p point) with(name string, value complex128) point {
	moved := maps.Clone(p)
	moved[name] = value
	return moved
}

// A formula is TeX with its value.
type formula struct {
	tex string
	at  func(point) complex128
	// binds is 0 for a sum, 1 for a product and 2 for what takes a power as it stands.
	binds int
}

func (f formula) within(binds int) string {
	if f.binds < binds {
		return `\left(` + f.tex + `\right)`
	}
	return f.tex
}

func whole(n int) formula {
	if n < 0 {
		return neg(whole(-n))
	}
	return formula{strconv.Itoa(n), func(point) complex128 { return complex(float64(n), 0) }, 2}
}

func sym(name string) formula { return formula{name, func(p point) complex128 { return p[name] }, 2} }

var a, b, c, x, k, n = sym("a"), sym("b"), sym("c"), sym("x"), sym("k"), sym("n")

func add(f, g formula) formula {
	return formula{f.tex + " + " + g.within(1), func(p point) complex128 { return f.at(p) + g.at(p) }, 0}
}

func sub(f, g formula) formula {
	return formula{f.tex + " - " + g.within(1), func(p point) complex128 { return f.at(p) - g.at(p) }, 0}
}

func neg(f formula) formula {
	return formula{"-" + f.within(1), func(p point) complex128 { return -f.at(p) }, 0}
}

func mul(f, g formula) formula {
	switch {
	case f.tex == "1":
		return g
	case g.tex == "1":
		return f
	}
	return formula{f.within(1) + ` \cdot ` + g.within(1), func(p point) complex128 { return f.at(p) * g.at(p) }, 1}
}

func times(n int, f formula) formula { return mul(whole(n), f) }

func div(f, g formula) formula {
	if g.tex == "1" {
		return f
	}
	return formula{`\frac{` + f.tex + "}{" + g.tex + "}", func(p point) complex128 { return f.at(p) / g.at(p) }, 1}
}

// raised takes a power that is a whole number from 0.
func raised(f, power formula) formula {
	if power.tex == "1" {
		return f
	}
	return formula{f.within(2) + "^{" + power.tex + "}", func(p point) complex128 {
		product, factor := complex(1, 0), f.at(p)
		for range int(real(power.at(p))) {
			product *= factor
		}
		return product
	}, 1}
}

func square(f formula) formula { return raised(f, whole(2)) }

func function(layout string, value func(complex128) complex128) func(formula) formula {
	return func(f formula) formula {
		return formula{fmt.Sprintf(layout, f.tex), func(p point) complex128 { return value(f.at(p)) }, 1}
	}
}

var (
	exp      = function(`e^{%s}`, cmplx.Exp)
	log      = function(`\log\left(%s\right)`, cmplx.Log)
	sin      = function(`\sin\left(%s\right)`, cmplx.Sin)
	cos      = function(`\cos\left(%s\right)`, cmplx.Cos)
	root     = function(`\sqrt{%s}`, cmplx.Sqrt)
	abs      = function(`\left|%s\right|`, func(z complex128) complex128 { return complex(cmplx.Abs(z), 0) })
	positive = function(`\max\left(%s, 0\right)`, func(z complex128) complex128 { return complex(max(real(z), 0), 0) })
)

// The oracles below know no rule of calculus.

// slope differentiates f along a step in its symbols, by a step into the complex plane.
func slope(f formula, p, step point) complex128 {
	const h = 1e-30
	moved := maps.Clone(p)
	for name, length := range step {
		moved[name] += complex(0, h) * length
	}
	return complex(imag(f.at(moved))/h, 0)
}

// lowest finds where a convex f is least, for x from low on, by cutting off thirds.
func lowest(f formula, p point, low float64) point {
	p, high := maps.Clone(p), 1e3
	at := func(x float64) float64 {
		p["x"] = complex(x, 0)
		return real(f.at(p))
	}
	for high-low > 1e-9 {
		if third := (high - low) / 3; at(low+third) < at(high-third) {
			high -= third
		} else {
			low += third
		}
	}
	return p
}

// sum adds up the terms, one by one.
func sum(term, first, last formula) formula {
	return formula{`\sum_{k=` + first.tex + "}^{" + last.tex + "} " + term.within(1), func(p point) (total complex128) {
		from, to := real(first.at(p)), real(last.at(p))
		for p = maps.Clone(p); from <= to; from++ {
			p["k"] = complex(from, 0)
			total += term.at(p)
		}
		return total
	}, 0}
}

// coefficient returns that of a power of x in the Taylor series of f, as a mean over a circle.
func coefficient(f formula, p point, power int) complex128 {
	const radius, count = 0.1, 32
	var total complex128
	for i := range count {
		angle := 2 * math.Pi * float64(i) / count
		total += f.at(p.with("x", cmplx.Rect(radius, angle))) * cmplx.Rect(math.Pow(radius, -float64(power))/count, -angle*float64(power))
	}
	return total
}
