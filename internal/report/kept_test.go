package report

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
)

// TestKeptNotesFollowTheirFiles changes each kind of file that a note draws on.
func TestKeptNotesFollowTheirFiles(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write("main.tex", `\documentclass{book}\input{defs}\begin{document}\input{one}\input{two}\end{document}`)
	write("defs.tex", `\newcommand{\twice}[1]{2#1}`)
	write("one.tex", `Define $s = a + b$.`)
	write("two.tex", `Then $s - b = a$ and $x + x = \twice{x}$ and $(P y)^T = y^T P$.`)
	write("other.md", `Then $y + y = 2y$.`)
	paths := []string{dir}
	check := func(o Options) *Report {
		r, err := Check(t.Context(), paths, o)
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	o := Options{Course: NewReusingCourse(paths), Kept: &Kept{}}
	last := check(o)
	for _, c := range []struct{ name, text string }{
		{"one.tex", `Define $s = a - b + 1$.`},
		{"defs.tex", `\newcommand{\twice}[1]{#1 + 2#1}`},
		{"mathvet.toml", `override = [{paths = ["two.tex"], notation = ['let $P$ be a symmetric matrix']}]`},
		{"new.md", `Then $z + z = 2z$.`},
	} {
		if write("two.aux", c.name); o.Course.Changed() {
			t.Errorf("before %s, a file that is no part of the course counts as a change", c.name)
		}
		write(c.name, c.text)
		o.Course = o.Course.Current()
		got, want := check(o), check(Options{})
		if !reflect.DeepEqual(got, want) || reflect.DeepEqual(got, last) {
			t.Errorf("after %s the report is stale, or the same as before", c.name)
		}
		untouched := func(r *Report) *Line {
			return &r.Notes[slices.IndexFunc(r.Notes, func(n *Note) bool { return filepath.Base(n.File) == "other.md" })].Steps[0].Excerpt[0]
		}
		if untouched(got) != untouched(last) {
			t.Errorf("after %s another note was checked again", c.name)
		}
		last = got
	}
}
