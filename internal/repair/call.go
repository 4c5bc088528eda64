package repair

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// functions puts one of the formula's functions for another, takes off one that was typed twice, and brings in a logarithm.
func functions(s site) (edits []Edit) {
	switch {
	case s.Op == expr.Apply && len(s.Args) == 1 && s.Args[0].Is(s.Func):
		edits = append(edits, s.edit(Symbol, s.Args[0], "with "+string(s.Func)+" applied once", change{}))
	case s.Op == expr.Call:
		for _, other := range s.Calls {
			if other.Name != s.Name && len(other.Args) == len(s.Args) {
				renamed := other.With(s.Args...)
				renamed.Span = s.Span
				edits = append(edits, s.edit(Symbol, renamed, "with "+expr.UnicodeName(other.Name)+" for "+expr.UnicodeName(s.Name), change{}))
			}
		}
	case s.Op == expr.Deriv && s.Args[0].Op == expr.Deriv && !s.under(expr.Deriv):
		edits = append(edits, s.edit(Symbol, s.Args[0].With(s.Args[0].Args[0], s.Args[1]), "with one derivative fewer here", change{}))
	case s.Op == expr.Deriv && s.Args[0].Op == expr.Call && !s.under(expr.Deriv):
		edits = append(edits, s.edit(Symbol, s.With(s.With(s.Args[0], s.Var), s.Args[1]), "with one more derivative here", change{}))
	}
	isLog := func(e *expr.Expr) bool { return e.Is(expr.Log) }
	if (s.Op == expr.Prob || s.Op == expr.Sum && s.isTerm()) && !s.under(expr.Apply) && (s.root.Any(isLog) || s.Across != nil && s.Across.Any(isLog)) {
		edits = append(edits, s.edit(Symbol, expr.Fn(expr.Log, s.Expr), "with the logarithm of this", s.prefixed(`\log `)))
	}
	return unexcused(edits)
}

// unexcused marks edits for which no special value of a symbol can stand in.
func unexcused(edits []Edit) []Edit {
	for i := range edits {
		edits[i].Uneven, edits[i].About = true, nil
	}
	return edits
}

// conditions turns a conditional probability round, puts another of the formula's variables or events in it, or integrates it over another.
// It drops and adds none, since an unstated independence does that; lostConditions has the exceptions.
func conditions(s site) (edits []Edit) {
	if s.Op == expr.Integral && s.Var != nil && s.Var.Op == expr.Sym && !s.Var.Span.IsZero() && s.Args[0].Has(expr.Prob) {
		for _, name := range expr.Free(s.Expr) {
			if symbol.Of(name).DiffersInTypeface(symbol.Of(s.Var.Name)) {
				continue
			}
			other := s.Copy()
			other.Var = expr.Name(name)
			edits = append(edits, Edit{Expr: other, Kind: Symbol, Span: s.Var.Span, Advice: "with the integral over " + expr.UnicodeName(name)})
		}
		return unexcused(edits)
	}
	if s.Op != expr.Prob {
		return nil
	}
	if of, given := s.Args[0], s.Args[1]; len(of.Args) == 1 && len(given.Args) == 1 {
		edits = append(edits, s.edit(Symbol, s.With(given, of), "with the two sides of the bar swapped", s.swapped(of.Args[0], given.Args[0])))
	}
	tried := slices.Concat(s.Args[0].Args, s.Args[1].Args)
	for _, p := range s.Names {
		if p.Op != expr.Prob {
			continue
		}
		for _, other := range slices.Concat(p.Args[0].Args, p.Args[1].Args) {
			if other.Op == expr.Dots || other.Op == expr.Event && other.Name != "=" || slices.ContainsFunc(tried, func(e *expr.Expr) bool { return expr.Equal(e, other) }) {
				continue
			}
			tried = append(tried, other)
			for part, list := range s.Args[:2] {
				for i, old := range list.Args {
					// A random variable often stands for its value.
					if old.Op != other.Op || old.Op == expr.Sym && symbol.Of(old.Name).Capital() == symbol.Of(other.Name).Capital() {
						continue
					}
					args, parts := slices.Clone(list.Args), slices.Clone(s.Args)
					args[i] = other
					parts[part] = list.With(args...)
					e := s.edit(Symbol, s.With(parts...), "with "+expr.Unicode(other)+" for "+expr.Unicode(old), site{s.Context, old, list, i, s.root}.replaced(expr.TeX(other)))
					edits = append(edits, e)
				}
			}
		}
	}
	return unexcused(edits)
}
