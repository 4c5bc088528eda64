package prob

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// termwise averages e over the members of a family by linearity, which asks nothing of how they depend on each other.
// Each term may have one member only.
func (m measure) termwise(e *expr.Expr, law claim.Law) *expr.Expr {
	family := law.Of[0]
	has := func(n *expr.Expr) bool { return n.Mentions(family.Name) }
	only := slices.IndexFunc(e.Args, has)
	if only >= 0 && slices.ContainsFunc(e.Args[only+1:], has) {
		only = -1
	}
	switch {
	case !has(e):
		return e
	case e.Op == expr.Add, only >= 0 && e.Op == expr.Mul, only == 0 && slices.Contains([]expr.Op{expr.Neg, expr.Div, expr.Sum, expr.Transpose}, e.Op):
		return e.MapArgs(func(a *expr.Expr) *expr.Expr { return m.termwise(a, law) })
	}
	var member *expr.Expr
	e.Walk(func(n *expr.Expr) bool {
		if n.Op == expr.Member && n.Name == family.Name {
			if member != nil && !expr.Equal(member, n) || len(n.Args) != len(family.Args) || bindsAny(e, expr.Free(n.Args...)) {
				refuse("no stated distribution: this mean needs the joint law of several members of " + expr.UnicodeName(family.Name))
			}
			member = n
		}
		return true
	})
	indices := map[string]*expr.Expr{}
	for i, index := range family.Args {
		indices[index.Name] = member.Args[i]
	}
	one := m.fresh(`\breve{`+nameOf(family)+"}", m.shapeOf(member), m.p.Symbols[family.Name].Traits)
	law.Of, law.Value = []*expr.Expr{one}, replaced(law.Value.Substitute(indices), member, one)
	return m.averaged(replaced(e, member, one), law)
}

func bindsAny(e *expr.Expr, names []string) bool {
	return e.Any(func(n *expr.Expr) bool { return slices.Contains(names, n.Bound()) })
}
