package hand

import (
	"math/big"
	"slices"

	"github.com/mathvet/mathvet/internal/algebra"
	"github.com/mathvet/mathvet/internal/expr"
)

// Solve returns forms of A⁻¹ and of A⁻¹b, each list ending with the simplest. The covariance has the name given.
func (s Symbols) Solve(a, b, name *expr.Expr) (covariances, means []*expr.Expr) {
	inverse := s.Tidy(expr.New(expr.Inverse, a))
	p := s.factor(inverse)
	if IsArithmetic(inverse) {
		return []*expr.Expr{inverse}, []*expr.Expr{s.Tidy(s.Distribute(inverse, b))}
	}
	if slices.ContainsFunc(p.word, func(m *expr.Expr) bool { return m.Has(expr.Add) }) || a.Has(expr.Sum) {
		// A sum of matrices has no simpler inverse, but a denominator that its terms share can come out.
		scale := s.SharedDenominator(a)
		if scale.IsInt(1) {
			return []*expr.Expr{inverse}, []*expr.Expr{s.Times(name, b)}
		}
		inverse = s.Inverse(s.Distribute(scale, a))
		return []*expr.Expr{s.Times(scale, inverse)}, []*expr.Expr{s.Times(inverse, s.Distribute(scale, b))}
	}
	// Over one denominator, the mean shows as a weighted sum.
	precision, word := s.Split(a)
	reduced := s.Times(s.Inverse(s.Fraction(precision)), s.Inverse(word))
	if len(p.word) == 0 && precision.Op == expr.Add && !expr.Equal(s.Inverse(precision), s.Inverse(s.Fraction(precision))) {
		covariances = append(covariances, s.Beside(s.Reciprocal(precision), s.matrix(p)))
	}
	return append(covariances, reduced), []*expr.Expr{s.EachTerm(b, func(t *expr.Expr) *expr.Expr { return s.weigh(reduced, t) })}
}

// Fraction writes a sum of scalars over one denominator. Its numerator is multiplied out only if that makes it shorter.
func (s Symbols) Fraction(e *expr.Expr) *expr.Expr {
	below := product{number: big.NewRat(1, 1), shape: expr.ScalarShape()}
	for _, t := range Terms(e) {
		p := s.factor(t)
		below.number.Mul(below.number, new(big.Rat).SetInt(new(big.Rat).Mul(below.number, p.number).Denom()))
		for _, q := range p.scalars {
			if missing := -q.exponent - below.exponentOf(q.base); missing > 0 {
				s.multiply(&below, q.base, missing)
			}
		}
	}
	above := s.Merge(s.Spread(s.Distribute(s.write(below), e)))
	if terms, err := algebra.Expand(above, s); err == nil {
		expanded := []*expr.Expr{expr.Int(0)}
		for _, t := range terms {
			expanded = append(expanded, s.Tidy(t.Expr()))
		}
		if short := s.Minus(s.Plus(expanded...), expr.Int(0)); short.Size() < above.Size() {
			above = short
		}
	}
	return s.Over(above, s.write(below))
}

// weigh multiplies a term by a covariance. In one dimension, it keeps the datum out of the fraction.
func (s Symbols) weigh(covariance, term *expr.Expr) *expr.Expr {
	p := s.factor(term)
	i := slices.IndexFunc(p.scalars, func(q power) bool {
		return q.exponent == 1 && s[q.base.Name].Traits&(expr.Definite|expr.Positive|expr.Integer) == 0 && q.base.Op != expr.Apply &&
			!slices.ContainsFunc(expr.Free(q.base), covariance.Mentions)
	})
	if !p.shape.IsScalar() || i < 0 {
		return s.foldLiterals(s.Times(covariance, term))
	}
	datum := p.scalars[i].base
	p.scalars = slices.Delete(p.scalars, i, i+1)
	return s.Beside(s.Times(covariance, s.write(p)), datum)
}

// Beside writes a coefficient and what it multiplies side by side, as they are.
func (s Symbols) Beside(coefficient, e *expr.Expr) *expr.Expr {
	switch {
	case e.IsInt(1):
		return coefficient
	case coefficient.Op == expr.Neg:
		return expr.New(expr.Neg, s.Beside(coefficient.Args[0], e))
	case coefficient.Op == expr.Sum:
		return expr.Times(coefficient, e)
	case coefficient.Op != expr.Div && coefficient.Op != expr.Inverse:
		return s.Times(coefficient, e)
	}
	return expr.Times(coefficient, e)
}

// Distribute multiplies each term of e by scale, on the left.
func (s Symbols) Distribute(scale, e *expr.Expr) *expr.Expr {
	return s.EachTerm(e, func(t *expr.Expr) *expr.Expr { return s.Times(scale, t) })
}

// SharedDenominator returns the product of the symbols that every term of e divides by.
func (s Symbols) SharedDenominator(e *expr.Expr) *expr.Expr {
	first := s.factor(Terms(e)[0])
	shared, _ := s.Gather(e, func(base *expr.Expr) bool { return first.exponentOf(base) < 0 })
	return s.Inverse(shared)
}
