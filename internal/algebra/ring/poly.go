package ring

import (
	"slices"
	"strconv"
)

// A Term is a scalar other than 0 times a word with no 1×1 stretch.
type Term struct {
	Coef Scalar
	Word Word
}

// A Poly is a matrix polynomial, greatest word first. It is never modified.
type Poly struct {
	Rows, Cols Size
	Terms      []Term
}

// Scaled returns s times the identity of size n.
func Scaled(s Scalar, n Size) Poly {
	if s.IsZero() {
		return Poly{Rows: n, Cols: n}
	}
	return Poly{n, n, []Term{{Coef: s}}}
}

// Poly returns s as a 1×1 polynomial.
func (s Scalar) Poly() Poly { return Scaled(s, Unit) }

// IsZero reports whether p has no terms.
func (p Poly) IsZero() bool { return len(p.Terms) == 0 }

// IsScalar reports whether p is 1×1.
func (p Poly) IsScalar() bool { return p.Rows == Unit && p.Cols == Unit }

// Scalar returns the value of a 1×1 polynomial.
func (p Poly) Scalar() Scalar {
	if !p.IsScalar() {
		panic(ErrShapes)
	}
	if p.IsZero() {
		return Scalar{}
	}
	return p.Terms[0].Coef
}

// With returns the polynomial of p's shape with these terms, which are in order.
func (p Poly) With(terms ...Term) Poly { return Poly{p.Rows, p.Cols, terms} }

// Word returns w as a polynomial, or the identity of size n if w is empty.
func (r *Ring) Word(w Word, n Size) Poly {
	return r.Between(w, Scaled(One, r.colsOr(w, n)), "")
}

func (r *Ring) colsOr(w Word, n Size) Size {
	if w == "" {
		return n
	}
	return r.Cols(w)
}

// Add returns p + q.
func (r *Ring) Add(p, q Poly) Poly {
	if p.Rows != q.Rows || p.Cols != q.Cols {
		panic(ErrShapes)
	}
	a, b := p.Terms, q.Terms
	r.Spend(1 + (len(a)+len(b))/4)
	out := make([]Term, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		switch c := Compare(a[0].Word, b[0].Word); {
		case c > 0:
			out, a = append(out, a[0]), a[1:]
		case c < 0:
			out, b = append(out, b[0]), b[1:]
		default:
			if s := r.Plus(a[0].Coef, b[0].Coef); !s.IsZero() {
				out = append(out, Term{s, a[0].Word})
			}
			a, b = a[1:], b[1:]
		}
	}
	return p.With(append(append(out, a...), b...)...)
}

// Sub returns p - q.
func (r *Ring) Sub(p, q Poly) Poly { return r.Add(p, r.Scale(MinusOne, q)) }

// Scale returns sp.
func (r *Ring) Scale(s Scalar, p Poly) Poly {
	if s.IsZero() {
		return p.With()
	}
	if s.IsOne() {
		return p
	}
	out := make([]Term, len(p.Terms))
	for i, t := range p.Terms {
		out[i] = Term{r.Times(s, t.Coef), t.Word}
	}
	return p.With(out...)
}

// Mul returns pq. A 1×1 factor acts as a scalar.
func (r *Ring) Mul(p, q Poly) Poly {
	switch {
	case p.IsScalar():
		return r.Scale(p.Scalar(), q)
	case q.IsScalar():
		return r.Scale(q.Scalar(), p)
	case p.Cols != q.Rows:
		panic(ErrShapes)
	}
	r.Spend(len(p.Terms) * len(q.Terms))
	// Oldest words first, so that new atoms are numbered in reading order.
	var terms []Term
	for _, a := range slices.Backward(p.Terms) {
		for _, b := range slices.Backward(q.Terms) {
			terms = append(terms, Term{r.Times(a.Coef, b.Coef), a.Word + b.Word})
		}
	}
	return r.collect(p.Rows, q.Cols, terms)
}

// Between returns left·p·right, all of which must conform.
func (r *Ring) Between(left Word, p Poly, right Word) Poly {
	if left == "" && right == "" {
		return p
	}
	rows, size := p.Rows, p.Rows
	if left != "" {
		rows, size = r.Rows(left), r.Rows(left)
	}
	if r.follow(size, left) != p.Rows {
		panic(ErrShapes)
	}
	terms := make([]Term, len(p.Terms))
	for i, t := range p.Terms {
		terms[i] = Term{t.Coef, left + t.Word + right}
	}
	return r.collect(rows, r.follow(p.Cols, right), terms)
}

// follow returns the columns of w, which must conform throughout and have this many rows.
func (r *Ring) follow(size Size, w Word) Size {
	for i := range len(w) {
		if r.letters[w[i]].rows != size {
			panic(ErrShapes)
		}
		size = r.letters[w[i]].cols
	}
	return size
}

// Transpose returns pᵀ.
func (r *Ring) Transpose(p Poly) Poly {
	terms := make([]Term, len(p.Terms))
	for i, t := range p.Terms {
		terms[i] = Term{t.Coef, r.Flip(t.Word)}
	}
	return r.collect(p.Cols, p.Rows, terms)
}

// Trace returns the trace of p, given the trace of the identity of its size.
func (r *Ring) Trace(p Poly, size Scalar) Scalar {
	if p.Rows != p.Cols {
		panic(ErrShapes)
	}
	var sum Scalar
	for _, t := range p.Terms {
		value := size
		if t.Word != "" {
			value = Product(r.trace(t.Word)...)
		}
		sum = r.Plus(sum, r.Times(t.Coef, value))
	}
	return sum
}

// collect brings terms, which it overwrites, to normal form.
func (r *Ring) collect(rows, cols Size, terms []Term) Poly {
	for i, t := range terms {
		r.Spend(1 + len(t.Word)/8)
		if m, w := r.extract(t.Word); m != nil {
			terms[i] = Term{r.Times(t.Coef, Product(m...)), w}
		}
	}
	slices.SortFunc(terms, func(a, b Term) int { return Compare(b.Word, a.Word) })
	out := terms[:0]
	for _, t := range terms {
		if last := len(out) - 1; last >= 0 && out[last].Word == t.Word {
			out[last].Coef = r.Plus(out[last].Coef, t.Coef)
		} else {
			out = append(out, t)
		}
	}
	return Poly{rows, cols, slices.DeleteFunc(out, func(t Term) bool { return t.Coef.IsZero() })}
}

// Key returns a text that only polynomials equal to p share.
func (p Poly) Key() string {
	var b []byte
	number := func(n int64, end byte) { b = append(strconv.AppendInt(b, n, 10), end) }
	monomial := func(m Monomial, end byte) {
		for _, f := range m {
			number(int64(f.Atom), '^')
			number(int64(f.Power), ' ')
		}
		b = append(b, end)
	}
	number(int64(p.Rows), 'x')
	number(int64(p.Cols), '[')
	for _, t := range p.Terms {
		number(int64(len(t.Word)), ':')
		b = append(b, t.Word...)
		for _, s := range t.Coef.Num {
			b, _ = s.Number.AppendText(b)
			b = append(b, '*')
			monomial(s.Monomial, '+')
		}
		monomial(t.Coef.den, ';')
	}
	return string(append(b, ']'))
}
