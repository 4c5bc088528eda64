package world

import (
	"maps"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

const (
	// recurrenceReach and boundReach are how many steps back a recurrence, and an inequality, may stand.
	recurrenceReach = 120
	boundReach      = 24
	maxBounds       = 3
)

// withIteration adds what the analysis of an iteration rests on: its recurrences, then the classes of its functions, then the bounds just stated.
func (s poser) withIteration(q question, full World) (worlds []World) {
	if q.Ask > Restates {
		return nil
	}
	// Only a display that works something out is held to them. An inequality in passing may be a condition.
	q.Complete, q.Central = false, q.Central || q.Relation.Orders() && q.Rank == Likely && s.Display && !q.Left.IsConstant() && !q.Right.IsConstant() && s.Mood != lexicon.Required
	if recurrences := s.recurrences(full.Problem); len(recurrences) > 0 {
		q = q.assuming(recurrences)
		full = s.set(q, s.Latest(), true)
		worlds = append(worlds, full)
	}
	if w, ok := s.classified(q, full.Problem); ok {
		worlds = append(worlds, w)
	}
	if !q.Relation.Orders() {
		return worlds
	}
	if bounds := s.bounds(full.Problem); len(bounds) > 0 {
		q = q.assuming(bounds)
		q.Against = bounds[0].At
		w := s.set(q, s.Latest(), true)
		if classified, ok := s.classified(q, w.Problem); ok {
			worlds = append(worlds, classified)
		}
		worlds = append(worlds, withPositiveCoefficients(w))
	}
	return worlds
}

func (q question) assuming(conditions []*fact.Condition) question {
	for _, c := range conditions {
		q.World = q.on(c)
		q.Hypotheses = append(slices.Clip(q.Hypotheses), c.Hypothesis)
	}
	return q
}

// hasLeft reports whether e stands in a special case that is over, and is not cited.
func (s poser) hasLeft(e *step.Step) bool {
	return !s.View.Case.Includes(e.View.Case) && !s.View.Cites(e.Span) &&
		slices.ContainsFunc(s.Ended, func(c *fact.Case) bool { return !c.Stage && e.View.Case.Includes(c) && !s.View.Case.Includes(c) })
}

// before returns the steps that were read and are meant to be right, from before this chain, newest first.
func (s poser) before(reach int) []*step.Step {
	steps, known := s.earlier[reach]
	if known {
		return steps
	}
	defer func() { s.earlier[reach] = steps }()
	for _, e := range slices.Backward(s.Earlier[max(0, len(s.Earlier)-reach):]) {
		if e.View.Time <= s.Chain.Began && e.Chain.Began != s.Chain.Began && !s.hasLeft(e) && e.Left.Expr() != nil && e.Right.Expr() != nil && e.Chain.Subject.Expr() != nil &&
			e.Skip == "" && !e.Wrong && !e.Topics.Has(lexicon.Mistake) && e.Mood != lexicon.Disclaimed {
			steps = append(steps, e)
		}
	}
	return steps
}

func stated(e *step.Step, h claim.Hypothesis) *fact.Condition {
	h.Span = e.Span
	return &fact.Condition{Origin: fact.Origin{Place: e.View.Place, At: e.Span}, Hypothesis: h}
}

// recurrences returns the last recurrence for each family of p, and for those that these bring in, unless p has it already.
func (s poser) recurrences(p claim.Problem) (found []*fact.Condition) {
	if !p.Any(func(e *expr.Expr) bool { return e.Op == expr.Member }) {
		return nil
	}
	names, steps := p.Free(), s.before(recurrenceReach)
	for i := 0; i < len(names); i++ {
		for _, e := range steps {
			if subject := e.Chain.Subject.Expr(); subject.Name != names[i] || e.View.Section < s.View.Section-1 || e.Chain.Tie != claim.Equal ||
				!slices.Contains([]tex.SignKind{tex.Equals, tex.Defines, tex.Assigns}, e.Sign.Kind) {
				continue
			}
			h := claim.Hypothesis{Left: e.Chain.Subject.Expr(), Right: e.Right.Expr()}
			if _, ok := h.Recurrence(); !ok || h.Right.HasChance() {
				continue
			}
			if !slices.ContainsFunc(p.Hypotheses, func(known claim.Hypothesis) bool { return known.Span == e.Span }) {
				found = append(found, stated(e, h))
				names = append(names, slices.DeleteFunc(expr.Free(h.Right), func(name string) bool { return slices.Contains(names, name) })...)
			}
			break
		}
	}
	return found
}

// unrolled sets what seems to define xₙ against the recurrence for x, whose terms may have been read as symbols of their own.
func (s poser) unrolled() []question {
	left := s.Left.Expr()
	family, ok := asFamilyMember(left)
	if !ok || s.Previous != nil || s.Sign.Kind != tex.Equals || s.Mood == lexicon.Defined || s.Mood.Assumes() {
		return nil
	}
	for _, e := range s.before(recurrenceReach) {
		head, ok := asFamilyMember(e.Chain.Subject.Expr())
		if !ok || head.Name != family.Name || e.View.Section != s.View.Section || e.Sign.Kind != tex.Equals {
			continue
		}
		sequences := []string{family.Name}
		members := func(index string) func(*expr.Expr) *expr.Expr {
			return func(n *expr.Expr) *expr.Expr {
				if m, ok := asFamilyMember(n); ok && (m.Args[0].Mentions(index) || slices.Contains(sequences, m.Name)) {
					sequences = append(sequences, m.Name)
					return m
				}
				return n
			}
		}
		h := claim.Hypothesis{Left: head, Right: e.Right.Expr().Rewrite(members(strings.Join(expr.Free(head.Args[0]), "")))}
		if _, recurs := h.Recurrence(); recurs && !h.Right.HasChance() {
			q := ask(family, s.Right.Expr().Rewrite(members("")), claim.Equal).assuming([]*fact.Condition{stated(e, h)})
			q.Complete, q.Central = false, q.Right.Mentions(family.Name) && !expr.Equal(head, family) && s.Mood == lexicon.Concluded
			return []question{q}
		}
	}
	return nil
}

// asFamilyMember returns a term of a sequence as a member of its family.
func asFamilyMember(e *expr.Expr) (*expr.Expr, bool) {
	t, isTerm := symbol.Of(e.Name).Term()
	if e.Op != expr.Sym || !isTerm {
		return e, e.Op == expr.Member && len(e.Args) == 1
	}
	place := expr.Affine{}.Plus(expr.Affine{"": 1}, int64(t.Offset))
	if t.Index != "" {
		place[t.Index] = 1
	}
	return &expr.Expr{Op: expr.Member, Name: t.Sequence.Key(), Bold: e.Bold, Args: []*expr.Expr{place.Expr()}, Span: e.Span}, true
}

// bounds returns the last inequalities of the section that are mostly about the symbols of p. A chain counts from end to end.
func (s poser) bounds(p claim.Problem) (found []*fact.Condition) {
	own := expr.Free(p.Parts()...)
	for _, e := range s.before(boundReach) {
		if e.View.Section != s.View.Section && !s.View.Cites(e.Span) || e.Next != nil || len(found) == maxBounds {
			continue
		}
		h, ok := endToEnd(e)
		// What is to be shown is no premise of the steps that show it.
		isGoal := expr.Equal(h.Right, p.Right) && (expr.Equal(h.Left, p.Left) || expr.Equal(h.Left, s.Chain.Subject.Expr())) ||
			expr.Equal(h.Left, p.Left) && expr.Equal(h.Right, s.Chain.Subject.Expr()) ||
			e.Genre == lexicon.Theorem && !e.Mood.Assumes() && e.View.Passage == s.View.Passage
		if !ok || isGoal || h.Left.HasChance() || h.Right.HasChance() || slices.ContainsFunc(p.Hypotheses, func(known claim.Hypothesis) bool { return known.Span == e.Span }) {
			continue
		}
		names := expr.Free(h.Left, h.Right)
		if shared := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !slices.Contains(own, name) }); 2*len(shared) >= len(names) && len(shared) > 0 {
			found = append(found, stated(e, h))
		}
	}
	return found
}

