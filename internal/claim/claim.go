package claim

import (
	"iter"
	"maps"
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/source"
)

// A Claim is one relation of a note, with the ways in which it can be read.
type Claim struct {
	// Span covers the two sides, or the new side alone if the other stands earlier.
	Span, Sign source.Span
	Heading    string
	// Rule names the rule that gave the relation its role.
	Rule   string
	Stance Stance
	// Reason says why a Premise is given, or why the claim is Unread. Cause is the kind of reason.
	Reason, Cause string
	// Previous is the index of the claim that the same chain continues, or -1.
	Previous int
	// Wavering names a sign in the prose that the formula may differ from its neighbours on purpose.
	Wavering string
	// Implied is set if an arrow says that it follows from the equation before it.
	Implied bool
	// Readings come likeliest first, and are built on demand.
	Readings iter.Seq[Reading]
	// Shaky returns the facts in a reading that may not be meant to hold here.
	Shaky func(Problem) []Supposition
}

// A Supposition is the definition or hypothesis at Span or, if Name is set, some traits of that symbol.
type Supposition struct {
	Span   source.Span
	Name   string
	Traits expr.Traits
}

// Without returns p with those suppositions taken back.
func (p Problem) Without(suppositions []Supposition) Problem {
	p.Definitions, p.Hypotheses, p.Symbols = slices.Clone(p.Definitions), slices.Clone(p.Hypotheses), maps.Clone(p.Symbols)
	for _, s := range suppositions {
		if symbol, ok := p.Symbols[s.Name]; ok {
			symbol.Traits &^= s.Traits
			p.Symbols[s.Name] = symbol
			continue
		}
		p.Definitions = slices.DeleteFunc(p.Definitions, func(d Definition) bool { return d.Span == s.Span })
		p.Hypotheses = slices.DeleteFunc(p.Hypotheses, func(h Hypothesis) bool { return h.Span == s.Span })
	}
	return p
}

// A Stance is how far the note commits itself to a relation.
type Stance uint8

const (
	// Premise is taken as true.
	Premise Stance = iota
	// Unread could not be understood.
	Unread
	// Tentative may follow from what is known; if not, it is a premise.
	Tentative
	// Expected should follow, though the note may rely on something that it has not said.
	Expected
	// Asserted is certainly put forward as following.
	Asserted
	// Quoted may be wrong on purpose, and Denied is said by a directive to be wrong.
	Quoted
	Denied
)

// A Reading is one way to take a claim. Its Problem is not typed yet.
type Reading struct {
	Problem
	Grade Grade
	// Guess says what a reading that is not Plain supposes.
	Guess string
	// Ambiguous is set if it rests on a choice between senses of the notation, which no proof can vouch for.
	Ambiguous bool
	// Against is the earlier formula that the claim is compared with, or follows from.
	Against source.Span
	// Derived is set if the claim is read as a consequence of the equation at Against.
	Derived bool
	// Stationary is set if that equation gives a gradient, which is taken to be zero.
	Stationary bool
	// ShapesOnly asks nothing but whether the formula is well formed.
	ShapesOnly bool
	// Central readings are the ones in which a repair is worth seeking.
	Central bool
	// Whole is set if the reading holds all that the note says of its symbols.
	// Unsettled then names those that the note does not account for.
	Whole     bool
	Unsettled []string
	// Tied names the symbols of which the note says something that was not understood.
	Tied []string
	// Borrowed says which function it takes from another section, where the name may have meant something else.
	Borrowed string
}

// A Grade is how well the text supports a reading.
type Grade uint8

const (
	// Plain is what the text says.
	Plain Grade = iota
	// Guessed is something that an author could well have meant.
	Guessed
	// Recalled takes something from a passage that seemed to be over. A repair is the better explanation.
	Recalled
	// Stretched is possible, but less likely than a slip.
	Stretched
)
