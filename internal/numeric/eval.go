package numeric

import (
	"fmt"
	"math"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// Eval returns the value of a typed, unfolded expression.
func (in *Instance) Eval(e *expr.Expr) Matrix {
	if in.unfinished++; in.unfinished > maxUnfinished {
		panic(errEndless)
	}
	m := in.eval(e)
	in.unfinished--
	if in.work += len(m.data); in.careful {
		in.work += (carefulCost - 1) * len(m.data)
		in.rough = in.rough || m.data[0].isRough()
	}
	if in.work > in.allowed && in.Style != supplied {
		panic(ErrWork)
	}
	return m
}

func (in *Instance) evalAll(exprs []*expr.Expr) []Matrix {
	values := make([]Matrix, len(exprs))
	for i, e := range exprs {
		values[i] = in.Eval(e)
	}
	return values
}

func (in *Instance) integer(e *expr.Expr) int {
	n, ok := in.Eval(e).scalar().whole()
	if !ok && math.Abs(in.Eval(e).scalar().float()) >= 1e9 {
		panic(errLong)
	} else if !ok {
		panic(errUndefined)
	}
	return n
}

var errLong = Unsupported(fmt.Sprintf("limit: a size or a sum is longer than %d", maxCount))

// longest bounds a size or a sum. Values that a caller supplies are real data, and set their own cost.
func (in *Instance) longest() int {
	if in.Style == supplied {
		return math.MaxInt32
	}
	return maxCount
}

// count evaluates a size.
func (in *Instance) count(e *expr.Expr) int {
	// Shape inference does not look inside sizes, so the I of ℝ^I has none of its own.
	if e == nil {
		panic(errShapes)
	}
	if e.IsInt(1) {
		return 1
	}
	n := in.integer(e)
	if n > in.longest() {
		panic(errLong)
	}
	if n < 1 {
		panic(errUndefined)
	}
	return n
}

func (in *Instance) leafOf(e *expr.Expr) leaf {
	l := leaf{name: e.Name, count: len(e.Args)}
	if l.count > len(l.indices) {
		panic(Unsupported("notation not understood: more than three indices"))
	}
	for i, index := range e.Args {
		l.indices[i] = in.integer(index)
	}
	return l
}

func (in *Instance) eval(e *expr.Expr) Matrix {
	switch e.Op {
	case expr.Num:
		n := in.rational(e.Value)
		if e.Decimals > 6 || e.Value.Num().BitLen() > 24 {
			in.peak = max(in.peak, 1e8)
		}
		return in.scalarOf(n)
	case expr.Sym:
		for i := len(in.bound) - 1; i >= 0; i-- {
			if in.bound[i].name == e.Name {
				return in.bound[i].value
			}
		}
		return in.value(leaf{name: e.Name})
	case expr.Member:
		return in.value(in.leafOf(e))
	case expr.Call:
		args := make([]Matrix, 0, 3)
		for _, a := range e.Args {
			args = append(args, in.Eval(a))
		}
		return in.unknownFunction(e.Name, args)
	case expr.Pi:
		if in.careful {
			return scalarOf(number{w: widePi})
		}
		return in.scalarOf(number{f: math.Pi})
	case expr.Identity:
		return identity(in.count(e.Shape.Rows), in.constant(1))
	case expr.Zeros, expr.Ones:
		entry := in.constant(0)
		if e.Op == expr.Ones {
			entry = in.constant(1)
		}
		return in.tabulate(in.count(e.Shape.Rows), in.count(e.Shape.Cols), func(_, _ int) number { return entry })
	case expr.Add:
		sum := in.term(e.Args[0])
		for _, a := range e.Args[1:] {
			sum = in.plus(sum, in.term(a))
		}
		return sum
	case expr.Neg:
		return in.each(in.Eval(e.Args[0]), number.neg)
	case expr.Mul:
		product := in.Eval(e.Args[0])
		for _, a := range e.Args[1:] {
			factor := in.Eval(a)
			in.work += len(product.data) * factor.cols / 4
			product = in.times(product, factor)
		}
		return product
	case expr.Div:
		above, below := in.Eval(e.Args[0]), in.divisor(e.Args[1]).scalar()
		if above.isScalar() {
			return in.scalarOf(above.data[0].div(below))
		}
		return in.each(above, func(a number) number { return a.div(below) })
	case expr.Pow:
		power, exponent := in.Eval(e.Args[0]), in.Eval(e.Args[1]).scalar()
		if power.isScalar() {
			power = in.scalarOf(power.data[0].pow(exponent))
		} else {
			power = power.power(exponent)
		}
		if e.Args[1].IsInt(0) && in.Eval(e.Args[0]).magnitude() == 0 {
			// Those who write 0⁰ mean 0 as often as 1.
			panic(errUndefined)
		}
		if e.Args[0].Op == expr.Num && e.Args[0].IsInt(10) {
			in.peak = max(in.peak, power.magnitude(), 1/max(power.magnitude(), 1e-30))
		}
		return power
	case expr.Inverse:
		m := in.divisor(e.Args[0])
		in.work += len(m.data) * m.rows
		return m.inverse()
	case expr.Transpose:
		m := in.Eval(e.Args[0])
		if m.rows == 1 || m.cols == 1 {
			return m.transposed()
		}
		return in.tabulate(m.cols, m.rows, func(i, j int) number { return m.at(j, i) })
	case expr.Apply:
		return in.apply(e)
	case expr.Entry:
		return in.entryOf(e)
	case expr.Block:
		return join(in.evalAll(e.Args), e.Cols)
	case expr.Cases:
		for pair := range slices.Chunk(e.Args, 2) {
			if pair[1].Op == expr.None || in.occurs(pair[1]) {
				return in.Eval(pair[0])
			}
		}
		panic(errUndefined)
	case expr.Sum, expr.Product, expr.Build:
		return in.iterate(e)
	case expr.Deriv:
		return in.derivative(e)
	case expr.Integral:
		return in.integral(e)
	case expr.Prob:
		return in.probability(e)
	case expr.Average:
		return in.average(e)
	case expr.Where:
		return in.at(e.Var, in.Eval(e.Args[1]), e.Args[0])
	case expr.Limit:
		return in.limit(e)
	case expr.Min, expr.Max, expr.ArgMin, expr.ArgMax:
		return in.optimum(expr.OptimumOf(e))
	}
	panic(noValue(e))
}

func noValue(e *expr.Expr) Unsupported {
	return Unsupported("no value: " + expr.Unicode(e) + " cannot be evaluated here")
}

// Valueless returns why e has no value on any instance, where its form shows that, or nil.
func Valueless(e *expr.Expr) error {
	switch e.Op {
	case expr.Tuple, expr.Dots, expr.Given, expr.Size, expr.Space, expr.Interval, expr.Set:
		return noValue(e)
	case expr.Add, expr.Neg, expr.Mul, expr.Div, expr.Pow, expr.Inverse, expr.Transpose, expr.Call, expr.Block, expr.Apply:
		for _, a := range e.Args {
			if err := Valueless(a); err != nil {
				return err
			}
		}
	}
	return nil
}

func (in *Instance) term(e *expr.Expr) Matrix {
	m := in.Eval(e)
	if size := m.magnitude(); size > in.peak {
		in.peak = size
	}
	return m
}

// divisor evaluates what is divided by, and rejects the draw if it may be a zero that rounding has hidden.
func (in *Instance) divisor(e *expr.Expr) Matrix {
	outer := in.peak
	in.peak = 0
	m := in.Eval(e)
	if e.Op == expr.Add && !m.isExact() && m.magnitude() < in.peak*in.tolerance(m, m).floor {
		panic(errUndefined)
	}
	in.peak = max(in.peak, outer)
	return m
}

var relations = map[string]claim.Relation{"=": claim.Equal, `\neq`: claim.NotEqual, "<": claim.Less, `\le`: claim.LessEq, ">": claim.Less, `\ge`: claim.LessEq}

func (in *Instance) occurs(event *expr.Expr) bool {
	if event.Op != expr.Event {
		panic(Unsupported("notation not understood: the condition " + expr.Unicode(event)))
	}
	h := conditionOf(event)
	return in.Relate(in.Eval(h.Left), in.Eval(h.Right), h.Relation) == Yes
}

// conditionOf returns an Event with its lesser side first.
func conditionOf(event *expr.Expr) claim.Hypothesis {
	h := claim.Hypothesis{Left: event.Args[0], Right: event.Args[1], Relation: relations[event.Name]}
	if event.Name == ">" || event.Name == `\ge` {
		h.Left, h.Right = h.Right, h.Left
	}
	return h
}

func (in *Instance) entryOf(e *expr.Expr) Matrix {
	m := in.Eval(e.Args[0])
	if len(e.Args) == 2 {
		m = m.flat()
	}
	first, count := [2]int{}, [2]int{m.rows, m.cols}
	for i, index := range e.Args[1:] {
		if index.Op == expr.None {
			continue
		}
		if first[i] = in.integer(index) - 1; first[i] < 0 || first[i] >= count[i] {
			panic(errUndefined)
		}
		count[i] = 1
	}
	return in.tabulate(count[0], count[1], func(i, j int) number { return m.at(first[0]+i, first[1]+j) })
}

// at evaluates e with v set to value.
func (in *Instance) at(v *expr.Expr, value Matrix, e *expr.Expr) (result Matrix) {
	in.setting(v, value, func() { result = in.Eval(e) })
	return result
}

// setting runs f with v, a symbol, a member of a family or an entry of either, set to value.
func (in *Instance) setting(v *expr.Expr, value Matrix, f func()) {
	switch v.Op {
	case expr.Sym:
		in.bound = append(in.bound, binding{v.Name, value})
		defer func() { in.bound = in.bound[:len(in.bound)-1] }()
	case expr.Member:
		l := in.leafOf(v)
		outer := in.value(l)
		defer in.leaves.set(l, outer)
		in.leaves.set(l, value)
	case expr.Entry:
		whole, index := in.Eval(v.Args[0]), 0
		for _, a := range v.Args[1:] {
			index = index*whole.cols + in.integer(a) - 1
		}
		change := value.scalar().sub(in.Eval(v).scalar())
		in.setting(v.Args[0], in.nudged(whole, index, change), f)
		return
	default:
		panic(Unsupported("notation not understood: " + expr.Unicode(v) + " as a variable"))
	}
	f()
}

func (in *Instance) iterate(e *expr.Expr) Matrix {
	if e.Var.Op == expr.Tuple && in.problem.Model.Table != nil {
		return in.overValues(e)
	}
	if e.Args[1].Op == expr.None {
		panic(Unsupported("range of a sum: the note does not give the values of " + expr.Unicode(e.Var)))
	}
	term := func(i int) Matrix { return in.at(e.Var, in.scalarOf(in.constant(float64(i))), e.Args[0]) }
	first := in.integer(e.Args[1])
	if e.Args[2].Op == expr.Infinity && e.Op == expr.Sum {
		return in.series(first, term)
	}
	last := in.integer(e.Args[2])
	if last-first >= in.longest() {
		panic(errLong)
	}
	if last < first {
		shape := expr.ShapeOf(e, in.problem.Symbols)
		if last < first-1 || e.Op == expr.Build {
			panic(errUndefined)
		} else if e.Op == expr.Product {
			return identity(in.count(shape.Rows), in.constant(1))
		}
		return in.Eval(&expr.Expr{Op: expr.Zeros, Shape: shape})
	}
	result := term(first)
	for i := first + 1; i <= last; i++ {
		switch next := term(i); e.Op {
		case expr.Sum:
			in.peak, result = max(in.peak, next.magnitude()), in.plus(result, next)
		case expr.Product:
			result = in.times(result, next)
		default:
			result = join([]Matrix{result, next}, 1)
		}
	}
	return result
}

// series sums until the terms no longer count, and rejects the draw if they go on counting.
func (in *Instance) series(first int, term func(int) Matrix) Matrix {
	const quiet, longest = 4, 120
	sum := term(first).each(number.roughened)
	var last, before float64
	for i, idle := first+1, 0; i < first+longest; i++ {
		next := term(i)
		last, before = next.magnitude(), last
		in.peak, sum = max(in.peak, next.magnitude()), in.plus(sum, next)
		if idle++; next.magnitude() > 1e-13*sum.magnitude() {
			idle = 0
		}
		if idle == quiet {
			return sum
		}
	}
	in.slow = in.slow || last < before
	panic(errUndefined)
}
