// Package audit measures what a passing check is worth: it plants faults in a note, in memory, and sees which are caught.
package audit

import (
	"context"
	"slices"

	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/verdict"
)

// An Audit is the outcome for a set of notes.
type Audit struct {
	// Formulas holds each step that offers a place for a fault, in the order of the report.
	Formulas []*Formula
	Files    int
	// Errors holds a message for each path that could not be audited.
	Errors []string
}

// A Formula is one step, and what became of the faults planted in it.
type Formula struct {
	*report.Step
	// Missed names the faults that were not refuted. Planting stops at the first that is.
	Missed []string
	// Caught is set if a fault was refuted, and Warned if one was at least doubtful.
	Caught, Warned bool

	note   *report.Note
	faults []fault
}

// Run audits the notes that paths name. The only error is that of ctx.
// The progress of o is that of the first check, and planting, if set, is called after each formula.
func Run(ctx context.Context, paths []string, o report.Options, planting func(done, total int)) (*Audit, error) {
	o.Course, o.KeepDocuments = report.NewCourse(paths), true
	r, err := report.Check(ctx, paths, o)
	if err != nil {
		return nil, err
	}
	a := &Audit{Files: len(r.Notes), Errors: r.Errors}
	for _, n := range r.Notes {
		a.Formulas = append(a.Formulas, formulasOf(n)...)
	}
	o.Progress = planting
	errs := make([]error, len(a.Formulas))
	if err := o.Each(ctx, len(a.Formulas), func(i int) { errs[i] = a.Formulas[i].plant(ctx, o.Course) }); err != nil {
		return nil, err
	}
	for i, err := range errs {
		if err != nil {
			a.Errors, a.Formulas[i] = append(a.Errors, err.Error()), nil
		}
	}
	a.Errors = slices.Compact(a.Errors)
	a.Formulas = slices.DeleteFunc(a.Formulas, func(f *Formula) bool { return f == nil })
	return a, nil
}

func formulasOf(n *report.Note) []*Formula {
	var formulas []*Formula
	from := 0 // a side that two links share belongs to the first
	for _, s := range n.Steps {
		if faults := faultsIn(n.Document.Text, s, from); len(faults) > 0 && s.Verdict != verdict.Refuted {
			formulas = append(formulas, &Formula{Step: s, note: n, faults: faults})
		}
		from = max(from, s.Span.End)
	}
	return formulas
}

func (f *Formula) plant(ctx context.Context, loader *report.Course) error {
	before := report.Summarize(f.note)
	for _, fault := range f.faults {
		faulty, err := report.CheckFault(ctx, loader, f.note, note.Edit{At: fault.at, Text: fault.replacement})
		if err != nil {
			return err
		}
		after := report.Summarize(faulty)
		if f.Caught = after.Refuted > before.Refuted; f.Caught {
			return nil
		}
		f.Missed, f.Warned = append(f.Missed, fault.kind), f.Warned || after.Doubtful > before.Doubtful
	}
	return nil
}
