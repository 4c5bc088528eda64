package prob

import (
	"slices"
	"sync"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/lower"
)

// counter is the index of the sums in the table's formulas, under a name that no note has.
const counter = `\kappa''`

// formulas holds each formula of the table of distributions, parsed.
var formulas = sync.OnceValue(func() map[string]*expr.Expr {
	parsed, renamed := map[string]*expr.Expr{}, map[string]*expr.Expr{"k": expr.Name(counter)}
	for _, f := range lexicon.Families {
		for _, src := range f.Formulas() {
			e, err := lower.Expr(src)
			if err != nil {
				panic(src + ": " + err.Error())
			}
			parsed[src] = e.Rewrite(func(n *expr.Expr) *expr.Expr {
				if n.Var == nil {
					return n
				}
				return expr.Bind(n.Op, renamed["k"], n.Args[0].Substitute(renamed), n.Args[1], n.Args[2])
			})
		}
	}
	return parsed
})

func familyOf(d *expr.Expr) lexicon.Family {
	family, _ := lexicon.FamilyOf(d.Name)
	return family
}

func lettered(params []*expr.Expr) map[string]*expr.Expr {
	values := map[string]*expr.Expr{}
	for i, param := range params {
		values["abcd"[i:i+1]] = param
	}
	return values
}

// parameters returns those of d as the table means them, and how far the table's variable lies above the note's.
func (r *resolver) parameters(d *expr.Expr) (params []*expr.Expr, shift int64) {
	family := familyOf(d)
	params = slices.Clone(d.MapArgs(r.value).Args)
	for i, other := range family.Others {
		if other.Scale && r.p.Model.RateStated || !r.uses(firstConvention<<i) {
			continue
		}
		written := lettered(params)
		for j, src := range other.Params {
			params[j] = formulas()[src].Substitute(written)
		}
		r.guess, shift = other.Says, other.Shift
	}
	for i, param := range params {
		r.confine(param, family.Params[i], params)
	}
	if family.Support == lexicon.Definite && params[1].Op == expr.Sym {
		// The degrees of freedom exceed n − 1.
		r.tie(params[1], expr.Plus(r.unbound(params[1]), r.length(d), expr.Int(-1)))
	}
	return params, shift
}

// length returns the size of the columns and matrices of d.
func (r *resolver) length(d *expr.Expr) *expr.Expr {
	if i := slices.IndexFunc(familyOf(d).Params, func(in lexicon.Range) bool { return !in.IsScalar() }); i >= 0 {
		return r.shapeOf(d.Args[i]).Rows
	}
	return expr.Int(1)
}

// formula returns a formula of the distribution d, at its parameters and at x, which may be nil.
func (r *resolver) formula(d *expr.Expr, src string, x *expr.Expr) *expr.Expr {
	e, family := formulas()[src], familyOf(d)
	if e == nil {
		refuse("no value: this property of the " + d.Name + " distribution is not known")
	}
	params, shift := r.parameters(d)
	values := lettered(params)
	if values["n"] = r.length(d); e.Has(expr.Sum, expr.Product) {
		r.fresh(counter, expr.ScalarShape(), expr.Integer|expr.Positive)
	}
	if x != nil {
		r.confine(x, family.Support, params)
		values["x"] = shifted(x, shift)
	} else if src == family.Mean {
		e = shifted(e, -shift)
	}
	return e.Substitute(values)
}

func shifted(e *expr.Expr, by int64) *expr.Expr {
	if by == 0 {
		return e
	}
	return expr.Plus(e, expr.Int(by))
}

// confine adds the bounds that traits cannot express.
func (r *resolver) confine(e *expr.Expr, to lexicon.Range, params []*expr.Expr) {
	below := func(a, b *expr.Expr) {
		if !slices.ContainsFunc(r.p.Hypotheses, func(h claim.Hypothesis) bool { return expr.Equal(h.Left, a) && expr.Equal(h.Right, b) }) {
			r.p.Hypotheses = append(r.p.Hypotheses, claim.Hypothesis{Left: a, Right: b, Relation: claim.Less})
		}
	}
	switch {
	case !e.Named():
	case to == lexicon.Unit:
		below(expr.Int(0), e)
		below(e, expr.Int(1))
	case to == lexicon.Between:
		below(params[0], e)
		below(e, params[1])
	case to == lexicon.Beyond:
		below(params[0], e)
	case to == lexicon.Simplex && e.Op == expr.Sym:
		raw := r.unbound(e)
		r.tie(e, over(raw, r.total(raw)))
	case to == lexicon.Tallies && e.Op == expr.Sym && params[0].Op == expr.Sym:
		r.tie(params[0], r.total(e))
	}
}

// unbound returns a fresh symbol like v, for a constrained v to be made from.
func (r *resolver) unbound(v *expr.Expr) *expr.Expr {
	return r.fresh(`\check{`+v.Name+"}", r.shapeOf(v), expr.Positive)
}

// tie defines a symbol so that it meets what a distribution asks of it.
func (r *resolver) tie(v, value *expr.Expr) {
	if !r.p.Defines(v.Name) {
		r.p.Definitions = append(slices.Clip(r.p.Definitions), claim.Definition{Head: v, Body: value})
	}
}

