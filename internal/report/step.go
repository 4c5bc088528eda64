package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/verdict"
)

// A Step is a verdict.Finding with its spans resolved, so that it outlives its document.
// The JSON names are part of the command's interface.
type Step struct {
	File string `json:"file"`
	Place
	Verdict verdict.Verdict `json:"verdict"`
	Text    string          `json:"text"`
	Reason  string          `json:"reason"`
	Cause   string          `json:"cause,omitempty"`
	Route   string          `json:"route,omitempty"`
	Heading string          `json:"heading,omitempty"`
	Rule    string          `json:"rule,omitempty"`
	Read    string          `json:"read,omitempty"`
	Against Place           `json:"against,omitzero"`
	// Guilty is the part that is at fault, where no repair shows it.
	Guilty Place  `json:"guilty,omitzero"`
	Facts  []Fact `json:"facts,omitempty"`

	Witness    *claim.Witness `json:"-"`
	Condition  string         `json:"condition,omitempty"`
	Difference string         `json:"difference,omitempty"`
	Repairs    []Repair       `json:"repairs,omitempty"`
	Missing    string         `json:"missing,omitempty"`
	// Directive is a whole comment, ready to paste.
	Directive string `json:"directive,omitempty"`
	// DirectiveWords is what stands in that comment, and Macro the unknown command that leaves the step unread, if any.
	DirectiveWords, Macro string      `json:"-"`
	Gaps                  []claim.Gap `json:"-"`

	// Known is set if a baseline lists this finding, and Regressed if it lists the step as verified.
	Known     bool `json:"known,omitempty"`
	Regressed bool `json:"regressed,omitempty"`

	Sign source.Span `json:"-"`
	// Excerpt marks the guilty term, or else the whole step.
	Excerpt Excerpt `json:"-"`
}

// A Fact is one thing that the reading took from the note.
type Fact struct {
	Text string `json:"text"`
	Place
	Guessed bool `json:"guessed,omitempty"`
	Used    bool `json:"used,omitempty"`
}

// A Repair is one small edit that makes a step hold. Its Place is the guilty term.
type Repair struct {
	Place
	Advice string `json:"advice"`
	// Edit is the stretch that holds Original and is to hold Replacement, or zero if that cannot be written.
	Edit        Place  `json:"edit,omitzero"`
	Original    string `json:"original,omitempty"`
	Replacement string `json:"replacement,omitempty"`
	Proved      bool   `json:"proved"`
	// Sure is set if --fix may apply it.
	Sure bool `json:"sure,omitempty"`
}

// Suggest gives s a directive with these words.
func (s *Step) Suggest(doc *note.Document, words string) {
	s.DirectiveWords, s.Directive = words, doc.Comment(words)
}

// Verified reports whether s was proved or tested.
func (s *Step) Verified() bool { return s.Verdict.IsVerified() }

// Open reports whether s is doubtful or unchecked, and no directive asked to leave it out.
func (s *Step) Open() bool {
	return s.Verdict == verdict.Doubtful || s.Verdict == verdict.Unchecked && s.Cause != "skipped"
}

// Focus returns the place to send a reader to: the guilty term, if one is known.
func (s *Step) Focus() Place {
	if len(s.Repairs) > 0 && s.Repairs[0].Line > 0 {
		return s.Repairs[0].Place
	}
	return cmp.Or(s.Guilty, s.Place)
}

// A Place is a stretch of a file as an editor shows it; the zero Place is nowhere.
// Columns count characters from 1, and EndColumn is just past the end.
type Place struct {
	Cell      int         `json:"cell,omitempty"`
	Line      int         `json:"line,omitempty"`
	EndLine   int         `json:"end_line,omitempty"`
	Column    int         `json:"column,omitempty"`
	EndColumn int         `json:"end_column,omitempty"`
	Span      source.Span `json:"-"`
}

// In names the start of p in a file, as compilers do: notes.md:14:58, or notes.ipynb:cell 3:2:1.
func (p Place) In(file string) string {
	if p.Cell > 0 {
		return fmt.Sprintf("%s:cell %d:%d:%d", file, p.Cell, p.Line, p.Column)
	}
	return fmt.Sprintf("%s:%d:%d", file, p.Line, p.Column)
}

// Words names the start of p within a sentence.
func (p Place) Words() string {
	if p.Cell > 0 {
		return fmt.Sprintf("cell %d, line %d", p.Cell, p.Line)
	}
	return fmt.Sprintf("line %d", p.Line)
}

// PlaceOf resolves a span of doc.
func PlaceOf(doc *note.Document, span source.Span) Place {
	start, end := doc.Position(span.Start), doc.Position(span.End)
	return Place{Cell: start.Cell, Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column, Span: span}
}

func newStep(doc *note.Document, f verdict.Finding) *Step {
	optional := func(span source.Span) Place {
		if span.IsZero() {
			return Place{}
		}
		return PlaceOf(doc, span)
	}
	s := &Step{
		File: doc.Path, Place: PlaceOf(doc, f.Span), Verdict: f.Verdict, Text: textAt(doc, f.Span),
		Reason: f.Reason, Cause: f.Cause, Route: f.Route, Heading: strings.Clone(f.Heading), Rule: f.Rule, Read: f.Read, Against: optional(f.Against), Guilty: optional(f.Guilty),
		Witness: f.Witness, Condition: f.Condition, Difference: f.Difference, Missing: f.Missing, Gaps: f.Gaps, Sign: f.Sign,
	}
	if f.Directive != "" {
		s.Suggest(doc, f.Directive)
	}
	for _, fact := range f.Facts {
		s.Facts = append(s.Facts, Fact{fact.Text, optional(fact.Span), fact.Guessed, fact.Used})
	}
	for _, r := range f.Repairs {
		s.Repairs = append(s.Repairs, Repair{optional(r.Span), r.Advice, optional(r.Edit), textAt(doc, r.Edit), r.Replacement, r.Proved, r.Sure})
	}
	s.Excerpt = excerptOf(doc, s.Focus().Span)
	return s
}

// textAt copies a span's text, so that the rest of the document can be freed.
func textAt(doc *note.Document, span source.Span) string {
	end := min(span.End, len(doc.Text))
	return strings.Clone(doc.Text[min(span.Start, end):end])
}
