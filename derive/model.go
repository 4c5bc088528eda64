// Package derive derives the posterior of a Bayesian model step by step, or a sampler, an approximation or an estimate.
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
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/derive/statement"
	"github.com/mathvet/mathvet/internal/note"
)

//go:embed models/*.md
var builtins embed.FS

// A Model is a product of densities, with the question that its note asks of it.
type Model struct{ stated *model.Model }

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

// Parse reads a model from Markdown. The unknown is TeX for some symbols, with the other parameters taken as known,
// or for a density such as p(a \mid y). With "" it is what the note asks for, or else all that has a prior.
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

func read(doc *note.Document, settings config.Settings, unknown string) (*Model, error) {
	stated, err := statement.Read(doc, settings, unknown)
	if err != nil {
		return nil, err
	}
	return &Model{stated}, nil
}

// Title returns the first heading of the model's note, or "".
func (m *Model) Title() string { return m.stated.Title }
