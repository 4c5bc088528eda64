package lexicon

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// A FunctionClass is something that prose says of a function that it does not define.
type FunctionClass struct {
	Adjective string
	Form      claim.Form
	// Bound returns where its constant goes: the L of "L-smooth". It is nil if it has none.
	Bound func(*claim.Class) **expr.Expr
}

func strong(c *claim.Class) **expr.Expr    { return &c.Strong }
func smooth(c *claim.Class) **expr.Expr    { return &c.Smooth }
func lipschitz(c *claim.Class) **expr.Expr { return &c.Lipschitz }

// FunctionClasses is tried in order.
var FunctionClasses = []FunctionClass{
	{"strongly convex", claim.Convex, strong},
	{"strongly concave", claim.Concave, strong},
	{"convex", claim.Convex, nil},
	{"concave", claim.Concave, nil},
	{"smooth", claim.AnyForm, smooth},
	{"lipschitz gradient", claim.AnyForm, smooth},
	{"lipschitz continuous gradient", claim.AnyForm, smooth},
	{"lipschitz", claim.AnyForm, lipschitz},
	{"linear", claim.Linear, nil},
	{"affine", claim.Affine, nil},
}

// ConstantNouns introduce the constant of a class after its adjective.
var ConstantNouns = strings.Fields("constant parameter modulus")

var (
	// An adjective says nothing of a function after one of these words, or before one of those.
	unsaying   = strings.Fields("not non nor neither quasi log piecewise locally never necessarily strongly")
	otherNouns = strings.Fields("set sets subset subsets hull combination combinations cone domain optimization optimisation problem program programme programming " +
		"subspace space system model regression approximation convergence rate algebra equation equations constraint constraints term conjugate")
)

// ClassAt returns the class that starts at this place among the words of a sentence, and how many words it takes, or nil.
func ClassAt(words []string, at int) (*FunctionClass, int) {
	for i, row := range FunctionClasses {
		first, _, _ := strings.Cut(row.Adjective, " ")
		if words[at] != first {
			continue
		}
		phrase := strings.Fields(row.Adjective)
		end := at + len(phrase)
		if end > len(words) || !slices.Equal(words[at:end], phrase) {
			continue
		}
		if at > 0 && slices.Contains(unsaying, words[at-1]) || at > 1 && words[at-2] == "not" || end < len(words) && slices.Contains(otherNouns, words[end]) {
			return nil, 0
		}
		return &FunctionClasses[i], len(phrase)
	}
	return nil, 0
}
