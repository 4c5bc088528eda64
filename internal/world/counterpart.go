package world

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// The questions in this file set a step against something else that the note says.

// matching returns the question whether a formula agrees with its counterpart. Failing to shows nothing by itself.
func matching(kind Counterpart, called string, counterpart, own *expr.Expr, relation claim.Relation) question {
	q := ask(counterpart, own, relation)
	q.Ask, q.Counterpart, q.Called, q.Complete, q.main = Matches, kind, called, false, false
	return q
}

// lastLine sets what a theorem states against where its proof ends.
func (s poser) lastLine() []question {
	if s.Genre != lexicon.Theorem || s.Sign.Kind != tex.Equals || s.Previous != nil || s.Next != nil || s.Mood.Assumes() {
		return nil
	}
	v := s.View.LastLine(s.Left.Expr())
	if v == nil || v.Relation != s.Relation() || expr.Equal(v.Body, s.Right.Expr()) {
		// A copy checks nothing.
		return nil
	}
	q := matching(LastLine, "the last line of its proof", v.Body, s.Right.Expr(), claim.Equal)
	q.Against = v.At
	return []question{q}
}

// gradientIn returns the derivative of the objective at hand, and the form that it is taken of, or nil.
func (s poser) gradientIn(variable string) (*expr.Expr, *fact.Value) {
	v := s.View.Objective(variable)
	if v == nil || v.Relation == claim.Proportional {
		return nil, nil
	}
	return expr.Bind(expr.Deriv, expr.Name(variable), v.Body, expr.Name(variable)), v
}

// gradients sets the change that an update makes, or what is set to zero after "differentiating", against the derivative of the objective.
func (s poser) gradients() []question {
	left, right := s.Left.Expr(), s.Right.Expr()
	var own *expr.Expr
	var variable string
	switch {
	case s.Previous != nil || left.Has(expr.Deriv) || right.Has(expr.Deriv):
		return nil
	case s.Sign.Kind == tex.Assigns && left.Op == expr.Sym:
		own, variable = expr.Plus(right.Args[1:]...), left.Name
	case s.Topics.Has(lexicon.Differentiates) && right.IsZero() && len(s.Variable.Names) == 1 && s.Variable.Paragraph == s.View.Paragraph:
		own, variable = left, s.Variable.Names[0]
	default:
		return nil
	}
	gradient, v := s.gradientIn(variable)
	if v == nil || !s.View.DependsOn(own, variable) {
		return nil
	}
	var qs []question
	for i, multiple := range multiplesOf(gradient, own, variable) {
		q := matching(Gradient, "the derivative of "+expr.Unicode(v.Head), multiple, own, claim.Equal)
		q.World = q.on(v)
		q.Against, q.Central = v.At, i < 2
		qs = append(qs, q)
	}
	return qs
}

// multiplesOf returns the multiples of a gradient that own may be meant as: with its step size, either sign, and without a 2 or a count.
func multiplesOf(gradient, own *expr.Expr, variable string) (multiples []*expr.Expr) {
	if own.Op == expr.Neg {
		own = own.Args[0]
	}
	if own.Op == expr.Mul && !own.Args[0].Mentions(variable) {
		if rates := slices.DeleteFunc(expr.Free(own.Args[0]), gradient.Mentions); len(rates) == 1 {
			gradient = expr.Times(expr.Name(rates[0]), gradient)
		}
	}
	scales := []*expr.Expr{expr.Int(1), expr.Frac(1, 2), expr.Int(2)}
	gradient.Walk(func(e *expr.Expr) bool {
		if e.Op == expr.Sum && e.Args[2].Op == expr.Sym && len(scales) == 3 {
			scales = append(scales, e.Args[2], expr.New(expr.Inverse, e.Args[2]))
		}
		return true
	})
	for _, scale := range scales {
		multiples = append(multiples, expr.Times(scale, gradient), expr.New(expr.Neg, expr.Times(scale, gradient)))
	}
	return multiples
}

// withListedArguments writes the gradient of g(w) as a column of partial derivatives, where g was defined of w₁, w₂.
func (s poser) withListedArguments(side *expr.Expr) *expr.Expr {
	return side.Rewrite(func(e *expr.Expr) *expr.Expr {
		if e.Op != expr.Deriv || e.Args[0].Op != expr.Call || len(e.Args[0].Args) != 1 || !expr.Equal(e.Args[0].Args[0], e.Var) {
			return e
		}
		values := s.View.Definitions(e.Args[0].Name)
		if len(values) == 0 || len(values[0].Defines.Head.Args) < 2 {
			return e
		}
		call := values[0].Defines.Head
		if slices.ContainsFunc(call.Args, func(param *expr.Expr) bool { return param.Op == expr.Sym && param.Name == e.Var.Name }) {
			return e
		}
		column := &expr.Expr{Op: expr.Block, Cols: 1, Span: e.Span}
		for _, param := range call.Args {
			column.Args = append(column.Args, expr.Bind(expr.Deriv, param, call, param))
		}
		return column
	})
}

// analogues sets a formula in variances against an earlier one in covariance matrices, with σₛ² for each Σₛ.
func (s poser) analogues() (qs []question) {
	left, right := s.Left.Expr(), s.Right.Expr()
	isDeviation := func(name string) bool { return symbol.Of(name).Base == `\sigma` }
	deviations := slices.DeleteFunc(expr.Free(left, right), func(name string) bool { return !isDeviation(name) })
	if len(deviations) < 2 || s.Previous != nil || s.Sign.Kind != tex.Equals || claim.HeadOf(left) == nil {
		return nil
	}
	head := left
	if name := claim.HeadOf(left).Name; isDeviation(name) {
		head = expr.Name(symbol.Of(name).Capital().Key())
	}
	for _, v := range s.View.Forms(head) {
		if v.Body == nil || v.Time > s.Chain.Began || len(qs) == 2 {
			continue
		}
		if variances := variancesFor(expr.Free(v.Head, v.Body), deviations); variances != nil {
			q := matching(Analogue, "its form for matrices", v.Body.Substitute(variances), right, claim.Equal)
			q.World = q.on(v)
			q.Against = v.At
			qs = append(qs, q)
		}
	}
	return qs
}

// variancesFor pairs each Σ among names with a σ², by subscript. One of each may be left over, and they then pair. It returns nil if more are.
func variancesFor(names, deviations []string) map[string]*expr.Expr {
	variances, left := map[string]*expr.Expr{}, slices.Clone(deviations)
	var unpaired []string
	pair := func(matrix string, i int) {
		variances[matrix] = expr.New(expr.Pow, expr.Name(left[i]), expr.Int(2))
		left = slices.Delete(left, i, i+1)
	}
	for _, name := range names {
		if i := slices.IndexFunc(left, func(d string) bool { return symbol.Of(d).Capital().Key() == name }); i >= 0 {
			pair(name, i)
		} else if symbol.Of(name).Base == `\Sigma` {
			unpaired = append(unpaired, name)
		}
	}
	if len(variances) == 0 || len(unpaired) > 1 || len(unpaired) == 1 && len(left) != 1 {
		return nil
	}
	if len(unpaired) == 1 {
		pair(unpaired[0], 0)
	}
	return variances
}
