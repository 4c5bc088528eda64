package algebra

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mathvet/mathvet/internal/algebra/ring"
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// tiesSizes reports whether the axioms can be met only if two different sizes are equal, as when
// both XᵀX and XXᵀ have inverses. A word that equals Iₙ has rank n, so it passes through no smaller size.
func (t *translator) tiesSizes() bool {
	n := len(t.theory.Sizes)
	atMost := make([]bool, n*n)
	note := func(p ring.Poly) {
		if len(p.Terms) == 2 && p.Terms[1].Word == "" {
			for w := p.Terms[0].Word; w != ""; w = w[1:] {
				atMost[int(p.Rows)*n+int(t.r.Rows(w))] = true
			}
		}
	}
	for _, axiom := range t.theory.Axioms {
		note(axiom)
	}
	for _, lemma := range t.search.Certificate {
		note(lemma.Zero)
	}
	for b := range n {
		atMost[int(ring.Unit)*n+b] = true
	}
	for via := range n {
		for a := range n {
			for b := range n {
				atMost[a*n+b] = atMost[a*n+b] || atMost[a*n+via] && atMost[via*n+b]
			}
		}
	}
	for a := range n {
		for b := range a {
			if atMost[a*n+b] && atMost[b*n+a] {
				return true
			}
		}
	}
	return false
}

// isBeyondEuclid reports whether p has complex numbers or a general norm, for which the rules about norms and symmetry are wrong.
func isBeyondEuclid(p claim.Problem) bool {
	return p.Any(func(e *expr.Expr) bool {
		return e.Is(expr.Imaginary) || e.Is(expr.DualNorm) || e.Named() && p.Symbols[e.Name].Traits.Has(expr.Complex)
	})
}

// restsOnGuessedScalar reports whether a likely matrix, read as a scalar on a guess, stands where
// the difference counts: in a product with another such, or under a transpose, trace or determinant.
func restsOnGuessedScalar(p claim.Problem) bool {
	likely := func(e *expr.Expr) bool { return e.Named() && likelyMatrix(e, p.Symbols[e.Name]) }
	matrix := func(e *expr.Expr) bool { return likely(e) || e.Named() && !p.Symbols[e.Name].Shape.IsScalar() }
	counts := func(e *expr.Expr) bool {
		names := map[string]bool{}
		switch {
		case e.Op == expr.Transpose || e.Is(expr.Trace) || e.Is(expr.Det):
			return e.Any(likely)
		case e.Op == expr.Mul || e.Op == expr.Pow || e.Op == expr.Inverse:
			e.Walk(func(n *expr.Expr) bool {
				if matrix(n) {
					names[n.Name] = true
				}
				return true
			})
		}
		return len(names) > 1 && e.Any(likely)
	}
	return slices.ContainsFunc([]*expr.Expr{p.Left, p.Right}, func(e *expr.Expr) bool { return e.Any(likely) && e.Any(counts) })
}

func likelyMatrix(e *expr.Expr, s expr.Symbol) bool {
	if !s.ShapeGuessed || !s.Shape.IsScalar() || s.Traits.Has(expr.Integer) {
		return false
	}
	// The letter of \hat{\Sigma}_{0} is the last one before the subscript.
	base, _, _ := strings.Cut(e.Name, "_")
	base = base[strings.LastIndexAny(base, `\{`)+1:]
	return e.Bold || s.Kind == expr.Vector || s.Kind == expr.Matrix || base != "" && unicode.IsUpper(rune(base[0]))
}

// hidesVariable reports whether a density or moment may depend on p.Wrt without naming it,
// through a parameter of some law.
func hidesVariable(p claim.Problem) bool {
	chance := []expr.Op{expr.Prob, expr.Expect, expr.Variance, expr.Covariance, expr.Divergence, expr.Entropy}
	if !p.Left.Has(chance...) && !p.Right.Has(chance...) {
		return false
	}
	for _, name := range p.Wrt {
		for _, law := range p.Model.Laws {
			if law.Value.Mentions(name) && !slices.Contains(expr.Free(slices.Concat(law.Of, law.Given)...), name) {
				return true
			}
		}
		for _, m := range p.Model.Moments {
			if m.Value.Mentions(name) && !m.Of.Mentions(name) {
				return true
			}
		}
	}
	return false
}
