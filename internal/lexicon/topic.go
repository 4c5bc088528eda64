package lexicon

// Topic is a set of things that a sentence is about.
type Topic uint64

const (
	// Mistake marks a sentence whose formulas may be wrong on purpose.
	Mistake Topic = 1 << iota
	// Wary marks a word that may hint at that, but mostly does not.
	Wary
	// Recall says that a formula was given before.
	Recall
	// Generalises leaves the special cases behind.
	Generalises
	// Quiz asks which of the statements after it are right.
	Quiz
	// Stationary sets a derivative to zero, and Optimum speaks of a minimum or maximum.
	Stationary
	Optimum
	// Differentiates announces a derivative.
	Differentiates
	// Loose warns that terms or factors are dropped, or that a step is approximate.
	Loose
	// Rescaled warns that a constant factor is dropped.
	Rescaled
	// GenericConstant warns that one letter stands for several constants.
	GenericConstant
	// Substitutes puts one formula into another.
	Substitutes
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
	// Dependence denies that variables are independent.
	Dependence
	// Sample and Markov speak of independent draws and of chains, and Information of entropy.
	Sample
	Markov
	Information
	Likelihood
	Prior
	FlatPrior
	// TwoValued speaks of labels that take two values, for which y² may be y or 1.
	TwoValued
	// OtherArithmetic warns that numbers are rounded or reduced, and OtherAlgebra that + and × are not the usual ones.
	OtherArithmetic
	OtherAlgebra
	// Summation speaks of summing over repeated indices.
	Summation
	OtherNorm
	OtherUnit
	Percent
	DropsSubscript
	// Bits warns that a logarithm may be to base two.
	Bits
	// BaseTwo says outright that it is.
	BaseTwo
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
	// Deviation speaks of a standard deviation, which may then be the second parameter of a normal.
	Deviation
)

// Has reports whether t holds any of want.
func (t Topic) Has(want Topic) bool { return t&want != 0 }