// endToEnd returns what the chain that ends with e says of its first and last side, if that is an inequality.
func endToEnd(e *step.Step) (h claim.Hypothesis, ok bool) {
	// In 0 < η ≤ 1/L the first link is a declaration, and the second the bound.
	if e.Previous != nil && e.Previous.Role == role.Declaration && e.Role == role.Comparison && e.Compares() {
		h.Left, h.Right, h.Relation = step.Ordered(e.Left.Expr(), e.Right.Expr(), e.Sign.Kind)
		return h, h.Relation.Orders()
	}
	for link := e; link != nil; link = link.Previous {
		if link.Sign.Kind == tex.Equals {
			continue
		}
		less, more, relation := step.Ordered(e.Chain.Subject.Expr(), e.Right.Expr(), link.Sign.Kind)
		if !relation.Orders() || link.Role == role.Declaration || ok && less != h.Left {
			return h, false
		}
		h, ok = claim.Hypothesis{Left: less, Right: more, Relation: relation}, true
	}
	return h, ok
}

// classified returns q with what the prose says of the functions that p calls and does not define, if it says anything.
func (s poser) classified(q question, p claim.Problem) (World, bool) {
	var parts []*expr.Expr
	for _, stated := range s.Classes {
		c := stated.Class
		calls := p.Any(func(e *expr.Expr) bool { return e.Op == expr.Call && e.Name == c.Name })
		bounds := c.Strong != nil && c.Smooth != nil && expr.Within(expr.Free(c.Strong, c.Smooth), p.Free())
		if p.Defines(c.Name) || stated.Section < s.View.Section-1 || !calls && !bounds {
			continue
		}
		if q.World = q.on(stated.Sense); !calls {
			q.Hypotheses = append(slices.Clip(q.Hypotheses), claim.Hypothesis{Left: c.Strong, Right: c.Smooth, Relation: claim.LessEq})
		} else if c.Form < claim.Affine {
			c.Optimiser, c.Optimum = starred(p, c.Name)
		}
		if c.Optimiser != nil || c.Optimum != nil {
			best := fact.Guess("a star marks the optimum of " + expr.UnicodeName(c.Name))
			best.Likeliest = true
			q.World = q.on(best)
		}
		q.Classes, parts = append(slices.Clip(q.Classes), c), append(parts, c.Parts()...)
	}
	if len(q.Classes) == 0 {
		return World{}, false
	}
	// An equation that says nothing makes the definitions of the constants part of the problem.
	own := len(q.Hypotheses)
	q.Hypotheses = append(slices.Clip(q.Hypotheses), claim.Hypothesis{Left: expr.New(expr.Tuple, parts...), Right: expr.Int(0), Relation: claim.NotEqual})
	w := s.set(q, s.Latest(), true)
	w.Hypotheses = slices.Delete(w.Hypotheses, own, own+1)
	if q.Relation.Orders() {
		w = withPositiveCoefficients(w)
	}
	return w, true
}

