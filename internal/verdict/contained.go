package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/world"
)

// containment returns the charge against a step that fails although its passage introduces every symbol, or nil.
func (c *checker) containment(q *inquiry, t *trial) *charge {
	if q.Force == step.Offered && (!q.Display && len(t.Definitions) == 0 || q.Role == role.Definition && t.Ask != world.Solves) || !t.Complete || t.Outcome != judge.Fails || t.opaque || t.Rank != world.Likely {
		return nil
	}
	switch {
	case t.Left.IsConstant() && t.Right.IsConstant() && t.Ask == world.AsWritten && t.Left.Size()+t.Right.Size() > 2:
		return &charge{trial: t, route: arithmetic}
	case t.Left.IsConstant() && t.Right.IsConstant():
		// Another number for the same left side is another example.
		return nil
	}
	if slices.ContainsFunc(t.Free(), func(name string) bool { return !q.Claimed && t.hasKin(name) || t.isUnknownFunction(name) }) {
		return nil
	}
	charged := &charge{trial: t, route: selfContained}
	short := min(changed(t.Left, t.Right), t.work(t.Problem)) <= tiny || t.Left.Size()+t.Right.Size() <= 2*tiny && len(t.Definitions) > 0 && t.Ask == world.AsWritten
	assigns := claim.HeadOf(t.step.Left.Expr()) != nil && t.Limit == nil && !t.isSpecialised() && !q.Compares() &&
		(t.step.Left.Expr().Op == expr.Member || !expr.Within(expr.Free(t.step.Left.Expr()), expr.Free(t.step.Right.Expr())))
	optimal := q.Near(lexicon.Stationary) && q.Previous == nil && t.Ask == world.AsWritten && !t.Left.Has(expr.Deriv)
	own := []*expr.Expr{t.step.Left.Expr(), t.step.Right.Expr()}
	// λ₂ = λ₃ compares two things, where P P = P works with one.
	compares := own[0].Size()+own[1].Size() <= tiny && len(expr.Free(own...)) > 1 && len(t.Definitions) > 0 && t.Limit == nil && !t.Left.HasChance() && !t.isSpecialised()
	if !q.Claimed && (compares || !q.Display && len(t.Definitions) == 0 && !t.isUniversal() && !q.Quantified && q.Previous == nil && !q.Bare || assigns && own[1].Size() <= tiny+1 || t.Right.IsZero() && len(t.Hypotheses) > 0 || optimal) {
		return nil
	}
	if f := c.gapIn(t); f != nil {
		charged.open = []fact.Fact{f}
	} else if !q.Claimed && !q.Quantified && !t.isRightForScalars() && (!t.keepsToItsSymbols() || !t.hasOwnSymbolsOnly() || short && !t.isUniversal()) {
		tie := fact.Guess("it may tie its symbols together on purpose")
		if charged.open = []fact.Fact{aside{tie}}; !t.hasOwnSymbolsOnly() {
			charged.open = []fact.Fact{likely{tie}}
		}
	}
	return charged
}

// hasOwnSymbolsOnly reports whether each symbol of a step was introduced by a "let" or a bound in its passage, or by its place.
func (t *trial) hasOwnSymbolsOnly() bool {
	return !slices.ContainsFunc(t.Free(), func(name string) bool {
		d, ok := t.View.Declared(name)
		own := ok && !d.Recalled && (d.Traits&(expr.Arbitrary|expr.Positive) != 0 || d.Shape.Rows != nil || d.Kind != expr.AnyKind && d.Sentence >= t.View.Sentence-1)
		return !own && !t.isPlaced(name) && !(t.step.Previous != nil && t.isFree(name))
	}) && (len(t.Free()) > 0 || len(t.Definitions) == 0 || t.isSpecialised() || t.Left.Size() > tiny)
}

// isRightForScalars reports whether a step that fails holds in one dimension. A condition would not, so it was meant as an identity.
func (t *trial) isRightForScalars() bool {
	return t.Partly && t.Left.Size()+t.Right.Size() > tiny+1 && t.hasMatrix()
}

func (t *trial) hasMatrix() bool {
	return slices.ContainsFunc(t.Free(), func(name string) bool { return t.Symbols[name].Kind == expr.Matrix && !t.Symbols[name].Recalled })
}

// keepsToItsSymbols reports whether each symbol that one side lacks is said to be arbitrary, or is one of a model that the right side drops.
// Otherwise the step is more likely to tie them together than to be wrong.
func (t *trial) keepsToItsSymbols() bool {
	left, right := t.FreeIn(t.Left), t.FreeIn(t.Right)
	return !slices.ContainsFunc(t.Free(), func(name string) bool {
		inLeft, inRight, s := slices.Contains(left, name), slices.Contains(right, name), t.Symbols[name]
		dropped := inLeft && (t.isModelled(name) || t.Left.HasChance() || len(t.Wrt) > 0 || t.Limit != nil || t.Left.Has(expr.Deriv, expr.Limit))
		size := slices.Contains(t.Counts(), name) && t.Left.Size()+t.Right.Size() > tiny
		return inLeft != inRight && !(s.Traits.Has(expr.Arbitrary) && !s.Recalled) && !dropped && !size && !t.isParameter(name)
	})
}

