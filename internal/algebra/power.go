package algebra

import (
	"math/big"
	"slices"

	"github.com/mathvet/mathvet/internal/algebra/ring"
	"github.com/mathvet/mathvet/internal/expr"
)

// A part is a factor of a scalar: a base that is not negative, to a power.
type part struct {
	base  ring.Scalar
	power *big.Rat
}

// parts splits s, which is not 0, into the factors known to have this sign, and the rest.
func (t *translator) parts(s ring.Scalar, sign ring.Sign) (parts []part, rest ring.Scalar) {
	content, pieces := t.r.Factor(s)
	parts = slices.Concat(primes(content.Number.Num(), 1), primes(content.Number.Denom(), -1))
	rest = ring.Number(big.NewRat(int64(content.Number.Sign()), 1))
	take := func(base ring.Scalar, power ring.Power) {
		switch {
		case t.r.SignOf(base).Has(sign):
			t.relyOnSigns(base)
			parts = append(parts, part{base, ratio(power)})
		case power%(2*ring.Whole) == 0 && (t.r.SignOf(base) | ring.NonNegative).Has(sign):
			parts = append(parts, part{t.r.Times(base, base), ratio(power / 2)})
		default:
			rest = t.r.Times(rest, t.root(base, power))
		}
	}
	for _, f := range content.Monomial {
		take(f.Atom.Scalar(), f.Power)
	}
	for _, p := range pieces {
		take(ring.Scalar{Num: p.Sum}, ring.Power(p.Power)*ring.Whole)
	}
	return parts, rest
}

// primes takes the small primes out of |n|, so that log 6 = log 2 + log 3.
func primes(n *big.Int, sign int64) (parts []part) {
	n = new(big.Int).Abs(n)
	for _, p := range []int64{2, 3, 5, 7, 11, 13} {
		var count int64
		for prime := big.NewInt(p); new(big.Int).Rem(n, prime).Sign() == 0; count++ {
			n.Quo(n, prime)
		}
		if count > 0 {
			parts = append(parts, part{ring.Number(big.NewRat(p, 1)), big.NewRat(sign*count, 1)})
		}
	}
	if n.BitLen() > 1 {
		parts = append(parts, part{ring.Number(new(big.Rat).SetInt(n)), big.NewRat(sign, 1)})
	}
	return parts
}

func (t *translator) relyOnSigns(s ring.Scalar) {
	t.r.Atoms(s, func(a ring.Atom) {
		if meaning := t.atoms[a]; meaning != nil && meaning.expr.Named() {
			switch name := meaning.expr.Name; signOf(stated(t.symbols[name])) {
			case ring.Positive:
				t.relied = append(t.relied, reason{name: name, property: "is positive"})
			case ring.NonNegative:
				t.relied = append(t.relied, reason{name: name, property: "is not negative"})
			}
		}
	})
}

func ratio(p ring.Power) *big.Rat { return big.NewRat(int64(p), int64(ring.Whole)) }

// exponent returns c as a power, if it is one that a monomial can hold.
func exponent(c *big.Rat) (ring.Power, bool) {
	p := new(big.Rat).Mul(c, big.NewRat(int64(ring.Whole), 1))
	return ring.Power(p.Num().Int64()), p.IsInt() && p.Num().BitLen() < 18
}

// power returns base^e.
func (t *translator) power(base, e ring.Scalar) ring.Scalar {
	c, constant := e.Constant()
	n, whole := small(c)
	switch {
	case constant && whole:
		return t.root(base, ring.Power(n)*ring.Whole)
	case base.IsZero() && t.r.SignOf(e) == ring.Positive:
		return base
	case base.IsZero():
		panic(errNoValue)
	case t.r.SignOf(t.r.Negative(e)) == ring.Positive:
		t.r.Assume(base, ring.NonZero)
	}
	// An even root has a value only if its base is not negative.
	if constant && c.Denom().Bit(0) == 0 {
		if out, ok := t.evenRoot(base, c); ok {
			return out
		}
	}
	parts, rest := t.parts(base, ring.Positive)
	out := ring.One
	for _, p := range parts {
		out = t.r.Times(out, t.exp(t.r.Times(t.r.Times(e, ring.Number(p.power)), t.logOfPart(p.base))))
	}
	if rest.IsOne() {
		return out
	}
	a := t.atomFor("pow"+rest.Poly().Key()+e.Poly().Key(), t.r.SignOf(rest), func() *atom {
		return &atom{expr: expr.New(expr.Pow, t.express(rest.Poly()), t.express(e.Poly()))}
	})
	return t.r.Times(out, a.Scalar())
}

func (t *translator) evenRoot(base ring.Scalar, c *big.Rat) (ring.Scalar, bool) {
	parts, rest := t.parts(base, ring.NonNegative)
	if !rest.IsOne() {
		// Beside a factor that may be zero, the rest could be negative.
		parts, rest = t.parts(base, ring.Positive)
		if _, constant := rest.Constant(); constant {
			panic(errNoValue)
		}
		parts = append(parts, part{rest, big.NewRat(1, 1)})
	}
	out := ring.One
	for _, p := range parts {
		power, ok := exponent(new(big.Rat).Mul(p.power, c))
		if !ok {
			return out, false
		}
		out = t.r.Times(out, t.root(p.base, power))
	}
	return out, true
}

// root returns base to a fixed power. The caller vouches that the base is not zero if the power
// is negative, and not negative if the power is a fraction.
func (t *translator) root(base ring.Scalar, power ring.Power) ring.Scalar {
	switch {
	case power%ring.Whole == 0 && power < 0:
		return t.root(t.divide(base), -power)
	case power%ring.Whole == 0:
		return t.repeat(base.Poly(), int(power/ring.Whole)).Scalar()
	}
	a, _ := t.lone(base)
	if sign := t.r.SignOf(base); a < 0 || !sign.Has(ring.NonNegative) {
		t.hasRoots = true
		a = t.atomFor("root"+base.Poly().Key(), sign|ring.NonNegative, func() *atom {
			return &atom{expr: t.express(base.Poly()), radicand: &base}
		})
	}
	if power < 0 {
		t.r.Assume(a.Scalar(), ring.NonZero)
	}
	return ring.Product(ring.Factor{Atom: a, Power: power})
}

// settleRoots multiplies out the whole powers of radicands, so that √s·√s is s.
func (t *translator) settleRoots(p ring.Poly) ring.Poly {
	if !t.hasRoots {
		return p
	}
	for _, term := range p.Terms {
		for _, summand := range term.Coef.Num {
			for _, f := range summand.Monomial {
				meaning := t.atoms[f.Atom]
				whole := f.Power - (f.Power%ring.Whole+ring.Whole)%ring.Whole
				if meaning == nil || meaning.radicand == nil || whole == 0 {
					continue
				}
				old := p.With(ring.Term{Coef: term.Coef.With(summand), Word: term.Word})
				swap := t.r.Times(ring.Product(ring.Factor{Atom: f.Atom, Power: -whole}), t.root(*meaning.radicand, whole))
				return t.settleRoots(t.r.Add(t.r.Sub(p, old), t.r.Scale(swap, old)))
			}
		}
	}
	return p
}
