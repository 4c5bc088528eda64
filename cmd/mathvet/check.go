package main

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/report/render"
)

// checkCommand holds the flags of mathvet check.
type checkCommand struct {
	options        report.Options
	style          render.Options
	format, output string
}

func newCheck() *cobra.Command {
	var c checkCommand
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Prove, test or refute each step of some notes",
		Long: `Check reads files, folders, or - for Markdown on standard input, and gives each relation a verdict:

  proved     follows symbolically, for every size
  tested     held on every random instance
  given      a definition or premise, taken as true
  unchecked  could not be read or decided
  doubtful   fails as read, but the reading rests on a guess
  refuted    wrong, with a counterexample or a clash of shapes

Exit status: 0 passed; 1 findings, or no step was verified; 2 bad usage or unreadable input.`,
		Example: `  mathvet check notes/
  mathvet check -v notes/posterior.md`,
		Args: needsPaths,
		RunE: c.run,
	}
	f := cmd.Flags()
	f.StringVar(&c.format, "format", "text", "the report's `format`: "+strings.Join(formatNames(), ", "))
	f.StringVarP(&c.output, "output", "o", "", "write the report to `file`")
	f.BoolVar(&c.options.Strict, "strict", false, "also fail on doubtful and unchecked steps, and on warnings")
	f.BoolVar(&c.options.AllowEmpty, "allow-empty", false, "pass even if no step was verified")
	f.BoolVarP(&c.style.Verbose, "verbose", "v", false, "list every step, and how its symbols were read")
	f.BoolVar(&c.style.Stats, "stats", false, "show the share of formulas parsed, and the commonest reasons for unchecked")
	jobsFlag(cmd, &c.options.Jobs)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formatNames(), cobra.ShellCompDirectiveNoFileComp)))
	return cmd
}

func jobsFlag(cmd *cobra.Command, jobs *int) {
	cmd.Flags().IntVarP(jobs, "jobs", "j", 0, "use `n` cores (default all)")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *jobs < 0 {
			return fmt.Errorf("-j %d: the number of cores cannot be negative", *jobs)
		}
		return nil
	}
}

func formatNames() []string { return slices.Sorted(maps.Keys(render.Formats)) }

func (c *checkCommand) run(cmd *cobra.Command, paths []string) error {
	if render.Formats[c.format] == nil {
		return fmt.Errorf("unknown format %q; the formats are %s", c.format, strings.Join(formatNames(), ", "))
	}
	c.options.Stdin, c.options.Progress = cmd.InOrStdin(), progress("checking")
	r, err := report.Check(cmd.Context(), paths, c.options)
	if err != nil {
		return err
	}
	if err := c.print(cmd, r); err != nil {
		return err
	}
	return conclude(cmd, r.Errors, r.Passed())
}

func (c *checkCommand) print(cmd *cobra.Command, r *report.Report) error {
	c.style.Version = cmd.Root().Version
	if c.output == "" {
		c.style.Colour = !color.NoColor
		return render.Formats[c.format](cmd.OutOrStdout(), r, c.style)
	}
	var out bytes.Buffer
	if err := render.Formats[c.format](&out, r, c.style); err != nil {
		return err
	}
	return writeFile(c.output, out.Bytes())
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
