package shape

import (
	"cmp"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// A dim is a number of rows or columns, and through its parent a class of equal ones.
type dim struct {
	parent *dim
	size   *expr.Expr
	// parts is set if it is the total of a row or column of blocks.
	parts []*dim
	// guessed is set if its size does not come from a statement.
	guessed bool
	width   width
}

// A width is how firmly a dim with no size is held to be more than 1.
type width uint8

const (
	narrow width = iota // 1 unless something widens it
	soft                // more than 1 unless something narrows it
	wide                // never 1
)

// A form is a shape during inference.
type form struct{ rows, cols *dim }

// fresh returns a new dim. They are many and small, so they are allocated in blocks.
func (t *typer) fresh(size *expr.Expr) *dim {
	if len(t.dims) == cap(t.dims) {
		t.dims = make([]dim, 0, max(16, 2*cap(t.dims)))
	}
	t.dims = append(t.dims, dim{size: size})
	return &t.dims[len(t.dims)-1]
}

func (t *typer) one() *dim    { return t.fresh(unit) }
func (t *typer) scalar() form { return form{t.one(), t.one()} }
func (t *typer) free() form   { return form{t.fresh(nil), t.fresh(nil)} }

func (t *typer) tieToOne(d *dim) bool { return d.isOne() || t.tie(d, t.one()) }

var unit = expr.Int(1)

func (d *dim) root() *dim {
	for d.parent != nil {
		d = d.parent
	}
	return d
}

func (d *dim) isOne() bool { return d.root().hasUnitSize() }

func (d *dim) hasUnitSize() bool { return d.size == unit || d.size.IsInt(1) }

// isOpen reports whether nothing yet speaks against d being 1.
func (d *dim) isOpen() bool {
	r := d.root()
	return r.hasUnitSize() || r.size == nil && r.parts == nil && r.width == narrow
}

func (f form) isScalar() bool   { return f.rows.isOne() && f.cols.isOne() }
func (f form) isOpen() bool     { return f.rows.isOpen() && f.cols.isOpen() }
func (f form) transposed() form { return form{f.cols, f.rows} }

func (d *dim) contains(other *dim) bool {
	for _, part := range d.root().parts {
		if part.root() == other || part.contains(other) {
			return true
		}
	}
	return false
}

// tie makes two dims equal, and reports whether they can be.
func (t *typer) tie(a, b *dim) bool {
	if a, b = a.root(), b.root(); a == b {
		return true
	}
	if b.size != nil && a.size == nil || b.parts != nil && a.parts == nil && a.size == nil {
		a, b = b, a
	}
	switch {
	case a.contains(b) || b.contains(a):
		return false
	case a.size.IsInt(1) && (b.width == wide && !t.flat || b.parts != nil):
		return false
	case b.size != nil && !expr.Equal(a.size, b.size):
		if b.size.Op == expr.Sym {
			a, b = b, a
		}
		// A named size that meets a literal one, as in an example in the plane, has that value.
		if a.size.Op != expr.Sym || b.size.Op != expr.Num || b.size.IsInt(1) || t.sized[a.size.Name] != a {
			return false
		}
		t.p.Definitions = append(t.p.Definitions, claim.Definition{Head: a.size, Body: b.size})
		a.size = b.size
	case a.parts != nil && len(a.parts) == len(b.parts):
		for i := range a.parts {
			if !t.tie(a.parts[i], b.parts[i]) {
				return false
			}
		}
	case a.parts != nil && b.parts != nil:
		return false
	}
	if a.parts == nil {
		a.parts = b.parts
	}
	a.guessed = a.guessed || b.guessed && b.size != nil
	a.size, a.width, b.parent = cmp.Or(a.size, b.size), max(a.width, b.width), a
	return true
}

// narrow makes a scalar of what only its letter suggests is a matrix.
func (t *typer) narrow(f form) {
	if rows, cols := f.rows.root(), f.cols.root(); rows.width == soft && cols.width == soft && rows.size == nil && cols.size == nil {
		t.tieToOne(rows)
		t.tieToOne(cols)
	}
}

// total returns the dim of blocks laid end to end.
func total(parts []*dim) *dim {
	if len(parts) == 1 {
		return parts[0]
	}
	for _, part := range parts {
		if !part.isOne() {
			return &dim{parts: parts, width: wide}
		}
	}
	return &dim{parts: parts, width: wide, size: expr.Int(int64(len(parts)))}
}

// product returns the dim of a times b, which is a new one of at least this width unless a factor is 1.
func product(a, b *dim, least width) *dim {
	switch {
	case a.isOne():
		return b
	case b.isOne():
		return a
	}
	return &dim{width: max(least, a.root().width, b.root().width)}
}

// named returns the dim that has this size.
func (t *typer) named(size *expr.Expr) *dim {
	for i := 0; i < 3 && len(t.values) > 0; i++ {
		// A rank is left as its name: the matrix in it may have parts of this very size.
		if value := size.Substitute(t.values); !value.Has(expr.Block, expr.Build, expr.Identity, expr.Zeros, expr.Ones) {
			size = value
		}
	}
	if size.IsInt(1) {
		return t.one()
	}
	key := size.String()
	if t.sized[key] == nil {
		t.sized[key] = &dim{size: size, width: wide}
		t.count(size)
	}
	return t.sized[key]
}

// count notes that the symbols of size are whole numbers from 1.
func (t *typer) count(size *expr.Expr) {
	for _, name := range expr.Free(size) {
		t.implied[name] |= expr.Integer | expr.Positive
		if t.forms[name].rows == nil {
			t.forms[name], t.names = t.scalar(), append(t.names, name)
		}
	}
}

func (d *dim) text() string {
	if r := d.root(); r.size != nil {
		return expr.SizeText(r.size)
	}
	return "?"
}

func (f form) text() string { return f.rows.text() + "×" + f.cols.text() }
