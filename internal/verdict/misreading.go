package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/repair"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
	"github.com/mathvet/mathvet/internal/world"
)

// Notation has a long tail, and a misread formula is often one edit from a true one. So a step is refuted only where little can
// have been misread: in plain algebra that stands by itself, or where the note has said what every symbol is.
// The weaker the evidence, the more it takes.

// misreadings lists the doubts that a charge rests on a misreading. The first row that applies gives the doubt, unless a likeliest one does.
var misreadings = []struct {
	text string
	// likeliest is set if it is a better explanation than a slip.
	likeliest bool
	applies   func(*charge) bool
}{
	{"its notation may mean something else", false, func(c *charge) bool { return c.route != arithmetic && !c.isPlain() && !c.isAccountedFor() }},
	{"it may be another quantity than the last", true, func(c *charge) bool { return c.route == arithmetic && c.step.Bare && len(c.mends) == 0 }},
	{"its numbers may have been misread", false, func(c *charge) bool {
		return c.route == arithmetic && (len(c.mends) == 0 && !c.Left.Has(expr.Identity) && !c.isNearMiss() && !c.isWorkedWrongly() || c.isWithinRounding())
	}},
	{"its decimals may be rounded", true, func(c *charge) bool {
		return c.route == selfContained && !c.Relation.Orders() && !c.Right.IsConstant() && c.step.Right.Expr().HasDecimals() && len(c.mends) == 0
	}},
	{"a symbol may have another shape here", false, func(c *charge) bool {
		return c.route == shapeClash && !c.hasStrongMend() && (c.hasLooseShape() || !c.isPlainProduct())
	}},
	{"the approximation may be meant more loosely", false, func(c *charge) bool { return c.isWeak() && c.Relation == claim.Approx }},
	{"an earlier formula may have been misread", false, func(c *charge) bool {
		return c.isWeak() && (c.drawsOn(func(v *fact.Value) bool { return v.Paragraph < c.View.Paragraph && v.Sentence < c.View.Sentence-1 }) && !c.isAccountedFor() ||
			c.route == selfContained && c.drawsOn(func(v *fact.Value) bool { return v.Section < c.View.Section-1 }))
	}},
	{"its terms may be tied by a rule that was not read", false, func(c *charge) bool {
		return c.isWeak() && c.hasPartValuedFamily() || c.route == selfContained && c.isRecurrence()
	}},
	{"it may draw on the equation before its arrow", false, func(c *charge) bool {
		return c.route == wrongSymbol && c.Ask == world.AsWritten && c.step.Joint >= tex.Implies && c.step.Previous == nil
	}},
	{"a symbol may take two values only", true, func(c *charge) bool {
		return c.step.Near(lexicon.TwoValued) && slices.ContainsFunc(c.mends, func(m mend) bool { return m.Kind == repair.Power && m.OnSymbol })
	}},
	{"its variable may take only the values that it names", true, func(c *charge) bool {
		return c.opaque && !c.hasStrongMend() && c.Right.Any(isOfNumber)
	}},
	{"the mean may be under another of its densities", true, func(c *charge) bool {
		isBare := func(e *expr.Expr) bool {
			return e.Op == expr.Expect && e.Args[2].Op == expr.None && e.Args[0].Has(expr.Prob)
		}
		return c.Left.Any(isBare) != c.Right.Any(isBare) && c.Any(func(e *expr.Expr) bool { return e.Op == expr.Integral }) && c.step.Previous != nil
	}},
	{"an equation with zero may be scaled", false, func(c *charge) bool {
		return c.step.Previous != nil && c.step.Chain.Subject.Expr().IsZero() && len(c.mends) > 0 && c.mends[0].Span == c.Right.Span && (c.mends[0].Kind == repair.Sign || c.mends[0].Kind == repair.Factor)
	}},
	{"the law in force may be of another model", true, func(c *charge) bool {
		isRecalled := func(f fact.Fact) bool {
			law, ok := f.(*fact.Law)
			return ok && c.View.IsRecalled(law.Place)
		}
		if c.route == selfContained && c.Right.IsConstant() && slices.ContainsFunc(c.Facts, isRecalled) {
			return true
		}
		return c.route == selfContained && slices.ContainsFunc(c.Model.Laws, func(l claim.Law) bool {
			return l.Value.Name == "normal" && (c.Left.Op == expr.Prob && c.Left.Args[0].Any(isOfNumber) || l.Value.HasDecimals() && !c.Right.HasDecimals())
		})
	}},
	{"a sample mean was taken apart from its sample", true, func(c *charge) bool {
		return c.Left.HasChance() && slices.ContainsFunc(c.Free(), func(name string) bool {
			n := symbol.Of(name)
			return n.Accent == "bar" && c.Left.Any(func(e *expr.Expr) bool { return e.Op == expr.Member && e.Name == n.Base }) && c.Left.Mentions(name)
		})
	}},
	{"the sign of a limit may have been left off", true, func(c *charge) bool {
		subject := c.step.Chain.Subject.Expr()
		return c.step.Previous != nil && subject != nil && subject.Op == expr.Limit && !c.Left.Has(expr.Limit) && c.Left.Mentions(subject.Bound()) && !c.Right.Mentions(subject.Bound())
	}},
	{"its rows may be for different indices", true, func(c *charge) bool {
		return c.isWeak() && c.Ask == world.Restates && c.step.Formula.Contains(c.Against) && c.step.Sign.Kind == tex.Distributed
	}},
	{"its dots may stand for other numbers", true, func(c *charge) bool {
		return c.Any(func(e *expr.Expr) bool {
			return e.Op == expr.Sum && e.Var.Span.IsZero() && e.Args[2].Op == expr.Num && len(expr.Free(e)) == 0
		})
	}},
	{"it may define the one symbol of its left side", true, func(c *charge) bool {
		own := c.FreeIn(c.Left)
		return c.route == selfContained && c.Ask == world.AsWritten && c.step.Previous == nil && c.Limit == nil && c.Left.Op == expr.Div && len(own) == 1 && !slices.Contains(c.FreeIn(c.Right), own[0]) && !c.Right.IsConstant()
	}},
	{"the function may be meant in terms of the name that it is differentiated by", true, func(c *charge) bool {
		return c.route == selfContained && c.Left.Any(func(e *expr.Expr) bool { return e.Op == expr.Deriv && e.Var != nil && c.Defines(e.Var.Name) })
	}},
	{"each derivative may hold a named part constant", true, func(c *charge) bool {
		hasNamedPart := func(e *expr.Expr) bool {
			return e.Op == expr.Deriv && !e.Args[0].Named() && slices.ContainsFunc(expr.Free(e.Args[0]), c.Defines)
		}
		return len(c.mends) > 0 && c.mends[0].Kind == repair.Factor && c.Right.Op == expr.Add && !slices.ContainsFunc(c.Right.Args, func(e *expr.Expr) bool { return !hasNamedPart(e) })
	}},
	{"it may be a condition", true, func(c *charge) bool {
		short := c.step.Left.Expr().Size()+c.step.Right.Expr().Size() <= tiny+2 && c.step.Previous == nil && !c.step.Quantified
		return short && (c.Ask == world.Follows && !c.followsArrow() || c.route == selfContained && c.step.Joint == tex.Beside || c.route == selfContained && c.Limit != nil && !c.step.Display && c.Right.IsConstant() && len(c.Free()) == 1 || len(c.Hypotheses) > 0 && c.Ask == world.AsWritten && c.hasEquation() && c.route == oneEdit)
	}},
	{"a symbol may have a special value here", false, func(c *charge) bool {
		return c.isWeak() && c.step.Conditional && len(c.mends) > 0 && c.mends[0].About != nil && !c.mends[0].Uneven
	}},
	{"numbers that were not read may have been put in", true, func(c *charge) bool {
		return c.route == selfContained && c.step.Previous != nil && c.Right.IsConstant() && c.Right.Size() > 2 && c.Limit == nil && len(c.mends) == 0 && !c.Left.HasChance()
	}},
	{"a symbol may mean more than the note says", false, func(c *charge) bool {
		return len(c.mends) == 0 && c.route == selfContained && !c.isSpelledOut()
	}},
	{"the left side may have a new meaning here", false, func(c *charge) bool {
		return c.Ask == world.Restates && !c.isSpecialised() && (c.route == selfContained && c.Any(func(e *expr.Expr) bool { return e.Op == expr.Cases }) || c.Left.HasDecimals() != c.Right.HasDecimals())
	}},
}

