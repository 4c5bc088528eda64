package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/repair"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/world"
)

// tiny is the size up to which one edit makes almost anything true: Aᵀ = A, Q⁻¹ = Qᵀ.
const tiny = 6

// A mend is an edit under which a failed step holds.
type mend struct {
	repair.Edit
	mended claim.Problem
	proved bool
	// route is nil if the edit is no evidence of a slip in itself.
	route *Route
}

// A form is what routeOf asks of a trial, whatever the edit.
type form struct {
	work                                       int
	universal, aboutCounts, hasUnknownFunction bool
	calls                                      []source.Span
}

// routeOf says what an edit would show, if the problem p that it makes of t were to hold.
func (c *checker) routeOf(t *trial, edit repair.Edit, p claim.Problem) *Route {
	if t.form == nil {
		t.form = &form{t.work(t.Problem), t.Complete && t.step.Previous == nil && t.isUniversal(), t.isAboutCounts(), slices.ContainsFunc(t.Free(), t.isUnknownFunction), t.unknownCalls()}
	}
	work, asserted := min(t.work(p), t.form.work), t.step.Force == step.Asserted
	if t.Ask == world.Restates && edit.Uneven && edit.Renames {
		work += substituted(p)
	} else if t.Ask != world.Restates && (edit.Kind.Strong() || work > tiny/2 && t.form.universal) {
		work += substituted(p) / 2
	}
	restated := t.Ask == world.Restates || t.step.Role == role.Restatement
	switch {
	case t.undefined:
		return undefined
	case t.Ask == world.Matches:
		return t.matchedRoute(edit)
	case edit.Kind == repair.Dimension:
		if t.step.Span.Contains(edit.Span) && t.Complete && !t.opaque {
			return dimension
		}
		return nil
	case t.Ask == world.AsWritten && t.Left.IsConstant() && t.Right.IsConstant() && edit.Kind == repair.Sign && t.Left.Size()+t.Right.Size() > 3*tiny:
		return arithmetic
	case restated && (t.Left.Has(expr.Cases) != t.Right.Has(expr.Cases) || spelledOut(t.Left, t.Problem).Op == expr.Call):
		return nil
	case (t.Relation == claim.Tends || t.Left.Op == expr.Limit) && t.Right.IsConstant():
		// Much tends to zero.
		return nil
	case t.dropsPrior(edit), t.form.aboutCounts && t.step.Span.Contains(edit.Span) && expr.Within(edit.About, t.Counts()):
		return oneEdit
	case t.Ask == world.AsWritten && t.step.Previous == nil && t.step.IsRuleOfProbability() && edit.Kind == repair.Symbol && edit.About == nil && p.Left.Size()+p.Right.Size() == t.Left.Size()+t.Right.Size():
		return rule
	case p.Left.IsChance() && edit.Kind.Strong() && t.Complete && asserted && t.isInSentence(edit):
		return miscopied
	case p.Left.HasChance() && p.Right.IsConstant(), p.Left.IsChance() && (p.Right.Size() <= tiny/2 || p.Left.Op == expr.Prob && t.Ask == world.AsWritten && t.step.Mood != lexicon.Concluded && !t.step.Bare && !t.isLongPosterior(work)):
		// That is more likely the law of another model.
		return nil
	case (p.Right.IsConstant() || t.Right.IsConstant() && !edit.Kind.Strong()) && (t.Ask == world.Restates || p.Left.Has(expr.Event)):
		return nil
	case t.Ask == world.Restates && t.step.Mood == lexicon.Concluded && edit.Kind.Strong() && t.isJustDefined() && !t.isInCall(edit):
		return oneEdit
	case t.Ask == world.Restates && edit.Uneven && edit.Renames && work > tiny && work <= 2*tiny && substituted(p) > 0 && t.step.Span.Contains(edit.Span):
		return miscopied
	case work <= tiny, restated && t.Right.Size() <= tiny+1 && !t.isSpecialised() && (t.Right.Op != expr.Call || !t.Defines(t.Right.Name)):
		announced := t.step.Topics.Has(lexicon.Recall) && t.step.Display
		recalls := t.Ask == world.Restates && (edit.Kind.Strong() || edit.Uneven || edit.Digit) && (announced || !t.View.IsRecalled(t.Basis[0].From().Place))
		if asserted && (t.Left.Size()+t.Right.Size() > 2*tiny || announced && !t.Right.IsConstant() && t.Right.Size() > 2) && !t.isInCall(edit) && (recalls || t.step.Previous != nil && edit.Kind == repair.Sign) {
			return miscopied
		}
		return nil
	case t.isInCall(edit), (edit.Kind.Strong() || edit.Renames) && t.isInCondition(edit), t.isVariant(edit, restated), edit.Renames && symbol.Of(edit.About[0]).Capital() == symbol.Of(edit.About[1]).Capital() && t.opaque:
		return nil
	case edit.Kind == repair.Index && t.step.Previous == nil && !t.Any(func(e *expr.Expr) bool { return e.Op == expr.Sum || e.Op == expr.Product }):
		// One index makes almost any recurrence trivial.
		return nil
	case edit.Kind.Strong(), edit.Kind == repair.Matrix && t.followsArrow():
		return oneEdit
	case t.Relation == claim.Approx && edit.Renames:
		return nil
	case t.form.hasUnknownFunction && !(edit.Uneven && edit.About == nil && work > 3*tiny) || t.Right.IsConstant() && t.Ask != world.Solves && edit.Kind != repair.Index:
		return nil
	case t.Ask == world.Follows && (edit.Kind != repair.Symbol || !edit.Uneven || edit.About != nil), t.Ask == world.Restates && t.step.Left.Expr().Op == expr.Member && work <= 4*tiny:
		// A recurrence with other terms is another model.
		return nil
	case work+substituted(p)/2 >= 2*tiny && edit.Kind == repair.Index, work > 2*tiny && (edit.Uneven || edit.Digit && strangers(t.Problem) == 0 && t.step.Span.Contains(edit.Span)):
		return wrongSymbol
	case work > 2*tiny && !t.opaque && strangers(p) == 0 && (t.Complete && c.accountsFor(t, edit, p) || t.step.Previous != nil && edit.Renames):
		return wrongSymbol
	}
	return nil
}

