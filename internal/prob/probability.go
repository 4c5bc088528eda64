package prob

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// stated returns the law that the note gives for exactly the variables and conditions of p, or nil. It prefers a normalised one.
func (r *resolver) stated(p *expr.Expr) *claim.Law {
	density, of, given := p.Name, namesOf(p.Args[0].Args), namesOf(p.Args[1].Args)
	var found *claim.Law
	for i, law := range r.p.Model.Laws {
		if group(law.Name) != group(density) || !slices.Equal(namesOf(law.Of), of) || instance(law, p) == nil {
			continue
		}
		own := namesOf(law.Given)
		fits := subset(own, given) && subset(given, own) && (len(law.Given) == len(p.Args[1].Args) || !slices.Contains(given, of[0]))
		parents := parentsOf(law)
		// The law of x may leave a random parent out of its notation. A value for p(x) that is free of it is the marginal.
		marginal := r.p.Relation == claim.Equal && !r.p.Right.HasChance() && slices.ContainsFunc(r.random(density, parents), func(name string) bool {
			return !slices.Contains(given, name) && !slices.Contains(freeNames(r.p.Right), name)
		})
		if premise := r.premise(density, of[0]); (!fits || marginal) && premise != nil && premise.Span == law.Span && !slices.Contains(own, of[0]) && !slices.Contains(given, of[0]) {
			idle := !slices.ContainsFunc(given, func(name string) bool {
				return !slices.Contains(parents, name) && (!r.isParameter(name) && r.premise(density, name) == nil || slices.Contains(r.ancestors(density, []string{name}), of[0]))
			})
			fits = idle && (subset(r.random(density, parents), given) || r.uses(implicitParents))
		}
		if fits && (found == nil || found.Unnormalised) {
			found = &r.p.Model.Laws[i]
		}
	}
	return found
}

// probability resolves p(of | given). If scaled is set, a factor that is free of the variables may be left out.
func (r *resolver) probability(p *expr.Expr, scaled bool) *expr.Expr {
	if len(r.p.Model.Laws) > 0 {
		r.offered |= lawless
	}
	var e *expr.Expr
	if law := r.stated(p); law != nil {
		if e = r.factor(*law, p); law.Unnormalised && r.p.Relation == claim.Equal {
			r.opaque = true
			if v := law.Of[0]; len(law.Of) > 1 || v.Op != expr.Sym || !e.Mentions(v.Name) || p.Has(expr.Event) {
				e = nil
			} else {
				e = over(e, expr.Bind(expr.Integral, v, e, expr.Absent(), expr.Absent()))
			}
		}
	} else if e = r.byBayes(p, scaled); e == nil || e.Has(expr.Integral) {
		if normal := r.gaussian(p); normal != nil {
			e = r.density(p.Args[0].Args[0], normal)
		}
	}
	if e == nil {
		return r.table().probability(p)
	}
	return e
}

// factor returns the density that a law gives its variable, as p writes that. For a whole family it is their product.
func (r *resolver) factor(law claim.Law, p *expr.Expr) *expr.Expr {
	of, e, uses := law.Of[0].Variable(), law.Value, p.Args[0].Args
	if law.Of[0] != of && e.Op == expr.Distribution {
		of = law.Of[0].Args[1]
	}
	if len(law.Of) == 2 {
		of = expr.New(expr.Tuple, law.Of...)
	}
	if e.Op == expr.Distribution {
		e = expr.New(expr.Density, of, e)
	}
	e = r.value(instance(law, p)(e))
	single := len(uses) > 0 && uses[0].Variable().Op == expr.Member && !p.Args[0].Has(expr.Dots)
	if of.Op != expr.Member || of.Args[0].Op != expr.Sym || single || len(law.Of) > 1 {
		return e
	}
	index := of.Args[0]
	if p.Args[0].Has(expr.Dots) && uses[0].Op == expr.Member && uses[len(uses)-1].Op == expr.Member {
		return expr.Bind(expr.Product, index, e, uses[0].Args[0], uses[len(uses)-1].Args[0])
	}
	for _, h := range r.p.Hypotheses {
		if h.Relation == claim.LessEq && h.Left.Op == expr.Sym && h.Left.Name == index.Name {
			return expr.Bind(expr.Product, index, e, expr.Int(1), h.Right)
		}
	}
	var last *expr.Expr
	for _, part := range r.p.Exprs() {
		part.Walk(func(n *expr.Expr) bool {
			if (n.Op == expr.Sum || n.Op == expr.Product) && n.Args[1].IsInt(1) && n.Args[0].Mentions(of.Name) {
				last = n.Args[2]
			}
			return true
		})
	}
	if last == nil {
		refuse("no stated distribution: the note does not say how many " + expr.Unicode(of) + " there are")
	}
	return expr.Bind(expr.Product, index, e, expr.Int(1), last)
}

// byBayes returns p(of, given) / p(given) from the premises, or nil.
func (r *resolver) byBayes(p *expr.Expr, scaled bool) *expr.Expr {
	of, given := r.observed(p, p.Args[0].Args), r.observed(p, p.Args[1].Args)
	if len(of) == 0 || len(r.random(p.Name, of)) < len(of) || slices.ContainsFunc(of, func(name string) bool { return slices.Contains(given, name) }) || slices.ContainsFunc(given, func(name string) bool { return r.premise(p.Name, name) == nil && !r.isParameter(name) }) {
		return nil
	}
	given = r.random(p.Name, given)
	above, below := r.joint(p, slices.Concat(of, given)), r.joint(p, given)
	switch {
	case above == nil || below == nil:
		return nil
	case len(given) == 0 || scaled:
		return above
	}
	return over(above, below)
}

