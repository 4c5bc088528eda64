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
	var met []claim.Hypothesis
	for _, h := range in.equations() {
		met = append(met, h)
		if in.unsolved = !in.meet(met); in.unsolved {
			panic(errUndefined)
		}
	}
	for i, h := range in.hypotheses {
		// Each is tight on three draws of four. One that cannot be made so is left as drawn.
		if in.Tight && h.Relation == claim.LessEq && (in.Seed>>(2*i%8))%4 != 3 && in.meet(append(slices.Clip(met), h)) {
			met = append(met, h)
		}
	}
	in.verify(false)
}

// equations returns the equations among the hypotheses, those about every member of a family once for each.
func (in *Instance) equations() []claim.Hypothesis {
	var all []claim.Hypothesis
	for _, h := range in.hypotheses {
		if h.Relation != claim.Equal {
			continue
		}
		names := expr.Free(h.Left, h.Right)
		i := slices.IndexFunc(names, func(name string) bool { return in.indices[name] && !slices.Contains(in.sizes, name) })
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
	outer, touched := in.touched, []leaf{}
	in.touched = &touched
	defer func() {
		if in.touched = outer; outer != nil {
			*outer = append(*outer, touched...)
		}
	}()
	f()
	return touched
}

// meet makes the last of the equations hold along with the others, by solving for one of its symbols.
func (in *Instance) meet(equations []claim.Hypothesis) bool {
	last, holds := equations[len(equations)-1:], false
	candidates := in.recording(func() { holds = in.allHold(last) })
	if holds {
		return true
	}
	var earlier []leaf
	if len(equations) > 1 {
		earlier = in.recording(func() { in.sides(equations[:len(equations)-1]) })
	}
	candidates = slices.DeleteFunc(candidates, func(l leaf) bool {
		size := len(in.leaves.get(l).data)
		return in.problem.Symbols[l.name].Traits&structural != 0 || size == 0 || size > maxUnknowns
	})
	cost := func(l leaf) (cost int) {
		for _, against := range []bool{!slices.Contains(last[0].Unknowns, l.name), slices.Contains(earlier, l),
			in.problem.Symbols[l.name].Traits&^expr.Arbitrary != 0, in.leaves.get(l).cols > 1} {
			if cost *= 2; against {
				cost++
			}
		}
		return cost
	}
	slices.Reverse(candidates)
	slices.SortStableFunc(candidates, func(a, b leaf) int { return cost(a) - cost(b) })
	for _, l := range candidates[:min(len(candidates), maxTried)] {
		involved, drawn := last, in.leaves.get(l)
		if slices.Contains(earlier, l) {
			involved = equations
		}
		for _, method := range in.methodsFor(l, involved) {
			solved := false
			attempt(func() { method(l, involved); solved = in.allHold(involved) })
			// Zero solves too much, and would hide a slip in what follows, unless it is the one solution there is.
			if value := in.leaves.get(l); solved && hasTraits(value, in.problem.Symbols[l.name].Traits) && (value.magnitude() > 1e-9 || len(candidates) == 1 || last[0].Right.IsZero() && last[0].Left.Name == l.name) {
				return true
			}
			in.leaves.set(l, drawn)
		}
	}
	return false
}

// methodsFor returns the ways to solve equations for l that are worth their cost.
func (in *Instance) methodsFor(l leaf, equations []claim.Hypothesis) []func(leaf, []claim.Hypothesis) {
	is := func(e *expr.Expr) bool { return e.Name == l.name }
	linear := true
	for _, h := range equations {
		if len(equations) == 1 && h.Left.Op == expr.Sym && is(h.Left) && !h.Right.Mentions(l.name) {
			return []func(leaf, []claim.Hypothesis){func(leaf, []claim.Hypothesis) { in.leaves.set(l, in.Eval(h.Right)) }}
		}
		linear = linear && !slices.ContainsFunc([]*expr.Expr{h.Left, h.Right}, func(side *expr.Expr) bool {
			return side.Any(func(e *expr.Expr) bool {
				return e.Op == expr.Call && len(in.problem.Classes) == 0 && l.count == 0 && e.Mentions(l.name)
			})
		})
	}
	var methods []func(leaf, []claim.Hypothesis)
	if linear {
		methods = append(methods, in.solveLinear)
	}
	if len(equations) == 1 && in.leaves.get(l).isScalar() {
		methods = append(methods, in.solveBySecant)
	}
	return methods
}

func (in *Instance) residual(l leaf, value Matrix, equations []claim.Hypothesis) Matrix {
	in.leaves.set(l, value)
	left, right := in.sides(equations)
	return left.minus(right)
}

// solveLinear sets l to a solution, supposing that the equations are affine in it. Entries that they leave free stay as drawn.
func (in *Instance) solveLinear(l leaf, equations []claim.Hypothesis) {
	x := in.leaves.get(l)
	base := in.residual(l, x, equations)
	var columns []Matrix
	for i := range x.data {
		columns = append(columns, in.residual(l, x.nudged(i, in.constant(1)), equations).minus(base))
	}
	reduced, pivots, _ := join(append(columns, base), len(columns)+1).eliminate(len(columns))
	for row, col := range pivots {
		x = x.nudged(col, reduced.at(row, len(columns)).neg())
	}
	in.leaves.set(l, x)
}

// solveBySecant solves one equation for a scalar, keeping its sign.
func (in *Instance) solveBySecant(l leaf, equations []claim.Hypothesis) {
	// A residual that has not shrunk much after the first steps is not on its way to a root.
	const steps, trial = 40, 10
	f := func(x number) number {
		r := in.residual(l, scalarOf(x), equations)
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
