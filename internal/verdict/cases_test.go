package verdict

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading"
)

func TestIdentities(t *testing.T) {
	for folder, want := range map[string]Verdict{"true": Proved, "false": Refuted} {
		for _, path := range glob(t, "testdata/identities/"+folder+"/*.md") {
			all := outcomes(t, path, readFile(t, path))
			if found := len(having(want, all)); found == 0 || found+len(having(Given, all)) != len(all) {
				t.Errorf("%s: want %s, got %v", path, want, all)
			}
		}
	}
}

func TestCorrectCasesAreNotFlagged(t *testing.T) {
	for _, path := range glob(t, "testdata/cases/*/*.md") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			if alarms := having(flagged, outcomes(t, path, readFile(t, path))); len(alarms) > 0 {
				t.Errorf("%s: false alarm: %v", path, alarms)
			}
		})
	}
}

func TestPlantedFaultsAreRefuted(t *testing.T) {
	if testing.Short() {
		t.Skip("checks each case once for each of its faults")
	}
	const leastRefuted, leastFlagged = 75, 85
	var planted, caught, doubted atomic.Int64
	t.Cleanup(func() {
		t.Logf("of %d faults, %d are refuted and %d doubtful", planted.Load(), caught.Load(), doubted.Load())
		if 100*caught.Load() < leastRefuted*planted.Load() || 100*(caught.Load()+doubted.Load()) < leastFlagged*planted.Load() {
			t.Errorf("want at least %d%% refuted and %d%% flagged", leastRefuted, leastFlagged)
		}
	})
	for _, typos := range glob(t, "testdata/cases/*/*.typos") {
		path := strings.TrimSuffix(typos, ".typos") + ".md"
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			text, old := readFile(t, path), ""
			for line := range strings.SplitSeq(readFile(t, typos), "\n") {
				if rest, ok := strings.CutPrefix(line, "- "); ok {
					old = rest
				}
				if !strings.HasPrefix(line, "+") {
					continue
				}
				if strings.Count(text, old) != 1 {
					t.Fatalf("%s: %q does not stand exactly once in the note", typos, old)
				}
				planted.Add(1)
				if all := outcomes(t, path, strings.Replace(text, old, strings.TrimPrefix(line[1:], " "), 1)); len(having(Refuted, all)) > 0 {
					caught.Add(1)
				} else if len(having(Doubtful, all)) > 0 {
					doubted.Add(1)
				} else {
					t.Logf("missed: %s", line)
				}
			}
		})
	}
}

// TestPitfalls holds each note to the name of its folder.
func TestPitfalls(t *testing.T) {
	for _, path := range glob(t, "testdata/pitfalls/*/*") {
		text := readFile(t, path)
		all, lines := outcomes(t, path, text), strings.Split(text, "\n")
		var met bool
		switch filepath.Base(filepath.Dir(path)) {
		case "flagged":
			met = len(having(flagged, all)) > 0
		case "never-refuted":
			met = len(having(Refuted, all)) == 0
		case "never-verified":
			marked := slices.DeleteFunc(slices.Clone(all), func(o outcome) bool { return !strings.Contains(lines[o.line-1], "<!-- false -->") })
			met = len(marked) > 0 && !marked[len(marked)-1].is(verified)
		}
		if !met {
			t.Errorf("%s: %v", path, all)
		}
	}
}

func TestARefutationCarriesItsEvidence(t *testing.T) {
	const text = "Let $a$ and $b$ be scalars. Then\n$$(a - b)^2 = a^2 + 2ab + b^2.$$"
	found := having(Refuted, outcomes(t, "note.md", text))
	if len(found) != 1 || found[0].Witness == nil || len(found[0].Repairs) == 0 {
		t.Fatalf("want one refutation with a witness and a repair, got %v", found)
	}
	if w := found[0].Witness; !w.Exact || w.Trials[0].Left[0][0] == w.Trials[0].Right[0][0] {
		t.Errorf("%+v is no exact counterexample", w)
	}
	for _, r := range found[0].Repairs {
		repaired := text[:r.Edit.Start] + r.Replacement + text[r.Edit.End:]
		if all := outcomes(t, "note.md", repaired); !r.Proved || len(having(Proved, all)) != 1 {
			t.Errorf("%s gives %q: %v", r.Advice, repaired, all)
		}
	}
}

func TestCheckingStopsWithItsContext(t *testing.T) {
	doc, err := note.Parse("note.md", []byte("$a + b = b + a$"))
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Note(ctx, doc, reading.Read(doc, config.Settings{})); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want %v", err, context.Canceled)
	}
}
