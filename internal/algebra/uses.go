package algebra

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// A reason is a stated fact: a hypothesis, or a property of a symbol.
// The zero reason stands for what needs no stating, such as AA⁻¹ = I.
type reason struct {
	hypothesis     *claim.Hypothesis
	name, property string
}

var relationSigns = map[claim.Relation]string{claim.Equal: " = ", claim.NotEqual: " ≠ ", claim.Less: " < "}

func (r reason) String() string {
	if h := r.hypothesis; h != nil {
		return expr.Unicode(h.Left) + relationSigns[h.Relation] + expr.Unicode(h.Right)
	}
	return expr.UnicodeName(r.name) + " " + r.property
}

// uses words the reasons for the axioms that the kernel used, and for what translation relied on.
func (t *translator) uses(axioms []bool, p claim.Problem) []string {
	var reasons []reason
	// Symmetry is built into the letters, so the certificate does not show where it counted.
	transposes := func(e *expr.Expr) bool { return e.Op == expr.Transpose || e.Is(expr.Norm) || e.Is(expr.Inner) }
	if p.Left.Any(transposes) || p.Right.Any(transposes) {
		reasons = append(reasons, t.symmetric...)
	}
	for i, used := range axioms {
		if used {
			reasons = append(reasons, t.reasons[i])
		}
	}
	var texts []string
	for _, r := range append(reasons, t.relied...) {
		if r != (reason{}) && !slices.Contains(texts, r.String()) {
			texts = append(texts, r.String())
		}
	}
	return texts
}
