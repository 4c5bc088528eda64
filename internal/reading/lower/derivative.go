package lower

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/tex"
)

// maxOrder bounds the order of a derivative.
const maxOrder = 3

func isDee(n *tex.Node) bool { return n.Base().Is(`\partial`) || isDifferential(n.Base()) }

// derivative reads ∂f/∂x written as a fraction, or returns nil if the fraction is none.
func (l *lowerer) derivative(fraction *tex.Node, c *cursor) *expr.Expr {
	above, below := fraction.Args[0].Args, fraction.Args[1].Args
	if len(above) == 0 || len(below) < 2 || !isDee(above[0]) || !isDee(below[0]) || has(below, "+", "-") {
		return nil
	}
	var body *expr.Expr
	if len(above) > 1 {
		body = l.applyAfter(l.value(above[1:]), below, c)
	} else {
		body = l.differentiated(fraction, c)
	}
	return at(fraction.Span.Join(body.Span), l.inVariables(body, below, above[0].Sup != nil))
}

// applyAfter takes the (x) of (df/dx)(x), and refuses a derivative at any other point.
func (l *lowerer) applyAfter(body *expr.Expr, below []*tex.Node, c *cursor) *expr.Expr {
	if body.Op == expr.Call && expr.New(expr.Tuple, body.Args...).IsConstant() {
		refuse(body.Span, "notation not understood: a derivative at a point")
	}
	if next := c.peek(); body.Op == expr.Sym && next != nil && isRound(next) && len(next.Args[0].Args) == 1 && isName(next.Args[0].Args[0]) {
		if stemOf(next.Args[0].Args[0]) != stemOf(below[1]) {
			refuse(next.Span, "notation not understood: a derivative at a point")
		}
		c.next()
	}
	return body
}

// inVariables differentiates body in each variable of ∂x ∂y or ∂x².
func (l *lowerer) inVariables(body *expr.Expr, below []*tex.Node, higher bool) *expr.Expr {
	var variables []*expr.Expr
	for len(below) > 0 {
		end := 1 + slices.IndexFunc(append(below[1:len(below):len(below)], below[0]), isDee)
		v := l.variable(below[1:end])
		if below[0].Sup != nil || higher && len(variables) == 0 && end == len(below) && v.Op == expr.Pow && v.Args[1].IsInt(2) {
			if v.Op == expr.Pow {
				v = v.Args[0]
			}
			variables = append(variables, v)
		}
		variables, below = append(variables, v), below[end:]
	}
	if len(variables) > maxOrder {
		exceed(body.Span, "a derivative of order above %d", maxOrder)
	}
	for _, v := range variables {
		body = differentiate(body, v, len(variables) > 1)
	}
	return body
}

// differentiate returns the derivative of body in v, which may be a symbol, an entry, σ², or a transposed vector.
func differentiate(body, v *expr.Expr, higher bool) *expr.Expr {
	switch {
	case v.Op == expr.Sym || v.Op == expr.Member || v.Op == expr.Entry:
		return at(body.Span, expr.Bind(expr.Deriv, v, body, v))
	case v.Op == expr.Transpose && v.Args[0].Op == expr.Sym && higher:
		return differentiate(body, v.Args[0], higher)
	case v.Op == expr.Pow && v.Args[1].IsInt(2) && v.Args[0].Op == expr.Sym:
		return expr.New(expr.Div, differentiate(body, v.Args[0], higher), expr.Times(expr.Int(2), v.Args[0]))
	}
	refuse(v.Span, "notation not understood: the variable of this derivative")
	return nil
}

// differentiated reads what a derivative operator applies to.
func (l *lowerer) differentiated(operator *tex.Node, c *cursor) *expr.Expr {
	if len(c.items) == 0 {
		refuse(operator.Span, "syntax: a derivative applies to nothing")
	}
	whole := *c
	first := l.factor(c)
	if len(c.items) == 0 || l.choose(derivDoubt, first.Op == expr.Call || first.Op == expr.Transpose && first.Args[0].Op == expr.Call || c.peek().Is(`\cdot`) || c.peek().Base().Is(`\nabla`)) {
		return first
	}
	*c = whole
	return l.product(c.take(len(c.items)))
}

// partial reads ∂f/∂x written with a slash, and ∂ₓf.
func (l *lowerer) partial(n *tex.Node, c *cursor) *expr.Expr {
	if n.Sub != nil {
		return differentiate(l.differentiated(n, c), l.variable(n.Sub.Args), false)
	}
	above, below := splitAt(c.items, "/")
	if len(above) == 0 || len(below) < 2 || !isDee(below[0]) {
		refuse(n.Span, `notation not understood: \partial with no variable`)
	}
	c.take(len(above) + 3)
	return l.inVariables(l.value(above), below[:2], n.Sup != nil)
}

// gradient reads ∇ₓ f, ∇f(x) and their Hessians.
func (l *lowerer) gradient(n *tex.Node, c *cursor) *expr.Expr {
	order := 1
	if n.Sup.String() == "2" {
		order = 2
	} else if n.Sup != nil {
		refuse(n.Span, `notation not understood: a power of \nabla`)
	}
	for c.peek().Is(`\nabla`) && order < 2 {
		c.next()
		order++
	}
	body := l.differentiated(n, c)
	transposed := body.Op == expr.Transpose && body.Args[0].Op == expr.Call
	if transposed {
		body = body.Args[0]
	}
	var v *expr.Expr
	if n.Sub != nil {
		v = l.variable(n.Sub.Args)
	}
	switch {
	case body.Op == expr.Call && (v == nil || len(body.Args) == 1 && !body.Mentions(v.Name) && body.Args[0].Op == expr.Sym):
		body = l.derived(body, order)
	case v == nil:
		refuse(n.Span, "no variable or limit: the gradient does not name its variable")
	default:
		for range order {
			body = differentiate(body, v, order > 1)
		}
	}
	if transposed {
		body.Span = n.Span
		return expr.New(expr.Transpose, body)
	}
	return at(n.Span.Join(body.Span), body)
}

// derived returns the derivative of a call in its first argument, at that argument: f′(a + b).
func (l *lowerer) derived(call *expr.Expr, order int) *expr.Expr {
	if order > maxOrder {
		exceed(call.Span, "a derivative of order above %d", maxOrder)
	}
	// The variable is a new one, since the function may have the point itself as a parameter.
	args, slot := slices.Clone(call.Args), 0
	if len(args) > 1 && l.choose(slotDoubt, false) {
		slot = len(args) - 1
	}
	point, v := args[slot], expr.Name(`\xi''`+"_{"+call.Name+"}")
	args[slot] = v
	e := call.With(args...)
	for i := range order {
		place := v
		if i == order-1 {
			place = point
		}
		e = at(call.Span, expr.Bind(expr.Deriv, v, e, place))
	}
	return e
}
