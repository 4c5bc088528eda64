package prob

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// Before anything is resolved, all that rests on densities is spelled out in them: an entropy or a divergence as a mean,
// the probability of an event as a sum, and the subscript of each mean as a density with its variables.

// walk visits each node of the sides and hypotheses.
func (r *resolver) walk(visit func(*expr.Expr)) {
	r.p.Any(func(e *expr.Expr) bool { visit(e); return false })
}

func (r *resolver) rewrite(f func(*expr.Expr) *expr.Expr) {
	r.p.Left, r.p.Right = r.p.Left.Rewrite(f), r.p.Right.Rewrite(f)
	for i, h := range r.p.Hypotheses {
		r.p.Hypotheses[i].Left, r.p.Hypotheses[i].Right = h.Left.Rewrite(f), h.Right.Rewrite(f)
	}
}

func (r *resolver) spell() {
	r.findEvents()
	r.findDensities()
	r.rewrite(func(e *expr.Expr) *expr.Expr {
		switch e.Op {
		case expr.Divergence:
			return r.spellDivergence(e)
		case expr.Entropy:
			return r.spellEntropy(e)
		case expr.Prob:
			return r.spellEvents(e)
		}
		return e
	})
	r.findDensities()
	if len(r.densities) == 0 && !r.p.Any(r.needsTable) {
		return
	}
	outside := r.outsideMoments()
	r.rewrite(func(e *expr.Expr) *expr.Expr {
		if e.IsMoment() {
			return r.spellMoment(e, outside)
		}
		return e
	})
	r.findDensities()
}

func (r *resolver) findDensities() {
	r.densities = r.densities[:0]
	r.walk(func(e *expr.Expr) {
		if e.Op == expr.Prob && len(e.Args[0].Args) > 0 {
			r.densities = append(r.densities, e)
		}
	})
}

// needsTable reports whether e is a moment under conditions that a shared outcome cannot express, in the reading that has no laws.
func (r *resolver) needsTable(e *expr.Expr) bool {
	if !e.IsMoment() || !slices.ContainsFunc(e.Conditions().Args, func(g *expr.Expr) bool { return g.Op != expr.Sym }) && len(e.Conditions().Args) < 2 {
		return false
	}
	return r.uses(lawless)
}

func sumOver(variables []*expr.Expr, body *expr.Expr) *expr.Expr {
	var members []*expr.Expr
	for i, v := range variables {
		if v.Op == expr.Sym && slices.Contains(namesOf(variables[:i]), v.Name) {
			continue
		} else if v.Op == expr.Sym {
			body = expr.Bind(expr.Sum, v, body, expr.Absent(), expr.Absent())
		} else {
			members = append(members, v)
		}
	}
	if len(members) == 0 {
		return body
	}
	return expr.Bind(expr.Sum, expr.New(expr.Tuple, members...), body, expr.Absent(), expr.Absent())
}

func meanUnder(density, body *expr.Expr) *expr.Expr {
	return expr.New(expr.Expect, body, expr.New(expr.Tuple), density)
}

// sameDensity reports whether two names may be of one density: qₙ is the q of its variable.
func sameDensity(a, b string) bool {
	return group(a) == group(b) || symbol.Of(a).Letter() == symbol.Of(b).Letter() && (symbol.Of(a).Sub == "") != (symbol.Of(b).Sub == "") && len(symbol.Of(a).Sub+symbol.Of(b).Sub) == 1
}

// densityIn returns the first probability with a name, within e if that has one, or nil.
func (r *resolver) densityIn(e *expr.Expr, name string) (found *expr.Expr) {
	e.Walk(func(n *expr.Expr) bool {
		if found == nil && n.Op == expr.Prob && sameDensity(n.Name, name) && len(n.Args[0].Args) > 0 {
			found = n
		}
		return found == nil
	})
	if i := slices.IndexFunc(r.densities, func(p *expr.Expr) bool { return sameDensity(p.Name, name) }); found == nil && i >= 0 {
		return r.densities[i]
	}
	return found
}

