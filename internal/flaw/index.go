package flaw

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// gathers reports whether e sums, multiplies or integrates over a plain variable that the author wrote.
func gathers(e *expr.Expr) bool {
	return (e.Op == expr.Sum || e.Op == expr.Product || e.Op == expr.Integral) && e.Bound() != "" && !e.Var.Span.IsZero() && !e.Args[0].Span.Contains(e.Var.Span)
}

var gatherings = map[expr.Op]string{expr.Sum: "sum", expr.Product: "product", expr.Integral: "integral"}

// isMoment reports whether e binds the random variables in it, whose members may then stand for each other.
func isMoment(e *expr.Expr) bool { return e.IsChance() && e.Op != expr.Prob }

// freeIndices returns the plain symbols that index a member or an entry of e, and that e does not bind.
func freeIndices(e *expr.Expr, hides func(*expr.Expr) bool) (indices []*expr.Expr) {
	e.Walk(func(n *expr.Expr) bool {
		if n.Op == expr.Member || n.Op == expr.Entry {
			for _, index := range n.Indices() {
				if index.Op == expr.Sym && e.Mentions(index.Name) {
					indices = append(indices, index)
				}
			}
		}
		return hides == nil || !hides(n)
	})
	return indices
}

// idleSum finds a sum whose terms lack its index, and have another index or a family that has it elsewhere.
func (f form) idleSum() (*expr.Expr, string) {
	return f.first(func(e *expr.Expr) string {
		if !gathers(e) || f.uses(e.Args[0], e.Bound()) || e.Args[0].Has(expr.Dots) || symbol.Of(e.Bound()).Sub != "" {
			return ""
		}
		index, term := e.Bound(), e.Args[0]
		lacks := "this " + gatherings[e.Op] + " runs over " + expr.UnicodeName(index) + ", which does not stand in it"
		if other := find(term, func(n *expr.Expr) bool {
			return isCounting(index) && n.Op == expr.Sym && isCounting(symbol.Of(n.Name).Sub)
		}, isMoment); other != nil && e.Op != expr.Integral {
			return lacks + ", though " + symbol.Of(other.Name).Sub + " does"
		}
		if e.Op == expr.Integral || e.Args[1].Op == expr.None {
			// A capital, as in dA, is an element of area.
			if term.Has(expr.Prob, expr.Density) && !term.Has(expr.Call) && !symbol.Of(index).IsCapital() && !slices.ContainsFunc(expr.Free(term), func(name string) bool { return symbol.Of(name).Letter() == symbol.Of(index).Letter() }) {
				return lacks
			}
			return ""
		}
		for _, other := range freeIndices(term, isMoment) {
			if (!e.Args[2].Span.IsZero() || isCounting(index) && isCounting(other.Name)) && !e.Args[1].Mentions(other.Name) && !e.Args[2].Mentions(other.Name) && f.isCounter(other.Name) {
				return lacks + ", though " + expr.Unicode(other) + " does"
			}
		}
		lost := find(term, func(n *expr.Expr) bool { return n.Op == expr.Sym && f.hasMember(n.Name, index) }, isMoment)
		if lost != nil {
			return lacks + "; " + expr.Unicode(lost) + " has it elsewhere"
		}
		return ""
	})
}

func isCounting(letter string) bool { return letter == "i" || letter == "j" || letter == "k" }

func (f form) anywhere(test func(*expr.Expr) bool) bool {
	return f.left != nil && f.left.Any(test) || f.right != nil && f.right.Any(test)
}

// isCounter reports whether name is not the end of a range, as the n of x_n often is.
func (f form) isCounter(name string) bool {
	return !f.anywhere(func(e *expr.Expr) bool { return gathers(e) && e.Args[2].Mentions(name) })
}

func (f form) hasMember(family, index string) bool {
	return f.anywhere(func(e *expr.Expr) bool {
		return e.Op == expr.Member && symbol.Ungrouped(e.Name) == family && e.Mentions(index)
	})
}

// boundTwice finds two sums or integrals in a row over the same variable.
func (f form) boundTwice() (*expr.Expr, string) {
	return f.first(func(e *expr.Expr) string {
		if !gathers(e) {
			return ""
		}
		for inner := e.Args[0]; gathers(inner); inner = inner.Args[0] {
			if inner.Bound() == e.Bound() && !inner.Args[2].Mentions(e.Bound()) {
				return "this " + gatherings[e.Op] + " runs over " + expr.UnicodeName(e.Bound()) + " twice"
			}
		}
		return ""
	})
}

