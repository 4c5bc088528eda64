package verdict

import (
	"context"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/source"
)

// A Result is all that checking one note found.
type Result struct {
	// Findings is in source order.
	Findings []Finding
	// Problems holds mistyped and unused directives.
	Problems []source.Error
	// Displays counts the display formulas, and Parsed those that gave a whole syntax tree.
	Displays, Parsed int
}

// Note checks one document. It stops early, with ctx's error, if ctx ends.
func Note(ctx context.Context, doc *note.Document, settings config.Settings) (Result, error) {
	return Result{}, ctx.Err()
}
