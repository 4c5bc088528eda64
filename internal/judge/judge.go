// Package judge decides whether one typed problem holds.
package judge

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mathvet/mathvet/internal/algebra"
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/numeric"
)

// An Outcome is the answer to a problem.
type Outcome uint8

const (
	Unknown Outcome = iota
	// Fails on an instance, confirmed in exact or wide arithmetic.
	Fails
	// Holds on every usable instance.
	Holds
	Proved
)

// A Result is an outcome with its grounds.
type Result struct {
	Outcome Outcome
	// Reason says why the outcome is Unknown. It starts with a cause and a colon.
	Reason string
	// Witness is set by Decide.
	Witness *claim.Witness
	// Gaps traces a limit.
	Gaps []claim.Gap
	// Proof is sealed if the outcome is Proved, and Counter if it is Fails and was replayed exactly.
	Proof   Proof
	Counter Counterexample
	// Exhausted is set if the outcome is Unknown for want of work, and Edge if it is so because only rare instances fail.
	Exhausted, Edge bool
	// Unmet is set if it is so because few instances were usable.
	Unmet bool
	// Partly is set if a problem that fails holds where every size is 1.
	Partly bool
	// Generic is set if it held on a careful instance whose sizes were all different.
	Generic bool
	// Vanishes is set if it held only as 0 = 0, and Vacuous if each term of its right side was zero too.
	Vanishes, Vacuous bool
	// Sharp is set if an inequality that holds was attained on some instances, other than as 0 ≤ 0.
	Sharp bool
}

// The numbers of usable instances that a test asks for.
const (
	quickDraws      = 10
	inequalityDraws = 80
	piecewiseDraws  = 40
	carefulDraws    = 2
	leastDraws      = 3
	// costly is the work on one instance from which a problem gets the fewest.
	costly = 4000
	// patience is how many draws in a row may be unusable.
	patience = 48
	// unsolvedWeight is how many of those a draw counts for if an equation could not be solved on it.
	unsolvedWeight = 5
)

// schedule returns the i-th draw. Later styles are kinder to logarithms, roots and hypotheses.
func schedule(i int, relation claim.Relation) numeric.Draw {
	sizes := []numeric.Sizes{numeric.Rising, numeric.Falling, numeric.Shuffled, numeric.Mixed, numeric.Shuffled, numeric.Least, numeric.Mixed}
	styles := []numeric.Style{numeric.Signed, numeric.Signed, numeric.Positive, numeric.Gentle, numeric.Signed, numeric.Gentle}
	if isInequality(relation) {
		styles = append(styles, numeric.Level, numeric.Spread, numeric.Bits, numeric.Spread)
	}
	return numeric.Draw{Seed: i, Sizes: sizes[i%len(sizes)], Style: styles[i%len(styles)], Tight: isInequality(relation) && i%3 == 1}
}

func isInequality(r claim.Relation) bool {
	return r.Orders() || r == claim.NotEqual
}

// isPiecewise reports whether e has branches, so that a false equation may hold on many instances.
func isPiecewise(e *expr.Expr) bool {
	return e.Op == expr.Cases || e.Is(expr.Larger) || e.Is(expr.Smaller) || e.Is(expr.Indicator) || e.Is(expr.Sign)
}

// A Budget is the number of operations that may still be spent. It counts steps, so that no verdict depends on the clock.
type Budget int

// maxWork is the budget of a problem that is judged by itself.
const maxWork = 1500000

