package note

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/mathvet/mathvet/internal/source"
)

// encodings are those that Decode reads.
var encodings = []encoding.Encoding{
	unicode.UTF8,
	unicode.UTF8BOM,
	unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// An Edit puts some text in the place of a span.
type Edit struct {
	At   source.Span
	Text string
}

// Patch returns the bytes of the file with some edits of Text made, and every other byte kept.
func (d *Document) Patch(edits ...Edit) ([]byte, error) {
	file, edits, err := d.InFile(edits...)
	if err != nil {
		return nil, err
	}
	var patched strings.Builder
	from := 0
	for _, e := range edits {
		patched.WriteString(file[from:e.At.Start] + e.Text)
		from = e.At.End
	}
	patched.WriteString(file[from:])
	// Only an encoding that gives the file back can be trusted with the edit.
	for _, e := range encodings {
		if same, err := e.NewEncoder().Bytes([]byte(file)); err == nil && bytes.Equal(same, d.data) {
			return e.NewEncoder().Bytes([]byte(patched.String()))
		}
	}
	return nil, fmt.Errorf("%s: %w", d.Path, errUndecodable)
}

// InFile returns the decoded file, and some edits of Text as edits of that, in order. The two differ in a notebook.
func (d *Document) InFile(edits ...Edit) (file string, _ []Edit, err error) {
	file, edits = cmp.Or(d.json, d.Text), slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return a.At.Start - b.At.Start })
	from := 0
	for i, e := range edits {
		switch {
		case e.At.Start < 0 || e.At.Start > e.At.End || e.At.End > len(d.Text):
			err = errors.New("the edit lies outside the file")
		case e.At.Start < from:
			err = errors.New("two edits overlap")
		case d.cells != nil:
			edits[i].At, edits[i].Text, err = d.inJSON(file, e.At, e.Text)
		}
		if from = e.At.End; err != nil {
			return "", nil, fmt.Errorf("%s: %w", d.Path, err)
		}
	}
	return file, edits, nil
}

// FileOffset returns the offset in the decoded file of one in Text. isEnd says that it ends a span.
func (d *Document) FileOffset(offset int, isEnd bool) int {
	if d.cells == nil {
		return offset
	}
	if c := d.cellAt(offset); c != nil && len(c.literals) > 0 {
		return c.inFile(d.json, offset, isEnd)
	}
	return 0
}

// TextOffset undoes FileOffset, and reports whether that place of the file is part of Text.
func (d *Document) TextOffset(offset int) (int, bool) {
	if d.cells == nil {
		return offset, 0 <= offset && offset <= len(d.Text)
	}
	for _, c := range d.cells {
		if slices.ContainsFunc(c.literals, func(l source.Span) bool { return l.Start <= offset && offset < l.End }) {
			after := sort.Search(c.span.End-c.span.Start, func(i int) bool { return c.inFile(d.json, c.span.Start+i, false) > offset })
			return c.span.Start + max(after-1, 0), true
		}
	}
	return 0, false
}

var errUndecodable = errors.New("the file has bytes that cannot be decoded, which an edit would lose; save it as UTF-8")
