package reading

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/scope"
)

// sampleMean returns the customary definition of x̄, if p sums over a family x.
func sampleMean(name string, p claim.Problem) *scope.Value {
	family, barred := strings.CutPrefix(name, `\bar{`)
	family = strings.TrimSuffix(family, "}")
	var value *scope.Value
	for _, part := range parts(p) {
		part.Walk(func(e *expr.Expr) bool {
			member := &expr.Expr{Op: expr.Member, Name: family, Args: []*expr.Expr{e.Var}}
			if barred && value == nil && e.Op == expr.Sum && (e.Args[1].IsInt(1) || e.Args[1].IsInt(0)) && e.Args[0].Any(func(n *expr.Expr) bool { return expr.Equal(n, member) }) {
				count := e.Args[2]
				if e.Args[1].IsInt(0) {
					count = expr.Plus(count, expr.Int(1))
				}
				body := expr.New(expr.Div, e.With(member, e.Args[1], e.Args[2]), count)
				value = &scope.Value{Head: expr.Name(name), Body: body, Defines: &claim.Definition{Head: expr.Name(name), Body: body}}
			}
			return barred
		})
	}
	return value
}

var crossBlock = regexp.MustCompile(`^(\\Sigma|\\Lambda|[CKPSV])([_^]\{)(\\?\w)(,?)(\\?\w)\}$`)

// mirroredBlock returns the customary definition of Σ₂₁ as the transpose of Σ₁₂, if p has both.
func mirroredBlock(name string, p claim.Problem) *scope.Value {
	m := crossBlock.FindStringSubmatch(name)
	if m == nil || m[3] <= m[5] {
		return nil
	}
	mirror := m[1] + m[2] + m[5] + m[4] + m[3] + "}"
	if !slices.Contains(freeIn(p), mirror) {
		return nil
	}
	body := expr.New(expr.Transpose, expr.Name(mirror))
	return &scope.Value{Head: expr.Name(name), Body: body, Defines: &claim.Definition{Head: expr.Name(name), Body: body}}
}
