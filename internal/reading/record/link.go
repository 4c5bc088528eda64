package record

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// A Thread is what recording keeps from one link of a chain to the next.
type Thread struct {
	// Tie is how the last side relates to the subject.
	Tie claim.Relation
	// broken is set once they are no longer equal, and hasLaw once the chain has given a density its law.
	broken, hasLaw bool
}

// A link is a step while it is recorded.
type link struct {
	*step.Step
	*Thread
	left, right, subject *expr.Expr
}

// Link records what a step says.
func (r *Recorder) Link(s *step.Step, thread *Thread) {
	l := link{s, thread, s.Left.Expr(), s.Right.Expr(), s.Chain.Subject.Expr()}
	if relation := s.Relation(); relation != claim.Equal {
		thread.Tie = relation
	}
	if (l.left == nil || l.right == nil) && s.Role != role.Step {
		r.leaveUnread(s.Span, "", slices.Concat(namesIn(s.Left), namesIn(s.Right))...)
	}
	switch s.Role {
	case role.Declaration:
		r.declareBy(s)
		l.broken = l.broken || s.Sign.Kind != tex.In
	case role.Passage:
		l.broken = true
	case role.Remark, role.Comparison:
		if l.broken = true; s.Previous == nil && s.Mood != lexicon.Disclaimed {
			r.tie(l.left, s.Span)
		}
		if s.Sign.Kind == tex.OtherSign {
			r.leaveUnread(s.Span, "", slices.Concat(namesIn(s.Left), namesIn(s.Right))...)
		}
	case role.Condition:
		r.assume(l)
		if claim.DensityIn(l.left) != nil && s.Previous == nil && s.Mood == lexicon.Chosen {
			r.give(l, l.left, l.right, r.stated(r.General(), s.Span), true)
		}
		r.recordChance(l)
	case role.Assignment:
		r.give(l, l.left, l.right, r.special(s), true)
	case role.Definition:
		r.give(l, l.left, l.right, r.originOfDefinition(l), true)
		r.recordChance(l)
	case role.Naming:
		r.give(l, l.right, l.left, r.stated(r.General(), s.Span), true)
	default:
		r.recordClaim(l)
	}
	// In "x = A = y" and "a = b = 1", the subject takes the later values too.
	switch {
	case s.Previous == nil || l.broken || s.Role == role.Step || s.Role == role.Declaration || s.Role == role.Naming:
	case s.Role != role.Assignment:
		r.give(l, l.subject, l.right, r.concluded(s), false)
	case s.Previous.Role == role.Definition:
		r.give(l, l.subject, l.right, r.special(s), true)
	}
}

func namesIn(s step.Side) []string {
	if e := s.Expr(); e != nil {
		return expr.Free(e)
	}
	return s.Letters
}

func (r *Recorder) special(s *step.Step) fact.Origin {
	if completesModel(s) {
		return r.supposed(r.Enclosed(), s.Span, lexicon.Chosen)
	}
	return r.supposed(r.Supposing(s.Mood), s.Span, s.Mood)
}

// completesModel reports whether a display gives a first form to a parameter of the law that its own sentence states.
func completesModel(s *step.Step) bool {
	left, right := s.Left.Expr(), s.Right.Expr()
	return s.Display && left != nil && right != nil && right.Size() > 3 && !right.IsConstant() && left.Named() && len(s.View.Definitions(left.Name)) == 0 &&
		slices.ContainsFunc(s.View.Laws(), func(l *fact.Law) bool { return l.Sentence == s.View.Sentence && l.Value.Mentions(left.Name) })
}

// concluded returns the origin of a result. What a theorem concludes is for its proof to show, and not to rest on.
func (r *Recorder) concluded(s *step.Step) fact.Origin {
	o := r.stated(r.Concluding(), s.Span)
	if s.Genre == lexicon.Theorem {
		o.Footing = fact.Guessed
	} else if s.Conditional {
		o.Footing = fact.Brief
	}
	return o
}

