package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"
)

// setUp returns a file that docs/editor.md shows.
func setUp(t *testing.T, name string) string {
	for _, block := range fileBlock.FindAllStringSubmatch(readPage(t, "docs/editor.md"), -1) {
		if block[1] == name {
			return block[2]
		}
	}
	t.Fatalf("docs/editor.md shows no %s", name)
	return ""
}

func save(t *testing.T, dir, name, text string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := writeFile(path, []byte(text)); err != nil {
		t.Fatal(err)
	}
}

// TestNeovim plants a slip, reads the finding and applies its repair in a real editor, set up as the page says.
func TestNeovim(t *testing.T) {
	if _, err := exec.LookPath("nvim"); err != nil {
		t.Skip("no nvim on PATH")
	}
	driver, err := filepath.Abs("testdata/neovim/drive.lua")
	if err != nil {
		t.Fatal(err)
	}
	// The macro comes from the course, and the columns of the formula differ in bytes, characters and UTF-16.
	const formula, prose = `\sq{A + B} = A^2 + AB + BA + B^2`, `Let \(A\) and \(B\) be \(n \times n\) matrices. Voilà 😀 `
	for name, text := range map[string]string{
		"note.md":    prose + "$" + formula + "$\r\n",
		"note.qmd":   prose + "$" + formula + "$\n",
		"note.tex":   prose + `\[` + formula + `\]`,
		"note.rst":   "Let :math:`A` and :math:`B` be :math:`n \\times n` matrices. Voilà 😀 :math:`" + formula + "`",
		"note.html":  "<p>" + prose + `\[` + formula + `\]</p>`,
		"note.ipynb": `{"cells": [{"cell_type": "markdown", "source": ["Let $A$ and $B$ be $n \\times n$ matrices. Voil\u00e0 😀 $\` + formula + `$"]}]}`,
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			save(t, dir, name, text)
			save(t, dir, "init.lua", setUp(t, "init.lua"))
			save(t, dir, "mathvet.toml", `macros = ["macros.sty"]`)
			save(t, dir, "macros.sty", `\newcommand{\sq}[1]{(#1)^2}`)
			ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
			defer cancel()
			cmd := exec.CommandContext(ctx, "nvim", "--headless", "--clean", "-n", name, "-c", fmt.Sprintf("lua vim.schedule(function() dofile(%q) end)", driver))
			cmd.Dir, cmd.Env = dir, append(os.Environ(), "XDG_STATE_HOME="+t.TempDir(), "XDG_CACHE_HOME="+t.TempDir())
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
			if _, err := os.Stat(filepath.Join(dir, "done")); err != nil {
				t.Error("the driver did not come to its end")
			}
		})
	}
}

// TestWatchTask runs the task that the page gives for VS Code, and reads its output through the problem matchers.
func TestWatchTask(t *testing.T) {
	var file struct {
		Tasks []struct {
			Command        string
			Args           []string
			ProblemMatcher []struct {
				Severity string
				Pattern  struct {
					Regexp             string
					File, Line, Column int
				}
				Background struct{ BeginsPattern, EndsPattern string }
			}
		}
	}
	if err := json.Unmarshal([]byte(setUp(t, "tasks.json")), &file); err != nil {
		t.Fatal(err)
	}
	task, dir := file.Tasks[0], t.TempDir()
	const square = "Let $A$ and $B$ be $n \\times n$ matrices. Then\n$$(A + B)^2 = A^2 + %s + B^2$$\n"
	save(t, dir, "my note.md", fmt.Sprintf(square, "AB + BA"))

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	cmd := exec.CommandContext(ctx, task.Command, task.Args...)
	out, err := cmd.StdoutPipe()
	if cmd.Dir, cmd.Stderr = dir, cmd.Stdout; err != nil || cmd.Start() != nil {
		t.Fatal("the task does not start", err)
	}
	defer func() { cancel(); _ = cmd.Wait() }()
	lines := bufio.NewScanner(out)
	round := func() (problems []string) {
		background := task.ProblemMatcher[0].Background
		if !lines.Scan() || !regexp.MustCompile(background.BeginsPattern).MatchString(lines.Text()) {
			t.Fatalf("a round begins with %q", lines.Text())
		}
		for lines.Scan() && !regexp.MustCompile(background.EndsPattern).MatchString(lines.Text()) {
			for _, matcher := range task.ProblemMatcher {
				if p, m := matcher.Pattern, regexp.MustCompile(matcher.Pattern.Regexp).FindStringSubmatch(lines.Text()); m != nil {
					problems = append(problems, fmt.Sprint(matcher.Severity, " ", filepath.ToSlash(m[p.File]), " ", m[p.Line], " ", m[p.Column]))
				}
			}
		}
		return problems
	}
	if problems := round(); problems != nil {
		t.Fatalf("the correct note has %q", problems)
	}
	for _, c := range []struct {
		name, text string
		want       []string
	}{
		{"my note.md", fmt.Sprintf(square, "AB - BA"), []string{"error my note.md 2 24"}},
		{"new/open.md", "$$ a", []string{"error my note.md 2 24", "warning new/open.md 1 1"}},
		{"new/open.md", "$$ a + a = 2a $$", []string{"error my note.md 2 24"}},
		{"mathvet.toml", "exclude = [", nil},
		{"mathvet.toml", "", []string{"error my note.md 2 24"}},
		{"my note.md", fmt.Sprintf(square, "BA + AB"), nil},
	} {
		// A round may see a save half done. Another follows it, or else the deadline ends the test.
		for save(t, dir, c.name, c.text); !slices.Equal(round(), c.want); {
			t.Logf("after %s, still waiting for %q", c.name, c.want)
		}
	}
}
