package verdict

import (
	"context"
	"slices"
	"sync"

	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/source"
)

// A Fault is a slip that was planted in a note.
type Fault struct {
	// Before is the result of the note as it was, and At the place of the slip in that.
	Before Result
	At     source.Span
}

// touches reports whether the fault lies in step i, or in something that its verdict rested on.
func (f *Fault) touches(i int) bool {
	before := f.Before.Findings[i]
	return before.Span.Contains(f.At) || before.Verdict.IsVerified() && slices.ContainsFunc(before.Rests, func(s source.Span) bool { return s.Contains(f.At) })
}

// isBeyondRepair reports whether step i neither held nor was mended as it was written, so that it is now further off still.
func (f *Fault) isBeyondRepair(i int) bool {
	before := f.Before.Findings[i].Verdict
	return !before.IsVerified() && !before.IsFlagged()
}

// MayShow reports whether the fault touches a step that is judged at all.
func (f *Fault) MayShow() bool { return slices.ContainsFunc(f.Before.judged, f.touches) }

// Recheck is Note for a note with a fault. It judges only the steps that the fault touches; the others keep their verdicts, without the grounds.
func Recheck(ctx context.Context, doc *note.Document, read *reading.Note, fault Fault) (Result, error) {
	if len(read.Steps) != len(fault.Before.Findings) {
		return Note(ctx, doc, read)
	}
	c := checker{Note: read, doc: doc, identities: map[int]bool{}}
	return c.judge(ctx, func(ctx context.Context, steps []*step.Step) error {
		c.sectionWith(&fault, steps)
		return ctx.Err()
	})
}

// sectionWith is section for Recheck.
func (c *checker) sectionWith(fault *Fault, steps []*step.Step) {
	first, open := len(c.findings), make([]*inquiry, len(steps))
	c.setbacks = map[attempt]*setback{}
	for i, s := range steps {
		c.findings = append(c.findings, Finding{Span: s.Span, Sign: s.Sign.Span})
		if at := first + i; fault.touches(at) {
			c.beyondRepair = fault.isBeyondRepair(at)
			c.safely(at, func(f *Finding) { open[i] = c.verify(s, f) })
		} else {
			c.findings[at].Verdict, c.identities[at] = fault.Before.Findings[at].Verdict, fault.Before.identities[at]
		}
	}
	// The other steps are tried only if an accusation needs them to vouch for a fact, or to show a misread formula.
	with := func(wanted func(s *step.Step, verified bool) bool) []*inquiry {
		aside, all := *c, slices.Clone(open)
		aside.exact, aside.beyondRepair = false, false
		for i, s := range steps {
			if !fault.touches(first+i) && isJudged(s) && wanted(s, fault.Before.Findings[first+i].Verdict.IsVerified()) {
				all[i] = aside.inquire(s)
			}
		}
		return all
	}
	c.passes = sync.OnceValue(func() []*trial {
		return passesAmong(with(func(_ *step.Step, verified bool) bool { return verified }))
	})
	c.failing = sync.OnceValue(func() map[source.Span]int {
		return failingChains(with(func(s *step.Step, verified bool) bool {
			return !verified && slices.ContainsFunc(open, func(q *inquiry) bool { return q.isOpen() && q.Formula == s.Formula })
		}))
	})
	for i, q := range open {
		if q.isOpen() {
			c.beyondRepair = fault.isBeyondRepair(first + i)
			c.safely(first+i, func(f *Finding) { c.settle(q, f) })
		}
	}
}
