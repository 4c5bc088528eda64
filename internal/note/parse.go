package note

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mathvet/mathvet/internal/site"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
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
	family  Family
	// pandoc is set for the Markdown of knitr and Quarto, where a fence in braces is code and no formula is unescaped.
	pandoc bool
}

// A Family holds the formats whose files can include each other.
type Family int

const (
	// Alone is the family of the formats that have no includes.
	Alone Family = iota
	LaTeX
	Markdown
	RST
)

const (
	htmlComment  = "<!-- mathvet: %s -->"
	latexComment = "%% mathvet: %s"
)

var (
	markdownFormat, mdxFormat, packageFormat *format
	// formats holds those of notes, and supporting those of the files that only give macros.
	formats, supporting map[string]*format
)

func init() { // a reader may quote another format, which looks at these
	markdownFormat = &format{read: readMarkdown, comment: htmlComment, size: MaxText, family: Markdown}
	mdxFormat = &format{read: readMarkdown, comment: "{/* mathvet: %s */}", size: MaxText, family: Markdown}
	packageFormat = &format{read: readPackage, comment: latexComment, size: MaxText, family: LaTeX}
	pandoc := &format{read: readMarkdown, comment: htmlComment, size: MaxText, family: Markdown, pandoc: true}
	latex := &format{read: readLaTeX, comment: latexComment, size: MaxText, family: LaTeX}
	html := &format{read: readHTML, comment: htmlComment, size: MaxFile}
	formats = map[string]*format{
		".md": markdownFormat, ".markdown": markdownFormat, ".mdx": mdxFormat, ".qmd": pandoc, ".rmd": pandoc,
		".tex": latex, ".ltx": latex, ".latex": latex,
		".html": html, ".htm": html,
		".rst":   {read: readRST, comment: ".. mathvet: %s", size: MaxText, family: RST},
		".txt":   {read: readPlain, comment: htmlComment, size: MaxText},
		".ipynb": {read: readNotebook, comment: htmlComment, size: MaxFile},
	}
	yaml, script := &format{read: readYAML, size: MaxText}, &format{read: readScript(site.JavaScript), size: MaxText}
	supporting = map[string]*format{
		".sty": packageFormat, ".cls": packageFormat, ".def": packageFormat, ".hbs": html,
		".yml": yaml, ".yaml": yaml, ".js": script, ".json": script, ".py": {read: readScript(site.Python), size: MaxText},
	}
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Supported reports whether a file of this name is a note. Packages and settings are not, though they can be included.
func Supported(path string) bool { return formats[extension(path)] != nil }

// IsSource reports whether a file of this name is a note, or one that notes take macros from. JSON may be anything.
func IsSource(path string) bool {
	return Supported(path) || supporting[extension(path)] != nil && extension(path) != ".json"
}

// FamilyOf returns the family of a file of this name.
func FamilyOf(path string) Family {
	if f := cmp.Or(formats[extension(path)], supporting[extension(path)]); f != nil {
		return f.family
	}
	return Alone
}

// A refusal unwinds a reader that has met a limit.
type refusal string

// Parse reads a file on its own, in the format that its name gives; "-" and unknown extensions are Markdown.
// An error, which names the file, means that none of it could be read. Lesser faults are Problems.
func Parse(path string, data []byte) (*Document, error) {
	d, err := Open(path, data)
	if err == nil {
		err = d.Read(Context{})
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

var rootName = regexp.MustCompile(`(?im)^[ \t]*%+\s*(?:!\s*TEX\s+root\s*=[ \t]*(.*\S)|TeX-master:\s*"(.+)")|^[ \t]*\\documentclass\[([^\]\n]+)\]\{subfiles\}`)

// Open is the first half of Parse: it decodes a file and finds its Root. Read must follow.
func Open(path string, data []byte) (*Document, error) {
	f := formats[extension(path)]
	if FamilyOf(path) == LaTeX {
		f = cmp.Or(f, packageFormat)
	}
	d, err := open(path, data, cmp.Or(f, markdownFormat))
	if err == nil && d.format.family == LaTeX {
		if m := rootName.FindStringSubmatchIndex(d.Text); m != nil {
			d.Root = Include{Path: string(rootName.ExpandString(nil, "$1$2$3", d.Text, m)), Span: span(m[0], m[1])}
		}
	}
	return d, err
}

// OpenIncluded is Open for a file that one of this family draws in, which may be settings or have any name.
func OpenIncluded(path string, data []byte, from Family) (*Document, error) {
	f := cmp.Or(formats[extension(path)], supporting[extension(path)], markdownFormat)
	if like := map[Family]string{LaTeX: ".tex", RST: ".rst"}[from]; like != "" && f.family != LaTeX {
		f = formats[like]
	}
	return open(path, data, f)
}

func open(path string, data []byte, f *format) (*Document, error) {
	if len(data) > f.size {
		return nil, fmt.Errorf("%s: the file is larger than the limit of %d MiB", path, f.size>>20)
	}
	text, err := Decode(data)
	if err == nil && strings.Contains(text, "\x00") {
		err = errors.New("the file holds NUL bytes; if it is text, save it as UTF-8")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Document{Path: path, Text: text, format: f, data: data}, nil
}

// Family returns the family of the format that the document is read in.
func (d *Document) Family() Family { return d.format.family }

// Read is the second half of Parse: it finds the blocks of the document, with what its course gives it.
func (d *Document) Read(c Context) (err error) {
	defer func() {
		switch why := recover().(type) {
		case nil:
		case refusal:
			err = fmt.Errorf("%s: %s", d.Path, why)
		default: // costs this file only
			err = fmt.Errorf("%s: mathvet bug: %v", d.Path, why)
		}
	}()
	if c.State == nil {
		c.State = &State{Macros: tex.NewMacros().Scope()}
	}
	c.State.Macros.Grant(len(d.Text))
	r := newReader(d, c)
	d.format.read(r)
	if r.scripted {
		r.resettle()
	}
	d.Macros = cmp.Or(d.Macros, new(c.State.Macros.Now()))
	slices.SortStableFunc(d.Problems, func(a, b source.Error) int { return a.Span.Start - b.Span.Start })
	return nil
}

// Decode returns the text of a file in UTF-8, or in UTF-16 with a byte order mark.
func Decode(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return string(text), err
}

// Comment returns a directive with these words, as this format writes it.
func (d *Document) Comment(words string) string {
	return fmt.Sprintf(cmp.Or(d.format, markdownFormat).comment, words)
}
