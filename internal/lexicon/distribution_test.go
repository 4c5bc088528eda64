package lexicon_test

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/numeric"
	"github.com/mathvet/mathvet/internal/reading/lower"
)

// formula returns a formula of the table as a function of x.
func formula(t *testing.T, src string, a, b float64) func(float64) float64 {
	e, err := lower.Expr(src)
	if err != nil {
		t.Fatalf("%s: %v", src, err)
	}
	return func(x float64) float64 {
		p, values := claim.Problem{Left: e, Right: e, Symbols: map[string]expr.Symbol{}}, map[string][]mat.Matrix{}
		for name, v := range map[string]float64{"a": a, "b": b, "x": x} {
			p.Symbols[name] = expr.Symbol{Kind: expr.Scalar, Shape: expr.ScalarShape()}
			values[name] = []mat.Matrix{mat.NewDense(1, 1, []float64{v})}
		}
		m, err := numeric.Evaluate(p, e, values)
		if err != nil {
			t.Fatalf("%s at %v: %v", src, x, err)
		}
		return m.At(0, 0)
	}
}

// total sums or integrates f over a support. Unbounded ones are cut where the tails are negligible.
func total(f func(float64) float64, support lexicon.Range, a, b float64) (sum float64) {
	const points = 200
	switch support {
	case lexicon.Unit:
		return quad.Fixed(f, 0, 1, points, nil, 0)
	case lexicon.Between:
		return quad.Fixed(f, a, b, points, nil, 0)
	case lexicon.Positive:
		return quad.Fixed(func(u float64) float64 { return f(u*u) * 2 * u }, 0.3, 6, points, nil, 0) + quad.Fixed(f, 0, 0.09, 2, nil, 0)
	}
	for x := 0.0; x <= map[lexicon.Range]float64{lexicon.Binary: 1, lexicon.UpToA: a, lexicon.Count: 40}[support]; x++ {
		sum += f(x)
	}
	return sum
}

func TestDensitiesHaveTheirMoments(t *testing.T) {
	// For a and for b, a value in each range.
	values := map[lexicon.Range][2]float64{lexicon.Real: {-1, 2.5}, lexicon.Positive: {7, 3}, lexicon.Unit: {0.3, 0.3}, lexicon.Count: {6, 6}}
	for _, f := range lexicon.Families {
		if f.Density == "" {
			continue
		}
		t.Run(f.Name, func(t *testing.T) {
			a, b := values[f.Params[0]][0], values[f.Params[len(f.Params)-1]][1]
			density, mean := formula(t, f.Density, a, b), formula(t, f.Mean, a, b)(0)
			for k, want := range []float64{1, mean, formula(t, f.Variance, a, b)(0) + mean*mean} {
				got := total(func(x float64) float64 { return math.Pow(x, float64(k)) * density(x) }, f.Support, a, b)
				if !(math.Abs(got/want-1) < 1e-3) {
					t.Errorf("moment %d is %v, but the table gives %v", k, got, want)
				}
			}
		})
	}
}

func TestEachSpellingFindsItsOwnFamily(t *testing.T) {
	for _, f := range lexicon.Families {
		for _, spelling := range append([]string{f.Name}, f.Spellings...) {
			if got, ok := lexicon.FamilyOf(strings.ToUpper(spelling)); !ok || got.Name != f.Name {
				t.Errorf("%s finds %q, want %s", spelling, got.Name, f.Name)
			}
		}
	}
	if f, ok := lexicon.FamilyOf("trace"); ok {
		t.Errorf("trace finds %s", f.Name)
	}
}
