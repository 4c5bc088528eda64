package soundness

// A law is a valid rewrite.
type law struct {
	fits func(shape) bool
	// sums is set if it needs an index.
	sums  bool
	sides func(filling) (*term, *term)
}

// A filling is what a law is applied to: the shape of its sides, a further size, an index, and parts on demand.
type filling struct {
	shape
	inner size
	index string
	part  func(rows, cols size) *term
}

func (f filling) own() *term    { return f.part(f.rows, f.cols) }
func (f filling) number() *term { return f.part('1', '1') }

// factors returns two parts whose product has the shape of the sides.
func (f filling) factors() (a, b *term) { return f.part(f.rows, f.inner), f.part(f.inner, f.cols) }

func (f filling) squares() (a, b *term) { return f.part(f.inner, f.inner), f.part(f.inner, f.inner) }

func always(shape) bool     { return true }
func isSquare(s shape) bool { return s.rows == s.cols }
func isScalar(s shape) bool { return s == scalar }

// between fits two equal terms of any shape to the shape asked for, with parts before and after them.
func between(sides func(f filling) (*term, *term)) func(filling) (*term, *term) {
	return func(f filling) (*term, *term) {
		a, b := sides(f)
		if f.rows != a.rows {
			before := f.part(f.rows, a.rows)
			a, b = mul(before, a), mul(before, b)
		}
		if f.cols != a.cols {
			after := f.part(a.cols, f.cols)
			a, b = mul(a, after), mul(b, after)
		}
		return a, b
	}
}

var laws = []law{
	// Sums, products and transposes.
	{fits: always, sides: func(f filling) (*term, *term) {
		a, b := f.factors()
		c := f.part(f.inner, f.cols)
		return mul(a, sub(b, c)), sub(mul(a, b), mul(a, c))
	}},
	{fits: always, sides: func(f filling) (*term, *term) {
		a, b := f.factors()
		return tp(mul(tp(b), tp(a))), mul(a, b)
	}},
	{fits: isSquare, sides: func(f filling) (*term, *term) {
		a, b := f.own(), f.own()
		return square(add(a, b)), add(add(square(a), mul(a, b)), add(mul(b, a), square(b)))
	}},
	{fits: isScalar, sides: func(f filling) (*term, *term) {
		u, v := f.part('d', '1'), f.part('d', '1')
		return norm(sub(u, v)), add(sub(mul(tp(u), u), mul(whole(2), tp(v), u)), norm(v))
	}},
	{fits: always, sides: func(f filling) (*term, *term) {
		x, a, b := f.own(), f.number(), f.number()
		return add(div(x, a), div(x, b)), mul(div(add(a, b), mul(a, b)), x)
	}},
	// Scales at which float64 loses a term.
	{fits: always, sides: func(f filling) (*term, *term) {
		a, b := f.own(), mul(scale(12), f.own())
		return sub(add(mul(scale(-12), a), b), b), div(a, scale(12))
	}},
	{fits: isSquare, sides: func(f filling) (*term, *term) {
		a := f.own()
		return inverse(mul(scale(-12), a)), mul(scale(12), inverse(a))
	}},
	// Inverses.
	{fits: isSquare, sides: func(f filling) (*term, *term) {
		a, b := f.own(), f.own()
		return inverse(mul(a, tp(b))), mul(tp(inverse(b)), inverse(a))
	}},
	{fits: isSquare, sides: func(f filling) (*term, *term) {
		a, b := f.own(), f.own()
		return inverse(add(inverse(a), inverse(b))), mul(a, inverse(add(a, b)), b)
	}},
	{fits: isSquare, sides: func(f filling) (*term, *term) {
		a, c := f.own(), f.part(f.inner, f.inner)
		u, v := f.factors()
		core := inverse(add(inverse(c), mul(v, inverse(a), u)))
		return inverse(add(a, mul(u, c, v))), sub(inverse(a), mul(inverse(a), u, core, v, inverse(a)))
	}},
	{fits: always, sides: func(f filling) (*term, *term) {
		u, v := f.own(), f.part(f.cols, f.rows)
		return mul(inverse(add(identity(f.rows), mul(u, v))), u), mul(u, inverse(add(identity(f.cols), mul(v, u))))
	}},
	// Traces and determinants.
	{fits: isScalar, sides: func(f filling) (*term, *term) {
		a, b := f.part('d', f.inner), f.part(f.inner, 'd')
		return trace(mul(a, b)), trace(mul(b, a))
	}},
	{fits: isScalar, sides: func(f filling) (*term, *term) {
		a, b := f.part('d', 'd'), f.number()
		return trace(add(tp(a), mul(b, identity('d')))), add(trace(a), mul(count('d'), b))
	}},
	{fits: isScalar, sides: func(f filling) (*term, *term) {
		a, b := f.squares()
		return det(mul(a, inverse(b))), div(det(tp(a)), det(b))
	}},
	{fits: isScalar, sides: func(f filling) (*term, *term) {
		a, b := f.part('d', f.inner), f.part(f.inner, 'd')
		return det(add(identity('d'), mul(a, b))), det(add(identity(f.inner), mul(b, a)))
	}},
	// Indexed sums.
	{fits: always, sums: true, sides: func(f filling) (*term, *term) {
		a, b, w := f.own(), f.own(), member("w", f.index)
		return sum(f.index, add(mul(w, a), b)), add(mul(sum(f.index, w), a), mul(count('N'), b))
	}},
	{fits: isScalar, sums: true, sides: func(f filling) (*term, *term) {
		a, x := f.part('d', 'd'), member("x", f.index)
		return sum(f.index, mul(tp(x), a, x)), trace(mul(a, sum(f.index, mul(x, tp(x)))))
	}},
	{fits: always, sums: true, sides: between(func(f filling) (*term, *term) {
		x, mean := member("x", f.index), named(`\bar{x}`)
		return sum(f.index, mul(sub(x, mean), tp(sub(x, mean)))), sub(sum(f.index, mul(x, tp(x))), mul(count('N'), mean, tp(mean)))
	})},
	// What holds only under a hypothesis.
	{fits: always, sides: between(func(f filling) (*term, *term) {
		a := f.part('d', 'd')
		return tp(mul(named("M"), a, inverse(named("S")))), mul(inverse(named("S")), tp(a), named("M"))
	})},
	{fits: always, sides: between(func(filling) (*term, *term) { return inverse(named("Q")), tp(named("Q")) })},
	{fits: always, sides: between(func(filling) (*term, *term) {
		projection := mul(named("G"), tp(named("G")))
		return square(projection), projection
	})},
	{fits: always, sides: between(func(filling) (*term, *term) {
		rest := sub(identity('d'), named("P"))
		return square(rest), rest
	})},
	{fits: always, sides: between(func(filling) (*term, *term) {
		return mul(square(named("F")), named("v")), mul(square(named("a")), named("v"))
	})},
}
