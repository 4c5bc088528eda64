package derive

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/judge"
)

// limit writes where the moments go as one symbol tends to zero or infinity.
// Leading terms may cancel or be singular in one form and not in another, so each form is tried.
func (w *writer) limit(c *special, text string, forms []moments) {
	left, to, err := sides(strings.ReplaceAll(text, `\rightarrow`, `\to`), `\to`)
	if err != nil {
		w.fail(`cannot read %s as a limit such as N \to \infty: %w`, text, err)
		return
	}
	l := claim.Limit{Var: baseOf(left).Name, To: to}
	shown := relation(w.inModelTypeface(left), `\to`, to)
	if err := w.admitLimit(c, l, forms[0]); err != nil {
		w.fail("cannot let %s: %w", expr.Unicode(shown), err)
		return
	}
	// Both moments come from one form, or each might ask for an inverse that rules out the other's.
	var covariance, mean chain
	if !slices.ContainsFunc(forms, func(f moments) bool {
		covariance, mean = w.tendency(w.covariance, f.covariance, l), w.tendency(w.mean, f.mean, l)
		return covariance.links != nil && mean.links != nil
	}) {
		w.fail("cannot let %s: the leading terms cancel or are singular, so no closed form was found", expr.Unicode(shown))
		return
	}
	proviso := ""
	if slices.ContainsFunc(slices.Concat(covariance.links, mean.links), func(l link) bool { return l.right.Any(mayBeSingular) }) {
		proviso = ", wherever the inverse exists"
	}
	w.say("As $, with all else held fixed, only the leading terms remain"+proviso+":", shown)
	w.show(covariance, mean)
}

func mayBeSingular(e *expr.Expr) bool {
	return e.Op == expr.Inverse && e.Args[0].Has(expr.Transpose)
}

func (w *writer) admitLimit(c *special, l claim.Limit, m moments) error {
	both := tuple(m.mean, m.covariance)
	switch {
	case l.To.Op != expr.Infinity && !isZero(l.To):
		return errors.New("a limit goes to 0 or to ∞; for another value use --with")
	case c.values[l.Var] != nil:
		return errors.New("the special case gives it a value")
	case w.symbols.isSize(l.Var):
		return errors.New("it is the size of a matrix")
	case !both.Mentions(l.Var):
		return fmt.Errorf("the posterior does not depend on %s", expr.UnicodeName(l.Var))
	case both.Any(func(e *expr.Expr) bool { return e.Op == expr.Sum && e.Args[2].Mentions(l.Var) }):
		return errors.New("it counts the terms of a sum, whose limit depends on what they are")
	}
	return nil
}

// tendency returns the verified limit of a moment, after its leading term if that says more. It has no links on failure.
func (w *writer) tendency(name, form *expr.Expr, l claim.Limit) chain {
	holds := func(relation claim.Relation, right *expr.Expr) bool {
		p := claim.Problem{Left: name, Right: right, Relation: relation, Limit: &l, Symbols: w.symbols, Definitions: w.definitions}
		return judge.Test(p).Outcome >= judge.Holds
	}
	leading, growth := w.symbols.leading(form, l)
	leading = w.symbols.tidy(leading)
	if leading.Op != expr.Add {
		leading = w.symbols.reduce(leading)
	}
	vanished := zero(w.symbols.shape(name))
	switch {
	case growth == 0 && holds(claim.Tends, leading):
		return equation(name, link{`\to`, leading, true})
	case growth < 0 && !isZero(leading) && holds(claim.Approx, leading) && holds(claim.Tends, vanished):
		return equation(name, link{`\approx`, leading, true}, link{`\to`, vanished, true})
	case growth > 0 && holds(claim.Approx, leading):
		return equation(name, link{`\approx`, leading, true})
	}
	return equation(name)
}

// leading keeps in each sum only the terms that grow fastest, and returns the power with which the result grows.
// It is a proposal for the judge, since it sees neither cancellation nor inside a function.
func (s symbols) leading(e *expr.Expr, l claim.Limit) (*expr.Expr, int64) {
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
		args[i], growths[i] = s.leading(a, l)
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
		growth *= smallExponent(e.Args[1])
	}
	return e.With(args...), growth
}
