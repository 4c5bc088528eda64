package lesson

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/handout"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/judge"
)

// A summary is what a limit is taken of: the covariance and the mean by their names, and the forms that the pair can take.
type summary struct {
	names []*expr.Expr
	forms [][]*expr.Expr
}

func readLimit(text string) (left *expr.Expr, l claim.Limit, err error) {
	left, l.To, err = sides(strings.ReplaceAll(text, `\rightarrow`, `\to`), `\to`)
	if err != nil {
		return nil, l, fmt.Errorf(`cannot read %s as a limit such as N \to \infty: %w`, text, err)
	}
	l.Var = baseOf(left).Name
	return left, l, nil
}

// limit writes where the moments go as one symbol tends to zero or infinity.
// Leading terms may cancel or be singular in one form and not in another, so each form is tried.
func (w *writer) limit(c *special, text string, of summary) {
	left, l, err := readLimit(text)
	if err != nil {
		w.fail("%w", err)
		return
	}
	shown := model.Relation(w.inModelTypeface(left), `\to`, l.To)
	if err := w.admitLimit(c, l, tuple(of.forms[0]...)); err != nil {
		w.fail("cannot let %s: %w", expr.Unicode(shown), err)
		return
	}
	// All the moments come from one form, or each might ask for a rank that rules out another's.
	for _, form := range of.forms {
		leads, growths := make([]*expr.Expr, len(form)), make([]int64, len(form))
		for i, e := range form {
			leads[i], growths[i] = leading(e, l)
			if leads[i] = w.Symbols.Tidy(leads[i]); leads[i].Op != expr.Add {
				leads[i] = w.Symbols.Reduce(leads[i])
			}
		}
		ranks, proviso := w.ranksFor(tuple(leads...))
		var chains []handout.Chain
		for i, name := range of.names {
			if own := w.tendency(name, leads[i], growths[i], l, ranks); own.Links != nil {
				chains = append(chains, own)
			}
		}
		if len(chains) == len(of.names) {
			w.say(proviso.Text+"As $, with all else held fixed, only the leading terms remain:", append(proviso.Formulas, shown)...)
			w.show(chains...)
			return
		}
	}
	w.fail("cannot let %s: the leading terms cancel or are singular, so no closed form was found", expr.Unicode(shown))
}

// ranksFor returns the rank that each matrix must have for the inverses in e to exist, and the sentences that say so.
func (w *writer) ranksFor(e *expr.Expr) (ranks map[string]expr.Traits, proviso handout.Prose) {
	ranks = map[string]expr.Traits{}
	e.Walk(func(n *expr.Expr) bool {
		if n.Op != expr.Inverse || w.Symbols.IsScalar(n) || !n.Args[0].Has(expr.Transpose) || n.Args[0].Op == expr.Add {
			return true
		}
		_, word := w.Symbols.Word(n.Args[0])
		m, rank, kind := word[0], expr.FullRowRank, "row"
		if m.Op == expr.Transpose {
			m, rank, kind = m.Args[0], expr.FullColumnRank, "column"
		}
		shape := w.Symbols.Shape(m)
		least, most := shape.Rows, shape.Cols
		if rank == expr.FullColumnRank {
			least, most = most, least
		}
		switch {
		case m.Op != expr.Sym && !slices.ContainsFunc(proviso.Formulas, func(f *expr.Expr) bool { return expr.Equal(f, n.Args[0]) }):
			proviso.Text, proviso.Formulas = proviso.Text+"Suppose that $ has full rank. ", append(proviso.Formulas, n.Args[0])
		case m.Op == expr.Sym && !ranks[m.Name].Has(rank):
			ranks[m.Name] |= rank
			proviso.Text += "Suppose that $ has full " + kind + " rank, which needs $. "
			proviso.Formulas = append(proviso.Formulas, m, model.Relation(least, `\le`, most))
		}
		return true
	})
	return ranks, proviso
}

