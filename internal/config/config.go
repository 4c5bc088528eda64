// Package config reads mathvet.toml, which holds what a whole course shares.
package config

// Settings is the configuration in force for one note.
type Settings struct {
	// Notation holds facts in the words of a directive: "let $\Sigma$ be symmetric positive definite".
	Notation []string
	// MacroFiles are paths of files whose macros every note may use.
	MacroFiles  []string
	Conventions Conventions
}

// Conventions settle what notation leaves open. An empty field leaves it to the note.
type Conventions struct {
	Prime  Prime  `toml:"prime"`
	Layout Layout `toml:"layout"`
	Normal Normal `toml:"normal"`
}

// Prime says what A' means.
type Prime string

const (
	PrimeTranspose  Prime = "transpose"
	PrimeName       Prime = "name"
	PrimeDerivative Prime = "derivative"
)

// Layout says how derivatives in a vector are laid out.
type Layout string

const (
	Numerator   Layout = "numerator"
	Denominator Layout = "denominator"
)

// Normal says what the second parameter of N(m, s) is.
type Normal string

const (
	Variance  Normal = "variance"
	Precision Normal = "precision"
	Deviation Normal = "deviation"
)
