package shape

import (
	"github.com/mathvet/mathvet/internal/expr"
)

// formOf returns the form of a name, which it settles on first use.
func (t *typer) formOf(e *expr.Expr) form {
	f, known := t.forms[e.Name]
	if known {
		return f
	}
	if t.keys[e.Name] == "" {
		t.keys[e.Name] = e.Name
	}
	symbol := t.p.Symbols[e.Name]
	if t.alone && t.mayBeStale(e) {
		symbol = expr.Symbol{Traits: symbol.Traits &^ expr.Arbitrary}
		t.p.Symbols[e.Name] = symbol
	}
	switch {
	case symbol.Shape.Rows != nil:
		f = form{t.named(symbol.Shape.Rows), t.named(symbol.Shape.Cols)}
	case symbol.Kind == expr.Scalar || symbol.Kind == expr.AnyKind && t.mode == Scalars:
		f = t.scalar()
	case symbol.Kind == expr.Vector:
		f = form{&dim{width: wide}, t.one()}
	case symbol.Kind == expr.Matrix && t.defined[t.keys[e.Name]] == nil:
		f = form{&dim{width: wide}, &dim{width: wide}}
	case t.defined[t.keys[e.Name]] != nil:
		f = t.free()
	default:
		f = t.guess(e)
	}
	if (symbol.Traits|t.implied[e.Name])&(expr.Square|expr.Symmetric|expr.Definite) != 0 && !f.cols.isOne() {
		t.tie(f.rows, f.cols)
	}
	t.forms[e.Name], t.names = f, append(t.names, e.Name)
	return f
}

// guess returns the form that position, typeface and the rest of the note suggest.
func (t *typer) guess(e *expr.Expr) form {
	key, capital := t.keys[e.Name], isCapital(e.Name)
	here := t.of[key]
	elsewhere := t.usage.of[key]
	sighted, seen := t.usage.nearest(key, t.at.Start)
	if t.alone {
		elsewhere, seen = 0, false
	}
	large := func(w width) form {
		if capital {
			return form{&dim{width: w}, &dim{width: soft}}
		}
		return form{&dim{width: w}, t.one()}
	}
	switch {
	case here&counted != 0, here&inScalarPlace != 0 && here&(transposed|bold) == 0:
		return t.scalar()
	case seen && (e.Bold || elsewhere&bold == 0):
		f := form{t.sightedDim(sighted.Rows), t.sightedDim(sighted.Cols)}
		if sighted.square {
			t.tie(f.rows, f.cols)
		}
		return f
	case here&(transposed|inMatrixPlace) != 0, here&bold != 0 && !t.alone:
		return large(wide)
	case elsewhere&(counted|inScalarPlace) != 0 && elsewhere&transposed == 0, isCount(e.Name):
		return t.scalar()
	case elsewhere&(transposed|inMatrixPlace) != 0 && elsewhere&bold == 0:
		return large(wide)
	case capital && e.Op != expr.Call && (t.matrices || t.usage.matrices && !t.alone || t.p.Symbols[e.Name].Traits == expr.Arbitrary && !t.p.Left.HasChance()), here&bold != 0:
		return form{&dim{width: soft}, &dim{width: soft}}
	}
	return t.free()
}

func (t *typer) sightedDim(size *expr.Expr) *dim {
	switch {
	case size == nil || size.Op != expr.Sym && !size.IsInt(1):
		return &dim{width: wide}
	case size.IsInt(1):
		return &dim{size: size, guessed: true}
	}
	return t.named(size)
}

// mayBeStale reports whether the statement of a symbol's shape may be of another symbol: it is in another passage, or of its bold twin.
func (t *typer) mayBeStale(e *expr.Expr) bool {
	symbol := t.p.Symbols[e.Name]
	return symbol.Recalled || symbol.Kind > expr.Scalar && t.of[key(e)]&bold == 0 && t.usage.of[key(e)]&bold != 0
}
