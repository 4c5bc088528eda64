// Package fix applies the repairs that leave no room for doubt. It works on bytes and writes no file.
package fix

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/verdict"
)

// A Checker checks one version of a note, and keeps its document.
type Checker func(ctx context.Context, data []byte) (*report.Note, error)

// A Result is a note after its repairs.
type Result struct {
	Data []byte
	// Applied holds the steps that were repaired, each as it stood before.
	Applied []*report.Step
	Refused []Refusal
}

// A Refusal says why a refuted step was left as it is.
type Refusal struct {
	Step   *report.Step
	Reason error
}

var (
	errNoRepair   = errors.New("no single edit repairs it")
	errUnwritable = errors.New("the repair cannot be written at that place, as when the term comes from a macro")
	errElsewhere  = errors.New("the step that fails stands elsewhere, and only the author knows which of the two is meant")
	errNoBetter   = errors.New("the note checks no better with the repair")
)

// Note repairs one step at a time, and checks the note again after each, since one slip can hide another.
func Note(ctx context.Context, data []byte, check Checker) (Result, error) {
	current, err := check(ctx, data)
	if err != nil {
		return Result{}, err
	}
	result := Result{Data: data}
	// Each repair leaves fewer steps refuted, so the restarts come to an end.
	for i := 0; i < len(current.Steps); i++ {
		s := current.Steps[i]
		if s.Verdict != verdict.Refuted {
			continue
		}
		patched, next, err := attempt(ctx, current, s, check)
		switch {
		case ctx.Err() != nil:
			return Result{}, ctx.Err()
		case err != nil:
			result.Refused = append(result.Refused, Refusal{s, err})
		default:
			result = Result{Data: patched, Applied: append(result.Applied, s)}
			current, i = next, -1
		}
	}
	slices.SortStableFunc(result.Applied, func(a, b *report.Step) int { return a.Span.Start - b.Span.Start })
	return result, nil
}

func attempt(ctx context.Context, before *report.Note, s *report.Step, check Checker) ([]byte, *report.Note, error) {
	switch {
	case len(s.Repairs) == 0:
		return nil, nil, errNoRepair
	case len(s.Repairs) > 1:
		return nil, nil, fmt.Errorf("%d different edits repair it, and only the author knows which is meant", len(s.Repairs))
	case !s.Repairs[0].Sure:
		return nil, nil, errElsewhere
	case s.Repairs[0].Edit.Span.IsZero():
		return nil, nil, errUnwritable
	}
	patched, err := before.Document.Patch(s.Repairs[0].Edit.Span, s.Repairs[0].Replacement)
	if err != nil {
		return nil, nil, err
	}
	after, err := check(ctx, patched)
	if err != nil {
		return nil, nil, err
	}
	if !better(report.Summarize(before), report.Summarize(after)) {
		return nil, nil, errNoBetter
	}
	return patched, after, nil
}

// better requires a gain in verified steps, or an edit that only made a formula unreadable would pass.
func better(before, after report.Summary) bool {
	return after.Refuted < before.Refuted && after.Verified() > before.Verified() &&
		after.Doubtful <= before.Doubtful && after.Problems <= before.Problems
}
