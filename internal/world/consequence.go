package world

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// A premise is an equation that a step may follow from.
type premise struct {
	claim.Hypothesis
	from       fact.Fact
	stationary bool
}

// isToBeProved reports whether c is what the theorem concludes, and the step is in its proof.
func (s poser) isToBeProved(c *fact.Condition) bool {
	return c.Footing == fact.Guessed && c.Passage == s.View.Passage && s.Genre == lexicon.Proof
}

func (s poser) premises() (premises []premise) {
	left := s.Left.Expr()
	for _, c := range s.Antecedents() {
		// An earlier form of the same left side is a question of its own.
		if !s.isToBeProved(c) && (!expr.Equal(c.Left, left) || s.Role != role.Restatement || slices.ContainsFunc(expr.Free(left), c.Right.Mentions)) {
			premises = append(premises, premise{c.Hypothesis, c, s.Near(lexicon.Stationary|lexicon.Optimum) && (c.Left.IsZero() || c.Right.IsZero())})
		}
	}
	if p, ok := s.stationarity(); ok {
		premises = append(premises, p)
	}
	return premises
}

// consequences reads an equation as following from one just before, or from a vanishing gradient.
func (s poser) consequences() (qs []question) {
	left, right := s.Left.Expr(), s.Right.Expr()
	// A value by cases gathers several equations, and follows from none alone.
	if left.HasChance() || right.Has(expr.Cases) || s.Mood == lexicon.Defined || s.Sign.Kind == tex.Defines {
		return nil
	}
	premises, solved := s.premises(), claim.Define(left, right, s.Span)
	for i, p := range premises {
		h := withEstimates(p.Hypothesis, left, right)
		base := question{World: World{Basis: []fact.Fact{p.from}, Ask: Follows, Against: h.Span, Stationary: p.stationary}}
		base.Central = (i == 0 || i == len(premises)-1 || p.stationary) && !(p.stationary && hasKink(h.Left))
		shared := slices.DeleteFunc(expr.Free(left, right), func(name string) bool { return !h.Left.Mentions(name) && !h.Right.Mentions(name) })
		switch {
		case solved != nil && solved.Head.Op != expr.Call && slices.Contains(shared, solved.Head.Name) && !right.Mentions(solved.Head.Name):
			q := base
			q.Ask, q.Left, q.Right, q.Definitions = Solves, h.Left, h.Right, []claim.Definition{*solved}
			q.main, h.Unknowns = i == 0, []string{solved.Head.Name}
			q.Complete = base.Central && (s.Joint >= tex.Implies || p.stationary) && len(premises) == 1 && len(shared) > 2 && len(shared) == len(expr.Free(left, right))
			qs = append(qs, q)
		case s.Role == role.Definition || len(shared) == 0:
			continue
		default:
			for _, sides := range [][2]*expr.Expr{{left, right}, {right, left}} {
				q := base
				q.Left, q.Right, q.Central = expr.Minus(h.Left, h.Right), expr.Minus(sides[0], sides[1]), false
				qs = append(qs, q)
			}
		}
		q := base
		q.Left, q.Right, q.Hypotheses = left, right, []claim.Hypothesis{h}
		q.Central = q.Central && len(h.Unknowns) == 0
		qs = append(qs, q)
	}
	return qs
}

// stationarity returns "the last gradient is zero", where the prose speaks of that or of an optimum.
func (s poser) stationarity() (premise, bool) {
	announced := s.Near(lexicon.Stationary | lexicon.Optimum)
	if !announced && !s.givesEstimate() {
		return premise{}, false
	}
	vanishing := func(gradient *expr.Expr, v *fact.Value) premise {
		return premise{claim.Hypothesis{Left: gradient, Right: expr.Int(0), Span: v.At}, v, true}
	}
	names := expr.Free(s.Left.Expr(), s.Right.Expr())
	if head := claim.HeadOf(s.Left.Expr()); head != nil {
		names = []string{head.Name}
	}
	for _, v := range s.View.Results() {
		if v.Section < s.View.Section-1 || !announced && v.Section < s.View.Section {
			break
		}
		if variable := variableOf(v.Head); variable != "" && slices.ContainsFunc(names, func(name string) bool { return name == variable || variableNamed(name) == variable }) {
			return vanishing(v.Body, v), true
		}
	}
	// With no gradient written out, it is that of the objective at hand.
	if announced && len(names) == 1 && (names[0] != variableNamed(names[0]) || s.Topics.Has(lexicon.Stationary)) {
		if gradient, v := s.gradientIn(variableNamed(names[0])); v != nil && v.Section == s.View.Section {
			return vanishing(gradient, v), true
		}
	}
	if c := s.flatSide(); c != nil {
		return premise{c.Hypothesis, c, true}, true
	}
	if c := s.conditionOnEstimate(); c != nil {
		return premise{c.Hypothesis, c, true}, true
	}
	return premise{}, false
}

