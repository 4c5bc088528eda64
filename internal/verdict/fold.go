package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/source"
)

// fold leaves one finding for each slip. A later failure that the same edit repairs is folded into
// the first, and a failure whose repairs lie in a definition becomes a finding on that definition.
func (c *checker) fold() {
	var flagged []int
	shared := map[source.Span]int{}
	for i, f := range c.findings {
		if f.Verdict.IsFlagged() {
			flagged = append(flagged, i)
			for _, r := range f.Repairs {
				shared[r.Span]++
			}
		}
	}
	for _, i := range flagged {
		f := &c.findings[i]
		if !f.Verdict.IsFlagged() {
			continue
		}
		slices.SortStableFunc(f.Repairs, func(a, b Repair) int { return shared[b.Span] - shared[a.Span] })
		// Where one edit repairs several steps, it is the slip, and the edits that repair just this one are not.
		if len(f.Repairs) > 0 && shared[f.Repairs[0].Span] > 1 {
			f.Repairs = slices.DeleteFunc(f.Repairs, func(r Repair) bool { return shared[r.Span] == 1 })
		}
		if cause := c.causeOf(i); cause >= 0 && cause != i {
			c.foldInto(i, cause)
		}
	}
}

// causeOf returns the step that holds the slip for which step i fails, or -1.
func (c *checker) causeOf(i int) int {
	f := c.findings[i]
	for _, r := range f.Repairs {
		if at := c.stepAt(r.Span); at >= 0 && at < i && c.findings[at].Verdict.IsFlagged() {
			return at
		}
	}
	// A slip in a side that two links share breaks both.
	if previous := c.previous(i); previous >= 0 && c.findings[previous].Verdict.IsFlagged() &&
		slices.ContainsFunc(c.findings[previous].Repairs, func(r Repair) bool { return f.Span.Contains(r.Span) }) {
		return previous
	}
	if len(f.Repairs) > 0 {
		if at := c.stepAt(f.Repairs[0].Span); at >= 0 && !f.Span.Contains(f.Repairs[0].Span) && c.findings[at].Verdict == Given {
			return at
		}
		return -1
	}
	// With no repair to go by, a step that starts from a flagged side, or uses one, shares its cause.
	if previous := c.previous(i); previous >= 0 && c.findings[previous].Verdict.IsFlagged() {
		return previous
	}
	for _, fact := range append([]Fact{{Span: f.Against}}, f.Facts...) {
		if at := c.stepAt(fact.Span); at >= 0 && c.findings[at].Verdict.IsFlagged() {
			return at
		}
	}
	return -1
}

func (c *checker) foldInto(i, cause int) {
	f, root := &c.findings[i], &c.findings[cause]
	if !root.Verdict.IsFlagged() {
		moved := *f
		moved.Span, moved.Sign, moved.Heading, moved.Rule, moved.Against = root.Span, root.Sign, root.Heading, root.Rule, f.Span
		moved.Reason = "with this as written, " + c.line(f.Span) + " fails" + f.doubt
		moved.Repairs = slices.DeleteFunc(slices.Clone(f.Repairs), func(r Repair) bool { return !root.Span.Contains(r.Span) })
		*root = moved
	}
	if f.Verdict == Refuted && root.Verdict == Doubtful && !slices.ContainsFunc(f.Repairs, func(r Repair) bool { return root.Span.Contains(r.Span) }) {
		return
	}
	*f = Finding{
		Span: f.Span, Sign: f.Sign, Heading: f.Heading, Rule: f.Rule, Read: f.Read, Facts: f.Facts, Against: root.Span,
		Verdict: Unchecked, Cause: "follows a slip", Reason: "it fails because of the slip on " + c.line(root.Span),
	}
}

// previous returns the step that step i continues, or -1.
func (c *checker) previous(i int) int {
	for j := i - 1; j >= 0 && c.Steps[i].Previous != nil; j-- {
		if c.Steps[j] == c.Steps[i].Previous {
			return j
		}
	}
	return -1
}
