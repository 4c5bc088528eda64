package ring

import (
	"math/big"
	"slices"
)

// A Scalar is a rational function. The zero value is 0.
type Scalar struct {
	Num Sum
	// den is a product of divisors, whose indices stand in place of atoms.
	den Monomial
}

// One is the scalar 1.
var One = Scalar{Num: Sum{{Number: one}}}

// MinusOne is the scalar -1.
var MinusOne = Scalar{Num: Sum{{Number: minusOne}}}

// Number returns the constant c.
func Number(c *big.Rat) Scalar {
	if c.Sign() == 0 {
		return Scalar{}
	}
	return Scalar{Num: Sum{{Number: shared(c)}}}
}

// Product returns m as a scalar.
func Product(m ...Factor) Scalar { return Scalar{Num: Sum{{one, m}}} }

// Scalar returns the atom as a scalar.
func (a Atom) Scalar() Scalar { return Product(Factor{a, Whole}) }

// IsZero reports whether s is 0.
func (s Scalar) IsZero() bool { return len(s.Num) == 0 }

// IsOne reports whether s is 1.
func (s Scalar) IsOne() bool { return len(s.den) == 0 && s.Num.isOne() }

// Constant returns the value of s if it has no atoms.
func (s Scalar) Constant() (*big.Rat, bool) {
	if s.IsZero() {
		return new(big.Rat), true
	}
	return s.Num[0].Number, len(s.Num) == 1 && len(s.den)+len(s.Num[0].Monomial) == 0
}

// With returns these summands over the denominator of s.
func (s Scalar) With(summands ...Summand) Scalar { return Scalar{summands, s.den} }

// Plus returns a + b.
func (r *Ring) Plus(a, b Scalar) Scalar {
	switch {
	case a.IsZero():
		return b
	case b.IsZero():
		return a
	case slices.Equal(a.den, b.den):
		return r.cancel(r.plus(a.Num, b.Num), a.den)
	}
	den := merge(a.den, b.den, func(a, b Power) Power { return max(a, b) })
	return r.cancel(r.plus(r.times(a.Num, r.expand(den.Over(a.den))), r.times(b.Num, r.expand(den.Over(b.den)))), den)
}

// Times returns ab.
func (r *Ring) Times(a, b Scalar) Scalar {
	if a.IsOne() {
		return b
	}
	if b.IsOne() {
		return a
	}
	return r.cancel(r.times(a.Num, b.Num), a.den.Times(b.den))
}

// Negative returns -a.
func (r *Ring) Negative(a Scalar) Scalar { return Scalar{r.scaled(a.Num, MinusOne.Num[0]), a.den} }

// expand multiplies out a product of divisors.
func (r *Ring) expand(den Monomial) Sum {
	out := One.Num
	for _, f := range den {
		for range f.Power / Whole {
			out = r.times(out, r.divisors[f.Atom].sum)
		}
	}
	return out
}

// cancel tries each divisor in turn. That can miss a common factor, but never a zero.
func (r *Ring) cancel(num Sum, den Monomial) Scalar {
	if len(num) == 0 {
		return Scalar{}
	}
	for _, f := range den {
		for range f.Power / Whole {
			q, ok := r.quotient(num, r.divisors[f.Atom].sum)
			if !ok {
				break
			}
			num, den = q, den.Over(Monomial{{f.Atom, Whole}})
		}
	}
	return Scalar{num, den}
}

// A Piece is a sum of two or more summands to a whole power.
type Piece struct {
	Sum   Sum
	Power int
}

// Denominator returns the pieces that s divides by, with positive powers.
func (r *Ring) Denominator(s Scalar) []Piece {
	var pieces []Piece
	for _, f := range slices.Backward(s.den) {
		pieces = append(pieces, Piece{r.divisors[f.Atom].sum, int(f.Power / Whole)})
	}
	return pieces
}

// Factor writes s, which is not 0, as a summand times pieces, as far as the known divisors allow.
func (r *Ring) Factor(s Scalar) (Summand, []Piece) {
	content, known, rest := r.split(s.Num)
	pieces := r.Denominator(Scalar{den: known.Over(s.den)})
	if len(rest) > 1 {
		pieces = append(pieces, Piece{rest, 1})
	}
	return content, pieces
}

// split writes p as content × known divisors × rest.
func (r *Ring) split(p Sum) (content Summand, known Monomial, rest Sum) {
	content, rest = r.primitive(p)
	for i, d := range r.divisors {
		for {
			q, ok := r.quotient(rest, d.sum)
			if !ok {
				break
			}
			rest, known = q, known.Times(Monomial{{Atom(i), Whole}})
		}
	}
	return content, known, rest
}

// Atoms calls visit on each use of an atom in s.
func (r *Ring) Atoms(s Scalar, visit func(Atom)) {
	for _, p := range append(r.Denominator(s), Piece{Sum: s.Num}) {
		for _, summand := range p.Sum {
			for _, f := range summand.Monomial {
				visit(f.Atom)
			}
		}
	}
}
