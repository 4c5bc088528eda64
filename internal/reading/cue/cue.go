// Package cue reads the prose of a sentence through one table of phrases.
//
// A cue only yields facts: the mood in which a formula is stated, what is said of a symbol,
// and what the sentence is about. What follows from them is decided elsewhere.
package cue

import (
	"slices"
	"unicode"

	"github.com/mathvet/mathvet/internal/expr"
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
	Moods        []Mood
	Descriptions []Description
	Topics       Topic
	// Traits holds all that the words name, whether or not they were tied to a symbol.
	Traits expr.Traits
	// Wrt names what the sentence takes as the variable: "as a function of μ".
	Wrt []string
	// Cases names the cases that it reopens: "in case 2".
	Cases []string
	// Branches is set if it heads one case of several: "Case b < 0."
	Branches bool
	// Continues is set at each token that follows "gives" or one of its kin.
	Continues []bool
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
)

// Assumes reports whether a formula in this mood is taken as true.
func (m Mood) Assumes() bool { return m == Supposed || m == Chosen || m == Required }

// A Description is what a sentence says of some symbols.
type Description struct {
	Subjects []*expr.Expr
	expr.Symbol
	Qualities Quality
	// Mean, Spread and Law are set for "with mean μ and variance σ²" and "drawn from N(μ, Σ)".
	Mean, Spread, Law *expr.Expr
	Mood              Mood
	// spaced is the kind that the subjects' own formula gives them, as in Q ∈ ℝⁿˣⁿ.
	spaced expr.Kind
}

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
	// Qualified marks a matrix of a kind that no cue knows, "a Givens matrix", which may have any property.
	Qualified
	// Operator marks a symbol that acts on what follows it, and is no matrix.
	Operator
)

// Has reports whether q holds any of want.
func (q Quality) Has(want Quality) bool { return q&want != 0 }

// Topic is a set of things that a sentence is about.
type Topic uint64

const (
	// Mistake marks a sentence whose formulas may be wrong on purpose.
	Mistake Topic = 1 << iota
	// Quiz asks which of the statements after it are right.
	Quiz
	// Stationary sets a derivative to zero, and Optimum speaks of a minimum or maximum.
	Stationary
	Optimum
	// Loose warns that terms or factors are dropped, or that a step is approximate.
	Loose
	// Rescaled warns that a constant factor is dropped.
	Rescaled
	// Local confines the formulas to a case that only words give.
	Local
	// Variation announces another model, form or convention than the one before.
	Variation
	// Hedged warns that a property or a value may not be meant outright, and Standing says that it lasts.
	Hedged
	Standing
	// Rejoins leaves the last of several cases.
	Rejoins
	// Update speaks of an iteration, whose equations assign.
	Update
	Likelihood
	Prior
	FlatPrior
	// TwoValued speaks of labels that take two values, and Indicator of flags, for which y² is y.
	TwoValued
	Indicator
	// OtherArithmetic warns that numbers are rounded or reduced, and OtherAlgebra that + and × are not the usual ones.
	OtherArithmetic
	OtherAlgebra
	OtherNorm
	OtherUnit
	Percent
	Centring
	DropsSubscript
	// Bits warns that a logarithm may be to base two.
	Bits
	// BaseTwo says outright that it is.
	BaseTwo
	// Parts splits a number into two, of which one is zero.
	Parts
	// Complex, Convolution and Chance each give a letter or a sign another meaning: j, ∗ and a plain E.
	Complex
	Convolution
	Chance
	SingularValues
	Thin
	Spectral
	PrimeTransposes
	PrimeDifferentiates
	RowGradients
	ColumnGradients
	NormalByPrecision
	GammaByScale
	GammaByRate
)

// Has reports whether t holds any of want.
func (t Topic) Has(want Topic) bool { return t&want != 0 }

// Read returns the facts of one sentence.
func Read(sentence []Token) Facts {
	marks := mark(sentence)
	f := Facts{Moods: make([]Mood, len(sentence)), Continues: make([]bool, len(sentence))}
	readMoods(marks, &f)
	readPointers(marks, &f)
	f.Topics, f.Branches = topicsOf(marks), len(marks) > 0 && marks[0].is(branch)
	f.Descriptions = describe(marks, f.Moods)
	for _, m := range marks {
		f.Traits |= m.traits
	}
	if f.Traits.Has(orthogonal) {
		f.Traits |= expr.Orthonormal
	}
	if localises(marks) && !f.Topics.Has(Stationary|Optimum) {
		f.Topics |= Local
	}
	return f
}

// Topics returns what a sentence is about from its words alone, before its formulas are read.
func Topics(sentence []Token) Topic { return topicsOf(mark(sentence)) }

// HeadsTask reports whether the first sentence of a block is the title of an exercise: "Problem 2."
func HeadsTask(sentence []Token) bool {
	marks := mark(sentence)
	return len(marks) > 0 && marks[0].is(task) && (len(marks) == 1 || marks[1].is(stop) || unicode.IsDigit(rune(marks[1].word[0])))
}

// Retracts reports whether a sentence calls the one before it wrong: "That is false", "Wrong!".
func Retracts(sentence []Token) bool {
	// A pronoun that looks back comes within the first words.
	const opening = 3
	marks := mark(sentence)
	isFormula := func(m marked) bool { return m.word == "$" }
	at := slices.IndexFunc(marks, func(m marked) bool { return m.is(denial) })
	if at < 0 || slices.ContainsFunc(marks[:at], isFormula) {
		return false
	}
	// "It is wrong to write …" looks ahead, if it has a formula to look to.
	ahead := slices.ContainsFunc(marks, isFormula)
	return at == 0 && !ahead || slices.ContainsFunc(marks[:min(at+1, opening)], func(m marked) bool { return m.is(pronoun) && (m.word != "it" || !ahead) })
}

// Names returns the symbols that e mentions by name alone: x, σ², f(x), a, b or x₁, …, x_N.
func Names(e *expr.Expr) []*expr.Expr {
	switch {
	case e == nil:
	case e.Named():
		return []*expr.Expr{e}
	case e.Op == expr.Pow && e.Args[1].IsInt(2) && e.Args[0].Named():
		return []*expr.Expr{e}
	case e.Op == expr.Tuple:
		var names []*expr.Expr
		for _, a := range e.Args {
			names = append(names, Names(a)...)
		}
		return names
	}
	return nil
}

// NameOf returns the name in one of the results of Names.
func NameOf(e *expr.Expr) string {
	if e.Op == expr.Pow {
		return e.Args[0].Name
	}
	return e.Name
}
