package advice

import (
	"strings"
	"testing"

	"github.com/mathvet/mathvet/internal/report"
)

func TestAdvice(t *testing.T) {
	for _, c := range []struct {
		name, text, words string
		steps             int
	}{
		{"a shape", `Let $y \in \mathbb{R}^n$. We have $$y^T (D + D) y = 2 y^T D y = 2 D y^T y$$ and $$y^T (D + 2D) y = 3 y^T D y = 3 y^T y D$$`, `let $D$ be a scalar`, 2},
		{"a property", `We have $$Q^T (Q x + Q y) = Q^T Q (x + y) = x + y$$`, `let $Q$ be orthonormal`, 1},
		{"a namesake", `Let $w \in \mathbb{R}^{3 \times 2}$.|Therefore $$(w + 1)^2 = w^2 + 2w + 1$$`, `forget $w$`, 1},
		{"a variable", `Therefore $$(x - m)^2 + k = x^2 - 2mx + k + c + \text{const}$$`, `wrt $x$`, 1},
		{"a limit", `Therefore $$\frac{2n + 1}{n + 3} \to 2$$`, `as $n \to \infty$`, 1},
		{"an expansion", `Therefore $$\frac{2n + 1}{n + 3} \approx 2 - \frac{5}{n}$$`, `as $n \to \infty$`, 1},
		{"a false limit", `Therefore $$\frac{2n + 1}{n + 3} \to 5$$`, "", 0},
		{"a false bound", `We have $$(a - t)(a + t) = a^2 - t^2 \ge t^2 + t$$`, "", 0},
		{"a map", `Take $X \to R^2$ and $\|x\| \to \infty$.`, "", 0},
		{"true only for scalars", `Therefore $$\mathbf{u} \otimes \mathbf{v} = \mathbf{v} \otimes \mathbf{u}$$`, "", 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			course := report.NewReusingCourse(nil)
			check := func(course *report.Course, data []byte) *report.Note {
				n, err := report.CheckData(t.Context(), course, report.Stdin, data)
				if err != nil {
					t.Fatal(err)
				}
				return n
			}
			n := check(course, []byte(strings.ReplaceAll(strings.ReplaceAll(c.text, ".|", ".\n\n# Next\n\n"), "$$ ", "$$\n")))
			trials := Trials(t.Context(), course, n, func(*report.Step) bool { return true })
			if c.words == "" && len(trials) == 0 {
				return
			}
			if len(trials) == 0 || trials[0].Words != c.words || len(trials[0].Verified) != c.steps {
				t.Fatalf("got %+v, want %q for %d steps; the last is %+v", trials, c.words, c.steps, n.Steps[len(n.Steps)-1])
			}
			followed, err := n.Document.Patch(trials[0].Edit)
			if err != nil {
				t.Fatal(err)
			}
			if gain := report.Summarize(check(report.NewCourse(nil), followed)).Verified() - report.Summarize(n).Verified(); gain != c.steps {
				t.Errorf("following it verifies %d more steps", gain)
			}
		})
	}
}

func TestADirectiveThatCostsAPassHarms(t *testing.T) {
	course := report.NewReusingCourse(nil)
	n, err := report.CheckData(t.Context(), course, report.Stdin, []byte(`Define $s = a + b$. Then $s - b = a$.`))
	if err != nil {
		t.Fatal(err)
	}
	for words, harms := range map[string]bool{"forget $s$": true, "let $a$ be positive": false} {
		if trial, err := Try(t.Context(), course, n, n.Steps[1], words); err != nil || trial.Harms != harms {
			t.Errorf("%s: %+v, %v", words, trial, err)
		}
	}
	if _, err := Try(t.Context(), course, n, n.Steps[1], "frobnicate"); err == nil {
		t.Error("a directive that is not understood was tried without complaint")
	}
}
