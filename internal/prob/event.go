package prob

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/symbol"
)

func isVariable(e *expr.Expr) bool {
	return e.Op == expr.Sym || e.Op == expr.Member || e.Op == expr.Entry && len(e.Args) == 2 && e.Args[0].Op == expr.Sym
}

// conjuncts lists the events of which some others say that all occur.
func conjuncts(list []*expr.Expr) (all []*expr.Expr) {
	for _, e := range list {
		if e.Op == expr.Event && e.Name == expr.Both {
			all = append(all, conjuncts(e.Args)...)
		} else {
			all = append(all, e)
		}
	}
	return all
}

// findEvents notes the names that stand for events: those that some probability joins with others.
func (r *resolver) findEvents() {
	var atoms func(e *expr.Expr)
	atoms = func(e *expr.Expr) {
		if e.IsCompound() {
			atoms(e.Args[0])
			atoms(e.Args[1])
		} else if isVariable(e) {
			r.events = append(r.events, nameOf(e))
		}
	}
	r.walk(func(e *expr.Expr) {
		if e.IsCompound() {
			atoms(e)
		}
	})
}

// isFormula reports whether an argument of a probability is an event that does more than give a variable its value.
func (r *resolver) isFormula(e *expr.Expr) bool {
	return e.Op == expr.Event && (e.Name != "=" || !isVariable(e.Args[0]) && !isSquare(e.Args[0])) ||
		isVariable(e) && (slices.Contains(r.events, nameOf(e)) || e.Name == expr.Sure || e.Name == expr.Impossible)
}

// spellEvents writes the probability of events as a sum of indicators over the values of their variables.
func (r *resolver) spellEvents(p *expr.Expr) *expr.Expr {
	of, given := r.asCases(conjuncts(p.Args[0].Args)), r.asCases(conjuncts(p.Args[1].Args))
	if !slices.ContainsFunc(slices.Concat(of, given), r.isFormula) {
		return p.With(expr.New(expr.Tuple, of...), expr.New(expr.Tuple, given...))
	}
	if r.stated(p) != nil {
		return p
	}
	if tail := r.tail(p.Name, slices.Concat(of, given)); tail != nil {
		if len(given) == 0 {
			return tail
		}
		return over(tail, r.tail(p.Name, given))
	}
	// The conditions that are no events stay behind the bar, where they may be parameters.
	plain := slices.DeleteFunc(slices.Clone(given), r.isFormula)
	given = slices.DeleteFunc(given, func(e *expr.Expr) bool { return !r.isFormula(e) })
	r.unknowns++
	if len(given) == 0 {
		return r.measure(p.Name, of, plain)
	}
	return over(r.measure(p.Name, slices.Concat(of, given), plain), r.measure(p.Name, given, plain))
}

// asCases reads each Aᵢ that a sum runs over as the event A = i, in the reading where they make a partition.
func (r *resolver) asCases(list []*expr.Expr) []*expr.Expr {
	for i, e := range list {
		if e.Op != expr.Member || len(e.Args) != 1 || symbol.Of(e.Name).Letter() > "H" || !symbol.Of(e.Name).IsCapital() {
			continue
		}
		summed := r.p.Any(func(n *expr.Expr) bool { return n.Op == expr.Sum && n.Args[0].Mentions(e.Name) })
		if summed && r.uses(partition) {
			whole := r.fresh(`\check{`+nameOf(e)+"}'", expr.ScalarShape(), expr.Integer|expr.Positive)
			list[i] = &expr.Expr{Op: expr.Event, Name: "=", Args: []*expr.Expr{whole, e.Args[0]}}
		}
	}
	return list
}

// measure returns the probability of some events and values together.
func (r *resolver) measure(density string, of, given []*expr.Expr) *expr.Expr {
	var factors, summed []*expr.Expr
	values := slices.DeleteFunc(slices.Clone(of), r.isFormula)
	for _, e := range of {
		if r.isFormula(e) {
			factors = append(factors, r.indicator(e, &summed))
		}
	}
	body := expr.Times(factors...)
	for _, known := range slices.Concat(values, given) {
		if i := slices.IndexFunc(summed, func(v *expr.Expr) bool { return expr.Equal(v, known.Variable()) }); i >= 0 {
			if known.Op == expr.Event {
				body = replaced(body, summed[i], known.Args[1])
			}
			summed = slices.Delete(summed, i, i+1)
		}
	}
	if all := slices.Concat(values, summed); len(all) > 0 {
		body = expr.Times(expr.ProbOf(density, all, given), body)
	}
	return sumOver(summed, body)
}

func replaced(e, old, with *expr.Expr) *expr.Expr {
	if expr.Equal(e, old) {
		return with
	}
	return e.MapArgs(func(a *expr.Expr) *expr.Expr { return replaced(a, old, with) })
}

