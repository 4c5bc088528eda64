package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"

	"github.com/mathvet/mathvet/internal/audit"
)

// Audit lists the formulas in which no planted fault was caught.
func Audit(w io.Writer, a *audit.Audit, o Options) error {
	t := terminal{colour: o.Colour}
	guarded := 0
	for _, f := range a.Formulas {
		if f.Caught {
			guarded++
			continue
		}
		outcome := "not caught: "
		if f.Warned {
			outcome = "doubtful at most: "
		}
		t.headline(f.In(f.File), "unguarded", outcome+strings.Join(f.Missed, ", "), color.FgYellow)
		t.line("  " + oneLine(f.Text))
		t.line(fmt.Sprintf("  as written it is %s: %s", f.Verdict, f.Reason), color.Faint)
		t.line("")
	}
	t.line(fmt.Sprintf("%s, %s: a planted fault is caught in %d (%s), and in none of the other %d",
		Count(a.Files, "file"), Count(len(a.Formulas), "formula"), guarded, percent(guarded, len(a.Formulas)), len(a.Formulas)-guarded), color.Bold)
	return t.flush(w)
}
