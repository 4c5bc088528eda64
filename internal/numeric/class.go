package numeric

import (
	"math/rand/v2"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// ofClass returns the value of a function of which more is known than its name, and otherwise nothing.
func (in *Instance) ofClass(name string, args []Matrix) Matrix {
	if len(in.problem.Classes)+len(in.inverted) == 0 || len(args) == 0 || len(args) > 3 {
		return Matrix{}
	}
	// Whole numbers before the argument pick one function of a family.
	x, which := args[len(args)-1], leaf{name: name, indices: [3]int{-1}}
	for i, arg := range args[:len(args)-1] {
		index, whole := arg.data[0].whole()
		if which.indices[i+1] = index; !whole || !arg.isScalar() {
			return Matrix{}
		}
	}
	isScalar := in.problem.Symbols[name].Shape.IsScalar()
	if f, inverse := inverted(name); (inverse || slices.Contains(in.inverted, name)) && x.isScalar() && isScalar {
		which.name = f
		return scalarOf(in.bijection(in.random(which), x.scalar(), inverse))
	}
	i := slices.IndexFunc(in.problem.Classes, func(c claim.Class) bool { return c.Name == name })
	switch {
	case i < 0:
		return Matrix{}
	case in.problem.Classes[i].Form >= claim.Affine:
		return in.affine(in.problem.Classes[i], in.random(which), x)
	case !isScalar:
		return Matrix{}
	}
	return scalarOf(in.bowlOf(in.problem.Classes[i], which, len(x.data)).at(in, x.flat()))
}

// inverted returns F for F⁻¹, and any other name as it is.
func inverted(name string) (string, bool) {
	n := symbol.Of(name)
	if n.Sup != "-1" {
		return name, false
	}
	n.Sup = ""
	return n.Key(), true
}

func (in *Instance) coefficient(r *rand.Rand) number {
	return in.constant(float64(2*r.IntN(16)-15) / 8)
}

// bijection is a sinh(x + b) + c, or its inverse. It rises on three draws of four.
func (in *Instance) bijection(r *rand.Rand, x number, inverse bool) number {
	a, b, c, one := in.coefficient(r).abs(), in.coefficient(r), in.coefficient(r), in.constant(1)
	if in.Seed%4 == 3 {
		a = a.neg()
	}
	if inverse {
		y := x.sub(c).div(a)
		return y.add(y.mul(y).add(one).sqrt()).log().sub(b)
	}
	rise := x.add(b).exp()
	return rise.sub(one.div(rise)).mul(a).div(in.constant(2)).add(c)
}

func (in *Instance) affine(c claim.Class, r *rand.Rand, x Matrix) Matrix {
	shape := in.problem.Symbols[c.Name].Shape
	return tabulate(in.count(shape.Rows), in.count(shape.Cols), func(_, _ int) number {
		sum := in.coefficient(r)
		if c.Form == claim.Linear {
			sum = in.constant(0)
		}
		in.work += len(x.data)
		for _, a := range x.data {
			sum = sum.add(a.mul(in.coefficient(r)))
		}
		return sum
	})
}

// A bowl is a sum of functions of one coordinate each, in turned axes. Each has one curvature near the centre and
// another beyond its knee. Such functions attain the worst cases of the usual bounds, and are exact in rationals.
type bowl struct {
	claim.Class
	axes, centre Matrix
	floor        number
	pieces       []piece
}

// A piece is inner·u²/2 up to the knee. Its outer curvature holds from there, and if negative only until it is flat.
type piece struct{ inner, outer, knee number }

func (in *Instance) bowlOf(c claim.Class, which leaf, n int) *bowl {
	which.count = n
	// Its bounds may be solved for, which is why it lasts for one version of the leaves only.
	which.indices[0] = -1 - in.leaves.version
	if b := in.models[which]; b != nil && in.touched == nil {
		return b
	}
	r, outer := in.random(leaf{name: which.name, indices: [3]int{-1, which.indices[1], which.indices[2]}}), in.bound
	in.bound = nil
	defer func() { in.bound = outer }()
	column := func() Matrix { return tabulate(n, 1, func(_, _ int) number { return in.coefficient(r) }) }
	b := &bowl{Class: c, centre: column(), floor: in.coefficient(r)}
	b.axes = identity(n, in.constant(1)).minus(projection(column(), Matrix{}).scaled(in.constant(2)))
	if c.Optimiser != nil {
		b.centre = in.Eval(c.Optimiser).flat()
	}
	if c.Optimum != nil {
		b.floor = in.Eval(c.Optimum).scalar()
	}
	b.pieces = in.pieces(c, r, b.axes)
	if in.models == nil {
		in.models = map[leaf]*bowl{}
	}
	in.models[which] = b
	return b
}

func (in *Instance) pieces(c claim.Class, r *rand.Rand, axes Matrix) []piece {
	low := in.constant(0)
	if c.Strong != nil {
		low = in.Eval(c.Strong).scalar()
	}
	high := low.add(in.constant(float64(int(1) << (2 * r.IntN(4)))))
	if c.Smooth != nil {
		high = in.Eval(c.Smooth).scalar()
	}
	// No function is both strongly convex and Lipschitz on the whole space.
	if low.sign() < 0 || compare(low, high) > 0 || high.sign() == 0 || c.Lipschitz != nil && low.sign() > 0 {
		panic(errUndefined)
	}
	pieces, alike := make([]piece, axes.rows), r.IntN(8)
	for i := range pieces {
		kind := r.IntN(4)
		if alike < 4 {
			kind = alike
		}
		// No drawn value falls on the knee, where a difference quotient is poor.
		p := piece{[]number{high, low}[kind%2], []number{high, low}[kind/2], in.constant(float64(1 + r.IntN(40))).div(in.constant(41))}
		if c.Lipschitz != nil {
			p = piece{high, low, in.Eval(c.Lipschitz).scalar().mul(axes.at(i, 0)).abs().div(high)}
		}
		if c.Form == claim.AnyForm && kind == 2 {
			p.outer = high.neg()
		}
		pieces[i] = p
	}
	return pieces
}

func (b *bowl) at(in *Instance, x Matrix) number {
	half, sum := in.constant(0.5), in.constant(0)
	in.work += len(b.axes.data)
	for i, u := range b.axes.times(x.minus(b.centre)).data {
		p := b.pieces[i]
		within := pairwise[expr.Smaller](u.abs(), p.knee)
		beyond := u.abs().sub(within)
		if p.outer.sign() < 0 {
			beyond = pairwise[expr.Smaller](beyond, p.knee)
		}
		sum = sum.add(p.inner.mul(within).mul(within.mul(half).add(beyond))).add(p.outer.mul(beyond).mul(beyond).mul(half))
	}
	if b.Form == claim.Concave {
		sum = sum.neg()
	}
	return sum.add(b.floor)
}
