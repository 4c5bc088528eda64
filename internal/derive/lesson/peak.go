package lesson

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mathvet/mathvet/internal/algebra"
	"github.com/mathvet/mathvet/internal/calculus"
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/handout"
	"github.com/mathvet/mathvet/internal/derive/infer"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/judge"
)

// peak writes the maximum of the likelihood or of the posterior, and for Laplace's method the Gaussian around it.
func (w *writer) peak() error {
	method := w.Options.Method
	p, err := w.Peak(w.question, method != model.MaximumLikelihood)
	if err != nil {
		return err
	}
	s, u := w.Symbols, p.Targets
	needsHessian := method == model.Laplace || p.Solved == nil
	if slices.ContainsFunc(u.Names(), func(name string) bool {
		return w.Ranges[name] == model.Simplex || !s[name].Shape.Cols.IsInt(1) || len(w.Unknown(name).Over) > 0
	}) && needsHessian {
		return errors.Join(p.Why, errors.New("second derivatives are taken only in scalars and free vectors that have no index"))
	}
	if kink := model.LogJoint(s, p.Factors...); needsHessian && kink.Any(func(e *expr.Expr) bool { return e.Is(expr.Abs) && u.In(e) }) {
		return errors.New("the objective has an absolute value of the unknown, and so no gradient at its maximum")
	}
	w.stateModel(w.Factors, u.Names())
	w.tell(len(w.Steps))

	name := w.Declare(expr.ScalarShape(), model.Real, expr.Name(`\ell`), expr.Name("L"), expr.Name("F"))
	objective, value := &expr.Expr{Op: expr.Call, Name: name.Name, Args: u.Variables}, model.LogJoint(s, p.Factors...)
	w.step("the objective")
	if method == model.MaximumLikelihood {
		w.say("Define the log likelihood")
	} else {
		w.say("The log posterior differs by a constant from the log of likelihood times prior. Define that as")
	}
	w.show(chain(objective, stated(w.logs(p.Factors...)), equals(value).Because("the densities")))
	var best []*expr.Expr
	var answer []handout.Chain
	if p.Solved != nil {
		at := objective
		for _, solution := range p.Solved {
			w.solve(solution, at)
			at, best = infer.At(s, at, solution.Unknown, solution.Best.Head), append(best, solution.Best.Head)
			answer = append(answer, w.keep([]claim.Definition{solution.Best})...)
		}
		w.step("the estimate")
		w.say("Provided that these values are defined and in range, they are the one maximum:")
		w.box(answer...)
	}
	if !needsHessian {
		return nil
	}
	gradient, hessian, err := w.derivatives(p, objective, value)
	if err != nil {
		return err
	}
	at := func(e *expr.Expr) *expr.Expr {
		for i, solution := range p.Solved {
			e = infer.At(s, e, solution.Unknown, best[i])
		}
		return e
	}
	if p.Solved == nil {
		mode := w.Name(u.X(), model.Real, nil, w.Hat(u))
		w.Ranges[mode.Name], s[mode.Name] = w.Ranges[u.X().Name], expr.Symbol{Shape: s.Shape(mode), Traits: s[u.X().Name].Traits}
		at = func(e *expr.Expr) *expr.Expr { return infer.At(s, e, u, mode) }
		w.step("find the maximum")
		w.say("The gradient is zero at the maximum $, and that equation has no solution in closed form. Newton's method finds it by steps from $ to $.", mode, u.X(),
			expr.Minus(u.X(), expr.Times(expr.New(expr.Inverse, hessian), gradient)))
		best = []*expr.Expr{mode}
	}
	if method == model.Laplace {
		w.laplace(p, hessian, at, at(objective), hand.Column(best...))
	}
	return nil
}

// solve sets the gradient in one unknown to zero.
func (w *writer) solve(solution infer.Solution, objective *expr.Expr) {
	s, x := w.Symbols, solution.X()
	kernel := solution.Total.Kernel(s, x)
	w.step("maximise over $", tuple(solution.Variables...))
	w.say("Collect the terms that depend on $:", tuple(solution.Variables...))
	w.verifyIn(solution.Names(), solution.Objective, kernel)
	shown := objective
	if len(solution.Over) > 0 {
		shown = objective.With(solution.Variables...)
	}
	w.show(chain(shown, equals(plusConst(kernel)).Because("like terms")))
	gradient := s.Minus(solution.Total.Of(s, infer.Linear, x), s.Times(solution.Total.Of(s, infer.Square, x), x))
	if solution.Family != model.Normal {
		raw, err := calculus.Gradient(kernel, x, s)
		if err != nil {
			w.fail("cannot differentiate %s: %w", expr.Unicode(kernel), err)
			return
		}
		gradient = s.Tidy(raw)
	}
	at := infer.At(s, gradient, solution.Unknown, solution.Best.Head)
	if solution.Family == model.Dirichlet {
		k := model.Entries(s, x)
		total := s.SumEach(hand.Plates{k}, solution.Total.Coefficients[infer.Log])
		w.verify(at, s.Times(total, &expr.Expr{Op: expr.Ones, Shape: s.Shape(x)}))
		w.say("The entries must sum to one. With a Lagrange multiplier for that, each entry is proportional to the coefficient of its log. So define")
		w.show(definitions([]claim.Definition{solution.Best})...)
		return
	}
	w.verify(w.derivative(solution.Unknown, kernel), gradient)
	w.verify(s.Plus(at, solution.Best.Head), solution.Best.Head)
	w.say("Differentiate:")
	w.show(chain(w.derivative(solution.Unknown, shown), equals(gradient).Because("term by term")))
	w.say("Setting this to zero gives")
	w.show(definitions([]claim.Definition{solution.Best})...)
}

