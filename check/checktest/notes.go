// Package checktest runs mathvet under go test.
package checktest

import (
	"path/filepath"
	"testing"

	"github.com/mathvet/mathvet/check"
)

// Notes checks the notes in some files and folders, with a subtest for each file.
// It fails whenever mathvet check would, and with the same messages.
func Notes(t *testing.T, paths ...string) {
	t.Helper()
	NotesWith(t, check.Options{}, paths...)
}

// NotesWith is [Notes] with options, such as a baseline.
func NotesWith(t *testing.T, o check.Options, paths ...string) {
	t.Helper()
	report, err := check.Paths(t.Context(), paths, o)
	if err != nil {
		t.Error(err)
	}
	if report == nil {
		return
	}
	explained := err != nil
	for _, f := range report.Files {
		explained = explained || len(f.Failures) > 0
		t.Run(filepath.ToSlash(f.Name), func(t *testing.T) {
			t.Helper()
			for _, message := range f.Warnings {
				t.Log("\n" + message)
			}
			for _, message := range f.Failures {
				t.Error("\n" + message)
			}
		})
	}
	if !report.Passed && !explained {
		t.Errorf("no step was verified in %q; Options.AllowEmpty permits that", paths)
	}
}
