package algebra

import (
	"strconv"

	"github.com/mathvet/mathvet/internal/algebra/ring"
	"github.com/mathvet/mathvet/internal/expr"
)

// A letter is what a one-letter word stands for. A letter and its transpose each have one.
type letter struct {
	expr *expr.Expr
	// inverse is set once it is at hand. inverts marks a letter that was made as the inverse of that.
	inverse              *ring.Poly
	inverts              bool
	invertible, diagonal bool
}

// An atom is what a scalar unknown other than a trace stands for.
type atom struct {
	expr *expr.Expr
	// At most one is set: the atom is exp(log), log(exp), or a name for radicand so that it can have roots.
	log, exp, radicand *ring.Scalar
}

// opaque returns the unknown for a node that translation does not look into.
func (t *translator) opaque(e *expr.Expr) ring.Poly {
	key := t.key(e)
	if p, ok := t.known[key]; ok {
		return p
	}
	shape, traits := t.describe(e)
	p := t.newUnknown(key, e, t.size(shape.Rows), t.size(shape.Cols), traits)
	if e.Named() {
		t.obey(p, e.Name, traits)
	}
	return p
}

// describe returns the shape of an opaque node, and the traits that it certainly has.
func (t *translator) describe(e *expr.Expr) (expr.Shape, expr.Traits) {
	if e.Named() {
		s := t.symbols[e.Name]
		return s.Shape, stated(s)
	}
	shape := expr.ShapeOf(e, t.symbols)
	switch {
	case e.Op == expr.Deriv:
		return e.Shape, 0
	case e.Op == expr.Pi:
		return shape, expr.Positive
	case e.Op == expr.Prob || e.Op == expr.Density:
		return shape, expr.NonNegative
	case e.Is(expr.Diag) && len(e.Args) == 1 && expr.ShapeOf(e.Args[0], t.symbols).Cols.IsInt(1):
		return shape, expr.Diagonal | expr.Symmetric
	}
	return shape, 0
}

// key identifies an opaque node. The arguments of a function count by value. Those of anything
// else count as written: a binder or a case changes what may be assumed inside it.
func (t *translator) key(e *expr.Expr) string {
	switch e.Op {
	case expr.Member, expr.Call, expr.Entry, expr.Apply, expr.Pow:
	default:
		return syntax(e)
	}
	key := "@" + syntax(e.With())
	for _, a := range e.Args {
		switch a.Op {
		case expr.None, expr.Infinity, expr.Tuple, expr.Distribution, expr.Event:
			key += syntax(a)
		default:
			key += t.inner(t.poly(a)).Key()
		}
	}
	return key
}

// syntax identifies a tree. Unlike a dump it tells Iₙ from Iₘ, and from a symbol named I.
func syntax(e *expr.Expr) string { return string(appendSyntax(nil, e)) }

func appendSyntax(b []byte, e *expr.Expr) []byte {
	if e == nil {
		return append(b, '?')
	}
	b = strconv.AppendInt(append(b, '(', byte(e.Op)), int64(len(e.Name)), 10)
	b = append(append(append(b, ':'), e.Name...), e.Func...)
	switch e.Op {
	case expr.Num:
		b = append(b, e.Value.RatString()...)
	case expr.Identity, expr.Zeros, expr.Ones, expr.Deriv:
		b = appendSyntax(appendSyntax(b, e.Shape.Rows), e.Shape.Cols)
	case expr.Block:
		b = strconv.AppendInt(b, int64(e.Cols), 10)
	}
	b = appendSyntax(b, e.Var)
	for _, a := range e.Args {
		b = appendSyntax(b, a)
	}
	return append(b, ')')
}

// newUnknown adds a letter or, if it is 1×1, an atom that stands for e.
func (t *translator) newUnknown(key string, e *expr.Expr, rows, cols ring.Size, traits expr.Traits) ring.Poly {
	if rows == ring.Unit && cols == ring.Unit {
		return t.newAtom(key, signOf(traits), &atom{expr: e}).Scalar().Poly()
	}
	return t.newLetter(key, e, ring.Form{Rows: rows, Cols: cols}, traits)
}

func (t *translator) newLetter(key string, e *expr.Expr, form ring.Form, traits expr.Traits) ring.Poly {
	form.Symmetric, form.Semidefinite = traits.Has(expr.Symmetric), traits.Has(expr.Semidefinite)
	w, square := t.r.NewLetter(form), form.Rows == form.Cols
	l := letter{expr: e, invertible: square && traits.Has(expr.Invertible), diagonal: square && traits.Has(expr.Diagonal)}
	flipped := l
	flipped.expr = expr.New(expr.Transpose, e)
	t.letters[t.r.Flip(w)] = &flipped
	t.letters[w] = &l
	if l.diagonal {
		t.commute(w)
	}
	t.order = append(t.order, w)
	t.known[key] = t.r.Word(w, form.Rows)
	return t.known[key]
}

func (t *translator) newAtom(key string, sign ring.Sign, meaning *atom) ring.Atom {
	a := t.r.NewAtom(sign)
	t.atoms[a], t.known[key] = meaning, a.Scalar().Poly()
	return a
}

// atomFor returns the atom with this key, and makes it if it is new.
func (t *translator) atomFor(key string, sign ring.Sign, meaning func() *atom) ring.Atom {
	if p, ok := t.known[key]; ok {
		return p.Scalar().Num[0].Monomial[0].Atom
	}
	return t.newAtom(key, sign, meaning())
}
