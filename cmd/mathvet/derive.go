package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mathvet/mathvet/derive"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/report/render"
)

var handoutFormats = map[string]func(*derive.Derivation) string{
	"text":     (*derive.Derivation).Text,
	"markdown": (*derive.Derivation).Markdown,
	"latex":    (*derive.Derivation).LaTeX,
	"html":     (*derive.Derivation).HTML,
}

// methodFlags holds the flag that asks for each method besides the exact posterior.
var methodFlags = []struct {
	name, usage string
	method      derive.Method
}{
	{"gibbs", "derive the full conditionals of a Gibbs sampler", derive.Gibbs},
	{"mean-field", "derive the updates of a mean-field approximation", derive.MeanField},
	{"ml", "derive the maximum likelihood estimate", derive.MaximumLikelihood},
	{"map", "derive the maximum a posteriori estimate", derive.MAP},
	{"laplace", "derive the Laplace approximation", derive.Laplace},
}

func newDerive() *cobra.Command {
	var (
		options         derive.Options
		unknown, format string
		list            bool
	)
	cmd := &cobra.Command{
		Use:   "derive MODEL",
		Short: "Derive the posterior of a Bayesian model step by step",
		Long: `Derive reads the distributions that a note states, and works out the density that it asks for as a handout.
MODEL is a file, the name of a built-in model, or - for Markdown on standard input.
Each step is verified before it is printed. Whatever it cannot use is named in a refusal.`,
		Example: `  mathvet derive class-mean --with '\Sigma = I' --limit 'N \to \infty'
  mathvet derive notes/model.md --predictive --format latex > handout.tex
  mathvet derive notes/groups.md --for 'p(\mu \mid y)'
  mathvet derive notes/logistic.md --laplace`,
		ValidArgsFunction: cobra.FixedCompletions(derive.Builtins(), cobra.ShellCompDirectiveDefault),
		RunE: func(cmd *cobra.Command, args []string) error {
			write := handoutFormats[format]
			switch {
			case list:
				return listModels(cmd.OutOrStdout())
			case len(args) != 1:
				return errors.New("name one model, as in: mathvet derive class-mean; --list shows those built in")
			case write == nil:
				return fmt.Errorf("unknown format %q; use text, markdown, latex or html", format)
			}
			model, err := loadModel(args[0], unknown, cmd.InOrStdin())
			if err != nil {
				return err
			}
			for _, m := range methodFlags {
				if asked, _ := cmd.Flags().GetBool(m.name); asked {
					options.Method = m.method
				}
			}
			d, err := model.Derive(options)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			// The title comes from the note, and so may hold control characters.
			lines := strings.Split(write(d), "\n")
			for i, line := range lines {
				lines[i] = render.Inert(line)
			}
			_, err = io.WriteString(cmd.OutOrStdout(), strings.Join(lines, "\n"))
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&unknown, "for", "", "the unknown `SYMBOL`s, or a density such as 'p(a \\mid y)', in place of what the note asks")
	flags.StringArrayVar(&options.With, "with", nil, "specialise with an `EQUATION` such as '\\Sigma = I'; may be repeated")
	flags.StringArrayVar(&options.Limits, "limit", nil, "take a `LIMIT` such as 'N \\to \\infty'; may be repeated")
	flags.BoolVar(&options.Evidence, "evidence", false, "add the probability of the data")
	flags.BoolVar(&options.Predictive, "predictive", false, "add the distribution of the next observation")
	flags.BoolVar(&options.Gaps, "gaps", false, "leave the results blank, for students")
	flags.StringVar(&format, "format", "text", "the output `FORMAT`: text, markdown, latex or html")
	flags.BoolVar(&list, "list", false, "list the built-in models")
	var names []string
	for _, m := range methodFlags {
		flags.Bool(m.name, false, m.usage)
		names = append(names, m.name)
	}
	cmd.MarkFlagsMutuallyExclusive(names...)
	return cmd
}

func loadModel(name, unknown string, stdin io.Reader) (*derive.Model, error) {
	if name == "-" {
		// One byte past the limit on a note is enough for the reader to refuse it.
		text, err := io.ReadAll(io.LimitReader(stdin, note.MaxFile+1))
		if err != nil {
			return nil, err
		}
		return derive.Parse(string(text), unknown)
	}
	if slices.Contains(derive.Builtins(), name) {
		return derive.Builtin(name, unknown)
	}
	if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is neither a file nor a built-in model (%s)", name, strings.Join(derive.Builtins(), ", "))
	}
	return derive.Load(name, unknown)
}

func listModels(w io.Writer) error {
	for _, name := range derive.Builtins() {
		m, err := derive.Builtin(name, "")
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(w, "%-18s %s\n", name, m.Title()); err != nil {
			return err
		}
	}
	return nil
}
