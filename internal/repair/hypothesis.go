package repair

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// A Hypothesis is a problem with one more thing supposed. Text says what, and Directive would state it.
type Hypothesis struct {
	claim.Problem
	Text, Directive string
}

func isSquare(s expr.Symbol) bool {
	return !s.Shape.IsScalar() && expr.Equal(s.Shape.Rows, s.Shape.Cols)
}

// suppositions are tried in order, each for one symbol at a time and then for all that it fits.
var suppositions = []struct {
	word   string
	traits expr.Traits
	fits   func(expr.Symbol) bool
}{
	{"symmetric", expr.Symmetric, isSquare},
	{"positive", expr.Positive, func(s expr.Symbol) bool { return s.Shape.IsScalar() && s.Traits&expr.Integer == 0 }},
	{"symmetric positive definite", expr.Symmetric | expr.Definite, isSquare},
	{"orthonormal", expr.Orthonormal, func(s expr.Symbol) bool { return !s.Shape.IsScalar() && s.Traits&(expr.Symmetric|expr.Positive) == 0 }},
	{"diagonal", expr.Symmetric | expr.Diagonal, isSquare},
	{"idempotent", expr.Idempotent, func(s expr.Symbol) bool { return isSquare(s) && s.Traits&(expr.Definite|expr.Diagonal) == 0 }},
}

// Hypotheses yields the typed problem p with each trait that its author may have left unsaid.
func Hypotheses(p claim.Problem) iter.Seq[Hypothesis] {
	free := slices.DeleteFunc(expr.Free(p.Exprs()...), func(name string) bool {
		return p.Symbols[name].Shape.Rows == nil || slices.ContainsFunc(p.Definitions, func(d claim.Definition) bool { return d.Head.Name == name })
	})
	return func(yield func(Hypothesis) bool) {
		for _, s := range suppositions {
			names := slices.DeleteFunc(slices.Clone(free), func(name string) bool { return !s.fits(p.Symbols[name]) || p.Symbols[name].Traits.Has(s.traits) })
			sets := slices.Collect(slices.Chunk(names, 1))
			if len(names) > 1 && s.traits&^(expr.Symmetric|expr.Positive|expr.Definite) == 0 {
				sets = append(sets, names)
			}
			for _, set := range sets {
				h := Hypothesis{Problem: p}
				h.Symbols = maps.Clone(p.Symbols)
				var shown []string
				for _, name := range set {
					symbol := h.Symbols[name]
					symbol.Traits |= s.traits
					h.Symbols[name], shown = symbol, append(shown, expr.UnicodeName(name))
				}
				if h.Text = shown[0] + " is " + s.word; len(set) > 1 {
					h.Text = strings.Join(shown, ", ") + " are " + s.word
				}
				h.Directive = "let $" + strings.Join(set, ", ") + "$ be " + s.word
				if !yield(h) {
					return
				}
			}
		}
	}
}