// isNearMissWith reports whether an edit that is no evidence by its kind is some by its place: in a displayed result
// that has been worked out, as a solution, a derivative, a moment or an optimum is, and is too long to come out right by chance.
func (t *trial) isNearMissWith(m mend) bool {
	s := t.step
	if !s.Display || s.Force != step.Asserted || !s.Right.Expr().Span.Contains(m.Span) || t.clash != nil || t.Relation != claim.Equal || t.isInCall(m.Edit) || t.isVariant(m.Edit, t.Ask == world.Restates) {
		return false
	}
	worked := t.Ask == world.Solves || t.Ask == world.Follows && t.View.Cites(t.Against) || t.Ask <= world.Restates && (t.Left.Has(expr.Deriv, expr.ArgMin, expr.ArgMax) || t.Left.IsMoment() && t.Complete) && !m.mended.Right.IsConstant()
	// An equation that the same sentence gives leaves little room for anything unsaid.
	rearranges := t.Ask == world.Solves && m.Kind.Strong() && t.Basis[0].From().Sentence == t.View.Sentence || t.putsInACount(m.Edit)
	return worked && s.Right.Expr().Size() > 3 && (rearranges || t.work(m.mended)+substituted(m.mended) > 3*tiny)
}

// putsInACount reports whether a solution has the number of terms of a sum where its equation has a name for that sum, which is defined.
func (t *trial) putsInACount(edit repair.Edit) bool {
	return t.Ask == world.Solves && edit.Renames && t.Defines(edit.About[1]) && slices.Contains(t.Counts(), edit.About[0]) && !t.writes(edit.About[0])
}

// isLongPosterior reports whether a conditional density is worked out from several laws, at a length that no other model matches by chance.
func (t *trial) isLongPosterior(work int) bool {
	return !t.opaque && len(t.Model.Laws) > 1 && t.Left.Op == expr.Prob && len(t.Left.Args[1].Args) > 0 && len(t.Wrt) > 0 && work > 4*tiny
}

// matchedRoute says what an edit shows that makes a formula agree with a counterpart.
func (t *trial) matchedRoute(edit repair.Edit) *Route {
	// A standard form has its own name for a count, and a note may scale it or add a term.
	if t.Counterpart == world.Standard && !edit.Kind.Strong() && (edit.Factor != nil || edit.Kind == repair.Index || t.Left.Op != t.Right.Op && t.Right.Has(expr.ArgMin) || slices.ContainsFunc(edit.About, func(name string) bool { return t.Left.Mentions(name) && !t.step.Right.Expr().Mentions(name) })) {
		return nil
	}
	if !t.step.Span.Contains(edit.Span) || t.Left.Size()+t.Right.Size() <= 2*tiny || !edit.Kind.Strong() && !edit.Uneven && !edit.Digit && !(edit.Renames && t.Counterpart == world.Standard) {
		return nil
	}
	return counterparts[t.Counterpart]
}

