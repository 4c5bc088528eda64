package lexicon

import "github.com/mathvet/mathvet/internal/expr"

// A Property is something that a symbol's value can be.
// One with no trait of its own needs only Equations: they become a hypothesis, which the sampler solves and the prover uses.
type Property struct {
	// Adjective names it in messages and directives.
	Adjective, Phrases string
	Kind               expr.Kind
	// Traits holds all that it implies, and Own the trait that stands for it, if there is one.
	Traits, Own expr.Traits
	// Equations returns the ways to state it of x as a formula.
	Equations func(x *expr.Expr) []Equation
	// Unsaid is set if authors may rely on it without a word, and Customary if they often do.
	Unsaid, Customary bool
}

// An Equation is two sides.
type Equation struct{ Left, Right *expr.Expr }

const symmetric = expr.Square | expr.Symmetric

func transposed(x *expr.Expr) *expr.Expr { return expr.New(expr.Transpose, x) }
func squared(x *expr.Expr) *expr.Expr    { return expr.New(expr.Pow, x, expr.Int(2)) }

// Properties are tried in this order where one may have been left unsaid.
var Properties = []Property{
	{Adjective: "symmetric", Phrases: "symmetric|hermitian", Kind: expr.Matrix, Traits: symmetric, Own: expr.Symmetric, Unsaid: true, Customary: true,
		Equations: func(x *expr.Expr) []Equation { return []Equation{{transposed(x), x}} }},
	{Adjective: "positive", Phrases: "positive|strictly positive", Traits: expr.Positive, Own: expr.Positive, Unsaid: true, Customary: true},
	{Adjective: "positive definite", Phrases: "positive definite|spd", Kind: expr.Matrix, Traits: symmetric | expr.Definite, Own: expr.Definite, Unsaid: true, Customary: true},
	{Adjective: "orthonormal", Phrases: "orthonormal|orthonormal columns", Traits: expr.Orthonormal, Own: expr.Orthonormal, Unsaid: true,
		Equations: func(x *expr.Expr) []Equation {
			gram, norm, one := expr.Times(transposed(x), x), expr.Fn(expr.Norm, x), expr.Int(1)
			return []Equation{{gram, expr.New(expr.Identity)}, {gram, one}, {norm, one}, {squared(norm), one}}
		}},
	{Adjective: "an orthogonal matrix", Phrases: "orthogonal matrix|orthogonal matrices|rotation matrix|unitary", Kind: expr.Matrix, Traits: expr.Square | expr.Orthonormal,
		Equations: func(x *expr.Expr) []Equation { return []Equation{{expr.New(expr.Inverse, x), transposed(x)}} }},
	{Adjective: "diagonal", Phrases: "diagonal", Kind: expr.Matrix, Traits: symmetric | expr.Diagonal, Own: expr.Diagonal, Unsaid: true},
	{Adjective: "idempotent", Phrases: "idempotent|projection matrix|projector", Kind: expr.Matrix, Traits: expr.Square | expr.Idempotent, Own: expr.Idempotent, Unsaid: true,
		Equations: func(x *expr.Expr) []Equation { return []Equation{{squared(x), x}, {expr.Times(x, x), x}} }},
	{Adjective: "positive semidefinite", Phrases: "positive semidefinite|positive semi definite|psd|non negative definite|nonnegative definite",
		Kind: expr.Matrix, Traits: symmetric | expr.Semidefinite, Own: expr.Semidefinite},
	{Adjective: "invertible", Phrases: "invertible|nonsingular|non singular", Kind: expr.Matrix, Traits: expr.Square | expr.Invertible, Own: expr.Invertible},
	{Adjective: "non-negative", Phrases: "non negative|nonnegative", Traits: expr.NonNegative, Own: expr.NonNegative},
	{Adjective: "nonzero", Phrases: "nonzero|non zero", Traits: expr.NonZero, Own: expr.NonZero},
	{Adjective: "lower triangular", Phrases: "lower triangular|strictly lower triangular", Kind: expr.Matrix, Traits: expr.Square | expr.LowerTriangular, Own: expr.LowerTriangular},
	{Adjective: "upper triangular", Phrases: "upper triangular|strictly upper triangular", Kind: expr.Matrix, Traits: expr.Square | expr.UpperTriangular, Own: expr.UpperTriangular},
	{Adjective: "of full column rank", Phrases: "of full column rank|full column rank|linearly independent columns", Kind: expr.Matrix, Traits: expr.FullColumnRank},
	{Adjective: "of full row rank", Phrases: "of full row rank|full row rank|linearly independent rows", Kind: expr.Matrix, Traits: expr.FullRowRank},
	{Adjective: "one-hot", Phrases: "one hot", Kind: expr.Vector, Traits: expr.OneHot, Own: expr.OneHot},
	{Adjective: "complex", Phrases: "complex", Traits: expr.Complex, Own: expr.Complex},
	{Adjective: "skew-symmetric", Phrases: "skew symmetric|antisymmetric|anti symmetric|skew hermitian", Kind: expr.Matrix, Traits: expr.Square,
		Equations: func(x *expr.Expr) []Equation { return []Equation{{transposed(x), expr.New(expr.Neg, x)}} }},
}

// NeedsEquation reports whether the traits of p fall short of stating it.
func (p *Property) NeedsEquation() bool { return p.Equations != nil && p.Traits&^expr.Square == 0 }

// PropertyStated returns the symbol of which left = right states a property that has traits, and those traits.
func PropertyStated(left, right *expr.Expr) (*expr.Expr, expr.Traits) {
	names := expr.Free(left, right)
	if len(names) != 1 {
		return nil, 0
	}
	x := expr.Name(names[0])
	for _, p := range Properties {
		if p.Equations == nil || p.NeedsEquation() {
			continue
		}
		for _, e := range p.Equations(x) {
			if expr.Equal(e.Left, left) && expr.Equal(e.Right, right) || expr.Equal(e.Left, right) && expr.Equal(e.Right, left) {
				return x, p.Traits
			}
		}
	}
	return nil, 0
}
