package hand

import (
	"math/big"
	"slices"

	"github.com/mathvet/mathvet/internal/algebra"
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/numeric"
)

// Tidy rebuilds e after a substitution: units and zeros go, like terms merge, and numbers are worked out.
func (s Symbols) Tidy(e *expr.Expr) *expr.Expr {
	if e.Op == expr.Member {
		return e
	}
	if e = e.MapArgs(s.Tidy); e.Op == expr.Block || e.Op == expr.Distribution || e.Op == expr.Density {
		return e
	}
	if len(e.Args) > 0 && IsArithmetic(e) {
		if value := s.Compute(e); value != e {
			return value
		}
	}
	switch e.Op {
	case expr.Neg:
		return s.Negate(s.foldLiterals(s.Times(e.Args[0])))
	case expr.Mul, expr.Div, expr.Pow:
		return s.foldLiterals(s.Times(e))
	case expr.Apply:
		return s.applied(e)
	case expr.Add:
		return s.Merge(e)
	case expr.Inverse:
		return s.Reciprocal(e.Args[0])
	case expr.Transpose:
		return s.Transpose(e.Args[0])
	case expr.Sum:
		if e.Args[1].IsInt(1) && e.Args[2].IsInt(0) {
			return Zero(s.Shape(e))
		}
		return s.Sum(Plates{PlateOf(e)}, e.Args[0])
	case expr.Identity:
		return Identity(e.Shape.Rows)
	case expr.Zeros:
		return Zero(e.Shape)
	}
	return e
}

// IsArithmetic reports whether e is made of numbers alone. A multiple of I is better left as one.
func IsArithmetic(e *expr.Expr) bool {
	return len(expr.Free(e)) == 0 && !e.Has(expr.Pi, expr.Apply, expr.Density) && (e.Has(expr.Block) || !e.Has(expr.Identity, expr.Zeros))
}

// foldLiterals multiplies out the literal matrices that stand side by side in a product.
func (s Symbols) foldLiterals(e *expr.Expr) *expr.Expr {
	p := s.factor(e)
	var word []*expr.Expr
	for _, m := range p.word {
		if last := len(word) - 1; last >= 0 && IsArithmetic(expr.Times(word[last], m)) {
			word[last] = s.Compute(expr.Times(word[last], m))
		} else {
			word = append(word, m)
		}
	}
	if i := slices.IndexFunc(word, IsArithmetic); i >= 0 {
		word[i], p.number = s.Compute(expr.Times(expr.Rat(p.number), word[i])), big.NewRat(1, 1)
	}
	if len(word) == 0 {
		return e
	}
	return s.Times(append([]*expr.Expr{s.coefficient(p)}, word...)...)
}

// Compute returns the value of a formula in numbers, or the formula if it has no exact one.
func (s Symbols) Compute(e *expr.Expr) *expr.Expr {
	rows := s.Exact(e)
	switch {
	case rows == nil:
		return e
	case !slices.ContainsFunc(slices.Concat(rows...), func(r *big.Rat) bool { return r.Sign() != 0 }):
		return Zero(s.Shape(e))
	}
	return Literal(rows, expr.Rat)
}

// Merge adds the coefficients of terms with the same word, and adds up the terms that are numbers.
func (s Symbols) Merge(e *expr.Expr) *expr.Expr {
	var merged []*expr.Expr
	for _, t := range Terms(s.Plus(e)) {
		p := s.factor(t)
		numeric := func(u *expr.Expr) bool { return IsArithmetic(expr.Plus(u, t)) }
		alike := func(u *expr.Expr) bool {
			return !p.shape.IsScalar() && slices.EqualFunc(s.factor(u).word, p.word, expr.Equal)
		}
		multiple := func(u *expr.Expr) bool { return p.shape.IsScalar() && s.factor(u).isMultipleOf(p) }
		if i := slices.IndexFunc(merged, numeric); i >= 0 {
			merged[i] = s.Compute(expr.Plus(merged[i], t))
		} else if i := slices.IndexFunc(merged, multiple); i >= 0 {
			p.number.Add(p.number, s.factor(merged[i]).number)
			merged[i] = s.write(p)
		} else if i := slices.IndexFunc(merged, func(u *expr.Expr) bool { return haveLikeBlocks(s, u, t) }); i >= 0 {
			merged[i] = s.addBlocks(merged[i], t)
		} else if i := slices.IndexFunc(merged, alike); i >= 0 {
			merged[i] = s.Times(s.Merge(expr.Plus(s.coefficient(s.factor(merged[i])), s.coefficient(p))), s.matrix(p))
		} else {
			merged = append(merged, t)
		}
		merged = slices.DeleteFunc(merged, (*expr.Expr).IsZero)
	}
	return s.Plus(append(merged, Zero(s.Shape(e)))...)
}

// isMultipleOf reports whether two products differ in their numbers alone.
func (p product) isMultipleOf(q product) bool {
	return len(p.scalars) == len(q.scalars) && slices.EqualFunc(p.word, q.word, expr.Equal) &&
		!slices.ContainsFunc(p.scalars, func(a power) bool { return q.exponentOf(a.base) != a.exponent })
}

func (p product) exponentOf(base *expr.Expr) int64 {
	if i := slices.IndexFunc(p.scalars, func(q power) bool { return expr.Equal(q.base, base) }); i >= 0 {
		return p.scalars[i].exponent
	}
	return 0
}

// Reduce writes the coefficient of a product as one fraction in lowest terms, where that is simpler.
func (s Symbols) Reduce(e *expr.Expr) *expr.Expr {
	coefficient, word := s.Split(e)
	return s.foldLiterals(s.Times(algebra.Simplify(coefficient, s), word))
}

// Exact returns the entries of a formula without symbols, or nil if it is undefined or irrational.
func (s Symbols) Exact(e *expr.Expr) (rows [][]*big.Rat) {
	in := numeric.NewSampler(claim.Problem{Left: e, Right: e, Symbols: s}).Instance(numeric.Draw{}, true)
	sized := !e.Any(func(n *expr.Expr) bool { return n.Shape.Rows != nil && len(expr.Free(n.Shape.Rows, n.Shape.Cols)) > 0 })
	if sized {
		_, _ = numeric.Try(func() { rows = in.Eval(e).Rationals() }) // rows stays nil on failure
	}
	return rows
}

// Literal writes a matrix out, or a scalar.
func Literal(rows [][]*big.Rat, entry func(*big.Rat) *expr.Expr) *expr.Expr {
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

// Decimal rounds to four significant digits, or to the first decimal place if that is finer.
func Decimal(r *big.Rat) *expr.Expr {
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
