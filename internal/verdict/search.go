package verdict

import (
	"iter"
	"slices"
	"sort"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/flaw"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/repair"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
	"github.com/mathvet/mathvet/internal/world"
)

const (
	// maxSearched bounds the worlds in which edits are sought.
	maxSearched = 5
	maxMends    = 4
)

// A tier is the strong edits or the others, with its limits.
type tier struct {
	strong bool
	budget judge.Budget
	// reach is how many sentences back a formula may stand and still be blamed.
	reach int
	// strangers is how many symbols of one side alone it puts up with.
	strangers int
}

var tiers = []tier{{true, 400000, 30, 0}, {false, 300000, 12, 2}}

// A target is one expression of a problem that may hold the slip.
type target struct {
	tree *expr.Expr
	put  func(claim.Problem, *expr.Expr) claim.Problem
}

// targetsOf lists the sides and definitions of p, and any equation that it is derived from, those written at span first.
func targetsOf(p claim.Problem, span, against source.Span) []target {
	targets := []target{
		{p.Right, func(p claim.Problem, e *expr.Expr) claim.Problem { p.Right = e; return p }},
		{p.Left, func(p claim.Problem, e *expr.Expr) claim.Problem { p.Left = e; return p }},
	}
	for i, d := range slices.Backward(p.Definitions) {
		// A number that is chosen for a symbol cannot be wrong.
		if d.Body.Op == expr.Num && d.Head.Op == expr.Sym {
			continue
		}
		targets = append(targets, target{d.Body, func(p claim.Problem, e *expr.Expr) claim.Problem {
			p.Definitions = slices.Clone(p.Definitions)
			p.Definitions[i].Body = e
			return p
		}})
	}
	for i, h := range p.Hypotheses {
		if h.Relation != claim.Equal || h.Span != against {
			continue
		}
		edit := func(p claim.Problem, left, right *expr.Expr) claim.Problem {
			p.Hypotheses = slices.Clone(p.Hypotheses)
			p.Hypotheses[i].Left, p.Hypotheses[i].Right = left, right
			return p
		}
		targets = append(targets,
			target{h.Right, func(p claim.Problem, e *expr.Expr) claim.Problem { return edit(p, h.Left, e) }},
			target{h.Left, func(p claim.Problem, e *expr.Expr) claim.Problem { return edit(p, e, h.Right) }})
	}
	here := func(t target) bool { return t.tree.Any(func(e *expr.Expr) bool { return span.Contains(e.Span) }) }
	sort.SliceStable(targets, func(i, j int) bool { return here(targets[i]) && !here(targets[j]) })
	return targets
}

// searchable returns the failed worlds in which edits are worth seeking, those whose sides share their symbols first.
func (q *inquiry) searchable() (failed []*trial) {
	for _, t := range q.trials {
		// A second sense of the notation is worth mending only where the first made none.
		senseless := len(failed) == 0 || failed[0].clash != nil || t.Guess() == nil || t.Ask == world.Matches || t.Ask == world.Follows && t.View.Cites(t.Against) || len(t.Definitions) > len(failed[0].Definitions) ||
			t.Model.Supposed.Kind == claim.Markov || t.Relation.Orders() && len(t.Hypotheses)+len(t.Classes) > len(failed[len(failed)-1].Hypotheses)
		if t.Ask == world.Matches && q.first(func(other *trial) bool { return other.agrees }) != nil {
			continue
		}
		if t.Central && t.fails() && t.mode == shape.General && len(failed) < maxSearched && (senseless || len(t.Wrt) > 0) {
			failed = append(failed, t)
		}
	}
	slices.SortStableFunc(failed, func(a, b *trial) int { return min(strangers(a.Problem), 2) - min(strangers(b.Problem), 2) })
	return failed
}

