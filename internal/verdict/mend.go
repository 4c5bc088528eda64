package verdict

import (
	"slices"
	"sort"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/judge"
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
		// A second sense of the notation is worth mending only where the first made none.
		senseless := len(failed) == 0 || failed[0].clash != nil || t.Guess == "" || len(t.Definitions) > len(failed[0].Definitions)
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
		left := map[bool]judge.Budget{true: strongBudget, false: weakBudget}[strong]
		if e.Stance == claim.Tentative {
			left /= 3
		}
		for _, t := range failed {
			if !strong && !s.wantsWeakEdits(t, t == first || t == failed[0]) {
				continue
			}
			// Each symbol that only one side has makes it less likely that one edit will do.
			allowed := left >> min(max(strangers(t.Problem)-map[bool]int{false: 2}[strong], 0), 4)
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

// wantsWeakEdits reports whether a change of symbols in this reading could be evidence of a slip.
func (s *search) wantsWeakEdits(t *trial, first bool) bool {
	switch {
	case len(s.evidence.mends) > 0 || s.Stance == claim.Expected || s.Stance == claim.Tentative && t.Against.IsZero():
		return false
	case t.clash != nil && !t.clash.Certain, !t.Whole && !first && !t.Derived:
		return false
	case s.held != nil:
		// Such an edit is no better an explanation than another variable, or than a case that may still hold.
		return slices.Equal(s.held.Wrt, t.Wrt) && (s.held.Grade > claim.Recalled || s.Stance == claim.Asserted)
	}
	return true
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
			if len(loners(p, t.typed.Symbols)) > 0 {
				continue
			}
			if s.budget <= 0 || len(found) == maxMends {
				return found
			}
			if result, ok := s.checker.mends(p, t, s.Span); ok && !slices.ContainsFunc(found, func(m mend) bool { return m.Span == edit.Span }) {
				found = append(found, s.mendOf(t, edit, p, result))
			}
		}
		// A slip that either side could take is put down to the new one.
		if slices.ContainsFunc(found, func(m mend) bool { return m.telling }) && target.tree == t.Right && t.Against.IsZero() && len(t.Definitions) == 0 {
			break
		}
	}
	return found
}

// reaches reports whether a formula stands near enough to the claim to be blamed for it.
func (s *search) reaches(tree *expr.Expr, strong bool) bool {
	reach := map[bool]int{true: strongReach, false: weakReach}[strong]
	return tree.Any(func(e *expr.Expr) bool {
		return !e.Span.IsZero() && e.Span.End > s.Span.Start-reach && e.Span.Start < s.Span.End+reach
	})
}

// admits reports whether an edit would be worth knowing of, if it made the claim hold.
func (s *search) admits(t *trial, edit repair.Edit) bool {
	switch {
	case edit.Span.IsZero() || s.isVouchedFor(edit.Span):
		return false
	case t.clash != nil && !t.clash.Certain:
		// Guessed shapes that clash show little, and almost any edit may hide that.
		return (edit.Kind == repair.Transpose || edit.Kind == repair.Inverse) && (s.Span.Contains(edit.Span) || t.Against.Contains(edit.Span)) &&
			(s.Span.Contains(t.clash.Span) || t.Against.Contains(t.clash.Span) || t.clash.Span.Contains(edit.Span)) && s.Stance != claim.Tentative
	case t.Relation == claim.Approx && t.Limit.To.IsInt(0):
		// Any other edit could lower the order that an expansion claims.
		return edit.Kind == repair.Sign || edit.Kind == repair.Factor
	case t.opaque && (edit.Kind == repair.Order || edit.Kind == repair.Transpose || !s.Span.Contains(edit.Span) && !t.Against.Contains(edit.Span)):
		return false
	case edit.Kind.Strong():
		return edit.Kind != repair.Order || s.Stance == claim.Asserted || s.Span.Contains(edit.Span)
	}
	return !t.Right.IsInt(0) && !t.Left.IsInt(0) && !cancels(edit.Expr) && (edit.Uneven || s.isImplied(t, edit) || s.dropsPrior(edit) || s.Stance == claim.Asserted && t.Whole)
}

