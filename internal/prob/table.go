package prob

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// tailLength is how many terms after the first stand for all those of an endless sum.
const tailLength = 2

// A table gives the variables of a step a few values each, and rewrites its probabilities in terms of those.
type table struct {
	*resolver
	variables claim.Table
	// order lists the variables as they were met, and members holds one member of each family.
	order   []*claim.Variable
	members map[string]*expr.Expr
	// modelled holds, for each density, the variables that it is of or sums over. Any other condition is a parameter.
	modelled map[string][]string
	// first holds each variable as it was first met, and sharings how each stem is shared.
	first    map[*claim.Variable]*expr.Expr
	sharings map[string]sharing
}

// A sharing says how the names of one stem, such as x and x′, meet in the densities of a step.
type sharing uint8

const (
	// together: some density has two of them.
	together sharing = iota + 1
	// inKernel: they stand across a bar both ways round, as in π(x | x′) and π(x′ | x).
	inKernel
)

func rootOf(v *expr.Expr) *expr.Expr {
	if v = v.Variable(); v.Op == expr.Entry && isVariable(v) {
		return v.Args[0]
	}
	return v
}

// stemOf returns a name that X, x, x′ and xᵢ share.
func stemOf(v *expr.Expr) string {
	if !isVariable(v) {
		return v.String()
	}
	name := symbol.Of(rootOf(v).Name)
	name.Primes = 0
	return name.Capital().Key()
}

func letterOf(e *expr.Expr) string {
	if !isVariable(e.Variable()) {
		return ""
	}
	return symbol.Of(rootOf(e).Name).Letter()
}

func (r *resolver) table() *table {
	if r.tabled == nil {
		t := &table{resolver: r, variables: claim.Table{}, members: map[string]*expr.Expr{}, modelled: map[string][]string{}}
		t.first, t.sharings = map[*claim.Variable]*expr.Expr{}, map[string]sharing{}
		t.shareStems()
		r.tabled, r.opaque = t, true
		t.survey()
	}
	return r.tabled
}

func (t *table) survey() {
	t.eachList(func(list []*expr.Expr) {
		for _, v := range variablesIn(list) {
			if isVariable(v) && v.Op != expr.Sym && t.members[stemOf(v)] == nil {
				t.members[stemOf(v)] = v
			}
		}
	})
	for _, p := range t.densities {
		for _, e := range t.whole(p.Args[0].Args) {
			if e.Op != expr.Dots {
				t.modelled[group(p.Name)] = append(t.modelled[group(p.Name)], t.variable(e).Name)
			}
		}
	}
	// A condition that another density of the step is of, or that is summed over, is a variable too, unless it is a parameter of all.
	for _, p := range t.densities {
		for _, e := range t.whole(p.Args[1].Args) {
			if e.Op != expr.Dots && t.variables[t.idOf(e)] != nil && !symbol.Of(nameOf(e)).IsGreek() {
				t.modelled[group(p.Name)] = append(t.modelled[group(p.Name)], t.idOf(e))
			}
		}
	}
}

// eachList visits what each density is of, and what it is given.
func (t *table) eachList(visit func([]*expr.Expr)) {
	for _, p := range t.densities {
		visit(p.Args[0].Args)
		visit(p.Args[1].Args)
	}
}

// shareStems finds how the names of each stem meet.
func (t *table) shareStems() {
	leading := map[string]string{}
	for _, p := range t.densities {
		firsts := map[string]string{}
		for _, v := range variablesIn(slices.Concat(p.Args[0].Args, p.Args[1].Args)) {
			if !isVariable(v) {
				continue
			}
			stem, name := stemOf(v), nameOf(rootOf(v))
			if firsts[stem] = cmp.Or(firsts[stem], name); name == firsts[stem] {
				continue
			}
			t.sharings[stem] = max(t.sharings[stem], together)
			if len(p.Args[0].Args) > 1 {
				continue
			}
			if leading[stem] = cmp.Or(leading[stem], firsts[stem]); leading[stem] != firsts[stem] {
				t.sharings[stem] = inKernel
			}
		}
	}
}

// idOf returns the name in the table of the variable of an argument. X, x and x′ are one unless a density has two of them.
// In a kernel they are one again: the place tells them apart.
func (t *table) idOf(e *expr.Expr) string {
	v := e.Variable()
	id := stemOf(v)
	if t.sharings[id] == together {
		id = nameOf(rootOf(v))
	}
	if isVariable(v) && v.Op != expr.Sym {
		return id + "[" + strconv.Itoa(len(v.Indices())) + "]"
	}
	return id
}

