package numeric

import (
	"math"
	"math/big"
	"math/bits"
	"math/cmplx"
	"sync"
)

// maxExactPower bounds the whole powers that are multiplied out.
const maxExactPower = 1000

func (a number) sqrt() number {
	switch {
	case a.z != nil:
		return a.through(cmplx.Sqrt)
	case a.sign() < 0:
		panic(errUndefined)
	case a.isFloat():
		return number{f: math.Sqrt(a.f)}
	case a.r != nil:
		r := a.fraction().rat()
		root := new(big.Rat).SetFrac(new(big.Int).Sqrt(r.Num()), new(big.Int).Sqrt(r.Denom()))
		if new(big.Rat).Mul(root, root).Cmp(r) == 0 {
			return exact(fractionOfRat(root))
		}
	}
	return number{w: newWide().Sqrt(a.wide())}
}

func (a number) exp() number {
	if a.z != nil {
		return complexOf(a.z.im.cos(), a.z.im.sin()).mul(a.z.re.exp())
	}
	switch f := a.float(); {
	case a.isFloat():
		return finite(math.Exp(f))
	case a.sign() == 0:
		return a.like(1)
	case f > maxExponent/2:
		panic(errOverflow)
	case f < -maxExponent/2:
		return number{w: newWide()}
	}
	return number{w: wideExp(a.wide())}
}

// wideExp sums the series for x/2ᵏ, and squares the result k times.
func wideExp(x *big.Float) *big.Float {
	halvings := max(0, x.MantExp(nil)+expReduction)
	small, _ := new(big.Float).SetMantExp(x, expBits-halvings).Int(nil)
	sum, product := roomyInts()
	for _, coefficient := range expCoefficients() {
		sum.Rsh(product.Mul(sum, small), expBits).Add(sum, coefficient)
	}
	// Fixed point serves while the value is near 1.
	for range min(halvings, expReduction) {
		sum.Rsh(product.Mul(sum, sum), expBits)
	}
	power, square := new(big.Float).SetPrec(expBits).SetInt(sum), new(big.Float).SetPrec(expBits)
	power.SetMantExp(power, -expBits)
	for range halvings - expReduction {
		power, square = square.Mul(power, power), power
	}
	return power.SetPrec(wideBits)
}

// roomyInts returns two zeros that need not grow to hold a product of two fixed-point numbers.
func roomyInts() (a, b *big.Int) {
	var both struct {
		a, b  big.Int
		words [2][2*expBits/bits.UintSize + 6]big.Word
	}
	return both.a.SetBits(both.words[0][:0]), both.b.SetBits(both.words[1][:0])
}

const expBits, expReduction, expTerms = wideBits + 62, 20, 17

// expCoefficients holds 1/k! with expBits bits after the point, the highest k first.
var expCoefficients = sync.OnceValue(func() (all []*big.Int) {
	for k := int64(expTerms); k >= 0; k-- {
		c := new(big.Int).Lsh(one, expBits)
		all = append(all, c.Quo(c, new(big.Int).MulRange(1, k)))
	}
	return all
})

var wideLog2 = sync.OnceValue(func() *big.Float { return refineLog(newWide().SetInt64(2)) })

func (a number) log() number {
	switch {
	case a.z != nil:
		return a.through(cmplx.Log)
	case a.sign() <= 0:
		panic(errUndefined)
	case a.isFloat():
		return number{f: math.Log(a.f)}
	case a.r == short && a.f == 1:
		return a.like(0)
	}
	mantissa := newWide()
	exponent := a.wide().MantExp(mantissa)
	whole := newWide().SetInt64(int64(exponent))
	return number{w: whole.Mul(whole, wideLog2()).Add(whole, refineLog(mantissa))}
}

// refineLog corrects the float64 logarithm y of x by the series for log(x/eʸ).
func refineLog(x *big.Float) *big.Float {
	f, _ := x.Float64()
	y := newWide().SetFloat64(math.Log(f))
	u := wideExp(newWide().Neg(y))
	u.Sub(newWide().SetInt64(1), newWide().Mul(x, u))
	small, _ := u.SetMantExp(u, expBits).Int(nil)
	sum, product := roomyInts()
	for _, coefficient := range logCoefficients() {
		sum.Rsh(product.Mul(sum.Add(sum, coefficient), small), expBits)
	}
	return y.Sub(y, u.SetMantExp(u.SetInt(sum), -expBits))
}

// logCoefficients holds 1/k in the form of expCoefficients.
var logCoefficients = sync.OnceValue(func() (all []*big.Int) {
	for k := int64(7); k >= 1; k-- {
		c := new(big.Int).Lsh(one, expBits)
		all = append(all, c.Quo(c, big.NewInt(k)))
	}
	return all
})

func (a number) pow(b number) number {
	n, whole := b.whole()
	switch {
	case whole && n < 0:
		return a.like(1).div(a.pow(b.neg()))
	case !whole && (a.z != nil || b.z != nil):
		return a.log().mul(b).exp()
	case a.isFloat() && whole && n == 2:
		return finite(a.f * a.f)
	case a.isFloat() || b.isFloat() && !whole:
		return finite(math.Pow(a.float(), b.float()))
	case whole && n <= maxExactPower:
		result := a.like(1)
		for ; n > 0; n /= 2 {
			if n%2 == 1 {
				result = result.mul(a)
			}
			if n > 1 {
				a = a.mul(a)
			}
		}
		return result
	case a.sign() == 0 && b.sign() > 0:
		return a
	}
	if twice := b.add(b); !whole {
		if _, half := twice.whole(); half {
			return a.sqrt().pow(twice)
		}
	}
	return a.log().mul(b).exp()
}

func (a number) sin() number { return a.wave(math.Sin, cmplx.Sin, 1) }
func (a number) cos() number { return a.wave(math.Cos, cmplx.Cos, 0) }

// wave sums the series of the sine, whose first power is 1, or of the cosine, whose first is 0.
func (a number) wave(quick func(float64) float64, ofComplex func(complex128) complex128, first int64) number {
	const reach, terms = 1e6, 45
	if a.z != nil {
		return a.through(ofComplex)
	}
	if a.isFloat() || math.Abs(a.float()) > reach {
		return finite(quick(a.float()))
	}
	a = a.sub(number{w: widePi}.mul(exactly(2 * math.Round(a.float()/(2*math.Pi)))))
	square, sum, k := newWide().Mul(a.wide(), a.wide()), newWide().SetInt64(1), new(big.Float)
	for i := int64(terms); i > 0; i-- {
		sum.Mul(sum, square).Quo(sum, k.SetInt64(-(2*i+first)*(2*i+first-1))).Add(sum, k.SetInt64(1))
	}
	if first == 1 {
		sum.Mul(sum, a.wide())
	}
	return number{w: sum}
}

func (a number) floor() number {
	below := a.like(math.Floor(a.float()))
	if compare(a, below) < 0 {
		return below.sub(a.like(1))
	}
	return below
}

func (a number) gamma() number {
	n, whole := a.whole()
	switch {
	case whole && n <= 0:
		panic(errUndefined)
	case whole && n <= maxExactPower && !a.isFloat():
		return exact(fractionOfRat(new(big.Rat).SetInt(new(big.Int).MulRange(1, int64(n-1)))))
	}
	return finite(math.Gamma(a.float()))
}

var widePi, _ = newWide().SetString("3.14159265358979323846264338327950288419716939937510582097494459230781640628620899862803482534211706798")
