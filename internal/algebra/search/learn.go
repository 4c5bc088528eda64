package search

import (
	"slices"

	"github.com/mathvet/mathvet/internal/algebra/kernel"
	"github.com/mathvet/mathvet/internal/algebra/ring"
)

// ErrContradiction is the refusal of axioms from which 1 = 0 follows.
const ErrContradiction ring.Refusal = "its hypotheses contradict each other"

// learn makes a rule of p, the sum of these steps, unless it adds nothing or is led
// by a sum that may be zero. It reports whether it made one.
func (s *Search) learn(p ring.Poly, steps ...kernel.Step) bool {
	p, taken := s.reduce(p)
	if p.IsZero() {
		return false
	}
	orient := s.peel
	if p.IsScalar() {
		orient = s.orient
	}
	monomial, scale, ok := orient(p.Terms[0].Coef)
	if !ok {
		return false
	}
	if p.Terms[0].Word == "" && len(monomial) == 0 {
		panic(ErrContradiction)
	}
	n := s.record(p, monomial, scale, steps, taken)
	if s.untangle(n) {
		s.learn(n.zero, kernel.Step{Fact: n.ref, Coef: ring.One})
	} else {
		s.admit(n)
	}
	return true
}

// record adds the lemma scale·p, where p is the steps less those taken, and returns it as a rule.
func (s *Search) record(p ring.Poly, monomial ring.Monomial, scale ring.Scalar, steps, taken []kernel.Step) *rule {
	all, negative := slices.Concat(steps, taken), s.r.Negative(scale)
	for i := range all {
		by := scale
		if i >= len(steps) {
			by = negative
		}
		all[i].Coef = s.r.Times(all[i].Coef, by)
	}
	zero, ref := s.r.Scale(scale, p), kernel.Ref{Lemma: true, Index: len(s.Certificate)}
	s.Certificate = append(s.Certificate, kernel.Lemma{Zero: zero, Steps: all})
	return &rule{ref: ref, zero: zero, word: p.Terms[0].Word, monomial: monomial}
}

// untangle deals with a rule that applies within its own coefficients, as Zu = (1 - vᵀZu)A⁻¹u.
// It solves for that trace and reports true, or else marks the rule circular.
func (s *Search) untangle(n *rule) bool {
	var atoms []ring.Atom
	for _, t := range n.zero.Terms {
		s.r.Atoms(t.Coef, func(a ring.Atom) { atoms = append(atoms, a) })
	}
	for _, a := range atoms {
		rest, found := s.within(n, s.r.TraceOf(a))
		if !found {
			continue
		}
		step := kernel.Step{Fact: n.ref, Coef: ring.One, Right: rest, Traced: true}
		p, taken := s.reduce(s.theory.Expand(step, n.zero, ring.Unit))
		if lead, scale, ok := s.solve(p.Scalar(), a); ok {
			s.admit(s.record(p, lead, scale, []kernel.Step{step}, taken))
			return true
		}
		n.circular = true
	}
	return false
}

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
	c = s.r.Times(c, scale)
	first := c.Num[0]
	if len(first.Monomial) == 0 {
		return nil, scale, false
	}
	lead, inverse, ok := s.solve(c, first.Monomial[0].Atom)
	if !ok {
		lead = first.Monomial
		inverse, _ = s.r.Reciprocal(ring.Number(first.Number))
	}
	return lead, s.r.Times(scale, inverse), true
}

// solve isolates the highest power of a in c = 0, if its coefficient is known not to be zero.
func (s *Search) solve(c ring.Scalar, a ring.Atom) (lead ring.Monomial, scale ring.Scalar, ok bool) {
	var top ring.Power
	for _, t := range c.Num {
		top = max(top, t.Monomial.PowerOf(a))
	}
	lead = ring.Monomial{{Atom: a, Power: top}}
	if top == 0 {
		return nil, scale, false
	}
	scale, ok = s.r.Reciprocal(share(c, lead))
	return lead, scale, ok
}
