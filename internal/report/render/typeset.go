package render

import (
	"fmt"
	"html"
	"html/template"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/mathml"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
	"github.com/mathvet/mathvet/internal/verdict"
)

// A passage is one block of a note, or a run of table rows, ready for the page.
type passage struct {
	// Kind is the block's class on the page.
	Kind, Label string
	Depth       int
	Pieces      []piece
	Rows        [][][]piece
	// Cards are shown below the passage.
	Cards []card
}

// A piece is prose, a directive or a formula. A display has its own cards below it.
type piece struct {
	Prose, Directive string
	// Label is what references call a display.
	Label   string
	Math    template.HTML
	Display bool
	Cards   []card
}

// A card is a step that opens to show more.
type card struct {
	*report.Step
	ID string
}

var passageKinds = map[note.BlockKind]string{note.Paragraph: "paragraph", note.Heading: "heading", note.Item: "item", note.Row: "table", note.Begin: "begin"}

// A typesetter walks a note and its steps together.
type typesetter struct {
	chapter int
	// pending holds the steps not yet reached, and cards those that await a place.
	pending []*report.Step
	cards   []card
}

func typeset(chapter int, n *report.Note) []passage {
	t := typesetter{chapter: chapter}
	t.pending = slices.SortedStableFunc(slices.Values(n.Steps), func(a, b *report.Step) int { return foot(a) - foot(b) })
	var passages []passage
	for _, b := range n.Document.Blocks {
		cells := t.cells(b)
		if last := len(passages) - 1; b.Kind != note.Row || last < 0 || passages[last].Rows == nil {
			passages = append(passages, passage{Kind: passageKinds[b.Kind], Label: b.Label, Depth: min(b.Depth, 4)})
		}
		p := &passages[len(passages)-1]
		if p.Cards = append(p.Cards, t.takeCards()...); b.Kind == note.Row {
			p.Rows = append(p.Rows, cells)
		} else {
			p.Pieces = slices.Concat(cells...)
		}
	}
	t.reach(len(n.Document.Text) + 1)
	return append(passages, passage{Cards: t.takeCards()})
}

// foot returns an offset in the formula where a step is shown. Its first side may stand in an earlier one.
func foot(s *report.Step) int { return max(s.Span.Start, s.Span.End-1) }

func (t *typesetter) takeCards() (cards []card) {
	cards, t.cards = t.cards, nil
	return cards
}

// reach returns the steps before an offset, and queues their cards.
func (t *typesetter) reach(offset int) (steps []*report.Step) {
	for ; len(t.pending) > 0 && foot(t.pending[0]) < offset; t.pending = t.pending[1:] {
		s := t.pending[0]
		if steps = append(steps, s); hasCard(s) {
			t.cards = append(t.cards, card{s, anchor(t.chapter, s)})
		}
	}
	return steps
}

func hasCard(s *report.Step) bool {
	return s.Open() || s.Verdict == verdict.Refuted || plotOf(s.Gaps) != nil
}

func (t *typesetter) cells(b note.Block) [][]piece {
	cells := [][]piece{nil}
	for _, part := range b.Parts {
		var p piece
		switch part.Kind {
		case note.CellBreak:
			cells = append(cells, nil)
			continue
		case note.Macros:
			continue
		case note.Prose:
			p.Prose = tex.WithPlainReferences(part.Text)
		case note.Directive:
			p.Directive = oneLine(part.Text)
		default:
			if p.Math, p.Display = t.formula(part), part.Kind == note.Display; p.Display && b.Kind != note.Row {
				p.Cards, p.Label = t.takeCards(), labelOf(part)
			}
		}
		cells[len(cells)-1] = append(cells[len(cells)-1], p)
	}
	return cells
}

func labelOf(display note.Part) string {
	labels := strings.Fields(display.Label)
	for _, s := range display.Formula.Statements {
		labels = append(labels, s.Labels...)
	}
	return strings.Join(labels, ", ")
}

// formula marks each step on its sign, or after the formula if it has none.
func (t *typesetter) formula(part note.Part) template.HTML {
	steps := t.reach(part.Span.End)
	var guilty []source.Span
	for _, s := range steps {
		if len(s.Repairs) > 0 {
			guilty = append(guilty, s.Repairs[0].Span)
		}
	}
	markup := mathml.Printer{
		Over: func(sign source.Span) (template.HTML, string) {
			i := slices.IndexFunc(steps, func(s *report.Step) bool { return s.Sign == sign })
			if i < 0 {
				return "", ""
			}
			s := steps[i]
			steps = slices.Delete(steps, i, i+1)
			return t.mark(s), string(s.Verdict)
		},
		Guilty: func(span source.Span) bool {
			return slices.ContainsFunc(guilty, func(g source.Span) bool { return g.Contains(span) })
		},
	}.Formula(part.Text, *part.Formula, part.Kind == note.Display)
	for _, s := range steps {
		markup += t.mark(s)
	}
	return markup
}

func (t *typesetter) mark(s *report.Step) template.HTML {
	link := ""
	if hasCard(s) {
		link = ` href="#` + anchor(t.chapter, s) + `"`
	}
	return template.HTML(fmt.Sprintf(`<a class="mark %s"%s title="%s">%s</a>`,
		s.Verdict, link, html.EscapeString(fmt.Sprintf("%s, %s: %s", s.Words(), s.Verdict, reason(s))), symbols[s.Verdict]))
}
