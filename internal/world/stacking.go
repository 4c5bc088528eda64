package world

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// withStacking reads xᵢ as a row or a column of X, and aᵢⱼ as an entry of A, where a claim has both and nothing else ties them.
func (s poser) withStacking(_ question, full World) []World {
	var worlds []World
	for _, byRows := range []bool{true, false} {
		r := full
		r.Definitions = slices.Clone(full.Definitions)
		for _, name := range full.Free() {
			if d, ok := stacked(full.Problem, name, byRows); ok {
				r.Definitions = append(r.Definitions, d)
			}
		}
		if len(r.Definitions) == len(full.Definitions) {
			return nil
		}
		r.Complete, r.Central = false, r.Central && byRows
		parts := map[bool]string{true: "rows", false: "columns"}[byRows]
		worlds = append(worlds, r.Supposing(Likely, "a matrix is made of the "+parts+" that share its letter"))
	}
	return worlds
}

// stacked returns the definition of the family name as parts of the matrix with its letter, if p has both.
func stacked(p claim.Problem, name string, byRows bool) (claim.Definition, bool) {
	capital := symbol.Of(name).Capital().Key()
	var member, matrix *expr.Expr
	for _, part := range p.Parts() {
		part.Walk(func(e *expr.Expr) bool {
			if e.Op == expr.Member && e.Name == name {
				member = e
			} else if e.Op == expr.Sym && e.Name == capital {
				matrix = e
			}
			return true
		})
	}
	if member == nil || matrix == nil || capital == name || len(member.Args) > 2 || slices.Contains(p.Counts(), capital) {
		return claim.Definition{}, false
	}
	i, j := expr.Name(`\iota'`), expr.Name(`\kappa'`)
	switch {
	case len(member.Args) == 2:
		return claim.Definition{Head: member.With(i, j), Body: expr.New(expr.Entry, matrix, i, j)}, true
	case byRows:
		return claim.Definition{Head: member.With(i), Body: expr.New(expr.Transpose, expr.New(expr.Entry, matrix, i, expr.Absent()))}, true
	}
	return claim.Definition{Head: member.With(i), Body: expr.New(expr.Entry, matrix, expr.Absent(), i)}, true
}
