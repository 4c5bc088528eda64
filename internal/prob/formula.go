package prob

import (
	"sync"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/lower"
)

// formulas holds each formula of the table of distributions, parsed.
var formulas = sync.OnceValue(func() map[string]*expr.Expr {
	parsed := map[string]*expr.Expr{}
	for _, f := range lexicon.Families {
		for _, src := range []string{f.Density, f.Mean, f.Variance, f.OtherValue} {
			if e, err := lower.Expr(src); err == nil {
				parsed[src] = e
			}
		}
	}
	return parsed
})

// formula returns one of the formulas of the distribution d, at its parameters and at x.
func (r *resolver) formula(d *expr.Expr, pick func(lexicon.Family) string, x *expr.Expr) *expr.Expr {
	family, _ := lexicon.FamilyOf(d.Name)
	e := formulas()[pick(family)]
	if e == nil {
		refuse("no value: this property of the " + d.Name + " distribution is not known")
	}
	values := map[string]*expr.Expr{}
	for i, param := range d.Args {
		values["ab"[i:i+1]] = r.value(param)
		r.confine(param, family.Params[i], d)
	}
	if last := "ab"[len(d.Args)-1 : len(d.Args)]; family.Other != "" && !r.p.Model.RateStated && r.uses(otherParameter) {
		values[last] = formulas()[family.OtherValue].Substitute(values)
	}
	if x != nil {
		values["x"] = x
		r.confine(x, family.Support, d)
	}
	return e.Substitute(values)
}

// confine adds the bounds that traits cannot express.
func (r *resolver) confine(e *expr.Expr, to lexicon.Range, d *expr.Expr) {
	below := func(a, b *expr.Expr, relation claim.Relation) {
		r.p.Hypotheses = append(r.p.Hypotheses, claim.Hypothesis{Left: a, Right: b, Relation: relation})
	}
	switch {
	case !e.Named():
	case to == lexicon.Unit:
		below(expr.Int(0), e, claim.Less)
		below(e, expr.Int(1), claim.Less)
	case to == lexicon.Between:
		below(d.Args[0], e, claim.Less)
		below(e, d.Args[1], claim.Less)
	}
}

func half(e *expr.Expr) *expr.Expr      { return expr.Times(expr.Frac(1, 2), e) }
func negated(e *expr.Expr) *expr.Expr   { return expr.New(expr.Neg, e) }
func inverse(e *expr.Expr) *expr.Expr   { return expr.New(expr.Inverse, e) }
func transpose(e *expr.Expr) *expr.Expr { return expr.New(expr.Transpose, e) }
func logarithm(e *expr.Expr) *expr.Expr { return expr.Fn(expr.Log, e) }
func over(a, b *expr.Expr) *expr.Expr   { return expr.New(expr.Div, a, b) }

func (r *resolver) logDet(e *expr.Expr) *expr.Expr {
	if r.shapeOf(e).IsScalar() {
		return logarithm(e)
	}
	return logarithm(expr.Fn(expr.Det, e))
}

func quadratic(x, covariance *expr.Expr) *expr.Expr {
	return expr.Times(transpose(x), inverse(covariance), x)
}

