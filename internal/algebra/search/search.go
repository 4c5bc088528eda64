// Package search reduces polynomials by the axioms of a theory, completing them as far as the
// budget allows. It is not trusted: it records every step for package kernel.
package search

import (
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
	// circular marks a rule that must stay out of traces, since it would bring them back.
	circular bool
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
