package algebra

import (
	"math/big"
	"slices"

	"github.com/mathvet/mathvet/internal/algebra/kernel"
	"github.com/mathvet/mathvet/internal/algebra/ring"
	"github.com/mathvet/mathvet/internal/algebra/search"
	"github.com/mathvet/mathvet/internal/expr"
)

// A purpose says how far a translation rewrites.
type purpose uint8

const (
	// proving brings functions and sums to a normal form, however it reads.
	proving purpose = iota
	// printing leaves functions, and inverses of sums, as they were written.
	printing
)

const (
	errUntyped ring.Refusal = "a part of it has no known shape"
	errNoValue ring.Refusal = "a part of it has no finite real value"
)

// maxPower bounds the whole powers that are multiplied out.
const maxPower = 64

// A translator turns expressions into polynomials, and gathers the axioms that their letters obey.
type translator struct {
	purpose purpose
	symbols map[string]expr.Symbol
	r       *ring.Ring
	theory  *kernel.Theory
	search  *search.Search
	// owed holds every equality that was taken from the search, for the kernel to check.
	owed []kernel.Lemma

	// reasons runs parallel to the axioms. The other two are facts that translation itself builds in.
	reasons, symmetric, relied []reason

	// known maps the key of each unknown to its letter or atom.
	known   map[string]ring.Poly
	letters map[ring.Word]*letter
	order   []ring.Word
	atoms   map[ring.Atom]*atom
	sizes   map[string]ring.Size
	// sizeExprs runs parallel to the theory's sizes.
	sizeExprs []*expr.Expr
	// indices maps each canonical index to a name that the note gave it.
	indices map[string]string
	// varying names the open indices and the variables of the claim.
	varying []string
	// nested is set once a polynomial has gone inside an unknown, and hasRoots once a root has been taken.
	nested, hasRoots bool
}

func newTranslator(symbols map[string]expr.Symbol, purpose purpose) *translator {
	r := ring.New(budget)
	theory := &kernel.Theory{Ring: r, Sizes: []ring.Scalar{ring.Unit: ring.One}}
	return &translator{
		purpose: purpose, symbols: symbols, r: r, theory: theory, search: search.New(theory),
		known: map[string]ring.Poly{}, letters: map[ring.Word]*letter{}, atoms: map[ring.Atom]*atom{},
		sizes:     map[string]ring.Size{ring.One.Poly().Key(): ring.Unit},
		sizeExprs: []*expr.Expr{ring.Unit: expr.Int(1)}, indices: map[string]string{},
	}
}

func (t *translator) axiom(zero ring.Poly, why reason) {
	t.theory.Axioms, t.reasons = append(t.theory.Axioms, zero), append(t.reasons, why)
}

func (t *translator) poly(e *expr.Expr) ring.Poly {
	t.r.Spend(1)
	return t.settleRoots(t.node(e))
}

func (t *translator) scalar(e *expr.Expr) ring.Scalar { return t.poly(e).Scalar() }

// inner prepares p to be the argument of an unknown, so that equal arguments tend to look alike.
func (t *translator) inner(p ring.Poly) ring.Poly {
	t.nested = true
	return t.reduced(p)
}

func (t *translator) node(e *expr.Expr) ring.Poly {
	switch e.Op {
	case expr.Num:
		return ring.Number(e.Value).Poly()
	case expr.Identity, expr.Zeros, expr.Ones:
		return t.constant(e)
	case expr.Add:
		return t.add(e.Args)
	case expr.Neg:
		return t.r.Scale(ring.MinusOne, t.poly(e.Args[0]))
	case expr.Mul:
		return t.mul(e.Args)
	case expr.Div:
		top := t.poly(e.Args[0])
		return t.r.Scale(t.inverse(e.Args[1]).Scalar(), top)
	case expr.Inverse:
		return t.inverse(e.Args[0])
	case expr.Transpose:
		return t.r.Transpose(t.poly(e.Args[0]))
	case expr.Pow:
		return t.pow(e)
	case expr.Apply:
		return t.apply(e)
	case expr.Sum:
		return t.sum(e)
	case expr.Product:
		return t.product(e)
	case expr.None, expr.Infinity, expr.Const, expr.Dots, expr.Tuple, expr.Distribution, expr.Event:
		panic(errNoValue)
	}
	return t.opaque(e)
}

