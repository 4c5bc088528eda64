package numeric

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

const (
	newtonSteps = 10
	// maxBounds is how many inequalities are tried as active.
	maxBounds = 3
)

func (in *Instance) hasSettled(move, x Matrix) bool {
	return move.magnitude() <= in.tolerance(move, move).same*(1+x.magnitude())/100
}

// projected returns a point near x that meets the equations, by the Gauss–Newton method.
func (p programme) projected(x Matrix) Matrix {
	if len(p.equations) == 0 {
		return x
	}
	excess := func(x Matrix) Matrix { return p.excess(x, p.equations) }
	for range newtonSteps {
		jacobian := join(p.slopes(excess, x), len(x.data))
		move := jacobian.transposed().times(jacobian.times(jacobian.transposed()).inverse().times(excess(x)))
		if x = x.minus(Matrix{x.rows, x.cols, move.data}); p.hasSettled(move, x) {
			return x
		}
	}
	panic(errUndefined)
}

// solve returns the best point that meets the Karush–Kuhn–Tucker conditions, and rejects the draw if a sampled point beats it.
func (p programme) solve() candidate {
	if len(p.bounds) > maxBounds {
		panic(Unsupported("constrained optimum: it has too many constraints"))
	}
	start := best(p.sample(samples))
	for choice := range 1 << len(p.bounds) {
		active := slices.Clone(p.equations)
		for i, h := range p.bounds {
			if choice>>i&1 == 1 {
				active = append(active, h)
			}
		}
		var found candidate
		attempt(func() {
			if x := p.stationary(start.x, active); p.allows(x) && p.Relate(p.cost(x), start.cost, claim.LessEq) == Yes {
				found = candidate{x, p.cost(x)}
			}
		})
		if found.x.data != nil {
			return found
		}
	}
	p.unsolved = true
	panic(errUndefined)
}

// stationary applies Newton's method to the Lagrangian of the active constraints, and rejects the draw unless it ends at a local minimum.
func (p programme) stationary(x Matrix, active []claim.Hypothesis) Matrix {
	n, multipliers := len(x.data), Matrix{}
	point := func(z Matrix) Matrix { return Matrix{x.rows, x.cols, z.data[:n]} }
	lagrangian := func(z Matrix) Matrix {
		if len(active) == 0 {
			return p.cost(point(z))
		}
		return p.cost(point(z)).plus(Matrix{1, len(z.data) - n, z.data[n:]}.times(p.excess(point(z), active)))
	}
	gradient := func(z Matrix) Matrix { return join(p.slopes(lagrangian, z), 1) }
	z := x.flat()
	if len(active) > 0 {
		// The multipliers start where they best balance the gradient.
		jacobian := join(p.slopes(func(x Matrix) Matrix { return p.excess(x, active) }, x), n)
		multipliers = jacobian.times(jacobian.transposed()).inverse().times(jacobian.times(join(p.slopes(p.cost, x), 1)))
		z = join([]Matrix{z, multipliers.each(number.neg)}, 1)
	}
	for range newtonSteps {
		hessian := join(p.slopes(gradient, z), z.rows)
		if len(active) == 0 && !curvesUp(hessian, n) {
			break
		}
		// A second step with the same Hessian costs little, and is the last if the objective is quadratic.
		inverse := hessian.inverse()
		z = z.minus(inverse.times(gradient(z)))
		move := inverse.times(gradient(z))
		if z = z.minus(move); !p.hasSettled(move, z) {
			continue
		}
		pulls := z.data[n:]
		if len(p.equations) > 0 {
			pulls = pulls[p.excess(point(z), p.equations).rows:]
		}
		if !curvesUp(hessian, n) || slices.ContainsFunc(pulls, func(a number) bool { return a.float() < -1e-9 }) {
			break
		}
		return point(z)
	}
	panic(errUndefined)
}

// curvesUp reports whether the Hessian of a Lagrangian in n variables is positive along the constraints that border it.
func curvesUp(hessian Matrix, n int) bool {
	hessian = hessian.each(number.roughened)
	inner := tabulate(n, n, hessian.at)
	if inner = inner.plus(inner.transposed()); hessian.rows > n {
		border := tabulate(hessian.rows-n, n, func(i, j int) number { return hessian.at(n+i, j) })
		inner = inner.plus(projection(border.transposed(), Matrix{}).scaled(number{f: 1e4 * (1 + inner.magnitude())}))
	}
	return hasTraits(inner, expr.Definite)
}
