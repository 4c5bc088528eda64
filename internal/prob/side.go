package prob

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
)

// sides resolves both sides. subject is the left one as it was written.
func (r *resolver) sides(subject *expr.Expr) (left, right *expr.Expr) {
	left, right = r.p.Left, r.p.Right
	if left.Op == expr.Prob && right.Op == expr.Distribution {
		if normal := r.gaussian(left); normal != nil && right.Name == "normal" {
			left = normal
		} else {
			right = claim.AsDensity(right, left)
		}
	}
	if r.isPosterior(left, right) {
		r.p.Relation, r.p.Wrt = claim.Proportional, namesOf(left.Args[0].Args)
	}
	if left.Op == expr.Distribution && right.Op == expr.Distribution {
		if r.p.Wrt != nil {
			r.p.Relation, r.p.Wrt = claim.Equal, nil
		}
		if left.Name != right.Name || left.Name != "normal" && slices.ContainsFunc(left.Args, func(a *expr.Expr) bool { return !r.shapeOf(a).IsScalar() }) {
			return r.atOnePoint(left, right)
		}
		parameters := func(d *expr.Expr) *expr.Expr {
			return r.value(&expr.Expr{Op: expr.Block, Cols: len(d.Args), Args: d.Args})
		}
		return parameters(left), parameters(right)
	}
	if subject.Is(expr.Log) {
		subject = subject.Args[0]
	}
	left = r.side(left)
	if r.unknowns > 0 && subject.IsChance() && !right.HasChance() && !mayBeIdentity(subject, right) {
		panic(refusal{ErrUndetermined})
	}
	if right = r.side(right); r.unknowns > 0 && (r.p.Relation == claim.NotEqual || r.p.Relation == claim.Less) {
		refuse("no stated distribution: random ones never meet the case of equality")
	}
	return left, right
}

// mayBeIdentity reports whether the rules of probability alone could settle a claim that gives some chance a plain value:
// a score has mean 0, and an event or its complement is sure.
func mayBeIdentity(chance, value *expr.Expr) bool {
	if !value.IsZero() && !value.IsInt(1) {
		return false
	}
	if chance.Op == expr.Prob {
		return chance.Any(func(e *expr.Expr) bool { return e.IsCompound() || e.Name == expr.Sure || e.Name == expr.Impossible })
	}
	return chance.IsMoment() && chance.Args[0].HasChance()
}

// atOnePoint returns the densities of two distributions at the same point.
func (r *resolver) atOnePoint(a, b *expr.Expr) (left, right *expr.Expr) {
	support, n := familyOf(a).Support, r.length(a)
	if support != familyOf(b).Support || !slices.Contains([]lexicon.Range{lexicon.Real, lexicon.Positive, lexicon.Simplex, lexicon.Definite}, support) {
		refuse("no value: these two distributions are not compared")
	}
	shape, traits := expr.Shape{Rows: n, Cols: expr.Int(1)}, expr.Positive
	if support == lexicon.Definite {
		shape.Cols, traits = n, expr.Definite|expr.Symmetric
	}
	x := r.fresh(`\xi'`, shape, traits)
	return r.density(x, a), r.density(x, b)
}

// isPosterior reports whether left is a conditional density, and right a product of named densities, one for each of its variables.
// Both integrate to one, so they are equal if they are proportional, which spares the evidence.
func (r *resolver) isPosterior(left, right *expr.Expr) bool {
	if r.p.Relation != claim.Equal || left.Op != expr.Prob || len(left.Args[1].Args) == 0 || r.stated(left) != nil {
		return false
	}
	var variables []*expr.Expr
	for _, factor := range slices.Backward(factorsOf(right)) {
		if factor.Op != expr.Density || !slices.Contains([]lexicon.Range{lexicon.Positive, lexicon.Unit, lexicon.Simplex, lexicon.Definite, lexicon.Pair}, familyOf(factor.Args[1]).Support) && len(variables) == 0 {
			return false
		}
		own := expr.Names(factor.Args[0])
		// A factor may depend on the variables of those after it alone.
		if slices.ContainsFunc(left.Args[0].Args, func(v *expr.Expr) bool {
			return factor.Args[1].Mentions(v.Name) && !slices.Contains(namesOf(variables), v.Name)
		}) {
			return false
		}
		variables = append(variables, own...)
	}
	of := left.Args[0].Args
	return len(variables) == len(of) && !slices.ContainsFunc(of, func(v *expr.Expr) bool {
		return v.Op != expr.Sym || r.premise(left.Name, v.Name) == nil || !slices.ContainsFunc(variables, func(w *expr.Expr) bool { return expr.Equal(v, w) })
	})
}

