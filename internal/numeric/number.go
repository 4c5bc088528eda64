// Package numeric draws random instances of a problem and evaluates expressions on them.
//
// A quick instance computes in float64, with gonum for factorisations. A careful one computes in exact
// rationals for as long as it can, and in 320-bit floats from the first logarithm or root on.
package numeric

import (
	"math"
	"math/big"
	"strconv"
)

const (
	wideBits = 320
	// maxRatBits is the size at which a rational goes on as a wide float.
	maxRatBits = 20000
)

// A number is complex if z is set, exact if r is set, wide if w is set, and otherwise the float f. An operation is as precise as its worse operand.
type number struct {
	f float64
	r *fraction
	w *big.Float
	z *parts
}

// short is the r of an exact number that f holds with no rounding. Most do, and are computed without allocating.
var short = new(fraction)

// mayBeShort keeps short numbers to a range in which the rounding error of an operation on two of them is itself a float64.
func mayBeShort(f float64) bool {
	f = math.Abs(f)
	return f == 0 || 0x1p-400 < f && f < 0x1p400
}

// exactly returns f as an exact number.
func exactly(f float64) number {
	if mayBeShort(f) {
		return number{f: f + 0, r: short} // the sum turns −0 into 0
	}
	return number{r: fractionOfFloat(finite(f).f)}
}

// exact returns r in the shortest form that holds it.
func exact(r *fraction) number {
	if r.den == nil && r.num.BitLen() <= 53 {
		if f := r.float(); mayBeShort(f) && (f != 0 || r.num.Sign() == 0) {
			return exactly(f)
		}
	}
	return number{r: r}
}

// fraction returns the value of an exact number.
func (a number) fraction() *fraction {
	if a.r == short {
		return fractionOfFloat(a.f)
	}
	return a.r
}

func newWide() *big.Float { return new(big.Float).SetPrec(wideBits) }

func (a number) isFloat() bool { return a.r == nil && a.w == nil && a.z == nil }

func (a number) isExactly(f float64) bool { return a.r == short && a.f == f }

// isLong reports whether the value is elsewhere than in f.
func (a number) isLong() bool { return a.w != nil || a.z != nil || a.r != nil && a.r != short }

func (a number) float() float64 {
	if a.isLong() {
		return a.rounded()
	}
	return a.f
}

func (a number) rounded() float64 {
	if a.z != nil {
		panic(errUndefined)
	}
	if a.r != nil {
		return a.r.float()
	}
	f, _ := a.w.Float64()
	return f
}

func (a number) wide() *big.Float {
	switch {
	case !a.isLong():
		return newWide().SetFloat64(a.f)
	case a.r != nil:
		return a.r.wide()
	}
	return a.w
}

// like returns the constant f, to be combined with a at no loss.
func (a number) like(f float64) number {
	if a.isRough() {
		return number{f: f}
	}
	return exactly(f)
}

// inexact returns a as the result of an approximation, so that it is not compared exactly.
func (a number) inexact() number {
	if a.z != nil {
		return complexOf(a.z.re.inexact(), a.z.im.inexact())
	}
	if a.r != nil {
		return number{w: a.wide()}
	}
	return a
}

func finite(f float64) number {
	if f-f != 0 {
		panic(notFinite(f))
	}
	return number{f: f}
}

func notFinite(f float64) error {
	if math.IsNaN(f) {
		return errUndefined
	}
	return errOverflow
}

func combine(a, b number, rational func(x, y *fraction) *fraction, wide func(z, x, y *big.Float) *big.Float) number {
	if a.r == nil || b.r == nil {
		return bounded(wide(newWide(), a.wide(), b.wide()))
	}
	r := rational(a.fraction(), b.fraction())
	if r.bitLen() > maxRatBits {
		return number{w: r.wide()}
	}
	return exact(r)
}

// maxExponent keeps wide floats to a range in which adding two of them is cheap.
const maxExponent = 1 << 16

func bounded(w *big.Float) number {
	switch exponent := w.MantExp(nil); {
	case exponent > maxExponent:
		panic(errOverflow)
	case exponent < -maxExponent:
		return number{w: newWide()}
	}
	return number{w: w}
}

func (a number) add(b number) number {
	if a.isFloat() && b.isFloat() {
		return finite(a.f + b.f)
	}
	if a.z != nil || b.z != nil {
		return a.addComplex(b)
	}
	if a.isFloat() || b.isFloat() {
		return finite(a.float() + b.float())
	}
	if sum := a.f + b.f; a.r == short && b.r == short && sum-a.f == b.f && sum-b.f == a.f {
		return exactly(sum)
	}
	if a.isExactly(0) {
		return b
	} else if b.isExactly(0) {
		return a
	}
	return combine(a, b, (*fraction).add, (*big.Float).Add)
}

func (a number) sub(b number) number { return a.add(b.neg()) }

func (a number) mul(b number) number {
	if a.isFloat() && b.isFloat() {
		return finite(a.f * b.f)
	}
	if a.z != nil || b.z != nil {
		return a.mulComplex(b)
	}
	if a.isFloat() || b.isFloat() {
		return finite(a.float() * b.float())
	}
	if product := float64(a.f * b.f); a.r == short && b.r == short && math.FMA(a.f, b.f, -product) == 0 {
		return exactly(product)
	}
	if a.isExactly(1) {
		return b
	} else if b.isExactly(1) {
		return a
	}
	return combine(a, b, (*fraction).mul, (*big.Float).Mul)
}

func (a number) div(b number) number {
	switch {
	case a.z != nil || b.z != nil:
		return a.divComplex(b)
	case b.sign() == 0:
		panic(errUndefined)
	case a.isFloat() || b.isFloat():
		return finite(a.float() / b.float())
	}
	if quotient := a.f / b.f; a.r == short && b.r == short && math.FMA(quotient, b.f, -a.f) == 0 {
		return exactly(quotient)
	}
	return combine(a, b, (*fraction).div, (*big.Float).Quo)
}

func (a number) neg() number {
	switch {
	case a.z != nil:
		return complexOf(a.z.re.neg(), a.z.im.neg())
	case a.r == short:
		return exactly(-a.f)
	case a.r != nil:
		return number{r: a.r.neg()}
	case a.w != nil:
		return number{w: newWide().Neg(a.w)}
	}
	return number{f: -a.f}
}

func (a number) sign() int {
	switch {
	case a.z != nil:
		panic(errUndefined)
	case a.r != nil && a.r != short:
		return a.r.num.Sign()
	case a.w != nil:
		return a.w.Sign()
	case a.f < 0:
		return -1
	case a.f > 0:
		return 1
	}
	return 0
}

func (a number) abs() number {
	if a.z != nil {
		return a.squaredModulus().sqrt()
	}
	if a.sign() < 0 {
		return a.neg()
	}
	return a
}

// whole returns a as an int, if it is one of moderate size.
func (a number) whole() (int, bool) {
	if a.z != nil {
		return 0, false
	}
	f := a.float()
	return int(f), f == math.Trunc(f) && math.Abs(f) < 1e9 && (a.r == nil || a.r == short) && (a.w == nil || a.w.IsInt())
}

func (a number) String() string {
	const longest = 14
	if a.z != nil {
		return a.z.String()
	}
	if a.r != nil {
		if text := a.fraction().rat().RatString(); len(text) <= longest {
			return text
		}
	}
	return strconv.FormatFloat(a.float(), 'g', 6, 64)
}
