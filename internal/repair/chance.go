package repair

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// densities mends a probability in the ways for which no independence, flat prior or symmetry can stand in.
func densities(s site) (edits []Edit) {
	add := func(e *expr.Expr, advice string, c change) {
		edit := s.edit(Chance, e, advice, c)
		edit.About = nil
		edits = append(edits, edit)
	}
	switch {
	case s.Is(expr.Log) && s.Args[0].Op == expr.Prob && s.under(expr.Deriv):
		add(s.Args[0], "without this logarithm", change{})
	case s.Op == expr.Call && len(s.Args) == 2 && s.Args[1].Op == expr.Member && s.root.Has(expr.Prob):
		// A message is of the state at its own time.
		own, _ := s.Args[0].Offset()
		if other, _ := s.Args[1].Args[0].Offset(); own != nil && expr.Equal(own, other) && !expr.Equal(s.Args[0], s.Args[1].Args[0]) {
			add(s.With(s.Args[1].Args[0], s.Args[1]), "with "+expr.Unicode(s.Args[1].Args[0])+" for "+expr.Unicode(s.Args[0])+" here", change{})
		}
	}
	if s.Op != expr.Prob {
		return edits
	}
	of, given := s.Args[0], s.Args[1]
	if s.under(expr.Deriv) {
		add(expr.Fn(expr.Log, s.Expr), "with the logarithm of this", s.prefixed(`\log `))
	}
	if s.under(expr.Mul, expr.Div) && s.root.Any(func(e *expr.Expr) bool { return e.Op == expr.Pow && e.Args[0].Op == expr.Prob }) {
		add(expr.New(expr.Pow, s.Expr, expr.Int(2)), "with this squared", s.scripted("^2"))
	}
	if len(given.Args) > 0 && s.isSummed(given.Args[0]) {
		add(s.With(of.With(append(slices.Clip(of.Args), given.Args[0])...), given.With(given.Args[1:]...)), "with a comma for the bar", change{})
	}
	if len(given.Args) == 1 && s.occurs(s.With(given, of)) > 0 && s.standsAcross(s.With(of, given.With())) {
		add(s.With(of, given.With()), "with the prior for this posterior", s.replaced(expr.TeX(s.With(of, given.With()))))
	}
	for _, by := range []int64{-1, 1} {
		if moved := later(s.Expr, by); moved != s.Expr && len(given.Args) > 0 {
			add(moved, "with "+expr.Unicode(moved)+" here", s.replaced(expr.TeX(moved)))
		}
		for i := 2; i < len(of.Args); i++ {
			if end := later(of.Args[i], by); of.Args[i-1].Op == expr.Dots && end != of.Args[i] {
				run := slices.Replace(slices.Clone(of.Args), i, i+1, end)
				add(s.With(of.With(run...), given), "with the run ending at "+expr.Unicode(end), change{})
			}
		}
	}
	return edits
}

// isSummed reports whether the formula sums over a variable that is no parameter, whose prior may be flat.
func (s site) isSummed(v *expr.Expr) bool {
	return !symbol.Of(v.Name).IsGreek() && s.root.Any(func(e *expr.Expr) bool { return e.Op == expr.Sum && expr.Equal(e.Var, v) })
}

// later moves each member in e that is counted from a small letter on by some steps.
func later(e *expr.Expr, by int64) *expr.Expr {
	return e.Rewrite(func(n *expr.Expr) *expr.Expr {
		if n.Op != expr.Member || len(n.Args) != 1 {
			return n
		}
		if from, _ := n.Args[0].Offset(); from == nil || symbol.Of(from.Name).IsCapital() {
			return n
		}
		return n.With(n.Args[0].Moved(by))
	})
}

// directions turns a conditional entropy or a divergence round. A symmetry can stand in for that.
func directions(s site) []Edit {
	switch {
	case s.Op == expr.Divergence:
		return unexcused([]Edit{s.edit(Symbol, s.With(s.Args[1], s.Args[0]), "with the two densities swapped", s.swapped(s.Args[0], s.Args[1]))})
	case s.Op == expr.Entropy && s.Args[0].Op == expr.Given && len(s.Args[0].Args[1].Args) > 0:
		of, given := s.Args[0].Args[0], s.Args[0].Args[1]
		return unexcused([]Edit{s.edit(Symbol, s.With(s.Args[0].With(given, of)), "with the two sides of the bar swapped", s.swapped(of, given))})
	}
	return nil
}
