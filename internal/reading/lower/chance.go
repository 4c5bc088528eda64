package lower

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/tex"
)

// chance reads probabilities, moments, divergences and distributions, or returns nil.
func (l *lowerer) chance(n *tex.Node, c *cursor) *expr.Expr {
	base, next := n.Base(), c.peek()
	if e := l.byFreedom(n, c); e != nil {
		return e
	}
	if next == nil || base.Kind == tex.Accent {
		return nil
	}
	var items []*tex.Node
	bracketed := next.Base().Kind == tex.Fence && slices.Contains([]string{"(", "[", `\{`}, next.Base().Text)
	if bracketed {
		items = next.Base().Args[0].Args
	}
	text, styled := base.Text, base.Font == tex.Blackboard || base.Font == tex.Upright || base.Kind == tex.Word
	word := strings.ToLower(text)
	var e *expr.Expr
	// In a note on random variables, an E that always has an operand is the expectation, brackets or none.
	operates := text == "E" && (l.moments || l.conventions.Random) && l.isOperator(n) && (bracketed && !l.parametrised["E"] || isName(next))
	switch {
	case operates && !styled && n.Sub != nil && !bracketed:
		refuse(n.Span, "notation not understood: an expectation with a subscript and no brackets")
	case text == "E" && (styled || operates || bracketed && (next.Base().Text != "(" || l.expects(items))):
		if !bracketed {
			operand := c.items[:operandLength(c.items)]
			return l.moment(n, expr.Expect, c.take(len(operand)))
		}
		e = l.moment(n, expr.Expect, items)
	case word == "var" && !bracketed && isName(next):
		return l.moment(n, expr.Variance, c.take(1))
	case !bracketed || len(items) == 0:
		return nil
	case word == "var" || text == "V" && styled:
		e = l.moment(n, expr.Variance, items)
	case word == "cov" || text == "C" && base.Font == tex.Blackboard:
		e = l.moment(n, expr.Covariance, items)
	case has(items, `\|`) && (word == "kl" || strings.Contains(n.Sub.String(), "KL") || text == "D"):
		p, q := splitAt(items, `\|`)
		e = expr.New(expr.Divergence, l.value(p), l.value(q))
	case l.isDensity(n, items) && (next.Sup == nil || has(items, "|") || !isTransposed(next) && !l.Values[text]):
		of, given := splitAt(items, "|", ";")
		e = &expr.Expr{Op: expr.Prob, Name: map[string]string{"q": "q", `\pi`: `\pi`}[text], Args: []*expr.Expr{l.tuple(of), l.tuple(given)}}
		if e.Name == "" {
			e.Name = "p"
		}
		if n.Sub != nil && !mentions(of, strings.ToLower(n.Sub.String())) && !mentions(of, n.Sub.String()) {
			e.Name += "_{" + n.Sub.String() + "}"
		}
		if n.Sup != nil {
			e.Name += "^{" + n.Sup.String() + "}"
		}
	default:
		if e = l.distribution(n, items); e == nil {
			return nil
		}
	}
	c.next()
	if e.Op == expr.Expect && next.Kind == tex.Script && next.Base().Text == "(" && l.choose(logPowerDoubt, has(items, "-") && next.Sub == nil) {
		// E(X − μ)² is the mean of the square.
		operand := []*tex.Node{next}
		if isTransposed(next) {
			operand = append(operand, c.take(operandLength(c.items))...)
		}
		return l.moment(n, expr.Expect, operand)
	}
	if e.Op == expr.Expect && next.Base().Text == "(" && c.peek() != nil && isTransposed(c.peek()) && c.peek().Base().Kind == tex.Fence && l.choose(logPowerDoubt, true) {
		return l.moment(n, expr.Expect, []*tex.Node{next, c.next()})
	}
	return l.scripted(next, at(n.Span.Join(next.Base().Span), e))
}

// expects reports whether a plain E before round brackets is an expectation.
func (l *lowerer) expects(items []*tex.Node) bool {
	return !l.Values["E"] && !l.Functions["E"] && !has(items, ",") && (l.moments || !l.definedCall["E"] && !l.bare["E"] || len(items) > 0 && isCapital(items[0]) && !isBold(items[0]))
}

func (l *lowerer) moment(n *tex.Node, op expr.Op, items []*tex.Node) *expr.Expr {
	of, given := splitAt(items, "|")
	args := l.tuple(of).Args
	if op == expr.Covariance && len(args) == 1 {
		op = expr.Variance
	}
	if len(args) == 0 || len(args) > 2 || (len(args) == 2) != (op == expr.Covariance) {
		refuse(n.Span, "notation not understood: a moment of %d arguments", len(args))
	}
	e := at(n.Span.Join(tex.RowOf(items).Span), expr.New(op, append(args, l.tuple(given))...))
	if op != expr.Covariance {
		under := expr.Absent()
		if n.Sub != nil {
			under = expr.Name(n.Sub.String())
			if _, law := splitAt(n.Sub.Args, `\sim`); len(law) > 0 {
				under = expr.Name(law[0].String())
			} else if len(n.Sub.Args) == 2 && isRound(n.Sub.Args[1]) {
				// E with the subscript p(β | y) is the mean given y.
				if _, conditions := splitAt(n.Sub.Args[1].Args[0].Args, "|"); conditions != nil && given == nil {
					e.Args[1] = l.tuple(conditions)
				}
				under = expr.Name(n.Sub.Args[0].String())
			}
		}
		e.Args = append(e.Args, under)
	}
	return l.power(e, argsOf(n.Sup), e.Span)
}

func (l *lowerer) isDensity(n *tex.Node, items []*tex.Node) bool {
	base := n.Base()
	conditional := has(items, "|") || has(items, eventSigns...)
	switch text := base.Text; {
	case base.Font == tex.Bold || n.Primes > 0:
		return false
	case text == "Pr" || text == "Prob" || text == "P" && base.Font != tex.Italic:
		return true
	case text == "f":
		return has(items, "|")
	case text != "p" && text != "q" && text != "P" && text != `\pi`:
		return false
	case conditional || has(items, ",", ";"):
		return true
	case l.Values[text] && len(items) > 1 || mentionsName(items, n) || n.Sup != nil && !n.Sup.Args[0].Is("*"):
		return false
	case text == `\pi` || l.bare[text]:
		return len(items) == 1 && isName(items[0]) && items[0].Sup == nil
	}
	return true
}
