package prob

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// outcomes is the size of the sample space of the variables that have no law.
const outcomes = 3

// A space is the outcomes that some variables share. Their values and weights are unknown functions of its causes.
type space struct {
	name   string
	names  []string
	causes []*expr.Expr
}

// conditions returns the variables with no law that some moment of the problem is conditioned on.
func (r *resolver) conditions() (found []*expr.Expr) {
	for _, side := range []*expr.Expr{r.p.Left, r.p.Right} {
		side.Walk(func(n *expr.Expr) bool {
			if n.IsMoment() {
				for _, g := range n.Conditions().Args {
					if g.Op == expr.Sym && r.premise("", g.Name) == nil && !r.isParameter(g.Name) && !r.isIndependent(g.Name) && !slices.Contains(namesOf(found), g.Name) {
						found = append(found, g)
					}
				}
			}
			return true
		})
	}
	return found
}

// overOutcomes averages e over the variables that are random but have no law. Those not called independent share their outcome,
// and depend on whatever is conditioned on, which is therefore averaged last.
func (m measure) overOutcomes(e *expr.Expr, averaged bool) *expr.Expr {
	causes := m.conditions()
	spaces := []space{{causes: causes}}
	for _, name := range freeNames(e) {
		switch {
		case slices.Contains(m.fixed, name) || !m.isRandom(name) || slices.Contains(namesOf(causes), name):
		case m.isIndependent(name):
			spaces = append(spaces, space{name: name, names: []string{name}})
		default:
			spaces[0].names = append(spaces[0].names, name)
		}
	}
	for i, cause := range slices.Backward(causes) {
		if !slices.Contains(m.fixed, cause.Name) {
			spaces = append(spaces, space{cause.Name, []string{cause.Name}, causes[:i]})
		} else if !expr.Within(namesOf(causes[:i]), m.fixed) {
			refuse("no stated distribution: its means are conditioned on unrelated sets of variables")
		}
	}
	for _, s := range spaces {
		if slices.ContainsFunc(freeNames(e), func(name string) bool { return slices.Contains(s.names, name) }) {
			averaged = true
			e = m.weighted(s, func(outcome *expr.Expr) *expr.Expr {
				return replace(e, s.names, func(v *expr.Expr) *expr.Expr { return m.realised(v, s, outcome) })
			})
		}
	}
	if !averaged {
		m.opaque = true
		m.unknowns++
	}
	return e
}

// at returns the value that a fresh family has at some indices, as a function of the causes of s.
func (s space) at(family *expr.Expr, indices ...*expr.Expr) *expr.Expr {
	if len(s.causes) == 0 {
		return &expr.Expr{Op: expr.Member, Name: family.Name, Args: indices}
	}
	return &expr.Expr{Op: expr.Call, Name: family.Name, Args: slices.Concat(indices, s.causes)}
}

func (m measure) weighted(s space, term func(outcome *expr.Expr) *expr.Expr) *expr.Expr {
	weights := m.fresh(`\check{w}`+s.name, expr.ScalarShape(), expr.Positive)
	var terms, total []*expr.Expr
	for i := range int64(outcomes) {
		weight := s.at(weights, expr.Int(i+1))
		terms, total = append(terms, expr.Times(weight, term(weight.Args[0]))), append(total, weight)
	}
	return over(expr.Plus(terms...), expr.Plus(total...))
}

// realised returns the value of v at one outcome, shifted to the mean that the note states.
func (m measure) realised(v *expr.Expr, s space, outcome *expr.Expr) *expr.Expr {
	family := m.fresh(`\check{`+v.Name+"}", m.shapeOf(v), m.p.Symbols[v.Name].Traits)
	raw := func(outcome *expr.Expr) *expr.Expr { return s.at(family, append(slices.Clone(v.Args), outcome)...) }
	m.opaque = true
	stated, mean, _ := m.statedMoments(nameOf(v))
	if mean == nil || stated.Op != v.Op {
		m.unknowns++
		return raw(outcome)
	}
	if v.Op == expr.Member {
		mean = mean.Substitute(map[string]*expr.Expr{stated.Args[0].Name: v.Args[0]})
	}
	return expr.Plus(m.value(mean), expr.Minus(raw(outcome), m.weighted(s, raw)))
}

// replace rewrites each free use of the named variables.
func replace(e *expr.Expr, names []string, with func(*expr.Expr) *expr.Expr) *expr.Expr {
	if (e.Op == expr.Sym || e.Op == expr.Member) && slices.Contains(names, symbol.Ungrouped(e.Name)) {
		return with(e)
	}
	return e.MapArgs(func(a *expr.Expr) *expr.Expr { return replace(a, names, with) })
}

// isRandom reports whether a symbol with no law varies: the note says so, or it never stands outside a moment.
func (r *resolver) isRandom(name string) bool {
	model := r.p.Model
	_, mean, _ := r.statedMoments(name)
	switch {
	case slices.Contains(r.made, name) || slices.Contains(model.Fixed, name) || r.p.Symbols[name].Traits.Has(expr.Integer) || r.isParameter(name):
		return false
	case mean != nil || slices.Contains(model.Random, name) || r.isIndependent(name):
		return true
	case slices.ContainsFunc(model.Moments, func(m claim.Moment) bool {
		return !m.Value.HasChance() && slices.Contains(freeNames(m.Value), name)
	}):
		return false
	case r.p.Any(func(n *expr.Expr) bool {
		return n.Op == expr.Variance && slices.Equal(expr.Free(n.Args[0]), []string{name})
	}):
		// Nobody takes the variance of a constant, and a step would hold of one whatever it said.
		return true
	}
	outside := false
	for _, side := range []*expr.Expr{r.p.Left, r.p.Right} {
		side.Walk(func(n *expr.Expr) bool {
			outside = outside || n.Named() && symbol.Ungrouped(n.Name) == name
			return !n.IsChance()
		})
	}
	averaged := r.p.Any(func(n *expr.Expr) bool {
		is := func(a *expr.Expr) bool { return a.Named() && symbol.Ungrouped(a.Name) == name }
		return n.Op == expr.Expect && is(n.Args[0]) || n.Op == expr.Covariance && symbol.Of(name).IsCapital() && slices.ContainsFunc(n.Args[:2], is)
	})
	return !outside && (!r.uses(fewRandom) || averaged || slices.Contains([]string{"U", "V", "W", "X", "Y", "Z"}, symbol.Of(name).Letter()) || symbol.Of(name).Accent == "hat")
}
