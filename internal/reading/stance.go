package reading

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/pick"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/scope"
	"github.com/mathvet/mathvet/internal/tex"
)

// premises says why a relation in each role is given.
var premises = map[role.Role]string{
	role.Remark:      "an assignment or a remark",
	role.Declaration: "a declaration",
	role.Definition:  "a definition",
	role.Naming:      "a definition",
	role.Assignment:  "a special value, which opens a case",
	role.Condition:   "an assumption",
	role.Passage:     "the limit that is taken",
	role.Restatement: "a new value for its left side",
	role.Equation:    "a premise or condition",
	role.Step:        "a condition",
	role.Comparison:  "a premise or condition",
}

func (s *step) claim() claim.Claim {
	c := claim.Claim{Span: s.span, Sign: s.sign.Span, Heading: s.heading, Rule: s.rule, Previous: -1, Implied: s.joint >= tex.Implies, Reason: premises[s.role]}
	if s.previous != nil && !s.previous.hidden {
		c.Previous = s.previous.index
	}
	err := s.left.err
	if err == nil {
		err = s.right.err
	}
	switch {
	case s.skip != "":
		c.Stance, c.Cause, c.Reason = claim.Unread, "skipped", s.skip
	case s.given:
		c.Rule, c.Reason = "given by directive", "a directive says so"
	case err != nil && (isFault(err) || s.claims() || s.role == role.Definition):
		c.Stance, c.Reason = claim.Unread, err.Message
		c.Cause, _, _ = strings.Cut(err.Message, ": ")
	case err == nil && (s.claims() || s.role == role.Definition || s.mayBeResult()):
		c.Stance, c.Wavering, c.Readings, c.Shaky = s.stance(), s.wavering(), s.readings, s.view.Shaky
	}
	return c
}

func (s *step) claims() bool {
	return slices.Contains([]role.Role{role.Restatement, role.Equation, role.Step, role.Comparison}, s.role)
}

// mayBeResult reports whether what was taken for an assumption is long enough to be a result that the prose disguises.
func (s *step) mayBeResult() bool {
	const long = 8
	left, right := s.left.expr(), s.right.expr()
	return (s.role == role.Condition || s.role == role.Assignment && s.display && len(s.earlierForms(left)) > 0) && s.sign.Kind == tex.Equals && s.skip == "" && !role.IsConstant(right) && left.Size()+right.Size() > long
}

// stance says how far the note commits itself to a relation that it does not plainly assume.
func (s *step) stance() claim.Stance {
	left, right := s.left.expr(), s.right.expr()
	switch {
	case s.wrong:
		return claim.Denied
	case s.claimed:
		return claim.Asserted
	case s.topics.Has(cue.Mistake):
		return claim.Quoted
	case s.topics.Has(cue.OtherArithmetic) && s.role != role.Definition && role.IsConstant(left):
		return claim.Expected
	case s.role == role.Definition && s.solves():
		return claim.Asserted
	case role.IsConstant(left) && role.IsConstant(right) && !s.mood.Assumes() && !s.compares() && !s.setsToZero() && left.Op != expr.Num && (left.Size() > 3 || !right.IsInt(0)):
		return claim.Asserted
	case s.role == role.Definition || s.role == role.Condition || s.role == role.Assignment || s.setsToZero() || s.mood.Assumes() && role.IsConstant(right):
		return claim.Tentative
	case s.bare:
		return claim.Expected
	case s.role == role.Step && (s.implies || role.IsConstant(s.chain.subject.expr())):
		return claim.Expected
	case s.role == role.Step:
		return claim.Asserted
	case s.role == role.Comparison:
		return s.stanceOfComparison()
	case isExpansion(left, right):
		return claim.Asserted
	case s.role == role.Restatement && s.bringsNewSymbols(), s.role == role.Equation && densityIn(left) != nil && s.mood != cue.Concluded && !s.balanced():
		return claim.Tentative
	case s.role == role.Restatement:
		return s.stanceOfRestatement()
	case isPolynomialCondition(left, right) && s.isUnconstrained(left):
		return claim.Tentative
	case s.differentiatesKnown() && !s.implies && s.mood != cue.Defined:
		return claim.Asserted
	case isTrait(left, right) && (!s.display && s.mood != cue.Concluded || !s.settled(left)), s.implies || s.mood == cue.Defined || s.mood == cue.Explained:
		return claim.Tentative
	case s.near(cue.Stationary|cue.Optimum) && left.Op != expr.Call && left.Op != expr.Deriv && !s.balanced():
		return claim.Tentative
	case s.mood == cue.Concluded || s.settled(left, right) || s.balanced():
		return claim.Asserted
	}
	return claim.Tentative
}