// starred returns the x* that a function is taken at or compared with, and its f*. Either may be nil.
func starred(p claim.Problem, function string) (optimiser, optimum *expr.Expr) {
	var letters []string
	p.Any(func(e *expr.Expr) bool {
		if e.Op == expr.Call && e.Name == function {
			e.Args[len(e.Args)-1].Walk(func(n *expr.Expr) bool {
				letters = append(letters, symbol.Of(n.Name).Base)
				return n.Op != expr.Member
			})
		} else if e.Op == expr.Deriv && e.Args[0].Name == function {
			letters = append(letters, symbol.Of(e.Args[1].Name).Base)
		}
		return false
	})
	for _, name := range p.Free() {
		n := symbol.Of(name)
		switch isStar := slices.Contains([]string{"*", `\star`}, n.Sup+n.Sub) && p.Any(func(e *expr.Expr) bool { return e.Op == expr.Sym && e.Name == name }); {
		case isStar && n.Base == function:
			optimum = expr.Name(name)
		case isStar && optimiser == nil && slices.Contains(letters, n.Base):
			optimiser = expr.Name(name)
		}
	}
	return optimiser, optimum
}

// withPositiveCoefficients takes the Greek letters that only scale terms for positive, as step sizes and moduli are.
func withPositiveCoefficients(w World) World {
	var scales, others []string
	for _, part := range w.Exprs() {
		part.Walk(func(e *expr.Expr) bool {
			for i, a := range e.Args {
				switch {
				case a.Op != expr.Sym && a.Op != expr.Member:
				case e.Op == expr.Mul && i < len(e.Args)-1 || e.Op == expr.Div:
					scales = append(scales, a.Name)
				case a.Bold || e.Op == expr.Call || e.Op == expr.Transpose || e.Is(expr.Norm) || e.Is(expr.Inner):
					others = append(others, a.Name)
				}
			}
			return true
		})
	}
	w.Symbols = maps.Clone(w.Symbols)
	var names []string
	for _, name := range w.Free() {
		n, stated := symbol.Of(name), w.Symbols[name]
		if n.IsGreek() && !n.IsCapital() && slices.Contains(scales, name) && !slices.Contains(others, name) && stated.Traits|stated.Lacks == 0 && stated.Kind <= expr.Scalar {
			stated.Traits = expr.Positive
			w.Symbols[name], names = stated, append(names, name)
		}
	}
	if len(names) == 0 {
		return w
	}
	positive := fact.Guess(expr.UnicodeNames(names) + " > 0")
	positive.Likeliest = true
	return w.on(positive)
}
