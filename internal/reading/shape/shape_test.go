package shape_test

import (
	"strings"
	"testing"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/source"
)

// infer types an equation in which A is stated to be m×n, S to be n×n and v to be of length n.
func infer(t *testing.T, equation string, mode shape.Mode) (claim.Problem, *shape.Clash) {
	t.Helper()
	m, n := expr.Name("m"), expr.Name("n")
	p := claim.Problem{Symbols: map[string]expr.Symbol{
		"A": {Kind: expr.Matrix, Shape: expr.Shape{Rows: m, Cols: n}},
		"S": {Kind: expr.Matrix, Shape: expr.Shape{Rows: n, Cols: n}},
		"v": {Kind: expr.Vector, Shape: expr.Shape{Rows: n, Cols: expr.Int(1)}},
	}}
	var sides []*expr.Expr
	for src := range strings.SplitSeq(equation, " = ") {
		e, err := lower.Expr(src)
		if err != nil {
			t.Fatalf("%s: %v", src, err)
		}
		sides = append(sides, e)
	}
	p.Left, p.Right = sides[0], sides[1]
	return shape.Survey(nil).Infer(p, source.Span{}, mode)
}

func TestInferredShapes(t *testing.T) {
	for _, c := range []struct{ equation, name, want string }{
		{`y = A v`, "y", "a vector of length m"},
		{`y = v^T S v`, "y", "a scalar"},
		{`G = A^T A`, "G", "a matrix of size n×n"},
		{`G = A A^T`, "G", "a matrix of size m×m"},
		{`G = v v^T`, "G", "a matrix of size n×n"},
		{`G = S + c I`, "c", "a scalar"},
		{`y = \frac{v}{c}`, "c", "a scalar"},
		{`y = \operatorname{tr}(S)`, "y", "a scalar"},
		{`y = \sum_{i=1}^K v`, "K", "a positive whole number"},
		{`y = \mathcal{N}(v \mid u, C)`, "u", "a vector of length n"},
		{`y = \mathcal{N}(v \mid u, C)`, "C", "a positive definite matrix of size n×n"},
		{`G = \begin{pmatrix} S \\ A \end{pmatrix}`, "G", "a matrix of size (n + m)×n"},
		{`a b = b a`, "a", "a scalar"},
	} {
		p, clash := infer(t, c.equation, shape.General)
		if clash != nil {
			t.Errorf("%s: %s", c.equation, clash.Message())
		} else if got := lexicon.Describe(p.Symbols[c.name]); got != c.want {
			t.Errorf("%s: %s is %s, want %s", c.equation, c.name, got, c.want)
		}
	}
}

func TestClashes(t *testing.T) {
	for fits, clashes := range map[string]string{
		`y = A v`:                  `y = A^T v`,
		`y = S + A^T A`:            `y = S + A`,
		`y = S^{-1}`:               `y = A^{-1}`,
		`y = \det(S)`:              `y = \det(A)`,
		`y = \operatorname{tr}(S)`: `y = \operatorname{tr}(A)`,
		`S = v v^T`:                `S = A v`,
	} {
		if _, clash := infer(t, fits, shape.General); clash != nil {
			t.Errorf("%s: %s", fits, clash.Message())
		}
		if _, clash := infer(t, clashes, shape.General); clash == nil || !clash.Certain || clash.Message() == "" {
			t.Errorf("%s: got %+v, want a certain clash", clashes, clash)
		}
	}
}

func TestUnstatedShapesAreGeneralUnlessScalarsAreAskedFor(t *testing.T) {
	const equation = `(B C)^T = C^T B^T`
	p, _ := infer(t, equation, shape.General)
	b, c := p.Symbols["B"].Shape, p.Symbols["C"].Shape
	if !expr.Equal(b.Cols, c.Rows) || expr.Equal(b.Rows, b.Cols) || expr.Equal(b.Rows, c.Cols) || expr.Equal(c.Rows, c.Cols) {
		t.Errorf("B is %v and C is %v, want three different sizes", b, c)
	}
	if p, _ := infer(t, equation, shape.Scalars); !p.Symbols["B"].Shape.IsScalar() {
		t.Errorf("B is %v, want a scalar", p.Symbols["B"].Shape)
	}
}

func TestBarsFollowTheShape(t *testing.T) {
	for src, want := range map[string]expr.Func{`y = |S|`: expr.Det, `y = |v|`: expr.Norm, `y = |v^T v|`: expr.Abs} {
		if p, _ := infer(t, src, shape.General); !p.Right.Is(want) {
			t.Errorf("%s: got %s, want %s", src, p.Right, want)
		}
	}
}
