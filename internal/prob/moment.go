package prob

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// notPolynomial stands for the degree of a function that has none.
const notPolynomial = 99

// A measure takes means under one density, with some variables held fixed.
type measure struct {
	*resolver
	density string
	fixed   []string
	// conditional holds the laws that the conditions select, in place of the premises.
	conditional []claim.Law
}

// moment resolves an expectation, a variance or a covariance.
func (r *resolver) moment(e *expr.Expr) *expr.Expr {
	a, b, given := e.Args[0], e.Args[0], e.Args[1]
	m := measure{resolver: r}
	if len(r.p.Model.Laws)+len(r.p.Model.Moments) > 0 {
		r.offered |= lawless
	}
	if e.Op == expr.Covariance {
		b, given = e.Args[1], e.Args[2]
	} else if under := e.Args[2]; slices.ContainsFunc(r.premises, func(l claim.Law) bool { return l.Name != "" && l.Name == under.Name }) {
		m.density = under.Name
	} else if under.Op != expr.None {
		r.opaque = true
		if names, own := freeNames(a), freeNames(under); slices.ContainsFunc(own, func(name string) bool { return slices.Contains(names, name) }) {
			m.fixed = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(own, name) })
		}
	}
	conditions := namesOf(given.Args)
	m.fixed = append(m.fixed, conditions...)
	resolved := func(e *expr.Expr) *expr.Expr { return r.value(e).Substitute(r.derived) }
	a, b = resolved(a), resolved(b)
	for _, name := range r.random(m.density, freeNames(a, b)) {
		informs := func(g string) bool {
			return g != name && (r.premise(m.density, g) == nil && !r.isParameter(g) || slices.Contains(r.ancestors(m.density, []string{g}), name))
		}
		if slices.Contains(conditions, name) || r.premise(m.density, name) != nil && !slices.ContainsFunc(conditions, informs) {
			continue
		}
		if law := r.stated(expr.ProbOf(m.density, []*expr.Expr{expr.Name(name)}, given.Args)); law != nil && !law.Unnormalised {
			m.conditional = append(m.conditional, *law)
		} else if e == r.p.Left && !r.p.Right.HasChance() {
			panic(refusal{ErrUndetermined})
		} else {
			refuse("no stated distribution: the note does not give this conditional distribution")
		}
	}
	if given.Has(expr.Event) {
		r.opaque = true
	}
	if e.Op == expr.Expect {
		return m.mean(a)
	}
	return m.covariance(a, b)
}

func (m measure) covariance(a, b *expr.Expr) *expr.Expr {
	return expr.Minus(m.mean(expr.Times(a, transpose(b))), expr.Times(m.mean(a), transpose(m.mean(b))))
}

func (m measure) lawOf(name string) *claim.Law {
	if i := slices.IndexFunc(m.conditional, func(l claim.Law) bool { return nameOf(l.Of[0]) == name }); i >= 0 {
		return &m.conditional[i]
	}
	if law := m.premise(m.density, name); law != nil {
		return law
	}
	return m.lawByMoments(name)
}

// mean averages e over each random variable, children before parents.
func (m measure) mean(e *expr.Expr) *expr.Expr {
	const most = 8
	m.refuseBeyondCorrelation(e)
	for round := range most {
		pending := slices.DeleteFunc(freeNames(e), func(name string) bool { return slices.Contains(m.fixed, name) || m.lawOf(name) == nil })
		if len(pending) == 0 {
			return m.overOutcomes(e, round > 0)
		}
		i := slices.IndexFunc(pending, func(name string) bool {
			return !slices.ContainsFunc(pending, func(other string) bool {
				return other != name && slices.Contains(m.ancestors(m.density, parentsOf(*m.lawOf(other))), name)
			})
		})
		e = m.averaged(e, *m.lawOf(pending[max(i, 0)]))
	}
	refuse("limit: a mean over too many variables")
	return nil
}

