package numeric

import (
	"cmp"
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// shaped builds a value with the shape and traits of symbol from a source of entries.
func (in *Instance) shaped(symbol expr.Symbol, next func() number) Matrix {
	rows, cols, traits := in.count(symbol.Shape.Rows), in.count(symbol.Shape.Cols), symbol.Traits
	kind := in.Style == Positive || in.Style == Gentle
	general := func(rows, cols int) Matrix {
		return in.tabulate(rows, cols, func(_, _ int) number {
			if traits.Has(expr.Complex) {
				return complexOf(next(), next())
			}
			return next()
		})
	}
	positive := func(a number) number {
		if a = a.re(); a.sign() == 0 {
			return a.like(2)
		}
		return a.abs()
	}
	keep := func(m Matrix, where func(i, j int) bool) Matrix {
		return in.tabulate(rows, cols, func(i, j int) number {
			if where(i, j) {
				return m.at(i, j)
			}
			return in.constant(0)
		})
	}
	definite := traits&(expr.Definite|expr.Semidefinite) != 0
	switch {
	case traits&(expr.Orthonormal|expr.FullColumnRank) != 0 && rows < cols, traits.Has(expr.FullRowRank) && rows > cols:
		panic(errUndefined)
	case traits.Has(expr.OneHot):
		drawn := general(rows, cols)
		hot := slices.Index(drawn.data, drawn.largest())
		return drawn.each(func(number) number { return in.constant(0) }).nudged(hot, in.constant(1))
	case traits.Has(expr.Orthonormal):
		q := identity(rows, in.constant(1))
		for range 2 + in.Seed%2 {
			q = q.minus(projection(general(rows, 1), Matrix{}).times(q).scaled(in.constant(2)))
		}
		return tabulate(rows, cols, q.at)
	case traits.Has(expr.Idempotent) && rows == cols:
		rank := 1 + max(in.Seed, -in.Seed)%max(1, rows-1)
		if traits.Has(expr.Symmetric) {
			return projection(general(rows, rank), Matrix{})
		}
		return projection(general(rows, rank), general(rows, rank))
	case !traits.Has(expr.Definite) && definite && rows == cols && rows > 1 && !traits.Has(expr.Diagonal) && in.Seed%3 == 2 && !traits.Has(expr.Invertible):
		g := general(rows, rows-1)
		return g.times(g.adjoint())
	case definite && rows == cols && rows > 1 && !traits.Has(expr.Diagonal):
		// Adding I to GGᵀ bounds the condition number by 1 + ‖G‖².
		g := general(rows, rows)
		return in.plus(in.times(g, g.adjoint()), identity(rows, in.constant(1)))
	}
	m := general(rows, cols)
	if definite || traits.Has(expr.Positive) || kind && !traits.Has(expr.Complex) && (rows == 1 || cols == 1 || traits.Has(expr.Diagonal)) {
		m = in.each(m, positive)
	} else if traits.Has(expr.NonNegative) {
		m = m.each(number.abs)
	} else if kind && expr.Equal(symbol.Shape.Rows, symbol.Shape.Cols) && in.Style == Positive {
		m = m.plus(identity(rows, in.constant(1)).scaled(in.constant(float64(3 * rows))))
	}
	switch {
	case traits.Has(expr.Diagonal):
		m = keep(m, func(i, j int) bool { return i == j })
	case traits.Has(expr.Symmetric) && rows == cols:
		m = tabulate(rows, cols, func(i, j int) number { return m.at(min(i, j), max(i, j)).re() }).plus(hermitianRest(m))
	case traits.Has(expr.LowerTriangular):
		m = keep(m, func(i, j int) bool { return i >= j })
	case traits.Has(expr.UpperTriangular):
		m = keep(m, func(i, j int) bool { return i <= j })
	}
	if in.Style == Singular && min(rows, cols) > 1 && !definite && traits&(expr.Invertible|expr.FullColumnRank|expr.FullRowRank|expr.Positive) == 0 {
		m = keep(m, func(i, j int) bool { return j > 0 && (i > 0 || !traits.Has(expr.Symmetric)) })
	}
	if traits.Has(expr.NonZero) && m.magnitude() == 0 {
		panic(errUndefined)
	}
	if traits&(expr.Invertible|expr.FullColumnRank|expr.FullRowRank) != 0 {
		if _, pivots, _ := m.eliminate(cols); len(pivots) < min(rows, cols) {
			panic(errUndefined)
		}
	}
	return m
}

// hermitianRest returns the imaginary part of the Hermitian matrix that agrees with m above the diagonal, times i.
func hermitianRest(m Matrix) Matrix {
	return tabulate(m.rows, m.cols, func(i, j int) number {
		a := m.at(min(i, j), max(i, j))
		return a.im().mul(a.like(float64(cmp.Compare(j, i)))).timesI()
	})
}

// projection projects on the columns of a, along what is orthogonal to those of b, or of a if b is empty.
func projection(a, b Matrix) Matrix {
	if b.data == nil {
		b = a
	}
	return a.times(b.adjoint().times(a).inverse()).times(b.adjoint())
}
