package numeric

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/internal/claim"
)

// maxCondition is the worst condition number at which float64 is trusted to invert.
const maxCondition = 1e9

// A Matrix is a value. It is never changed once it has been handed on.
type Matrix struct {
	rows, cols int
	data       []number
}

func scalarOf(a number) Matrix { return Matrix{1, 1, []number{a}} }

func tabulate(rows, cols int, entry func(i, j int) number) Matrix {
	m := Matrix{rows, cols, make([]number, rows*cols)}
	for i := range m.data {
		m.data[i] = entry(i/cols, i%cols)
	}
	return m
}

func identity(n int, like number) Matrix {
	one, zero := like.like(1), like.like(0)
	return tabulate(n, n, func(i, j int) number {
		if i == j {
			return one
		}
		return zero
	})
}

func (m Matrix) at(i, j int) number { return m.data[i*m.cols+j] }
func (m Matrix) isScalar() bool     { return len(m.data) == 1 }

func (m Matrix) scalar() number {
	if !m.isScalar() {
		panic(errShapes)
	}
	return m.data[0]
}

func (m Matrix) square() int {
	if m.rows != m.cols {
		panic(errShapes)
	}
	return m.rows
}

func (m Matrix) each(f func(number) number) Matrix {
	out := Matrix{m.rows, m.cols, make([]number, len(m.data))}
	for i, a := range m.data {
		out.data[i] = f(a)
	}
	return out
}

// zip combines two matrices entry by entry.
func (m Matrix) zip(n Matrix, f func(a, b number) number) Matrix {
	if m.rows != n.rows || m.cols != n.cols {
		panic(errShapes)
	}
	out := Matrix{m.rows, m.cols, make([]number, len(m.data))}
	for i, a := range m.data {
		out.data[i] = f(a, n.data[i])
	}
	return out
}

func (m Matrix) plus(n Matrix) Matrix   { return m.zip(n, number.add) }
func (m Matrix) minus(n Matrix) Matrix  { return m.zip(n, number.sub) }
func (m Matrix) scaled(a number) Matrix { return m.each(a.mul) }

// nudged returns m with by added to one entry.
func (m Matrix) nudged(index int, by number) Matrix {
	m.data = slices.Clone(m.data)
	m.data[index] = m.data[index].add(by)
	return m
}

func (m Matrix) transposed() Matrix {
	if m.rows == 1 || m.cols == 1 {
		return Matrix{m.cols, m.rows, m.data}
	}
	return tabulate(m.cols, m.rows, func(i, j int) number { return m.at(j, i) })
}

func (m Matrix) times(n Matrix) Matrix {
	switch {
	case m.isScalar():
		return n.scaled(m.data[0])
	case n.isScalar():
		return m.scaled(n.data[0])
	}
	return m.timesInto(make([]number, m.rows*n.cols), n)
}

// timesInto writes the product of two matrices into data.
func (m Matrix) timesInto(data []number, n Matrix) Matrix {
	if m.cols != n.rows {
		panic(errShapes)
	}
	quick := m.isFloat() && n.isFloat()
	if !quick && m.isQuick() && n.isQuick() {
		return m.timesComplex(data, n)
	}
	for i := range m.rows {
		row := m.data[i*m.cols:][:m.cols]
		for j := range n.cols {
			if quick {
				sum := 0.0
				for k := range row {
					sum += float64(row[k].f * n.data[k*n.cols+j].f)
				}
				data[i*n.cols+j] = finite(sum)
				continue
			}
			sum := row[0].mul(n.at(0, j))
			for k := 1; k < m.cols; k++ {
				sum = sum.add(row[k].mul(n.at(k, j)))
			}
			data[i*n.cols+j] = sum
		}
	}
	return Matrix{m.rows, n.cols, data}
}

func (m Matrix) total() number {
	sum := m.data[0]
	for _, a := range m.data[1:] {
		sum = sum.add(a)
	}
	return sum
}

func (m Matrix) diagonal() Matrix {
	return tabulate(m.square(), 1, func(i, _ int) number { return m.at(i, i) })
}

// magnitude returns the largest absolute value of an entry.
func (m Matrix) magnitude() (most float64) {
	for i := range m.data {
		size := math.Abs(m.data[i].f)
		if m.data[i].isLong() {
			size = m.data[i].size()
		}
		if size > most {
			most = size
		}
	}
	return most
}

func (m Matrix) isFloat() bool {
	for i := range m.data {
		if !m.data[i].isFloat() {
			return false
		}
	}
	return true
}

func (m Matrix) hasFloat() bool { return slices.ContainsFunc(m.data, number.isRough) }

func (m Matrix) isExact() bool {
	return !slices.ContainsFunc(m.data, func(a number) bool { return !a.isExact() })
}

// Dense returns m in float64.
func (m Matrix) Dense() *mat.Dense {
	data := make([]float64, len(m.data))
	for i, a := range m.data {
		data[i] = a.float()
	}
	return mat.NewDense(m.rows, m.cols, data)
}

func fromDense(d mat.Matrix) Matrix {
	rows, cols := d.Dims()
	return tabulate(rows, cols, func(i, j int) number { return finite(d.At(i, j)) })
}

// Printed returns the entries as text.
func (m Matrix) Printed() claim.Matrix {
	out := make(claim.Matrix, m.rows)
	for i, a := range m.data {
		out[i/m.cols] = append(out[i/m.cols], a.String())
	}
	return out
}

