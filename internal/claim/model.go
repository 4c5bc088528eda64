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
}

// A Law states how Of is distributed given Given: x | z ~ N(Wz, Σ), p(θ) = …, p(θ | y) ∝ ….
// It is a premise, or a result that the note has reached.
type Law struct {
	// Name is the letter of the density (p, q, \pi), or "" for a law stated with \sim.
	Name      string
	Of, Given []*expr.Expr
	// Value is a Distribution, or the density as an expression in Of.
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
