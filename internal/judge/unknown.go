package judge

import (
	"cmp"
	"maps"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/numeric"
	"github.com/mathvet/mathvet/internal/symbol"
)

// withUnknowns puts an arbitrary function of the variables bound around it for each part whose value cannot be computed,
// and says what the first was. What holds then holds whatever that value is.
func withUnknowns(p claim.Problem) (claim.Problem, error) {
	if !p.Any(func(e *expr.Expr) bool { return whyUnknown(e, p.Symbols) != nil }) {
		return p, nil
	}
	var reason error
	symbols := maps.Clone(p.Symbols)
	var hide func(e *expr.Expr, bound []*expr.Expr) *expr.Expr
	hide = func(e *expr.Expr, bound []*expr.Expr) *expr.Expr {
		// A formula for an optimiser can be challenged without computing that.
		if why := whyUnknown(e, symbols); why != nil && !(e.IsOptimiser() && (e == p.Left || e == p.Right)) {
			unknown := expr.Name(symbol.Name{Base: "#", Sub: e.String()}.Key())
			reason, symbols[unknown.Name] = cmp.Or(reason, why), expr.Symbol{Shape: expr.ShapeOf(e, symbols)}
			// An unknown derivative may depend on anything that varies.
			unknown.Args = slices.DeleteFunc(slices.Clone(bound), func(v *expr.Expr) bool { return !e.Mentions(v.Name) && symbols[v.Name].Traits.Has(expr.Integer) })
			if len(unknown.Args) > 0 {
				unknown.Op = expr.Call
			}
			return unknown
		}
		if e.Var == nil {
			return e.MapArgs(func(a *expr.Expr) *expr.Expr { return hide(a, bound) })
		}
		return e.MapArgs(func(a *expr.Expr) *expr.Expr {
			if a == e.Args[0] {
				return hide(a, append(slices.Clip(bound), e.Var))
			}
			return hide(a, bound)
		})
	}
	var varying []*expr.Expr
	for _, name := range p.Wrt {
		varying = append(varying, expr.Name(name))
	}
	if p.Limit != nil {
		varying = append(varying, expr.Name(p.Limit.Var))
	}
	hidden := p.Map(func(e *expr.Expr) *expr.Expr { return hide(e, varying) })
	hidden.Symbols = symbols
	return hidden, reason
}

func whyUnknown(e *expr.Expr, symbols map[string]expr.Symbol) error {
	switch {
	case e.Op == expr.Deriv && isUnexplained(e):
		return numeric.Unsupported("no value: nothing says how " + expr.Unicode(e.Args[0]) + " depends on " + expr.Unicode(e.Var))
	case isSolved(e) && !expr.OptimumOf(e).IsAbstract() && !symbols[e.Var.Name].Shape.IsScalar() && e.Args[0].Any(func(part *expr.Expr) bool { return isRough(part, e.Var.Name) }):
		return numeric.Unsupported("no value: an optimum over several variables, with kinks or other optima in it, is not computed")
	}
	return nil
}

// isUnexplained reports whether a derivative is of a lone name other than its variable.
// Nobody differentiates a constant that has a name, so that depends on the variable in a way that is not given.
func isUnexplained(e *expr.Expr) bool {
	of := e.Args[0]
	if of.Op == expr.Deriv {
		return isUnexplained(of)
	}
	return (of.Op == expr.Sym || of.Op == expr.Member) && !e.Var.Mentions(of.Name) && symbol.Ungrouped(e.Var.Name) != symbol.Ungrouped(of.Name)
}

// isRough reports whether a part of an objective defeats Newton's method, or multiplies its cost.
func isRough(e *expr.Expr, variable string) bool {
	kinked := e.Is(expr.Abs) || e.Is(expr.Larger) || e.Is(expr.Smaller) || e.Is(expr.Norm) && len(e.Args) > 1 || e.Is(expr.DualNorm) || e.Op == expr.Cases && len(e.Args) > 2
	return (kinked || e.IsOptimum() || e.Op == expr.Integral) && e.Mentions(variable)
}
