package reading

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/prose"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

func (r *reader) lowerSide(n *tex.Node, left bool) step.Side {
	if n == nil {
		return step.Side{Err: &source.Error{Message: "syntax: a relation lacks one of its sides"}}
	}
	s := step.Side{Span: n.Span, Err: n.Err}
	n.Walk(func(part *tex.Node) { s.Braced = s.Braced || part.Kind == tex.Fence && part.Text == `\{` })
	n.Walk(func(part *tex.Node) {
		s.Percent = s.Percent || part.Is(`\%`)
		s.Unranged = s.Unranged || part.Kind == tex.Row && slices.ContainsFunc(part.Args, func(a *tex.Node) bool { return a.Is(`\sum`) })
	})
	if s.Err == nil {
		context := r.Notation
		context.Left = left
		s.Variants, s.Err = r.vocabulary.Side(n, context)
	}
	for i, v := range s.Variants {
		s.Variants[i].Expr, s.Loose = withoutConst(r.byConvention(v.Expr))
	}
	if s.Err != nil {
		s.Letters = lettersIn(n)
	}
	return s
}

// maxLetters bounds the symbols of one unread side that are kept.
const maxLetters = 24

func lettersIn(side *tex.Node) (letters []string) {
	side.Walk(func(n *tex.Node) {
		kind := n.Base().Kind
		if len(letters) < maxLetters && (kind == tex.Letter || kind == tex.Accent) && n.Sup == nil && !slices.Contains(letters, n.String()) {
			letters = append(letters, n.String())
		}
	})
	return letters
}

// withoutConst takes each "const" out of e, and says how it entered.
func withoutConst(e *expr.Expr) (*expr.Expr, claim.Relation) {
	if !e.Has(expr.Const) {
		return e, claim.Equal
	}
	isConst := func(a *expr.Expr) bool { return a.Op == expr.Const || a.Op == expr.Neg && a.Args[0].Op == expr.Const }
	relation := claim.UpToConstant
	if e.Op == expr.Mul && slices.ContainsFunc(e.Args, isConst) || e.Any(func(n *expr.Expr) bool { return n.Is(expr.Exp) && n.Has(expr.Const) }) {
		relation = claim.Proportional
	}
	if isConst(e) {
		return &expr.Expr{Op: expr.Num, Value: expr.Int(0).Value, Span: e.Span}, relation
	}
	return e.Rewrite(func(n *expr.Expr) *expr.Expr {
		if n.Op != expr.Add && n.Op != expr.Mul || !slices.ContainsFunc(n.Args, isConst) {
			return n
		}
		return n.Without(isConst)
	}), relation
}

// maxSubject is the longest side, in bytes, that prose may be describing.
const maxSubject = 200

// glance reads as much of a statement as the cues need.
func (r *reader) glance(t prose.Token) *cue.Math {
	s := t.Statement
	m := &cue.Math{Display: t.Display, Span: s.Span, Relates: len(s.Signs) > 0}
	m.Declares = m.Relates && slices.Contains([]tex.SignKind{tex.In, tex.Less, tex.LessEq, tex.Greater, tex.GreaterEq}, s.Signs[0].Kind)
	for _, n := range s.Sides[:min(2, len(s.Sides))] {
		if n == nil || n.Span.End-n.Span.Start > maxSubject {
			break
		}
		// In 0 < λ < 1 the subject comes second.
		if m.Subject = r.lowerSide(n, true).Expr(); !m.Declares || !m.Subject.IsConstant() {
			break
		}
	}
	if m.Declares && s.Signs[0].Kind == tex.In && s.Sides[1] != nil {
		if space := r.lowerSide(s.Sides[1], false).Expr(); space != nil {
			symbol, _ := cue.SymbolIn(space)
			m.Kind = symbol.Kind
		}
	}
	return m
}
