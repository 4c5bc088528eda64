package repair

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// The rules here put back something that was lost in copying, and that the formula still has elsewhere.

// elsewhere visits the nodes of both sides.
func (s site) elsewhere(visit func(*expr.Expr)) {
	for _, side := range []*expr.Expr{s.root, s.Across} {
		if side != nil {
			side.Walk(func(n *expr.Expr) bool { visit(n); return true })
		}
	}
}

// lostTerms puts a sum of two terms for one of them.
func lostTerms(s site) (edits []Edit) {
	if !s.Named() || !s.under(expr.Pow, expr.Div, expr.Apply) {
		return nil
	}
	var tried []*expr.Expr
	s.elsewhere(func(sum *expr.Expr) {
		if sum.Op != expr.Add || len(sum.Args) != 2 || !contains(sum.Args, s.Expr) && !contains(sum.Args, expr.New(expr.Neg, s.Expr)) || contains(tried, sum) {
			return
		}
		tried = append(tried, sum)
		e := s.edit(Symbol, sum, "with "+expr.Unicode(sum)+" here", change{})
		e.Uneven, e.About = true, slices.DeleteFunc(expr.Free(sum), s.Mentions)
		edits = append(edits, e)
	})
	return edits
}

// lostFactors brings a member into the terms of a sum over its index, and a function of its variable into an integrand.
func lostFactors(s site) (edits []Edit) {
	if !s.under(expr.Sum, expr.Integral) || s.parent.Bound() == "" {
		return nil
	}
	for _, other := range slices.Concat(s.Names, s.Calls) {
		if other.Op != expr.Member && other.Op != expr.Call || !other.Mentions(s.parent.Bound()) || s.mayBeLarge(other.With()) || s.occurs(other) == 0 && !s.standsAcross(other) {
			continue
		}
		e := s.edit(Symbol, expr.Times(other, s.Expr), "with a factor "+expr.Unicode(other)+" here", change{})
		if e.Uneven, e.About = true, nil; other.Op == expr.Member {
			e.About = []string{other.Name}
		}
		edits = append(edits, e)
	}
	return edits
}

// lostSquares gives a term the σ² that stands elsewhere in the formula, as a factor or a divisor.
func lostSquares(s site) (edits []Edit) {
	if !s.isTerm() || s.Op == expr.Num || s.under(expr.Pow, expr.Div, expr.Apply) {
		return nil
	}
	var tried []*expr.Expr
	s.elsewhere(func(square *expr.Expr) {
		if root := unsquared(square); root == nil || root.Op != expr.Sym || s.mayBeLarge(root) || s.Mentions(root.Name) || contains(tried, square) {
			return
		}
		tried = append(tried, square)
		for _, e := range []Edit{
			s.edit(Symbol, expr.Times(square, s.Expr), "with a factor "+expr.Unicode(square)+" here", change{}),
			s.edit(Symbol, expr.New(expr.Div, s.Expr, square), "with this divided by "+expr.Unicode(square), change{}),
		} {
			e.Uneven, e.About = s.occurs(square) > 0, expr.Free(square)
			edits = append(edits, e)
		}
	})
	return edits
}

// lostDensities brings in a conditional density that only the other side has. A prior may be flat, which that is not.
func lostDensities(s site) (edits []Edit) {
	for _, other := range s.Names {
		if other.Op == expr.Prob && len(other.Args[1].Args) > 0 && (s.parent == nil || s.parent == s.root && s.under(expr.Div) && s.index == 0) && s.standsAcross(other) && s.occurs(other) == 0 {
			edits = append(edits, s.edit(Symbol, expr.Times(s.Expr, other), "with a factor "+expr.Unicode(other)+" here", change{}))
		}
	}
	return unexcused(edits)
}

// lostLogarithms takes the logarithm of a term, where the other side has one.
func lostLogarithms(s site) []Edit {
	if s.Op != expr.Sym || !s.under(expr.Add, expr.Neg) || s.Across == nil || !s.Across.Any(func(e *expr.Expr) bool { return e.Is(expr.Log) }) {
		return nil
	}
	return unexcused([]Edit{s.edit(Symbol, expr.Fn(expr.Log, s.Expr), "with the logarithm of this", s.prefixed(`\log `))})
}

