package prob

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/symbol"
)

// A network holds the laws that define the model: the first for each variable, if it makes no circle.
// The later ones are results that the note has reached.
type network struct {
	premises []claim.Law
	// factorisations holds the laws that are products of other densities, and conditionals what each of the rest depends on.
	factorisations []claim.Law
	conditionals   []*expr.Expr
	// lawful holds the variables that have a named distribution, even in a reading that ignores it.
	lawful []*expr.Expr
}

// group returns the name under which densities belong to one model.
func group(name string) string {
	if name == "" || name == `\pi` {
		return "p"
	}
	return name
}

// nameOf returns the variable that an argument of a density speaks of. A family and the list of its members are one.
func nameOf(e *expr.Expr) string {
	if e = e.Variable(); e.Op != expr.Sym && e.Op != expr.Member {
		return e.String()
	}
	return symbol.Ungrouped(e.Name)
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
	var room [24]string
	var bound [8]string
	names := room[:0]
	for _, e := range exprs {
		names = appendFreeNames(names, bound[:0], e)
	}
	return append([]string(nil), names...)
}

func appendFreeNames(names, bound []string, e *expr.Expr) []string {
	if name := symbol.Ungrouped(e.Name); (e.Op == expr.Sym || e.Op == expr.Member) && !slices.Contains(bound, name) && !slices.Contains(names, name) {
		names = append(names, name)
	}
	for i, a := range e.Args {
		if i == 0 && e.Var != nil && (e.Op == expr.Average || e.Var.Op == expr.Sym) {
			names = appendFreeNames(names, append(bound, symbol.Ungrouped(e.Var.Name)), a)
		} else {
			names = appendFreeNames(names, bound, a)
		}
	}
	return names
}

func (r *resolver) connect() {
	laws := r.p.Model.Laws
	r.p.Model.Laws = nil
	for _, law := range laws {
		if law.Value.HasChance() {
			r.factorisations = append(r.factorisations, law)
			continue
		}
		if r.options&lawless == 0 {
			r.p.Model.Laws = append(r.p.Model.Laws, law)
		}
		if law.Value.Op == expr.Distribution {
			r.lawful = append(r.lawful, variablesIn(law.Of)...)
		}
		known := slices.ContainsFunc(r.conditionals, func(p *expr.Expr) bool { return nameOf(p.Args[0].Args[0]) == nameOf(law.Of[0]) })
		if len(law.Of) == 1 && !known && group(law.Name) == "p" {
			r.conditionals = append(r.conditionals, claim.Conditional(law.Of[0], append(slices.Clip(law.Given), law.Value)...))
		}
	}
	if r.options&lawless != 0 {
		r.p.Model.Moments, r.p.Model.Random = nil, slices.Concat(r.p.Model.Random, namesOf(r.lawful))
	}
	for _, law := range r.unpaired(r.p.Model.Laws) {
		if len(law.Of) != 1 {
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

// unpaired gives each law of a pair as two.
func (r *resolver) unpaired(laws []claim.Law) (all []claim.Law) {
	for _, law := range laws {
		if len(law.Of) != 2 || law.Value.Op != expr.Distribution || familyOf(law.Value).Support != lexicon.Pair {
			all = append(all, law)
			continue
		}
		first, second := law, law
		first.Of, first.Given, second.Of = law.Of[:1], slices.Concat(law.Of[1:], law.Given), law.Of[1:]
		first.Value, second.Value = r.parts(law.Value, law.Of[1])
		all = append(all, first, second)
	}
	return all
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
			op := expr.Zeros
			if other == part {
				op = expr.Identity
			}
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
