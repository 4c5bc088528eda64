package prob

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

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
}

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

// together reports whether some density has the same stem under two names, and whether one is then on each side of its bar.
func (t *table) together(stem string) (together, acrossBothWays bool) {
	var firsts []string
	for _, p := range t.densities {
		var names []string
		for _, v := range variablesIn(slices.Concat(p.Args[0].Args, p.Args[1].Args)) {
			if isVariable(v) && stemOf(v) == stem && !slices.Contains(names, nameOf(rootOf(v))) {
				names = append(names, nameOf(rootOf(v)))
			}
		}
		if len(names) > 1 {
			together = true
			if len(p.Args[0].Args) == 1 && !slices.Contains(firsts, names[0]) {
				firsts = append(firsts, names[0])
			}
		}
	}
	return together, len(firsts) > 1
}

// idOf returns the name in the table of the variable of an argument. X, x and x′ are one unless a density has two of them.
// In a kernel that stands both ways round, π(x | x′) and π(x′ | x), they are one again: the place tells them apart.
func (t *table) idOf(e *expr.Expr) string {
	v := e.Variable()
	id := stemOf(v)
	if together, kernel := t.together(id); together && !kernel {
		id = nameOf(rootOf(v))
	}
	if isVariable(v) && v.Op != expr.Sym {
		return id + "#" + strconv.Itoa(len(v.Indices()))
	}
	return id
}

func stemOfID(v *claim.Variable) string {
	name, _, _ := strings.Cut(v.Name, "#")
	return stemOf(expr.Name(name))
}

func isFamily(v *claim.Variable) bool { return strings.Contains(v.Name, "#") }

// variable returns the variable of an argument, which it adds to the table if need be.
func (t *table) variable(e *expr.Expr) *claim.Variable {
	id := t.idOf(e)
	if t.variables[id] == nil {
		t.variables[id] = &claim.Variable{Name: id, Parents: map[string][]claim.Parent{}}
		t.order = append(t.order, t.variables[id])
		t.giveValues(t.variables[id], e)
	}
	return t.variables[id]
}

// whole writes x as x₁, …, x_N where the step has its members, and the data as the members that are observed.
func (t *table) whole(list []*expr.Expr) (all []*expr.Expr) {
	for _, e := range list {
		member := t.members[stemOf(e)]
		if isDataName(e.Name) && member == nil && len(t.members) == 1 {
			for _, only := range t.members {
				member = only
			}
		}
		if e.Op != expr.Sym || member == nil || len(member.Indices()) != 1 {
			all = append(all, e)
		} else if first, last := t.rangeOfFamily(member); first == nil {
			all = append(all, e)
		} else {
			all = append(all, memberAt(member, first), expr.New(expr.Dots), memberAt(member, last))
		}
	}
	return all
}

func memberAt(member, index *expr.Expr) *expr.Expr {
	if member.Op == expr.Entry {
		return member.With(member.Args[0], index)
	}
	return member.With(index)
}

// rangeOfFamily returns the range of some sum or product over the members of a family, if there is one.
func (t *table) rangeOfFamily(member *expr.Expr) (first, last *expr.Expr) {
	t.walk(func(e *expr.Expr) {
		if (e.Op == expr.Product || e.Op == expr.Sum) && e.Args[1].Op == expr.Num && e.Bound() != "" && e.Args[0].Any(func(n *expr.Expr) bool { return expr.Equal(n, memberAt(member, e.Var)) }) {
			first, last = expr.Int(1), e.Args[2]
			if e.Args[1].IsInt(0) {
				first = e.Args[1]
			}
		}
	})
	return first, last
}

// outcomes rewrites a list of arguments, with each run of members as a Build.
func (t *table) outcomes(list []*expr.Expr) (all []*expr.Expr) {
	list = t.whole(list)
	for i := 0; i < len(list); i++ {
		if list[i].Op != expr.Dots {
			all = append(all, t.outcome(list[i]))
			continue
		}
		if i == 0 || i+1 == len(list) {
			refuse("dots: the list has no first and last member to go by")
		}
		// The members before the dots that count up or down to them are part of the run.
		start, end := i-1, i+1
		for start > 0 && areNeighbours(list[start-1], list[start]) {
			start--
		}
		for end+1 < len(list) && areNeighbours(list[end], list[end+1]) {
			end++
		}
		all, i = append(all[:len(all)-(i-start)], t.run(list[start], list[end])), end
	}
	return all
}

func areNeighbours(a, b *expr.Expr) bool {
	if a, b = a.Variable(), b.Variable(); !isVariable(a) || a.Op == expr.Sym || a.Op != b.Op || stemOf(a) != stemOf(b) || len(a.Indices()) != 1 {
		return false
	}
	return expr.Equal(a.Indices()[0].Moved(1), b.Indices()[0].Moved(0)) || expr.Equal(a.Indices()[0].Moved(-1), b.Indices()[0].Moved(0))
}

func (t *table) outcome(e *expr.Expr) *expr.Expr {
	v, value := e.Variable(), e
	if e != v {
		value = e.Args[1]
	}
	var indices []*expr.Expr
	if isVariable(v) {
		indices = v.Indices()
	}
	return claim.Outcome(t.variable(e).Name, t.value(value), indices...)
}

