package verdict

import (
	"slices"
	"sort"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/pick"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/repair"
	"github.com/mathvet/mathvet/internal/source"
)

const (
	// maxSearched bounds the readings in which edits are sought.
	maxSearched = 5
	maxMends    = 4
	// The budgets for the edits of each strength, in the evaluator's operations.
	strongBudget = 400000
	weakBudget   = 300000
	// tiny is the size up to which one edit makes almost anything true: Aᵀ = A, Q⁻¹ = Qᵀ.
	tiny = 6
	// The reach, in bytes of the note, within which an edit of each strength may be blamed.
	strongReach = 6000
	weakReach   = 2000
)

// A mend is an edit under which a failed claim holds.
type mend struct {
	Repair
	kind repair.Kind
	// telling is set if the edit is evidence of a slip in itself.
	telling bool
	// settles is set if no symbol is left unexplained once it is made.
	settles bool
}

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

// A search looks for the edits that mend one claim.
type search struct {
	*checker
	*evidence
}

// seekRepairs looks for strong edits in each central reading, and only then for the others.
func (c *checker) seekRepairs(e *evidence) {
	var failed []*trial
	for _, t := range e.trials {
		// A second sense of the notation is worth mending only where the first made none, or left out what words say of a symbol.
		senseless := len(failed) == 0 || failed[0].clash != nil || len(failed[0].Tied) > 0 || t.Guess == "" || len(t.Definitions) > len(failed[0].Definitions)
		if t.Central && t.fails() && t.mode == shape.General && len(failed) < maxSearched && (senseless || len(t.Wrt) > 0 || t.Layout != failed[0].Layout) {
			failed = append(failed, t)
		}
	}
	if len(failed) == 0 {
		return
	}
	first := failed[0]
	slices.SortStableFunc(failed, func(a, b *trial) int { return min(strangers(a.Problem), 2) - min(strangers(b.Problem), 2) })
	s := search{checker: c, evidence: e}
	for _, strong := range []bool{true, false} {
		left := pick.If[judge.Budget](strong, strongBudget, weakBudget)
		if e.Stance == claim.Tentative {
			left /= 4
		} else if first.opaque {
			left /= 2
		}
		for _, t := range failed {
			if !strong && !s.wantsWeakEdits(t, t == first || t == failed[0]) {
				continue
			}
			// Each symbol that only one side has makes it less likely that one edit will do.
			allowed := left >> (3 * max(strangers(t.Problem)-pick.If(strong, 0, 2), 0))
			c.budget = allowed
			found := s.in(t, strong)
			left -= allowed - c.budget
			if len(found) > 0 && (len(e.mends) == 0 || slices.ContainsFunc(found, func(m mend) bool { return m.telling })) {
				e.mends, e.failed = found, t
			}
			if e.repaired() {
				return
			}
		}
	}
}

func (s *search) in(t *trial, strong bool) []mend {
	if len(loners(t.Problem, t.typed.Symbols)) > 2 {
		return nil
	}
	var names []*expr.Expr
	for _, e := range t.Exprs() {
		e.Walk(func(n *expr.Expr) bool {
			if (n.Op == expr.Sym || n.Op == expr.Member || n.Op == expr.Prob) && !slices.ContainsFunc(names, func(known *expr.Expr) bool { return expr.Equal(known, n) }) {
				names = append(names, n)
			}
			return n.Op != expr.Member
		})
	}
	var found []mend
	for _, target := range targetsOf(t.Problem, s.Span, t.Against) {
		if !s.reaches(target.tree, strong) {
			continue
		}
		for edit := range repair.Edits(target.tree, repair.Context{Text: s.doc.Text, Symbols: t.typed.Symbols, Names: names}, strong) {
			if !s.admits(t, edit) {
				continue
			}
			p := target.put(t.Problem, edit.Expr)
			m := s.mendOf(t, edit, p)
			// A change of symbols that is no evidence is only worth showing beside an accusation.
			if !strong && !s.confirming && !m.telling && !m.settles || len(loners(p, t.typed.Symbols)) > 0 {
				continue
			}
			if s.budget <= 0 || len(found) == maxMends {
				return found
			}
			if result, ok := s.checker.mends(p, t, s.Span); ok && !slices.ContainsFunc(found, func(m mend) bool { return m.Span == edit.Span }) {
				m.Proved = t.Grade == claim.Plain && !t.Ambiguous && result.Outcome == judge.Proved
				found = append(found, m)
			}
		}
		// A slip that either side could take is put down to the new one.
		if slices.ContainsFunc(found, func(m mend) bool { return m.telling }) && target.tree == t.Right && t.Against.IsZero() && len(t.Definitions) == 0 {
			break
		}
	}
	return found
}
