package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/cobra"

	"github.com/mathvet/mathvet/internal/fix"
	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/report/render"
)

// repair fixes the notes of r, or previews that. It returns a message for each note that it could not.
func (c *checkCommand) repair(cmd *cobra.Command, r *report.Report) (changed bool, failures []string) {
	for _, n := range r.Notes {
		if report.Summarize(n).Refuted == 0 {
			continue
		}
		applied, err := c.repairFile(cmd, n.File)
		if changed = changed || applied; err != nil {
			failures = append(failures, err.Error())
		}
	}
	return changed, failures
}

func (c *checkCommand) repairFile(cmd *cobra.Command, path string) (applied bool, err error) {
	original, err := os.ReadFile(path)
	if err != nil {
		return false, err
	}
	result, err := fix.Note(cmd.Context(), original, func(ctx context.Context, data []byte) (*report.Note, error) {
		return report.CheckData(ctx, c.options.Course, path, data)
	})
	if err != nil {
		return false, err
	}
	tell := func(s *report.Step, what string) {
		fmt.Fprintln(cmd.ErrOrStderr(), render.Inert(s.Focus().In(path)+": "+what))
	}
	for _, refusal := range result.Refused {
		tell(refusal.Step, "not fixed: "+strings.TrimPrefix(refusal.Reason.Error(), path+": "))
	}
	switch {
	case len(result.Applied) == 0:
		return false, nil
	case c.diff:
		return false, printDiff(cmd.OutOrStdout(), path, original, result.Data)
	}
	if now, err := os.ReadFile(path); err != nil || !bytes.Equal(now, original) {
		return false, fmt.Errorf("%s: not fixed, because it changed while it was being checked", path)
	}
	if err := writeFile(path, result.Data); err != nil {
		return false, err
	}
	for _, s := range result.Applied {
		tell(s, "fixed "+s.Repairs[0].Advice)
	}
	return true, nil
}

// printDiff prints a patch byte for byte, except on a terminal, which might obey some of those bytes.
func printDiff(w io.Writer, path string, before, after []byte) error {
	name := filepath.ToSlash(filepath.Clean(path))
	patch := string(diff.Diff("a/"+name, before, "b/"+name, after))
	if isTerminal(os.Stdout) {
		lines := strings.Split(patch, "\n")
		for i, line := range lines {
			lines[i] = render.Inert(line)
		}
		patch = strings.Join(lines, "\n")
	}
	_, err := io.WriteString(w, patch)
	return err
}
