package assertion

import (
	"maps"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// caveats proposes the open facts under which a formula would differ on purpose from what it is read as.
var caveats = []struct {
	text string
	// likeliest is set if it is a better explanation than a slip.
	likeliest bool
	applies   func(form) bool
}{
	{"the sentence may give it as wrong on purpose", false, func(f form) bool { return f.Topics.Has(lexicon.Wary) }},
	{"the prior may be flat here", false, func(f form) bool { return f.Near(lexicon.FlatPrior) && f.left.Has(expr.Prob) }},
	{"a symbol may take two values only", false, func(f form) bool { return f.Near(lexicon.TwoValued) && f.Any(f.squaresFreeSymbol) }},
	{"the sentence drops a constant factor", false, func(f form) bool { return f.Topics.Has(lexicon.Rescaled) && f.Relation() == claim.Equal }},
	{"the sentence drops terms or approximates", false, func(f form) bool {
		return f.Topics.Has(lexicon.Loose) && f.Relation() == claim.Equal && f.Role != role.Step && !f.differentiatesKnown() && !f.expandsAboutPoint()
	}},
	{"∝ may drop both a term and a factor", false, func(f form) bool {
		isLog := func(e *expr.Expr) bool { return e.Is(expr.Log) }
		return f.Sign.Kind == tex.Proportional && f.left.Op == expr.Add && f.left.Any(isLog) && !f.right.Any(isLog) && !f.right.HasChance()
	}},
	{"the function may be meant with other parameters", true, func(f form) bool { return f.Sign.Kind == tex.Proportional && f.right.Op == expr.Call }},
	{"it is said under another condition", true, func(f form) bool {
		forms := f.EarlierForms(f.left)
		return len(forms) > 0 && (f.Conditional && forms[0].Footing == fact.Brief || f.Previous == nil && f.hasNewDomain(forms[0]))
	}},
	{"the sentence announces a variation", true, func(f form) bool {
		return f.Topics.Has(lexicon.Variation|lexicon.Standing) && f.Role == role.Restatement && !f.Topics.Has(lexicon.Substitutes)
	}},
	// The 1 of f′(1) gives the case itself.
	{"the sentence confines it to a case in words", false, func(f form) bool {
		return f.Topics.Has(lexicon.Local) && f.Role != role.Step && !(f.left.Has(expr.Call) && f.left.Has(expr.Num))
	}},
	{"it may assign a new value, as in a program", true, func(f form) bool {
		reassigns := f.Next == nil && !f.concludes() && !f.Compares() && f.left.Op == expr.Sym && f.right.Mentions(f.left.Name)
		return f.Role != role.Step && !f.isUpdate() && !f.left.IsConstant() && f.left.Op != expr.Deriv && (f.Near(lexicon.Update) || reassigns)
	}},
	{"the numbers may be rounded, reduced or in other units", false, func(f form) bool {
		roundedMatrices := f.Any(func(e *expr.Expr) bool { return e.Op == expr.Block && e.HasDecimals() })
		return (f.Topics.Has(lexicon.OtherUnit) || f.Section.Has(lexicon.OtherArithmetic) || roundedMatrices) && f.left.IsConstant() && f.right.IsConstant()
	}},
	{"the two sides may only both be zero", true, func(f form) bool {
		return f.Next != nil && f.Next.Right.Expr().IsZero() && f.Previous == nil && f.Role == role.Equation && !f.left.Has(expr.Deriv)
	}},
	{"a repeated index may be summed over", true, func(f form) bool { return f.Summed && f.Any(isSubscripted) || f.Any(f.hasDummyIndex) }},
	{"a letter may be a differential", true, func(f form) bool { return f.actsOnly("d") || f.actsOnly(`\delta`) }},
	{"it has an order in probability", true, func(f form) bool {
		return f.Any(func(e *expr.Expr) bool {
			name := symbol.Of(e.Name)
			return e.Named() && lexicon.IsRemainder(name.Letter()) && strings.EqualFold(name.Sub, "p")
		})
	}},
	{"λᵢ before a matrix may be its eigenvalue", true, func(f form) bool { return f.left.Any(isSpectral) && f.right.Any(isSpectral) }},
	{"entries may be counted from zero", true, func(f form) bool { return f.Any(f.isEntryZero) }},
	{"its layout may have been misread", true, func(f form) bool { return f.Severed || f.Any(isMisset) }},
	{"the index of a sum over all whole numbers may be shifted", true, func(f form) bool {
		return f.Any(func(e *expr.Expr) bool { return e.Op == expr.Sum && e.Args[1].Has(expr.Infinity) })
	}},
	{"a sum with no range runs as far as the rest do", true, form.guessesAnotherEnd},
	{"its spacing may part what was read as a product", false, func(f form) bool { return f.Spliced }},
	{"the section works in another algebra", true, func(f form) bool { return f.Section.Has(lexicon.OtherAlgebra) }},
	{"one letter may stand for several constants", true, func(f form) bool {
		return f.Section.Has(lexicon.GenericConstant) && slices.ContainsFunc(expr.Free(f.left), func(name string) bool {
			return slices.Contains([]string{"C", "c", "K"}, name) && f.right.Mentions(name)
		})
	}},
	{"the norm may be another one", false, func(f form) bool {
		return f.Section.Has(lexicon.OtherNorm) && f.Any(func(e *expr.Expr) bool { return e.Is(expr.Norm) })
	}},
}

func caveatsOf(f form) (found []*fact.Sense) {
	for _, row := range caveats {
		if !f.Claimed && row.applies(f) {
			sense := fact.Guess(row.text)
			sense.Settle, sense.Likeliest = "given", row.likeliest
			found = append(found, sense)
		}
	}
	return slices.Clip(found)
}

// hasNewDomain reports whether, since an earlier form of a function, its argument has got another bound or its variable another law.
func (f form) hasNewDomain(earlier *fact.Value) bool {
	if f.left.Op != expr.Call && f.left.Op != expr.Prob {
		return false
	}
	bounded := slices.ContainsFunc(expr.Free(f.left.Args...), func(name string) bool {
		return slices.ContainsFunc(f.View.Conditions(name), func(c *fact.Condition) bool {
			return c.Relation.Orders() && c.Sentence > earlier.Sentence && c.Time < f.View.Time && c.Paragraph == f.View.Paragraph
		})
	})
	return bounded || slices.ContainsFunc(f.View.Laws(), func(law *fact.Law) bool {
		return law.Sentence > earlier.Sentence && law.Value.Op == expr.Distribution && slices.ContainsFunc(law.Of, func(of *expr.Expr) bool { return symbol.Of(f.left.Name).Sub == of.Name && of.Named() })
	})
}

// actsOnly reports whether an undeclared letter always stands just before a symbol or a bracket: before three symbols,
// before two of which one is defined by the other, or twice among matrices.
func (f form) actsOnly(letter string) bool {
	if _, declared := f.View.Declared(letter); declared {
		return false
	}
	stands, acts, operands := 0, 0, map[string]bool{}
	f.Any(func(e *expr.Expr) bool {
		for i, a := range e.Args {
			if a.Op == expr.Sym && a.Name == letter {
				if stands++; e.Op == expr.Mul && i+1 < len(e.Args) && !e.Args[i+1].IsConstant() && !e.Args[i+1].Is(expr.Log) {
					acts++
					operands[e.Args[i+1].Name] = true
				}
			}
		}
		return false
	})
	substitutes := slices.ContainsFunc(slices.Collect(maps.Keys(operands)), func(name string) bool {
		return slices.ContainsFunc(f.View.Definitions(name), func(v *fact.Value) bool {
			return slices.ContainsFunc(expr.Free(v.Body), func(other string) bool { return operands[other] })
		})
	})
	return acts > 1 && acts == stands && (len(operands) > 2 || substitutes || f.Any(func(e *expr.Expr) bool { return e.Op == expr.Transpose || e.Is(expr.Inner) }))
}

// isSpectral reports whether e is λᵢ or σᵢ times something that is made of matrices.
func isSpectral(e *expr.Expr) bool {
	if e.Op != expr.Mul || !isSubscripted(e.Args[0]) || !slices.Contains([]string{`\lambda`, `\sigma`}, symbol.Of(e.Args[0].Name).Letter()) {
		return false
	}
	names := expr.Free(e.Args[1:]...)
	return slices.ContainsFunc(names, func(name string) bool { return symbol.Of(name).IsCapital() }) &&
		!slices.ContainsFunc(names, func(name string) bool { return !symbol.Of(name).IsCapital() && !symbol.Of(name).IsGreek() })
}

func isSubscripted(e *expr.Expr) bool {
	return e.Op == expr.Member || e.Op == expr.Entry || e.Op == expr.Sym && symbol.Of(e.Name).Sub != ""
}

// hasDummyIndex reports whether e is a product with a free index in two factors, which the other side lacks.
func (f form) hasDummyIndex(e *expr.Expr) bool {
	return e.Op == expr.Mul && slices.ContainsFunc(e.Args, func(a *expr.Expr) bool {
		return a.Op == expr.Member && slices.ContainsFunc(a.Args, func(index *expr.Expr) bool {
			others := e.Without(func(b *expr.Expr) bool { return b == a })
			return index.Op == expr.Sym && others.Mentions(index.Name) && f.left.Mentions(index.Name) != f.right.Mentions(index.Name)
		})
	})
}

// isEntryZero reports whether e is entry 0 of a vector that is written out.
func (f form) isEntryZero(e *expr.Expr) bool {
	return e.Op == expr.Entry && e.Args[1].IsInt(0) || e.Op == expr.Member && e.Args[0].IsInt(0) &&
		slices.ContainsFunc(f.View.Definitions(symbol.Ungrouped(e.Name)), func(v *fact.Value) bool { return v.Body.Has(expr.Block) })
}

// isMisset reports whether e has what nobody means to write: a vector of ones as an entry among numbers, or a factor 0.00 that markup has cut off a number.
func isMisset(e *expr.Expr) bool {
	switch e.Op {
	case expr.Block:
		return e.Has(expr.Ones) && !slices.ContainsFunc(e.Args, func(a *expr.Expr) bool { return len(expr.Free(a)) > 0 })
	case expr.Mul:
		return slices.ContainsFunc(e.Args[:len(e.Args)-1], func(a *expr.Expr) bool { return a.IsInt(0) && a.Decimals > 0 })
	}
	return false
}

func (f form) squaresFreeSymbol(e *expr.Expr) bool {
	return e.Op == expr.Pow && e.Args[1].IsInt(2) && e.Args[0].Named() && e.Args[0].Op != expr.Call && len(f.View.Definitions(e.Args[0].Name)) == 0
}

// expandsAboutPoint reports whether an approximation is in powers of x − a, which says itself what it drops.
func (f form) expandsAboutPoint() bool {
	return f.Sign.Kind == tex.Approx && f.right.Op == expr.Add && f.right.Any(func(e *expr.Expr) bool { return e.Op == expr.Pow && e.Args[0].IsDisplacement() })
}

// guessesAnotherEnd reports whether the sums of a step end at different places, and one of those is a guess.
func (f form) guessesAnotherEnd() bool {
	var end *expr.Expr
	return (f.Left.Unranged || f.Right.Unranged) && f.Any(func(e *expr.Expr) bool {
		if e.Op != expr.Sum && e.Op != expr.Build || e.Args[2].Op == expr.None {
			return false
		}
		if end == nil {
			end = e.Args[2]
		}
		return !expr.Equal(end, e.Args[2])
	})
}