// escaped finds a variable that is summed or integrated out, and yet is free on one side and not on the other.
func (f form) escaped() (*expr.Expr, string) {
	if !f.equates() || f.Summed {
		return nil, ""
	}
	for _, sides := range [][2]*expr.Expr{{f.right, f.left}, {f.left, f.right}} {
		own, other := sides[0], sides[1]
		if own == f.left && f.Previous != nil || other.Has(expr.Dots, expr.Set) || other.IsConstant() || own.Has(expr.Deriv, expr.Where) || own.Any(isBracketed) || f.anywhere(isWord) {
			continue
		}
		if own.Op == expr.Sym && gathers(other) && other.Op != expr.Integral && symbol.Of(own.Name).Sub == other.Bound() && !shows(other, other.Bound()) && !f.isCarried(other.Bound()) {
			return own, expr.UnicodeName(other.Bound()) + " is summed out on the other side, and stands here"
		}
		for _, name := range expr.Free(own) {
			binds := func(e *expr.Expr) bool { return e.Bound() == name }
			binder := find(expr.New(expr.Tuple, own, other), func(e *expr.Expr) bool {
				return gathers(e) && binds(e) && shows(e.Args[0], name) && !e.Args[0].Has(expr.Cases) && (e.Op != expr.Integral || e.Args[1].Op != expr.None || e.Args[0].Has(expr.Prob, expr.Density))
			}, nil)
			at := find(own, func(e *expr.Expr) bool { return e.Op == expr.Sym && e.Name == name }, func(e *expr.Expr) bool {
				// The variable of a moment, an event or a functional has the name of its values.
				return binds(e) || isMoment(e) || e.Op == expr.Event || binder != nil && isFunctional(e, binder) || isDiagonal(e, name) || e == own && (e.Op == expr.Call || e.Op == expr.Mul && e.Has(expr.Prob) && len(e.Args) == 2 && e.Args[0].Op == expr.Sym && symbol.Of(e.Args[0].Name).IsCapital())
			})
			if binder != nil && at != nil && !(own == f.left && f.Left.Braced) && !f.isInWord(at, own) && !f.uses(other, name) && !f.isCarried(name) && !symbol.Of(name).IsCapital() && !trails(at, binder, own) {
				return at, expr.UnicodeName(name) + " is the variable of the " + gatherings[binder.Op] + ", and stands here outside it, though not on the other side"
			}
		}
	}
	return nil, ""
}

// isFunctional reports whether e may be a norm, a product or an F[y(x)] of functions, which an integral spells out.
func isFunctional(e, integral *expr.Expr) bool {
	takesFunction := func(a *expr.Expr) bool {
		return a.Op == expr.Call && integral.Args[0].Any(func(n *expr.Expr) bool { return n.Name == a.Name })
	}
	return integral.Op == expr.Integral && ((e.Op == expr.Call || e.Op == expr.Mul && len(e.Args) == 2 && e.Args[0].Op == expr.Sym && symbol.Of(e.Args[0].Name).IsCapital()) && slices.ContainsFunc(e.Args, takesFunction) || e.Is(expr.Norm) || e.Is(expr.Inner) || e.Op == expr.Mul && expr.Equal(e, integral.Args[0]) && !e.HasChance())
}

// isDiagonal reports whether e is a sum under i = j with no upper limit, which runs over j too.
func isDiagonal(e *expr.Expr, j string) bool {
	return e.Op == expr.Sum && e.Args[1].Name == j && e.Args[2].Span.IsZero()
}

// isInWord reports whether at is a letter of a name such as Lik, which opens a side and was read as a product.
func (f form) isInWord(at, side *expr.Expr) bool {
	return side.Op == expr.Mul && len(side.Args) > 2 && slices.Contains(side.Args, at) && !slices.ContainsFunc(side.Args, func(e *expr.Expr) bool { return e.Op != expr.Sym && e.Op != expr.Call })
}

// isWord reports whether e has an upright name, which may bind the letters in its scripts.
func isWord(e *expr.Expr) bool { return e.Named() && symbol.Of(e.Name).IsWord() }

