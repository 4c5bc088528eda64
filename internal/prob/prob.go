// Package prob rewrites probabilities, moments and distributions as expressions that can be evaluated.
//
// What the note gives a law is computed from its laws. The rest is given an arbitrary distribution
// on a few points, on which the rules of probability and the stated independences hold and nothing else does:
// a table where the step has densities, and a few shared outcomes where it has moments alone.
package prob

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// ErrUndetermined reports a probability or moment of which nothing is known yet, set equal to a closed form.
var ErrUndetermined = errors.New("no stated distribution: nothing before it says how its left side is distributed")

// A Reading is a problem with no chance left in it.
type Reading struct {
	claim.Problem
	// Guess says what it supposes beyond the note.
	Guess string
	// Opaque is set if something in it was given an arbitrary law, so that a failure is no evidence by itself.
	Opaque bool
}

// An option is one way to depart from the plainest resolution.
type option uint16

const (
	// finite takes each integral as a sum over a few points, which compares integrands.
	finite option = 1 << iota
	// lawless ignores the laws, for a step that uses only the rules of probability.
	lawless
	// idleGivens lets a condition that never stands left of a bar be left out at will.
	idleGivens
	// fewRandom takes as constants the symbols that nothing calls random.
	fewRandom
	implicitParents
	// byLaws gives a table the network of the laws, partition makes the events of a family one variable, and twoValues leaves a variable no third.
	byLaws
	partition
	twoValues
	// naturalUnits keeps an entropy in nats beside a logarithm to base two.
	naturalUnits
	// The n-th convention is the n-th of the other meanings that a family has for its parameters.
	firstConvention
	secondConvention
	thirdConvention
)

var alternatives = []struct {
	option
	guess string
}{
	{finite, ""}, {lawless | finite, ""},
	{fewRandom, "what nothing calls random is constant"},
	{lawless | finite | idleGivens, "inputs that stand only after the bar have no bearing on the rest"},
	{lawless | finite | byLaws, "each variable depends only on what its law names"},
	{lawless | finite | partition, "the events that are summed over make a partition"},
	{lawless | finite | twoValues, "a variable has only the two values that the step names"},
	{naturalUnits, ""},
	{implicitParents, "a condition is left out of the notation"},
	{firstConvention, ""}, {secondConvention, ""}, {thirdConvention, ""},
}

// maxSteps bounds the nodes that one resolution visits.
const maxSteps = 20000

// A resolver makes one Reading.
type resolver struct {
	p       claim.Problem
	options option
	// offered collects the options that would have made a difference.
	offered option
	opaque  bool
	// guess is what the reading has come to suppose.
	guess string
	// unknowns counts the probabilities and moments that no law settled.
	unknowns int
	steps    int
	network
	// derived gives the value of each variable that an equation or a block defines.
	derived map[string]*expr.Expr
	// densities holds the probabilities of the step, events the names that stand for events, and binary their indicators.
	densities      []*expr.Expr
	events, binary []string
	// made holds the symbols that the note does not have.
	made []string
	// differential is set if the step has the entropy of a continuous variable.
	differential bool
	tabled       *table
}

// A refusal unwinds a resolution that cannot go on.
type refusal struct{ error }

func refuse(message string) { panic(refusal{errors.New(message)}) }

func needsResolving(e *expr.Expr) bool {
	return e.Any(func(n *expr.Expr) bool {
		return n.IsChance() || n.Op == expr.Distribution || isMarginal(n) || isEndless(n) || n.Op == expr.Sum && n.Var.Op != expr.Sym
	})
}

// isMarginal reports whether e integrates, or sums over the values of a variable.
func isMarginal(e *expr.Expr) bool {
	return e.Op == expr.Integral || e.Op == expr.Sum && e.Args[1].Op == expr.None
}

// isEndless reports whether e sums a family without end, which for random members has no value.
func isEndless(e *expr.Expr) bool {
	return e.Op == expr.Sum && e.Args[2].Op == expr.Infinity && e.Args[0].Has(expr.Member, expr.Call)
}

