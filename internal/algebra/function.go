package algebra

import (
	"math/big"

	"github.com/mathvet/mathvet/internal/algebra/ring"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
)

var half = ring.Number(big.NewRat(1, 2))

// apply translates a built-in function.
func (t *translator) apply(e *expr.Expr) ring.Poly {
	switch {
	case e.Func == expr.Trace && len(e.Args) == 1:
		return t.trace(t.poly(e.Args[0])).Poly()
	case e.Func == expr.Inner && len(e.Args) == 2:
		return t.dot(t.poly(e.Args[0]), t.poly(e.Args[1])).Poly()
	case t.purpose == printing:
		return t.opaque(e)
	case t.isEuclidean(e):
		return t.power(t.inner(t.squaredNorm(e.Args[0]).Poly()).Scalar(), half).Poly()
	case len(e.Args) != 1:
		return t.opaque(e)
	case e.Func == expr.Det:
		return t.det(e.Args[0]).Poly()
	}
	arg := e.Args[0]
	if arg.Op == expr.Event || !expr.ShapeOf(arg, t.symbols).IsScalar() {
		return t.opaque(e)
	}
	if e.Func == expr.Log && arg.Op == expr.Product && t.termSign(arg).Has(ring.NonNegative) {
		return t.sum(logOfProduct(arg))
	}
	x := t.inner(t.poly(arg)).Scalar()
	switch e.Func {
	case expr.Log:
		return t.log(x).Poly()
	case expr.Exp:
		return t.exp(x).Poly()
	case expr.Sqrt:
		return t.power(x, half).Poly()
	case expr.Abs:
		if t.r.SignOf(x).Has(ring.NonNegative) {
			t.relyOnSigns(x)
			return x.Poly()
		}
		return t.power(t.r.Times(x, x), half).Poly()
	}
	if row := lexicon.BuiltinOf(e.Func); row != nil && row.Formula != nil {
		return t.poly(row.Formula(arg))
	}
	return t.opaque(e)
}

func (t *translator) trace(p ring.Poly) ring.Scalar { return t.r.Trace(p, t.theory.Sizes[p.Rows]) }

// dot returns the sum of the products of corresponding entries.
func (t *translator) dot(p, q ring.Poly) ring.Scalar {
	if p.Rows != q.Rows || p.Cols != q.Cols {
		panic(ring.ErrShapes)
	}
	return t.trace(t.r.Mul(t.r.Transpose(p), q))
}

// isEuclidean reports whether e is the root of a sum of squared entries. The 2-norm of a matrix is not.
func (t *translator) isEuclidean(e *expr.Expr) bool {
	return e.Is(expr.Norm) && (len(e.Args) == 1 || e.Args[1].IsInt(2) && expr.ShapeOf(e.Args[0], t.symbols).Cols.IsInt(1))
}

func (t *translator) squaredNorm(e *expr.Expr) ring.Scalar {
	p := t.poly(e)
	return t.dot(p, p)
}