// seekMends looks for strong edits in each central world, and only then for the others. The route of what it returns may be nil.
func (c *checker) seekMends(q *inquiry) (best *charge) {
	if c.beyondRepair {
		return nil
	}
	failed := q.searchable()
	// No edit outweighs a likelier explanation, unless the shapes clash.
	if slices.ContainsFunc(q.Caveats, func(caveat *fact.Sense) bool { return caveat.Likeliest }) && !q.clashes() {
		return nil
	}
	for _, tier := range tiers {
		left := tier.budget
		if c.exact {
			// What was found at a glance must not be lost to the cost of replaying it.
			left *= 2
		} else if q.Force == step.Offered && !q.Display {
			left /= 4
		} else if q.Force == step.Offered || len(failed) > 0 && failed[0].opaque {
			left /= 2
		}
		for i, t := range failed {
			if !tier.strong && (best.isEvidence() || !q.wantsWeakEdits(t, i == 0)) {
				continue
			}
			// Each symbol that only one side has makes it less likely that one edit will do, and the more so if it cannot cancel.
			allowed := left >> (max(strangers(t.Problem)-tier.strangers, 0) * (1 + 2*min(len(loners(t.Problem, t.typed.Symbols)), 1)))
			c.budget = allowed
			found := &charge{trial: t, mends: c.mendsOf(t, tier)}
			left -= allowed - c.budget
			if i := slices.IndexFunc(found.mends, func(m mend) bool { return m.route != nil }); i >= 0 {
				found.route, found.open = found.mends[i].route, c.restsOn(t, found.mends[i])
			}
			if len(found.mends) > 0 && (best == nil || best.route == nil && found.route != nil || !best.isEvidence() && found.isEvidence()) {
				best = found
			}
			if found.route != nil && found.route.Refutes {
				return found
			}
		}
	}
	return best
}

// isEvidence reports whether c is a charge on more than a near miss.
func (c *charge) isEvidence() bool { return c != nil && c.route != nil && c.route != nearMiss }

// wantsWeakEdits reports whether a change of symbols in this world could be evidence of a slip.
func (q *inquiry) wantsWeakEdits(t *trial, first bool) bool {
	switch {
	case t.Relation.Orders(), q.Force == step.Offered && t.Against.IsZero() && t.Ask != world.Matches && !t.isClosed(), t.clash != nil && !t.clash.Certain:
		return false
	case !t.Complete && !first && t.Ask != world.Matches && t.Ask != world.Follows && t.Ask != world.Solves:
		return false
	}
	// Such an edit is no better an explanation than another variable.
	return q.held == nil || slices.Equal(q.held.Wrt, t.Wrt)
}

func (c *checker) mendsOf(t *trial, tier tier) (found []mend) {
	if c.budget <= 0 || len(loners(t.Problem, t.typed.Symbols)) > 2 {
		return nil
	}
	if m, ok := c.turnedRound(t, tier); ok {
		return []mend{m}
	}
	context := repair.Context{Text: c.doc.Text, Symbols: t.typed.Symbols, Names: namesIn(t.Problem), Calls: callsIn(t.Problem), Sizes: t.measuredSizes()}
	targets := targetsOf(t.Problem, t.step.Span, t.Against)
	if hasStray := func(e *expr.Expr) bool { return slices.ContainsFunc(expr.Free(e), c.IsStray) }; !tier.strong {
		sort.SliceStable(targets, func(i, j int) bool { return hasStray(targets[i].tree) && !hasStray(targets[j].tree) })
	}
	// try reports whether the search is over.
	try := func(m mend) bool {
		if c.budget <= 0 || len(found) == maxMends {
			return true
		}
		if len(loners(m.mended, t.typed.Symbols)) > 0 || slices.ContainsFunc(found, func(known mend) bool { return known.Span == m.Span }) {
			return false
		}
		result, ok := c.mends(m.mended, t, t.step.Usage.Wide)
		if ok {
			m.proved = t.Guess() == nil && result.Proof.IsSealed()
			found = append(found, m)
		}
		return ok && !c.exact
	}
	var nearMisses, others []mend
	for _, target := range targets {
		if c.budget <= 0 || !c.reaches(t, target.tree, tier) {
			continue
		}
		if context.Across, context.Beyond = map[*expr.Expr]*expr.Expr{t.Left: t.Right, t.Right: t.Left}[target.tree], nil; context.Across != nil {
			context.Beyond = t.Reached(context.Across)
		}
		for edit := range likeliestFirst(t, repair.Edits(target.tree, context, tier.strong), tier) {
			if !c.admits(t, edit) {
				continue
			}
			m := mend{Edit: edit, mended: target.put(t.Problem, edit.Expr)}
			// A change of symbols that is no evidence is only worth showing beside an accusation.
			switch m.route = c.routeOf(t, edit, m.mended); {
			case m.route != nil:
				if try(m) {
					return found
				}
			case t.isNearMissWith(m):
				m.route = nearMiss
				nearMisses = append(nearMisses, m)
			case c.exact && t.work(m.mended) > 0:
				others = append(others, m)
			}
		}
		// A slip that either side could take is put down to the new one.
		if slices.ContainsFunc(found, func(m mend) bool { return m.route != nil }) && target.tree == t.Right && t.Against.IsZero() && len(t.Definitions) == 0 {
			break
		}
	}
	// Weaker evidence gets what is left of the budget. Beside an accusation it may show that the slip lies in the step itself.
	if len(found) > 0 {
		c.budget = max(c.budget, tier.budget/2)
	}
	for _, m := range slices.Concat(nearMisses, others) {
		if try(m) {
			break
		}
	}
	sort.SliceStable(found, func(i, j int) bool {
		return t.step.Span.Contains(found[i].Span) && !t.step.Span.Contains(found[j].Span)
	})
	return found
}

