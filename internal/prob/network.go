package prob

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// A network holds the laws that define the model: the first for each variable, if it makes no circle.
// The later ones are results that the note has reached.
type network struct{ premises []claim.Law }

// group returns the name under which densities belong to one model.
func group(name string) string {
	if name == "" || name == `\pi` {
		return "p"
	}
	return name
}

// nameOf returns the variable that an argument of a density speaks of. A family and the list of its members are one.
func nameOf(e *expr.Expr) string {
	if e.Op == expr.Event && e.Name == "=" {
		e = e.Args[0]
	}
	if e.Op != expr.Sym && e.Op != expr.Member {
		return e.String()
	}
	return plain(e.Name)
}

func plain(name string) string {
	if inner, ok := strings.CutPrefix(name, "{"); ok {
		return strings.TrimSuffix(inner, "}")
	}
	return name
}

func namesOf(exprs []*expr.Expr) []string {
	var names []string
	for _, e := range exprs {
		if e.Op != expr.Dots && !slices.Contains(names, nameOf(e)) {
			names = append(names, nameOf(e))
		}
	}
	return names
}

// freeNames returns the variables that exprs depend on.
func freeNames(exprs ...*expr.Expr) []string {
	var names []string
	var visit func(e *expr.Expr, bound []string)
	visit = func(e *expr.Expr, bound []string) {
		if name := plain(e.Name); (e.Op == expr.Sym || e.Op == expr.Member) && !slices.Contains(bound, name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
		for i, a := range e.Args {
			if i == 0 && e.Var != nil && (e.Op == expr.Average || e.Var.Op == expr.Sym) {
				visit(a, append(bound[:len(bound):len(bound)], plain(e.Var.Name)))
			} else {
				visit(a, bound)
			}
		}
	}
	for _, e := range exprs {
		visit(e, nil)
	}
	return names
}

func (r *resolver) connect() {
	if r.options&lawless != 0 {
		r.p.Model.Laws = nil
	}
	for _, law := range r.p.Model.Laws {
		if len(law.Of) != 1 || law.Value.Has(expr.Prob) {
			continue
		}
		if law.Of[0].Op == expr.Block {
			law = r.splitBlock(law)
		}
		of := law.Of[0]
		if of.Op != expr.Sym && of.Op != expr.Member {
			continue
		}
		name := nameOf(of)
		defined := r.derived[name] != nil && slices.ContainsFunc(freeNames(r.derived[name]), func(n string) bool { return r.premise(law.Name, n) != nil })
		if !defined && r.premise(law.Name, name) == nil && !slices.Contains(r.ancestors(law.Name, parentsOf(law)), name) {
			r.premises = append(r.premises, law)
		}
	}
}

// splitBlock gives a stack of variables one name, and defines each by its rows of that.
func (r *resolver) splitBlock(law claim.Law) claim.Law {
	parts := law.Of[0].Args
	if law.Of[0].Cols != 1 || slices.ContainsFunc(parts, func(e *expr.Expr) bool {
		return e.Op != expr.Sym || r.derived[e.Name] != nil || r.premise(law.Name, e.Name) != nil
	}) {
		return law
	}
	whole := r.fresh("("+strings.Join(namesOf(parts), ",")+")", r.shapeOf(law.Of[0]), 0)
	for _, part := range parts {
		selector := &expr.Expr{Op: expr.Block, Cols: len(parts)}
		for _, other := range parts {
			op := map[bool]expr.Op{true: expr.Identity, false: expr.Zeros}[other == part]
			selector.Args = append(selector.Args, &expr.Expr{Op: op, Shape: expr.Shape{Rows: r.shapeOf(part).Rows, Cols: r.shapeOf(other).Rows}})
		}
		r.derived[part.Name] = expr.Times(selector, whole)
	}
	law.Of = []*expr.Expr{whole}
	return law
}

func (n *network) premise(density, name string) *claim.Law {
	for i, law := range n.premises {
		if group(law.Name) == group(density) && nameOf(law.Of[0]) == name {
			return &n.premises[i]
		}
	}
	return nil
}

// parentsOf returns all that a law depends on, random or not.
func parentsOf(law claim.Law) []string {
	own := namesOf(law.Of)
	return slices.DeleteFunc(freeNames(append(slices.Clone(law.Given), law.Value)...), func(name string) bool { return slices.Contains(own, name) })
}

// ancestors returns names and all that their laws depend on.
func (n *network) ancestors(density string, names []string) []string {
	found := slices.Clone(names)
	for i := 0; i < len(found); i++ {
		if law := n.premise(density, found[i]); law != nil {
			for _, parent := range parentsOf(*law) {
				if !slices.Contains(found, parent) {
					found = append(found, parent)
				}
			}
		}
	}
	return found
}

// random returns those of names that have a law, or stand for something that has.
func (r *resolver) random(density string, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return r.derived[name] == nil && !slices.ContainsFunc(r.p.Model.Laws, func(l claim.Law) bool {
			return group(l.Name) == group(density) && slices.Contains(namesOf(l.Of), name)
		}) && r.premise(density, name) == nil
	})
}

