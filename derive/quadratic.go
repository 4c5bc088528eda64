package derive

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/infer"
	"github.com/mathvet/mathvet/internal/derive/lesson"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/evaluate"
	"github.com/mathvet/mathvet/internal/expr"
)

// A Quadratic is −½ xᵀAx + bᵀx + c in the unknown x of a model, with A symmetric.
type Quadratic struct {
	symbols hand.Symbols
	x       *expr.Expr
	// parts holds what each factor adds to A, b and c.
	parts []infer.Part
	// data holds the sum of each family, which ties its count to its length.
	data []*expr.Expr
	err  error
}

// LogPosterior returns the sum of the exponents of the model's factors, which is the log posterior up to a constant.
// If that is no quadratic, each of its formulas prints as "undefined", and fails in [Formula.Eval] with the reason.
func (m *Model) LogPosterior() Quadratic {
	w := infer.New(m.stated)
	answer, err := w.Posterior(m.stated.Questions[0], false)
	if err != nil {
		return Quadratic{err: err}
	}
	at := slices.IndexFunc(w.Steps, func(s infer.Step) bool { up, ok := s.(*infer.Update); return ok && up.Law == answer.Factors[0].Law })
	if at < 0 || len(answer.Factors) > 1 || !answer.Factors[0].Is(model.Normal) {
		return Quadratic{err: errors.New("the log posterior is not found by completing one square")}
	}
	up := w.Steps[at].(*infer.Update)
	q := Quadratic{symbols: w.Symbols, x: up.X(), parts: lesson.Exponents(w.Symbols, up.Parts)}
	for i := range q.parts {
		q.parts[i] = q.parts[i].Map(w.WrittenOut)
	}
	for _, f := range w.Factors {
		q.data = append(q.data, f.Over.Bind(expr.Sum, f.Of))
	}
	return q
}

// formula returns what build makes of A and b.
func (q Quadratic) formula(build func(s hand.Symbols, a, b *expr.Expr) *expr.Expr) Formula {
	if q.err != nil {
		return Formula{expr.Name(`\mathrm{undefined}`), q}
	}
	total := infer.Total(q.symbols, q.parts...)
	return Formula{build(q.symbols, total.Of(q.symbols, infer.Square, q.x), total.Of(q.symbols, infer.Linear, q.x)), q}
}

// Expand writes q with a quadratic, a linear and a constant term for each factor of the model.
func (q Quadratic) Expand() Formula {
	return q.formula(func(s hand.Symbols, _, _ *expr.Expr) *expr.Expr { return lesson.Expanded(s, q.x, q.parts...) })
}

// Collect writes q with one term for each power of x.
func (q Quadratic) Collect() Formula {
	return q.formula(func(s hand.Symbols, _, _ *expr.Expr) *expr.Expr {
		return lesson.Expanded(s, q.x, infer.Total(s, q.parts...))
	})
}

// CompleteSquare returns m and S such that q is −½ (x − m)ᵀS⁻¹(x − m) plus a constant.
func (q Quadratic) CompleteSquare() (mean, covariance Formula) {
	return q.formula(func(s hand.Symbols, a, b *expr.Expr) *expr.Expr { return s.Times(s.Reciprocal(a), b) }),
		q.formula(func(s hand.Symbols, a, _ *expr.Expr) *expr.Expr { return s.Reciprocal(a) })
}

// Gradient returns b − Ax.
func (q Quadratic) Gradient() Formula {
	return q.formula(func(s hand.Symbols, a, b *expr.Expr) *expr.Expr { return s.Minus(b, s.Times(a, q.x)) })
}

// Hessian returns −A.
func (q Quadratic) Hessian() Formula {
	return q.formula(func(s hand.Symbols, a, _ *expr.Expr) *expr.Expr { return s.Negate(a) })
}

// A Formula is an expression in the symbols of a model.
type Formula struct {
	expr *expr.Expr
	of   Quadratic
}

// Values gives each symbol, keyed by its TeX, a float64, an int or a mat.Matrix. A family such as x_n is keyed
// by its letter, and takes a []float64, a []mat.Vector or a []mat.Matrix. Sizes and counts follow from the values.
type Values map[string]any

// String returns f in Unicode.
func (f Formula) String() string { return expr.Unicode(f.expr) }

// TeX returns f in LaTeX.
func (f Formula) TeX() string { return expr.TeX(f.expr) }

// Eval computes f. A scalar comes back as a 1×1 matrix.
func (f Formula) Eval(values Values) (*mat.Dense, error) {
	if f.of.err != nil {
		return nil, f.of.err
	}
	return evaluate.Formula(claim.Problem{Symbols: f.of.symbols}, f.expr, values, f.of.data...)
}
