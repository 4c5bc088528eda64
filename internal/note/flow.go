package note

import (
	"strconv"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
)

// A flow gathers blocks for the formats whose outline is in their markup: LaTeX and HTML.
type flow struct {
	*reader
	block   Block
	prose   strings.Builder
	proseAt source.Span
	// counters holds, for each open list, the number of its next item, or 0 if it has none.
	counters []int
	// stray is the stretch of the block that holds mathematics outside any formula.
	stray source.Span
}

func (f *flow) depth() int { return len(f.counters) }

func (f *flow) words(text string, at source.Span) {
	if f.prose.Len() == 0 {
		f.proseAt = at
	}
	f.prose.WriteString(text)
	f.proseAt = f.proseAt.Join(at)
}

func (f *flow) part(parts ...Part) {
	if len(parts) > 0 {
		f.endProse()
		f.settle(parts)
		f.block.Parts = append(f.block.Parts, parts...)
	}
}

func (f *flow) endProse() {
	f.block.Parts = appendProse(f.block.Parts, f.prose.String(), f.proseAt)
	f.prose.Reset()
}

func (f *flow) mark(m mark) {
	if m.problem != "" {
		f.problem(m.at, m.problem)
	}
	f.part(m.parts...)
}

// open ends the block at hand and starts b.
func (f *flow) open(b Block) {
	f.endProse()
	if !f.stray.IsZero() {
		f.strayMath(f.stray)
		f.stray = source.Span{}
	}
	last := len(f.doc.Blocks) - 1
	switch {
	case f.block.Kind == Row && len(f.block.Parts) == 0:
	case f.block.Kind == Heading && last >= 0 && f.doc.Blocks[last].Kind == Heading && len(f.doc.Blocks[last].Parts) == 0:
		// The title of a frame that opened without one.
		f.doc.Blocks = f.doc.Blocks[:last]
		f.add(f.block)
	default:
		f.add(f.block)
	}
	f.block = b
}

func (f *flow) flush() { f.open(Block{Depth: f.depth()}) }

// paragraph starts a paragraph, unless an item still waits for its first.
func (f *flow) paragraph() {
	if f.endProse(); f.block.Kind != Item || len(f.block.Parts) > 0 {
		f.flush()
	}
}

func (f *flow) boundary(kind BlockKind, name string, at source.Span) {
	f.open(Block{Kind: kind, Depth: f.depth(), Label: name, Span: at})
	f.flush()
}

func (f *flow) openList(numbered bool) {
	first := 0
	if numbered {
		first = 1
	}
	f.counters = append(f.counters, first)
	nest(f.depth())
	f.flush()
}

func (f *flow) closeList() {
	f.counters = f.counters[:max(f.depth()-1, 0)]
	f.flush()
}

func (f *flow) item(at source.Span) {
	b := Block{Kind: Item, Depth: max(f.depth(), 1), Span: at}
	if n := f.depth() - 1; n >= 0 && f.counters[n] > 0 {
		b.Label = strconv.Itoa(f.counters[n])
		f.counters[n]++
	}
	f.open(b)
}
