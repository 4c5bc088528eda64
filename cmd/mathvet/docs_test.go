package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mathvet/mathvet/check"
	"github.com/mathvet/mathvet/internal/verdict"
)

const repository = "../.."

// pages have their commands and examples run here. The pages on deriving and go test have tests of their own.
var pages = []string{"README.md", "docs/checking.md", "docs/ci.md", "docs/notation.md", "docs/mechanisms.md", "docs/verdicts.md"}

var (
	fileBlock    = regexp.MustCompile("(?sm)^```\\w+ (\\S+)\n(.*?)^```")
	consoleBlock = regexp.MustCompile("(?sm)^```console\n\\$ mathvet (.*?)\n(.*?)(?:\\$ echo \\$\\?\n(\\d+)\n)?^```")
	bareCommand  = regexp.MustCompile("(?m)^(?:go run \\./cmd/|\\| `)mathvet ([^#`]+)")
	exampleRow   = regexp.MustCompile("(?m)^\\|.*\\| `(.+)` \\| (proved|tested|given|unchecked|doubtful|refuted) \\|$")
	routeRow     = regexp.MustCompile("(?m)^\\| `([a-z-]+)` \\| (refuted|doubtful) \\|.*\\| `(.+)` \\|$")
	packageRow   = regexp.MustCompile("(?m)^\\| `([a-z/]+)` \\|")
)

func readPage(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(repository, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// TestPageCommands runs each command beside a copy of the examples and the files that its page names after a fence.
// The status must be 0 unless the page shows another.
func TestPageCommands(t *testing.T) {
	for _, name := range pages {
		t.Run(name, func(t *testing.T) {
			page, dir := readPage(t, name), t.TempDir()
			if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(filepath.Join(repository, "examples"))); err != nil {
				t.Fatal(err)
			}
			for _, file := range fileBlock.FindAllStringSubmatch(page, -1) {
				if err := os.WriteFile(filepath.Join(dir, file[1]), []byte(file[2]), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			for _, command := range bareCommand.FindAllStringSubmatch(page, -1) {
				runShown(t, dir, command[1], "...\n", "0")
			}
			blocks := consoleBlock.FindAllStringSubmatch(page, -1)
			if want := strings.Count(page, "\n$ mathvet "); len(blocks) != want {
				t.Errorf("%d of %d commands stand first in a console block", len(blocks), want)
			}
			for _, block := range blocks {
				runShown(t, dir, block[1], block[2], cmp.Or(block[3], "0"))
			}
		})
	}
}

// runShown requires a command's status and output, in which a line of "..." stands for any text.
func runShown(t *testing.T, dir, args, shown, status string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "mathvet", strings.Fields(args)...) // TestMain puts it on PATH
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if strconv.Itoa(cmd.ProcessState.ExitCode()) != status {
		t.Errorf("mathvet %s: want status %s, got %v\n%s", args, status, err, out)
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta(shown), regexp.QuoteMeta("...\n"), ".*")
	if !regexp.MustCompile("(?s)^" + pattern + "$").Match(out) {
		t.Errorf("mathvet %s does not print\n%s\nbut\n%s", args, shown, out)
	}
}

// TestPageExamples checks the note in each table row that ends in a verdict, which its last relation must get.
func TestPageExamples(t *testing.T) {
	count := 0
	for _, name := range pages {
		for _, row := range exampleRow.FindAllStringSubmatch(readPage(t, name), -1) {
			count++
			report, err := check.Markdown(t.Context(), row[1], check.Options{})
			if err != nil {
				t.Fatal(err)
			}
			file := report.Files[0]
			if len(file.Steps) == 0 || len(file.Warnings) > 0 && row[2] != "doubtful" { // a doubtful step is itself a warning
				t.Errorf("%s: %s\nhas %d steps and the warnings %q", name, row[1], len(file.Steps), file.Warnings)
			} else if last := file.Steps[len(file.Steps)-1]; string(last.Verdict) != row[2] {
				t.Errorf("%s: %s\nis not %s, but %s: %s", name, row[1], row[2], last.Verdict, last.Reason)
			}
		}
	}
	if count == 0 {
		t.Error("no page has an example")
	}
}

// TestRouteExamples requires a row for each route, with the most that it gives and a note that gets that by it.
func TestRouteExamples(t *testing.T) {
	rows := routeRow.FindAllStringSubmatch(readPage(t, "docs/verdicts.md"), -1)
	for _, route := range verdict.Routes {
		i := slices.IndexFunc(rows, func(row []string) bool { return row[1] == route.Name })
		if i < 0 || route.Refutes != (rows[i][2] == "refuted") {
			t.Errorf("no row is true of %s", route.Name)
			continue
		}
		note := filepath.Join(t.TempDir(), "note.md")
		if err := os.WriteFile(note, []byte(strings.ReplaceAll(rows[i][3], " ¶ ", "\n\n")), 0o644); err != nil {
			t.Fatal(err)
		}
		out, _ := exec.CommandContext(t.Context(), "mathvet", "check", note).Output() // a finding may set the status
		if !regexp.MustCompile(`(?m): ` + rows[i][2] + `: .*\[` + route.Name + `\]$`).Match(out) {
			t.Errorf("%s is not %s by %s:\n%s", rows[i][3], rows[i][2], route.Name, out)
		}
	}
}

// TestArchitecturePage requires a row for each package that the rows import, below the row that imports it.
func TestArchitecturePage(t *testing.T) {
	const module = "github.com/mathvet/mathvet/"
	var packages []string
	for _, row := range packageRow.FindAllStringSubmatch(readPage(t, "docs/architecture.md"), -1) {
		packages = append(packages, module+row[1])
	}
	list := exec.CommandContext(t.Context(), "go", append([]string{"list", "-f", `{{.ImportPath}} {{join .Imports " "}}`}, packages...)...)
	list.Stderr = t.Output()
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		below := packages[slices.Index(packages, paths[0])+1:]
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) && !slices.Contains(below, imported) {
				t.Errorf("%s imports %s, which has no row below it", paths[0], imported)
			}
		}
	}
}
