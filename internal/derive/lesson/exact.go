package lesson

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/handout"
	"github.com/mathvet/mathvet/internal/derive/infer"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
)

// exact writes the posterior, and then the evidence, the predictive distribution and the note's other questions.
func (w *writer) exact() error {
	questions := slices.Clone(w.Questions)
	if parents := w.parentsOf(questions[0]); parents != nil {
		// A question about an observation still to come goes by way of the posterior of what it depends on.
		questions = slices.Insert(questions, 0, model.Question{Targets: parents, Given: questions[0].Given, Held: questions[0].Held})
	}
	w.question = questions[0]
	answer, err := w.Posterior(w.question, w.Options.Evidence)
	if err != nil {
		return err
	}
	if q := w.question; len(w.Steps) == 0 && len(w.Conditions(answer.Factors, q.Targets...)) == 0 && len(q.Given) > 0 {
		return fmt.Errorf("no observation depends on %s", expr.UnicodeNames(q.Targets))
	}
	var future []string
	for _, q := range questions[1:] {
		if w.parentsOf(q) != nil {
			future = append(future, q.Targets...)
		}
	}
	future = append(future, w.Future...)
	w.stateModel(slices.DeleteFunc(slices.Clone(w.Factors), func(f model.Factor) bool {
		return slices.ContainsFunc(future, f.Gives) && !slices.ContainsFunc(w.question.Targets, f.Gives) && (w.Options.Predictive || len(questions) > 1)
	}), w.question.Targets)
	w.results.Posterior = answer.Factors
	w.posterior(answer.Factors)
	if w.Options.Evidence {
		if err := w.evidence(answer); err != nil {
			return err
		}
	}
	predicted := false
	for _, q := range questions[1:] {
		if w.parentsOf(q) != nil {
			predicted, err = true, w.predictive(q, answer.Factors)
		} else {
			err = w.further(q)
		}
		if err != nil {
			return err
		}
	}
	if !w.Options.Predictive || predicted {
		return nil
	}
	if future = w.Future; len(future) == 0 {
		added, err := w.Another(w.question)
		if err != nil {
			return err
		}
		for _, f := range added {
			if !w.IsParent(f.Of.Name) {
				future = append(future, f.Of.Name)
			}
		}
	}
	return w.predictive(model.Question{Targets: future[:1], Given: w.question.Given, Held: w.question.Held}, answer.Factors)
}

// parentsOf returns the unknowns that a question's target depends on, if it is an observation still to come. Otherwise it is nil.
func (w *writer) parentsOf(q model.Question) []string {
	if len(q.Targets) != 1 || len(q.Given) == 0 {
		return nil
	}
	factors, parents := w.Ancestry(q.Targets[0], q)
	if len(factors) == 0 || len(parents) == 0 || slices.ContainsFunc(factors, func(f model.Factor) bool { return f.Of.Op == expr.Block }) {
		return nil
	}
	return slices.DeleteFunc(w.Names(w.All()), func(name string) bool { return !slices.Contains(parents, name) })
}

// posterior writes the steps to an answer, and the answer. One Gaussian update gets the long form.
func (w *writer) posterior(answer []model.Factor) {
	last, _ := w.lastStep().(*infer.Update)
	w.main = last
	if last != nil && len(answer) == 1 && answer[0].Law == last.Law && last.Law.Name == model.Normal.Name && !slices.ContainsFunc(last.Factors, func(f model.Factor) bool { return !f.Is(model.Normal) }) {
		w.tell(len(w.Steps) - 1)
		w.told++
		w.square(last)
		return
	}
	w.tell(len(w.Steps))
	w.step("the " + map[bool]string{true: "result", false: "posterior"}[len(w.question.Given) == 0])
	w.conclude(w.question, answer)
	if last != nil && len(answer) == 1 && answer[0].Law == last.Law {
		w.moments(last)
	}
}

func (w *writer) lastStep() infer.Step {
	if len(w.Steps) == 0 {
		return nil
	}
	return w.Steps[len(w.Steps)-1]
}

