package numeric

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
)

func compare(a, b number) int { return a.sub(b).sign() }

// entrywise holds the functions of one number that the lexicon builds the others from.
var entrywise = map[expr.Func]func(number) number{
	expr.Log: number.log, expr.Exp: number.exp, expr.Abs: number.abs, expr.Sqrt: number.sqrt, expr.Gamma: number.gamma, expr.Sin: number.sin, expr.Cos: number.cos,
	expr.Conjugate: number.conj, expr.RealPart: number.re, expr.ImaginaryPart: number.im, expr.Imaginary: number.timesI, "floor": number.floor,
	expr.Sign: func(a number) number { return a.like(float64(a.sign())) },
}

// ofEachEntry holds those of them that have no other meaning for a matrix.
var ofEachEntry = []expr.Func{expr.Conjugate, expr.RealPart, expr.ImaginaryPart, expr.Imaginary, expr.Sign}

// formulas holds each formula of the lexicon, in the symbols of slots.
var slots, formulas = []*expr.Expr{expr.Name("#1"), expr.Name("#2")}, map[expr.Func]*expr.Expr{}

func init() {
	for _, b := range lexicon.Builtins {
		if b.Formula != nil {
			formulas[b.Func] = b.Formula(slots[:b.Arity]...)
		}
	}
}

// byLexicon computes a function entry by entry, from its row.
func (in *Instance) byLexicon(b *lexicon.Builtin, args []Matrix) Matrix {
	if b.Float != nil {
		return in.each(args[0], func(a number) number { return finite(b.Float(a.float())) })
	}
	at := func(values ...number) number {
		depth := len(in.bound)
		defer func() { in.bound = in.bound[:depth] }()
		for i, a := range values {
			in.bound = append(in.bound, binding{slots[i].Name, in.scalarOf(a)})
		}
		return in.Eval(formulas[b.Func]).scalar()
	}
	if len(args) == 1 {
		return in.each(args[0], func(a number) number { return at(a) })
	}
	return args[0].zip(args[1], func(a, b number) number { return at(a, b) })
}

// pairwise holds the functions of two numbers.
var pairwise = map[expr.Func]func(a, b number) number{
	expr.Hadamard: number.mul,
	expr.Larger:   func(a, b number) number { return slices.MaxFunc([]number{a, b}, compare) },
	expr.Smaller:  func(a, b number) number { return slices.MinFunc([]number{a, b}, compare) },
}

func (in *Instance) apply(e *expr.Expr) Matrix {
	if e.Func == expr.Indicator {
		if in.occurs(e.Args[0]) {
			return in.scalarOf(in.constant(1))
		}
		return in.scalarOf(in.constant(0))
	}
	if b := lexicon.BuiltinOf(e.Func); b != nil && (b.Formula != nil || b.Float != nil) {
		return in.byLexicon(b, in.evalAll(e.Args))
	}
	if e.Func == expr.Differential {
		return in.differential(e.Args[0])
	}
	m := in.Eval(e.Args[0])
	if f := pairwise[e.Func]; f != nil {
		other := in.Eval(e.Args[1])
		if other.isScalar() {
			other = m.each(func(number) number { return other.data[0] })
		} else if m.isScalar() && e.Func != expr.Hadamard {
			m = other.each(func(number) number { return m.data[0] })
		}
		return m.zip(other, f)
	}
	if f := entrywise[e.Func]; f != nil && (m.rows == 1 || m.cols == 1 || slices.Contains(ofEachEntry, e.Func)) {
		return in.each(m, f)
	}
	switch e.Func {
	case expr.Exp:
		var power mat.Dense
		if m.square(); m.magnitude() > 20 {
			panic(errUndefined)
		}
		power.Exp(m.Dense())
		in.work += 20 * len(m.data)
		return fromDense(&power)
	case expr.Sqrt:
		return m.power(in.constant(0.5))
	case expr.Trace:
		return in.scalarOf(m.diagonal().total())
	case expr.Det:
		in.work += len(m.data) * m.rows
		return in.scalarOf(m.det())
	case expr.Norm:
		return in.scalarOf(in.norm(m, e.Args[1:]))
	case expr.DualNorm:
		return in.scalarOf(in.dualNorm(m))
	case expr.LargestEigenvalue, expr.SmallestEigenvalue, expr.LargestSingular, expr.SmallestSingular:
		return in.scalarOf(in.extreme(m, e.Func))
	case expr.Rank:
		_, pivots, _ := m.eliminate(m.cols)
		return in.scalarOf(in.constant(float64(len(pivots))))
	case expr.LogSumExp:
		if m.cols == 1 && !expr.ShapeOf(e.Args[0], in.problem.Symbols).IsScalar() {
			return in.scalarOf(m.each(number.exp).total().log())
		}
	case expr.Inner:
		return in.scalarOf(m.zip(in.Eval(e.Args[1]).each(number.conj), number.mul).total())
	case expr.Diag:
		return in.diag(e, m)
	case expr.Kronecker:
		n := in.Eval(e.Args[1])
		if len(m.data)*len(n.data) > maxWork {
			panic(ErrWork)
		}
		return tabulate(m.rows*n.rows, m.cols*n.cols, func(i, j int) number { return m.at(i/n.rows, j/n.cols).mul(n.at(i%n.rows, j%n.cols)) })
	case expr.Vec:
		return m.transposed().flat()
	case expr.Pinv:
		if t := m.adjoint(); m.rows < m.cols {
			return t.times(m.times(t).inverse())
		} else {
			return t.times(m).inverse().times(t)
		}
	case expr.Cholesky:
		lower, _ := m.cholesky()
		return lower
	case expr.Softmax:
		if m.cols == 1 && !expr.ShapeOf(e, in.problem.Symbols).IsScalar() {
			m = m.each(number.exp)
			return m.scaled(in.constant(1).div(m.total()))
		}
	}
	panic(Unsupported("no value: " + string(e.Func) + " of this argument cannot be evaluated"))
}

func (in *Instance) diag(e *expr.Expr, first Matrix) Matrix {
	blocks := in.evalAll(e.Args)
	if len(blocks) == 1 && first.cols > 1 {
		return first.diagonal()
	} else if len(blocks) == 1 {
		blocks = nil
		for _, a := range first.data {
			blocks = append(blocks, scalarOf(a))
		}
	}
	var cells []Matrix
	for i, row := range blocks {
		for j, col := range blocks {
			if cells = append(cells, row); i != j {
				cells[len(cells)-1] = tabulate(row.rows, col.cols, func(_, _ int) number { return in.constant(0) })
			}
		}
	}
	return join(cells, len(blocks))
}
