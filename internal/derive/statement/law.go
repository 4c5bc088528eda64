package statement

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// A law is a factor as the note states it.
type law struct {
	model.Factor
	given []*expr.Expr
	at    source.Span
	// last is what its last parameter is called, if the note says so.
	last role
	// logged is set if it is the logarithm of the variable that is Gaussian.
	logged bool
	// byItself is set if last says nothing of how other formulas list their parameters.
	byItself bool
}

// drawnIn returns the variables on the left of ∼.
func drawnIn(left *expr.Expr) []*expr.Expr {
	if left.Op == expr.Given || left.Op == expr.Prob {
		return left.Args[0].Args
	}
	if left.Op == expr.Tuple {
		return left.Args
	}
	return []*expr.Expr{left}
}

func conditionsIn(left *expr.Expr) []*expr.Expr {
	if left.Op == expr.Given || left.Op == expr.Prob {
		return left.Args[1].Args
	}
	return nil
}

func (r *reader) callOf(e *expr.Expr) (call, bool) {
	c, ok := r.calls[e.Name]
	return c, ok && e.Op == expr.Call
}

func (r *reader) stateDrawn(left, right *expr.Expr, at source.Span) {
	c, ok := r.callOf(right)
	if !ok {
		r.refuse(at, "%s is not in the table of families; state its density as a formula, as in p(x) ∝ …", strings.TrimSpace(r.doc.Text[min(right.Span.Start, at.End):at.End]))
	}
	args := right.Args
	if c.density && r.opensWith(right, drawnIn(left)) {
		args = args[1:]
	}
	r.addLaws(c.spelling, drawnIn(left), conditionsIn(left), args, at)
}

// opensWith tells N(x; m, v) from Mult(N; θ), whose semicolon only parts its parameters.
func (r *reader) opensWith(density *expr.Expr, variables []*expr.Expr) bool {
	c, _ := r.callOf(density)
	isOwn := func(name string) bool {
		return slices.ContainsFunc(expr.Free(r.expanded(variables)...), func(own string) bool { return symbol.Of(own).Letter() == symbol.Of(name).Letter() })
	}
	return len(density.Args) != len(c.family.Params) || slices.ContainsFunc(expr.Free(r.expanded(density.Args[:1])...), isOwn)
}

// addLaws records that some variables follow a distribution: together if it is one of several variables, and else each by itself.
func (r *reader) addLaws(s spelling, of, given, args []*expr.Expr, at source.Span) {
	if s.spread != nil {
		r.addPair(s, of, given, args, at)
		return
	}
	l := law{given: given, at: at}
	args, l.last = r.arranged(s.family, args, at)
	if s.family == model.Multinomial && len(args) == 1 {
		s.family = model.Categorical
	}
	if s.family == scaledInverseChi && len(args) == 2 {
		s.family, args = model.InvGamma, []*expr.Expr{expr.New(expr.Div, args[0], expr.Int(2)), expr.New(expr.Div, expr.Times(args...), expr.Int(2))}
	} else if s.family == scaledInverseChi {
		r.refuse(at, "give it its degrees of freedom and its scale")
	}
	if len(args) != len(s.family.Params) {
		r.refuse(at, "a %s distribution has %d parameters", s.family.Title, len(s.family.Params))
	}
	l.Law = s.family.Law(args...)
	ofVector := s.family == model.Dirichlet || s.family == model.Multinomial
	if len(of) > 1 && s.family == model.Normal && args[1].Any(isMatrixLike) && r.isJoint(at, args) {
		of = []*expr.Expr{hand.Column(of...)}
	}
	for _, e := range of {
		variables := []*expr.Expr{e}
		if list, ok := r.listOf(e); ok && ofVector {
			variables[0] = r.vectorOf(list, at)
		} else if ok {
			variables = r.members(list)
		} else if ofVector && len(of) > 1 {
			r.refuse(at, "name the vector, as in θ = (θ₁, …, θ_K)")
		}
		for _, l.Of = range variables {
			r.add(l)
		}
	}
}

