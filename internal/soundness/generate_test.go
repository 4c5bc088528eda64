package soundness

import (
	"slices"
)

// An equation is a claim that two terms are equal.
type equation struct{ left, right *term }

// A generator makes claims from a source of choices, where 0 is the simplest choice.
type generator struct {
	choose func(n int) int
	// open holds the indices of the sums around the place being filled, and spare those not yet used.
	open, spare []string
}

func pick[T any](g *generator, from ...T) T { return from[g.choose(len(from))] }

func (g *generator) size() size { return pick[size](g, 'd', 'd', 'n', '1', 'k') }

func (g *generator) scale() *term { return scale(pick(g, 12, -12, 9, -9, 6, -6, 3, -3)) }

// leaf returns a symbol of this shape, perhaps transposed, or a number.
func (g *generator) leaf(s shape) *term {
	var fitting []*term
	for _, sym := range symbols {
		t := named(sym.name)
		if sym.family {
			if len(g.open) == 0 {
				continue
			}
			t.index = pick(g, g.open...)
		}
		if sym.shape == s {
			fitting = append(fitting, t)
		} else if sym.transposed() == s {
			fitting = append(fitting, tp(t))
		}
	}
	if s == scalar {
		fitting = append(fitting, whole(2+g.choose(3)), g.scale())
	}
	return pick(g, fitting...)
}

// under fills the body of a sum, whose index it passes on.
func (g *generator) under(fill func(index string) equation) equation {
	index := g.spare[0]
	g.spare, g.open = g.spare[1:], append(g.open, index)
	defer func() { g.open = g.open[:len(g.open)-1] }()
	return fill(index)
}

// same returns two terms of this shape that are equal, and differ by up to depth layers of rewrites.
func (g *generator) same(s shape, depth int) equation {
	if depth <= 0 || g.choose(3) == 0 {
		t := g.leaf(s)
		return equation{t, t}
	}
	if g.choose(4) == 3 {
		return g.rewritten(s, depth)
	}
	return g.compound(s, depth, func(s shape) equation { return g.same(s, depth-1) })
}

// compound puts one part into a larger term, the same on both sides.
func (g *generator) compound(s shape, depth int, part func(shape) equation) equation {
	one := func(f func(*term) *term, a equation) equation { return equation{f(a.left), f(a.right)} }
	two := func(f func(a, b *term) *term, a, b equation) equation {
		return equation{f(a.left, b.left), f(a.right, b.right)}
	}
	times := func(a, b *term) *term { return mul(a, b) }
	switch k := g.size(); g.choose(10) {
	case 0:
		return two(add, part(s), g.same(s, depth-1))
	case 1:
		return two(sub, g.same(s, depth-1), part(s))
	case 2:
		return two(times, part(shape{s.rows, k}), g.same(shape{k, s.cols}, depth-1))
	case 3:
		return one(tp, part(s.transposed()))
	case 4:
		by := g.scale()
		return one(func(t *term) *term { return mul(by, t) }, part(s))
	case 5, 6:
		if s == scalar {
			return one(pick(g, trace, trace, det), part(shape{k, k}))
		}
		if s.rows == s.cols {
			return one(inverse, part(s))
		}
	case 7:
		if len(g.spare) > 0 {
			return g.under(func(i string) equation {
				return one(func(t *term) *term { return sum(i, mul(member("w", i), t)) }, part(s))
			})
		}
	}
	return two(times, g.same(shape{s.rows, 'd'}, 0), part(shape{'d', s.cols}))
}

// rewritten returns the two sides of a law, filled with parts that are equal.
func (g *generator) rewritten(s shape, depth int) equation {
	fitting := slices.DeleteFunc(slices.Clone(laws), func(l law) bool { return !l.fits(s) || l.sums && len(g.spare) == 0 })
	l := pick(g, fitting...)
	f := filling{shape: s, inner: g.size()}
	if l.sums {
		f.index, g.spare = g.spare[0], g.spare[1:]
	}
	// The law is asked twice, for the left forms of its parts and then for the right ones.
	var parts []equation
	f.part = func(rows, cols size) *term {
		parts = append(parts, g.same(shape{rows, cols}, depth-1))
		return parts[len(parts)-1].left
	}
	a, b := l.sides(f)
	f.part = func(size, size) *term {
		t := parts[0].right
		parts = parts[1:]
		return t
	}
	otherA, otherB := l.sides(f)
	return pick(g, equation{a, otherB}, equation{b, otherA})
}

// truth returns a claim that holds wherever it is defined.
func (g *generator) truth() equation {
	g.spare = []string{"i", "j", "l"}
	s := pick(g, scalar, scalar, dd, dd, column, shape{g.size(), g.size()})
	switch g.choose(3) {
	case 0:
		return g.rewritten(s, 1)
	case 1:
		return g.compound(s, 1, func(s shape) equation { return g.rewritten(s, 1) })
	}
	return g.rewritten(s, 2)
}

// slip returns c with one edit that keeps its shapes. The edit need not make it false.
func (g *generator) slip(c equation) equation {
	c.right = c.right.edited(g.choose(len(c.right.nodes())), func(t *term) *term {
		edits := []*term{mul(whole(2), t), mul(add(whole(1), scale(-12)), t)}
		with := func(o op, args ...*term) {
			edits = append(edits, apply(o, t.shape, args...), apply(o, t.shape, args...))
		}
		switch t.op {
		case opAdd:
			with(opSub, t.args...)
			edits = append(edits, t.args[0])
		case opSub:
			with(opAdd, t.args...)
			edits = append(edits, t.args[0])
		case opMul:
			if t.args[0].shape == t.args[1].shape {
				with(opMul, t.args[1], t.args[0])
			}
		case opTranspose, opInverse, opSquare:
			if t.args[0].shape == t.shape {
				edits = append(edits, t.args[0], t.args[0])
			}
		case opScale:
			edits = append(edits, scale(-t.n), scale(t.n+1))
		case opSymbol:
			edits = append(edits, g.leaf(t.shape))
		}
		if t.rows == t.cols {
			edits = append(edits, tp(t), inverse(t), square(t))
		}
		return pick(g, edits...)
	})
	return c
}
