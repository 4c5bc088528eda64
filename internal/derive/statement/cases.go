package statement

import (
	"slices"

	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// joinCases writes a law that is given for one value of a variable, as p(x | z = k) is, in terms of that variable.
func (r *reader) joinCases() {
	for i := 0; i < len(r.laws); i++ {
		l := r.laws[i]
		for j, g := range l.given {
			parent := r.lawOf(g.Variable().Name)
			switch {
			case parent == nil:
			case g.Op != expr.Event:
				if parent.Is(model.Bernoulli) {
					l.Factor = l.Map(func(e *expr.Expr) *expr.Expr { return withBinaryLabel(e, g) })
				}
			case g.Name == "=" && g.Args[1].Op == expr.Sym:
				l.given[j] = g.Args[0]
				l.Factor = l.Map(func(e *expr.Expr) *expr.Expr { return withVariable(e, g.Args[1].Name, g.Args[0]) })
			default:
				r.joinPair(l, j, parent)
			}
		}
	}
}

// withVariable puts a variable for the name of its value, in subscripts too.
func withVariable(e *expr.Expr, value string, variable *expr.Expr) *expr.Expr {
	return e.Substitute(map[string]*expr.Expr{value: variable}).Rewrite(func(n *expr.Expr) *expr.Expr {
		if n.Op == expr.Sym && symbol.Of(n.Name).Sub == value {
			return model.Subscripted(n, flatName(variable))
		}
		return n
	})
}

func flatName(variable *expr.Expr) string {
	if variable.Op == expr.Member {
		return model.Flattened(variable).Name
	}
	return variable.Name
}

// withBinaryLabel writes out μ_z for a label z that is 0 or 1.
func withBinaryLabel(e, label *expr.Expr) *expr.Expr {
	return e.Rewrite(func(n *expr.Expr) *expr.Expr {
		if n.Op == expr.Sym && symbol.Of(n.Name).Sub == flatName(label) {
			return either(label, model.Subscripted(n, "0"), model.Subscripted(n, "1"))
		}
		return n
	})
}

func either(label, atZero, atOne *expr.Expr) *expr.Expr {
	if expr.Equal(atZero, atOne) {
		return atZero
	}
	return expr.Plus(expr.Times(expr.Minus(expr.Int(1), label), atZero), expr.Times(label, atOne))
}

// joinPair makes one law of l, whose j-th condition is z = 0 or z = 1, and of that for the other value.
func (r *reader) joinPair(l *law, j int, parent *law) {
	event := l.given[j]
	isCase := func(g *expr.Expr, value int64) bool {
		return g.Op == expr.Event && g.Name == "=" && expr.Equal(g.Args[0], event.Args[0]) && g.Args[1].IsInt(value)
	}
	at := slices.IndexFunc(r.laws, func(o *law) bool {
		return l.Law != nil && o.Is(model.FamilyOf(l.Law)) && expr.Equal(o.Of, l.Of) && slices.ContainsFunc(o.given, func(g *expr.Expr) bool {
			return isCase(event, 0) && isCase(g, 1) || isCase(event, 1) && isCase(g, 0)
		})
	})
	isOther := func(g *expr.Expr) bool { return g.Op == expr.Event && !isCase(g, 0) && !isCase(g, 1) }
	if at < 0 || !parent.Is(model.Bernoulli) || slices.ContainsFunc(slices.Concat(l.given, r.laws[at].given), isOther) {
		r.refuse(l.at, "it holds only where %s; give one family for both values of a Bernoulli variable, or one formula for all values", show(event))
	}
	zero, one := l.Law.Args, r.laws[at].Law.Args
	if isCase(event, 1) {
		zero, one = one, zero
	}
	args := make([]*expr.Expr, len(zero))
	for i := range args {
		args[i] = either(event.Args[0], zero[i], one[i])
	}
	for _, chance := range []*expr.Expr{zero[0], one[0]} {
		if l.Is(model.Bernoulli) && chance.Op == expr.Sym {
			r.stateBound(expr.Int(0), "<", chance, l.at)
			r.stateBound(chance, "<", expr.Int(1), l.at)
		}
	}
	l.Law, l.given[j] = l.Law.With(args...), event.Args[0]
	r.laws = slices.Delete(r.laws, at, at+1)
}
