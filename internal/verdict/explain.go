package verdict

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/algebra"
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/source"
)

// maxDifference is the length, in characters, of the longest difference worth showing.
const maxDifference = 100

// verified tries for a proof, which is the only way to the verdict proved.
func (c *checker) verified(f *Finding, e *evidence) {
	t := e.held
	result := t.Result
	if !t.opaque && !t.Ambiguous {
		result = result.Strengthened(t.judged)
	}
	f.Reason, f.Gaps = "it held on every random instance", result.Gaps
	supposing := ""
	if result.Outcome == judge.Proved {
		if shaky := neededAmong(e.Shaky(t.Problem), t.judged); shaky != nil {
			supposing = ", supposing that what " + c.line(shaky.Span) + " says holds here"
		} else {
			f.Verdict, f.Reason = Proved, "it holds for every size"
		}
	}
	if len(t.Wrt) > 0 {
		f.Reason += ", as a function of " + expr.UnicodeNames(t.Wrt)
	}
	if !t.Against.IsZero() {
		f.Reason += ", given " + c.line(t.Against)
	}
	f.Reason += supposing
	c.show(f, t, result.Uses)
}

// neededAmong returns a supposition that the proof of p cannot do without, or nil.
func neededAmong(suppositions []claim.Supposition, p claim.Problem) *claim.Supposition {
	for i := range suppositions {
		if judge.Decide(p.Without(suppositions[:i+1])).Outcome != judge.Proved {
			return &suppositions[i]
		}
	}
	return nil
}

func (c *checker) verifiedOnGuess(f *Finding, e *evidence) {
	f.Reason = "it held on every random instance, supposing that " + e.held.Guess
	c.show(f, e.held, nil)
}

func (c *checker) heldIfStretched(f *Finding, e *evidence) {
	f.Reason, f.Directive = "it does not hold as read, but would supposing that "+e.held.Guess, "given"
	c.show(f, e.held, nil)
}

func (c *checker) verifiedIfExcused(f *Finding, e *evidence) {
	f.Reason = "it held on every random instance, supposing that " + e.excuse.Text
	f.Missing, f.Directive = e.excuse.Text, e.excuse.Directive
	c.show(f, e.failed, nil)
}

func (c *checker) heldThoughDenied(f *Finding, e *evidence) {
	f.Reason = "a directive says that this is wrong, but it holds"
	c.show(f, e.held, nil)
}

func (c *checker) failedAsDenied(f *Finding, e *evidence) {
	f.Reason = "it fails, as a directive says that it must"
	c.show(f, e.failed, nil)
}

func (c *checker) quoted(f *Finding, _ *evidence) {
	f.Reason, f.Directive = "the sentence suggests that it may be wrong on purpose", "wrong"
}

func (c *checker) taken(f *Finding, e *evidence) { f.Reason = e.Reason }

