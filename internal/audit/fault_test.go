package audit

import (
	"slices"
	"testing"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/verdict"
)

func TestFaultsIn(t *testing.T) {
	for text, want := range map[string][]string{
		`x = S_0^{-1} m`:           {`x = S_0^{} m`, `x = 2 S_0^{-1} m`},
		`q = \frac12 x^\top x - c`: {`q =   x^\top x - c`, `q = \frac12 x^{} x - c`, `q = \frac12 x^\top x + c`},
		`v = \sigma^2_{n+1}`:       {`v = \sigma^{}_{n+1}`, `v = 2 \sigma^2_{n+1}`},
		`\sum_{t=1}^T x_t = 0`:     nil,
		`x \in \mathbb{R}^2`:       nil,
	} {
		var got []string
		for _, f := range faultsIn(text, &report.Step{Text: text, Verdict: verdict.Proved}, 0) {
			got = append(got, text[:f.at.Start]+f.replacement+text[f.at.End:])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s gave %q, want %q", text, got, want)
		}
	}
}
