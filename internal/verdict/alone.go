package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/world"
)

// maxAlone is how many readings of a step are tried apart from the note.
const maxAlone = 2

// passAlone tries a step that nothing speaks against as if it were the whole note, and returns its pass or nil.
// What a long note piles on a letter can keep a plain identity from being typed, drawn or evaluated.
func (c *checker) passAlone(q *inquiry) *pass {
	if q.Force != step.Asserted && (q.Force != step.Offered || !q.Display) || q.Role == role.Definition || q.first(func(t *trial) bool {
		return t.Partly && t.fails() && t.hasMatrix() || t.Vacuous || t.Edge || t.undefined
	}) != nil {
		return nil
	}
	var tried []*trial
	for _, t := range q.trials {
		repeats := func(other *trial) bool {
			return other.Left == t.Left && other.Right == t.Right && other.Relation == t.Relation
		}
		if len(tried) == maxAlone || t.Ask != world.AsWritten || t.Rank == world.FarFetched || t.Partial || slices.ContainsFunc(tried, repeats) {
			continue
		}
		w, ok := t.Alone()
		if tried = append(tried, t); !ok {
			continue
		}
		c.budget = asideBudget
		if alone := c.try(q.Step, w, shape.Alone); alone.holds() && !alone.flattens() {
			return &pass{trial: alone, open: keep(w.Basis, func(f fact.Fact) bool { return f == w.Guess() })}
		}
	}
	return nil
}

// flattens reports whether a bold symbol was taken for a scalar, for which too much holds.
func (t *trial) flattens() bool {
	return t.Any(func(e *expr.Expr) bool {
		s, typed := t.typed.Symbols[e.Name]
		return e.Op == expr.Sym && e.Bold && typed && s.Shape.IsScalar()
	})
}
