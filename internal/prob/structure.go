package prob

import (
	"maps"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// roomFor is the most variables of a table in which each gets a third value.
const roomFor = 3

// finish settles what each variable depends on, and returns the table.
func (t *table) finish() claim.Table {
	for _, density := range slices.Sorted(maps.Keys(t.modelled)) {
		variables := slices.DeleteFunc(slices.Clone(t.order), func(v *claim.Variable) bool { return !slices.Contains(t.modelled[density], v.Name) })
		t.depend(density, variables)
	}
	for _, v := range t.order {
		v.Roomy = len(t.order) <= roomFor && !slices.ContainsFunc(t.order, isFamily)
	}
	return t.variables
}

func (t *table) depend(density string, variables []*claim.Variable) {
	switch supposed := t.p.Model.Supposed; supposed.Kind {
	case claim.Sampled, claim.Markov:
		t.dependAsSample(density, variables, supposed)
		return
	case claim.AsWritten:
		if !t.dependByFactors(density, variables, t.writtenFactors(density), nil) {
			refuse("no stated distribution: its factors make no network")
		}
		return
	}
	for _, law := range slices.Backward(t.factorisations) {
		if group(law.Name) == density && t.dependByFactors(density, variables, claim.Factors(law.Value), law.Of) {
			return
		}
	}
	if len(t.conditionals) > 1 && t.uses(byLaws) && t.dependByFactors(density, variables, t.conditionals, []*expr.Expr{}) {
		return
	}
	families := slices.DeleteFunc(slices.Clone(variables), func(v *claim.Variable) bool { return !isFamily(v) })
	if len(families) == 1 && t.isIndependent(nameOf(rootOf(t.first[families[0]]))) {
		t.dependAsSample(density, variables, claim.Structure{Kind: claim.Sampled})
		return
	}
	t.dependFreely(density, variables)
}

// dependFreely leaves some variables with no independence at all. Each depends on those before it,
// and the members of the families on one hidden cause as well.
func (t *table) dependFreely(density string, variables []*claim.Variable) {
	var before []claim.Parent
	if slices.ContainsFunc(variables, isFamily) {
		before = append(before, claim.Parent{Variable: &claim.Variable{Name: "[cause]", First: expr.Int(0), Last: expr.Int(2)}})
	}
	for _, families := range []bool{false, true} {
		for _, v := range variables {
			if isFamily(v) != families {
				continue
			}
			if v.Parents[density] = slices.Clip(before); !families {
				before = append(before, claim.Parent{Variable: v})
			}
		}
	}
}

// dependAsSample makes the members at one index independent of the others, given the variables that have no index.
// In a Markov model the state depends on the one before too, and each other member on the state alone.
func (t *table) dependAsSample(density string, variables []*claim.Variable, supposed claim.Structure) {
	plain := slices.DeleteFunc(slices.Clone(variables), isFamily)
	t.dependFreely(density, plain)
	var before []claim.Parent
	for _, v := range plain {
		before = append(before, claim.Parent{Variable: v})
	}
	same := []claim.Offset{{}}
	if supposed.Kind == claim.Markov {
		state := t.variables[t.idOf(supposed.State)]
		if !slices.Contains(variables, state) {
			t.dependFreely(density, variables)
			return
		}
		state.Parents[density] = append(slices.Clip(before), claim.Parent{Variable: state, Indices: []claim.Offset{{By: -1}}})
		before = append(before, claim.Parent{Variable: state, Indices: same})
	}
	for _, v := range variables {
		if isFamily(v) && v.Parents[density] == nil {
			v.Parents[density], v.Alike = slices.Clip(before), t.p.Model.Supposed.Kind == claim.Sampled
			if len(t.first[v].Indices()) == 1 {
				before = append(before, claim.Parent{Variable: v, Indices: same})
			}
		}
	}
}

// writtenFactors returns the densities of the step that are of one variable, those of its right side first.
func (t *table) writtenFactors(density string) (factors []*expr.Expr) {
	var seen []string
	for _, side := range []*expr.Expr{t.p.Right, t.p.Left} {
		side.Walk(func(p *expr.Expr) bool {
			if p.Op != expr.Prob || group(p.Name) != density || len(p.Args[0].Args) != 1 || p.Has(expr.Dots) {
				return true
			}
			if id := t.idOf(p.Args[0].Args[0]); !slices.Contains(seen, id) {
				factors, seen = append(factors, p), append(seen, id)
			} else if side == t.p.Right && !slices.ContainsFunc(factors, func(f *expr.Expr) bool { return expr.Equal(f, p) }) {
				factors = append(factors, p)
			}
			return true
		})
		if len(factors) > 0 {
			break
		}
	}
	return factors
}

// dependByFactors lets each variable depend on what its factor is given, and reports whether that makes a network.
// If covered is not nil, each variable of the step must be among it or in some factor.
func (t *table) dependByFactors(density string, variables []*claim.Variable, factors, covered []*expr.Expr) bool {
	if len(factors) == 0 {
		return false
	}
	var named []string
	for _, f := range factors {
		for _, v := range slices.Concat(covered, f.Args[0].Args, f.Args[1].Args) {
			named = append(named, t.idOf(v))
		}
	}
	if covered != nil && slices.ContainsFunc(variables, func(v *claim.Variable) bool { return !slices.Contains(named, v.Name) }) {
		return false
	}
	isRandom := func(e *expr.Expr) bool {
		return slices.Contains(t.modelled[density], t.idOf(e)) || slices.ContainsFunc(factors, func(f *expr.Expr) bool { return t.idOf(f.Args[0].Args[0]) == t.idOf(e) })
	}
	parents := map[*claim.Variable][]claim.Parent{}
	for _, f := range factors {
		if len(f.Args[0].Args) != 1 || f.Has(expr.Dots) {
			return false
		}
		child := t.variable(f.Args[0].Args[0])
		if parents[child] == nil {
			parents[child] = []claim.Parent{}
		}
		for _, g := range f.Args[1].Args {
			if !isRandom(g) {
				continue
			}
			parent, ok := t.parentOf(f.Args[0].Args[0].Variable(), g.Variable())
			if !ok {
				return false
			}
			if !slices.ContainsFunc(parents[child], func(known claim.Parent) bool {
				return known.Variable == parent.Variable && slices.Equal(known.Indices, parent.Indices)
			}) {
				parents[child] = append(parents[child], parent)
			}
		}
	}
	if hasCycle(parents) {
		return false
	}
	t.dependFreely(density, slices.DeleteFunc(slices.Clone(variables), func(v *claim.Variable) bool { return parents[v] != nil }))
	for v, own := range parents {
		v.Parents[density] = own
	}
	return true
}

// parentOf says how the indices of a condition follow from those of its child, if they do.
func (t *table) parentOf(child, condition *expr.Expr) (claim.Parent, bool) {
	parent := claim.Parent{Variable: t.variable(condition)}
	if !isFamily(parent.Variable) {
		return parent, true
	}
	for _, index := range condition.Indices() {
		rest, by := index.Offset()
		position := slices.IndexFunc(child.Indices(), func(own *expr.Expr) bool { base, _ := own.Offset(); return expr.Equal(base, rest) })
		if position < 0 || !isVariable(child) {
			return parent, false
		}
		_, own := child.Indices()[position].Offset()
		parent.Indices = append(parent.Indices, claim.Offset{Position: position, By: int(by - own)})
	}
	return parent, true
}

// hasCycle reports whether some member may be its own ancestor. Links that all lead back in time make none.
func hasCycle(parents map[*claim.Variable][]claim.Parent) bool {
	directions := map[bool]bool{}
	var returns func(v *claim.Variable, depth int) bool
	returns = func(v *claim.Variable, depth int) bool {
		return depth > len(parents) || slices.ContainsFunc(parents[v], func(p claim.Parent) bool {
			moves := false
			for _, offset := range p.Indices {
				if offset.By != 0 {
					moves, directions[offset.By < 0] = true, true
				}
			}
			return !moves && returns(p.Variable, depth+1)
		})
	}
	for v := range parents {
		if returns(v, 0) {
			return true
		}
	}
	return len(directions) > 1
}
