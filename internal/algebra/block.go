package algebra

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// A grid is a matrix cut into blocks, by rows.
type grid [][]*expr.Expr

// blockGoals returns the differences that vanish if left = right: one, or one for each block.
func blockGoals(left, right *expr.Expr, symbols map[string]expr.Symbol) []*expr.Expr {
	whole := []*expr.Expr{expr.Minus(left, right)}
	if !left.Has(expr.Block) && !right.Has(expr.Block) {
		return whole
	}
	if right.Op == expr.Inverse {
		left, right = right, left
	}
	c := cutter{symbols}
	var gap grid
	if left.Op == expr.Inverse && left.Args[0].Has(expr.Block) {
		// M⁻¹ = R follows from MR = I.
		gap = c.minusIdentity(c.cut(expr.Times(left.Args[0], right)))
	} else if left.Op == expr.Identity {
		gap = c.minusIdentity(c.cut(right))
	} else if right.Op == expr.Identity {
		gap = c.minusIdentity(c.cut(left))
	} else {
		gap = c.cut(expr.Minus(left, right))
	}
	if gap == nil {
		return whole
	}
	return slices.Concat(gap...)
}

// A cutter does arithmetic block by block. Its methods return nil where the cuts do not match.
type cutter struct{ symbols map[string]expr.Symbol }

func (c cutter) shape(e *expr.Expr) expr.Shape { return expr.ShapeOf(e, c.symbols) }

func (c cutter) cut(e *expr.Expr) grid {
	switch {
	case !e.Has(expr.Block):
	case e.Op == expr.Block:
		return c.literal(e)
	case e.Op == expr.Neg || e.Op == expr.Div:
		return c.cut(e.Args[0]).mapped(func(b *expr.Expr, _, _ int) *expr.Expr {
			return e.With(slices.Concat([]*expr.Expr{b}, e.Args[1:])...)
		})
	case e.Op == expr.Transpose:
		g := c.cut(e.Args[0])
		if g == nil {
			return nil
		}
		return newGrid(len(g[0]), len(g)).mapped(func(_ *expr.Expr, i, j int) *expr.Expr { return e.With(g[j][i]) })
	case e.Op == expr.Add || e.Op == expr.Mul:
		combine := c.add
		if e.Op == expr.Mul {
			combine = c.mul
		}
		g := c.cut(e.Args[0])
		for _, a := range e.Args[1:] {
			h := c.cut(a)
			if g == nil || h == nil {
				return nil
			}
			g = combine(g, h)
		}
		return g
	}
	return grid{{e}}
}

// literal accepts a Block whose cuts run straight through it.
func (c cutter) literal(e *expr.Expr) grid {
	if e.Cols < 1 || len(e.Args)%e.Cols != 0 {
		return nil
	}
	g := grid(slices.Collect(slices.Chunk(e.Args, e.Cols)))
	for _, row := range g {
		for j, b := range row {
			if s := c.shape(b); !sameSize(s.Rows, c.shape(row[0]).Rows) || !sameSize(s.Cols, c.shape(g[0][j]).Cols) {
				return nil
			}
		}
	}
	return g
}

func sameSize(a, b *expr.Expr) bool { return a != nil && expr.Equal(a, b) }

func (c cutter) add(g, h grid) grid {
	if len(g) != len(h) || len(g[0]) != len(h[0]) {
		return nil
	}
	return g.mapped(func(b *expr.Expr, i, j int) *expr.Expr { return expr.Plus(b, h[i][j]) })
}

// maxBlockNodes bounds a block of a product, which grows by a factor with each multiplication.
const maxBlockNodes = 2000

func (c cutter) mul(g, h grid) grid {
	scalar := func(g grid) bool { return len(g) == 1 && len(g[0]) == 1 && c.shape(g[0][0]).IsScalar() }
	if scalar(h) {
		g, h = h, g
	}
	if scalar(g) {
		return h.mapped(func(b *expr.Expr, _, _ int) *expr.Expr { return expr.Times(g[0][0], b) })
	}
	nodes := 0
	if len(g[0]) != len(h) || g[0][0].Any(func(*expr.Expr) bool { nodes++; return nodes > maxBlockNodes }) {
		return nil
	}
	for k := range h {
		if !sameSize(c.shape(g[0][k]).Cols, c.shape(h[k][0]).Rows) {
			return nil
		}
	}
	return newGrid(len(g), len(h[0])).mapped(func(_ *expr.Expr, i, j int) *expr.Expr {
		terms := make([]*expr.Expr, len(h))
		for k := range terms {
			terms[k] = expr.Times(g[i][k], h[k][j])
		}
		return expr.Plus(terms...)
	})
}

// minusIdentity subtracts I from a square matrix. Translation refuses a diagonal block that is not square.
func (c cutter) minusIdentity(g grid) grid {
	if g == nil || len(g) != len(g[0]) {
		return nil
	}
	return g.mapped(func(b *expr.Expr, i, j int) *expr.Expr {
		if i != j {
			return b
		}
		return expr.Minus(b, &expr.Expr{Op: expr.Identity, Shape: c.shape(b)})
	})
}

func newGrid(rows, cols int) grid {
	g := make(grid, rows)
	for i := range g {
		g[i] = make([]*expr.Expr, cols)
	}
	return g
}

func (g grid) mapped(f func(b *expr.Expr, i, j int) *expr.Expr) grid {
	if g == nil {
		return nil
	}
	out := newGrid(len(g), len(g[0]))
	for i, row := range g {
		for j, b := range row {
			out[i][j] = f(b, i, j)
		}
	}
	return out
}
