package ring

import (
	"math/big"
	"slices"
)

// A Summand is a number other than 0 times a monomial. Numbers are shared and never modified.
type Summand struct {
	Number   *big.Rat
	Monomial Monomial
}

// A Sum is a commutative polynomial, greatest monomial first.
type Sum []Summand

var one, minusOne = big.NewRat(1, 1), big.NewRat(-1, 1)

// maxBits bounds a number, so that a step takes bounded time.
const maxBits = 4096

func product(a, b *big.Rat) *big.Rat {
	switch {
	case a == one:
		return b
	case b == one:
		return a
	case a == minusOne && b == minusOne:
		return one
	}
	c := new(big.Rat)
	if a.IsInt() && b.IsInt() {
		c.Num().Mul(a.Num(), b.Num())
	} else {
		c.Mul(a, b)
	}
	return shared(c)
}

// shared returns the common copy of ±1, which product knows by address.
func shared(c *big.Rat) *big.Rat {
	switch n := c.Num().BitLen(); {
	case n > maxBits || !c.IsInt() && c.Denom().BitLen() > maxBits:
		panic(ErrTooLarge)
	case n != 1 || !c.IsInt():
		return c
	case c.Sign() > 0:
		return one
	}
	return minusOne
}

func (r *Ring) plus(p, q Sum) Sum {
	r.Spend(1 + (len(p)+len(q))/4)
	out := make(Sum, 0, len(p)+len(q))
	for len(p) > 0 && len(q) > 0 {
		switch c := p[0].Monomial.compare(q[0].Monomial); {
		case c > 0:
			out, p = append(out, p[0]), p[1:]
		case c < 0:
			out, q = append(out, q[0]), q[1:]
		default:
			r.Spend(1)
			if n := new(big.Rat).Add(p[0].Number, q[0].Number); n.Sign() != 0 {
				out = append(out, Summand{shared(n), p[0].Monomial})
			}
			p, q = p[1:], q[1:]
		}
	}
	return append(append(out, p...), q...)
}

func (r *Ring) scaled(p Sum, by Summand) Sum {
	if by.Number == one && len(by.Monomial) == 0 {
		return p
	}
	r.Spend(len(p))
	out := make(Sum, len(p))
	for i, s := range p {
		out[i] = Summand{product(s.Number, by.Number), s.Monomial.Times(by.Monomial)}
	}
	return out
}

func (r *Ring) times(p, q Sum) Sum {
	if len(p) < len(q) || p.isOne() {
		p, q = q, p
	}
	if len(p) == 0 || len(q) == 0 {
		return nil
	}
	out := r.scaled(p, q[0])
	for _, s := range q[1:] {
		out = r.plus(out, r.scaled(p, s))
	}
	return out
}

func (p Sum) isOne() bool { return len(p) == 1 && p[0].Number == one && len(p[0].Monomial) == 0 }

// Common returns the greatest monomial that divides every summand of p, which is not empty.
func (p Sum) Common() Monomial {
	m := p[0].Monomial
	for _, s := range p[1:] {
		m = merge(m, s.Monomial, func(a, b Power) Power { return min(a, b) })
	}
	return m
}

// primitive splits p into a summand and a sum with coprime whole numbers, the last one positive.
func (r *Ring) primitive(p Sum) (Summand, Sum) {
	if len(p) == 1 {
		return p[0], Sum{{Number: one}}
	}
	num, den := new(big.Int), big.NewInt(1)
	for _, s := range p {
		num.GCD(nil, nil, num, s.Number.Num())
		d := s.Number.Denom()
		den.Mul(den, new(big.Int).Quo(d, new(big.Int).GCD(nil, nil, den, d)))
	}
	if p[len(p)-1].Number.Sign() < 0 {
		num.Neg(num)
	}
	content := Summand{shared(new(big.Rat).SetFrac(num, den)), p.Common()}
	return content, r.scaled(p, content.inverse())
}

func (s Summand) inverse() Summand {
	n := s.Number
	if n != one && n != minusOne {
		n = new(big.Rat).Inv(n)
	}
	return Summand{n, Monomial{}.Over(s.Monomial)}
}

// quotient returns p/d if that is a polynomial. The summands of d have no common atom.
func (r *Ring) quotient(p, d Sum) (Sum, bool) {
	if len(p) < 2 {
		return nil, false
	}
	r.Spend(1 + len(p)/2)
	floor, lead := p.Common(), d[0].inverse()
	var q Sum
	for len(p) > 0 {
		if len(p) < 2 || !d[0].Monomial.Divides(p[0].Monomial.Over(floor)) {
			return nil, false
		}
		s := Summand{product(p[0].Number, lead.Number), p[0].Monomial.Times(lead.Monomial)}
		q = append(q, s)
		p = r.plus(p, r.scaled(d, Summand{product(s.Number, minusOne), s.Monomial}))
	}
	return q, true
}

func (p Sum) equal(q Sum) bool {
	return slices.EqualFunc(p, q, func(a, b Summand) bool {
		return slices.Equal(a.Monomial, b.Monomial) && (a.Number == b.Number || a.Number.Cmp(b.Number) == 0)
	})
}
