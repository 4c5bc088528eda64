package model

import (
	"math/big"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// A Range is the set of values of a symbol. Among the ranges that a symbol is found in, the last is the narrowest.
type Range uint8

const (
	Real      Range = iota
	Definite        // a positive definite matrix, or a positive scalar
	Positive        // in each entry
	Freedom         // the degrees of freedom of a Wishart distribution: more than its size less one
	Bounded         // between two values of the model
	Count           // 0, 1, 2, … in each entry
	Successes       // a count with an upper end
	Size            // 1, 2, 3, …
	Unit            // between 0 and 1
	Simplex         // a vector of probabilities
	Label           // one of 1, …, K
	Binary          // 0 or 1
)

// IsDiscrete reports whether a variable of this range is summed over, and not integrated.
func (r Range) IsDiscrete() bool {
	return r == Count || r == Successes || r == Size || r == Label || r == Binary
}

// Confine narrows the range of a symbol, and gives it the traits that follow.
func (m *Model) Confine(name string, r Range) {
	symbol := m.Symbols[name]
	if r == Definite && symbol.Shape.IsScalar() {
		r = Positive
	}
	m.Ranges[name] = max(m.Ranges[name], r)
	switch m.Ranges[name] {
	case Real:
	case Definite:
		symbol.Traits |= expr.Definite | expr.Symmetric | expr.Square
	case Size, Label:
		symbol.Traits |= expr.Integer | expr.Positive
	default:
		symbol.Traits |= expr.Positive
	}
	m.Symbols[name] = symbol
}

// largestSize is past any size that the judge draws.
const largestSize = 8

// Hypotheses returns bounds within which the symbols of e may be drawn to test a step.
// Counts are drawn as real numbers, for which the steps hold too, and successes below one, so that trials outnumber them.
func (m *Model) Hypotheses(e *expr.Expr) (bounds []claim.Hypothesis) {
	for _, name := range expr.Free(e) {
		switch m.Ranges[name] {
		case Unit, Binary, Successes:
			bounds = append(bounds, claim.Hypothesis{Left: sample(name, e), Right: expr.Int(1), Relation: claim.Less})
		case Freedom:
			bounds = append(bounds, claim.Hypothesis{Left: expr.Int(largestSize), Right: sample(name, e), Relation: claim.Less})
		}
	}
	for _, h := range m.Bounds {
		if expr.Within(expr.Free(h.Left, h.Right), expr.Free(e)) {
			bounds = append(bounds, h)
		}
	}
	return bounds
}

// sample returns a symbol of e, or the first member of a family.
func sample(name string, e *expr.Expr) *expr.Expr {
	return Find(name, e).MapArgs(func(*expr.Expr) *expr.Expr { return expr.Int(1) })
}

// Holds reports whether a number can be a value, or an entry of a value, in the range.
func (r Range) Holds(value *big.Rat) bool {
	sign, versusOne := value.Sign(), value.Cmp(big.NewRat(1, 1))
	switch r {
	case Real, Bounded:
		return true
	case Count, Successes:
		return sign >= 0 && value.IsInt()
	case Size, Label:
		return sign > 0 && value.IsInt()
	case Unit, Simplex:
		return sign >= 0 && versusOne <= 0
	case Binary:
		return sign == 0 || versusOne == 0
	}
	return sign > 0
}
