package lesson

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/handout"
	"github.com/mathvet/mathvet/internal/derive/infer"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
)

// tell writes the steps of the work up to the n-th, each as a section.
func (w *writer) tell(n int) {
	for ; w.told < n; w.told++ {
		switch step := w.Steps[w.told].(type) {
		case *infer.Update:
			w.step("collect in $", tuple(step.Variables...))
		case *infer.Enumeration:
			w.step("try each value of $", step.X())
		case *infer.Split:
			w.step("condition the joint Gaussian")
		case *infer.Margin:
			w.step("integrate out $", tuple(step.Dropped...))
		case *infer.Compound:
			w.step("integrate out $", tuple(step.Variables...))
		}
		w.narrate(w.Steps[w.told])
	}
}

func (w *writer) narrate(step infer.Step) {
	switch step := step.(type) {
	case *infer.Update:
		w.match(step)
	case *infer.Compound:
		w.compound(step, false)
	case *infer.Split:
		w.split(step)
	case *infer.Margin:
		w.say("To integrate "+slots(len(step.Dropped))+" out of a joint Gaussian, keep the other parts of its mean and covariance:", step.Dropped...)
		w.show(chain(w.density(model.Parts(step.Result.Of), w.Conditions([]model.Factor{step.Joint}, w.Names(step.Joint.Of)...), step.Result.Over), equals(step.Result.Density())))
	case *infer.Enumeration:
		w.say("The label $ takes few values. Each gets the product of the factors that depend on it, divided by the sum of those products:", step.X())
		w.show(w.enumerated(step))
	}
}

func (w *writer) enumerated(e *infer.Enumeration) handout.Chain {
	return chain(w.density([]*expr.Expr{model.Relation(e.X(), "=", e.Value)}, e.Given, e.Over), equals(expr.New(expr.Div, e.Weight, e.Total)))
}

// usedBy returns the definitions that e needs, sample means aside.
func (w *writer) usedBy(e *expr.Expr) (used []claim.Definition) {
	for _, d := range slices.Backward(w.Definitions) {
		if e.Mentions(d.Head.Name) && !w.isSampleMean(d) {
			used, e = append(used, d), tuple(e, d.Body)
		}
	}
	slices.Reverse(used)
	return used
}

func (w *writer) isSampleMean(d claim.Definition) bool {
	return slices.ContainsFunc(w.Steps, func(step infer.Step) bool {
		up, ok := step.(*infer.Update)
		return ok && slices.ContainsFunc(up.Means, func(m claim.Definition) bool { return m.Head == d.Head })
	})
}

// terms returns the terms of the log of an update's factors that depend on its unknown, as they stand in the densities.
func (w *writer) terms(up *infer.Update) *expr.Expr {
	s := w.Symbols
	all := []*expr.Expr{expr.Int(0)}
	for i, f := range up.Factors {
		if up.Law.Name != model.Normal.Name {
			all = append(all, up.Parts[i].Kernel(s, up.X()))
			continue
		}
		for _, t := range hand.Terms(f.LogDensity(s)) {
			if up.In(t) {
				all = append(all, s.Sum(f.Over, t))
			}
		}
	}
	return s.Plus(all...)
}

// match writes an update in short: the factors, their log, the same collected, and the family that it matches.
func (w *writer) match(up *infer.Update) {
	s, x, names := w.Symbols, up.X(), up.Names()
	family, left := model.FamilyOf(up.Law), w.density(up.Variables, up.Given, up.Over)
	if slices.ContainsFunc(up.Factors, func(f model.Factor) bool { return f.Law == nil && f.Formula == nil }) {
		w.say("What the integral has left takes the place of the likelihood.")
	} else {
		w.say("By Bayes' rule, as a function of $ the density is proportional to the factors that depend on it:", tuple(up.Variables...))
		w.show(chain(left, proportional(product(up.Factors...))))
	}
	if up.Means != nil {
		w.say("Define the sample mean")
		w.show(definitions(up.Means)...)
	}
	w.say("Take the log, and keep the terms in $:", tuple(up.Variables...))
	own, _ := infer.Collect(s, up.Unknown, up.Result().LogDensity(s), nil)
	each, collected, matched := w.terms(up), up.Total.Kernel(s, x), own.Kernel(s, x)
	lead := "These are the statistics of " + article(family.Title) + " density. To match its coefficients, define"
	if family == model.Normal {
		matched, lead = s.MinusHalf(model.Distance(s, x, up.Law.Args[0], up.Law.Args[1])), "To complete the square, define"
	}
	w.verifyIn(names, model.LogJoint(s, up.Factors...), each, collected, matched, hand.Log(up.Result().Density()))
	w.show(chain(hand.Log(left), equals(plusConst(each)).Because("log of each factor"), equals(plusConst(collected)).Because("like terms")))
	w.say(lead)
	w.show(definitions(up.Named)...)
	w.say("Then")
	w.show(chain(hand.Log(left), equals(plusConst(matched))))
	w.say(w.conventions(up.Law) + "The constant is whatever makes the density integrate to one" + w.proviso(up) + ":")
	w.show(chain(left, stated(up.Result().Density())))
	if up.Needed {
		w.verifyLeft(up)
		w.step("integrate out $", tuple(up.Variables...))
		w.say("The factors are this density times something that is free of $, and integrating leaves just that:", tuple(up.Variables...))
		w.show(chain(hand.Log(integral(up.Unknown, product(up.Factors...))), equals(w.logs(up.Left...))))
	}
}

