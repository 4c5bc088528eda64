package reading

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/scope"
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

// headOf returns the name that a left side would define, or nil.
func headOf(left *expr.Expr) *expr.Expr {
	if d := define(left, expr.Absent(), source.Span{}); d != nil {
		return d.Head
	}
	return nil
}

// define returns the definition that left = body amounts to, or nil.
func define(left, body *expr.Expr, span source.Span) *claim.Definition {
	if left == nil {
		return nil
	}
	if left.Named() {
		return &claim.Definition{Head: left, Body: body, Span: span}
	}
	for _, w := range wrappers {
		if w.wraps(left) && left.Args[0].Named() {
			return &claim.Definition{Head: left.Args[0], Body: w.undo(body), Span: span}
		}
	}
	return nil
}

// isPlainHead reports whether a head has parameters for arguments, where J(ŵ) and f(0) have values.
func isPlainHead(view scope.View, head *expr.Expr) bool {
	if head.Op != expr.Call {
		return true
	}
	undefined := len(view.Definitions(head.Name)) == 0
	return !slices.ContainsFunc(head.Args, func(a *expr.Expr) bool {
		if a.Op == expr.Block {
			// Members of a family cannot be bound as the entries of one argument.
			if a.Has(expr.Member) {
				return true
			}
			a = expr.New(expr.Tuple, a.Args...)
		}
		names := cue.Names(a)
		return len(names) == 0 || !undefined && len(view.Definitions(cue.NameOf(names[0]))) > 0
	})
}

// covers reports whether a definition with the head defined gives a value to use.
func covers(defined, use *expr.Expr) bool {
	if use.Op == expr.Sym || defined.Op != use.Op {
		return use.Op == expr.Sym && defined.Op != expr.Member
	}
	return slices.EqualFunc(defined.Args, use.Args, func(param, arg *expr.Expr) bool {
		return use.Op == expr.Call || param.Op == expr.Sym || expr.Equal(param, arg)
	})
}

// chanceOf returns the density that x or x | z stands for on the left of ~.
func chanceOf(e *expr.Expr) *expr.Expr {
	p := &expr.Expr{Op: expr.Prob, Name: "p", Span: e.Span}
	switch e.Op {
	case expr.Prob:
		return e
	case expr.Given:
		return p.With(e.Args...)
	case expr.Tuple:
		if names := distinct(cue.Names(e)); e.Has(expr.Dots) && len(names) == 1 && names[0].Op == expr.Member {
			e = e.With(names[0].With(expr.Name("i")))
		}
		return p.With(e, expr.New(expr.Tuple))
	}
	return p.With(expr.New(expr.Tuple, e), expr.New(expr.Tuple))
}

func (s side) asChance() side {
	if e := s.expr(); e != nil {
		s.variants = []lower.Variant{{Expr: chanceOf(e)}}
	}
	return s
}

// densityIn returns the Prob of a left side p(…) or log p(…), or nil.
func densityIn(left *expr.Expr) *expr.Expr {
	if left != nil && left.Is(expr.Log) {
		left = left.Args[0]
	}
	if left == nil || left.Op != expr.Prob {
		return nil
	}
	return left
}

// asDensity takes a bare N(m, S) at the variable of the density p.
func asDensity(e, p *expr.Expr) *expr.Expr {
	switch {
	case p == nil || len(p.Args[0].Args) != 1 || p.Args[0].Args[0].Op == expr.Event:
		return e
	case e.Op == expr.Distribution:
		return &expr.Expr{Op: expr.Density, Args: []*expr.Expr{p.Args[0].Args[0], e}, Span: e.Span}
	case e.Is(expr.Log):
		return e.MapArgs(func(a *expr.Expr) *expr.Expr { return asDensity(a, p) })
	}
	return e
}

// withoutConst takes each "const" out of e, and says how it entered.
func withoutConst(e *expr.Expr) (*expr.Expr, claim.Relation) {
	if !e.Has(expr.Const) {
		return e, claim.Equal
	}
	isConst := func(a *expr.Expr) bool { return a.Op == expr.Const || a.Op == expr.Neg && a.Args[0].Op == expr.Const }
	relation := claim.UpToConstant
	if e.Op == expr.Mul && slices.ContainsFunc(e.Args, isConst) || e.Any(func(n *expr.Expr) bool { return n.Is(expr.Exp) && n.Has(expr.Const) }) {
		relation = claim.Proportional
	}
	if isConst(e) {
		return &expr.Expr{Op: expr.Num, Value: expr.Int(0).Value, Span: e.Span}, relation
	}
	return e.Rewrite(func(n *expr.Expr) *expr.Expr {
		if n.Op != expr.Add && n.Op != expr.Mul || !slices.ContainsFunc(n.Args, isConst) {
			return n
		}
		return without(n, isConst)
	}), relation
}

// without returns the sum or product e less some of its arguments.
func without(e *expr.Expr, drop func(*expr.Expr) bool) *expr.Expr {
	rest := slices.DeleteFunc(slices.Clone(e.Args), drop)
	switch {
	case len(rest) > 1:
		return e.With(rest...)
	case e.Op == expr.Mul:
		return expr.Times(rest...)
	}
	return expr.Plus(rest...)
}

// limitOf returns the limit that variable → to takes, or nil. σ² → 0 is σ → 0.
func limitOf(variable, to *expr.Expr) *claim.Limit {
	names := cue.Names(variable)
	if len(names) != 1 || to == nil {
		return nil
	}
	if names[0].Op == expr.Pow && to.Op != expr.Infinity && !to.IsInt(0) {
		to = expr.Fn(expr.Sqrt, to)
	}
	return &claim.Limit{Var: cue.NameOf(names[0]), To: to}
}
