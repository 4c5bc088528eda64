package verdict

import (
	"maps"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/repair"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/world"
)

// doubts returns what could make a step right after all, whatever the evidence against it.
func (c *checker) doubts(q *inquiry, charged *charge) (open []fact.Fact) {
	if q.excuse != nil && !q.excuse.barred {
		open = append(open, q.excuse.fact())
	}
	switch {
	case q.held == nil:
	case len(q.held.Wrt) > 0 && charged.Relation == claim.Equal && charged.hasLongMend():
		// What one edit makes exact has dropped no constant.
	case len(q.held.Wrt) > 0 && charged.route.mends || charged.hasLongMend() && q.held.mode != shape.Scalars || charged.route == oneEdit && charged.Left.Op == expr.Deriv && charged.hasOblong(charged.mends[0].About) || q.held.Layout != charged.Layout || q.held.Limit != nil:
		open = append(open, unless{q.held.Guess()})
	default:
		open = append(open, likely{q.held.Guess()})
	}
	for _, caveat := range q.Caveats {
		if (caveat.Likeliest || len(charged.mends) == 0 && !q.Claimed) && charged.route != shapeClash {
			open = append(open, likely{caveat})
		} else if charged.route != shapeClash {
			open = append(open, aside{caveat})
		}
	}
	open = append(open, keep(charged.Basis, func(f fact.Fact) bool {
		sense, isSense := f.(*fact.Sense)
		return !(isSense && sense.Likeliest && charged.route.mends) && !c.isSure(f, charged.trial) && !(charged.route.mends && charged.vouchesFor(f, charged.mends[0]))
	})...)
	// That one edit makes a long identity of a formula shows that it was meant as one.
	identity := charged.route.mends && q.Role != role.Definition && q.Role != role.Assignment && charged.work(charged.mends[0].mended) > 2*tiny &&
		(charged.Ask != world.Restates || charged.Basis[0].From().Sentence >= q.View.Sentence-step.Nearby && !q.View.IsRecalled(charged.Basis[0].From().Place) || charged.hasLongMend())
	identity = identity || charged.route == rule || charged.route == selfContained && charged.isRightForScalars() || charged.isAboutCounts() ||
		charged.route == miscopied && charged.mends[0].Uneven && substituted(charged.Problem) > 0
	if q.Force == step.Offered && !identity && charged.Ask != world.Matches && (charged.route != shapeClash || !q.Display) {
		guess := fact.Guess("it is meant as a result, and not as a premise")
		guess.Settle = "given"
		if _, likelier := c.gapIn(charged.trial).(likely); charged.route == shapeClash || c.gapIn(charged.trial) == nil || !likelier && charged.work(charged.Problem) > 3*tiny || charged.route.mends && charged.work(charged.Problem) > 5*tiny || charged.route == dimension || charged.route == oneEdit && charged.Left.Op == expr.Sum && charged.Left.Has(expr.Infinity) {
			open = append(open, guess)
		} else {
			open = append(open, likely{guess})
		}
	}
	if q.first(func(t *trial) bool {
		return t.Complete && t.Unmet && !t.undefined && t.Left == charged.Left && t.Right == charged.Right
	}) != nil && len(charged.Definitions)+len(charged.Hypotheses) > 0 {
		open = append(open, likely{fact.Guess("the facts in force do not all belong together")})
	}
	if charged.clash == nil && charged.Ask == world.AsWritten && c.holdsUndeclared(charged.trial) {
		open = append(open, likely{fact.Guess("its symbols are not what they were declared to be")})
	}
	if charged.clash != nil && c.holdsOfMatrix(charged.trial) {
		open = append(open, likely{fact.Guess("a small letter is a matrix")})
	}
	if charged.route == oneEdit && charged.clash == nil && charged.mends[0].Kind == repair.Factor && c.cancelsOut(charged.trial) {
		open = append(open, aside{fact.Guess("a side cancels out as read, so it may have been misread")})
	}
	if f := charged.misreading(); f != nil {
		open = append(open, f)
	}
	if !q.Claimed && charged.route.Refutes && c.failing()[q.Formula] >= crowd {
		open = append(open, aside{fact.Guess("most of this formula fails, so it may have been misread")})
	}
	if charged.isFarRestatement() {
		anew := fact.Guess("its left side may have a new meaning here")
		if anew.Settle = "given"; charged.work(charged.Problem) > 2*tiny {
			open = append(open, aside{anew})
		} else {
			open = append(open, likely{anew})
		}
	}
	if f := charged.staleNumber(); f != nil {
		open = append(open, likely{f})
	}
	if q.exhausted && c.exact && !charged.route.mends {
		open = append(open, aside{fact.Guess("some ways to read it took too much work to try")})
	}
	return open
}

// cancelsOut reports whether a long side is always zero. Any factor on one of its terms then makes something of it.
func (c *checker) cancelsOut(t *trial) bool {
	return slices.ContainsFunc([]*expr.Expr{t.typed.Left, t.typed.Right}, func(side *expr.Expr) bool {
		if side.Size() <= tiny || side.IsConstant() || t.Left.IsZero() || t.Right.IsZero() || t.Left.IsOptimum() {
			return false
		}
		alone := t.typed
		alone.Left, alone.Right, alone.Relation, c.budget = side, side, claim.Equal, excuseBudget
		result, _ := c.holdsTyped(alone)
		return result.Vanishes
	})
}

