package prob

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// points is the number of values over which a variable with no law is summed.
const points = 2

// marginal resolves an integral, or a sum over the values of a variable.
func (r *resolver) marginal(e *expr.Expr) *expr.Expr {
	before := r.unknowns
	body := r.value(e.Args[0])
	if !r.uses(finite) && r.unknowns == before && e.Op == expr.Integral {
		if d := r.familyWithin(e); d != nil {
			return r.overSupport(body, e.Var, d)
		}
		return e.With(body, r.value(e.Args[1]), r.value(e.Args[2]))
	}
	r.opaque = true
	return r.overPoints(e.Var, func(point *expr.Expr) *expr.Expr { return body.Substitute(map[string]*expr.Expr{e.Var.Name: point}) })
}

// familyWithin returns the distribution that a factor of an integrand gives its variable, if the integral is over all its support.
func (r *resolver) familyWithin(integral *expr.Expr) (d *expr.Expr) {
	integral.Args[0].Walk(func(n *expr.Expr) bool {
		if n.Op == expr.Density && expr.Equal(n.Args[0], integral.Var) {
			d = n.Args[1]
		} else if law := r.premise(n.Name, integral.Var.Name); n.Op == expr.Prob && law != nil && law.Value.Op == expr.Distribution && d == nil {
			d = law.Value
		}
		return true
	})
	if d == nil || integral.Args[1].Op == expr.None {
		return d
	}
	if whole := r.overSupport(integral.Args[0], integral.Var, d); !slices.EqualFunc(whole.Args[1:], integral.Args[1:], expr.Equal) {
		return nil
	}
	return d
}

// overPoints sums term over the few random values that stand for all those of v.
func (r *resolver) overPoints(v *expr.Expr, term func(point *expr.Expr) *expr.Expr) *expr.Expr {
	stated := r.p.Symbols[v.Name]
	family := r.fresh(`\check{`+symbol.Ungrouped(v.Name)+"}", r.shapeOf(v), stated.Traits)
	// With equal widths, a constant would integrate to a round multiple of itself.
	widths := r.fresh(family.Name+"''", expr.ScalarShape(), expr.Positive)
	terms := make([]*expr.Expr, points)
	for i := range terms {
		index := []*expr.Expr{expr.Int(int64(i + 1))}
		width := &expr.Expr{Op: expr.Member, Name: widths.Name, Args: index}
		terms[i] = expr.Times(width, term(&expr.Expr{Op: expr.Member, Name: family.Name, Args: index}))
	}
	return expr.Plus(terms...)
}

// arbitraryDensity reads p off a joint distribution with no structure: a mixture in whose components the variables are independent.
func (r *resolver) arbitraryDensity(p *expr.Expr) *expr.Expr {
	r.opaque = true
	r.unknowns++
	given := r.aliased(p)
	var modelled []string
	for _, side := range []*expr.Expr{r.p.Left, r.p.Right} {
		side.Walk(func(n *expr.Expr) bool {
			if n.Op == expr.Prob {
				modelled = append(modelled, namesOf(n.Args[0].Args)...)
			}
			return true
		})
	}
	idle := func(g *expr.Expr) bool { return !slices.Contains(modelled, nameOf(g)) }
	if r.offered |= lawless; slices.ContainsFunc(given, idle) && r.uses(idleGivens) {
		given = slices.DeleteFunc(slices.Clone(given), idle)
	}
	return over(r.mixture(p.Name, slices.Concat(p.Args[0].Args, given)), r.mixture(p.Name, given))
}

// aliased returns the conditions of p, with a name for the data replaced by the variables that only the other side has.
func (r *resolver) aliased(p *expr.Expr) []*expr.Expr {
	given := p.Args[1].Args
	if len(given) != 1 || !isDataName(nameOf(given[0])) || r.p.Right.Mentions(given[0].Name) {
		return given
	}
	var data []*expr.Expr
	r.p.Right.Walk(func(n *expr.Expr) bool {
		if n.Op == expr.Prob {
			for _, v := range slices.Concat(n.Args[0].Args, n.Args[1].Args) {
				if v.Op == expr.Sym && !p.Mentions(v.Name) && !slices.Contains(namesOf(data), v.Name) {
					data = append(data, v)
				}
			}
		}
		return true
	})
	return data
}

func (r *resolver) mixture(density string, variables []*expr.Expr) *expr.Expr {
	const components = 2
	terms := make([]*expr.Expr, components)
	for c := range terms {
		component := expr.Int(int64(c))
		factors := []*expr.Expr{r.positiveFunction(group(density), component)}
		for _, v := range variables {
			factors = append(factors, r.componentDensity(group(density), component, v))
		}
		terms[c] = expr.Times(factors...)
	}
	return expr.Plus(terms...)
}

func (r *resolver) positiveFunction(name string, args ...*expr.Expr) *expr.Expr {
	return &expr.Expr{Op: expr.Call, Name: r.fresh(`\check{`+name+"}'", expr.ScalarShape(), expr.Positive).Name, Args: args}
}

// componentDensity is a positive function of one variable that sums to 1 over its points.
func (r *resolver) componentDensity(density string, component, v *expr.Expr) *expr.Expr {
	at := v
	switch {
	case v.Op == expr.Dots:
		return expr.Int(1)
	case v.Op == expr.Event && v.Name == "=":
		v, at = v.Args[0], v.Args[1]
	case v.Op == expr.Event:
		return r.positiveFunction(density+v.String(), component)
	}
	var indices []*expr.Expr
	if v.Op == expr.Member {
		indices = v.Args
	}
	f := func(x *expr.Expr) *expr.Expr {
		return r.positiveFunction(density+nameOf(v), slices.Concat([]*expr.Expr{component, r.value(x)}, indices)...)
	}
	if at.Op != expr.Sym {
		return f(at)
	}
	return over(f(at), r.overPoints(at, f))
}
