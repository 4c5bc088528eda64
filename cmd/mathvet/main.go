// Mathvet checks the mathematics in course notes.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/mathvet/mathvet/internal/report/render"
)

// An exit is an exit status. As an error, it ends a command that has said all there is to say.
type exit int

const (
	exitFindings    exit = 1
	exitUnusable    exit = 2
	exitInterrupted exit = 130
)

func (e exit) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// version is set by a release build, with -ldflags "-X main.version=v1.2.3".
var version string

func main() {
	// Checking makes much short-lived garbage and keeps little, so collecting less often pays.
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(1600)
		debug.SetMemoryLimit(320 << 20)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	done := make(chan error, 1)
	go func() { done <- newRoot().ExecuteContext(ctx) }()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		// The command may be blocked on standard input, so wait only for a file that is being written.
		writing.Lock()
		err = ctx.Err()
	}
	os.Exit(int(statusOf(err)))
}

func statusOf(err error) exit {
	if status, ok := errors.AsType[exit](err); ok || err == nil {
		return status
	}
	if errors.Is(err, context.Canceled) {
		fmt.Fprintln(os.Stderr, "\nmathvet: interrupted")
		return exitInterrupted
	}
	complain(os.Stderr, strings.Join(strings.Fields(err.Error()), " "))
	return exitUnusable
}

// complain prints a message, which may quote a note or a file's name.
func complain(w io.Writer, message string) {
	fmt.Fprintln(w, "mathvet:", render.Inert(message))
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "mathvet",
		Short: "Check the mathematics in course notes",
		Long:  "mathvet reads the LaTeX formulas in course notes, and proves, tests or refutes each step.",
		Example: `  mathvet check notes/
  mathvet explain notes/posterior.md:14
  mathvet audit notes/posterior.md`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(newCheck(), newExplain(), newAudit(), newLSP(), newDerive())
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// needsPaths refuses a command line that names nothing to read.
func needsPaths(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("name a file or a folder, as in: %s notes/", cmd.CommandPath())
	}
	return nil
}
