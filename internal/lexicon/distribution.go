package lexicon

import (
	"slices"
	"strings"
)

// A Family is one kind of distribution. Its formulas are TeX in the variable x, its length n, and the parameters a, b, c and d.
type Family struct {
	Name string
	// Spellings are the names that authors give it, in lower case.
	Spellings []string
	// Params gives the range of each parameter.
	Params  []Range
	Support Range
	// A formula is empty if there is none. The density of the normal is written out in package prob.
	Density, Mean, Variance string
	// Parts gives, for a family of pairs, the distribution of x given y, and that of y.
	Parts [2]string
	// Others are the other usual meanings of its parameters.
	Others []Convention
}

// A Convention is one way to mean the parameters of a family.
type Convention struct {
	Says string
	// Params gives the table's parameters in terms of those written, and Shift the table's variable less the written one.
	Params []string
	Shift  int64
	// Scale is set if a note that speaks of rates or scales has settled it.
	Scale bool
}

// A Range is a set of values.
type Range uint8

const (
	Real Range = iota
	Positive
	Unit     // between 0 and 1
	Count    // 0, 1, 2, …
	Trial    // 1, 2, …
	UpToA    // 0, 1, …, a
	Binary   // 0 or 1
	Category // 1, …, n
	Between  // from a to b
	Beyond   // above a
	Vector   // any column
	Weights  // a positive column
	Simplex  // a positive column that sums to 1
	Tallies  // a column of counts that sum to a
	Definite // a positive definite matrix
	Pair     // x and y, as Parts says
)

// IsColumn reports whether the values are columns.
func (r Range) IsColumn() bool { return Vector <= r && r <= Tallies }

// IsScalar reports whether the values are numbers.
func (r Range) IsScalar() bool { return r < Vector }

const (
	studentDensity = `\frac{\Gamma(\frac{a+1}{2})}{\Gamma(\frac{a}{2}) \sqrt{a \pi c}} \left(1 + \frac{(x-b)^2}{a c}\right)^{-\frac{a+1}{2}}`
	// logGammas is the logarithm of the multivariate gamma function at b/2, and of the power of 2 that stands beside it.
	logGammas = `\frac{b n}{2} \log(2) + \frac{n \cdot (n-1)}{4} \log(\pi) + \sum_{k=1}^n \log(\Gamma(\frac{b+1-k}{2}))`
)

