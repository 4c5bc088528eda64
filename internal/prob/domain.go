package prob

import (
	"cmp"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// giveValues finds from the step which values the variable of the argument e takes.
func (t *table) giveValues(v *claim.Variable, e *expr.Expr) {
	like := e.Variable()
	if slices.Contains(t.binary, like.Name) {
		v.First, v.Last = expr.Int(0), expr.Int(1)
		return
	}
	is := func(other *expr.Expr) bool { return isVariable(other) && stemOf(other) == stemOf(like) }
	// A named family has a support of its own, which a sum may well leave part of.
	supported := slices.ContainsFunc(t.lawful, is)
	free := expr.Free(t.p.Left, t.p.Right)
	var compared, listed []*expr.Expr
	t.walk(func(n *expr.Expr) {
		switch {
		case n.Op == expr.Integral || n.Op == expr.Sum:
			at := t.variableAt(n.Var, n.Args[0])
			if !is(n.Var) && (at == nil || !is(at)) {
				return
			}
			if v.Continuous = v.Continuous || n.Op == expr.Integral; at != nil || n.Args[1].Op != expr.None {
				like = n.Var
			}
			if first, last := n.Args[1], n.Args[2]; n.Op == expr.Sum && v.First == nil && !supported && (first.IsInt(0) || first.IsInt(1)) && (last.Op == expr.Sym || last.Op == expr.Num || last.Op == expr.Infinity) {
				if v.First, v.Last = first, last; last.Op == expr.Infinity {
					v.Last = first.Moved(tailLength)
				}
			}
		case n.Is(expr.Indicator) && n.Args[0].Op == expr.Event:
			for i, side := range n.Args[0].Args {
				if other := n.Args[0].Args[1-i]; is(side) && !other.Has(expr.Infinity) && !other.HasChance() && subset(expr.Free(other), free) && (!is(other) || nameOf(other) != nameOf(side)) {
					compared = append(compared, other)
				}
			}
		case n.Op == expr.Event && n.Name == "=" && is(n.Args[0]) && n.Args[1].IsConstant() && !slices.ContainsFunc(listed, func(known *expr.Expr) bool { return expr.Equal(known, n.Args[1]) }):
			listed = append(listed, n.Args[1])
		}
	})
	if len(listed) == 2 && v.First == nil && !supported && t.uses(twoValues) {
		v.Named = listed
		return
	}
	// A value that an indicator asks for must have some probability, unless the variable has a density.
	if v.Continuous = v.Continuous || t.differential; !v.Continuous {
		v.Named = compared[:min(len(compared), 2)]
	}
	name := symbol.Of(nameOf(like))
	if !isVariable(like) {
		name = symbol.Of(`\xi`)
	}
	v.Points = t.fresh(`\check{`+name.Key()+"}''", t.shapeOf(like), t.p.Symbols[like.Name].Traits).Name
	for _, h := range t.p.Hypotheses {
		if h.Relation != claim.Equal && (is(h.Left) && h.Right.IsConstant() || is(h.Right) && h.Left.IsConstant()) {
			point := &expr.Expr{Op: expr.Member, Name: v.Points, Args: []*expr.Expr{expr.Int(1)}}
			if is(h.Left) {
				h.Left = point
			} else {
				h.Right = point
			}
			t.p.Hypotheses = append(t.p.Hypotheses, h)
		}
	}
}

// sum rewrites a sum or an integral over the values of some variables.
func (t *table) sum(e, body *expr.Expr) *expr.Expr {
	list := []*expr.Expr{e.Var}
	if e.Var.Op == expr.Tuple {
		list = e.Var.Args
	}
	if e.Op == expr.Integral && t.hasOwnLimits(e) {
		if t.p.Any(func(n *expr.Expr) bool {
			return (n.Op == expr.Deriv || n.Op == expr.Limit) && expr.Plus(e.Args[1:]...).Mentions(n.Var.Name)
		}) {
			refuse("integral: a few points cannot stand for one whose limits move")
		}
		upTo := func(end *expr.Expr) *expr.Expr {
			if end.Has(expr.Infinity) && end.Op == expr.Neg {
				return expr.Int(0)
			} else if end.Has(expr.Infinity) {
				return expr.Int(1)
			}
			return expr.Fn(expr.Indicator, &expr.Expr{Op: expr.Event, Name: `\le`, Args: []*expr.Expr{e.Var, t.value(end)}})
		}
		body = expr.Times(expr.Minus(upTo(e.Args[2]), upTo(e.Args[1])), body)
	}
	if own := t.variableAt(e.Var, e.Args[0]); own != nil {
		return expr.Bind(expr.Sum, claim.Outcome(t.variable(own).Name, e.Var, own.Indices()...), body, expr.Absent(), expr.Absent())
	}
	return expr.Bind(expr.Sum, expr.New(expr.Tuple, t.outcomes(list)...), body, expr.Absent(), expr.Absent())
}

// variableAt returns the Z of an event Z = k in body, or nil.
func (t *table) variableAt(k, body *expr.Expr) (found *expr.Expr) {
	body.Walk(func(n *expr.Expr) bool {
		if n.Op != expr.Prob {
			return true
		}
		for _, e := range slices.Concat(n.Args[0].Args, n.Args[1].Args) {
			if e != e.Variable() && expr.Equal(e.Args[1], k) && isVariable(e.Args[0]) {
				found = cmp.Or(found, e.Args[0])
			}
		}
		return false
	})
	return found
}

// hasOwnLimits reports whether the limits of an integral are more than the ends of its variable's support.
func (t *table) hasOwnLimits(e *expr.Expr) bool {
	return e.Args[1].Op != expr.None && (!e.Args[1].IsConstant() || !e.Args[2].IsConstant() || t.p.Any(func(other *expr.Expr) bool {
		return other.Op == expr.Integral && other.Args[1].Op != expr.None && stemOf(other.Var) == stemOf(e.Var) && !slices.EqualFunc(other.Args[1:], e.Args[1:], expr.Equal)
	}))
}