// holdsOfMatrix reports whether a step whose shapes clash is an identity once some symbol of no stated kind is a matrix.
func (c *checker) holdsOfMatrix(t *trial) bool {
	c.budget = excuseBudget
	return t.Ask == world.AsWritten && slices.ContainsFunc(t.Free(), func(name string) bool {
		if t.Symbols[name].Kind != expr.AnyKind || symbol.Of(name).IsCapital() {
			return false
		}
		p := t.Problem
		p.Symbols = maps.Clone(p.Symbols)
		p.Symbols[name] = expr.Symbol{Kind: expr.Matrix}
		return c.holdsApart(p, t)
	})
}

// holdsUndeclared reports whether a step with a transpose is an identity of matrices, and fails only since an earlier paragraph made a symbol a scalar.
func (c *checker) holdsUndeclared(t *trial) bool {
	declared := keep(t.Facts, func(f fact.Fact) bool {
		d, ok := f.(*fact.Declaration)
		return ok && d.Kind == expr.Scalar && d.Paragraph < t.View.Paragraph
	})
	if len(declared) == 0 || !t.Any(func(e *expr.Expr) bool { return e.Op == expr.Transpose }) {
		return false
	}
	c.budget = excuseBudget
	return c.holdsApart(t.Without(declared...).Problem, t)
}

// holdsApart reports whether p, a variant of t, holds in the most general shapes that it allows by itself.
func (c *checker) holdsApart(p claim.Problem, t *trial) bool {
	typed, clash := shape.Survey(nil).Infer(p, t.step.Span, shape.General)
	if clash != nil {
		return false
	}
	_, holds := c.holdsTyped(typed)
	return holds
}

// isFarRestatement reports whether nothing but its left side ties a step to the earlier form that it fails against.
func (c *charge) isFarRestatement() bool {
	if c.Ask != world.Restates || c.step.Claimed || c.step.Topics.Has(lexicon.Recall) || c.View.Cites(c.Against) || c.isSpecialised() || c.route.mends && c.work(c.mends[0].mended) > 3*tiny {
		return false
	}
	return c.Basis[0].From().Sentence < c.View.Sentence-step.Nearby && c.step.Force == step.Asserted
}

// staleNumber returns a numerical value in play that is open, or is one of several that its symbol takes, as in a run of worked examples.
func (t *trial) staleNumber() fact.Fact {
	for _, f := range slices.Concat(t.Basis, t.Facts) {
		v, ok := f.(*fact.Value)
		if !ok || v.Defines == nil || !v.Body.IsConstant() || v.Footing == fact.Directed || t.isSpecialised() {
			continue
		}
		varies := slices.ContainsFunc(slices.Concat(t.View.Definitions(v.Defines.Head.Name), t.View.Replaced(v.Defines.Head.Name)), func(other *fact.Value) bool {
			return other.Body.IsConstant() && expr.Equal(other.Head, v.Head) && !expr.Equal(other.Body, v.Body)
		})
		if later := t.View.Later(v.Defines.Head.Name); varies || later != nil && later.Sentence == t.View.Sentence || !t.View.IsSure(v) || v.Sentence < t.View.Sentence-2*step.Nearby {
			return v
		}
	}
	return nil
}

func (c *charge) hasLongMend() bool { return c.route.mends && c.isLong(c.mends[0]) }

// maxDoubts is how many open facts a finding may rest on. With more, it is seldom a slip.
const maxDoubts = 2

// isWorthReading keeps the doubtful findings to those that are often slips: few doubts, and none that is the likelier explanation.
func (c *charge) isWorthReading() bool {
	isLikely := func(f fact.Fact) bool {
		_, ok := f.(likely)
		return ok
	}
	return !slices.ContainsFunc(c.open, isLikely) && len(c.open) <= maxDoubts
}

// isSure reports whether f is sure at t. A recalled fact is, once another step of the passage was verified and needed it.
func (c *checker) isSure(f fact.Fact, t *trial) bool {
	if t.View.IsSure(f) {
		return true
	}
	if _, isSense := f.(*fact.Sense); isSense {
		return false
	}
	return slices.ContainsFunc(c.passes(), func(p *trial) bool {
		if p.View.Passage != t.View.Passage || p.Rank != world.Likely {
			return false
		}
		if !slices.Contains(p.Facts, f) {
			return slices.Contains(p.Basis, f)
		}
		if _, known := p.needs[f]; !known {
			c.budget = centralBudget
			w := p.World
			w.Context = w.Without(f)
			p.needs[f] = c.try(p.step, w, p.mode).Outcome != judge.Holds
		}
		return p.needs[f]
	})
}

// An unless is a fact under which a step would hold, and an aside one under which it would not be claimed as read.
// A likely fact is a better explanation than a slip.
type (
	likely struct{ fact.Fact }
	unless struct{ fact.Fact }
	aside  struct{ fact.Fact }
)
