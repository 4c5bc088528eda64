// Package report checks a set of notes and holds the outcome as plain data, which package render prints.
package report

import (
	"iter"
	"slices"

	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading"
	"github.com/mathvet/mathvet/internal/verdict"
)

// A Report is the outcome of one run.
type Report struct {
	Policy
	// Notes is in order of name.
	Notes []*Note
	// Errors holds a message for each path that could not be read.
	Errors []string
	// Stale holds the entries of a baseline that match nothing any more.
	Stale []Entry
}

// A Policy says what fails a run besides a refuted step.
type Policy struct {
	// Strict fails doubtful and unchecked steps, and problems.
	Strict bool
	// FailOnDoubtful fails doubtful steps.
	FailOnDoubtful bool
	// AllowEmpty passes a run in which nothing was verified.
	AllowEmpty bool
}

// A Note is the outcome for one file.
type Note struct {
	File string
	// Named is set if the file was asked for by name, not found in a folder.
	Named    bool
	Steps    []*Step
	Problems []*Problem
	// Formulas counts all formulas, Displays the displayed ones, and Parsed the displays that gave a syntax tree.
	Formulas, Displays, Parsed int
	// Unread counts the formulas that gave none, and the mathematics that stands in no formula.
	Unread int
	// Notices say what was not read, where no step says so, and what only the rules of an older baseline verified. They never fail a run.
	Notices []*Problem
	// Advice holds the directives that were seen to get more of its steps checked. Only Options.Advise finds any.
	Advice []Advice
	// Document is nil unless Options.KeepDocuments is set, and Reading unless the note comes from CheckData.
	Document *note.Document
	Reading  *reading.Note

	// inherits is set if the outcome may depend on the earlier notes of the course.
	inherits bool
	// result is kept along with Document.
	result verdict.Result
}

// A Problem is a fault of a file outside its mathematics, such as an unclosed $.
type Problem struct {
	File string `json:"file"`
	Place
	Message string  `json:"message"`
	Known   bool    `json:"known,omitempty"`
	Excerpt Excerpt `json:"-"`
}

// An Entry is what a baseline records of one step or problem.
type Entry struct {
	File    string `json:"file"`
	Heading string `json:"heading"`
	Text    string `json:"text"`
	State   string `json:"state"`
}

// Steps yields every step of every note.
func (r *Report) Steps() iter.Seq[*Step] {
	return func(yield func(*Step) bool) {
		for _, n := range r.Notes {
			for _, s := range n.Steps {
				if !yield(s) {
					return
				}
			}
		}
	}
}

// Fails reports whether s fails the run.
func (p Policy) Fails(s *Step) bool {
	return s.Regressed || !s.Known && (s.Verdict == verdict.Refuted || p.Strict && s.Open() || p.FailOnDoubtful && s.Verdict == verdict.Doubtful)
}

// FailsOn reports whether a problem fails the run.
func (p Policy) FailsOn(problem *Problem) bool { return p.Strict && !problem.Known }

// Notable reports whether s deserves a message: it fails the run, or is a new doubt.
func (p Policy) Notable(s *Step) bool {
	return p.Fails(s) || s.Verdict == verdict.Doubtful && !s.Known
}

// Vacuous reports whether the run fails for having verified nothing and found nothing.
func (r *Report) Vacuous() bool {
	return !r.AllowEmpty && r.Summary().Verified() == 0 && !r.hasFailures() && len(r.Errors) == 0
}

// Passed reports whether every path was read, nothing fails, and the run is not vacuous.
func (r *Report) Passed() bool { return len(r.Errors) == 0 && !r.hasFailures() && !r.Vacuous() }

func (r *Report) hasFailures() bool {
	return slices.ContainsFunc(r.Notes, func(n *Note) bool {
		return slices.ContainsFunc(n.Steps, r.Fails) || slices.ContainsFunc(n.Problems, r.FailsOn)
	})
}