// observed returns the variables of args. A name that the model does not have, such as 𝒟, stands for its data.
func (r *resolver) observed(p *expr.Expr, args []*expr.Expr) []string {
	names, all := namesOf(args), namesOf(slices.Concat(p.Args[0].Args, p.Args[1].Args))
	unknown := func(name string) bool {
		return len(r.random(p.Name, []string{name})) == 0 && !r.isParameter(name) || r.premise(p.Name, name) == nil && r.derived[name] == nil && isDataName(name) && !r.isParameter(name)
	}
	if !slices.ContainsFunc(names, unknown) {
		return names
	}
	var data []string
	for _, law := range r.premises {
		name := nameOf(law.Of[0])
		if group(law.Name) == group(p.Name) && !r.isParameter(name) && !slices.Contains(all, name) && slices.ContainsFunc(parentsOf(law), func(parent string) bool { return slices.Contains(all, parent) }) {
			data = append(data, name)
		}
	}
	i := slices.IndexFunc(names, unknown)
	if len(data) != 1 || !isDataName(names[i]) && !strings.EqualFold(names[i], data[0]) {
		return names
	}
	names[i] = data[0]
	return names
}

func isDataName(name string) bool {
	return slices.Contains([]string{"D", `\mathcal{D}`, `\mathrm{data}`, `\mathcal{X}`, `\mathcal{Y}`}, name)
}

// usesOf parts a list into the arguments that are of one variable or family, with the dots between them, and the rest.
func usesOf(name string, list []*expr.Expr) (own, others []*expr.Expr) {
	for i, e := range list {
		if nameOf(e) == name || e.Op == expr.Dots && i > 0 && nameOf(list[i-1]) == name {
			own = append(own, e)
		} else {
			others = append(others, e)
		}
	}
	return own, others
}

// joint returns the density of some variables, with their other ancestors integrated out, or nil.
func (r *resolver) joint(p *expr.Expr, names []string) *expr.Expr {
	var factors []*expr.Expr
	var hidden, plated []*claim.Law
	for _, name := range r.ancestors(p.Name, names) {
		law := r.premise(p.Name, name)
		switch {
		case law == nil && (r.derived[name] != nil || slices.Contains(names, name)):
			return nil
		case law == nil:
			continue
		case !slices.Contains(names, name) && law.Of[0].Op == expr.Member && law.Value.Op == expr.Distribution && !law.Value.Mentions(law.Of[0].Name):
			plated = append(plated, law)
			continue
		case !slices.Contains(names, name):
			if law.Of[0].Op != expr.Sym || r.p.Symbols[name].Traits.Has(expr.Integer) && law.Value.Op != expr.Distribution {
				return nil
			}
			hidden = append(hidden, law)
		}
		own, others := usesOf(name, slices.Concat(p.Args[0].Args, p.Args[1].Args))
		if !slices.Contains(names, name) {
			own = nil
		}
		// What is integrated out takes every value, whatever p says of it.
		others = slices.DeleteFunc(others, func(e *expr.Expr) bool {
			return r.premise(p.Name, nameOf(e)) != nil && !slices.Contains(names, nameOf(e))
		})
		use := expr.ProbOf(p.Name, own, others)
		// Two members of one family have no joint law here, and a chain has none of one member.
		if len(own) > 1 && !use.Args[0].Has(expr.Dots) || slices.Contains(namesOf(law.Given), name) || instance(*law, use) == nil {
			return nil
		}
		r.opaque = r.opaque || law.Unnormalised && r.p.Relation == claim.Equal
		factors = append(factors, r.factor(*law, use))
	}
	// One member does not account for the factors of all its family's children.
	for _, v := range variablesIn(slices.Concat(p.Args[0].Args, p.Args[1].Args)) {
		own, _ := usesOf(nameOf(v), slices.Concat(p.Args[0].Args, p.Args[1].Args))
		if v.Op == expr.Member && len(own) == 1 && slices.Contains(names, nameOf(v)) && r.premise(p.Name, nameOf(v)) != nil && slices.ContainsFunc(factors, func(f *expr.Expr) bool { return f.Op == expr.Product && f.Mentions(v.Name) }) {
			return nil
		}
	}
	for _, law := range plated {
		has := func(e *expr.Expr) bool { return e.Mentions(law.Of[0].Name) }
		child := slices.IndexFunc(factors, has)
		if child < 0 || slices.ContainsFunc(factors[child+1:], has) {
			return nil
		}
		if factors[child] = r.withoutMember(factors[child], *law); factors[child] == nil {
			return nil
		}
	}
	e := expr.Times(factors...)
	// A variable is integrated out before its parents are.
	depth := func(law *claim.Law) int { return len(r.ancestors(p.Name, namesOf(law.Of))) }
	slices.SortStableFunc(hidden, func(a, b *claim.Law) int { return depth(b) - depth(a) })
	for _, law := range hidden {
		if law.Value.Op == expr.Distribution {
			e = r.overSupport(e, law.Of[0], law.Value)
		} else {
			e = expr.Bind(expr.Integral, law.Of[0], e, expr.Absent(), expr.Absent())
		}
	}
	return e
}