// derivatives writes the gradient and the Hessian of the objective, and returns them by their names.
func (w *writer) derivatives(p infer.Peak, objective, value *expr.Expr) (gradient, hessian *expr.Expr, err error) {
	s, u := w.Symbols, p.Targets
	var gradients, hessians []*expr.Expr
	var links []claim.Definition
	for _, f := range p.Factors {
		g, h, err := w.differentiate(u, f, &links)
		if err != nil {
			return nil, nil, fmt.Errorf("cannot differentiate the log of %s: %w", expr.Unicode(f.Density()), err)
		}
		gradients, hessians = append(gradients, g), append(hessians, h)
	}
	w.step("the first two derivatives")
	if links != nil {
		w.say("The data enter through")
		w.show(definitions(links)...)
	}
	g, h := s.Merge(expr.Plus(gradients...)), s.Merge(expr.Plus(hessians...))
	second := hand.Blocks(len(u.Variables), len(u.Variables), func(i, j int) *expr.Expr {
		d := expr.Bind(expr.Deriv, u.Variables[i], w.derivative(w.Unknown(u.Variables[j].Name), value), u.Variables[i])
		d.Shape = expr.Shape{Rows: s.Shape(u.Variables[i]).Rows, Cols: s.Shape(u.Variables[j]).Rows}
		return d
	})
	w.verify(w.derivative(u, value), g)
	w.verify(second, h)
	var named []claim.Definition
	gradient = w.Define(&named, g, model.Real, nil, model.Letter("g", u.Variables[0]), model.Letter("r", u.Variables[0]))
	hessian = w.Define(&named, h, model.Real, nil, model.Letter("H", u.Variables[0]), model.Letter("G", u.Variables[0]))
	shown := second.Rewrite(func(e *expr.Expr) *expr.Expr {
		if e.Op == expr.Deriv && e.Args[0].Op != expr.Deriv {
			return e.With(objective, e.Args[1])
		}
		return e
	})
	w.keep(slices.Concat(links, named))
	w.say("Differentiate each factor by the chain rule:")
	w.add(handout.Block{Chains: []handout.Chain{chain(w.derivative(u, objective), equals(g))}, Boxed: p.Solved == nil})
	w.say("Differentiating again gives the Hessian:")
	w.add(handout.Block{Chains: []handout.Chain{chain(shown, equals(h))}, Boxed: p.Solved == nil})
	w.say("Call these $ and $.", model.Relation(gradient, "=", w.derivative(u, objective)), model.Relation(hessian, "=", shown))
	return gradient, hessian, nil
}

// differentiate returns the gradient and the Hessian of the log of one factor.
func (w *writer) differentiate(u infer.Unknown, f model.Factor, links *[]claim.Definition) (gradient, hessian *expr.Expr, err error) {
	s, x := w.Symbols, u.X()
	log := w.Unfolded(f.LogDensity(s), u.In)
	if part, culprit := infer.Collect(s, u, log, f.Over); culprit == nil {
		others := part.Coefficients
		if others[infer.Square], others[infer.Linear] = nil, nil; others == (infer.Part{}).Coefficients {
			a := part.Of(s, infer.Square, x)
			return s.Minus(part.Of(s, infer.Linear, x), s.Times(a, x)), s.Negate(a), nil
		}
	}
	if gradient, hessian = w.throughLink(u, f, links); gradient != nil {
		return gradient, hessian, nil
	}
	n := len(u.Variables)
	tidy := func(e *expr.Expr, failure error) *expr.Expr {
		if err = errors.Join(err, failure); failure != nil {
			return expr.Int(0)
		}
		return s.Tidy(algebra.Simplify(s.Tidy(e), s))
	}
	first := hand.Blocks(n, 1, func(i, _ int) *expr.Expr { return tidy(calculus.Gradient(log, u.Variables[i], s)) })
	second := hand.Blocks(n, n, func(i, j int) *expr.Expr {
		return tidy(calculus.Derivative(model.Parts(first)[j], u.Variables[i], s, claim.Denominator))
	})
	if n == 1 {
		return s.SumEach(f.Over, first), s.SumEach(f.Over, second), err
	}
	each := func(e *expr.Expr) *expr.Expr { return s.SumEach(f.Over, e) }
	return first.MapArgs(each), second.MapArgs(each), err
}

