package numeric

import (
	"math"
	"slices"
	"strings"
)

// parts holds a complex number whose imaginary part is not zero. To order one, or to take it for a float64, rejects the draw.
type parts struct{ re, im number }

func complexOf(re, im number) number {
	if im.sign() == 0 && (im.isExact() || !re.isExact()) {
		return re
	}
	if im.sign() == 0 {
		return re.add(im)
	}
	return number{z: &parts{re, im}}
}

func (a number) re() number {
	if a.z != nil {
		return a.z.re
	}
	return a
}

func (a number) im() number {
	if a.z != nil {
		return a.z.im
	}
	return a.like(0)
}

func (a number) conj() number {
	if a.z != nil {
		return complexOf(a.z.re, a.z.im.neg())
	}
	return a
}

func (a number) timesI() number { return complexOf(a.im().neg(), a.re()) }
func (a number) isZero() bool   { return a.z == nil && a.sign() == 0 }

// isRough reports whether a has no more than the precision of float64.
func (a number) isRough() bool {
	return a.isFloat() || a.z != nil && (a.z.re.isFloat() || a.z.im.isFloat())
}

func (a number) isExact() bool { return a.r != nil || a.z != nil && a.z.re.r != nil && a.z.im.r != nil }

// roughened returns a in the precision of float64.
func (a number) roughened() number { return complexOf(finite(a.re().float()), finite(a.im().float())) }

// size returns the modulus, roughly.
func (a number) size() float64 {
	if a.z != nil {
		return math.Hypot(a.z.re.float(), a.z.im.float())
	}
	return math.Abs(a.float())
}

func (a number) squaredModulus() number {
	if a.z != nil {
		return a.z.re.mul(a.z.re).add(a.z.im.mul(a.z.im))
	}
	return a.mul(a)
}

func (a number) addComplex(b number) number { return complexOf(a.re().add(b.re()), a.im().add(b.im())) }

func (a number) mulComplex(b number) number {
	return complexOf(a.re().mul(b.re()).sub(a.im().mul(b.im())), a.re().mul(b.im()).add(a.im().mul(b.re())))
}

func (a number) divComplex(b number) number {
	above, below := a.mul(b.conj()), b.squaredModulus()
	return complexOf(above.re().div(below), above.im().div(below))
}

// through applies a function that is at hand in float64 only.
func (a number) through(f func(complex128) complex128) number {
	z := f(complex(a.re().float(), a.im().float()))
	return complexOf(finite(real(z)), finite(imag(z)))
}

func (z *parts) String() string {
	im, negative := strings.CutPrefix(z.im.String(), "-")
	if strings.Contains(im, "/") {
		im = "(" + im + ")"
	}
	if negative {
		return z.re.String() + "-" + im + "i"
	}
	return z.re.String() + "+" + im + "i"
}

func (m Matrix) isComplex() bool {
	return slices.ContainsFunc(m.data, func(a number) bool { return a.z != nil })
}

// isQuick reports whether m has float64 parts only.
func (m Matrix) isQuick() bool {
	return !slices.ContainsFunc(m.data, func(a number) bool { return !a.re().isFloat() || a.z != nil && !a.z.im.isFloat() })
}

func (a *number) quickParts() (re, im float64) {
	if a.z != nil {
		return a.z.re.f, a.z.im.f
	}
	return a.f, 0
}

// timesComplex is timesInto for quick matrices. It spares each product and partial sum an allocation.
func (m Matrix) timesComplex(data []number, n Matrix) Matrix {
	for at := range data {
		var re, im float64
		for k := range m.cols {
			a, b := m.data[at/n.cols*m.cols+k].quickParts()
			c, d := n.data[k*n.cols+at%n.cols].quickParts()
			re, im = re+(float64(a*c)-float64(b*d)), im+(float64(a*d)+float64(b*c))
		}
		data[at] = complexOf(finite(re), finite(im))
	}
	return Matrix{m.rows, n.cols, data}
}

func (m Matrix) adjoint() Matrix {
	if m.isComplex() {
		m = m.each(number.conj)
	}
	return m.transposed()
}

// realified returns m if it is real, and otherwise the real matrix that has each of its singular values twice.
func (m Matrix) realified() Matrix {
	if !m.isComplex() {
		return m
	}
	re, im := m.each(number.re), m.each(number.im)
	return join([]Matrix{re, im.each(number.neg), im, re}, 2)
}
