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
	// Formula writes it in the evaluator's own functions, which keeps it exact. Float confines it to float64.
	Formula func(args ...*expr.Expr) *expr.Expr
	Float   func(float64) float64
	// Inverse is what its power −1 means.
	Inverse expr.Func
}

func exp(x *expr.Expr) *expr.Expr     { return expr.Fn(expr.Exp, x) }
func negated(x *expr.Expr) *expr.Expr { return expr.New(expr.Neg, x) }
func over(a, b *expr.Expr) *expr.Expr { return expr.New(expr.Div, a, b) }
func onePlus(x *expr.Expr) *expr.Expr { return expr.Plus(expr.Int(1), x) }

func unary(f func(x *expr.Expr) *expr.Expr) func(...*expr.Expr) *expr.Expr {
	return func(args ...*expr.Expr) *expr.Expr { return f(args[0]) }
}

func factorial(x *expr.Expr) *expr.Expr { return expr.Fn(expr.Gamma, onePlus(x)) }

// Builtins is the table. Those with neither Formula nor Float are the evaluator's own.
var Builtins = []Builtin{
	{Func: expr.Log, Spellings: "log ln", Arity: 1, OfScalars: true},
	{Func: expr.Exp, Spellings: "exp", Arity: 1, OfScalars: true},
	{Func: expr.Sqrt, Arity: 1, OfScalars: true},
	{Func: expr.Gamma, Arity: 1, OfScalars: true},
	{Func: expr.Sin, Spellings: "sin", Arity: 1, OfScalars: true, Inverse: "arcsin"},
	{Func: expr.Cos, Spellings: "cos", Arity: 1, OfScalars: true, Inverse: "arccos"},
	{Func: expr.Abs, Spellings: "abs", Arity: 1},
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

	{Func: expr.Factorial, Arity: 1, OfScalars: true, Formula: unary(factorial)},
	{Func: expr.Beta, Arity: 2, OfScalars: true, Formula: func(a ...*expr.Expr) *expr.Expr {
		return over(expr.Times(expr.Fn(expr.Gamma, a[0]), expr.Fn(expr.Gamma, a[1])), expr.Fn(expr.Gamma, expr.Plus(a...)))
	}},
	{Func: expr.Binomial, Arity: 2, OfScalars: true, Formula: func(a ...*expr.Expr) *expr.Expr {
		return over(factorial(a[0]), expr.Times(factorial(a[1]), factorial(expr.Minus(a[0], a[1]))))
	}},
	{Func: "tan", Spellings: "tan", Arity: 1, Inverse: "arctan", Formula: unary(func(x *expr.Expr) *expr.Expr { return over(expr.Fn(expr.Sin, x), expr.Fn(expr.Cos, x)) })},
	{Func: "sinh", Spellings: "sinh", Arity: 1, Formula: unary(func(x *expr.Expr) *expr.Expr { return over(expr.Minus(exp(x), exp(negated(x))), expr.Int(2)) })},
	{Func: "cosh", Spellings: "cosh", Arity: 1, Formula: unary(func(x *expr.Expr) *expr.Expr { return over(expr.Plus(exp(x), exp(negated(x))), expr.Int(2)) })},
	{Func: "tanh", Spellings: "tanh", Arity: 1, Inverse: "artanh", Formula: unary(func(x *expr.Expr) *expr.Expr {
		return expr.Minus(expr.Int(1), over(expr.Int(2), onePlus(exp(expr.Plus(x, x)))))
	})},
	{Func: "artanh", Spellings: "artanh arctanh atanh", Arity: 1, Formula: unary(func(x *expr.Expr) *expr.Expr {
		return over(expr.Fn(expr.Log, over(onePlus(x), onePlus(negated(x)))), expr.Int(2))
	})},
	{Func: expr.Sigmoid, Spellings: "sigmoid expit", Arity: 1, Inverse: "logit", Formula: unary(func(x *expr.Expr) *expr.Expr { return over(expr.Int(1), onePlus(exp(negated(x)))) })},
	{Func: "logit", Spellings: "logit", Arity: 1, Inverse: expr.Sigmoid, Formula: unary(func(x *expr.Expr) *expr.Expr { return expr.Fn(expr.Log, over(x, onePlus(negated(x)))) })},
	{Func: "softplus", Spellings: "softplus", Arity: 1, Formula: unary(func(x *expr.Expr) *expr.Expr { return expr.Fn(expr.Log, onePlus(exp(x))) })},
	{Func: "relu", Spellings: "relu", Arity: 1, Formula: unary(func(x *expr.Expr) *expr.Expr { return expr.Fn(expr.Larger, x, expr.Int(0)) })},

	{Func: "arcsin", Spellings: "arcsin asin", Arity: 1, OfScalars: true, Float: math.Asin},
	{Func: "arccos", Spellings: "arccos acos", Arity: 1, OfScalars: true, Float: math.Acos},
	{Func: "arctan", Spellings: "arctan atan", Arity: 1, OfScalars: true, Float: math.Atan},
	{Func: "erf", Spellings: "erf", Arity: 1, OfScalars: true, Float: math.Erf},
	{Func: "erfc", Spellings: "erfc", Arity: 1, OfScalars: true, Float: math.Erfc},
	{Func: "digamma", Spellings: "digamma", Arity: 1, OfScalars: true, Float: mathext.Digamma},
	{Func: expr.NormalCDF, Arity: 1, Float: distuv.UnitNormal.CDF},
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
	{`\psi`, "ψ is the digamma function", "digamma"},
}

// IsRemainder reports whether a call of this letter stands for a term of some order, which is another each time.
func IsRemainder(letter string) bool {
	return strings.EqualFold(letter, "o")
}
