// Package world lists the ways in which a step can be meant. It is the only loop over the choices that open facts leave.
//
// A step first becomes some questions: as it is written, against an earlier form of its left side, or as
// following from an equation. Each question is then set among the facts that the ledger offers.
package world

import (
	"fmt"
	"iter"
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/source"
)

// A World is one way to take a step: a problem, not typed yet, with all the facts that went into it.
type World struct {
	fact.Context
	// Basis holds the facts that make the question what it is, and so cannot be taken back.
	Basis []fact.Fact
	Ask   Ask
	// Against is the earlier formula that the step is compared with, or follows from.
	Against source.Span
	// Counterpart is the kind of thing that it is matched with, and Called names that.
	Counterpart Counterpart
	Called      string
	// Stationary is set if that formula gives a gradient, which is taken to be zero.
	Stationary bool
	Rank       Rank
	// Central worlds are those in which a slip is looked for.
	Central bool
	// Complete is set if it holds all that is in force about its symbols.
	Complete bool
	// Partial is set if it asks about a part of the step only, so that a failure is no evidence by itself.
	Partial bool
	// Spare is set if it only leaves out facts, and so is worth trying only where those kept the step from being tried.
	// Shapeless is set if some of them are shapes, which only a clash is a reason to leave out.
	Spare, Shapeless bool
	// Unclaimed is set if the note does not say that it matches its counterpart, so that a match verifies nothing.
	Unclaimed bool
}

// An Ask is what a world asks of a step.
type Ask uint8

const (
	// AsWritten sets its two sides against each other.
	AsWritten Ask = iota
	// Restates sets its right side against an earlier form of its left.
	Restates
	// Follows asks whether it follows from an earlier equation.
	Follows
	// Solves puts it into an earlier equation. If that holds it is a solution, though perhaps one of many.
	Solves
	// Matches sets it against a counterpart, which it need not be meant to agree with.
	Matches
	// WellFormed asks nothing but whether its shapes fit.
	WellFormed
)

// A Counterpart is something else that says what a formula should be.
type Counterpart uint8

const (
	// Standard is the lexicon's formula of the name that the prose gives.
	Standard Counterpart = iota
	// LastLine is that of the proof of a theorem.
	LastLine
	// Gradient is that of the objective at hand.
	Gradient
	// Analogue is an earlier form in matrices, written for scalars.
	Analogue
)

// A Rank is how well the text supports a world.
type Rank uint8

const (
	// Likely is what the text says.
	Likely Rank = iota
	// Guessed is something that an author could well have meant.
	Guessed
	// FarFetched is possible. It verifies nothing, but stands in the way of a refutation.
	FarFetched
)

// Guess returns what w supposes beyond the text, or nil.
func (w World) Guess() fact.Fact {
	for _, f := range slices.Backward(w.Basis) {
		if sense, ok := f.(*fact.Sense); ok && sense.Footing == fact.Guessed {
			return sense
		}
	}
	return nil
}

func (w World) on(facts ...fact.Fact) World {
	w.Basis = slices.Concat(w.Basis, facts)
	return w
}

// Supposing returns w under one more sense, which is an open fact unless the rank is Likely.
func (w World) Supposing(rank Rank, text string) World {
	if w.Rank = max(w.Rank, rank); rank == Likely {
		return w.on(fact.Plain(text))
	}
	return w.on(fact.Guess(text))
}

// aside returns w as a world that can only verify or excuse.
func (w World) aside() World {
	w.Central, w.Complete = false, false
	return w
}

// A poser finds the worlds of one step.
type poser struct {
	*step.Step
	// earlier remembers what before gave for each reach.
	earlier map[int][]*step.Step
	// lookups remembers what the ledger said.
	lookups *fact.Lookups
}

// Of yields the worlds of a step that was read, likeliest first and without repeats.
func Of(s *step.Step) iter.Seq[World] {
	p := poser{s, map[int][]*step.Step{}, fact.NewLookups(s.View)}
	return func(yield func(World) bool) {
		questions := p.questions()
		seen := map[string]bool{}
		// All the questions are tried in their likeliest contexts before any in the remoter ones.
		for _, contexts := range []func(question) []World{p.nearContexts, p.farContexts} {
			for i, q := range questions {
				for _, w := range contexts(q) {
					w = p.withNoiseInItsEffects(w)
					key := fmt.Sprintf("%d %p %p %v %v %v %d %d %v", i, w.Left, w.Right, spans(w), w.Layout, senses(w), len(w.Model.Laws), len(w.Facts), w.Complete)
					if seen[key] {
						continue
					}
					seen[key] = true
					// A decimal is what particular numbers give, so a symbol with no value shows only that one was missed.
					if w.Right.IsConstant() && w.Right.HasDecimals() && len(unvalued(w)) > 0 {
						w = w.aside()
					}
					if w.Model.RateStated, w.Model.Dependent = s.RateStated, s.Section.Has(lexicon.Dependence); !yield(w) {
						return
					}
				}
			}
		}
	}
}

// unvalued returns the names that the left side still has once its definitions are written out.
func unvalued(w World) []string {
	p, _ := w.Unfold()
	return expr.Free(p.Left)
}

func senses(w World) (all []*fact.Sense) {
	for _, f := range w.Basis {
		if sense, ok := f.(*fact.Sense); ok {
			all = append(all, sense)
		}
	}
	return all
}

func spans(w World) (ends []int) {
	for _, d := range w.Definitions {
		ends = append(ends, d.Span.End)
	}
	for _, h := range w.Hypotheses {
		ends = append(ends, h.Span.End)
	}
	return ends
}
