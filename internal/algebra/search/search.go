// Package search reduces polynomials by the axioms of a theory, completing them as far as the
// budget allows. It is not trusted: it records every step for package kernel.
package search

import (
	"slices"

	"github.com/mathvet/mathvet/internal/algebra/kernel"
	"github.com/mathvet/mathvet/internal/algebra/ring"
)

// A Search holds the rules found so far. Its theory may gain axioms between calls.
type Search struct {
	// Certificate justifies every rule.
	Certificate kernel.Certificate

	theory *kernel.Theory
	r      *ring.Ring
	rules  []*rule
	axioms int // how many have been taken in
	queue  queue
	// traces remembers the rule for each trace, or how many rules have failed on it.
	traces map[ring.Atom]*traceMatch
}

// A rule is a lemma read from left to right: monomial·word is replaced by the rest. Beside a word
// the monomial holds the factors that may be zero, which a term must bring with it.
type rule struct {
	ref      kernel.Ref
	zero     ring.Poly
	word     ring.Word
	monomial ring.Monomial
	retired  bool
}

// New starts a search in t.
func New(t *kernel.Theory) *Search {
	return &Search{theory: t, r: t.Ring, traces: map[ring.Atom]*traceMatch{}}
}

// Reduce returns what the present rules leave of p, and the steps that make up the difference.
func (s *Search) Reduce(p ring.Poly) (ring.Poly, []kernel.Step) {
	for s.axioms < len(s.theory.Axioms) {
		step := kernel.Step{Fact: kernel.Ref{Index: s.axioms}, Coef: ring.One}
		axiom := s.theory.Axioms[s.axioms]
		s.axioms++
		s.learn(axiom, step)
		step.Transposed = true
		s.learn(s.r.Transpose(axiom), step)
	}
	return s.reduce(p)
}

// learn makes a rule of the sum of these steps, which is p, unless it adds nothing or is led
// by a sum that may be zero. It reports whether it made one.
func (s *Search) learn(p ring.Poly, steps ...kernel.Step) bool {
	p, taken := s.reduce(p)
	if p.IsZero() {
		return false
	}
	n := &rule{ref: kernel.Ref{Lemma: true, Index: len(s.Certificate)}, word: p.Terms[0].Word}
	var scale ring.Scalar
	var ok bool
	if p.IsScalar() {
		n.monomial, scale, ok = s.orient(p.Scalar())
	} else {
		n.monomial, scale, ok = s.peel(p.Terms[0].Coef)
	}
	if !ok {
		return false
	}
	if n.word == "" && len(n.monomial) == 0 {
		panic(ErrContradiction)
	}
	n.zero = s.r.Scale(scale, p)
	all := slices.Concat(steps, taken)
	negative := s.r.Negative(scale)
	for i := range all {
		by := scale
		if i >= len(steps) {
			by = negative
		}
		all[i].Coef = s.r.Times(all[i].Coef, by)
	}
	s.Certificate = append(s.Certificate, kernel.Lemma{Zero: n.zero, Steps: all})
	s.admit(n)
	return true
}

// ErrContradiction is the refusal of axioms from which 1 = 0 follows.
const ErrContradiction ring.Refusal = "its hypotheses contradict each other"

// peel returns the factors of c that may be zero, and the scale that leaves only them.
func (s *Search) peel(c ring.Scalar) (doubtful ring.Monomial, scale ring.Scalar, ok bool) {
	for _, f := range c.Num.Common() {
		if !s.r.SignOf(ring.Product(f)).Has(ring.NonZero) {
			doubtful = append(doubtful, f)
		}
	}
	scale, ok = s.r.Reciprocal(s.r.Times(c, ring.Product(ring.Monomial{}.Over(doubtful)...)))
	return doubtful, scale, ok
}

// orient picks the monomial that the equation c = 0 eliminates, and the scale that gives it the coefficient 1.
func (s *Search) orient(c ring.Scalar) (lead ring.Monomial, scale ring.Scalar, ok bool) {
	if _, unit := s.r.Reciprocal(c); unit {
		panic(ErrContradiction)
	}
	scale, _ = s.r.Reciprocal(c.With(ring.One.Num...))
	for _, f := range c.Num.Common() {
		if inverse, ok := s.r.Reciprocal(ring.Product(f)); ok {
			scale = s.r.Times(scale, inverse)
		}
	}
	sum := s.r.Times(c, scale).Num
	if lead = sum[0].Monomial; len(lead) == 0 {
		return nil, scale, false
	}
	var cofactor ring.Sum
	for _, t := range sum {
		if t.Monomial.PowerOf(lead[0].Atom) == lead[0].Power {
			cofactor = append(cofactor, ring.Summand{Number: t.Number, Monomial: t.Monomial.Over(lead[:1])})
		}
	}
	inverse, ok := s.r.Reciprocal(ring.Scalar{Num: cofactor})
	if ok {
		lead = lead[:1]
	} else {
		inverse, _ = s.r.Reciprocal(ring.Number(sum[0].Number))
	}
	return lead, s.r.Times(scale, inverse), true
}