// conclude boxes an answer with the names that it uses.
func (w *writer) conclude(q model.Question, answer []model.Factor) {
	result, recall := w.answered(q, answer), ""
	parameters := w.keep(w.usedBy(result.Links[0].Right))
	if len(parameters) > 0 {
		recall = ", with the parameters as above"
	}
	if len(answer) > 1 {
		w.say("By the product rule, the joint density is the product of those found above" + recall + ":")
	} else {
		w.say(w.conventions(answer[0].Law) + "Hence" + recall + ":")
	}
	w.box(append([]handout.Chain{result}, parameters...)...)
}

func (w *writer) answered(q model.Question, answer []model.Factor) handout.Chain {
	if len(answer) > 1 || len(answer[0].Over) > 0 && !q.Member && answer[0].Law != nil {
		return chain(w.density(w.listed(q.Targets, nil), q.Given, nil), stated(product(answer...)))
	}
	left := w.density(model.Parts(answer[0].Of), q.Given, nil)
	if q.Shown != nil {
		left = left.With(left.Args[0], tuple(q.Shown...))
	}
	if e, ok := w.lastStep().(*infer.Enumeration); ok && answer[0].Law == nil {
		left = left.With(tuple(model.Relation(e.X(), "=", e.Value)), left.Args[1])
	}
	link := stated(w.shown(answer[0]))
	link.Result = len(w.usedBy(link.Right)) == 0
	return chain(left, link)
}

// evidence writes the probability of the data, which is what integrating has left.
func (w *writer) evidence(a infer.Answer) error {
	q, s := w.question, w.Symbols
	data := slices.DeleteFunc(slices.Clone(q.Given), func(name string) bool { return slices.Contains(q.Held, name) })
	for _, name := range w.Unobserved(q) {
		i := slices.IndexFunc(w.Factors, func(f model.Factor) bool { return f.Gives(name) })
		if i < 0 || w.Factors[i].Loose && w.Factors[i].Law == nil {
			return fmt.Errorf("there is no evidence without a prior for %s that integrates to one", expr.UnicodeName(name))
		}
	}
	var left *expr.Expr
	switch isProduct := slices.ContainsFunc(w.Factors, func(f model.Factor) bool { return f.Loose }); {
	case isProduct && w.main != nil && len(data) == 0:
		left = integral(w.main.Unknown, product(w.Factors...))
	case isProduct || len(data) == 0:
		return errors.New("the question is given no data with a normalised density, so there is no evidence")
	default:
		left = w.density(w.listed(data, nil), q.Held, nil)
	}
	for _, step := range w.Steps {
		if up, ok := step.(*infer.Update); ok && !up.Needed {
			w.verifyLeft(up)
		}
	}
	w.open("The evidence")
	w.results.LogEvidence = w.logs(a.Evidence...)
	result := chain(hand.Log(left), equals(w.results.LogEvidence))
	switch {
	case !slices.ContainsFunc(a.Evidence, func(f model.Factor) bool { return f.Law == nil }):
		w.say("The evidence is the density of the data under the model, with the unknowns integrated out:")
		result = chain(left, equals(product(a.Evidence...)))
	case w.main != nil && model.FamilyOf(w.main.Law).OfScalars() || w.main != nil && w.main.Law.Name == model.Dirichlet.Name:
		if form := s.Unlog(w.results.LogEvidence); !w.results.LogEvidence.Has(expr.Pi) {
			w.verify(w.results.LogEvidence, hand.Log(form))
			result = chain(left, equals(form))
		}
		fallthrough
	default:
		w.say("Likelihood times prior is the posterior times the evidence. So the evidence is what the model has that is free of the unknown, over the normalising factor of the posterior:")
	}
	w.show(result)
	w.extras = append(w.extras, result)
	return nil
}

