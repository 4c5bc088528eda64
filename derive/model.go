// Package derive derives the posterior of a linear-Gaussian model step by step.
//
// A model is a note that states its distributions in ordinary LaTeX. Every result is computed from
// those, and every step is verified as mathvet check would test it before it is returned.
package derive

import (
	"embed"
	"fmt"
	"strings"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/course"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/note"
)

//go:embed models/*.md
var builtins embed.FS

// A Model is a product of Gaussian factors whose means are affine in one unknown.
type Model struct {
	title   string
	symbols symbols
	unknown *expr.Expr
	// prior is nil if the note gives none; the prior is then flat.
	prior *factor
	data  []factor
	// future is the observation to predict, if the note states one.
	future *factor
	// held lists the parameters that have distributions of their own, but are taken as known.
	held []*expr.Expr
}

// A factor says that of ~ N(mean, covariance), for each index of a span.
// The mean is design·unknown + offset. The prior is read the other way round, as an observation of its own mean.
type factor struct {
	of, mean, covariance *expr.Expr
	design, offset       *expr.Expr
	over                 *span
	isPrior              bool
}

// Builtins returns the names of the built-in models, in order.
func Builtins() []string {
	entries, _ := builtins.ReadDir("models") // embedded, so it cannot fail
	var names []string
	for _, e := range entries {
		names = append(names, strings.TrimSuffix(e.Name(), ".md"))
	}
	return names
}

// Builtin is [Parse] for the note of a built-in model.
func Builtin(name, unknown string) (*Model, error) {
	text, err := builtins.ReadFile("models/" + name + ".md")
	if err != nil {
		return nil, fmt.Errorf("no built-in model is called %q; there are %s", name, strings.Join(Builtins(), ", "))
	}
	return Parse(string(text), unknown)
}

// Parse reads a model from Markdown. The unknown is a symbol in TeX, or "" for the one
// that has a distribution and on which other distributions depend.
func Parse(markdown, unknown string) (*Model, error) {
	doc, err := note.Parse("-", []byte(markdown))
	if err != nil {
		return nil, err
	}
	return read(doc, config.Settings{}, unknown)
}

// Load is [Parse] for a file in any format that mathvet reads, with the macros and settings of its course.
func Load(path, unknown string) (*Model, error) {
	doc, settings, err := course.NewLoader([]string{path}).Load(path)
	if err != nil {
		return nil, err
	}
	m, err := read(doc, settings, unknown)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// Title returns the first heading of the model's note, or "".
func (m *Model) Title() string { return m.title }

// factors returns the prior, if there is one, and then the data.
func (m *Model) factors() []factor {
	if m.prior == nil {
		return m.data
	}
	return append([]factor{*m.prior}, m.data...)
}

func (f factor) density() *expr.Expr {
	return expr.New(expr.Density, f.of, normal(f.mean, f.covariance))
}

func normal(mean, covariance *expr.Expr) *expr.Expr {
	return &expr.Expr{Op: expr.Distribution, Name: "normal", Args: []*expr.Expr{mean, covariance}}
}

// target returns the z for which the factor is a Gaussian in z − design·unknown.
func (s symbols) target(f factor) *expr.Expr {
	if f.isPrior {
		return f.mean
	}
	return s.minus(f.of, f.offset)
}
