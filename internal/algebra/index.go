package algebra

import (
	"maps"
	"math/big"
	"strconv"

	"github.com/mathvet/mathvet/internal/algebra/ring"
	"github.com/mathvet/mathvet/internal/expr"
)

// finite reports whether e binds a plain index over a finite range, in a body where it can be renamed.
func finite(e *expr.Expr) bool {
	stuck := func(n *expr.Expr) bool { return n.Var != nil && n.Bound() == "" }
	return e.Bound() != "" && len(e.Args) == 3 && !e.Args[0].Any(stuck) &&
		!e.Args[1].Has(expr.Infinity, expr.None) && !e.Args[2].Has(expr.Infinity, expr.None)
}

// index returns the canonical name for the index of e, so that Σₙxₙ and Σₘxₘ are one letter.
// The name holds the range, since what is learnt about a term holds only within it.
func (t *translator) index(e *expr.Expr) string {
	from := t.poly(e.Args[1])
	span := from.Key() + t.poly(e.Args[2]).Key()
	for k := 0; ; k++ {
		name := "#" + strconv.Itoa(k) + " " + span
		if name != e.Bound() && (e.Mentions(name) || binds(e.Args[0], name)) {
			continue
		}
		if _, ok := t.indices[name]; !ok {
			if len(t.indices) == 0 {
				t.symbols = maps.Clone(t.symbols)
			}
			if t.symbols == nil {
				panic(errUntyped)
			}
			traits := expr.Integer
			if c, ok := from.Scalar().Constant(); ok && c.Sign() > 0 {
				traits |= expr.Positive
			}
			t.indices[name], t.symbols[name] = e.Bound(), expr.Symbol{Shape: expr.ScalarShape(), Traits: traits}
		}
		return name
	}
}

func binds(e *expr.Expr, name string) bool {
	return e.Any(func(n *expr.Expr) bool { return n.Bound() == name })
}

// body translates the term of a sum or product, and returns the name that its index has there.
func (t *translator) body(e *expr.Expr) (ring.Poly, string) {
	name := t.index(e)
	t.varying = append(t.varying, e.Bound())
	defer func() { t.varying = t.varying[:len(t.varying)-1] }()
	return t.inner(t.poly(e.Args[0].Substitute(map[string]*expr.Expr{e.Bound(): expr.Name(name)}))), name
}

// count returns the number of terms of e, if its range certainly does not run backwards.
func (t *translator) count(e *expr.Expr) (ring.Scalar, bool) {
	n := t.r.Plus(t.scalar(expr.Minus(e.Args[2], e.Args[1])), ring.One)
	least := new(big.Rat)
	for _, s := range n.Num {
		if !s.Number.IsInt() {
			return n, false
		}
		if len(s.Monomial) == 0 {
			least.Add(least, s.Number)
			continue
		}
		sign := t.r.SignOf(n.With(s))
		if !sign.Has(ring.NonNegative) {
			return n, false
		}
		if _, meaning := t.lone(ring.Product(s.Monomial...)); sign == ring.Positive && meaning.expr != nil &&
			meaning.expr.Named() && stated(t.symbols[meaning.expr.Name]).Has(expr.Integer) {
			least.Add(least, s.Number)
		}
	}
	return n, least.Sign() >= 0 && len(t.r.Denominator(n)) == 0
}

// restoreIndices gives each sum in e an index that the note used.
func (t *translator) restoreIndices(e *expr.Expr) *expr.Expr {
	if name, ok := t.indices[e.Bound()]; ok {
		for e.Args[0].Mentions(name) || binds(e.Args[0], name) {
			name += "'"
		}
		body := e.Args[0].Substitute(map[string]*expr.Expr{e.Bound(): expr.Name(name)})
		e = expr.Bind(e.Op, expr.Name(name), body, e.Args[1], e.Args[2])
	}
	return e.MapArgs(t.restoreIndices)
}
