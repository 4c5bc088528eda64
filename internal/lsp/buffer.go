package lsp

import (
	"path/filepath"
	"sort"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/source"
)

// A buffer is one version of a text in the editor. It never changes.
type buffer struct {
	uri      uri.URI
	language protocol.LanguageKind
	version  int32
	text     string
	// lines holds where each starts. The protocol ends one at \n, \r\n or \r.
	lines []int
}

func (b buffer) with(text string) buffer {
	b.text, b.lines = text, []int{0}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i:], "\r\n") {
			b.lines = append(b.lines, i+1)
		}
	}
	return b
}

// changed returns b after one change.
func (b buffer) changed(change protocol.TextDocumentContentChangeEvent) buffer {
	switch c := change.(type) {
	case *protocol.TextDocumentContentChangeWholeDocument:
		return b.with(c.Text)
	case *protocol.TextDocumentContentChangePartial:
		at := b.span(c.Range)
		return b.with(b.text[:at.Start] + c.Text + b.text[at.End:])
	}
	return b
}

// offset returns the byte at a position, whose column counts UTF-16 units. One past the end of a line or of the text is that end.
func (b buffer) offset(p protocol.Position) int {
	if uint64(p.Line) >= uint64(len(b.lines)) {
		return len(b.text)
	}
	start, column := b.lines[p.Line], uint32(0)
	for i, r := range b.text[start:] {
		if column += uint32(utf16.RuneLen(r)); column > p.Character || r == '\r' || r == '\n' {
			return start + i
		}
	}
	return len(b.text)
}

func (b buffer) span(r protocol.Range) source.Span {
	start, end := b.offset(r.Start), b.offset(r.End)
	return source.Span{Start: min(start, end), End: max(start, end)}
}

func (b buffer) position(offset int) protocol.Position {
	offset = min(offset, len(b.text))
	line := sort.SearchInts(b.lines, offset+1) - 1
	p := protocol.Position{Line: uint32(line)}
	for _, r := range b.text[b.lines[line]:offset] {
		p.Character += uint32(utf16.RuneLen(r))
	}
	return p
}

func (b buffer) rangeOf(at source.Span) protocol.Range {
	return protocol.Range{Start: b.position(at.Start), End: b.position(at.End)}
}

// mark returns the length of the byte order mark that opens the text, which is no part of a document.
func (b buffer) mark() int { return len(b.text) - len(strings.TrimPrefix(b.text, "\ufeff")) }

// extensions gives the format of each language that editors name, for a text whose own name does not.
var extensions = map[protocol.LanguageKind]string{
	"markdown": ".md", "mdx": ".mdx", "quarto": ".qmd", "rmd": ".rmd", "rmarkdown": ".rmd",
	"latex": ".tex", "tex": ".tex", "plaintex": ".tex", "rst": ".rst", "restructuredtext": ".rst",
	"html": ".html", "text": ".txt", "plaintext": ".txt",
}

// path returns the file that the text is checked as, or "" if it only serves other notes. One that has no file stands in dir.
func (b buffer) path(dir string) string {
	path := filepath.Join(dir, "untitled")
	if b.uri.IsFile() {
		path = b.uri.FsPath()
	}
	// Some editors show a notebook as Markdown, under the notebook's own name.
	converted := strings.EqualFold(filepath.Ext(path), ".ipynb") && extensions[b.language] != "" && !strings.HasPrefix(strings.TrimSpace(b.text[b.mark():]), "{")
	switch {
	case note.Supported(path) && !converted:
		return path
	case converted || !note.IsSource(path) && filepath.Base(path) != config.Name && extensions[b.language] != "":
		return path + extensions[b.language]
	case !b.uri.IsFile():
		return path + ".md"
	}
	return ""
}