// isJoint tells (x, y) ∼ N(μ, Σ), in brackets or with blocks, from x, y ∼ N(μ, Σ), which draws each.
func (r *reader) isJoint(at source.Span, args []*expr.Expr) bool {
	text := r.doc.Text[min(at.Start, len(r.doc.Text)):]
	return args[1].Has(expr.Block) || strings.HasPrefix(text, "(") || strings.HasPrefix(text, `\left(`)
}

// addPair reads a prior for a mean and its spread, such as the normal-gamma, as two laws.
func (r *reader) addPair(s spelling, of, given, args []*expr.Expr, at source.Span) {
	if len(of) != 2 || len(args) != 4 {
		r.refuse(at, "such a distribution has two variables and four parameters")
	}
	spread := of[1]
	if s.spread == model.Gamma || s.spread == model.Wishart {
		spread = expr.New(expr.Inverse, spread)
	}
	covariance := expr.Times(expr.New(expr.Div, expr.Int(1), args[1]), spread)
	if isMatrixLike(args[1]) {
		covariance = expr.Times(spread, args[1])
	}
	r.add(law{Factor: model.Factor{Of: of[0], Law: model.Normal.Law(args[0], covariance)}, given: given, at: at, last: variance})
	r.addLaws(spelling{family: s.spread}, of[1:], given, args[2:], at)
}

// isMatrixLike reports whether e is written as a matrix is.
func isMatrixLike(e *expr.Expr) bool {
	return e.Op == expr.Identity || e.Op == expr.Block || e.Is(expr.Diag) || e.Named() && symbol.Of(e.Name).IsCapital()
}

// arranged returns the parameters in the order of the family's row, and what the last is called.
func (r *reader) arranged(family *model.Family, args []*expr.Expr, at source.Span) (out []*expr.Expr, last role) {
	for _, a := range args {
		if last = unnamed; a.Op == expr.Event && a.Name == "=" {
			if last = roleBefore(strings.Fields(symbol.Of(a.Args[0].Name).Letter())); last == unnamed {
				r.refuse(at, "%s is no name of a parameter", show(a.Args[0]))
			}
			a = a.Args[1]
		}
		if list, ok := r.listOf(a); ok {
			a = r.vectorOf(list, at)
		}
		out = append(out, a)
	}
	isVector := func(e *expr.Expr) bool { return e.Bold || symbol.Of(e.Name).IsGreek() }
	switch {
	case (family == model.Dirichlet || family == model.Categorical) && len(out) > 1:
		out = []*expr.Expr{hand.Column(out...)}
	case len(out) != 2:
	case (family == model.Wishart || family == model.InvWishart) && !out[0].Any(isMatrixLike) && out[1].Any(isMatrixLike),
		(family == model.Multinomial || family == model.Binomial) && isVector(out[0]) && !isVector(out[1]):
		out[0], out[1] = out[1], out[0]
	}
	return out, last
}

// vectorOf reads θ₁, …, θ_K as the vector θ, and α, …, α as α times a vector of ones.
func (r *reader) vectorOf(l list, at source.Span) *expr.Expr {
	if l.names == nil && l.first.String() == l.last.String() {
		return expr.Times(r.lower(l.first), expr.New(expr.Ones))
	}
	if len(l.names) != 1 || l.first != nil && l.first.String() != "1" {
		r.refuse(at, "the entries of a vector must count from 1")
	}
	name := r.lower(tex.RowOf(l.names))
	if l.last == nil {
		return expr.Times(name, expr.New(expr.Ones))
	}
	r.declare(name, expr.Symbol{Kind: expr.Vector, Shape: expr.Shape{Rows: r.lower(l.last), Cols: expr.Int(1)}}, at)
	return name
}

