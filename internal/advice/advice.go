// Package advice finds the directives that get unchecked steps verified.
//
// A quick look proposes them. Each count comes from a check of the note with the directive in place.
package advice

import (
	"context"
	"errors"
	"slices"

	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/verdict"
)

// maxTrials is how many directives are tried on one note, since each costs a check of what it touches.
const maxTrials = 4

// A Trial is a note with one directive put in.
type Trial struct {
	Words string
	Edit  note.Edit
	// Before is the step before which it stands.
	Before *report.Step
	// Verified holds the steps, as they were, that are verified only now.
	Verified []*report.Step
	// Outcome is the verdict that the step then has.
	Outcome verdict.Verdict
	// Harms is set if a step has lost its pass, or become a finding.
	Harms bool
}

var errMisplaced = errors.New("the directive is not understood at that place")

// Try checks a note, which has its document, with a directive before one of its steps.
func Try(ctx context.Context, c *report.Course, n *report.Note, before *report.Step, words string) (Trial, error) {
	edit, ok := n.Document.Directive(before.Span.Start, words)
	if !ok {
		return Trial{}, errMisplaced
	}
	data, err := n.Document.Patch(edit)
	if err != nil {
		return Trial{}, err
	}
	after, err := report.CheckData(ctx, c, n.File, data)
	if err != nil {
		return Trial{}, err
	}
	if len(after.Steps) != len(n.Steps) || len(after.Problems) > len(n.Problems) {
		return Trial{}, errMisplaced
	}
	t := Trial{Words: words, Edit: edit, Before: before}
	for i, was := range n.Steps {
		now := after.Steps[i]
		if was == before {
			t.Outcome = now.Verdict
		}
		if was.Open() && now.Verified() {
			t.Verified = append(t.Verified, was)
		}
		t.Harms = t.Harms || was.Verified() && !now.Verified() || now.Verdict.IsFlagged() && !was.Verdict.IsFlagged()
	}
	return t, nil
}

// A candidate is a directive, with the steps that it may help.
type candidate struct {
	words string
	// formula is the one that it applies to, or zero if it holds on.
	formula source.Span
	steps   []*report.Step
}

// Trials returns the directives that get some of the wanted steps verified and cost no other its verdict, the best first.
func Trials(ctx context.Context, c *report.Course, n *report.Note, wanted func(*report.Step) bool) (trials []Trial) {
	var candidates []*candidate
	for i, read := range n.AsRead() {
		s := n.Steps[i]
		if s.Verdict != verdict.Unchecked || !s.Open() || !wanted(s) || ctx.Err() != nil {
			continue
		}
		for _, p := range promising(read, s) {
			at := slices.IndexFunc(candidates, func(c *candidate) bool { return c.words == p.words && c.formula == p.formula })
			if at < 0 {
				at, candidates = len(candidates), append(candidates, &candidate{words: p.words, formula: p.formula})
			}
			candidates[at].steps = append(candidates[at].steps, s)
		}
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return len(b.steps) - len(a.steps) })
	helped, tried := map[*report.Step]bool{}, 0
	for _, candidate := range candidates {
		if tried == maxTrials || !slices.ContainsFunc(candidate.steps, func(s *report.Step) bool { return !helped[s] }) {
			continue
		}
		tried++
		if t, err := Try(ctx, c, n, candidate.steps[0], candidate.words); err == nil && !t.Harms && slices.ContainsFunc(t.Verified, wanted) {
			trials = append(trials, t)
			for _, s := range t.Verified {
				helped[s] = true
			}
		}
	}
	slices.SortStableFunc(trials, func(a, b Trial) int { return len(b.Verified) - len(a.Verified) })
	return trials
}

// On returns the advice on a note, and gives each directive to the step before which it belongs. It suits report.Options.
func On(ctx context.Context, c *report.Course, n *report.Note) (advice []report.Advice) {
	for _, t := range Trials(ctx, c, n, func(*report.Step) bool { return true }) {
		if t.Before.Directive == "" && t.Outcome.IsVerified() {
			t.Before.Suggest(n.Document, t.Words)
		}
		advice = append(advice, report.Advice{Directive: n.Document.Comment(t.Words), File: n.File, Place: t.Before.Place, Steps: len(t.Verified)})
	}
	return advice
}

// Suggest gives a step that has no directive the best that gets it verified, if there is one.
func Suggest(ctx context.Context, c *report.Course, n *report.Note, s *report.Step) {
	if s.Directive != "" {
		return
	}
	if trials := Trials(ctx, c, n, func(other *report.Step) bool { return other == s }); len(trials) > 0 {
		s.Suggest(n.Document, trials[0].Words)
	}
}
