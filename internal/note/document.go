// Package note reads each supported file format into one Document.
package note

import "github.com/mathvet/mathvet/internal/source"

// A Document is one file as blocks of prose, formulas and directives.
type Document struct {
	Path string
	// Text is what spans point into: the decoded file, or a notebook's prose cells end to end.
	Text string
	// Preamble holds TeX from other places that defines macros for this file, in order.
	Preamble []string
	Blocks   []Block
	// Problems are faults of the file itself: an unclosed $, a missing include, a limit passed.
	Problems []source.Error
	// Includes are the files that this one draws in, in order. Parse opens none of them.
	Includes []Include
	// Root is the main file that a "% !TEX root" comment names, if there is one.
	Root Include

	format *format
	data   []byte // the file as given
	lines  []int  // where each line of Text starts
	cells  []cell
}

// An Include names another file, as written.
type Include struct {
	Path string
	Span source.Span
	// Optional is set where the file may well be absent, as a package of the TeX installation is.
	Optional bool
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
	// Begin and End bracket a theorem-like environment, which Label names: "theorem", "proof", "example".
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
	// Macros is TeX outside any formula that defines macros from here on.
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
	// Label is a formula's label where the format gives it outside the TeX.
	Label string
	Parts []Part
}