// isImplied reports whether edit restores a matrix that an equation and what follows its arrow must share.
func (s *search) isImplied(t *trial, edit repair.Edit) bool {
	return s.Implied && t.Derived && edit.Kind == repair.Matrix
}

// dropsPrior reports whether the sides of a link differ by a density that the note gives a law, and so is not flat.
func (s *search) dropsPrior(edit repair.Edit) bool {
	return edit.Factor != nil && edit.Factor.Op == expr.Prob && len(edit.Factor.Args[1].Args) == 0 && s.Previous >= 0 && s.HasLaw(edit.Factor)
}

// cancels reports whether e subtracts something from itself.
func cancels(e *expr.Expr) bool {
	return e.Any(func(n *expr.Expr) bool {
		return n.Op == expr.Add && len(n.Args) == 2 && n.Args[1].Op == expr.Neg && expr.Equal(n.Args[0], n.Args[1].Args[0])
	})
}

func (s *search) mendOf(t *trial, edit repair.Edit, p claim.Problem, result judge.Result) mend {
	m := mend{kind: edit.Kind, Repair: Repair{Span: edit.Span, Advice: edit.Advice, Edit: edit.Edit, Replacement: edit.Replacement}}
	m.Proved = t.Grade == claim.Plain && result.Outcome == judge.Proved
	// What the note says of a label may be just that its square is itself.
	if isTrivial(t, p, s.Stance) || slices.Contains(t.Tied, edit.Of) {
		return m
	}
	m.telling = edit.Kind.Strong() || s.dropsPrior(edit) || s.isImplied(t, edit) || edit.Uneven && !t.hasUnknownFunction() && t.Left.Size()+t.Right.Size() > 2*tiny
	stays := func(name string) bool { return p.Left.Mentions(name) || p.Right.Mentions(name) }
	stray := slices.ContainsFunc(expr.Free(t.Left, t.Right), func(name string) bool { return s.IsStray(name) && !stays(name) })
	size := t.Left.Size() + t.Right.Size()
	m.settles = s.held == nil && t.Whole && !t.opaque && (size > tiny && !slices.ContainsFunc(t.Unsettled, stays) || stray && size > 5*tiny)
	return m
}

func (t *trial) hasUnknownFunction() bool {
	return slices.ContainsFunc(t.Exprs(), func(e *expr.Expr) bool {
		return e.Any(func(n *expr.Expr) bool {
			return n.Op == expr.Call && !slices.ContainsFunc(t.Definitions, func(d claim.Definition) bool { return d.Head.Name == n.Name })
		})
	})
}

// isTrivial reports whether the edit only turned the claim into a tautology, or a copy of its premise.
func isTrivial(t *trial, mended claim.Problem, stance claim.Stance) bool {
	for _, h := range mended.Hypotheses {
		if expr.Equal(h.Left, mended.Left) && expr.Equal(h.Right, mended.Right) {
			return true
		}
	}
	size, same := t.Left.Size()+t.Right.Size(), expr.Equal(mended.Left, mended.Right)
	if same {
		return size <= tiny || stance != claim.Asserted && (t.Against.IsZero() || size <= 2*tiny)
	}
	for _, d := range t.Definitions {
		size += d.Body.Size()
	}
	return size <= tiny
}

// isVouchedFor reports whether span lies in an earlier step that was verified, and so is no slip.
func (s *search) isVouchedFor(span source.Span) bool {
	i := s.claimAt(span)
	return i >= 0 && (s.findings[i].Verdict == Proved || s.findings[i].Verdict == Tested)
}

// claimAt returns the first decided claim that holds span, or -1.
func (c *checker) claimAt(span source.Span) int {
	i := sort.Search(len(c.findings), func(i int) bool { return c.findings[i].Span.End >= span.End })
	if i < len(c.findings) && c.findings[i].Span.Contains(span) {
		return i
	}
	return -1
}