// originOfDefinition keeps the solution of an equation to its section: elsewhere the unknown is free again.
func (r *Recorder) originOfDefinition(l link) fact.Origin {
	head := claim.HeadOf(l.left)
	if head == nil {
		return r.stated(r.General(), l.Span)
	}
	name := symbol.Of(head.Name)
	solves := head.Op == expr.Sym && l.Mood != lexicon.Explained && l.Mood != lexicon.Defined && name.Variable() == name && name.Sub == "" &&
		slices.ContainsFunc(l.Antecedents(), func(c *fact.Condition) bool { return c.Left.Mentions(head.Name) || c.Right.Mentions(head.Name) })
	_, declared := l.View.Declared(head.Name)
	switch {
	case solves || l.Mood == lexicon.Supposed:
		return r.special(l.Step)
	case l.Conditional && l.Mood == lexicon.Concluded:
		return r.concluded(l.Step)
	case l.Mood == lexicon.Chosen && declared && l.right != nil && l.right.Op == expr.Sym:
		return r.supposed(r.InCase(), l.Span, l.Mood)
	case l.Mood == lexicon.Chosen && declared:
		return r.stated(r.InCase(), l.Span)
	}
	return r.stated(r.General(), l.Span)
}

func (r *Recorder) recordClaim(l link) {
	if l.SetsToZero() || l.WritesOutZero() {
		l.broken = true
		r.pass(l)
		return
	}
	if l.Role == role.Restatement && r.InList() && claim.DensityIn(l.left) == nil && l.BringsNewSymbols() {
		r.Supposing(lexicon.Chosen)
	}
	if !l.broken && !l.subject.IsConstant() {
		r.give(l, l.subject, l.right, r.concluded(l.Step), false)
	}
	if l.Previous != nil && claim.DensityIn(l.left) != nil {
		r.give(l, l.left, l.right, r.concluded(l.Step), false)
	}
	r.recordChance(l)
	if l.Previous == nil || l.right.IsConstant() || l.subject.IsConstant() {
		r.pass(l)
	}
}

// assume records a standing condition.
func (r *Recorder) assume(l link) {
	h, ok := l.hypothesis()
	origin := r.special(l.Step)
	if ok && !r.declareProperty(l, h, origin) {
		r.Ledger.Add(&fact.Condition{Origin: origin, Hypothesis: h, Standing: true})
	}
	if ok && h.Relation == claim.Equal && !h.Left.IsConstant() && !l.SetsToZero() {
		r.Ledger.Add(&fact.Value{Origin: origin, Head: h.Left, Body: h.Right})
	}
}

// pass records an equation that the next ones may follow from.
func (r *Recorder) pass(l link) {
	h, ok := l.hypothesis()
	if ok && l.Relation() == claim.Equal && !r.declareProperty(l, h, r.supposed(r.Concluding(), l.Span, l.Mood)) {
		r.Ledger.Add(&fact.Condition{Origin: r.concluded(l.Step), Hypothesis: h})
	}
}

// declareProperty records QᵀQ = I and its kin as a trait of a free symbol.
func (r *Recorder) declareProperty(l link, h claim.Hypothesis, origin fact.Origin) bool {
	subject, traits := lexicon.PropertyStated(h.Left, h.Right)
	if traits == 0 || h.Relation != claim.Equal || len(l.View.Definitions(subject.Name)) > 0 {
		return false
	}
	r.Ledger.Add(&fact.Declaration{Origin: origin, Name: subject.Name, Symbol: expr.Symbol{Traits: traits}})
	return true
}

func (l link) hypothesis() (claim.Hypothesis, bool) {
	if l.left == nil || l.right == nil || claim.DensityIn(l.left) != nil {
		return claim.Hypothesis{}, false
	}
	h := claim.Hypothesis{Left: l.left, Right: l.right}
	if l.Compares() {
		h.Left, h.Right, h.Relation = step.Ordered(l.left, l.right, l.Sign.Kind)
	}
	return h, true
}