func (r *reader) add(l law) {
	if l.Of.Op == expr.Transpose && l.Of.Args[0].Op == expr.Block {
		l.Of = hand.Column(l.Of.Args[0].Args...)
	}
	// 1/σ² ∼ Gamma(a, b) gives σ² an inverse gamma distribution.
	if inner := reciprocalOf(l.Of); inner != nil && (l.Is(model.Gamma) || l.Is(model.Wishart)) {
		if l.Of = inner; l.Is(model.Gamma) {
			l.Law = model.InvGamma.Law(l.Law.Args...)
		} else {
			l.Law = model.InvWishart.Law(expr.New(expr.Inverse, l.Law.Args[0]), l.Law.Args[1])
		}
	}
	if l.Of.Is(expr.Log) && l.Is(model.Normal) && !l.Law.Any(isMatrixLike) {
		l.Of, l.logged = l.Of.Args[0], true
	}
	if l.Is(model.Uniform) && l.Law.Args[0].IsInt(0) && l.Law.Args[1].IsInt(1) {
		l.Law = model.Beta.Law(expr.Int(1), expr.Int(1))
	}
	for _, e := range model.Parts(l.Of) {
		if _, isList := r.listOf(e); isList || len(expr.Names(e)) != 1 || e.Op == expr.Call {
			r.refuse(l.at, "only a symbol can be given a distribution, and %s is none", show(e))
		}
	}
	if l.Density().Any(func(e *expr.Expr) bool {
		_, list := r.listOf(e)
		_, call := r.callOf(e)
		return list || call || e.HasChance()
	}) {
		r.refuse(l.at, "a parameter must be a formula in the symbols of the model")
	}
	if len(r.laws) == maxFactors {
		fail("the model has more than %d factors; give those that are alike an index", maxFactors)
	}
	r.laws = append(r.laws, &l)
}

// reciprocalOf returns x for 1/x and x⁻¹, and σ² for σ⁻². Otherwise it is nil.
func reciprocalOf(e *expr.Expr) *expr.Expr {
	switch {
	case e.Op == expr.Inverse:
		return e.Args[0]
	case e.Op == expr.Div && e.Args[0].IsInt(1):
		return e.Args[1]
	case e.Op == expr.Pow && hand.SmallExponent(e.Args[1]) == -2:
		return e.With(e.Args[0], expr.Int(2))
	}
	return nil
}

// stateDensity reads p(x | z) = …, whose right side is a distribution, a product of densities, or a formula.
func (r *reader) stateDensity(left, right *expr.Expr, loose bool, at source.Span) {
	of, given := drawnIn(left), conditionsIn(left)
	if left.Name == "q" && len(r.laws) == 0 {
		r.Letter = "q"
	}
	if len(of) == 1 && of[0].Op == expr.Event {
		r.stateChance(of[0], given, right, at)
		return
	}
	before := len(r.laws)
	var rest []*expr.Expr
	var visit func(e *expr.Expr)
	visit = func(e *expr.Expr) {
		c, isCall := r.callOf(e)
		switch {
		case isCall && c.density && c.spread != nil && len(e.Args) > 2:
			r.addLaws(c.spelling, e.Args[:2], given, e.Args[2:], at)
		case isCall && c.density && (e != right || r.opensWith(e, of)):
			r.addLaws(c.spelling, e.Args[:1], given, e.Args[1:], at)
		case isCall:
			r.addLaws(c.spelling, of, given, e.Args, at)
		case e.Op == expr.Mul && e.Any(func(a *expr.Expr) bool { _, ok := r.callOf(a); return ok }):
			for _, a := range e.Args {
				visit(a)
			}
		case e.Op == expr.Product && r.plates.Has(e.Var.Name) && (e == right || e.Any(func(a *expr.Expr) bool { _, ok := r.callOf(a); return ok })):
			r.requireWhole(hand.PlateOf(e), at)
			visit(e.Args[0])
		default:
			rest = append(rest, e)
		}
	}
	visit(right)
	if formula := expr.Times(rest...); len(r.laws) == before {
		r.addFormula(of, given, formula, at)
	} else if rest != nil {
		r.refuse(at, "the factor %s is no density", show(formula))
	}
	for _, l := range r.laws[before:] {
		l.Loose = loose && (l.Law == nil || len(r.laws) > before+1 && r.lawOf(l.Of.Name) != l || slices.ContainsFunc(r.laws[before:], func(o *law) bool { return o != l && expr.Equal(o.Of, l.Of) }))
	}
}

// requireWhole refuses a product over another range than its index has elsewhere.
func (r *reader) requireWhole(p hand.Plate, at source.Span) {
	if !slices.ContainsFunc(r.plates, func(q hand.Plate) bool {
		return q.Index.Name == p.Index.Name && expr.Equal(q.First, p.First) && expr.Equal(q.Last, p.Last)
	}) {
		r.refuse(at, "%s has another range elsewhere", show(p.Index))
	}
}

