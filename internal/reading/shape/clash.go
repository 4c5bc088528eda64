package shape

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
)

// fail stops inference. firm says whether the notation allows no other reading, given the shapes.
func (t *typer) fail(message func() string, firm bool, involved ...*expr.Expr) {
	clash := &Clash{Message: message, Certain: firm && t.law < 0}
	for _, e := range involved {
		clash.Span = clash.Span.Join(e.Span)
		clash.Certain = clash.Certain && t.isStated(e)
	}
	// A size may be written k in one place and K in another.
	for name := range t.sized {
		if lower := strings.ToLower(name); lower != name && t.sized[lower] != nil {
			clash.Certain = false
		}
	}
	panic(clash)
}

// isStated reports whether statements alone settle the shape of e.
func (t *typer) isStated(e *expr.Expr) bool {
	return !e.Any(func(n *expr.Expr) bool {
		if body := t.values[n.Name]; n.Op == expr.Sym && body != nil {
			delete(t.values, n.Name)
			defer func() { t.values[n.Name] = body }()
			return !t.isStated(body)
		}
		symbol := t.p.Symbols[n.Name]
		unstated := n.Named() && symbol.Shape.Rows == nil && t.of[n.Name]&counted == 0 && !(symbol.Traits.Has(expr.Positive) && symbol.Kind == expr.Scalar)
		// A size that is a product may well equal another.
		unstated = unstated || n.Named() && (symbol.Shape.Rows != nil && (symbol.Shape.Rows.Has(expr.Mul) || symbol.Shape.Cols.Has(expr.Mul)))
		return unstated || n.Named() && t.mayBeStale(n) || slices.Contains([]expr.Op{expr.Call, expr.Entry, expr.Prob, expr.Tuple, expr.Build, expr.Distribution}, n.Op) ||
			n.Op == expr.Block && n.Has(expr.Num, expr.Zeros)
	})
}

func (t *typer) same(a, b form, x, y *expr.Expr, firm bool) {
	if !t.tie(a.rows, b.rows) || !t.tie(a.cols, b.cols) {
		t.fail(func() string { return brief(x) + " is " + a.text() + " but " + brief(y) + " is " + b.text() }, firm, x, y)
	}
}

func (t *typer) scalarAt(e *expr.Expr) {
	if f := t.walk(e); e.Op != expr.None && (!t.tieToOne(f.rows) || !t.tieToOne(f.cols)) {
		t.fail(func() string { return brief(e) + " must be a scalar here" }, false, e)
	}
}

func (t *typer) squareAt(e *expr.Expr, firm bool) form {
	f := t.walk(e)
	if !t.tie(f.rows, f.cols) {
		t.fail(func() string { return brief(e) + " must be square here, but is " + f.text() }, firm, e)
	}
	return f
}

func (t *typer) columnAt(e *expr.Expr) *dim {
	f := t.walk(e)
	if !t.tieToOne(f.cols) {
		t.fail(func() string { return brief(e) + " must be a column here" }, false, e)
	}
	return f.rows
}

// brief names an expression in a message.
func brief(e *expr.Expr) string {
	const most = 40
	text := []rune(expr.Unicode(e))
	if len(text) > most {
		return string(text[:most]) + "…"
	}
	return string(text)
}