// stanceOfRestatement is wary of the letters that notes use again and again: a function's name, or a symbol set to a number.
func (s *step) stanceOfRestatement() claim.Stance {
	const near = 6
	left, right := s.left.expr(), s.right.expr()
	forms, head := s.earlierForms(left), headOf(left)
	switch {
	case len(forms) == 0:
		return claim.Asserted
	case role.IsConstant(forms[0].Body) && !role.IsConstant(right),
		role.IsConstant(right) && (s.mood != cue.Concluded || forms[0].Sentence < s.view.Sentence-near), s.implies && right.Op == expr.Distribution:
		return claim.Tentative
	case role.IsConstant(right) && s.isWorkedOut(forms[0]):
	case s.view.IsRemote(forms[0].Place), role.IsConstant(right):
		return claim.Expected
	case head != nil && head.Op == expr.Call && !(s.display && (s.mood == cue.Concluded || forms[0].Sentence >= s.view.Sentence-near && forms[0].Sentence < s.view.Sentence)):
		return claim.Expected
	case !s.keepsSymbols(forms, pick.If(left.Has(expr.Call), 3, 2)):
		return claim.Expected
	}
	return claim.Asserted
}

// isWorkedOut reports whether the sentence itself gives a number to every symbol of an earlier form.
func (s *step) isWorkedOut(form *scope.Value) bool {
	names := expr.Free(form.Body)
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool {
		values := s.view.Definitions(name)
		return len(values) == 0 || values[0].Sentence != s.view.Sentence || !role.IsConstant(values[0].Body)
	})
}

// keepsSymbols reports whether a restatement depends on just the symbols of an earlier form, and on some at least.
// One that has lost a symbol may be a special case that only words give, and a short one a new example.
func (s *step) keepsSymbols(forms []*scope.Value, least int) bool {
	return slices.ContainsFunc(forms, func(v *scope.Value) bool {
		p := s.view.Gather(claim.Problem{Left: v.Body, Right: s.right.expr()}, scope.Choice{Define: latest(s.view, s.subjectName())})
		old, now := freeSymbols(p, p.Left), freeSymbols(p, p.Right)
		// A special value that is in force, a constant or a model accounts for what is lost.
		explained := s.relation() != claim.Equal || v.Relation != claim.Equal || v.Body.HasChance() ||
			slices.ContainsFunc(p.Definitions, func(d claim.Definition) bool {
				values := s.view.Definitions(d.Head.Name)
				return len(values) > 0 && values[0].Case != nil && values[0].Paragraph == s.view.Paragraph
			})
		return len(old) >= least && within(now, old) && (explained || within(old, now))
	})
}

// freeSymbols returns the names that e depends on in p, and that p does not define.
func freeSymbols(p claim.Problem, e *expr.Expr) []string {
	return slices.DeleteFunc(p.Reached(e), func(name string) bool {
		return slices.ContainsFunc(p.Definitions, func(d claim.Definition) bool { return d.Head.Name == name })
	})
}

func within(names, of []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(of, name) })
}

func (s *step) stanceOfComparison() claim.Stance {
	switch {
	case !s.compares():
		return claim.Asserted
	case s.sign.Kind == tex.NotEqual:
		return claim.Tentative
	case s.quantified():
		return claim.Asserted
	case s.display || s.mood == cue.Concluded:
		return claim.Expected
	}
	return claim.Tentative
}

