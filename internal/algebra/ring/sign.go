package ring

import "slices"

// A Sign is a set of facts about the sign of a scalar.
type Sign uint8

const (
	NonZero Sign = 1 << iota
	NonNegative
	Positive = NonZero | NonNegative
)

// Has reports whether s holds all of want.
func (s Sign) Has(want Sign) bool { return s&want == want }

type atom struct {
	sign  Sign
	trace Word
}

// A divisor is a primitive sum that is not zero.
type divisor struct {
	sum  Sum
	sign Sign
}

// NewAtom adds a scalar unknown.
func (r *Ring) NewAtom(sign Sign) Atom {
	r.atoms = append(r.atoms, atom{sign: sign})
	return Atom(len(r.atoms) - 1)
}

// SignOf returns what the signs of its atoms and divisors show about s.
func (r *Ring) SignOf(s Scalar) Sign {
	sign := r.sumSign(s.Num)
	for _, f := range s.den {
		if d := r.divisors[f.Atom]; f.Power%(2*Whole) != 0 {
			sign &= d.sign | r.sumSign(d.sum)
		}
	}
	return sign
}

func (r *Ring) sumSign(p Sum) Sign {
	if len(p) == 1 {
		return r.summandSign(p[0])
	}
	sign := NonNegative
	for _, s := range p {
		own := r.summandSign(s)
		if !own.Has(NonNegative) {
			if i := slices.IndexFunc(r.divisors, func(d divisor) bool { return d.sum.equal(p) }); i >= 0 {
				return r.divisors[i].sign
			}
			return 0
		}
		sign |= own
	}
	return sign
}

func (r *Ring) summandSign(s Summand) Sign {
	sign := Positive
	if s.Number.Sign() < 0 {
		sign = NonZero
	}
	for _, f := range s.Monomial {
		own := r.atoms[f.Atom].sign
		if f.Power%(2*Whole) == 0 {
			own |= NonNegative
		}
		sign &= own
	}
	return sign
}

// Assume takes it on trust that s is NonZero or Positive. Nothing else licenses a division.
func (r *Ring) Assume(s Scalar, sign Sign) {
	if s.IsZero() {
		panic(Refusal("it divides by zero"))
	}
	content, known, rest := r.split(s.Num)
	for _, f := range content.Monomial {
		r.atoms[f.Atom].sign |= NonZero
	}
	if len(rest) > 1 {
		known = known.Times(r.newDivisor(rest))
	}
	if sign != Positive || len(s.den) > 0 || content.Number.Sign() < 0 || len(known)+len(content.Monomial) != 1 {
		return
	}
	if len(known) == 1 && known[0].Power == Whole {
		r.divisors[known[0].Atom].sign = Positive
	} else if len(known) == 0 && content.Monomial[0].Power == Whole {
		r.atoms[content.Monomial[0].Atom].sign = Positive
	}
}

func (r *Ring) newDivisor(p Sum) Monomial {
	r.divisors = append(r.divisors, divisor{p, NonZero})
	return Monomial{{Atom(len(r.divisors) - 1), Whole}}
}

// Reciprocal returns 1/s, if s is known not to be zero.
func (r *Ring) Reciprocal(s Scalar) (Scalar, bool) {
	if s.IsZero() {
		return s, false
	}
	content, known, rest := r.split(s.Num)
	if !r.summandSign(content).Has(NonZero) {
		return s, false
	}
	if len(rest) > 1 {
		if !r.sumSign(rest).Has(NonZero) {
			return s, false
		}
		known = known.Times(r.newDivisor(rest))
	}
	return r.cancel(r.scaled(r.expand(s.den), content.inverse()), known), true
}

// Defined reports whether s divides only by what is not zero, and takes roots only of what is not negative.
func (r *Ring) Defined(s Scalar) bool {
	for _, summand := range s.Num {
		for _, f := range summand.Monomial {
			sign := r.atoms[f.Atom].sign
			if f.Power < 0 && !sign.Has(NonZero) || f.Power%Whole != 0 && !sign.Has(NonNegative) {
				return false
			}
		}
	}
	return true
}
