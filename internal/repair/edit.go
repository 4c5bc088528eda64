// Package repair proposes small edits and missing hypotheses. It never judges them.
package repair

import (
	"iter"
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/source"
)

// A Kind is a kind of slip.
type Kind uint8

const (
	Sign Kind = iota
	Inverse
	Factor
	Power
	Transpose
	Order
	// Chance changes what a probability is of.
	Chance
	// Dimension brings in the size of a matrix, or puts one size for another.
	Dimension
	// Symbol changes a symbol or a digit, drops a term, or drops or adds a scalar.
	Symbol
	// Index changes an index, or the end of a range.
	Index
	// Matrix drops or adds a matrix in a product.
	Matrix
)

// Strong reports whether an edit of this kind, if it makes a claim true, is evidence of a slip in itself.
func (k Kind) Strong() bool { return k < Symbol }

// An Edit is one changed tree.
type Edit struct {
	Expr *expr.Expr
	Kind Kind
	// Span is the guilty term, and Advice says what to do there.
	Span   source.Span
	Advice string
	// Edit is the stretch of the note to overwrite with Replacement, or zero if there is no safe one.
	Edit        source.Span
	Replacement string
	// Digit is set if the edit changes a number to another that is not zero.
	Digit bool
	// Factor is the factor that the edit takes out, or the density that it brings in.
	Factor *expr.Expr
	// About names the symbols of which some property could make the edit change nothing: a = b, y² = y.
	About []string
	// OnSymbol is set if the edit is to a lone symbol or its power, and not to a longer part.
	OnSymbol bool
	// Renames is set if the edit puts one symbol for another.
	Renames bool
	// Uneven is set on a Symbol edit if the formula has the symbols in question elsewhere too.
	// An unstated special value would have changed them all, so such an edit is evidence of a slip.
	Uneven bool
}

// A Context is what edits may draw on.
type Context struct {
	// Text is what spans point into.
	Text string
	// Symbols gives the shapes of Names, the symbols that may stand in for others.
	Symbols map[string]expr.Symbol
	Names   []*expr.Expr
	// Sizes names the sizes that a trace or a determinant could give.
	Sizes []string
	// Calls holds a call of each function that may stand in for another.
	Calls []*expr.Expr
	// Across is the other side of the relation, or nil.
	Across *expr.Expr
	// Beyond names the symbols that it depends on, through definitions too.
	Beyond []string
}

// A site is a node with its place in its parent, which is nil at the root.
type site struct {
	Context
	*expr.Expr
	parent *expr.Expr
	index  int
	root   *expr.Expr
}

// A rule proposes replacements for one node.
type rule func(site) []Edit

// Rules are tried in order over the whole tree, so the commonest slips come first.
var (
	strongRules = []rule{densities, directions, lostPrimes, signs, reversals, powers, inverses, factors, brackets, transposes, orders, dimensions}
	symbolRules = []rule{indices, lostTerms, lostFactors, lostSquares, lostDensities, lostLogarithms, lostOnes, lostLogDensities, lostConditions, pairs, symbols, everywhere, functions, spareSymbols, numbers, offByOne, exchanges, missingSymbols, missingTerms, conditions}
)

// Edits yields the trees that differ from e, as written, by one small edit, of the strong kinds or of the others.
func Edits(e *expr.Expr, context Context, strong bool) iter.Seq[Edit] {
	return func(yield func(Edit) bool) {
		rules := symbolRules
		if strong {
			rules = strongRules
		}
		for _, propose := range rules {
			if !visit(site{Context: context, Expr: e, root: e}, propose, yield) {
				return
			}
		}
	}
}

// closed holds the nodes whose arguments are names or indices, not values to edit.
var closed = []expr.Op{expr.Prob, expr.Entropy, expr.Member}

func visit(s site, propose rule, yield func(Edit) bool) bool {
	if s.Op == expr.None || s.Op == expr.Event {
		return true
	}
	if !s.Span.IsZero() && s.Op != expr.Tuple && s.Op != expr.Distribution {
		for _, edit := range propose(s) {
			if !yield(edit) {
				return false
			}
		}
	}
	if slices.Contains(closed, s.Op) {
		return true
	}
	for i, a := range s.Args {
		if i > 0 && (s.Var != nil || s.Op == expr.Entry) {
			break
		}
		if !visit(site{s.Context, a, s.Expr, i, s.root}, propose, func(edit Edit) bool {
			around := s.Copy()
			around.Args[i], edit.Expr = edit.Expr, around
			return yield(edit)
		}) {
			return false
		}
	}
	return true
}

func (s site) under(ops ...expr.Op) bool { return s.parent != nil && slices.Contains(ops, s.parent.Op) }

// isTerm reports whether the node is a whole term of a sum, or a whole side, cell or argument.
func (s site) isTerm() bool {
	return s.Op != expr.Neg && !s.under(expr.Mul, expr.Inverse, expr.Transpose, expr.Sum) && !(s.under(expr.Pow) && s.index == 0)
}

// mayBeLarge reports whether e has a symbol that is more than a scalar.
func (c Context) mayBeLarge(e *expr.Expr) bool {
	return e.Any(func(n *expr.Expr) bool {
		shape := c.Symbols[n.Name].Shape
		return n.Op == expr.Block || n.Named() && (shape.Rows == nil || !shape.IsScalar())
	})
}

// edit returns the edit that puts e in place of the node.
func (s site) edit(kind Kind, e *expr.Expr, advice string, change change) Edit {
	change = s.fitted(change)
	edit := Edit{Expr: e, Kind: kind, Span: s.Span, Advice: advice, Edit: change.span, Replacement: change.text}
	edit.OnSymbol = s.Named() || s.Op == expr.Pow && s.Args[0].Named()
	if kind != Sign && kind != Factor {
		edit.About = expr.Free(s.Expr)
	}
	return edit
}

// standsAcross reports whether the other side has e.
func (s site) standsAcross(e *expr.Expr) bool {
	return s.Across != nil && s.Across.Any(func(n *expr.Expr) bool { return expr.Equal(n, e) })
}

// occurs counts the places where e stands in the whole formula.
func (s site) occurs(e *expr.Expr) (count int) {
	s.root.Walk(func(n *expr.Expr) bool {
		if expr.Equal(n, e) {
			count++
		}
		return true
	})
	return count
}