// isJustDefined reports whether t restates what the sentence before defined in general.
func (t *trial) isJustDefined() bool {
	v, ok := t.Basis[0].(*fact.Value)
	return ok && v.Anew && v.Case == nil && v.Sentence == t.View.Sentence-1 && v.Paragraph == t.View.Paragraph && !t.step.Conditional && !v.Body.IsConstant()
}

// isInSentence reports whether an edit lies in a definition that the step's own sentence gives.
func (t *trial) isInSentence(edit repair.Edit) bool {
	return t.drawsOn(func(v *fact.Value) bool {
		return v.Sentence == t.View.Sentence && v.At.Contains(edit.Span) && v.Body.Size() > tiny
	})
}

// isInCall reports whether an edit lies among the arguments of an unknown function, which may have a symmetry.
func (t *trial) isInCall(edit repair.Edit) bool {
	return slices.ContainsFunc(t.form.calls, func(call source.Span) bool { return call != edit.Span && call.Contains(edit.Span) })
}

func (t *trial) unknownCalls() (calls []source.Span) {
	for _, part := range t.Parts() {
		part.Walk(func(e *expr.Expr) bool {
			if e.Op == expr.Call && !slices.ContainsFunc(t.Definitions, func(d claim.Definition) bool { return d.Head.Name == e.Name && len(d.Head.Args) == len(e.Args) }) {
				calls = append(calls, e.Span)
			}
			return true
		})
	}
	return calls
}

// isInCondition reports whether an edit lies in what a mean is conditioned on, where it changes only which symbols are taken as random.
func (t *trial) isInCondition(edit repair.Edit) bool {
	return t.Any(func(e *expr.Expr) bool {
		return e.IsMoment() && slices.ContainsFunc(e.Conditions().Args, func(given *expr.Expr) bool { return given.Span.Contains(edit.Span) })
	})
}

// accountsFor reports whether no special value can be what an edit stands for: its symbols are introduced, or stand nowhere else in the note.
func (c *checker) accountsFor(t *trial, edit repair.Edit, p claim.Problem) bool {
	return !slices.ContainsFunc(edit.About, func(name string) bool {
		stray := c.IsStray(name) && !symbol.Of(name).IsWord() && !p.Left.Mentions(name) && !p.Right.Mentions(name)
		return !stray && !t.Defines(name) && (!t.isIntroduced(name) || c.untold(t, name) != nil)
	}) && t.step.Ground == "" || edit.Renames && c.IsStray(edit.About[0]) && t.hasCapitalForIndex(edit.About[0])
}

// hasCapitalForIndex reports whether name is a member that the step has, but for the case of its subscript: γ_K beside γₖ.
func (t *trial) hasCapitalForIndex(name string) bool {
	n := symbol.Of(name)
	return t.Any(func(e *expr.Expr) bool {
		return e.Op == expr.Member && symbol.Of(e.Name).Base == n.Base && e.Args[0].Op == expr.Sym && e.Args[0].Name != n.Sub && symbol.Of(e.Args[0].Name).Capital().Key() == n.Sub
	})
}

// dropsPrior reports whether the sides of a link differ by a density that the note gives a law, and so is not flat.
func (t *trial) dropsPrior(edit repair.Edit) bool {
	if edit.Factor == nil || edit.Factor.Op != expr.Prob || len(edit.Factor.Args[1].Args) > 0 || t.step.Previous == nil {
		return false
	}
	return t.View.HasLaw(edit.Factor)
}

// vouchesFor reports whether a mend shows that a fact which is only recalled still holds.
func (t *trial) vouchesFor(f fact.Fact, m mend) bool { return t.View.IsOnlyRecalled(f) && t.isLong(m) }

// isLong reports whether a mended step does more algebra than comes out right by chance.
func (t *trial) isLong(m mend) bool {
	return m.Kind.Strong() && t.work(m.mended)+substituted(m.mended)/2 > 4*tiny
}

