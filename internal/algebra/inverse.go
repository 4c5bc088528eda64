package algebra

import (
	"slices"

	"github.com/mathvet/mathvet/internal/algebra/ring"
	"github.com/mathvet/mathvet/internal/expr"
)

// inverse returns the inverse of e, which the note has written and which therefore exists.
func (t *translator) inverse(e *expr.Expr) ring.Poly {
	// Inverting factor by factor keeps the divisors small, and (P⁻¹Q)⁻¹ in terms of P and Q.
	switch {
	case e.Op == expr.Inverse:
		t.poly(e)
		return t.poly(e.Args[0])
	case e.Op == expr.Pow && (e.Args[1].IsInt(2) || e.Args[1].IsInt(3)) && !t.isEuclidean(e.Args[0]):
		n, _ := small(e.Args[1].Value)
		return t.repeat(t.inverse(e.Args[0]), n)
	case e.Op == expr.Mul && t.allSquare(e.Args):
		out := ring.One.Poly()
		for _, factor := range e.Args {
			out = t.r.Mul(t.inverse(factor), out)
		}
		return out
	}
	return t.invert(t.poly(e), e)
}

func (t *translator) allSquare(factors []*expr.Expr) bool {
	for _, e := range factors {
		if s := expr.ShapeOf(e, t.symbols); t.size(s.Rows) != t.size(s.Cols) {
			return false
		}
	}
	return true
}

// divide returns 1/s, taking it that s is not zero.
func (t *translator) divide(s ring.Scalar) ring.Scalar {
	t.r.Assume(s, ring.NonZero)
	inverse, ok := t.r.Reciprocal(s)
	if !ok {
		panic(errNoValue)
	}
	return inverse
}

// invert returns the inverse of p, the value of written, taking it that there is one.
func (t *translator) invert(p ring.Poly, written *expr.Expr) ring.Poly {
	switch {
	case p.Rows != p.Cols:
		panic(ring.ErrShapes)
	case p.IsZero():
		panic(errNoValue)
	case p.IsScalar():
		t.r.Assume(p.Scalar(), ring.NonZero)
		return t.divide(t.inner(p).Scalar()).Poly()
	case len(p.Terms) > 1:
		return t.inverseLetter(p, written)
	}
	coef, w := t.invert(p.Terms[0].Coef.Poly(), nil).Scalar(), p.Terms[0].Word
	out := ring.Scaled(coef, p.Rows)
	for i := range len(w) {
		if t.r.Cols(w[:i+1]) != p.Rows {
			whole := t.r.Word(w, p.Rows)
			return t.r.Scale(coef, t.inverseLetter(whole, t.express(whole)))
		}
	}
	for i := range len(w) {
		out = t.r.Mul(t.invertLetter(w[i:i+1]), out)
	}
	return out
}

func (t *translator) invertLetter(w ring.Word) ring.Poly {
	l, flipped := t.letters[w], t.letters[t.r.Flip(w)]
	if l.inverse == nil {
		z := t.inverseLetter(t.r.Word(w, ring.Unit), l.expr)
		zt := t.r.Transpose(z)
		flipped.inverse, flipped.invertible = &zt, true
		l.inverse, l.invertible = &z, true
	}
	return *l.inverse
}

// inverseLetter returns a letter Z with ZP = PZ = I. Multiples and transposes of P share it.
func (t *translator) inverseLetter(p ring.Poly, written *expr.Expr) ring.Poly {
	key, scale := t.monic(p)
	if z, ok := t.known[key]; ok {
		return t.r.Scale(scale, z)
	}
	pt := t.r.Transpose(p)
	if key, scale := t.monic(pt); len(t.known[key].Terms) > 0 {
		return t.r.Scale(scale, t.r.Transpose(t.known[key]))
	}
	// (A + uvᵀ)⁻¹u must reduce to A⁻¹u. The other way round it loops, since the factor between them holds A⁻¹u.
	late := slices.ContainsFunc(p.Terms, func(term ring.Term) bool { return term.Word.IsOuter() })
	z := t.newLetter(key, expr.New(expr.Inverse, written), ring.Form{Rows: p.Rows, Cols: p.Rows, Late: late}, t.traitsOf(p)|expr.Invertible)
	t.known[key] = t.r.Scale(t.divide(scale), z)
	w := z.Terms[0].Word
	t.letters[t.r.Flip(w)].inverse, t.letters[t.r.Flip(w)].inverts = &pt, true
	t.letters[w].inverse, t.letters[w].inverts = &p, true
	if t.purpose == proving || len(p.Terms) == 1 {
		identity := ring.Scaled(ring.One, p.Rows)
		t.axiom(t.r.Sub(t.r.Mul(z, p), identity), reason{})
		t.axiom(t.r.Sub(t.r.Mul(p, z), identity), reason{})
	}
	return z
}

// monic returns the key for the inverse of scale·p, where scale makes the leading coefficient 1 if it can.
func (t *translator) monic(p ring.Poly) (key string, scale ring.Scalar) {
	scale, ok := t.r.Reciprocal(p.Terms[0].Coef)
	if !ok || t.purpose == printing {
		scale = ring.One
	}
	return "inv" + t.r.Scale(scale, p).Key(), scale
}