// density returns the density of the distribution d at x.
func (r *resolver) density(x, d *expr.Expr) *expr.Expr {
	switch size := r.shapeOf(x).Rows; d.Name {
	case "normal":
		mean, covariance := r.value(d.Args[0]), r.value(d.Args[1])
		volume := expr.Times(size, logarithm(expr.Times(expr.Int(2), expr.New(expr.Pi))))
		return expr.Fn(expr.Exp, negated(half(expr.Plus(quadratic(expr.Minus(x, mean), covariance), r.logDet(covariance), volume))))
	case "dirichlet":
		k := r.fresh(`\kappa''`, expr.ScalarShape(), expr.Integer|expr.Positive)
		a := expr.New(expr.Entry, r.value(d.Args[0]), k)
		factor := over(expr.New(expr.Pow, expr.New(expr.Entry, x, k), expr.Minus(a, expr.Int(1))), expr.Fn(expr.Gamma, a))
		return expr.Times(expr.Fn(expr.Gamma, expr.Bind(expr.Sum, k, a, expr.Int(1), size)), expr.Bind(expr.Product, k, factor, expr.Int(1), size))
	case "wishart":
		scale, freedom := r.value(d.Args[0]), r.value(d.Args[1])
		k := r.fresh(`\kappa''`, expr.ScalarShape(), expr.Integer|expr.Positive)
		logGamma := expr.Plus(expr.Times(expr.Frac(1, 4), size, expr.Minus(size, expr.Int(1)), logarithm(expr.New(expr.Pi))),
			expr.Bind(expr.Sum, k, logarithm(expr.Fn(expr.Gamma, half(expr.Minus(expr.Plus(freedom, expr.Int(1)), k)))), expr.Int(1), size))
		return expr.Fn(expr.Exp, expr.Plus(
			half(expr.Times(expr.Minus(freedom, expr.Plus(size, expr.Int(1))), r.logDet(x))), negated(half(expr.Fn(expr.Trace, expr.Times(inverse(scale), x)))),
			negated(half(expr.Times(freedom, expr.Plus(r.logDet(scale), expr.Times(size, logarithm(expr.Int(2))))))), negated(logGamma)))
	}
	return r.formula(d, func(f lexicon.Family) string { return f.Density }, x)
}

// divergence returns KL(q ‖ p) for two distributions, or two densities that have laws.
func (r *resolver) divergence(e *expr.Expr) *expr.Expr {
	q, p := r.distributionOf(e.Args[0]), r.distributionOf(e.Args[1])
	switch {
	case q == nil || p == nil:
		if e == r.p.Left {
			panic(refusal{ErrUndetermined})
		}
		refuse("no stated distribution: the note does not give both distributions of the divergence")
	case q.Name == "normal" && p.Name == "normal":
		q, p = q.MapArgs(r.value), p.MapArgs(r.value)
		return half(expr.Plus(expr.Fn(expr.Trace, expr.Times(inverse(p.Args[1]), q.Args[1])), quadratic(expr.Minus(q.Args[0], p.Args[0]), p.Args[1]),
			negated(r.shapeOf(q).Rows), r.logDet(p.Args[1]), negated(r.logDet(q.Args[1]))))
	}
	x := r.fresh(`\xi'`, r.shapeOf(q), 0)
	return r.integrate(expr.Minus(r.logOf(r.density(x, q)), r.logOf(r.density(x, p))), x, q)
}

// distributionOf returns the distribution that N(m, S), q or q(z) stands for, or nil.
func (r *resolver) distributionOf(e *expr.Expr) *expr.Expr {
	switch e.Op {
	case expr.Distribution:
		return e
	case expr.Density:
		return e.Args[1]
	}
	for i := len(r.p.Model.Laws) - 1; i >= 0; i-- {
		law := r.p.Model.Laws[i]
		named := e.Op == expr.Sym && law.Name == e.Name || e.Op == expr.Prob && group(law.Name) == group(e.Name) &&
			expr.Equal(e.Args[0], expr.New(expr.Tuple, law.Of...)) && expr.Equal(e.Args[1], expr.New(expr.Tuple, law.Given...))
		if named && law.Value.Op == expr.Distribution {
			return law.Value
		}
	}
	return nil
}

// integrate returns the mean of body as x follows the distribution d.
func (r *resolver) integrate(body, x, d *expr.Expr) *expr.Expr {
	family, _ := lexicon.FamilyOf(d.Name)
	weighted := expr.Times(r.density(x, d), body)
	switch zero := expr.Int(0); family.Support {
	case lexicon.Positive:
		return expr.Bind(expr.Integral, x, weighted, zero, expr.New(expr.Infinity))
	case lexicon.Unit:
		return expr.Bind(expr.Integral, x, weighted, zero, expr.Int(1))
	case lexicon.Between:
		return expr.Bind(expr.Integral, x, weighted, d.Args[0], d.Args[1])
	case lexicon.Count:
		return expr.Bind(expr.Sum, x, weighted, zero, expr.New(expr.Infinity))
	case lexicon.UpToA:
		return expr.Bind(expr.Sum, x, weighted, zero, d.Args[0])
	case lexicon.Binary:
		return expr.Bind(expr.Sum, x, weighted, zero, expr.Int(1))
	default:
		return expr.Bind(expr.Integral, x, weighted, expr.Absent(), expr.Absent())
	}
}
