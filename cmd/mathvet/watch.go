package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/watch"
)

// Each round of --watch stands between these lines, which a problem matcher waits for.
const (
	roundBegins = "mathvet: checking"
	roundEnds   = "mathvet: waiting for changes"
)

// keepChecking checks the notes again whenever a file that they draw on changes, until it is interrupted.
func (c *checkCommand) keepChecking(cmd *cobra.Command, paths []string) error {
	w, err := watch.New()
	if err != nil {
		return err
	}
	defer w.Close()
	c.options.Kept = &report.Kept{}
	for ; ; c.options.Course = c.options.Course.Renewed() {
		if isTerminal(os.Stdout) {
			fmt.Fprint(cmd.OutOrStdout(), "\x1b[H\x1b[2J") // so that no finding of the last round is left on the screen
		}
		fmt.Fprintln(cmd.ErrOrStderr(), roundBegins)
		course := c.options.Course
		if c.baseline != "" {
			course.TrackFile(c.baseline)
		}
		err := c.checkOnce(cmd, paths)
		if cmd.Context().Err() != nil {
			return cmd.Context().Err()
		}
		if _, told := errors.AsType[exit](err); err != nil && !told {
			complain(cmd.ErrOrStderr(), err.Error())
		}
		if c.output != "" {
			course.IgnoreFile(c.output)
		}
		if err := w.Add(course.Folders()); err != nil {
			return err
		}
		fmt.Fprintln(cmd.ErrOrStderr(), roundEnds)
		for !course.Changed() {
			if err := w.Wait(cmd.Context()); err != nil {
				return err
			}
		}
	}
}
