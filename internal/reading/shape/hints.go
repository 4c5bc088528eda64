package shape

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/symbol"
)

// A hint is a set of things that position and typeface suggest of a name.
type hint uint8

const (
	transposed hint = 1 << iota
	bold
	// inMatrixPlace stands under det, tr or a norm, or is inverted beside other capitals.
	inMatrixPlace
	inScalarPlace
	// counted is a size, an index or the end of a range.
	counted
	// conjugated stands under a conjugate, or has its real or imaginary part taken.
	conjugated
)

// hints holds what some expressions suggest.
type hints struct {
	of map[string]hint
	// implied holds the traits that follow from being the parameter of a distribution.
	implied map[string]expr.Traits
	// matrices is set if anything in them is surely not a scalar.
	matrices bool
	// entrywise is set if they have a product or a function that may work entry by entry, and complex if they have a conjugate.
	entrywise, complex bool
	// imaginary is set if they have the imaginary unit.
	imaginary bool
}

func newHints() *hints { return &hints{of: map[string]hint{}, implied: map[string]expr.Traits{}} }

// key keeps a family apart from a symbol of the same name.
func key(e *expr.Expr) string {
	if e.Op == expr.Member {
		return symbol.Grouped(e.Name)
	}
	return e.Name
}

func (h *hints) gather(e *expr.Expr) {
	if e.Named() && e.Bold {
		h.of[key(e)] |= bold
		h.matrices = true
	}
	switch e.Op {
	case expr.Transpose:
		if of := e.Args[0]; e.Raised && of.Op == expr.Add && of.Args[0].IsInt(1) {
			// The T of (1 − ρ)ᵀ counts steps.
			h.scalars(of, inScalarPlace)
		} else if !e.Raised || e.Args[0].Op != expr.Sym || isCapital(e.Args[0].Name) || e.Args[0].Bold {
			h.matrices = true
			h.carriers(e.Args[0], transposed)
		}
	case expr.Identity, expr.Block:
		h.matrices = true
		h.scalars(e.Shape.Rows, counted)
	case expr.Inverse:
		if e.Args[0].Op == expr.Sym && isCapital(e.Args[0].Name) && !isCount(e.Args[0].Name) {
			h.matrices = true
		}
	case expr.Mul:
		for i, f := range e.Args[1:] {
			if before := e.Args[i]; before.Op == expr.Sym && f.Op == expr.Sym && isMatrixLetter(before.Name) && isMatrixLetter(f.Name) {
				h.matrices = true
			}
			if f.Op == expr.Identity {
				h.scalars(e.Args[i], inScalarPlace)
			}
			if e.Args[i].Op == expr.Transpose && i+2 == len(e.Args) {
				h.carriers(f, inMatrixPlace)
			}
		}
	case expr.Div, expr.Pow:
		h.scalars(e.Args[1], inScalarPlace)
	case expr.Member:
		for _, index := range e.Args {
			h.scalars(index, counted)
		}
	case expr.Sum, expr.Product, expr.Build:
		if e.Args[1].Op != expr.None {
			h.scalars(expr.Plus(e.Var, e.Args[1], e.Args[2]), counted)
		}
	case expr.Distribution:
		h.parameters(e)
	case expr.Min, expr.Max, expr.ArgMin, expr.ArgMax:
		if len(e.Args) == 3 {
			h.scalars(expr.Plus(e.Var, e.Args[1], e.Args[2]), counted)
		}
	case expr.Apply:
		h.imaginary = h.imaginary || e.Func == expr.Imaginary
		h.entrywise = h.entrywise || slices.Contains([]expr.Func{expr.Hadamard, expr.Sigmoid, expr.Softmax, "tanh"}, e.Func)
		switch b := lexicon.BuiltinOf(e.Func); {
		case b != nil && b.OfScalars:
			h.scalars(expr.Plus(e.Args...), inScalarPlace)
		case e.Func == expr.Conjugate || e.Func == expr.RealPart || e.Func == expr.ImaginaryPart:
			// The a and b of Re(a + ib) are real.
			if h.complex = true; !e.Args[0].Any(func(n *expr.Expr) bool { return n.Is(expr.Imaginary) }) {
				h.scalars(e.Args[0], conjugated)
			}
		case e.Func == expr.LargestEigenvalue || e.Func == expr.SmallestEigenvalue:
			h.matrices = true
			h.carriers(e.Args[0], inMatrixPlace)
			if e.Args[0].Op == expr.Sym {
				h.imply(e.Args[0], expr.Square|expr.Symmetric)
			}
		case e.Func == expr.Norm && len(e.Args) == 2 && e.Args[1].Op == expr.Sym:
			h.scalars(e.Args[1], inScalarPlace)
			fallthrough
		case slices.Contains([]expr.Func{expr.Det, expr.Trace, expr.Norm, expr.DualNorm, expr.Kronecker, expr.Rank, expr.LargestSingular, expr.SmallestSingular}, e.Func):
			h.matrices = true
			h.carriers(e.Args[0], inMatrixPlace)
		case e.Func == expr.Inner:
			h.carriers(expr.Plus(e.Args...), inMatrixPlace)
		}
	}
	for _, a := range e.Args {
		h.gather(a)
	}
}

