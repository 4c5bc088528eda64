package world

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/symbol"
)

// customary returns a definition that the notation itself makes, and so is sure everywhere.
func customary(name string, body *expr.Expr) *fact.Value {
	head := expr.Name(name)
	return &fact.Value{Origin: fact.Origin{Footing: fact.Directed}, Head: head, Body: body, Defines: &claim.Definition{Head: head, Body: body}}
}

// sampleMean returns the customary definition of x̄, if p sums over a family x.
func sampleMean(name string, p claim.Problem) *fact.Value {
	n := symbol.Of(name)
	barred := n.Accent == "bar"
	n.Accent = ""
	family := n.Key()
	var value *fact.Value
	for _, part := range p.Parts() {
		part.Walk(func(e *expr.Expr) bool {
			member := &expr.Expr{Op: expr.Member, Name: family, Args: []*expr.Expr{e.Var}}
			if barred && value == nil && (e.Op == expr.Sum || e.Op == expr.Product) && (e.Args[1].IsInt(1) || e.Args[1].IsInt(0)) && e.Args[0].Any(func(n *expr.Expr) bool { return expr.Equal(n, member) }) {
				count := e.Args[2]
				if e.Args[1].IsInt(0) {
					count = expr.Plus(count, expr.Int(1))
				}
				value = customary(name, expr.New(expr.Div, expr.Bind(expr.Sum, e.Var, member, e.Args[1], e.Args[2]), count))
			}
			return barred
		})
	}
	return value
}

// partitioned holds the letters of the symmetric matrices that notes cut into blocks.
var partitioned = []string{`\Sigma`, `\Lambda`, "C", "K", "P", "S", "V"}

// mirroredBlock returns the customary definition of Σ₂₁ as the transpose of Σ₁₂, if p has both.
func mirroredBlock(name string, p claim.Problem) *fact.Value {
	n := symbol.Of(name)
	if row, column, ok := n.Block(); !ok || row <= column || !slices.Contains(partitioned, n.Base) || !slices.Contains(p.Free(), n.Mirrored().Key()) {
		return nil
	}
	return customary(name, expr.New(expr.Transpose, expr.Name(n.Mirrored().Key())))
}
