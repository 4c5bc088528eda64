package calculus_test

import (
	"errors"
	"testing"

	"github.com/mathvet/mathvet/internal/calculus"
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/source"
)

// typed reads one derivative, in which a, x and y are columns, A and S square, and B has as many columns as x has rows.
func typed(t *testing.T, tex string, layout claim.Layout) claim.Problem {
	t.Helper()
	e, err := lower.Expr(tex)
	if err != nil {
		t.Fatal(err)
	}
	n, m, one := expr.Name("n"), expr.Name("m"), expr.Int(1)
	column := expr.Symbol{Kind: expr.Vector, Shape: expr.Shape{Rows: n, Cols: one}}
	symbols := map[string]expr.Symbol{
		"a": column, "x": column, "y": column,
		"A": {Kind: expr.Matrix, Shape: expr.Shape{Rows: n, Cols: n}},
		"S": {Kind: expr.Matrix, Shape: expr.Shape{Rows: n, Cols: n}, Traits: expr.Definite},
		"B": {Kind: expr.Matrix, Shape: expr.Shape{Rows: m, Cols: n}},
	}
	p, clash := shape.Survey(nil).Infer(claim.Problem{Left: e, Right: e, Symbols: symbols, Layout: layout}, source.Span{}, shape.General)
	if clash != nil {
		t.Fatal(clash.Message())
	}
	return p
}

func TestAgreesWithDifferences(t *testing.T) {
	for _, tex := range []string{
		`\frac{d}{dt} \frac{t^3}{1 + e^{-t}}`,
		`\frac{d}{dt} (t^t + \sqrt{t} + \tanh t + \arctan t + \sin t \cos t)`,
		`\frac{d^2}{dt^2} \log \Gamma(t)`,
		`\frac{d}{dt} (A + t S)^{-1}`,
		`\frac{d}{dt} \det \begin{pmatrix} t & 1 \\ c & t^2 \end{pmatrix}`,
		`\nabla_x (x^T A x)`,
		`\nabla_x \|B x\|`,
		`\nabla_x \frac{x^T A x}{x^T x}`,
		`\nabla_x (x^T a \, y^T x)`,
		`\nabla_x \log \sum_{i=1}^n \exp(x_i)`,
		`\nabla_x \sum_{i=1}^N \log(1 + \exp(-c_i u_i^T x))`,
		`\nabla_x^2 \sum_{i=1}^N \log(1 + \exp(-c_i u_i^T x))`,
		`\nabla_x^2 \|B x\|`,
		`\nabla_x (B x)`,
		`\nabla_x (x^T A)`,
		`\nabla_x (x x^T a)`,
		`\nabla_x ((x a^T + A) x)`,
		`\nabla_x (a^T (x y^T + A))`,
		`\nabla_x (\operatorname{diag}(x) A x)`,
		`\nabla_x (a \odot \tanh(A x))`,
		`\nabla_x \operatorname{softmax}(B x)`,
		`\nabla_x (f(B x) + f(B x)^2)`,
		`\nabla_A \operatorname{tr}(A S A^T)`,
		`\nabla_A \operatorname{tr}(A^3)`,
		`\nabla_S (\log \det S + x^T S^{-1} y)`,
		`\nabla_B \|B A\|_F^2`,
		`\frac{\partial}{\partial x_k} \sum_{i=1}^n \sum_{j=1}^n A_{ij} x_i x_j`,
		`\frac{\partial}{\partial A_{kl}} \sum_{k=1}^n \sum_{l=1}^n A_{kl} A_{lk} x_k`,
		`\frac{\partial}{\partial w_k} \log \sum_{k=1}^K \exp(w_k)`,
		`\frac{\partial}{\partial w_k} \sum_{i=1}^K (w_i - w_{i+1})^2`,
		`\frac{\partial}{\partial w_k} \sum_{i=1}^K \sum_{j=1}^i w_i w_j`,
		`\frac{\partial}{\partial w_k} \prod_{i=1}^K w_i^2`,
	} {
		for _, layout := range []claim.Layout{claim.Denominator, claim.Numerator, claim.Mixed} {
			t.Run(tex, func(t *testing.T) {
				p := typed(t, tex, layout)
				written := calculus.Eliminate(p)
				if written.Right.Any(func(e *expr.Expr) bool { return e.Op == expr.Deriv && e.Args[0].Op != expr.Call }) {
					t.Fatalf("a derivative is left in %s", expr.Unicode(written.Right))
				}
				if written.Left = p.Left; judge.Test(written).Outcome != judge.Holds {
					t.Errorf("%s does not hold: %v", written, judge.Decide(written).Witness)
				}
				if written.Right = expr.Times(expr.Int(2), written.Right); judge.Test(written).Outcome != judge.Fails {
					t.Errorf("%s does not fail", written)
				}
			})
		}
	}
}

func TestGradientAndHessian(t *testing.T) {
	p := typed(t, `x^T A x`, claim.Denominator)
	x := expr.Name("x")
	gradient, err := calculus.Gradient(p.Left, x, p.Symbols)
	if err != nil || expr.Unicode(gradient) != "(xᵀ Aᵀ)ᵀ + (xᵀ A)ᵀ" {
		t.Errorf("the gradient is %s, %v", expr.Unicode(gradient), err)
	}
	hessian, err := calculus.Hessian(p.Left, x, p.Symbols)
	if err != nil {
		t.Fatal(err)
	}
	if p = typed(t, `A + A^T + 0 x x^T`, claim.Denominator); judge.Decide(claim.Problem{Left: hessian, Right: p.Right, Symbols: p.Symbols}).Outcome != judge.Proved {
		t.Errorf("the Hessian is %s", expr.Unicode(hessian))
	}
}

func TestRefusesWhatHasNoRule(t *testing.T) {
	for _, tex := range []string{`f(x)`, `\|x\|_1`, `\operatorname{tr}(x \otimes x^T)`, `\mathbb{E}[c]`, `A x`} {
		p := typed(t, tex, claim.Denominator)
		if _, err := calculus.Gradient(p.Left, expr.Name("x"), p.Symbols); !errors.As(err, new(calculus.Unsupported)) {
			t.Errorf("%s: got %v", tex, err)
		}
	}
}
