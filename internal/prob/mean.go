package prob

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// The functions here find the density that a moment is taken under.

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
		if bound = append(slices.Clip(bound), e.Var); e.Var.Op == expr.Tuple {
			bound = append(bound, e.Var.Args...)
		}
	case e.Op == expr.Expect && e.Args[2].Op == expr.Prob:
		bound = slices.Concat(bound, e.Args[2].Args[0].Args)
	}
	for _, a := range args {
		eachFree(a, bound, visit)
	}
}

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
		conditioned := func(v *expr.Expr) bool { return isIn(given, v) }
		if of = slices.DeleteFunc(of, conditioned); slices.ContainsFunc(of, func(v *expr.Expr) bool { return !isIn(outside, v) }) && len(r.densities) > 0 {
			of = slices.DeleteFunc(of, func(v *expr.Expr) bool { return isIn(outside, v) && !symbol.Of(nameOf(v)).IsCapital() })
		}
	}
	if len(of) == 0 {
		return nil
	}
	return r.likeOthers(expr.ProbOf(name, of, given))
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

// lawsOf returns the law of a density of one variable, at that variable, or that of each member of a run, or nil.
func (r *resolver) lawsOf(density *expr.Expr) []claim.Law {
	if density.Op == expr.Density && isVariable(density.Args[0]) {
		return []claim.Law{{Of: density.Args[:1], Value: density.Args[1], Span: density.Args[1].Span}}
	}
	if density.Op != expr.Prob || len(density.Args[0].Args) != 1 && (len(namesOf(density.Args[0].Args)) != 1 || !density.Args[0].Has(expr.Dots)) {
		return nil
	}
	law := r.stated(density)
	if law == nil || law.Unnormalised {
		return nil
	}
	if len(density.Args[0].Args) > 1 {
		if len(law.Of) > 1 || law.Of[0].Op != expr.Member {
			return nil
		}
		return []claim.Law{*law}
	}
	at := *law
	at.Of, at.Value = density.Args[0].Args, instance(*law, density)(law.Value)
	if at.Of[0].Op == expr.Member && at.Of[0].Args[0].Op != expr.Sym {
		at = *law
	}
	return []claim.Law{at}
}
