package search

import (
	"strings"

	"github.com/mathvet/mathvet/internal/algebra/kernel"
	"github.com/mathvet/mathvet/internal/algebra/ring"
)

// maxOverlap bounds the words in which two rules are compared: completion need not end.
const maxOverlap = 12

// A use is a rule between two words.
type use struct {
	rule        *rule
	left, right ring.Word
}

// A candidate is a possible lemma: the first use, minus the second if there is one.
type candidate [2]use

// A queue serves the candidates with the shortest words first, and those in order of arrival.
type queue [maxOverlap + 1][]candidate

func (q *queue) push(length int, c candidate) {
	if length <= maxOverlap {
		q[length] = append(q[length], c)
	}
}

func (q *queue) pop() (c candidate, ok bool) {
	for i, waiting := range q {
		if len(waiting) > 0 {
			q[i] = waiting[1:]
			return waiting[0], true
		}
	}
	return c, false
}

// Grow runs Buchberger's completion until it finds a new rule, and reports false if none is left.
func (s *Search) Grow() bool {
	for {
		c, ok := s.queue.pop()
		if !ok {
			return false
		}
		switch a, b := c[0].rule, c[1].rule; {
		case b == nil:
			if s.learn(s.expand(c[0], ring.One)) {
				return true
			}
		case !a.retired && !b.retired:
			p, first := s.expand(c[0], ring.Product(a.monomial.Lacks(b.monomial)...))
			q, second := s.expand(c[1], s.r.Negative(ring.Product(b.monomial.Lacks(a.monomial)...)))
			if s.learn(s.r.Add(p, q), first, second) {
				return true
			}
		}
	}
}

func (s *Search) expand(u use, coef ring.Scalar) (ring.Poly, kernel.Step) {
	step := kernel.Step{Fact: u.rule.ref, Coef: coef, Left: u.left, Right: u.right}
	return s.theory.Expand(step, u.rule.zero, ring.Unit), step
}

// admit adds a rule, and retires those that it can shorten, to be learnt again.
func (s *Search) admit(n *rule) {
	s.rules = append(s.rules, n)
	s.r.Spend(len(s.rules))
	var retired []*rule
	for _, old := range s.rules {
		switch {
		case old.retired:
		case old != n && s.shortens(n, old):
			old.retired, retired = true, append(retired, old)
		default:
			s.overlaps(n, old)
			if old != n {
				s.overlaps(old, n)
			}
		}
	}
	s.closures(n)
	for _, old := range retired {
		s.learn(old.zero, kernel.Step{Fact: old.ref, Coef: ring.One})
	}
}

func (s *Search) shortens(n, old *rule) bool {
	if old.word != "" {
		return n.word != "" && n.monomial.Divides(old.monomial) && strings.Contains(string(old.word), string(n.word))
	}
	if n.word == "" {
		return n.monomial.Divides(old.monomial)
	}
	for _, f := range old.monomial {
		if s.r.TraceOf(f.Atom) != "" && s.inTrace(f.Atom).rule == n {
			return true
		}
	}
	return false
}

// overlaps queues each word in which the end of a is the start of b.
func (s *Search) overlaps(a, b *rule) {
	for k := 1; k < min(len(a.word), len(b.word)); k++ {
		if cut := len(a.word) - k; a.word[cut:] == b.word[:k] {
			s.queue.push(cut+len(b.word), candidate{{rule: a, right: b.word[k:]}, {rule: b, left: a.word[:cut]}})
		}
	}
}

// closures queues the products that turn an outer product in n into a scalar, as Z u vᵀ times u.
// No overlap finds them, since that scalar leaves the word.
func (s *Search) closures(n *rule) {
	for _, t := range n.zero.Terms {
		for cut := 1; cut < len(t.Word); cut++ {
			if s.r.Rows(t.Word[cut:]) != ring.Unit {
				continue
			}
			if column := t.Word[cut-1 : cut]; s.r.Rows(column) == n.zero.Cols {
				s.queue.push(len(n.word), candidate{{rule: n, right: column}})
			}
			if row := t.Word[cut : cut+1]; s.r.Cols(row) == n.zero.Rows {
				s.queue.push(len(n.word), candidate{{rule: n, left: row}})
			}
		}
	}
}
