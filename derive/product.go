package derive

import (
	"math/big"
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// symbols types the expressions that its methods build. They write each result as one would by hand,
// and unlike the normal form of package algebra they leave brackets closed.
type symbols map[string]expr.Symbol

func (s symbols) shape(e *expr.Expr) expr.Shape { return expr.ShapeOf(e, s) }

func (s symbols) isScalar(e *expr.Expr) bool { return s.shape(e).IsScalar() }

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

// times multiplies, with the scalars in front as one fraction, and without units or inverses that cancel.
func (s symbols) times(factors ...*expr.Expr) *expr.Expr { return s.write(s.factor(factors...)) }

func (s symbols) factor(factors ...*expr.Expr) product {
	p := product{number: big.NewRat(1, 1), shape: s.shape(expr.Times(factors...))}
	for _, f := range factors {
		s.multiply(&p, f, 1)
	}
	return p
}

// multiply takes in e to the power n, which is 1 unless e is a scalar.
func (s symbols) multiply(p *product, e *expr.Expr, n int64) {
	scalar := s.isScalar(e)
	switch {
	case e.Op == expr.Identity:
	case isZero(e) && n > 0:
		p.number.SetInt64(0)
	case e.Op == expr.Num && !isZero(e):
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
	case e.Op == expr.Mul && !(scalar && s.isInner(e)):
		var word []*expr.Expr
		for _, a := range e.Args {
			if scalar && !s.isScalar(a) {
				word = append(word, a)
			} else {
				s.multiply(p, a, n)
			}
		}
		if word != nil {
			s.multiply(p, expr.Times(word...), n)
		}
	case !scalar:
		if last := len(p.word) - 1; last >= 0 && (inverts(p.word[last], e) || inverts(e, p.word[last])) {
			p.word = p.word[:last]
		} else {
			p.word = append(p.word, e)
		}
	case e.Op == expr.Inverse:
		s.multiply(p, e.Args[0], -n)
	case e.Op == expr.Pow && smallExponent(e.Args[1]) != 0:
		s.multiply(p, e.Args[0], n*smallExponent(e.Args[1]))
	default:
		if i := slices.IndexFunc(p.scalars, func(q power) bool { return expr.Equal(q.base, e) }); i >= 0 {
			p.scalars[i].exponent += n
		} else {
			p.scalars = append(p.scalars, power{e, n})
		}
	}
}

// isInner reports whether a product has no scalar factor, as xᵀAy has none.
func (s symbols) isInner(e *expr.Expr) bool { return !slices.ContainsFunc(e.Args, s.isScalar) }

func inverts(a, b *expr.Expr) bool { return a.Op == expr.Inverse && expr.Equal(a.Args[0], b) }

// smallExponent returns e if it is a whole number that is safe to multiply out, and otherwise 0.
func smallExponent(e *expr.Expr) int64 {
	if e.Op == expr.Neg {
		return -smallExponent(e.Args[0])
	}
	for n := range int64(9) {
		if e.IsInt(n) {
			return n
		}
	}
	return 0
}

func (s symbols) write(p product) *expr.Expr {
	if p.number.Sign() == 0 {
		return zero(p.shape)
	}
	above, below, beside := s.arrange(p)
	if len(below) > 0 {
		above = []*expr.Expr{expr.New(expr.Div, expr.Times(above...), expr.Times(below...))}
	}
	word, last := p.word, len(beside)-1
	switch {
	case len(word) == 0 && !p.shape.IsScalar():
		word = []*expr.Expr{identity(p.shape.Rows)}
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
func (s symbols) arrange(p product) (above, below, beside []*expr.Expr) {
	rank := func(q power) int {
		switch e := q.base; {
		case e.Op == expr.Pi || e.Op == expr.Sym && s[e.Name].Traits.Has(expr.Integer):
			return 0
		case e.Op == expr.Sum:
			return 4
		case e.Op == expr.Mul || e.Op == expr.Apply || e.Has(expr.Div, expr.Sum):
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
func (s symbols) coefficient(p product) *expr.Expr {
	return s.write(product{number: p.number, scalars: p.scalars, shape: expr.ScalarShape()})
}

// matrix returns the word of p without its coefficient.
func (s symbols) matrix(p product) *expr.Expr {
	return s.write(product{number: big.NewRat(1, 1), word: p.word, shape: p.shape})
}

func (s symbols) inverse(e *expr.Expr) *expr.Expr {
	if s.isScalar(e) {
		return s.times(expr.New(expr.Inverse, e))
	}
	p := s.factor(e)
	m := s.matrix(p)
	if m.Op == expr.Inverse {
		m = m.Args[0]
	} else if m.Op != expr.Identity {
		m = expr.New(expr.Inverse, m)
	}
	return s.times(expr.New(expr.Inverse, s.coefficient(p)), m)
}

func (s symbols) transpose(e *expr.Expr) *expr.Expr {
	switch {
	case s.isScalar(e) || e.Op == expr.Identity || e.Named() && s[e.Name].Traits.Has(expr.Symmetric):
		return e
	case e.Op == expr.Zeros:
		return zero(expr.Shape{Rows: e.Shape.Cols, Cols: e.Shape.Rows})
	case e.Op == expr.Transpose:
		return e.Args[0]
	case e.Op == expr.Inverse && s.transpose(e.Args[0]) == e.Args[0]:
		return e
	case e.Op == expr.Mul || e.Op == expr.Neg || e.Op == expr.Div:
		p := s.factor(e)
		slices.Reverse(p.word)
		for i, m := range p.word {
			p.word[i] = s.transpose(m)
		}
		p.shape.Rows, p.shape.Cols = p.shape.Cols, p.shape.Rows
		return s.write(p)
	}
	return expr.New(expr.Transpose, e)
}

// form returns xᵀ M y.
func (s symbols) form(x, m, y *expr.Expr) *expr.Expr { return s.times(s.transpose(x), m, y) }

func (s symbols) negate(e *expr.Expr) *expr.Expr {
	var negated []*expr.Expr
	for _, t := range terms(e) {
		negated = append(negated, s.times(expr.Int(-1), t))
	}
	return s.plus(negated...)
}

func minusHalf() *expr.Expr { return expr.New(expr.Neg, expr.Frac(1, 2)) }

func isZero(e *expr.Expr) bool { return e.Op == expr.Zeros || e.IsInt(0) }

func zero(shape expr.Shape) *expr.Expr {
	if shape.IsScalar() {
		return expr.Int(0)
	}
	return &expr.Expr{Op: expr.Zeros, Shape: shape}
}

func identity(size *expr.Expr) *expr.Expr {
	if size.IsInt(1) {
		return expr.Int(1)
	}
	return &expr.Expr{Op: expr.Identity, Shape: expr.Shape{Rows: size, Cols: size}}
}
