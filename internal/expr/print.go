package expr

import (
	"math/big"
	"slices"
	"strings"
)

// A level is how tightly a printed form holds together.
type level uint8

const (
	loosest level = iota // a sum of terms
	open                 // runs on to the end of its term: Σ, ∫, a minus sign
	product
	scriptable // may stand in a product, but needs brackets to take a script
	atomic
)

type printer struct{ style }

// at prints e, in brackets if it is looser than least.
func (p printer) at(e *Expr, least level) string {
	text, own := p.print(e)
	if own < least {
		return p.bracket("(", text, ")")
	}
	return text
}

func (p printer) all(exprs []*Expr) string {
	var parts []string
	for _, e := range exprs {
		if e.Op != None {
			parts = append(parts, p.at(e, loosest))
		}
	}
	return strings.Join(parts, ", ")
}

func (p printer) called(name string, args ...*Expr) string {
	return name + p.bracket("(", p.all(args), ")")
}

// given prints of | given.
func (p printer) given(of []*Expr, given *Expr) string {
	if len(given.Args) == 0 {
		return p.all(of)
	}
	return p.all(of) + " " + p.command(`\mid`) + " " + p.all(given.Args)
}

var constants = map[Op]string{Pi: `\pi`, Infinity: `\infty`, Dots: `\dots`, None: ":", Zeros: "0", Ones: `\mathbf{1}`, Const: `\text{const}`}

func (p printer) print(e *Expr) (string, level) {
	if text, ok := constants[e.Op]; ok {
		if e.Spelling != "" && p.stack != nil {
			return e.Spelling, atomic
		}
		return p.command(text), atomic
	}
	switch e.Op {
	case Num:
		return p.number(e)
	case Sym:
		return p.name(e), atomic
	case Identity:
		return p.name(&Expr{Name: "I", Spelling: e.Spelling}), atomic
	case Add:
		return p.sum(e), loosest
	case Neg:
		if a := e.Args[0]; a.Op == Div {
			return p.command("-") + p.term(a), open
		}
		return p.command("-") + p.at(e.Args[0], product-level(opensLast(e.Args[0]))), open
	case Mul:
		return p.product(e), product - level(opensLast(e))
	case Div:
		return p.fraction(e.Args[0], e.Args[1])
	case Pow:
		return p.sup(p.at(e.Args[0], atomic), p.exponent(e.Args[1])), scriptable
	case Inverse:
		return p.sup(p.at(e.Args[0], atomic), "-1"), scriptable
	case Transpose:
		return p.sup(p.at(e.Args[0], atomic), p.command(`\top`)), scriptable
	case Apply:
		return p.applied(e)
	case Call:
		return p.called(p.name(e), e.Args...), scriptable
	case Member:
		if e.Raised {
			return p.sup(p.name(e), "("+p.all(e.Args)+")"), atomic
		}
		return p.sub(p.name(e), p.all(e.Args)), atomic
	case Entry:
		indices := p.at(e.Args[1], loosest)
		if len(e.Args) > 2 {
			indices += "," + p.at(e.Args[2], loosest)
		}
		return p.sub(p.bracket("[", p.at(e.Args[0], loosest), "]"), indices), atomic
	case Block, Cases:
		return p.grid(e), atomic
	case Event:
		return p.event(e), loosest
	case Size:
		return p.at(e.Args[0], product) + " " + p.command(`\times`) + " " + p.at(e.Args[1], product), loosest
	case Given:
		return p.given(e.Args[0].Args, e.Args[1]), loosest
	case Tuple, Set, Interval, Space:
		return p.all(e.Args), loosest
	}
	if e.Var != nil {
		return p.binder(e)
	}
	return p.chance(e), scriptable
}

// opensLast is 1 if e ends in a form that would swallow a later factor.
func opensLast(e *Expr) int {
	if e.Op == Mul {
		e = e.Args[len(e.Args)-1]
	}
	if e.Var != nil && e.Op != Build {
		return 1
	}
	return 0
}

func (p printer) number(e *Expr) (string, level) {
	switch {
	case e.Value.Sign() < 0:
		positive := *e
		positive.Value = new(big.Rat).Neg(e.Value)
		return p.print(New(Neg, &positive))
	case e.Value.IsInt() || e.Decimals > 0:
		return e.Value.FloatString(e.Decimals), atomic
	}
	return p.fraction(Rat(new(big.Rat).SetInt(e.Value.Num())), Rat(new(big.Rat).SetInt(e.Value.Denom())))
}