// throughLink differentiates a generalised linear model: one parameter is a function of an affine one, and its slope a polynomial in itself.
// It returns nil if the factor is no such model.
func (w *writer) throughLink(u infer.Unknown, f model.Factor, links *[]claim.Definition) (gradient, hessian *expr.Expr) {
	s := w.Symbols
	if f.Law == nil || u.In(f.Of) || !s.IsScalar(f.Of) {
		return nil, nil
	}
	at := slices.IndexFunc(f.Law.Args, u.In)
	param := f.Law.Args[at]
	var predictor *expr.Expr
	param.Walk(func(e *expr.Expr) bool {
		if predictor == nil && (e.Is(expr.Exp) || e.Is(expr.Sigmoid)) {
			predictor = e.Args[0]
		}
		return predictor == nil
	})
	if predictor == nil || slices.ContainsFunc(f.Law.Args[at+1:], u.In) {
		return nil, nil
	}
	a, culprit := infer.AffineIn(s, u, predictor)
	if culprit != nil {
		return nil, nil
	}
	h := s.Transpose(a.Slope())
	one, mean := expr.Int(1), expr.Name("the mean")
	s[mean.Name] = expr.Symbol{Shape: expr.ScalarShape()}
	defer delete(s, mean.Name)
	for _, slope := range []*expr.Expr{mean, s.Times(mean, expr.Minus(one, mean)), s.Times(mean, expr.Minus(mean, one))} {
		want := s.Times(infer.Replace(slope, mean, param), h)
		if judge.Test(w.problem(w.derivative(u, param), want, claim.Equal)).Outcome < judge.Holds {
			continue
		}
		if slope.Op == expr.Mul && slope.Args[1].Args[0] == mean {
			slope, h = s.Times(mean, expr.Minus(one, mean)), s.Transpose(a.Map(s.Negate).Slope())
		}
		law := f.Law.With(slices.Clone(f.Law.Args)...)
		law.Args[at] = mean
		// Each derivative in the predictor is that in the mean times the slope.
		along := func(e *expr.Expr) *expr.Expr {
			d, _ := calculus.Gradient(e, mean, s)
			return algebra.Simplify(s.Times(d, slope), s)
		}
		first := along(model.FamilyOf(law).Log(s, f.Of, law.Args))
		second := along(first)
		if slope.Op == expr.Mul {
			second = s.Times(algebra.Simplify(s.Over(second, slope), s), slope)
		}
		name := w.Define(links, param, model.Real, f.Over, expr.Name(`\mu`), expr.Name(`\rho`), expr.Name("m"))
		first, second = infer.Replace(first, mean, name), infer.Replace(second, mean, name)
		if terms := s.Merge(s.Spread(s.Tidy(first))); terms.Op == expr.Add {
			first = s.Minus(terms, expr.Int(0))
		}
		rows := model.Parts(h)
		return hand.Blocks(len(rows), 1, func(i, _ int) *expr.Expr { return s.Sum(f.Over, s.Times(first, rows[i])) }),
			hand.Blocks(len(rows), len(rows), func(i, j int) *expr.Expr { return s.Sum(f.Over, s.Times(second, rows[i], s.Transpose(rows[j]))) })
	}
	return nil, nil
}

// laplace writes the Gaussian that has the mode and the curvature of the posterior.
func (w *writer) laplace(p infer.Peak, hessian *expr.Expr, at func(*expr.Expr) *expr.Expr, height, mode *expr.Expr) {
	s, u := w.Symbols, p.Targets
	if len(p.Solved) > 1 {
		mode = at(u.X())
	}
	w.step("the Laplace approximation")
	var named []claim.Definition
	curvature := w.Unfolded(hessian, func(e *expr.Expr) bool { return u.In(e) })
	if i := slices.IndexFunc(w.Definitions, func(d claim.Definition) bool { return d.Head == hessian }); !u.In(curvature) {
		curvature = w.Definitions[i].Body
	}
	precision := s.Tidy(at(curvature))
	if precision.Op == expr.Block {
		precision = precision.MapArgs(s.Negate)
	} else {
		precision = s.Negate(precision)
	}
	name := w.Define(&named, precision, model.Definite, nil, model.Letter("A", u.Variables[0]), model.Letter(`\Lambda`, u.Variables[0]))
	w.say("Near its mode the objective is close to its Taylor series up to the quadratic term, and the linear term is zero. That is the log of a Gaussian whose precision is minus the Hessian there. Define")
	w.show(w.keep(named)...)
	approximation := model.Factor{Of: u.X(), Law: model.Normal.Law(mode, s.Inverse(name))}
	w.say("The approximation to the posterior is")
	w.box(chain(&expr.Expr{Op: expr.Prob, Name: w.otherLetter(), Args: []*expr.Expr{tuple(u.Variables...), tuple()}}, stated(approximation.Density())))
	w.results.Posterior = []model.Factor{approximation}
	if w.Options.Evidence {
		w.say("Its normalising factor gives an estimate of the log evidence:")
		estimate := w.Declare(expr.ScalarShape(), model.Real, expr.Name(`\hat{L}`), expr.Name(`\hat{Z}`))
		w.show(chain(estimate, equals(s.Plus(height, s.Half(model.LogVolume(s, s.Times(expr.Int(2), expr.New(expr.Pi), s.Inverse(name))))))))
	}
}
