package derive

import (
	"fmt"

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
		case n.Op == expr.Pow && n.Args[0].Is(expr.Sqrt) && smallExponent(n.Args[1])%2 == 0 && smallExponent(n.Args[1]) != 0:
			return c.symbols.times(n.With(n.Args[0].Args[0], halved(n.Args[1])))
		case n.Op == expr.Sum:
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
	return expr.Int(smallExponent(exponent) / 2)
}

// unroll writes a sum out if each member in it has been given a value.
func (c *special) unroll(sum *expr.Expr) *expr.Expr {
	var all []*expr.Expr
	for i, complete := int64(1), sum.Args[1].IsInt(1); complete; i++ {
		members := 0
		all = append(all, sum.Args[0].Rewrite(func(n *expr.Expr) *expr.Expr {
			if n.Op != expr.Member {
				return n
			}
			members++
			value := c.values[fmt.Sprintf("%s_{%d}", n.Name, i)]
			if value == nil {
				complete = false
				return n
			}
			return value
		}))
		if complete = complete && members > 0; complete && sum.Args[2].IsInt(i) {
			return expr.Plus(all...)
		}
	}
	return sum
}
