package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/source"
)

// fold leaves one finding for each slip. A later failure that the same edit repairs is folded into
// the first, and a failure whose repairs lie in a definition becomes a finding on that definition.
func (c *checker) fold() {
	var refuted []int
	shared := map[source.Span]int{}
	for i, f := range c.findings {
		if f.Verdict == Refuted {
			refuted = append(refuted, i)
			for _, r := range f.Repairs {
				shared[r.Span]++
			}
		}
	}
	for _, i := range refuted {
		f := &c.findings[i]
		if f.Verdict != Refuted {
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

// causeOf returns the claim that holds the slip for which claim i fails, or -1.
func (c *checker) causeOf(i int) int {
	f := c.findings[i]
	for _, r := range f.Repairs {
		if at := c.claimAt(r.Span); at >= 0 && at < i && c.findings[at].Verdict == Refuted {
			return at
		}
	}
	// A slip in a side that two links share breaks both.
	if previous := c.Claims[i].Previous; previous >= 0 && c.findings[previous].Verdict == Refuted &&
		slices.ContainsFunc(c.findings[previous].Repairs, func(r Repair) bool { return f.Span.Contains(r.Span) }) {
		return previous
	}
	if len(f.Repairs) > 0 {
		if at := c.claimAt(f.Repairs[0].Span); at >= 0 && !f.Span.Contains(f.Repairs[0].Span) && c.findings[at].Verdict == Given {
			return at
		}
		return -1
	}
	// With no repair to go by, a step that starts from a refuted side, or uses one, shares its cause.
	if previous := c.Claims[i].Previous; previous >= 0 && c.findings[previous].Verdict == Refuted {
		return previous
	}
	for _, fact := range append([]Fact{{Span: f.Against}}, f.Facts...) {
		if at := c.claimAt(fact.Span); at >= 0 && c.findings[at].Verdict == Refuted {
			return at
		}
	}
	return -1
}

func (c *checker) foldInto(i, cause int) {
	f, root := &c.findings[i], &c.findings[cause]
	if root.Verdict != Refuted {
		moved := *f
		moved.Span, moved.Sign, moved.Heading, moved.Rule, moved.Against = root.Span, root.Sign, root.Heading, root.Rule, f.Span
		moved.Reason = "with this as written, " + c.line(f.Span) + " fails"
		moved.Repairs = slices.DeleteFunc(slices.Clone(f.Repairs), func(r Repair) bool { return !root.Span.Contains(r.Span) })
		*root = moved
	}
	*f = Finding{
		Span: f.Span, Sign: f.Sign, Heading: f.Heading, Rule: f.Rule, Read: f.Read, Facts: f.Facts, Against: root.Span,
		Verdict: Unchecked, Cause: "follows a slip", Reason: "it fails because of the slip on " + c.line(root.Span),
	}
}
