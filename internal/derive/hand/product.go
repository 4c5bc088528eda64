// Package hand does algebra as one would by hand: scalars in front, like terms together, and brackets left closed.
package hand

import (
	"math/big"
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// Symbols types the expressions that its methods build.
type Symbols map[string]expr.Symbol

func (s Symbols) Shape(e *expr.Expr) expr.Shape { return expr.ShapeOf(e, s) }

func (s Symbols) IsScalar(e *expr.Expr) bool { return s.Shape(e).IsScalar() }

// A product is a number, times powers of scalars, times a word of vectors and matrices.
type product struct {
	number  *big.Rat
	scalars []power
	word    []*expr.Expr
	shape   expr.Shape
}

type power struct {
	base     *expr.Expr
	exponent int64
}

// Times multiplies, with the scalars in front as one fraction, and without units or inverses that cancel.
func (s Symbols) Times(factors ...*expr.Expr) *expr.Expr { return s.write(s.factor(factors...)) }

func (s Symbols) factor(factors ...*expr.Expr) product {
	p := product{number: big.NewRat(1, 1), shape: s.Shape(expr.Times(factors...))}
	for _, f := range factors {
		s.multiply(&p, f, 1)
	}
	for i := 0; i < len(p.scalars); i++ {
		// Two roots of one thing make the thing.
		if q := p.scalars[i]; q.base.Is(expr.Sqrt) && q.exponent/2 != 0 {
			p.scalars[i].exponent %= 2
			s.multiply(&p, q.base.Args[0], q.exponent/2)
		}
	}
	p.scalars = slices.DeleteFunc(p.scalars, func(q power) bool { return q.exponent == 0 })
	return p
}

// multiply takes in e to the power n, which is 1 unless e is a scalar.
func (s Symbols) multiply(p *product, e *expr.Expr, n int64) {
	scalar := s.IsScalar(e)
	switch {
	case e.Op == expr.Identity:
	case e.IsZero() && n > 0:
		p.number.SetInt64(0)
	case e.Op == expr.Num && !e.IsZero():
		for range max(n, -n) {
			if n > 0 {
				p.number.Mul(p.number, e.Value)
			} else {
				p.number.Quo(p.number, e.Value)
			}
		}
	case e.Op == expr.Neg:
		s.multiply(p, expr.Int(-1), n)
		s.multiply(p, e.Args[0], n)
	case e.Op == expr.Div:
		s.multiply(p, e.Args[0], n)
		s.multiply(p, e.Args[1], -n)
	case e.Op == expr.Mul && slices.ContainsFunc(e.Args, isIdentity):
		s.multiply(p, expr.Times(slices.DeleteFunc(slices.Clone(e.Args), isIdentity)...), n)
	case e.Op == expr.Mul && !(scalar && s.isInner(e)):
		var word []*expr.Expr
		for _, a := range e.Args {
			if scalar && !s.IsScalar(a) {
				word = append(word, a)
			} else {
				s.multiply(p, a, n)
			}
		}
		if word != nil {
			s.multiply(p, expr.Times(word...), n)
		}
	case !scalar:
		if last := len(p.word) - 1; last >= 0 && (Inverts(p.word[last], e) || Inverts(e, p.word[last])) {
			p.word = p.word[:last]
		} else {
			p.word = append(p.word, e)
		}
	case e.Op == expr.Inverse:
		s.multiply(p, e.Args[0], -n)
	case e.Op == expr.Pow && SmallExponent(e.Args[1]) != 0:
		s.multiply(p, e.Args[0], n*SmallExponent(e.Args[1]))
	default:
		if i := slices.IndexFunc(p.scalars, func(q power) bool { return expr.Equal(q.base, e) }); i >= 0 {
			p.scalars[i].exponent += n
		} else {
			p.scalars = append(p.scalars, power{e, n})
		}
	}
}

func isIdentity(e *expr.Expr) bool { return e.Op == expr.Identity }

// isInner reports whether a product has no scalar factor, as xᵀAy has none.
func (s Symbols) isInner(e *expr.Expr) bool { return !slices.ContainsFunc(e.Args, s.IsScalar) }

func Inverts(a, b *expr.Expr) bool { return a.Op == expr.Inverse && expr.Equal(a.Args[0], b) }

// SmallExponent returns e if it is a whole number that is safe to multiply out, and otherwise 0.
func SmallExponent(e *expr.Expr) int64 {
	if e.Op == expr.Neg {
		return -SmallExponent(e.Args[0])
	}
	for n := range int64(9) {
		if e.IsInt(n) {
			return n
		}
	}
	return 0
}

func (s Symbols) write(p product) *expr.Expr {
	if p.number.Sign() == 0 {
		return Zero(p.shape)
	}
	above, below, beside := s.arrange(p)
	if len(below) > 0 {
		above = []*expr.Expr{expr.New(expr.Div, expr.Times(above...), expr.Times(below...))}
	}
	word, last := p.word, len(beside)-1
	switch {
	case len(word) == 0 && !p.shape.IsScalar():
		word = []*expr.Expr{Identity(p.shape.Rows)}
	case len(word) == 0 && last >= 0 && slices.IndexFunc(beside, func(e *expr.Expr) bool { return e.Op == expr.Mul }) == last:
		// One inner product, standing last, needs no brackets.
		word, beside = beside[last].Args, beside[:last]
	}
	e := expr.Times(slices.Concat(above, beside, word)...)
	if p.number.Sign() < 0 {
		return expr.New(expr.Neg, e)
	}
	return e
}

// arrange sorts the scalars into a numerator, a denominator, and those too tall or long for a fraction.
func (s Symbols) arrange(p product) (above, below, beside []*expr.Expr) {
	rank := func(q power) int {
		switch e := q.base; {
		case e.Op == expr.Pi || e.Op == expr.Sym && s[e.Name].Traits.Has(expr.Integer):
			return 0
		case e.Is(expr.Log) || e.Is(expr.Trace) || e.Is(expr.Exp) || e.Op == expr.Density:
			return 4
		case e.Op == expr.Sum:
			return 5
		case e.Op == expr.Mul || e.Op == expr.Apply && !e.Is(expr.Sqrt) || e.Has(expr.Div, expr.Sum):
			return 3
		case e.Op == expr.Add:
			return 2
		}
		return 1
	}
	scalars := slices.Clone(p.scalars)
	slices.SortStableFunc(scalars, func(a, b power) int { return rank(a) - rank(b) })
	onlyNumberBelow := !slices.ContainsFunc(scalars, func(q power) bool { return q.exponent < 0 })
	crowded := slices.ContainsFunc(scalars, func(q power) bool { return rank(q) > 2 })
	if n := new(big.Int).Abs(p.number.Num()); n.BitLen() > 1 {
		above = append(above, expr.Rat(new(big.Rat).SetInt(n)))
	}
	if !p.number.IsInt() {
		below = append(below, expr.Rat(new(big.Rat).SetInt(p.number.Denom())))
	}
	for _, q := range scalars {
		e := q.base
		if n := max(q.exponent, -q.exponent); n > 1 {
			e = expr.New(expr.Pow, e, expr.Int(n))
		}
		switch {
		case q.exponent == 0:
		case q.exponent < 0:
			below = append(below, e)
		case rank(q) > 2, onlyNumberBelow && crowded && rank(q) > 0:
			beside = append(beside, e)
		default:
			above = append(above, e)
		}
	}
	return above, below, beside
}

// coefficient returns the scalar part of p.
func (s Symbols) coefficient(p product) *expr.Expr {
	return s.write(product{number: p.number, scalars: p.scalars, shape: expr.ScalarShape()})
}

// matrix returns the word of p without its coefficient.
func (s Symbols) matrix(p product) *expr.Expr {
	return s.write(product{number: big.NewRat(1, 1), word: p.word, shape: p.shape})
}

func (s Symbols) Inverse(e *expr.Expr) *expr.Expr {
	if s.IsScalar(e) {
		return s.Times(expr.New(expr.Inverse, e))
	}
	if diagonal := s.diagonalOf(e); diagonal != nil {
		for i, d := range diagonal {
			diagonal[i] = s.Inverse(d)
		}
		return s.BlockDiagonal(diagonal)
	}
	p := s.factor(e)
	m := s.matrix(p)
	if m.Op == expr.Inverse {
		m = m.Args[0]
	} else if m.Op != expr.Identity {
		m = expr.New(expr.Inverse, m)
	}
	return s.Times(expr.New(expr.Inverse, s.coefficient(p)), m)
}

func (s Symbols) Transpose(e *expr.Expr) *expr.Expr {
	switch {
	case s.IsScalar(e) || e.Op == expr.Identity || e.Named() && s[e.Name].Traits.Has(expr.Symmetric):
		return e
	case e.Op == expr.Zeros:
		return Zero(expr.Shape{Rows: e.Shape.Cols, Cols: e.Shape.Rows})
	case e.Op == expr.Transpose:
		return e.Args[0]
	case e.Op == expr.Inverse && expr.Equal(s.Transpose(e.Args[0]), e.Args[0]):
		return e
	case e.Op == expr.Add && !slices.ContainsFunc(e.Args, func(t *expr.Expr) bool { return !expr.Equal(s.Transpose(t), t) }):
		return e
	case e.Op == expr.Sum:
		return e.With(s.Transpose(e.Args[0]), e.Args[1], e.Args[2])
	case e.Op == expr.Block:
		return s.transposeBlocks(e)
	case e.Op == expr.Mul || e.Op == expr.Neg || e.Op == expr.Div:
		p := s.factor(e)
		slices.Reverse(p.word)
		for i, m := range p.word {
			p.word[i] = s.Transpose(m)
		}
		p.shape.Rows, p.shape.Cols = p.shape.Cols, p.shape.Rows
		return s.write(p)
	}
	return expr.New(expr.Transpose, e)
}

// Form returns xᵀ M y.
func (s Symbols) Form(x, m, y *expr.Expr) *expr.Expr { return s.Times(s.Transpose(x), m, y) }

func (s Symbols) Negate(e *expr.Expr) *expr.Expr {
	var negated []*expr.Expr
	for _, t := range Terms(e) {
		negated = append(negated, s.Times(expr.Int(-1), t))
	}
	return s.Plus(negated...)
}

// Half returns e/2, and MinusHalf its negative.
func (s Symbols) Half(e ...*expr.Expr) *expr.Expr {
	return s.Times(append([]*expr.Expr{expr.Frac(1, 2)}, e...)...)
}

func (s Symbols) MinusHalf(e ...*expr.Expr) *expr.Expr { return s.Times(expr.Int(-1), s.Half(e...)) }

// Over returns a/b for a scalar b.
func (s Symbols) Over(a, b *expr.Expr) *expr.Expr { return s.Times(s.Inverse(b), a) }

// Split returns the scalar part of a product, and its word of matrices, which is 1 or I if it has none.
func (s Symbols) Split(e *expr.Expr) (coefficient, word *expr.Expr) {
	p := s.factor(e)
	if p.shape.IsScalar() {
		return s.write(p), expr.Int(1)
	}
	return s.coefficient(p), s.matrix(p)
}

// Reciprocal is Inverse, except that a sum of fractions takes the power −1 and so stays on one level.
func (s Symbols) Reciprocal(e *expr.Expr) *expr.Expr {
	if e.Op == expr.Add && e.Has(expr.Div, expr.Sum, expr.Inverse) {
		return expr.New(expr.Inverse, e)
	}
	return s.Inverse(e)
}

// IsNegative reports whether a product has a minus sign in front.
func (s Symbols) IsNegative(e *expr.Expr) bool { return s.factor(e).number.Sign() < 0 }

func Zero(shape expr.Shape) *expr.Expr {
	if shape.IsScalar() {
		return expr.Int(0)
	}
	return &expr.Expr{Op: expr.Zeros, Shape: shape}
}

func Identity(size *expr.Expr) *expr.Expr {
	if size.IsInt(1) {
		return expr.Int(1)
	}
	return &expr.Expr{Op: expr.Identity, Shape: expr.Shape{Rows: size, Cols: size}}
}
