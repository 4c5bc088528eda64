package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/repair"
)

// An excuse is a missing hypothesis.
type excuse struct {
	repair.Hypothesis
	// barred is set if the note has called the symbol general, and customary if authors often leave this unsaid.
	barred, customary bool
}

// customary holds the traits that authors often rely on without saying so.
const customary = expr.Square | expr.Symmetric | expr.Definite | expr.Positive | expr.NonNegative | expr.Invertible

// excuseFor returns a hypothesis under which a failed reading holds, preferring one that the note leaves open.
func (c *checker) excuseFor(t *trial) *excuse {
	if t.clash != nil {
		return nil
	}
	open := t.typed
	open.Symbols = map[string]expr.Symbol{}
	for name, s := range t.typed.Symbols {
		s.Traits &^= expr.Arbitrary
		open.Symbols[name] = s
	}
	var best *excuse
	for h := range repair.Hypotheses(open) {
		x := &excuse{Hypothesis: h, customary: len(h.Problem.Hypotheses) == len(open.Hypotheses)}
		for name, s := range h.Problem.Symbols {
			added := s.Traits &^ open.Symbols[name].Traits
			x.barred = x.barred || added != 0 && t.rulesOut(name, added)
			x.customary = x.customary && added&^customary == 0
		}
		if x.barred && (best != nil || !x.customary) {
			continue
		}
		if _, ok := c.holdsTyped(h.Problem); ok {
			if best = x; !x.barred {
				break
			}
		}
	}
	return best
}

// rulesOut reports whether the note speaks against a trait: it calls the symbol general,
// calls it only nonzero, or takes care to transpose it in a definition or on both sides.
func (t *trial) rulesOut(name string, added expr.Traits) bool {
	stated := t.typed.Symbols[name].Traits
	transposes := func(e *expr.Expr) bool {
		return e.Any(func(n *expr.Expr) bool {
			return n.Op == expr.Transpose && (n.Args[0].Name == name || n.Args[0].Op == expr.Inverse && n.Args[0].Args[0].Name == name)
		})
	}
	transposed := transposes(t.Left) && transposes(t.Right) || slices.ContainsFunc(t.Definitions, func(d claim.Definition) bool { return transposes(d.Body) })
	return stated.Has(expr.Arbitrary) || added.Has(expr.Positive) && stated.Has(expr.NonZero) || added.Has(expr.Symmetric) && transposed
}