// isBracketed reports whether e may be an antiderivative between its limits, which was read as an entry.
func isBracketed(e *expr.Expr) bool { return e.Op == expr.Entry && !e.Args[0].Named() }

// trails reports whether at stands after a sum and in no other, so that it may be one of its terms, written without brackets.
func trails(at, sum, side *expr.Expr) bool {
	return at.Span.Start >= sum.Span.End && side.Span.Contains(sum.Span) && !side.Any(func(e *expr.Expr) bool { return gathers(e) && e.Span.Contains(at.Span) })
}

// isCarried reports whether the subject of a chain has the name, so that a link may drop it or bring it back.
func (f form) isCarried(name string) bool {
	subject := f.Chain.Subject.Expr()
	return f.Previous != nil && (subject == nil || f.uses(subject, name) && (!subject.IsChance() || f.uses(subject.Rewrite(withoutEvents), name)))
}

// withoutEvents drops the variable of an inequality, which a probability binds.
func withoutEvents(e *expr.Expr) *expr.Expr {
	if e.Op == expr.Event && e.Name != "=" {
		return e.Args[1]
	}
	return e
}

// looseIndex finds a symbol of the left side that has an index on the right, where nothing gives that index a value.
func (f form) looseIndex() (*expr.Expr, string) {
	if !f.equates() || f.Previous != nil || f.left.Op != expr.Prob {
		return nil, ""
	}
	at := find(f.right, func(e *expr.Expr) bool {
		if e.Op != expr.Member || e.Args[0].Op != expr.Sym || !f.right.Mentions(e.Args[0].Name) || f.uses(f.left, e.Args[0].Name) || !f.isCounter(e.Args[0].Name) {
			return false
		}
		plain := func(n *expr.Expr) bool { return n.Op == expr.Sym && n.Name == symbol.Ungrouped(e.Name) }
		return f.left.Any(plain) && !f.right.Any(plain) && !f.right.Any(gathers)
	}, nil)
	if at == nil || f.right.Has(expr.Dots, expr.Cases) {
		return nil, ""
	}
	return at, "the index " + expr.Unicode(at.Args[0]) + " is free on this side only"
}

// looseVariable finds a variable of a joint density that is neither summed out with the others nor on the left side.
func (f form) looseVariable() (*expr.Expr, string) {
	if !f.equates() || !f.left.IsChance() || !gathers(f.right) || f.right.Has(expr.Dots) || f.left.Has(expr.Dots) {
		return nil, ""
	}
	joint := find(f.right, func(e *expr.Expr) bool {
		return e.Op == expr.Prob && len(e.Args[0].Args) > 1 && e.Args[0].Mentions(f.right.Bound())
	}, nil)
	if joint == nil {
		return nil, ""
	}
	for _, v := range joint.Args[0].Args {
		named := slices.ContainsFunc(expr.Free(f.left), func(name string) bool {
			return f.left.Op == expr.Prob && strings.EqualFold(symbol.Of(name).Letter(), symbol.Of(v.Name).Letter())
		})
		if v.Op == expr.Sym && f.right.Mentions(v.Name) && !f.uses(f.left, v.Name) && !named && !f.isCarried(v.Name) {
			return v, expr.Unicode(v) + " is neither summed out nor on the left side"
		}
	}
	return nil, ""
}

// wrongMarginal finds a function of x that is had by summing a function of x and y over x.
func (f form) wrongMarginal() (*expr.Expr, string) {
	if !f.equates() || f.left.Op != expr.Call && f.left.Op != expr.Prob || !gathers(f.right) || f.right.Op == expr.Product || f.right.Args[1].Op != expr.None && !f.right.Args[2].Has(expr.Infinity) {
		return nil, ""
	}
	joint, own := f.right.Args[0], expr.Free(f.left.Args...)
	others := slices.DeleteFunc(expr.Free(joint.Args...), func(name string) bool { return f.uses(f.left, name) })
	if joint.Op != expr.Call && joint.Op != expr.Prob || !slices.Equal(own, []string{f.right.Bound()}) || !joint.Mentions(own[0]) || len(others) != 1 || symbol.Of(others[0]).IsGreek() != symbol.Of(own[0]).IsGreek() {
		return nil, ""
	}
	return f.right.Var, "this " + gatherings[f.right.Op] + " removes " + expr.UnicodeName(own[0]) + ", which the left side keeps, and leaves " + expr.UnicodeName(others[0])
}
