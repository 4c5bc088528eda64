// Package render prints a report. In every format, what comes from a note stays inert text.
package render

import (
	"io"

	"github.com/mathvet/mathvet/internal/report"
)

// Options say how to print.
type Options struct {
	// Colour, Verbose and Stats apply to text.
	Colour, Verbose, Stats bool
	// Version is that of mathvet, for the formats that name their tool.
	Version string
}

// A Format writes a whole report.
type Format func(io.Writer, *report.Report, Options) error

// Formats holds each format by the name that --format takes.
var Formats = map[string]Format{
	"text":   Text,
	"json":   JSON,
	"github": GitHub,
	"sarif":  SARIF,
	"junit":  JUnit,
	"html":   HTML,
}
