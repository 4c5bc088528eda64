package check

import (
	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/report/render"
)

// A Report is the outcome of a check.
type Report struct {
	// Files is in order of name.
	Files []File
	// Passed is set if the command would exit with 0. It can be unset though no file has
	// Failures: a path could not be read, or no step was verified.
	Passed bool
}

// A File is the outcome for one note.
type File struct {
	Name string
	// Steps lists every relation, in source order.
	Steps []Step
	// Failures holds the messages that fail the check, and Warnings the others, as the command prints them.
	Failures, Warnings []string
}

// A Step is one relation of a note, with its verdict.
type Step struct {
	// Line and Column count from 1. In a notebook, Line counts within Cell; elsewhere Cell is 0.
	Cell, Line, Column int
	Verdict            Verdict
	// Text is the step's source, and Reason one sentence on its verdict.
	Text, Reason string

	detail *report.Step
}

// String returns the step's message, as the command prints it.
func (s Step) String() string {
	if s.detail == nil {
		return ""
	}
	return render.Step(s.detail)
}

// A Verdict is the outcome for one step.
type Verdict string

const (
	Proved    Verdict = "proved"    // follows symbolically, for every size, wherever its inverses exist
	Tested    Verdict = "tested"    // held on every usable random instance
	Given     Verdict = "given"     // a definition or premise, taken as true
	Unchecked Verdict = "unchecked" // could not be read or decided
	Doubtful  Verdict = "doubtful"  // fails as read, but the reading rests on a guess
	Refuted   Verdict = "refuted"   // wrong, with a counterexample or a certain clash of shapes
)

func newReport(r *report.Report) *Report {
	out := &Report{Passed: r.Passed()}
	for _, n := range r.Notes {
		out.Files = append(out.Files, newFile(r, n))
	}
	return out
}

func newFile(r *report.Report, n *report.Note) File {
	f := File{Name: n.File}
	for _, s := range n.Steps {
		f.Steps = append(f.Steps, Step{s.Cell, s.Line, s.Column, Verdict(s.Verdict), s.Text, s.Reason, s})
	}
	f.Failures, f.Warnings = render.Messages(r.Policy, n)
	for _, e := range r.Stale {
		if e.File == n.File {
			f.Warnings = append(f.Warnings, render.Stale(e))
		}
	}
	return f
}
