package verdict

import (
	"maps"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/prob"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/world"
)

// maxAblations bounds the open facts that are taken back one at a time to find one that is needed.
const maxAblations = 6

func keep(facts []fact.Fact, test func(fact.Fact) bool) []fact.Fact {
	return slices.DeleteFunc(slices.Clone(facts), func(f fact.Fact) bool { return !test(f) })
}

// needed returns the first of some facts that a result cannot do without, or nil. stands says whether it does without some.
func needed(facts []fact.Fact, stands func(without []fact.Fact) bool) fact.Fact {
	if len(facts) == 0 || stands(facts) {
		return nil
	}
	for i := range min(len(facts)-1, maxAblations) {
		if !stands(facts[:i+1]) {
			return facts[i]
		}
	}
	return facts[len(facts)-1]
}

// passOf seeks a proof for a trial that holds, and finds out whether that needs an open fact.
func (c *checker) passOf(t *trial) *pass {
	unsure := func(f fact.Fact) bool { return !t.View.MayProve(f) }
	p := &pass{trial: t, open: keep(t.Basis, unsure)}
	if t.opaque || t.step.Fault.Cause != "" || t.Guess() != nil || t.Ask == world.Matches {
		return p
	}
	if p.proof = c.memory.Strengthened(t.Result, t.judged).Proof; !p.proof.IsSealed() || len(p.open) > 0 {
		return p
	}
	open := keep(t.Facts, unsure)
	if c.proves(t, t.Without(open...).Problem, t.step.Usage.Local(), shape.Unguessed) {
		return p
	}
	guess := needed(open, func(without []fact.Fact) bool {
		return c.proves(t, t.Without(without...).Problem, t.step.Usage.Wide, shape.General)
	})
	if guess == nil {
		guess = guessedShape(t)
	}
	p.open = []fact.Fact{guess}
	return p
}

// proves reports whether the proof of t also goes through for p, which has fewer facts.
func (c *checker) proves(t *trial, p claim.Problem, usage *shape.Usage, mode shape.Mode) bool {
	typed, clash := usage.Infer(p, t.step.Span, mode)
	if clash != nil {
		return false
	}
	if len(typed.Exprs()) == len(t.typed.Exprs()) && maps.EqualFunc(typed.Symbols, t.typed.Symbols, alike) {
		return true
	}
	models, err := prob.Resolve(typed)
	return err == nil && slices.ContainsFunc(models, func(m prob.Reading) bool {
		budget := judge.Budget(centralBudget)
		return !m.Opaque && m.Guess == "" && c.memory.Strengthened(c.memory.Screen(&budget, m.Problem), m.Problem).Proof.IsSealed()
	})
}

func alike(a, b expr.Symbol) bool {
	return a.Traits == b.Traits && expr.Equal(a.Shape.Rows, b.Shape.Rows) && expr.Equal(a.Shape.Cols, b.Shape.Cols)
}

// guessedShape names what habit, or use in other sections, adds to the facts of t.
func guessedShape(t *trial) fact.Fact {
	plain, _ := t.step.Usage.Local().Infer(t.Problem, t.step.Span, shape.Unguessed)
	for _, differ := range []func(a, b expr.Symbol) bool{func(a, b expr.Symbol) bool { return a.Traits != b.Traits }, func(a, b expr.Symbol) bool { return !alike(a, b) }} {
		for _, name := range t.Free() {
			if s := t.typed.Symbols[name]; s.Shape.Rows != nil && differ(s, plain.Symbols[name]) {
				guess := fact.Guess(expr.UnicodeName(name) + " is " + lexicon.Describe(s))
				guess.Settle = "let $" + name + "$ be " + lexicon.Adjectives(s)
				return guess
			}
		}
	}
	return fact.Guess("its symbols have the shapes that the rest of the note suggests")
}
