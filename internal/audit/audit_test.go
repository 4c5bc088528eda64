package audit

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/report"
)

var notes = flag.String("notes", "../../examples/*.md", "a pattern for the notes in which faults are planted")

// An audit judges only the steps that a fault touches.
func TestAFaultIsCaughtAsAWholeCheckWouldCatchIt(t *testing.T) {
	paths, _ := filepath.Glob(*notes)
	course, caught, elsewhere := report.NewReusingCourse(paths), 0, 0
	for _, path := range paths {
		n, err := report.CheckFile(t.Context(), course, path)
		if err != nil {
			t.Fatal(err)
		}
		before := report.Summarize(n).Refuted
		for _, f := range formulasOf(n) {
			for _, fault := range f.faults {
				slip := note.Edit{At: fault.at, Text: fault.replacement}
				data, _ := n.Document.Patch(slip)
				whole, wholeErr := report.CheckData(t.Context(), course, path, data)
				narrow, err := report.CheckFault(t.Context(), course, n, slip)
				if err != nil || wholeErr != nil {
					t.Fatal(err, wholeErr)
				}
				want := report.Summarize(whole).Refuted > before
				if got := report.Summarize(narrow).Refuted > before; got != want {
					t.Errorf("%s:%d: %s: caught is %v, and %v in a whole check", path, f.Line, fault.kind, got, want)
				}
				if want {
					caught++
				}
				if want && !f.Verified() {
					elsewhere++
				}
			}
		}
	}
	if t.Logf("%d faults were caught, %d of them in premises", caught, elsewhere); elsewhere == 0 {
		t.Error("no fault was caught by a later step")
	}
}
