package kernel_test

import (
	"slices"
	"testing"

	"github.com/mathvet/mathvet/internal/algebra/kernel"
	"github.com/mathvet/mathvet/internal/algebra/ring"
	"github.com/mathvet/mathvet/internal/algebra/search"
)

const size ring.Size = 1

func newTheory() *kernel.Theory {
	r := ring.New(1e6)
	return &kernel.Theory{Ring: r, Sizes: []ring.Scalar{ring.One, r.NewAtom(ring.Positive).Scalar()}}
}

// inversesAgree proves that a left and a right inverse are equal, and returns a word to tamper with.
func inversesAgree() (*kernel.Theory, kernel.Certificate, kernel.Lemma, ring.Word) {
	theory := newTheory()
	r := theory.Ring
	square := ring.Form{Rows: size, Cols: size}
	a, left, right := r.NewLetter(ring.Form{Rows: size, Cols: size, Symmetric: true}), r.NewLetter(square), r.NewLetter(square)
	minus := func(v, w ring.Word) ring.Poly { return r.Sub(r.Word(v, size), r.Word(w, size)) }
	theory.Axioms = []ring.Poly{minus(left+a, ""), minus(a+right, "")}
	s, goal := search.New(theory), minus(left, right)
	for s.Reduce(goal); s.Grow(); {
	}
	_, steps := s.Reduce(goal)
	return theory, s.Certificate, kernel.Lemma{Zero: goal, Steps: steps}, a
}

func TestCorruptedCertificatesAreRejected(t *testing.T) {
	theory, certificate, goal, a := inversesAgree()
	if used, ok := theory.Check(certificate, goal); !ok || slices.Contains(used, false) {
		t.Fatalf("the honest certificate: used %v, accepted %v", used, ok)
	}
	for name, corrupt := range map[string]func(*kernel.Step){
		"sign":         func(s *kernel.Step) { s.Coef = theory.Ring.Negative(s.Coef) },
		"dropped step": func(s *kernel.Step) { s.Coef = ring.Scalar{} },
		"left word":    func(s *kernel.Step) { s.Left += a },
		"right word":   func(s *kernel.Step) { s.Right += a },
		"transpose":    func(s *kernel.Step) { s.Transposed = !s.Transposed },
		"trace":        func(s *kernel.Step) { s.Traced = true },
		"missing fact": func(s *kernel.Step) { s.Fact.Index = 1000 },
	} {
		// Follow the proof from the goal down to an axiom, and tamper at each depth.
		for step := &goal.Steps[0]; ; step = &certificate[step.Fact.Index].Steps[0] {
			honest := *step
			corrupt(step)
			if _, ok := theory.Check(certificate, goal); ok {
				t.Errorf("%s: accepted", name)
			}
			if *step = honest; !step.Fact.Lemma {
				break
			}
		}
	}
}

func TestCircularCertificateIsRejected(t *testing.T) {
	lemma := kernel.Lemma{Zero: ring.One.Poly(), Steps: []kernel.Step{{Fact: kernel.Ref{Lemma: true}, Coef: ring.One}}}
	if _, ok := newTheory().Check(kernel.Certificate{lemma}, lemma); ok {
		t.Error("a lemma was accepted on its own word")
	}
}

func TestDivisionNeedsANonZeroDivisor(t *testing.T) {
	for sign, want := range map[ring.Sign]bool{0: false, ring.NonZero: true} {
		theory := newTheory()
		r := theory.Ring
		a, b := r.NewAtom(sign), r.NewAtom(0).Scalar()
		theory.Axioms = []ring.Poly{r.Times(a.Scalar(), b).Poly()}
		step := kernel.Step{Coef: ring.Product(ring.Factor{Atom: a, Power: -ring.Whole})}
		if _, ok := theory.Check(nil, kernel.Lemma{Zero: b.Poly(), Steps: []kernel.Step{step}}); ok != want {
			t.Errorf("b = 0 from ab = 0 with sign %v: accepted %v", sign, ok)
		}
	}
}
