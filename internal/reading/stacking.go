package reading

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/pick"
)

// withStacking reads xᵢ as a row or a column of X, and aᵢⱼ as an entry of A, where a claim has both and nothing else ties them.
func (s *step) withStacking(_ question, full claim.Reading) []claim.Reading {
	var readings []claim.Reading
	for _, byRows := range []bool{true, false} {
		r := full
		r.Definitions = slices.Clone(full.Definitions)
		for _, name := range freeIn(full.Problem) {
			if d, ok := stacked(full.Problem, name, byRows); ok {
				r.Definitions = append(r.Definitions, d)
			}
		}
		if len(r.Definitions) == len(full.Definitions) {
			return nil
		}
		r.Whole, r.Central = false, r.Central && byRows
		r.Guess = "a matrix is made of the " + pick.If(byRows, "rows", "columns") + " that share its letter"
		readings = append(readings, r)
	}
	return readings
}

// stacked returns the definition of the family name as parts of the matrix with its letter, if p has both.
func stacked(p claim.Problem, name string, byRows bool) (claim.Definition, bool) {
	capital := strings.ToUpper(name)
	if letter, greek := strings.CutPrefix(name, `\`); greek {
		capital = `\` + strings.ToUpper(letter[:1]) + letter[1:]
	}
	var member, matrix *expr.Expr
	for _, part := range parts(p) {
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
