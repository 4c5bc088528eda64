package main

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/mathvet/mathvet/internal/baseline"
	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/report/render"
)

// loadBaseline returns the baseline that the flags name, if any.
// One that is to be written is read too, so that no other kind of file is overwritten.
func (c *checkCommand) loadBaseline() (*baseline.Baseline, error) {
	switch {
	case c.baseline != "":
		return baseline.Load(c.baseline)
	case c.writeBaseline == "":
		return nil, nil
	}
	b, err := baseline.Load(c.writeBaseline)
	if errors.Is(err, fs.ErrNotExist) {
		return baseline.New(c.writeBaseline), nil
	}
	return b, err
}

func (c *checkCommand) record(cmd *cobra.Command, b *baseline.Baseline, r *report.Report) error {
	if len(r.Notes) == 0 && len(r.Errors) > 0 {
		return conclude(cmd, r.Errors, false)
	}
	findings := b.Record(r)
	if err := writeFile(c.writeBaseline, b.Bytes()); err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s: recorded %s and %s in %s\n", render.Inert(c.writeBaseline),
		render.Count(r.Summary().Verified(), "verified step"), render.Count(findings, "finding"), render.Count(len(r.Notes), "file"))
	return conclude(cmd, r.Errors, true)
}
