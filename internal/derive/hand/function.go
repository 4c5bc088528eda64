package hand

import (
	"math/big"
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// Log returns log e as it stands.
func Log(e *expr.Expr) *expr.Expr { return expr.Fn(expr.Log, e) }

// Logs takes the logarithm of a positive product factor by factor. Factors that do not pass the test stay under one logarithm.
func (s Symbols) Logs(e *expr.Expr, apart func(*expr.Expr) bool) *expr.Expr {
	switch {
	case e.IsInt(1):
		return expr.Int(0)
	case e.Is(expr.Exp):
		return e.Args[0]
	case !apart(e):
		return Log(e)
	case e.Is(expr.Sqrt):
		return s.Distribute(expr.Frac(1, 2), s.Logs(e.Args[0], apart))
	case e.Op == expr.Pow:
		return s.Distribute(e.Args[1], s.Logs(e.Args[0], apart))
	case e.Op == expr.Product:
		return s.SumEach(Plates{PlateOf(e)}, s.Logs(e.Args[0], apart))
	case e.Is(expr.Det):
		return s.LogDet(e.Args[0], apart)
	case e.Op == expr.Add:
		if shared, rest := s.Gather(e, apart); !shared.IsInt(1) {
			return s.Plus(s.Logs(shared, apart), s.Logs(rest, apart))
		}
		return Log(e)
	}
	p := s.factor(e)
	if len(p.scalars) == 1 && p.scalars[0].exponent == 1 && p.number.Cmp(big.NewRat(1, 1)) == 0 && expr.Equal(p.scalars[0].base, e) {
		return Log(e)
	}
	logs := []*expr.Expr{expr.Int(0)}
	p.scalars = slices.DeleteFunc(p.scalars, func(q power) bool {
		taken := apart(q.base) || q.base.Is(expr.Exp)
		if taken {
			logs = append(logs, s.Distribute(expr.Int(q.exponent), s.Logs(q.base, apart)))
		}
		return taken
	})
	if rest := s.write(p); rest.Op == expr.Div && rest.Args[0].IsInt(1) {
		logs = append(logs, s.Negate(Log(rest.Args[1])))
	} else if !rest.IsInt(1) {
		logs = append(logs, Log(rest))
	}
	return s.Plus(logs...)
}

// LogDet is Logs for the determinant of a positive definite matrix, or of a positive scalar.
func (s Symbols) LogDet(e *expr.Expr, apart func(*expr.Expr) bool) *expr.Expr {
	if s.IsScalar(e) {
		return s.Logs(e, apart)
	}
	if diagonal := s.diagonalOf(e); diagonal != nil {
		return s.Plus(expr.New(expr.Add, diagonal...).MapArgs(func(d *expr.Expr) *expr.Expr { return s.LogDet(d, apart) }))
	}
	if shared, rest := s.Gather(e, apart); e.Op == expr.Add && !shared.IsInt(1) {
		e = s.Times(shared, rest)
	}
	p := s.factor(e)
	logs := []*expr.Expr{s.Distribute(p.shape.Rows, s.Logs(s.coefficient(p), apart))}
	if slices.ContainsFunc(p.word, func(m *expr.Expr) bool { return !isSquare(s.Shape(m)) }) {
		p.word = []*expr.Expr{s.matrix(p)}
	}
	for _, m := range p.word {
		if m.Op == expr.Inverse {
			logs = append(logs, s.Negate(s.LogDet(m.Args[0], apart)))
		} else {
			logs = append(logs, Log(expr.Fn(expr.Det, m)))
		}
	}
	return s.Plus(logs...)
}

// Trace takes sums and scalars out of a trace, and turns tr(A u vᵀ B) into vᵀ B A u.
func (s Symbols) Trace(e *expr.Expr) *expr.Expr {
	return s.EachTerm(e, func(t *expr.Expr) *expr.Expr {
		p := s.factor(t)
		column := slices.IndexFunc(p.word, func(m *expr.Expr) bool { return s.Shape(m).Cols.IsInt(1) })
		switch {
		case p.shape.IsScalar():
			return t
		case len(p.word) == 0:
			return s.Times(s.coefficient(p), p.shape.Rows)
		case column >= 0:
			return s.Times(s.coefficient(p), s.Times(slices.Concat(p.word[column+1:], p.word[:column+1])...))
		}
		return s.Times(s.coefficient(p), expr.Fn(expr.Trace, s.matrix(p)))
	})
}

// applied tidies a function whose arguments are tidy.
func (s Symbols) applied(e *expr.Expr) *expr.Expr {
	switch arg := e.Args[0]; {
	case e.Is(expr.Log) && arg.IsInt(1):
		return expr.Int(0)
	case e.Is(expr.Log) && arg.Is(expr.Det) && (arg.Args[0].Op == expr.Mul || arg.Args[0].Op == expr.Inverse):
		return s.LogDet(arg.Args[0], func(*expr.Expr) bool { return false })
	case e.Is(expr.Det) && arg.Op == expr.Identity, e.Is(expr.Sqrt) && arg.IsInt(1), e.Is(expr.Gamma) && (arg.IsInt(1) || arg.IsInt(2)):
		return expr.Int(1)
	case e.Is(expr.Det) && s.IsScalar(arg):
		return arg
	case e.Is(expr.Trace):
		return s.Trace(arg)
	}
	return e
}

// A Power is one scalar factor of a product.
type Power struct {
	Base     *expr.Expr
	Exponent int64
}

// Apart returns the factors of a scalar product that pass the test, and the product of the others.
func (s Symbols) Apart(e *expr.Expr, test func(*expr.Expr) bool) (taken []Power, rest *expr.Expr) {
	p := s.factor(e)
	if len(p.word) > 0 {
		p.scalars, p.word = append(p.scalars, power{expr.Times(p.word...), 1}), nil
	}
	p.scalars = slices.DeleteFunc(p.scalars, func(q power) bool {
		if test(q.base) {
			taken = append(taken, Power{q.base, q.exponent})
		}
		return test(q.base)
	})
	return taken, s.write(p)
}

// Word returns the scalar part of a product that is no scalar, and its vectors and matrices in order.
func (s Symbols) Word(e *expr.Expr) (coefficient *expr.Expr, word []*expr.Expr) {
	p := s.factor(e)
	return s.coefficient(p), p.word
}

// Unlog returns exp e as a product of powers, in which the gamma functions make a fraction of their own.
func (s Symbols) Unlog(e *expr.Expr) *expr.Expr {
	var above, below [2][]*expr.Expr
	var products []*expr.Expr
	exponent := []*expr.Expr{expr.Int(0)}
	for _, t := range Terms(e) {
		factors, power := s.Apart(t, func(e *expr.Expr) bool { return e.Is(expr.Log) || e.Op == expr.Sum && e.Has(expr.Apply) })
		if len(factors) != 1 || factors[0].Exponent != 1 {
			exponent = append(exponent, t)
			continue
		}
		base := factors[0].Base
		if base.Op == expr.Sum {
			inner := s.Distribute(power, base.Args[0])
			if i := slices.IndexFunc(products, func(p *expr.Expr) bool { return expr.Equal(p.Var, base.Var) }); i >= 0 {
				products[i] = base.With(s.Plus(products[i].Args[0], inner), base.Args[1], base.Args[2])
			} else {
				products = append(products, base.With(inner, base.Args[1], base.Args[2]))
			}
			continue
		}
		side, group := &above, 1
		if number, rest := s.CommonNumber(s.Spread(power)); s.IsNegative(number) {
			side, power = &below, s.Times(s.Negate(number), rest)
		}
		if base = base.Args[0]; base.Op == expr.Apply && !base.Is(expr.Det) {
			group = 0
		}
		if !power.IsInt(1) {
			base = expr.New(expr.Pow, base, power)
		}
		side[group] = append(side[group], base)
	}
	var all []*expr.Expr
	for group := range above {
		switch {
		case len(above[group]) == 0 && !slices.ContainsFunc(below[group], func(e *expr.Expr) bool { return e.Op != expr.Pow }):
			for _, power := range below[group] {
				all = append(all, power.With(power.Args[0], expr.New(expr.Neg, power.Args[1])))
			}
		case len(below[group]) > 0:
			all = append(all, expr.New(expr.Div, expr.Times(above[group]...), expr.Times(below[group]...)))
		default:
			all = append(all, above[group]...)
		}
	}
	if rest := s.Plus(exponent...); !rest.IsZero() {
		all = append(all, expr.Fn(expr.Exp, rest))
	}
	for _, p := range products {
		all = append(all, Plates{PlateOf(p)}.Bind(expr.Product, s.Unlog(p.Args[0])))
	}
	return expr.Times(all...)
}
