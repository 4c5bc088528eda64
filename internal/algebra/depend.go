package algebra

import (
	"github.com/mathvet/mathvet/internal/algebra/ring"
	"github.com/mathvet/mathvet/internal/expr"
)

// depends reports whether the value of p may change with the named symbol.
func (t *translator) depends(p ring.Poly, name string) bool {
	for _, term := range p.Terms {
		if from, to := t.stretch(term.Word, name); from < to || t.scalarDepends(term.Coef, name) {
			return true
		}
	}
	return false
}

func (t *translator) scalarDepends(s ring.Scalar, name string) (found bool) {
	t.r.Atoms(s, func(a ring.Atom) { found = found || t.atomDepends(a, name) })
	return found
}

func (t *translator) atomDepends(a ring.Atom, name string) bool {
	if w := t.r.TraceOf(a); w != "" {
		from, to := t.stretch(w, name)
		return from < to
	}
	return mentions(t.atoms[a].expr, name)
}

// stretch returns the shortest part of w outside which no letter depends on name.
func (t *translator) stretch(w ring.Word, name string) (from, to int) {
	t.r.Spend(1)
	for i := range len(w) {
		if mentions(t.letters[w[i:i+1]].expr, name) {
			if to == 0 {
				from = i
			}
			to = i + 1
		}
	}
	return from, to
}

// mentions also counts the variable of a derivative, which is bound and yet in the result.
func mentions(e *expr.Expr, name string) bool {
	return e.Mentions(name) || e.Any(func(n *expr.Expr) bool { return n.Op == expr.Deriv && n.Var.Mentions(name) })
}
