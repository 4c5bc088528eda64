package algebra

import (
	"github.com/mathvet/mathvet/internal/algebra/ring"
	"github.com/mathvet/mathvet/internal/expr"
)

// A summation moves all that is free of the index out of one indexed sum.
type summation struct {
	*translator
	sum   *expr.Expr
	index string
}

func (t *translator) sum(e *expr.Expr) ring.Poly {
	if !finite(e) {
		return t.opaque(e)
	}
	body, index := t.body(e)
	s, total := summation{t, e, index}, body.With()
	for _, term := range body.Terms {
		fixed, moving := ring.One, ring.One
		for _, piece := range t.r.Denominator(term.Coef) {
			divisor := ring.Scalar{Num: piece.Sum}
			side := &fixed
			if t.scalarDepends(divisor, index) {
				side = &moving
			}
			*side = t.r.Times(*side, t.root(divisor, -ring.Power(piece.Power)*ring.Whole))
		}
		for _, summand := range term.Coef.Num {
			var inside ring.Monomial
			for _, f := range summand.Monomial {
				if t.atomDepends(f.Atom, index) {
					inside = append(inside, f)
				}
			}
			summand.Monomial = summand.Monomial.Over(inside)
			outside := t.r.Times(fixed, ring.Scalar{Num: ring.Sum{summand}})
			total = t.r.Add(total, t.r.Scale(outside, s.term(moving, inside, term.Word, body.Rows)))
		}
	}
	return total
}

// term sums c·m·w. Traces in m are opened up again where that frees a factor: Σ xₙ(xₙᵀw) = (Σ xₙxₙᵀ)w.
func (s summation) term(c ring.Scalar, m ring.Monomial, w ring.Word, rows ring.Size) ring.Poly {
	var opened []ring.Word
	var closed ring.Monomial
	for _, f := range m {
		if trace := s.r.TraceOf(f.Atom); trace == "" || f.Power != ring.Whole && f.Power != 2*ring.Whole {
			closed = append(closed, f)
		} else if opened = append(opened, s.indexFirst(trace)); f.Power > ring.Whole {
			opened = append(opened, s.indexFirst(trace))
		}
	}
	from, to := s.stretch(w, s.index)
	unit := func(i int) bool { return s.r.Rows(opened[i]) == ring.Unit }
	rest := s.r.Times(c, ring.Product(closed...))
	switch {
	case from == to && len(opened) == 1:
		return s.r.Scale(s.traced(rest, opened[0]), s.r.Word(w, rows))
	case from == to && len(opened) == 2 && unit(0) && unit(1):
		return s.r.Scale(s.traced(rest, s.r.Flip(opened[0])+opened[1]), s.r.Word(w, rows))
	case from == to:
		return s.r.Mul(s.core(s.r.Times(c, ring.Product(m...)).Poly()), s.r.Word(w, rows))
	case len(opened) == 1 && unit(0) && s.r.Cols(w[:to]) == ring.Unit:
		return s.around(rest, w[:to]+opened[0]+w[to:])
	case len(opened) == 1 && unit(0) && s.r.Rows(w[from:]) == ring.Unit:
		return s.around(rest, w[:from]+s.r.Flip(opened[0])+w[from:])
	}
	return s.around(s.r.Times(c, ring.Product(m...)), w)
}

// indexFirst returns w or its transpose, whichever reaches the index sooner.
func (s summation) indexFirst(w ring.Word) ring.Word {
	if from, to := s.stretch(w, s.index); from > len(w)-to {
		return s.r.Flip(w)
	}
	return w
}

// traced sums c·tr(w), rotated to leave as much as possible outside: Σ xₙᵀAxₙ = tr((Σ xₙxₙᵀ)A).
func (s summation) traced(c ring.Scalar, w ring.Word) ring.Scalar {
	if s.purpose == printing {
		return s.trace(s.around(c, w))
	}
	best, least := w, 2*len(w)+2
	for i := range len(w) {
		turned := w[i:] + w[:i]
		from, to := s.stretch(turned, s.index)
		cost := 2 * (to - from)
		if s.r.Rows(turned[from:]) == ring.Unit && s.r.Cols(turned[:to]) == ring.Unit {
			cost++
		}
		if cost < least {
			best, least = turned, cost
		}
	}
	return s.trace(s.around(c, best))
}

// around sums c·w, where some letter of w depends on the index.
func (s summation) around(c ring.Scalar, w ring.Word) ring.Poly {
	from, to := s.stretch(w, s.index)
	return s.r.Between(w[:from], s.core(s.r.Scale(c, s.r.Word(w[from:to], ring.Unit))), w[to:])
}

// core returns the unknown for the sum of p, out of which nothing more can be moved.
func (s summation) core(p ring.Poly) ring.Poly {
	count, counted := s.count(s.sum)
	if counted && !s.depends(p, s.index) {
		return s.r.Scale(count, p)
	}
	key := "sum" + s.index + p.Key()
	if known, ok := s.known[key]; ok {
		return known
	}
	if known, ok := s.known["sum"+s.index+s.r.Transpose(p).Key()]; ok {
		return s.r.Transpose(known)
	}
	if w := p.Terms[0].Word; w != "" && s.r.Flip(w) < w {
		return s.r.Transpose(s.core(s.r.Transpose(p)))
	}
	e := expr.Bind(expr.Sum, expr.Name(s.index), s.express(p), s.sum.Args[1], s.sum.Args[2])
	// Once free of an outer index, an inner sum can take the name that it would have alone.
	if s.translator.index(e) < s.index {
		return s.translator.sum(e)
	}
	traits := s.traitsOf(p)
	if !counted || s.r.SignOf(count) != ring.Positive {
		traits &^= expr.Definite | expr.Invertible
	}
	return s.newUnknown(key, e, p.Rows, p.Cols, traits)
}

// product turns a product of positive scalars into the exponential of a sum.
func (t *translator) product(e *expr.Expr) ring.Poly {
	if t.purpose == printing || t.termSign(e) != ring.Positive {
		return t.opaque(e)
	}
	return t.exp(t.sum(logOfProduct(e)).Scalar()).Poly()
}

// termSign returns what is known of the sign of every term of a product.
func (t *translator) termSign(e *expr.Expr) ring.Sign {
	if finite(e) {
		if body, _ := t.body(e); body.IsScalar() {
			return t.r.SignOf(body.Scalar())
		}
	}
	return 0
}

func logOfProduct(e *expr.Expr) *expr.Expr {
	return expr.Bind(expr.Sum, e.Var, expr.Fn(expr.Log, e.Args[0]), e.Args[1], e.Args[2])
}