func (p printer) fraction(above, below *Expr) (string, level) {
	switch {
	case p.stack != nil:
		return p.stack(`\frac`, p.at(above, loosest), p.at(below, loosest)), scriptable
	case above.IsInt(1) && below.IsInt(2):
		return "½", scriptable
	}
	return p.at(above, product) + "/" + p.at(below, scriptable), open
}

func (p printer) exponent(e *Expr) string {
	if e.Op == Neg {
		return "-" + p.at(e.Args[0], open)
	}
	return p.at(e, loosest)
}

func (p printer) sum(e *Expr) string {
	var b strings.Builder
	for i, term := range e.Args {
		switch {
		case term.Op == Neg && i > 0:
			b.WriteString(" " + p.command("-") + " " + p.term(term.Args[0]))
		case term.Op == Neg:
			b.WriteString(p.command("-") + p.term(term.Args[0]))
		case i > 0:
			b.WriteString(" + " + p.term(term))
		default:
			b.WriteString(p.term(term))
		}
	}
	return b.String()
}

func (p printer) term(e *Expr) string {
	if e.Op == Neg || e.Op == Num && e.Value.Sign() < 0 {
		return p.at(e, product)
	}
	return p.at(e, open)
}

func (p printer) product(e *Expr) string {
	var b strings.Builder
	for i, f := range e.Args {
		least := scriptable
		if i == len(e.Args)-1 && opensLast(f) == 1 && f.Op != Mul {
			least = open
		}
		text := p.at(f, least)
		switch {
		case i > 0 && text != "" && '0' <= text[0] && text[0] <= '9':
			b.WriteString(" " + p.command(`\cdot`) + " ")
		case i > 0 && f.Op == Transpose && f.Args[0].Op == Tuple:
			// The arguments of a transposed call.
		case i > 0:
			b.WriteByte(' ')
		}
		b.WriteString(text)
	}
	return b.String()
}

func (p printer) grid(e *Expr) string {
	kind, cols := "bmatrix", e.Cols
	if e.Op == Cases {
		kind, cols = "cases", 2
	}
	var rows [][]string
	for cells := range slices.Chunk(e.Args, cols) {
		var row []string
		for _, cell := range cells {
			if cell.Op == None {
				row = append(row, p.command(`\text{otherwise}`))
			} else {
				row = append(row, p.at(cell, loosest))
			}
		}
		rows = append(rows, row)
	}
	return p.table(kind, rows)
}

func (p printer) applied(e *Expr) (string, level) {
	arg := func(i int, least level) string { return p.at(e.Args[i], least) }
	switch e.Func {
	case Log:
		if op := e.Args[0].Op; op == Prob || op == Density {
			return p.word("log") + " " + arg(0, scriptable), product
		}
	case Sqrt:
		return p.root(arg(0, loosest)), scriptable
	case Abs, Bars:
		inner := arg(0, loosest)
		if strings.HasPrefix(strings.TrimPrefix(inner, `\left`), "|") {
			// Two bars in a row would open a norm.
			inner = p.bracket("(", inner, ")")
		}
		return p.bracket("|", inner, "|"), atomic
	case Norm:
		text := p.bracket(`\|`, arg(0, loosest), `\|`)
		if len(e.Args) > 1 {
			text = p.sub(text, arg(1, loosest))
		}
		return text, atomic
	case DualNorm:
		return p.sub(p.bracket(`\|`, arg(0, loosest), `\|`), "*"), atomic
	case LargestEigenvalue, SmallestEigenvalue, LargestSingular, SmallestSingular:
		return p.called(p.sub(p.command(extremes[e.Func][0]), p.word(extremes[e.Func][1])), e.Args...), scriptable
	case Imaginary:
		if e.Args[0].IsInt(1) {
			return "i", atomic
		}
		return "i " + arg(0, scriptable), product
	case Conjugate:
		if e.Args[0].Op == Transpose {
			return p.sup(p.at(e.Args[0].Args[0], atomic), "H"), scriptable
		}
	case Inner:
		return p.bracket(`\langle`, p.all(e.Args), `\rangle`), atomic
	case Kronecker, Hadamard:
		return arg(0, scriptable) + " " + p.command(map[Func]string{Kronecker: `\otimes`, Hadamard: `\odot`}[e.Func]) + " " + arg(1, scriptable), loosest
	case Factorial:
		return arg(0, atomic) + "!", scriptable
	case Pinv:
		return p.sup(arg(0, atomic), p.command(`\dagger`)), scriptable
	case Gamma:
		return p.called(p.command(`\Gamma`), e.Args...), scriptable
	case Beta:
		return p.called("B", e.Args...), scriptable
	case Binomial:
		if p.stack != nil {
			return p.stack(`\binom`, arg(0, loosest), arg(1, loosest)), scriptable
		}
	}
	return p.called(p.word(string(e.Func)), e.Args...), scriptable
}