// eliminate brings the first cols columns of a copy of m to reduced echelon form.
// It returns the pivot column of each leading row, and the product of the pivots with the sign of the row swaps.
func (m Matrix) eliminate(cols int) (reduced Matrix, pivots []int, det number) {
	m.data = slices.Clone(m.data)
	negligible := 0.0
	if !m.isExact() {
		precision := 1e-70
		if m.hasFloat() {
			precision = 1 / maxCondition
		}
		negligible = tabulate(m.rows, cols, m.at).magnitude() * precision
	}
	det = m.data[0].like(1)
	row := func(i int) []number { return m.data[i*m.cols : (i+1)*m.cols] }
	for col := 0; col < cols && len(pivots) < m.rows; col++ {
		top, best, most := len(pivots), -1, negligible
		for i := top; i < m.rows; i++ {
			if a := m.at(i, col); a.r != nil && a.sign() != 0 && negligible == 0 {
				best = i
				break
			} else if size := a.size(); size > most {
				best, most = i, size
			}
		}
		if best < 0 {
			continue
		}
		if best != top {
			det = det.neg()
			for j := range m.cols {
				row(top)[j], row(best)[j] = row(best)[j], row(top)[j]
			}
		}
		pivot := m.at(top, col)
		det, pivots = det.mul(pivot), append(pivots, col)
		for j := col; j < m.cols; j++ {
			row(top)[j] = row(top)[j].div(pivot)
		}
		for i := range m.rows {
			if factor := m.at(i, col); i != top && !factor.isZero() {
				for j := col; j < m.cols; j++ {
					row(i)[j] = row(i)[j].sub(factor.mul(row(top)[j]))
				}
			}
		}
	}
	return m, pivots, det
}

func (m Matrix) inverse() Matrix {
	n := m.square()
	switch {
	case n == 1:
		return scalarOf(m.data[0].like(1).div(m.data[0]))
	case m.hasFloat() && !m.isComplex():
		var lu mat.LU
		var inverse mat.Dense
		if lu.Factorize(m.Dense()); !(lu.Cond() < maxCondition) || lu.SolveTo(&inverse, false, identity(n, number{}).Dense()) != nil {
			panic(errUndefined)
		}
		return fromDense(&inverse)
	}
	reduced, pivots, _ := join([]Matrix{m, identity(n, m.data[0])}, 2).eliminate(n)
	if len(pivots) < n {
		panic(errUndefined)
	}
	return tabulate(n, n, func(i, j int) number { return reduced.at(i, n+j) })
}

func (m Matrix) det() number {
	_, pivots, det := m.eliminate(m.square())
	if len(pivots) < m.rows {
		return det.like(0)
	}
	return det
}

// cholesky returns the lower factor of a symmetric matrix, and whether that is definite. A zero pivot gives a zero column.
func (m Matrix) cholesky() (lower Matrix, definite bool) {
	n, definite := m.square(), true
	lower = m.each(func(a number) number { return a.like(0) })
	for j := range n {
		for i := j; i < n; i++ {
			sum := m.at(i, j)
			for k := range j {
				sum = sum.sub(lower.at(i, k).mul(lower.at(j, k)))
			}
			switch {
			case i == j && math.Abs(sum.float()) <= math.Abs(m.at(j, j).float())/maxCondition:
				definite = false
			case i == j:
				lower.data[i*n+j] = sum.sqrt()
			case lower.at(j, j).sign() != 0:
				lower.data[i*n+j] = sum.div(lower.at(j, j))
			}
		}
	}
	return lower, definite
}

func (m Matrix) isSymmetric() bool {
	return m.rows == m.cols && m.minus(m.adjoint()).magnitude() <= m.magnitude()/maxCondition
}

// power raises a square matrix to a whole power or, if it is symmetric, to any.
func (m Matrix) power(p number) Matrix {
	n, whole := p.whole()
	switch {
	case m.isScalar():
		return scalarOf(m.data[0].pow(p))
	case whole && n < 0:
		return m.inverse().power(p.neg())
	case whole && n <= maxCount:
		result := identity(m.square(), m.data[0])
		for range n {
			result = result.times(m)
		}
		return result
	case whole:
		panic(Unsupported("limit: a matrix has too high a power"))
	case !m.isSymmetric():
		panic(errUndefined)
	}
	var eigen mat.EigenSym
	var vectors mat.Dense
	if !eigen.Factorize(mat.NewSymDense(m.rows, m.Dense().RawMatrix().Data), true) {
		panic(errUndefined)
	}
	eigen.VectorsTo(&vectors)
	q, values := fromDense(&vectors), eigen.Values(nil)
	return tabulate(m.rows, m.rows, func(i, j int) number { return q.at(i, j).mul(finite(math.Pow(values[j], p.float()))) }).times(q.transposed())
}

// join lays blocks out in rows of cols blocks.
func join(blocks []Matrix, cols int) Matrix {
	size := 0
	for _, b := range blocks {
		size += len(b.data)
	}
	var out Matrix
	out.data = slices.Grow(out.data, size)
	for row := range slices.Chunk(blocks, cols) {
		before := len(out.data)
		for i := range row[0].rows {
			for _, b := range row {
				if b.rows != row[0].rows {
					panic(errShapes)
				}
				out.data = append(out.data, b.data[i*b.cols:(i+1)*b.cols]...)
			}
		}
		width := (len(out.data) - before) / row[0].rows
		if out.cols != 0 && out.cols != width {
			panic(errShapes)
		}
		out.rows, out.cols = out.rows+row[0].rows, width
	}
	return out
}

// flat returns the entries of m as one column, by rows.
func (m Matrix) flat() Matrix { return Matrix{len(m.data), 1, m.data} }
