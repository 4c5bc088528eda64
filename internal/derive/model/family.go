package model

import (
	"slices"

	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/lower"
)

// A Family is a row of the lexicon's table of distributions, with what deriving needs besides.
type Family struct {
	// Name is the lexicon's, Label the TeX that a handout prints, and Title what its prose says.
	Name, Label, Title string
	Support            Range
	Params             []Range
	// Convention says what the parameters mean, where books differ.
	Convention string
	// log is nil for a family of scalars, whose density is the lexicon's.
	log func(s hand.Symbols, x *expr.Expr, params []*expr.Expr) *expr.Expr
}

// The families.
var (
	Normal      = &Family{Name: "normal", Label: `\mathcal{N}`, Title: "Gaussian", Params: []Range{Real, Definite}, log: logNormal}
	Student     = &Family{Name: "student", Label: `\mathrm{Student}`, Title: "Student's t", Params: []Range{Positive, Real, Definite}, log: logStudent, Convention: "A Student's t distribution lists its degrees of freedom, its location and its squared scale."}
	Bernoulli   = &Family{Name: "bernoulli", Label: `\mathrm{Bernoulli}`, Title: "Bernoulli", Support: Binary, Params: []Range{Unit}}
	Binomial    = &Family{Name: "binomial", Label: `\mathrm{Binomial}`, Title: "binomial", Support: Successes, Params: []Range{Size, Unit}}
	Poisson     = &Family{Name: "poisson", Label: `\mathrm{Poisson}`, Title: "Poisson", Support: Count, Params: []Range{Positive}}
	Geometric   = &Family{Name: "geometric", Label: `\mathrm{Geometric}`, Title: "geometric", Support: Size, Params: []Range{Unit}, Convention: "A geometric variable counts the trials up to and including the first success."}
	NegBinomial = &Family{Name: "negbinomial", Label: `\mathrm{NegBinomial}`, Title: "negative binomial", Support: Count, Params: []Range{Positive, Unit},
		Convention: "A negative binomial variable counts the failures before a given number of successes."}
	Beta              = &Family{Name: "beta", Label: `\mathrm{Beta}`, Title: "beta", Support: Unit, Params: []Range{Positive, Positive}}
	Gamma             = &Family{Name: "gamma", Label: `\mathrm{Gamma}`, Title: "gamma", Support: Positive, Params: []Range{Positive, Positive}, Convention: "Each gamma distribution is given by its shape and rate."}
	InvGamma          = &Family{Name: "invgamma", Label: `\mathrm{InvGamma}`, Title: "inverse gamma", Support: Positive, Params: []Range{Positive, Positive}}
	Exponential       = &Family{Name: "exponential", Label: `\mathrm{Exponential}`, Title: "exponential", Support: Positive, Params: []Range{Positive}, Convention: "The parameter of an exponential distribution is the rate."}
	Uniform           = &Family{Name: "uniform", Label: `\mathrm{Uniform}`, Title: "uniform", Support: Bounded, Params: []Range{Real, Real}}
	LogNormal         = &Family{Name: "lognormal", Label: `\mathrm{LogNormal}`, Title: "log-normal", Support: Positive, Params: []Range{Real, Positive}, Convention: "A log-normal distribution lists the mean and the variance of the logarithm."}
	Weibull           = &Family{Name: "weibull", Label: `\mathrm{Weibull}`, Title: "Weibull", Support: Positive, Params: []Range{Positive, Positive}, Convention: "A Weibull distribution lists its shape first."}
	Pareto            = &Family{Name: "pareto", Label: `\mathrm{Pareto}`, Title: "Pareto", Support: Bounded, Params: []Range{Positive, Positive}, Convention: "A Pareto distribution lists its least value first."}
	DoubleExponential = &Family{Name: "laplace", Label: `\mathrm{Laplace}`, Title: "Laplace", Params: []Range{Real, Positive}}
	Cauchy            = &Family{Name: "cauchy", Label: `\mathrm{Cauchy}`, Title: "Cauchy", Params: []Range{Real, Positive}}
	Categorical       = &Family{Name: "categorical", Label: `\mathrm{Categorical}`, Title: "categorical", Support: Label, Params: []Range{Simplex}, log: logCategorical}
	Multinomial       = &Family{Name: "multinomial", Label: `\mathrm{Multinomial}`, Title: "multinomial", Support: Count, Params: []Range{Size, Simplex}, log: logMultinomial}
	Dirichlet         = &Family{Name: "dirichlet", Label: `\mathrm{Dirichlet}`, Title: "Dirichlet", Support: Simplex, Params: []Range{Positive}, log: logDirichlet}
	Wishart           = &Family{Name: "wishart", Label: `\mathcal{W}`, Title: "Wishart", Support: Definite, Params: []Range{Definite, Freedom}, log: logWishart(false)}
	InvWishart        = &Family{Name: "invwishart", Label: `\mathrm{InvWishart}`, Title: "inverse Wishart", Support: Definite, Params: []Range{Definite, Freedom}, log: logWishart(true)}

	Families = []*Family{Normal, Student, Bernoulli, Binomial, Poisson, Geometric, NegBinomial, Beta, Gamma, InvGamma, Exponential, Uniform,
		LogNormal, Weibull, Pareto, DoubleExponential, Cauchy, Categorical, Multinomial, Dirichlet, Wishart, InvWishart}
)

