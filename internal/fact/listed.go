package fact

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// listed returns the definition that value gives. Where its sentence lists numbers for several members of a family,
// "x₁ = 2 and x₂ = 5", that is one definition by cases, with no value for the other members.
func (v View) listed(value *Value) claim.Definition {
	d := *value.Defines
	if !numbersMember(value) {
		return d
	}
	index, cases := expr.Name(`\iota`), expr.New(expr.Cases)
	for _, other := range slices.Concat(v.Definitions(d.Head.Name), v.Replaced(d.Head.Name)) {
		if other.Sentence == value.Sentence && numbersMember(other) {
			is := &expr.Expr{Op: expr.Event, Name: "=", Args: []*expr.Expr{index, other.Head.Args[0]}}
			cases.Args = append(cases.Args, other.Body, is)
		}
	}
	if len(cases.Args) > 2 {
		d.Head, d.Body = d.Head.With(index), cases
	}
	return d
}

func numbersMember(v *Value) bool {
	return v.Head.Op == expr.Member && len(v.Head.Args) == 1 && v.Head.Args[0].Op == expr.Num &&
		len(expr.Free(v.Body)) == 0 && !v.Body.Has(expr.Block, expr.Tuple)
}
