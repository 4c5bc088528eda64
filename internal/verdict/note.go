package verdict

import (
	"context"
	"fmt"
	"slices"
	"sort"
	"sync"

	"github.com/mathvet/mathvet/internal/flaw"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading"
	"github.com/mathvet/mathvet/internal/reading/step"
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

	identities map[int]bool
	// judged numbers the steps that were tried.
	judged []int
}

// checker holds one note, and the findings on its steps so far.
type checker struct {
	*reading.Note
	doc      *note.Document
	findings []Finding
	// identities holds the steps that were found true without drawing on another equation.
	identities map[int]bool
	// passes returns the steps of the present section that were verified.
	passes func() []*trial
	// failing counts, for each formula of the present section, the chains in which an asserted link fails.
	failing func() map[source.Span]int
	// setbacks holds the problems of the present section that did not hold.
	setbacks map[attempt]*setback
	// budget is what is left for the present stage of the present step.
	budget judge.Budget
	// exact is set while every failure is replayed.
	exact bool
	// beyondRepair is set while no edit is worth seeking, and no pass.
	beyondRepair bool
	// memory is the way to the judge, so that what an earlier check has judged is reused.
	memory judge.Memory
	// recording holds what has been asked for the present section, if its findings are to be kept.
	recording *recording
	progress  progress
}

// Note checks one document, as it was read. It stops early, with ctx's error, if ctx ends.
func Note(ctx context.Context, doc *note.Document, read *reading.Note) (Result, error) {
	c := checker{Note: read, doc: doc, identities: map[int]bool{}, memory: judge.Memory{Memo: AidsOf(ctx).Memo}}
	c.progress = progress{tell: AidsOf(ctx).Progress, total: len(c.Steps)}
	return c.judge(ctx, c.sectionOnce)
}

func (c *checker) judge(ctx context.Context, section func(context.Context, []*step.Step) error) (Result, error) {
	for rest := c.Steps; len(rest) > 0; {
		end := slices.IndexFunc(rest, func(s *step.Step) bool { return s.Usage != nil && s.Usage != rest[0].Usage })
		if end <= 0 {
			end = len(rest)
		}
		if err := section(ctx, rest[:end]); err != nil {
			return Result{}, err
		}
		rest = rest[end:]
		c.progress.reach(len(c.findings))
	}
	c.fold()
	result := Result{Findings: c.findings, Problems: c.Problems, Displays: c.Displays, Parsed: c.Parsed, identities: c.identities}
	for i, s := range c.Steps {
		if isJudged(s) {
			result.judged = append(result.judged, i)
		}
	}
	return result, nil
}

// section verifies what it can before it accuses anything, since a verified step vouches for the facts that it needed.
func (c *checker) section(ctx context.Context, steps []*step.Step) error {
	first, open := len(c.findings), make([]*inquiry, len(steps))
	c.setbacks = map[attempt]*setback{}
	for i, s := range steps {
		if err := ctx.Err(); err != nil {
			return err
		}
		c.findings = append(c.findings, Finding{Span: s.Span, Sign: s.Sign.Span, Heading: s.Heading, Rule: s.Rule})
		c.safely(first+i, func(f *Finding) { open[i] = c.verify(s, f) })
	}
	c.passes = sync.OnceValue(func() []*trial { return passesAmong(open) })
	c.failing = sync.OnceValue(func() map[source.Span]int { return failingChains(open) })
	for i, q := range open {
		if err := ctx.Err(); err != nil {
			return err
		}
		if q.isOpen() {
			c.safely(first+i, func(f *Finding) { c.settle(q, f) })
		}
	}
	return nil
}

// safely works on one finding. A bug that it meets costs that step only.
func (c *checker) safely(i int, work func(*Finding)) {
	f := &c.findings[i]
	defer func() {
		if r := recover(); r != nil {
			f.Verdict, f.Cause, f.Reason = Unchecked, "mathvet bug", fmt.Sprintf("mathvet bug: %v", r)
		}
	}()
	if work(f); f.Verdict != "" {
		c.progress.reach(c.progress.done + 1)
	}
}

func isJudged(s *step.Step) bool { return s.Force != step.Premise && s.Force != step.Unread }

// verify gives s its verdict if it is not judged or holds. It returns what was tried.
func (c *checker) verify(s *step.Step, f *Finding) *inquiry {
	if !isJudged(s) {
		explainUnjudged(f, s)
		c.inspect(s, f)
		return nil
	}
	c.exact = false
	q := c.inquire(s)
	if q.passes() {
		q.trials, c.identities[len(c.findings)-1] = nil, q.held.isIdentity()
		c.conclude(f, q, c.passOf(q.held), nil)
		c.inspect(s, f)
	}
	return q
}

// settle looks for the cause of a failure. Most accuse nobody; before one does, every world is tried again exactly.
func (c *checker) settle(q *inquiry, f *Finding) {
	c.exact = q.Force == step.Denied
	p, charged := c.weigh(q)
	if charged != nil {
		c.exact = true
		q = c.inquire(q.Step)
		p, charged = c.weigh(q)
	}
	if p == nil && charged == nil {
		p = c.passAlone(q)
	}
	c.conclude(f, q, p, charged)
	c.inspect(q.Step, f)
}

// inspect looks for a flaw in the form of a step that is neither verified nor flagged, and that no directive has settled.
// A bound may hold just because a part of it cancels.
func (c *checker) inspect(s *step.Step, f *Finding) {
	if f.Verdict.IsVerified() && !s.Compares() || f.Verdict.IsFlagged() || s.Given || s.Skip != "" || s.Force == step.Mentioned && s.Fault.Cause != "" || s.Force == step.Denied || s.Topics.Has(lexicon.Mistake) {
		return
	}
	if found := flaw.Of(s, c.IsStray); found != nil && (!f.Verdict.IsVerified() || found.Kind == flaw.Degenerate) {
		route := flawRoutes[found.Kind]
		*f = Finding{
			Span: f.Span, Sign: f.Sign, Heading: f.Heading, Rule: f.Rule, Read: f.Read, Guilty: found.Span,
			Verdict: gate(s.Force, nil, &charge{route: route, flaw: found}), Route: route.Name, Cause: route.Cause, Reason: found.Says, Directive: "given",
		}
	}
}

// line names the place of a span for a reader.
func (c *checker) line(span source.Span) string {
	if c.recording != nil {
		return markedLine(span)
	}
	if at := c.doc.Position(span.Start); at.Cell > 0 {
		return fmt.Sprintf("cell %d, line %d", at.Cell, at.Line)
	}
	return fmt.Sprintf("line %d", c.doc.Position(span.Start).Line)
}

// stepAt returns the first step so far that holds span, or -1.
func (c *checker) stepAt(span source.Span) int {
	i := sort.Search(len(c.findings), func(i int) bool { return c.findings[i].Span.End >= span.End })
	if i < len(c.findings) && c.findings[i].Span.Contains(span) {
		return i
	}
	return -1
}
