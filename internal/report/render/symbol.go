package render

import (
	"strings"

	"github.com/mathvet/mathvet/internal/report"
)

// Symbol says what a symbol is taken to be, and where that comes from.
func Symbol(s report.Symbol) string {
	var t terminal
	switch {
	case s.Shape == "":
		t.line(s.Name + ": its shape is not known")
	case s.Guessed:
		t.line(s.Name + ": " + s.Shape + ", in part guessed from its letter or typeface")
	default:
		t.line(s.Name + ": " + s.Shape)
	}
	for _, f := range s.Sources {
		t.line("  from " + fact(f))
	}
	if len(s.Sources) == 0 {
		t.line("  the note states nothing of it, so this comes from how it is used")
	}
	return strings.TrimSpace(t.String())
}
