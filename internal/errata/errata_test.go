package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAMendIsProposedAndMeasured(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not on PATH")
	}
	dir := t.TempDir()
	git := func(args ...string) {
		if _, err := clone(dir).git("", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"}, args...)...); err != nil {
			t.Fatal(err)
		}
	}
	git("init", "-q")
	for _, formulas := range [][2]string{
		{`(a - b)^2 = a^2 + 2ab + b^2`, `c = 3 a + 5 b`},
		{`(a - b)^2 = a^2 - 2ab + b^2`, `c = 3 a + 5 b`},
		{`\left(a - b\right)^{2} = a^2 - 2ab + b^2`, `c = 3 a + 5 b`},
		{`(a - b)^2 = a^2 - 2ab + b^2`, `c = 3 a + 7 b`},
	} {
		text := "Let $a$ and $b$ be scalars. Then\n$$" + formulas[0] + ".$$\nDefine $" + formulas[1] + "$.\n"
		if err := os.WriteFile(filepath.Join(dir, "note.md"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		git("add", "note.md")
		git("commit", "-qm", "Edit")
	}
	var table, result strings.Builder
	if err := run(t.Context(), []string{"propose", dir}, &table); err != nil {
		t.Fatal(err)
	}
	chosen := filepath.Join(t.TempDir(), "chosen.tsv")
	if err := os.WriteFile(chosen, []byte(table.String()), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := run(t.Context(), []string{"measure", dir, chosen}, &result); err != nil {
		t.Fatal(err)
	}
	// The change of layout is no candidate, and nothing shows that the definition was wrong.
	if got := result.String(); !strings.HasPrefix(got, "missed\t") || !strings.Contains(got, "\nrefuted one-edit\t") || !strings.HasSuffix(got, "flagged 1 of 2\n") {
		t.Errorf("from\n%s\ngot\n%s", table.String(), got)
	}
}
