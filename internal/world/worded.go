package world

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/symbol"
)

// worded returns the equations that words state: "centred", "sum to one", "an eigenvector".
func (s poser) worded(p claim.Problem) []claim.Hypothesis {
	var found []claim.Hypothesis
	var vectors, values, matrices []*expr.Expr
	for _, name := range p.Free() {
		switch d := s.lookups.Declared(name); {
		case d.Qualities.Has(lexicon.Eigenvector) && d.Kind != expr.Matrix:
			vectors = append(vectors, expr.Name(name))
		case d.Qualities.Has(lexicon.Eigenvalue):
			values = append(values, expr.Name(name))
		case d.Kind == expr.Matrix:
			matrices = append(matrices, expr.Name(name))
		case d.Qualities.Has(lexicon.Centred|lexicon.SumsToOne) && !d.Qualities.Has(lexicon.Random):
			barred := symbol.Of(name)
			barred.Accent = "bar"
			if mean := sampleMean(barred.Key(), p); mean != nil {
				total := expr.Int(0)
				if d.Qualities.Has(lexicon.SumsToOne) {
					total = expr.Int(1)
				}
				found = append(found, claim.Hypothesis{Left: mean.Body.Args[0], Right: total, Unknowns: []string{name}, Span: d.Source})
			}
		}
	}
	isIndexed := func(e *expr.Expr) bool { return e.Has(expr.Member) }
	if len(vectors) == 1 && len(values) == 1 && len(matrices) == 1 && !slices.ContainsFunc(p.Parts(), isIndexed) {
		a, v, lambda := matrices[0], vectors[0], values[0]
		d, _ := s.View.Declared(v.Name)
		found = append(found, claim.Hypothesis{Left: expr.Times(a, v), Right: expr.Times(lambda, v), Unknowns: []string{a.Name}, Span: d.Source})
	}
	return found
}
