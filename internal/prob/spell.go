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

// outsideMoments returns the symbols and members that stand free outside every moment, and so have a value.
func (r *resolver) outsideMoments() (found []*expr.Expr) {
	for _, side := range []*expr.Expr{r.p.Left, r.p.Right} {
		eachFree(side, nil, func(e *expr.Expr) bool {
			if isVariable(e) {
				found = append(found, e)
			}
			return !e.IsMoment()
		})
	}
	return found
}

// eachFree visits the nodes of e but for the variables that something in it binds, and goes below those that visit admits.
func eachFree(e *expr.Expr, bound []*expr.Expr, visit func(*expr.Expr) bool) {
	if slices.ContainsFunc(bound, func(v *expr.Expr) bool { return expr.Equal(v, e) }) || !visit(e) || isVariable(e) {
		return
	}
	args := e.Args
	switch {
	case e.Op == expr.Event && e.Name == "=" && symbol.Of(nameOf(e)).IsCapital() && len(bound) > 0:
		// The X of X = x names a variable, and has no value.
		args = args[1:]
	case e.Var != nil && e.Op != expr.Deriv:
		bound = append(slices.Concat(bound, e.Var.Args[:len(e.Var.Args)*btoi(e.Var.Op == expr.Tuple)]), e.Var)
	case e.Op == expr.Expect && e.Args[2].Op == expr.Prob:
		bound = slices.Concat(bound, e.Args[2].Args[0].Args)
	}
	for _, a := range args {
		eachFree(a, bound, visit)
	}
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (r *resolver) isWhole(v *expr.Expr) bool { return r.p.Symbols[v.Name].Traits.Has(expr.Integer) }

// isModelled reports whether some density of the step is one of v.
func (r *resolver) isModelled(v *expr.Expr) bool {
	return slices.ContainsFunc(r.densities, func(p *expr.Expr) bool {
		return slices.ContainsFunc(p.Args[0].Args, func(of *expr.Expr) bool { return isVariable(of.Variable()) && stemOf(of.Variable()) == stemOf(v) })
	})
}

// randomIn returns the variables in e that the note or a density of the step calls random, and those that pass a test.
func (r *resolver) randomIn(e *expr.Expr, also func(*expr.Expr) bool) (found []*expr.Expr) {
	inner := map[string]bool{}
	eachFree(e, nil, func(v *expr.Expr) bool {
		if v.Var != nil && v.Op != expr.Deriv {
			inner[v.Var.Name] = true
		}
		if !isVariable(v) || slices.ContainsFunc(found, func(known *expr.Expr) bool { return expr.Equal(known, v) }) {
			return true
		}
		lowerCase := !symbol.Of(nameOf(v)).IsCapital() && e.Any(func(n *expr.Expr) bool { return isVariable(n) && stemOf(n) == stemOf(v) && nameOf(n) != nameOf(v) })
		if !lowerCase && (slices.Contains(r.p.Model.Random, nameOf(v)) || r.isModelled(v) || r.premise("", nameOf(v)) != nil) || also(v) {
			if slices.ContainsFunc(expr.Free(v.Indices()...), func(index string) bool { return inner[index] }) {
				refuse("no stated distribution: it is not clear which members of " + expr.UnicodeName(nameOf(v)) + " are averaged over")
			}
			found = append(found, v)
		}
		return true
	})
	return found
}

// spellMoment gives a moment the density that it is taken under. A variance or a covariance becomes means.
func (r *resolver) spellMoment(e *expr.Expr, outside []*expr.Expr) *expr.Expr {
	a, b, under, given := e.Args[0], e.Args[0], e.Args[2], e.Conditions().Args
	if e.Op == expr.Covariance {
		b, under = e.Args[1], expr.Absent()
	}
	if under.Op == expr.None && r.options&(finite|lawless) == 0 && !a.Has(expr.Prob) && r.hasStatedMoments(a, b) {
		r.offered |= finite
		return e
	}
	if under.Op != expr.Density {
		under = r.densityOfMoment(expr.New(expr.Tuple, a, b), under, given, outside)
	}
	switch {
	case under == nil:
		return e
	case e.Op == expr.Expect:
		return meanUnder(under, a)
	}
	return expr.Minus(meanUnder(under, expr.Times(a, transpose(b))), expr.Times(meanUnder(under, a), transpose(meanUnder(under, b))))
}

func (r *resolver) hasStatedMoments(exprs ...*expr.Expr) bool {
	return slices.ContainsFunc(freeNames(exprs...), func(name string) bool {
		_, mean, variance := r.statedMoments(name)
		return mean != nil || variance != nil || r.premise("", name) != nil || r.derived[name] != nil
	})
}

// densityOfMoment completes the subscript of a mean of body. It returns nil if nothing in body is random.
func (r *resolver) densityOfMoment(body, under *expr.Expr, given, outside []*expr.Expr) *expr.Expr {
	var of []*expr.Expr
	name := ""
	switch under.Op {
	case expr.Prob:
		name, of, given = under.Name, variablesIn(under.Args[0].Args), slices.Concat(given, under.Args[1].Args)
	case expr.Tuple:
		of = under.Args
	case expr.Sym:
		letter, params := claim.DensityNamed(under.Name)
		own := r.densityIn(body, letter)
		switch {
		case own != nil || slices.Contains([]string{"p", "q", `\pi`}, symbol.Of(letter).Letter()):
			if name, given = letter, slices.Concat(given, params); own != nil && group(letter) != "p" {
				of = r.asIn(body, variablesIn(own.Args[0].Args))
			}
		case symbol.Of(under.Name).IsGreek() && !r.isModelled(under):
			given = append(slices.Clip(given), under)
		default:
			of = r.asIn(body, []*expr.Expr{under})
		}
	}
	if of == nil {
		isIn := func(list []*expr.Expr, v *expr.Expr) bool {
			return slices.ContainsFunc(list, func(known *expr.Expr) bool { return expr.Equal(known.Variable(), v) })
		}
		of = r.randomIn(body, func(v *expr.Expr) bool {
			return symbol.Of(nameOf(v)).IsCapital() && r.isRandom(nameOf(v)) || len(r.densities) == 0 && r.isRandom(nameOf(v))
		})
		conditioned := func(v *expr.Expr) bool { return r.isConditioned(v, given) }
		if of = slices.DeleteFunc(of, conditioned); slices.ContainsFunc(of, func(v *expr.Expr) bool { return !isIn(outside, v) }) && len(r.densities) > 0 {
			of = slices.DeleteFunc(of, func(v *expr.Expr) bool { return isIn(outside, v) && !symbol.Of(nameOf(v)).IsCapital() })
		}
	}
	if len(of) == 0 {
		return nil
	}
	return r.likeOthers(expr.ProbOf(name, of, given))
}

// isConditioned reports whether v is among some conditions, or may lie in a run of them.
func (r *resolver) isConditioned(v *expr.Expr, given []*expr.Expr) bool {
	return slices.ContainsFunc(given, func(g *expr.Expr) bool { return expr.Equal(g.Variable(), v) })
}

// asIn returns some variables as body writes them, which may be with a capital, or as one member.
func (r *resolver) asIn(body *expr.Expr, variables []*expr.Expr) []*expr.Expr {
	return expr.New(expr.Tuple, variables...).MapArgs(func(v *expr.Expr) *expr.Expr {
		var found []*expr.Expr
		eachFree(body, nil, func(n *expr.Expr) bool {
			if isVariable(n) && isVariable(v) && stemOf(n) == stemOf(v) && (n.Op == v.Op || v.Op == expr.Sym) && !slices.ContainsFunc(found, func(known *expr.Expr) bool { return expr.Equal(known, n) }) {
				found = append(found, n)
			}
			return true
		})
		if len(found) != 1 || body.Any(func(n *expr.Expr) bool {
			return n.Var != nil && slices.Contains(expr.Free(found[0].Indices()...), n.Bound())
		}) {
			return v
		}
		return found[0]
	}).Args
}

// likeOthers gives the density of a mean the name and the parameters that the step gives the same variables elsewhere.
func (r *resolver) likeOthers(p *expr.Expr) *expr.Expr {
	stems := func(list []*expr.Expr) (all []string) {
		for _, v := range list {
			all = append(all, stemOf(v.Variable()))
		}
		return all
	}
	alike := slices.DeleteFunc(slices.Clone(r.densities), func(other *expr.Expr) bool {
		return other.Name == "" || !slices.Equal(stems(other.Args[0].Args), stems(p.Args[0].Args)) || p.Name != "" && !sameDensity(p.Name, other.Name)
	})
	if p.Name == "" && slices.ContainsFunc(alike, func(other *expr.Expr) bool { return group(other.Name) == "p" }) {
		alike = slices.DeleteFunc(alike, func(other *expr.Expr) bool { return group(other.Name) != "p" })
	}
	if len(alike) == 0 {
		return expr.ProbOf(group(p.Name), p.Args[0].Args, p.Args[1].Args)
	}
	given := slices.Clone(p.Args[1].Args)
	for _, g := range alike[0].Args[1].Args {
		// The letter q says which density is meant, conditions and all. The letter p has many, and keeps its parameters only.
		kept := group(alike[0].Name) != "p" || symbol.Of(nameOf(g)).IsGreek() && !r.isModelled(g)
		rival := slices.ContainsFunc(p.Args[1].Args, func(own *expr.Expr) bool { return letterOf(own) == letterOf(g) })
		if kept && !rival {
			given = append(given, g)
		}
	}
	return expr.ProbOf(alike[0].Name, p.Args[0].Args, given)
}

// mean resolves a mean under a density: by its law if it has one, and else as a sum over the table.
func (r *resolver) mean(e *expr.Expr) *expr.Expr {
	body, under := e.Args[0], e.Args[2]
	laws := r.lawsOf(under)
	if laws == nil || r.uses(finite) {
		of := under.Args[:1]
		if under.Op == expr.Prob {
			of = under.Args[0].Args
		}
		return r.value(sumOver(of, expr.Times(under, body)))
	}
	body = r.value(body).Substitute(r.derived)
	m := measure{resolver: r, density: under.Name, conditional: laws}
	m.fixed = slices.DeleteFunc(freeNames(body, under), func(name string) bool {
		return slices.ContainsFunc(laws, func(law claim.Law) bool { return nameOf(law.Of[0]) == name })
	})
	return m.mean(body)
}

// lawsOf returns the law of a density of one variable, at that variable, or nil.
func (r *resolver) lawsOf(density *expr.Expr) []claim.Law {
	if density.Op == expr.Density && isVariable(density.Args[0]) {
		return []claim.Law{{Of: density.Args[:1], Value: density.Args[1], Span: density.Args[1].Span}}
	}
	if density.Op != expr.Prob || len(density.Args[0].Args) != 1 {
		return nil
	}
	law := r.stated(density)
	if law == nil || law.Unnormalised {
		return nil
	}
	at := *law
	at.Of, at.Value = density.Args[0].Args, instance(*law, density)(law.Value)
	if at.Of[0].Op == expr.Member && at.Of[0].Args[0].Op != expr.Sym {
		at = *law
	}
	return []claim.Law{at}
}