// misreading returns the doubt that a charge rests on a misreading, or nil.
// A route that may not refute is doubtful anyway, so only the likeliest doubts matter to it.
func (c *charge) misreading() (doubt fact.Fact) {
	for i, row := range misreadings {
		if c.step.Claimed || !row.likeliest && (doubt != nil || !c.route.Refutes) || !row.applies(c) {
			continue
		}
		guess := fact.Guess(row.text)
		if guess.Settle = "given"; row.likeliest || i == 0 && (c.Ask != world.AsWritten && !c.step.Display || c.route == shapeClash || c.Ask == world.Follows && c.work(c.Problem) <= 3*tiny) {
			return likely{guess}
		}
		doubt = aside{guess}
	}
	return doubt
}

func isOfNumber(e *expr.Expr) bool {
	return e.Op == expr.Event && e.Name == "=" && e.Args[1].Op == expr.Num
}

func (c *charge) hasStrongMend() bool { return len(c.mends) > 0 && c.mends[0].Kind.Strong() }

// hasLooseShape reports whether a shape in play was stated after the step, is one of several for its symbol, or may have another letter for the same size.
func (t *trial) hasLooseShape() bool {
	paragraphs, oblong := map[int]bool{}, false
	for _, f := range t.Facts {
		if d, ok := f.(*fact.Declaration); ok && d.Shape.Rows != nil && d.Kind != expr.Scalar {
			paragraphs[d.Paragraph] = true
			oblong = oblong || d.Footing == fact.Directed || d.Shape.Rows.IsConstant() || d.Kind == expr.Matrix && !expr.Equal(d.Shape.Rows, d.Shape.Cols)
		}
	}
	return len(paragraphs) > 1 && !oblong || slices.ContainsFunc(t.Facts, func(f fact.Fact) bool {
		d, ok := f.(*fact.Declaration)
		if !ok || d.Shape.Rows == nil || d.Footing == fact.Directed || !t.writes(d.Name) {
			return false
		}
		differs := func(other *fact.Declaration) bool {
			return other.Shape.Rows != nil && !(expr.Equal(other.Shape.Rows, d.Shape.Rows) && expr.Equal(other.Shape.Cols, d.Shape.Cols))
		}
		return d.Paragraph > t.View.Paragraph || slices.ContainsFunc(t.View.Declarations(d.Name), differs)
	})
}