// refuseBeyondCorrelation refuses a mean that independence would settle, where the note denies that or states only a lack of correlation.
func (m measure) refuseBeyondCorrelation(e *expr.Expr) {
	lawful := slices.DeleteFunc(freeNames(e), func(name string) bool { return slices.Contains(m.fixed, name) || m.lawOf(name) == nil })
	if m.p.Model.Dependent && len(m.p.Model.Independent) == 0 && (len(lawful) > 1 || e.Has(expr.Member)) {
		if degree, polynomial := e.Degree(func(n *expr.Expr) bool { return slices.Contains(lawful, symbol.Ungrouped(n.Name)) }); degree > 1 || !polynomial {
			refuse("no stated distribution: the variables are dependent, and the note does not say how")
		}
	}
	weak := slices.DeleteFunc(freeNames(e), func(name string) bool { return !slices.Contains(m.p.Model.Uncorrelated, name) })
	degree, polynomial := e.Degree(func(n *expr.Expr) bool { return slices.Contains(weak, n.Name) })
	if len(weak) > 1 && (degree > 2 || !polynomial) {
		refuse("no stated distribution: this mean needs more than that the variables are uncorrelated")
	}
}

func (m measure) averaged(e *expr.Expr, law claim.Law) *expr.Expr {
	v, d := law.Of[0], law.Value
	if v.Op == expr.Event {
		refuse("no stated distribution: the note gives the chance of each value, but not which values there are")
	}
	if e.Any(func(n *expr.Expr) bool {
		return n.Named() && symbol.Ungrouped(n.Name) == nameOf(v) && (n.Op != v.Op || n.Name != v.Name)
	}) ||
		slices.ContainsFunc(v.Args, func(index *expr.Expr) bool { return index.Op != expr.Sym }) {
		refuse("no stated distribution: it is not clear which members of " + expr.UnicodeName(v.Name) + " its law covers")
	}
	degree, polynomial := e.Degree(func(n *expr.Expr) bool { return n.Name == v.Name })
	if !polynomial {
		degree = notPolynomial
	}
	switch {
	case degree > 2 && law.Name == byMoments && m.areIndependent(v):
		m.opaque = true
		average := expr.Bind(expr.Average, v, e, m.value(d.Args[0]), m.value(d.Args[1]), expr.Int(notPolynomial))
		average.Name = expr.TwoPoints
		return average
	case degree > 2 && law.Name == byMoments:
		refuse("no stated distribution: this mean needs more of " + expr.Unicode(v) + " than its mean and variance")
	case d.Op == expr.Distribution && (d.Name == "normal" || degree <= 1 && familyOf(d).Mean != "" || degree == 2 && familyOf(d).Variance != "" && m.shapeOf(v).IsScalar()):
		mean := m.formula(d, familyOf(d).Mean, nil)
		if degree <= 1 && v.Op == expr.Sym && d.Name != "normal" {
			return e.Substitute(map[string]*expr.Expr{v.Name: mean})
		}
		variance := m.formula(d, familyOf(d).Variance, nil)
		return expr.Bind(expr.Average, v, e, mean, variance, expr.Int(int64(degree)))
	case v.Op == expr.Member && !law.Value.Mentions(v.Name):
		return m.termwise(e, law)
	case v.Op != expr.Sym || law.Unnormalised || m.p.Symbols[v.Name].Traits.Has(expr.Integer) && d.Op != expr.Distribution:
		refuse("no stated distribution: this mean needs more of the law of " + expr.Unicode(v) + " than is known")
	case d.Op == expr.Distribution:
		return m.integrate(e, v, d)
	}
	// The note may give the support of a density in words only.
	m.opaque = true
	return expr.Bind(expr.Integral, v, expr.Times(m.value(d), e), expr.Absent(), expr.Absent())
}

// statedMoments returns the variable as the note writes it, with the mean and variance that it states, each perhaps nil.
func (r *resolver) statedMoments(name string) (v, mean, variance *expr.Expr) {
	var square *expr.Expr
	for _, m := range r.p.Model.Moments {
		of := m.Of.Args[0]
		if !slices.Contains(freeNames(m.Of), name) || m.Value.HasChance() {
			continue
		}
		given := m.Of.Args[len(m.Of.Args)-2]
		switch plainly := nameOf(of) == name && m.Of.Op != expr.Covariance && len(given.Args) == 0; {
		case plainly && m.Of.Op == expr.Expect && mean == nil:
			v, mean = of, m.Value
		case plainly && m.Of.Op == expr.Variance && variance == nil:
			v, variance = of, m.Value
		case m.Of.Op == expr.Expect && len(given.Args) == 0 && isSquareOf(of, name):
			v, square = of.Args[0], m.Value
		case !plainly:
			r.opaque = true
		}
	}
	if variance == nil && square != nil && mean != nil {
		variance = expr.Minus(square, expr.Times(mean, transpose(mean)))
	}
	for _, value := range []*expr.Expr{mean, variance} {
		if value != nil && !expr.Equal(r.shapeOf(value).Rows, r.shapeOf(v).Rows) {
			r.opaque = true
			return nil, nil, nil
		}
	}
	return v, mean, variance
}

