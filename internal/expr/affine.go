package expr

import (
	"maps"
	"slices"
)

// An Affine is a whole-number combination of symbols, such as the index 2n − k + 1. The key "" holds its constant.
// No coefficient is zero.
type Affine map[string]int64

// AffineOf returns e as an Affine, or nil.
func AffineOf(e *Expr) Affine {
	switch e.Op {
	case Num:
		if e.Value.IsInt() && e.Value.Num().BitLen() < 24 && e.Decimals == 0 {
			return Affine{}.Plus(Affine{"": 1}, e.Value.Num().Int64())
		}
	case Sym:
		return Affine{e.Name: 1}
	case Neg:
		return Affine{}.Plus(AffineOf(e.Args[0]), -1)
	case Add:
		sum := Affine{}
		for _, term := range e.Args {
			sum = sum.Plus(AffineOf(term), 1)
		}
		return sum
	case Mul:
		if factor, ok := AffineOf(e.Args[0]).Constant(); ok && len(e.Args) == 2 {
			return Affine{}.Plus(AffineOf(e.Args[1]), factor)
		}
	}
	return nil
}

// Plus returns a + times·b, which is nil if either is.
func (a Affine) Plus(b Affine, times int64) Affine {
	if a == nil || b == nil {
		return nil
	}
	sum := maps.Clone(a)
	for name, c := range b {
		if sum[name] += times * c; sum[name] == 0 {
			delete(sum, name)
		}
	}
	return sum
}

// Constant returns the value of a, if it has no symbol.
func (a Affine) Constant() (int64, bool) {
	return a[""], a != nil && (len(a) == 0 || len(a) == 1 && a[""] != 0)
}

// Expr writes a out, with its constant last.
func (a Affine) Expr() *Expr {
	var added, taken []*Expr
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(a))) {
		c := a[name]
		term := Int(max(c, -c))
		if name != "" && term.IsInt(1) {
			term = Name(name)
		} else if name != "" {
			term = Times(term, Name(name))
		}
		if c > 0 {
			added = append(added, term)
		} else {
			taken = append(taken, New(Neg, term))
		}
	}
	return Plus(append(added, taken...)...)
}
