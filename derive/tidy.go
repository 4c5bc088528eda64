package derive

import (
	"math/big"
	"slices"

	"github.com/mathvet/mathvet/internal/algebra"
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/numeric"
)

// tidy rebuilds e after a substitution: units and zeros go, like terms merge, and numbers are worked out.
func (s symbols) tidy(e *expr.Expr) *expr.Expr {
	if e.Op == expr.Block || e.Op == expr.Member {
		return e
	}
	e = e.MapArgs(s.tidy)
	if len(e.Args) > 0 && isArithmetic(e) {
		if value := s.compute(e); value != e {
			return value
		}
	}
	switch e.Op {
	case expr.Mul, expr.Div, expr.Neg:
		return s.foldLiterals(s.times(e))
	case expr.Add:
		return s.merge(e)
	case expr.Inverse:
		return s.reciprocal(e.Args[0])
	case expr.Transpose:
		return s.transpose(e.Args[0])
	case expr.Sum:
		if e.Args[1].IsInt(1) && e.Args[2].IsInt(0) {
			return zero(s.shape(e))
		}
		return s.sum(&span{e.Var, e.Args[1], e.Args[2]}, e.Args[0])
	case expr.Identity:
		return identity(e.Shape.Rows)
	case expr.Zeros:
		return zero(e.Shape)
	}
	return e
}

// isArithmetic reports whether e is made of numbers alone. A multiple of I is better left as one.
func isArithmetic(e *expr.Expr) bool {
	return len(expr.Free(e)) == 0 && (e.Has(expr.Block) || !e.Has(expr.Identity, expr.Zeros))
}

// foldLiterals multiplies out the literal matrices that stand side by side in a product.
func (s symbols) foldLiterals(e *expr.Expr) *expr.Expr {
	p := s.factor(e)
	var word []*expr.Expr
	for _, m := range p.word {
		if last := len(word) - 1; last >= 0 && isArithmetic(expr.Times(word[last], m)) {
			word[last] = s.compute(expr.Times(word[last], m))
		} else {
			word = append(word, m)
		}
	}
	if i := slices.IndexFunc(word, isArithmetic); i >= 0 {
		word[i], p.number = s.compute(expr.Times(expr.Rat(p.number), word[i])), big.NewRat(1, 1)
	}
	if len(word) == 0 {
		return e
	}
	return s.times(append([]*expr.Expr{s.coefficient(p)}, word...)...)
}

// compute returns the value of a formula in numbers, or the formula if it has no exact one.
func (s symbols) compute(e *expr.Expr) *expr.Expr {
	rows := s.exact(e)
	switch {
	case rows == nil:
		return e
	case !slices.ContainsFunc(slices.Concat(rows...), func(r *big.Rat) bool { return r.Sign() != 0 }):
		return zero(s.shape(e))
	}
	return literal(rows, expr.Rat)
}

// merge adds the coefficients of terms with the same word, and adds up the terms that are numbers.
func (s symbols) merge(e *expr.Expr) *expr.Expr {
	var merged []*expr.Expr
	for _, t := range terms(s.plus(e)) {
		p := s.factor(t)
		numeric := func(u *expr.Expr) bool { return isArithmetic(expr.Plus(u, t)) }
		alike := func(u *expr.Expr) bool {
			return !p.shape.IsScalar() && slices.EqualFunc(s.factor(u).word, p.word, expr.Equal)
		}
		if i := slices.IndexFunc(merged, numeric); i >= 0 {
			merged[i] = s.compute(expr.Plus(merged[i], t))
		} else if i := slices.IndexFunc(merged, alike); i >= 0 {
			merged[i] = s.times(s.merge(expr.Plus(s.coefficient(s.factor(merged[i])), s.coefficient(p))), s.matrix(p))
		} else {
			merged = append(merged, t)
		}
	}
	return s.plus(merged...)
}

// reduce writes the coefficient of a product as one fraction in lowest terms, where that is simpler.
func (s symbols) reduce(e *expr.Expr) *expr.Expr {
	p := s.factor(e)
	return s.foldLiterals(s.times(algebra.Simplify(s.coefficient(p), s), s.matrix(p)))
}

// exact returns the entries of a formula without symbols, or nil if it is undefined or irrational.
func (s symbols) exact(e *expr.Expr) (rows [][]*big.Rat) {
	in := numeric.NewSampler(claim.Problem{Left: e, Right: e, Symbols: s}).Instance(numeric.Draw{}, true)
	sized := !e.Any(func(n *expr.Expr) bool { return n.Shape.Rows != nil && len(expr.Free(n.Shape.Rows, n.Shape.Cols)) > 0 })
	if sized {
		_, _ = numeric.Try(func() { rows = in.Eval(e).Rationals() }) // rows stays nil on failure
	}
	return rows
}

// literal writes a matrix out, or a scalar.
func literal(rows [][]*big.Rat, entry func(*big.Rat) *expr.Expr) *expr.Expr {
	e := &expr.Expr{Op: expr.Block, Cols: len(rows[0])}
	for _, r := range slices.Concat(rows...) {
		if size := entry(new(big.Rat).Abs(r)); r.Sign() < 0 {
			e.Args = append(e.Args, expr.New(expr.Neg, size))
		} else {
			e.Args = append(e.Args, size)
		}
	}
	if len(e.Args) == 1 {
		return e.Args[0]
	}
	return e
}

// decimal rounds to four significant digits, or to the first decimal place if that is finer.
func decimal(r *big.Rat) *expr.Expr {
	places := 1
	for f, _ := r.Float64(); f > 0 && f < 100 && places < 30; f *= 10 {
		places++
	}
	if r.IsInt() {
		return expr.Rat(r)
	}
	rounded, _ := new(big.Rat).SetString(r.FloatString(places))
	return &expr.Expr{Op: expr.Num, Value: rounded, Decimals: places}
}
