package algebra

import (
	"github.com/mathvet/mathvet/internal/algebra/ring"
	"github.com/mathvet/mathvet/internal/expr"
)

// stated returns the traits of s that are no guess, with those that they imply.
func stated(s expr.Symbol) expr.Traits {
	traits := s.Traits &^ s.Guessed
	if traits.Has(expr.Diagonal | expr.Positive) {
		traits |= expr.Definite
	}
	if traits.Has(expr.Definite) {
		traits |= expr.Semidefinite | expr.Invertible
	}
	if traits&(expr.Semidefinite|expr.Diagonal) != 0 {
		traits |= expr.Symmetric
	}
	if traits.Has(expr.Orthonormal) && !s.Guessed.Has(expr.Square) {
		traits |= expr.Square
	}
	return traits &^ (s.Guessed & expr.Symmetric)
}

func signOf(traits expr.Traits) (sign ring.Sign) {
	if traits&(expr.Positive|expr.NonNegative|expr.Semidefinite) != 0 {
		sign |= ring.NonNegative
	}
	if traits&(expr.Positive|expr.NonZero|expr.Invertible) != 0 {
		sign |= ring.NonZero
	}
	return sign
}

// obey adds the axioms that the traits of a symbol amount to.
func (t *translator) obey(p ring.Poly, name string, traits expr.Traits) {
	square := p.Rows == p.Cols
	if traits.Has(expr.Symmetric) && square && !p.IsScalar() {
		t.symmetric = append(t.symmetric, reason{name: name, property: "is symmetric"})
	}
	if traits.Has(expr.Idempotent) && square {
		t.axiom(t.r.Sub(t.r.Mul(p, p), p), reason{name: name, property: "is idempotent"})
	}
	if !traits.Has(expr.Orthonormal) {
		return
	}
	why, identity := reason{name: name, property: "has orthonormal columns"}, ring.Scaled(ring.One, p.Cols)
	if p.Cols == ring.Unit {
		why.property = "has unit length"
	} else if square && traits.Has(expr.Square) {
		why.property = "is orthogonal"
		t.axiom(t.r.Sub(t.r.Mul(p, t.r.Transpose(p)), identity), why)
	}
	t.axiom(t.r.Sub(t.r.Mul(t.r.Transpose(p), p), identity), why)
}

// commute adds the axioms by which a new diagonal letter commutes with the earlier ones.
func (t *translator) commute(w ring.Word) {
	n := t.r.Rows(w)
	for _, v := range t.order {
		if t.letters[v].diagonal && t.r.Rows(v) == n {
			var why reason
			if a, b := t.letters[v].expr, t.letters[w].expr; a.Named() && b.Named() {
				why = reason{name: a.Name, property: "and " + expr.UnicodeName(b.Name) + " are diagonal"}
			}
			t.axiom(t.r.Sub(t.r.Word(w+v, n), t.r.Word(v+w, n)), why)
		}
	}
}

// traitsOf returns what the form of a square polynomial shows about it.
func (t *translator) traitsOf(p ring.Poly) expr.Traits {
	if p.Rows != p.Cols {
		return 0
	}
	traits, strict := expr.Symmetric|expr.Semidefinite|expr.Diagonal, false
	if !t.r.Sub(p, t.r.Transpose(p)).IsZero() {
		return 0
	}
	for _, term := range p.Terms {
		sign := t.r.SignOf(term.Coef)
		if !sign.Has(ring.NonNegative) || !t.r.Semidefinite(term.Word) {
			traits &^= expr.Semidefinite
		}
		if !t.every(term.Word, func(l *letter) bool { return l.diagonal }) {
			traits &^= expr.Diagonal
		}
		strict = strict || sign == ring.Positive && t.every(term.Word, func(l *letter) bool { return l.invertible })
	}
	if strict && traits.Has(expr.Semidefinite) {
		traits |= expr.Definite | expr.Invertible
	}
	return traits
}

func (t *translator) every(w ring.Word, test func(*letter) bool) bool {
	for i := range len(w) {
		if !test(t.letters[w[i:i+1]]) {
			return false
		}
	}
	return true
}
