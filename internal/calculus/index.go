package calculus

import (
	"maps"
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// Where the variable is wₖ, the change of wⱼ is δⱼₖ. A sum over j picks out its k-th term instead of keeping that δ.

const unpinned = -1

func (d differ) ofName(e *expr.Expr) *expr.Expr {
	switch v := d.variable; {
	case e.Name != d.name() || e.Op == expr.Sym && v.Op == expr.Member || e.Op == expr.Member && (v.Op != expr.Member || len(e.Args) != len(v.Args)):
		panic(Unsupported{e})
	case v.Op == expr.Member:
		return d.delta(e.Args)
	case d.isPinned():
		return nil
	case v.Op == expr.Entry:
		l, r := d.selectors(v)
		return d.times(l, d.transposed(r))
	}
	return d.change
}

func (d differ) ofEntry(e *expr.Expr) *expr.Expr {
	if slices.ContainsFunc(e.Indices(), func(index *expr.Expr) bool { return index.Mentions(d.name()) }) {
		panic(Unsupported{e})
	}
	if d.isLikeVariable(e) {
		return d.delta(e.Indices())
	}
	l, r := d.selectors(e)
	return d.times(d.transposed(l), d.differential(e.Args[0]), r)
}

// isLikeVariable reports whether e is the variable but for its indices.
func (d differ) isLikeVariable(e *expr.Expr) bool {
	v := d.variable
	return e.Op == v.Op && e.Name == v.Name && len(e.Args) == len(v.Args) &&
		(e.Op == expr.Member || e.Op == expr.Entry && expr.Equal(e.Args[0], v.Args[0]) && !e.Has(expr.None))
}

func (d differ) isPinned() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(d.pinned)), func(position int) bool { return position != unpinned })
}

// delta returns the change of the member or entry with these indices. It counts in just one way of pinning the sums around it.
func (d differ) delta(indices []*expr.Expr) *expr.Expr {
	for name, position := range d.pinned {
		if position != positionOf(name, indices) {
			return nil
		}
	}
	change := d.change
	for i, index := range indices {
		position, summed := d.pinned[index.Name]
		switch wanted := d.variable.Indices()[i]; {
		case index.Op == expr.Sym && summed && position == i, expr.Equal(index, wanted):
		case index.Op == expr.Num && wanted.Op == expr.Num:
			return nil
		default:
			change = d.times(expr.Fn(expr.Indicator, expr.Compare(index, "=", wanted)), change)
		}
	}
	return change
}

func positionOf(name string, indices []*expr.Expr) int {
	return slices.IndexFunc(indices, func(index *expr.Expr) bool { return index.Op == expr.Sym && index.Name == name })
}

func (d differ) ofSum(e *expr.Expr) *expr.Expr {
	first, last := e.Args[1], e.Args[2]
	if bounds := expr.Plus(first, last); bounds.Has(expr.None, expr.Infinity) || bounds.Mentions(d.name()) {
		panic(Unsupported{e})
	}
	if _, hides := d.pinned[e.Bound()]; hides {
		panic(Unsupported{e})
	}
	e = renamed(e, d.variable)
	if d.variable.Op == expr.Sym || !first.IsInt(1) || last.Op != expr.Sym || d.isIndex(last.Name) {
		return inPlaceOf(e, d.differential(e.Args[0]))
	}
	pinnedAt := func(position int) *expr.Expr {
		inner := d
		inner.pinned = map[string]int{e.Bound(): position}
		maps.Copy(inner.pinned, d.pinned)
		return inner.differential(e.Args[0])
	}
	terms := []*expr.Expr{inPlaceOf(e, pinnedAt(unpinned))}
	for position, index := range d.variable.Indices() {
		if term := pinnedAt(position); term != nil {
			// Only a free index can be taken to lie in the range.
			if index.Op != expr.Sym && !index.IsInt(1) {
				panic(Unsupported{e})
			}
			terms = append(terms, term.Substitute(map[string]*expr.Expr{e.Bound(): index}))
		}
	}
	return plus(terms...)
}

// isIndex reports whether name is an index, which as the end of a range would cut it short.
func (d differ) isIndex(name string) bool {
	_, summed := d.pinned[name]
	return summed || d.variable.Mentions(name)
}
