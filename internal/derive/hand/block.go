package hand

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// Blocks returns the matrix of blocks whose cells f gives. One cell is itself.
func Blocks(rows, cols int, f func(i, j int) *expr.Expr) *expr.Expr {
	e := &expr.Expr{Op: expr.Block, Cols: cols}
	for k := range rows * cols {
		e.Args = append(e.Args, f(k/cols, k%cols))
	}
	if len(e.Args) == 1 {
		return e.Args[0]
	}
	return e
}

// Column stacks its cells.
func Column(cells ...*expr.Expr) *expr.Expr {
	return Blocks(len(cells), 1, func(i, _ int) *expr.Expr { return cells[i] })
}

// Cell returns one block of a matrix of blocks.
func Cell(e *expr.Expr, i, j int) *expr.Expr { return e.Args[i*e.Cols+j] }

// BlockDiagonal returns the matrix with these square blocks on its diagonal.
func (s Symbols) BlockDiagonal(blocks []*expr.Expr) *expr.Expr {
	return Blocks(len(blocks), len(blocks), func(i, j int) *expr.Expr {
		if i == j {
			return blocks[i]
		}
		return Zero(expr.Shape{Rows: s.Shape(blocks[i]).Rows, Cols: s.Shape(blocks[j]).Cols})
	})
}

// diagonalOf returns the blocks of a block-diagonal matrix, or nil.
func (s Symbols) diagonalOf(e *expr.Expr) (blocks []*expr.Expr) {
	if e.Op != expr.Block || len(e.Args) != e.Cols*e.Cols {
		return nil
	}
	for k, cell := range e.Args {
		if k/e.Cols == k%e.Cols {
			blocks = append(blocks, cell)
		} else if !cell.IsZero() {
			return nil
		}
	}
	return blocks
}

func (s Symbols) transposeBlocks(e *expr.Expr) *expr.Expr {
	return Blocks(e.Cols, len(e.Args)/e.Cols, func(i, j int) *expr.Expr { return s.Transpose(Cell(e, j, i)) })
}

func haveLikeBlocks(s Symbols, a, b *expr.Expr) bool {
	return a.Op == expr.Block && b.Op == expr.Block && a.Cols == b.Cols && slices.EqualFunc(a.Args, b.Args, func(x, y *expr.Expr) bool {
		return expr.Equal(s.Shape(x).Rows, s.Shape(y).Rows) && expr.Equal(s.Shape(x).Cols, s.Shape(y).Cols)
	})
}

func (s Symbols) addBlocks(a, b *expr.Expr) *expr.Expr {
	return Blocks(len(a.Args)/a.Cols, a.Cols, func(i, j int) *expr.Expr { return s.Merge(expr.Plus(Cell(a, i, j), Cell(b, i, j))) })
}