// proviso warns that without a proper prior the data may not be enough.
func (w *writer) proviso(up *infer.Update) string {
	if prior := up.Factors[0]; prior.Of != nil && up.In(prior.Of) && (prior.Law != nil || !prior.Loose) {
		return ""
	}
	return ". The prior is improper, so there must be enough data for these parameters to be in range"
}

// verifyLeft requires that the factors of an update be its result times what it leaves. The result integrates to one.
func (w *writer) verifyLeft(up *infer.Update) {
	result := up.Result()
	result.Over = nil
	w.verify(model.LogJoint(w.Symbols, up.Factors...), model.LogJoint(w.Symbols, append(slices.Clone(up.Left), result)...))
}

// moments writes the mean and variance of a posterior in a family of scalars.
func (w *writer) moments(up *infer.Update) {
	mean, variance := model.FamilyOf(up.Law).Moments(w.Symbols, up.Law.Args)
	if mean == nil || up.Law.Name == model.InvGamma.Name {
		return
	}
	given := w.density(up.Variables, up.Given, up.Over).Args[1]
	w.say("Its mean and variance are")
	w.show(chain(expr.New(expr.Expect, up.X(), given, expr.Absent()), equals(mean)), chain(expr.New(expr.Variance, up.X(), given, expr.Absent()), equals(variance)))
}

// compound writes the integral over an unknown that one factor depends on, and returns the density that it finds.
func (w *writer) compound(c *infer.Compound, isPosterior bool) handout.Chain {
	s, x, child := w.Symbols, tuple(c.Variables...), c.Child.Of
	given := w.Conditions([]model.Factor{c.Prior, c.Child}, append(c.Names(), w.Names(child)...)...)
	average := "Average over $ under " + map[bool]string{false: "the model", true: "the posterior"}[isPosterior] + ". "
	left, integrand, result := w.density(model.Parts(child), given, c.Over), product(c.Child, c.Prior), equals(c.Result.Density()).Because("normalisers")
	if c.Child.Exact {
		a, _ := infer.AffineIn(s, c.Unknown, c.Child.Law.Args[0])
		w.verify(c.Child.Law.Args[0], s.Plus(s.Times(a.Slope(), c.X()), a.Offset))
		w.say("An affine map of a Gaussian is Gaussian. It maps the mean of $, and its slope multiplies the covariance on both sides:", x)
		w.show(chain(left, result.Because("affine map")))
		return chain(left, result.Because(""))
	}
	joint, parted := model.LogJoint(s, c.Prior, c.Child), model.LogJoint(s, c.Result, model.Factor{Of: c.X(), Law: c.Conditional})
	switch {
	case c.Plain == nil:
		w.verify(c.Result.Log, hand.Log(c.Result.Formula))
		w.say(average+"The integrand has the form of "+article(model.FamilyOf(c.Conditional).Title)+" density, whose integral is known:", x)
	case c.Plain.Name == model.Normal.Name:
		result = equals(expr.New(expr.Density, child, c.Plain)).Because("variances add")
		w.say(average+"Then $ is an affine map of a Gaussian plus independent Gaussian noise:", x, child)
	case c.Plain.Name == model.Student.Name && s.IsScalar(child):
		w.say(w.conventions(c.Plain)+average+"An unknown spread gives heavier tails:", x)
	case c.Plain.Name == model.Student.Name:
		result.Right = w.shown(c.Result)
		w.say(average+"An unknown spread gives heavier tails:", x)
	default:
		// The probability of one outcome says all.
		outcome, first, chance := w.outcome(c)
		joint, parted = infer.Replace(joint, child, first), infer.Replace(parted, child, first)
		left, result = left.With(tuple(outcome), left.Args[1]), equals(chance(c.Plain.Args[len(c.Plain.Args)-1])).Because("its mean")
		integrand = expr.Times(chance(c.X()), c.Prior.Density())
		w.say(average+"The probability of an outcome is then the mean of its parameter:", x)
	}
	// Prior times child must be the result times a density of the unknown, which integrates to one.
	w.verify(joint, parted)
	w.show(chain(left, stated(integral(c.Unknown, integrand)).Because("sum rule"), result))
	switch {
	case c.Named != nil:
		w.say("For short, define")
		w.show(definitions(c.Named)...)
	case c.Title != "":
		w.say("This is " + article(c.Title) + " distribution.")
	case c.Result.Is(model.Student) && !s.IsScalar(child) && !w.Options.Gaps:
		w.say("This is a multivariate Student's t distribution with $ degrees of freedom, the location $ and the scale matrix $.", c.Plain.Args...)
	}
	return chain(left, result.Because(""))
}

