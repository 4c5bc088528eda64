package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/course"
	"github.com/mathvet/mathvet/internal/note"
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

// checkOutput refuses a -o that would destroy what an author wrote. An earlier report may be replaced.
func (c *checkCommand) checkOutput(paths []string) error {
	if c.output == "" {
		return nil
	}
	real, err := filepath.EvalSymlinks(c.output)
	if err != nil {
		real = c.output
	}
	refuse := func(what string) error {
		return fmt.Errorf("-o %s: that is %s, so the report is not written over it", c.output, what)
	}
	switch {
	case strings.EqualFold(filepath.Base(real), config.Name) || strings.EqualFold(filepath.Base(c.output), config.Name):
		return refuse("the configuration")
	case sameFile(real, c.baseline):
		return refuse("the baseline")
	case isReplaceable(real):
		return nil
	}
	notes, _ := course.Find(paths) // the check reports the errors
	if note.IsSource(real) || slices.ContainsFunc(notes, func(path string) bool { return sameFile(path, real) }) {
		return refuse("a note or a part of a course")
	}
	return nil
}

// isReplaceable reports whether there is no file at path, or an empty one, or a report.
func isReplaceable(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return true
	}
	data, err := os.ReadFile(path)
	return err == nil && render.IsReport(data)
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}

// omitted picks the files that are not checked: the report itself and, if asked, those that a walk would leave out.
func (c *checkCommand) omitted(paths []string) func(string) bool {
	loader := course.NewLoader(paths)
	return func(path string) bool {
		return c.output != "" && sameFile(path, c.output) || c.forceExclude && loader.Excluded(path)
	}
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
