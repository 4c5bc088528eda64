package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/symbol"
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
	if (charged == nil || !charged.isWorthReading()) && c.isDetour(failed) {
		charged = &charge{trial: failed, route: detour}
	}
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
	if !charged.isWorthReading() {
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
		if i := slices.IndexFunc(failed.Facts, func(f fact.Fact) bool { return !c.isSure(f, failed) }); i >= 0 {
			if clashing.open = failed.Facts[i : i+1 : i+1]; mended == nil && failed.Facts[i].From().Section < q.View.Section-1 {
				clashing.open = []fact.Fact{likely{failed.Facts[i]}}
			}
		}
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
	own := func(t *trial) bool {
		return t.Ask != world.Follows && t.Ask != world.Solves && t.Ask != world.Matches && t.mode == shape.General
	}
	return q.first(func(t *trial) bool {
		return own(t) && t.clash != nil && t.clash.Certain && q.Span.Contains(t.clash.Span) && !t.hasAmbiguousShape()
	}) != nil &&
		q.first(func(t *trial) bool { return own(t) && t.clash == nil && (t.Central || t.Ask == world.WellFormed) }) == nil
}

// hasAmbiguousShape reports whether a clash may come of notation: I₀, 1₁₀ or a 𝟙 for I as a whole side, or two vectors in a dot or cross product.
func (t *trial) hasAmbiguousShape() bool {
	isVector := func(e *expr.Expr) bool { return e.Op == expr.Sym && t.Symbols[e.Name].Kind == expr.Vector }
	return slices.ContainsFunc([]*expr.Expr{t.Left, t.Right}, func(e *expr.Expr) bool {
		return (e.Op == expr.Identity || e.Op == expr.Ones) && (e.Shape.Rows.IsConstant() || t.Left.Op == expr.Num || e.Op == expr.Ones && t.Left.Has(expr.Transpose, expr.Inverse))
	}) ||
		t.Any(func(e *expr.Expr) bool {
			return e.Op == expr.Mul && len(e.Args) == 2 && isVector(e.Args[0]) && isVector(e.Args[1]) || e.Op == expr.Call && lexicon.IsRemainder(symbol.Of(e.Name).Letter())
		})
}
