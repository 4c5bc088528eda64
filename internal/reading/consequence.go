package reading

import (
	"regexp"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/scope"
	"github.com/mathvet/mathvet/internal/tex"
)

// antecedents returns the equations just before, which this one may follow from.
func (s *step) antecedents() []*scope.Condition {
	var found []*scope.Condition
	for _, c := range s.view.Equations() {
		if c.Sentence < s.view.Sentence-nearby || len(found) == 2 {
			break
		}
		if c.Time <= s.chain.time && !c.Left.HasChance() && !(c.Left.Has(expr.Deriv) && !role.IsConstant(c.Right)) {
			found = append(found, c)
		}
	}
	return found
}

// consequences reads an equation as following from one just before, or from a vanishing gradient.
func (s *step) consequences() []question {
	left, right := s.left.expr(), s.right.expr()
	// A value by cases gathers several equations, and follows from none alone.
	if left.HasChance() || right.Has(expr.Cases) || s.mood == cue.Defined || s.sign.Kind == tex.Defines {
		return nil
	}
	var premises []claim.Hypothesis
	for _, c := range s.antecedents() {
		// An earlier form of the same left side is a question of its own.
		if !expr.Equal(c.Left, left) || s.role != role.Restatement || slices.ContainsFunc(expr.Free(left), c.Right.Mentions) {
			premises = append(premises, c.Hypothesis)
		}
	}
	stated := len(premises)
	if h, ok := s.stationarity(); ok {
		premises = append(premises, h)
	}
	var qs []question
	solved := define(left, right, s.span)
	for i, h := range premises {
		h = withEstimates(h, left, right)
		base := question{Reading: claim.Reading{Against: h.Span, Derived: true, Stationary: i == stated, Central: i == 0 || i == len(premises)-1}}
		smooth := !base.Stationary || !hasKink(h.Left)
		base.Central = base.Central && smooth
		shared := slices.DeleteFunc(expr.Free(left, right), func(name string) bool { return !h.Left.Mentions(name) && !h.Right.Mentions(name) })
		if solved != nil && solved.Head.Op == expr.Sym && slices.Contains(shared, solved.Head.Name) && !right.Mentions(solved.Head.Name) {
			q := base
			q.Left, q.Right, q.Definitions = h.Left, h.Right, []claim.Definition{*solved}
			q.main, h.Unknowns = i == 0, []string{solved.Head.Name}
			concluded := s.mood == cue.Concluded && (s.joint >= tex.Implies || base.Stationary) && smooth
			q.Whole = concluded && len(premises) == 1 && len(shared) > 2 && len(shared) == len(expr.Free(left, right)) && len(shared) == len(expr.Free(h.Left, h.Right))
			qs = append(qs, q)
		} else if s.role == role.Definition || len(shared) == 0 {
			continue
		} else {
			for _, sides := range [][2]*expr.Expr{{left, right}, {right, left}} {
				q := base
				q.Left, q.Right = expr.Minus(h.Left, h.Right), expr.Minus(sides[0], sides[1])
				q.Central = false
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
func (s *step) stationarity() (claim.Hypothesis, bool) {
	if !s.near(cue.Stationary | cue.Optimum) {
		return claim.Hypothesis{}, false
	}
	names := expr.Free(s.left.expr(), s.right.expr())
	if head := headOf(s.left.expr()); head != nil {
		names = []string{head.Name}
	}
	for _, v := range s.view.Results() {
		if v.Section < s.view.Section-1 {
			break
		}
		variable := variableOf(v.Head)
		if variable != "" && slices.ContainsFunc(names, func(name string) bool { return name == variable || stemOf(name) == variable }) {
			return claim.Hypothesis{Left: v.Body, Right: expr.Int(0), Span: v.Span}, true
		}
	}
	// With no gradient written out, it is that of the last function of this variable.
	if v := s.view.LastFunction(); v != nil && v.Section == s.view.Section && len(v.Head.Args) == 1 && len(names) == 1 &&
		(names[0] != stemOf(names[0]) || s.topics.Has(cue.Stationary)) {
		if variable := v.Head.Args[0]; variable.Op == expr.Sym && variable.Name == stemOf(names[0]) {
			return claim.Hypothesis{Left: expr.Bind(expr.Deriv, variable, v.Body, variable), Right: expr.Int(0), Span: v.Span}, true
		}
	}
	return claim.Hypothesis{}, false
}

// hasKink reports whether e may have its optimum where it has no gradient.
func hasKink(e *expr.Expr) bool {
	return e.Any(func(n *expr.Expr) bool {
		return n.Is(expr.Abs) || n.Is(expr.Bars) || n.Is(expr.Larger) || n.Is(expr.Norm) && len(n.Args) > 1
	})
}

// variableOf returns the symbol at which a first derivative is taken, or "".
func variableOf(e *expr.Expr) string {
	if e.Op == expr.Div {
		e = e.Args[0]
	}
	if e.Op == expr.Deriv && e.Args[0].Op != expr.Deriv && e.Args[1].Op == expr.Sym {
		return e.Args[1].Name
	}
	return ""
}

// estimateMarks matches what turns the name of a variable into that of its best value.
var estimateMarks = regexp.MustCompile(`\\(?:hat|widehat|tilde)\{(\\?[A-Za-z]+)\}|\^\{(?:\*|\\star|\\ast)\}|_\{(?:\*|\\star|\\(?:mathrm|text)\{[A-Za-z]+\}|ML|MLE|MAP)\}`)

// stemOf returns w for ŵ, w* and w_ML.
func stemOf(name string) string { return estimateMarks.ReplaceAllString(name, "$1") }

// withEstimates rewrites an equation in w as one in ŵ, if the claim speaks of ŵ alone.
func withEstimates(h claim.Hypothesis, claimed ...*expr.Expr) claim.Hypothesis {
	names := expr.Free(claimed...)
	estimates := map[string]*expr.Expr{}
	for _, name := range names {
		if stem := stemOf(name); stem != name && !slices.Contains(names, stem) && !h.Left.Mentions(name) && !h.Right.Mentions(name) {
			estimates[stem] = expr.Name(name)
		}
	}
	h.Left, h.Right = h.Left.Substitute(estimates), h.Right.Substitute(estimates)
	return h
}
