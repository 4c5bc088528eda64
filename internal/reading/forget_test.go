package reading

import (
	"slices"
	"testing"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/note"
)

func TestForget(t *testing.T) {
	const family = `Put $m = \sum_{i=1}^n s_i$ and $i = k + 1$. `
	for _, c := range []struct {
		text, forget string
		freed, kept  []string
	}{
		{`Put $s_0 = a + b$ and $s = a$.`, `$s_0$`, []string{"s_{0}"}, []string{"s"}},
		{`Put $\sigma_N^2 = a + b$.`, `$\sigma_N^2$`, []string{`\sigma_{N}`}, nil},
		{family + `Put $s_i = a_i + b$.`, `$s_i$`, []string{"s"}, []string{"i"}},
		{`Put $f(x) = x + b$ and $x = 2c$.`, `$f(x)$`, []string{"f"}, []string{"x"}},
		{`Put $a_1 = b$, $c_2 = b$ and $d = b$.`, `$a_1, c_2$`, []string{"a_{1}", "c_{2}"}, []string{"d"}},
		{"Put $s_n = a + b$.\n\n# Next\n\nPut $m = \\sum_{n=1}^N s_n$.", `$s_n$`, []string{"s_{n}"}, []string{"m"}},
	} {
		for _, directive := range []string{"", "<!-- mathvet: forget " + c.forget + " -->"} {
			doc, err := note.Parse("note.md", []byte(c.text+" "+directive+" Then $1 + 1 = 2$."))
			if err != nil {
				t.Fatal(err)
			}
			n := Read(doc, config.Settings{})
			for _, name := range slices.Concat(c.freed, c.kept) {
				defined := len(n.Steps[len(n.Steps)-1].View.Definitions(name)) > 0
				if defined != (directive == "" || slices.Contains(c.kept, name)) || len(n.Problems) > 0 {
					t.Errorf("%s %s: %s is defined: %v; %v", c.text, directive, name, defined, n.Problems)
				}
			}
		}
	}
}
