package lesson

import (
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
)

// set gives a name its value, in the other values and in the shapes too.
func (c *special) set(name string, value *expr.Expr) {
	c.values[name] = value
	for other, v := range c.values {
		c.values[other] = c.apply(v)
	}
	for other, symbol := range c.symbols {
		if symbol.Shape = c.applyShape(symbol.Shape); symbol.Shape.IsScalar() && symbol.Traits.Has(expr.Definite) {
			symbol.Traits = definite(symbol.Shape)
		}
		c.symbols[other] = symbol
	}
}

func (c *special) applyShape(s expr.Shape) expr.Shape {
	if s.Rows == nil {
		return s
	}
	return expr.Shape{Rows: s.Rows.Substitute(c.values), Cols: s.Cols.Substitute(c.values)}
}

// apply puts the values into e.
func (c *special) apply(e *expr.Expr) *expr.Expr {
	return e.Rewrite(func(n *expr.Expr) *expr.Expr {
		switch {
		case n.Named() && c.values[n.Name] != nil:
			return c.values[n.Name]
		case n.Op == expr.Pow && n.Args[0].Is(expr.Sqrt) && hand.SmallExponent(n.Args[1])%2 == 0 && hand.SmallExponent(n.Args[1]) != 0:
			return c.symbols.Times(n.With(n.Args[0].Args[0], halved(n.Args[1])))
		case n.Op == expr.Sum && n.Args[0].Op == expr.Member && expr.Equal(n.Args[0].Args[0], n.Var) && c.totals[n.Args[0].Name] != nil:
			return c.totals[n.Args[0].Name].Substitute(c.values)
		case n.Op == expr.Member && c.values[model.Flattened(n).Name] != nil:
			return c.values[model.Flattened(n).Name]
		case n.Op == expr.Density && model.FamilyOf(n.Args[1]) == model.Bernoulli && n.Args[0].IsInt(1):
			return n.Args[1].Args[0]
		case n.Op == expr.Density && model.FamilyOf(n.Args[1]) == model.Bernoulli && n.Args[0].IsInt(0):
			return expr.Minus(expr.Int(1), n.Args[1].Args[0])
		case n.Op == expr.Sum || n.Op == expr.Product:
			return c.unroll(n)
		case n.Shape.Rows != nil:
			resized := *n
			resized.Shape = c.applyShape(n.Shape)
			return &resized
		}
		return n
	})
}

func halved(exponent *expr.Expr) *expr.Expr {
	if exponent.Op == expr.Neg {
		return exponent.With(halved(exponent.Args[0]))
	}
	return expr.Int(hand.SmallExponent(exponent) / 2)
}

// longestUnrolled bounds the terms of a sum that is written out.
const longestUnrolled = 50

// unroll writes a sum or a product out if each member and entry in it has been given a value.
func (c *special) unroll(sum *expr.Expr) *expr.Expr {
	var all []*expr.Expr
	for i := int64(1); sum.Args[1].IsInt(1) && i <= longestUnrolled; i++ {
		term := c.apply(sum.Args[0].Substitute(map[string]*expr.Expr{sum.Var.Name: expr.Int(i)}).Rewrite(func(n *expr.Expr) *expr.Expr {
			if n.Op == expr.Member {
				return n.MapArgs(c.symbols.Merge)
			}
			return n
		}))
		if term.Has(expr.Member) || term.Any(func(e *expr.Expr) bool { return e.Op == expr.Entry && e.Args[0].Op != expr.Block }) {
			break
		}
		if all = append(all, term); sum.Args[2].IsInt(i) && sum.Op == expr.Sum {
			return expr.Plus(all...)
		} else if sum.Args[2].IsInt(i) {
			return expr.Times(all...)
		}
	}
	if sum.Op == expr.Product && sum.Args[2].IsInt(0) {
		return expr.Int(1)
	}
	return sum
}