func (t *translator) add(terms []*expr.Expr) ring.Poly {
	sum := t.poly(terms[0])
	for _, e := range terms[1:] {
		sum = t.r.Add(sum, t.poly(e))
	}
	// A positive sum becomes a known divisor, so that it can be factored out of a product again.
	if sum.IsScalar() && t.r.SignOf(sum.Scalar()) == ring.Positive {
		t.r.Reciprocal(sum.Scalar())
	}
	return sum
}

func (t *translator) mul(factors []*expr.Expr) ring.Poly {
	undoes := func(a, b *expr.Expr) bool { return a.Op == expr.Inverse && syntax(a.Args[0]) == syntax(b) }
	out := ring.One.Poly()
	for i := 0; i < len(factors); i++ {
		p := t.poly(factors[i])
		if i+1 < len(factors) && !p.IsScalar() && (undoes(factors[i], factors[i+1]) || undoes(factors[i+1], factors[i])) {
			t.poly(factors[i+1])
			p = ring.Scaled(ring.One, p.Rows)
			i++
		}
		out = t.r.Mul(out, p)
	}
	return out
}

func (t *translator) constant(e *expr.Expr) ring.Poly {
	rows, cols := t.size(e.Shape.Rows), t.size(e.Shape.Cols)
	switch {
	case e.Op == expr.Zeros:
		return ring.Poly{Rows: rows, Cols: cols}
	case e.Op == expr.Ones:
		return t.r.Mul(t.ones(rows), t.r.Transpose(t.ones(cols)))
	case rows != cols:
		panic(ring.ErrShapes)
	}
	return ring.Scaled(ring.One, rows)
}

func (t *translator) ones(n ring.Size) ring.Poly {
	if n == ring.Unit {
		return ring.One.Poly()
	}
	e := &expr.Expr{Op: expr.Ones, Shape: t.shape(n, ring.Unit)}
	key := syntax(e)
	p, ok := t.known[key]
	if !ok {
		p = t.newUnknown(key, e, n, ring.Unit, 0)
		t.axiom(t.r.Sub(t.r.Mul(t.r.Transpose(p), p), t.theory.Sizes[n].Poly()), reason{})
	}
	return p
}

func (t *translator) pow(e *expr.Expr) ring.Poly {
	base, exponent := e.Args[0], t.inner(t.poly(e.Args[1])).Scalar()
	if c, ok := exponent.Constant(); ok {
		if n, ok := small(c); ok {
			switch {
			case n < 0:
				return t.repeat(t.inverse(base), -n)
			case n%2 == 0 && t.isEuclidean(base):
				return t.repeat(t.squaredNorm(base.Args[0]).Poly(), n/2)
			}
			return t.repeat(t.poly(base), n)
		}
	}
	if t.purpose == proving {
		if p := t.inner(t.poly(base)); p.IsScalar() {
			return t.power(p.Scalar(), exponent).Poly()
		}
	}
	return t.opaque(e)
}

// small returns c if it is a whole number that can serve as a power to multiply out.
func small(c *big.Rat) (int, bool) {
	n := c.Num().Int64()
	return int(n), c.IsInt() && c.Num().IsInt64() && -maxPower <= n && n <= maxPower
}

func (t *translator) repeat(p ring.Poly, n int) ring.Poly {
	if p.Rows != p.Cols {
		panic(ring.ErrShapes)
	}
	out := ring.Scaled(ring.One, p.Rows)
	for range n {
		out = t.r.Mul(out, p)
	}
	return out
}

func (t *translator) size(e *expr.Expr) ring.Size {
	switch {
	case e == nil:
		panic(errUntyped)
	case e.IsInt(1):
		return ring.Unit
	case slices.ContainsFunc(t.varying, e.Mentions):
		panic(ring.Refusal("a size in it varies"))
	}
	value := t.poly(e)
	key := value.Key()
	n, ok := t.sizes[key]
	if !ok {
		n = ring.Size(len(t.sizeExprs))
		t.sizes[key] = n
		t.sizeExprs, t.theory.Sizes = append(t.sizeExprs, e), append(t.theory.Sizes, value.Scalar())
	}
	return n
}

func (t *translator) shape(rows, cols ring.Size) expr.Shape {
	return expr.Shape{Rows: t.sizeExprs[rows], Cols: t.sizeExprs[cols]}
}
