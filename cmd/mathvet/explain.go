package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/mathvet/mathvet/internal/advice"
	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/report/render"
)

func newExplain() *cobra.Command {
	return &cobra.Command{
		Use:   "explain FILE:LINE",
		Short: "Show how a step was read, and why it got its verdict",
		Long:  "Explain takes a place as check prints it, with or without the column, and accounts for each step there.",
		Example: `  mathvet explain notes/posterior.md:14
  mathvet explain 'lab.ipynb:cell 3:2'`,
		Args: cobra.ExactArgs(1),
		RunE: explain,
	}
}

var placeSyntax = regexp.MustCompile(`^(.+?)(?::cell ?(\d{1,9}))?:(\d{1,9})(?::(\d{1,9}))?:?$`)

func explain(cmd *cobra.Command, args []string) error {
	m := placeSyntax.FindStringSubmatch(args[0])
	if m == nil {
		return fmt.Errorf("%s: expected FILE:LINE, as in notes.md:14", args[0])
	}
	number := func(digits string) int { n, _ := strconv.Atoi(digits); return n } // absent is 0
	file, at := m[1], report.Place{Cell: number(m[2]), Line: number(m[3]), Column: number(m[4])}
	suggest := func(ctx context.Context, course *report.Course, n *report.Note) []report.Advice {
		for _, s := range stepsAt(n.Steps, at) {
			if n.File == file {
				advice.Suggest(ctx, course, n, s)
			}
		}
		return nil
	}
	paths := []string{file}
	r, err := report.Check(cmd.Context(), paths, report.Options{Stdin: cmd.InOrStdin(), Course: report.NewReusingCourse(paths), Advise: suggest, Progress: progress("checking")})
	if err != nil {
		return err
	}
	i := slices.IndexFunc(r.Notes, func(n *report.Note) bool { return n.Named })
	switch {
	case i < 0 && len(r.Errors) > 0:
		return conclude(cmd, r.Errors, false)
	case i < 0:
		return fmt.Errorf("%s is a folder; name one note in it", file)
	}
	all := r.Notes[i].Steps
	if steps := stepsAt(all, at); len(steps) > 0 {
		return render.Explain(cmd.OutOrStdout(), steps, screenStyle())
	}
	if len(all) == 0 {
		return fmt.Errorf("%s holds no relation to explain", file)
	}
	distance := func(s *report.Step) int {
		return max(s.Cell-at.Cell, at.Cell-s.Cell)<<20 + max(s.Line-at.Line, at.Line-s.EndLine)
	}
	nearest := slices.MinFunc(all, func(a, b *report.Step) int { return distance(a) - distance(b) })
	return fmt.Errorf("%s: no relation stands there; the nearest is at %s", args[0], nearest.In(file))
}

// stepsAt returns the steps on a line, or only those that check reports at its column, if there are any.
func stepsAt(all []*report.Step, at report.Place) []*report.Step {
	var onLine, exact []*report.Step
	for _, s := range all {
		covers := func(p report.Place) bool { return p.Cell == at.Cell && p.Line <= at.Line && at.Line <= p.EndLine }
		if covers(s.Place) || covers(s.Focus()) {
			onLine = append(onLine, s)
		}
		if s.Focus().In("") == at.In("") {
			exact = append(exact, s)
		}
	}
	if len(exact) > 0 {
		return exact
	}
	return onLine
}
