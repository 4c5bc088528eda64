package prob

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// The functions here rewrite the arguments of a density, in which dots stand for a run of members.

// whole writes x as x₁, …, x_N where the step has its members, and the data as the members that are observed.
func (t *table) whole(list []*expr.Expr) (all []*expr.Expr) {
	for _, e := range list {
		member := t.members[stemOf(e)]
		if isDataName(e.Name) && member == nil && len(t.members) == 1 {
			for _, only := range t.members {
				member = only
			}
		}
		if e.Op != expr.Sym || member == nil || len(member.Indices()) != 1 {
			all = append(all, e)
		} else if first, last := t.rangeOfFamily(member); first == nil {
			all = append(all, e)
		} else {
			all = append(all, memberAt(member, first), expr.New(expr.Dots), memberAt(member, last))
		}
	}
	return all
}

func memberAt(member, index *expr.Expr) *expr.Expr {
	if member.Op == expr.Entry {
		return member.With(member.Args[0], index)
	}
	return member.With(index)
}

// rangeOfFamily returns the range of some sum or product over the members of a family, if there is one.
func (t *table) rangeOfFamily(member *expr.Expr) (first, last *expr.Expr) {
	t.walk(func(e *expr.Expr) {
		if (e.Op == expr.Product || e.Op == expr.Sum) && e.Args[1].Op == expr.Num && e.Bound() != "" && e.Args[0].Any(func(n *expr.Expr) bool { return expr.Equal(n, memberAt(member, e.Var)) }) {
			first, last = expr.Int(1), e.Args[2]
			if e.Args[1].IsInt(0) {
				first = e.Args[1]
			}
		}
	})
	return first, last
}

// outcomes rewrites a list of arguments, with each run of members as a Build.
func (t *table) outcomes(list []*expr.Expr) (all []*expr.Expr) {
	list = t.whole(list)
	for i := 0; i < len(list); i++ {
		if list[i].Op != expr.Dots {
			all = append(all, t.outcome(list[i]))
			continue
		}
		if i == 0 || i+1 == len(list) {
			refuse("dots: the list has no first and last member to go by")
		}
		// The members before the dots that count up or down to them are part of the run.
		start, end := i-1, i+1
		for start > 0 && areNeighbours(list[start-1], list[start]) {
			start--
		}
		for end+1 < len(list) && areNeighbours(list[end], list[end+1]) {
			end++
		}
		all, i = append(all[:len(all)-(i-start)], t.run(list[start], list[end])), end
	}
	return all
}

func areNeighbours(a, b *expr.Expr) bool {
	if a, b = a.Variable(), b.Variable(); !isVariable(a) || a.Op == expr.Sym || a.Op != b.Op || stemOf(a) != stemOf(b) || len(a.Indices()) != 1 {
		return false
	}
	return expr.Equal(a.Indices()[0].Moved(1), b.Indices()[0].Moved(0)) || expr.Equal(a.Indices()[0].Moved(-1), b.Indices()[0].Moved(0))
}

func (t *table) outcome(e *expr.Expr) *expr.Expr {
	v, value := e.Variable(), e
	if e != v {
		value = e.Args[1]
	}
	var indices []*expr.Expr
	if isVariable(v) {
		indices = v.Indices()
	}
	return claim.Outcome(t.variable(e).Name, t.value(value), indices...)
}

// run returns the members from a to b, which differ in one index.
func (t *table) run(a, b *expr.Expr) *expr.Expr {
	index := t.fresh(`\iota''`, expr.ScalarShape(), expr.Integer|expr.Positive)
	var first, last *expr.Expr
	var shared func(a, b *expr.Expr, isIndex bool) *expr.Expr
	shared = func(a, b *expr.Expr, isIndex bool) *expr.Expr {
		switch {
		case expr.Equal(a, b):
			return a
		case isIndex && (first == nil || expr.Equal(first, a) && expr.Equal(last, b)):
			first, last = a, b
			return index
		case !expr.Equal(a.With(), b.With()) || len(a.Args) != len(b.Args):
			refuse("dots: the list shows no single running index")
		}
		args := make([]*expr.Expr, len(a.Args))
		for i := range args {
			args[i] = shared(a.Args[i], b.Args[i], a.Op == expr.Member || a.Op == expr.Entry && i > 0)
		}
		return a.With(args...)
	}
	pattern := shared(a, b, false)
	if first == nil {
		return t.outcome(a)
	}
	from, fromBy := first.Offset()
	to, toBy := last.Offset()
	if to == nil && from != nil || expr.Equal(from, to) && toBy < fromBy {
		first, last = last, first
	}
	t.lieBefore(last)
	return expr.Bind(expr.Build, index, t.outcome(pattern), first, last)
}

// lieBefore keeps the free indices of the step below the end of a run, if that is the length of a whole sequence.
func (t *table) lieBefore(end *expr.Expr) {
	if end.Op != expr.Sym || !symbol.Of(end.Name).IsCapital() && end.Name != "n" {
		return
	}
	var terms []*expr.Expr
	free := expr.Free(t.p.Left, t.p.Right)
	t.eachList(func(list []*expr.Expr) {
		for _, v := range variablesIn(list) {
			if !isVariable(v) {
				continue
			}
			for _, name := range expr.Free(v.Indices()...) {
				if name != end.Name && slices.Contains(free, name) && !symbol.Of(name).IsCapital() && !slices.Contains(namesOf(terms), name) {
					terms = append(terms, expr.Name(name))
				}
			}
		}
	})
	if len(terms) > 0 && slices.Contains(free, end.Name) {
		t.tie(end, expr.Plus(append(terms, t.fresh(`\check{`+end.Name+"}", expr.ScalarShape(), expr.Integer|expr.Positive))...))
	}
}
