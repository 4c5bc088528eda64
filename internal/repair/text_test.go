package repair_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/numeric"
	"github.com/mathvet/mathvet/internal/reading/lower"
)

func value(e *expr.Expr) (*mat.Dense, error) {
	return numeric.Evaluate(claim.Problem{Left: e, Right: e, Symbols: symbols}, e, map[string][]mat.Matrix{
		"a":   {mat.NewDense(1, 1, []float64{math.Phi})},
		"b":   {mat.NewDense(1, 1, []float64{math.Ln2})},
		`\mu`: {mat.NewDense(1, 1, []float64{math.E})},
		"A":   {mat.NewDense(2, 2, []float64{1, 2, 3, 8})},
		"C":   {mat.NewDense(2, 2, []float64{5, -1, 4, 7})},
		"S":   {mat.NewDense(2, 2, []float64{3, 1, 1, 2})},
	})
}

// The tree is what gets judged and the text is what the author gets, so the two must have one value.
func TestTheTextOfAnEditMeansItsTree(t *testing.T) {
	sources := []string{
		`a - (b + \mu)`, `(a - b)^2`, `\frac{a + b}{2 \mu}`, `\exp(-a b)`, `\left( A + C \right)^{-1} A^T`, `(A C)^T S`,
		`\frac{a}{b}`, `a^b`, `\sqrt{a b}`, `\mu A`, `A^{-T} C`, `a (b + 1)`, `a^2 b`,
		`\log(a) + b`, `a b \mu`, `a \cdot b`, `\frac ab`, `\sqrt a + b`, `a / b + \mu`,
	}
	for _, c := range cases {
		sources = append(sources, c.src)
	}
	for _, src := range sources {
		compared := 0
		for _, e := range edits(t, src) {
			text := written(src, e)
			want, err := value(e.Expr)
			if text == "" || err != nil {
				continue
			}
			compared++
			if back, err := lower.Expr(text); err != nil {
				t.Errorf("%s, %s: %s cannot be read: %v", src, e.Advice, text, err)
			} else if got, err := value(back); err != nil || !mat.EqualApprox(got, want, 1e-9) {
				t.Errorf("%s, %s: %s reads as %s, want %s", src, e.Advice, text, back, e.Expr)
			}
		}
		if compared == 0 {
			t.Errorf("%s: no edit was written", src)
		}
	}
}
