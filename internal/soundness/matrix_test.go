package soundness

import (
	"math/big"
	"slices"
)

// A matrix holds exact rationals, row by row. Neither it nor its entries change once it is built.
type matrix [][]*big.Rat

func build(rows, cols int, entry func(i, j int) *big.Rat) matrix {
	m := make(matrix, rows)
	for i := range m {
		m[i] = make([]*big.Rat, cols)
		for j := range m[i] {
			m[i][j] = entry(i, j)
		}
	}
	return m
}

func rat(n int) *big.Rat       { return big.NewRat(int64(n), 1) }
func single(r *big.Rat) matrix { return matrix{{r}} }

func diagonal(n int, entry func(i int) *big.Rat) matrix {
	return build(n, n, func(i, j int) *big.Rat {
		if i == j {
			return entry(i)
		}
		return rat(0)
	})
}

func eye(n int) matrix { return diagonal(n, func(int) *big.Rat { return rat(1) }) }

func (a matrix) plus(b matrix) matrix {
	return build(len(a), len(a[0]), func(i, j int) *big.Rat { return new(big.Rat).Add(a[i][j], b[i][j]) })
}

func (a matrix) minus(b matrix) matrix { return a.plus(b.scaled(rat(-1))) }

func (a matrix) scaled(by *big.Rat) matrix {
	return build(len(a), len(a[0]), func(i, j int) *big.Rat { return new(big.Rat).Mul(a[i][j], by) })
}

func (a matrix) times(b matrix) matrix {
	return build(len(a), len(b[0]), func(i, j int) *big.Rat {
		total := rat(0)
		for k := range b {
			total.Add(total, new(big.Rat).Mul(a[i][k], b[k][j]))
		}
		return total
	})
}

func (a matrix) transposed() matrix {
	return build(len(a[0]), len(a), func(i, j int) *big.Rat { return a[j][i] })
}

func (a matrix) trace() *big.Rat {
	total := rat(0)
	for i := range a {
		total.Add(total, a[i][i])
	}
	return total
}

func (a matrix) equals(b matrix) bool {
	return slices.EqualFunc(a, b, func(x, y []*big.Rat) bool {
		return slices.EqualFunc(x, y, func(p, q *big.Rat) bool { return p.Cmp(q) == 0 })
	})
}

// invert returns the inverse, which is nil if there is none, and the determinant.
// Faddeev–LeVerrier needs no pivots, so it has no fault in common with an elimination.
func (a matrix) invert() (matrix, *big.Rat) {
	n := len(a)
	m := eye(n)
	for k := 1; ; k++ {
		product := a.times(m)
		c := new(big.Rat).Quo(product.trace(), rat(k))
		switch {
		case k < n:
			m = product.minus(eye(n).scaled(c))
		case c.Sign() == 0:
			return nil, c
		default:
			return m.scaled(new(big.Rat).Inv(c)), c.Mul(c, rat(2*(n%2)-1))
		}
	}
}
