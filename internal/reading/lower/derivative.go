package lower

import (
	"slices"
	"strconv"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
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
		body = l.value(above[1:])
		if call := l.calledAfter(body, below, c); call != nil {
			return at(fraction.Span.Join(call.Span), l.derived(call, orderOf(above[0])))
		}
		body = l.applyAfter(body, below, c)
	} else {
		body = l.differentiated(fraction, c)
	}
	return at(fraction.Span.Join(body.Span), l.inVariables(body, below, above[0].Sup != nil))
}

// orderOf returns the power on the d of a derivative.
func orderOf(dee *tex.Node) int {
	if order, err := strconv.Atoi(dee.Sup.String()); err == nil {
		return order
	} else if dee.Sup != nil {
		refuse(dee.Span, "notation not understood: a derivative whose order is no number")
	}
	return 1
}

// calledAfter returns the f(a) of (df/dx)(a) or df(0)/dx, where f is a function of one variable, and otherwise nil.
func (l *lowerer) calledAfter(body *expr.Expr, below []*tex.Node, c *cursor) *expr.Expr {
	next := c.peek()
	switch {
	case len(below) != 2:
	case body.Op == expr.Call && len(body.Args) == 1 && body.Args[0].IsConstant():
		return body
	case body.Op == expr.Sym && next != nil && isRound(next) && !has(next.Args[0].Args, ",") && len(next.Args[0].Args) > 0 && !l.defined[body.Name] &&
		(l.parameters[body.Name] != nil || !l.definedCall[body.Name] && slices.Contains(habitual, body.Name) && isDifferential(below[0])):
		return &expr.Expr{Op: expr.Call, Name: body.Name, Spelling: body.Spelling, Bold: body.Bold, Args: []*expr.Expr{l.value(next.Args[0].Args)}, Span: body.Span.Join(c.next().Span)}
	}
	return nil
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
	case v.Op == expr.Transpose && (v.Args[0].Op == expr.Sym || v.Args[0].Op == expr.Member):
		// A derivative in a row has a column for each of its entries, in every layout.
		if body.Op == expr.Deriv {
			return differentiate(body, v.Args[0], true)
		}
		return at(body.Span, expr.New(expr.Transpose, differentiate(transposedUnlessScalar(body), v.Args[0], false)))
	case v.Op != expr.Pow && body.Any(func(e *expr.Expr) bool { return expr.Equal(e, v) }):
		// The variable of ∂L(f(x))/∂f(x) is the place that f(x) has in the formula.
		place := expr.Name(symbol.Name{Base: `\xi`, Primes: 3}.Key())
		return at(body.Span, expr.Bind(expr.Deriv, place, replaced(body, v, place), v))
	case v.Op == expr.Pow && v.Args[1].IsInt(2) && v.Args[0].Op == expr.Sym:
		return expr.New(expr.Div, differentiate(body, v.Args[0], higher), expr.Times(expr.Int(2), v.Args[0]))
	}
	refuse(v.Span, "notation not understood: the variable of this derivative")
	return nil
}

// transposedUnlessScalar transposes what shows a vector: a bold name, or a product with a matrix and no transpose.
func transposedUnlessScalar(e *expr.Expr) *expr.Expr {
	if e.Named() && e.Bold || e.Op == expr.Mul && !e.Has(expr.Transpose) && e.Any(func(n *expr.Expr) bool { return isCapitalName(n.Name) }) {
		return expr.New(expr.Transpose, e)
	}
	return e
}

// differentiated reads what a derivative operator applies to.
func (l *lowerer) differentiated(operator *tex.Node, c *cursor) *expr.Expr {
	if len(c.items) == 0 {
		refuse(operator.Span, "syntax: a derivative applies to nothing")
	}
	whole := *c
	first := l.factor(c)
	if len(c.items) == 0 || l.choose(derivDoubt, first.Op == expr.Call || isOnCall(first) || c.peek().Is(`\cdot`) || c.peek().Base().Is(`\nabla`)) {
		return first
	}
	*c = whole
	return l.product(c.take(len(c.items)))
}

