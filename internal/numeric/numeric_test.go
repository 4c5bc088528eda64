package numeric_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/numeric"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/source"
)

const tolerance = 1e-9

func everyEntry(test func(i, j int, v float64) bool) func(*mat.Dense) bool {
	return func(m *mat.Dense) bool {
		rows, cols := m.Dims()
		for k := range rows * cols {
			if !test(k/cols, k%cols, m.At(k/cols, k%cols)) {
				return false
			}
		}
		return true
	}
}

func product(a, b mat.Matrix) *mat.Dense {
	var m mat.Dense
	m.Mul(a, b)
	return &m
}

func isSymmetric(m *mat.Dense) bool { return mat.EqualApprox(m, m.T(), tolerance) }

func eigenvaluesAbove(least float64) func(*mat.Dense) bool {
	return func(m *mat.Dense) bool {
		var e mat.EigenSym
		return isSymmetric(m) && e.Factorize(mat.NewSymDense(m.RawMatrix().Rows, m.RawMatrix().Data), false) && e.Values(nil)[0] > least
	}
}

// Each trait holds on every usable draw and, but for those that almost any matrix has, fails on some draw without it.
func TestTheSamplerMeetsEachTrait(t *testing.T) {
	const square, symmetric = expr.Square, expr.Square | expr.Symmetric
	isIdentity := everyEntry(func(i, j int, v float64) bool { return math.Abs(v-map[bool]float64{true: 1}[i == j]) < tolerance })
	for name, c := range map[string]struct {
		traits  expr.Traits
		generic bool
		holds   func(*mat.Dense) bool
	}{
		"positive":         {expr.Positive, false, everyEntry(func(_, _ int, v float64) bool { return v > 0 })},
		"non-negative":     {expr.NonNegative, false, everyEntry(func(_, _ int, v float64) bool { return v >= 0 })},
		"nonzero":          {expr.NonZero, true, func(m *mat.Dense) bool { return m.Norm(1) > 0 }},
		"integer":          {expr.Integer, false, everyEntry(func(_, _ int, v float64) bool { return v == math.Round(v) })},
		"symmetric":        {symmetric, false, isSymmetric},
		"definite":         {symmetric | expr.Definite, false, eigenvaluesAbove(tolerance)},
		"semidefinite":     {symmetric | expr.Semidefinite, false, eigenvaluesAbove(-tolerance)},
		"invertible":       {square | expr.Invertible, true, func(m *mat.Dense) bool { return mat.Cond(m, 2) < 1/tolerance }},
		"orthonormal":      {expr.Orthonormal, false, func(m *mat.Dense) bool { return isIdentity(product(m.T(), m)) }},
		"orthogonal":       {square | expr.Orthonormal, false, func(m *mat.Dense) bool { return isIdentity(product(m, m.T())) }},
		"diagonal":         {symmetric | expr.Diagonal, false, everyEntry(func(i, j int, v float64) bool { return i == j || v == 0 })},
		"idempotent":       {square | expr.Idempotent, false, func(m *mat.Dense) bool { return mat.EqualApprox(product(m, m), m, tolerance) }},
		"projector":        {symmetric | expr.Idempotent, false, func(m *mat.Dense) bool { return mat.EqualApprox(product(m.T(), m), m, tolerance) }},
		"lower triangular": {square | expr.LowerTriangular, false, everyEntry(func(i, j int, v float64) bool { return i >= j || v == 0 })},
		"upper triangular": {square | expr.UpperTriangular, false, everyEntry(func(i, j int, v float64) bool { return i <= j || v == 0 })},
		"full column rank": {expr.FullColumnRank, false, func(m *mat.Dense) bool { return eigenvaluesAbove(tolerance)(product(m.T(), m)) }},
		"full row rank":    {expr.FullRowRank, false, func(m *mat.Dense) bool { return eigenvaluesAbove(tolerance)(product(m, m.T())) }},
	} {
		fails := func(m *mat.Dense) bool { return !c.holds(m) }
		drawn := draws(c.traits)
		if i := slices.IndexFunc(drawn, fails); i >= 0 {
			t.Errorf("%s: drew\n%v", name, mat.Formatted(drawn[i]))
		}
		if len(drawn) < 20 {
			t.Errorf("%s: only %d draws were usable", name, len(drawn))
		}
		if !c.generic && !slices.ContainsFunc(draws(c.traits&square), fails) {
			t.Errorf("%s: holds on every draw without being asked for", name)
		}
	}
}