// addFormula records a density that is written out.
func (r *reader) addFormula(of, given []*expr.Expr, formula *expr.Expr, at source.Span) {
	var variables []*expr.Expr
	for _, e := range r.expanded(of) {
		if member := model.Find(e.Name, formula); member != nil && member.Op == expr.Member {
			e = member
		}
		variables = append(variables, e)
	}
	// A variable that the formula leaves out has a flat prior of its own.
	for i := len(variables) - 1; i >= 0 && len(variables) > 1; i-- {
		if v := variables[i]; !formula.Mentions(baseOf(v).Name) {
			r.add(law{Factor: model.Factor{Of: v, Formula: expr.Int(1)}, at: at})
			variables = slices.Delete(variables, i, i+1)
		}
	}
	l := law{Factor: model.Factor{Of: variables[0], Formula: formula}, given: given, at: at}
	if len(variables) > 1 {
		l.Of = expr.New(expr.Tuple, variables...)
	}
	r.add(l)
}

// stateChance reads P(x = 1) = θ as a Bernoulli law, and P(x = k) = θₖ as a categorical one.
func (r *reader) stateChance(event *expr.Expr, given []*expr.Expr, value *expr.Expr, at source.Span) {
	x, outcome := event.Args[0], event.Args[1]
	l := law{Factor: model.Factor{Of: x}, given: given, at: at}
	switch {
	case event.Name != "=":
	case outcome.IsInt(1):
		l.Law = model.Bernoulli.Law(value)
	case outcome.IsInt(0) && value.Op == expr.Add && len(value.Args) == 2 && value.Args[0].IsInt(1) && value.Args[1].Op == expr.Neg:
		l.Law = model.Bernoulli.Law(value.Args[1].Args[0])
	case outcome.Op == expr.Sym && value.Op == expr.Member && expr.Equal(value.Args[0], outcome), outcome.Op == expr.Sym && value.Op == expr.Sym && symbol.Of(value.Name).Sub == outcome.Name:
		l.Law = model.Categorical.Law(model.Subscripted(value, ""))
	case outcome.Op == expr.Sym:
		l.Formula = value.Substitute(map[string]*expr.Expr{outcome.Name: x})
	}
	if l.Law == nil && l.Formula == nil {
		r.refuse(at, "give the whole distribution of %s, as in x ∼ Bernoulli(θ)", show(x))
	}
	r.add(l)
}

// applyConventions rewrites each law so that a normal has a covariance, and a gamma or an exponential a rate.
// What the note calls the parameter of one law holds for the others of its family, unless it calls theirs something else or writes it as a square.
func (r *reader) applyConventions() {
	for _, l := range r.laws {
		if l.Is(model.Normal) && l.last == unnamed && r.spread[model.Normal] == unnamed && l.Law.Args[1].Any(func(e *expr.Expr) bool { return baseOf(e) != e }) {
			l.last, l.byItself = variance, true
		}
	}
	for _, l := range r.laws {
		if l.Law != nil && !l.byItself && r.spread[model.FamilyOf(l.Law)] == unnamed {
			r.spread[model.FamilyOf(l.Law)] = l.last
		}
	}
	for _, l := range r.laws {
		if l.Law == nil {
			continue
		}
		family, args := model.FamilyOf(l.Law), slices.Clone(l.Law.Args)
		last := &args[len(args)-1]
		if l.last == unnamed {
			l.last = r.spread[family]
		}
		switch {
		case family == model.Geometric && r.failures:
			l.Law = model.NegBinomial.Law(expr.Int(1), *last)
			continue
		case family == model.Normal && l.last == deviation:
			*last = expr.New(expr.Pow, *last, expr.Int(2))
		case family == model.Gamma && l.last == scale:
			r.ByScale = true
			fallthrough
		case family == model.Normal && l.last == precision, family == model.Exponential && (l.last == mean || l.last == scale):
			*last = expr.New(expr.Inverse, *last)
		}
		if l.Law = l.Law.With(args...); l.logged {
			l.Law = model.LogNormal.Law(args...)
		}
	}
}
