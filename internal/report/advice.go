package report

import (
	"cmp"
	"slices"

	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/tex"
	"github.com/mathvet/mathvet/internal/verdict"
)

// An Advice is one change that gets unchecked steps checked: a macro to define, or a directive to put before a formula.
type Advice struct {
	Macro string `json:"macro,omitempty"`
	// Directive is a whole comment.
	Directive string `json:"directive,omitempty"`
	// File and Place are those of the first step that it helps.
	File string `json:"file"`
	Place
	// Steps counts the relations that the macro leaves unread, or the steps that a check with the directive verified.
	Steps int `json:"steps"`
}

// Advice returns all the advice on the report, that which helps most steps first.
func (r *Report) Advice() []Advice {
	advice := MacroAdvice(r.Notes...)
	for _, n := range r.Notes {
		advice = append(advice, n.Advice...)
	}
	slices.SortStableFunc(advice, func(a, b Advice) int { return b.Steps - a.Steps })
	return advice
}

// MacroAdvice names each unknown command that leaves relations of these notes unread.
func MacroAdvice(notes ...*Note) (advice []Advice) {
	index := map[string]int{}
	for _, n := range notes {
		for _, s := range n.Steps {
			if s.Macro == "" {
				continue
			}
			if _, met := index[s.Macro]; !met {
				index[s.Macro], advice = len(advice), append(advice, Advice{Macro: s.Macro, File: s.File, Place: s.Place})
			}
			advice[index[s.Macro]].Steps++
		}
	}
	return advice
}

// AsRead returns each step of a note that has its Reading, as it was read.
func (n *Note) AsRead() []*step.Step {
	read := slices.Clone(n.Reading.Steps)
	slices.SortStableFunc(read, func(a, b *step.Step) int { return a.Span.Start - b.Span.Start })
	return read
}

func (n *Note) nameMacros() {
	for i, read := range n.AsRead() {
		if s := n.Steps[i]; (s.Open() || s.Verdict == verdict.Given) && !read.Given {
			s.Macro = tex.UnknownCommand(cmp.Or(read.Left.Err, read.Right.Err))
		}
	}
}
