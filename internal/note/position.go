package note

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/mathvet/mathvet/internal/source"
)

// A Position is a place as an editor shows it. All count from 1, and columns count runes.
// In a notebook, Cell counts cells of every kind and Line starts again in each; elsewhere Cell is 0.
type Position struct{ Cell, Line, Column int }

// Position returns the place of an offset into Text.
func (d *Document) Position(offset int) Position {
	offset = min(max(offset, 0), len(d.Text))
	line, start := d.lineAt(offset)
	p := Position{Line: line + 1, Column: utf8.RuneCountInString(d.Text[start:offset]) + 1}
	if c := d.cellAt(offset); c != nil {
		first, _ := d.lineAt(c.span.Start)
		p.Cell, p.Line = c.number, p.Line-first
	}
	return p
}

// Line returns the line that holds offset, without its end.
func (d *Document) Line(offset int) source.Span {
	_, start := d.lineAt(min(max(offset, 0), len(d.Text)))
	if n := strings.IndexAny(d.Text[start:], "\r\n"); n >= 0 {
		return span(start, start+n)
	}
	return span(start, len(d.Text))
}

func (d *Document) lineAt(offset int) (index, start int) {
	lines := d.lines
	if lines == nil { // a Document that Parse did not make
		lines = lineStarts(d.Text)
	}
	index = sort.SearchInts(lines, offset+1) - 1
	return index, lines[index]
}

func (d *Document) cellAt(offset int) *cell {
	i := sort.Search(len(d.cells), func(i int) bool { return d.cells[i].span.Start > offset })
	if i == 0 {
		return nil
	}
	return &d.cells[i-1]
}

func lineStarts(text string) []int {
	starts := []int{0}
	for i := range len(text) {
		if text[i] == '\n' {
			starts = append(starts, i+1)
		}
	}
	return starts
}
