package repair

import (
	"math/big"
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

func signs(s site) []Edit {
	later := s.under(expr.Add) && s.index > 0
	var e Edit
	switch {
	case s.Op == expr.Neg && later:
		e = s.edit(Sign, s.Args[0], "with + here", s.replaceFirst("-", "+"))
	case s.Op == expr.Neg:
		e = s.edit(Sign, s.Args[0], "without this minus", s.replaceFirst("-", ""))
	case later:
		e = s.edit(Sign, expr.New(expr.Neg, s.Expr), "with − here", s.replaceBefore(s.parent.Args[s.index-1], "+", "-"))
	case s.isTerm() && !s.under(expr.Neg, expr.Div) && !s.IsInt(0):
		return []Edit{s.edit(Sign, expr.New(expr.Neg, s.Expr), "with a minus before this", s.prefixed("-"))}
	default:
		return nil
	}
	if !e.Edit.IsZero() {
		e.Span = e.Edit
	}
	return []Edit{e}
}

// isFactor reports whether a script could be put on the node as it stands.
func (s site) isFactor() bool {
	bracketed := (s.Op == expr.Add || s.Op == expr.Mul) && s.under(expr.Mul, expr.Transpose, expr.Inverse, expr.Apply, expr.Distribution)
	return s.Named() || bracketed || s.Op == expr.Apply || s.Op == expr.Block || s.Op == expr.Expect
}

func inverses(s site) []Edit {
	switch {
	case s.Symbols[s.Name].Traits.Has(expr.Integer) && s.under(expr.Add, expr.Member):
	case s.Op == expr.Inverse:
		return []Edit{s.edit(Inverse, s.Args[0], "without this inverse", s.withoutScript(inverseMark))}
	case s.Op == expr.Transpose && s.Args[0].Op == expr.Mul && s.Args[0].Args[0].Op == expr.Transpose:
		return []Edit{s.edit(Inverse, expr.New(expr.Inverse, s.Args[0]), "with an inverse for this transpose", change{})}
	case s.Op == expr.Div && !s.mayBeLarge(s.Args[0]) && !s.Args[0].IsInt(1):
		return []Edit{s.edit(Inverse, s.With(s.Args[1], s.Args[0]), "with this fraction upside down", s.swapped(s.Args[0], s.Args[1]))}
	case s.Op == expr.Div && s.Args[0].IsInt(1) && s.Args[1].Op != expr.Num:
		return []Edit{s.edit(Inverse, s.Args[1], "with this multiplying, not dividing", change{})}
	case (s.isFactor() || s.parent == nil && (s.Op == expr.Add || s.Op == expr.Mul)) && !s.under(expr.Inverse):
		return []Edit{s.edit(Inverse, expr.New(expr.Inverse, s.Expr), "with this inverted", s.scripted("^{-1}"))}
	}
	return nil
}

func isNumber(e *expr.Expr) bool {
	return e.Op == expr.Num || e.Op == expr.Div && e.Args[0].Op == expr.Num && e.Args[1].Op == expr.Num
}

func factors(s site) []Edit {
	switch {
	case isNumber(s.Expr) && s.under(expr.Mul):
		return []Edit{s.edit(Factor, expr.Int(1), "without this factor", s.removed(s.Expr))}
	case s.IsInt(2) && s.under(expr.Div) && s.index == 1:
		return []Edit{s.edit(Factor, expr.Int(1), "without this divisor", change{})}
	case s.isTerm() && s.Op != expr.Num && !s.under(expr.Div):
		return []Edit{
			s.edit(Factor, expr.Times(expr.Frac(1, 2), s.Expr), "with a factor ½ here", s.prefixed(`\frac{1}{2} `)),
			s.edit(Factor, expr.Times(expr.Int(2), s.Expr), "with a factor 2 here", s.prefixed("2 ")),
		}
	}
	return nil
}

func powers(s site) []Edit {
	two := expr.Int(2)
	switch {
	case s.Op == expr.Pow && s.Args[1].IsInt(2):
		return []Edit{s.edit(Power, s.Args[0], "without this square", s.withoutScript(squareMark))}
	case s.Is(expr.Sqrt):
		return []Edit{s.edit(Power, s.Args[0], "without this root", change{})}
	case (s.isFactor() || s.Op == expr.Div || s.Op == expr.Add && s.under(expr.Div, expr.Sum, expr.Expect, expr.Add, expr.Neg)) && !(s.under(expr.Pow) && s.index == 0):
		return []Edit{s.edit(Power, expr.New(expr.Pow, s.Expr, two), "with this squared", s.scripted("^2"))}
	}
	return nil
}

// brackets mends 1 − ρ² written for (1 − ρ)², and the reverse.
func brackets(s site) []Edit {
	if s.Op == expr.Pow && s.Args[1].IsInt(2) {
		if moved := withOther(s.Args[0], func(e *expr.Expr) *expr.Expr { return s.With(e, s.Args[1]) }); moved != nil {
			return []Edit{s.edit(Power, moved, "with the square inside the brackets", change{})}
		}
	}
	if root := withOther(s.Expr, unsquared); root != nil {
		return []Edit{s.edit(Power, expr.New(expr.Pow, root, expr.Int(2)), "with the square outside the brackets", change{})}
	}
	return nil
}

func unsquared(e *expr.Expr) *expr.Expr {
	if e.Op == expr.Pow && e.Args[1].IsInt(2) {
		return e.Args[0]
	}
	return nil
}

// withOther turns 1 ± x into 1 ± f(x). It returns nil for any other sum, or if f does.
func withOther(sum *expr.Expr, f func(*expr.Expr) *expr.Expr) *expr.Expr {
	if sum.Op != expr.Add || len(sum.Args) != 2 || !sum.Args[0].IsInt(1) {
		return nil
	}
	other, negated := sum.Args[1], sum.Args[1].Op == expr.Neg
	if negated {
		other = other.Args[0]
	}
	switch other = f(other); {
	case other == nil:
		return nil
	case negated:
		return expr.Minus(sum.Args[0], other)
	}
	return expr.Plus(sum.Args[0], other)
}

func transposes(s site) []Edit {
	switch {
	case s.Is(expr.Conjugate) || s.parent != nil && s.parent.Is(expr.Conjugate):
	case s.Op == expr.Transpose:
		return []Edit{s.edit(Transpose, s.Args[0], "without this transpose", s.withoutScript(transposeMark))}
	case (s.isFactor() || s.Op == expr.Inverse) && s.mayBeLarge(s.Expr) && !s.under(expr.Transpose, expr.Inverse) && !s.Symbols[s.Name].Traits.Has(expr.Symmetric):
		return []Edit{s.edit(Transpose, expr.New(expr.Transpose, s.Expr), "with this transposed", s.scripted(s.transposeSpelling()))}
	}
	return nil
}

func orders(s site) (edits []Edit) {
	if s.Op != expr.Mul {
		return nil
	}
	for i := range s.Args {
		for j := i + 1; j < min(i+3, len(s.Args)); j++ {
			if a, b := s.Args[i], s.Args[j]; s.mayBeLarge(a) && s.mayBeLarge(b) && !expr.Equal(a, b) {
				args := slices.Clone(s.Args)
				args[i], args[j] = b, a
				e := s.edit(Order, s.With(args...), "with "+expr.Unicode(a)+" and "+expr.Unicode(b)+" swapped", s.swapped(a, b))
				e.Span, e.About = a.Span.Join(b.Span), expr.Free(a, b)
				edits = append(edits, e)
			}
		}
	}
	return edits
}

func numbers(s site) (edits []Edit) {
	if s.Op != expr.Num || !s.Value.IsInt() {
		return nil
	}
	// A factor of 0 wipes out its term, slip and all.
	scales := s.under(expr.Mul, expr.Div)
	for _, step := range []int64{1, -1, 2, -2} {
		if other := new(big.Rat).Add(s.Value, big.NewRat(step, 1)); other.Sign() > 0 || other.Sign() == 0 && !scales {
			e := s.edit(Symbol, expr.Rat(other), "with "+other.RatString()+" here", s.replaced(other.RatString()))
			// A zero would take a whole term away.
			e.Digit = other.Sign() > 0
			edits = append(edits, e)
		}
	}
	return edits
}

func symbols(s site) (edits []Edit) {
	if s.Op != expr.Sym && s.Op != expr.Member {
		return nil
	}
	for _, other := range s.Names {
		if own := s.Symbols[s.Name]; other.Op != expr.Prob && !expr.Equal(other, s.Expr) && (s.Symbols[other.Name].Kind == own.Kind || own.Shape.Rows == nil) {
			placed := *other
			placed.Span = s.Span
			e := s.edit(Symbol, &placed, "with "+expr.Unicode(other)+" here", s.replaced(expr.TeX(other)))
			e.Uneven = s.occurs(s.Expr) > 1 && (s.occurs(other) > 0 || s.standsAcross(other) && s.standsAcross(s.Expr))
			e.Renames, e.About = true, []string{s.Name, other.Name}
			edits = append(edits, e)
		}
	}
	return edits
}

// pairs puts another symbol for both factors of z ⊙ z.
func pairs(s site) (edits []Edit) {
	if !s.Is(expr.Hadamard) || s.Args[0].Op != expr.Sym || !expr.Equal(s.Args[0], s.Args[1]) {
		return nil
	}
	for _, other := range s.Names {
		if other.Op == expr.Sym && other.Name != s.Args[0].Name && s.Symbols[other.Name].Kind == s.Symbols[s.Args[0].Name].Kind {
			e := s.edit(Symbol, s.With(other, other), "with "+expr.Unicode(other)+" for each "+expr.Unicode(s.Args[0]), change{})
			e.Uneven, e.Renames, e.About = s.standsAcross(s.Args[0]), true, []string{s.Args[0].Name, other.Name}
			edits = append(edits, e)
		}
	}
	return edits
}

// everywhere puts a symbol of the other side for each use of one that only this side has, as after copying from elsewhere.
func everywhere(s site) (edits []Edit) {
	for _, old := range s.Names {
		if s.parent != nil || s.Across == nil || old.Op != expr.Sym || s.occurs(old) < 2 || s.standsAcross(old) {
			continue
		}
		for _, other := range s.Names {
			if other.Op == expr.Sym && s.standsAcross(other) && s.Symbols[other.Name].Kind == s.Symbols[old.Name].Kind {
				e := s.edit(Symbol, s.Substitute(map[string]*expr.Expr{old.Name: other}), "with "+expr.Unicode(other)+" for each "+expr.Unicode(old), change{})
				e.Renames, e.About = true, []string{old.Name, other.Name}
				edits = append(edits, e)
			}
		}
	}
	return edits
}

// spareSymbols drops a factor, a divisor or a term.
func spareSymbols(s site) (edits []Edit) {
	if s.Op == expr.Div && !s.Args[1].IsConstant() && s.occurs(s.Args[1]) > 1 {
		return []Edit{{Expr: s.Args[0], Kind: Symbol, Span: s.Args[1].Span, Advice: "without this divisor", About: expr.Free(s.Args[1]), Uneven: true}}
	}
	if s.Op != expr.Mul && s.Op != expr.Add {
		return nil
	}
	for i, a := range s.Args {
		rest := slices.Delete(slices.Clone(s.Args), i, i+1)
		e := Edit{Expr: s.With(rest...), Kind: Symbol, Span: a.Span, Advice: "without this", About: expr.Free(a)}
		if len(rest) == 1 {
			e.Expr = rest[0]
		}
		if a.Named() && s.Op == expr.Mul {
			e.Edit, e.Uneven = s.removed(a).span, s.occurs(a) > 1
		}
		if s.Op == expr.Mul {
			e.Factor = a
		}
		if s.Op == expr.Mul && s.Symbols[a.Name].Kind == expr.Matrix {
			e.Kind = Matrix
		}
		edits = append(edits, e)
	}
	return edits
}

// missingTerms adds to a sum a symbol that only the other side has.
func missingTerms(s site) (edits []Edit) {
	for _, other := range s.Names {
		if s.Op != expr.Add || other.Op == expr.Prob || s.Mentions(other.Name) || !s.standsAcross(other) && (other.Op != expr.Sym || !slices.Contains(s.Beyond, other.Name) || s.root.Mentions(other.Name)) {
			continue
		}
		for i, term := range []*expr.Expr{other, expr.New(expr.Neg, other)} {
			e := s.edit(Symbol, s.With(append(slices.Clip(s.Args), term)...), "with "+[]string{"+ ", "− "}[i]+expr.Unicode(other)+" here", change{})
			e.Uneven, e.About = s.occurs(other) > 0, []string{other.Name}
			edits = append(edits, e)
		}
	}
	return edits
}

// missingSymbols brings in a scalar factor, or a matrix between two factors.
func missingSymbols(s site) (edits []Edit) {
	for _, other := range s.Names {
		var found []Edit
		switch name := expr.Unicode; {
		case other.Op == expr.Prob && s.isTerm():
			e := s.edit(Symbol, expr.Times(s.Expr, other), "with a factor "+name(other)+" here", s.prefixed(expr.TeX(other)+" "))
			e.Factor, e.About = other, nil
			edits = append(edits, e)
		case s.Symbols[other.Name].Kind == expr.Scalar && s.isTerm() && !s.under(expr.Pow):
			found = []Edit{
				s.edit(Symbol, expr.Times(other, s.Expr), "with a factor "+name(other)+" here", s.prefixed(expr.TeX(other)+" ")),
				s.edit(Symbol, expr.New(expr.Div, s.Expr, other), "with this divided by "+name(other), change{}),
			}
		case s.Symbols[other.Name].Kind == expr.Matrix && s.under(expr.Mul) && s.mayBeLarge(s.Expr):
			for _, factor := range []*expr.Expr{other, expr.New(expr.Inverse, other)} {
				if factor == other || s.occurs(factor) > 0 || s.Symbols[other.Name].Traits.Has(expr.Definite) {
					found = append(found, s.edit(Matrix, expr.Times(factor, s.Expr), "with "+name(factor)+" before this", s.prefixed(expr.TeX(factor)+" ")))
				}
			}
		}
		for _, e := range found {
			e.Uneven, e.About = s.occurs(other) > 0, []string{other.Name}
			edits = append(edits, e)
		}
	}
	return edits
}
