package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/pick"
	"github.com/mathvet/mathvet/internal/repair"
	"github.com/mathvet/mathvet/internal/source"
)

// reaches reports whether a formula stands near enough to the claim to be blamed for it.
func (s *search) reaches(tree *expr.Expr, strong bool) bool {
	reach := pick.If(strong, strongReach, weakReach)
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
	case t.clash == nil && !t.Partly && (edit.Kind == repair.Order || edit.Kind == repair.Transpose):
		// These change nothing in one dimension, where the claim fails too.
		return false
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

// mendOf weighs the edit that turns t into p, supposing that p holds.
func (s *search) mendOf(t *trial, edit repair.Edit, p claim.Problem) mend {
	m := mend{kind: edit.Kind, Repair: Repair{Span: edit.Span, Advice: edit.Advice, Edit: edit.Edit, Replacement: edit.Replacement}}
	// What the note says of a label may be just that its square is itself.
	if isTrivial(t, p, s.Stance) || slices.Contains(t.Tied, edit.Of) || slices.ContainsFunc(edit.Swapped, t.isTiedMatrix) {
		return m
	}
	digit := edit.Digit && s.Stance == claim.Asserted && strangers(t.Problem) == 0 && s.Span.Contains(edit.Span)
	m.telling = edit.Kind.Strong() || s.dropsPrior(edit) || s.isImplied(t, edit) || (edit.Uneven || digit) && !t.hasUnknownFunction() && t.Left.Size()+t.Right.Size() > 2*tiny
	stays := func(name string) bool { return p.Left.Mentions(name) || p.Right.Mentions(name) }
	stray := slices.ContainsFunc(expr.Free(t.Left, t.Right), func(name string) bool { return s.IsStray(name) && !stays(name) })
	size := t.Left.Size() + t.Right.Size()
	// That one known symbol for another makes it hold for every value of a third shows that the third hides nothing.
	swapsKnown := len(edit.Swapped) > 0 && size > 2*tiny && !slices.ContainsFunc(edit.Swapped, func(name string) bool { return slices.Contains(t.Unsettled, name) })
	hides := func(name string) bool {
		return stays(name) && !(swapsKnown && p.Left.Mentions(name) && p.Right.Mentions(name) && !slices.Contains(t.Tied, name))
	}
	m.settles = s.held == nil && t.Whole && !t.opaque && (size > tiny && !slices.ContainsFunc(t.Unsettled, hides) || stray && size > 5*tiny)
	return m
}

// isTiedMatrix reports whether words say more of a matrix than was read, so that it may well stand for another.
func (t *trial) isTiedMatrix(name string) bool {
	return slices.Contains(t.Tied, name) && t.typed.Symbols[name].Kind == expr.Matrix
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
