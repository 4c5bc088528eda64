package hand

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// Affine writes the column e as slope·x + offset. If it cannot, it returns the term at fault.
func (s Symbols) Affine(e, x *expr.Expr) (slope, offset, culprit *expr.Expr) {
	shape := s.Shape(e)
	switch {
	case !e.Mentions(x.Name):
		return Zero(expr.Shape{Rows: shape.Rows, Cols: s.Shape(x).Rows}), e, nil
	case expr.Equal(e, x):
		return Identity(shape.Rows), Zero(shape), nil
	case e.Op == expr.Transpose && shape.IsScalar():
		return s.Affine(e.Args[0], x)
	case e.Op == expr.Sum && (x.Op != expr.Member || !x.Mentions(e.Var.Name)):
		if slope, offset, culprit = s.Affine(e.Args[0], x); culprit != nil {
			return nil, nil, culprit
		}
		return s.Sum(Plates{PlateOf(e)}, slope), s.Sum(Plates{PlateOf(e)}, offset), nil
	case e.Op == expr.Add || e.Op == expr.Block && e.Cols == 1:
		var slopes, offsets []*expr.Expr
		for _, t := range e.Args {
			if slope, offset, culprit = s.Affine(t, x); culprit != nil {
				return nil, nil, culprit
			}
			slopes, offsets = append(slopes, slope), append(offsets, offset)
		}
		if e.Op == expr.Block {
			return Column(slopes...), Column(offsets...), nil
		}
		return s.Merge(expr.Plus(slopes...)), s.Plus(offsets...), nil
	}
	front, rest := s.splitLast(e, x)
	if rest == nil {
		return nil, nil, e
	}
	if slope, offset, culprit = s.Affine(rest, x); culprit != nil {
		return nil, nil, culprit
	}
	if front.Op == expr.Neg && front.Args[0].IsInt(1) {
		return s.Negate(slope), s.Negate(offset), nil
	}
	return s.Times(front, slope), s.Times(front, offset), nil
}

// splitLast writes a product as front·rest, with rest a column and front free of x. Otherwise rest is nil.
func (s Symbols) splitLast(e, x *expr.Expr) (front, rest *expr.Expr) {
	depends := func(e *expr.Expr) bool { return e.Mentions(x.Name) }
	switch {
	case e.Op == expr.Neg:
		return expr.New(expr.Neg, expr.Int(1)), e.Args[0]
	case e.Op == expr.Div && !depends(e.Args[1]):
		return s.Inverse(e.Args[1]), e.Args[0]
	case e.Op != expr.Mul:
		return nil, nil
	}
	i := slices.IndexFunc(e.Args, depends)
	before, rest, after := e.Args[:i], e.Args[i], e.Args[i+1:]
	switch {
	case slices.ContainsFunc(after, depends):
	case s.IsScalar(rest), s.Shape(rest).Cols.IsInt(1) && s.IsScalar(expr.Times(after...)):
		return s.Times(s.Times(before...), s.Times(after...)), rest
	case s.Shape(rest).Rows.IsInt(1) && s.IsScalar(e) && s.IsScalar(expr.Times(before...)):
		// The scalar xᵀh is its own transpose.
		return s.Times(expr.Times(before...), s.Transpose(s.Times(after...))), s.Transpose(rest)
	}
	return nil, nil
}