// isUniversal reports whether a step is about a limit, or about symbols that its own paragraph lets be anything.
func (t *trial) isUniversal() bool {
	return t.Limit != nil || t.Left.Op == expr.Limit || t.Ask == world.AsWritten && !slices.ContainsFunc(t.Free(), func(name string) bool {
		d, _ := t.View.Declared(name)
		return !slices.Contains(t.Counts(), name) && !t.isModelled(name) && (!d.Traits.Has(expr.Arbitrary) && d.Sentence != t.View.Sentence || d.Paragraph != t.View.Paragraph || d.Traits.Has(expr.Integer))
	}) && (slices.Equal(slices.Sorted(slices.Values(t.FreeIn(t.Left))), slices.Sorted(slices.Values(t.FreeIn(t.Right)))) || t.Left.HasChance())
}

// isParameter reports whether name stands for the argument in the definition of a function or a family.
func (t *trial) isParameter(name string) bool {
	return slices.ContainsFunc(t.Definitions, func(d claim.Definition) bool { return slices.Contains(expr.Free(d.Head.Args...), name) })
}

// gapIn returns a fact that keeps t from being all that there is to say of its symbols, or nil.
func (c *checker) gapIn(t *trial) fact.Fact {
	for _, name := range t.Free() {
		// Words add little to a law or a covariance, unless they tie it to another symbol, and then a side lacks one.
		characterised := (t.typed.Symbols[name].Traits&(expr.Definite|expr.Positive) != 0 || t.isModelled(name)) && (t.Limit != nil || strangers(t.Problem) == 0)
		if f := c.untold(t, name); f != nil && !(characterised && f == t.unread(name)) {
			if t.step.Claimed || t.Limit == nil && t.isUniversal() && t.step.Force == step.Asserted && !t.step.Compares() && t.work(t.Problem) > tiny {
				return aside{f}
			}
			return likely{f}
		}
		if !t.step.Claimed && t.writes(name) && !t.isFree(name) {
			return likely{fact.Guess(expr.UnicodeName(name) + " has a value that was not read")}
		}
	}
	if i := slices.IndexFunc(t.Facts, func(f fact.Fact) bool { return t.isMisledBy(f) && !c.isSure(f, t) }); i >= 0 {
		return likely{t.Facts[i]}
	}
	if s := t.step; !s.Claimed && (s.Ground != "" || s.Special && !t.hasSpecialSymbol()) {
		return aside{fact.Guess("its sentence gives a reason that was not understood")}
	}
	return nil
}

// writes reports whether a symbol stands in the sides themselves, and not only in a definition.
func (t *trial) writes(name string) bool { return t.Left.Mentions(name) || t.Right.Mentions(name) }

// isMisledBy reports whether f could make a true step fail: it gives a law, or the value or shape of a symbol in the sides.
func (t *trial) isMisledBy(f fact.Fact) bool {
	switch f := f.(type) {
	case *fact.Declaration:
		return f.Kind > expr.Scalar && t.writes(f.Name) && !t.Defines(f.Name)
	case *fact.Value:
		return t.writes(f.Defines.Head.Name) || f.Case != nil
	case *fact.Condition, *fact.Group:
		return false
	}
	return true
}

// unread returns what is said of a free symbol and was not understood, or nil.
func (t *trial) unread(name string) fact.Fact {
	// A derivative that is given as a function of its variable is meant for every value of that.
	if t.Left.Op == expr.Deriv && expr.Equal(t.Left.Var, t.Left.Args[1]) && t.Left.Var.Name == name && t.Right.Mentions(name) && t.Right.Size() > tiny {
		return nil
	}
	if u := t.View.Unread(symbol.Ungrouped(name)); u != nil && !t.Defines(name) && !slices.Contains(t.Counts(), name) {
		return u
	}
	return nil
}

// untold returns something that may narrow the values of a symbol and is no part of t: unread words, or an equation left aside.
func (c *checker) untold(t *trial, name string) fact.Fact {
	if u := t.unread(name); u != nil {
		return u
	}
	for _, condition := range t.View.Conditions(name) {
		at := c.stepAt(condition.At)
		used := condition.At == t.Against || slices.ContainsFunc(t.Definitions, func(d claim.Definition) bool { return d.Span == condition.At }) || slices.ContainsFunc(t.Hypotheses, func(h claim.Hypothesis) bool { return h.Span == condition.At })
		used = used || slices.ContainsFunc(c.passes(), func(p *trial) bool { return p.Against == condition.At && p.step.Role == role.Definition })
		if !used && condition.Relation == claim.Equal && condition.Time <= t.step.Chain.Began && !t.View.IsRecalled(condition.Place) && (at < 0 || !c.findings[at].Verdict.IsVerified() && c.findings[at].Verdict != Refuted) {
			return condition
		}
	}
	return nil
}

// isIntroduced reports whether the passage says what a symbol is, or its place in the formula does.
func (t *trial) isIntroduced(name string) bool {
	d, ok := t.View.Declared(name)
	return ok && !d.Recalled && (d.Kind != expr.AnyKind || d.Traits != 0 || d.Qualities != 0) || t.isPlaced(name)
}

