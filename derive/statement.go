package derive

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
)

// stateModel opens the handout with the shapes and distributions, so that it can be read and checked alone.
func (w *writer) stateModel(withFuture bool) {
	w.open("The model")
	var laws []*expr.Expr
	for _, f := range w.factors() {
		laws = append(laws, f.density())
	}
	if withFuture && w.future != nil {
		laws = append(laws, w.future.density())
	}
	intro := w.declarations(laws...)
	intro.formulas = append(intro.formulas, w.unknown)
	if len(w.data) == 1 && w.data[0].over == nil {
		intro.text += " The unknown is $, and $ is observed"
		intro.formulas = append(intro.formulas, w.data[0].of)
	} else {
		intro.text += " The unknown is $. Given its value, the observations are independent"
	}
	var ranges []*expr.Expr
	for _, f := range w.data {
		if r := f.over; r != nil && !slices.ContainsFunc(ranges, func(e *expr.Expr) bool { return expr.Equal(e.Args[0], r.index) }) {
			ranges = append(ranges, relation(r.index, "=", tuple(r.first, expr.New(expr.Dots), r.last)))
		}
	}
	if ranges != nil {
		intro.text += ", for " + listed(slots(len(ranges)))
	}
	w.say(intro.text+":", append(intro.formulas, ranges...)...)

	var chains []chain
	for _, f := range w.data {
		chains = append(chains, w.law(f))
	}
	if w.prior != nil {
		chains = append(chains, equation(w.unknown, link{sign: `\sim`, right: normal(w.prior.mean, w.prior.covariance)}))
	} else {
		chains = append(chains, equation(probability(tuple(w.unknown)), link{sign: `\propto`, right: expr.Int(1)}))
	}
	w.show(chains...)
	if len(w.held) > 0 {
		w.say("Everything below is conditional on "+listed(slots(len(w.held)))+".", w.held...)
	}
}

func (w *writer) law(f factor) chain {
	return equation(expr.New(expr.Given, tuple(f.of), tuple(w.unknown)), link{sign: `\sim`, right: normal(f.mean, f.covariance)})
}

// declarations gives the shape of every symbol in exprs, with those that are alike together.
func (w *writer) declarations(exprs ...*expr.Expr) prose {
	type group struct {
		space    *expr.Expr
		definite bool
		members  []*expr.Expr
	}
	var groups []group
	for _, name := range expr.Free(exprs...) {
		symbol := w.symbols[name]
		if symbol.Traits.Has(expr.Integer) || symbol.Shape.Rows == nil {
			continue
		}
		g := group{space: space(symbol.Shape), definite: symbol.Traits&(expr.Definite|expr.Positive) != 0}
		i := slices.IndexFunc(groups, func(h group) bool { return h.definite == g.definite && expr.Equal(h.space, g.space) })
		if i < 0 {
			i, groups = len(groups), append(groups, g)
		}
		groups[i].members = append(groups[i].members, find(name, exprs...))
	}
	var plain, definite, positive []*expr.Expr
	for _, g := range groups {
		switch membership := relation(tuple(g.members...), `\in`, g.space); {
		case !g.definite:
			plain = append(plain, membership)
		case g.space.Op == expr.Pow:
			definite = append(definite, membership)
		default:
			positive = append(positive, relation(tuple(g.members...), ">", expr.Int(0)))
		}
	}
	var sentences []string
	if plain = append(plain, positive...); plain != nil {
		sentences = append(sentences, "Let "+listed(slots(len(plain)))+".")
	}
	if definite != nil {
		sentences = append(sentences, "Let "+listed(slots(len(definite)))+" be positive definite.")
	}
	return prose{strings.Join(sentences, " "), append(plain, definite...)}
}

// space returns ℝ, ℝᵈ or ℝ^(k×d).
func space(shape expr.Shape) *expr.Expr {
	reals := expr.Name(`\mathbb{R}`)
	switch {
	case shape.IsScalar():
		return reals
	case shape.Cols.IsInt(1):
		return expr.New(expr.Pow, reals, shape.Rows)
	}
	return expr.New(expr.Pow, reals, expr.New(expr.Size, shape.Rows, shape.Cols))
}

// probability returns p(of | given).
func probability(of *expr.Expr, given ...*expr.Expr) *expr.Expr {
	return &expr.Expr{Op: expr.Prob, Name: "p", Args: []*expr.Expr{of, tuple(given...)}}
}

// observed lists the data, a family as x₁, …, x_N.
func (w *writer) observed() []*expr.Expr {
	var list []*expr.Expr
	for _, f := range w.data {
		if f.over == nil {
			list = append(list, f.of)
		} else {
			list = append(list, f.of.With(f.over.first), expr.New(expr.Dots), f.of.With(f.over.last))
		}
	}
	return list
}

func (w *writer) posteriorDensity() *expr.Expr { return probability(tuple(w.unknown), w.observed()...) }