// flatSide returns "the side that the last display ends with is flat in s", where a sentence concludes that its optimum is at s = …, or nil.
func (s poser) flatSide() *fact.Condition {
	left, before := s.Left.Expr(), s.before(1)
	if left.Op != expr.Sym || !s.Topics.Has(lexicon.Optimum) || s.Mood != lexicon.Concluded || len(before) == 0 || !before[0].Display || before[0].View.Section != s.View.Section {
		return nil
	}
	objective, variable := before[0].Right.Expr(), expr.Name(variableNamed(left.Name))
	if !objective.Mentions(variable.Name) || objective.Any(isHard) || objective.Has(expr.Call) || s.Right.Expr().IsConstant() {
		return nil
	}
	flat := stated(before[0], claim.Hypothesis{Left: expr.Bind(expr.Deriv, variable, objective, variable), Right: expr.Int(0)})
	// The words may mean another objective.
	flat.Footing = fact.Guessed
	return flat
}

// givesEstimate reports whether a display gives ŵ, w* or wⁿᵉʷ a value that is free of w.
func (s poser) givesEstimate() bool {
	left := s.Left.Expr()
	if !s.Display || left.Op != expr.Sym && left.Op != expr.Member || s.Mood.Assumes() || symbol.Of(left.Name).Accent == "tilde" {
		return false
	}
	variable := variableNamed(left.Name)
	return variable != left.Name && !s.Right.Expr().Mentions(variable) && len(s.View.Forms(left)) == 0
}

// conditionOnEstimate returns the last equation of the section that sets to zero something in the variable of an estimate, or nil.
func (s poser) conditionOnEstimate() *fact.Condition {
	if !s.givesEstimate() {
		return nil
	}
	for _, c := range s.View.Equations() {
		if c.Section == s.View.Section && c.Time <= s.Chain.Began && c.Right.IsZero() && c.Left.Mentions(variableNamed(s.Left.Expr().Name)) && !c.Left.HasChance() {
			return c
		}
	}
	return nil
}

// hasKink reports whether e may have its optimum where it has no gradient.
func hasKink(e *expr.Expr) bool {
	return e.Any(func(n *expr.Expr) bool {
		return n.Is(expr.Abs) || n.Is(expr.Bars) || n.Is(expr.Larger) || n.Is(expr.Norm) && len(n.Args) > 1
	})
}

// variableOf returns the symbol or family at which a first derivative is taken, or "".
func variableOf(e *expr.Expr) string {
	if e.Op == expr.Div {
		e = e.Args[0]
	}
	if e.Op == expr.Deriv && e.Args[0].Op != expr.Deriv && (e.Args[1].Op == expr.Sym || e.Args[1].Op == expr.Member) {
		return e.Args[1].Name
	}
	return ""
}

// variableNamed returns w for ŵ, w* and w_ML.
func variableNamed(name string) string { return symbol.Of(name).Variable().Key() }

// withEstimates rewrites an equation in w as one in ŵ, if the claim speaks of ŵ alone.
func withEstimates(h claim.Hypothesis, claimed ...*expr.Expr) claim.Hypothesis {
	names := expr.Free(claimed...)
	estimates := map[string]*expr.Expr{}
	for _, name := range names {
		if variable := variableNamed(name); variable != name && !slices.Contains(names, variable) && !h.Left.Mentions(name) && !h.Right.Mentions(name) {
			estimates[variable] = expr.Name(name)
		}
	}
	rename := func(e *expr.Expr) *expr.Expr {
		return e.Substitute(estimates).Rewrite(func(n *expr.Expr) *expr.Expr {
			if estimate := estimates[n.Name]; estimate != nil && n.Op == expr.Member && claimed[0].Op == expr.Member && claimed[0].Name == estimate.Name && !e.Has(expr.Deriv) {
				return claimed[0].With(n.Args...)
			}
			return n
		})
	}
	h.Left, h.Right = rename(h.Left), rename(h.Right)
	return h
}
