package search

import (
	"strings"

	"github.com/mathvet/mathvet/internal/algebra/kernel"
	"github.com/mathvet/mathvet/internal/algebra/ring"
)

func (s *Search) reduce(p ring.Poly) (ring.Poly, []kernel.Step) {
	var steps []kernel.Step
	for i := 0; i < len(p.Terms) && len(s.rules) > 0; {
		by, step := s.inWord(p.Terms[i])
		if by == nil {
			by, step = s.inCoefficient(p.Terms[i])
		}
		if by == nil {
			i++
			continue
		}
		// A step changes only this word and smaller ones.
		p = s.r.Sub(p, s.theory.Expand(step, by.zero, p.Rows))
		steps = append(steps, step)
	}
	return p, steps
}

func (s *Search) inWord(t ring.Term) (*rule, kernel.Step) {
	s.r.Spend(1 + len(s.rules)/16)
	for _, n := range s.rules {
		if n.retired || n.word == "" {
			continue
		}
		if at := strings.Index(string(t.Word), string(n.word)); at >= 0 {
			if coef := share(t.Coef, n.monomial); !coef.IsZero() {
				return n, kernel.Step{Fact: n.ref, Coef: coef, Left: t.Word[:at], Right: t.Word[at+len(n.word):]}
			}
		}
	}
	return nil, kernel.Step{}
}

// share returns the summands of c that m divides, divided by it.
func share(c ring.Scalar, m ring.Monomial) ring.Scalar {
	if len(m) == 0 {
		return c
	}
	var quotients ring.Sum
	for _, summand := range c.Num {
		if m.Divides(summand.Monomial) {
			quotients = append(quotients, ring.Summand{Number: summand.Number, Monomial: summand.Monomial.Over(m)})
		}
	}
	return c.With(quotients...)
}

func (s *Search) inCoefficient(t ring.Term) (*rule, kernel.Step) {
	for _, summand := range t.Coef.Num {
		if len(summand.Monomial) == 0 {
			continue
		}
		s.r.Spend(1 + len(s.rules)/32)
		if n, lead, rest := s.inMonomial(summand.Monomial); n != nil {
			// All its uses go at once: a common denominator would multiply those left behind.
			return n, kernel.Step{Fact: n.ref, Coef: share(t.Coef, lead), Right: rest, Outer: t.Word, Traced: true}
		}
	}
	return nil, kernel.Step{}
}

// inMonomial finds a rule for the part lead of m. If lead is a trace, rest is the remainder of its word.
func (s *Search) inMonomial(m ring.Monomial) (n *rule, lead ring.Monomial, rest ring.Word) {
	for _, f := range m {
		if f.Power >= ring.Whole && s.r.TraceOf(f.Atom) != "" {
			if match := s.inTrace(f.Atom); match.rule != nil {
				return match.rule, ring.Monomial{{Atom: f.Atom, Power: ring.Whole}}, match.rest
			}
		}
	}
	for _, n := range s.rules {
		if !n.retired && n.word == "" && n.monomial.Divides(m) {
			return n, n.monomial, ""
		}
	}
	return nil, nil, ""
}

type traceMatch struct {
	tried int
	rule  *rule
	rest  ring.Word
}

// inTrace looks for a rule that applies within a trace.
func (s *Search) inTrace(a ring.Atom) *traceMatch {
	match := s.traces[a]
	if match == nil {
		match = &traceMatch{}
		s.traces[a] = match
	}
	if match.rule != nil && match.rule.retired {
		match.rule = nil
	}
	for ; match.rule == nil && match.tried < len(s.rules); match.tried++ {
		if n := s.rules[match.tried]; !n.retired && !n.circular {
			if rest, found := s.within(n, s.r.TraceOf(a)); found {
				match.rule, match.rest = n, rest
			}
		}
	}
	return match
}

// within finds the word of n in a rotation of w or of its transpose, and returns the remainder.
func (s *Search) within(n *rule, w ring.Word) (rest ring.Word, found bool) {
	if n.word == "" || len(n.monomial) > 0 || len(n.word) > len(w) {
		return "", false
	}
	s.r.Spend(1)
	for _, v := range [...]ring.Word{w, s.r.Flip(w)} {
		twice := v + v
		for i := range len(w) {
			if rest := twice[i+len(n.word) : i+len(w)]; twice[i:i+len(n.word)] == n.word && s.lowers(n, rest, w) {
				return rest, true
			}
		}
	}
	return "", false
}

// lowers reports whether n turns the trace of w into smaller ones. Rotation does not respect the
// order of words, so without this test two rules could undo each other.
func (s *Search) lowers(n *rule, rest, w ring.Word) bool {
	for _, t := range n.zero.Terms[1:] {
		if len(t.Word) == len(n.word) && ring.Compare(s.r.Cyclic(t.Word+rest), w) >= 0 {
			return false
		}
	}
	return true
}
