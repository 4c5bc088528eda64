package expr

import "slices"

// Names returns the symbols that e mentions by name alone: x, σ², f(x), a, b or x₁, …, x_N.
func Names(e *Expr) []*Expr {
	switch {
	case e == nil:
	case e.Named():
		return []*Expr{e}
	case e.Op == Pow && e.Args[1].IsInt(2) && e.Args[0].Named():
		return []*Expr{e}
	case e.Op == Tuple:
		var names []*Expr
		for _, a := range e.Args {
			names = append(names, Names(a)...)
		}
		return names
	}
	return nil
}

// NameOf returns the name in one of the results of Names.
func NameOf(e *Expr) string {
	if e.Op == Pow {
		return e.Args[0].Name
	}
	return e.Name
}

// IsConstant reports whether e is made of numbers, I and 0 alone. It accepts nil.
func (e *Expr) IsConstant() bool {
	return e != nil && !e.Any(func(n *Expr) bool { return n.Named() || n.Op == Const })
}

// IsList reports whether e is a list or a set rather than a value. It accepts nil.
func (e *Expr) IsList() bool { return e != nil && (e.Op == Tuple || e.Op == Set) }

// IsZero reports whether e is written as the number, vector or matrix 0. It accepts nil.
func (e *Expr) IsZero() bool { return e != nil && (e.IsInt(0) || e.Op == Zeros) }

// HasDecimals reports whether some number in e may have been rounded.
func (e *Expr) HasDecimals() bool { return e.Any(func(n *Expr) bool { return n.Decimals > 0 }) }

// Without returns the sum or product e less some of its arguments.
func (e *Expr) Without(drop func(*Expr) bool) *Expr {
	rest := slices.DeleteFunc(slices.Clone(e.Args), drop)
	switch {
	case len(rest) > 1:
		return e.With(rest...)
	case e.Op == Mul:
		return Times(rest...)
	}
	return Plus(rest...)
}

// Within reports whether each of names is among all.
func Within(names, all []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(all, name) })
}
