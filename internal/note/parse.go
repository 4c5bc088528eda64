package note

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mathvet/mathvet/internal/source"
)

// Limits on one file, all far above real use.
const (
	// MaxFile bounds notebooks and HTML pages, which embed images.
	MaxFile = 32 << 20
	// MaxText bounds every other file, and the prose of a notebook.
	MaxText = 2 << 20

	maxFormula  = 64 << 10
	maxNesting  = 64
	maxProblems = 100
	// maxLookahead bounds the bytes searched for closing delimiters, which could be quadratic.
	maxLookahead = 64 << 20
)

// A format is one way to write a note.
type format struct {
	read    func(*reader)
	comment string // a directive, with %s for its words
	size    int
}

const (
	htmlComment  = "<!-- mathvet: %s -->"
	latexComment = "%% mathvet: %s"
)

var (
	markdownFormat = &format{readMarkdown, htmlComment, MaxText}
	plainFormat    = &format{readPlain, htmlComment, MaxText}
	htmlFormat     = &format{readHTML, htmlComment, MaxFile}
	latexFormat    = &format{readLaTeX, latexComment, MaxText}
	packageFormat  = &format{readPackage, latexComment, MaxText}

	formats = map[string]*format{
		".md": markdownFormat, ".markdown": markdownFormat, ".mdx": markdownFormat,
		".qmd": markdownFormat, ".rmd": markdownFormat,
		".tex": latexFormat, ".ltx": latexFormat, ".latex": latexFormat,
		".html": htmlFormat, ".htm": htmlFormat,
		".rst":   {readRST, ".. mathvet: %s", MaxText},
		".txt":   plainFormat,
		".ipynb": {readNotebook, htmlComment, MaxFile},
	}
)

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Supported reports whether a file of this name is a note. Packages and classes are not, though Parse reads them.
func Supported(path string) bool { return formats[extension(path)] != nil }

func formatOf(path string) *format {
	if e := extension(path); e == ".sty" || e == ".cls" {
		return packageFormat
	}
	return cmp.Or(formats[extension(path)], markdownFormat)
}

// A refusal unwinds a reader that has met a limit.
type refusal string

// Parse reads a file in the format that its name gives; "-" and unknown extensions are Markdown.
// An error, which names the file, means that none of it could be read. Lesser faults are Problems.
func Parse(path string, data []byte) (*Document, error) {
	d := &Document{Path: path, format: formatOf(path), data: data}
	if err := d.read(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return d, nil
}

func (d *Document) read() (err error) {
	if len(d.data) > d.format.size {
		return fmt.Errorf("the file is larger than the limit of %d MiB", d.format.size>>20)
	}
	if d.Text, err = decode(d.data); err != nil {
		return err
	}
	if strings.Contains(d.Text, "\x00") {
		return errors.New("the file holds NUL bytes; if it is text, save it as UTF-8")
	}
	defer func() {
		switch why := recover().(type) {
		case nil:
		case refusal:
			err = errors.New(string(why))
		default: // costs this file only
			err = fmt.Errorf("mathvet bug: %v", why)
		}
	}()
	r := newReader(d)
	d.lines = lineStarts(r.src)
	d.format.read(r)
	slices.SortStableFunc(d.Problems, func(a, b source.Error) int { return a.Span.Start - b.Span.Start })
	return nil
}

func decode(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return string(text), err
}

// Comment returns a directive with these words, as this format writes it.
func (d *Document) Comment(words string) string {
	return fmt.Sprintf(cmp.Or(d.format, markdownFormat).comment, words)
}
