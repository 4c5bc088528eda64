package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mathvet/mathvet/internal/advice"
	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/report/render"
	"github.com/mathvet/mathvet/internal/verdict"
)

// checkCommand holds the flags of mathvet check.
type checkCommand struct {
	options                 report.Options
	style                   render.Options
	format, output, failOn  string
	baseline, writeBaseline string
	fix, diff, forceExclude bool
	watch                   bool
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
  mathvet check -v notes/posterior.md
  mathvet check --watch notes/
  mathvet check --diff notes/
  mathvet check --format html -o report.html notes/
  mathvet check --write-baseline mathvet.baseline .
  mathvet check --baseline mathvet.baseline .`,
		Args: needsPaths,
		RunE: c.run,
	}
	f := cmd.Flags()
	f.StringVar(&c.format, "format", "text", "the report's `format`: "+strings.Join(formatNames(), ", "))
	f.StringVarP(&c.output, "output", "o", "", "write the report to `file`, and the findings as text to standard output")
	f.BoolVar(&c.options.Strict, "strict", false, "also fail on doubtful and unchecked steps, and on warnings")
	f.StringVar(&c.failOn, "fail-on", string(verdict.Refuted), "the mildest `verdict` that fails the run: refuted or doubtful")
	f.BoolVar(&c.options.AllowEmpty, "allow-empty", false, "pass even if no step was verified")
	f.BoolVar(&c.forceExclude, "force-exclude", false, "leave out excluded, hidden and built files even if they are named")
	f.BoolVarP(&c.style.Verbose, "verbose", "v", false, "list every step, and how its symbols were read")
	f.BoolVar(&c.style.Stats, "stats", false, "show the share of formulas parsed, the commonest reasons for unchecked, and what would get most checked")
	f.BoolVar(&c.watch, "watch", false, "check again whenever a note, or a file that it draws on, changes")
	f.BoolVar(&c.fix, "fix", false, "apply each repair that is the only one, rests on sure facts and makes the note check better")
	f.BoolVar(&c.diff, "diff", false, "print what --fix would change, and change nothing")
	f.StringVar(&c.baseline, "baseline", "", "fail only on what is new or worse since this baseline `file`")
	f.StringVar(&c.writeBaseline, "write-baseline", "", "record the present state in `file`, and pass")
	cmd.MarkFlagsMutuallyExclusive("baseline", "write-baseline")
	cmd.MarkFlagsMutuallyExclusive("diff", "write-baseline")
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

func (c *checkCommand) validate(paths []string) error {
	switch {
	case render.Formats[c.format] == nil:
		return fmt.Errorf("unknown format %q; the formats are %s", c.format, strings.Join(formatNames(), ", "))
	case !verdict.Verdict(c.failOn).IsFlagged():
		return fmt.Errorf("--fail-on takes refuted or doubtful, not %q; --strict also fails what is unchecked", c.failOn)
	case (c.fix || c.diff) && slices.Contains(paths, report.Stdin):
		return errors.New("--fix and --diff need a file, not standard input")
	case c.watch && (c.fix || c.diff || c.writeBaseline != "" || slices.Contains(paths, report.Stdin)):
		return errors.New("--watch only checks files, so it takes none of --fix, --diff, --write-baseline and standard input")
	case c.style.Stats && c.format != "text" && c.format != "json":
		return errors.New("--stats goes with the text format or with JSON")
	case (c.diff || c.writeBaseline != "") && (c.format != "text" || c.output != ""):
		return errors.New("--diff and --write-baseline print no report, so they take neither --format nor -o")
	}
	return c.checkOutput(paths)
}

func (c *checkCommand) run(cmd *cobra.Command, paths []string) error {
	if err := c.validate(paths); err != nil {
		return err
	}
	c.options.FailOnDoubtful = verdict.Verdict(c.failOn) == verdict.Doubtful
	if c.style.Stats || c.options.Strict && (c.format == "text" || c.format == "json") && !c.diff && c.writeBaseline == "" {
		c.options.Advise = advice.On
	}
	if c.watch || c.fix || c.diff || c.options.Advise != nil {
		c.options.Course = report.NewReusingCourse(paths)
	}
	if c.watch {
		return c.keepChecking(cmd, paths)
	}
	return c.checkOnce(cmd, paths)
}

func (c *checkCommand) checkOnce(cmd *cobra.Command, paths []string) error {
	c.options.Omit = c.omitted(paths)
	known, err := c.loadBaseline()
	if err != nil {
		return err
	}
	r, err := c.checkAndRepair(cmd, paths)
	switch {
	case err != nil:
		return err
	case c.writeBaseline != "":
		return c.record(cmd, known, r)
	case known != nil:
		known.Apply(r)
	}
	if !c.diff {
		if err := c.print(cmd, r); err != nil {
			return err
		}
	}
	return conclude(cmd, r.Errors, r.Passed())
}

// checkAndRepair returns the report on the notes as they stand after any repairs.
func (c *checkCommand) checkAndRepair(cmd *cobra.Command, paths []string) (*report.Report, error) {
	check := func() (*report.Report, error) {
		c.options.Stdin, c.options.Progress, c.options.KeepDocuments = cmd.InOrStdin(), progress("checking"), c.format == "html"
		return report.Check(cmd.Context(), paths, c.options)
	}
	r, err := check()
	if err != nil || !c.fix && !c.diff {
		return r, err
	}
	changed, failures := c.repair(cmd, r)
	if changed {
		c.options.Course = c.options.Course.Renewed()
		if r, err = check(); err != nil {
			return nil, err
		}
	}
	r.Errors = append(r.Errors, failures...)
	return r, cmd.Context().Err()
}
