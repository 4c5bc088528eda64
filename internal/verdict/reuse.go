package verdict

import (
	"context"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/memo"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/world"
)

// The findings on a section follow from its steps, and from the answers to what was asked while they were judged:
// their worlds, lists of the ledger, and the earlier steps that stand at the places in all that. A later check asks the
// same questions, which is cheap, and if the answers are the same it would come to the same findings.
// TestReuseKnowsEveryInput fails when the checker gains another way to learn something.

const (
	// maxQuestionings is how many sets of questions are kept for the same steps in different surroundings.
	maxQuestionings = 4
	// margin is how far beyond a step a repair looks at the text.
	margin = 32
	// findingWeight is what a finding weighs in the memo, and placesPerWeight how many places weigh 1.
	findingWeight, placesPerWeight = 8, 24
	// lineMark encloses an offset that is to be worded as a line. No note can hold it, since it is not UTF-8.
	lineMark = "\xff"
)

// A questioning is what was asked while one section was judged.
type questioning struct {
	// worlds counts those that each step was asked for. That is one more than it has, if it had no more.
	worlds  []int
	queries []fact.Query
	strays  []string
}

// A recording is a questioning while it is made.
type recording struct {
	questioning
	steps []*step.Step
	given [][]world.World
}

// A settled section is its findings, in the places of the note that it was then part of.
type settled struct {
	findings   []Finding
	identities []bool
	places     memo.Places
}

// sectionOnce is section, unless an earlier check has met the same section in the same surroundings.
func (c *checker) sectionOnce(ctx context.Context, steps []*step.Step) error {
	m := c.memory.Memo
	if m == nil {
		return c.section(ctx, steps)
	}
	first := len(c.findings)
	own, _, _ := c.digest(func(d *memo.Digest) bool { d.Add(steps); return true })
	known, _ := memo.Get[[]questioning](m, own)
	prefer := func(q questioning) {
		others := slices.DeleteFunc(slices.Clone(known), q.equal)
		memo.Put(m, own, append([]questioning{q}, others[:min(len(others), maxQuestionings-1)]...), len(steps))
	}
	again := replay{steps, make([][]world.World, len(steps)), make([]int, len(steps))}
	for i, q := range known {
		key, places, ok := c.digest(func(d *memo.Digest) bool { return c.answer(d, steps, q, again.worlds(q), first) })
		if before, found := memo.Get[settled](m, key); ok && found {
			if c.adopt(first, before, places); i > 0 {
				prefer(q)
			}
			return nil
		}
	}
	r := &recording{questioning{worlds: make([]int, len(steps))}, steps, make([][]world.World, len(steps))}
	c.record(r)
	err := c.section(ctx, steps)
	if c.record(nil); err != nil {
		return err
	}
	key, places, ok := c.digest(func(d *memo.Digest) bool { return c.answer(d, steps, r.questioning, r.given, first) })
	fresh := settled{findings: slices.Clone(c.findings[first:]), places: places}
	for i := range steps {
		fresh.identities = append(fresh.identities, c.identities[first+i])
	}
	if c.adopt(first, fresh, places) && ok {
		memo.Put(m, key, fresh, findingWeight*len(steps)+len(places)/placesPerWeight)
		prefer(r.questioning)
	}
	return nil
}

func (q questioning) equal(other questioning) bool {
	return slices.Equal(q.worlds, other.worlds) && slices.Equal(q.queries, other.queries) && slices.Equal(q.strays, other.strays)
}

// digest sums what fill adds. A bug that it meets leaves no key, and is reported by the step that meets it again.
func (c *checker) digest(fill func(*memo.Digest) bool) (key memo.Key, places memo.Places, ok bool) {
	d := memo.NewDigest()
	defer d.Close()
	defer func() { _ = recover() }()
	filled := fill(d)
	key, places, ok = d.Sum()
	return key, places, ok && filled
}

