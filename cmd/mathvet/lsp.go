package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/mathvet/mathvet/internal/lsp"
)

func newLSP() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Check notes in an editor, as a language server",
		Long: `Lsp speaks the Language Server Protocol on standard input and output. An editor starts it.
It underlines refuted and doubtful steps as you type, explains relations and symbols on hover, and offers repairs and directives.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			err := lsp.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), cmd.Root().Version)
			if errors.Is(err, lsp.ErrNoShutdown) {
				return exitFindings // the status that the protocol asks for
			}
			return err
		},
	}
	cmd.Flags().Bool("stdio", true, "use standard input and output, which is the only way; some editors pass this")
	return cmd
}
