package shape

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
)

// variate returns the form of a variable with the distribution e. All the columns and matrices of a family have one size.
func (t *typer) variate(e *expr.Expr) form {
	family, _ := lexicon.FamilyOf(e.Name)
	// Books disagree on whether the scale matrix or the degrees of freedom come first.
	if i := slices.Index(family.Params, lexicon.Definite); i >= 0 && i == len(e.Args)-2 && e.Args[i+1].Op != expr.Num &&
		slices.Equal(family.Params[i+1:], []lexicon.Range{lexicon.Positive}) && t.walk(e.Args[i]).isOpen() && !isCapital(e.Args[i].Name) {
		slices.Reverse(e.Args[i:])
	}
	var size *dim
	for i, param := range e.Args {
		switch r := family.Params[i]; {
		case r.IsScalar():
			t.scalarAt(param)
		case r == lexicon.Definite && size != nil:
			t.same(form{size, size}, t.walk(param), e.Args[0], param, false)
		case r == lexicon.Definite:
			size = t.squareAt(param, false).rows
		default:
			if size = t.columnAt(param); r != lexicon.Vector {
				t.tie(size, &dim{width: wide})
			}
		}
	}
	switch {
	case family.Support.IsColumn():
		return form{size, t.one()}
	case family.Support == lexicon.Definite:
		return form{size, size}
	}
	return t.scalar()
}

// conditions types what a mean is given, and its subscript unless that is a bare name, which may be of anything.
func (t *typer) conditions(e *expr.Expr) {
	if t.walk(e.Args[1]); e.Args[2].Op != expr.Sym {
		t.walk(e.Args[2])
	}
}

// compared gives one shape to the two sides of a comparison. Sets, and the names of densities, have none.
func (t *typer) compared(e *expr.Expr) {
	a, b := t.walk(e.Args[0]), t.walk(e.Args[1])
	if e.Op == expr.Event && !e.IsCompound() && e.Name != expr.In || e.Args[0].Op == expr.Distribution && e.Args[1].Op == expr.Distribution {
		t.same(a, b, e.Args[0], e.Args[1], false)
	}
}
