package algebra

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/mathvet/mathvet/internal/algebra/ring"
	"github.com/mathvet/mathvet/internal/expr"
)

// express writes p as an expression, shortest words first.
func (t *translator) express(p ring.Poly) *expr.Expr {
	if p.IsZero() && !p.IsScalar() {
		return &expr.Expr{Op: expr.Zeros, Shape: t.shape(p.Rows, p.Cols)}
	}
	var terms []*expr.Expr
	for _, term := range slices.Backward(p.Terms) {
		terms = append(terms, t.expressTerm(term, p.Rows))
	}
	return expr.Plus(terms...)
}

// expressTerm writes a term as a sign, one fraction, the 1×1 words, and the word.
func (t *translator) expressTerm(term ring.Term, rows ring.Size) *expr.Expr {
	content, pieces := t.r.Factor(term.Coef)
	var above, below, words []*expr.Expr
	put := func(e *expr.Expr, power ring.Power) {
		side := &above
		if power < 0 {
			side, power = &below, -power
		}
		if power != ring.Whole {
			e = expr.New(expr.Pow, e, expr.Rat(ratio(power)))
		}
		*side = append(*side, e)
	}
	for i, n := range []*big.Int{content.Number.Num(), content.Number.Denom()} {
		if n.BitLen() > 1 {
			put(expr.Rat(new(big.Rat).SetInt(new(big.Int).Abs(n))), ring.Power(1-2*i)*ring.Whole)
		}
	}
	for _, f := range t.inPrintOrder(content.Monomial) {
		if t.printRank(f.Atom) == trailing && f.Power == ring.Whole {
			words = append(words, t.expressAtom(f.Atom))
		} else {
			put(t.expressAtom(f.Atom), f.Power)
		}
	}
	for _, piece := range pieces {
		var summands []*expr.Expr
		for _, s := range slices.Backward(piece.Sum) {
			summands = append(summands, t.expressTerm(ring.Term{Coef: ring.Scalar{Num: ring.Sum{s}}}, ring.Unit))
		}
		put(expr.Plus(summands...), ring.Power(piece.Power)*ring.Whole)
	}
	if len(below) > 0 {
		above = []*expr.Expr{expr.New(expr.Div, expr.Times(above...), expr.Times(below...))}
	}
	if term.Word == "" && rows != ring.Unit {
		words = append(words, &expr.Expr{Op: expr.Identity, Shape: t.shape(rows, rows)})
	}
	e := expr.Times(slices.Concat(above, words, t.expressWord(term.Word))...)
	if content.Number.Sign() < 0 {
		return expr.New(expr.Neg, e)
	}
	return e
}

// Atoms are printed in this order, as in N σ² xᵀy.
const (
	counting = iota
	ordinary
	trailing
)

func (t *translator) printRank(a ring.Atom) int {
	switch meaning := t.atoms[a]; {
	case meaning == nil || meaning.expr.Op == expr.Sum || meaning.expr.Op == expr.Apply:
		return trailing
	case meaning.expr.Op == expr.Pi || meaning.expr.Op == expr.Sym && t.symbols[meaning.expr.Name].Traits.Has(expr.Integer):
		return counting
	}
	return ordinary
}

func (t *translator) inPrintOrder(m ring.Monomial) ring.Monomial {
	return slices.SortedFunc(slices.Values(m), func(a, b ring.Factor) int {
		return cmp.Or(cmp.Compare(t.printRank(a.Atom), t.printRank(b.Atom)), cmp.Compare(a.Atom, b.Atom))
	})
}

func (t *translator) expressAtom(a ring.Atom) *expr.Expr {
	w := t.r.TraceOf(a)
	switch {
	case w == "":
		return t.atoms[a].expr
	case t.r.Rows(w) == ring.Unit:
		return expr.Times(t.expressWord(w)...)
	}
	return expr.Fn(expr.Trace, expr.Times(t.expressWord(w)...))
}

func (t *translator) expressWord(w ring.Word) []*expr.Expr {
	factors := make([]*expr.Expr, len(w))
	for i := range factors {
		factors[i] = t.letters[w[i:i+1]].expr
	}
	return factors
}
