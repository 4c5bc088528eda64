package flaw

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/symbol"
)

// isPlain reports whether a name has no value, and nothing in its sentence says what it is.
func (f form) isPlain(name string) bool {
	d, declared := f.View.Declared(name)
	later := f.View.Later(name)
	return len(f.View.Definitions(name)) == 0 && (later == nil || later.Sentence > f.View.Sentence+1) && (!declared || d.Sentence < f.View.Sentence)
}

// idleArgument finds a density of one variable that is given as a density of another.
func (f form) idleArgument() (*expr.Expr, string) {
	if !f.equates() || f.left.Op != expr.Prob || len(f.left.Args[0].Args) != 1 || f.right.Op != expr.Density {
		return nil, ""
	}
	of, at := f.left.Args[0].Args[0], f.right.Args[0]
	if of.Op != expr.Sym || at.Op != expr.Sym || symbol.Of(of.Name).Letter() == symbol.Of(at.Name).Letter() || symbol.Of(of.Name).IsCapital() || f.uses(f.right, of.Name) {
		return nil, ""
	}
	return at, "the left side is a density of " + expr.Unicode(of) + ", and this is one of " + expr.Unicode(at)
}

// renamedArgument finds a function that is given at one of the usual letters for a variable, by a formula that has another throughout.
func (f form) renamedArgument() (*expr.Expr, string) {
	const variables = "kuxyz"
	if !f.equates() || f.Previous != nil || f.left.Op != expr.Call && f.left.Op != expr.Prob || f.right.HasChance() || f.right.Has(expr.Call, expr.Dots, expr.Deriv) {
		return nil, ""
	}
	of := f.left.Args[0]
	if f.left.Op == expr.Prob && len(of.Args) == 1 {
		if of = of.Args[0]; of.Op == expr.Event && of.Name == "=" {
			of = of.Args[1]
		}
	}
	isVariable := func(e *expr.Expr) bool {
		return e.Op == expr.Sym && len(e.Name) == 1 && strings.Contains(variables, e.Name)
	}
	if !isVariable(of) || f.uses(f.right, of.Name) || f.right.Any(func(e *expr.Expr) bool { return e.Named() && strings.EqualFold(symbol.Of(e.Name).Letter(), of.Name) }) {
		return nil, ""
	}
	at := find(f.right, func(e *expr.Expr) bool {
		again := f.right.Any(func(other *expr.Expr) bool { return other.Name == e.Name && other.Span != e.Span })
		return isVariable(e) && again && f.right.Mentions(e.Name) && !f.uses(f.left, e.Name) && f.isPlain(e.Name)
	}, nil)
	if at == nil {
		return nil, ""
	}
	return at, "the left side is a function of " + expr.Unicode(of) + ", and this is one of " + expr.Unicode(at)
}

// intruder finds a symbol that stands in one link of a chain and nowhere else, in place of one that the links around it both have.
func (f form) intruder() (*expr.Expr, string) {
	if f.left == nil || f.right == nil || f.Next == nil || f.Next.Right.Expr() == nil || f.Role == role.Definition || f.Role == role.Naming || !f.Display || !f.equates() && !f.Compares() || f.left.Has(expr.Deriv) || f.anywhere(isWord) {
		return nil, ""
	}
	next := f.Next.Right.Expr()
	lost := slices.DeleteFunc(expr.Free(f.left), func(name string) bool { return !next.Mentions(name) || f.uses(f.right, name) })
	intrudes := func(e *expr.Expr) bool {
		name := symbol.Of(e.Name)
		return e.Op == expr.Sym && name.Primes == 0 && name.Accent != "bar" && name.Base == name.Letter() && !strings.ContainsAny(name.Sub, "0123456789") && f.right.Mentions(e.Name) && !f.uses(f.left, e.Name) && !f.uses(next, e.Name) && f.isPlain(e.Name) && f.isRare(e.Name)
	}
	// Two rare letters in a row are more likely a word.
	at := find(f.right, intrudes, nil)
	if at == nil || len(lost) == 0 || f.right.Any(func(e *expr.Expr) bool { return e.Span.Start == at.Span.End && e.Named() && f.isRare(e.Name) }) {
		return nil, ""
	}
	return at, expr.Unicode(at) + " stands nowhere else, and " + expr.UnicodeName(lost[0]) + ", which the sides before and after this one have, is missing from it"
}

// noDensity finds a mean that is written as the integral of its argument alone over the whole line.
func (f form) noDensity() (*expr.Expr, string) {
	if !f.equates() || f.left.Op != expr.Expect || f.right.Op != expr.Integral || f.right.Args[2].Op != expr.Infinity {
		return nil, ""
	}
	integrand := f.right
	for integrand.Op == expr.Integral {
		integrand = integrand.Args[0]
	}
	if !expr.Equal(integrand, f.left.Args[0]) {
		return nil, ""
	}
	return f.right, "this integral for a mean has no density in it"
}