// FamilyOf returns the family of a Distribution.
func FamilyOf(law *expr.Expr) *Family {
	return Families[slices.IndexFunc(Families, func(f *Family) bool { return f.Name == law.Name })]
}

// Law returns the member of the family with these parameters.
func (f *Family) Law(params ...*expr.Expr) *expr.Expr {
	return &expr.Expr{Op: expr.Distribution, Name: f.Name, Args: params}
}

// Edges returns the parameters of a law at which its support ends.
func Edges(law *expr.Expr) []*expr.Expr {
	switch FamilyOf(law) {
	case Uniform:
		return law.Args
	case Pareto, Binomial, Multinomial:
		return law.Args[:1]
	}
	return nil
}

// OfScalars reports whether the variable and the parameters are always scalars.
func (f *Family) OfScalars() bool { return f.log == nil }

// Log returns the log density at x, as a sum.
func (f *Family) Log(s hand.Symbols, x *expr.Expr, params []*expr.Expr) *expr.Expr {
	if f.log != nil {
		return f.log(s, x, params)
	}
	row, _ := lexicon.FamilyOf(f.Name)
	return s.Tidy(instance(hand.Symbols{}.Logs(parsed(row.Density), always), x, params))
}

// Moments returns the mean and variance that the lexicon gives for a family of scalars, or nil.
func (f *Family) Moments(s hand.Symbols, params []*expr.Expr) (mean, variance *expr.Expr) {
	row, _ := lexicon.FamilyOf(f.Name)
	if !f.OfScalars() || row.Variance == "" {
		return nil, nil
	}
	return s.Tidy(instance(parsed(row.Mean), nil, params)), s.Tidy(instance(parsed(row.Variance), nil, params))
}

func always(*expr.Expr) bool { return true }

func parsed(formula string) *expr.Expr {
	e, err := lower.Expr(formula)
	if err != nil {
		panic(err)
	}
	return e
}

func instance(formula, x *expr.Expr, params []*expr.Expr) *expr.Expr {
	values := map[string]*expr.Expr{"x": x}
	for i, p := range params {
		values["abc"[i:i+1]] = p
	}
	return formula.Substitute(values)
}

// LogVolume returns log det e, or log e for a scalar.
func LogVolume(s hand.Symbols, e *expr.Expr) *expr.Expr {
	if s.IsScalar(e) {
		return hand.Log(e)
	}
	if coefficient, word := s.Split(e); word.Op == expr.Identity {
		return s.Times(s.Shape(e).Rows, hand.Log(coefficient))
	}
	return hand.Log(expr.Fn(expr.Det, e))
}

func logGamma(e *expr.Expr) *expr.Expr { return hand.Log(expr.Fn(expr.Gamma, e)) }

func pi() *expr.Expr { return expr.New(expr.Pi) }

// Distance returns the squared distance of x from a centre, in units of a covariance.
func Distance(s hand.Symbols, x, centre, covariance *expr.Expr) *expr.Expr {
	residual := s.Minus(x, centre)
	return s.Form(residual, s.Inverse(covariance), residual)
}

func logNormal(s hand.Symbols, x *expr.Expr, p []*expr.Expr) *expr.Expr {
	return s.Plus(s.MinusHalf(Distance(s, x, p[0], p[1])), s.MinusHalf(LogVolume(s, s.Times(expr.Int(2), pi(), p[1]))))
}

func logStudent(s hand.Symbols, x *expr.Expr, p []*expr.Expr) *expr.Expr {
	power := s.Half(s.Merge(s.Plus(p[0], s.Shape(x).Rows)))
	return s.Plus(logGamma(power), s.Negate(logGamma(s.Half(p[0]))), s.MinusHalf(LogVolume(s, s.Times(pi(), p[0], p[2]))),
		s.Negate(s.Times(power, hand.Log(s.Plus(expr.Int(1), s.Over(Distance(s, x, p[1], p[2]), p[0]))))))
}

