package judge

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/numeric"
)

const (
	errAbstract = numeric.Unsupported("no value: the optimum of a function, or over a set, that is not given")
	errUnranked = numeric.Unsupported("no value: the objectives rank points differently, and their optima were not found")
)

// isAboutOptimiser reports whether a side is the place of an optimum over more than a list of indices.
func (t *tester) isAboutOptimiser() bool {
	is := func(e *expr.Expr) bool { return e.IsOptimiser() && len(e.Args) < 3 }
	return t.Relation == claim.Equal && (is(t.Left) || is(t.Right))
}

// optimises says whether the sides are the same optimiser. Two objectives have the same one if they rank all points alike,
// and a formula is one if no point beats it.
func (t *tester) optimises(in *numeric.Instance) (numeric.Answer, []point) {
	problem, solution := t.Left, t.Right
	if !problem.IsOptimiser() {
		problem, solution = solution, problem
	}
	o := expr.OptimumOf(problem)
	if solution.IsOptimiser() {
		return t.sharesOptimiser(in, o, expr.OptimumOf(solution))
	}
	if o.IsAbstract() {
		p := t.at(in)
		return in.Relate(p.left, p.right, claim.Equal), []point{p}
	}
	x := in.Eval(solution)
	better, beaten := in.Better(o, x)
	if !beaten {
		return numeric.Yes, []point{{in, x, x}}
	}
	// Where the optimum itself cannot be found, the witness shows a point that does better.
	numeric.Try(func() { better = in.Eval(problem) })
	if problem == t.Right {
		better, x = x, better
	}
	return numeric.No, []point{{in, better, x}}
}

func (t *tester) sharesOptimiser(in *numeric.Instance, a, b expr.Optimum) (numeric.Answer, []point) {
	if haveSameDomain(a, b) && in.RankAlike(a, b) {
		one := in.Eval(expr.Int(1))
		return numeric.Yes, []point{{in, one, one}}
	}
	var p point
	usable, err := numeric.Try(func() { p = t.at(in) })
	switch {
	case err != nil:
		panic(err)
	case !usable:
		t.unranked = true
		numeric.Reject()
	}
	answer := in.Relate(p.left, p.right, claim.Equal)
	// A few points may well have the same best one by chance.
	if answer == numeric.Yes && a.IsAbstract() {
		t.unranked = true
		numeric.Reject()
	}
	return answer, []point{p}
}

func haveSameDomain(a, b expr.Optimum) bool {
	return a.Set == b.Set && b.First == nil && slices.EqualFunc(a.Constraints, b.Constraints, func(x, y *expr.Expr) bool {
		return expr.Equal(x.Substitute(map[string]*expr.Expr{a.Var.Name: b.Var}), y)
	})
}

// mayFailByModel reports whether a failure may be due to the finite sets that stand for domains: there is an optimum
// on one side only, the domains differ, or the variable is changed within a function that is not given.
func (t *tester) mayFailByModel() bool {
	var optima []expr.Optimum
	for _, side := range []*expr.Expr{t.Left, t.Right} {
		side.Walk(func(e *expr.Expr) bool {
			if e.IsOptimum() && len(e.Args) < 3 {
				optima = append(optima, expr.OptimumOf(e))
			}
			return true
		})
	}
	if !slices.ContainsFunc(optima, expr.Optimum.IsAbstract) {
		return false
	}
	return !t.Left.Any((*expr.Expr).IsOptimum) || !t.Right.Any((*expr.Expr).IsOptimum) || slices.ContainsFunc(optima, func(o expr.Optimum) bool {
		return !o.IsAbstract() || !haveSameDomain(o, optima[0]) || o.Objective.Any(func(e *expr.Expr) bool {
			return e.Op == expr.Call && slices.ContainsFunc(e.Args, func(arg *expr.Expr) bool { return arg.Op != expr.Sym && arg.Mentions(o.Var.Name) })
		})
	})
}
