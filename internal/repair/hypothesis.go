package repair

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
)

// A Hypothesis is a problem in which some symbols have one more property.
type Hypothesis struct {
	claim.Problem
	Names []string
	*lexicon.Property
}

// String says what is supposed: "A is symmetric".
func (h Hypothesis) String() string {
	if len(h.Names) > 1 {
		return expr.UnicodeNames(h.Names) + " are " + h.Adjective
	}
	return expr.UnicodeNames(h.Names) + " is " + h.Adjective
}

// Directive returns the directive that would state it.
func (h Hypothesis) Directive() string {
	return "let $" + strings.Join(h.Names, ", ") + "$ be " + h.Adjective
}

// excluded holds, for a trait, those beside which it says something else or nothing new.
var excluded = map[expr.Traits]expr.Traits{
	expr.Positive: expr.Integer, expr.Orthonormal: expr.Symmetric | expr.Positive, expr.Idempotent: expr.Definite | expr.Diagonal,
}

func fits(p *lexicon.Property, s expr.Symbol) bool {
	switch {
	case s.Traits.Has(p.Own) || s.Traits&excluded[p.Own] != 0:
		return false
	case p.Traits.Has(expr.Square):
		return !s.Shape.IsScalar() && expr.Equal(s.Shape.Rows, s.Shape.Cols)
	}
	return s.Shape.IsScalar() == (p.Own == expr.Positive)
}

// Hypotheses yields the typed problem p with each property that its author may have left unsaid,
// for one symbol at a time and then for all that it fits.
func Hypotheses(p claim.Problem) iter.Seq[Hypothesis] {
	free := slices.DeleteFunc(expr.Free(p.Exprs()...), func(name string) bool { return p.Symbols[name].Shape.Rows == nil || p.Defines(name) })
	return func(yield func(Hypothesis) bool) {
		for i := range lexicon.Properties {
			property := &lexicon.Properties[i]
			names := slices.DeleteFunc(slices.Clone(free), func(name string) bool { return !property.Unsaid || !fits(property, p.Symbols[name]) })
			sets := slices.Collect(slices.Chunk(names, 1))
			if len(names) > 1 && (property.Customary || property.Own == expr.Diagonal) {
				sets = append(sets, names)
			}
			for _, set := range sets {
				h := Hypothesis{p, set, property}
				h.Symbols = maps.Clone(p.Symbols)
				for _, name := range set {
					symbol := h.Symbols[name]
					symbol.Traits |= property.Traits &^ expr.Square
					h.Symbols[name] = symbol
				}
				if !yield(h) {
					return
				}
			}
		}
	}
}
