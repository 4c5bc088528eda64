package numeric

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/internal/expr"
)

func (m Matrix) isVector() bool  { return m.rows == 1 || m.cols == 1 }
func (m Matrix) largest() number { return slices.MaxFunc(m.data, compare) }

// isPolyhedral reports whether the plain norm of a vector is ℓ₁ on this instance. Beside its dual it stands for any norm.
func (in *Instance) isPolyhedral(m Matrix) bool { return in.dual && in.Seed%2 == 1 && m.isVector() }

// norm is Euclidean or Frobenius with no p. With one it is the ℓₚ norm of a vector, or the norm that this induces on a matrix.
func (in *Instance) norm(m Matrix, p []*expr.Expr) number {
	switch {
	case len(p) == 0 && in.isPolyhedral(m):
		return m.each(number.abs).total()
	case len(p) == 0 || p[0].IsInt(2) && m.isVector():
		return m.each(number.squaredModulus).total().sqrt()
	case p[0].IsInt(0):
		return in.constant(float64(len(slices.DeleteFunc(slices.Clone(m.data), number.isZero))))
	case p[0].IsInt(2):
		return in.extreme(m, expr.LargestSingular)
	case m.isVector():
		m = m.flat()
	}
	m = m.each(number.abs)
	ones := func(n int) Matrix { return tabulate(n, 1, func(_, _ int) number { return in.constant(1) }) }
	switch {
	case p[0].IsInt(1):
		return m.transposed().times(ones(m.rows)).largest()
	case p[0].Op == expr.Infinity:
		return m.times(ones(m.cols)).largest()
	case !m.isVector():
		panic(Unsupported("no value: this norm of a matrix cannot be evaluated"))
	}
	power := in.Eval(p[0]).scalar()
	if power.float() < 1 {
		panic(errUndefined)
	}
	return m.each(func(a number) number { return a.pow(power) }).total().pow(in.constant(1).div(power))
}

func (in *Instance) dualNorm(m Matrix) number {
	switch {
	case in.isPolyhedral(m):
		return m.each(number.abs).largest()
	case m.isVector():
		return in.norm(m, nil)
	}
	values := in.singularValues(m)
	return finite(floats.Sum(values) * float64(min(m.rows, m.cols)) / float64(len(values)))
}

func (in *Instance) singularValues(m Matrix) []float64 {
	var svd mat.SVD
	if in.work += 10 * len(m.data); !svd.Factorize(m.realified().Dense(), mat.SVDNone) {
		panic(errUndefined)
	}
	return svd.Values(nil)
}

func (in *Instance) eigenvalues(m Matrix) []float64 {
	var eigen mat.EigenSym
	real := m.realified()
	if in.work += 10 * len(m.data); !m.isSymmetric() || !eigen.Factorize(mat.NewSymDense(real.rows, real.Dense().RawMatrix().Data), false) {
		panic(errUndefined)
	}
	return eigen.Values(nil)
}

// extreme returns the largest or smallest eigenvalue or singular value.
func (in *Instance) extreme(m Matrix, f expr.Func) number {
	in.peak = max(in.peak, m.magnitude())
	switch f {
	case expr.LargestEigenvalue:
		return finite(slices.Max(in.eigenvalues(m)))
	case expr.SmallestEigenvalue:
		return finite(slices.Min(in.eigenvalues(m)))
	case expr.LargestSingular:
		return finite(slices.Max(in.singularValues(m)))
	}
	return finite(slices.Min(in.singularValues(m)))
}

// isDefinite says whether the quadratic form of m is positive, or with strictly unset never negative.
// An exact matrix gets an exact answer. Of any other, an eigenvalue within noise counts as zero.
func (in *Instance) isDefinite(m Matrix, strictly bool, noise float64) Answer {
	m = m.plus(m.adjoint()).realified()
	if !m.isExact() || in.rough {
		least := slices.Min(in.eigenvalues(m))
		if math.Abs(least) <= max(noise, 1e-9*m.magnitude()) {
			return AnswerOf(!strictly)
		}
		return AnswerOf(least > 0)
	}
	for m.rows > 0 {
		pivot, rest := m.at(0, 0), m
		if pivot.sign() < 0 || pivot.sign() == 0 && (strictly || Matrix{1, m.cols, m.data[:m.cols]}.magnitude() > 0) {
			return No
		} else if pivot.sign() == 0 {
			pivot = pivot.like(1)
		}
		in.work += carefulCost * len(m.data)
		m = tabulate(m.rows-1, m.cols-1, func(i, j int) number {
			return rest.at(i+1, j+1).sub(rest.at(i+1, 0).mul(rest.at(0, j+1)).div(pivot))
		})
	}
	return Yes
}
