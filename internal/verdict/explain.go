package verdict

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/tex"
	"github.com/mathvet/mathvet/internal/world"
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

func explainUnjudged(f *Finding, s *step.Step) {
	switch {
	case s.Force == step.Unread:
		f.Verdict, f.Cause, f.Reason = Unchecked, s.Fault.Cause, s.Fault.Reason
	case s.Given:
		f.Verdict, f.Rule, f.Reason = Given, "given by directive", "a directive says so"
	default:
		f.Verdict, f.Reason = Given, premises[s.Role]
	}
}

// conclude passes what was found through the gate, and words the verdict.
func (c *checker) conclude(f *Finding, q *inquiry, p *pass, charged *charge) {
	force := q.Force
	if force == step.Asserted && !charged.isConfirmed() && q.isFirstWord() {
		force = step.Mentioned
	}
	switch f.Verdict = gate(force, p, charged); {
	case force == step.Denied && f.Verdict == Refuted:
		f.Route, f.Cause, f.Reason = markedWrong.Name, markedWrong.Cause, "a directive says that this is wrong, but it holds"
		c.show(f, p.trial, nil)
	case force == step.Denied && f.Verdict == Tested:
		f.Cause, f.Reason = "marked wrong", "it fails, as a directive says that it must"
		c.show(f, charged.trial, nil)
	case f.Verdict.IsVerified():
		c.explainPass(f, p)
	case f.Verdict.IsFlagged():
		c.explainCharge(f, q, charged)
	case q.Fault.Cause != "":
		f.Verdict, f.Cause, f.Reason = gate(step.Unread, nil, nil), q.Fault.Cause, q.Fault.Reason
	case force == step.Quoted:
		f.Cause, f.Reason, f.Directive = "quoted", "the sentence suggests that it may be wrong on purpose", "wrong"
	case f.Verdict == Given:
		f.Cause, f.Reason = "taken as given", premises[q.Role]
	default:
		c.explainUnchecked(f, q)
	}
}

// isFirstWord reports whether the step is the first to give its left side a value, and so a premise unless it can be checked.
func (q *inquiry) isFirstWord() bool {
	undetermined := q.first(func(t *trial) bool { return t.undetermined }) != nil && q.first(func(t *trial) bool { return t.Outcome == judge.Fails && !t.Partial && t.Ask != world.Matches }) == nil
	return q.Role == role.Definition || undetermined && q.Previous == nil
}

// supposition words an open fact, with its place.
func (c *checker) supposition(f fact.Fact) string {
	if at := f.From().At; !at.IsZero() {
		return f.String() + " (" + c.line(at) + ")"
	}
	return worded(f)
}

// worded states a fact, with its place if that is in another note.
func worded(f fact.Fact) string {
	if elsewhere := f.From().Elsewhere; elsewhere != "" {
		return f.String() + " (" + elsewhere + ")"
	}
	return f.String()
}

func (c *checker) explainPass(f *Finding, p *pass) {
	if f.Cause, f.Reason, f.Gaps = "holds", "it held on every random instance", p.Gaps; f.Verdict == Proved {
		f.Reason = "it holds for every size"
	}
	if len(p.Wrt) > 0 {
		f.Reason += ", as a function of " + expr.UnicodeNames(p.Wrt)
	}
	if p.Ask == world.Matches {
		f.Reason += ", against " + p.Called
	}
	if !p.Against.IsZero() {
		f.Reason += ", given " + c.line(p.Against)
	}
	if guess := p.Guess(); guess != nil || len(p.open) > 0 && p.open[0].From().At != p.Against || len(p.open) > 0 && p.Against.IsZero() {
		if guess == nil {
			guess = p.open[0]
		}
		f.Cause, f.Reason = "holds on a guess", f.Reason+", supposing that "+c.supposition(guess)
		if _, missing := guess.(unless); missing {
			f.Missing, f.Directive = guess.String(), guess.Directive()
		}
	}
	c.show(f, p.trial, p.open)
	for _, use := range p.proof.Uses {
		f.Facts = append(f.Facts, Fact{Text: use, Used: true})
	}
}

var failures = map[claim.Relation]string{
	claim.Equal:        "the two sides differ",
	claim.UpToConstant: "the two sides differ by more than a constant",
	claim.Proportional: "the two sides are not proportional",
	claim.Rounded:      "the two sides differ by more than rounding",
	claim.Approx:       "the leading terms of the two sides differ",
	claim.Tends:        "this is not the limit",
	claim.Less:         "the inequality can fail",
	claim.LessEq:       "the inequality can fail",
	claim.NotEqual:     "the two sides can be equal",
}

