package reading

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// The offers in this file read a sign in another of its usual senses. Each is a guess, and so proves nothing.

// withDeviations reads N(μ, σ) with σ as the standard deviation, which many notes mix with N(μ, σ²).
func (s *step) withDeviations(_ question, full claim.Reading) []claim.Reading {
	r, changed := full, false
	change := func(e *expr.Expr) *expr.Expr {
		other := respread(e, "normal", asDeviation)
		changed = changed || other != e
		return other
	}
	r.Left, r.Right, r.Model.Laws = change(r.Left), change(r.Right), slices.Clone(r.Model.Laws)
	for i, law := range r.Model.Laws {
		r.Model.Laws[i].Value = change(law.Value)
	}
	if !changed {
		return nil
	}
	return []claim.Reading{aside(r, claim.Guessed, "the second parameter of N is a standard deviation")}
}

// rewritten returns the reading that f makes of full, node by node, if it changes any.
func rewritten(full claim.Reading, guess string, f func(*expr.Expr) *expr.Expr) []claim.Reading {
	changed := false
	full.Problem = full.Map(func(e *expr.Expr) *expr.Expr {
		return e.Rewrite(func(n *expr.Expr) *expr.Expr {
			other := f(n)
			changed = changed || other != n
			return other
		})
	})
	if !changed {
		return nil
	}
	return []claim.Reading{aside(full, claim.Guessed, guess)}
}

// withBits takes every log, but no ln, to base two, in a note that speaks of bits or a step with a power of two.
func (s *step) withBits(_ question, full claim.Reading) []claim.Reading {
	bits := s.bits || s.has(func(e *expr.Expr) bool { return e.Op == expr.Pow && e.Args[0].IsInt(2) && e.Args[1].Op != expr.Num })
	return rewritten(full, "logarithms are to base two", func(e *expr.Expr) *expr.Expr {
		if bits && e.Is(expr.Log) && !e.Natural {
			return expr.New(expr.Div, e, expr.Fn(expr.Log, expr.Int(2)))
		}
		return e
	})
}

// customaryFunctions gives the usual meaning of some names, for a note that does not define them.
var customaryFunctions = []struct {
	name, guess string
	of          func(*expr.Expr) *expr.Expr
}{
	{`\Phi`, "Φ is the standard normal distribution function", func(x *expr.Expr) *expr.Expr { return expr.Fn(expr.NormalCDF, x) }},
	{`\sigma`, "σ is the logistic function", func(x *expr.Expr) *expr.Expr {
		return expr.New(expr.Div, expr.Int(1), expr.Plus(expr.Int(1), expr.Fn(expr.Exp, expr.New(expr.Neg, x))))
	}},
}

func (s *step) withCustomaryFunctions(_ question, full claim.Reading) (readings []claim.Reading) {
	for _, f := range customaryFunctions {
		readings = append(readings, rewritten(full, f.guess, func(e *expr.Expr) *expr.Expr {
			if e.Op == expr.Call && e.Name == f.name && len(e.Args) == 1 && !e.Bold && len(s.view.Definitions(e.Name)) == 0 {
				return f.of(e.Args[0])
			}
			return e
		})...)
	}
	return readings
}

// withParameterSubscripts reads E_θ as the mean when θ is the truth, and not as one over θ.
func (s *step) withParameterSubscripts(_ question, full claim.Reading) []claim.Reading {
	return rewritten(full, "the subscript of a mean is a parameter", func(e *expr.Expr) *expr.Expr {
		if (e.Op == expr.Expect || e.Op == expr.Variance) && e.Args[2].Op != expr.None {
			return e.With(e.Args[0], e.Args[1], expr.Absent())
		}
		return e
	})
}

// withPowerT reads Pᵀ as a power, in a note that has a symbol T.
func (s *step) withPowerT(_ question, full claim.Reading) []claim.Reading {
	return rewritten(full, "the superscript T is a power", func(e *expr.Expr) *expr.Expr {
		if e.Op == expr.Transpose && e.Raised {
			return expr.New(expr.Pow, e.Args[0], expr.Name("T"))
		}
		return e
	})
}
