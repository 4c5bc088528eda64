package lower

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/tex"
)

// chance reads probabilities, moments, measures of information and distributions, or returns nil.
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
	case word == "var" || text == "V" && (styled || next.Base().Text == "[" && n.Sup == nil && l.isOperator(n) && !has(items, ",") && (len(items) > 1 || isCapital(items[0]))):
		e = l.moment(n, expr.Variance, items)
	case word == "cov" || text == "C" && base.Font == tex.Blackboard:
		e = l.moment(n, expr.Covariance, items)
	case base.Kind == tex.Word && slices.Contains([]string{"sd", "std"}, word), text == `\sigma` && n.Sub == nil && !l.definedCall[text] && l.scattered[tex.RowOf(items).String()]:
		e = l.power(at(n.Span.Join(next.Base().Span), expr.Fn(expr.Sqrt, l.moment(base, expr.Variance, items))), argsOf(n.Sup), n.Span)
	case base.Kind == tex.Word && slices.Contains([]string{"corr", "cor"}, word) && len(cells(items)) == 2:
		e = l.power(correlation(l.moment(base, expr.Covariance, items)), argsOf(n.Sup), n.Span)
	case l.isDensity(n, items) && (next.Sup == nil || has(items, "|") || !isTransposed(next) && !l.Values[text]):
		e = l.density(n, items)
	default:
		if e = l.information(n, items); e == nil {
			e = l.distribution(n, items)
		}
		if e == nil {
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

// correlation divides a covariance by the standard deviations of its arguments.
func correlation(covariance *expr.Expr) *expr.Expr {
	variance := func(i int) *expr.Expr {
		return expr.New(expr.Variance, covariance.Args[i], covariance.Conditions(), expr.Absent())
	}
	return expr.New(expr.Div, covariance, expr.Fn(expr.Sqrt, expr.Times(variance(0), variance(1))))
}

// expects reports whether a plain E before round brackets is an expectation.
func (l *lowerer) expects(items []*tex.Node) bool {
	return !l.Values["E"] && !l.Functions["E"] && !has(items, ",") && (l.moments || !l.definedCall["E"] && !l.bare["E"] || len(items) > 0 && isCapital(items[0]) && !isBold(items[0]))
}

func (l *lowerer) moment(n *tex.Node, op expr.Op, items []*tex.Node) *expr.Expr {
	of, given := splitAt(items, "|")
	if given == nil && op != expr.Covariance {
		of, given = splitAt(items, ";")
	}
	args := l.tuple(of).Args
	if op == expr.Covariance && len(args) == 1 {
		op = expr.Variance
	}
	if len(args) == 0 || len(args) > 2 || (len(args) == 2) != (op == expr.Covariance) {
		refuse(n.Span, "notation not understood: a moment of %d arguments", len(args))
	}
	e := at(n.Span.Join(tex.RowOf(items).Span), expr.New(op, append(args, l.outcomes(given))...))
	if op != expr.Covariance {
		e.Args = append(e.Args, l.under(n.Sub))
	}
	return l.power(e, argsOf(n.Sup), e.Span)
}

// under reads the subscript of a mean: a density with its variables, a list of variables, or else a name.
func (l *lowerer) under(sub *tex.Node) (e *expr.Expr) {
	if sub == nil {
		return expr.Absent()
	}
	defer func() {
		if r := recover(); r != nil {
			if _, ok := r.(refusal); !ok {
				panic(r)
			}
		}
		if e == nil {
			e = expr.Name(sub.String())
		}
		// A subscript is no value that an edit could mend.
		e.Span.End = 0
		e.Span.Start = 0
	}()
	of, law := splitAt(sub.Args, `\sim`)
	if law == nil {
		of, law = nil, sub.Args
	} else if len(of) == 1 && isRound(of[0]) {
		of = of[0].Args[0].Args
	}
	switch {
	case len(law) == 2 && isRound(law[1]):
		items := law[1].Args[0].Args
		if d := l.distribution(law[0], items); d != nil {
			return l.atPoint(of, d)
		}
		own, given := splitAt(items, "|", ";")
		if len(own) == 1 && own[0].Is(`\cdot`) {
			items = slices.Concat(of, items[1:])
		}
		if e = l.density(law[0], items); of != nil && !mentions(own, letterOf(of[0]).Text) && given == nil && !has(own, `\cdot`) {
			// In a ~ π(s), the argument is the condition.
			e = e.With(l.outcomes(of), e.Args[0])
		}
		return e
	case of != nil && len(law) == 1 && isName(law[0]):
		return l.density(law[0], of)
	case of != nil:
		return nil
	case has(law, "|"):
		own, given := splitAt(law, "|")
		return expr.ProbOf("", l.outcomes(own).Args, l.outcomes(given).Args)
	case len(law) > 1 && !slices.ContainsFunc(law, func(n *tex.Node) bool { return !isName(n) && !n.Is(",", `\dots`) }):
		if !has(law, ",") {
			return expr.New(expr.Tuple, l.product(law).Args...)
		}
		return l.outcomes(law)
	case len(law) == 1 && isName(law[0]) && law[0].Sub != nil && !strings.Contains(`pqP\pi`, stemOf(law[0])):
		return l.outcomes(law)
	}
	return nil
}

func (l *lowerer) isDensity(n *tex.Node, items []*tex.Node) bool {
	base := n.Base()
	conditional := has(items, "|") || has(items, eventSigns...) || has(items, expr.Both, expr.Either, expr.In)
	switch text := base.Text; {
	case base.Font == tex.Bold || n.Primes > 0:
		return false
	case text == "Pr" || text == "Prob" || text == "P" && base.Font != tex.Italic:
		return true
	case text == "f":
		return has(items, "|") || len(variablesNamed(n.Sub, items)) > 0 && !l.definedCall[text]
	case text != "p" && text != "q" && text != "P" && text != `\pi`:
		return false
	case conditional || has(items, ",", ";"):
		return true
	case l.Values[text] && len(items) > 1 || mentionsName(items, n) || n.Sup != nil && !n.Sup.Args[0].Is("*", `\star`):
		return false
	case text == `\pi` || l.bare[text]:
		return len(items) == 1 && isName(items[0]) && (items[0].Sup == nil || indexOf(items[0]) != items[0].Sub)
	}
	return true
}

// variablesNamed returns the capitals in the subscript of p_X(u) or p_{Y|X}(y | x), if there is one for each argument.
func variablesNamed(sub *tex.Node, items []*tex.Node) (names []*tex.Node) {
	for _, n := range argsOf(sub) {
		switch {
		case isName(n) && isCapital(n) && letterOf(n).Font != tex.Calligraphic && (strings.Contains(`UVWXYZ\Theta`, letterOf(n).Text) || mentions(items, strings.ToLower(letterOf(n).Text))):
			names = append(names, n)
		case !n.Is(",", "|", `\dots`):
			return nil
		}
	}
	of, given := splitAt(items, "|")
	of, _ = splitAt(of, ";")
	count := len(cells(of))
	if has(argsOf(sub), "|") {
		count += len(cells(given))
	}
	if has(argsOf(sub), `\dots`) {
		count--
	}
	if len(names) != count {
		return nil
	}
	return names
}

// density reads p(items), where n is the p with its scripts.
func (l *lowerer) density(n *tex.Node, items []*tex.Node) *expr.Expr {
	of, given := splitAt(items, "|", ";")
	name := stemOf(n)
	if slices.Contains([]string{"Pr", "Prob", "P", "f"}, n.Base().Text) {
		name = "p"
	}
	variables := variablesNamed(n.Sub, items)
	if n.Sub != nil && variables == nil && !mentions(of, strings.ToLower(n.Sub.String())) && !mentions(of, n.Sub.String()) {
		name += "_{" + n.Sub.String() + "}"
	}
	if n.Sup != nil {
		name += "^{" + n.Sup.String() + "}"
	}
	name, params := claim.DensityNamed(name)
	e := &expr.Expr{Op: expr.Prob, Name: name, Args: []*expr.Expr{l.arguments(n, of), l.arguments(n, given)}}
	if !has(argsOf(n.Sub), `\dots`) {
		for _, list := range e.Args {
			for i, value := range list.Args[:min(len(list.Args), len(variables))] {
				if v := l.variable(variables[:1]); !strings.EqualFold(v.String(), strings.TrimRight(value.String(), "'")) && value.Op != expr.Event {
					list.Args[i] = &expr.Expr{Op: expr.Event, Name: "=", Args: []*expr.Expr{v, value}}
				}
				variables = variables[1:]
			}
		}
	}
	e.Args[1].Args = append(e.Args[1].Args, params...)
	return e
}