// indicator returns 1 where an event occurs and else 0, and adds the variables that this depends on to summed.
func (r *resolver) indicator(e *expr.Expr, summed *[]*expr.Expr) *expr.Expr {
	add := func(variables ...*expr.Expr) {
		for _, v := range variables {
			if !slices.ContainsFunc(*summed, func(known *expr.Expr) bool { return expr.Equal(known, v) }) {
				*summed = append(*summed, v)
			}
		}
	}
	switch {
	case e.IsCompound():
		a, b := r.indicator(e.Args[0], summed), r.indicator(e.Args[1], summed)
		return map[string]*expr.Expr{expr.Both: expr.Times(a, b), expr.Either: expr.Minus(expr.Plus(a, b), expr.Times(a, b)), expr.Without: expr.Minus(a, expr.Times(a, b))}[e.Name]
	case e.Op == expr.Sym && e.Name == expr.Sure:
		return expr.Int(1)
	case e.Op == expr.Sym && e.Name == expr.Impossible:
		return expr.Int(0)
	case e.Op == expr.Event && e.Name != expr.In:
		variables := r.randomIn(e, func(v *expr.Expr) bool {
			return symbol.Of(v.Name).IsCapital() && r.shapeOf(v).IsScalar() && !r.isWhole(v)
		})
		if len(variables) == 0 {
			variables = r.randomIn(e.Args[0], func(v *expr.Expr) bool { return isVariable(e.Args[0]) })
		}
		if len(variables) == 0 {
			refuse("no stated distribution: it is not clear what is random in the event " + expr.Unicode(e))
		}
		add(variables...)
		return expr.Fn(expr.Indicator, e)
	}
	atom := r.fresh(`\check{`+nameOf(e)+"}", expr.ScalarShape(), expr.Integer|expr.NonNegative)
	if e.Op == expr.Member {
		atom = &expr.Expr{Op: expr.Member, Name: atom.Name, Args: e.Args}
	}
	r.binary = append(r.binary, atom.Name)
	add(atom)
	return atom
}

// tail integrates the named density of one variable between the bounds that some events set it, or returns nil.
func (r *resolver) tail(density string, events []*expr.Expr) *expr.Expr {
	var law *claim.Law
	var bounds [2][]*expr.Expr
	for _, e := range events {
		if e.Op != expr.Event || !slices.Contains([]string{"<", `\le`, ">", `\ge`}, e.Name) {
			return nil
		}
		side := 0
		if r.premise(density, nameOf(e.Args[0])) == nil {
			side = 1
		}
		own := r.premise(density, nameOf(e.Args[side]))
		if own == nil || law != nil && own != law || own.Of[0].Op != expr.Sym || len(r.random(density, slices.Concat(parentsOf(*own), freeNames(e.Args[1-side])))) > 0 {
			return nil
		}
		upper := 0
		if (e.Name == "<" || e.Name == `\le`) == (side == 0) {
			upper = 1
		}
		law, bounds[upper] = own, append(bounds[upper], e.Args[1-side])
	}
	if law.Value.Op != expr.Distribution || !r.shapeOf(law.Of[0]).IsScalar() {
		return nil
	}
	whole := r.integrate(expr.Int(1), law.Of[0], law.Value)
	if whole.Op != expr.Integral {
		return nil
	}
	ends := []*expr.Expr{whole.Args[1], whole.Args[2]}
	if ends[0].Op == expr.None {
		ends = []*expr.Expr{negated(expr.New(expr.Infinity)), expr.New(expr.Infinity)}
	}
	for i, tighter := range []expr.Func{expr.Larger, expr.Smaller} {
		for _, bound := range bounds[i] {
			// The note is taken to speak of bounds within the support, which it seldom says.
			if support := familyOf(law.Value).Support; support != lexicon.Vector && support != lexicon.Real {
				r.within(bound, whole.Args[1], whole.Args[2])
			}
			if ends[i].Has(expr.Infinity) {
				ends[i] = bound
			} else {
				ends[i] = expr.Fn(tighter, ends[i], bound)
			}
		}
	}
	r.opaque = true
	r.within(ends[0], ends[0], ends[1])
	return expr.Bind(expr.Integral, whole.Var, whole.Args[0], ends[0], ends[1])
}

// within keeps e, or each term of it, between two ends.
func (r *resolver) within(e, low, high *expr.Expr) {
	if e.Op == expr.Add && low.IsInt(0) {
		for _, term := range slices.DeleteFunc(slices.Clone(e.Args), func(term *expr.Expr) bool { return !term.Named() }) {
			r.within(term, low, high)
		}
	}
	for _, pair := range [][2]*expr.Expr{{low, e}, {e, high}} {
		if pair[0] != pair[1] && !pair[0].Has(expr.Infinity) && !pair[1].Has(expr.Infinity) {
			r.p.Hypotheses = append(r.p.Hypotheses, claim.Hypothesis{Left: pair[0], Right: pair[1], Relation: claim.LessEq})
		}
	}
}
