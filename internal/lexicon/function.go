package lexicon

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mathvet/mathvet/internal/expr"
)

// A Builtin is a function that notes use without defining it.
// One that works entry by entry needs only its row: Formula or Float gives its value, and the prover treats it as opaque.
type Builtin struct {
	expr.Func
	// Spellings are its upright names, in lower case.
	Spellings string
	// Arity is 0 if it takes any number of arguments.
	Arity int
	// OfScalars is set if its arguments are scalars unless something says otherwise.
	OfScalars bool
	// IsAlsoName is set if its spelling, with no argument, is a unit or a label.
	IsAlsoName bool
	// Formula writes it in the evaluator's own functions, which keeps it exact. Float confines it to float64.
	Formula func(args ...*expr.Expr) *expr.Expr
	Float   func(float64) float64
	// Slope writes its derivative. With none, that of its Formula is taken.
	Slope func(x *expr.Expr) *expr.Expr
	// Inverse is what its power −1 means.
	Inverse expr.Func
}

func exp(x *expr.Expr) *expr.Expr     { return expr.Fn(expr.Exp, x) }
func negated(x *expr.Expr) *expr.Expr { return expr.New(expr.Neg, x) }
func over(a, b *expr.Expr) *expr.Expr { return expr.New(expr.Div, a, b) }
func onePlus(x *expr.Expr) *expr.Expr { return expr.Plus(expr.Int(1), x) }

// of returns the function that applies f.
func of(f expr.Func) func(x *expr.Expr) *expr.Expr {
	return func(x *expr.Expr) *expr.Expr { return expr.Fn(f, x) }
}

func reciprocal(x *expr.Expr) *expr.Expr { return over(expr.Int(1), x) }
func oneMinus(x *expr.Expr) *expr.Expr   { return onePlus(negated(x)) }
func arcSlope(x *expr.Expr) *expr.Expr   { return reciprocal(expr.Fn(expr.Sqrt, oneMinus(squared(x)))) }

func erfSlope(x *expr.Expr) *expr.Expr {
	return over(expr.Times(expr.Int(2), exp(negated(squared(x)))), expr.Fn(expr.Sqrt, expr.New(expr.Pi)))
}

func normalDensity(x *expr.Expr) *expr.Expr {
	return over(exp(negated(over(squared(x), expr.Int(2)))), expr.Fn(expr.Sqrt, expr.Times(expr.Int(2), expr.New(expr.Pi))))
}

func unary(f func(x *expr.Expr) *expr.Expr) func(...*expr.Expr) *expr.Expr {
	return func(args ...*expr.Expr) *expr.Expr { return f(args[0]) }
}

func trigamma(x float64) float64 {
	if x <= 0 {
		return math.NaN()
	}
	return mathext.Zeta(2, x)
}

func factorial(x *expr.Expr) *expr.Expr { return expr.Fn(expr.Gamma, onePlus(x)) }

