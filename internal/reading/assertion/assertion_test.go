package assertion_test

import (
	"slices"
	"testing"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading"
	"github.com/mathvet/mathvet/internal/reading/assertion"
	"github.com/mathvet/mathvet/internal/reading/step"
)

// lastStep returns the last step of a note, or the one before its arrow or its closing "= 0".
func lastStep(t *testing.T, text string) *step.Step {
	t.Helper()
	doc, err := note.Parse("note.md", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	steps := reading.Read(doc, config.Settings{}).Steps
	if i := slices.IndexFunc(steps, func(s *step.Step) bool { return s.Implies || s.Next != nil && s.Next.Right.Expr().IsZero() }); i >= 0 {
		return steps[i]
	}
	return steps[len(steps)-1]
}

func TestEachForceHasANote(t *testing.T) {
	notes := map[string]string{
		"denied by a directive":            `<!-- mathvet: wrong --> $a + b = a b$`,
		"claimed by a directive":           `<!-- mathvet: claim --> $a + b = a b$`,
		"quoted":                           `A common mistake is $a + b = a b$.`,
		"arithmetic":                       `$2 + 3 \cdot 4 = 14$`,
		"an update":                        `$w \leftarrow w - a g$`,
		"an announced derivative":          `Differentiating, $$a / t - n = 0.$$`,
		"a named equation":                 `The Lyapunov equation is $A P + P A^T + Q = 0$.`,
		"a condition":                      `We have $a + b \ne c d$.`,
		"the premise of an arrow":          `$a + b = c d \implies a = c d - b$`,
		"a solution":                       `Hence $t = a / n$.`,
		"a definition":                     `$t = a / n$`,
		"a link":                           `$t = a / n = b c$`,
		"the definition of a probability":  `Define $p(a \mid b) = p(a, b) / p(b)$.`,
		"part of a definition":             `Define the sum by $a + b = a b$.`,
		"a limit":                          `$a / n \to 0$`,
		"a law for all values":             `For all real $a$ and $b$ we have $2 a b \le a^2 + b^2$.`,
		"a property":                       `$Q^T Q = I$`,
		"an equation to be solved":         `$x^2 + 3 x = 4$`,
		"a new model":                      `Define $y = a x$. Then $y = a x + b$.`,
		"a result":                         `Hence $a + b = c d$.`,
		"a further form":                   `Define $y = a + b$. As before, $y = b + a$.`,
		"a derivative of a known function": `Define $f(x) = a x^2$. Its slope is $$f'(x) = 2 a x.$$`,
		"an identity":                      `$(a + b)^2 - b^2 = a^2 + 2 a b$`,
		"a bound in passing":               `$a + b \le c d$`,
		"a formula by itself":              `$a + b = c d$`,
	}
	for _, name := range assertion.ForceNames() {
		if text, ok := notes[name]; !ok {
			t.Errorf("no note for %q", name)
		} else if got := assertion.ForceName(lastStep(t, text)); got != name {
			t.Errorf("%s is %q, want %q", text, got, name)
		}
	}
}

func TestEachCaveatHasANote(t *testing.T) {
	notes := map[string]string{
		"the sentence may give it as wrong on purpose":             `Naively, $a + b = c d$.`,
		"the prior may be flat here":                               `With a flat prior, $p(w \mid y) \propto p(y \mid w)$.`,
		"a symbol may take two values only":                        `It is a binary label, so $a y^2 = a y$.`,
		"the sentence drops a constant factor":                     `Up to a factor, $2 a + 2 b = a + b$.`,
		"the sentence drops terms or approximates":                 `Ignoring small terms, $a + b c = a d$.`,
		"∝ may drop both a term and a factor":                      `$\log s + x^2 / s \propto x^2$`,
		"the function may be meant with other parameters":          `Define $f(x) = e^x$. Then $a e^x \propto f(x)$.`,
		"it is said under another condition":                       `If $x > 0$, then $y = a x$. If $x < 0$, then $y = b x$.`,
		"the sentence announces a variation":                       `Define $s = a + b$. Alternatively, $s = a - b$.`,
		"the sentence confines it to a case in words":              `Beyond the threshold, $a + b = c d$.`,
		"it may assign a new value, as in a program":               `$P = (I - K H) P$`,
		"the numbers may be rounded, reduced or in other units":    `In floating point, $1 + 10^{-20} = 1$.`,
		"the two sides may only both be zero":                      `$P X = Q X = 0$`,
		"a repeated index may be summed over":                      `By the summation convention, $a_i b_i + c = d c$.`,
		"a letter may be a differential":                           `$dQ^T Q + Q^T dQ = 0$`,
		"entries may be counted from zero":                         `Let $x = \begin{bmatrix} 1 & 2 \end{bmatrix}$. Then $\sum_{m=0}^1 x[m] = x[0] + x[1]$.`,
		"its layout may have been misread":                         `$0.00 \mathbf{2} = 0.002$`,
		"its spacing may part what was read as a product":          `$$\begin{aligned} (2) & a = b c \end{aligned}$$`,
		"a sum with no range runs as far as the rest do":           `Let $i = 1, \dots, k$. Then $\sum_{j=1}^n x_j = \sum x_i$.`,
		"λᵢ before a matrix may be its eigenvalue":                 `For $\sum_j \lambda_j$, $\lambda_j (A + \mu I) = \lambda_j (A^T A) + \mu$.`,
		"it has an order in probability":                           `$a + b = a + o_p(b)$`,
		"the index of a sum over all whole numbers may be shifted": `$\sum_{j=-\infty}^\infty a_j = \sum_{j=-\infty}^\infty a_{j+1}$`,
		"the section works in another algebra":                     "# Quaternions\n\nHence $i j = -j i$.",
		"one letter may stand for several constants":               `Here $C$ is a generic constant. Hence $C + 4C = C$.`,
		"the norm may be another one":                              `In the spectral norm, $\|A x\| = c \|x\|$.`,
	}
	for _, text := range assertion.CaveatTexts() {
		if note, ok := notes[text]; !ok {
			t.Errorf("no note for %q", text)
		} else if !slices.ContainsFunc(lastStep(t, note).Caveats, func(s *fact.Sense) bool { return s.Text == text }) {
			t.Errorf("%s lacks the caveat %q", note, text)
		}
	}
	if caveats := lastStep(t, `Hence $a + b = c d$.`).Caveats; len(caveats) > 0 {
		t.Errorf("a plain result has the caveats %v", caveats)
	}
}
