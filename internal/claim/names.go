package claim

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// Parts returns the expressions of p, its model aside.
func (p Problem) Parts() []*expr.Expr {
	return p.appendParts(make([]*expr.Expr, 0, 2+len(p.Definitions)+2*len(p.Hypotheses)))
}

func (p *Problem) appendParts(exprs []*expr.Expr) []*expr.Expr {
	exprs = append(exprs, p.Left, p.Right)
	for _, d := range p.Definitions {
		exprs = append(exprs, d.Body)
	}
	for _, h := range p.Hypotheses {
		exprs = append(exprs, h.Left, h.Right)
	}
	return exprs
}

// Any reports whether some node of the parts of p passes the test.
func (p Problem) Any(test func(*expr.Expr) bool) bool {
	var room [16]*expr.Expr
	return slices.ContainsFunc(p.appendParts(room[:0]), func(e *expr.Expr) bool { return e.Any(test) })
}

// Defines reports whether p has a definition of name.
func (p Problem) Defines(name string) bool {
	return slices.ContainsFunc(p.Definitions, func(d Definition) bool { return d.Head.Name == name })
}

// Free returns the names that the parts of p use, and that p does not define.
func (p Problem) Free() []string { return slices.DeleteFunc(expr.Free(p.Parts()...), p.Defines) }

// FreeIn returns the names that e depends on in p, and that p does not define.
func (p Problem) FreeIn(e *expr.Expr) []string { return slices.DeleteFunc(p.Reached(e), p.Defines) }

// Reached returns the names that e depends on through the definitions and laws of p.
func (p Problem) Reached(e *expr.Expr) []string {
	var room [24]string
	names := expr.AppendFree(room[:0], e)
	if len(p.Model.Laws)+len(p.Model.Moments) > 0 && e.HasChance() {
		names = expr.AppendFree(names, Problem{Left: e, Right: e, Model: p.Model}.Exprs()...)
	}
	for i := 0; i < len(names); i++ {
		for _, d := range p.Definitions {
			if d.Head.Name == names[i] {
				names = expr.AppendFree(names, d.Body)
			}
		}
	}
	return append([]string(nil), names...)
}

// Counts returns the names of the sizes of p, and of the ends of its sums.
func (p Problem) Counts() []string {
	var sizes []*expr.Expr
	for _, part := range p.Exprs() {
		part.Walk(func(e *expr.Expr) bool {
			if e.Op == expr.Sum || e.Op == expr.Product {
				sizes = append(sizes, e.Args[1:]...)
			}
			return true
		})
	}
	for _, symbol := range p.Symbols {
		if symbol.Shape.Rows != nil {
			sizes = append(sizes, symbol.Shape.Rows, symbol.Shape.Cols)
		}
	}
	return expr.Free(sizes...)
}