// Entries returns the range of the entries of a vector, or of the rows of a matrix, with an index that e does not use.
func Entries(s hand.Symbols, of *expr.Expr) hand.Plate {
	size := s.Shape(of).Rows
	for _, letter := range []string{"k", "j", "c", "l", `\ell`, "r", `\kappa`} {
		if symbol, used := s[letter]; !used || symbol.Traits.Has(expr.Arbitrary) && !of.Mentions(letter) {
			// The trait tells this index from the symbols of the model, so that it can serve again.
			s[letter] = expr.Symbol{Shape: expr.ScalarShape(), Traits: expr.Integer | expr.Positive | expr.Arbitrary}
			return hand.Plate{Index: expr.Name(letter), First: expr.Int(1), Last: size}
		}
	}
	return hand.Plate{Index: expr.Name(`\iota`), First: expr.Int(1), Last: size}
}

// Entry returns one entry of a vector, taken term by term.
func Entry(s hand.Symbols, v, index *expr.Expr) *expr.Expr {
	return s.EachTerm(v, func(t *expr.Expr) *expr.Expr {
		coefficient, word := s.Split(t)
		switch word.Op {
		case expr.Ones:
			return coefficient
		case expr.Add:
			return s.Times(coefficient, Entry(s, word, index))
		case expr.Sum:
			return s.Times(coefficient, s.Sum(hand.Plates{hand.PlateOf(word)}, Entry(s, word.Args[0], index)))
		case expr.Build:
			return s.Times(coefficient, word.Args[0].Substitute(map[string]*expr.Expr{word.Var.Name: index}))
		}
		return s.Times(coefficient, expr.New(expr.Entry, word, index))
	})
}

// Indicator returns 1 if a label has this value, and else 0.
func Indicator(x, value *expr.Expr) *expr.Expr {
	return expr.Fn(expr.Indicator, Relation(x, "=", value))
}

func logCategorical(s hand.Symbols, x *expr.Expr, p []*expr.Expr) *expr.Expr {
	k := Entries(s, p[0])
	return s.Sum(hand.Plates{k}, s.Times(Indicator(x, k.Index), hand.Log(Entry(s, p[0], k.Index))))
}

func logMultinomial(s hand.Symbols, x *expr.Expr, p []*expr.Expr) *expr.Expr {
	k := Entries(s, p[1])
	logFactorial := func(e *expr.Expr) *expr.Expr { return hand.Log(expr.Fn(expr.Factorial, e)) }
	kernel := s.Sum(hand.Plates{k}, s.Times(Entry(s, x, k.Index), hand.Log(Entry(s, p[1], k.Index))))
	if p[0].IsInt(1) {
		return kernel
	}
	return s.Plus(logFactorial(p[0]), s.Negate(s.Sum(hand.Plates{k}, logFactorial(Entry(s, x, k.Index)))), kernel)
}

func logDirichlet(s hand.Symbols, x *expr.Expr, p []*expr.Expr) *expr.Expr {
	k := Entries(s, x)
	over, a := hand.Plates{k}, Entry(s, p[0], k.Index)
	return s.Plus(logGamma(s.Sum(over, a)), s.Negate(s.Sum(over, logGamma(a))),
		s.Sum(over, s.Times(s.Merge(s.Minus(a, expr.Int(1))), hand.Log(Entry(s, x, k.Index)))))
}

// logWishart serves both families: the inverse one has the inverses of the variable and of the scale.
func logWishart(inverse bool) func(hand.Symbols, *expr.Expr, []*expr.Expr) *expr.Expr {
	return func(s hand.Symbols, x *expr.Expr, p []*expr.Expr) *expr.Expr {
		j, freedom := Entries(s, x), p[1]
		size, one := j.Last, expr.Int(1)
		power, product, scale := s.Half(s.Merge(s.Minus(freedom, s.Plus(size, one)))), s.Times(s.Inverse(p[0]), x), s.MinusHalf(freedom)
		if inverse {
			power, product, scale = s.MinusHalf(s.Merge(s.Plus(freedom, size, one))), s.Times(p[0], s.Inverse(x)), s.Half(freedom)
		}
		return s.Plus(s.Times(power, LogVolume(s, x)), s.MinusHalf(s.Trace(product)), s.Times(scale, LogVolume(s, p[0])),
			s.MinusHalf(freedom, size, hand.Log(expr.Int(2))), s.Times(expr.Frac(-1, 4), size, s.Merge(s.Minus(size, one)), hand.Log(pi())),
			s.Negate(s.Sum(hand.Plates{j}, logGamma(s.Half(s.Merge(s.Minus(s.Plus(freedom, one), j.Index)))))))
	}
}

// WithFormulas replaces each density in e by its formula.
func WithFormulas(s hand.Symbols, e *expr.Expr) *expr.Expr {
	return e.Rewrite(func(n *expr.Expr) *expr.Expr {
		switch {
		case n.Op == expr.Density:
			return expr.Fn(expr.Exp, FamilyOf(n.Args[1]).Log(s, n.Args[0], n.Args[1].Args))
		case n.Is(expr.Log) && n.Args[0].Is(expr.Exp):
			return n.Args[0].Args[0]
		}
		return n
	})
}
