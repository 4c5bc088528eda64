package infer

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// A Coordinate is one factor of a mean-field approximation, with its update.
type Coordinate struct {
	Unknown
	// Current is its law in free parameters, and Next its law in those that Named defines.
	Current, Next *expr.Expr
	Named         []claim.Definition
	// Joint holds the terms of the log joint that depend on it, Others the coordinates that they are averaged over,
	// and Averaged the outcome.
	Joint, Averaged *expr.Expr
	Others          []*Coordinate
	Total           Part
	// Values is the range of a label.
	Values hand.Plate
}

// MeanField finds the update of each factor of an approximation in which all the unobserved variables are independent.
func (w *Work) MeanField(q model.Question) ([]*Coordinate, error) {
	w.begin(q)
	live, open := w.live, w.open
	var all []*Coordinate
	for _, group := range w.groups(open) {
		w.live = slices.Clone(live)
		c, err := w.coordinate(w.Unknown(group...))
		if err != nil {
			return nil, err
		}
		all = append(all, c)
	}
	if len(all) < 2 {
		return nil, errors.New("the model has one unknown, so the best factorised approximation is the posterior itself")
	}
	for _, c := range all {
		c.Averaged = c.Joint
		for _, other := range all {
			if other == c || !other.In(c.Joint) {
				continue
			}
			var culprit *expr.Expr
			if c.Averaged, culprit = w.expect(c.Averaged, other); culprit != nil {
				return nil, fmt.Errorf("the mean of %s over %s has no closed form", expr.Unicode(culprit), expr.Unicode(other.X()))
			}
			c.Others = append(c.Others, other)
		}
		if err := w.advance(c); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// coordinate finds the family of one factor, which is that of its full conditional.
func (w *Work) coordinate(u Unknown) (*Coordinate, error) {
	s, x := w.Symbols, u.X()
	factors, err := w.take(u)
	if err != nil {
		return nil, err
	}
	c := &Coordinate{Unknown: u}
	script := symbol.Ungrouped(u.Variables[0].Name)
	name := func(like *expr.Expr, r model.Range, letter string) *expr.Expr {
		plain := expr.Name(letter)
		if !s.IsScalar(like) {
			plain = model.Letter(letter, u.Variables[0])
		}
		if n := symbol.Of(script); n.Sub != "" || n.Sup != "" || !s.IsScalar(like) && r != model.Real && r != model.Definite {
			return w.Name(like, r, u.Over, model.Accented(plain, "tilde"), model.Accented(plain, "hat"))
		}
		return w.Name(like, r, u.Over, model.Subscripted(plain, script))
	}
	if w.Ranges[x.Name] == model.Label {
		c.Values, _ = w.labels(x)
		c.Joint = w.logAt(factors, x, c.Values.Index)
		c.Current = model.Categorical.Law(name(factors[0].Law.Args[0], model.Simplex, "r"))
		return c, nil
	}
	parts, err := w.collect(u, factors)
	if err != nil {
		return nil, err
	}
	total := Total(s, parts...)
	r, err := w.match(u, total)
	if err != nil {
		return nil, err
	}
	letters := r.letters
	if r.Family == model.Normal {
		letters = []string{"m", map[bool]string{true: "v", false: "S"}[s.IsScalar(x)]}
	}
	params := r.params(kernel{s, total, x})
	for i, p := range params {
		params[i] = name(p, r.Params[i], letters[i])
	}
	var terms []*expr.Expr
	for _, f := range factors {
		for _, t := range hand.Terms(f.LogDensity(s)) {
			if u.In(t) {
				terms = append(terms, s.Sum(f.Over, t))
			}
		}
	}
	c.Current, c.Joint = r.Law(params...), s.Plus(terms...)
	return c, nil
}

// logAt returns the terms in a label of the log of some factors, where it has this value.
func (w *Work) logAt(factors []model.Factor, label, value *expr.Expr) *expr.Expr {
	s := w.Symbols
	var logs []*expr.Expr
	for _, f := range factors {
		if f.Gives(label.Name) {
			logs = append(logs, hand.Log(model.Entry(s, f.Law.Args[0], value)))
		} else {
			for _, term := range hand.Terms(model.LogJoint(s, f)) {
				if term.Mentions(label.Name) {
					logs = append(logs, Replace(term, label, value))
				}
			}
		}
	}
	return s.Plus(logs...)
}

// advance matches the averaged terms against the family of a coordinate.
func (w *Work) advance(c *Coordinate) error {
	s, x := w.Symbols, c.X()
	define := func(i int, value *expr.Expr) *expr.Expr {
		old := c.Current.Args[i]
		starred := model.Renamed(old, func(n *symbol.Name) { n.Sup = "*" })
		starred.Op, starred.Args = old.Op, old.Args
		s[starred.Name], w.Ranges[starred.Name] = expr.Symbol{Shape: s.Shape(old), Traits: s[old.Name].Traits & expr.Symmetric}, w.Ranges[old.Name]
		d := claim.Definition{Head: starred, Body: value}
		w.Definitions, c.Named = append(w.Definitions, d), append(c.Named, d)
		return starred
	}
	if c.Values.Index != nil {
		logs := hand.Plates{c.Values}.Bind(expr.Build, c.Averaged)
		c.Next = model.Categorical.Law(define(0, expr.Fn(expr.Softmax, logs)))
		return nil
	}
	var culprit *expr.Expr
	if c.Total, culprit = Collect(s, c.Unknown, c.Averaged, nil); culprit != nil {
		return NotConjugate{X: x, Term: culprit}
	}
	r := rowOf(c.Current)
	if r.Family == model.Normal {
		covariance := define(1, s.Reciprocal(c.Total.Coefficients[Square]))
		c.Next = r.Law(define(0, s.Times(covariance, c.Total.Of(s, Linear, x))), covariance)
		return nil
	}
	params := r.params(kernel{s, c.Total, x})
	for i, p := range params {
		params[i] = define(i, p)
	}
	c.Next = r.Law(params...)
	return nil
}

// expect averages the scalar e over one coordinate. If it cannot, it returns the term at fault.
func (w *Work) expect(e *expr.Expr, c *Coordinate) (mean, culprit *expr.Expr) {
	s, x, p := w.Symbols, c.X(), c.Current.Args
	mean = s.EachTerm(e, func(t *expr.Expr) *expr.Expr {
		factors, weight := s.Apart(t, c.In)
		var inner *expr.Expr
		switch {
		case len(factors) == 0 || culprit != nil:
			return t
		case len(factors) == 1 && factors[0].Exponent == 1 && factors[0].Base.Op == expr.Sum:
			sum := factors[0].Base
			inner, culprit = w.expect(sum.Args[0], c)
			return s.Distribute(weight, s.SumEach(hand.Plates{hand.PlateOf(sum)}, inner))
		case len(factors) == 1 && factors[0].Base.Is(expr.Indicator):
			return s.Times(weight, model.Entry(s, p[0], factors[0].Base.Args[0].Args[1]))
		case len(factors) == 1 && factors[0].Base.Is(expr.Log) && factors[0].Base.Args[0].Op == expr.Entry:
			mean := rowOf(c.Current).means(s, x, p)[Log]
			index := factors[0].Base.Args[0].Args[1]
			total := hand.Terms(mean)[1]
			return s.Times(weight, s.Plus(digamma(model.Entry(s, p[0], index)), total))
		}
		var part Part
		if part, culprit = Collect(s, c.Unknown, t, nil); culprit != nil || c.Values.Index != nil {
			culprit = t
			return t
		}
		if c.Current.Name == model.Normal.Name {
			// A quadratic averages to its value at the mean, plus a term in the covariance.
			for statistic, coefficient := range part.Coefficients {
				if coefficient != nil && Statistic(statistic) != Square && Statistic(statistic) != Linear {
					culprit = t
				}
			}
			return s.Plus(s.Tidy(Replace(t, x, p[0])), s.Distribute(s.MinusHalf(), s.Trace(s.Times(part.Of(s, Square, x), p[1]))))
		}
		means, terms := rowOf(c.Current).means(s, x, p), []*expr.Expr{part.Rest}
		for statistic, coefficient := range part.Coefficients {
			if m := means[Statistic(statistic)]; coefficient != nil && m == nil {
				culprit = t
			} else if coefficient != nil {
				terms = append(terms, s.Trace(s.Times(coefficient, m)))
			}
		}
		return s.Plus(terms...)
	})
	return mean, culprit
}
