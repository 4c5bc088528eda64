package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mathvet/mathvet/check"
)

// checkBetween checks a note with body in its middle, and returns the steps of body.
// It fails unless the true and the false step after body get their verdicts.
func checkBetween(t *testing.T, body string) ([]check.Step, check.File) {
	t.Helper()
	const opening = "Let $x \\in \\mathbb{R}$.\n\n"
	const closing = "\n\n# Squares\n\nFor all real $a$ and $b$,\n\n$$(a+b)^2 = a^2 + 2ab + b^2$$\n\nand\n\n$$(a-b)^2 = a^2 + 2ab + b^2.$$\n"
	report, err := check.Markdown(t.Context(), opening+body+closing, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	steps := report.Files[0].Steps
	rest := steps[len(steps)-2:]
	if rest[0].Verdict != check.Proved || rest[1].Verdict != check.Refuted {
		t.Errorf("the rest of the note is not checked:\n%s\n%s", rest[0], rest[1])
	}
	return steps[1 : len(steps)-2], report.Files[0]
}

// doublings defines y₀ = x and y_k = y_{k-1} + y_{k-1}, and claims that y_n is 2ⁿx.
func doublings(n int) string {
	text := "Define $y_{0} = x$.\n\n"
	for k := 1; k <= n; k++ {
		text += fmt.Sprintf("Define $y_{%d} = y_{%d} + y_{%[2]d}$.\n\n", k, k-1)
	}
	return text + fmt.Sprintf("Then $$y_{%d} - x = (2^{%[1]d} - 1) x$$", n)
}

func TestLimitsAreNamedAndCostOneStep(t *testing.T) {
	times := strings.Repeat
	nested := func(open, closing string, n int) string { return times(open, n) + "x" + times(closing, n) }
	display := func(format string, args ...any) string { return "$$" + fmt.Sprintf(format, args...) + "$$" }
	// Each note is true whatever n is. It must be verified for the small n, and refused for the large one.
	for _, c := range []struct {
		name         string
		note         func(n int) string
		small, large int
		limit        string
	}{
		{"macro bomb", func(n int) string {
			return display(`\def\twice#1{#1+#1} %s = 2^{%d} x`, nested(`\twice{`, "}", n), n)
		}, 3, 40, "more than 50000 tokens"},
		{"chain of macros", func(n int) string {
			definitions := `\def\m{x}`
			for k := range n {
				definitions += fmt.Sprintf(`\def\m%s{\m%s}`, times("z", k+1), times("z", k))
			}
			return display(`%s \m%s + x = 2x`, definitions, times("z", n))
		}, 10, 100, "more than 64 deep"},
		{"braces", func(n int) string { return display("%s + x = 2x", nested("{", "}", n)) }, 10, 5000, "nest more than 100 deep"},
		{"brackets", func(n int) string { return display("%s + x = 2x", nested("(", ")", n)) }, 10, 5000, "nest more than 100 deep"},
		{"fractions", func(n int) string { return display("%s + x = 2x", nested(`\frac{1}{`, "}", n)) }, 4, 2000, "nest more than 100 deep"},
		{"divisions", func(n int) string { return display("x%s + x = 2x", times("/1", n)) }, 10, 1000, "nest more than 100 deep"},
		{"long side", func(n int) string { return display("%s x = %d x", times("x+", n-1), n) }, 300, 20000, "more than 3000 symbols"},
		{"long formula", func(n int) string { return display("%s x = %d x", times("x+", n-1), n) }, 300, 30000, "more than 50000 tokens"},
		{"digits", func(n int) string { return display("%s + 1 = 1%s", times("9", n), times("0", n)) }, 30, 5000, "more than 200 digits"},
		{"exponent", func(n int) string { return display("2^{10^{%d}} = 4^{10^{%[1]d}/2}", n) }, 2, 100, "past 10^308"},
		{"power of a sum", func(n int) string { return display("(x^2+2)^{%d} = (2+x^2)^{%[1]d}", n) }, 8, 1000000, "past 10^308"},
		{"factorial", func(n int) string { return display(`%d! = %[1]d \cdot %d!`, n, n-1) }, 20, 1000000000, "past 10^308"},
		{"long sum", func(n int) string { return display(`\sum_{i=1}^{%d} i x = %d x`, n, n*(n+1)/2) }, 100, 50000, "longer than 200"},
		{"sums in sums", func(n int) string {
			return display(`\sum_{i=1}^{%d} \sum_{j=1}^{%[1]d} \sum_{k=1}^{%[1]d} \sum_{l=1}^{%[1]d} x = %[1]d^4 x`, n)
		}, 3, 150, "operations"},
		{"large matrix", func(n int) string { return display(`\operatorname{tr}(I_{%d}) = %[1]d`, n) }, 5, 1000000, "longer than 200"},
		{"definitions that double", doublings, 5, 30, "limit of 20000 terms"},
	} {
		t.Run(c.name, func(t *testing.T) {
			steps, _ := checkBetween(t, c.note(c.small))
			if s := steps[len(steps)-1]; s.Verdict != check.Proved && s.Verdict != check.Tested {
				t.Errorf("within the limit: %s: %s", s.Verdict, s.Reason)
			}
			steps, _ = checkBetween(t, c.note(c.large))
			if s := steps[len(steps)-1]; s.Verdict != check.Unchecked || !strings.HasPrefix(s.Reason, "limit: ") || !strings.Contains(s.Reason, c.limit) {
				t.Errorf("past the limit %q: %s: %s", c.limit, s.Verdict, s.Reason)
			}
		})
	}
}

func TestFormulaTooLongToReadIsAWarning(t *testing.T) {
	_, file := checkBetween(t, "$$"+strings.Repeat("x+", 100000)+"x = x$$")
	if !strings.Contains(strings.Join(file.Warnings, "\n"), "limit of 64 KiB") {
		t.Errorf("no warning names the limit: %.300q", file.Warnings)
	}
}

func TestThousandsOfStatementsAreAllChecked(t *testing.T) {
	const count, slip = 2000, 1500
	var body strings.Builder
	for k := range count {
		sign := "+"
		if k == slip {
			sign = "-"
		}
		fmt.Fprintf(&body, "$$(x+%d)^2 = x^2 %s %d x + %d$$\n\n", k, sign, 2*k, k*k)
	}
	steps, _ := checkBetween(t, body.String())
	if len(steps) != count {
		t.Fatalf("%d steps, want %d", len(steps), count)
	}
	for k, s := range steps {
		if want := map[bool]check.Verdict{false: check.Proved, true: check.Refuted}[k == slip]; s.Verdict != want {
			t.Fatalf("want %s, got %s", want, s)
		}
	}
}
