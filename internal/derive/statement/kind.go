package statement

import (
	"maps"
	"slices"

	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// A checker may guess that a symbol is a scalar, but a derivation for scalars is wrong for matrices.
// So each symbol has kinds in order of preference, a capital a matrix first, and the first assignment that fits every law wins.

// kinds is a set of kinds.
type kinds uint8

const (
	scalar kinds = 1 << iota
	column
	row
	matrix
	anyKind = scalar | column | row | matrix
)

func (k kinds) transposed() kinds { return k&(scalar|matrix) | k&column<<1 | k&row>>1 }

var productKinds = map[[2]kinds]kinds{{column, row}: matrix, {row, column}: scalar, {matrix, column}: column, {row, matrix}: row, {matrix, matrix}: matrix}

func (k kinds) times(other kinds) (out kinds) {
	for pair, product := range productKinds {
		if k&pair[0] != 0 && other&pair[1] != 0 {
			out |= product
		}
	}
	if k&scalar != 0 {
		out |= other
	}
	if other&scalar != 0 {
		out |= k
	}
	return out
}

// An assignment gives each name the kinds that it may still have.
type assignment map[string]kinds

func (a assignment) of(e *expr.Expr) kinds {
	first := anyKind
	if len(e.Args) > 0 {
		first = a.of(e.Args[0])
	}
	only := func(want, result kinds) kinds {
		if slices.ContainsFunc(e.Args, func(arg *expr.Expr) bool { return a.of(arg)&want == 0 }) {
			return 0
		}
		return result
	}
	switch e.Op {
	case expr.Sym, expr.Member, expr.Call:
		return a[e.Name]
	case expr.Num:
		if e.IsZero() {
			return anyKind
		}
	case expr.Zeros:
		return anyKind
	case expr.Identity:
		return matrix
	case expr.Ones:
		return column
	case expr.Add:
		for _, arg := range e.Args {
			first &= a.of(arg)
		}
		return first
	case expr.Mul:
		for _, arg := range e.Args[1:] {
			first = first.times(a.of(arg))
		}
		return first
	case expr.Neg, expr.Sum:
		return first
	case expr.Div:
		return first * (a.of(e.Args[1]) & scalar)
	case expr.Inverse:
		return first & (scalar | matrix)
	case expr.Transpose:
		return first.transposed()
	case expr.Block:
		if e.Cols == 1 {
			return only(scalar|column, column)
		} else if e.Cols == len(e.Args) {
			return only(scalar, row)
		}
		return only(anyKind, matrix)
	case expr.Entry:
		return scalar
	case expr.Apply:
		switch e.Func {
		case expr.Det, expr.Trace:
			return only(matrix, scalar)
		case expr.Bars, expr.Norm, expr.Indicator:
			return scalar
		case expr.Diag:
			return only(column|scalar, matrix)
		case expr.Softmax:
			return only(column, column)
		}
	}
	return only(scalar, scalar)
}

// fits reports whether a law can still hold. With loose, a vector may have a scalar for its covariance.
func (a assignment) fits(l *law, loose bool) bool {
	if l.Law == nil {
		return a.of(l.Formula)&scalar != 0
	}
	x, params := a.of(l.Of), l.Law.Args
	switch family := model.FamilyOf(l.Law); family {
	case model.Normal:
		x &= a.of(params[0])
		spread := a.of(params[1])
		loose = loose || params[0].Any(func(e *expr.Expr) bool { return e.Op == expr.Mul && isMatrixLike(e.Args[0]) })
		return (x&spread&scalar != 0 || x&column != 0 && (spread&matrix != 0 || loose && spread&scalar != 0)) && a.fitsBlocks(l)
	case model.Dirichlet, model.Multinomial:
		return x&column != 0 && a.of(params[len(params)-1])&column != 0 && (len(params) == 1 || a.of(params[0])&scalar != 0)
	case model.Categorical:
		return x&(scalar|column) != 0 && a.of(params[0])&column != 0
	case model.Wishart, model.InvWishart:
		return x&a.of(params[0])&matrix != 0 && a.of(params[1])&scalar != 0
	}
	return x&scalar != 0 && !slices.ContainsFunc(params, func(p *expr.Expr) bool { return a.of(p)&scalar == 0 })
}

// blocksOf returns the mean and the covariance or precision of a joint Gaussian as blocks. The mean is nil if it is zero.
func blocksOf(l *law) (mean, spread *expr.Expr, ok bool) {
	mean, spread = l.Law.Args[0], l.Law.Args[1]
	if spread.Op == expr.Inverse {
		spread = spread.Args[0]
	}
	n := len(l.Of.Args)
	if mean.IsZero() {
		mean = nil
	}
	return mean, spread, l.Of.Op == expr.Block && spread.Op == expr.Block && spread.Cols == n && len(spread.Args) == n*n && (mean == nil || mean.Op == expr.Block && len(mean.Args) == n)
}

func (a assignment) fitsBlocks(l *law) bool {
	mean, spread, ok := blocksOf(l)
	for i := 0; ok && i < spread.Cols; i++ {
		x := a.of(l.Of.Args[i])
		if mean != nil && x&a.of(mean.Args[i]) == 0 {
			return false
		}
		for j := range spread.Cols {
			if a.of(hand.Cell(spread, i, j))&x.times(a.of(l.Of.Args[j]).transposed()) == 0 {
				return false
			}
		}
	}
	return true
}

// candidates returns the kinds that a symbol may have, likeliest first.
func (r *reader) candidates(e *expr.Expr) []kinds {
	stated, name := r.stated[e.Name], symbol.Of(e.Name)
	_, isVariable := r.Variable(e.Name)
	isTransposed := r.all().Any(func(n *expr.Expr) bool { return n.Op == expr.Transpose && n.Args[0].Name == e.Name })
	switch {
	case stated.Kind == expr.Matrix && stated.Shape.Rows.IsInt(1):
		return []kinds{row}
	case stated.Kind != expr.AnyKind:
		return []kinds{map[expr.Kind]kinds{expr.Scalar: scalar, expr.Vector: column, expr.Matrix: matrix}[stated.Kind]}
	case r.plates.Has(e.Name) || r.isCount(e.Name):
		return []kinds{scalar}
	case isVariable && r.lawOf(e.Name) == nil && name.IsCapital():
		return []kinds{matrix, scalar, column}
	case isVariable && e.Bold:
		return []kinds{column, matrix, scalar}
	case isVariable && isTransposed:
		return []kinds{column, scalar, matrix}
	case isVariable:
		return []kinds{scalar, column, matrix}
	case name.IsCapital() && isTransposed:
		return []kinds{matrix, column, row, scalar}
	case name.IsCapital():
		return []kinds{matrix, scalar, row, column}
	case e.Bold || isTransposed:
		return []kinds{column, row, matrix, scalar}
	}
	return []kinds{scalar, column, row, matrix}
}

// maxTries bounds the search for kinds.
const maxTries = 5000

func (r *reader) inferKinds() assignment {
	all := r.all()
	names := expr.Free(all)
	for _, p := range r.plates {
		names = append(names, p.Index.Name)
	}
	all.Walk(func(e *expr.Expr) bool {
		if e.Bound() != "" && !r.plates.Has(e.Bound()) {
			r.stated[e.Bound()] = expr.Symbol{Kind: expr.Scalar}
			names = append(names, e.Bound())
		}
		return true
	})
	options, a := map[string][]kinds{}, assignment{}
	for _, name := range names {
		e := model.Find(name, all, expr.Name(name))
		options[name], a[name] = r.candidates(e), 0
		for _, k := range options[name] {
			a[name] |= k
		}
	}
	// Those that would rather not be scalars choose first.
	slices.SortStableFunc(names, func(x, y string) int { return int(options[x][0]&scalar) - int(options[y][0]&scalar) })
	tries := 0
	var search func(left []string, loose bool) bool
	search = func(left []string, loose bool) bool {
		if tries++; tries > maxTries || slices.ContainsFunc(r.laws, func(l *law) bool { return !a.fits(l, loose) }) {
			return false
		}
		if len(left) == 0 {
			return true
		}
		open := a[left[0]]
		for _, k := range options[left[0]] {
			if a[left[0]] = k; search(left[1:], loose) {
				return true
			}
		}
		a[left[0]] = open
		return false
	}
	// A scalar covariance for a vector is a lesser evil than a bold or transposed scalar.
	degrades := func() bool {
		return slices.ContainsFunc(names, func(name string) bool { return options[name][0] == column && a[name] == scalar })
	}
	open := maps.Clone(a)
	if search(names, false) && !degrades() {
		return a
	}
	if a, tries = open, 0; search(names, true) {
		return a
	}
	for _, l := range r.laws {
		if !a.fits(l, true) {
			r.refuse(l.at, "the shapes in it do not fit")
		}
	}
	fail("the shapes of the model do not fit together; state them, as in $x \\in \\mathbb{R}^d$")
	return nil
}
