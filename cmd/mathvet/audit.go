package main

import (
	"github.com/spf13/cobra"

	"github.com/mathvet/mathvet/internal/audit"
	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/report/render"
)

func newAudit() *cobra.Command {
	var options report.Options
	cmd := &cobra.Command{
		Use:   "audit PATH...",
		Short: "List the formulas in which a slip would go unnoticed",
		Long: `Audit plants small faults in each formula, in memory, and lists the formulas where none is refuted.
Each fault has its note read again, and the steps that hold it or rest on it judged again. No file is changed.`,
		Example: "  mathvet audit notes/posterior.md",
		Args:    needsPaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			options.Stdin, options.Progress = cmd.InOrStdin(), progress("checking")
			a, err := audit.Run(cmd.Context(), paths, options, progress("planting faults"))
			if err != nil {
				return err
			}
			if err := render.Audit(cmd.OutOrStdout(), a, screenStyle()); err != nil {
				return err
			}
			return conclude(cmd, a.Errors, true)
		},
	}
	jobsFlag(cmd, &options.Jobs)
	return cmd
}
