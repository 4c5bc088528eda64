package lower

import (
	"cmp"
	"slices"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

// scripted applies all the scripts of n to e, the value of its base.
func (l *lowerer) scripted(n *tex.Node, e *expr.Expr) *expr.Expr {
	if n.Kind != tex.Script {
		return e
	}
	e = l.scripted(n.Args[0], e)
	if n.Sub == nil {
		return l.ownPowers(n, e)
	}
	// In A⁻¹ᵢⱼ the power comes first, and in (A)ᵢⱼ² the entry.
	if n.Sup != nil && n.Sup.String() != "2" {
		return l.entry(n, l.ownPowers(n, e))
	}
	return l.ownPowers(n, l.entry(n, e))
}

func (l *lowerer) entry(n *tex.Node, of *expr.Expr) *expr.Expr {
	if n.Sub.String() == "+" {
		return at(n.Span, expr.Fn(expr.Larger, of, expr.Int(0)))
	}
	parts := cells(n.Sub.Args)
	if len(parts) == 1 && !has(parts[0], "+", "-") {
		parts = slices.Collect(slices.Chunk(parts[0], 1))
	}
	if len(parts) == 0 || len(parts) > 2 || has(n.Sub.Args, "=") || len(parts) == 1 && len(parts[0][0].Text) > 1 {
		refuse(n.Span, "notation not understood: the subscript %s on brackets", n.Sub)
	}
	e := at(n.Span, expr.New(expr.Entry, of))
	for _, part := range parts {
		if len(part) == 1 && part[0].Is(":", `\cdot`, "*") {
			e.Args = append(e.Args, expr.Absent())
		} else {
			e.Args = append(e.Args, l.value(part))
		}
	}
	return e
}

// raised applies the superscripts and primes of n to e, whose subscript has been read.
func (l *lowerer) raised(n *tex.Node, e *expr.Expr) *expr.Expr {
	if n.Kind != tex.Script {
		return e
	}
	return l.ownPowers(n, l.raised(n.Args[0], e))
}

func (l *lowerer) ownPowers(n *tex.Node, e *expr.Expr) *expr.Expr {
	if n.Primes > 0 && (n.Primes > 1 || cmp.Or(l.Prime, l.conventions.Prime) == config.PrimeDerivative || l.primeTransposes == 0 && l.Prime == "" && !e.Any(func(e *expr.Expr) bool {
		return e.Bold || e.Op == expr.Block || e.Op == expr.Tuple || isCapitalName(e.Name)
	})) {
		refuse(n.Span, "notation not understood: a prime on brackets")
	}
	return l.finish(name{Expr: e, power: argsOf(n.Sup), primes: n.Primes, whole: n.Span})
}

// power applies a superscript that is an operation.
func (l *lowerer) power(e *expr.Expr, sup []*tex.Node, span source.Span) *expr.Expr {
	if len(sup) == 0 {
		return e
	}
	last := sup[len(sup)-1]
	switch text := tex.RowOf(sup).String(); {
	case text == "-1":
		return at(span, expr.New(expr.Inverse, e))
	case text == "+" || text == `\dagger`:
		return at(span, expr.Fn(expr.Pinv, e))
	case len(sup) == 1 && l.conjugates(last, false):
		return at(span, conjugated(e, last))
	case last.Is("'"):
		return at(span, expr.New(expr.Transpose, l.power(e, sup[:len(sup)-1], span)))
	case text == "t" && !l.indices["t"] && !l.bare["t"] && l.transposes == 0:
		return at(span, expr.New(expr.Transpose, e))
	case !isTransposeMark(last):
	case len(sup) == 1:
		return &expr.Expr{Op: expr.Transpose, Args: []*expr.Expr{e}, Span: span, Raised: isPlainLetter(last) && (l.counts["T"] || l.bare["T"] || l.alone["T"])}
	case len(sup) == 2 && sup[0].Is("-"), text == `-1\top`, text == "-1T":
		return at(span, expr.New(expr.Transpose, at(span, expr.New(expr.Inverse, e))))
	}
	return at(span, expr.New(expr.Pow, e, l.value(sup)))
}
