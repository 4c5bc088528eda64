// Package lexicon holds what mathvet knows by name: phrases, properties, functions and distributions, one row each.
package lexicon

import (
	"cmp"

	"github.com/mathvet/mathvet/internal/expr"
)

// An Effect is what a phrase does. One phrase may stand in several rows, whose effects add up.
type Effect struct {
	Mood      Mood
	Grammar   Grammar
	Kind      expr.Kind
	Traits    expr.Traits
	Qualities Quality
	Topics    Topic
	Points    Pointer
	// Property is set if the phrase names one.
	Property *Property
	// Formula is set if it names a standard formula, and Link if it stands for a relation sign.
	Formula *Formula
	Link    Link
}

// Grammar is the part that a phrase plays in tying descriptions to symbols.
type Grammar uint32

const (
	// Copula makes the symbols before it the subject of what follows.
	Copula Grammar = 1 << iota
	// Conjunction joins symbols, or descriptions.
	Conjunction
	// Preposition ends a description: what follows is said of something else.
	Preposition
	// Negation cancels the descriptions up to the end of its clause.
	Negation
	// Anaphor stands for the symbols named so far.
	Anaphor
	// Filler says nothing, and does not part a cue from its formula.
	Filler
	// Yields may be followed by the next form of the last chain.
	Yields
	// Participle governs only a formula in its own clause: "taking logs, …" assumes nothing.
	Participle
	// Phrasal governs a phrase and no clause, so that the next verb ends its mood.
	Phrasal
	// Restriction narrows the values of the subject in a way that no other cue captures.
	Restriction
	// Relative goes on about the last subject, after its own description has ended.
	Relative
	// Branch, as the first word of a sentence, heads one case of several.
	Branch
	// Locative, at the start of a clause and with words after it, confines what follows to a place: "at the origin".
	Locative
	// Denial says that something is wrong, and Pronoun may stand for the sentence before.
	Denial
	Pronoun
	// Determiner opens a noun phrase.
	Determiner
	// Plain names the part that a symbol plays, and says nothing of its value.
	Plain
	// Disclaimer withholds what follows it: "without assuming that".
	Disclaimer
	// Reason gives the ground of a step: "since".
	Reason
	// Pause is a comma, and Stop a stronger mark.
	Pause
	Stop
)

// A Pointer is a phrase that says something of the token after it.
type Pointer uint8

const (
	ToVariable Pointer = iota + 1
	ToCase
	ToMean
	ToSpread
)

// A Link is what words say of the formula after them, in place of a sign.
type Link uint8

const (
	IsProportional Link = iota + 1
	HasDensity
	HasLogDensity
)

// Add takes in the effect of another row.
func (e *Effect) Add(other Effect) {
	e.Mood = cmp.Or(e.Mood, other.Mood)
	e.Kind = cmp.Or(e.Kind, other.Kind)
	e.Points = cmp.Or(e.Points, other.Points)
	e.Property = cmp.Or(e.Property, other.Property)
	e.Formula = cmp.Or(e.Formula, other.Formula)
	e.Link = cmp.Or(e.Link, other.Link)
	e.Grammar |= other.Grammar
	e.Traits |= other.Traits
	e.Qualities |= other.Qualities
	e.Topics |= other.Topics
}

// A Mood is the way in which a sentence puts a formula forward.
type Mood uint8

const (
	// Stated is the mood where no cue gives another.
	Stated Mood = iota
	// Supposed holds for its paragraph: "if", "when", "for".
	Supposed
	// Chosen holds for its list item or section: "put", "let", "assume".
	Chosen
	// Defined gives a name its meaning, whatever it meant before: "define", "denote".
	Defined
	// Explained glosses a formula, and may repeat what is known: "where", "with".
	Explained
	// Required is an equation to be solved or met: "subject to", "solve".
	Required
	// Concluded is asserted to follow: "so", "we get", "because".
	Concluded
	// Disclaimed is named only to say that it is not assumed.
	Disclaimed
)

// Assumes reports whether a formula in this mood is taken as true.
func (m Mood) Assumes() bool { return m == Supposed || m == Chosen || m == Required }

// Quality is a set of things that prose says of a symbol, beyond its shape and traits.
type Quality uint32

const (
	Random Quality = 1 << iota
	Fixed
	Function
	Independent
	// Uncorrelated weakens Independent to the second moments.
	Uncorrelated
	Centred
	SumsToOne
	Probability
	Small
	IdentityMatrix
	EulersNumber
	Eigenvector
	Eigenvalue
	// Tied marks a symbol whose value depends on others in a way that only words give.
	Tied
	// Operator marks a symbol that acts on what follows it, and is no matrix.
	Operator
	// RealValued and Orthogonal mean something only beside the noun that they qualify.
	RealValued
	Orthogonal
)

// Has reports whether q holds any of want.
func (q Quality) Has(want Quality) bool { return q&want != 0 }
