package lower

import (
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/tex"
)

// norm reads ‖of‖ with the subscript of n.
func (l *lowerer) norm(n *tex.Node, of *expr.Expr) *expr.Expr {
	e := at(n.Base().Span, expr.Fn(expr.Norm, of))
	sub := argsOf(n.Sub)
	// ‖A‖_{p→p} is the norm that ℓₚ induces.
	if from, to := splitAt(sub, `\to`); to != nil && tex.RowOf(from).String() == tex.RowOf(to).String() {
		sub = from
	}
	switch kind := tex.RowOf(sub).String(); {
	case kind == "" || kind == "2":
		if mayBeMatrix(of) && (kind == "2" || l.conventions.OtherNorm) {
			e.Args = append(e.Args, expr.Int(2))
		}
	case kind == "F" || kind == `\mathrm{F}` || kind == `\mathrm{Fro}`:
	case kind == `\mathrm{op}`:
		e.Args = append(e.Args, expr.Int(2))
	case kind == "*":
		e.Func = expr.DualNorm
	case kind == `\infty` || len(sub) == 1 && (sub[0].Kind == tex.Number || isPlainLetter(sub[0]) && !isCapital(sub[0])):
		e.Args = append(e.Args, l.value(sub))
	case !isCapital(n.Sub) || letterOf(n.Sub).Font == tex.Calligraphic || has(sub, `\to`, ","):
		refuse(n.Span, "notation not understood: the norm with the subscript %s", kind)
	default:
		// ‖x‖_A is √(xᵀAx) in some books and √(xᵀA⁻¹x) in others.
		weight := l.value(sub)
		if l.choose(labelDoubt, false) {
			weight = expr.New(expr.Inverse, weight)
		}
		return at(e.Span, expr.Fn(expr.Sqrt, expr.Times(expr.New(expr.Transpose, of), weight, of)))
	}
	return e
}

// mayBeMatrix reports whether the letters of e suggest a matrix: each term ends in a capital, or in a transposed vector.
func mayBeMatrix(e *expr.Expr) bool {
	switch {
	case e.Op == expr.Add:
		return mayBeMatrix(e.Args[0]) && mayBeMatrix(e.Args[len(e.Args)-1])
	case e.Op == expr.Mul:
		last := e.Args[len(e.Args)-1]
		return last.Op == expr.Transpose || mayBeMatrix(last)
	case e.Op == expr.Neg || e.Op == expr.Transpose || e.Op == expr.Div || e.Op == expr.Pow || e.Is(expr.Conjugate) || e.Is(expr.Pinv):
		return mayBeMatrix(e.Args[0])
	case e.Op == expr.Deriv:
		return e.Args[0].Op == expr.Deriv
	}
	return e.Op == expr.Identity || e.Op == expr.Inverse || (e.Op == expr.Sym || e.Op == expr.Member) && isCapitalName(e.Name)
}

// extremes holds the functions that are written as a letter with the subscript max or min.
var extremes = map[[2]string]expr.Func{
	{`\lambda`, "max"}: expr.LargestEigenvalue, {`\lambda`, "min"}: expr.SmallestEigenvalue,
	{`\sigma`, "max"}: expr.LargestSingular, {`\sigma`, "min"}: expr.SmallestSingular,
}

// extreme reads λ_max(A) and its kin, or returns nil.
func (l *lowerer) extreme(n *tex.Node, c *cursor) *expr.Expr {
	if n.Sub == nil || c.peek() == nil || !isRound(c.peek().Base()) || l.definedCall[stemOf(n)] {
		return nil
	}
	var label string
	n.Sub.Walk(func(part *tex.Node) { label += part.Text })
	f, ok := extremes[[2]string{stemOf(n), label}]
	if !ok {
		return nil
	}
	argument := c.next()
	e := at(n.Span.Join(argument.Base().Span), expr.Fn(f, l.value(argument.Base().Args[0].Args)))
	return l.raised(argument, l.power(e, argsOf(n.Sup), e.Span))
}