// carriers marks the names that give e its shape: each term, and of a product its last factor.
func (h *hints) carriers(e *expr.Expr, mark hint) {
	switch e.Op {
	case expr.Sym, expr.Member, expr.Call:
		h.of[key(e)] |= mark
	case expr.Add:
		for _, term := range e.Args {
			h.carriers(term, mark)
		}
	case expr.Mul:
		if last := e.Args[len(e.Args)-1]; !slices.ContainsFunc(e.Args, func(f *expr.Expr) bool { return f.Op == expr.Transpose || f.Bold && !last.Bold }) {
			h.carriers(last, mark)
		}
	case expr.Neg, expr.Inverse, expr.Div, expr.Sum:
		h.carriers(e.Args[0], mark)
	case expr.Deriv:
		if e.Args[0].Op == expr.Call && !e.Args[0].Bold {
			h.carriers(e.Args[1], mark)
		}
	case expr.Apply:
		if e.Func == expr.Differential || e.Func == expr.Conjugate {
			h.carriers(e.Args[0], mark)
		}
	}
}

// scalars marks the names of e, which is a scalar, unless it could be a product of larger things.
func (h *hints) scalars(e *expr.Expr, mark hint) {
	switch {
	case e == nil:
	case e.Named():
		h.of[key(e)] |= mark
	case e.Op == expr.Mul && e.Any(func(n *expr.Expr) bool { return n.Op == expr.Transpose || n.Bold }):
	case slices.Contains([]expr.Op{expr.Add, expr.Neg, expr.Mul, expr.Div, expr.Pow, expr.Inverse, expr.Sum}, e.Op):
		for _, a := range e.Args {
			h.scalars(a, mark)
		}
	}
}

// rangeTraits gives the traits of a symbol that lies in each range.
var rangeTraits = map[lexicon.Range]expr.Traits{
	lexicon.Positive: expr.Positive, lexicon.Unit: expr.Positive, lexicon.Weights: expr.Positive, lexicon.Definite: expr.Definite,
	lexicon.Count: expr.Integer | expr.NonNegative, lexicon.UpToA: expr.Integer | expr.NonNegative, lexicon.Binary: expr.Integer | expr.NonNegative,
	lexicon.Trial: expr.Integer | expr.Positive, lexicon.Category: expr.Integer | expr.Positive, lexicon.Beyond: expr.Positive, lexicon.Simplex: expr.Positive, lexicon.Tallies: expr.Positive,
}

func (h *hints) parameters(e *expr.Expr) {
	family, _ := lexicon.FamilyOf(e.Name)
	for i, param := range e.Args {
		if family.Params[i].IsScalar() {
			h.scalars(param, inScalarPlace)
		}
		h.imply(param, rangeTraits[family.Params[i]])
	}
}

// imply gives traits to the symbols of a parameter such as Σ, Λ⁻¹, σ²V or Σ/N.
func (h *hints) imply(e *expr.Expr, traits expr.Traits) {
	switch {
	case traits == 0:
	case e.Op == expr.Sym || e.Op == expr.Member:
		h.implied[e.Name] |= traits
	case e.Op == expr.Block && traits == expr.Definite:
		for i := 0; i < len(e.Args); i += e.Cols + 1 {
			h.imply(e.Args[i], traits)
		}
	case e.Op == expr.Inverse, e.Op == expr.Pow && !isCapital(e.Args[0].Name):
		h.imply(e.Args[0], traits&^expr.Integer)
	case e.Op == expr.Div, e.Op == expr.Mul && len(e.Args) == 2 && !e.Has(expr.Transpose) && !isCapital(e.Args[0].Name):
		h.imply(e.Args[0], traits&^expr.Integer)
		h.imply(e.Args[1], traits&^expr.Integer)
	}
}

func letter(name string) string  { return symbol.Of(name).Letter() }
func isCapital(name string) bool { return symbol.Of(name).IsCapital() }

// isCount reports whether a capital is by habit a number.
func isCount(name string) bool { return letter(name) == "N" || name == "T" }

func isMatrixLetter(name string) bool {
	return isCapital(name) && !isCount(name) && !strings.Contains("XYZ", letter(name))
}
