package derive

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/evaluate"
	"github.com/mathvet/mathvet/internal/expr"
)

// A Quadratic is −½ xᵀAx + bᵀx + c in the unknown x of a model, with A symmetric.
type Quadratic struct {
	symbols symbols
	x       *expr.Expr
	parts   []part
	// data holds the sum of each family, which ties its count to its length.
	data []*expr.Expr
}

// A part is what one factor adds to A, b and c.
type part struct{ a, b, c *expr.Expr }

// LogPosterior returns the sum of the exponents of the model's factors, which is the log posterior up to a constant.
func (m *Model) LogPosterior() Quadratic { return m.symbols.quadratic(m.unknown, m.factors()) }

// quadratic multiplies out −½ (z − Hx)ᵀ P (z − Hx) for each factor. The cross terms are equal, P being symmetric.
func (s symbols) quadratic(x *expr.Expr, factors []factor) Quadratic {
	q := Quadratic{symbols: s, x: x}
	for _, f := range factors {
		q.data = append(q.data, f.over.bind(expr.Sum, f.of))
		precision, target := s.inverse(f.covariance), s.target(f)
		q.parts = append(q.parts, part{
			a: s.sum(f.over, s.form(f.design, precision, f.design)),
			b: s.sum(f.over, s.form(f.design, precision, target)),
			c: s.sum(f.over, s.times(minusHalf(), s.form(target, precision, target))),
		})
	}
	return q
}

// total adds the parts.
func (q Quadratic) total() part {
	var a, b, c []*expr.Expr
	for _, p := range q.parts {
		a, b, c = append(a, p.a), append(b, p.b), append(c, p.c)
	}
	return part{q.symbols.merge(expr.Plus(a...)), q.symbols.merge(expr.Plus(b...)), q.symbols.plus(c...)}
}

func (q Quadratic) written(parts ...part) *expr.Expr {
	s := q.symbols
	var all []*expr.Expr
	for _, p := range parts {
		all = append(all, s.times(minusHalf(), s.form(q.x, p.a, q.x)), s.form(q.x, expr.Int(1), p.b), p.c)
	}
	return s.plus(all...)
}

// withoutConstant returns q with c = 0.
func (q Quadratic) withoutConstant() Quadratic {
	q.parts = slices.Clone(q.parts)
	for i := range q.parts {
		q.parts[i].c = expr.Int(0)
	}
	return q
}

// Expand writes q with a quadratic, a linear and a constant term for each factor of the model.
func (q Quadratic) Expand() Formula { return q.formula(q.written(q.parts...)) }

// Collect writes q with one term for each power of x.
func (q Quadratic) Collect() Formula { return q.formula(q.written(q.total())) }

// CompleteSquare returns m and S such that q is −½ (x − m)ᵀS⁻¹(x − m) plus a constant.
func (q Quadratic) CompleteSquare() (mean, covariance Formula) {
	t := q.total()
	inverse := q.symbols.reciprocal(t.a)
	return q.formula(q.symbols.times(inverse, t.b)), q.formula(inverse)
}

// Gradient returns b − Ax.
func (q Quadratic) Gradient() Formula {
	t := q.total()
	return q.formula(q.symbols.minus(t.b, q.symbols.times(t.a, q.x)))
}

// Hessian returns −A.
func (q Quadratic) Hessian() Formula { return q.formula(q.symbols.negate(q.total().a)) }

// reciprocal is inverse, except that a sum of fractions takes the power −1 and so stays on one level.
func (s symbols) reciprocal(e *expr.Expr) *expr.Expr {
	if e.Op == expr.Add && e.Has(expr.Div, expr.Sum) {
		return expr.New(expr.Inverse, e)
	}
	return s.inverse(e)
}

func (q Quadratic) formula(e *expr.Expr) Formula { return Formula{e, q.symbols, q.data} }

// A Formula is an expression in the symbols of a model.
type Formula struct {
	expr    *expr.Expr
	symbols symbols
	data    []*expr.Expr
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
	return evaluate.Formula(claim.Problem{Symbols: f.symbols}, f.expr, values, f.data...)
}
