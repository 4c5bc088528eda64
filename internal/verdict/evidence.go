package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/pick"
	"github.com/mathvet/mathvet/internal/reading/shape"
)

// The limits on the work for one claim. Budgets are in the evaluator's operations.
const (
	maxReadings   = 80
	centralBudget = 200000
	asideBudget   = 30000
	readingBudget = 500000
	excuseBudget  = 60000
	// confirmingFactor is how much more the readings may cost before an accusation.
	confirmingFactor = 8
	typingCost       = 500
)

// evidence is what came of trying a claim's readings.
type evidence struct {
	claim.Claim
	// held is the best reading under which the claim holds, if any.
	held   *trial
	trials []*trial
	// failed is the failure to report: the one that was repaired, else a whole one, else the first.
	failed *trial
	mends  []mend
	// excuse is a hypothesis that the note does not state, under which the claim holds.
	excuse *excuse
	// exhausted is set if some readings were left untried.
	exhausted bool
}

// investigate tries the readings until one plainly holds. If none does, it looks for the cause.
func (c *checker) investigate(cl claim.Claim) *evidence {
	e := &evidence{Claim: cl}
	generosity := pick.If[judge.Budget](c.confirming, confirmingFactor, 1)
	left := generosity * readingBudget
	for r := range cl.Readings {
		if r.Derived && !c.mayFollow(r) {
			continue
		}
		allowed := min(left, generosity*pick.If[judge.Budget](r.Central, centralBudget, asideBudget))
		c.budget = allowed
		t := c.try(r, cl.Span, shape.General)
		if e.add(t); !t.holds() && r.Central && hasUnstatedSize(t) {
			e.add(c.tryAsScalars(t, cl))
		}
		e.exhausted = e.exhausted || c.confirming && c.budget <= 0 && r.Grade == claim.Plain && !t.opaque
		if left -= allowed - c.budget; e.held != nil && e.held.Grade == claim.Plain || len(e.trials) >= maxReadings || left <= 0 {
			break
		}
	}
	if e.exhausted = e.exhausted || c.confirming && left <= 0 || len(e.trials) >= maxReadings; e.held != nil && e.held.Grade <= claim.Guessed {
		return e
	}
	e.failed = e.first(func(t *trial) bool { return t.Whole && t.Outcome == judge.Fails && t.Grade == claim.Plain })
	if e.failed == nil {
		e.failed = e.first(func(t *trial) bool { return t.fails() && (t.Central || t.ShapesOnly) && t.mode == shape.General })
	}
	if e.failed == nil || cl.Stance == claim.Quoted || cl.Stance == claim.Denied {
		return e
	}
	first := e.failed
	c.seekRepairs(e)
	c.budget = excuseBudget
	if len(e.mends) > 0 || cl.Stance == claim.Asserted && !first.opaque {
		if e.excuse = c.excuseFor(first); e.excuse == nil && e.failed != first {
			e.excuse = c.excuseFor(e.failed)
		}
	}
	return e
}

func (e *evidence) add(t *trial) {
	e.trials = append(e.trials, t)
	if t.holds() && (e.held == nil || t.Grade < e.held.Grade) {
		e.held = t
	}
}

func (e *evidence) first(test func(*trial) bool) *trial {
	if i := slices.IndexFunc(e.trials, test); i >= 0 {
		return e.trials[i]
	}
	return nil
}

// hasUnstatedSize reports whether a symbol that the note gives no shape was read as more than a scalar.
func hasUnstatedSize(t *trial) bool {
	if slices.ContainsFunc(t.Exprs(), func(e *expr.Expr) bool {
		return e.Any(func(n *expr.Expr) bool { return n.Op == expr.Transpose && !n.Raised })
	}) {
		return false
	}
	if t.clash != nil {
		return !t.clash.Certain
	}
	if t.Outcome == judge.Fails && !t.Partly {
		return false
	}
	for name, s := range t.typed.Symbols {
		if !s.Shape.IsScalar() && t.Symbols[name].Kind == expr.AnyKind {
			return true
		}
	}
	return false
}

// tryAsScalars is the most lenient typing. It is a fair guess only where typeface alone spoke against it.
func (c *checker) tryAsScalars(general *trial, cl claim.Claim) *trial {
	t := c.try(general.Reading, cl.Span, shape.Scalars)
	grade := claim.Guessed
	for _, s := range general.typed.Symbols {
		if !s.Shape.IsScalar() && !s.ShapeGuessed {
			grade = claim.Stretched
		}
	}
	t.Grade, t.Guess, t.Whole = max(t.Grade, grade), "the symbols that have no stated shape are scalars", false
	return t
}

// accounted reports whether the claim fails with all that the note says in play, and nothing left unexplained.
func (e *evidence) accounted() bool {
	return e.held == nil && !e.exhausted && e.failed != nil && e.first(func(t *trial) bool {
		return t.Whole && t.Outcome == judge.Fails && t.Grade == claim.Plain && len(t.Unsettled) == 0 && !t.opaque
	}) != nil
}

// clashes reports whether the stated shapes rule out every reading of the formula itself.
func (e *evidence) clashes() bool {
	own := func(t *trial) bool { return !t.Derived && t.mode == shape.General }
	certain := func(t *trial) bool { return t.clash != nil && t.clash.Certain }
	return e.failed != nil && e.first(func(t *trial) bool { return own(t) && certain(t) && e.Span.Contains(t.clash.Span) }) != nil &&
		e.first(func(t *trial) bool { return own(t) && t.clash == nil && (t.Central || t.ShapesOnly) }) == nil
}

// repaired reports whether an edit that is evidence in itself makes the claim hold.
func (e *evidence) repaired() bool {
	return slices.ContainsFunc(e.mends, func(m mend) bool { return m.telling })
}

// misnamed reports whether the claim holds with one symbol changed, after which nothing is left unexplained.
func (e *evidence) misnamed() bool {
	return slices.ContainsFunc(e.mends, func(m mend) bool { return !m.kind.Strong() && m.settles })
}

// mayFollow reports whether the equation that r draws on can tell anything.
// An identity adds nothing to the definitions, and solving it as a condition finds only accidents.
// A refuted equation may explain the next one, but no other.
func (c *checker) mayFollow(r claim.Reading) bool {
	at := c.claimAt(r.Against)
	switch {
	case at < 0 || r.Stationary:
		return true
	case c.findings[at].Verdict == Refuted:
		return r.Central && len(r.Definitions) > 0
	}
	return !c.identities[at]
}
