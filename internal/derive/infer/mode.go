package infer

import (
	"errors"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
)

// A Peak is where the product of some factors is largest.
type Peak struct {
	Targets Unknown
	Factors []model.Factor
	// Solved holds the targets in the order in which they were solved for. It is nil if there is no closed form, and Why says why.
	Solved []Solution
	Why    error
}

// A Solution maximises over one unknown, with the earlier ones at their best values.
type Solution struct {
	Unknown
	// Objective is the log of the factors, and Total the same collected in the unknown.
	Objective *expr.Expr
	Total     Part
	Family    *model.Family
	Best      claim.Definition
}

// Peak maximises the posterior of the targets, or their likelihood, after integrating out the hidden variables.
func (w *Work) Peak(q model.Question, withPrior bool) (p Peak, err error) {
	w.begin(q)
	if slices.ContainsFunc(q.Targets, func(name string) bool { return w.Ranges[name].IsDiscrete() }) {
		return p, errors.New("a discrete unknown has no gradient; its posterior gives the probability of each value")
	}
	if !withPrior {
		w.live = slices.DeleteFunc(w.live, func(f model.Factor) bool { return f.Of != nil && expr.Within(givenBy(f), q.Targets) })
		w.dropBarren(q.Targets)
	}
	w.dropUnconnected(q.Targets)
	if err := w.eliminate(q.Targets, func() error { return nil }); err != nil {
		return p, err
	}
	p.Targets = w.Unknown(q.Targets...)
	p.Factors = slices.DeleteFunc(slices.Clone(w.live), func(f model.Factor) bool { return !w.dependsOn(f, q.Targets...) })
	for _, name := range q.Targets {
		if !slices.ContainsFunc(p.Factors, func(f model.Factor) bool { return w.dependsOn(f, name) }) {
			return p, NoFamily{X: w.Unknown(name).X()}
		}
	}
	for _, f := range p.Factors {
		if err := confines(p.Targets, f); err != nil {
			return p, err
		}
	}
	p.Solved, p.Why = w.maximise(q.Targets)
	return p, nil
}

func (w *Work) maximise(targets []string) (solved []Solution, err error) {
	if len(targets) == 0 {
		return nil, nil
	}
	err = first(w, w.orders(targets), func(group []string) error {
		s, u := w.Symbols, w.Unknown(group...)
		factors, err := w.take(u)
		if err != nil {
			return err
		}
		parts, err := w.collect(u, factors)
		if err != nil {
			return err
		}
		own := Solution{Unknown: u, Objective: model.LogJoint(s, factors...), Total: Total(s, parts...)}
		r, err := w.match(u, own.Total)
		if err != nil {
			return err
		}
		var named []claim.Definition
		mode := r.mode(kernel{s, own.Total, u.X()})
		if r.Family == model.Normal && w.isOpen(mode) {
			// A covariance that multiplies both coefficients cancels.
			scale, a := s.Gather(own.Total.Coefficients[Square], w.isOpen)
			if same, b := s.Gather(own.Total.Of(s, Linear, u.X()), w.isOpen); expr.Equal(scale, same) {
				mode = s.Times(s.Reciprocal(a), b)
			}
		}
		best := w.Define(&named, mode, w.Ranges[group[0]], u.Over, w.Hat(u))
		own.Family, own.Best = r.Family, named[0]
		for _, f := range factors {
			f.Over = slices.Concat(u.Over, f.Over)
			w.live = append(w.live, f.Map(func(e *expr.Expr) *expr.Expr { return At(s, e, u, best) }))
		}
		rest, err := w.maximise(without(targets, group...))
		solved = append([]Solution{own}, rest...)
		return err
	})
	if err != nil {
		return nil, err
	}
	return solved, nil
}

// Hat returns a name for the best value of an unknown.
func (w *Work) Hat(u Unknown) *expr.Expr {
	if len(u.Variables) > 1 {
		return model.Accented(model.Letter(`\theta`, u.Variables[0]), "hat")
	}
	return model.Accented(u.Variables[0], "hat")
}

// At puts a value for an unknown. The parts of a stack become parts of the value.
func At(s hand.Symbols, e *expr.Expr, u Unknown, value *expr.Expr) *expr.Expr {
	e = Replace(e, u.X(), value)
	for i, x := range u.Variables {
		pick := hand.Blocks(1, len(u.Variables), func(_, j int) *expr.Expr {
			if i == j {
				return hand.Identity(s.Shape(x).Rows)
			}
			return hand.Zero(expr.Shape{Rows: s.Shape(x).Rows, Cols: s.Shape(u.Variables[j]).Rows})
		})
		e = Replace(e, x, s.Times(pick, value))
	}
	return e
}
