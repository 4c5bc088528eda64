package derive

import (
	"fmt"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/judge"
)

// factorOf reads a law that involves the unknown, or says which term keeps its log from being quadratic.
func (m *Model) factorOf(law claim.Law, bounds []claim.Hypothesis) (factor, error) {
	s, x := m.symbols, m.unknown
	refuse := func(format string, culprit *expr.Expr) (factor, error) {
		return factor{}, fmt.Errorf("the log posterior is not quadratic in %s: "+format, expr.Unicode(x), expr.Unicode(culprit))
	}
	if len(law.Of) != 1 || law.Of[0].Op != expr.Sym && law.Of[0].Op != expr.Member {
		return factor{}, fmt.Errorf("give one symbol a distribution at a time, not %s", expr.Unicode(expr.New(expr.Tuple, law.Of...)))
	}
	if !isNormal(law.Value) {
		return refuse("%s is not stated as a normal distribution", law.Value)
	}
	f := factor{of: law.Of[0], mean: law.Value.Args[0], covariance: law.Value.Args[1]}
	if f.covariance.Mentions(x.Name) {
		return refuse("the covariance %s depends on it", f.covariance)
	}
	if !s.shape(x).Cols.IsInt(1) {
		return factor{}, fmt.Errorf("the unknown must be a scalar or a column vector, which %s is not", expr.Unicode(x))
	}
	if f.of.Op == expr.Member {
		if f.over = spanOf(f.of, bounds); f.over == nil {
			return factor{}, fmt.Errorf(`give %s one index with a range, as in $i = 1, \dots, N$`, expr.Unicode(f.of))
		}
		for _, name := range expr.Free(f.over.index, f.over.first, f.over.last) {
			s[name] = expr.Symbol{Shape: expr.ScalarShape(), Traits: expr.Integer | expr.Positive}
		}
	}
	if size := s.shape(f.of).Rows; s.isScalar(f.covariance) && !size.IsInt(1) {
		f.covariance = s.times(f.covariance, identity(size))
	}
	s.markDefinite(f.covariance)
	if !s.isScalar(f.covariance) {
		symmetry := claim.Problem{Left: f.covariance, Right: expr.New(expr.Transpose, f.covariance), Symbols: s}
		if judge.Test(symmetry).Outcome == judge.Fails {
			return factor{}, fmt.Errorf("the covariance %s is not symmetric", expr.Unicode(f.covariance))
		}
	}
	if isZero(f.mean) {
		f.mean = zero(s.shape(f.of))
	}
	slope, offset, culprit := s.affine(f.mean, x)
	switch {
	case culprit != nil:
		return refuse("the term %s is not linear in it", culprit)
	case !expr.Equal(f.of, x):
		f.design, f.offset = slope, offset
	case f.mean.Mentions(x.Name):
		return factor{}, fmt.Errorf("the prior mean %s depends on the unknown itself", expr.Unicode(f.mean))
	default:
		f.design, f.isPrior = identity(s.shape(x).Rows), true
	}
	return f, nil
}

// affine writes the column e as slope·x + offset. If it cannot, it returns the term at fault.
func (s symbols) affine(e, x *expr.Expr) (slope, offset, culprit *expr.Expr) {
	shape := s.shape(e)
	switch {
	case !e.Mentions(x.Name):
		return zero(expr.Shape{Rows: shape.Rows, Cols: s.shape(x).Rows}), e, nil
	case expr.Equal(e, x):
		return identity(shape.Rows), zero(shape), nil
	case e.Op == expr.Transpose && shape.IsScalar():
		return s.affine(e.Args[0], x)
	case e.Is(expr.Inner):
		return s.affine(expr.Times(expr.New(expr.Transpose, e.Args[0]), e.Args[1]), x)
	case e.Op == expr.Add:
		var slopes, offsets []*expr.Expr
		for _, t := range e.Args {
			if slope, offset, culprit = s.affine(t, x); culprit != nil {
				return nil, nil, culprit
			}
			slopes, offsets = append(slopes, slope), append(offsets, offset)
		}
		return s.plus(slopes...), s.plus(offsets...), nil
	}
	front, rest := s.splitLast(e, x)
	if rest == nil {
		return nil, nil, e
	}
	if slope, offset, culprit = s.affine(rest, x); culprit != nil {
		return nil, nil, culprit
	}
	return s.times(front, slope), s.times(front, offset), nil
}

// splitLast writes a product as front·rest, with rest a column and front free of x. Otherwise rest is nil.
func (s symbols) splitLast(e, x *expr.Expr) (front, rest *expr.Expr) {
	depends := func(e *expr.Expr) bool { return e.Mentions(x.Name) }
	switch {
	case e.Op == expr.Neg:
		return expr.Int(-1), e.Args[0]
	case e.Op == expr.Div && !depends(e.Args[1]):
		return s.inverse(e.Args[1]), e.Args[0]
	case e.Op != expr.Mul:
		return nil, nil
	}
	i := slices.IndexFunc(e.Args, depends)
	before, rest, after := e.Args[:i], e.Args[i], e.Args[i+1:]
	switch {
	case slices.ContainsFunc(after, depends):
	case s.isScalar(rest), s.shape(rest).Cols.IsInt(1) && s.isScalar(expr.Times(after...)):
		return s.times(expr.Times(before...), expr.Times(after...)), rest
	case rest.Op == expr.Transpose && s.isScalar(e) && s.isScalar(expr.Times(before...)):
		// The scalar xᵀh is its own transpose.
		return s.times(expr.Times(before...), s.transpose(s.times(after...))), rest.Args[0]
	}
	return nil, nil
}