// total returns the sum of the entries of a column.
func (r *resolver) total(column *expr.Expr) *expr.Expr {
	k := r.fresh(counter+"'", expr.ScalarShape(), expr.Integer|expr.Positive)
	return expr.Bind(expr.Sum, k, expr.New(expr.Entry, column, k), expr.Int(1), r.shapeOf(column).Rows)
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

// parts returns the distributions of x given y, and of y, where the two have the distribution d.
func (r *resolver) parts(d, y *expr.Expr) (first, second *expr.Expr) {
	params, _ := r.parameters(d)
	values, parts := lettered(params), familyOf(d).Parts
	values["y"] = y
	return formulas()[parts[0]].Substitute(values), formulas()[parts[1]].Substitute(values)
}

// density returns the density of the distribution d at x.
func (r *resolver) density(x, d *expr.Expr) *expr.Expr {
	switch family := familyOf(d); {
	case d.Name == "normal":
		mean, covariance := r.value(d.Args[0]), r.value(d.Args[1])
		volume := expr.Times(r.shapeOf(x).Rows, logarithm(expr.Times(expr.Int(2), expr.New(expr.Pi))))
		return expr.Fn(expr.Exp, negated(half(expr.Plus(quadratic(expr.Minus(x, mean), covariance), r.logDet(covariance), volume))))
	case family.Support != lexicon.Pair:
		return r.formula(d, family.Density, x)
	case x.Op != expr.Tuple || len(x.Args) != 2:
		refuse("no value: the " + d.Name + " distribution is one of two variables")
	}
	first, second := r.parts(d, x.Args[1])
	return expr.Times(r.density(x.Args[0], first), r.density(x.Args[1], second))
}

// closedDivergence returns KL(q ‖ p) for two distributions.
func (r *resolver) closedDivergence(q, p *expr.Expr) *expr.Expr {
	if q.Name == "normal" && p.Name == "normal" {
		q, p = q.MapArgs(r.value), p.MapArgs(r.value)
		return half(expr.Plus(expr.Fn(expr.Trace, expr.Times(inverse(p.Args[1]), q.Args[1])), quadratic(expr.Minus(q.Args[0], p.Args[0]), p.Args[1]),
			negated(r.shapeOf(q).Rows), r.logDet(p.Args[1]), negated(r.logDet(q.Args[1]))))
	}
	x := r.fresh(`\xi'`, expr.ScalarShape(), 0)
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
	for _, law := range slices.Backward(r.p.Model.Laws) {
		name, _ := claim.DensityNamed(e.Name)
		named := e.Op == expr.Sym && law.Name == name || e.Op == expr.Prob && group(law.Name) == group(e.Name) &&
			expr.Equal(e.Args[0], expr.New(expr.Tuple, law.Of...)) && expr.Equal(e.Args[1], expr.New(expr.Tuple, law.Given...))
		if named && law.Value.Op == expr.Distribution {
			r.offered |= lawless
			return law.Value
		}
	}
	return nil
}

// integrate returns the mean of body as x follows the distribution d.
func (r *resolver) integrate(body, x, d *expr.Expr) *expr.Expr {
	return r.overSupport(expr.Times(r.density(x, d), body), x, d)
}

// overSupport sums or integrates body over the values that d allows x.
func (r *resolver) overSupport(body, x, d *expr.Expr) *expr.Expr {
	params, shift := r.parameters(d)
	op, first, last := expr.Sum, expr.Int(0), expr.New(expr.Infinity)
	switch familyOf(d).Support {
	case lexicon.Count:
	case lexicon.Trial:
		first = expr.Int(1 - shift)
	case lexicon.UpToA:
		last = params[0]
	case lexicon.Binary:
		last = expr.Int(1)
	case lexicon.Category:
		first, last = expr.Int(1), r.length(d)
	case lexicon.Positive:
		op = expr.Integral
	case lexicon.Beyond:
		op, first = expr.Integral, params[0]
	case lexicon.Unit:
		op, last = expr.Integral, expr.Int(1)
	case lexicon.Between:
		op, first, last = expr.Integral, params[0], params[1]
	case lexicon.Tallies, lexicon.Pair:
		refuse("no value: a mean under the " + d.Name + " distribution")
	default:
		op, first, last = expr.Integral, expr.Absent(), expr.Absent()
	}
	e := expr.Bind(op, x, body, first, last)
	if op == expr.Integral {
		e.Name = d.Name
	}
	return e
}

// familyWithin returns the distribution that a factor of an integrand gives its variable, if the integral is over all its support.
func (r *resolver) familyWithin(integral *expr.Expr) (d *expr.Expr) {
	integral.Args[0].Walk(func(n *expr.Expr) bool {
		if n.Op == expr.Density && expr.Equal(n.Args[0], integral.Var) {
			d = n.Args[1]
		} else if law := r.premise(n.Name, nameOf(integral.Var)); n.Op == expr.Prob && law != nil && law.Value.Op == expr.Distribution && d == nil {
			d = law.Value
		}
		return true
	})
	if d == nil || integral.Args[1].Op == expr.None {
		return d
	}
	if whole := r.overSupport(integral.Args[0], integral.Var, d); !slices.EqualFunc(whole.Args[1:], integral.Args[1:], expr.Equal) {
		return nil
	}
	return d
}
