package reading

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/prose"
	"github.com/mathvet/mathvet/internal/tex"
)

// A spoken relation has only its right side in a formula. Words give the rest.
type spoken struct {
	left *expr.Expr
	sign tex.SignKind
}

// spokenAt returns the relation that words make of the lone expression at token i, or the zero value.
func (r *reader) spokenAt(tokens []prose.Token, i int, said cue.Facts) spoken {
	t := tokens[i]
	if len(t.Statement.Signs) > 0 || said.Links[i] == 0 && !(t.Display && said.Topics.Has(lexicon.Differentiates)) {
		return spoken{}
	}
	right := r.lowerSide(t.Statement.Sides[0], false).Expr()
	if right == nil || right.Size() < 3 {
		return spoken{}
	}
	var subject *expr.Expr
	for _, earlier := range tokens[:i] {
		if earlier.Statement != nil {
			subject = r.glance(earlier).Subject
		}
	}
	switch link := said.Links[i]; {
	case link == lexicon.IsProportional && said.Topics.Has(lexicon.Likelihood) && len(said.Wrt) == 1:
		return spoken{r.likelihoodOf(said.Wrt[0]), tex.Proportional}
	case link == lexicon.IsProportional && subject != nil && subject.Op == expr.Prob:
		return spoken{subject, tex.Proportional}
	case (link == lexicon.HasDensity || link == lexicon.HasLogDensity) && subject != nil && subject.Op == expr.Distribution:
		return spoken{densityIn(subject, right, link), tex.Equals}
	case link == 0 && len(said.Wrt) == 1 && said.Continues[i] && !right.Has(expr.Deriv):
		if v := r.View().Objective(said.Wrt[0]); v != nil && v.Relation != claim.Proportional && v.Sentence >= r.Sentence-2 {
			variable := expr.Name(said.Wrt[0])
			return spoken{expr.Bind(expr.Deriv, variable, v.Head, variable), tex.Equals}
		}
	}
	return spoken{}
}

// likelihoodOf returns the density, given a parameter, of the one variable whose law depends on that, or nil.
func (r *reader) likelihoodOf(parameter string) *expr.Expr {
	view := r.View()
	laws := slices.DeleteFunc(view.Laws(), func(l *fact.Law) bool {
		return l.Value.Op != expr.Distribution || len(l.Of) != 1 || l.Of[0].Mentions(parameter) || !view.DependsOn(l.Value, parameter)
	})
	if len(laws) != 1 {
		return nil
	}
	return &expr.Expr{Op: expr.Prob, Name: "p", Args: []*expr.Expr{expr.New(expr.Tuple, expr.Name(laws[0].Of[0].Name)), expr.New(expr.Tuple, expr.Name(parameter))}}
}

// densityIn returns the density of a distribution, or its logarithm, in the one symbol of a formula that is no parameter. It returns nil if there are more.
func densityIn(distribution, formula *expr.Expr, link lexicon.Link) *expr.Expr {
	variables := slices.DeleteFunc(expr.Free(formula), distribution.Mentions)
	if len(variables) != 1 {
		return nil
	}
	density := expr.New(expr.Density, expr.Name(variables[0]), distribution)
	if link == lexicon.HasLogDensity {
		return expr.Fn(expr.Log, density)
	}
	return density
}
