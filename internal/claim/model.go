package claim

import (
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/source"
)

// A Model is what a note has said about chance so far, in source order.
type Model struct {
	Laws    []Law
	Moments []Moment
	// Random and Fixed name what prose calls a random variable, or a constant.
	Random, Fixed []string
	// Independent lists the groups of symbols that prose calls independent of each other.
	// A group of one family says that its members are.
	Independent [][]string
	// Uncorrelated names those of them that are independent up to the second moments only.
	Uncorrelated []string
	// Dependent is set if prose says that some variables are correlated, so that only those called independent are.
	Dependent bool
	// RateStated is set if the note has said whether its distributions have rates or scales.
	RateStated bool
	// Supposed is what a world takes for granted about the variables that have no law.
	Supposed Structure
	// Table is set in a resolved problem that still has probabilities.
	Table Table
}

// A Structure says what the variables of a step depend on.
type Structure struct {
	Kind StructureKind
	// State is a member of the family that makes a Markov chain.
	State *expr.Expr
}

// A StructureKind is one usual way for variables to depend on each other.
type StructureKind uint8

const (
	// General has the independences that the note states, and no others.
	General StructureKind = iota
	// Sampled makes the members of each family independent and alike, given the variables that have no index.
	Sampled
	// Markov makes one family a chain, and each member of the others depend on its state.
	Markov
	// AsWritten lets each variable depend on what its own factor in the step is given.
	AsWritten
)

// Factors returns the densities of which e is the product, with N(x | m, S) as p(x | m, S). It returns nil if e is anything else.
func Factors(e *expr.Expr) (factors []*expr.Expr) {
	switch e.Op {
	case expr.Prob:
		return []*expr.Expr{e}
	case expr.Product:
		return Factors(e.Args[0])
	case expr.Density:
		return []*expr.Expr{Conditional(e.Args[0], e.Args[1])}
	case expr.Mul:
		for _, a := range e.Args {
			own := Factors(a)
			if own == nil {
				return nil
			}
			factors = append(factors, own...)
		}
	}
	return factors
}

// Conditional returns the density of a variable given the symbols and members in some expressions.
func Conditional(of *expr.Expr, exprs ...*expr.Expr) *expr.Expr {
	var given []*expr.Expr
	expr.New(expr.Tuple, exprs...).Walk(func(n *expr.Expr) bool {
		if (n.Op == expr.Sym || n.Op == expr.Member) && !expr.Equal(n, of.Variable()) {
			given = append(given, n)
		}
		return true
	})
	return expr.ProbOf("p", []*expr.Expr{of}, given)
}

// A Law states how Of is distributed given Given: x | z ~ N(Wz, Σ), p(θ) = …, p(θ | y) ∝ ….
// It is a premise, or a result that the note has reached.
type Law struct {
	// Name is the letter of the density (p, q, \pi), or "" for a law stated with \sim.
	Name      string
	Of, Given []*expr.Expr
	// Value is a Distribution, or the density as an expression in Of. A product of other densities is a factorisation.
	Value *expr.Expr
	// Unnormalised marks a density known only up to a factor that is free of Of.
	Unnormalised bool
	Span         source.Span
}

// A Moment states the value of an Expect, Variance or Covariance node: E[u] = 0.
type Moment struct {
	Of, Value *expr.Expr
	Span      source.Span
}