// isOnCall reports whether e is f(x)ᵀ or f(x)⁻¹, whose script a ∇ before it takes for its own.
func isOnCall(e *expr.Expr) bool {
	return (e.Op == expr.Transpose || e.Op == expr.Inverse) && e.Args[0].Op == expr.Call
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
	script := body
	if isOnCall(body) && (body.Op == expr.Transpose || order == 2) {
		body = body.Args[0]
	}
	e := at(n.Span.Join(body.Span), l.gradientOf(body, n, order))
	if script != body {
		return at(n.Span.Join(script.Span), script.With(e))
	}
	return e
}

// gradientOf differentiates body in the variables under the ∇ n or, if there are none, in the one that body shows.
func (l *lowerer) gradientOf(body *expr.Expr, n *tex.Node, order int) *expr.Expr {
	sub := slices.DeleteFunc(slices.Clone(argsOf(n.Sub)), func(n *tex.Node) bool { return n.Is(",") })
	switch {
	case order == 2 && len(sub) == 2 && isName(sub[0]) && isName(sub[1]):
		return differentiate(differentiate(body, l.variable(sub[1:]), true), l.variable(sub[:1]), true)
	case body.Op == expr.Call && order == 1 && len(sub) == 1 && l.isIndex(sub, "") && !body.Mentions(sub[0].Text) && sub[0].Text != "t":
		return expr.New(expr.Entry, l.derived(body, 1), l.value(sub))
	case body.Op == expr.Call && n.Sub == nil:
		return l.derived(body, order)
	}
	v := l.shownVariable(body)
	if n.Sub != nil {
		v = l.variable(n.Sub.Args)
	}
	switch {
	case v == nil:
		refuse(n.Span, "no variable or limit: the gradient does not name its variable")
	case body.Op == expr.Call && len(body.Args) == 1 && !body.Mentions(v.Name) && (body.Args[0].Op == expr.Sym || body.Args[0].IsConstant()):
		return l.derived(body, order)
	case body.Op == expr.Call && len(body.Args) == 1 && v.Op == expr.Sym && body.Args[0].Op == expr.Member && body.Args[0].Name == v.Name:
		return l.derived(body, order)
	}
	for range order {
		body = differentiate(body, v, order > 1)
	}
	return body
}

// shownVariable returns the parameter of a function that is named alone, the one symbol of body, the one at which all its functions are taken, or nil.
func (l *lowerer) shownVariable(body *expr.Expr) *expr.Expr {
	if parameter := l.parameters[body.Name]; body.Op == expr.Sym && parameter != nil {
		return l.variable([]*tex.Node{parameter})
	}
	var arguments []*expr.Expr
	body.Walk(func(e *expr.Expr) bool {
		if e.Op == expr.Call && !e.Args[len(e.Args)-1].Has(expr.Call) {
			arguments = append(arguments, e.Args[l.firstArgument(e):]...)
		}
		return true
	})
	if symbols := slices.DeleteFunc(expr.Free(body), func(name string) bool {
		return !body.Any(func(e *expr.Expr) bool { return e.Op == expr.Sym && e.Name == name })
	}); len(symbols) == 1 && body.Op != expr.Sym && !body.Has(expr.Member) && !body.HasChance() {
		return expr.Name(symbols[0])
	}
	if arguments = slices.CompactFunc(arguments, expr.Equal); len(arguments) != 1 || arguments[0].Op != expr.Sym || body.Has(expr.Integral) {
		return nil
	}
	return arguments[0]
}

// firstArgument returns the place of x in fᵢ(x), whose indices come first.
func (l *lowerer) firstArgument(call *expr.Expr) int {
	slot := 0
	for l.families[call.Name] && slot+1 < len(call.Args) && expr.AffineOf(call.Args[slot]) != nil &&
		!slices.ContainsFunc(expr.Free(call.Args[slot]), func(name string) bool { return !l.indices[name] && !l.counts[name] && !slices.Contains(l.bound, name) }) {
		slot++
	}
	return slot
}

// derived returns the derivative of a call in its first argument, at that argument: f′(a + b).
func (l *lowerer) derived(call *expr.Expr, order int) *expr.Expr {
	if order > maxOrder {
		exceed(call.Span, "a derivative of order above %d", maxOrder)
	}
	// The variable is a new one, since the function may have the point itself as a parameter.
	args, slot := slices.Clone(call.Args), l.firstArgument(call)
	if len(args) > slot+1 && l.choose(slotDoubt, false) {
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
