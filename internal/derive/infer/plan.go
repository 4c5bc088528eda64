package infer

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
)

// An Answer is a density as a product of factors, each conditional on those after it.
type Answer struct {
	Factors []model.Factor
	// Evidence is what is left when everything but the data has been integrated out.
	Evidence []model.Factor
}

// begin makes every factor live, and every variable open that is not given.
func (w *Work) begin(q model.Question) {
	tries := maxTries
	w.tries, w.open = &tries, nil
	w.live = slices.DeleteFunc(slices.Clone(w.Factors), func(f model.Factor) bool { return expr.Within(givenBy(f), q.Held) })
	for _, v := range w.Variables {
		if !slices.Contains(q.Given, v.Of.Name) {
			w.open = append(w.open, v.Of.Name)
		}
	}
	w.dropBarren(q.Targets)
	w.splitJoints()
}

// Posterior answers a question exactly. Unless the evidence is wanted, it leaves alone what has no bearing on the targets.
func (w *Work) Posterior(q model.Question, withEvidence bool) (a Answer, err error) {
	w.begin(q)
	if !withEvidence {
		w.dropUnconnected(q.Targets)
	}
	hidden := without(w.open, q.Targets...)
	// Integrating the hidden variables out of the prior comes first, unless the target is an observation still to come.
	plans := [][]string{nil}
	for _, h := range hidden {
		plans = append(plans, []string{h})
	}
	if len(hidden) > 1 {
		plans = append(plans, hidden)
	}
	err = first(w, plans, func(kept []string) (err error) {
		if a, err = w.solve(slices.Concat(q.Targets, kept)); err != nil || kept == nil {
			return err
		}
		// The members are dependent once what they share is gone, so one is taken by itself.
		plates := a.Factors[0].Over
		if q.Member {
			a.Factors[0].Over = nil
		}
		if a.Factors, err = w.Forward(a.Factors, q.Targets); err == nil && q.Member {
			a.Factors[0].Over = plates
		}
		return err
	})
	return a, err
}

// Forward integrates all but the targets out of some factors, none of which is a likelihood.
func (w *Work) Forward(factors []model.Factor, targets []string) ([]model.Factor, error) {
	w.live, w.open = slices.Clone(factors), nil
	for _, f := range factors {
		w.open = append(w.open, givenBy(f)...)
	}
	if err := w.eliminate(targets, func() error { return nil }); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(w.live, func(f model.Factor) bool { return f.Of == nil }) {
		return nil, fmt.Errorf("integrating leaves a density of %s that is in no family", expr.UnicodeNames(targets))
	}
	return w.live, nil
}

func (w *Work) dropUnconnected(targets []string) {
	reached := slices.Clone(targets)
	for i := 0; i < len(reached); i++ {
		for _, f := range w.live {
			if w.dependsOn(f, reached[i]) {
				reached = append(reached, without(w.Mentioned(f), slices.Concat(reached, without(w.Mentioned(f), w.open...))...)...)
			}
		}
	}
	w.live = slices.DeleteFunc(w.live, func(f model.Factor) bool { return !w.dependsOn(f, reached...) })
	w.open = without(w.open, without(w.open, reached...)...)
}

func (w *Work) solve(targets []string) (a Answer, err error) {
	err = w.eliminate(targets, func() (err error) {
		a.Factors, err = w.chain(targets)
		return err
	})
	a.Evidence = w.live
	return a, err
}

// groups returns the open variables among these, with those that have a joint law together.
func (w *Work) groups(names []string) (groups [][]string) {
	for len(names) > 0 {
		group := names[:1]
		if i := slices.IndexFunc(w.live, func(f model.Factor) bool { return isJoint(f) && f.Gives(names[0]) }); i >= 0 && expr.Within(givenBy(w.live[i]), names) {
			group = givenBy(w.live[i])
		}
		groups, names = append(groups, group), without(names, group...)
	}
	return groups
}

