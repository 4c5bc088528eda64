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

// A number is exact if r is set, wide if w is set, and otherwise the float f. An operation is as precise as its worse operand.
type number struct {
	f float64
	r *big.Rat
	w *big.Float
}

func newWide() *big.Float { return new(big.Float).SetPrec(wideBits) }

func (a number) isFloat() bool { return a.r == nil && a.w == nil }

func (a number) float() float64 {
	switch {
	case a.r != nil:
		f, _ := a.r.Float64()
		return f
	case a.w != nil:
		f, _ := a.w.Float64()
		return f
	}
	return a.f
}

func (a number) wide() *big.Float {
	switch {
	case a.r != nil:
		return newWide().SetRat(a.r)
	case a.w != nil:
		return a.w
	}
	return newWide().SetFloat64(a.f)
}

// like returns the constant f, to be combined with a at no loss.
func (a number) like(f float64) number {
	if a.isFloat() {
		return number{f: f}
	}
	return number{r: new(big.Rat).SetFloat64(f)}
}

// inexact returns a as the result of an approximation, so that it is not compared exactly.
func (a number) inexact() number {
	if a.r != nil {
		return number{w: a.wide()}
	}
	return a
}

func finite(f float64) number {
	switch {
	case math.IsNaN(f):
		panic(errUndefined)
	case math.IsInf(f, 0):
		panic(errOverflow)
	}
	return number{f: f}
}

func combine(a, b number, exact func(z, x, y *big.Rat) *big.Rat, wide func(z, x, y *big.Float) *big.Float) number {
	if a.r != nil && b.r != nil {
		r := exact(new(big.Rat), a.r, b.r)
		if r.Num().BitLen() > maxRatBits || !r.IsInt() && r.Denom().BitLen() > maxRatBits {
			return number{r: r}.inexact()
		}
		return number{r: r}
	}
	return bounded(wide(newWide(), a.wide(), b.wide()))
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
	if a.isFloat() || b.isFloat() {
		return finite(a.float() + b.float())
	}
	return combine(a, b, (*big.Rat).Add, (*big.Float).Add)
}

func (a number) sub(b number) number { return a.add(b.neg()) }

func (a number) mul(b number) number {
	if a.isFloat() || b.isFloat() {
		return finite(a.float() * b.float())
	}
	return combine(a, b, (*big.Rat).Mul, (*big.Float).Mul)
}

func (a number) div(b number) number {
	switch {
	case b.sign() == 0:
		panic(errUndefined)
	case a.isFloat() || b.isFloat():
		return finite(a.float() / b.float())
	}
	return combine(a, b, (*big.Rat).Quo, (*big.Float).Quo)
}

func (a number) neg() number {
	switch {
	case a.r != nil:
		return number{r: new(big.Rat).Neg(a.r)}
	case a.w != nil:
		return number{w: newWide().Neg(a.w)}
	}
	return number{f: -a.f}
}

func (a number) sign() int {
	switch {
	case a.r != nil:
		return a.r.Sign()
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
	if a.sign() < 0 {
		return a.neg()
	}
	return a
}

// whole returns a as an int, if it is one of moderate size.
func (a number) whole() (int, bool) {
	f := a.float()
	return int(f), f == math.Trunc(f) && math.Abs(f) < 1e9 && (a.r == nil || a.r.IsInt()) && (a.w == nil || a.w.IsInt())
}

func (a number) String() string {
	const longest = 14
	if a.r != nil && len(a.r.RatString()) <= longest {
		return a.r.RatString()
	}
	return strconv.FormatFloat(a.float(), 'g', 6, 64)
}
