// Package note reads each supported file format into one Document.
package note

import (
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

// A Document is one file as blocks of prose, formulas and directives.
type Document struct {
	Path string
	// Text is what spans point into: the decoded file, or a notebook's prose cells end to end.
	Text   string
	Blocks []Block
	// Macros are those in force at the first formula, for TeX that has no place in the file.
	Macros *tex.Macros
	// Problems are faults of the file itself: an unclosed $, a missing include, a limit passed.
	Problems []source.Error
	// Unread holds the mathematics that stands in no formula, and so is not checked.
	Unread []source.Error
	// Root is the main file that a "% !TEX root" comment or the subfiles class names, if there is one.
	Root Include
	// Toctree holds the entries of its Sphinx toctrees, in order.
	Toctree []string

	format *format `memo:"-"` // which follows from Path
	data   []byte  `memo:"-"` // the file as given
	lines  []int   // where each line of Text starts
	cells  []cell
	json   string // a notebook, decoded
}

// A BlockKind says how a block stands in the outline.
type BlockKind int

const (
	// Paragraph is running text. A display formula set off by blank lines is a paragraph too.
	Paragraph BlockKind = iota
	// Heading opens a section, or a Beamer frame.
	Heading
	// Item is the first paragraph of a list item. Its later paragraphs have the same Depth.
	Item
	// Row is a table row, its cells separated by CellBreak parts.
	Row
	// Begin and End bracket a theorem-like environment, whose kind is Label: "theorem", "proof", "example".
	// The kinds are the keys of the table theorems. An admonition or a callout that names none is a "remark".
	Begin
	End
)

// A Block is one unit of the outline.
type Block struct {
	Kind BlockKind
	// Depth is a heading's level from 1; for other blocks, the number of lists that hold them.
	Depth int
	// Label is an item's number as written ("2"), or the name of an environment.
	Label string
	Span  source.Span
	Parts []Part
}

// A PartKind says what a stretch of a block holds.
type PartKind int

const (
	Prose PartKind = iota
	Inline
	Display
	// Directive is a mathvet comment. Its Parts are its words and formulas.
	Directive
	// Macros is a definition outside any formula. The formulas after it have been parsed with it.
	Macros
	CellBreak
)

// A Part is a stretch of a block.
type Part struct {
	Kind PartKind
	// Text is, for Prose, the words without markup, with \eqref{..} and its kin kept as \eqref{label}.
	// For a formula it is the TeX between the delimiters (an environment keeps its \begin and \end),
	// padded with spaces so that byte i of Text stands at Span.Start+i of the document.
	Text string
	Span source.Span
	// Opening is where the markup of a formula starts, before which a comment may stand.
	Opening int
	// Label is a formula's label where the format gives it outside the TeX.
	Label string
	Parts []Part
	// Formula is the syntax tree of a formula, parsed with the macros in force at its place.
	Formula *tex.Formula
}

// IsFormula reports whether p is inline or displayed mathematics.
func (p Part) IsFormula() bool { return p.Kind == Inline || p.Kind == Display }

// Parsed returns the syntax tree of a formula. One that stands in no file is parsed with these macros.
func (p Part) Parsed(macros *tex.Macros) tex.Formula {
	if p.Formula != nil {
		return *p.Formula
	}
	return tex.Parse(p.Text, p.Span.Start, macros)
}