var extremes = map[Func][2]string{
	LargestEigenvalue: {`\lambda`, "max"}, SmallestEigenvalue: {`\lambda`, "min"}, LargestSingular: {`\sigma`, "max"}, SmallestSingular: {`\sigma`, "min"},
}

var binders = map[Op]string{Sum: `\sum`, Product: `\prod`, Integral: `\int`, Limit: "lim", Min: "min", Max: "max", ArgMin: "argmin", ArgMax: "argmax"}

func (p printer) binder(e *Expr) (string, level) {
	v, body := p.at(e.Var, loosest), p.term(e.Args[0])
	arg := func(i int) string { return p.at(e.Args[i], loosest) }
	switch e.Op {
	case Sum, Product:
		if e.Args[1].Op == None {
			return p.sub(p.command(binders[e.Op]), v) + " " + body, open
		}
		return p.sup(p.sub(p.command(binders[e.Op]), v+"="+arg(1)), arg(2)) + " " + body, open
	case Integral:
		sign := p.command(binders[e.Op])
		if e.Args[1].Op != None {
			sign = p.sup(p.sub(sign, arg(1)), arg(2))
		}
		return sign + " " + body + p.command(`\,`) + "d" + v, open
	case Deriv:
		call, primes := e.Args[0], "'"
		for call.Op == Deriv && Equal(call.Var, e.Var) {
			call, primes = call.Args[0], primes+"'"
		}
		if call.Op == Call && Equal(call.Args[0], e.Var) && !Equal(e.Var, e.Args[1]) {
			return p.called(p.name(call)+primes, append([]*Expr{e.Args[1]}, call.Args[1:]...)...), scriptable
		}
		text := p.sub(p.command(`\nabla`), v) + " " + body
		if !Equal(e.Var, e.Args[1]) {
			return p.sub(p.bracket("[", text, "]"), v+"="+arg(1)), atomic
		}
		return text, open
	case Where:
		return p.sub(p.bracket("[", arg(0), "]"), v+"="+arg(1)), atomic
	case Build:
		return p.sup(p.sub(p.bracket("[", arg(0), "]"), v+"="+arg(1)), arg(2)), scriptable
	case Min, Max, ArgMin, ArgMax:
		o := OptimumOf(e)
		if body = p.term(o.Objective); o.Set != "" {
			v += " " + p.command(`\in`) + " " + p.name(Name(o.Set))
		} else if o.First != nil {
			v = arg(1) + " " + p.command(`\le`) + " " + v + " " + p.command(`\le`) + " " + arg(2)
		}
		if len(o.Constraints) > 0 {
			v += ": " + p.all(o.Constraints)
		}
	case Limit:
		v += " " + p.command(`\to`) + " " + arg(1)
	case Average:
		return p.sub(p.command(`\mathbb{E}`), v) + p.bracket("[", arg(0), "]"), open
	}
	return p.sub(p.word(binders[e.Op]), v) + " " + body, open
}

func (p printer) chance(e *Expr) string {
	switch e.Op {
	case Prob:
		return p.name(e) + p.bracket("(", p.given(e.Args[0].Args, e.Args[1]), ")")
	case Expect:
		sign := p.command(`\mathbb{E}`)
		if e.Args[2].Op != None {
			sign = p.sub(sign, p.at(e.Args[2], loosest))
		}
		return sign + p.bracket("[", p.given(e.Args[:1], e.Args[1]), "]")
	case Variance:
		return p.word("Var") + p.bracket("(", p.given(e.Args[:1], e.Args[1]), ")")
	case Covariance:
		return p.word("Cov") + p.bracket("(", p.given(e.Args[:2], e.Args[2]), ")")
	case Divergence:
		return p.word("KL") + p.bracket("(", p.at(e.Args[0], loosest)+" "+p.command(`\|`)+" "+p.at(e.Args[1], loosest), ")")
	case Distribution:
		return p.called(p.family(e), e.Args...)
	case Density:
		return p.family(e.Args[1]) + p.bracket("(", p.given(e.Args[:1], e.Args[1]), ")")
	}
	return p.called(p.word("H"), e.Args...)
}

func (p printer) family(e *Expr) string {
	if e.Name == "normal" {
		return p.command(`\mathcal{N}`)
	}
	return p.word(strings.ToUpper(e.Name[:1]) + e.Name[1:])
}