// isPlainProduct reports whether a step has only sums, products, transposes and inverses of symbols, with no gap that could part two blocks.
func (t *trial) isPlainProduct() bool {
	return !t.step.Spliced && !slices.ContainsFunc([]*expr.Expr{t.Left, t.Right}, func(side *expr.Expr) bool {
		return side.Any(func(e *expr.Expr) bool {
			return !slices.Contains([]expr.Op{expr.Sym, expr.Num, expr.Identity, expr.Add, expr.Neg, expr.Mul, expr.Div, expr.Transpose, expr.Inverse}, e.Op)
		})
	})
}

// crowd is how many failing chains in one formula are more likely one misreading than as many slips.
const crowd = 3

func failingChains(inquiries []*inquiry) map[source.Span]int {
	counts, last := map[source.Span]int{}, -1
	for _, q := range inquiries {
		if !q.isOpen() || q.Force != step.Asserted || q.Chain.Began == last {
			continue
		}
		if t := q.failure(); t != nil && t.Complete && !t.opaque && strangers(t.Problem) == 0 {
			counts[q.Formula]++
			last = q.Chain.Began
		}
	}
	return counts
}

// isWeak reports whether the evidence is a change of symbols, or no edit at all.
func (c *charge) isWeak() bool { return c.route == wrongSymbol || c.route == selfContained }

// drawsOn reports whether t uses a definition that passes the test.
func (t *trial) drawsOn(test func(*fact.Value) bool) bool {
	return slices.ContainsFunc(t.Facts, func(f fact.Fact) bool {
		v, ok := f.(*fact.Value)
		return ok && test(v)
	})
}

func (t *trial) hasEquation() bool {
	return slices.ContainsFunc(t.Hypotheses, func(h claim.Hypothesis) bool { return h.Relation == claim.Equal && !h.Span.IsZero() })
}

// hasPartValuedFamily reports whether a family that a side runs over has a value for one member only, as c₁ = … = cₙ = 1 gives it.
func (t *trial) hasPartValuedFamily() bool {
	return slices.ContainsFunc(t.Definitions, func(d claim.Definition) bool {
		ofFamily := func(other claim.Definition) bool {
			return other.Head.Name == d.Head.Name && !other.Head.Args[0].IsConstant()
		}
		return d.Head.Op == expr.Member && d.Head.Args[0].IsConstant() && !slices.ContainsFunc(t.Definitions, func(other claim.Definition) bool { return other.Head.Op == expr.Member && ofFamily(other) })
	})
}

// isRecurrence reports whether a step has the terms of a sequence at two places, or a symbol that hides an index in its name.
func (t *trial) isRecurrence() bool {
	var indices []string
	shifted := false
	for _, side := range []*expr.Expr{t.Left, t.Right} {
		side.Walk(func(e *expr.Expr) bool {
			if e.Op == expr.Member && !t.Defines(e.Name) {
				free := slices.DeleteFunc(expr.Free(e.Args...), func(name string) bool { return !side.Mentions(name) })
				indices, shifted = append(indices, free...), shifted || len(free) > 0 && e.Args[0].Op == expr.Add
			}
			return true
		})
	}
	return shifted && !t.Left.HasChance() || slices.ContainsFunc(t.Free(), func(name string) bool { return slices.ContainsFunc(indices, symbol.Of(name).IsLabelledBy) })
}
