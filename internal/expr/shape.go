package expr

// ShapeOf returns the shape of e, which must be typed: symbols has every name in it.
func ShapeOf(e *Expr, symbols map[string]Symbol) Shape {
	of := func(i int) Shape { return ShapeOf(e.Args[i], symbols) }
	switch e.Op {
	case Sym, Member, Call:
		if s := symbols[e.Name].Shape; s.Rows != nil {
			return s
		}
	case Identity, Zeros, Ones, Deriv:
		if e.Shape.Rows != nil {
			return e.Shape
		}
	case Add, Neg, Div, Pow, Inverse, Cases, Sum, Product, Integral, Limit, Where, Expect, Average, Distribution:
		return of(0)
	case Transpose:
		return of(0).transposed()
	case Mul:
		shape := ScalarShape()
		for i := range e.Args {
			if s := of(i); shape.IsScalar() {
				shape = s
			} else if !s.IsScalar() {
				shape.Cols = s.Cols
			}
		}
		return shape
	case Entry:
		s := of(0)
		switch {
		case len(e.Args) == 3 && e.Args[1].Op == None:
			return Shape{s.Rows, Int(1)}
		case len(e.Args) == 3 && e.Args[2].Op == None:
			return Shape{Int(1), s.Cols}
		}
	case Block:
		var rows, cols []*Expr
		for i := range e.Args {
			if i < e.Cols {
				cols = append(cols, of(i).Cols)
			}
			if i%e.Cols == 0 {
				rows = append(rows, of(i).Rows)
			}
		}
		return Shape{TotalSize(rows), TotalSize(cols)}
	case Build:
		return Shape{e.Args[2], of(0).Cols}
	case ArgMin, ArgMax:
		return ShapeOf(e.Var, symbols)
	case Variance:
		return Shape{of(0).Rows, of(0).Rows}
	case Covariance:
		return Shape{of(0).Rows, of(1).Rows}
	case Apply:
		return shapeOfApplied(e, of)
	}
	return ScalarShape()
}

func (s Shape) transposed() Shape { return Shape{s.Cols, s.Rows} }

// Reduces reports whether f gives a scalar, whatever the shapes of its arguments.
func (f Func) Reduces() bool {
	switch f {
	case Trace, Det, Bars, Norm, DualNorm, Inner, Rank, Indicator, LogSumExp, LargestEigenvalue, SmallestEigenvalue, LargestSingular, SmallestSingular:
		return true
	}
	return false
}

func shapeOfApplied(e *Expr, of func(int) Shape) Shape {
	if e.Func.Reduces() {
		return ScalarShape()
	}
	switch e.Func {
	case Pinv:
		return of(0).transposed()
	case Kronecker:
		return Shape{productSize(of(0).Rows, of(1).Rows), productSize(of(0).Cols, of(1).Cols)}
	case Vec:
		return Shape{productSize(of(0).Rows, of(0).Cols), Int(1)}
	case Diag:
		if len(e.Args) == 1 && !of(0).Cols.IsInt(1) {
			return Shape{of(0).Rows, Int(1)}
		}
		var sizes []*Expr
		for i := range e.Args {
			sizes = append(sizes, of(i).Rows)
		}
		return Shape{TotalSize(sizes), TotalSize(sizes)}
	}
	return of(0)
}

// TotalSize adds sizes, with their numbers folded into one.
func TotalSize(sizes []*Expr) *Expr {
	var named []*Expr
	var count int64
	for _, s := range sizes {
		if s.Op == Num {
			count += s.Value.Num().Int64()
		} else {
			named = append(named, s)
		}
	}
	if count > 0 {
		named = append(named, Int(count))
	}
	return Plus(named...)
}

func productSize(a, b *Expr) *Expr {
	switch {
	case a.IsInt(1):
		return b
	case b.IsInt(1):
		return a
	}
	return Times(a, b)
}

// SizeText prints a size so that it can stand beside ×.
func SizeText(size *Expr) string {
	if size.Op == Add {
		return "(" + Unicode(size) + ")"
	}
	return Unicode(size)
}
