package main

import (
	"bytes"
	"errors"
	"os"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/report/render"
)

// screenStyle has colour if standard output is a terminal and NO_COLOR is not set.
func screenStyle() render.Options { return render.Options{Colour: !color.NoColor} }

func (c *checkCommand) print(cmd *cobra.Command, r *report.Report) error {
	if err := c.printJobSummary(r); err != nil {
		return err
	}
	c.style.Version = cmd.Root().Version
	if c.output == "" {
		c.style.Colour = screenStyle().Colour
		return render.Formats[c.format](cmd.OutOrStdout(), r, c.style)
	}
	if isNote(c.output, r) {
		return errors.New(c.output + " is one of the notes being checked, so the report was not written over it")
	}
	var out bytes.Buffer
	if err := render.Formats[c.format](&out, r, c.style); err != nil {
		return err
	}
	if err := writeFile(c.output, out.Bytes()); err != nil {
		return err
	}
	// The log of a CI job should still say why it failed.
	return render.Text(cmd.OutOrStdout(), r, screenStyle())
}

// isNote reports whether path is a note of r that has formulas. An earlier report in a checked folder has none.
func isNote(path string, r *report.Report) bool {
	target, err := os.Stat(path)
	for _, n := range r.Notes {
		if err == nil && (n.Named || n.Formulas > 0) {
			if info, err := os.Stat(n.File); err == nil && os.SameFile(info, target) {
				return true
			}
		}
	}
	return false
}

// printJobSummary adds to the page that GitHub Actions shows for a job.
func (c *checkCommand) printJobSummary(r *report.Report) error {
	path := os.Getenv("GITHUB_STEP_SUMMARY")
	if c.format != "github" || path == "" {
		return nil
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	return errors.Join(render.JobSummary(f, r), f.Close())
}

// conclude prints what could not be read, and returns the exit status.
func conclude(cmd *cobra.Command, unread []string, passed bool) error {
	for _, message := range unread {
		complain(cmd.ErrOrStderr(), message)
	}
	switch {
	case len(unread) > 0:
		return exitUnusable
	case !passed:
		return exitFindings
	}
	return nil
}
