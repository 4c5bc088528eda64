package algebra

import (
	"fmt"
	"hash/fnv"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// This evaluator shares no arithmetic with the code under test.

type matrix [][]*big.Rat

func fill(rows, cols int, entry func(i, j int) *big.Rat) matrix {
	m := make(matrix, rows)
	for i := range m {
		for j := range cols {
			m[i] = append(m[i], entry(i, j))
		}
	}
	return m
}

func number(c *big.Rat) matrix { return matrix{{c}} }

func whole(n int) *big.Rat { return big.NewRat(int64(n), 1) }

func eye(n int) matrix {
	return fill(n, n, func(i, j int) *big.Rat { return whole(1 - min(1, max(i-j, j-i))) })
}

func (a matrix) plus(b matrix) matrix {
	return fill(len(a), len(a[0]), func(i, j int) *big.Rat { return new(big.Rat).Add(a[i][j], b[i][j]) })
}

func (a matrix) times(b matrix) matrix {
	if len(b)*len(b[0]) == 1 {
		a, b = b, a
	}
	if len(a)*len(a[0]) == 1 {
		return fill(len(b), len(b[0]), func(i, j int) *big.Rat { return new(big.Rat).Mul(a[0][0], b[i][j]) })
	}
	return fill(len(a), len(b[0]), func(i, j int) *big.Rat {
		sum := new(big.Rat)
		for k := range b {
			sum.Add(sum, new(big.Rat).Mul(a[i][k], b[k][j]))
		}
		return sum
	})
}

func (a matrix) transpose() matrix {
	return fill(len(a[0]), len(a), func(i, j int) *big.Rat { return a[j][i] })
}

func (a matrix) cofactor(i, j int) *big.Rat {
	var minor matrix
	for _, row := range slices.Concat(a[:i], a[i+1:]) {
		minor = append(minor, slices.Concat(row[:j], row[j+1:]))
	}
	return new(big.Rat).Mul(minor.det(), whole(1-(i+j)%2*2))
}

func (a matrix) det() *big.Rat {
	if len(a) == 0 {
		return whole(1)
	}
	return matrix{a[0]}.times(fill(len(a), 1, func(j, _ int) *big.Rat { return a.cofactor(0, j) }))[0][0]
}

// An instance gives every symbol a value that depends only on the seed and the name.
type instance struct {
	seed     uint64
	whole    map[string]int
	singular *bool
}

func newInstance(seed uint64) instance {
	return instance{seed, map[string]int{"d": 2, "n": 3, "N": 2 + int(seed%2)}, new(bool)}
}

func (in instance) int(e *expr.Expr) int { return int(in.eval(e)[0][0].Num().Int64()) }

func (in instance) inverse(a matrix) matrix {
	det := a.det()
	if det.Sign() == 0 {
		*in.singular = true
		return a
	}
	return fill(len(a), len(a), func(i, j int) *big.Rat { return new(big.Rat).Quo(a.cofactor(j, i), det) })
}

func (in instance) symbol(e *expr.Expr) matrix {
	if n, ok := in.whole[e.Name]; ok {
		return number(whole(n))
	}
	h := fnv.New64()
	fmt.Fprint(h, e.Name)
	for _, index := range e.Args {
		fmt.Fprint(h, in.int(index))
	}
	s, random := testSymbols[e.Name], rand.New(rand.NewPCG(in.seed, h.Sum64()))
	m := fill(in.int(s.Shape.Rows), in.int(s.Shape.Cols), func(_, _ int) *big.Rat { return whole(random.IntN(19) - 9) })
	if s.Traits.Has(expr.Invertible) && m.det().Sign() == 0 {
		*in.singular = true
	}
	if s.Traits&(expr.Definite|expr.Positive) != 0 {
		return m.times(m.transpose()).plus(eye(len(m)))
	}
	return m
}

func (in instance) eval(e *expr.Expr) matrix {
	switch e.Op {
	case expr.Num:
		return number(e.Value)
	case expr.Sym, expr.Member:
		return in.symbol(e)
	case expr.Identity:
		return eye(in.int(e.Shape.Rows))
	case expr.Zeros:
		return fill(in.int(e.Shape.Rows), in.int(e.Shape.Cols), func(_, _ int) *big.Rat { return whole(0) })
	case expr.Sum:
		var terms []matrix
		inner := instance{in.seed, maps.Clone(in.whole), in.singular}
		for i := in.int(e.Args[1]); i <= in.int(e.Args[2]); i++ {
			inner.whole[e.Bound()] = i
			terms = append(terms, inner.eval(e.Args[0]))
		}
		return fold(terms, matrix.plus)
	}
	if e.Is(expr.Exp) {
		return in.eval(asPower(e))
	}
	var args []matrix
	for _, a := range e.Args {
		args = append(args, in.eval(a))
	}
	switch a := args[0]; {
	case e.Op == expr.Add:
		return fold(args, matrix.plus)
	case e.Op == expr.Mul:
		return fold(args, matrix.times)
	case e.Op == expr.Neg:
		return a.times(number(whole(-1)))
	case e.Op == expr.Div:
		return a.times(in.inverse(args[1]))
	case e.Op == expr.Inverse:
		return in.inverse(a)
	case e.Op == expr.Transpose:
		return a.transpose()
	case e.Op == expr.Pow:
		return fold(slices.Repeat(args[:1], in.int(e.Args[1])), matrix.times)
	case e.Is(expr.Det):
		return number(a.det())
	case e.Is(expr.Trace):
		return fill(1, len(a), func(_, j int) *big.Rat { return a[j][j] }).times(fill(len(a), 1, func(_, _ int) *big.Rat { return whole(1) }))
	}
	panic(fmt.Sprint("no exact value for ", e))
}

// asPower rewrites exp(d log s), which is how det(sA) is kept, as s to the power d.
func asPower(e *expr.Expr) *expr.Expr {
	factors := e.Args[0].Args
	last := len(factors) - 1
	return expr.New(expr.Pow, factors[last].Args[0], expr.Times(factors[:last]...))
}

func fold(args []matrix, combine func(a, b matrix) matrix) matrix {
	out := args[0]
	for _, m := range args[1:] {
		out = combine(out, m)
	}
	return out
}
