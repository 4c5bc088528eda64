// Package cue reads the prose of a sentence through the phrases of the lexicon.
//
// A cue only yields facts: the mood in which a formula is stated, what is said of a symbol,
// and what the sentence is about. What follows from them is decided elsewhere.
package cue

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/source"
)

// A Token is a word, a punctuation mark or one statement of a formula.
type Token struct {
	Word string
	Math *Math
}

// Math is what a cue may see of a statement.
type Math struct {
	// Subject is the expression that the words around it describe, or nil if it could not be read.
	Subject *expr.Expr
	// Relates is set if the statement has a relation sign, and Declares if that only types or bounds its subject.
	Relates, Declares bool
	Display           bool
	// Kind is that of the space which the statement puts its subject in, if any.
	Kind expr.Kind
	Span source.Span
}

// Facts is what one sentence says.
type Facts struct {
	// Moods has the mood at each token.
	Moods        []lexicon.Mood
	Descriptions []Description
	Topics       lexicon.Topic
	// Special is set if the words name a property that few matrices have, whether or not it was tied to a symbol.
	Special bool
	// Reason holds the words, not understood, that give the ground of a step.
	Reason string
	// Cites holds the labels of the formulas that it refers to.
	Cites []string
	// Wrt names what the sentence takes as the variable: "as a function of μ".
	Wrt []string
	// Cases names the cases that it reopens: "in case 2".
	Cases []string
	// Branches is set if it heads one case of several: "Case b < 0."
	Branches bool
	// Continues is set at each token that follows "gives" or one of its kin.
	Continues []bool
	// Links has, at each token, the relation that the words just before it stand for.
	Links []lexicon.Link
	// Formulas holds the standard formulas that it names.
	Formulas []*lexicon.Formula
}

// A Description is what a sentence says of some symbols.
type Description struct {
	Subjects []*expr.Expr
	expr.Symbol
	Qualities lexicon.Quality
	// Mean, Spread and Law are set for "with mean μ and variance σ²" and "drawn from N(μ, Σ)".
	Mean, Spread, Law *expr.Expr
	Mood              lexicon.Mood
	// Properties holds those that only an equation can state.
	Properties []*lexicon.Property
	// Leftover holds the words about the subjects that were not understood.
	Leftover string
	// start and end are the marks that the subjects take up.
	start, end int
	// spaced is the kind that the subjects' own formula gives them, as in Q ∈ ℝⁿˣⁿ.
	spaced expr.Kind
}

// Read returns the facts of one sentence.
func Read(sentence []Token) Facts {
	marks := mark(sentence)
	f := Facts{Moods: make([]lexicon.Mood, len(sentence)), Continues: make([]bool, len(sentence))}
	readMoods(marks, &f)
	readPointers(marks, &f)
	f.Topics, f.Branches = topicsOf(marks), len(marks) > 0 && marks[0].is(lexicon.Branch)
	f.Descriptions = describe(marks, f.Moods)
	f.Links = make([]lexicon.Link, len(sentence))
	for i, m := range marks {
		if m.Formula != nil && !slices.Contains(f.Formulas, m.Formula) {
			f.Formulas = append(f.Formulas, m.Formula)
		}
		if m.math != nil && i > 0 {
			f.Links[m.index] = marks[i-1].Link
		}
		f.Special = f.Special || m.Traits&expr.Special&^expr.Symmetric != 0 || m.Qualities.Has(lexicon.Orthogonal)
	}
	f.Reason = unreadReason(marks)
	if localises(marks) && !f.Topics.Has(lexicon.Stationary|lexicon.Optimum) {
		f.Topics |= lexicon.Local
	}
	return f
}

// Topics returns what a sentence is about from its words alone, before its formulas are read.
func Topics(sentence []Token) lexicon.Topic {
	var room [48]marked
	return topicsOf(appendMarks(room[:0], sentence))
}

// Retracts reports whether a sentence calls the one before it wrong: "That is false", "Wrong!".
func Retracts(sentence []Token) bool {
	// A pronoun that looks back comes within the first words.
	const opening = 3
	var room [48]marked
	marks := appendMarks(room[:0], sentence)
	isFormula := func(m marked) bool { return m.word == "$" }
	at := slices.IndexFunc(marks, func(m marked) bool { return m.is(lexicon.Denial) })
	if at < 0 || slices.ContainsFunc(marks[:at], isFormula) {
		return false
	}
	// "It is wrong to write …" looks ahead, if it has a formula to look to.
	ahead := slices.ContainsFunc(marks, isFormula)
	return at == 0 && !ahead || slices.ContainsFunc(marks[:min(at+1, opening)], func(m marked) bool { return m.is(lexicon.Pronoun) && (m.word != "it" || !ahead) })
}

// Titles returns the genre that the first sentence of a block is the title of: "Problem 2.", "Proof."
func Titles(sentence []Token) lexicon.Genre {
	if len(sentence) == 0 {
		return lexicon.Text
	}
	genre := lexicon.GenreOf(sentence[0].Word)
	if len(sentence) > 1 && (sentence[1].Word == "" || !strings.ContainsAny(sentence[1].Word[:1], ";:(0123456789")) {
		return lexicon.Text
	}
	return genre
}
