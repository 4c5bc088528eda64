package numeric

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
)

// An Answer is the outcome of a comparison that rounding may leave open.
type Answer uint8

const (
	Unclear Answer = iota
	Yes
	No
)

// A tolerance says which gaps mean nothing and which are sure, relative to the values.
// Below floor, relative to the largest term summed, a gap may be what is left of a cancellation.
type tolerance struct{ same, differ, floor float64 }

func (in *Instance) tolerance(a, b Matrix) tolerance {
	switch rough := in.rough || a.hasFloat() || b.hasFloat(); {
	case rough && in.differenced:
		return tolerance{1e-5, 1e-3, 1e-6}
	case rough:
		return tolerance{1e-7, 1e-5, 1e-11}
	case in.differenced:
		return tolerance{1e-25, 1e-18, 1e-28}
	}
	return tolerance{1e-40, 1e-30, 1e-55}
}

// Relate says whether a stands in the relation to b: Equal, NotEqual or an order. Less and LessEq are meant in every entry.
func (in *Instance) Relate(a, b Matrix, relation claim.Relation) Answer {
	gap := in.minus(a, b)
	equal := in.equal(a, b, gap)
	switch {
	case relation == claim.Equal || equal == Unclear:
		return equal
	case relation == claim.NotEqual || equal == Yes:
		return AnswerOf((equal == Yes) == (relation == claim.LessEq || relation == claim.BelowEq))
	case gap.rows > 1 && gap.rows == gap.cols && (relation == claim.Below || relation == claim.BelowEq):
		return in.isDefinite(gap.each(number.neg), relation == claim.Below, in.tolerance(a, b).differ*max(a.magnitude(), b.magnitude()))
	case gap.rows > 1 && gap.cols > 1:
		panic(Unsupported("order of matrices: an inequality between matrices is not understood"))
	}
	if gap.isComplex() {
		if in.equal(a, a.minus(gap).plus(gap.each(number.re)), gap.minus(gap.each(number.re))) != Yes {
			panic(errUndefined)
		}
		gap = gap.each(number.re)
	}
	// Of several entries, some may be equal but for rounding.
	noise := 0.0
	if !gap.isScalar() && !gap.isExact() {
		noise = in.tolerance(a, b).same * max(a.magnitude(), b.magnitude())
	}
	return AnswerOf(!slices.ContainsFunc(gap.data, func(d number) bool { return d.sign() > 0 && d.size() >= noise }))
}

// AnswerOf returns Yes or No.
func AnswerOf(yes bool) Answer {
	if yes {
		return Yes
	}
	return No
}

func (in *Instance) equal(a, b, gap Matrix) Answer {
	if gap.isExact() && !in.rough {
		return AnswerOf(!slices.ContainsFunc(gap.data, func(d number) bool { return !d.isZero() }))
	}
	t, size, scale := in.tolerance(a, b), gap.magnitude(), max(a.magnitude(), b.magnitude())
	noise := t.floor * max(in.peak, 1)
	switch {
	case size <= t.same*scale:
		return Yes
	case size <= noise && (!in.careful || t.floor < 1e-20 || min(a.magnitude(), b.magnitude()) == 0):
		return Yes
	case size > t.differ*scale && size > noise*100:
		return No
	}
	return Unclear
}

// Absorb makes in as wary of rounding as other has had to be.
func (in *Instance) Absorb(other *Instance) {
	in.work += other.work
	in.peak, in.rough, in.differenced = max(in.peak, other.peak), in.rough || other.rough, in.differenced || other.differenced
}

// IsExact reports whether these values were computed with no rounding.
func (in *Instance) IsExact(values ...Matrix) bool {
	return !in.rough && !slices.ContainsFunc(values, func(m Matrix) bool { return !m.isExact() })
}

// IsRough reports whether a careful instance has fallen back on float64.
func (in *Instance) IsRough() bool { return in.rough }

// IsDelicate reports whether the instance has met numbers at which float64 cannot be trusted.
func (in *Instance) IsDelicate() bool { return in.peak > 1e7 }

// Minus returns a − b.
func Minus(a, b Matrix) Matrix { return a.minus(b) }

// Size returns the largest absolute value of an entry.
func Size(m Matrix) float64 { return m.magnitude() }

// Sign returns the sign of the first entry.
func Sign(m Matrix) int { return m.data[0].sign() }

// Scaled returns a divided by the entry of by that stands where the largest entry of like does.
func Scaled(a, by, like Matrix) Matrix {
	most := like.magnitude()
	i := slices.IndexFunc(like.data, func(n number) bool { return n.size() == most })
	if len(by.data) != len(like.data) {
		panic(errShapes)
	}
	return a.each(func(n number) number { return n.div(by.data[i]) })
}
