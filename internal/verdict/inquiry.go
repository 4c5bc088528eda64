package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/world"
)

// The limits on the work for one step. Budgets are in the evaluator's operations.
const (
	maxWorlds     = 80
	centralBudget = 200000
	asideBudget   = 30000
	worldsBudget  = 500000
	excuseBudget  = 60000
	// exactFactor is how much more the worlds may cost before an accusation.
	exactFactor = 8
	typingCost  = 500
)

// An inquiry is what came of trying the worlds of a step.
type inquiry struct {
	*step.Step
	trials []*trial
	// held is the likeliest world in which the step holds, if any.
	held *trial
	// excuse is a property that the note does not state, under which it holds.
	excuse *excuse
	// exhausted is set if some world was not seen through.
	exhausted bool
}

// inquire tries the worlds until the step holds in a likely one.
func (c *checker) inquire(s *step.Step) *inquiry {
	q, scale := &inquiry{Step: s}, judge.Budget(1)
	if c.exact {
		scale = exactFactor
	}
	left := scale * worldsBudget
	for w := range c.worlds(s) {
		if c.isMoot(q, w.Rank) || c.beyondRepair && !c.exact && !w.Central && !w.Complete && w.Ask != world.WellFormed || !c.mayFollow(w) || w.Spare && q.hasTried(w) || w.Shapeless && !q.hasClashed(w) {
			continue
		}
		allowed := min(left, scale*asideBudget)
		if w.Central {
			allowed = min(left, scale*centralBudget)
		}
		c.budget = allowed
		t := c.try(s, w, shape.General)
		if q.add(t); !t.holds() && w.Central && w.Layout == q.trials[0].Layout && t.hasUnstatedSize() {
			if scalars := t.asScalars(); !c.isMoot(q, scalars.Rank) {
				q.add(c.try(s, scalars, shape.Scalars))
			}
		}
		left -= allowed - c.budget
		q.exhausted = q.exhausted || c.budget <= 0 && w.Rank == world.Likely && !t.opaque || left <= 0 || len(q.trials) >= maxWorlds
		if q.held != nil && q.held.Rank == world.Likely || left <= 0 || len(q.trials) >= maxWorlds {
			break
		}
	}
	return q
}

// isMoot reports whether no world of some rank can change what is said of a step.
// A far-fetched one only words why an asserted step is unchecked, until there is an accusation for it to stand against.
func (c *checker) isMoot(q *inquiry, rank world.Rank) bool {
	return q.passes() && rank >= q.held.Rank || rank == world.FarFetched && q.Force < step.Asserted && !c.exact
}

func (q *inquiry) add(t *trial) {
	q.trials = append(q.trials, t)
	if t.holds() && (q.held == nil || t.Rank < q.held.Rank) {
		q.held = t
	}
}

func (q *inquiry) first(test func(*trial) bool) *trial {
	if i := slices.IndexFunc(q.trials, test); i >= 0 {
		return q.trials[i]
	}
	return nil
}

// hasTried reports whether the sides of w have failed with all its definitions, or clashed for certain.
// An optimum is another matter: a stale bound on its variable moves it.
func (q *inquiry) hasTried(w world.World) bool {
	return !w.Left.Has(expr.Min, expr.Max, expr.ArgMin, expr.ArgMax) && q.first(func(t *trial) bool {
		failed := t.Outcome == judge.Fails && len(t.Definitions) >= len(w.Definitions) && len(t.Model.Laws)+len(t.Model.Moments) <= len(w.Model.Laws)+len(w.Model.Moments)
		return t.Left == w.Left && t.Right == w.Right && t.mode == shape.General && (failed || t.Edge || t.undefined || t.clash != nil && t.clash.Certain)
	}) != nil
}

func (q *inquiry) hasClashed(w world.World) bool {
	return q.first(func(t *trial) bool { return t.Left == w.Left && t.Right == w.Right && t.clash != nil }) != nil
}

// passes reports whether the step holds in a world that the text supports.
func (q *inquiry) passes() bool { return q.held != nil && q.held.Rank <= world.Guessed }

// isOpen reports whether a step was tried, and does not pass.
func (q *inquiry) isOpen() bool { return q != nil && !q.passes() }

func passesAmong(inquiries []*inquiry) (passes []*trial) {
	for _, q := range inquiries {
		if q != nil && q.passes() {
			passes = append(passes, q.held)
		}
	}
	return passes
}

// failure returns the failure to report: one with all that is in force, else the first that is central. It may be nil.
func (q *inquiry) failure() *trial {
	if t := q.first(func(t *trial) bool { return t.Complete && t.Outcome == judge.Fails && t.Rank == world.Likely }); t != nil {
		return t
	}
	return q.first(func(t *trial) bool {
		return t.fails() && (t.clash == nil || !t.Relation.Orders()) && (t.Central || t.Ask == world.WellFormed) && t.mode == shape.General
	})
}

// hasUnstatedSize reports whether a symbol that the note gives no shape was read as more than a scalar.
func (t *trial) hasUnstatedSize() bool {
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
	unstated := false
	for name, s := range t.typed.Symbols {
		if stated := t.Symbols[name]; !s.Shape.IsScalar() && stated.Kind == expr.AnyKind {
			// What is arbitrary may be a matrix.
			if stated.Traits.Has(expr.Arbitrary) {
				return false
			}
			unstated = true
		}
	}
	return unstated
}

// asScalars is the most lenient typing. It is a fair guess only where typeface alone spoke against it.
func (t *trial) asScalars() world.World {
	rank := world.Guessed
	for _, s := range t.typed.Symbols {
		if !s.Shape.IsScalar() && !s.ShapeGuessed {
			rank = world.FarFetched
		}
	}
	// Nobody inverts a product of scalars factor by factor.
	if t.Left.Op == expr.Inverse && t.Left.Args[0].Op == expr.Mul {
		rank = world.FarFetched
	}
	w := t.Supposing(rank, "the symbols that have no stated shape are scalars")
	w.Complete = false
	return w
}

// mayFollow reports whether the equation that w draws on can tell anything.
// An identity adds nothing to the definitions, and solving it as a condition finds only accidents.
func (c *checker) mayFollow(w world.World) bool {
	return w.Ask != world.Follows && w.Ask != world.Solves || !c.identities[c.stepAt(w.Against)] || w.Stationary
}
