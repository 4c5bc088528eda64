package numeric

import (
	"math"

	"github.com/mathvet/mathvet/internal/expr"
)

// A kernel is the form exp(c₀ + Σ cᵢ Tᵢ(x)) that the densities of one family have.
type kernel struct {
	// point makes a value of the variable from a square matrix of numbers between 0 and 1.
	point      func(Matrix) Matrix
	statistics func(x Matrix) []number
	// logMass is the logarithm of its integral at c₀ = 0, where the variable has n rows.
	logMass func(in *Instance, c []number, n int) number
}

func firstColumn(m Matrix) Matrix { return tabulate(m.rows, 1, m.at) }

func gram(m Matrix) Matrix {
	return m.times(m.transposed()).plus(identity(m.rows, m.data[0].like(1)))
}

// logGamma rejects the draw where the integral that it stands for diverges.
func logGamma(a number) number {
	if a.sign() <= 0 {
		panic(errUndefined)
	}
	return a.gamma().log()
}

func logBeta(_ *Instance, powers []number, _ int) number {
	sum, total := powers[0].like(0), powers[0].like(0)
	for _, power := range powers {
		a := power.add(power.like(1))
		sum, total = sum.add(logGamma(a)), total.add(a)
	}
	return sum.sub(logGamma(total))
}

// cone is the kernel of the Wishart family, or of its inverse. In one dimension these are the gamma and the inverse gamma.
func cone(inverted bool) kernel {
	return kernel{gram, func(x Matrix) []number {
		statistics := []number{x.det().log()}
		if inverted {
			x = x.inverse()
		}
		for i := range x.rows {
			statistics = append(statistics, x.data[i*x.cols:][:i+1]...)
		}
		return statistics
	}, func(in *Instance, c []number, n int) number {
		rate := tabulate(n, n, func(i, j int) number {
			entry := c[1+max(i, j)*(max(i, j)+1)/2+min(i, j)].neg()
			if i != j {
				return entry.mul(in.constant(0.5))
			}
			return entry
		})
		if !hasTraits(rate, expr.Definite) {
			panic(errUndefined)
		}
		shape := c[0].add(in.constant(float64(n+1) / 2))
		if inverted {
			shape = shape.neg()
		}
		sum := in.Eval(expr.New(expr.Pi)).scalar().log().mul(in.constant(float64(n*(n-1)) / 4)).sub(shape.mul(rate.det().log()))
		for k := range n {
			sum = sum.add(logGamma(shape.sub(in.constant(float64(k) / 2))))
		}
		return sum
	}}
}

func kernelOf(family string) (kernel, bool) {
	switch family {
	case "gamma", "exponential", "chisquared", "wishart":
		return cone(false), true
	case "invgamma", "invwishart":
		return cone(true), true
	case "beta":
		return kernel{firstColumn, func(x Matrix) []number { return []number{x.data[0].log(), x.data[0].like(1).sub(x.data[0]).log()} }, logBeta}, true
	case "dirichlet":
		// A monomial shows its powers best off the simplex.
		return kernel{firstColumn, func(x Matrix) []number { return x.each(number.log).data }, logBeta}, true
	}
	return kernel{}, false
}

// conjugateIntegral integrates over the support of the family that e names, if the integrand has that family's kernel.
// It finds the coefficients from a few values and confirms them on two more. Otherwise it returns nothing.
func (in *Instance) conjugateIntegral(e *expr.Expr) (value Matrix) {
	const confirmations = 2
	k, ok := kernelOf(e.Name)
	if !ok || !expr.ShapeOf(e, in.problem.Symbols).IsScalar() {
		return value
	}
	n, r := in.count(in.problem.Symbols[e.Var.Name].Shape.Rows), in.random(leaf{name: e.Name})
	var rows []Matrix
	attempt(func() {
		for len(rows) == 0 || len(rows) < rows[0].cols-1+confirmations {
			x := k.point(tabulate(n, n, func(_, _ int) number { return in.constant(float64(64+r.IntN(896)) / 1024) }))
			row := append(k.statistics(x), in.constant(1), in.at(e.Var, x, e.Args[0]).scalar().log())
			rows = append(rows, Matrix{1, len(row), row})
		}
		unknowns := rows[0].cols - 1
		in.work += unknowns * unknowns * unknowns / 4
		reduced, pivots, _ := join(rows[:unknowns], 1).eliminate(unknowns)
		if len(pivots) < unknowns {
			panic(errUndefined)
		}
		c := tabulate(unknowns, 1, func(i, _ int) number { return reduced.at(i, unknowns) })
		for _, row := range rows[unknowns:] {
			want := row.data[unknowns]
			if gap := (Matrix{1, unknowns, row.data[:unknowns]}).times(c).scalar().sub(want); math.Abs(gap.float()) > 1e-9*(1+math.Abs(want.float())) {
				return
			}
		}
		value = scalarOf(c.data[unknowns-1].add(k.logMass(in, c.data[:unknowns-1], n)).exp())
	})
	return value
}