// isFree reports whether the passage lets a symbol be anything of its kind, or its place in the formula does.
func (t *trial) isFree(name string) bool {
	d, _ := t.View.Declared(name)
	general := d.Traits&(expr.Arbitrary|expr.Definite|expr.Positive) != 0 || d.Shape.Rows != nil || d.Qualities.Has(lexicon.Random) || d.Kind != expr.AnyKind && d.Paragraph == t.View.Paragraph
	// A count that a link keeps on both sides has not been given a value.
	kept := t.typed.Symbols[name].Traits.Has(expr.Integer) && t.step.Previous != nil && t.Left.Mentions(name) && t.Right.Mentions(name)
	return kept || general && !d.Recalled && !d.Traits.Has(expr.Integer) || t.isPlaced(name) || t.step.Quantified
}

// isPlaced reports whether the place of a symbol says what it is: a size, a variable, a parameter.
func (t *trial) isPlaced(name string) bool {
	var placed []*expr.Expr
	for _, m := range t.Model.Moments {
		placed = append(placed, m.Of, m.Value)
	}
	t.Any(func(e *expr.Expr) bool {
		switch e.Op {
		case expr.Member:
			placed = append(placed, e.Args...)
		case expr.Deriv:
			placed = append(placed, e.Var)
		case expr.Density, expr.Distribution:
			placed = append(placed, e.Args...)
		}
		return false
	})
	return t.isModelled(name) || t.isParameter(name) || slices.Contains(slices.Concat(expr.Free(placed...), t.Wrt, t.Counts()), name) || t.Limit != nil && t.Limit.Var == name
}

// isModelled reports whether a symbol is the variable or a parameter of a law that is sure or in play, or stands in the special value of a parameter.
func (t *trial) isModelled(name string) bool {
	return slices.ContainsFunc(t.View.Laws(), func(law *fact.Law) bool {
		return law.Value.Op == expr.Distribution && (t.View.IsSure(law) || law.Section >= t.View.Section-2 && t.isAboutModel()) && slices.ContainsFunc(append(slices.Clip(law.Of), law.Value), func(e *expr.Expr) bool { return t.View.DependsOn(e, name) })
	})
}

// isAboutModel reports whether a step has chance in it, or draws on a formula from the passage of a law.
func (t *trial) isAboutModel() bool {
	subject := t.step.Chain.Subject.Expr()
	return len(t.Model.Laws) > 0 || subject != nil && (subject.HasChance() || slices.ContainsFunc(t.View.Forms(subject), func(v *fact.Value) bool { return t.View.IsRecalled(v.Place) })) || slices.ContainsFunc(slices.Concat(t.Basis, t.Facts), func(f fact.Fact) bool {
		v, isValue := f.(*fact.Value)
		return isValue && t.View.IsRecalled(v.Place)
	})
}

func (t *trial) isUnknownFunction(name string) bool {
	return !t.Defines(name) && t.Any(func(e *expr.Expr) bool { return e.Op == expr.Call && e.Name == name })
}

func (t *trial) hasSpecialSymbol() bool {
	return slices.ContainsFunc(t.Free(), func(name string) bool { return t.Symbols[name].Traits&expr.Special&^expr.Symmetric != 0 })
}

// hasKin reports whether a symbol that one side lacks may be tied to the other side by notation alone:
// X has the rows xᵢ, x has the block x_a, and a sum that is written out has fixed its length.
func (t *trial) hasKin(name string) bool {
	own, other := t.Reached(t.Left), t.Reached(t.Right)
	written := t.Right
	if !slices.Contains(own, name) {
		own, other, written = other, own, t.Left
	}
	numbered := written.Any(func(e *expr.Expr) bool {
		return e.Op == expr.Member && e.Args[0].IsInt(2) || e.Op == expr.Ones && e.Shape.Rows == nil
	})
	if slices.Contains(other, name) {
		// So may a scalar x be to the xᵢ.
		stands := func(op expr.Op) bool {
			is := func(e *expr.Expr) bool { return e.Op == op && e.Name == name }
			return t.Any(is) || slices.ContainsFunc(t.Model.Laws, func(l claim.Law) bool { return slices.ContainsFunc(l.Of, is) })
		}
		if stands(expr.Sym) && stands(expr.Member) && (t.Symbols[name].Kind <= expr.Scalar || t.typed.Symbols[symbol.Grouped(name)].Kind != expr.AnyKind) {
			return true
		}
		return numbered && t.Symbols[name].Kind == expr.Vector
	}
	n := symbol.Of(name)
	return numbered || !slices.Contains(t.Counts(), name) && slices.ContainsFunc(other, func(across string) bool {
		m := symbol.Of(across)
		isPart := n.Accent == m.Accent && n.Base == m.Base && (n.Sub == "") != (m.Sub == "") && !slices.Contains(own, across)
		return !t.Defines(across) && !slices.Contains(t.Counts(), across) && (isPart || n != m && (n.Capital() == m || m.Capital() == n))
	})
}