// answer adds a section to d, with this note's answers to q. first is the number of its first step.
func (c *checker) answer(d *memo.Digest, steps []*step.Step, q questioning, worlds [][]world.World, first int) bool {
	d.Add(steps, q, worlds)
	for _, query := range q.queries {
		list, ok := c.End().Answer(query)
		if d.Add(list); !ok {
			return false
		}
	}
	for _, name := range q.strays {
		d.Add(c.Note.IsStray(name))
	}
	for _, s := range steps {
		d.Add(c.textAround(s.Span))
	}
	// An earlier step is reached only by a place, and has places of its own.
	earlier, added := checker{findings: c.findings[:first]}, map[int]bool{}
	for i := 0; i < len(d.Spans); i++ {
		at := earlier.stepAt(d.Spans[i])
		if d.Add(at >= 0); at >= 0 && !added[at] {
			added[at] = true
			d.Add(c.Steps[at], c.findings[at].Verdict, c.identities[at], c.textAround(c.Steps[at].Span))
		}
	}
	return true
}

func (c *checker) textAround(s source.Span) string {
	end := min(s.End+margin, len(c.doc.Text))
	return c.doc.Text[min(max(s.Start-margin, 0), end):end]
}

// adopt makes the findings of o those of the section from step first on, and reports whether its findings could all be moved.
func (c *checker) adopt(first int, o settled, places memo.Places) bool {
	move := func(offset int) int { return o.places.To(places, offset) }
	findings, ok := memo.Moved(o.findings, memo.Move{Offset: move, Text: func(text string) string {
		if !strings.Contains(text, lineMark) {
			return text
		}
		parts := strings.Split(text, lineMark)
		for i := 1; i < len(parts); i += 2 {
			offset, _ := strconv.Atoi(parts[i])
			parts[i] = c.line(source.Span{Start: move(offset)})
		}
		return strings.Join(parts, "")
	}})
	c.findings = append(c.findings[:first], findings...)
	for i, is := range o.identities {
		c.identities[first+i] = is
	}
	return ok
}

// record starts a recording, or ends it if r is nil.
func (c *checker) record(r *recording) {
	c.recording = r
	c.watchLedger(r != nil)
}

func (c *checker) watchLedger(on bool) {
	if !on {
		c.End().Watch(nil)
		return
	}
	c.End().Watch(func(q fact.Query) {
		if r := c.recording; !slices.Contains(r.queries, q) {
			r.queries = append(r.queries, q)
		}
	})
}

// worlds is world.Of. What that asks of the ledger is not recorded, since it looks through much that it does not take.
func (c *checker) worlds(s *step.Step) iter.Seq[world.World] {
	r := c.recording
	if r == nil || !slices.Contains(r.steps, s) {
		return world.Of(s)
	}
	return func(yield func(world.World) bool) {
		i, count := slices.Index(r.steps, s), 1
		c.watchLedger(false)
		defer c.watchLedger(true)
		r.worlds[i] = max(r.worlds[i], count)
		for w := range world.Of(s) {
			if count > len(r.given[i]) {
				r.given[i] = append(r.given[i], w)
			}
			if c.watchLedger(true); !yield(w) {
				return
			}
			c.watchLedger(false)
			count++
			r.worlds[i] = max(r.worlds[i], count)
		}
	}
}

// A replay holds the first worlds of each step, and how many were asked for.
type replay struct {
	steps []*step.Step
	given [][]world.World
	asked []int
}

// worlds returns as many of each step as q asked for.
func (r replay) worlds(q questioning) [][]world.World {
	worlds := make([][]world.World, len(r.steps))
	for i, count := range q.worlds {
		if count > r.asked[i] {
			r.given[i], r.asked[i] = nil, count
			for w := range world.Of(r.steps[i]) {
				if r.given[i] = append(r.given[i], w); len(r.given[i]) == count {
					break
				}
			}
		}
		worlds[i] = r.given[i][:min(count, len(r.given[i]))]
	}
	return worlds
}

// IsStray is that of the note, recorded.
func (c *checker) IsStray(name string) bool {
	if r := c.recording; r != nil && !slices.Contains(r.strays, name) {
		r.strays = append(r.strays, name)
	}
	return c.Note.IsStray(name)
}

// markedLine stands for the line of a span until the findings are adopted, so that a line typed above them costs nothing.
func markedLine(span source.Span) string { return lineMark + strconv.Itoa(span.Start) + lineMark }
