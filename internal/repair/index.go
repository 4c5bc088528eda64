package repair

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// shifted returns e + by, with a number at its end folded in.
func shifted(e *expr.Expr, by int64) *expr.Expr {
	terms := []*expr.Expr{e}
	if e.Op == expr.Add {
		terms = e.Args
	}
	last := terms[len(terms)-1]
	switch {
	case last.Op == expr.Num && last.Value.IsInt():
		by, terms = by+last.Value.Num().Int64(), terms[:len(terms)-1]
	case last.Op == expr.Neg && last.Args[0].Op == expr.Num && last.Args[0].Value.IsInt():
		by, terms = by-last.Args[0].Value.Num().Int64(), terms[:len(terms)-1]
	}
	if terms = slices.Clip(terms); by > 0 {
		terms = append(terms, expr.Int(by))
	} else if by < 0 {
		terms = append(terms, expr.New(expr.Neg, expr.Int(-by)))
	}
	return expr.Plus(terms...)
}

// indices changes one index of a member to another that the formula has, and moves an index or the end of a range by one.
func indices(s site) (edits []Edit) {
	first := 0
	if s.Op == expr.Sum || s.Op == expr.Product || s.Op == expr.Entry && s.Across != nil {
		first = 1
	} else if s.Op != expr.Member {
		return nil
	}
	for i, index := range s.Args[first:] {
		if index.Op == expr.None || index.Op == expr.Infinity {
			continue
		}
		others := []*expr.Expr{shifted(index, 1), shifted(index, -1)}
		for _, name := range s.Names {
			if s.Op == expr.Member && name.Op == expr.Member {
				others = append(others, name.Args...)
			}
		}
		if s.Op == expr.Entry {
			others = nil
			s.Across.Walk(func(e *expr.Expr) bool {
				if e.Op == expr.Entry {
					others = append(others, slices.DeleteFunc(slices.Clone(e.Args[1:]), func(a *expr.Expr) bool { return a.Op != expr.Sym })...)
				}
				return true
			})
		}
		for j, other := range others {
			if expr.Equal(other, index) || other.Op == expr.Num && index.Op != expr.Num || slices.ContainsFunc(others[:j], func(e *expr.Expr) bool { return expr.Equal(e, other) }) {
				continue
			}
			args := slices.Clone(s.Args)
			args[first+i] = other
			at := site{s.Context, index, s.Expr, first + i, s.root}
			e := s.edit(Index, s.With(args...), "with "+expr.Unicode(other)+" for "+expr.Unicode(index)+" here", at.inScript(expr.TeX(other)))
			e.About, e.Uneven = nil, true
			edits = append(edits, e)
		}
	}
	return edits
}

// offByOne puts n − 1 or n + 1 for a count n.
func offByOne(s site) (edits []Edit) {
	whole := func(e *expr.Expr) bool { return e.Op == expr.Sym && s.Symbols[e.Name].Traits.Has(expr.Integer) }
	if !whole(s.Expr) && (s.Op != expr.Add || !slices.ContainsFunc(s.Args, whole)) || s.under(expr.Add) {
		return nil
	}
	for _, by := range []int64{-1, 1} {
		other := shifted(s.Expr, by)
		e := s.edit(Symbol, other, "with "+expr.Unicode(other)+" here", change{})
		e.About, e.Digit = nil, true
		edits = append(edits, e)
	}
	return edits
}

// exchanges turns a fraction over, and trades the coefficients or the denominators of two terms.
func exchanges(s site) (edits []Edit) {
	if s.Op == expr.Div && !s.Args[0].IsInt(1) {
		edits = append(edits, s.edit(Symbol, s.With(s.Args[1], s.Args[0]), "with this fraction the other way up", change{}))
	}
	if s.Op == expr.Add && len(s.Args) == 2 && s.Args[0].Op == expr.Mul && s.Args[1].Op == expr.Mul {
		a, b := slices.Clone(s.Args[0].Args), slices.Clone(s.Args[1].Args)
		a[len(a)-1], b[len(b)-1] = b[len(b)-1], a[len(a)-1]
		edits = append(edits, s.edit(Symbol, s.With(s.Args[0].With(a...), s.Args[1].With(b...)), "with the two weights swapped", change{}))
	}
	if s.Op == expr.Add && len(s.Args) == 2 && s.Args[0].Op == expr.Div && s.Args[1].Op == expr.Div && !expr.Equal(s.Args[0].Args[1], s.Args[1].Args[1]) {
		a, b := s.Args[0], s.Args[1]
		edits = append(edits, s.edit(Symbol, s.With(a.With(a.Args[0], b.Args[1]), b.With(b.Args[0], a.Args[1])), "with the two denominators swapped", s.swapped(a.Args[1], b.Args[1])))
	}
	for i := range edits {
		edits[i].Uneven = true
	}
	return edits
}
