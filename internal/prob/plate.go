package prob

import (
	"cmp"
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
	member := onlyMember(e, family)
	if member == nil {
		refuse("no stated distribution: this mean needs the joint law of several members of " + expr.UnicodeName(family.Name))
	}
	return m.averaged(m.singledOut(e, member, law))
}

// withoutMember integrates a family out of the factor of its children, each of which has a member of its own. It returns nil if they share one.
func (r *resolver) withoutMember(factor *expr.Expr, law claim.Law) *expr.Expr {
	body := factor
	if factor.Op == expr.Product {
		body = factor.Args[0]
	}
	member := onlyMember(body, law.Of[0])
	if member == nil || body != factor && !slices.ContainsFunc(member.Args, func(index *expr.Expr) bool { return expr.Equal(index, factor.Var) }) {
		return nil
	}
	body, law = r.singledOut(body, member, law)
	if body = r.integrate(body, law.Of[0], law.Value); factor.Op == expr.Product {
		return factor.With(body, factor.Args[1], factor.Args[2])
	}
	return body
}

// onlyMember returns the member of a family that e has, or nil if it has several.
func onlyMember(e, family *expr.Expr) (member *expr.Expr) {
	several := slices.ContainsFunc(family.Args, func(index *expr.Expr) bool { return index.Op != expr.Sym }) || e.Any(func(n *expr.Expr) bool {
		if !n.Named() || n.Name != family.Name {
			return false
		}
		member = cmp.Or(member, n)
		return !expr.Equal(member, n) || len(n.Args) != len(family.Args) || bindsAny(e, expr.Free(n.Args...))
	})
	if several {
		return nil
	}
	return member
}

// singledOut gives one member a name of its own in e, and returns the law of that.
func (r *resolver) singledOut(e, member *expr.Expr, law claim.Law) (*expr.Expr, claim.Law) {
	indices := map[string]*expr.Expr{}
	for i, index := range law.Of[0].Args {
		indices[index.Name] = member.Args[i]
	}
	one := r.fresh(`\breve{`+nameOf(member)+"}", r.shapeOf(member), r.p.Symbols[member.Name].Traits)
	law.Of, law.Value = []*expr.Expr{one}, replaced(law.Value.Substitute(indices), member, one)
	return replaced(e, member, one), law
}

func bindsAny(e *expr.Expr, names []string) bool {
	return e.Any(func(n *expr.Expr) bool { return slices.Contains(names, n.Bound()) })
}