// Builtins is the table. Those with neither Formula nor Float are the evaluator's own.
var Builtins = []Builtin{
	{Func: expr.Log, Spellings: "log ln", Arity: 1, OfScalars: true, Slope: reciprocal},
	{Func: expr.Exp, Spellings: "exp", Arity: 1, OfScalars: true, Slope: exp},
	{Func: expr.Sqrt, Arity: 1, OfScalars: true, Slope: func(x *expr.Expr) *expr.Expr { return reciprocal(expr.Times(expr.Int(2), expr.Fn(expr.Sqrt, x))) }},
	{Func: expr.Gamma, Arity: 1, OfScalars: true, Slope: func(x *expr.Expr) *expr.Expr { return expr.Times(expr.Fn(expr.Gamma, x), expr.Fn(expr.Digamma, x)) }},
	{Func: expr.Sin, Spellings: "sin", Arity: 1, OfScalars: true, Inverse: "arcsin", Slope: of(expr.Cos)},
	{Func: expr.Cos, Spellings: "cos", Arity: 1, OfScalars: true, Inverse: "arccos", Slope: func(x *expr.Expr) *expr.Expr { return negated(expr.Fn(expr.Sin, x)) }},
	{Func: expr.Abs, Spellings: "abs", Arity: 1, Slope: func(x *expr.Expr) *expr.Expr { return over(x, expr.Fn(expr.Abs, x)) }},
	{Func: expr.Sign, Spellings: "sign sgn", Arity: 1},
	{Func: expr.Larger, Spellings: "max", Arity: 2},
	{Func: expr.Smaller, Spellings: "min", Arity: 2},
	{Func: expr.Indicator, Spellings: "indicator", Arity: 1},
	{Func: expr.Det, Spellings: "det", Arity: 1},
	{Func: expr.Trace, Spellings: "tr trace", Arity: 1},
	{Func: expr.Diag, Spellings: "diag"},
	{Func: expr.Vec, Spellings: "vec", Arity: 1},
	{Func: expr.Rank, Spellings: "rank rk", Arity: 1},
	{Func: expr.Cholesky, Spellings: "chol", Arity: 1},
	{Func: expr.Softmax, Spellings: "softmax", Arity: 1},

	{Func: expr.LogSumExp, Spellings: "logsumexp lse", IsAlsoName: true, Arity: 1},
	{Func: expr.Conjugate, Spellings: "conj", Arity: 1},
	{Func: expr.RealPart, Spellings: "re", IsAlsoName: true, Arity: 1},
	{Func: expr.ImaginaryPart, Spellings: "im", IsAlsoName: true, Arity: 1},
	{Func: "floor", Spellings: "floor", Arity: 1, OfScalars: true},
	{Func: "ceil", Spellings: "ceil", Arity: 1, OfScalars: true, Formula: unary(func(x *expr.Expr) *expr.Expr { return negated(expr.Fn("floor", negated(x))) })},
	{Func: "lgamma", Spellings: "lgamma", Arity: 1, OfScalars: true, Formula: unary(func(x *expr.Expr) *expr.Expr { return expr.Fn(expr.Log, expr.Fn(expr.Gamma, x)) })},
	{Func: "cot", Spellings: "cot", Arity: 1, Formula: unary(func(x *expr.Expr) *expr.Expr { return over(expr.Fn(expr.Cos, x), expr.Fn(expr.Sin, x)) })},
	{Func: "sec", Spellings: "sec", Arity: 1, IsAlsoName: true, Formula: unary(func(x *expr.Expr) *expr.Expr { return reciprocal(expr.Fn(expr.Cos, x)) })},
	{Func: "csc", Spellings: "csc cosec", Arity: 1, Formula: unary(func(x *expr.Expr) *expr.Expr { return reciprocal(expr.Fn(expr.Sin, x)) })},
	{Func: "sech", Spellings: "sech", Arity: 1, Formula: unary(func(x *expr.Expr) *expr.Expr { return reciprocal(expr.Fn("cosh", x)) })},
	{Func: "coth", Spellings: "coth", Arity: 1, Formula: unary(func(x *expr.Expr) *expr.Expr { return reciprocal(expr.Fn("tanh", x)) })},
	{Func: "arsinh", Spellings: "arsinh arcsinh asinh", Arity: 1, Formula: unary(func(x *expr.Expr) *expr.Expr {
		return expr.Fn(expr.Log, expr.Plus(x, expr.Fn(expr.Sqrt, onePlus(squared(x)))))
	})},
	{Func: "arcosh", Spellings: "arcosh arccosh acosh", Arity: 1, Formula: unary(func(x *expr.Expr) *expr.Expr {
		return expr.Fn(expr.Log, expr.Plus(x, expr.Fn(expr.Sqrt, expr.Minus(squared(x), expr.Int(1)))))
	})},
	{Func: "probit", Spellings: "probit", Arity: 1, OfScalars: true, Float: func(p float64) float64 { return math.Sqrt2 * math.Erfinv(2*p-1) }, Inverse: expr.NormalCDF},
	{Func: expr.Factorial, Arity: 1, OfScalars: true, Formula: unary(factorial)},
	{Func: expr.Beta, Arity: 2, OfScalars: true, Formula: func(a ...*expr.Expr) *expr.Expr {
		return over(expr.Times(expr.Fn(expr.Gamma, a[0]), expr.Fn(expr.Gamma, a[1])), expr.Fn(expr.Gamma, expr.Plus(a...)))
	}},
	{Func: expr.Binomial, Arity: 2, OfScalars: true, Formula: func(a ...*expr.Expr) *expr.Expr {
		return over(factorial(a[0]), expr.Times(factorial(a[1]), factorial(expr.Minus(a[0], a[1]))))
	}},
	{Func: "tan", Spellings: "tan", Arity: 1, Inverse: "arctan", Formula: unary(func(x *expr.Expr) *expr.Expr { return over(expr.Fn(expr.Sin, x), expr.Fn(expr.Cos, x)) })},
	{Func: "sinh", Spellings: "sinh", Arity: 1, Inverse: "arsinh", Formula: unary(func(x *expr.Expr) *expr.Expr { return over(expr.Minus(exp(x), exp(negated(x))), expr.Int(2)) })},
	{Func: "cosh", Spellings: "cosh", Arity: 1, Inverse: "arcosh", Formula: unary(func(x *expr.Expr) *expr.Expr { return over(expr.Plus(exp(x), exp(negated(x))), expr.Int(2)) })},
	{Func: "tanh", Spellings: "tanh", Arity: 1, Inverse: "artanh", Slope: func(x *expr.Expr) *expr.Expr { return oneMinus(squared(expr.Fn("tanh", x))) }, Formula: unary(func(x *expr.Expr) *expr.Expr {
		return expr.Minus(expr.Int(1), over(expr.Int(2), onePlus(exp(expr.Plus(x, x)))))
	})},
	{Func: "artanh", Spellings: "artanh arctanh atanh", Arity: 1, Formula: unary(func(x *expr.Expr) *expr.Expr {
		return over(expr.Fn(expr.Log, over(onePlus(x), onePlus(negated(x)))), expr.Int(2))
	})},
	{Func: expr.Sigmoid, Spellings: "sigmoid expit", Arity: 1, Inverse: "logit", Slope: func(x *expr.Expr) *expr.Expr {
		return expr.Times(expr.Fn(expr.Sigmoid, x), oneMinus(expr.Fn(expr.Sigmoid, x)))
	}, Formula: unary(func(x *expr.Expr) *expr.Expr { return over(expr.Int(1), onePlus(exp(negated(x)))) })},
	{Func: "logit", Spellings: "logit", Arity: 1, Inverse: expr.Sigmoid, Formula: unary(func(x *expr.Expr) *expr.Expr { return expr.Fn(expr.Log, over(x, onePlus(negated(x)))) })},
	{Func: "softplus", Spellings: "softplus", Arity: 1, Slope: of(expr.Sigmoid), Formula: unary(func(x *expr.Expr) *expr.Expr { return expr.Fn(expr.Log, onePlus(exp(x))) })},
	{Func: "relu", Spellings: "relu", Arity: 1, Formula: unary(func(x *expr.Expr) *expr.Expr { return expr.Fn(expr.Larger, x, expr.Int(0)) })},

	{Func: "arcsin", Spellings: "arcsin asin", Arity: 1, OfScalars: true, Float: math.Asin, Slope: arcSlope},
	{Func: "arccos", Spellings: "arccos acos", Arity: 1, OfScalars: true, Float: math.Acos, Slope: func(x *expr.Expr) *expr.Expr { return negated(arcSlope(x)) }},
	{Func: "arctan", Spellings: "arctan atan", Arity: 1, OfScalars: true, Float: math.Atan, Slope: func(x *expr.Expr) *expr.Expr { return reciprocal(onePlus(squared(x))) }},
	{Func: "erf", Spellings: "erf", Arity: 1, OfScalars: true, Float: math.Erf, Slope: erfSlope},
	{Func: "erfc", Spellings: "erfc", Arity: 1, OfScalars: true, Float: math.Erfc, Slope: func(x *expr.Expr) *expr.Expr { return negated(erfSlope(x)) }},
	{Func: "trigamma", Spellings: "trigamma", Arity: 1, OfScalars: true, Float: trigamma},
	{Func: expr.Digamma, Spellings: "digamma", Arity: 1, OfScalars: true, Float: mathext.Digamma, Slope: of("trigamma")},
	{Func: expr.NormalCDF, Arity: 1, Float: distuv.UnitNormal.CDF, Slope: normalDensity, Inverse: "probit"},
}

