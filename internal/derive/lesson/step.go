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

func (w *writer) compound(c *infer.Compound, isPosterior bool) {
	x := tuple(c.Variables...)
	w.verifyCompound(c)
	child := c.Child.Of
	given := w.Conditions([]model.Factor{c.Prior, c.Child}, append(c.Names(), w.Names(child)...)...)
	over := map[bool]string{false: "the model", true: "the posterior"}[isPosterior]
	plain, reason := c.Result.Density(), "normalisers"
	switch {
	case c.Plain == nil && c.Title != "":
		w.say("Averaging over $ under "+over+" gives "+article(c.Title)+" distribution. The integrand has the form of "+article(model.FamilyOf(c.Conditional).Title)+" density, whose integral is known:", x)
	case c.Plain == nil:
		w.say("Average over $ under "+over+". The integrand has the form of "+article(model.FamilyOf(c.Conditional).Title)+" density, whose integral is known:", x)
	case c.Plain.Name == model.Normal.Name:
		plain, reason = expr.New(expr.Density, child, c.Plain), "variances add"
		w.say("Average over $ under "+over+". Then $ is an affine map of a Gaussian plus independent Gaussian noise:", x, child)
	case c.Plain.Name == model.Student.Name:
		w.say(w.conventions(c.Plain)+"Averaging a Gaussian over its unknown spread $ gives heavier tails:", x)
	default:
		reason = "mean probability"
		w.say("Average over $ under "+over+". The probability of an outcome is then its mean:", x)
	}
	left := w.density(model.Parts(child), given, c.Over)
	w.show(chain(left, stated(integral(c.Unknown, product(c.Child, c.Prior))).Because("sum rule"), equals(plain).Because(reason)))
	if c.Named != nil {
		w.say("For short, define")
		w.show(definitions(c.Named)...)
	}
}

// verifyCompound requires that prior times child be the result times a normalised density of the unknown.
func (w *writer) verifyCompound(c *infer.Compound) {
	s, x := w.Symbols, c.X()
	joint, parted := model.LogJoint(s, c.Prior, c.Child), model.LogJoint(s, c.Result, model.Factor{Of: x, Law: c.Conditional})
	switch of := c.Child.Of; {
	case c.Result.Is(model.Bernoulli), c.Result.Is(model.Categorical) && s.IsScalar(of):
		// This holds for an outcome, and not for every number.
		joint, parted = infer.Replace(joint, of, expr.Int(1)), infer.Replace(parted, of, expr.Int(1))
	case c.Result.Is(model.Categorical):
		k := model.Entries(s, of)
		first := hand.Plates{k}.Bind(expr.Build, model.Indicator(s, k.Index, expr.Int(1)))
		joint, parted = infer.Replace(joint, of, first), infer.Replace(parted, of, first)
	case c.Plain == nil:
		w.verify(c.Result.Log, hand.Log(c.Result.Formula))
	}
	w.verify(joint, parted)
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