// quantified reports whether the sentence itself introduces every symbol of the link: "for all real a and b".
func (s *step) quantified() bool {
	return !slices.ContainsFunc(expr.Free(s.left.expr(), s.right.expr()), func(name string) bool {
		d, ok := s.view.Declared(name)
		return !ok || d.Sentence != s.view.Sentence
	})
}

// solves reports whether a definition is put forward as the solution of an equation that has just its symbols.
func (s *step) solves() bool {
	return slices.ContainsFunc(s.consequences(), func(q question) bool { return q.Whole })
}

// differentiatesKnown reports whether a display gives the derivative of a function defined just before or in this section, in that function's symbols.
func (s *step) differentiatesKnown() bool {
	left := s.left.expr()
	if !s.display || left.Op != expr.Deriv {
		return false
	}
	p := s.view.Gather(claim.Problem{Left: left, Right: s.right.expr()}, scope.Choice{Define: latest(s.view, "")})
	values := s.view.Definitions(left.Args[0].Name)
	return len(values) > 0 && (values[0].Sentence >= s.view.Sentence-nearby || values[0].Section == s.view.Section && len(values) == 1) && within(freeSymbols(p, p.Right), freeSymbols(p, p.Left))
}

// isPolynomialCondition reports whether a sum of products of symbols is set to a number, as an equation to be solved is.
func isPolynomialCondition(left, right *expr.Expr) bool {
	return left.Op == expr.Add && role.IsConstant(right) && !left.Any(func(e *expr.Expr) bool {
		return !slices.Contains([]expr.Op{expr.Add, expr.Neg, expr.Mul, expr.Pow, expr.Sym, expr.Num}, e.Op)
	})
}

func (s *step) isUnconstrained(e *expr.Expr) bool {
	return !slices.ContainsFunc(expr.Free(e), func(name string) bool { return len(s.view.Definitions(name)) > 0 })
}

func isTrait(left, right *expr.Expr) bool {
	_, traits := traitOf(left, right)
	return traits != 0
}

// balanced reports whether an equation has no unknown to solve for: its sides are long and depend on the same symbols,
// or it gives a probability or a moment in the symbols of the model just stated.
func (s *step) balanced() bool {
	const long = 12
	p := s.view.Gather(claim.Problem{Left: s.left.expr(), Right: s.right.expr()}, scope.Choice{Define: latest(s.view, ""), Without: scope.Key(s.left.expr())})
	free := func(e *expr.Expr) []string {
		return slices.DeleteFunc(freeSymbols(p, e), func(name string) bool { return slices.Contains(p.Counts(), name) })
	}
	left, right := free(p.Left), free(p.Right)
	if p.Left.HasChance() && !p.Right.HasChance() {
		return len(right) > 1 && within(right, left) && !slices.ContainsFunc(s.view.Laws(), func(l *scope.Law) bool { return s.view.IsRemote(l.Place) })
	}
	return s.display && p.Left.Size()+p.Right.Size() > long && within(left, right) && within(right, left)
}

// settled reports whether every symbol in exprs is declared or defined, so that none is an unknown to solve for.
func (s *step) settled(exprs ...*expr.Expr) bool {
	return !slices.ContainsFunc(expr.Free(exprs...), func(name string) bool {
		return !declared(s.view, name) && len(s.view.Definitions(name)) == 0
	})
}

// bringsNewSymbols reports whether a restatement has a free symbol that no earlier form depends on.
func (s *step) bringsNewSymbols() bool {
	left, right := s.left.expr(), s.right.expr()
	if right == nil {
		return false
	}
	earlier := []*expr.Expr{left}
	for _, v := range s.view.Forms(left) {
		if v.Body != nil {
			earlier = append(earlier, v.Body)
		}
	}
	if slices.ContainsFunc(earlier[1:], (*expr.Expr).HasChance) {
		return false
	}
	p := s.view.Gather(claim.Problem{Left: expr.New(expr.Tuple, earlier...), Right: left}, scope.Choice{Define: latest(s.view, "")})
	known := namesIn(p)
	p = s.view.Gather(claim.Problem{Left: right, Right: right}, scope.Choice{Define: latest(s.view, "")})
	return slices.ContainsFunc(freeIn(p), func(name string) bool { return !slices.Contains(known, name) })
}
