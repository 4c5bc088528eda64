package derive

import (
	"math/big"
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// solve returns forms of A⁻¹ and of A⁻¹b, each list ending with the simplest. The covariance has the name given.
func (s symbols) solve(a, b, name *expr.Expr) (covariances, means []*expr.Expr) {
	inverse := s.tidy(expr.New(expr.Inverse, a))
	p := s.factor(inverse)
	if isArithmetic(inverse) {
		return []*expr.Expr{inverse}, []*expr.Expr{s.tidy(s.distribute(inverse, b))}
	}
	if slices.ContainsFunc(p.word, func(m *expr.Expr) bool { return m.Has(expr.Add) }) || a.Has(expr.Sum) {
		// A sum of matrices has no simpler inverse, but a denominator that its terms share can come out.
		scale := s.sharedDenominator(a)
		if scale.IsInt(1) {
			return []*expr.Expr{inverse}, []*expr.Expr{s.times(name, b)}
		}
		inverse = s.inverse(s.distribute(scale, a))
		return []*expr.Expr{s.times(scale, inverse)}, []*expr.Expr{s.times(inverse, s.distribute(scale, b))}
	}
	// Multiplying out shows the mean as a weighted sum.
	reduced := s.reduce(inverse)
	var weighted []*expr.Expr
	for _, t := range terms(b) {
		weighted = append(weighted, s.weigh(reduced, t))
	}
	if len(p.word) == 0 && a.Has(expr.Add) {
		coefficient := s.coefficient(s.factor(a))
		covariances = append(covariances, s.beside(s.reciprocal(coefficient), s.matrix(p)))
	}
	return append(covariances, reduced), []*expr.Expr{s.plus(weighted...)}
}

// weigh multiplies a term by a covariance. In one dimension, it keeps the datum out of the fraction.
func (s symbols) weigh(covariance, term *expr.Expr) *expr.Expr {
	p := s.factor(term)
	i := slices.IndexFunc(p.scalars, func(q power) bool {
		return q.exponent == 1 && q.base.Op == expr.Sym && s[q.base.Name].Traits&(expr.Definite|expr.Positive|expr.Integer) == 0 && !covariance.Mentions(q.base.Name)
	})
	if !p.shape.IsScalar() || i < 0 {
		return s.reduce(s.times(covariance, term))
	}
	datum := p.scalars[i].base
	p.scalars = slices.Delete(p.scalars, i, i+1)
	return s.beside(s.reduce(s.times(covariance, s.write(p))), datum)
}

// beside writes a coefficient and what it multiplies side by side, as they are.
func (s symbols) beside(coefficient, e *expr.Expr) *expr.Expr {
	switch {
	case e.IsInt(1):
		return coefficient
	case coefficient.Op != expr.Div && coefficient.Op != expr.Inverse:
		return s.times(coefficient, e)
	}
	return expr.Times(coefficient, e)
}

func (s symbols) distribute(scale, e *expr.Expr) *expr.Expr {
	var scaled []*expr.Expr
	for _, t := range terms(e) {
		scaled = append(scaled, s.times(scale, t))
	}
	return s.plus(scaled...)
}

// sharedDenominator returns the product of the symbols that every term of e divides by.
func (s symbols) sharedDenominator(e *expr.Expr) *expr.Expr {
	shared := product{number: big.NewRat(1, 1), shape: expr.ScalarShape()}
	for _, q := range s.factor(terms(e)[0]).scalars {
		has := func(t *expr.Expr) bool {
			return slices.ContainsFunc(s.factor(t).scalars, func(r power) bool { return r.exponent == q.exponent && expr.Equal(r.base, q.base) })
		}
		if q.exponent < 0 && !slices.ContainsFunc(terms(e), func(t *expr.Expr) bool { return !has(t) }) {
			shared.scalars = append(shared.scalars, power{q.base, -q.exponent})
		}
	}
	return s.write(shared)
}
