package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/world"
)

// weigh returns the pass or the charge, if either, that comes of an inquiry.
func (c *checker) weigh(q *inquiry) (*pass, *charge) {
	failed := q.failure()
	switch {
	case q.passes():
		return c.passOf(q.held), nil
	case failed != nil && q.Force == step.Denied:
		return nil, &charge{trial: failed, route: markedWrong}
	case failed == nil || q.Force < step.Offered:
		return nil, nil
	}
	charged := c.evidence(q, failed)
	if charged == nil && (q.Force != step.Asserted || failed.opaque) {
		return nil, nil
	}
	c.budget = excuseBudget
	if q.excuse = c.excuseFor(failed); q.excuse == nil && charged != nil && charged.trial != failed {
		q.excuse = c.excuseFor(charged.trial)
	}
	if x := q.excuse; x != nil && x.verifies {
		return &pass{trial: x.in, open: []fact.Fact{x.fact()}}, nil
	}
	if charged == nil {
		return nil, nil
	}
	charged.open = append(charged.open, c.doubts(q, charged)...)
	if !charged.isWorthReading(q) {
		return nil, nil
	}
	return nil, charged
}

// evidence returns the strongest positive evidence of a slip, or nil.
func (c *checker) evidence(q *inquiry, failed *trial) *charge {
	mended, contained := c.seekMends(q), c.containment(q, failed)
	switch {
	case q.clashes():
		clashing := &charge{trial: failed, route: shapeClash}
		if mended != nil {
			clashing.mends = mended.mends
		}
		return clashing
	case mended != nil && mended.route != nil && (contained == nil || len(contained.open) > 0 || mended.route.Refutes && len(mended.open) == 0):
		return mended
	case contained != nil && mended != nil && mended.trial == contained.trial:
		contained.mends = mended.mends
	}
	return contained
}

// clashes reports whether the sure shapes rule out every reading of the formula itself.
func (q *inquiry) clashes() bool {
	own := func(t *trial) bool { return t.Ask != world.Follows && t.Ask != world.Solves && t.mode == shape.General }
	return q.first(func(t *trial) bool {
		return own(t) && t.clash != nil && t.clash.Certain && q.Span.Contains(t.clash.Span)
	}) != nil &&
		q.first(func(t *trial) bool { return own(t) && t.clash == nil && (t.Central || t.Ask == world.WellFormed) }) == nil
}

// doubts returns what could make a step right after all, whatever the evidence against it.
func (c *checker) doubts(q *inquiry, charged *charge) (open []fact.Fact) {
	if q.excuse != nil && !q.excuse.barred {
		open = append(open, q.excuse.fact())
	}
	if q.held != nil {
		open = append(open, unless{q.held.Guess()})
	}
	if len(q.Caveats) > 0 && charged.route != shapeClash {
		open = append(open, aside{q.Caveats[0]})
	}
	open = append(open, keep(charged.Basis, func(f fact.Fact) bool {
		sense, isSense := f.(*fact.Sense)
		return !(isSense && sense.Likeliest && charged.route.mends) && !c.isSure(f, charged.trial)
	})...)
	// That one edit makes a long identity of a formula shows that it was meant as one.
	identity := charged.route.mends && q.Role != role.Definition && q.Role != role.Assignment && charged.work(charged.mends[0].mended) > 2*tiny
	if q.Force == step.Offered && !identity && (charged.route != shapeClash || !q.Display) {
		guess := fact.Guess("it is meant as a result, and not as a premise")
		guess.Settle = "given"
		open = append(open, guess)
	}
	if q.exhausted && c.exact && !charged.route.mends {
		open = append(open, aside{fact.Guess("some ways to read it took too much work to try")})
	}
	return open
}

// maxDoubts is how many open facts a finding may rest on. With more, it is seldom a slip.
const maxDoubts = 2

// isWorthReading keeps the doubtful findings to those that are often slips.
func (c *charge) isWorthReading(q *inquiry) bool {
	switch {
	case len(c.open) == 0:
		return true
	case c.route.mends:
		return len(c.open) <= maxDoubts
	case len(c.open) >= maxDoubts:
		return false
	case c.route != selfContained:
		return true
	}
	// A fact that was missed mostly brings a symbol in, or takes one out. A formula by itself is mostly such a fact.
	alone := q.Role != role.Step && slices.ContainsFunc(c.Free(), func(name string) bool { return !c.isIntroduced(name) || isFormula(c.unread(name)) })
	return !q.Compares() && c.work(c.Problem) > tiny && strangers(c.Problem) == 0 && !alone
}

func isFormula(f fact.Fact) bool {
	u, ok := f.(*fact.Unread)
	return ok && u.Words == ""
}

// isSure reports whether f is sure at t. A recalled fact is, once another step of the passage was verified and needed it.
func (c *checker) isSure(f fact.Fact, t *trial) bool {
	if t.View.IsSure(f) {
		return true
	}
	if _, isSense := f.(*fact.Sense); isSense {
		return false
	}
	return slices.ContainsFunc(c.passes, func(p *trial) bool {
		if p.View.Passage != t.View.Passage || p.Rank != world.Likely {
			return false
		}
		if !slices.Contains(p.Facts, f) {
			return slices.Contains(p.Basis, f)
		}
		c.budget = centralBudget
		w := p.World
		w.Context = w.Without(f)
		return c.try(p.step, w, p.mode).Outcome != judge.Holds
	})
}

// An unless is a fact under which a step would hold, and an aside one under which it would not be claimed as read.
type (
	unless struct{ fact.Fact }
	aside  struct{ fact.Fact }
)
