// Package claim holds the data that passes from reading a note to judging it.
package claim

import (
	"cmp"
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/source"
)

// A Problem is one self-contained mathematical question: for all values of the symbols that
// satisfy the hypotheses, and wherever both sides are defined, does the relation hold?
type Problem struct {
	Left, Right *expr.Expr
	Relation    Relation
	// Wrt names the variables of UpToConstant and Proportional. They are free in both sides.
	Wrt []string
	// Limit is set for Tends, and for Approx under a limit.
	Limit *Limit
	// Symbols holds what the note states. After shape inference it has every name,
	// free, bound or defined, with a full shape. The traits of a defined symbol are hypotheses.
	Symbols map[string]expr.Symbol
	// Definitions are free of cycles. See Unfold.
	Definitions []Definition
	Hypotheses  []Hypothesis
	// Classes says what is known of the functions that have no definition.
	Classes []Class
	Model   Model
	Layout  Layout
}

// A Relation is what a problem claims of its two sides.
type Relation uint8

const (
	// Equal sides. Two Distribution nodes are equal when their parameters are.
	Equal Relation = iota
	// UpToConstant: the difference does not depend on Wrt.
	UpToConstant
	// Proportional: the ratio does not depend on Wrt.
	Proportional
	// Rounded: equal once each decimal is read as an interval of its last digit.
	Rounded
	// Approx: under Limit, equal leading terms; if the limit is finite, equal up to its Order.
	Approx
	// Tends: Left tends to Right under Limit.
	Tends
	Less
	LessEq
	NotEqual
	// Below and BelowEq: Right − Left is positive definite, or semidefinite.
	Below
	BelowEq
)

// Orders reports whether r says that its left side is the lesser.
func (r Relation) Orders() bool { return r == Less || r == LessEq || r == Below || r == BelowEq }

// A Limit sends one symbol to a value or to Infinity, all others held fixed.
// A matrix tends to zero or infinity as a multiple of a fixed one.
type Limit struct {
	Var string
	To  *expr.Expr
	// Order is the last power of Var − To that an expansion has right. If it is 0, it is the last that the right side shows.
	Order int
}

// A Definition gives a symbol, family or function its value.
type Definition struct {
	// Head is a Sym, or a Call or Member whose arguments are the parameters.
	Head *expr.Expr
	Body *expr.Expr
	Span source.Span
}

// A Hypothesis is a condition on the symbols: an equation or an inequality.
type Hypothesis struct {
	Left, Right *expr.Expr
	Relation    Relation
	// Unknowns names the symbols that an equation is best solved for, if any.
	Unknowns []string
	Span     source.Span
}

// A Layout is a convention for derivatives in a vector or matrix.
type Layout uint8

const (
	// Denominator: the gradient has the shape of the variable, and ∂(Ax)/∂x is Aᵀ.
	Denominator Layout = iota
	// Numerator: the gradient is transposed, and ∂(Ax)/∂x is A.
	Numerator
	// Mixed: the gradient has the shape of the variable, and ∂(Ax)/∂x is A.
	Mixed
)

// Exprs returns every expression of p.
func (p Problem) Exprs() []*expr.Expr {
	exprs := make([]*expr.Expr, 0, 3+2*(len(p.Definitions)+len(p.Hypotheses)+len(p.Model.Moments)+2*len(p.Model.Laws)))
	if exprs = append(exprs, p.Left, p.Right); p.Limit != nil {
		exprs = append(exprs, p.Limit.To)
	}
	for _, d := range p.Definitions {
		exprs = append(exprs, d.Head, d.Body)
	}
	for _, h := range p.Hypotheses {
		exprs = append(exprs, h.Left, h.Right)
	}
	for _, c := range p.Classes {
		exprs = append(exprs, c.Parts()...)
	}
	for _, m := range p.Model.Moments {
		exprs = append(exprs, m.Of, m.Value)
	}
	for _, l := range p.Model.Laws {
		exprs = append(append(append(exprs, l.Of...), l.Given...), l.Value)
	}
	return exprs
}

// Map returns p with f applied to each of its expressions.
func (p Problem) Map(f func(*expr.Expr) *expr.Expr) Problem {
	p.Left, p.Right = f(p.Left), f(p.Right)
	if p.Limit != nil {
		p.Limit = &Limit{p.Limit.Var, f(p.Limit.To), p.Limit.Order}
	}
	p.Definitions = mapped(p.Definitions, func(d Definition) Definition { return Definition{f(d.Head), f(d.Body), d.Span} })
	p.Hypotheses = mapped(p.Hypotheses, func(h Hypothesis) Hypothesis { h.Left, h.Right = f(h.Left), f(h.Right); return h })
	p.Classes = mapped(p.Classes, func(c Class) Class { return c.mapped(f) })
	p.Model.Moments = mapped(p.Model.Moments, func(m Moment) Moment { return Moment{f(m.Of), f(m.Value), m.Span} })
	p.Model.Laws = mapped(p.Model.Laws, func(l Law) Law {
		l.Of, l.Given, l.Value = mapped(l.Of, f), mapped(l.Given, f), f(l.Value)
		return l
	})
	return p
}

func mapped[T any](values []T, f func(T) T) []T {
	out := slices.Clone(values)
	for i, v := range values {
		out[i] = f(v)
	}
	return out
}

var signs = map[Relation]string{Proportional: "∝", Rounded: "≈", Approx: "≈", Tends: "→", Less: "<", LessEq: "≤", NotEqual: "≠", Below: "≺", BelowEq: "⪯"}

// String shows the relation that p claims.
func (p Problem) String() string {
	text := expr.Unicode(p.Left) + " " + cmp.Or(signs[p.Relation], "=") + " " + expr.Unicode(p.Right)
	if p.Relation == UpToConstant {
		text += " + const"
	}
	if len(p.Wrt) > 0 {
		text += ", in " + expr.UnicodeNames(p.Wrt)
	}
	if p.Limit != nil {
		text += ", as " + expr.UnicodeName(p.Limit.Var) + " → " + expr.Unicode(p.Limit.To)
	}
	return text
}
