// Package check checks the mathematics in course notes, as the command mathvet check does.
package check

import (
	"context"
	"errors"
	"strings"

	"github.com/mathvet/mathvet/internal/baseline"
	"github.com/mathvet/mathvet/internal/report"
)

// Options say what fails a check. The zero value fails on refuted steps, and if no step is verified.
type Options struct {
	// Strict also fails doubtful and unchecked steps, and faults of a file such as an unclosed $.
	Strict bool
	// AllowEmpty passes a check in which no step is verified.
	AllowEmpty bool
	// Baseline names a file made by mathvet check --write-baseline. Only what is new or worse then fails.
	Baseline string
}

// Paths checks the notes in some files and folders, on all cores.
//
// A path that cannot be read gives an error together with the report on the rest.
// The report is nil only if the baseline cannot be read or ctx ends.
func Paths(ctx context.Context, paths []string, o Options) (*Report, error) {
	return run(ctx, paths, "", o)
}

// Markdown checks one note given as text. Its name in the report is "-".
func Markdown(ctx context.Context, text string, o Options) (*Report, error) {
	return run(ctx, []string{report.Stdin}, text, o)
}

func run(ctx context.Context, paths []string, stdin string, o Options) (*Report, error) {
	r, err := report.Check(ctx, paths, report.Options{Policy: report.Policy{Strict: o.Strict, AllowEmpty: o.AllowEmpty}, Stdin: strings.NewReader(stdin)})
	if err != nil {
		return nil, err
	}
	if o.Baseline != "" {
		known, err := baseline.Load(o.Baseline)
		if err != nil {
			return nil, err
		}
		known.Apply(r)
	}
	if len(r.Errors) > 0 {
		err = errors.New(strings.Join(r.Errors, "\n"))
	}
	return newReport(r), err
}
