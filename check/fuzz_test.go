package check_test

import (
	"context"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mathvet/mathvet/check"
)

var seedNotes = []string{
	`Let $A \in \mathbb{R}^{n \times d}$ and $\lambda > 0$. Then $$(A^TA + \lambda I)^{-1}A^T = A^T(AA^T - \lambda I)^{-1}.$$`,
	`Let $x_n \sim \mathcal{N}(\mu, \Sigma)$ for $n = 1, \dots, N$. $$\log p(X \mid \mu) = -\frac12 \sum_n (x_n-\mu)^T \Sigma^{-1} (x_n-\mu) + \text{const}$$`,
	`Define $f(w) = \|Xw - y\|_2^2$. $$\begin{aligned} \nabla_w f(w) &= 2X^T(Xw-y) \\ &= 0 \implies w = (X^TX)^{-1}X^Ty \end{aligned}$$`,
	`$$\det\begin{pmatrix} a & b \\ c & d \end{pmatrix} = ad - bc, \quad [AB]_{ij} = \sum_{k=1}^n A_{ik} B_{kj}$$`,
	`$$\mathbb{E}[(X - \mathbb{E}[X])^2] = \operatorname{Var}(X) \ge 0$$ and $p(a \mid b) \propto p(b \mid a) p(a)$, $\mathrm{KL}(p \| q) = -H(p)$`,
	`$$\int_0^1 t^2 \, dt = \frac{1}{3} \approx 0.33, \quad \lim_{n \to \infty} \frac{n}{n+1} = 1, \quad \binom{n}{2} = \frac{n!}{2 (n-2)!}$$`,
	"# Cases\n\n1. Put $S = I$. Then $S^2 = S$.\n\n| case | value |\n|---|---|\n| $N \\to 0$ | $N s \\to 0$ |\n",
	"<!-- mathvet: let $M$ be symmetric -->\n<!-- mathvet: wrong -->\n$$\\newcommand{\\t}[1]{#1^\\top} \\t{M} = \\underbrace{2M}_{K}$$",
	`$$|x| = \begin{cases} x & x > 0 \\ -x & \text{otherwise} \end{cases}$$ $$\arg\min_x (x-1)^2 = 1, \frac{d}{dx} e^{2x} = 2e^{2x}$$`,
	`Let $v = (v_1, \dots, v_n)^T$, $D = \operatorname{diag}(v)$ and $k \sim \mathrm{Poisson}(r)$. So $\mathbf{1}^T D \mathbf{1} = v_1 + \dots + v_n$ and $E[k] = r$.`,
}

// crashers are notes that once made the checker panic or overflow its stack.
var crashers = []string{
	`Let $w \in \mathbb{R}^{w d}$. Then $$w^\top w = \|w\|^2.$$`,
	`Let $u \in \mathbb{R}^v$ and $v \in \mathbb{R}^u$. Then $$u^\top u = \|u\|^2.$$`,
	`$$|x| = \min \begin{cases} x & x > 0 \\ -x & \text{otherwise} \end{cases}$$`,
	`$$\frac{1}{3} \approx 0.3_,$$`,
	`Let $0 < v < 1$. Then $$F^{-1}(F^{-1}(v)) = v, \quad F^{-1}(F^{-1}(v)) = 2v - v.$$`,
	`Define $f(g(x)) = x$ and $g(f(x)) = x$. Then $f(a) + g(a) = g(a) + f(a)$.`,
	`Let $x \in \mathbb{R}^{\min_x f(x)}$. Then $$x^\top x = \|x\|^2.$$`,
	`Let $w \in \mathbb{R}^I$. Then $$w^\top w = \|w\|^2.$$`,
}

// FuzzMarkdown looks for panics, which the checker reports as a "mathvet bug" rather than crash.
func FuzzMarkdown(f *testing.F) {
	for _, note := range slices.Concat(seedNotes, crashers) {
		f.Add(note)
	}
	f.Fuzz(func(t *testing.T, note string) {
		if strings.Contains(note, bug) {
			t.Skip()
		}
		if message := bugIn(t.Context(), note); message != "" {
			t.Fatal(message)
		}
	})
}

// TestMain seeds rapid, unless the command line does.
func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

const bug = "mathvet bug"

// bugIn returns the first report of a bug that checking a note gives, or "".
func bugIn(ctx context.Context, note string) string {
	report, err := check.Markdown(ctx, note, check.Options{})
	if err != nil && strings.Contains(err.Error(), bug) {
		return err.Error()
	}
	for _, file := range report.Files {
		for _, step := range file.Steps {
			if message := step.String(); strings.Contains(message, bug) {
				return message
			}
		}
	}
	return ""
}

// A stack overflow cannot be recovered from. The depth of a formula is bounded, so only a pass that follows
// one name to another can cause it. These notes have so few names that their facts go in circles.
func TestCircularNotesEnd(t *testing.T) {
	forms := []string{
		`f(#)`, `g(#)`, `f^{-1}(#)`, `f'(#)`, `f(#, #)`, `x_{#}`, `n_{#}`, `x^{(#)}`, `f_{#}(#)`, `# + #`, `# #`, `(#)^2`, `(#)^T`, `(#)^{-1}`, `\log #`,
		`E[#]`, `\operatorname{Var}(#)`, `p(#)`, `p(# \mid #)`, `\mathcal{N}(#, #)`, `\sum_{n=1}^{#} #`, `\frac{\partial #}{\partial x}`, `\nabla f(#)`,
		`\min_x #`, `\arg\min_x #`, `\int # \, dx`, `\begin{pmatrix} # \\ # \end{pmatrix}`,
	}
	sentences := []string{
		`Define $# = #$.`, `Define $# = #$.`, `Then $$# = #.$$`, `Then $$# = # = #.$$`, `Suppose $# = #$.`, `Hence $# \le #$.`, `Let $# \sim \mathcal{N}(#, #)$.`,
		`Let $# \in \mathbb{R}^{#}$.`, `Let $f$ be convex and $#$-smooth, with minimiser $#$.`, `Setting the gradient to zero gives $# = #$.`, `As $# \to #$, $# \approx #$.`,
	}
	rapid.Check(t, func(rt *rapid.T) {
		var fill func(form string, depth int) string
		fill = func(form string, depth int) string {
			for strings.Contains(form, "#") {
				part := rapid.SampledFrom([]string{"x", "n", "f", "g", "1", "x_n", "x_{n+1}"}).Draw(rt, "name")
				if rapid.IntRange(0, 2).Draw(rt, "stop") < depth {
					part = fill(rapid.SampledFrom(forms).Draw(rt, "form"), depth-1)
				}
				form = strings.Replace(form, "#", part, 1)
			}
			return form
		}
		note := fill(strings.Join(rapid.SliceOfN(rapid.SampledFrom(sentences), 3, 6).Draw(rt, "sentences"), " "), 2)
		if message := bugIn(t.Context(), note); message != "" {
			rt.Fatalf("%s\n%s", note, message)
		}
	})
}
