package lower

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/tex"
)

// surveyDifferentials marks the sides of an equation such as d(XY) = dX Y + X dY.
// One with dt, or with two differentials in a row, may be stochastic or about volumes, and follows other rules.
func (v *Vocabulary) surveyDifferentials(s tex.Statement) {
	if len(s.Signs) == 0 || s.Sides[0] == nil || len(s.Sides[0].Args) < 2 || s.Sides[0].Args[0].Kind != tex.Letter || !isDifferential(s.Sides[0].Args[0]) {
		return
	}
	changes, other := false, false
	for at, side := range s.Sides {
		side.Walk(func(row *tex.Node) {
			other = other || row.Is(`\int`)
			for i := 0; row.Kind == tex.Row && i+1 < len(row.Args); i++ {
				if next := row.Args[i+1]; isDifferential(row.Args[i]) {
					changes = changes || at > 0 && isName(next)
					other = other || next.Is("+", "-") || stemOf(next) == "t" || i+2 < len(row.Args) && isDifferential(row.Args[i+2]) || isRound(next) && has(next.Args[0].Args, ",")
				}
			}
		})
	}
	for _, side := range s.Sides {
		v.differential[side] = changes && !other
	}
}

// differentialOf reads dX or d(…), or returns nil.
func (l *lowerer) differentialOf(n *tex.Node, c *cursor) *expr.Expr {
	if !l.differential[l.wholeSide] || !isDifferential(n) || l.inIndex || c.peek() == nil || c.peek().Kind == tex.Operator {
		return nil
	}
	var of *expr.Expr
	if next := c.peek(); isName(next) && !l.isFunction(stemOf(next)) {
		of = l.variable(c.take(1))
	} else {
		of = l.factor(c)
	}
	if of.Op == expr.Transpose {
		return at(n.Span.Join(of.Span), of.With(at(n.Span.Join(of.Args[0].Span), expr.Fn(expr.Differential, of.Args[0]))))
	}
	return at(n.Span.Join(of.Span), expr.Fn(expr.Differential, of))
}

// isEvaluation reports whether n is the bar of f|ₓ₌ₐ.
func isEvaluation(n *tex.Node) bool { return n.Sub != nil && n.Base().Is("|") }

// evaluated reads e at the point, or between the limits, that the scripts of n give.
func (l *lowerer) evaluated(e *expr.Expr, n *tex.Node) *expr.Expr {
	span := e.Span.Join(n.Span)
	if n.Sup != nil {
		name, from := splitAt(n.Sub.Args, "=")
		_, to := splitAt(n.Sup.Args, "=")
		if to == nil {
			to = n.Sup.Args
		}
		var v *expr.Expr
		if from == nil {
			from, v = name, runningIn(e, l.value(name), l.value(to))
		} else {
			v = l.variable(name)
		}
		if v == nil || v.Op != expr.Sym {
			refuse(n.Span, "no variable or limit: nothing says which symbol runs between these limits")
		}
		return at(span, expr.Minus(where(e, v, l.value(to)), where(e, v, l.value(from))))
	}
	for _, point := range cells(n.Sub.Args) {
		switch name, value := splitAt(point, "="); {
		case value != nil && l.variable(name).Op == expr.Sym:
			e = where(e, l.variable(name), l.value(value))
		case value == nil && e.Op == expr.Deriv && e.Var.Op == expr.Sym && len(point) == len(n.Sub.Args):
			e = where(e, e.Var, l.value(point))
		default:
			refuse(n.Span, "notation not understood: the point after this bar")
		}
	}
	return at(span, e)
}

func where(e, v, value *expr.Expr) *expr.Expr {
	if value.Has(expr.Infinity) {
		return expr.Bind(expr.Limit, v, e, value)
	}
	return expr.Bind(expr.Where, v, e, value)
}

// runningIn returns the one symbol of an antiderivative that its limits lack, or the one of those that is x or t, or nil.
func runningIn(e *expr.Expr, limits ...*expr.Expr) *expr.Expr {
	names := slices.DeleteFunc(expr.Free(e), func(name string) bool {
		return expr.Plus(limits...).Mentions(name) || !e.Any(func(n *expr.Expr) bool { return n.Op == expr.Sym && n.Name == name })
	})
	if len(names) > 1 {
		names = slices.DeleteFunc(names, func(name string) bool { return name != "x" && name != "t" })
	}
	if len(names) != 1 {
		return nil
	}
	return expr.Name(names[0])
}
