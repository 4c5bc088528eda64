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

// Expanded writes the exponent of each Gaussian factor as a quadratic, a linear and a constant term.
func Expanded(s hand.Symbols, x *expr.Expr, parts ...infer.Part) *expr.Expr {
	all := []*expr.Expr{expr.Int(0)}
	for _, p := range parts {
		all = append(all, p.Kernel(s, x), p.Rest)
	}
	return s.Plus(all...)
}

// Exponents returns the parts of Gaussian factors without their normalising constants.
func Exponents(s hand.Symbols, parts []infer.Part) []infer.Part {
	parts = slices.Clone(parts)
	for i, p := range parts {
		kept := slices.DeleteFunc(hand.Terms(p.Rest), func(t *expr.Expr) bool { return t.Has(expr.Pi) })
		parts[i].Rest = s.Plus(append(kept, expr.Int(0))...)
	}
	return parts
}

// square writes a Gaussian update at length, from Bayes' rule to the gradient.
func (w *writer) square(up *infer.Update) {
	s, x, names, shown := w.Symbols, up.X(), up.Names(), tuple(up.Variables...)
	posterior := w.density(up.Variables, up.Given, up.Over)
	w.bayes(up, posterior)

	// Each form is verified against the one before it.
	last := w.terms(up)
	w.verifyIn(names, model.LogJoint(s, up.Factors...), last)
	restate := func(form *expr.Expr, reason string) {
		w.verifyIn(names, last, form)
		w.show(chain(hand.Log(posterior), equals(plusConst(form)).Because(reason)))
		last = form
	}
	// The sum of the exponents gets a name, so that the next steps are exact and a slip cannot hide in the constant.
	name := w.Declare(expr.ScalarShape(), model.Real, expr.Name("Q"), expr.Name("L"), expr.Name("F"))
	exponent := &expr.Expr{Op: expr.Call, Name: name.Name, Args: up.Variables}
	rewrite := func(form *expr.Expr, reason string) {
		w.verify(last, form)
		w.show(chain(exponent, equals(form).Because(reason)))
		last = form
	}
	w.step("the log of the numerator")
	w.say("The log turns the product into a sum. Write the sum of the exponents as")
	w.show(chain(exponent, equals(last)))
	w.say("The normalising factors add only a constant, so $.", model.Relation(hand.Log(posterior), "=", plusConst(exponent)))

	parts := Exponents(s, up.Parts)
	if len(up.Variables) == 1 {
		w.step("expand")
		if !slices.ContainsFunc(up.Factors, func(f model.Factor) bool { return !s.IsScalar(f.Of) }) && s.IsScalar(x) {
			w.say("Multiply out each square:")
		} else {
			w.say("Multiply out each bracket. Its two cross terms are transposes of one number, so they are equal:")
		}
		rewrite(Expanded(s, x, parts...), "multiply out")
	}
	if parts = Exponents(s, up.PooledParts); up.Means != nil {
		w.step("use the sample mean")
		w.say("The term that is linear in $ sees the data only through their sum. Define", shown)
		w.show(definitions(up.Means)...)
		w.say("Then")
		rewrite(Expanded(s, x, parts...), "sum to mean")
	}

	constants := slices.DeleteFunc(hand.Terms(infer.Total(s, parts...).Rest), (*expr.Expr).IsZero)
	for i := range parts {
		parts[i].Rest = expr.Int(0)
	}
	if len(up.Variables) == 1 && len(constants) > 0 {
		w.step("drop the constants")
		switch {
		case w.Options.Gaps:
			w.say("Move the terms that do not depend on $ into the constant:", x)
		case len(constants) == 1:
			w.say("The term $ does not depend on $, so it joins the constant:", constants[0], x)
		default:
			w.say("The terms "+slots(len(constants))+" do not depend on $, so they join the constant:", append(constants, x)...)
		}
		restate(Expanded(s, x, parts...), "")
	}
	if collected := up.Total.Kernel(s, x); !expr.Equal(collected, last) {
		w.step("collect")
		if len(up.Variables) > 1 {
			w.say("Stack the unknowns into one vector. Gather the quadratic terms, and then the linear ones, as a function of $:", shown)
		} else {
			w.say("Gather the quadratic terms, and then the linear ones:")
		}
		restate(collected, "like terms")
	}

	w.step("complete the square")
	w.say("The quadratic term fixes the spread, and the linear term the centre. Define")
	w.show(definitions(up.Named)...)
	w.say("Then")
	restate(s.MinusHalf(model.Distance(s, x, up.Law.Args[0], up.Law.Args[1])), "completed square")

	w.step("the " + map[bool]string{true: "result", false: "posterior"}[len(w.question.Given) == 0])
	w.say("This is the log of a Gaussian density, and the constant is whatever makes it integrate to one" + w.proviso(up) + ". So, with the parameters as above,")
	w.verifyIn(names, last, hand.Log(up.Result().Density()))
	moments := w.keep(w.usedBy(up.Law))
	a := up.Total.Coefficients[infer.Square]
	_, word := s.Split(a)
	if isNumber := word.Op != expr.Add; !up.Scaled && (!a.Has(expr.Block) || hand.IsArithmetic(a)) && (isNumber && !a.Has(expr.Sum) || !isNumber && !s.SharedDenominator(a).IsInt(1)) {
		covariances, means := s.Solve(a, up.Total.Of(s, infer.Linear, x), up.Law.Args[1])
		moments = append(moments[:len(moments)-2], w.forms(up.Law.Args[1], covariances), w.forms(up.Law.Args[0], means))
	}
	w.box(append([]handout.Chain{w.answered(w.question, []model.Factor{up.Result()})}, moments...)...)
	if w.Context != nil {
		w.say("With the earlier data written out, this is $.", posterior.With(posterior.Args[0], tuple(slices.Concat(w.Context, posterior.Args[1].Args)...)))
	}
	w.correction(up)
	w.gradient(up, posterior)
}

