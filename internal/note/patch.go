package note

import (
	"bytes"
	"errors"
	"fmt"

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

// Patch returns the bytes of the file with a span of Text replaced and every other byte kept.
func (d *Document) Patch(at source.Span, replacement string) ([]byte, error) {
	if at.Start < 0 || at.Start > at.End || at.End > len(d.Text) {
		return nil, fmt.Errorf("%s: the edit lies outside the file", d.Path)
	}
	file, err := Decode(d.data)
	if err == nil && d.cells != nil {
		at, replacement, err = d.inJSON(file, at, replacement)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.Path, err)
	}
	// Only an encoding that gives the file back can be trusted with the edit.
	for _, e := range encodings {
		if same, err := e.NewEncoder().Bytes([]byte(file)); err == nil && bytes.Equal(same, d.data) && at.End <= len(file) {
			return e.NewEncoder().Bytes([]byte(file[:at.Start] + replacement + file[at.End:]))
		}
	}
	return nil, fmt.Errorf("%s: %w", d.Path, errUndecodable)
}

var errUndecodable = errors.New("the file has bytes that cannot be decoded, which an edit would lose; save it as UTF-8")
