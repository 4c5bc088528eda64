package derive

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// terms returns the terms of a sum, or e alone.
func terms(e *expr.Expr) []*expr.Expr {
	if e.Op != expr.Add {
		return []*expr.Expr{e}
	}
	var all []*expr.Expr
	for _, a := range e.Args {
		all = append(all, terms(a)...)
	}
	return all
}

// plus adds one or more expressions, without zeros.
func (s symbols) plus(parts ...*expr.Expr) *expr.Expr {
	kept := slices.DeleteFunc(terms(expr.New(expr.Add, parts...)), isZero)
	if len(kept) == 0 {
		return zero(s.shape(parts[0]))
	}
	return expr.Plus(kept...)
}

// minus returns a − b, with a positive term first if there is one.
func (s symbols) minus(a, b *expr.Expr) *expr.Expr {
	all := terms(s.plus(a, s.negate(b)))
	if i := slices.IndexFunc(all, func(t *expr.Expr) bool { return t.Op != expr.Neg }); i > 0 {
		all = slices.Concat(all[i:i+1], all[:i], all[i+1:])
	}
	return expr.Plus(all...)
}

// A span is the range of an index. The nil span stands for one term with no index.
type span struct{ index, first, last *expr.Expr }

func (r *span) varies(e *expr.Expr) bool { return r != nil && e.Mentions(r.index.Name) }

// count returns the number of terms.
func (r *span) count() *expr.Expr {
	switch {
	case r == nil:
		return expr.Int(1)
	case r.first.IsInt(1):
		return r.last
	case r.first.IsInt(0):
		return expr.Plus(r.last, expr.Int(1))
	}
	return expr.Plus(r.last, expr.New(expr.Neg, r.first), expr.Int(1))
}

// bind puts a sum or a product sign before e.
func (r *span) bind(op expr.Op, e *expr.Expr) *expr.Expr {
	if r == nil {
		return e
	}
	return expr.Bind(op, r.index, e, r.first, r.last)
}

// sum adds a product over a span, with the factors that do not vary taken out in front.
func (s symbols) sum(r *span, e *expr.Expr) *expr.Expr {
	if !r.varies(e) {
		return s.times(r.count(), e)
	}
	inside := s.factor(e)
	outside := product{number: inside.number, shape: expr.ScalarShape()}
	inside.number = expr.Int(1).Value
	inside.scalars = slices.DeleteFunc(inside.scalars, func(q power) bool {
		if !r.varies(q.base) {
			outside.scalars = append(outside.scalars, q)
		}
		return !r.varies(q.base)
	})
	front := []*expr.Expr{s.write(outside)}
	// A 1×1 word stays whole.
	if first := slices.IndexFunc(inside.word, r.varies); first > 0 && !inside.shape.IsScalar() {
		front, inside.word = append(front, inside.word[:first]...), inside.word[first:]
	}
	return s.times(append(front, r.bind(expr.Sum, s.write(inside)))...)
}
