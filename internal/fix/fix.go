// Package fix applies the repairs that leave no room for doubt. It works on bytes and writes no file.
package fix

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/mathvet/mathvet/internal/note"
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

// Note repairs what it can, and goes on with what a check then finds, since one slip can hide another.
func Note(ctx context.Context, data []byte, check Checker) (Result, error) {
	current, err := check(ctx, data)
	if err != nil {
		return Result{}, err
	}
	f := fixer{check: check, current: current, Result: Result{Data: data}}
	// Each round but the last leaves fewer steps refuted, so they come to an end.
	for applied := -1; applied < len(f.Applied); {
		applied, f.Refused = len(f.Applied), nil
		var sure []int
		for i, s := range f.current.Steps {
			if s.Verdict != verdict.Refuted {
				continue
			}
			if err := objection(s); err != nil {
				f.Refused = append(f.Refused, Refusal{s, err})
			} else {
				sure = append(sure, i)
			}
		}
		if f.repair(ctx, sure); ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
	}
	slices.SortStableFunc(f.Applied, func(a, b *report.Step) int { return a.Span.Start - b.Span.Start })
	slices.SortStableFunc(f.Refused, func(a, b Refusal) int { return a.Step.Span.Start - b.Step.Span.Start })
	return f.Result, nil
}

// objection says why the repair of a refuted step is not even tried, if so.
func objection(s *report.Step) error {
	switch {
	case len(s.Repairs) == 0:
		return errNoRepair
	case len(s.Repairs) > 1:
		return fmt.Errorf("%d different edits repair it, and only the author knows which is meant", len(s.Repairs))
	case !s.Repairs[0].Sure:
		return errElsewhere
	case s.Repairs[0].Edit.Span.IsZero():
		return errUnwritable
	}
	return nil
}

type fixer struct {
	Result
	check   Checker
	current *report.Note
}

// repair tries the repairs of some steps at once, which costs one check, and if that will not do, each half of them.
// The steps go by their numbers, since a repair moves those after it.
func (f *fixer) repair(ctx context.Context, steps []int) {
	steps = slices.DeleteFunc(steps, func(i int) bool {
		return i >= len(f.current.Steps) || f.current.Steps[i].Verdict != verdict.Refuted || objection(f.current.Steps[i]) != nil
	})
	if len(steps) == 0 || ctx.Err() != nil {
		return
	}
	switch err := f.attempt(ctx, steps); {
	case err == nil:
	case len(steps) == 1:
		f.Refused = append(f.Refused, Refusal{f.current.Steps[steps[0]], err})
	default:
		half := len(steps) / 2
		f.repair(ctx, steps[:half:half])
		f.repair(ctx, steps[half:])
	}
}

func (f *fixer) attempt(ctx context.Context, steps []int) error {
	var edits []note.Edit
	for _, i := range steps {
		r := f.current.Steps[i].Repairs[0]
		edits = append(edits, note.Edit{At: r.Edit.Span, Text: r.Replacement})
	}
	patched, err := f.current.Document.Patch(edits...)
	if err != nil {
		return err
	}
	after, err := f.check(ctx, patched)
	if err != nil {
		return err
	}
	if !better(report.Summarize(f.current), report.Summarize(after)) || len(steps) > 1 && !eachHelps(f.current, after, steps) {
		return errNoBetter
	}
	for _, i := range steps {
		f.Applied = append(f.Applied, f.current.Steps[i])
	}
	f.Data, f.current = patched, after
	return nil
}

// better requires a gain in verified steps, or an edit that only made a formula unreadable would pass.
func better(before, after report.Summary) bool {
	return after.Refuted < before.Refuted && after.Verified() > before.Verified() &&
		after.Doubtful <= before.Doubtful && after.Problems <= before.Problems
}

// eachHelps reports whether each repaired step now holds and no other is worse off, so that no repair hides behind the rest.
func eachHelps(before, after *report.Note, repaired []int) bool {
	if len(before.Steps) != len(after.Steps) {
		return false
	}
	for i, was := range before.Steps {
		_, isRepaired := slices.BinarySearch(repaired, i)
		if now := after.Steps[i]; (isRepaired || was.Verified()) && !now.Verified() || now.Verdict.IsFlagged() && now.Verdict != was.Verdict {
			return false
		}
	}
	return true
}
