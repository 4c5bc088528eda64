package lexicon

import (
	"slices"
	"strings"
)

// A Family is one kind of distribution. Its formulas are TeX in the variable x and the parameters a and b.
type Family struct {
	Name string
	// Spellings are the names that authors give it, in lower case.
	Spellings []string
	// Params gives the range of each parameter.
	Params  []Range
	Support Range
	// Density is empty for the families whose variable is not a scalar, which have formulas in matrices.
	Density, Mean, Variance string
	// Other says how else the last parameter is often meant, and OtherValue gives the table's parameter in terms of that one.
	Other, OtherValue string
}

// A Range is a set of values.
type Range uint8

const (
	Real Range = iota
	Positive
	Unit     // between 0 and 1
	Count    // 0, 1, 2, …
	UpToA    // 0, 1, …, a
	Binary   // 0 or 1
	Between  // from a to b
	Vector   // any column
	Weights  // a positive column
	Definite // a positive definite matrix
)

// Families is the table.
var Families = []Family{
	{Name: "normal", Spellings: []string{"normal", "norm", "gaussian", "gauss", "mvn", "mvnormal"}, Params: []Range{Vector, Definite}, Support: Vector, Mean: `a`, Variance: `b`},
	{Name: "bernoulli", Spellings: []string{"bernoulli", "bern", "ber"}, Params: []Range{Unit}, Support: Binary,
		Density: `a^x \cdot (1-a)^{1-x}`, Mean: `a`, Variance: `a \cdot (1-a)`},
	{Name: "binomial", Spellings: []string{"binomial", "bin", "binom"}, Params: []Range{Count, Unit}, Support: UpToA,
		Density: `\binom{a}{x} b^x \cdot (1-b)^{a-x}`, Mean: `a b`, Variance: `a b \cdot (1-b)`},
	{Name: "poisson", Spellings: []string{"poisson", "pois", "poiss", "poi", "po"}, Params: []Range{Positive}, Support: Count,
		Density: `\frac{a^x \exp(-a)}{x!}`, Mean: `a`, Variance: `a`},
	{Name: "beta", Spellings: []string{"beta", "bet", "be"}, Params: []Range{Positive, Positive}, Support: Unit,
		Density: `\frac{\Gamma(a+b)}{\Gamma(a)\Gamma(b)} x^{a-1} (1-x)^{b-1}`, Mean: `\frac{a}{a+b}`, Variance: `\frac{a b}{(a+b)^2 (a+b+1)}`},
	{Name: "gamma", Spellings: []string{"gamma", "gam", "ga"}, Params: []Range{Positive, Positive}, Support: Positive,
		Density: `\frac{b^a}{\Gamma(a)} x^{a-1} \exp(-b x)`, Mean: `\frac{a}{b}`, Variance: `\frac{a}{b^2}`, Other: "a scale", OtherValue: `\frac{1}{b}`},
	{Name: "invgamma", Spellings: []string{"invgamma", "inv-gamma", "ig", "inversegamma"}, Params: []Range{Positive, Positive}, Support: Positive,
		Density: `\frac{b^a}{\Gamma(a)} x^{-a-1} \exp(-b/x)`, Mean: `\frac{b}{a-1}`, Variance: `\frac{b^2}{(a-1)^2 (a-2)}`},
	{Name: "exponential", Spellings: []string{"exponential", "expon", "expo"}, Params: []Range{Positive}, Support: Positive,
		Density: `a \exp(-a x)`, Mean: `\frac{1}{a}`, Variance: `\frac{1}{a^2}`, Other: "a mean", OtherValue: `\frac{1}{a}`},
	{Name: "uniform", Spellings: []string{"uniform", "unif"}, Params: []Range{Real, Real}, Support: Between,
		Density: `\frac{1}{b-a}`, Mean: `\frac{a+b}{2}`, Variance: `\frac{(b-a)^2}{12}`},
	{Name: "dirichlet", Spellings: []string{"dirichlet", "dir"}, Params: []Range{Weights}, Support: Weights},
	{Name: "wishart", Spellings: []string{"wishart", "wish"}, Params: []Range{Definite, Positive}, Support: Definite, Mean: `b a`},
}

// FamilyOf returns the family with this name or spelling, in any letter case.
func FamilyOf(spelling string) (Family, bool) {
	i := slices.IndexFunc(Families, func(f Family) bool { return slices.Contains(f.Spellings, strings.ToLower(spelling)) })
	if i < 0 {
		return Family{}, false
	}
	return Families[i], true
}