func isFamily(v *claim.Variable) bool { return v.Family }

// variable returns the variable of an argument, which it adds to the table if need be.
func (t *table) variable(e *expr.Expr) *claim.Variable {
	id := t.idOf(e)
	if t.variables[id] == nil {
		v := e.Variable()
		t.variables[id] = &claim.Variable{Name: id, Family: isVariable(v) && v.Op != expr.Sym, Parents: map[string][]claim.Parent{}}
		t.first[t.variables[id]] = v
		t.order = append(t.order, t.variables[id])
		t.giveValues(t.variables[id], e)
	}
	return t.variables[id]
}

// probability rewrites a probability that no law settles.
func (t *table) probability(p *expr.Expr) *expr.Expr {
	t.unknowns++
	t.offered |= lawless
	of := t.outcomes(p.Args[0].Args)
	var variables, params []*expr.Expr
	given := t.whole(t.aliased(p))
	for i, g := range given {
		like := g
		if g.Op == expr.Dots && i > 0 {
			like = given[i-1]
		}
		if t.isVariableOf(p, like) {
			variables = append(variables, g)
		} else if g.Op != expr.Dots {
			params = append(params, g)
		}
	}
	all, seen := t.outcomes(variables), map[string]int{}
	for _, g := range t.parametersOf(p, params) {
		slot := letterOf(g)
		if g.Op == expr.Event {
			g = g.Args[1]
		}
		seen[slot]++
		all = append(all, claim.Parameter(slot+strconv.Itoa(seen[slot]), t.value(g)))
	}
	return expr.ProbOf(group(p.Name), of, all)
}

// isVariableOf reports whether a condition of p is a variable of its table.
func (t *table) isVariableOf(p, g *expr.Expr) bool {
	if t.sharings[stemOf(g.Variable())] == inKernel && slices.ContainsFunc(p.Args[0].Args, func(v *expr.Expr) bool { return stemOf(v.Variable()) == stemOf(g.Variable()) }) {
		return false
	}
	return slices.Contains(t.modelled[group(p.Name)], t.idOf(g))
}

// parametersOf returns the parameters of p. In the reading where they are left out at will, these are the ones of the whole step.
func (t *table) parametersOf(p *expr.Expr, own []*expr.Expr) []*expr.Expr {
	// With fewer densities, leaving a condition out is all that the step would say.
	const least = 3
	var all []*expr.Expr
	uneven := false
	for _, other := range t.densities {
		for _, g := range t.whole(other.Args[1].Args) {
			if group(other.Name) == group(p.Name) && g.Op != expr.Dots && !t.isVariableOf(other, g) && !slices.ContainsFunc(all, func(known *expr.Expr) bool { return expr.Equal(known, g) }) {
				all, uneven = append(all, g), uneven || !slices.ContainsFunc(own, func(known *expr.Expr) bool { return expr.Equal(known, g) })
			}
		}
	}
	isParameter := func(g *expr.Expr) bool { return symbol.Of(nameOf(g)).IsGreek() }
	if len(t.densities) < least && t.p.Model.Supposed.Kind == claim.General && !slices.ContainsFunc(all, isParameter) || !uneven && t.options&idleGivens == 0 || !t.uses(idleGivens) && t.p.Model.Supposed.Kind == claim.General {
		return own
	}
	hasRival := func(g *expr.Expr) bool {
		return g.Op == expr.Event && (isParameter(g) || g.Args[1].IsConstant()) || g.Op == expr.Sym && isParameter(g) && slices.ContainsFunc(all, func(other *expr.Expr) bool {
			return other.Op == expr.Sym && other.Name != g.Name && letterOf(other) == letterOf(g)
		})
	}
	kept := slices.DeleteFunc(slices.Clone(own), func(g *expr.Expr) bool { return !hasRival(g) })
	return append(kept, slices.DeleteFunc(all, func(g *expr.Expr) bool { return g.Op != expr.Sym || hasRival(g) || !isParameter(g) })...)
}

// aliased returns the conditions of p, with a name for the data replaced by the variables that only the other side has.
func (t *table) aliased(p *expr.Expr) []*expr.Expr {
	given := p.Args[1].Args
	if len(given) != 1 || !isDataName(nameOf(given[0])) || t.p.Right.Mentions(given[0].Name) || len(t.whole(given)) > 1 {
		return given
	}
	var data []*expr.Expr
	t.p.Right.Walk(func(n *expr.Expr) bool {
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
