package world

import (
	"math/big"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// The offers in this file read a sign in another of its usual senses. Each is a guess, and so proves nothing.

// rewritten returns the world that f makes of full, node by node, if it changes any.
func rewritten(full World, guess string, f func(*expr.Expr) *expr.Expr) []World {
	changed := false
	// An identity in one symbol, read in another sense, would fix that symbol, and much holds at a single point.
	full.Hypotheses = slices.DeleteFunc(slices.Clone(full.Hypotheses), func(h claim.Hypothesis) bool {
		return h.Relation == claim.Equal && len(expr.Free(h.Left, h.Right)) == 1 && (h.Left.Rewrite(f) != h.Left || h.Right.Rewrite(f) != h.Right)
	})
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

// withOtherBases takes every log, but no ln, to base two or ten, in a note that speaks of bits or a step that shows the base.
func (s poser) withOtherBases(_ question, full World) (worlds []World) {
	for _, base := range []struct {
		value int64
		guess string
	}{{2, "logarithms are to base two"}, {10, "logarithms are to base ten"}} {
		isPower := func(e *expr.Expr) bool {
			return e.IsInt(base.value) || e.IsInt(base.value*base.value) || e.IsInt(base.value*base.value*base.value)
		}
		shown := s.Any(func(e *expr.Expr) bool {
			return e.Op == expr.Pow && e.Args[0].IsInt(base.value) && e.Args[1].Op != expr.Num ||
				e.Is(expr.Log) && !e.Args[0].Has(expr.Pi) && e.Args[0].Any(func(n *expr.Expr) bool {
					return n == e.Args[0] && isPower(n) || (n.Op == expr.Mul || n.Op == expr.Div) && slices.ContainsFunc(n.Args, isPower)
				})
		})
		if !shown && !(s.Bits && base.value == 2) {
			continue
		}
		worlds = append(worlds, rewritten(full, base.guess, func(e *expr.Expr) *expr.Expr {
			if e.Is(expr.Log) && !e.Natural {
				return expr.New(expr.Div, e, expr.Fn(expr.Log, expr.Int(base.value)))
			}
			return e
		})...)
	}
	return worlds
}

// withDegrees reads sin 30 as the sine of 30°.
func (s poser) withDegrees(_ question, full World) []World {
	return rewritten(full, "angles are in degrees", func(e *expr.Expr) *expr.Expr {
		if (e.Is("sin") || e.Is("cos") || e.Is("tan")) && e.Args[0].Op == expr.Num && e.Args[0].Value.Cmp(big.NewRat(7, 1)) > 0 {
			return e.With(expr.New(expr.Div, expr.Times(e.Args[0], expr.New(expr.Pi)), expr.Int(180)))
		}
		return e
	})
}

func (s poser) withCustomaryFunctions(_ question, full World) (worlds []World) {
	for _, custom := range lexicon.Customs {
		worlds = append(worlds, rewritten(full, custom.Meaning, func(e *expr.Expr) *expr.Expr {
			if e.Op != expr.Call || len(e.Args) != 1 || e.Bold || len(s.View.Definitions(custom.Letter)) > 0 {
				return e
			}
			switch inverse := lexicon.BuiltinOf(custom.Func).Inverse; {
			case e.Name == custom.Letter:
				return expr.Fn(custom.Func, e.Args[0])
			case symbol.Of(e.Name) == symbol.Name{Base: custom.Letter, Sup: "-1"} && inverse != "":
				return expr.Fn(inverse, e.Args[0])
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

// withSquaredVectors reads the square of a bold vector as its dot product with itself.
func (s poser) withSquaredVectors(_ question, full World) []World {
	var isVector func(e *expr.Expr) bool
	isVector = func(e *expr.Expr) bool {
		if e.Named() {
			return e.Bold && !symbol.Of(e.Name).IsCapital()
		}
		return (e.Op == expr.Add || e.Op == expr.Neg) && slices.ContainsFunc(e.Args, isVector)
	}
	return rewritten(full, "the square of a vector is its squared length", func(e *expr.Expr) *expr.Expr {
		if e.Op == expr.Pow && e.Args[1].IsInt(2) && isVector(e.Args[0]) {
			return expr.Times(expr.New(expr.Transpose, e.Args[0]), e.Args[0])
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

// withBasisVectors reads eᵢ as a column of the identity.
func (s poser) withBasisVectors(_ question, full World) []World {
	return rewritten(full, "eᵢ is a vector of the standard basis", func(e *expr.Expr) *expr.Expr {
		if e.Op == expr.Member && e.Name == "e" && len(e.Args) == 1 && !full.Defines(e.Name) {
			return expr.New(expr.Entry, expr.New(expr.Identity), expr.Absent(), e.Args[0])
		}
		return e
	})
}

// withEntrywiseNorms reads ‖A‖₂ and its kin as norms of all the entries, as some notes write them.
func (s poser) withEntrywiseNorms(_ question, full World) []World {
	worlds := rewritten(full, "the norm of a matrix is that of its entries", func(e *expr.Expr) *expr.Expr {
		if e.Is(expr.Norm) && len(e.Args) == 2 && slices.ContainsFunc(expr.Free(e.Args[0]), func(name string) bool { return symbol.Of(name).IsCapital() }) {
			return e.With(expr.Fn(expr.Vec, e.Args[0]), e.Args[1])
		}
		return e
	})
	// Nobody differentiates an induced norm in passing.
	if full.Left.Has(expr.Deriv) {
		return worlds
	}
	return farFetched(worlds)
}

func farFetched(worlds []World) []World {
	for i := range worlds {
		worlds[i].Rank = FarFetched
	}
	return worlds
}

// withOtherFields lets an inner product conjugate its first argument, and the symbols beside a conjugate be real.
func (s poser) withOtherFields(_ question, full World) []World {
	if !full.Any(func(e *expr.Expr) bool { return e.Is(expr.Conjugate) || e.Is(expr.Imaginary) }) {
		return nil
	}
	worlds := rewritten(full, "an inner product conjugates its first argument", func(e *expr.Expr) *expr.Expr {
		if e.Is(expr.Inner) {
			return e.With(e.Args[1], e.Args[0])
		}
		return e
	})
	return append(worlds, farFetched(rewritten(full, "its symbols are real", func(e *expr.Expr) *expr.Expr {
		if e.Is(expr.Conjugate) && !e.Any(func(n *expr.Expr) bool {
			return n.Is(expr.Imaginary) || n.Named() && full.Symbols[n.Name].Traits.Has(expr.Complex)
		}) {
			return e.Args[0]
		}
		return e
	}))...)
}

// withBinomialColumns reads a column of two whole things as a binomial coefficient, in a step with no other table.
func (s poser) withBinomialColumns(_ question, full World) []World {
	isPair := func(e *expr.Expr) bool { return e.Op == expr.Block && e.Cols == 1 && len(e.Args) == 2 }
	if s.Any(func(e *expr.Expr) bool { return e.Op == expr.Block && !isPair(e) || e.Bold || e.Op == expr.Transpose }) || !s.Any(func(e *expr.Expr) bool {
		return e.Op == expr.Pow || e.Op == expr.Prob || e.Is(expr.Factorial) || e.Op == expr.Div && isPair(e.Args[1])
	}) {
		return nil
	}
	return rewritten(full, "a column of two is a binomial coefficient", func(e *expr.Expr) *expr.Expr {
		if isPair(e) {
			return expr.Fn(expr.Binomial, e.Args...)
		}
		return e
	})
}

// withListedVectors reads (a, b, c) as a column, and as a row where it opens a product with a table.
func (s poser) withListedVectors(_ question, full World) []World {
	if full.Relation != claim.Equal && full.Relation != claim.Rounded || s.Sign.Kind == tex.Distributed {
		return nil
	}
	column := func(e *expr.Expr) *expr.Expr {
		if (e.Op == expr.Tuple || e.Op == expr.Interval) && len(e.Args) > 1 && !e.Has(expr.Dots, expr.Event) {
			return &expr.Expr{Op: expr.Block, Cols: 1, Args: e.Args, Span: e.Span}
		}
		return e
	}
	rows := s.Any(func(e *expr.Expr) bool { return e.Op == expr.Mul && e.Args[0].Op == expr.Tuple && e.Has(expr.Block) })
	var read func(e *expr.Expr) *expr.Expr
	read = func(e *expr.Expr) *expr.Expr {
		if e.IsChance() || e.Op == expr.Call || e.IsOptimum() {
			return e
		}
		if vector := column(e); vector != e {
			if rows {
				vector.Cols = len(vector.Args)
			}
			return vector
		}
		return e.MapArgs(read)
	}
	changed := false
	if full.Problem = full.Map(func(e *expr.Expr) *expr.Expr {
		other := read(e)
		changed = changed || other != e
		return other
	}); !changed {
		return nil
	}
	return []World{full.aside().Supposing(Guessed, "a list in brackets is a vector")}
}

// withEndsOfArguments reads f(x₁, …, xₙ), which has no definition, as a function of the arguments that are written.
// A step with a sum or a product may run over the others.
func (s poser) withEndsOfArguments(q question, _ World) []World {
	if q.Left.Has(expr.Sum, expr.Product, expr.Build) || q.Right.Has(expr.Sum, expr.Product, expr.Build) || !q.Left.Has(expr.Dots) {
		return nil
	}
	return rewritten(s.set(q, undefined, false), "the arguments that dots stand for are the same throughout", func(e *expr.Expr) *expr.Expr {
		if isDots := func(a *expr.Expr) bool { return a.Op == expr.Dots }; e.Op == expr.Call && slices.ContainsFunc(e.Args, isDots) {
			return e.With(slices.DeleteFunc(slices.Clone(e.Args), isDots)...)
		}
		return e
	})
}
