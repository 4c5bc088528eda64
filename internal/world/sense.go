package world

import (
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/symbol"
)

// The offers in this file read a sign in another of its usual senses. Each is a guess, and so proves nothing.

// rewritten returns the world that f makes of full, node by node, if it changes any.
func rewritten(full World, guess string, f func(*expr.Expr) *expr.Expr) []World {
	changed := false
	full.Problem = full.Map(func(e *expr.Expr) *expr.Expr {
		other := e.Rewrite(f)
		changed = changed || other != e
		return other
	})
	if !changed {
		return nil
	}
	return []World{full.aside().Supposing(Guessed, guess)}
}

// withDeviations reads N(μ, σ) with σ as the standard deviation, which many notes mix with N(μ, σ²).
func (s poser) withDeviations(_ question, full World) []World {
	return rewritten(full, "the second parameter of N is a standard deviation", func(e *expr.Expr) *expr.Expr {
		if e.Op != expr.Distribution || e.Name != "normal" {
			return e
		}
		spread := e.Args[1]
		if spread.Op == expr.Sym && symbol.Of(spread.Name).Letter() == `\sigma` || spread.Is(expr.Sqrt) || s.Section.Has(lexicon.Deviation) && (spread.Op == expr.Num || spread.Op == expr.Sym) {
			return e.With(e.Args[0], expr.New(expr.Pow, spread, expr.Int(2)))
		}
		return e
	})
}

// withBits takes every log, but no ln, to base two, in a note that speaks of bits or a step with a power of two.
func (s poser) withBits(_ question, full World) []World {
	bits := s.Bits || s.Any(func(e *expr.Expr) bool { return e.Op == expr.Pow && e.Args[0].IsInt(2) && e.Args[1].Op != expr.Num })
	return rewritten(full, "logarithms are to base two", func(e *expr.Expr) *expr.Expr {
		if bits && e.Is(expr.Log) && !e.Natural {
			return expr.New(expr.Div, e, expr.Fn(expr.Log, expr.Int(2)))
		}
		return e
	})
}

func (s poser) withCustomaryFunctions(_ question, full World) (worlds []World) {
	for _, custom := range lexicon.Customs {
		worlds = append(worlds, rewritten(full, custom.Meaning, func(e *expr.Expr) *expr.Expr {
			if e.Op == expr.Call && e.Name == custom.Letter && len(e.Args) == 1 && !e.Bold && len(s.View.Definitions(e.Name)) == 0 {
				return expr.Fn(custom.Func, e.Args[0])
			}
			return e
		})...)
	}
	return worlds
}

// withParameterSubscripts reads E_θ as the mean when θ is the truth, and not as one over θ.
func (s poser) withParameterSubscripts(_ question, full World) []World {
	return rewritten(full, "the subscript of a mean is a parameter", func(e *expr.Expr) *expr.Expr {
		if (e.Op == expr.Expect || e.Op == expr.Variance) && e.Args[2].Op == expr.Sym && symbol.Of(e.Args[2].Name).Letter() != "q" {
			return e.With(e.Args[0], e.Args[1], expr.Absent())
		}
		return e
	})
}

// withPowerT reads Pᵀ as a power, in a note that has a symbol T.
func (s poser) withPowerT(_ question, full World) []World {
	return rewritten(full, "the superscript T is a power", func(e *expr.Expr) *expr.Expr {
		if e.Op == expr.Transpose && e.Raised {
			return expr.New(expr.Pow, e.Args[0], expr.Name("T"))
		}
		return e
	})
}

// withTwoValues keeps each label to its two values.
func (s poser) withTwoValues(_ question, full World) []World {
	if len(s.Labels) == 0 {
		return nil
	}
	changed := false
	var confine func(e *expr.Expr) *expr.Expr
	confine = func(e *expr.Expr) *expr.Expr {
		if e.IsChance() || e.Op == expr.Call {
			return e
		}
		name := symbol.Of(e.Name)
		lower, isLabel := s.Labels[name.Base]
		if !isLabel || !e.Named() || name.Accent != "" || len(s.View.Definitions(e.Name)) > 0 {
			return e.MapArgs(confine)
		}
		if changed = true; lower < 0 {
			return expr.Fn(expr.Sign, e)
		}
		return expr.New(expr.Div, expr.Plus(expr.Int(1), expr.Fn(expr.Sign, e)), expr.Int(2))
	}
	if full.Problem = full.Map(confine); !changed {
		return nil
	}
	return []World{full.aside().Supposing(Guessed, "each label takes one of its two values")}
}
