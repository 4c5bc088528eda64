package ring

import "cmp"

// An Atom is a scalar unknown.
type Atom int32

// A Power is an exponent in units of 1/Whole. Only a non-negative atom may have a fractional one.
type Power int64

// Whole is the exponent 1.
const Whole Power = 720

// maxPower keeps exponents far from overflow.
const maxPower = Whole << 20

// A Factor is an atom to a power other than 0.
type Factor struct {
	Atom  Atom
	Power Power
}

// A Monomial is a product of factors, newest atom first.
type Monomial []Factor

// merge combines the powers of each atom in m and n.
func merge(m, n Monomial, combine func(a, b Power) Power) Monomial {
	out := make(Monomial, 0, len(m)+len(n))
	for len(m)+len(n) > 0 {
		var f Factor
		switch {
		case len(n) == 0 || len(m) > 0 && m[0].Atom > n[0].Atom:
			f, m = Factor{m[0].Atom, combine(m[0].Power, 0)}, m[1:]
		case len(m) == 0 || m[0].Atom < n[0].Atom:
			f, n = Factor{n[0].Atom, combine(0, n[0].Power)}, n[1:]
		default:
			f, m, n = Factor{m[0].Atom, combine(m[0].Power, n[0].Power)}, m[1:], n[1:]
		}
		if f.Power > maxPower || f.Power < -maxPower {
			panic(ErrTooLarge)
		}
		if f.Power != 0 {
			out = append(out, f)
		}
	}
	return out
}

// Times returns mn.
func (m Monomial) Times(n Monomial) Monomial {
	if len(n) == 0 {
		return m
	}
	if len(m) == 0 {
		return n
	}
	return merge(m, n, func(a, b Power) Power { return a + b })
}

// Over returns m/n.
func (m Monomial) Over(n Monomial) Monomial {
	if len(n) == 0 {
		return m
	}
	return merge(m, n, func(a, b Power) Power { return a - b })
}

// Lacks returns the least monomial whose product with m is a multiple of n.
func (m Monomial) Lacks(n Monomial) Monomial {
	return merge(m, n, func(a, b Power) Power { return max(b-a, 0) })
}

// PowerOf returns the power of a in m.
func (m Monomial) PowerOf(a Atom) Power {
	for _, f := range m {
		if f.Atom == a {
			return f.Power
		}
	}
	return 0
}

// Divides reports whether n has at least the power of each factor of m.
func (m Monomial) Divides(n Monomial) bool {
	for _, f := range m {
		if n.PowerOf(f.Atom) < f.Power {
			return false
		}
	}
	return true
}

// compare is the lexicographic order, which multiplication preserves.
func (m Monomial) compare(n Monomial) int {
	for ; len(m)+len(n) > 0; m, n = m[1:], n[1:] {
		switch {
		case len(n) == 0 || len(m) > 0 && m[0].Atom > n[0].Atom:
			return cmp.Compare(m[0].Power, 0)
		case len(m) == 0 || m[0].Atom < n[0].Atom:
			return cmp.Compare(0, n[0].Power)
		case m[0].Power != n[0].Power:
			return cmp.Compare(m[0].Power, n[0].Power)
		}
	}
	return 0
}
