package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/world"
)

// Notation has a long tail, and a misread formula is often one edit from a true one. So a mend refutes only where little can
// have been misread: in plain algebra that stands by itself, or where the note has said what every symbol is.

// misreading returns the doubt that a charge rests on a misreading, or nil.
func (c *charge) misreading() fact.Fact {
	if c.step.Claimed || c.isPlain() || c.isAccountedFor() {
		return nil
	}
	guess := fact.Guess("its notation may mean something else")
	if guess.Settle = "given"; c.Ask != world.AsWritten && !c.step.Display || c.route == shapeClash || c.Ask == world.Follows && c.work(c.Problem) <= 3*tiny {
		return likely{guess}
	}
	return aside{guess}
}

// elementary holds the operations that mean the same in every field.
var elementary = []expr.Op{
	expr.None, expr.Num, expr.Sym, expr.Pi, expr.Identity, expr.Zeros, expr.Add, expr.Neg, expr.Mul, expr.Div, expr.Pow, expr.Inverse, expr.Transpose,
	expr.Apply, expr.Member, expr.Block, expr.Sum, expr.Product, expr.Density, expr.Distribution,
}

// isPlain reports whether the two sides differ in elementary operations only, apart from a derivative or a limit of those.
func (t *trial) isPlain() bool {
	if t.Ask != world.AsWritten || t.clash != nil && !t.clash.Certain || !t.step.Display && t.step.Previous == nil && t.work(t.Problem) <= 2*tiny {
		return false
	}
	isOdd := func(side, other *expr.Expr) (odd bool) {
		side.Walk(func(e *expr.Expr) bool {
			switch {
			case slices.Contains(elementary, e.Op), e.Op == expr.Deriv, e.Op == expr.Limit, e.Op == expr.Infinity, e.Op == expr.Call && t.Defines(e.Name):
				return true
			case !other.Any(func(n *expr.Expr) bool { return expr.Equal(n, e) }) || e.Op == expr.Integral:
				odd = true
			}
			return false
		})
		return odd
	}
	return !isOdd(t.Left, t.Right) && !isOdd(t.Right, t.Left)
}

// isAccountedFor reports whether the note has given each symbol a kind, a property or a law, or its place says what it is.
func (t *trial) isAccountedFor() bool {
	names := t.Free()
	return (len(names) > 0 || len(t.Definitions) > 0) && !slices.ContainsFunc(names, func(name string) bool {
		d, _ := t.View.Declared(name)
		said := d.Kind != expr.AnyKind || d.Traits&^expr.Arbitrary != 0 || d.Qualities.Has(lexicon.Random|lexicon.Fixed)
		return t.isUnknownFunction(name) || !said && !t.isPlaced(name)
	})
}
