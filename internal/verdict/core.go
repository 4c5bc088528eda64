package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/world"
)

// changed returns the size of what a step changes: its two sides, without all that they have in common.
// One that changes little does so on purpose, by a fact that may have been missed, and almost any edit undoes it.
func changed(a, b *expr.Expr) int {
	if expr.Equal(a, b) {
		return 0
	}
	size := bulk(a) + bulk(b)
	if a.Op == expr.Add || b.Op == expr.Add {
		size = changedAmong(partsOf(a, expr.Add), partsOf(b, expr.Add), size)
	}
	switch {
	case a.Op == expr.Mul || b.Op == expr.Mul:
		return min(size, changedInOrder(partsOf(a, expr.Mul), partsOf(b, expr.Mul), size))
	case a.Op == expr.Neg && b.Op != expr.Neg:
		return min(size, 1+changed(a.Args[0], b))
	case b.Op == expr.Neg && a.Op != expr.Neg:
		return min(size, 1+changed(a, b.Args[0]))
	case a.Op != expr.Add && len(a.Args) == len(b.Args) && len(a.Args) > 0 && isSameNode(*a, *b):
		parts := 0
		for i := range a.Args {
			parts += changed(a.Args[i], b.Args[i])
		}
		return parts
	}
	return size
}

func isSameNode(a, b expr.Expr) bool {
	a.Args, b.Args = nil, nil
	return expr.Equal(&a, &b)
}

// bulk is the size of e, in which a stretch of numbers counts as one. Small numbers agree by chance, however many there are.
func bulk(e *expr.Expr) (size int) {
	e.Walk(func(n *expr.Expr) bool {
		size++
		return !n.IsConstant()
	})
	return size
}

func partsOf(e *expr.Expr, op expr.Op) []*expr.Expr {
	if e.Op == op {
		return e.Args
	}
	return []*expr.Expr{e}
}

// changedAmong cancels the terms that stand on both sides. whole is the answer if none does.
func changedAmong(a, b []*expr.Expr, whole int) int {
	count := len(a)
	b = slices.Clone(b)
	a = slices.DeleteFunc(slices.Clone(a), func(term *expr.Expr) bool {
		i := slices.IndexFunc(b, func(other *expr.Expr) bool { return expr.Equal(term, other) })
		if i >= 0 {
			b = slices.Delete(b, i, i+1)
		}
		return i >= 0
	})
	if len(a) == count {
		return whole
	}
	return changedRest(a, b)
}

// changedInOrder cancels the factors that the sides share at either end.
func changedInOrder(a, b []*expr.Expr, whole int) int {
	count := len(a)
	for len(a) > 0 && len(b) > 0 && expr.Equal(a[0], b[0]) {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && expr.Equal(a[len(a)-1], b[len(b)-1]) {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if len(a) == count {
		return whole
	}
	return changedRest(a, b)
}

func changedRest(a, b []*expr.Expr) (size int) {
	if len(a) == 1 && len(b) == 1 {
		return changed(a[0], b[0])
	}
	for _, e := range slices.Concat(a, b) {
		size += bulk(e)
	}
	return size
}

// work returns how much algebra the problem p of t does: the size of what it changes, or of its way from the equation that it follows from.
func (t *trial) work(p claim.Problem) int {
	written := p
	if t.Ask != world.Solves {
		p.Left, p.Right = spelledOut(p.Left, p), spelledOut(p.Right, p)
	}
	size := changed(p.Left, p.Right)
	// A form under a special value is meant to change little.
	if size > 0 && t.isSpecialised() {
		size = p.Left.Size() + p.Right.Size()
	}
	for _, h := range p.Hypotheses {
		if h.Span == t.Against {
			size = min(size+h.Left.Size()+h.Right.Size(), changed(h.Left, p.Left)+changed(h.Right, p.Right), changed(h.Left, written.Left)+changed(h.Right, written.Right))
		}
	}
	return size
}

// isSpecialised reports whether t gives an earlier form again, under a special value that its own paragraph supposes.
func (t *trial) isSpecialised() bool {
	return t.Ask == world.Restates && t.step.Force == step.Asserted && slices.ContainsFunc(t.Facts, func(f fact.Fact) bool {
		v, ok := f.(*fact.Value)
		return ok && v.Case != nil && v.Anew && v.Paragraph == t.View.Paragraph
	})
}

// substituted returns the size of the definitions that only one side of p has, which the step writes out or folds up.
func substituted(p claim.Problem) (size int) {
	if len(p.Definitions) == 0 {
		return 0
	}
	left, right := p.Reached(p.Left), p.Reached(p.Right)
	for _, d := range p.Definitions {
		if slices.Contains(left, d.Head.Name) != slices.Contains(right, d.Head.Name) && d.Head.Name != p.Left.Name && d.Head.Name != p.Right.Name {
			size += bulk(d.Body)
		}
	}
	return size
}

// spelledOut returns the definition of a side that is only a name, or else the side.
func spelledOut(side *expr.Expr, p claim.Problem) *expr.Expr {
	head := claim.HeadOf(side)
	if head == nil || !p.Defines(head.Name) {
		return side
	}
	own := slices.DeleteFunc(slices.Clone(p.Definitions), func(d claim.Definition) bool { return d.Head.Name != head.Name })
	if unfolded, err := (claim.Problem{Left: side, Right: side, Definitions: own}).Unfold(); err == nil {
		return unfolded.Left
	}
	return side
}
