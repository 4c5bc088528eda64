package numeric

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/integrate/quad"

	"github.com/mathvet/mathvet/internal/expr"
)

// A normal is one Gaussian symbol, or member of a family.
type normal struct {
	at         *expr.Expr
	mean, root Matrix
}

// average takes the mean of a polynomial over independent normals, by a rule that is exact for its degree,
// or that of anything over independent variables of two values.
func (in *Instance) average(e *expr.Expr) Matrix {
	normals, degree := in.normals(e), in.integer(e.Args[3])
	n := 0
	for _, v := range normals {
		n += v.mean.rows
	}
	var sum Matrix
	zero := tabulate(n, 1, func(_, _ int) number { return in.constant(0) })
	add := func(weight number, z Matrix) {
		if value := in.scaled(in.atNormals(normals, z.data, e.Args[0]), weight); sum.data == nil {
			sum = value
		} else {
			in.peak, sum = max(in.peak, value.magnitude()), in.plus(sum, value)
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
	case e.Name == expr.TwoPoints:
		in.overTwoPoints(n, add)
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
		for _, rule := range hermiteRules() {
			nodes, weights := rule[0], rule[1]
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

// hermiteRules holds the nodes and the weights of two rules, which must agree.
var hermiteRules = sync.OnceValue(func() (rules [][2][]float64) {
	for _, count := range []int{30, 41} {
		nodes, weights := make([]float64, count), make([]float64, count)
		quad.Hermite{}.FixedLocations(nodes, weights, math.Inf(-1), math.Inf(1))
		rules = append(rules, [2][]float64{nodes, weights})
	}
	return rules
})

// overTwoPoints visits each joint value of n independent skewed variables with mean 0 and variance 1.
func (in *Instance) overTwoPoints(n int, visit func(weight number, z Matrix)) {
	if 1<<n > maxRows {
		panic(errUndefined)
	}
	one := in.constant(1)
	r := in.stream([3]int{})
	high := in.constant(float64(3+r.Uint64()>>62) / 2)
	rare := one.div(one.add(high.mul(high)))
	for row := range 1 << n {
		weight := one
		z := tabulate(n, 1, func(i, _ int) number {
			if row>>i&1 == 0 {
				weight = weight.mul(rare)
				return high
			}
			weight = weight.mul(one.sub(rare))
			return one.div(high).neg()
		})
		visit(weight, z)
	}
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
		value := in.plus(v.mean, in.times(v.root, Matrix{n, 1, z[:n]}))
		if z = z[n:]; v.at.Op == expr.Sym {
			return in.at(v.at, value, e)
		}
		l := in.leafOf(v.at)
		outer := in.value(l)
		defer in.leaves.set(l, outer)
		in.leaves.set(l, value)
	}
	return in.Eval(e)
}
