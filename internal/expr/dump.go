package expr

import (
	"strconv"
	"strings"
)

var opNames = [...]string{
	None: "_", Pi: "pi", Infinity: "inf", Identity: "I", Zeros: "zeros", Ones: "ones", Const: "const",
	Add: "add", Neg: "neg", Mul: "mul", Div: "div", Pow: "pow", Inverse: "inv", Transpose: "T",
	Call: "call", Member: "member", Entry: "entry", Block: "block", Build: "build", Cases: "cases",
	Sum: "sum", Product: "prod", Integral: "int", Deriv: "deriv", Limit: "lim", Where: "where",
	Min: "minimum", Max: "maximum", ArgMin: "argmin", ArgMax: "argmax",
	Prob: "prob", Expect: "E", Variance: "var", Covariance: "cov", Divergence: "kl", Entropy: "entropy",
	Distribution: "dist", Density: "density", Average: "average", Event: "event",
	Tuple: "tuple", Dots: "...", Given: "given", Size: "size", Space: "space", Interval: "interval", Set: "set",
}

// String dumps how e was read: AB^{-1}c is (mul A (inv B) c). Equal trees have equal dumps.
func (e *Expr) String() string {
	var b strings.Builder
	e.dump(&b)
	return b.String()
}

func (e *Expr) dump(b *strings.Builder) {
	switch {
	case e == nil:
		b.WriteString("?")
	case e.Op == Num:
		b.WriteString(e.Value.RatString())
	case e.Op == Sym:
		b.WriteString(e.Name)
	case len(e.Args) == 0 && e.Name == "" && e.Op != Tuple:
		b.WriteString(opNames[e.Op])
	default:
		b.WriteString("(" + opNames[e.Op] + string(e.Func))
		if e.Name != "" {
			b.WriteString(" " + e.Name)
		}
		if e.Op == Block {
			b.WriteString(strconv.Itoa(e.Cols))
		}
		if e.Var != nil {
			b.WriteByte(' ')
			e.Var.dump(b)
		}
		for _, a := range e.Args {
			b.WriteByte(' ')
			a.dump(b)
		}
		b.WriteByte(')')
	}
}
