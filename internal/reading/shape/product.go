package shape

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// A stretch is a run of factors that conform.
type stretch struct {
	form
	start int
}

// product chains the factors, and groups each stretch that is 1×1 but stands among larger factors.
func (t *typer) product(e *expr.Expr) form {
	factors := e.Args
	forms := make([]form, 0, 8)
	last := 0 // the last factor that may be more than a scalar
	for i, f := range factors {
		if forms = append(forms, t.walk(f)); !forms[i].isScalar() {
			last = i
		}
	}
	runs, out := make([]stretch, 0, 4), make([]*expr.Expr, 0, 8)
	for i, f := range forms {
		top := len(runs) - 1
		// Scalars are written first, so a factor of unknown shape is one, unless it ends a product that needs a vector.
		if f.isOpen() && (i < last || top >= 0 && runs[top].cols.isOpen()) {
			t.tieToOne(f.rows)
			t.tieToOne(f.cols)
		}
		out = append(out, factors[i])
		switch {
		case f.isScalar():
			continue
		case top < 0 || f.rows.isOne() && !runs[top].cols.isOne() && (runs[top].cols.root().width == wide || top > 0):
			runs = append(runs, stretch{f, len(out) - 1})
			continue
		}
		if !t.tie(runs[top].cols, f.rows) {
			before, run := expr.Times(factors[:i]...), runs[top]
			t.fail(func() string {
				return brief(before) + " is " + run.text() + " and cannot multiply " + brief(factors[i]) + ", which is " + f.text()
			}, !(i == 1 && len(forms) == 2 && isRowByHabit(forms[0], f)), factors[:i+1]...)
		}
		if runs[top].cols = f.cols; runs[top].isScalar() {
			if start := runs[top].start; top > 0 || slices.ContainsFunc(forms[i+1:], func(f form) bool { return !f.isScalar() }) {
				group := expr.Times(slices.Clone(out[start:])...)
				group.Span = out[start].Span.Join(factors[i].Span)
				out = append(out[:start], group)
			}
			runs = runs[:top]
		}
	}
	if len(out) < len(factors) {
		e.Args = slices.Clone(out)
	}
	switch len(runs) {
	case 0:
		return t.scalar()
	case 1:
		return runs[0].form
	}
	first := runs[0]
	t.fail(func() string { return "in " + brief(e) + " a row follows a factor that is " + first.text() }, true, e)
	return form{}
}

// isRowByHabit reports whether x W would fit if x ∈ ℝᵈ were a row, as it is in notes on neural networks.
func isRowByHabit(x, w form) bool {
	return x.cols.isOne() && !w.cols.isOne() && x.rows.root() == w.rows.root()
}