// turnedRound mends a bound between probabilities or means that a chain arrives at, and that always holds the other way.
func (c *checker) turnedRound(t *trial, tier tier) (mend, bool) {
	s := t.step
	if !tier.strong || t.Relation != claim.LessEq || t.clash != nil || s.Previous == nil || !t.Left.HasChance() || !t.Right.HasChance() || t.work(t.Problem) <= 2*tiny {
		return mend{}, false
	}
	turned, typed := t.Problem, t.typed
	turned.Left, turned.Right, typed.Left, typed.Right = t.Right, t.Left, typed.Right, typed.Left
	_, holds := c.holdsTyped(typed)
	return mend{Edit: repair.Edit{Kind: repair.Sign, Span: s.Sign.Span, Advice: "with the inequality the other way round"}, mended: turned, route: oneEdit}, holds
}

// likeliestFirst puts first the edits that do away with a symbol of one side alone.
func likeliestFirst(t *trial, edits iter.Seq[repair.Edit], tier tier) iter.Seq[repair.Edit] {
	if tier.strong {
		return edits
	}
	left, right := t.Reached(t.Left), t.Reached(t.Right)
	return func(yield func(repair.Edit) bool) {
		var others []*repair.Edit
		for e := range edits {
			if !e.Renames || slices.Contains(left, e.About[0]) == slices.Contains(right, e.About[0]) {
				others = append(others, new(e))
			} else if !yield(e) {
				return
			}
		}
		for _, e := range others {
			if !yield(*e) {
				return
			}
		}
	}
}

// namesIn returns the symbols, members and densities of p, which may stand in for each other.
func namesIn(p claim.Problem) (names []*expr.Expr) {
	for _, e := range p.Exprs() {
		e.Walk(func(n *expr.Expr) bool {
			if (n.Op == expr.Sym || n.Op == expr.Member || n.Op == expr.Prob) && !slices.ContainsFunc(names, func(known *expr.Expr) bool { return expr.Equal(known, n) }) {
				names = append(names, n)
			}
			return n.Op != expr.Member
		})
	}
	return names
}

// measuredSizes returns the stated sizes of the matrices of a problem that takes a trace or a determinant.
func (t *trial) measuredSizes() (sizes []string) {
	if !t.Any(func(e *expr.Expr) bool { return e.Is(expr.Trace) || e.Is(expr.Det) || e.Is(expr.Bars) }) {
		return nil
	}
	for _, s := range t.Symbols {
		if s.Kind == expr.Matrix && s.Shape.Rows != nil {
			sizes = append(sizes, expr.Free(s.Shape.Rows, s.Shape.Cols)...)
		}
	}
	slices.Sort(sizes)
	return slices.Compact(sizes)
}

