package reading

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/pick"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/scope"
)

// worded returns the equations that words state: "centred", "sum to one", "an eigenvector".
func (s *step) worded(p claim.Problem) []claim.Hypothesis {
	var found []claim.Hypothesis
	var vectors, values, matrices []*expr.Expr
	for _, name := range freeIn(p) {
		d, _ := s.view.Declared(name)
		symbol := &expr.Expr{Op: expr.Sym, Name: name}
		switch {
		case d.Qualities.Has(cue.Eigenvector) && d.Kind != expr.Matrix:
			vectors = append(vectors, symbol)
		case d.Qualities.Has(cue.Eigenvalue):
			values = append(values, symbol)
		case d.Kind == expr.Matrix:
			matrices = append(matrices, symbol)
		case d.Qualities.Has(cue.Centred|cue.SumsToOne) && !d.Qualities.Has(cue.Random):
			if mean := sampleMean(`\bar{`+name+`}`, p); mean != nil {
				total := expr.Int(pick.If[int64](d.Qualities.Has(cue.SumsToOne), 1, 0))
				found = append(found, claim.Hypothesis{Left: mean.Body.Args[0], Right: total, Unknowns: []string{name}, Span: d.Source})
			}
		}
	}
	indexed := slices.ContainsFunc(parts(p), func(e *expr.Expr) bool { return e.Has(expr.Member) })
	if len(vectors) == 1 && len(values) == 1 && len(matrices) == 1 && !indexed {
		a, v, lambda := matrices[0], vectors[0], values[0]
		d, _ := s.view.Declared(v.Name)
		found = append(found, claim.Hypothesis{Left: expr.Times(a, v), Right: expr.Times(lambda, v), Unknowns: []string{a.Name}, Span: d.Source})
	}
	return found
}

const (
	orthogonal = expr.Orthonormal | expr.Square
	diagonal   = expr.Diagonal | expr.Symmetric | expr.Square
)

// decompositions gives the traits of the factors of each decomposition that prose can name. The first row that fits applies.
var decompositions = []struct {
	topics cue.Topic
	traits []expr.Traits
}{
	{cue.SingularValues | cue.Thin, []expr.Traits{expr.Orthonormal | expr.FullColumnRank, diagonal | expr.Positive, orthogonal}},
	{cue.SingularValues, []expr.Traits{orthogonal, diagonal | expr.Positive, orthogonal}},
	{cue.Spectral, []expr.Traits{orthogonal, diagonal, orthogonal}},
}

// declareFactors gives U, D and V their traits where prose calls U D Vᵀ a decomposition.
func (r *reader) declareFactors(s *step, body *expr.Expr) {
	for _, row := range decompositions {
		if (s.topics|s.lead)&row.topics != row.topics || body.Op != expr.Mul || len(body.Args) != len(row.traits) || body.Args[2].Op != expr.Transpose {
			continue
		}
		for i, factor := range []*expr.Expr{body.Args[0], body.Args[1], body.Args[2].Args[0]} {
			if d, _ := s.view.Declared(factor.Name); factor.Op == expr.Sym && d.Shape.Rows == nil && d.Traits&^expr.Arbitrary == 0 {
				r.timeline.Declare(factor.Name, scope.Declaration{Place: r.general(), Symbol: expr.Symbol{Kind: expr.Matrix, Traits: row.traits[i], Source: s.span}})
			}
		}
		return
	}
}