// eliminate integrates out all but the targets in some order after which the rest succeeds. Those with the fewest factors go first.
func (w *Work) eliminate(targets []string, rest func() error) error {
	w.dropBarren(targets)
	groups := w.groups(without(w.open, targets...))
	if len(groups) == 0 {
		return rest()
	}
	cost := func(group []string) (n int) {
		for _, f := range w.live {
			if w.dependsOn(f, group...) {
				n += 1 + len(f.Over.Without(w.Unknown(group...).Over))
			}
		}
		return n
	}
	slices.SortStableFunc(groups, func(a, b []string) int { return cost(a) - cost(b) })
	return first(w, groups, func(group []string) error {
		if err := w.integrate(w.Unknown(group...)); err != nil {
			return err
		}
		return w.eliminate(targets, rest)
	})
}

// orders returns the ways to pick what goes first among some targets: all as one Gaussian vector, or one, children before parents.
func (w *Work) orders(targets []string) (options [][]string) {
	stackable := !slices.ContainsFunc(targets, func(name string) bool {
		return w.Ranges[name] != model.Real || len(w.Unknown(name).Over) > 0 || !w.Symbols[name].Shape.Cols.IsInt(1)
	})
	if stackable && len(targets) > 1 {
		options = append(options, targets)
	}
	depth := func(name string) (parents int) {
		for _, f := range w.live {
			if f.Gives(name) {
				parents += len(without(targets, without(targets, w.Mentioned(f)...)...))
			}
		}
		// A location goes before a scale, which then finds it gone.
		if w.Ranges[name] == model.Real {
			parents += len(targets)
		}
		return parents
	}
	groups := w.groups(targets)
	slices.SortStableFunc(groups, func(a, b []string) int { return depth(b[0]) - depth(a[0]) })
	return append(options, groups...)
}

// chain finds the density of the targets one after another, integrating each out for the next.
func (w *Work) chain(targets []string) (result []model.Factor, err error) {
	if len(targets) == 0 {
		return nil, nil
	}
	err = first(w, w.orders(targets), func(group []string) error {
		own, err := w.conditional(w.Unknown(group...))
		if err != nil {
			return err
		}
		rest, err := w.chain(without(targets, group...))
		result = append([]model.Factor{own}, rest...)
		return err
	})
	return result, err
}

// conditional returns the density of u given all else, and integrates u out.
func (w *Work) conditional(u Unknown) (model.Factor, error) {
	factors, err := w.take(u)
	switch r := w.Ranges[u.Variables[0].Name]; {
	case err != nil:
		return model.Factor{}, err
	case len(factors) == 0:
		return model.Factor{}, NoFamily{X: u.X()}
	case len(factors) == 1 && expr.Equal(factors[0].Of, u.X()) && !factors[0].Loose && (factors[0].Law != nil || len(w.Steps) > 0):
		factors[0].Over = u.Over
		return factors[0], nil
	case r == model.Label || r == model.Binary:
		e := w.enumerate(u, factors)
		w.live = append(w.live, model.Factor{Formula: e.Total, Log: expr.Fn(expr.Log, e.Total), Over: u.Over})
		chance := expr.New(expr.Div, e.Weight, e.Total)
		return model.Factor{Of: u.X(), Formula: chance, Log: expr.Fn(expr.Log, chance), Over: u.Over, Given: e.Given}, nil
	}
	up, err := w.update(u, factors)
	if err != nil {
		return model.Factor{}, err
	}
	w.leave(up)
	return up.Result(), nil
}

// Unobserved returns the variables that a question is not given and that the data or the targets depend on.
func (w *Work) Unobserved(q model.Question) []string {
	trial := *w
	trial.Model, trial.Steps = w.Clone(), nil
	trial.begin(q)
	return trial.open
}

// Gibbs finds the distribution of each unobserved variable given all the others.
func (w *Work) Gibbs(q model.Question) (conditionals []model.Factor, err error) {
	w.begin(q)
	live, open := w.live, w.open
	for _, group := range w.groups(open) {
		w.live, w.open = slices.Clone(live), nil
		f, err := w.conditional(w.Unknown(group...))
		if err != nil {
			return nil, err
		}
		conditionals = append(conditionals, f)
	}
	if len(conditionals) < 2 {
		return nil, errors.New("the model has one unknown, whose full conditional is its posterior")
	}
	return conditionals, nil
}
