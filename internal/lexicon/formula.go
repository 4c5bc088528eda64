package lexicon

import "slices"

// A Formula is one that has a name. A note that gives the name, and a formula one edit from this one, has probably slipped.
type Formula struct {
	Name, Phrases string
	// Forms is TeX for each usual parametrisation: a value, or the left side of an equation whose right is zero.
	Forms []string
	// Equation is set if it is the latter, and Density if the value is one in x.
	Equation, Density bool
}

// Formulas is the table.
var Formulas = []Formula{
	{Name: "the Poisson mass function", Phrases: "poisson", Density: true, Forms: []string{`\frac{a^x \exp(-a)}{x!}`, `\frac{(a t)^x \exp(-a t)}{x!}`}},
	{Name: "the Bernoulli mass function", Phrases: "bernoulli", Density: true, Forms: []string{`p^x \cdot (1-p)^{1-x}`}},
	{Name: "the binomial mass function", Phrases: "binomial", Density: true, Forms: []string{`\binom{n}{x} p^x \cdot (1-p)^{n-x}`, `\binom{n}{x} p^x q^{n-x}`, `\binom{x+m}{x} p^x \cdot (1-p)^m`}},
	{Name: "the geometric mass function", Phrases: "geometric", Density: true, Forms: []string{`(1-p)^{x-1} p`, `(1-p)^x p`, `(1-p) p^x`, `(1-p) p^{x-1}`}},
	{Name: "the negative binomial mass function", Phrases: "negative binomial", Density: true, Forms: []string{
		`\binom{x+r-1}{x} p^r \cdot (1-p)^x`, `\binom{x+r-1}{x} p^x \cdot (1-p)^r`, `\binom{x-1}{r-1} p^r \cdot (1-p)^{x-r}`,
		`\binom{x+r-1}{x} \left(\frac{m}{m+r}\right)^x \left(\frac{r}{m+r}\right)^r`, `\binom{x+r-1}{x} \left(\frac{1}{b+1}\right)^x \left(\frac{b}{b+1}\right)^r`,
	}},
	{Name: "the exponential density", Phrases: "exponential distribution|exponential density|exponentially distributed|exponential random variable", Density: true,
		Forms: []string{`a \exp(-a x)`, `\frac{1}{a} \exp(-x/a)`}},
	{Name: "the gamma density", Phrases: "gamma", Density: true, Forms: []string{
		`\frac{b^a}{\Gamma(a)} x^{a-1} \exp(-b x)`, `\frac{1}{b^a \Gamma(a)} x^{a-1} \exp(-x/b)`, `\frac{b^a}{\Gamma(a)} x^{-a-1} \exp(-b/x)`,
	}},
	{Name: "the beta density", Phrases: "beta", Density: true, Forms: []string{`\frac{\Gamma(a+b)}{\Gamma(a)\Gamma(b)} x^{a-1} (1-x)^{b-1}`, `\frac{x^{a-1} (1-x)^{b-1}}{B(a, b)}`}},
	{Name: "the normal density", Phrases: "normal|gaussian", Density: true, Forms: []string{
		`\frac{1}{\sqrt{2\pi s^2}} \exp\left(-\frac{(x-m)^2}{2 s^2}\right)`, `\frac{1}{\sqrt{2\pi v}} \exp\left(-\frac{(x-m)^2}{2 v}\right)`,
		`\sqrt{\frac{b}{2\pi}} \exp\left(-\frac{b \cdot (x-m)^2}{2}\right)`, `\frac{1}{\sqrt{2\pi s^2}} \exp\left(-\frac{x^2}{2 s^2}\right)`,
		`\frac{1}{\sqrt{2\pi v}} \exp\left(-\frac{x^2}{2 v}\right)`, `\frac{1}{\sqrt{2\pi}} \exp\left(-\frac{(x-m)^2}{2}\right)`, `\frac{1}{\sqrt{2\pi}} \exp\left(-\frac{x^2}{2}\right)`,
	}},
	{Name: "the Laplace density", Phrases: "laplace distribution|laplace density|laplace prior|double exponential", Density: true, Forms: []string{
		`\frac{1}{2b} \exp\left(-\frac{|x-m|}{b}\right)`, `\frac{b}{2} \exp(-b \cdot |x-m|)`, `\frac{1}{2b} \exp\left(-\frac{|x|}{b}\right)`, `\frac{b}{2} \exp(-b \cdot |x|)`,
	}},
	{Name: "the Cauchy density", Phrases: "cauchy", Density: true, Forms: []string{`\frac{1}{\pi \cdot (1+x^2)}`, `\frac{1}{\pi \cdot (1+(x-m)^2)}`, `\frac{s}{\pi \cdot (s^2+(x-m)^2)}`}},
	{Name: "the binomial coefficient", Phrases: "binomial coefficient", Forms: []string{`\frac{n!}{k! \cdot (n-k)!}`}},
	{Name: "the logistic function", Phrases: "sigmoid|logistic function", Forms: []string{`\frac{1}{1+\exp(-x)}`, `\frac{1}{1+\exp(x)}`}},
	{Name: "the cross-entropy", Phrases: "cross entropy|log loss", Forms: []string{`-y \log p - (1-y) \log(1-p)`, `y \log p + (1-y) \log(1-p)`, `-\sum_{i=1}^n p_i \log q_i`}},
	{Name: "the entropy", Phrases: "entropy", Forms: []string{`-\sum_{i=1}^n p_i \log p_i`, `-p \log p - (1-p) \log(1-p)`}},
	{Name: "the Kullback–Leibler divergence", Phrases: "kl divergence|kullback leibler|relative entropy", Forms: []string{`\sum_{i=1}^n p_i \log \frac{p_i}{q_i}`}},
	{Name: "the sample variance", Phrases: "sample variance", Forms: []string{`\frac{1}{n-1} \sum_{i=1}^n (x_i - m)^2`, `\frac{1}{n} \sum_{i=1}^n (x_i - m)^2`,
		`\sqrt{\frac{1}{n-1} \sum_{i=1}^n (x_i - m)^2}`, `\sqrt{\frac{1}{n} \sum_{i=1}^n (x_i - m)^2}`}},
	{Name: "the least squares solution", Phrases: "least squares|ols|normal equations", Forms: []string{`(X^T X)^{-1} X^T y`, `(X X^T)^{-1} X y`, `X^T (X X^T)^{-1} y`}},
	{Name: "the ridge solution", Phrases: "ridge", Forms: []string{`(X^T X + a I)^{-1} X^T y`, `(X X^T + a I)^{-1} X y`, `X^T (X X^T + a I)^{-1} y`, `(X^T X + a^2 I)^{-1} X^T y`}},
	{Name: "the Kalman gain", Phrases: "kalman gain", Forms: []string{`P H^T (H P H^T + R)^{-1}`, `A P H^T (H P H^T + R)^{-1}`, `P H^T R^{-1}`}},
	{Name: "the Riccati equation", Phrases: "riccati equation", Equation: true, Forms: []string{
		`A^T X + X A - X B R^{-1} B^T X + Q`, `A X + X A^T - X B^T R^{-1} B X + Q`,
		`A^T X A - X - A^T X B (R + B^T X B)^{-1} B^T X A + Q`, `A X A^T - X - A X B^T (R + B X B^T)^{-1} B X A^T + Q`,
	}},
	{Name: "the Lyapunov equation", Phrases: "lyapunov equation", Equation: true, Forms: []string{
		`A^T X + X A + Q`, `A X + X A^T + Q`, `A^T X + X A - Q`, `A^T X A - X + Q`, `A X A^T - X + Q`,
	}},
}

// IsObjective reports whether a letter is a usual name for what is minimised or maximised.
func IsObjective(letter string) bool {
	return slices.Contains([]string{"L", "J", "l", `\ell`, "Q", "E", "R", "C", "F", "RSS", "SSE", "MSE", "NLL"}, letter)
}
