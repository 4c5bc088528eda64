package numeric

import (
	"math"

	"gonum.org/v1/gonum/integrate/quad"

	"github.com/mathvet/mathvet/internal/expr"
)

var errIntegral = Unsupported("integral: it is neither Gaussian nor in one variable")

func (in *Instance) integral(e *expr.Expr) Matrix {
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
	return in.quadrature(func(x float64) Matrix { return f(scalarOf(number{f: x})) }, domain)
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
		if x == domain.low || x == domain.high || !attempt(func() { value = f(x).scaled(number{f: weight * spacing}) }) {
			if -core < k && k < core {
				panic(errUndefined)
			}
			continue
		}
		if fine.data == nil {
			fine = value.scaled(number{})
			coarse = fine
		}
		if fine, mass = fine.plus(value), mass+value.magnitude(); k%2 == 0 {
			coarse = coarse.plus(value).plus(value)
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

// A normal is one Gaussian symbol, or member of a family.
type normal struct {
	at         *expr.Expr
	mean, root Matrix
}

// average takes the mean of a polynomial over independent normals, by a rule that is exact for its degree.
func (in *Instance) average(e *expr.Expr) Matrix {
	normals, degree := in.normals(e), in.integer(e.Args[3])
	n := 0
	for _, v := range normals {
		n += v.mean.rows
	}
	var sum Matrix
	zero := tabulate(n, 1, func(_, _ int) number { return in.constant(0) })
	add := func(weight number, z Matrix) {
		if value := in.atNormals(normals, z.data, e.Args[0]).scaled(weight); sum.data == nil {
			sum = value
		} else {
			in.peak, sum = max(in.peak, value.magnitude()), sum.plus(value)
		}
	}
	ratio := func(p, q int) number { return in.constant(float64(p)).div(in.constant(float64(q))) }
	axes := func(weight, radius number) {
		for i := range n {
			add(weight, zero.nudged(i, radius))
			add(weight, zero.nudged(i, radius.neg()))
		}
	}
	switch {
	case degree <= 1 || n == 0:
		add(in.constant(1), zero)
	case degree <= 3:
		axes(ratio(1, 2*n), ratio(n, 1).sqrt())
	case degree <= 5:
		add(ratio(2, n+2), zero)
		axes(ratio(4-n, 2*(n+2)*(n+2)), ratio(n+2, 1).sqrt())
		radius := ratio(n+2, 2).sqrt()
		for i := range n {
			for j := range i {
				for _, a := range []number{radius, radius.neg()} {
					add(ratio(1, (n+2)*(n+2)), zero.nudged(i, a).nudged(j, radius))
					add(ratio(1, (n+2)*(n+2)), zero.nudged(i, a).nudged(j, radius.neg()))
				}
			}
		}
	case n == 1:
		var estimates []Matrix
		for _, count := range []int{30, 41} {
			nodes, weights := make([]float64, count), make([]float64, count)
			quad.Hermite{}.FixedLocations(nodes, weights, math.Inf(-1), math.Inf(1))
			sum = Matrix{}
			for i, x := range nodes {
				add(number{f: weights[i] / math.Sqrt(math.Pi)}, scalarOf(number{f: x * math.Sqrt2}))
			}
			estimates = append(estimates, sum)
		}
		if sum.minus(estimates[0]).magnitude() > 1e-9*sum.magnitude() {
			panic(errUndefined)
		}
	default:
		panic(Unsupported("integral: the mean of a function that is no polynomial, over several variables"))
	}
	return sum
}

// normals returns the variable of an Average, or each member of it that the body reads.
func (in *Instance) normals(e *expr.Expr) []normal {
	of := func(at *expr.Expr, eval func(*expr.Expr) Matrix) normal {
		covariance := eval(e.Args[2])
		if !covariance.isSymmetric() {
			panic(errUndefined)
		}
		root, _ := covariance.cholesky()
		return normal{at, eval(e.Args[1]), root}
	}
	if e.Var.Op == expr.Sym {
		return []normal{of(e.Var, in.Eval)}
	}
	var normals []normal
	seen := map[leaf]bool{}
	for _, l := range in.recording(func() { in.Eval(e.Args[0]) }) {
		if l.name != e.Var.Name || l.count != len(e.Var.Args) || seen[l] {
			continue
		}
		seen[l] = true
		indices, values := make([]*expr.Expr, l.count), map[string]*expr.Expr{}
		for i := range indices {
			indices[i] = expr.Int(int64(l.indices[i]))
			values[e.Var.Args[i].Name] = indices[i]
		}
		normals = append(normals, of(e.Var.With(indices...), func(param *expr.Expr) Matrix { return in.Eval(param.Substitute(values)) }))
	}
	return normals
}

func (in *Instance) atNormals(normals []normal, z []number, e *expr.Expr) Matrix {
	for _, v := range normals {
		n := v.mean.rows
		value := v.mean.plus(v.root.times(Matrix{n, 1, z[:n]}))
		if z = z[n:]; v.at.Op == expr.Sym {
			return in.at(v.at, value, e)
		}
		l := in.leafOf(v.at)
		outer := in.value(l)
		defer func() { in.leaves[l] = outer }()
		in.leaves[l] = value
	}
	return in.Eval(e)
}
