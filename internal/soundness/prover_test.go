package soundness

import (
	"flag"
	"os"
	"testing"

	"pgregory.net/rapid"

	"github.com/mathvet/mathvet/internal/algebra"
	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading"
	inference "github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/world"
)

// TestMain seeds rapid, unless the command line does.
func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.checks", "300")
	os.Exit(m.Run())
}

// proves asks the prover alone about the last claim of a note. In a full check, sampling
// would stop a false claim first, and so hide a fault of the prover.
func proves(t rapid.TB, text string) bool {
	doc, err := note.Parse("note.md", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	steps := reading.Read(doc, config.Settings{}).Steps
	last := steps[len(steps)-1]
	if last.Force <= step.Unread {
		return false
	}
	for r := range world.Of(last) {
		if !r.Complete && !r.Central {
			continue
		}
		typed, clash := last.Usage.Wide.Infer(r.Problem, last.Span, inference.General)
		if clash != nil {
			return false
		}
		unfolded, err := typed.Unfold()
		if err != nil {
			return false
		}
		_, ok := algebra.Prove(unfolded)
		return ok
	}
	return false
}

func TestNothingProvedHasACounterexample(t *testing.T) {
	proved := 0
	rapid.Check(t, func(t *rapid.T) {
		g := generator{choose: func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "choice") }}
		truth := g.truth()
		for _, c := range []equation{truth, g.slip(truth)} {
			if equal, defined := compare(c, 0); defined && proves(t, c.note()) {
				if proved++; !equal {
					t.Fatalf("proved, but false:\n%s", c.note())
				}
			}
		}
	})
	if proved == 0 {
		t.Error("nothing was proved")
	}
}