// Plausible is a cheap filter: false means that Test would hardly say Holds.
func (b *Budget) Plausible(p claim.Problem) bool {
	const tries = 8
	t, err := newTester(p, b)
	if err != nil {
		return false
	}
	held, unsolved := 0, 0
	// Most candidates fail where every size is 1, which is the cheapest place to look.
	for i := -1; i < tries && held < 2 && unsolved < 4 && *b > 0; i++ {
		d := schedule(max(i, 0), p.Relation)
		if i < 0 {
			d.Sizes = numeric.Least
		}
		if i < tries/2 {
			d.Style = numeric.Gentle
		}
		o := t.observe(d, false)
		if o.delicate && o.answer != numeric.Yes {
			o = t.observe(d, true)
		}
		if o.err != nil || o.answer == numeric.No {
			return false
		}
		if o.answer == numeric.Yes && i >= 0 {
			held++
		} else if o.unsolved {
			unsolved++
		}
	}
	return held > 0
}

// Test tries p on random instances. Float64 only screens: a careful instance has the last word both ways.
func Test(p claim.Problem) Result {
	b := Budget(maxWork)
	return b.Test(p)
}

// Test is the function Test within the budget.
func (b *Budget) Test(p claim.Problem) Result { return b.test(p, false) }

// Screen is like Test, but takes two failures in float64 for an answer. That is no ground to accuse anyone.
func (b *Budget) Screen(p claim.Problem) Result { return b.test(p, true) }

func (b *Budget) test(p claim.Problem, screening bool) Result {
	t, err := newTester(p, b)
	if err != nil {
		return refused(err)
	}
	t.screening = screening
	return t.test()
}

// refused is the result of a problem for which no instance was drawn.
func refused(err error) Result {
	if errors.Is(err, claim.ErrTooLarge) {
		return Result{Reason: "limit: " + err.Error(), Exhausted: true}
	}
	return Result{Reason: err.Error()}
}

func (t *tester) failure(o observation) Result {
	if t.weakened != nil {
		return Result{Reason: t.weakened.Error()}
	}
	if t.mayFailByModel() {
		return Result{Reason: errAbstract.Error()}
	}
	least := t.observe(numeric.Draw{Seed: o.draw.Seed, Sizes: numeric.Least, Style: o.draw.Style}, false)
	return Result{Outcome: Fails, Counter: Counterexample{o.careful, o.witness}, Gaps: o.gaps, Partly: least.answer != numeric.No}
}

