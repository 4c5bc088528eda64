package verdict

import (
	"errors"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/prob"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/world"
)

// A trial is one world of a step, typed and judged.
type trial struct {
	world.World
	judge.Result
	step  *step.Step
	mode  shape.Mode
	typed claim.Problem
	clash *shape.Clash
	// judged is the problem that Result is about.
	judged claim.Problem
	// opaque is set if something in it had no stated law; undetermined if nothing is known of its left side.
	opaque, undetermined bool
	// undefined is set if one side has a value, and the other has none on any instance.
	undefined bool
	// agrees is set if it holds, and that verifies nothing.
	agrees bool
	// needs remembers, of the facts that were taken back from a trial that holds, whether it needs them.
	needs map[fact.Fact]bool
	// form is set once an edit of it is weighed.
	form *form
}

func (t *trial) holds() bool { return t.Outcome == judge.Holds || t.Outcome == judge.Proved }
func (t *trial) fails() bool { return t.Outcome == judge.Fails || t.clash != nil || t.undefined }

// isIdentity reports whether the step holds without drawing on another equation.
func (t *trial) isIdentity() bool {
	return t.Rank == world.Likely && t.Ask <= world.Restates && !t.opaque
}

// try judges one world. One that is neither central nor complete gets a quick look only, unless that is promising.
func (c *checker) try(s *step.Step, w world.World, mode shape.Mode) *trial {
	t := &trial{World: w, step: s, mode: mode, needs: map[fact.Fact]bool{}}
	if t.typed, t.clash = s.Usage.Wide.Infer(w.Problem, s.Span, mode); t.clash != nil || w.Ask == world.WellFormed {
		// A guess that is made only to verify may itself be what clashes.
		if t.clash != nil && w.Rank != world.Likely && !w.Central {
			t.clash.Certain = false
		}
		return t
	}
	models, err := prob.Resolve(t.typed)
	if err != nil {
		t.Reason, t.undetermined = err.Error(), errors.Is(err, prob.ErrUndetermined)
		return t
	}
	for i, m := range models {
		thorough := (w.Central || w.Complete && !m.Opaque) && mode == shape.General && t.Outcome == judge.Unknown
		if !thorough && !c.isPlausible(m.Problem) {
			continue
		}
		result := c.test(m.Problem)
		if result.Outcome == judge.Holds || i == 0 || result.Outcome == judge.Fails && t.Outcome == judge.Unknown {
			t.Result, t.judged, t.opaque = result, m.Problem, m.Opaque || w.Partial
		}
		if !t.holds() {
			t.undefined = t.undefined || i == 0 && t.Unmet && w.Complete && !m.Opaque && c.isHalfDefined(m.Problem)
			continue
		}
		if c.couldNotFail(t) {
			t.Result = judge.Result{Reason: "vacuous: it holds here whatever its terms are"}
			continue
		}
		// A theorem that agrees with its proof is no better checked than that.
		if w.Ask == world.Matches && (w.Counterpart == world.LastLine || w.Unclaimed) {
			t.Result, t.agrees = judge.Result{}, true
			break
		}
		if m.Guess != "" {
			t.World = t.Supposing(world.Guessed, m.Guess)
		}
		// An equation may have other solutions. At an optimum, the words pick one.
		if w.Ask == world.Solves && !w.Stationary {
			t.World = t.Supposing(world.FarFetched, "it is meant as one solution among others")
		}
		break
	}
	return t
}

// isHalfDefined reports whether the left side of p has values, and its right side has none.
func (c *checker) isHalfDefined(p claim.Problem) bool {
	alone := func(side *expr.Expr) judge.Result {
		p := p
		p.Left, p.Right, p.Relation = side, side, claim.Equal
		return c.screen(&c.budget, p)
	}
	return p.Relation == claim.Equal && p.Right.Any(func(e *expr.Expr) bool { return e.Is(expr.Log) || e.Is(expr.Sqrt) }) && alone(p.Left).Outcome == judge.Holds && alone(p.Right).Unmet
}

// couldNotFail reports whether the facts make every term zero, or a solution was put into an equation that holds whatever is put in.
func (c *checker) couldNotFail(t *trial) bool {
	if t.Ask != world.Solves {
		return t.Vacuous && (len(t.Definitions)+len(t.Hypotheses) > 0 || t.Left.HasChance())
	}
	unsolved := t.Problem
	unsolved.Definitions = unsolved.Definitions[1:]
	typed, clash := t.step.Usage.Wide.Infer(unsolved, t.step.Span, shape.General)
	if clash != nil {
		return false
	}
	_, holds := c.holdsTyped(typed)
	return holds
}

func (c *checker) test(p claim.Problem) judge.Result {
	if c.exact {
		return c.memory.Test(&c.budget, p)
	}
	return c.screen(&c.budget, p)
}

// mends judges p, an edit of the failed trial t, and reports whether it holds with its symbols meaning what they did.
func (c *checker) mends(p claim.Problem, t *trial, usage *shape.Usage) (judge.Result, bool) {
	c.budget -= typingCost
	typed, clash := usage.Infer(p, t.step.Span, t.mode)
	if clash != nil {
		return judge.Result{}, false
	}
	for _, d := range typed.Definitions {
		if before := t.typed.Symbols[d.Head.Name].Kind; t.clash == nil && before != expr.AnyKind && before != typed.Symbols[d.Head.Name].Kind {
			return judge.Result{}, false
		}
	}
	// An edit that wipes out both sides mends nothing, unless one of them was written as zero.
	result, holds := c.holdsTyped(typed)
	// Nor does one that merely loosens a bound.
	return result, holds && (result.Sharp || p.Relation != claim.Less && p.Relation != claim.LessEq) && (!result.Vanishes || t.Left.IsConstant() || t.Right.IsConstant() || t.Left.Any(isScore))
}

// isScore reports whether e differentiates a density or its logarithm, whose total is zero for a reason.
func isScore(e *expr.Expr) bool { return e.Op == expr.Deriv && e.Args[0].Has(expr.Prob) }

// holdsTyped asks for a claim to hold with all sizes different, since an edit or a supposition can make it true in a corner only.
func (c *checker) holdsTyped(typed claim.Problem) (judge.Result, bool) {
	models, err := prob.Resolve(typed)
	if err != nil {
		return judge.Result{}, false
	}
	for _, m := range models {
		if !c.isPlausible(m.Problem) {
			continue
		}
		// What has come this far is seen through, even if that is the last thing the budget pays for.
		own := judge.Budget(centralBudget)
		result := c.screen(&own, m.Problem)
		if c.budget -= centralBudget - own; result.Outcome == judge.Holds && result.Generic {
			if !m.Opaque && c.exact {
				result = c.memory.Strengthened(result, m.Problem)
			}
			return result, true
		}
	}
	return judge.Result{}, false
}
