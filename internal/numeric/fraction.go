package numeric

import (
	"math"
	"math/big"
	"math/bits"
)

// A fraction is the rational num·2^exp/den in lowest terms, with num and den odd, or else zero.
// It is never changed once made.
//
// Drawn values have a power of two below the line, and so have their sums and products. Keeping that
// power apart spares them the greatest common divisor on which big.Rat spends most of its time.
type fraction struct {
	num big.Int
	// den is positive, and nil for 1.
	den *big.Int
	exp int
	// room holds a num of a few words, to save an allocation.
	room [4]big.Word
}

func newFraction(exp int, den *big.Int) *fraction {
	z := &fraction{exp: exp, den: den}
	z.num.SetBits(z.room[:0])
	return z
}

func fractionOfFloat(f float64) *fraction {
	mantissa, exp := math.Frexp(f)
	z := newFraction(exp-53, nil)
	z.num.SetInt64(int64(mantissa * (1 << 53)))
	return z.madeOdd()
}

func fractionOfRat(r *big.Rat) *fraction {
	z := newFraction(0, nil)
	if z.num.Set(r.Num()); !r.IsInt() {
		twos := r.Denom().TrailingZeroBits()
		z.exp, z.den = -int(twos), unlessOne(new(big.Int).Rsh(r.Denom(), twos))
	}
	return z.madeOdd()
}

func (z *fraction) madeOdd() *fraction {
	if z.num.Sign() == 0 {
		z.exp, z.den = 0, nil
	} else if twos := z.num.TrailingZeroBits(); twos > 0 {
		z.exp += int(twos)
		z.num.Rsh(&z.num, twos)
	}
	return z
}

// bitLen returns the length of the longer of numerator and denominator, as they would be written.
func (x *fraction) bitLen() int {
	return max(x.num.BitLen()+max(x.exp, 0), orOne(x.den).BitLen()-min(x.exp, 0))
}

func (x *fraction) rat() *big.Rat {
	return new(big.Rat).SetFrac(new(big.Int).Lsh(&x.num, uint(max(x.exp, 0))), new(big.Int).Lsh(orOne(x.den), uint(max(-x.exp, 0))))
}

func (x *fraction) wide() *big.Float {
	w := newWide()
	if x.den == nil {
		w.SetInt(&x.num)
	} else {
		w.Quo(new(big.Float).SetInt(&x.num), new(big.Float).SetInt(x.den))
	}
	return w.SetMantExp(w, x.exp)
}

// float returns x to within a few units in the last place.
func (x *fraction) float() float64 {
	num, above := leading(&x.num)
	den, below := leading(orOne(x.den))
	return math.Ldexp(float64(x.num.Sign())*num/den, x.exp+above-below)
}

// leading returns |n| as f·2^exp, from its first words.
func leading(n *big.Int) (f float64, exp int) {
	words := n.Bits()
	dropped := max(0, len(words)-3)
	for i := len(words) - 1; i >= dropped; i-- {
		f = f*(1<<bits.UintSize) + float64(words[i])
	}
	return f, dropped * bits.UintSize
}

func (x *fraction) neg() *fraction {
	z := newFraction(x.exp, x.den)
	z.num.Neg(&x.num)
	return z
}

func (x *fraction) add(y *fraction) *fraction {
	if x.exp < y.exp {
		x, y = y, x
	}
	shared := gcd(x.den, y.den)
	xOwn, yOwn := without(x.den, shared), without(y.den, shared)
	z := newFraction(y.exp, nil)
	z.num.Lsh(product(&x.num, yOwn), uint(x.exp-y.exp)).Add(&z.num, product(&y.num, xOwn))
	if z.num.Sign() != 0 {
		// Only a factor that the denominators shared can cancel.
		common := gcd(&z.num, shared)
		if common != nil {
			z.num.Quo(&z.num, common)
		}
		z.den = product(xOwn, without(y.den, common))
	}
	return z.madeOdd()
}

func (x *fraction) mul(y *fraction) *fraction {
	if x.num.Sign() == 0 || y.num.Sign() == 0 {
		return newFraction(0, nil)
	}
	down, up := gcd(&x.num, y.den), gcd(&y.num, x.den)
	z := newFraction(x.exp+y.exp, product(without(x.den, up), without(y.den, down)))
	z.num.Mul(orOne(without(&x.num, down)), orOne(without(&y.num, up)))
	return z
}

// div divides by a y that is not zero.
func (x *fraction) div(y *fraction) *fraction {
	inverse := newFraction(-y.exp, unlessOne(new(big.Int).Abs(&y.num)))
	if inverse.num.Set(orOne(y.den)); y.num.Sign() < 0 {
		inverse.num.Neg(&inverse.num)
	}
	return x.mul(inverse)
}

// The functions below take and return nil for 1, and may return an argument.

var one = big.NewInt(1)

func orOne(n *big.Int) *big.Int {
	if n == nil {
		return one
	}
	return n
}

func unlessOne(n *big.Int) *big.Int {
	if n.Cmp(one) == 0 {
		return nil
	}
	return n
}

func product(a, b *big.Int) *big.Int {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return new(big.Int).Mul(a, b)
}

// without divides n by one of its factors.
func without(n, factor *big.Int) *big.Int {
	switch factor {
	case nil:
		return n
	case n:
		return nil
	}
	return unlessOne(new(big.Int).Quo(n, factor))
}

// gcd takes an a that is not zero, and a positive b.
func gcd(a, b *big.Int) *big.Int {
	switch {
	case a == nil || b == nil:
		return nil
	case a.CmpAbs(b) == 0:
		return b
	case len(a.Bits()) > 1 && len(b.Bits()) > 1:
		return unlessOne(new(big.Int).GCD(nil, nil, a, b))
	case len(b.Bits()) > 1:
		a, b = b, a
	}
	word, rest := uint(b.Bits()[0]), uint(0)
	for i := len(a.Bits()) - 1; i >= 0; i-- {
		rest = bits.Rem(rest, uint(a.Bits()[i]), word)
	}
	for rest != 0 {
		word, rest = rest, word%rest
	}
	if word == 1 {
		return nil
	}
	return new(big.Int).SetUint64(uint64(word))
}
