package baseline

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/verdict"
)

// reportOf reads steps written as "verdict formula; verdict formula".
func reportOf(file, steps string) *report.Report {
	n := &report.Note{File: file}
	for step := range strings.SplitSeq(steps, "; ") {
		v, text, _ := strings.Cut(step, " ")
		n.Steps = append(n.Steps, &report.Step{Verdict: verdict.Verdict(v), Text: text})
	}
	return &report.Report{Notes: []*report.Note{n}}
}

func TestApply(t *testing.T) {
	for _, c := range []struct {
		name, then, now string
		failures, stale int
	}{
		{"known", "refuted a = b", "refuted a=b", 0, 0},
		{"a second copy is new", "refuted a = b", "refuted a = b; refuted a = b", 1, 0},
		{"copies keep their own states", "proved a = b; refuted a = b", "refuted a = b; tested a = b", 0, 0},
		{"better", "refuted a = b", "doubtful a = b", 0, 0},
		{"worse", "unchecked a = b", "refuted a = b", 1, 1},
		{"mended", "refuted a = b", "proved a = b", 0, 1},
		{"no longer verified", "proved a = b", "unchecked a = b", 1, 0},
		{"edited until unreadable", "proved a = b + c + d", "unchecked a = b + (c + d", 1, 0},
		{"replaced by another formula", "proved a = b + c + d", "unchecked x < y", 0, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "note.md")
			b := New(file + ".baseline")
			b.Record(reportOf(file, c.then))
			r := reportOf(file, c.now)
			b.Apply(r)
			failures := 0
			for s := range r.Steps() {
				if r.Fails(s) {
					failures++
				}
			}
			if failures != c.failures || len(r.Stale) != c.stale {
				t.Errorf("%d failures and %d stale, want %d and %d", failures, len(r.Stale), c.failures, c.stale)
			}
		})
	}
}

func TestOtherRulesExcuseUnlistedStepsUntilAnEdit(t *testing.T) {
	for then, excused := range map[string]bool{"proved a = b; unchecked k ~ N": true, "proved a = b; proved p = q": false} {
		file := filepath.Join(t.TempDir(), "note.md")
		b := New(file + ".baseline")
		b.Record(reportOf(file, then))
		b.otherRules = true
		r := reportOf(file, "proved a = b; unchecked x < y")
		if b.Apply(r); r.Notes[0].Steps[1].Known != excused {
			t.Errorf("after %q, excused is not %v", then, excused)
		}
	}
}
