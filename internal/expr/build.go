package expr

import (
	"math/big"
	"slices"
)

// Absent returns the node for an argument that was left out.
func Absent() *Expr { return &Expr{Op: None} }

// Rat returns the number r.
func Rat(r *big.Rat) *Expr { return &Expr{Op: Num, Value: r} }

// Int returns the number n.
func Int(n int64) *Expr {
	if 0 <= n && n < int64(len(small)) {
		return Rat(small[n])
	}
	return Rat(big.NewRat(n, 1))
}

// small holds the commonest numbers, which all trees share.
var small = [...]*big.Rat{big.NewRat(0, 1), big.NewRat(1, 1), big.NewRat(2, 1), big.NewRat(3, 1)}

// Frac returns the fraction p/q as it would be written.
func Frac(p, q int64) *Expr { return New(Div, Int(p), Int(q)) }

// Name returns the symbol with this canonical name.
func Name(name string) *Expr { return &Expr{Op: Sym, Name: name} }

// New returns a node with these arguments.
func New(op Op, args ...*Expr) *Expr { return &Expr{Op: op, Args: args} }

// Fn applies a built-in function.
func Fn(f Func, args ...*Expr) *Expr { return &Expr{Op: Apply, Func: f, Args: args} }

// Bind returns a binder of v over args[0].
func Bind(op Op, v *Expr, args ...*Expr) *Expr { return &Expr{Op: op, Var: v, Args: args} }

// Plus returns the sum of the terms, which is 0 for none.
func Plus(terms ...*Expr) *Expr { return fold(Add, 0, terms) }

// Times returns the product of the factors, which is 1 for none.
func Times(factors ...*Expr) *Expr { return fold(Mul, 1, factors) }

// Minus returns a - b.
func Minus(a, b *Expr) *Expr { return New(Add, a, New(Neg, b)) }

func fold(op Op, unit int64, args []*Expr) *Expr {
	switch len(args) {
	case 0:
		return Int(unit)
	case 1:
		return args[0]
	}
	return New(op, args...)
}

// With returns a copy of e with other arguments.
func (e *Expr) With(args ...*Expr) *Expr {
	c := *e
	c.Args = args
	return &c
}

// Copy returns a copy of e with a list of arguments of its own, which its maker may change.
func (e *Expr) Copy() *Expr {
	if n := len(e.Args); n == 1 || n == 2 {
		// Most nodes are these, and one allocation serves them.
		c := &struct {
			Expr
			args [2]*Expr
		}{Expr: *e}
		c.Args = c.args[:copy(c.args[:], e.Args):n]
		return &c.Expr
	}
	return e.With(slices.Clone(e.Args)...)
}

// IsInt reports whether e is the number n. It accepts nil.
func (e *Expr) IsInt(n int64) bool { return e != nil && e.Op == Num && equals(e.Value, n) }

func equals(r *big.Rat, n int64) bool { return r.Num().IsInt64() && r.Num().Int64() == n && r.IsInt() }

// Is reports whether e applies the built-in f.
func (e *Expr) Is(f Func) bool { return e.Op == Apply && e.Func == f }