func (c *checker) explainCharge(f *Finding, q *inquiry, charged *charge) {
	t := charged.trial
	c.show(f, t, charged.open)
	switch f.Route, f.Cause = charged.route.Name, charged.route.Cause; {
	case t.clash != nil:
		f.Reason = "the shapes do not fit: " + t.clash.Message()
	case t.undefined:
		f.Reason = "the right side has no value on any instance"
	case t.Ask == world.Matches:
		f.Reason = "this differs from " + t.Called
		if !t.Against.IsZero() {
			f.Reason += " (" + c.line(t.Against) + ")"
		}
	case charged.route == detour:
		f.Reason = "the right side differs from the sides before and after it, which agree"
	case !t.Against.IsZero():
		f.Reason = "this does not follow from " + c.line(t.Against)
	default:
		f.Reason = failures[t.Relation]
	}
	if t.clash == nil && !t.undefined {
		result := c.memory.Decide(t.judged)
		f.Witness, f.Gaps, f.Difference, f.Condition = result.Witness, result.Gaps, difference(t.judged), condition(t.Problem)
	}
	for _, m := range charged.mends {
		f.Repairs = append(f.Repairs, Repair{
			Span: m.Span, Advice: m.Advice, Edit: m.Edit.Edit, Replacement: m.Replacement, Proved: m.proved,
			Sure: f.Verdict == Refuted && len(charged.mends) == 1 && q.Span.Contains(m.Span),
		})
	}
	if x := q.excuse; x != nil && (x.Customary || !x.barred) {
		f.Missing, f.Directive = x.String(), x.Directive()
	}
	if f.Verdict == Doubtful {
		f.doubt, f.Directive = c.doubtOf(charged)
		f.Reason += f.doubt
	}
}

// doubtOf words the open fact that keeps a finding from being refuted, and returns the directive that would settle it.
func (c *checker) doubtOf(charged *charge) (clause, directive string) {
	if len(charged.open) == 0 {
		return ", but it may differ on purpose", "given"
	}
	doubt := charged.open[0]
	switch doubt.(type) {
	case unless:
		clause = ", unless "
	case aside:
		clause = ", but "
	default:
		clause = ", supposing that "
	}
	return clause + c.supposition(doubt), cmp.Or(doubt.Directive(), "given")
}

func condition(p claim.Problem) string {
	switch p.Relation {
	case claim.UpToConstant:
		return "the two sides must differ by a constant in " + expr.UnicodeNames(p.Wrt)
	case claim.Proportional:
		return "the ratio of the two sides must be constant in " + expr.UnicodeNames(p.Wrt)
	case claim.Less, claim.LessEq:
		return "the left side must be the lesser in " + p.String()
	}
	return ""
}

func (c *checker) explainUnchecked(f *Finding, q *inquiry) {
	// That a lesser world fails says little if a fuller one could not be tried.
	t, failed := q.first(func(t *trial) bool { return t.Central && t.Exhausted || t.Edge }), q.failure()
	if t == nil && failed == nil {
		t = q.first(func(t *trial) bool { return t.Reason != "" })
	} else if t == nil && (failed.Partial || failed.Ask == world.Matches) {
		t = q.first(func(t *trial) bool { return t.Reason != "" && t.Central })
	}
	switch {
	case q.held != nil && q.held.Guess() != nil && (t == nil || !t.Edge):
		f.Cause, f.Reason = "holds on a far-fetched reading", "it does not hold as read, but would supposing that "+q.held.Guess().String()
		c.show(f, q.held, nil)
	case t != nil:
		f.Reason = t.Reason
		f.Cause, _, _ = strings.Cut(t.Reason, ": ")
		c.show(f, t, nil)
	case failed != nil:
		c.explainFailure(f, q, failed)
	case len(q.trials) == 0:
		f.Cause, f.Reason = "no variable or limit", "the note does not say which variable, or which limit, is meant"
	case q.Sign.Kind != tex.Approx:
		f.Cause, f.Reason = "does not follow from what is known", "it does not follow from what was read, but may be a condition or rest on something unsaid"
	default:
		f.Cause, f.Reason = "approximation", "it is not exact, and the note names no limit in which it would be"
	}
}

// explainFailure words a failure for which there is no evidence of a slip.
func (c *checker) explainFailure(f *Finding, q *inquiry, t *trial) {
	c.show(f, t, nil)
	f.Cause = "does not follow from what is known"
	unknown := slices.DeleteFunc(t.Free(), func(name string) bool { return t.isIntroduced(name) && t.unread(name) == nil })
	switch {
	case t.clash != nil:
		f.Cause, f.Reason = "shapes unclear", "the shapes could not be made to fit: "+t.clash.Message()
	case q.excuse != nil:
		f.Reason, f.Missing, f.Directive = "it holds if "+q.excuse.String()+", which the note does not say", q.excuse.String(), q.excuse.Directive()
	case t.opaque:
		f.Cause, f.Reason = "no stated distribution", "it rests on a distribution or an integral that the note does not give"
	case len(unknown) > 0:
		f.Reason = "it does not hold for arbitrary " + expr.UnicodeNames(unknown) + "; something about them is not known"
	default:
		f.Reason = "it does not follow from what was read, but may be a condition or rest on something unsaid"
	}
}
