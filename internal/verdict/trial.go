package verdict

import (
	"cmp"
	"errors"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/prob"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/source"
)

// A trial is one reading, typed and judged.
type trial struct {
	claim.Reading
	judge.Result
	mode  shape.Mode
	typed claim.Problem
	clash *shape.Clash
	// judged is the problem that Result is about.
	judged claim.Problem
	// opaque is set if something in it had no stated law; undetermined if nothing is known of its left side.
	opaque, undetermined bool
}

func (t *trial) holds() bool { return t.Outcome == judge.Holds || t.Outcome == judge.Proved }

func (t *trial) fails() bool { return t.Outcome == judge.Fails || t.clash != nil }

// try judges one reading. One that is neither central nor whole gets a quick look only, unless that is promising.
func (c *checker) try(r claim.Reading, at source.Span, mode shape.Mode) *trial {
	t := &trial{Reading: r, mode: mode}
	if t.typed, t.clash = c.Usage.Infer(r.Problem, at, mode); t.clash != nil || r.ShapesOnly {
		return t
	}
	models, err := prob.Resolve(t.typed)
	if err != nil {
		t.Reason, t.undetermined = err.Error(), errors.Is(err, prob.ErrUndetermined)
		return t
	}
	for i, m := range models {
		thorough := (r.Central || r.Whole && !m.Opaque) && mode == shape.General && t.Outcome == judge.Unknown
		if !thorough && !c.budget.Plausible(m.Problem) {
			continue
		}
		result := c.test(m.Problem)
		held := result.Outcome == judge.Holds
		if held || i == 0 || result.Outcome == judge.Fails && t.Outcome == judge.Unknown {
			t.Result, t.judged, t.opaque = result, m.Problem, m.Opaque
		}
		if held && c.isVacuous(r, at) {
			t.Result = judge.Result{}
			break
		}
		if held {
			if m.Guess != "" {
				t.Grade, t.Guess = max(t.Grade, claim.Guessed), cmp.Or(t.Guess, m.Guess)
			}
			break
		}
	}
	return t
}

// isVacuous reports whether r puts a solution back into an equation that holds whatever is put in.
func (c *checker) isVacuous(r claim.Reading, at source.Span) bool {
	if !r.Derived || len(r.Definitions) == 0 || r.Definitions[0].Span != at {
		return false
	}
	r.Definitions = r.Definitions[1:]
	typed, clash := c.Usage.Infer(r.Problem, at, shape.General)
	if clash != nil {
		return false
	}
	_, holds := c.holdsTyped(typed)
	return holds
}

func (c *checker) test(p claim.Problem) judge.Result {
	if c.confirming {
		return c.budget.Test(p)
	}
	return c.budget.Screen(p)
}

// mends judges p, an edit of the failed trial t, and reports whether it holds with its symbols meaning what they did.
func (c *checker) mends(p claim.Problem, t *trial, at source.Span) (judge.Result, bool) {
	c.budget -= typingCost
	typed, clash := c.Usage.Infer(p, at, t.mode)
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
	return result, holds && (!result.Vanishes || len(expr.Free(t.Left)) == 0 || len(expr.Free(t.Right)) == 0)
}

// holdsTyped asks for a claim to hold with all sizes different, since an edit or a supposition can make it true in a corner only.
func (c *checker) holdsTyped(typed claim.Problem) (judge.Result, bool) {
	models, err := prob.Resolve(typed)
	if err != nil {
		return judge.Result{}, false
	}
	for _, m := range models {
		if !c.budget.Plausible(m.Problem) {
			continue
		}
		// What has come this far is seen through, even if that is the last thing the budget pays for.
		own := judge.Budget(centralBudget)
		result := own.Screen(m.Problem)
		if c.budget -= centralBudget - own; result.Outcome == judge.Holds && result.Generic {
			if !m.Opaque {
				result = result.Strengthened(m.Problem)
			}
			return result, true
		}
	}
	return judge.Result{}, false
}
