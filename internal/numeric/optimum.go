package numeric

import (
	"math"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// A programme is an optimum on one instance.
type programme struct {
	*Instance
	expr.Optimum
	// equations and bounds are its constraints, with the limits that the note puts on its variable.
	equations, bounds []claim.Hypothesis
}

func (in *Instance) programmeOf(o expr.Optimum) programme {
	p := programme{Instance: in, Optimum: o}
	for _, event := range o.Constraints {
		switch h := conditionOf(event); h.Relation {
		case claim.Equal:
			p.equations = append(p.equations, h)
		case claim.Less, claim.LessEq:
			p.bounds = append(p.bounds, h)
		}
	}
	if limits := in.boundsOf(o.Var.Name); o.First == nil && in.problem.Symbols[o.Var.Name].Shape.IsScalar() {
		if !math.IsInf(limits.low, 0) {
			p.bounds = append(p.bounds, claim.Hypothesis{Left: written(limits.low), Right: o.Var})
		}
		if !math.IsInf(limits.high, 0) {
			p.bounds = append(p.bounds, claim.Hypothesis{Left: o.Var, Right: written(limits.high)})
		}
	}
	return p
}

func written(f float64) *expr.Expr { return expr.Rat(fractionOfFloat(f).rat()) }

// cost is the objective, with the sign that makes less better.
func (p programme) cost(x Matrix) Matrix {
	value := p.at(p.Var, x, p.Objective)
	if value.scalar(); p.Maximises() {
		return p.each(value, number.neg)
	}
	return value
}

// excess stacks by how much the left side of each constraint exceeds the right.
func (p programme) excess(x Matrix, constraints []claim.Hypothesis) Matrix {
	var rows []Matrix
	for _, h := range constraints {
		rows = append(rows, p.at(p.Var, x, h.Left).minus(p.at(p.Var, x, h.Right)).flat())
	}
	return join(rows, 1)
}

// allows reports whether x is feasible. A strict bound counts as its closure, as it does for a supremum.
func (p programme) allows(x Matrix) bool {
	fails := func(relation claim.Relation) func(claim.Hypothesis) bool {
		return func(h claim.Hypothesis) bool {
			left, right := p.at(p.Var, x, h.Left).flat(), p.at(p.Var, x, h.Right).flat()
			return p.Relate(left, right, relation) != Yes
		}
	}
	traits := p.problem.Symbols[p.Var.Name].Traits
	return !slices.ContainsFunc(p.bounds, fails(claim.LessEq)) && !slices.ContainsFunc(p.equations, fails(claim.Equal)) &&
		(x.isScalar() || hasTraits(x, traits&(expr.Symmetric|expr.Definite|expr.Semidefinite|expr.Positive|expr.NonNegative|expr.Complex)))
}

// A candidate is a feasible point with its cost.
type candidate struct{ x, cost Matrix }

// candidateNear moves x onto the equations, and reports whether it is feasible there, and the objective defined.
func (p programme) candidateNear(x Matrix) (c candidate, ok bool) {
	attempt(func() {
		if x = p.projected(x); p.allows(x) {
			c, ok = candidate{x, p.cost(x)}, true
		}
	})
	return c, ok
}

// sample returns the feasible ones among some points, which depend on the set but not on the name of the variable.
func (p programme) sample(count int) (found []candidate) {
	for i := range count {
		r := p.random(leaf{name: p.Set, indices: [3]int{-3, i}})
		spread := *p.Instance
		// The points lie on both sides of zero in whatever style the symbols are drawn, unless the variable is bounded.
		if spread.Style = []Style{Signed, Gentle, Signed, Spread}[i%4]; p.Style == supplied {
			spread.Style = Signed
		}
		if c, ok := p.candidateNear(spread.drawLike(leaf{name: p.Var.Name, count: 1}, p.problem.Symbols[p.Var.Name], r)); ok {
			found = append(found, c)
		}
	}
	return found
}

func best(candidates []candidate) candidate {
	if len(candidates) == 0 {
		panic(errUndefined)
	}
	return slices.MinFunc(candidates, func(a, b candidate) int { return compare(a.cost.scalar(), b.cost.scalar()) })
}

func (in *Instance) optimum(o expr.Optimum) Matrix {
	p := in.programmeOf(o)
	var found candidate
	switch {
	case o.First != nil:
		found = best(p.enumerate())
	case o.IsAbstract() && in.Style == supplied:
		panic(Unsupported("no value: the optimum of a function, or over a set, that is not given"))
	case o.IsAbstract():
		found = best(p.finiteModel())
	default:
		found = p.solve()
	}
	if o.IsOptimiser() {
		return found.x
	}
	return in.at(o.Var, found.x, o.Objective)
}

func (p programme) enumerate() (found []candidate) {
	first, last := p.integer(p.First), p.integer(p.Last)
	if last-first >= p.longest() {
		panic(errLong)
	}
	for i := first; i <= last; i++ {
		x := scalarOf(p.constant(float64(i)))
		if !slices.ContainsFunc(p.Constraints, func(event *expr.Expr) bool { return p.at(p.Var, x, expr.Fn(expr.Indicator, event)).magnitude() == 0 }) {
			found = append(found, candidate{x, p.cost(x)})
		}
	}
	return found
}

// finiteModel lets a few points stand for the whole domain. A law that holds for every finite set holds for every set.
// The whole space has the other symbols with the letter of the variable among its points.
func (p programme) finiteModel() []candidate {
	found, own := p.sample(2+max(p.Seed, -p.Seed)%4), p.problem.Symbols[p.Var.Name].Shape
	for _, name := range expr.Free(p.problem.Left, p.problem.Right) {
		shape := p.problem.Symbols[name].Shape
		if p.Set == "" && symbol.Of(name).Base == symbol.Of(p.Var.Name).Base && expr.Equal(shape.Rows, own.Rows) && expr.Equal(shape.Cols, own.Cols) {
			if c, ok := p.candidateNear(p.value(leaf{name: name})); ok {
				found = append(found, c)
			}
		}
	}
	return found
}

// samples is how many points are drawn to compare objectives, or to challenge a solution.
const samples = 16

// RankAlike reports whether two objectives put sampled points in the same order, as they do if they differ by a monotone map.
// An optimum nested in both is over a further variable, which is sampled too.
func (in *Instance) RankAlike(a, b expr.Optimum) bool {
	p, q := in.programmeOf(a), in.programmeOf(b)
	var costs [][2]Matrix
	for i, c := range p.sample(samples) {
		attempt(func() { costs = append(costs, in.pairedCosts(p, q, c.x, i)) })
	}
	if len(costs) < samples/4 {
		panic(errUndefined)
	}
	slices.SortStableFunc(costs, func(x, y [2]Matrix) int { return compare(x[0].scalar(), y[0].scalar()) })
	// rise is the sign of the change of one objective between two points, or 0 if rounding may have made it.
	rise := func(from, to, objective int) int {
		x, y := costs[from][objective].scalar(), costs[to][objective].scalar()
		if y.sub(x).size() <= 1e-9*max(x.size(), y.size()) {
			return 0
		}
		return compare(y, x)
	}
	if rise(0, len(costs)-1, 0) == 0 {
		panic(errUndefined)
	}
	for i := 1; i < len(costs); i++ {
		if rise(i-1, i, 0) > 0 && rise(i-1, i, 1) < 0 {
			return false
		}
	}
	return rise(0, len(costs)-1, 1) > 0
}

func (in *Instance) pairedCosts(p, q programme, x Matrix, point int) [2]Matrix {
	if !q.allows(x) {
		panic(errUndefined)
	}
	depth := len(in.bound)
	defer func() { in.bound = in.bound[:depth] }()
	for p.Objective.IsOptimum() && q.Objective.IsOptimum() && expr.Equal(p.Objective.Var, q.Objective.Var) && len(p.Objective.Args)+len(q.Objective.Args) == 2 {
		v := p.Objective.Var.Name
		in.bound = append(in.bound, binding{v, in.drawLike(leaf{name: v, count: 1}, in.problem.Symbols[v], in.random(leaf{name: v, indices: [3]int{-3, point}}))})
		p.Objective, q.Objective = p.Objective.Args[0], q.Objective.Args[0]
	}
	return [2]Matrix{p.cost(x), q.cost(x)}
}

// Better returns a feasible point that beats x, if it finds one: close by in each direction, or far off.
// Any beats an x that breaks an equation. It rejects the draw if x is out of bounds, or is stationary but of the other kind, as it is outside the intended range of the data.
func (in *Instance) Better(o expr.Optimum, x Matrix) (Matrix, bool) {
	p := in.programmeOf(o)
	if !p.allows(x) {
		if c, ok := p.candidateNear(x); ok && len(p.equations) > 0 && in.Relate(c.x, x, claim.Equal) == No {
			return c.x, true
		}
		panic(errUndefined)
	}
	cost := p.cost(x)
	beats := func(c candidate, ok bool) bool { return ok && in.Relate(cost, c.cost, claim.LessEq) == No }
	steps := []float64{0x1p-10, 0x1p-4}
	if in.careful && !in.rough {
		steps = []float64{0x1p-24, 0x1p-4}
	}
	symmetric := p.problem.Symbols[o.Var.Name].Traits.Has(expr.Symmetric)
	for _, step := range steps {
		for i := range x.data {
			along := func(step float64) (candidate, bool) {
				y := x.nudged(i, in.constant(step))
				if symmetric {
					y = y.nudged(i%x.cols*x.cols+i/x.cols, in.constant(step))
				}
				return p.candidateNear(y)
			}
			ahead, aheadOK := along(step)
			behind, behindOK := along(-step)
			switch forwards, backwards := beats(ahead, aheadOK), beats(behind, behindOK); {
			case forwards && backwards:
				panic(errUndefined)
			case forwards:
				return ahead.x, true
			case backwards:
				return behind.x, true
			}
		}
	}
	for _, c := range p.sample(samples) {
		if beats(c, true) {
			return c.x, true
		}
	}
	return Matrix{}, false
}