func isSquareOf(e *expr.Expr, name string) bool {
	return e.Op == expr.Pow && e.Args[1].IsInt(2) && nameOf(e.Args[0]) == name ||
		e.Op == expr.Mul && len(e.Args) == 2 && nameOf(e.Args[0]) == name && expr.Equal(e.Args[1], transpose(e.Args[0]))
}

// byMoments names a law that stands for any with its mean and variance.
const byMoments = "moments"

// lawByMoments takes a variable with a stated variance as normal and independent of the rest, which is exact up to its second moments.
// A family of independent members gets such a law too, with arbitrary moments where none are stated.
func (r *resolver) lawByMoments(name string) *claim.Law {
	v, mean, variance := r.statedMoments(name)
	var member *expr.Expr
	if variance == nil && (r.isIndependent(name) || r.p.Model.Supposed.Kind == claim.Sampled) {
		member = r.memberOf(name)
	}
	if member != nil && (r.areIndependent(member) || r.isIndependent(name)) && (v == nil || v.Op == expr.Member) && r.isRandom(name) && r.shapeOf(member).Cols.IsInt(1) {
		if v == nil {
			v = member.With(r.fresh(counter, expr.ScalarShape(), expr.Integer|expr.Positive))
		}
		rows := r.shapeOf(v).Rows
		variance = r.unknownMoment(v, "''", expr.Shape{Rows: rows, Cols: rows}, expr.Definite|expr.Symmetric)
	}
	if variance == nil || slices.Contains(freeNames(variance), name) {
		return nil
	}
	if mean == nil {
		before := r.unknowns
		// A variance is determined without the mean.
		if mean = r.unknownMoment(v, "'", r.shapeOf(v), 0); r.p.Left.Op == expr.Variance || r.p.Left.Op == expr.Covariance {
			r.unknowns = before
		}
	}
	if variance.Op == expr.Sym {
		stated := r.p.Symbols[variance.Name]
		stated.Traits |= expr.Definite | expr.Symmetric
		r.p.Symbols[variance.Name] = stated
	}
	if !r.isIndependent(name) && (v.Op == expr.Member || len(r.p.Model.Moments) > 2) {
		r.opaque = true
	}
	return &claim.Law{Name: byMoments, Of: []*expr.Expr{v}, Value: &expr.Expr{Op: expr.Distribution, Name: "normal", Args: []*expr.Expr{mean, variance}}}
}

// unknownMoment returns a fresh symbol for a moment of v. Each member of a family has its own, unless they are supposed alike.
func (r *resolver) unknownMoment(v *expr.Expr, mark string, shape expr.Shape, traits expr.Traits) *expr.Expr {
	moment := r.fresh(`\bar{`+nameOf(v)+"}"+mark, shape, traits)
	if v.Op != expr.Member {
		return moment
	}
	r.opaque = true
	r.unknowns++
	if r.p.Model.Supposed.Kind == claim.Sampled {
		return moment
	}
	return &expr.Expr{Op: expr.Member, Name: moment.Name, Args: v.Args}
}

// memberOf returns a member of a family with one index that the step has, or nil.
func (r *resolver) memberOf(name string) (member *expr.Expr) {
	r.walk(func(e *expr.Expr) {
		if e.Op == expr.Member && len(e.Args) == 1 && nameOf(e) == name {
			member = e
		}
	})
	return member
}

// areIndependent reports whether v is a family whose members are fully independent, or one variable that is independent of the rest.
func (r *resolver) areIndependent(v *expr.Expr) bool {
	return r.isIndependent(nameOf(v)) && !slices.Contains(r.p.Model.Uncorrelated, nameOf(v)) || v.Op == expr.Member && r.p.Model.Supposed.Kind == claim.Sampled
}

func (r *resolver) isIndependent(name string) bool {
	return slices.ContainsFunc(r.p.Model.Independent, func(group []string) bool { return slices.Contains(group, name) })
}
