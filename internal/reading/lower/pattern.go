package lower

import (
	"maps"
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// A pattern is what two terms of a series share. Each place where they differ is a hole.
type pattern struct {
	tree  *expr.Expr
	holes []*hole
}

// A hole is a whole number that runs from one term to the other. Its node stands in the tree.
type hole struct {
	node     *expr.Expr
	from, to expr.Affine
	step     int64
	// picks is set if it is the index of a member.
	picks bool
}

func (h *hole) distance() expr.Affine { return h.to.Plus(h.from, -1) }

// align returns the pattern of a and b, whose tree is nil if they have none.
func align(a, b *expr.Expr) pattern {
	var p pattern
	p.tree = p.align(a, b, expr.None)
	return p
}

// align works under a node with the op within.
func (p *pattern) align(a, b *expr.Expr, within expr.Op) *expr.Expr {
	if expr.Equal(a, b) {
		return a
	}
	from, to := expr.AffineOf(a), expr.AffineOf(b)
	counts := within == expr.Member || within == expr.Entry || within == expr.Pow || a.IsConstant() || b.IsConstant() || slices.ContainsFunc(expr.Free(a), b.Mentions)
	switch {
	case from != nil && to != nil && maps.Equal(from, to):
		return a
	case from != nil && to != nil && counts && a.Op != expr.Neg && (a.Op != expr.Mul || b.Op != expr.Mul):
		h := &hole{node: expr.Absent(), from: from, to: to, picks: within == expr.Member}
		p.holes = append(p.holes, h)
		return h.node
	}
	known := len(p.holes)
	for _, pair := range paddings(a, b) {
		if tree := p.alignParts(pair[0], pair[1]); tree != nil {
			return tree
		}
		p.holes = p.holes[:known]
	}
	return nil
}

func (p *pattern) alignParts(a, b *expr.Expr) *expr.Expr {
	bare := func(e *expr.Expr) *expr.Expr { return &expr.Expr{Op: e.Op, Name: e.Name, Func: e.Func, Cols: e.Cols} }
	if len(a.Args) != len(b.Args) || len(a.Args) == 0 || !expr.Equal(bare(a), bare(b)) || a.Bound() != b.Bound() {
		return nil
	}
	c := a.With(slices.Clone(a.Args)...)
	for i := range c.Args {
		within := a.Op
		if a.Op == expr.Pow && i == 0 {
			within = expr.None
		}
		if c.Args[i] = p.align(a.Args[i], b.Args[i], within); c.Args[i] == nil {
			return nil
		}
	}
	if a.Var != nil {
		if c.Var = p.align(a.Var, b.Var, expr.None); c.Var == nil {
			return nil
		}
	}
	return c
}

// paddings returns a and b as written, and then with what an early term leaves out: a power 0 or 1, a factor or divisor 1.
func paddings(a, b *expr.Expr) [][2]*expr.Expr {
	pairs := [][2]*expr.Expr{{a, b}}
	for _, padded := range paddedLike(a, b) {
		pairs = append(pairs, [2]*expr.Expr{padded, b})
	}
	for _, padded := range paddedLike(b, a) {
		pairs = append(pairs, [2]*expr.Expr{a, padded})
	}
	return pairs
}

func paddedLike(e, like *expr.Expr) (padded []*expr.Expr) {
	one, factors := expr.Int(1), []*expr.Expr{e}
	if e.Op == expr.Mul {
		factors = e.Args
	}
	switch {
	case like.Op == expr.Mul && len(like.Args) == len(factors)+1:
		for i, missing := range like.Args {
			if missing.Op == expr.Pow || expr.AffineOf(missing) != nil {
				padded = append(padded, like.With(slices.Insert(slices.Clone(factors), i, one)...))
			}
		}
	case e.Op == like.Op:
	case like.Op == expr.Pow && e.IsInt(1) && like.Args[1].Op == expr.Num && like.Args[0].Op == expr.Sym:
		return []*expr.Expr{like.With(like.Args[0], expr.Int(0)), like.With(one, like.Args[1])}
	case like.Op == expr.Pow && (e.IsInt(1) || e.Op == expr.Identity):
		return []*expr.Expr{like.With(like.Args[0], expr.Int(0))}
	case like.Op == expr.Pow && expr.Equal(e, like.Args[0]), like.Op == expr.Div:
		return []*expr.Expr{like.With(e, one)}
	case like.Op == expr.Pow && e.Op == expr.Inverse:
		return []*expr.Expr{like.With(e.Args[0], expr.New(expr.Neg, one))}
	case like.Is(expr.Factorial) && (e.IsInt(1) || e.IsInt(2)):
		return []*expr.Expr{like.With(e)}
	}
	return padded
}

// at returns the term that is so many steps on from the first of the two.
func (p pattern) at(steps expr.Affine) *expr.Expr {
	var fill func(e *expr.Expr) *expr.Expr
	fill = func(e *expr.Expr) *expr.Expr {
		if i := slices.IndexFunc(p.holes, func(h *hole) bool { return h.node == e }); i >= 0 {
			return p.holes[i].from.Plus(steps, p.holes[i].step).Expr()
		}
		if e = e.MapArgs(fill); e.Var != nil {
			e = e.With(e.Args...)
			e.Var = fill(e.Var)
		}
		return e
	}
	return fill(p.tree)
}

// fits reports whether a term is the one that is so many steps on.
func (p pattern) fits(term *expr.Expr, steps expr.Affine) bool {
	same := align(p.at(steps), term)
	return same.tree != nil && len(same.holes) == 0
}

// pace gives each hole its step, that of the first being given, and returns how many steps there are, or nil.
func (p pattern) pace(first int64) expr.Affine {
	count := expr.Affine{}
	for name, c := range p.holes[0].distance() {
		if c%first != 0 {
			return nil
		}
		count[name] = c / first
	}
	for _, h := range p.holes {
		for name, c := range count {
			h.step = h.distance()[name] / c
		}
		if h.step == 0 || len(h.distance().Plus(count, -h.step)) > 0 {
			return nil
		}
	}
	return count
}

// naturalStep returns the step that makes a distance a count: 2 for 2n − 2, and −1 for 1 − n.
func naturalStep(distance expr.Affine) int64 {
	step := int64(0)
	for _, name := range slices.Sorted(maps.Keys(distance)) {
		if c := distance[name]; name != "" && (step <= 0 || c > 0 && c < step) {
			step = c
		}
	}
	switch {
	case step != 0 && distance[""]%step == 0:
		return step
	case step < 0 || step == 0 && distance[""] < 0:
		return -1
	}
	return 1
}

// isUniform reports whether each hole moves by a number, which then becomes its step.
func (p pattern) isUniform() bool {
	for _, h := range p.holes {
		var ok bool
		if h.step, ok = h.distance().Constant(); !ok {
			return false
		}
	}
	return p.tree != nil && len(p.holes) > 0
}
