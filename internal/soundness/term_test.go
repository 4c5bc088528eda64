package soundness

import (
	"fmt"
	"slices"
	"strings"
)

// A size is the letter of a size in the note, or '1'.
type size byte

type shape struct{ rows, cols size }

var scalar = shape{'1', '1'}

func (s shape) transposed() shape { return shape{s.cols, s.rows} }

type op uint8

const (
	opSymbol op = iota // name, with an index if it is a member of a family
	opWhole            // n
	opScale            // 10ⁿ
	opSize             // the size called name, as a number
	opIdentity
	opAdd
	opSub
	opMul
	opDiv
	opSquare
	opTranspose
	opInverse
	opTrace
	opDet
	opNorm // squared
	opSum  // over index, from 1 to N
)

// A term is an expression that is well shaped by construction.
type term struct {
	op op
	shape
	args        []*term
	name, index string
	n           int
}

func apply(o op, s shape, args ...*term) *term { return &term{op: o, shape: s, args: args} }

func whole(n int) *term     { return &term{op: opWhole, shape: scalar, n: n} }
func scale(n int) *term     { return &term{op: opScale, shape: scalar, n: n} }
func count(s size) *term    { return &term{op: opSize, shape: scalar, name: string(rune(s))} }
func add(a, b *term) *term  { return apply(opAdd, a.shape, a, b) }
func sub(a, b *term) *term  { return apply(opSub, a.shape, a, b) }
func div(a, b *term) *term  { return apply(opDiv, a.shape, a, b) }
func square(a *term) *term  { return apply(opSquare, a.shape, a) }
func inverse(a *term) *term { return apply(opInverse, a.shape, a) }
func norm(a *term) *term    { return apply(opNorm, scalar, a) }
func trace(a *term) *term   { return ofMatrix(opTrace, scalar, a) }
func det(a *term) *term     { return ofMatrix(opDet, scalar, a) }
func tp(a *term) *term      { return ofMatrix(opTranspose, a.transposed(), a) }

// ofMatrix leaves out an operation that nobody would write on a plain number.
func ofMatrix(o op, s shape, a *term) *term {
	if a.shape == scalar && a.op != opMul {
		return a
	}
	return apply(o, s, a)
}

func identity(s size) *term {
	if s == '1' {
		return whole(1)
	}
	return apply(opIdentity, shape{s, s})
}

func sum(index string, a *term) *term {
	return &term{op: opSum, shape: a.shape, args: []*term{a}, index: index}
}

func mul(a *term, rest ...*term) *term {
	for _, b := range rest {
		s := shape{a.rows, b.cols}
		switch {
		case a.shape == scalar:
			s = b.shape
		case b.shape == scalar:
			s = a.shape
		case a.cols != b.rows:
			panic(fmt.Sprintf("the shapes of %s and %s do not fit", a, b))
		}
		a = apply(opMul, s, a, b)
	}
	return a
}

// nodes lists t and everything below it.
func (t *term) nodes() []*term {
	all := []*term{t}
	for _, a := range t.args {
		all = append(all, a.nodes()...)
	}
	return all
}

// edited returns t with edit applied to its node at this place of t.nodes().
func (t *term) edited(place int, edit func(*term) *term) *term {
	if place == 0 {
		return edit(t)
	}
	c := *t
	c.args = slices.Clone(t.args)
	for i, a := range t.args {
		below := len(a.nodes())
		if place <= below {
			c.args[i] = a.edited(place-1, edit)
			break
		}
		place -= below
	}
	return &c
}

// String returns t as LaTeX.
func (t *term) String() string {
	arg := func(i int, loose ...op) string {
		if slices.Contains(loose, t.args[i].op) {
			return "(" + t.args[i].String() + ")"
		}
		return t.args[i].String()
	}
	base := func() string {
		return arg(0, opScale, opAdd, opSub, opMul, opDiv, opSquare, opTranspose, opInverse, opTrace, opDet, opNorm, opSum)
	}
	switch t.op {
	case opWhole:
		return fmt.Sprint(t.n)
	case opScale:
		return fmt.Sprintf("10^{%d}", t.n)
	case opIdentity:
		return fmt.Sprintf("I_%c", t.rows)
	case opAdd:
		return arg(0, opSum) + " + " + arg(1, opSum)
	case opSub:
		return arg(0, opSum) + " - " + arg(1, opAdd, opSub, opSum)
	case opMul:
		left, right := t.factor(0), t.factor(1)
		if strings.ContainsAny(right[:1], "0123456789") {
			return left + ` \cdot ` + right
		}
		return left + " " + right
	case opDiv:
		return `\frac{` + arg(0) + "}{" + arg(1) + "}"
	case opSquare:
		return base() + "^2"
	case opTranspose:
		return base() + `^\top`
	case opInverse:
		return base() + "^{-1}"
	case opTrace:
		return `\operatorname{tr}(` + arg(0) + ")"
	case opDet:
		return `\det(` + arg(0) + ")"
	case opNorm:
		return `\lVert ` + arg(0) + ` \rVert^2`
	case opSum:
		return `\sum_{` + t.index + "=1}^N " + arg(0, opAdd, opSub)
	}
	if t.index != "" {
		return t.name + "_" + t.index
	}
	return t.name
}

// factor prints one factor of a product. An inner product that scales something keeps its brackets.
func (t *term) factor(i int) string {
	a := t.args[i]
	scales := a.op == opMul && a.shape == scalar && a.args[0].shape != scalar
	if scales || a.op == opAdd || a.op == opSub || a.op == opSum {
		return "(" + a.String() + ")"
	}
	return a.String()
}
