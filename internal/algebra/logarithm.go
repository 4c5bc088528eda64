package algebra

import (
	"math/big"

	"github.com/mathvet/mathvet/internal/algebra/ring"
	"github.com/mathvet/mathvet/internal/expr"
)

// log returns the logarithm of s as a sum over its positive factors.
func (t *translator) log(s ring.Scalar) ring.Scalar {
	t.r.Assume(s, ring.NonZero)
	parts, rest := t.parts(s, ring.Positive)
	if c, ok := rest.Constant(); ok && c.Sign() < 0 {
		panic(errNoValue)
	}
	if !rest.IsOne() {
		parts = append(parts, part{rest, big.NewRat(1, 1)})
	}
	var sum ring.Scalar
	for _, p := range parts {
		sum = t.r.Plus(sum, t.r.Times(ring.Number(p.power), t.logOfPart(p.base)))
	}
	return sum
}

func (t *translator) logOfPart(base ring.Scalar) ring.Scalar {
	if _, meaning := t.lone(base); meaning.log != nil {
		return *meaning.log
	} else if meaning.radicand != nil {
		return t.log(*meaning.radicand)
	}
	return t.atomFor("log"+base.Poly().Key(), 0, func() *atom {
		return &atom{expr: expr.Fn(expr.Log, t.express(base.Poly())), exp: &base}
	}).Scalar()
}

// exp returns the exponential of s as a product over its summands.
func (t *translator) exp(s ring.Scalar) ring.Scalar {
	out := ring.One
	for _, summand := range s.Num {
		c := summand.Number
		arg := t.r.Times(s.With(ring.One.Num...), ring.Product(summand.Monomial...))
		power, fits := exponent(c)
		if !fits {
			arg, power = t.r.Times(arg, ring.Number(new(big.Rat).Abs(c))), ring.Power(c.Sign())*ring.Whole
		}
		if _, meaning := t.lone(arg); meaning.exp != nil {
			out = t.r.Times(out, t.root(*meaning.exp, power))
			continue
		}
		a := t.atomFor("exp"+arg.Poly().Key(), ring.Positive, func() *atom {
			return &atom{expr: expr.Fn(expr.Exp, t.express(arg.Poly())), log: &arg}
		})
		out = t.r.Times(out, ring.Product(ring.Factor{Atom: a, Power: power}))
	}
	return t.settleRoots(out.Poly()).Scalar()
}

// lone returns the atom that s is, and its meaning; -1 and no meaning if s is anything else.
func (t *translator) lone(s ring.Scalar) (a ring.Atom, meaning atom) {
	if len(s.Num) != 1 || len(s.Num[0].Monomial) != 1 {
		return -1, atom{}
	}
	if a = s.Num[0].Monomial[0].Atom; !t.r.Plus(s, t.r.Negative(a.Scalar())).IsZero() {
		return -1, atom{}
	}
	if known := t.atoms[a]; known != nil {
		meaning = *known
	}
	return a, meaning
}