// isParameter reports whether some law or defining equation depends on name.
func (r *resolver) isParameter(name string) bool {
	for _, value := range r.derived {
		if slices.Contains(freeNames(value), name) {
			return true
		}
	}
	return slices.ContainsFunc(r.premises, func(l claim.Law) bool { return slices.Contains(parentsOf(l), name) })
}

func subset(names, of []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(of, name) })
}

// stated returns the law that the note gives for exactly these variables and conditions, or nil. It prefers a normalised one.
func (r *resolver) stated(density string, of, given []string) *claim.Law {
	var found *claim.Law
	for i, law := range r.p.Model.Laws {
		if group(law.Name) != group(density) || !slices.Equal(namesOf(law.Of), of) || law.Value.Has(expr.Prob) {
			continue
		}
		own := namesOf(law.Given)
		fits := subset(own, given) && subset(given, own)
		if premise := r.premise(density, of[0]); !fits && premise != nil && premise.Span == law.Span {
			parents := parentsOf(law)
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
	args := slices.Concat(p.Args[0].Args, p.Args[1].Args)
	of, given := namesOf(p.Args[0].Args), namesOf(p.Args[1].Args)
	if len(r.p.Model.Laws) > 0 {
		r.offered |= lawless
	}
	var e *expr.Expr
	if law := r.stated(p.Name, of, given); law != nil {
		if e = r.factor(*law, p.Args[0].Args[0]); law.Unnormalised && r.p.Relation == claim.Equal {
			r.opaque = true
			if v := law.Of[0]; len(law.Of) > 1 || v.Op != expr.Sym || !e.Mentions(v.Name) {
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
		return r.arbitraryDensity(p)
	}
	values := map[string]*expr.Expr{}
	for _, a := range args {
		if a.Op == expr.Event {
			values[a.Args[0].Name] = a.Args[1]
		}
	}
	return e.Substitute(values)
}

// factor returns the density that a law gives its variable, which is written as use. For a whole family it is their product.
func (r *resolver) factor(law claim.Law, use *expr.Expr) *expr.Expr {
	of, e := law.Of[0], law.Value
	if of.Op == expr.Event {
		of = of.Args[0]
	}
	if e.Op == expr.Distribution {
		e = expr.New(expr.Density, of, e)
	}
	if e = r.value(e); of.Op != expr.Member || of.Args[0].Op != expr.Sym {
		return e
	}
	index := of.Args[0]
	if use != nil && use.Op == expr.Member && !r.p.Left.Has(expr.Dots) {
		return e.Substitute(map[string]*expr.Expr{index.Name: use.Args[0]})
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
	if len(of) == 0 || len(r.random(p.Name, of)) < len(of) || slices.ContainsFunc(given, func(name string) bool { return r.premise(p.Name, name) == nil && !r.isParameter(name) }) {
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

// joint returns the density of some variables, with their other ancestors integrated out, or nil.
func (r *resolver) joint(p *expr.Expr, names []string) *expr.Expr {
	var factors, hidden []*expr.Expr
	for _, name := range r.ancestors(p.Name, names) {
		law := r.premise(p.Name, name)
		switch {
		case law == nil && (r.derived[name] != nil || slices.Contains(names, name)):
			return nil
		case law == nil:
			continue
		case !slices.Contains(names, name):
			if law.Of[0].Op != expr.Sym || r.p.Symbols[name].Traits.Has(expr.Integer) {
				return nil
			}
			hidden = append(hidden, law.Of[0])
		}
		var use *expr.Expr
		for _, a := range slices.Concat(p.Args[0].Args, p.Args[1].Args) {
			if nameOf(a) == name {
				use = a
			}
		}
		r.opaque = r.opaque || law.Unnormalised && r.p.Relation == claim.Equal
		factors = append(factors, r.factor(*law, use))
	}
	e := expr.Times(factors...)
	for _, v := range hidden {
		e = expr.Bind(expr.Integral, v, e, expr.Absent(), expr.Absent())
	}
	return e
}

// gaussian returns the normal distribution that p has if all that it rests on is normal and affine, or nil.
func (r *resolver) gaussian(p *expr.Expr) *expr.Expr {
	if len(p.Args[0].Args) != 1 || p.Has(expr.Event, expr.Dots, expr.Member) {
		return nil
	}
	of := p.Args[0].Args[0].Substitute(r.derived)
	var written, observed []*expr.Expr
	var fixed []string
	for _, g := range p.Args[1].Args {
		value := g.Substitute(r.derived)
		law := r.premise(p.Name, nameOf(g))
		switch random := len(r.random(p.Name, freeNames(value))) > 0; {
		case law != nil && len(r.random(p.Name, parentsOf(*law))) == 0, !random && r.isParameter(nameOf(g)):
			fixed = append(fixed, nameOf(g))
		case !random:
			return nil
		default:
			written, observed = append(written, g), append(observed, value)
		}
	}
	names := r.random(p.Name, r.ancestors(p.Name, freeNames(append(observed, of)...)))
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(fixed, name) })
	degree := func(e *expr.Expr) int {
		d, polynomial := e.Degree(func(n *expr.Expr) bool { return slices.Contains(names, plain(n.Name)) })
		return map[bool]int{true: d, false: 2}[polynomial]
	}
	for _, name := range names {
		law := r.premise(p.Name, name)
		if law == nil || law.Value.Op != expr.Distribution || law.Value.Name != "normal" || degree(law.Value.Args[0]) > 1 || degree(law.Value.Args[1]) > 0 {
			return nil
		}
	}
	if degree(of) != 1 || slices.ContainsFunc(observed, func(e *expr.Expr) bool { return degree(e) != 1 }) || !r.shapeOf(of).Cols.IsInt(1) {
		return nil
	}
	m := measure{resolver: r, density: p.Name, fixed: fixed, lawsOnly: true}
	mean, covariance := m.mean(of), m.covariance(of, of)
	if len(observed) > 0 {
		stack := func(parts []*expr.Expr) *expr.Expr { return &expr.Expr{Op: expr.Block, Cols: 1, Args: parts} }
		y := stack(observed)
		gain := expr.Times(m.covariance(of, y), inverse(m.covariance(y, y)))
		mean, covariance = expr.Plus(mean, expr.Times(gain, expr.Minus(stack(written), m.mean(y)))), expr.Minus(covariance, expr.Times(gain, m.covariance(y, of)))
	}
	return &expr.Expr{Op: expr.Distribution, Name: "normal", Args: []*expr.Expr{mean, covariance}}
}
