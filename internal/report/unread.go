package report

import (
	"cmp"
	"slices"
	"sort"

	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

// maxNotices bounds the notices on one file. The count of what is unread goes on.
const maxNotices = 20

func newProblem(doc *note.Document, e source.Error) *Problem {
	return &Problem{File: doc.Path, Place: PlaceOf(doc, e.Span), Message: e.Message, Excerpt: excerptOf(doc, e.Span)}
}

// account counts the mathematics of a note against its steps, and gives a notice for what no step stands for.
func (n *Note) account(doc *note.Document) {
	n.Formulas, n.Unread = len(doc.Unread), len(doc.Unread)
	notices := slices.Clone(doc.Unread)
	listed := coverage(n.Steps)
	var first source.Span
	for _, b := range doc.Blocks {
		for _, p := range b.Parts {
			if !p.IsFormula() || len(p.Formula.Statements) == 0 {
				continue
			}
			n.Formulas, first = n.Formulas+1, cmp.Or(first, p.Span)
			if p.Formula.Fault() != nil {
				n.Unread++
			}
			if p.Kind == note.Display {
				notices = append(notices, unlisted(p.Formula, listed)...)
			}
		}
	}
	if len(n.Steps) == 0 && len(notices) == 0 && n.Formulas > 0 {
		notices = append(notices, source.Error{Span: first, Message: "no formula in this file states a relation, so nothing in it is checked"})
	}
	slices.SortStableFunc(notices, func(a, b source.Error) int { return a.Span.Start - b.Span.Start })
	if len(notices) > maxNotices {
		notices[maxNotices-1].Message, notices = "from here on, what is not read is only counted", notices[:maxNotices]
	}
	for _, e := range notices {
		n.Notices = append(n.Notices, newProblem(doc, e))
	}
}

// coverage returns a test of whether a span lies within one of the steps, which are in order of their starts.
func coverage(steps []*Step) func(source.Span) bool {
	reach := make([]int, len(steps)+1) // the furthest end among the first so many
	for i, s := range steps {
		reach[i+1] = max(reach[i], s.Span.End)
	}
	return func(at source.Span) bool {
		return reach[sort.Search(len(steps), func(i int) bool { return steps[i].Span.Start > at.Start })] >= at.End
	}
}

// unlisted returns the relations of a display that are in no step, and the faults that may hide one.
func unlisted(f *tex.Formula, listed func(source.Span) bool) (notices []source.Error) {
	for _, s := range f.Statements {
		if side := s.Sides[0]; len(s.Signs) == 0 && side.Err != nil && !listed(s.Span) {
			notices = append(notices, source.Error{Span: cmp.Or(side.Err.Span, s.Span), Message: "this display is not read: " + side.Err.Message})
		}
		for _, sign := range s.Signs {
			if !s.Caption && !listed(sign.Span) {
				notices = append(notices, source.Error{Span: sign.Span, Message: "this relation is not read"})
			}
		}
	}
	return notices
}