func callsIn(p claim.Problem) (calls []*expr.Expr) {
	for _, e := range []*expr.Expr{p.Left, p.Right} {
		e.Walk(func(n *expr.Expr) bool {
			if n.Op == expr.Call && !slices.ContainsFunc(calls, func(known *expr.Expr) bool { return known.Name == n.Name }) {
				calls = append(calls, n)
			}
			return true
		})
	}
	return calls
}

// isClosed reports whether a formula leaves nothing to define or to solve for.
// It is a display that gives a value to a known function or a written-out sum, or its definitions leave the same symbols on both sides.
func (t *trial) isClosed() bool {
	known := t.step.Display && slices.Contains([]expr.Op{expr.Apply, expr.Sum, expr.Integral, expr.Limit, expr.Deriv}, t.Left.Op) && claim.HeadOf(t.Left) == nil
	return t.step.IsRuleOfProbability() || !t.opaque && (known || t.Complete && substituted(t.Problem) > 0 && strangers(t.Problem) == 0 || t.isAboutCounts())
}

// isAboutCounts reports whether a sum is set against a name for another sum of the same terms.
func (t *trial) isAboutCounts() bool {
	other := spelledOut(t.Right, t.Problem)
	return t.Left.Op == expr.Sum && other != t.Right && other.Any(func(e *expr.Expr) bool { return expr.Equal(e, t.Left) })
}

// reaches reports whether a formula stands near enough to the step to be blamed for it.
func (c *checker) reaches(t *trial, tree *expr.Expr, tier tier) bool {
	return tree.Any(func(e *expr.Expr) bool {
		at := c.stepAt(e.Span)
		return t.step.Span.Contains(e.Span) || at >= 0 && c.Steps[at].View.Sentence >= t.View.Sentence-tier.reach
	})
}

// admits reports whether an edit would be worth knowing of, if it made the step hold.
func (c *checker) admits(t *trial, edit repair.Edit) bool {
	s := t.step
	here := s.Span.Contains(edit.Span) || t.Against.Contains(edit.Span)
	switch {
	case edit.Span.IsZero() || c.isVouchedFor(edit.Span, s), t.Relation.Orders() && !t.mendsConstant(edit):
		return false
	case t.clash != nil && !t.clash.Certain:
		// Guessed shapes that clash show little, and almost any edit may hide that.
		return (edit.Kind == repair.Transpose || edit.Kind == repair.Inverse || edit.Kind == repair.Order) && here && !t.Right.IsConstant() && !t.Left.Has(expr.Entry) && s.Force == step.Asserted &&
			(s.Span.Contains(t.clash.Span) || t.Against.Contains(t.clash.Span) || t.clash.Span.Contains(edit.Span))
	case t.clash == nil && !t.Partly && (edit.Kind == repair.Order || edit.Kind == repair.Transpose):
		// These change nothing in one dimension, where the step fails too.
		return false
	case t.Relation == claim.Approx && t.Limit.To.IsInt(0) && t.Limit.Order == 0:
		// Any other edit could lower the order that an expansion claims.
		return edit.Kind == repair.Sign || edit.Kind == repair.Factor
	case t.opaque && (edit.Kind == repair.Order || edit.Kind == repair.Transpose || !here):
		return false
	case edit.Kind.Strong():
		return edit.Kind != repair.Order || s.Force == step.Asserted || s.Span.Contains(edit.Span)
	}
	return (!t.Right.IsInt(0) && !t.Left.IsInt(0) || edit.Kind == repair.Index && len(t.Definitions) > 0) && !edit.Expr.Any(flaw.IsNull) || t.Ask == world.Solves && (edit.Uneven || t.putsInACount(edit)) && !edit.Expr.Any(flaw.IsNull)
}

// followsArrow reports whether ⟹ says that the step follows from the equation before it.
func (t *trial) followsArrow() bool {
	return t.step.Joint >= tex.Implies && (t.Ask == world.Follows || t.Ask == world.Solves)
}

// isVouchedFor reports whether span lies in a step before s that was verified, and so is no slip.
func (c *checker) isVouchedFor(span source.Span, s *step.Step) bool {
	i := c.stepAt(span)
	return i >= 0 && c.Steps[i].View.Time < s.View.Time && c.findings[i].Verdict.IsVerified()
}
