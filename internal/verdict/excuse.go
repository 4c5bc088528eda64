package verdict

import (
	"maps"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/repair"
	"github.com/mathvet/mathvet/internal/world"
)

// An excuse is a property that the note does not state, under which a failed step holds.
type excuse struct {
	repair.Hypothesis
	in *trial
	// barred is set if the note speaks against it.
	barred bool
	// verifies is set if authors often leave it unsaid, and the note has not said all that there is to say of its symbols.
	verifies bool
}

func (x *excuse) fact() fact.Fact {
	guess := fact.Guess(x.String())
	guess.Settle = x.Directive()
	return unless{guess}
}

// excuseFor returns an excuse for a failed trial, preferring one that the note leaves open, or nil.
func (c *checker) excuseFor(t *trial) *excuse {
	if t.clash != nil || t.Ask == world.Matches {
		return nil
	}
	open := t.typed
	open.Symbols = maps.Clone(open.Symbols)
	for name, s := range open.Symbols {
		s.Traits &^= expr.Arbitrary
		open.Symbols[name] = s
	}
	var best *excuse
	for h := range repair.Hypotheses(open) {
		x := &excuse{Hypothesis: h, in: t, barred: slices.ContainsFunc(h.Names, func(name string) bool { return t.rulesOut(name, h.Property) })}
		if x.barred && (best != nil || !h.Customary) {
			continue
		}
		if _, ok := c.holdsTyped(h.Problem); ok {
			x.verifies = !x.barred && h.Customary && !slices.ContainsFunc(h.Names, func(name string) bool { return t.isIntroduced(name) && t.unread(name) == nil })
			x.verifies = x.verifies && !(h.Property.Own == expr.Symmetric && t.hasOblong(h.Names))
			if best = x; !x.barred {
				break
			}
		}
	}
	return best
}

// hasOblong reports whether one of the names is a matrix that need not be square in the function which a step differentiates.
// A gradient that lacks its transpose is a common slip.
func (t *trial) hasOblong(names []string) bool {
	if t.Left.Op != expr.Deriv {
		return false
	}
	alone := t.Problem
	alone.Right = alone.Left
	typed, clash := shape.Survey(nil).Infer(alone, t.step.Span, shape.General)
	return clash == nil && slices.ContainsFunc(names, func(name string) bool {
		size := typed.Symbols[name].Shape
		return size.Rows != nil && !size.Cols.IsInt(1) && !expr.Equal(size.Rows, size.Cols)
	})
}

// rulesOut reports whether the note speaks against some traits: it declines to assume them, calls the symbol general
// and no more, calls it only nonzero, or takes care to transpose it in a definition or on both sides.
func (t *trial) rulesOut(name string, p *lexicon.Property) bool {
	stated, added := t.typed.Symbols[name], p.Traits
	transposes := func(e *expr.Expr) bool {
		return e.Any(func(n *expr.Expr) bool {
			return n.Op == expr.Transpose && (n.Args[0].Name == name || n.Args[0].Op == expr.Inverse && n.Args[0].Args[0].Name == name)
		})
	}
	transposed := transposes(t.Left) && transposes(t.Right) || slices.ContainsFunc(t.Definitions, func(d claim.Definition) bool { return transposes(d.Body) })
	general := (stated.Traits.Has(expr.Arbitrary) && !stated.Recalled || !p.Customary && t.isIntroduced(name)) && (t.unread(name) == nil || stated.Traits.Has(expr.Definite) && p.Own != expr.Symmetric && !t.step.Special)
	// A triangular matrix that is symmetric would have been called diagonal.
	transposed = transposed || stated.Traits&(expr.LowerTriangular|expr.UpperTriangular) != 0
	return stated.Lacks&added != 0 || general || added.Has(expr.Positive) && stated.Traits.Has(expr.NonZero) || added.Has(expr.Symmetric) && p.Customary && transposed
}
