package prob

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// instance returns the substitution that makes a law speak of the indices and values in p, or nil if none does.
// From the law of x_t | x_{t−1} it gives that of x_{t+1} | x_t, and not that of x_t | x₀.
func instance(law claim.Law, p *expr.Expr) func(*expr.Expr) *expr.Expr {
	values := map[string]*expr.Expr{}
	var valued [][2]*expr.Expr
	fits := func(pattern, use *expr.Expr) bool {
		rest, by := pattern.Offset()
		if rest == nil || rest.Op != expr.Sym {
			return expr.Equal(pattern.Substitute(values), use)
		}
		if use = use.Moved(-by); values[rest.Name] == nil {
			values[rest.Name] = use
		}
		return expr.Equal(values[rest.Name], use)
	}
	for side, patterns := range [][]*expr.Expr{law.Of, law.Given} {
		uses := slices.Clone(p.Args[side].Args)
		for _, pattern := range patterns {
			i := slices.IndexFunc(uses, func(use *expr.Expr) bool { return nameOf(use) == nameOf(pattern) })
			if i < 0 || pattern.Op == expr.Dots {
				continue
			}
			use := uses[i]
			uses = slices.Delete(uses, i, i+1)
			own, other := pattern.Variable(), use.Variable()
			// A law of xᵢ speaks of x₁, …, x_N as a product, which has no one index.
			listed := p.Args[side].Has(expr.Dots) && !slices.ContainsFunc(patterns, func(e *expr.Expr) bool { return e.Op == expr.Dots })
			if own.Op == expr.Member && other.Op == expr.Member && !listed && !slices.EqualFunc(own.Args, other.Args, fits) {
				return nil
			}
			value := use
			if use != other {
				value = use.Args[1]
			}
			if pattern != own && !fits(pattern.Args[1], value) {
				return nil
			}
			if use != other {
				valued = append(valued, [2]*expr.Expr{other, value})
			}
		}
	}
	return func(e *expr.Expr) *expr.Expr {
		e = e.Substitute(values)
		for _, pair := range valued {
			e = replaced(e, pair[0], pair[1])
		}
		return e
	}
}