// predictive writes the distribution of an observation that is still to come.
func (w *writer) predictive(q model.Question, posterior []model.Factor) error {
	future, parents := w.Ancestry(q.Targets[0], q)
	known := tuple()
	for _, f := range w.Factors {
		if !slices.ContainsFunc(future, func(g model.Factor) bool { return g.Of == f.Of }) {
			known.Args = append(known.Args, f.Of, f.Whole())
		}
	}
	if !expr.Within(parents, w.question.Targets) || !expr.Within(q.Given, w.question.Given) || !expr.Within(w.question.Given, q.Given) {
		a, err := w.Posterior(model.Question{Targets: parents, Given: q.Given, Held: q.Held}, false)
		if err != nil {
			return err
		}
		posterior = a.Factors
		w.tell(len(w.Steps))
	}
	posterior = slices.Clone(posterior)
	for i, f := range posterior {
		if f.Law == nil {
			return errors.New("the posterior is in no family, so its predictive distribution has no closed form")
		}
		posterior[i].Given = q.Given
	}
	result, err := w.Forward(slices.Concat(posterior, future), q.Targets)
	if err != nil {
		return fmt.Errorf("the predictive distribution: %w", err)
	}
	w.results.Future, w.results.Predictive = future, result
	w.open("The predictive distribution")
	all := tuple()
	for _, f := range future {
		all.Args = append(all.Args, f.Of, f.Whole())
	}
	if intro := w.declarations(all, expr.Free(known)...); intro.Text != "" {
		w.add(handout.Block{Prose: intro})
	}
	slices.Reverse(future)
	w.stateLaws("The next observation is drawn like this", future)
	final := chain(w.density([]*expr.Expr{result[0].Of}, q.Given, nil), equals(result[0].Density()))
	for _, step := range w.Steps[w.told:] {
		if c, ok := step.(*infer.Compound); ok {
			final = w.compound(c, c.Prior.Given != nil)
			if cancelled := w.cancelled(c); cancelled != nil {
				w.say("With the correction form, the inverse of the prior covariance cancels:")
				w.show(chain(final.Left, equals(cancelled)))
			}
		} else {
			w.narrate(step)
		}
	}
	if w.told == len(w.Steps) {
		w.say("It depends on no unknown, so")
		w.show(final)
	}
	w.told, w.extras = len(w.Steps), append(w.extras, final)
	return nil
}

// cancelled returns a predictive density in terms of the correction form, where its slope holds the prior precision, as in a Gaussian process.
func (w *writer) cancelled(c *infer.Compound) *expr.Expr {
	if w.corrected == nil || c.Prior.Law != w.main.Law || !c.Child.Is(model.Normal) ||
		!c.Child.Law.Args[0].Any(func(e *expr.Expr) bool { return hand.Inverts(e, w.main.Factors[0].Law.Args[1]) }) {
		return nil
	}
	law, _ := w.Average(c.Unknown, w.corrected, c.Child.Law)
	density := expr.New(expr.Density, c.Child.Of, law)
	w.verify(hand.Log(c.Result.Density()), hand.Log(density))
	return density
}

// further answers a question after the first.
func (w *writer) further(q model.Question) error {
	first := w.question
	defer func() { w.question = first }()
	w.question = q
	a, err := w.Posterior(q, false)
	if err != nil {
		return err
	}
	w.tell(len(w.Steps))
	w.step("the next result")
	w.conclude(q, a.Factors)
	return nil
}

// gibbs writes the full conditional of each unobserved variable.
func (w *writer) gibbs() error {
	unknown := w.Unobserved(w.question)
	conditionals, err := w.Gibbs(w.question)
	if err != nil {
		return err
	}
	w.question.Shown = nil
	w.stateModel(w.Factors, unknown)
	w.tell(len(w.Steps))
	w.open("The sampler")
	w.say("One sweep draws each unknown in turn from its full conditional, with the latest values of the others:")
	var chains []handout.Chain
	for _, step := range w.Steps {
		switch step := step.(type) {
		case *infer.Update:
			chains = append(chains, chain(w.density(step.Variables, step.Given, step.Over), stated(step.Result().Density())))
			chains = append(chains, w.keep(step.Named)...)
		case *infer.Enumeration:
			chains = append(chains, w.enumerated(step))
		}
	}
	w.results.Posterior = conditionals
	w.box(chains...)
	return nil
}
