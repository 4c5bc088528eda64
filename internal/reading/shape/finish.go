package shape

import (
	"fmt"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// habits gives the traits that a letter is taken to have where the note says nothing.
var habits = map[string]expr.Traits{`\Sigma`: expr.Definite, `\sigma`: expr.Positive}

// finish gives every dim a size, and writes the shapes into the problem.
func (t *typer) finish() claim.Problem {
	if t.mode != Unguessed {
		t.guessLengthOfOnes()
		t.guessDimension()
	}
	t.countMatrixPowers()
	stated := t.p.Symbols
	t.p.Symbols = make(map[string]expr.Symbol, len(t.names))
	var derived []typedNode
	for _, n := range t.nodes {
		if n.Is(expr.Kronecker) || n.Is(expr.Vec) {
			derived = append(derived, n)
		}
	}
	for _, n := range derived {
		for _, name := range expr.Free(n.Expr) {
			t.p.Symbols[name] = t.symbolOf(name, stated[name])
		}
		for _, inner := range t.nodes {
			if inner.Op == expr.Identity && n.Any(func(e *expr.Expr) bool { return e == inner.Expr }) {
				inner.Shape = t.shapeOf(inner.form)
			}
		}
		if shape := expr.ShapeOf(n.Expr, t.p.Symbols); n.rows.root().size == nil {
			n.rows.root().size = shape.Rows
			if n.cols.root().size == nil {
				n.cols.root().size = shape.Cols
			}
		}
	}
	for _, n := range t.nodes {
		switch shape := t.shapeOf(n.form); {
		case n.Is(expr.Bars) && shape.IsScalar():
			n.Func = expr.Abs
		case n.Is(expr.Bars) && (shape.Rows.IsInt(1) || shape.Cols.IsInt(1)):
			n.Func = expr.Norm
		case n.Is(expr.Bars):
			n.Func = expr.Det
		case n.Op == expr.Build:
			n.Args[2] = shape.Rows
		case n.Op == expr.Num && !shape.IsScalar():
			n.Op, n.Shape = expr.Zeros, shape
		default:
			n.Shape = shape
		}
	}
	for i := 0; i < len(t.names); i++ {
		t.p.Symbols[t.names[i]] = t.symbolOf(t.names[i], stated[t.names[i]])
	}
	return t.p
}

func (t *typer) symbolOf(name string, s expr.Symbol) expr.Symbol {
	s.ShapeGuessed = s.Kind == expr.AnyKind && t.of[t.keys[name]]&(transposed|inMatrixPlace|inScalarPlace|counted) == 0 &&
		t.values[name] == nil && t.implied[name]&expr.Integer == 0
	stated, declared := s.Shape.Rows != nil && !s.Recalled, s.Traits
	s.Shape = t.shapeOf(t.forms[name])
	square := expr.Equal(s.Shape.Rows, s.Shape.Cols)
	if t.values[name] == nil && t.defined[name] == nil {
		implied := t.implied[name]
		if s.Traits.Has(expr.NonNegative) && implied.Has(expr.Integer) {
			implied &^= expr.Positive
		}
		if !s.Traits.Has(expr.Arbitrary) || s.Shape.IsScalar() {
			implied |= t.usage.impliedBy(symbol.Ungrouped(name), t.at.End)
		}
		if t.usage.of[name]&counted != 0 && s.Shape.IsScalar() && s.Kind == expr.AnyKind {
			implied |= expr.Integer | expr.Positive
		}
		s.Traits |= implied &^ s.Lacks
		// Beside a conjugate, whatever is not said to be real may be complex.
		isReal := stated || s.Traits&(expr.Integer|expr.Positive|expr.NonNegative) != 0 || s.Shape.IsScalar() && t.of[t.keys[name]]&conjugated == 0
		if t.complex && !isReal {
			s.Traits |= expr.Complex
		}
		if s.Traits&^expr.Complex|s.Lacks == 0 && square && t.mode != Unguessed && !isCrossBlock(name) {
			habit := habits[letter(name)]
			s.Traits, s.Guessed = habit|declared&expr.Complex, habit
		}
	}
	if s.Recalled && !t.complex && !t.imaginary {
		s.Traits &^= expr.Complex
	}
	if !square {
		s.Traits &^= expr.Definite
	}
	switch {
	case s.Shape.IsScalar():
		s.Kind = expr.Scalar
		if s.Traits.Has(expr.Definite) {
			s.Traits |= expr.Positive
		}
	case s.Shape.Cols.IsInt(1):
		s.Kind = expr.Vector
	default:
		if s.Kind = expr.Matrix; s.Traits.Has(expr.Definite) {
			s.Traits |= expr.Symmetric | expr.Square
		}
	}
	if s.Guessed != 0 {
		s.Guessed = s.Traits
	}
	return s
}

// isCrossBlock reports whether a name ends in two different marks, as Σ₁₂ and Σ_xy do.
func isCrossBlock(name string) bool {
	row, column, _ := symbol.Of(name).Block()
	return row != column
}

func (t *typer) shapeOf(f form) expr.Shape {
	return expr.Shape{Rows: t.sizeOf(f.rows), Cols: t.sizeOf(f.cols)}
}

// sizeOf returns the size of d, and names a new one where it has none.
func (t *typer) sizeOf(d *dim) *expr.Expr {
	switch d = d.root(); {
	case d.parts != nil:
		parts := d.parts
		d.parts = nil
		sizes := make([]*expr.Expr, len(parts))
		for i, part := range parts {
			sizes[i] = t.sizeOf(part)
		}
		sum := expr.TotalSize(sizes)
		if d.size != nil && d.size.Op == expr.Sym && !sum.Mentions(d.size.Name) {
			t.p.Definitions = append(t.p.Definitions, claim.Definition{Head: d.size, Body: sum})
		}
		d.size = sum
	case d.size != nil:
	case d.width == narrow:
		d.size = unit
	default:
		d.size = t.freshSize()
		t.count(d.size)
	}
	return d.size
}

func (t *typer) freshSize() *expr.Expr {
	for i := 0; ; i++ {
		name := fmt.Sprintf("n_{%d}", i)
		if letters := "nmkpqr"; i < len(letters) {
			name = letters[i : i+1]
		}
		if t.forms[name].rows == nil && t.usage.of[name] == 0 {
			return expr.Name(name)
		}
	}
}