// run returns the members from a to b, which differ in one index.
func (t *table) run(a, b *expr.Expr) *expr.Expr {
	index := t.fresh(`\iota''`, expr.ScalarShape(), expr.Integer|expr.Positive)
	var first, last *expr.Expr
	var shared func(a, b *expr.Expr, isIndex bool) *expr.Expr
	shared = func(a, b *expr.Expr, isIndex bool) *expr.Expr {
		switch {
		case expr.Equal(a, b):
			return a
		case isIndex && (first == nil || expr.Equal(first, a) && expr.Equal(last, b)):
			first, last = a, b
			return index
		case !expr.Equal(a.With(), b.With()) || len(a.Args) != len(b.Args):
			refuse("dots: the list shows no single running index")
		}
		args := make([]*expr.Expr, len(a.Args))
		for i := range args {
			args[i] = shared(a.Args[i], b.Args[i], a.Op == expr.Member || a.Op == expr.Entry && i > 0)
		}
		return a.With(args...)
	}
	pattern := shared(a, b, false)
	if first == nil {
		return t.outcome(a)
	}
	from, fromBy := first.Offset()
	to, toBy := last.Offset()
	if to == nil && from != nil || expr.Equal(from, to) && toBy < fromBy {
		first, last = last, first
	}
	t.lieBefore(last)
	return expr.Bind(expr.Build, index, t.outcome(pattern), first, last)
}

// lieBefore keeps the free indices of the step below the end of a run, if that is the length of a whole sequence.
func (t *table) lieBefore(end *expr.Expr) {
	if end.Op != expr.Sym || !symbol.Of(end.Name).IsCapital() && end.Name != "n" {
		return
	}
	var terms []*expr.Expr
	free := expr.Free(t.p.Left, t.p.Right)
	t.eachList(func(list []*expr.Expr) {
		for _, v := range variablesIn(list) {
			for _, name := range expr.Free(v.Indices()[:len(v.Indices())*btoi(isVariable(v))]...) {
				if name != end.Name && slices.Contains(free, name) && !symbol.Of(name).IsCapital() && !slices.Contains(namesOf(terms), name) {
					terms = append(terms, expr.Name(name))
				}
			}
		}
	})
	if len(terms) > 0 && slices.Contains(free, end.Name) {
		t.tie(end, expr.Plus(append(terms, t.fresh(`\check{`+end.Name+"}", expr.ScalarShape(), expr.Integer|expr.Positive))...))
	}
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
	if _, kernel := t.together(stemOf(g.Variable())); kernel && slices.ContainsFunc(p.Args[0].Args, func(v *expr.Expr) bool { return stemOf(v.Variable()) == stemOf(g.Variable()) }) {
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
		return g.Op == expr.Event && isParameter(g) || g.Op == expr.Sym && isParameter(g) && slices.ContainsFunc(all, func(other *expr.Expr) bool {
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

// sum rewrites a sum or an integral over the values of some variables.
func (t *table) sum(e, body *expr.Expr) *expr.Expr {
	list := []*expr.Expr{e.Var}
	if e.Var.Op == expr.Tuple {
		list = e.Var.Args
	}
	if e.Op == expr.Integral && t.hasOwnLimits(e) {
		if t.p.Any(func(n *expr.Expr) bool {
			return (n.Op == expr.Deriv || n.Op == expr.Limit) && expr.Plus(e.Args[1:]...).Mentions(n.Var.Name)
		}) {
			refuse("integral: a few points cannot stand for one whose limits move")
		}
		upTo := func(end *expr.Expr) *expr.Expr {
			if end.Has(expr.Infinity) {
				return expr.Int(int64(btoi(end.Op != expr.Neg)))
			}
			return expr.Fn(expr.Indicator, &expr.Expr{Op: expr.Event, Name: `\le`, Args: []*expr.Expr{e.Var, t.value(end)}})
		}
		body = expr.Times(expr.Minus(upTo(e.Args[2]), upTo(e.Args[1])), body)
	}
	if own := t.variableAt(e.Var, e.Args[0]); own != nil {
		return expr.Bind(expr.Sum, claim.Outcome(t.variable(own).Name, e.Var, own.Indices()...), body, expr.Absent(), expr.Absent())
	}
	return expr.Bind(expr.Sum, expr.New(expr.Tuple, t.outcomes(list)...), body, expr.Absent(), expr.Absent())
}

// variableAt returns the Z of an event Z = k in body, or nil.
func (t *table) variableAt(k, body *expr.Expr) (found *expr.Expr) {
	body.Walk(func(n *expr.Expr) bool {
		if n.Op != expr.Prob {
			return true
		}
		for _, e := range slices.Concat(n.Args[0].Args, n.Args[1].Args) {
			if e != e.Variable() && expr.Equal(e.Args[1], k) && isVariable(e.Args[0]) {
				found = cmp.Or(found, e.Args[0])
			}
		}
		return false
	})
	return found
}

// hasOwnLimits reports whether the limits of an integral are more than the ends of its variable's support.
func (t *table) hasOwnLimits(e *expr.Expr) bool {
	return e.Args[1].Op != expr.None && (!e.Args[1].IsConstant() || !e.Args[2].IsConstant() || t.p.Any(func(other *expr.Expr) bool {
		return other.Op == expr.Integral && other.Args[1].Op != expr.None && stemOf(other.Var) == stemOf(e.Var) && !slices.EqualFunc(other.Args[1:], e.Args[1:], expr.Equal)
	}))
}