// Resolve returns the readings of a typed problem, likeliest first.
func Resolve(p claim.Problem) ([]Reading, error) {
	if !slices.ContainsFunc(p.Exprs(), needsResolving) {
		return []Reading{{Problem: p}}, nil
	}
	p, derived, err := unfoldAround(p)
	if err != nil {
		return nil, errors.New("limit: " + err.Error())
	}
	written := withFitsAsVariables(withSquaresAsVariables(withParentsApart(p)))
	p = withCopies(withSignedLags(withMembers(written)))
	first, offered, err := resolve(p, derived, 0)
	var readings []Reading
	if err == nil {
		readings = append(readings, first)
	} else if errors.Is(err, ErrUndetermined) {
		// The laws may yet determine it, if what has no law is a constant.
		if offered &= fewRandom; len(p.Model.Laws) == 0 {
			return nil, err
		}
	}
	for _, a := range alternatives {
		if own := cmp.Or(a.option&^(finite|lawless), a.option&^finite, finite); own&offered == 0 || a.option == lawless|finite && len(p.Model.Laws)+len(p.Model.Moments) == 0 && err == nil {
			continue
		}
		other, more, err := resolve(p, derived, a.option)
		if offered |= more; err == nil {
			other.Guess = cmp.Or(a.guess, other.Guess)
			other.Opaque = other.Opaque || other.Guess != "" || len(readings) == 0
			readings = append(readings, other)
		}
	}
	// The laws of xₜ and xₜ₋₁ may settle it as they stand, whatever they say of other times.
	if len(p.Model.Laws) > 1 && p.Left != written.Left && p.Left.Op == expr.Prob {
		if apart, _, err := resolve(written, derived, 0); err == nil && !apart.Opaque {
			apart.Opaque = true
			readings = append(readings, apart)
		}
	}
	if len(readings) == 0 {
		return nil, err
	}
	return readings, nil
}

// unfoldAround unfolds p but for the variables of its densities, whose values it returns apart.
func unfoldAround(p claim.Problem) (claim.Problem, map[string]*expr.Expr, error) {
	derived := map[string]*expr.Expr{}
	kept := slices.Clone(p.Definitions)
	for _, d := range p.Definitions {
		isVariable := func(n *expr.Expr) bool { return n.Op == expr.Prob && n.Mentions(d.Head.Name) }
		if d.Head.Op != expr.Sym || !p.Left.Any(isVariable) && !p.Right.Any(isVariable) {
			continue
		}
		alone, err := claim.Problem{Left: d.Head, Right: d.Head, Definitions: p.Definitions, Symbols: p.Symbols}.Unfold()
		if err != nil {
			return p, nil, err
		}
		random := slices.ContainsFunc(p.Model.Laws, func(l claim.Law) bool { return slices.ContainsFunc(expr.Free(l.Of...), alone.Left.Mentions) })
		if random || p.Left.Op == expr.Prob && p.Left.Args[0].Mentions(d.Head.Name) {
			derived[d.Head.Name] = alone.Left
			kept = slices.DeleteFunc(kept, func(k claim.Definition) bool { return k.Head == d.Head })
		}
	}
	p.Definitions = kept
	p, err := p.Unfold()
	return p, derived, err
}

func resolve(p claim.Problem, derived map[string]*expr.Expr, options option) (reading Reading, offered option, err error) {
	p.Symbols, p.Hypotheses = maps.Clone(p.Symbols), slices.Clone(p.Hypotheses)
	r := &resolver{p: p, options: options, derived: maps.Clone(derived)}
	defer func() {
		if failure := recover(); failure != nil {
			refused, ok := failure.(refusal)
			if !ok {
				panic(failure)
			}
			offered, err = r.offered, refused.error
		}
	}()
	r.connect()
	subject := r.p.Left
	r.spell()
	left, right := r.sides(subject)
	for i, h := range r.p.Hypotheses[:len(p.Hypotheses)] {
		newLeft, newRight := r.value(h.Left), r.value(h.Right)
		r.p.Hypotheses[i].Left, r.p.Hypotheses[i].Right = newLeft, newRight
	}
	var model claim.Model
	if r.tabled != nil {
		model.Table = r.tabled.finish()
	}
	out := r.p
	out.Left, out.Right, out.Model = left, right, model
	out.Definitions = slices.DeleteFunc(slices.Clone(out.Definitions), func(d claim.Definition) bool { return needsResolving(d.Body) })
	return Reading{Problem: out, Guess: r.guess, Opaque: r.opaque}, r.offered, nil
}

// uses reports whether an option is on, and notes that it matters.
func (r *resolver) uses(o option) bool {
	r.offered |= o
	return r.options&o != 0
}

func (r *resolver) shapeOf(e *expr.Expr) expr.Shape { return expr.ShapeOf(e, r.p.Symbols) }

// fresh declares a symbol that the note does not have.
func (r *resolver) fresh(name string, shape expr.Shape, traits expr.Traits) *expr.Expr {
	r.p.Symbols[name], r.made = expr.Symbol{Shape: shape, Traits: traits}, append(r.made, name)
	return expr.Name(name)
}
