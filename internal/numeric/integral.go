package numeric

import (
	"math"

	"github.com/mathvet/mathvet/internal/expr"
)

var errIntegral = Unsupported("integral: it is neither Gaussian nor in one variable")

func (in *Instance) integral(e *expr.Expr) Matrix {
	if value := in.conjugateIntegral(e); value.data != nil {
		return value
	}
	f := func(x Matrix) Matrix { return in.at(e.Var, x, e.Args[0]) }
	shape, domain := in.problem.Symbols[e.Var.Name].Shape, in.boundsOf(e.Var.Name)
	if e.Args[1].Op != expr.None {
		domain = interval{in.end(e.Args[1]), in.end(e.Args[2])}
	}
	if e.Args[0].Any(func(n *expr.Expr) bool { return n.Op == expr.Call && n.Mentions(e.Var.Name) }) && math.IsInf(domain.high-domain.low, 0) {
		panic(Unsupported("integral: its integrand is a function that is not given"))
	}
	if math.IsInf(domain.low, -1) && math.IsInf(domain.high, 1) && shape.Cols.IsInt(1) {
		var value Matrix
		if attempt(func() { value = in.gaussianIntegral(f, in.count(shape.Rows)) }) && value.data != nil {
			return value
		}
	}
	if !shape.IsScalar() {
		if shape.Cols.IsInt(1) && e.Args[0].Any(func(n *expr.Expr) bool { return n.Is(expr.Exp) }) && expr.ShapeOf(e, in.problem.Symbols).IsScalar() {
			panic(errUndefined)
		}
		panic(errIntegral)
	}
	return in.quadrature(func(x float64) Matrix { return f(in.scalarOf(number{f: x})) }, domain)
}

func (in *Instance) end(e *expr.Expr) float64 {
	switch e.Op {
	case expr.Infinity:
		return math.Inf(1)
	case expr.Neg:
		return -in.end(e.Args[0])
	}
	return in.Eval(e).scalar().float()
}

// gaussianIntegral integrates f over all n coordinates if its logarithm is quadratic, and otherwise returns nothing.
func (in *Instance) gaussianIntegral(f func(Matrix) Matrix, n int) Matrix {
	const step = 0.25
	origin := tabulate(n, 1, func(_, _ int) number { return in.constant(0) })
	if !f(origin).isScalar() {
		return Matrix{}
	}
	h, half := in.constant(step), in.constant(0.5)
	g := func(x Matrix) number { return f(x).scalar().log() }
	c := g(origin)
	ahead := tabulate(n, 1, func(i, _ int) number { return g(origin.nudged(i, h)).sub(c) })
	a := identity(n, c)
	for i := range n {
		for j := range i + 1 {
			curve := ahead.data[i].add(ahead.data[j]).sub(g(origin.nudged(i, h).nudged(j, h)).sub(c)).div(h.mul(h))
			a.data[i*n+j], a.data[j*n+i] = curve, curve
		}
	}
	b := tabulate(n, 1, func(i, _ int) number { return ahead.data[i].div(h).add(a.at(i, i).mul(h).mul(half)) })
	probe := tabulate(n, 1, func(i, _ int) number { return in.constant(-0.375 - 0.125*float64(i)) })
	predicted := c.add(b.minus(a.times(probe).scaled(half)).transposed().times(probe).scalar())
	if math.Abs(g(probe).sub(predicted).float()) > 1e-8*(1+math.Abs(c.float())) || !hasTraits(a, expr.Definite) {
		return Matrix{}
	}
	volume := in.Eval(expr.Times(expr.Int(2), expr.New(expr.Pi))).scalar().pow(in.constant(float64(n))).div(a.det()).sqrt()
	return scalarOf(c.add(b.transposed().times(a.inverse()).times(b).scalar().mul(half)).exp().mul(volume))
}

// quadrature uses the double exponential rule at two spacings, and rejects the draw if they disagree.
func (in *Instance) quadrature(f func(float64) Matrix, domain interval) Matrix {
	const spacing, reach, core = 1.0 / 16, 64, 28
	var fine, coarse Matrix
	mass := 0.0
	for k := -reach; k <= reach; k++ {
		x, weight := domain.node(float64(k) * spacing)
		var value Matrix
		// Far out, a value that overflows is a product of a huge and a vanishing factor.
		if x == domain.low || x == domain.high || !attempt(func() { value = in.scaled(f(x), number{f: weight * spacing}) }) {
			if -core < k && k < core {
				panic(errUndefined)
			}
			continue
		}
		if fine.data == nil {
			fine = value.scaled(number{})
			coarse = fine
		}
		if fine, mass = in.plus(fine, value), mass+value.magnitude(); k%2 == 0 {
			coarse = in.plus(in.plus(coarse, value), value)
		}
		if (k == reach || k == -reach) && value.magnitude() > 1e-9*max(mass, 1e-3) {
			panic(errUndefined)
		}
	}
	if fine.data == nil || fine.minus(coarse).magnitude() > 1e-8*mass {
		panic(errUndefined)
	}
	in.peak = max(in.peak, 1e3*mass)
	return fine
}

// node maps the line onto the interval so that an integrand dies away doubly exponentially, and returns the slope too.
func (d interval) node(t float64) (x, weight float64) {
	u, du := math.Pi/2*math.Sinh(t), math.Pi/2*math.Cosh(t)
	switch below, above := math.IsInf(d.low, -1), math.IsInf(d.high, 1); {
	case below && above:
		return math.Sinh(u), du * math.Cosh(u)
	case above:
		return d.low + math.Exp(u), du * math.Exp(u)
	case below:
		return d.high - math.Exp(u), du * math.Exp(u)
	}
	return d.low + (d.high-d.low)/(1+math.Exp(-2*u)), (d.high - d.low) / 2 * du / (math.Cosh(u) * math.Cosh(u))
}