var byFunc, bySpelling = func() (map[expr.Func]*Builtin, map[string]*Builtin) {
	funcs, spellings := map[expr.Func]*Builtin{}, map[string]*Builtin{}
	for i, b := range Builtins {
		funcs[b.Func] = &Builtins[i]
		for spelling := range strings.FieldsSeq(b.Spellings) {
			spellings[spelling] = &Builtins[i]
		}
	}
	return funcs, spellings
}()

// BuiltinOf returns the row of f, or nil.
func BuiltinOf(f expr.Func) *Builtin { return byFunc[f] }

// BuiltinSpelled returns the function with this name, in any letter case, or nil.
func BuiltinSpelled(name string) *Builtin { return bySpelling[strings.ToLower(name)] }

// A Custom is the usual meaning of a letter that a note calls and does not define. It is always a guess.
type Custom struct {
	Letter, Meaning string
	expr.Func
}

// Customs is the table.
var Customs = []Custom{
	{`\Phi`, "Φ is the standard normal distribution function", expr.NormalCDF},
	{`\sigma`, "σ is the logistic function", expr.Sigmoid},
	{`\psi`, "ψ is the digamma function", expr.Digamma},
}

// IsRemainder reports whether a call of this letter stands for a term of some order, which is another each time.
func IsRemainder(letter string) bool {
	return strings.EqualFold(letter, "o")
}
