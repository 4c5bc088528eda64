package numeric

import (
	"math"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

const (
	// maxUnknowns bounds the entries of a symbol that an equation is solved for, and maxTried the symbols tried.
	maxUnknowns = 40
	maxTried    = 6
	// spelledIndices is how many values of its free index an equation about a family is made to hold for.
	spelledIndices = 7
	// structural holds the traits that solving for a symbol would destroy.
	structural = expr.Integer | expr.OneHot | expr.Orthonormal | expr.Diagonal | expr.Idempotent | expr.LowerTriangular | expr.UpperTriangular
)

// Satisfy changes some drawn values so that each equation holds, and rejects the draw if any hypothesis then fails.
func (in *Instance) Satisfy() {
	var met []equation
	for _, h := range in.spelled {
		e, ok := in.meet(h, met)
		if met, in.unsolved = append(met, e), !ok; !ok {
			panic(errUndefined)
		}
	}
	for i, h := range in.hypotheses {
		// Each is tight on three draws of four. One that cannot be made so is left as drawn.
		if in.Tight && h.Relation == claim.LessEq && (in.Seed>>(2*i%8))%4 != 3 {
			if e, ok := in.meet(h, met); ok {
				met = append(met, e)
			}
		}
	}
	in.verify(false)
}

// equations returns the equations among the hypotheses, those about every member of a family once for each.
func (s *Sampler) equations() []claim.Hypothesis {
	var all []claim.Hypothesis
	for _, h := range s.hypotheses {
		if h.Relation != claim.Equal {
			continue
		}
		names := expr.Free(h.Left, h.Right)
		i := slices.IndexFunc(names, func(name string) bool { return s.indices[name] && !slices.Contains(s.sizes, name) })
		if i < 0 || h.Left.Has(expr.Entry) || h.Right.Has(expr.Entry) {
			all = append(all, h)
			continue
		}
		for index := range int64(spelledIndices) {
			one, value := h, map[string]*expr.Expr{names[i]: expr.Int(index + 1)}
			one.Left, one.Right = h.Left.Substitute(value), h.Right.Substitute(value)
			all = append(all, one)
		}
	}
	return all
}

func (in *Instance) verify(equations bool) {
	for _, h := range in.hypotheses {
		if (equations || h.Relation != claim.Equal) && in.Relate(in.Eval(h.Left), in.Eval(h.Right), h.Relation) != Yes {
			panic(errUndefined)
		}
	}
	for _, d := range in.problem.Definitions {
		// A value that is not even symmetric shows a slip in the definition, which is not for the sampler to hide.
		if traits := in.problem.Symbols[d.Head.Name].Traits & (expr.Definite | expr.Positive | expr.NonNegative); traits != 0 && d.Body.Op != expr.Num {
			if value := in.Eval(d.Body); (!traits.Has(expr.Definite) || value.isSymmetric()) && !hasTraits(value, traits) {
				panic(errUndefined)
			}
		}
	}
}

func hasTraits(m Matrix, traits expr.Traits) bool {
	if traits&(expr.Symmetric|expr.Definite|expr.Semidefinite) != 0 && !m.isSymmetric() {
		return false
	}
	if traits&(expr.Definite|expr.Semidefinite) != 0 {
		definite := false
		return attempt(func() { _, definite = fromDense(m.realified().Dense()).cholesky() }) && (definite || !traits.Has(expr.Definite))
	}
	return !slices.ContainsFunc(m.data, func(a number) bool {
		return a.z != nil && !traits.Has(expr.Complex) || traits.Has(expr.Positive) && a.sign() <= 0 || traits.Has(expr.NonNegative) && a.sign() < 0
	})
}

func (in *Instance) sides(equations []claim.Hypothesis) (left, right Matrix) {
	if len(equations) == 1 {
		return in.Eval(equations[0].Left).flat(), in.Eval(equations[0].Right).flat()
	}
	var lefts, rights []Matrix
	for _, h := range equations {
		lefts, rights = append(lefts, in.Eval(h.Left).flat()), append(rights, in.Eval(h.Right).flat())
	}
	return join(lefts, 1), join(rights, 1)
}

func (in *Instance) allHold(equations []claim.Hypothesis) bool {
	left, right := in.sides(equations)
	return in.Relate(left, right, claim.Equal) == Yes
}

// recording returns the leaves that f reads.
func (in *Instance) recording(f func()) []leaf {
	outer, touched := in.touched, make([]leaf, 0, 8)
	in.touched = &touched
	defer func() {
		if in.touched = outer; outer != nil {
			*outer = append(*outer, touched...)
		}
	}()
	f()
	return touched
}

// An equation is a hypothesis that has been met, with the leaves that it reads.
type equation struct {
	claim.Hypothesis
	reads []leaf
}

// meet makes h hold along with the equations met so far, by solving for one of its symbols.
func (in *Instance) meet(h claim.Hypothesis, met []equation) (equation, bool) {
	var left, right Matrix
	e := equation{h, in.recording(func() { left, right = in.Eval(h.Left).flat(), in.Eval(h.Right).flat() })}
	if in.Relate(left, right, claim.Equal) == Yes {
		return e, true
	}
	candidates := in.unknownsOf(e, met, len(left.data))
	for _, l := range candidates[:min(len(candidates), maxTried)] {
		involved, drawn := []claim.Hypothesis{h}, in.leaves.get(l)
		for _, earlier := range met {
			if slices.Contains(earlier.reads, l) {
				involved = append(involved, earlier.Hypothesis)
			}
		}
		for _, method := range in.methodsFor(l, involved) {
			solved := false
			attempt(func() { method(l, involved); solved = in.allHold(involved) })
			// Zero solves too much, and would hide a slip in what follows, unless it is the one solution there is.
			isStated := len(e.reads)-in.structuralAmong(e.reads) == 1 || h.Right.IsZero() && h.Left.Name == l.name
			if value := in.leaves.get(l); solved && hasTraits(value, in.problem.Symbols[l.name].Traits) && (value.magnitude() > 1e-9 || isStated) {
				return e, true
			}
			in.leaves.set(l, drawn)
		}
	}
	return e, false
}

// structuralAmong returns how many of the leaves cannot be solved for.
func (in *Instance) structuralAmong(leaves []leaf) (count int) {
	for _, l := range leaves {
		if in.problem.Symbols[l.name].Traits&structural != 0 {
			count++
		}
	}
	return count
}

// unknownsOf returns the leaves that an equation with so many entries may be solved for, the least disturbing first.
func (in *Instance) unknownsOf(e equation, met []equation, entries int) []leaf {
	type unknown struct {
		leaf
		cost int
	}
	var unknowns []unknown
	for _, l := range slices.Backward(e.reads) {
		traits, value := in.problem.Symbols[l.name].Traits, in.leaves.get(l)
		if traits&structural != 0 || len(value.data) < entries && (value.isScalar() || 2*len(value.data) < entries) || len(value.data) > maxUnknowns {
			continue
		}
		u := unknown{leaf: l}
		isRead := slices.ContainsFunc(met, func(earlier equation) bool { return slices.Contains(earlier.reads, l) })
		for _, against := range []bool{!slices.Contains(e.Unknowns, l.name), isRead, traits&^expr.Arbitrary != 0, value.cols > 1} {
			if u.cost *= 2; against {
				u.cost++
			}
		}
		unknowns = append(unknowns, u)
	}
	slices.SortStableFunc(unknowns, func(a, b unknown) int { return a.cost - b.cost })
	leaves := make([]leaf, len(unknowns))
	for i, u := range unknowns {
		leaves[i] = u.leaf
	}
	return leaves
}

// methodsFor returns the ways to solve equations for l that are worth their cost.
func (in *Instance) methodsFor(l leaf, equations []claim.Hypothesis) []func(leaf, []claim.Hypothesis) {
	switch h := equations[0]; {
	case len(equations) == 1 && h.Left.Op == expr.Sym && h.Left.Name == l.name && !h.Right.Mentions(l.name):
		return []func(leaf, []claim.Hypothesis){func(leaf, []claim.Hypothesis) { in.leaves.set(l, in.Eval(h.Right)) }}
	case len(equations) == 1 && in.leaves.get(l).isScalar():
		return []func(leaf, []claim.Hypothesis){in.solveLinear, in.solveBySecant}
	}
	return []func(leaf, []claim.Hypothesis){in.solveLinear}
}

func (in *Instance) residual(l leaf, value Matrix, equations []claim.Hypothesis) Matrix {
	in.leaves.set(l, value)
	left, right := in.sides(equations)
	return in.minus(left, right)
}

// solveLinear sets l to a solution, supposing that the equations are affine in it. Entries that they leave free stay as drawn.
func (in *Instance) solveLinear(l leaf, equations []claim.Hypothesis) {
	x := in.leaves.get(l)
	base := in.residual(l, x, equations)
	if len(x.data) > 2 {
		// Two evaluations along one line show most equations that are not affine.
		step := x.scaled(in.constant(0.5))
		ahead, behind := in.residual(l, x.plus(step), equations), in.residual(l, x.minus(step), equations)
		if ahead.plus(behind).minus(base.plus(base)).magnitude() > 1e-4*max(ahead.magnitude(), behind.magnitude()) {
			panic(errUndefined)
		}
	}
	columns := make([]Matrix, 0, len(x.data)+1)
	for i := range x.data {
		columns = append(columns, in.minus(in.residual(l, in.nudged(x, i, in.constant(1)), equations), base))
	}
	reduced, pivots, _ := join(append(columns, base), len(columns)+1).eliminate(len(columns))
	for row, col := range pivots {
		x = in.nudged(x, col, reduced.at(row, len(columns)).neg())
	}
	in.leaves.set(l, x)
}

// solveBySecant solves one equation for a scalar, keeping its sign.
func (in *Instance) solveBySecant(l leaf, equations []claim.Hypothesis) {
	// A residual that has not shrunk much after the first steps is not on its way to a root.
	const steps, trial = 40, 10
	f := func(x number) number {
		r := in.residual(l, in.scalarOf(x), equations)
		if !r.isScalar() {
			panic(errUndefined)
		}
		return r.scalar()
	}
	a := in.leaves.get(l).scalar().inexact()
	b := a.mul(a.like(1.0625))
	fa := f(a)
	for i, start := 0, fa.size(); i < steps && (i != trial || fa.size() < start/16); i++ {
		fb := f(b)
		precision := 1e-60
		if fb.isFloat() {
			precision = 1e-14
		}
		if fb.sign() == 0 || math.Abs(b.sub(a).float()) <= math.Abs(b.float())*precision {
			return
		}
		next := b.sub(fb.mul(b.sub(a)).div(fb.sub(fa)))
		if next.sign() != b.sign() {
			next = b.mul(b.like(0.25))
		}
		a, fa, b = b, fb, next
	}
	panic(errUndefined)
}
