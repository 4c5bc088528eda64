package hand

import (
	"math/big"
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// Terms returns the terms of a sum, or e alone.
func Terms(e *expr.Expr) []*expr.Expr {
	if e.Op != expr.Add {
		return []*expr.Expr{e}
	}
	var all []*expr.Expr
	for _, a := range e.Args {
		all = append(all, Terms(a)...)
	}
	return all
}

// Plus adds one or more expressions, without zeros.
func (s Symbols) Plus(parts ...*expr.Expr) *expr.Expr {
	kept := slices.DeleteFunc(Terms(expr.New(expr.Add, parts...)), (*expr.Expr).IsZero)
	if len(kept) == 0 {
		return Zero(s.Shape(parts[0]))
	}
	return expr.Plus(kept...)
}

// Minus returns a − b, with a positive term first if there is one.
func (s Symbols) Minus(a, b *expr.Expr) *expr.Expr {
	all := Terms(s.Plus(a, s.Negate(b)))
	if i := slices.IndexFunc(all, func(t *expr.Expr) bool { return t.Op != expr.Neg }); i > 0 {
		all = slices.Concat(all[i:i+1], all[:i], all[i+1:])
	}
	return expr.Plus(all...)
}

// A Plate is the range of an index.
type Plate struct{ Index, First, Last *expr.Expr }

// PlateOf returns the range of a sum or a product.
func PlateOf(binder *expr.Expr) Plate { return Plate{binder.Var, binder.Args[1], binder.Args[2]} }

// Count returns the number of terms.
func (p Plate) Count() *expr.Expr {
	return Symbols{}.Merge(expr.Plus(p.Last, Symbols{}.Negate(p.First), expr.Int(1)))
}

// Plates are nested ranges, outermost first. None stands for one term with no index.
type Plates []Plate

// Has reports whether one of the plates has this index.
func (ps Plates) Has(index string) bool {
	return slices.ContainsFunc(ps, func(p Plate) bool { return p.Index.Name == index })
}

// Without returns the plates that are not among others.
func (ps Plates) Without(others Plates) Plates {
	return slices.DeleteFunc(slices.Clone(ps), func(p Plate) bool { return others.Has(p.Index.Name) })
}

// Varying returns the plates whose index e mentions.
func (ps Plates) Varying(e *expr.Expr) Plates {
	return slices.DeleteFunc(slices.Clone(ps), func(p Plate) bool { return !e.Mentions(p.Index.Name) })
}

// Bind puts a sum or a product sign before e for each plate.
func (ps Plates) Bind(op expr.Op, e *expr.Expr) *expr.Expr {
	for _, p := range slices.Backward(ps) {
		e = expr.Bind(op, p.Index, e, p.First, p.Last)
	}
	return e
}

// Sum adds e over the plates, with the factors that do not vary taken out in front.
func (s Symbols) Sum(plates Plates, e *expr.Expr) *expr.Expr {
	for _, p := range slices.Backward(plates) {
		e = s.sumOver(p, e)
	}
	return e
}

// SumEach is Sum for each term of e by itself.
func (s Symbols) SumEach(plates Plates, e *expr.Expr) *expr.Expr {
	return s.EachTerm(e, func(t *expr.Expr) *expr.Expr { return s.Sum(plates, t) })
}

// EachTerm returns the sum of f over the terms of e.
func (s Symbols) EachTerm(e *expr.Expr, f func(*expr.Expr) *expr.Expr) *expr.Expr {
	var all []*expr.Expr
	for _, t := range Terms(e) {
		all = append(all, f(t))
	}
	return s.Plus(all...)
}

func (s Symbols) sumOver(p Plate, e *expr.Expr) *expr.Expr {
	varies := func(e *expr.Expr) bool { return e.Mentions(p.Index.Name) }
	switch {
	case e.Op == expr.Block:
		return e.MapArgs(func(a *expr.Expr) *expr.Expr { return s.sumOver(p, a) })
	case !varies(e):
		return s.Times(p.Count(), e)
	}
	inside := s.factor(e)
	outside := product{number: inside.number, shape: expr.ScalarShape()}
	inside.number = big.NewRat(1, 1)
	inside.scalars = slices.DeleteFunc(inside.scalars, func(q power) bool {
		if !varies(q.base) {
			outside.scalars = append(outside.scalars, q)
		}
		return !varies(q.base)
	})
	front := []*expr.Expr{s.write(outside)}
	// A 1×1 word stays whole.
	if first := slices.IndexFunc(inside.word, varies); first > 0 && !inside.shape.IsScalar() {
		front, inside.word = append(front, inside.word[:first]...), inside.word[first:]
	}
	return s.Times(append(front, Plates{p}.Bind(expr.Sum, s.write(inside)))...)
}

// Gather takes out of a sum the factors that all its terms share and that pass the test: Λ from κΛ + NΛ, and 1/σ² from a/σ² + b/σ².
// Matrices come out on the left only.
func (s Symbols) Gather(e *expr.Expr, wanted func(*expr.Expr) bool) (shared, rest *expr.Expr) {
	var products []product
	for _, t := range Terms(e) {
		products = append(products, s.factor(t))
	}
	all := func(test func(product) bool) bool {
		return !slices.ContainsFunc(products, func(p product) bool { return !test(p) })
	}
	front := []*expr.Expr{expr.Int(1)}
	for _, q := range slices.Clone(products[0].scalars) {
		if wanted(q.base) && all(func(p product) bool { return p.exponentOf(q.base) == q.exponent }) {
			front = append(front, s.write(product{number: big.NewRat(1, 1), scalars: []power{q}, shape: expr.ScalarShape()}))
			for i, p := range products {
				products[i].scalars = slices.DeleteFunc(p.scalars, func(r power) bool { return expr.Equal(r.base, q.base) })
			}
		}
	}
	if word := products[0].word; len(word) > 0 && wanted(word[0]) && isSquare(s.Shape(word[0])) &&
		all(func(p product) bool { return len(p.word) > 0 && expr.Equal(p.word[0], word[0]) }) {
		front = append(front, word[0])
		for i, p := range products {
			products[i].word = p.word[1:]
		}
	}
	terms := make([]*expr.Expr, len(products))
	for i, p := range products {
		terms[i] = s.write(p)
	}
	return s.Times(front...), s.Merge(expr.Plus(terms...))
}

func isSquare(shape expr.Shape) bool { return expr.Equal(shape.Rows, shape.Cols) }

// Spread multiplies out each term that is a number times a bracket.
func (s Symbols) Spread(e *expr.Expr) *expr.Expr {
	return s.EachTerm(e, func(t *expr.Expr) *expr.Expr {
		p := s.factor(t)
		inner := p.word
		for _, q := range p.scalars {
			if inner = append(inner, q.base); q.exponent != 1 {
				return t
			}
		}
		if len(inner) != 1 || inner[0].Op != expr.Add {
			return t
		}
		return s.Spread(s.Distribute(expr.Rat(p.number), inner[0]))
	})
}

// Scaled multiplies each term of e by a whole number, brackets included, and merges the terms.
func (s Symbols) Scaled(n int64, e *expr.Expr) *expr.Expr {
	return s.Merge(s.Distribute(expr.Int(n), s.Spread(e)))
}

// CommonNumber takes out of a sum a minus sign if most of its terms have one, and a half if they all do.
func (s Symbols) CommonNumber(e *expr.Expr) (number, rest *expr.Expr) {
	terms, negative, halved := Terms(e), 0, 0
	for _, t := range terms {
		n := s.factor(t).number
		if n.Sign() < 0 {
			negative++
		}
		if n.Denom().Cmp(big.NewInt(2)) == 0 {
			halved++
		}
	}
	by := int64(1)
	if negative == len(terms) || 2*negative > len(terms) && s.IsNegative(terms[0]) {
		by = -1
	}
	if halved == len(terms) {
		by *= 2
	}
	return s.Times(expr.Frac(1, by)), s.Distribute(expr.Int(by), e)
}

// WithoutCommonFactor takes the first coefficient out of a sum of matrices, if the last shares a symbol with it.
func (s Symbols) WithoutCommonFactor(e *expr.Expr) *expr.Expr {
	all := Terms(e)
	first, last := s.coefficient(s.factor(all[0])), s.coefficient(s.factor(all[len(all)-1]))
	if s.IsScalar(e) || !slices.ContainsFunc(expr.Free(first), last.Mentions) {
		return e
	}
	return s.Times(first, s.Distribute(s.Inverse(first), e))
}

// NumberLast moves the term of a sum that is a number to its end, unless that would put a minus sign first.
func (s Symbols) NumberLast(e *expr.Expr) *expr.Expr {
	terms := Terms(e)
	i := slices.IndexFunc(terms, func(t *expr.Expr) bool { return s.IsScalar(t) && IsArithmetic(t) })
	if i < 0 || i == 0 && !s.IsNegative(terms[0]) {
		return e
	}
	return expr.Plus(slices.Concat(terms[:i], terms[i+1:], terms[i:i+1])...)
}