// draws returns the usable values of a matrix with these traits, in every size and style.
func draws(traits expr.Traits) (values []*mat.Dense) {
	size := expr.Symbol{Kind: expr.Scalar, Shape: expr.ScalarShape(), Traits: expr.Positive | expr.Integer}
	a, s := expr.Name("A"), expr.Shape{Rows: expr.Name("m"), Cols: expr.Name("n")}
	if traits.Has(expr.Square) {
		s.Cols = s.Rows
	}
	if traits.Has(expr.Integer) {
		s = expr.ScalarShape()
	}
	sampler := numeric.NewSampler(claim.Problem{Left: a, Right: a, Symbols: map[string]expr.Symbol{
		"m": size, "n": size, "A": {Shape: s, Traits: traits},
	}})
	last := numeric.Spread
	if traits&(expr.FullColumnRank|expr.FullRowRank) != 0 {
		// Rank is left to chance, which serves only the styles whose entries have many values.
		last = numeric.Gentle
	}
	for sizes := numeric.Rising; sizes <= numeric.Low; sizes++ {
		for style := numeric.Signed; style <= last; style++ {
			for seed := range 4 {
				in := sampler.Instance(numeric.Draw{Seed: seed, Sizes: sizes, Style: style}, seed%2 == 0)
				numeric.Try(func() {
					in.Satisfy()
					values = append(values, in.Eval(a).Dense())
				})
			}
		}
	}
	return values
}

func typed(t *testing.T, src string) claim.Problem {
	t.Helper()
	e, err := lower.Expr(src)
	if err != nil {
		t.Fatalf("%s: %v", src, err)
	}
	n := expr.Name("n")
	p, clash := shape.Survey(nil).Infer(claim.Problem{Left: e, Right: e, Symbols: map[string]expr.Symbol{
		"a": {Kind: expr.Scalar, Shape: expr.ScalarShape()},
		"v": {Kind: expr.Vector, Shape: expr.Shape{Rows: n, Cols: expr.Int(1)}},
		"A": {Kind: expr.Matrix, Shape: expr.Shape{Rows: n, Cols: n}},
	}}, source.Span{}, shape.General)
	if clash != nil {
		t.Fatalf("%s: %s", src, clash.Message())
	}
	return p
}

var values = map[string][]mat.Matrix{
	"a": {mat.NewDense(1, 1, []float64{2})},
	"v": {mat.NewDense(2, 1, []float64{3, 4})},
	"A": {mat.NewDense(2, 2, []float64{1, 2, 3, 8})},
}

func TestValues(t *testing.T) {
	for src, want := range map[string][]float64{
		`A v`:                           {11, 41},
		`A^T v`:                         {15, 38},
		`A^{-1}`:                        {4, -1, -1.5, 0.5},
		`\det A + \operatorname{tr} A`:  {11},
		`\|v\| + \|v\|_1`:               {12},
		`v \otimes (A v)`:               {33, 123, 44, 164},
		`\operatorname{vec}(A)`:         {1, 3, 2, 8},
		`\operatorname{diag}(v)`:        {3, 0, 0, 4},
		`\sum_{k=1}^4 k^2`:              {30},
		`\prod_{k=1}^3 (k + a)`:         {60},
		`\Gamma(1/a)`:                   {math.SqrtPi},
		`\binom{5}{a} + 3!`:             {16},
		`\tanh a + \cos a`:              {math.Tanh(2) + math.Cos(2)},
		`\frac{d}{da} a^a`:              {4 * (1 + math.Ln2)},
		`\frac{d^2}{da^2} \log a`:       {-0.25},
		`\frac{d}{da} \sin(a^2)`:        {4 * math.Cos(4)},
		`\nabla_v (v^T A v)`:            {26, 79},
		`\nabla_v^2 (v^T A v)`:          {2, 5, 5, 16},
		`\nabla_v \|v\|`:                {0.6, 0.8},
		`\nabla_A \det A`:               {8, -3, -2, 1},
		`\int_0^a x^3 dx`:               {4},
		`\int_a^1 \frac{1}{x} dx`:       {-math.Ln2},
		`\int_0^1 x^{-1/2} dx`:          {2},
		`\int_0^\infty x \exp(-a x) dx`: {0.25},

		`\int_{-\infty}^\infty \exp(-x^2 / a) dx`: {math.Sqrt(2 * math.Pi)},
	} {
		p := typed(t, src)
		got, err := numeric.Evaluate(p, p.Left, values)
		if err != nil || !slices.EqualFunc(got.RawMatrix().Data, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-6*(1+math.Abs(b)) }) {
			t.Errorf("%s: got %v (error: %v), want %v", src, got, err, want)
		}
	}
}

func TestWhatIsUndefinedHasNoValue(t *testing.T) {
	for _, src := range []string{`\frac{1}{a - 2}`, `\log(-a)`, `\sqrt{-a}`, `(v v^T)^{-1}`, `\int_0^a \frac{1}{x} dx`, `\int_a^\infty x dx`} {
		p := typed(t, src)
		if got, err := numeric.Evaluate(p, p.Left, values); err == nil {
			t.Errorf("%s: got %v", src, got.RawMatrix().Data)
		}
	}
}
