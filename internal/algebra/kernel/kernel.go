// Package kernel checks certificates by multiplying them out. It trusts package ring and the
// axioms that it is handed, and nothing that the search says.
package kernel

import "github.com/mathvet/mathvet/internal/algebra/ring"

// A Theory is what is taken on trust.
type Theory struct {
	Ring *ring.Ring
	// Axioms are polynomials whose value is zero.
	Axioms []ring.Poly
	// Sizes gives the number that each ring.Size names.
	Sizes []ring.Scalar
}

// A Ref points to an axiom or a lemma.
type Ref struct {
	Lemma bool
	Index int
}

// A Step is Coef · Left F Right, where F is the Fact or its transpose.
// If Traced, it is Coef · tr(Left F Right) · Outer instead. Either way its value is zero.
type Step struct {
	Fact               Ref
	Coef               ring.Scalar
	Left, Right, Outer ring.Word
	Transposed, Traced bool
}

// A Lemma says that Zero is the sum of the Steps.
type Lemma struct {
	Zero  ring.Poly
	Steps []Step
}

// A Certificate is a list of lemmas, each resting on axioms and earlier lemmas.
type Certificate []Lemma

// Check reports whether every goal follows, and marks the axioms that they rest on.
func (t *Theory) Check(c Certificate, goals ...Lemma) (used []bool, ok bool) {
	used = make([]bool, len(t.Axioms))
	checked := make([]bool, len(c))
	var holds func(l Lemma, before int) bool
	holds = func(l Lemma, before int) bool {
		rest := l.Zero
		for _, s := range l.Steps {
			var fact ring.Poly
			switch i := s.Fact.Index; {
			case i < 0 || !t.Ring.Defined(s.Coef):
				return false
			case !s.Fact.Lemma && i < len(t.Axioms):
				fact, used[i] = t.Axioms[i], true
			case s.Fact.Lemma && i < before && (checked[i] || holds(c[i], i)):
				fact, checked[i] = c[i].Zero, true
			default:
				return false
			}
			rest = t.Ring.Sub(rest, t.Expand(s, fact, rest.Rows))
		}
		return rest.IsZero()
	}
	err := ring.Try(func() {
		for _, goal := range goals {
			if !holds(goal, len(c)) {
				panic(ring.Refusal("the certificate does not add up"))
			}
		}
	})
	return used, err == nil
}

// Expand multiplies out a step on this fact, as part of a sum with this many rows.
func (t *Theory) Expand(s Step, fact ring.Poly, rows ring.Size) ring.Poly {
	r := t.Ring
	if s.Transposed {
		fact = r.Transpose(fact)
	}
	p := r.Between(s.Left, fact, s.Right)
	if s.Traced {
		p = r.Scale(r.Trace(p, t.Sizes[p.Rows]), r.Word(s.Outer, rows))
	}
	return r.Scale(s.Coef, p)
}