// restsOn returns the open facts that a mend needs, and the unread ones that could stand in for it.
func (c *checker) restsOn(t *trial, m mend) (open []fact.Fact) {
	context := t.Context
	context.Problem = m.mended
	stands := func(without []fact.Fact) bool {
		c.budget = centralBudget
		_, ok := c.mends(context.Without(without...).Problem, t, t.step.Usage.Wide)
		return ok
	}
	unsure := keep(t.Facts, func(f fact.Fact) bool { return !t.View.IsSure(f) && !t.vouchesFor(f, m) })
	if len(unsure) > 0 && !stands(unsure) {
		if f := needed(keep(unsure, func(f fact.Fact) bool { return !c.isSure(f, t) }), stands); f != nil {
			open = append(open, f)
		}
	}
	if m.Renames && symbol.Of(m.About[0]).DiffersInTypeface(symbol.Of(m.About[1])) {
		return append(open, likely{fact.Guess("a typeface was left off")})
	}
	if i := slices.IndexFunc(t.Facts, t.isMomentOfAnotherModel); i >= 0 {
		open = append(open, likely{t.Facts[i]})
	}
	if m.Renames && (!m.Uneven || slices.ContainsFunc(m.About, t.hasValueAside)) && !c.accountsFor(t, m.Edit, m.mended) {
		same := fact.Guess("the two symbols stand for the same thing")
		// A slip of the hand changes a script or a letter's case, or leaves a symbol that stands nowhere else.
		if a, b := symbol.Of(m.About[0]), symbol.Of(m.About[1]); t.work(m.mended) <= 3*tiny && !m.Uneven && !c.IsStray(m.About[0]) && a.Capital() != b.Capital() {
			return append(open, likely{same})
		}
		return append(open, unless{same})
	}
	if t.Any(func(e *expr.Expr) bool { return e.Is(expr.Indicator) }) && m.Kind != repair.Sign && m.Kind != repair.Factor {
		open = append(open, likely{fact.Guess("the values of a label are limited")})
	}
	if m.Kind == repair.Symbol && m.About == nil && m.Factor == nil && t.opaque && m.route != rule {
		open = append(open, unless{fact.Guess("a symmetry that is not stated makes the two the same")})
	}
	if !m.Kind.Strong() && t.Ask == world.Restates && slices.ContainsFunc(m.About, t.isLabel) {
		open = append(open, likely{fact.Guess("a label is coded in another way here")})
	} else if !m.Kind.Strong() && t.Ask == world.Restates && !t.step.Span.Contains(m.Span) && !t.isSpecialised() {
		open = append(open, aside{fact.Guess("the left side may have a new meaning here")})
	}
	if before := t.step.Previous; before != nil && m.Kind == repair.Sign && c.addsLittle(before) {
		open = append(open, aside{fact.Guess("the link before it draws on a fact that was not read")})
	}
	// Whatever is unread may be why a step holds with the earlier formulas as they stand.
	names, elsewhere := m.About, !t.step.Span.Contains(m.Span) && !t.Against.Contains(m.Span)
	if elsewhere {
		names = t.Free()
	}
	for _, name := range names {
		if u := t.unread(name); u != nil && (mayStandIn(t.typed.Symbols[name], m.Edit) || elsewhere && !t.typed.Symbols[name].Traits.Has(expr.Definite)) {
			if elsewhere && !t.isLong(m) || t.Left.Size()+t.Right.Size() <= tiny+1 && t.typed.Symbols[name].Kind == expr.Matrix {
				return append(open, likely{u})
			}
			return append(open, aside{u})
		}
	}
	return open
}

// isMomentOfAnotherModel reports whether f, from another passage, names a moment of a variable that has been defined anew since.
func (t *trial) isMomentOfAnotherModel(f fact.Fact) bool {
	v, ok := f.(*fact.Value)
	return ok && v.Body.IsMoment() && t.View.IsRecalled(v.Place) && slices.ContainsFunc(expr.Free(v.Body.Args[0]), func(name string) bool {
		values := t.View.Definitions(name)
		return len(values) > 0 && values[0].Time > v.Time && values[0].Passage != v.Passage
	})
}

// hasValueAside reports whether the note gives a symbol a form that t does not use.
func (t *trial) hasValueAside(name string) bool {
	return !t.Defines(name) && len(t.View.Forms(expr.Name(name))) > 0
}

func (t *trial) isLabel(name string) bool {
	_, ok := t.step.Labels[symbol.Of(name).Base]
	return ok
}

// addsLittle reports whether a link that was not verified only adds a term or so, which may then be zero.
func (c *checker) addsLittle(s *step.Step) bool {
	at := c.stepAt(s.Sign.Span)
	return at >= 0 && !c.findings[at].Verdict.IsVerified() && s.Role == role.Step && s.Force != step.Unread &&
		s.Right.Expr().Size() > s.Left.Expr().Size() && changed(s.Left.Expr(), s.Right.Expr()) <= 3*tiny
}

// mayStandIn reports whether some property of a symbol could do what an edit does.
// A special value would have changed the symbol wherever it stands, and a covariance is no involution.
func mayStandIn(s expr.Symbol, edit repair.Edit) bool {
	switch {
	case s.Traits&(expr.Definite|expr.Positive) != 0:
		return !edit.Kind.Strong() && !edit.Uneven
	case s.Kind == expr.Matrix:
		return edit.Kind != repair.Symbol || !edit.Uneven
	}
	return edit.Kind == repair.Power && len(edit.About) == 1 && edit.OnSymbol || !edit.Kind.Strong() && !edit.Uneven
}
