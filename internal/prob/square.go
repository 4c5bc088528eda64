package prob

import (
	"maps"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

func isSquare(e *expr.Expr) bool {
	return e.Op == expr.Pow && e.Args[1].IsInt(2) && e.Args[0].Op == expr.Sym
}

// withSquaresAsVariables gives a name of its own to each σ² that has a density, since that is not the density of σ.
func withSquaresAsVariables(p claim.Problem) claim.Problem {
	var variables []*expr.Expr
	for _, law := range p.Model.Laws {
		variables = append(variables, law.Of...)
	}
	p.Any(func(e *expr.Expr) bool {
		if e.Op == expr.Integral {
			variables = append(variables, e.Var)
		}
		return false
	})
	for _, v := range variables {
		if !isSquare(v) || p.Defines(v.Args[0].Name) {
			continue
		}
		root := v.Args[0].Name
		name := symbol.Of(root)
		name.Sup += "2"
		square := expr.Name(name.Key())
		p.Symbols = maps.Clone(p.Symbols)
		p.Symbols[square.Name] = expr.Symbol{Kind: expr.Scalar, Shape: expr.ScalarShape(), Traits: expr.Positive}
		var rename func(e *expr.Expr) *expr.Expr
		rename = func(e *expr.Expr) *expr.Expr {
			switch {
			case expr.Equal(e, v):
				return square
			case e.Op == expr.Sym && e.Name == root:
				return expr.Fn(expr.Sqrt, square)
			case e.Var != nil && e.Bound() == root:
				return e
			case expr.Equal(e.Var, v):
				return expr.Bind(e.Op, square, e.MapArgs(rename).Args...)
			}
			return e.MapArgs(rename)
		}
		p = p.Map(rename)
		if i := slices.Index(p.Wrt, root); i >= 0 {
			p.Wrt = slices.Replace(slices.Clone(p.Wrt), i, i+1, square.Name)
		}
	}
	return p
}