// Families is the table.
var Families = []Family{
	{Name: "normal", Spellings: []string{"normal", "norm", "gaussian", "gauss", "mvn", "mvnormal"}, Params: []Range{Vector, Definite}, Support: Vector, Mean: `a`, Variance: `b`},

	{Name: "bernoulli", Spellings: []string{"bernoulli", "bern", "ber"}, Params: []Range{Unit}, Support: Binary,
		Density: `a^x \cdot (1-a)^{1-x}`, Mean: `a`, Variance: `a \cdot (1-a)`},
	{Name: "binomial", Spellings: []string{"binomial", "bin", "binom"}, Params: []Range{Count, Unit}, Support: UpToA,
		Density: `\binom{a}{x} b^x \cdot (1-b)^{a-x}`, Mean: `a b`, Variance: `a b \cdot (1-b)`},
	{Name: "betabinomial", Spellings: []string{"betabinomial", "betabin", "betabinom", "bb"}, Params: []Range{Count, Positive, Positive}, Support: UpToA,
		Density: `\binom{a}{x} \frac{B(x+b, a-x+c)}{B(b, c)}`, Mean: `\frac{a b}{b+c}`, Variance: `\frac{a b c \cdot (a+b+c)}{(b+c)^2 (b+c+1)}`},
	{Name: "poisson", Spellings: []string{"poisson", "pois", "poiss", "poi", "po"}, Params: []Range{Positive}, Support: Count,
		Density: `\frac{a^x \exp(-a)}{x!}`, Mean: `a`, Variance: `a`},
	{Name: "geometric", Spellings: []string{"geometric", "geom", "geo"}, Params: []Range{Unit}, Support: Trial,
		Density: `a \cdot (1-a)^{x-1}`, Mean: `\frac{1}{a}`, Variance: `\frac{1-a}{a^2}`,
		Others: []Convention{{Says: "a geometric variable counts the failures", Shift: 1}}},
	{Name: "negbinomial", Spellings: []string{"negbinomial", "negativebinomial", "negbin", "negbinom", "nbinom", "nb"}, Params: []Range{Positive, Unit}, Support: Count,
		Density: `\frac{\Gamma(x+a)}{\Gamma(a) \cdot x!} b^a \cdot (1-b)^x`, Mean: `\frac{a \cdot (1-b)}{b}`, Variance: `\frac{a \cdot (1-b)}{b^2}`,
		Others: []Convention{
			{Says: "a negative binomial variable counts the successes", Params: []string{`a`, `1-b`}},
			{Says: "a negative binomial has the shape and rate of a gamma", Params: []string{`a`, `\frac{b}{b+1}`}},
			{Says: "a negative binomial has a mean and a dispersion", Params: []string{`b`, `\frac{b}{a+b}`}}}},
	{Name: "categorical", Spellings: []string{"categorical", "cat", "multinoulli"}, Params: []Range{Simplex}, Support: Category, Density: `(a)_x`},

	{Name: "beta", Spellings: []string{"beta", "bet", "be"}, Params: []Range{Positive, Positive}, Support: Unit,
		Density: `\frac{\Gamma(a+b)}{\Gamma(a)\Gamma(b)} x^{a-1} (1-x)^{b-1}`, Mean: `\frac{a}{a+b}`, Variance: `\frac{a b}{(a+b)^2 (a+b+1)}`},
	{Name: "gamma", Spellings: []string{"gamma", "gam", "ga"}, Params: []Range{Positive, Positive}, Support: Positive,
		Density: `\frac{b^a}{\Gamma(a)} x^{a-1} \exp(-b x)`, Mean: `\frac{a}{b}`, Variance: `\frac{a}{b^2}`,
		Others: []Convention{{Says: "a gamma distribution has a scale where a rate was read", Params: []string{`a`, `\frac{1}{b}`}, Scale: true}}},
	{Name: "invgamma", Spellings: []string{"invgamma", "ig", "iga", "inversegamma"}, Params: []Range{Positive, Positive}, Support: Positive,
		Density: `\frac{b^a}{\Gamma(a)} x^{-a-1} \exp(-b/x)`, Mean: `\frac{b}{a-1}`, Variance: `\frac{b^2}{(a-1)^2 (a-2)}`},
	{Name: "exponential", Spellings: []string{"exponential", "expon", "expo"}, Params: []Range{Positive}, Support: Positive,
		Density: `a \exp(-a x)`, Mean: `\frac{1}{a}`, Variance: `\frac{1}{a^2}`,
		Others: []Convention{{Says: "an exponential distribution has a mean where a rate was read", Params: []string{`\frac{1}{a}`}, Scale: true}}},
	{Name: "chisquared", Spellings: []string{"chisquared", "chisquare", "chisq"}, Params: []Range{Positive}, Support: Positive,
		Density: `\frac{x^{\frac{a}{2}-1} \exp(-x/2)}{2^{\frac{a}{2}} \Gamma(\frac{a}{2})}`, Mean: `a`, Variance: `2 a`},
	{Name: "lognormal", Spellings: []string{"lognormal", "lognorm"}, Params: []Range{Real, Positive}, Support: Positive,
		Density: `\frac{1}{x \sqrt{2 \pi b}} \exp(-\frac{(\log(x) - a)^2}{2 b})`, Mean: `\exp(a + \frac{b}{2})`, Variance: `(\exp(b) - 1) \exp(2 a + b)`,
		Others: []Convention{{Says: "a log-normal has a standard deviation where a variance was read", Params: []string{`a`, `b^2`}}}},
	{Name: "weibull", Spellings: []string{"weibull"}, Params: []Range{Positive, Positive}, Support: Positive,
		Density: `\frac{a}{b} (\frac{x}{b})^{a-1} \exp(-(\frac{x}{b})^a)`, Mean: `b \Gamma(1 + \frac{1}{a})`,
		Variance: `b^2 \cdot (\Gamma(1 + \frac{2}{a}) - \Gamma(1 + \frac{1}{a})^2)`,
		Others: []Convention{
			{Says: "a Weibull distribution has its scale first", Params: []string{`b`, `a`}},
			{Says: "a Weibull distribution has a rate where a scale was read", Params: []string{`a`, `\frac{1}{b}`}}}},
	{Name: "pareto", Spellings: []string{"pareto"}, Params: []Range{Positive, Positive}, Support: Beyond,
		Density: `b a^b x^{-b-1}`, Mean: `\frac{a b}{b-1}`, Variance: `\frac{a^2 b}{(b-1)^2 (b-2)}`,
		Others: []Convention{{Says: "a Pareto distribution has its shape first", Params: []string{`b`, `a`}}}},
	{Name: "uniform", Spellings: []string{"uniform", "unif"}, Params: []Range{Real, Real}, Support: Between,
		Density: `\frac{1}{b-a}`, Mean: `\frac{a+b}{2}`, Variance: `\frac{(b-a)^2}{12}`},
	{Name: "laplace", Spellings: []string{"laplace", "lap", "doubleexponential"}, Params: []Range{Real, Positive}, Support: Real,
		Density: `\frac{1}{2 b} \exp(-\frac{\operatorname{abs}(x-a)}{b})`, Mean: `a`, Variance: `2 b^2`,
		Others: []Convention{{Says: "a Laplace distribution has a rate where a scale was read", Params: []string{`a`, `\frac{1}{b}`}}}},
	{Name: "cauchy", Spellings: []string{"cauchy"}, Params: []Range{Real, Positive}, Support: Real, Density: `\frac{b}{\pi \cdot (b^2 + (x-a)^2)}`},
	{Name: "student", Spellings: []string{"student", "studentt"}, Params: []Range{Positive, Real, Positive}, Support: Real,
		Density: studentDensity, Mean: `b`, Variance: `\frac{a c}{a-2}`,
		Others: []Convention{
			{Says: "a t distribution has a scale where its square was read", Params: []string{`a`, `b`, `c^2`}},
			{Says: "a t distribution has a precision where a squared scale was read", Params: []string{`a`, `b`, `\frac{1}{c}`}}}},

	{Name: "dirichlet", Spellings: []string{"dirichlet", "dir"}, Params: []Range{Weights}, Support: Simplex,
		Density: `\Gamma(\sum_{k=1}^n (a)_k) \prod_{k=1}^n \frac{((x)_k)^{(a)_k - 1}}{\Gamma((a)_k)}`, Mean: `\frac{a}{\sum_{k=1}^n (a)_k}`,
		Variance: `\frac{(\sum_{k=1}^n (a)_k) \operatorname{diag}(a) - a a^\top}{(\sum_{k=1}^n (a)_k)^2 (1 + \sum_{k=1}^n (a)_k)}`},
	{Name: "multinomial", Spellings: []string{"multinomial", "mult", "multi", "multinom"}, Params: []Range{Count, Simplex}, Support: Tallies,
		Density: `a! \prod_{k=1}^n \frac{((b)_k)^{(x)_k}}{((x)_k)!}`, Mean: `a b`, Variance: `a \cdot (\operatorname{diag}(b) - b b^\top)`},
	{Name: "dirichletmultinomial", Spellings: []string{"dirichletmultinomial", "dirmult"}, Params: []Range{Count, Weights}, Support: Tallies,
		Density: `\frac{a! \Gamma(\sum_{k=1}^n (b)_k)}{\Gamma(a + \sum_{k=1}^n (b)_k)} \prod_{k=1}^n \frac{\Gamma((x)_k + (b)_k)}{((x)_k)! \Gamma((b)_k)}`,
		Mean:    `\frac{a b}{\sum_{k=1}^n (b)_k}`},
	{Name: "wishart", Spellings: []string{"wishart", "wish", "wi"}, Params: []Range{Definite, Positive}, Support: Definite, Mean: `b a`,
		Density: `\exp(\frac{b-n-1}{2} \log(\det(x)) - \frac{1}{2} \operatorname{tr}(a^{-1} x) - \frac{b}{2} \log(\det(a)) - (` + logGammas + `))`},
	{Name: "invwishart", Spellings: []string{"invwishart", "inversewishart", "iw"}, Params: []Range{Definite, Positive}, Support: Definite, Mean: `\frac{a}{b-n-1}`,
		Density: `\exp(-\frac{b+n+1}{2} \log(\det(x)) - \frac{1}{2} \operatorname{tr}(a x^{-1}) + \frac{b}{2} \log(\det(a)) - (` + logGammas + `))`,
		Others:  []Convention{{Says: "an inverse Wishart distribution has the inverse of its scale", Params: []string{`a^{-1}`, `b`}}}},

	{Name: "normalgamma", Spellings: []string{"normalgamma", "ng"}, Params: []Range{Vector, Definite, Positive, Positive}, Support: Pair,
		Parts: [2]string{`N(a, (y b)^{-1})`, `\mathrm{Gamma}(c, d)`}},
	{Name: "normalinvgamma", Spellings: []string{"normalinvgamma", "normalinversegamma", "nig"}, Params: []Range{Vector, Definite, Positive, Positive}, Support: Pair,
		Parts:  [2]string{`N(a, y b^{-1})`, `\mathrm{InvGamma}(c, d)`},
		Others: []Convention{{Says: "a normal-inverse-gamma distribution has a variance where a precision was read", Params: []string{`a`, `b^{-1}`, `c`, `d`}}}},
	{Name: "normalwishart", Spellings: []string{"normalwishart", "nw"}, Params: []Range{Vector, Positive, Definite, Positive}, Support: Pair,
		Parts: [2]string{`N(a, (b y)^{-1})`, `\mathrm{Wishart}(c, d)`}},
	{Name: "normalinvwishart", Spellings: []string{"normalinvwishart", "normalinversewishart", "niw"}, Params: []Range{Vector, Positive, Definite, Positive}, Support: Pair,
		Parts: [2]string{`N(a, \frac{y}{b})`, `\mathrm{InvWishart}(c, d)`}},
}

var (
	joints           = strings.NewReplacer("-", "", " ", "", "_", "")
	familyBySpelling = func() map[string]*Family {
		families := map[string]*Family{}
		for i, f := range Families {
			for _, spelling := range f.Spellings {
				families[spelling] = &Families[i]
			}
		}
		return families
	}()
)

// FamilyOf returns the family with this name or spelling, in any letter case, and with or without hyphens.
func FamilyOf(spelling string) (Family, bool) {
	if f := familyBySpelling[spelling]; f != nil {
		return *f, true
	}
	if f := familyBySpelling[strings.ToLower(joints.Replace(spelling))]; f != nil {
		return *f, true
	}
	return Family{}, false
}

// Formulas returns all the TeX of its row.
func (f Family) Formulas() []string {
	all := []string{f.Density, f.Mean, f.Variance, f.Parts[0], f.Parts[1]}
	for _, other := range f.Others {
		all = append(all, other.Params...)
	}
	return slices.DeleteFunc(all, func(src string) bool { return src == "" })
}
