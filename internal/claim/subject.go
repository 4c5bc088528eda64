package claim

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/source"
)

// wrappers lists what may stand around the name on the left of a definition, each with its undoing.
var wrappers = []struct {
	wraps func(*expr.Expr) bool
	undo  func(*expr.Expr) *expr.Expr
}{
	{func(e *expr.Expr) bool { return e.Op == expr.Inverse }, func(v *expr.Expr) *expr.Expr { return expr.New(expr.Inverse, v) }},
	{func(e *expr.Expr) bool { return e.Op == expr.Transpose }, func(v *expr.Expr) *expr.Expr { return expr.New(expr.Transpose, v) }},
	{func(e *expr.Expr) bool { return e.Op == expr.Pow && e.Args[1].IsInt(2) && !e.Args[0].Bold }, func(v *expr.Expr) *expr.Expr { return expr.Fn(expr.Sqrt, v) }},
	{func(e *expr.Expr) bool { return e.Is(expr.Log) }, func(v *expr.Expr) *expr.Expr { return expr.Fn(expr.Exp, v) }},
}

// HeadOf returns the name that a left side would define, or nil.
func HeadOf(left *expr.Expr) *expr.Expr {
	if left == nil || left.Named() {
		return left
	}
	for _, w := range wrappers {
		if w.wraps(left) && left.Args[0].Named() {
			return left.Args[0]
		}
	}
	return nil
}

// Define returns the definition that left = body amounts to, or nil.
func Define(left, body *expr.Expr, span source.Span) *Definition {
	if left == nil {
		return nil
	}
	if isHead(left) {
		return &Definition{Head: left, Body: body, Span: span}
	}
	for _, w := range wrappers {
		if w.wraps(left) && isHead(left.Args[0]) {
			return &Definition{Head: left.Args[0], Body: w.undo(body), Span: span}
		}
	}
	return nil
}

// isHead reports whether an equation for e could define it. One for f(f(x)) is a condition on f.
func isHead(e *expr.Expr) bool {
	return e.Named() && !slices.ContainsFunc(e.Args, func(arg *expr.Expr) bool {
		return arg.Any(func(n *expr.Expr) bool { return n.Op == e.Op && n.Name == e.Name })
	})
}

// DensityIn returns the Prob of a left side p(…) or log p(…), or nil.
func DensityIn(left *expr.Expr) *expr.Expr {
	if left != nil && left.Is(expr.Log) {
		left = left.Args[0]
	}
	if left == nil || left.Op != expr.Prob {
		return nil
	}
	return left
}

// AsDensity takes a bare N(m, S) at the variable of the density p.
func AsDensity(e, p *expr.Expr) *expr.Expr {
	switch {
	case p != nil && len(p.Args[0].Args) == 2 && e.Op == expr.Distribution && len(e.Args) == 4:
		// The families with four parameters are those of pairs.
		return &expr.Expr{Op: expr.Density, Args: []*expr.Expr{p.Args[0], e}, Span: e.Span}
	case p == nil || len(p.Args[0].Args) != 1 || p.Args[0].Args[0].Op == expr.Event:
		return e
	case e.Op == expr.Distribution:
		return &expr.Expr{Op: expr.Density, Args: []*expr.Expr{p.Args[0].Args[0], e}, Span: e.Span}
	case e.Is(expr.Log):
		return e.MapArgs(func(a *expr.Expr) *expr.Expr { return AsDensity(a, p) })
	}
	return e
}

// IsLogDensity reports whether e is the logarithm of a density or a likelihood, or of a product of them.
func IsLogDensity(e *expr.Expr) bool {
	if e == nil || !e.Is(expr.Log) {
		return false
	}
	of := e.Args[0]
	return of.Named() || of.Op != expr.Div && of.Has(expr.Prob, expr.Density)
}

// Respread returns e with f applied to the second parameter of each distribution of a family.
func Respread(e *expr.Expr, family string, f func(*expr.Expr) *expr.Expr) *expr.Expr {
	return e.Rewrite(func(n *expr.Expr) *expr.Expr {
		if n.Op == expr.Distribution && n.Name == family && len(n.Args) == 2 {
			if spread := f(n.Args[1]); spread != n.Args[1] {
				return n.With(n.Args[0], spread)
			}
		}
		return n
	})
}

// LimitOf returns the limit that variable → to takes, or nil. σ² → 0 is σ → 0.
func LimitOf(variable, to *expr.Expr) *Limit {
	names := expr.Names(variable)
	if len(names) != 1 || to == nil {
		return nil
	}
	if names[0].Op == expr.Pow && to.Op != expr.Infinity && !to.IsInt(0) {
		to = expr.Fn(expr.Sqrt, to)
	}
	return &Limit{Var: expr.NameOf(names[0]), To: to}
}

// ChanceOf returns the density that x or x | z stands for on the left of ~.
func ChanceOf(e *expr.Expr) *expr.Expr {
	p := &expr.Expr{Op: expr.Prob, Name: "p", Span: e.Span}
	switch e.Op {
	case expr.Prob:
		return e
	case expr.Given:
		return p.With(e.Args...)
	case expr.Tuple:
		names := expr.Names(e)
		if e.Has(expr.Dots) && len(names) > 0 && !slices.ContainsFunc(names, func(n *expr.Expr) bool { return n.Op != expr.Member || n.Name != names[0].Name }) {
			e = e.With(names[0].With(expr.Name("i")))
		}
		return p.With(e, expr.New(expr.Tuple))
	}
	return p.With(expr.New(expr.Tuple, e), expr.New(expr.Tuple))
}
