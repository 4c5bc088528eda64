package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/mathvet/mathvet/internal/report"
)

// measure counts an erratum as caught if a step is flagged at its place, and the authors' mend leaves fewer steps flagged.
func measure(ctx context.Context, c clone, errata []erratum, out io.Writer) error {
	caught := 0
	for _, e := range errata {
		before, err := flaggedAt(ctx, c, e.bad, e.path)
		if err != nil {
			return err
		}
		outcome := "missed"
		if i := slices.IndexFunc(before, func(s *report.Step) bool { return s.Line <= e.last && e.first <= s.EndLine }); i >= 0 {
			after, err := flaggedAt(ctx, c, e.fixed, e.path)
			if err != nil {
				return err
			}
			if len(after) < len(before) {
				outcome, caught = string(before[i].Verdict)+" "+before[i].Route, caught+1
			}
		}
		fmt.Fprintf(out, "%s\t%.10s\t%q:%d\n", outcome, e.bad, e.path, e.first)
	}
	_, err := fmt.Fprintf(out, "flagged %d of %d\n", caught, len(errata))
	return err
}

func flaggedAt(ctx context.Context, c clone, commit, path string) ([]*report.Step, error) {
	dir, err := os.MkdirTemp("", "errata")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := c.layOut(commit, dir); err != nil {
		return nil, err
	}
	path = filepath.Join(dir, path)
	n, err := report.CheckFile(ctx, report.NewCourse([]string{path}), path)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(n.Steps, func(s *report.Step) bool { return !s.Verdict.IsFlagged() }), nil
}
