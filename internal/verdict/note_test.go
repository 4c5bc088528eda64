package verdict

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading"
)

// An outcome is a finding or a problem, with the line of its sign.
type outcome struct {
	line int
	Finding
}

// More words that an expectation may use. testdata/README.md has the format.
const (
	problem  Verdict = "problem"
	verified Verdict = "verified"
	flagged  Verdict = "flagged"
)

func (o outcome) String() string {
	return fmt.Sprintf("\n\tline %d: %s (%s) %s", o.line, o.Verdict, o.Cause, o.Reason)
}

func (o outcome) is(v Verdict) bool {
	return o.Verdict == v || v == verified && o.Verdict.IsVerified() || v == flagged && o.Verdict.IsFlagged()
}

func having(v Verdict, all []outcome) []outcome {
	return slices.DeleteFunc(slices.Clone(all), func(o outcome) bool { return !o.is(v) })
}

func outcomes(t *testing.T, path, text string) []outcome {
	t.Helper()
	doc, err := note.Parse(path, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	result, err := Note(t.Context(), doc, reading.Read(doc, config.Settings{}))
	if err != nil {
		t.Fatal(err)
	}
	var all []outcome
	for _, f := range result.Findings {
		at := f.Sign
		if at.IsZero() {
			at = f.Span
		}
		o := outcome{doc.Position(at.Start).Line, f}
		if all = append(all, o); strings.Contains(f.Reason, "mathvet bug") {
			t.Errorf("%s:%v", path, o)
		}
	}
	for _, p := range slices.Concat(doc.Problems, result.Problems) {
		all = append(all, outcome{doc.Position(p.Span.Start).Line, Finding{Verdict: problem, Reason: p.Message}})
	}
	return all
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	return paths
}

// A want is one expectation. It is of a twin of the note if from is set.
type want struct {
	line           int
	verdict        Verdict
	text, from, to string
}

var wantClause = regexp.MustCompile(`^(proved|tested|verified|given|unchecked|doubtful|refuted|flagged|problem)(?: "([^"]*)")?(?: with (.+?) => (.+))?$`)

// A testNote is one note of a file. Blank lines stand in for the earlier notes, so line numbers are the file's.
type testNote struct {
	lines        []string
	wants, twins []want
}

// with returns the text of the note, with the edit of a twin if w has one.
func (n testNote) with(w want) string {
	edited := slices.Clone(n.lines)
	if w.from != "" {
		edited[w.line-1] = strings.Replace(edited[w.line-1], w.from, w.to, 1)
	}
	return strings.Join(edited, "\n")
}

func testNotes(t *testing.T, path string) (notes []testNote) {
	start := 0
	for text := range strings.SplitSeq(readFile(t, path), "\n-----\n") {
		lines := append(make([]string, start), strings.Split(text, "\n")...)
		var wants, twins []want
		for i, line := range lines {
			body, comment, found := strings.Cut(line, " <!-- want ")
			if lines[i] = body; !found {
				continue
			}
			for clause := range strings.SplitSeq(strings.TrimSuffix(comment, " -->"), "; ") {
				m := wantClause.FindStringSubmatch(clause)
				if m == nil || m[3] != "" && strings.Count(body, m[3]) != 1 {
					t.Fatalf("%s:%d: %q is malformed, or its edit does not match exactly once", path, i+1, clause)
				}
				if w := (want{i + 1, Verdict(m[1]), m[2], m[3], m[4]}); w.from == "" {
					wants = append(wants, w)
				} else {
					twins = append(twins, w)
				}
			}
		}
		if len(wants) == 0 {
			t.Errorf("%s:%d: this note expects nothing", path, start+1)
		}
		notes, start = append(notes, testNote{lines, wants, twins}), len(lines)+1
	}
	return notes
}

func compare(t *testing.T, path, text string, wants []want, twin string, routes map[string]bool) {
	all := outcomes(t, path, text)
	for _, w := range wants {
		here := slices.DeleteFunc(slices.Clone(all), func(o outcome) bool { return o.line != w.line })
		if !slices.ContainsFunc(here, func(o outcome) bool { return o.is(w.verdict) && strings.Contains(o.Cause+": "+o.Reason, w.text) }) {
			t.Errorf("%s:%d: %swant %s %q, got %v", path, w.line, twin, w.verdict, w.text, here)
		}
	}
	for _, o := range all {
		routes[o.Route] = true
		onLine := func(w want) bool { return w.line == o.line }
		expected := slices.ContainsFunc(wants, func(w want) bool { return onLine(w) && o.is(w.verdict) })
		alarm := o.is(Refuted) || o.is(Doubtful) || o.is(problem)
		if !expected && (alarm || twin == "" && !o.is(Given) && slices.ContainsFunc(wants, onLine)) {
			t.Errorf("%s:%d: %sunexpected:%v", path, o.line, twin, o)
		}
	}
}

// TestNotes also requires that each route gives some finding, and that each doubt of misreading applies to some.
func TestNotes(t *testing.T) {
	taken, applied := map[string]bool{}, map[string]bool{}
	for i, row := range misreadings {
		misreadings[i].applies = func(c *charge) bool {
			applies := row.applies(c)
			applied[row.text] = applied[row.text] || applies
			return applies
		}
		defer func() { misreadings[i] = row }()
	}
	for _, path := range glob(t, "testdata/notes/*.md") {
		for _, n := range testNotes(t, path) {
			compare(t, path, n.with(want{}), n.wants, "", taken)
			for _, w := range n.twins {
				compare(t, path, n.with(w), []want{w}, fmt.Sprintf("with %s on line %d, ", w.to, w.line), taken)
			}
		}
	}
	for _, row := range misreadings {
		if !applied[row.text] {
			t.Errorf("no note raises the doubt that %s", row.text)
		}
	}
	for _, route := range Routes {
		if !taken[route.Name] {
			t.Errorf("no note takes the route %s", route.Name)
		}
	}
}