func (t *tester) test() Result {
	wanted := quickDraws
	if isInequality(t.Relation) || t.sampler.IsSparse() {
		wanted = inequalityDraws
	} else if t.Limit != nil {
		wanted = leastDraws + 1
	} else if t.Left.Any(isPiecewise) || t.Right.Any(isPiecewise) {
		wanted = piecewiseDraws
	}
	result := Result{Vanishes: true, Vacuous: true}
	var held []numeric.Draw
	var passed []observation
	confirmed, wantedCareful, credited := 0, carefulDraws, false
	wholes := t.censuses()
	for i, idle := 0, 0; (len(held) < wanted || i < patience && slices.ContainsFunc(wholes, census.isPinned)) && idle < patience && *t.budget > 0; i, idle = i+1, idle+1 {
		before := *t.budget
		o := t.observe(schedule(i, t.Relation), false)
		if o.answer == numeric.Yes && !o.careful && t.Relation.Orders() {
			passed = append(passed, o)
		}
		// A costly problem that looks true is worth finishing, on the fewest instances.
		if o.answer == numeric.Yes && len(held) == 0 && before-*t.budget > costly && !isInequality(t.Relation) && !credited {
			wanted, wantedCareful, credited = leastDraws, 1, true
			owed := *t.budget
			*t.budget += maxWork
			defer func() { *t.budget = min(*t.budget, owed) }()
		}
		again := func() bool {
			return t.observe(numeric.Draw{Seed: -1 - i, Sizes: o.draw.Sizes, Style: o.draw.Style}, false).answer == numeric.No
		}
		needsCare := o.answer == numeric.No && (o.delicate || !t.screening || !again()) || o.delicate || o.answer == numeric.Yes && (confirmed < wantedCareful || !result.Generic && o.generic)
		if o.err == nil && needsCare && !o.careful {
			o = t.observe(o.draw, true)
		}
		for i := range wholes {
			wholes[i].count(o)
		}
		switch {
		case o.err != nil && confirmed == 0:
			return Result{Reason: o.err.Error(), Exhausted: errors.Is(o.err, numeric.ErrWork)}
		case o.answer == numeric.No:
			return t.failure(o)
		case o.unsolved:
			idle += unsolvedWeight - 1
		case o.answer == numeric.Yes:
			if held, idle = append(held, o.draw), -1; o.careful {
				confirmed++
				result.Vanishes, result.Vacuous = result.Vanishes && o.vanishes, result.Vacuous && o.vacuous
				result.Generic = result.Generic || o.generic
			}
			if result.Gaps == nil {
				result.Gaps = o.gaps
			}
		}
	}
	if len(held) < leastDraws && *t.budget <= 0 {
		return Result{Reason: "limit: checking it takes more work than one step may have", Exhausted: true}
	}
	if len(held) < leastDraws && numeric.Overflows(func() { t.at(t.sampler.Instance(schedule(0, t.Relation), false)) }) {
		return Result{Reason: "limit: its numbers grow past 10^308"}
	}
	// What holds where all sizes are 1 says nothing of matrices.
	if len(held) < leastDraws || confirmed == 0 || !slices.ContainsFunc(held, func(d numeric.Draw) bool { return d.Sizes != numeric.Least }) {
		return Result{Reason: "too few instances: random values almost never met its conditions, or left it defined", Unmet: true}
	}
	if i := slices.IndexFunc(wholes, census.isPinned); i >= 0 {
		return Result{Reason: fmt.Sprintf("too few instances: it could be tried only at %s = %d", expr.UnicodeName(wholes[i].name), wholes[i].kept[0])}
	}
	if t.unranked {
		return Result{Reason: errUnranked.Error()}
	}
	if len(passed) > 0 {
		if found, fails := t.descend(passed); fails {
			return t.failure(found)
		}
		result.Sharp = len(passed) > 1 && passed[max(1, len(passed)/16)].slack < attained
	}
	if reason := t.failsAtAnEdge(); reason != "" {
		return Result{Reason: "fails at an edge: " + reason, Edge: true}
	}
	result.Outcome = Holds
	return result
}

// Decide tests p, and then seeks a proof, or a counterexample that is small.
func Decide(p claim.Problem) Result {
	b := Budget(maxWork)
	t, err := newTester(p, &b)
	if err != nil {
		return refused(err)
	}
	result := t.test()
	switch {
	case result.Outcome == Fails:
		if result.Witness = t.shrink(); result.Witness == nil {
			result.Witness = result.Counter.witness()
		}
	case result.Outcome == Holds:
		result = result.Strengthened(p)
	}
	return result
}

// Strengthened returns r, the result of testing p, as Proved if p holds and has a proof.
// The hypotheses must have been met with all sizes different, since anything follows from ones that cannot be met.
func (r Result) Strengthened(p claim.Problem) Result {
	if p, err := p.Unfold(); err == nil && r.Outcome == Holds && r.Generic {
		p, _ = withUnknowns(p)
		if proof, ok := algebra.Prove(p); ok {
			r.Outcome, r.Proof = Proved, Proof{true, proof.Uses}
		}
	}
	return r
}

// shrink looks for a counterexample among the smallest sizes and whole numbers.
func (t *tester) shrink() *claim.Witness {
	const tries = 12
	for _, sizes := range []numeric.Sizes{numeric.Least, numeric.Low, numeric.Rising, numeric.Falling} {
		for _, style := range []numeric.Style{numeric.Bits, numeric.Small} {
			for seed := 0; seed < tries && *t.budget > 0; seed++ {
				o := t.observe(numeric.Draw{Seed: seed, Sizes: sizes, Style: style}, false)
				if o.answer == numeric.No || o.delicate {
					o = t.observe(o.draw, true)
				}
				if o.answer == numeric.No {
					return o.witness()
				}
			}
		}
	}
	return nil
}
