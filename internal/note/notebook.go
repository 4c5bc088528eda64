package note

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/mathvet/mathvet/internal/source"
)

// A cell is a prose cell of a notebook.
type cell struct {
	number int
	span   source.Span // in Text
	// literals are the insides of the JSON strings that hold its source, in the decoded file.
	literals []source.Span
}

// readNotebook makes the Markdown cells the text of the document, and reads each as a page.
func readNotebook(r *reader) {
	d := r.doc
	text, cells, err := proseCells(d.Text)
	if err != nil {
		text, cells, err = proseCells(withFiniteNumbers(d.Text))
	}
	switch {
	case err != nil:
		panic(refusal("this is not a Jupyter notebook of version 4: " + err.Error()))
	case len(text) > MaxText:
		panic(refusal(fmt.Sprintf("the prose cells are larger than the limit of %d MiB", MaxText>>20)))
	}
	d.json, d.Text, d.cells = d.Text, text, cells
	*r = *newReader(d, r.Context)
	for _, c := range cells {
		m := markdown{reader: r, page: c.span}
		m.scan()
		m.outline()
	}
}

var stringOrNonFinite = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|Infinity`)

// withFiniteNumbers puts a zero of the same length for each NaN or Infinity, which Python writes into outputs although JSON has neither.
func withFiniteNumbers(file string) string {
	return stringOrNonFinite.ReplaceAllStringFunc(file, func(token string) string {
		if token[0] == '"' {
			return token
		}
		return fmt.Sprintf("%-*d", len(token), 0)
	})
}

// proseCells walks the JSON by tokens, since an edit needs to know where each string stands.
func proseCells(file string) (string, []cell, error) {
	var text strings.Builder
	var cells []cell
	dec := json.NewDecoder(strings.NewReader(file))
	err := members(dec, func(key string) error {
		if key != "cells" {
			return dec.Decode(new(json.RawMessage))
		}
		if t, _ := dec.Token(); t != json.Delim('[') {
			return errNoCells
		}
		cells = []cell{}
		for n := 1; dec.More(); n++ {
			kind, src, base, err := nextCell(dec)
			if err != nil {
				return err
			}
			if kind == "markdown" {
				start := text.Len()
				literals := writeStrings(&text, src, base)
				cells = append(cells, cell{n, span(start, text.Len()), literals})
				text.WriteString("\n\n")
			}
		}
		_, err := dec.Token()
		return err
	})
	if err == nil && cells == nil {
		err = errNoCells
	}
	return text.String(), cells, err
}

var errNoCells = errors.New("it has no list of cells")

// members calls read with the decoder at each value of an object.
func members(dec *json.Decoder, read func(key string) error) error {
	if t, _ := dec.Token(); t != json.Delim('{') {
		return fmt.Errorf("a JSON object is expected at byte %d", dec.InputOffset())
	}
	for dec.More() {
		t, err := dec.Token()
		if key, ok := t.(string); ok {
			err = read(key)
		}
		if err != nil {
			return err
		}
	}
	_, err := dec.Token()
	return err
}

// nextCell returns the type of a cell, its source, and the offset of that in the file.
func nextCell(dec *json.Decoder) (kind string, src json.RawMessage, base int, err error) {
	err = members(dec, func(key string) error {
		switch key {
		case "cell_type":
			return dec.Decode(&kind)
		case "source":
			err := dec.Decode(&src)
			base = int(dec.InputOffset()) - len(src)
			return err
		}
		return dec.Decode(new(json.RawMessage))
	})
	return kind, src, base, err
}

// writeStrings writes out one JSON string or a list of them, and returns where each stands.
func writeStrings(text *strings.Builder, src []byte, base int) (literals []source.Span) {
	for dec := json.NewDecoder(bytes.NewReader(src)); ; {
		from := int(dec.InputOffset())
		token, err := dec.Token()
		if err != nil {
			return literals
		}
		if line, ok := token.(string); ok {
			from += bytes.IndexByte(src[from:], '"') + 1
			literals = append(literals, span(base+from, base+int(dec.InputOffset())-1))
			text.WriteString(line)
		}
	}
}

// inJSON turns an edit of Text into an edit of the notebook's file.
func (d *Document) inJSON(file string, at source.Span, replacement string) (source.Span, string, error) {
	c := d.cellAt(at.Start)
	if c == nil || at.End > c.span.End || len(c.literals) == 0 {
		return at, "", errors.New("the edit does not lie within one cell")
	}
	var literal strings.Builder
	enc := json.NewEncoder(&literal)
	enc.SetEscapeHTML(false) // as Jupyter writes
	if err := enc.Encode(replacement); err != nil {
		return at, "", err
	}
	start := c.inFile(file, at.Start, false)
	end := max(start, c.inFile(file, at.End, true))
	return span(start, end), literal.String()[1 : literal.Len()-2], nil
}

// inFile maps an offset in Text to the file. Between two strings, an end stays with the first.
func (c *cell) inFile(file string, offset int, isEnd bool) int {
	at := c.span.Start
	for _, l := range c.literals {
		i := l.Start
		for i < l.End && at < offset {
			written, meant := escapeAt(file[i:l.End])
			i, at = i+written, at+meant
		}
		if at >= offset && (isEnd || i < l.End) {
			return i
		}
	}
	return c.literals[len(c.literals)-1].End
}

// escapeAt returns the length of the first byte or escape of a JSON string, and of what it stands for.
func escapeAt(s string) (written, meant int) {
	switch {
	case s[0] != '\\':
		return 1, 1
	case s[1] != 'u':
		return 2, 1
	}
	var text string
	if len(s) >= 12 && json.Unmarshal([]byte(`"`+s[:12]+`"`), &text) == nil && utf8.RuneCountInString(text) == 1 {
		return 12, len(text) // a surrogate pair
	}
	_ = json.Unmarshal([]byte(`"`+s[:6]+`"`), &text) // the whole file has been parsed already
	return 6, len(text)
}
