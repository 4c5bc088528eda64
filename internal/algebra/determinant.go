package algebra

import (
	"github.com/mathvet/mathvet/internal/algebra/ring"
	"github.com/mathvet/mathvet/internal/expr"
)

// det splits a product before it is multiplied out, which would hide its factors.
func (t *translator) det(e *expr.Expr) ring.Scalar {
	if e.Op != expr.Mul || !t.allSquare(e.Args) {
		return t.determinant(t.inner(t.poly(e)))
	}
	n, out := t.size(expr.ShapeOf(e, t.symbols).Rows), ring.One
	for _, factor := range e.Args {
		value := t.det(factor)
		if expr.ShapeOf(factor, t.symbols).IsScalar() {
			value = t.power(value, t.theory.Sizes[n])
		}
		out = t.r.Times(out, value)
	}
	return out
}

func (t *translator) determinant(p ring.Poly) ring.Scalar {
	switch {
	case p.Rows != p.Cols:
		panic(ring.ErrShapes)
	case p.IsZero():
		return ring.Scalar{}
	case p.IsScalar():
		return p.Scalar()
	case len(p.Terms) == 1:
		return t.r.Times(t.power(p.Terms[0].Coef, t.theory.Sizes[p.Rows]), t.wordDet(p.Terms[0].Word, p.Rows))
	}
	// det(B + C) = det B · det(I + B⁻¹C). Of all such B, the same one must win whichever was written.
	var pivot, best ring.Poly
	var bestKey string
	for _, term := range p.Terms {
		_, unit := t.r.Reciprocal(term.Coef)
		if !unit || !t.every(term.Word, func(l *letter) bool { return l.invertible }) {
			continue
		}
		b := p.With(term)
		m := t.inner(t.r.Mul(t.invert(b, nil), t.r.Sub(p, b)))
		if trace, ok := t.rankOne(m); ok {
			return t.r.Times(t.determinant(b), t.r.Plus(ring.One, trace))
		}
		if key := t.spectrumKey(m); bestKey == "" || key < bestKey {
			pivot, best, bestKey = b, m, key
		}
	}
	if bestKey == "" {
		return t.detAtom(p)
	}
	outer := t.determinant(pivot)
	a := t.atomFor("det1+"+bestKey, 0, func() *atom {
		return &atom{expr: expr.Fn(expr.Det, t.express(t.r.Add(ring.Scaled(ring.One, p.Rows), best)))}
	}).Scalar()
	if t.traitsOf(p).Has(expr.Definite) && t.r.SignOf(outer) == ring.Positive {
		t.r.Assume(a, ring.Positive)
	}
	return t.r.Times(outer, a)
}

// rankOne returns tr M if M² = (tr M) M. Then no other eigenvalue differs from 0, and det(I + M) = 1 + tr M.
func (t *translator) rankOne(m ring.Poly) (ring.Scalar, bool) {
	trace := t.trace(m)
	if !t.reduced(t.r.Sub(t.r.Mul(m, m), t.r.Scale(trace, m))).IsZero() {
		return trace, false
	}
	return t.reduced(trace.Poly()).Scalar(), true
}

// spectrumKey is shared only by matrices M with the same det(I + M), as UV and VU. Shorter words sort first.
func (t *translator) spectrumKey(m ring.Poly) string {
	if w := m.Terms[0].Word; len(m.Terms) == 1 && w != "" {
		return "1" + string(rune(len(w))) + string(t.r.Cyclic(w)) + m.Terms[0].Coef.Poly().Key()
	}
	return "2" + string(rune(len(m.Terms[0].Word))) + min(m.Key(), t.r.Transpose(m).Key())
}

// wordDet splits an n×n word wherever it passes through the size n.
func (t *translator) wordDet(w ring.Word, n ring.Size) ring.Scalar {
	out := ring.One
	for i := 1; i <= len(w); i++ {
		if t.r.Cols(w[:i]) != n {
			continue
		}
		if l := t.letters[w[:1]]; i == 1 && l.inverts {
			out = t.r.Times(out, t.divide(t.determinant(t.inner(*l.inverse))))
		} else {
			out = t.r.Times(out, t.detAtom(t.r.Word(w[:i], n)))
		}
		w, i = w[i:], 0
	}
	return out
}

func (t *translator) detAtom(p ring.Poly) ring.Scalar {
	return t.atomFor("det"+min(p.Key(), t.r.Transpose(p).Key()), signOf(t.traitsOf(p)), func() *atom {
		return &atom{expr: expr.Fn(expr.Det, t.express(p))}
	}).Scalar()
}
