package checktest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

const repository = "../.."

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// TestSeparateModule runs examples/gotest as a maintainer would, in a module of its own.
func TestSeparateModule(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a test binary")
	}
	root, err := filepath.Abs(repository)
	dir := t.TempDir()
	if err == nil {
		err = os.CopyFS(dir, os.DirFS(filepath.Join(root, "examples", "gotest")))
	}
	if err != nil {
		t.Fatal(err)
	}
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	// The module takes over our requirements, so that it needs no network.
	first, rest, _ := strings.Cut(read(t, root, "go.mod"), "\n")
	module := strings.TrimPrefix(first, "module ")
	write("go.mod", "module example.com/course\n"+rest+"\nrequire "+module+" v0.0.0\nreplace "+module+" => "+strconv.Quote(root)+"\n")
	write("go.sum", read(t, root, "go.sum"))
	write("options_test.go", `package course
import ("testing"; "`+module+`/check"; "`+module+`/check/checktest")
func TestMissing(t *testing.T) { checktest.Notes(t, "absent") }
func TestEmpty(t *testing.T) { checktest.Notes(t, "empty.md") }
func TestAllowEmpty(t *testing.T) { checktest.NotesWith(t, check.Options{AllowEmpty: true}, "empty.md") }
func TestBaseline(t *testing.T) { checktest.NotesWith(t, check.Options{Baseline: "absent.json"}, "notes") }`)
	write("empty.md", "Words only.\n")
	write("notes/slip.md", "Let $a$ and $b$ be scalars. Then\n$$ (a + b)^2 = a^2 - 2ab + b^2. $$\n")

	cmd := exec.CommandContext(t.Context(), "go", "test", "-v", "-rapid.seed=1", "-rapid.nofailfile")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=off", "GOPROXY=off")
	out, _ := cmd.CombinedOutput() // it is meant to fail
	for _, want := range []string{
		"PASS: TestNotes/notes/mean.md", "FAIL: TestNotes/notes/slip.md", "slip.md:2:", ": refuted: ",
		"PASS: TestIdentities", "PASS: TestLevelMatchesTheNotes", "PASS: TestLevelObeysTheLaws (", "PASS: TestCountsFollowTheHandout (",
		"FAIL: TestMissing", "FAIL: TestEmpty", "no step was verified", "PASS: TestAllowEmpty", "FAIL: TestBaseline",
	} {
		if !strings.Contains(string(out), want) {
			t.Fatalf("no %q in the output:\n%s", want, out)
		}
	}
}

// TestDocs requires that the code on the page be code that the example runs.
func TestDocs(t *testing.T) {
	unindented := func(code string) string { return strings.ReplaceAll(code, "\t", "") }
	code := read(t, repository, "examples/gotest/notes_test.go") + read(t, repository, "examples/gotest/level_test.go") + read(t, repository, "examples/gotest/handout_test.go")
	for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read(t, repository, "docs/go-test.md"), -1) {
		if !strings.Contains(unindented(code), unindented(block[1])) {
			t.Errorf("not in examples/gotest:\n%s", block[1])
		}
	}
}
