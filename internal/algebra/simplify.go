package algebra

import (
	"slices"

	"github.com/mathvet/mathvet/internal/algebra/ring"
	"github.com/mathvet/mathvet/internal/expr"
)

// Simplify returns a tidy form of the typed expression e, equal to it wherever e is defined.
// Each part stays as it is written unless its normal form is simpler.
func Simplify(e *expr.Expr, symbols map[string]expr.Symbol) *expr.Expr {
	if len(e.Args) == 0 {
		return e
	}
	e = tidy(e.MapArgs(func(a *expr.Expr) *expr.Expr { return Simplify(a, symbols) }), symbols)
	t := newTranslator(symbols, printing)
	// What cannot be translated is left as it is.
	_ = ring.Try(func() {
		if normal := t.restoreIndices(t.express(t.reduced(t.poly(e)))); weight(normal) < weight(e) {
			e = normal
		}
	})
	return e
}

// weight counts nodes, and more for those that a reader would rather not see.
func weight(e *expr.Expr) int {
	total := 1
	switch {
	case e.Op == expr.Inverse && e.Args[0].Has(expr.Identity):
		total = 12
	case e.Op == expr.Inverse && e.Args[0].Has(expr.Add, expr.Div, expr.Inverse):
		total = 5
	case e.Op == expr.Identity, e.Op == expr.Mul && len(e.Args) > 2 && e.Args[0].Op == expr.Div:
		total = 3
	case e.Op == expr.Div && slices.ContainsFunc(e.Args, func(a *expr.Expr) bool { return a.Has(expr.Div, expr.Inverse) }):
		total = 6
	}
	for _, a := range e.Args {
		total += weight(a)
	}
	return total
}

// tidy drops the units and zeros among the arguments of e without multiplying anything out.
func tidy(e *expr.Expr, symbols map[string]expr.Symbol) *expr.Expr {
	switch {
	case e.Op == expr.Add:
		var terms []*expr.Expr
		for _, a := range e.Args {
			if a.Op == expr.Add {
				terms = append(terms, a.Args...)
			} else if a.Op != expr.Zeros && !a.IsInt(0) {
				terms = append(terms, a)
			}
		}
		if len(terms) > 0 {
			return expr.Plus(terms...)
		}
	case e.Op == expr.Mul:
		return tidyProduct(e, symbols)
	case e.Op == expr.Div && e.Args[1].IsInt(1):
		return e.Args[0]
	case e.Is(expr.Log) && e.Args[0].IsInt(1):
		return expr.Int(0)
	case e.Is(expr.Log) && e.Args[0].Is(expr.Exp):
		return e.Args[0].Args[0]
	case e.Is(expr.Exp) && e.Args[0].IsInt(0), e.Is(expr.Det) && e.Args[0].Op == expr.Identity:
		return expr.Int(1)
	}
	return e
}

// tidyProduct puts scalars first and drops each 1, and each I that stands beside a matrix.
func tidyProduct(e *expr.Expr, symbols map[string]expr.Symbol) *expr.Expr {
	var scalars, matrices []*expr.Expr
	var gather func(factors []*expr.Expr)
	gather = func(factors []*expr.Expr) {
		for _, a := range factors {
			switch scalar := expr.ShapeOf(a, symbols).IsScalar(); {
			case a.IsInt(1) || scalar && a.Op == expr.Identity:
			case scalar:
				scalars = append(scalars, a)
			case a.Op == expr.Mul && slices.ContainsFunc(a.Args, isIdentity):
				gather(a.Args)
			default:
				matrices = append(matrices, a)
			}
		}
	}
	gather(e.Args)
	if others := slices.DeleteFunc(slices.Clone(matrices), isIdentity); len(others) > 0 {
		matrices = others
	} else {
		matrices = matrices[:min(len(matrices), 1)]
	}
	if tidied := expr.Times(append(scalars, matrices...)...); weight(tidied) < weight(e) {
		return tidied
	}
	return e
}

func isIdentity(e *expr.Expr) bool { return e.Op == expr.Identity }
