// Package shape infers the shape of every symbol of a problem.
//
// Statements come first, then position and typeface (hints.go), then unification over use (walk.go).
// Sizes that nothing ties together stay different sizes.
package shape

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/source"
)

// A Mode says how to take the symbols whose shape is not stated.
type Mode uint8

const (
	// General gives them the most general shapes that their use suggests.
	General Mode = iota
	Scalars
)

// A Clash is a place where shapes do not fit. It is Certain if only stated shapes are involved.
type Clash struct {
	Span source.Span
	// Message words it, which most clashes never need.
	Message func() string
	Certain bool
}

// Infer returns p typed: every name has a full shape, and each product is grouped so that its factors conform.
func (u *Usage) Infer(p claim.Problem, at source.Span, mode Mode) (claim.Problem, *Clash) {
	var first *Clash
	// The note's other formulas may use a letter in another sense, and a law may be beside the point.
	for _, alone := range []bool{false, true} {
		for q := p; ; {
			t := newTyper(u, q, at, mode, alone)
			clash := t.run()
			if clash == nil {
				return t.finish(), nil
			}
			if t.law < 0 {
				if first == nil {
					first = clash
				}
				break
			}
			q.Model.Laws = slices.Delete(slices.Clone(q.Model.Laws), t.law, t.law+1)
		}
		if first.Certain {
			break
		}
	}
	return p, first
}

var adjectives = []struct {
	traits expr.Traits
	word   string
}{
	{expr.Definite | expr.Symmetric | expr.Square | expr.Invertible, "positive definite"},
	{expr.Semidefinite | expr.Symmetric | expr.Square, "positive semidefinite"},
	{expr.Diagonal | expr.Symmetric | expr.Square, "diagonal"},
	{expr.Symmetric, "symmetric"}, {expr.Orthonormal, "orthonormal"}, {expr.Idempotent, "idempotent"}, {expr.Invertible, "invertible"},
	{expr.Positive, "positive"}, {expr.NonNegative, "non-negative"}, {expr.NonZero, "nonzero"},
	{expr.LowerTriangular, "lower triangular"}, {expr.UpperTriangular, "upper triangular"},
}

// Describe says in words what a typed symbol is: "a d×d positive definite matrix".
func Describe(s expr.Symbol) string {
	if s.Shape.IsScalar() && s.Traits.Has(expr.Definite) {
		s.Traits = s.Traits&expr.Integer | expr.Positive
	}
	var words []string
	for _, a := range adjectives {
		own := a.traits &^ (expr.Symmetric | expr.Square | expr.Invertible)
		if own == 0 {
			own = a.traits
		}
		if s.Traits.Has(own) {
			words, s.Traits = append(words, a.word), s.Traits&^a.traits
		}
	}
	switch {
	case s.Traits.Has(expr.Integer) && s.Shape.IsScalar():
		words = append(words, "whole number")
	case s.Shape.IsScalar():
		words = append(words, "scalar")
	case s.Shape.Cols.IsInt(1):
		words = append(words, "vector of length "+expr.Unicode(s.Shape.Rows))
	default:
		words = append(words, "matrix of size "+sizeText(s.Shape.Rows)+"×"+sizeText(s.Shape.Cols))
	}
	if text := strings.Join(words, " "); strings.ContainsAny(text[:1], "aeio") || strings.HasPrefix(text, "up") {
		return "an " + text
	}
	return "a " + strings.Join(words, " ")
}

func sizeText(size *expr.Expr) string {
	if size.Op == expr.Add {
		return "(" + expr.Unicode(size) + ")"
	}
	return expr.Unicode(size)
}