func factorsOf(e *expr.Expr) []*expr.Expr {
	if e.Op == expr.Mul {
		return e.Args
	}
	return []*expr.Expr{e}
}

// side resolves a whole side. A posterior that is claimed only up to a constant needs no evidence below it.
func (r *resolver) side(e *expr.Expr) *expr.Expr {
	p := e
	if e.Is(expr.Log) {
		p = e.Args[0]
	}
	loose := r.p.Relation == claim.Proportional && p == e || r.p.Relation == claim.UpToConstant && p != e
	if p.Op != expr.Prob || !loose || slices.ContainsFunc(r.p.Wrt, p.Args[1].Mentions) {
		return r.value(e)
	}
	if p == e {
		return r.probability(p, true)
	}
	return r.logOf(r.probability(p, true))
}

// value resolves everything in e.
func (r *resolver) value(e *expr.Expr) *expr.Expr {
	if r.steps++; r.steps > maxSteps {
		refuse("limit: the laws of the note refer to each other without end")
	}
	switch {
	case e.Is(expr.Log) && e.Args[0].Has(expr.Prob, expr.Density):
		return r.logOf(r.value(e.Args[0]))
	case e.Op == expr.Prob:
		return r.probability(e, false)
	case e.Op == expr.Density:
		return r.density(r.value(e.Args[0]), e.Args[1])
	case e.Op == expr.Expect && (e.Args[2].Op == expr.Prob || e.Args[2].Op == expr.Density):
		return r.mean(e)
	case e.IsMoment():
		return r.moment(e)
	case e.Op == expr.Distribution:
		refuse("no value: a distribution stands where a value is needed")
	case e.Op == expr.Deriv && e.Args[0].Has(expr.Prob) && !e.Args[0].Mentions(e.Var.Name):
		// ∇ₓ p(μ) may be the gradient at μ.
		r.opaque = true
	case isMarginal(e):
		return r.marginal(e)
	case e.Op == expr.Sum:
		before := r.unknowns
		body := r.value(e.Args[0])
		r.opaque = r.opaque || e.Var.Op != expr.Sym
		if isEndless(e) || e.Args[2].Op == expr.Infinity && r.unknowns > before {
			// Cut short, two such sums still agree if their terms do.
			r.opaque = true
			first := e.Args[1]
			if first.Has(expr.Infinity) {
				first = expr.Int(-1)
			}
			return e.With(body, first, first.Moved(tailLength))
		}
		return e.With(body, r.value(e.Args[1]), r.value(e.Args[2]))
	}
	return e.MapArgs(r.value)
}

// marginal resolves an integral, or a sum over the values of a variable.
func (r *resolver) marginal(e *expr.Expr) *expr.Expr {
	before := r.unknowns
	body := r.value(e.Args[0])
	unknown := r.unknowns > before || (e.Args[1].Op == expr.None || e.Args[0].Has(expr.Integral)) && body.Any(func(n *expr.Expr) bool { return n.Op == expr.Call && n.Mentions(e.Var.Name) })
	if e.Op != expr.Integral || unknown || r.uses(finite) {
		return r.table().sum(e, body)
	}
	if d := r.familyWithin(e); d != nil {
		return r.overSupport(body, e.Var, d)
	}
	return e.With(body, r.value(e.Args[1]), r.value(e.Args[2]))
}

// logOf takes the logarithm of a density factor by factor.
func (r *resolver) logOf(e *expr.Expr) *expr.Expr {
	switch {
	case e.Is(expr.Exp):
		return e.Args[0]
	case e.Op == expr.Mul && !slices.ContainsFunc(e.Args, func(f *expr.Expr) bool { return !r.shapeOf(f).IsScalar() }):
		return expr.Plus(e.MapArgs(r.logOf).Args...)
	case e.Op == expr.Div:
		return expr.Minus(r.logOf(e.Args[0]), r.logOf(e.Args[1]))
	case e.Op == expr.Product:
		return expr.Bind(expr.Sum, e.Var, r.logOf(e.Args[0]), e.Args[1], e.Args[2])
	}
	return expr.Fn(expr.Log, e)
}