// atVariables returns a density, which may be a bare name or a distribution, at some variables.
func (r *resolver) atVariables(e *expr.Expr, of []*expr.Expr) *expr.Expr {
	switch e.Op {
	case expr.Distribution:
		return expr.New(expr.Density, of[0], e)
	case expr.Sym:
		name, given := claim.DensityNamed(e.Name)
		i := slices.IndexFunc(r.densities, func(p *expr.Expr) bool {
			return sameDensity(p.Name, name) && slices.Equal(namesOf(p.Args[0].Args), namesOf(of)) && subset(namesOf(given), namesOf(p.Args[1].Args))
		})
		if i >= 0 {
			name, given = r.densities[i].Name, r.densities[i].Args[1].Args
		}
		return expr.ProbOf(name, of, given)
	case expr.Member, expr.Call:
		refuse("no stated distribution: " + expr.Unicode(e) + " is not known to be a density")
	}
	return e
}

// variablesOf returns the variables of some densities that are compared, which their letters alone may stand for.
func (r *resolver) variablesOf(densities ...*expr.Expr) []*expr.Expr {
	for _, e := range densities {
		if e.Op == expr.Prob {
			return variablesIn(e.Args[0].Args)
		} else if e.Op == expr.Density {
			return e.Args[:1]
		}
	}
	for _, e := range densities {
		if name, _ := claim.DensityNamed(e.Name); e.Op == expr.Sym {
			if p := r.densityIn(e, name); p != nil {
				return variablesIn(p.Args[0].Args)
			}
		}
	}
	return []*expr.Expr{r.fresh(`\xi`, expr.ScalarShape(), 0)}
}

func variablesIn(list []*expr.Expr) []*expr.Expr {
	return expr.New(expr.Tuple, list...).MapArgs((*expr.Expr).Variable).Args
}

func (r *resolver) spellDivergence(e *expr.Expr) *expr.Expr {
	if q, p := r.distributionOf(e.Args[0]), r.distributionOf(e.Args[1]); q != nil && p != nil && !r.uses(finite) {
		return r.closedDivergence(q, p)
	}
	of := r.variablesOf(e.Args...)
	q, p := r.atVariables(e.Args[0], of), r.atVariables(e.Args[1], of)
	return meanUnder(q, expr.Minus(logarithm(q), logarithm(p)))
}

func (r *resolver) spellEntropy(e *expr.Expr) *expr.Expr {
	var weight, surprise *expr.Expr
	if of := e.Args[0]; of.Op == expr.Given {
		// A condition is averaged over too, unless it has a value or is a parameter.
		var averaged, fixed []*expr.Expr
		for _, g := range of.Args[1].Args {
			if g.Op == expr.Event || g.Op != expr.Dots && symbol.Of(nameOf(g)).IsCapital() != symbol.Of(nameOf(of.Args[0].Args[0])).IsCapital() {
				fixed = append(fixed, g)
			} else {
				averaged = append(averaged, g)
			}
		}
		weight, surprise = expr.ProbOf("p", slices.Concat(of.Args[0].Args, averaged), fixed), expr.ProbOf("p", of.Args[0].Args, of.Args[1].Args)
	} else {
		variables := r.variablesOf(e.Args...)
		weight, surprise = r.atVariables(e.Args[0], variables), r.atVariables(e.Args[len(e.Args)-1], variables)
	}
	r.differential = r.differential || e.Name == "h"
	nats := meanUnder(weight, negated(logarithm(surprise)))
	if r.p.Any(func(n *expr.Expr) bool { return n.Is(expr.Log) && n.Args[0].IsInt(2) }) && !r.uses(naturalUnits) {
		return over(nats, logarithm(expr.Int(2)))
	}
	return nats
}

func (r *resolver) isWhole(v *expr.Expr) bool { return r.p.Symbols[v.Name].Traits.Has(expr.Integer) }