func (w *writer) admitLimit(c *special, l claim.Limit, moments *expr.Expr) error {
	switch {
	case l.To.Op != expr.Infinity && !l.To.IsZero():
		return errors.New("a limit goes to 0 or to ∞; for another value use --with")
	case c.values[l.Var] != nil:
		return errors.New("the special case gives it a value")
	case isSize(w.Symbols, l.Var):
		return errors.New("it is the size of a matrix")
	case !moments.Mentions(l.Var):
		return fmt.Errorf("the posterior does not depend on %s", expr.UnicodeName(l.Var))
	case moments.Any(func(e *expr.Expr) bool { return e.Op == expr.Sum && e.Args[2].Mentions(l.Var) }):
		return errors.New("it counts the terms of a sum, whose limit depends on what they are")
	}
	return nil
}

// tendency returns the verified limit of a moment, after its leading term if that says more. It has no links on failure.
// The limit must hold where all sizes differ, since a square matrix has both ranks at once.
func (w *writer) tendency(name, lead *expr.Expr, growth int64, l claim.Limit, ranks map[string]expr.Traits) handout.Chain {
	holds := func(relation claim.Relation, right *expr.Expr) bool {
		p := w.problem(name, right, relation)
		p.Limit, p.Symbols = &l, maps.Clone(p.Symbols)
		p.Hypotheses = append(p.Hypotheses, w.sizeBounds(p)...)
		for m, rank := range ranks {
			symbol := w.Symbols[m]
			symbol.Traits |= rank
			p.Symbols[m] = symbol
		}
		r := judge.Test(p)
		return r.Outcome >= judge.Holds && (r.Generic || len(ranks) == 0)
	}
	tends := func(right *expr.Expr) handout.Link { return handout.Link{Sign: `\to`, Right: right, Result: true} }
	near, vanished := handout.Link{Sign: `\approx`, Right: lead, Result: true}, hand.Zero(w.Symbols.Shape(name))
	switch {
	case growth == 0 && holds(claim.Tends, lead):
		return chain(name, tends(lead))
	case growth < 0 && !lead.IsZero() && holds(claim.Approx, lead) && holds(claim.Tends, vanished):
		return chain(name, near, tends(vanished))
	case growth > 0 && holds(claim.Approx, lead):
		return chain(name, near)
	}
	return chain(name)
}

// sizeBounds returns what the note says of the sizes of a problem.
func (w *writer) sizeBounds(p claim.Problem) []claim.Hypothesis {
	return slices.DeleteFunc(slices.Clone(w.Bounds), func(h claim.Hypothesis) bool {
		return slices.ContainsFunc(expr.Free(h.Left, h.Right), func(name string) bool { return !isSize(p.Symbols, name) })
	})
}

// leading keeps in each sum only the terms that grow fastest, and returns the power with which the result grows.
// It is a proposal for the judge, since it sees neither cancellation nor inside a function.
func leading(e *expr.Expr, l claim.Limit) (*expr.Expr, int64) {
	if !e.Mentions(l.Var) {
		return e, 0
	}
	if e.Named() {
		if l.To.Op == expr.Infinity {
			return e, 1
		}
		return e, -1
	}
	args, growths := make([]*expr.Expr, len(e.Args)), make([]int64, len(e.Args))
	for i, a := range e.Args {
		args[i], growths[i] = leading(a, l)
	}
	growth := growths[0]
	switch e.Op {
	case expr.Add:
		growth = slices.Max(growths)
		var kept []*expr.Expr
		for i, a := range args {
			if growths[i] == growth {
				kept = append(kept, a)
			}
		}
		return expr.Plus(kept...), growth
	case expr.Mul:
		for _, g := range growths[1:] {
			growth += g
		}
	case expr.Div:
		growth -= growths[1]
	case expr.Inverse:
		growth = -growth
	case expr.Pow:
		growth *= hand.SmallExponent(e.Args[1])
	}
	return e.With(args...), growth
}
