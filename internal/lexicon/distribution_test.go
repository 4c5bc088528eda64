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
func formula(t *testing.T, src string, params []float64) func(float64) float64 {
	e, err := lower.Expr(src)
	if err != nil {
		t.Fatalf("%s: %v", src, err)
	}
	return func(x float64) float64 {
		p, values := claim.Problem{Left: e, Right: e, Symbols: map[string]expr.Symbol{}}, map[string][]mat.Matrix{}
		for i, v := range append([]float64{x}, params...) {
			name := "xabc"[i : i+1]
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
func total(f func(float64) float64, support lexicon.Range, params []float64) (sum float64) {
	const points = 200
	beyond := func(start, sign float64) float64 {
		return quad.Fixed(func(u float64) float64 { return f(start+sign*math.Exp(u)) * math.Exp(u) }, -14, 14, 4*points, nil, 0)
	}
	switch support {
	case lexicon.Unit:
		return quad.Fixed(f, 0, 1, points, nil, 0)
	case lexicon.Between:
		return quad.Fixed(f, params[0], params[1], points, nil, 0)
	case lexicon.Positive:
		return beyond(0, 1)
	case lexicon.Beyond:
		return beyond(params[0], 1)
	case lexicon.Real:
		return beyond(-1, 1) + beyond(-1, -1)
	}
	last := map[lexicon.Range]float64{lexicon.Binary: 1, lexicon.UpToA: params[0], lexicon.Count: 90, lexicon.Trial: 90}[support]
	for x := map[lexicon.Range]float64{lexicon.Trial: 1}[support]; x <= last; x++ {
		sum += f(x)
	}
	return sum
}

// The families of columns, matrices and pairs are tested in notes, against Bayes' rule.
func TestDensitiesHaveTheirMoments(t *testing.T) {
	// For each place of a parameter, a value in each range.
	values := map[lexicon.Range][3]float64{lexicon.Real: {-1, 2.5}, lexicon.Positive: {7, 3, 2}, lexicon.Unit: {0.3, 0.3}, lexicon.Count: {6}}
	for _, f := range lexicon.Families {
		if !f.Support.IsScalar() || !f.Params[0].IsScalar() {
			continue
		}
		t.Run(f.Name, func(t *testing.T) {
			var params []float64
			for i, in := range f.Params {
				params = append(params, values[in][i])
			}
			moments := []float64{1}
			if f.Mean != "" {
				mean := formula(t, f.Mean, params)(0)
				moments = append(moments, mean, formula(t, f.Variance, params)(0)+mean*mean)
			}
			density := formula(t, f.Density, params)
			for k, want := range moments {
				got := total(func(x float64) float64 { return math.Pow(x, float64(k)) * density(x) }, f.Support, params)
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
