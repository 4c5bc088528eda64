package verdict

import (
	"context"
	"fmt"
	"sort"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading"
	"github.com/mathvet/mathvet/internal/source"
)

// A Result is all that checking one note found.
type Result struct {
	// Findings is in source order.
	Findings []Finding
	// Problems holds mistyped and unused directives.
	Problems []source.Error
	// Displays counts the display formulas, and Parsed those that gave a whole syntax tree.
	Displays, Parsed int
}

// checker holds one note, and the findings on its claims so far.
type checker struct {
	*reading.Note
	doc      *note.Document
	findings []Finding
	// identities holds the claims that were found true without drawing on another equation.
	identities map[int]bool
	// budget is what is left for the present stage of the present claim.
	budget     judge.Budget
	confirming bool
}

// Note checks one document. It stops early, with ctx's error, if ctx ends.
func Note(ctx context.Context, doc *note.Document, settings config.Settings) (Result, error) {
	c := checker{Note: reading.Read(doc, settings), doc: doc, identities: map[int]bool{}}
	for _, cl := range c.Claims {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		c.findings = append(c.findings, c.find(cl))
	}
	c.fold()
	return Result{Findings: c.findings, Problems: c.Problems, Displays: c.Displays, Parsed: c.Parsed}, nil
}

// find decides one claim. A bug that it meets costs that claim only.
func (c *checker) find(cl claim.Claim) (f Finding) {
	f = Finding{Span: cl.Span, Sign: cl.Sign, Heading: cl.Heading, Rule: cl.Rule, Reason: cl.Reason, Cause: cl.Cause}
	defer func() {
		if r := recover(); r != nil {
			f.Verdict, f.Cause, f.Reason = Unchecked, "mathvet bug", fmt.Sprintf("mathvet bug: %v", r)
		}
	}()
	switch cl.Stance {
	case claim.Premise:
		f.Verdict = Given
	case claim.Unread:
		if f.Verdict = Unchecked; cl.Cause != "skipped" {
			f.Directive = "skip " + cl.Cause
		}
	default:
		// Most failures accuse nobody. Before one does, every reading is tried again with exact arithmetic.
		c.confirming = false
		e := c.investigate(cl)
		if v := rulingFor(e).verdict; v == Refuted || v == Doubtful {
			c.confirming = true
			e = c.investigate(cl)
		}
		c.identities[len(c.findings)] = e.holds(claim.Plain) && !e.held.Derived && !e.held.opaque
		c.conclude(&f, e)
	}
	return f
}

// line names the place of a span for a reader.
func (c *checker) line(span source.Span) string {
	if at := c.doc.Position(span.Start); at.Cell > 0 {
		return fmt.Sprintf("cell %d, line %d", at.Cell, at.Line)
	}
	return fmt.Sprintf("line %d", c.doc.Position(span.Start).Line)
}

// claimAt returns the first decided claim that holds span, or -1.
func (c *checker) claimAt(span source.Span) int {
	i := sort.Search(len(c.findings), func(i int) bool { return c.findings[i].Span.End >= span.End })
	if i < len(c.findings) && c.findings[i].Span.Contains(span) {
		return i
	}
	return -1
}