func (w *writer) bayes(up *infer.Update, posterior *expr.Expr) {
	w.step("Bayes' rule")
	_, hasPrior := up.Prior()
	factors, shown := slices.Clone(up.Factors), tuple(up.Variables...)
	if hasPrior && !up.Factors[0].Loose {
		factors = append(factors[1:], factors[0])
	}
	data := slices.DeleteFunc(slices.Clone(up.Given), func(name string) bool {
		return !slices.ContainsFunc(up.Factors, func(f model.Factor) bool { return f.Gives(name) })
	})
	densities := proportional(product(factors...)).Because("the model")
	if conditions := posterior.Args[1].Args; len(data) != 1 || len(up.Given) > 1 || !hasPrior || len(w.Steps) > 1 || len(up.Variables) > 1 || up.Factors[1].Law.Mentions(data[0]) || len(conditions) != len(w.listed(data, up.Over)) {
		w.say("As a function of $, the density is proportional to the factors that depend on it:", shown)
		w.show(chain(posterior, densities))
		return
	}
	observed := w.listed(data, up.Over)
	p := func(of, given []*expr.Expr) *expr.Expr { return posterior.With(tuple(of...), tuple(given...)) }
	w.say("The denominator does not depend on $, so the numerator alone gives the shape of the posterior:", shown)
	w.show(chain(posterior, stated(expr.New(expr.Div, expr.Times(p(observed, up.Variables), p(up.Variables, nil)), p(observed, nil))).Because("Bayes' rule"), densities))
}

// correction writes the posterior as the prior plus a correction.
func (w *writer) correction(up *infer.Update) {
	s, x := w.Symbols, up.X()
	prior, ok := up.Prior()
	if !ok || up.Scaled || len(up.Factors) == 1 || len(up.Variables) > 1 {
		return
	}
	w.step("the correction form")
	before, spread := prior.Law.Args[0], prior.Law.Args[1]
	var mean, covariance *expr.Expr
	if f, single := up.Observation(); single {
		a, _ := infer.AffineIn(s, up.Unknown, f.Law.Args[0])
		predicted, _ := w.Average(up.Unknown, prior.Law, f.Law)
		gain := s.Times(spread, s.Transpose(a.Slope()), s.Inverse(s.WithoutCommonFactor(predicted.Args[1])))
		mean, covariance = s.Plus(before, s.Times(gain, s.Merge(s.Minus(f.Of, predicted.Args[0])))), s.Minus(spread, s.Times(gain, a.Slope(), spread))
	} else {
		// With A and b from the data alone, (P⁻¹ + A)⁻¹ = P − P(I + AP)⁻¹AP needs no inverse of A.
		data := infer.Total(s, up.PooledParts[1:]...)
		var named []claim.Definition
		a := w.Define(&named, data.Of(s, infer.Square, x), model.Real, up.Over, model.Letter("J", x), model.Letter("G", x))
		b := w.Define(&named, data.Of(s, infer.Linear, x), model.Real, up.Over, model.Letter("g", x), model.Letter("r", x))
		w.say("Write what the data add to the precision, and to the linear term, as")
		w.show(definitions(named)...)
		gain := s.Times(spread, s.Inverse(s.Plus(hand.Identity(s.Shape(a).Rows), s.Times(a, spread))))
		mean, covariance = s.Plus(before, s.Times(gain, s.Minus(b, s.Times(a, before)))), s.Minus(spread, s.Times(gain, a, spread))
	}
	if s.IsScalar(x) {
		w.say("Rearranged, the posterior is the prior corrected by the data:")
	} else {
		w.say("By the matrix inversion lemma, the posterior is the prior corrected by the data:")
	}
	w.verify(up.Law.Args[1], covariance)
	w.verify(up.Law.Args[0], mean)
	w.show(chain(up.Law.Args[1], equals(covariance)), chain(up.Law.Args[0], equals(mean)))
	w.corrected = model.Normal.Law(mean, covariance)
}

// derivative returns the gradient of the scalar e in an unknown, as it is shown.
func (w *writer) derivative(u infer.Unknown, e *expr.Expr) *expr.Expr {
	return hand.Blocks(len(u.Variables), 1, func(i, _ int) *expr.Expr {
		d := expr.Bind(expr.Deriv, u.Variables[i], e, u.Variables[i])
		d.Shape = w.Symbols.Shape(u.Variables[i])
		return d
	})
}

func (w *writer) gradient(up *infer.Update, posterior *expr.Expr) {
	if len(up.Variables) > 1 {
		return
	}
	s, x := w.Symbols, up.X()
	gradient := s.Minus(up.Total.Of(s, infer.Linear, x), s.Times(up.Total.Coefficients[infer.Square], x))
	factored := s.Times(s.Inverse(up.Law.Args[1]), expr.Minus(up.Law.Args[0], x))
	w.step("check the gradient")
	w.say("A Gaussian peaks at its mean. Differentiating the collected form shows that the gradient is zero at $, and only there:", up.Law.Args[0])
	w.verify(w.derivative(up.Unknown, w.terms(up)), gradient, factored)
	w.show(chain(w.derivative(up.Unknown, hand.Log(posterior)), equals(gradient).Because("term by term"), equals(factored).Because("the moments")))
}