// outcome returns a typical outcome of a child with few values, its first value, and what picks the chance of that outcome from a parameter.
func (w *writer) outcome(c *infer.Compound) (outcome, first *expr.Expr, chance func(*expr.Expr) *expr.Expr) {
	s, child, one := w.Symbols, c.Child.Of, expr.Int(1)
	if c.Child.Is(model.Bernoulli) {
		return model.Relation(child, "=", one), one, func(p *expr.Expr) *expr.Expr { return p }
	}
	k := model.Entries(s, c.X())
	chance = func(p *expr.Expr) *expr.Expr {
		coefficient, word := s.Split(p)
		return s.Times(coefficient, model.Entry(s, word, k.Index))
	}
	if s.IsScalar(child) {
		return model.Relation(child, "=", k.Index), one, chance
	}
	return model.Relation(model.Entry(s, child, k.Index), "=", one), hand.Plates{k}.Bind(expr.Build, model.Indicator(k.Index, one)), chance
}

func (w *writer) split(step *infer.Split) {
	s := w.Symbols
	distance := func(f model.Factor) *expr.Expr { return model.Distance(s, f.Of, f.Law.Args[0], f.Law.Args[1]) }
	joint := step.Joint
	residual := hand.Blocks(len(joint.Of.Args), 1, func(i, _ int) *expr.Expr { return s.Minus(joint.Of.Args[i], joint.Law.Args[0].Args[i]) })
	whole := expr.Times(expr.New(expr.Transpose, residual), s.Inverse(joint.Law.Args[1]), residual)
	parted := s.Plus(distance(step.Conditional), distance(step.Marginal))
	w.verify(whole, parted)
	w.verify(hand.Log(joint.Density()), s.Plus(hand.Log(step.Conditional.Density()), hand.Log(step.Marginal.Density())))
	a, b := model.Parts(step.Conditional.Of), model.Parts(step.Marginal.Of)
	w.say("To complete the square in $, define by the Schur complement", tuple(a...))
	w.show(definitions(step.Named)...)
	w.say("Then the quadratic form of the joint density falls into two parts:")
	w.show(chain(whole, equals(parted).Because("block inverse")))
	w.say("The second part is free of $, and is the form of the marginal of $. The first is that of the conditional:", tuple(a...), tuple(b...))
	parents := w.Conditions([]model.Factor{joint}, w.Names(joint.Of)...)
	w.show(chain(w.density(b, parents, joint.Over), equals(step.Marginal.Density())),
		chain(w.density(a, append(w.Names(step.Marginal.Of), parents...), joint.Over), stated(step.Conditional.Density())))
}

// shown returns the density of a result. Books do not agree on a sign for the multivariate t, so that is written out.
func (w *writer) shown(f model.Factor) *expr.Expr {
	s := w.Symbols
	if !f.Is(model.Student) || s.IsScalar(f.Of) {
		return f.Density()
	}
	formula := s.Unlog(f.LogDensity(s))
	w.verify(f.LogDensity(s), hand.Log(formula))
	return formula
}