// failedStep explains a refuted or doubtful step.
func (c *checker) failedStep(f *Finding, e *evidence) {
	t := e.failed
	c.show(f, t, nil)
	switch {
	case t.clash != nil:
		f.Reason = "the shapes do not fit: " + t.clash.Message()
	case !t.Against.IsZero():
		f.Reason = "this does not follow from " + c.line(t.Against)
	default:
		f.Reason = failures[t.Relation]
	}
	if t.clash == nil {
		result := judge.Decide(t.judged)
		f.Witness, f.Gaps, f.Difference = result.Witness, result.Gaps, difference(t.judged)
		f.Condition = condition(t.Problem)
	}
	for _, m := range e.mends {
		f.Repairs = append(f.Repairs, m.Repair)
	}
	if e.excuse != nil && (e.excuse.customary || f.Verdict == Doubtful) {
		f.Missing, f.Directive = e.excuse.Text, e.excuse.Directive
	}
	switch {
	case f.Verdict == Refuted:
	case e.excused():
		f.Reason += ", unless " + e.excuse.Text
	default:
		f.Reason, f.Directive = f.Reason+", but "+cmp.Or(e.Wavering, t.Borrowed), "given"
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

func condition(p claim.Problem) string {
	switch p.Relation {
	case claim.UpToConstant:
		return "the two sides must differ by a constant in " + expr.UnicodeNames(p.Wrt)
	case claim.Proportional:
		return "the ratio of the two sides must be constant in " + expr.UnicodeNames(p.Wrt)
	case claim.Less, claim.LessEq:
		return "the left side must be the lesser in " + read(p)
	}
	return ""
}

func (c *checker) unexplained(f *Finding, e *evidence) {
	// That a lesser reading fails says little if a fuller one could not be tried.
	if t := e.first(func(t *trial) bool { return t.Central && strings.HasPrefix(t.Reason, "limit: ") }); t != nil {
		f.Cause, f.Reason = "limit", t.Reason
		c.show(f, t, nil)
		return
	}
	t := e.failed
	c.show(f, t, nil)
	f.Directive = "given"
	switch {
	case t.clash != nil:
		f.Cause, f.Reason = "shapes unclear", "the shapes could not be made to fit: "+t.clash.Message()
	case e.excuse != nil:
		f.Reason, f.Missing, f.Directive = "it holds if "+e.excuse.Text+", which the note does not say", e.excuse.Text, e.excuse.Directive
	case t.opaque:
		f.Cause, f.Reason = "no stated distribution", "it rests on a distribution or an integral that the note does not give"
	case len(t.Unsettled) > 0:
		f.Reason = fmt.Sprintf("it does not hold for arbitrary %s; something about them is not known", expr.UnicodeNames(t.Unsettled))
	default:
		f.Reason = "it does not follow from what was read, but may be a condition or rest on something unsaid"
	}
}

func (c *checker) undecided(f *Finding, e *evidence) {
	f.Directive = "given"
	t := e.first(func(t *trial) bool { return t.Reason != "" })
	switch {
	case t != nil:
		f.Reason = t.Reason
		f.Cause, _, _ = strings.Cut(t.Reason, ": ")
		c.show(f, t, nil)
	case len(e.trials) == 0:
		f.Cause, f.Reason = "no variable or limit", "the note does not say which variable, or which limit, is meant"
		f.Directive = `wrt $x$`
		if strings.Contains(e.Rule, "limit") {
			f.Directive = `as $N \to \infty$`
		}
	default:
		f.Cause, f.Reason = "approximation", "it is not exact, and the note names no limit in which it would be"
	}
}

// show records how a trial read the claim.
func (c *checker) show(f *Finding, t *trial, uses []string) {
	f.Against, f.Read = t.Against, read(t.Problem)
	if t.Grade == claim.Plain && t.Guess != "" {
		f.Facts = append(f.Facts, Fact{Text: t.Guess, Guessed: true})
	}
	add := func(text string, span source.Span, guessed bool) {
		f.Facts = append(f.Facts, Fact{Text: text, Span: span, Guessed: guessed})
	}
	exprs := []*expr.Expr{t.Left, t.Right}
	for _, d := range t.Definitions {
		exprs = append(exprs, d.Body)
	}
	for _, name := range expr.Free(exprs...) {
		if i := slices.IndexFunc(t.Definitions, func(d claim.Definition) bool { return d.Head.Name == name }); i >= 0 {
			d := t.Definitions[i]
			add(expr.Unicode(d.Head)+" = "+expr.Unicode(d.Body), d.Span, d.Span.IsZero())
		} else if s, ok := t.typed.Symbols[name]; ok && t.clash == nil {
			add(expr.UnicodeName(name)+" as "+shape.Describe(s), s.Source, s.ShapeGuessed || s.Guessed != 0)
		}
	}
	for _, use := range uses {
		f.Facts = append(f.Facts, Fact{Text: use, Used: true})
	}
	for _, h := range t.Hypotheses {
		add(read(claim.Problem{Left: h.Left, Right: h.Right, Relation: h.Relation}), h.Span, false)
	}
	for _, law := range t.Model.Laws {
		of := expr.Unicode(&expr.Expr{Op: expr.Prob, Name: cmp.Or(law.Name, "p"), Args: []*expr.Expr{expr.New(expr.Tuple, law.Of...), expr.New(expr.Tuple, law.Given...)}})
		add(of+" as "+expr.Unicode(law.Value), law.Span, false)
	}
}

var signs = map[claim.Relation]string{
	claim.Proportional: "∝", claim.Rounded: "≈", claim.Approx: "≈", claim.Tends: "→", claim.Less: "<", claim.LessEq: "≤", claim.NotEqual: "≠",
}

func read(p claim.Problem) string {
	text := expr.Unicode(p.Left) + " " + cmp.Or(signs[p.Relation], "=") + " " + expr.Unicode(p.Right)
	if p.Relation == claim.UpToConstant {
		text += " + const"
	}
	if len(p.Wrt) > 0 {
		text += ", in " + expr.UnicodeNames(p.Wrt)
	}
	if p.Limit != nil {
		text += ", as " + expr.UnicodeName(p.Limit.Var) + " → " + expr.Unicode(p.Limit.To)
	}
	return text
}

// difference returns left minus right, without the terms that a constant may absorb, if that is short.
func difference(p claim.Problem) string {
	if p.Relation != claim.Equal && p.Relation != claim.UpToConstant || p.Left.Op == expr.Distribution {
		return ""
	}
	shortest := ""
	unfolded, err := p.Unfold()
	for _, form := range []claim.Problem{p, unfolded} {
		terms, expandErr := algebra.Expand(expr.Minus(form.Left, form.Right), form.Symbols)
		if err != nil || expandErr != nil {
			continue
		}
		var kept []*expr.Expr
		for _, term := range terms {
			if e := term.Expr(); p.Relation == claim.Equal || slices.ContainsFunc(p.Wrt, e.Mentions) {
				kept = append(kept, e)
			}
		}
		if text := expr.Unicode(expr.Plus(kept...)); len(kept) > 0 && len([]rune(text)) <= maxDifference && (shortest == "" || len(text) < len(shortest)) {
			shortest = text
		}
	}
	return shortest
}
