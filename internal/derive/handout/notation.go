package handout

import (
	"slices"

	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// customary rewrites e into a tree that prints as a lecturer writes it, and that is good for nothing else.
func (h *Handout) customary(e *expr.Expr) *expr.Expr {
	if e.Op == expr.Distribution && h.ByScale && e.Name == model.Gamma.Name {
		e = e.With(e.Args[0], hand.Symbols{}.Inverse(e.Args[1]))
	}
	if e.Op == expr.Entry && e.Args[0].Named() {
		member := *e.Args[0]
		member.Op, member.Args, member.Spelling = expr.Member, slices.Concat(member.Args, e.Args[1:]), ""
		e = &member
	}
	e = e.MapArgs(h.customary)
	switch {
	case e.Op == expr.Member:
		return h.customary(model.Flattened(e))
	case e.Op == expr.Sym && symbol.Of(e.Name).Sup == "2":
		return expr.New(expr.Pow, model.Renamed(e, func(n *symbol.Name) { n.Sup = "" }), expr.Int(2))
	case e.Op == expr.Pow && e.Args[0].Op == expr.Pow && e.Args[0].Args[1].IsInt(2) && hand.SmallExponent(e.Args[1]) > 0:
		return e.With(e.Args[0].Args[0], expr.Int(2*hand.SmallExponent(e.Args[1])))
	case e.Op == expr.Distribution:
		return &expr.Expr{Op: expr.Call, Name: model.FamilyOf(e).Label, Args: e.Args}
	case e.Op == expr.Density:
		return &expr.Expr{Op: expr.Prob, Name: e.Args[1].Name, Args: []*expr.Expr{expr.New(expr.Tuple, e.Args[0]), expr.New(expr.Tuple, e.Args[1].Args...)}}
	case e.Is("digamma"):
		return &expr.Expr{Op: expr.Call, Name: `\psi`, Args: e.Args}
	case e.Is(expr.Indicator):
		return &expr.Expr{Op: expr.Call, Name: "𝟙", Spelling: `\mathbb{I}`, Args: e.Args}
	case e.Op == expr.Apply && e.Spelling != "":
		return &expr.Expr{Op: expr.Call, Name: e.Spelling, Args: e.Args}
	case e.Op == expr.Transpose && e.Args[0].Op == expr.Call:
		// The printer would put φ(x) in brackets of its own.
		call := e.Args[0]
		return expr.Times(&expr.Expr{Op: expr.Sym, Name: call.Name, Spelling: call.Spelling}, e.With(expr.New(expr.Tuple, call.Args...)))
	case e.Op == expr.Inverse && e.Args[0].Op == expr.Sym && symbol.Of(e.Args[0].Name).Sup != "":
		return e.With(expr.New(expr.Mul, e.Args[0]))
	case e.Op == expr.Mul:
		var factors []*expr.Expr
		for _, f := range e.Args {
			if f.Op == expr.Mul && f.Args[len(f.Args)-1].Op == expr.Transpose && f.Args[len(f.Args)-1].Args[0].Op == expr.Tuple {
				factors = append(factors, f.Args...)
			} else {
				factors = append(factors, f)
			}
		}
		return e.With(factors...)
	case e.Var != nil:
		bound := *e
		bound.Var = h.customary(e.Var)
		return &bound
	}
	return e
}

// latex prints a customary tree, without the brackets of log(θ) where nothing follows them.
func latex(e *expr.Expr) string { return expr.TeX(bareLogs(e, true)) }

func bareLogs(e *expr.Expr, isLast bool) *expr.Expr {
	if isLast && e.Is(expr.Log) {
		if arg := e.Args[0]; arg.Op == expr.Sym || arg.Op == expr.Pi || arg.Op == expr.Num && arg.Value.IsInt() || arg.Is(expr.Det) || arg.Is(expr.Gamma) {
			return expr.Name(`\log ` + expr.TeX(arg))
		}
	}
	args := slices.Clone(e.Args)
	for i, a := range args {
		args[i] = bareLogs(a, e.Op != expr.Pow && e.Op != expr.Inverse && (e.Op != expr.Mul || i == len(args)-1))
	}
	return e.With(args...)
}