// lostOnes adds the 1 that the derivative of x log x has.
func lostOnes(s site) (edits []Edit) {
	if s.Op != expr.Add || s.Across == nil || s.Across.Op != expr.Deriv || slices.ContainsFunc(s.Args, (*expr.Expr).IsConstant) || !s.Any(func(e *expr.Expr) bool { return e.Is(expr.Log) }) {
		return nil
	}
	for i, one := range []*expr.Expr{expr.Int(1), expr.New(expr.Neg, expr.Int(1))} {
		edits = append(edits, s.edit(Symbol, s.With(append(slices.Clip(s.Args), one)...), "with "+[]string{"+", "−"}[i]+" 1 here", change{}))
	}
	return unexcused(edits)
}

func contains(list []*expr.Expr, e *expr.Expr) bool {
	return slices.ContainsFunc(list, func(other *expr.Expr) bool { return expr.Equal(other, e) })
}

// lostLogDensities adds to a sum of log densities the one that only the other side has.
func lostLogDensities(s site) (edits []Edit) {
	if s.Op != expr.Add || !slices.ContainsFunc(s.Args, func(term *expr.Expr) bool { return term.Is(expr.Log) && term.Args[0].Op == expr.Prob }) {
		return nil
	}
	for _, other := range s.Names {
		if other.Op == expr.Prob && s.standsAcross(other) && s.occurs(other) == 0 {
			log := expr.Fn(expr.Log, other)
			for i, term := range []*expr.Expr{log, expr.New(expr.Neg, log)} {
				edits = append(edits, s.edit(Symbol, s.With(append(slices.Clip(s.Args), term)...), "with "+[]string{"+ ", "− "}[i]+expr.Unicode(log)+" here", change{}))
			}
		}
	}
	return unexcused(edits)
}

// lostPrimes differentiates a function whose second derivative the other side is.
func lostPrimes(s site) []Edit {
	if s.Op != expr.Call || len(s.Args) != 1 || s.Args[0].Op != expr.Sym || s.under(expr.Deriv) || s.Across == nil || s.Across.Op != expr.Deriv || s.Across.Args[0].Op != expr.Deriv || s.Across.Args[0].Args[0].Name != s.Name {
		return nil
	}
	return unexcused([]Edit{s.edit(Chance, expr.Bind(expr.Deriv, s.Args[0], s.Expr, s.Args[0]), "with the derivative of this", change{})})
}

// lostConditions puts back a condition where no independence would be meant: in the reference of a divergence, whose step
// has the evidence beside it, and in one mutual information of a sum of them.
func lostConditions(s site) (edits []Edit) {
	isEntropy := func(e *expr.Expr) bool { return e.Op == expr.Entropy && e.Args[0].Op == expr.Given }
	isInformation := s.Op == expr.Add && s.under(expr.Add) && len(s.Args) == 2 && isEntropy(s.Args[0]) && s.Args[1].Op == expr.Neg && isEntropy(s.Args[1].Args[0])
	isReference := s.Op == expr.Prob && len(s.Args[1].Args) == 0 && s.under(expr.Div, expr.Divergence) && s.index == 1
	if !isInformation && !isReference {
		return nil
	}
	kind := Symbol
	if isReference {
		kind = Chance
	}
	var tried []*expr.Expr
	s.root.Walk(func(e *expr.Expr) bool {
		var variables []*expr.Expr
		if isReference && e.Is(expr.Log) && e.Args[0].Op == expr.Prob && len(e.Args[0].Args[1].Args) == 0 && e.Args[0].Name == s.Name {
			variables = e.Args[0].Args[0].Args
		} else if isInformation && isEntropy(e) {
			variables = e.Args[0].Args[1].Args
		}
		for _, v := range variables {
			if v.Op != expr.Sym || s.Mentions(v.Name) || contains(tried, v) {
				continue
			}
			tried = append(tried, v)
			edits = append(edits, s.edit(kind, s.Rewrite(func(n *expr.Expr) *expr.Expr {
				if n.Op == expr.Prob || n.Op == expr.Given {
					return n.With(n.Args[0], n.Args[1].With(append(slices.Clip(n.Args[1].Args), v)...))
				}
				return n
			}), "with this given "+expr.Unicode(v), change{}))
		}
		return true
	})
	return unexcused(edits)
}
