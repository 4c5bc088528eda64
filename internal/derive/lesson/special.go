package lesson

import (
	"math/big"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/handout"
	"github.com/mathvet/mathvet/internal/derive/infer"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
)

// specialise writes every result in a special case, and then the limits of that.
// They share one section, because a case ends with its section when the handout is checked.
func (w *writer) specialise(c *special, limits []string) {
	for name, symbol := range w.Symbols {
		if !c.knows(name) {
			symbol.Shape = c.applyShape(symbol.Shape)
			c.symbols[name] = symbol
		}
	}
	heading := "Limits"
	if c.equations != nil {
		heading = map[bool]string{false: "A special case", true: "A special case and its limits"}[len(limits) > 0]
	}
	w.open(heading)
	usesMeans := w.introduceMeans(c, limits)
	// From here on the sample means are free symbols, which a limit in N holds fixed, unless the case fixes all that they average.
	general := slices.DeleteFunc(slices.Clone(w.Definitions), func(d claim.Definition) bool {
		if value := c.apply(d.Body); w.isSampleMean(d) && c.values[d.Head.Name] == nil && !value.Has(expr.Member) && !value.Any(dividesByZero) && !value.Mentions(d.Head.Name) {
			c.set(d.Head.Name, value)
		}
		return w.isSampleMean(d)
	})
	w.Symbols, w.Definitions = c.symbols, nil
	for _, d := range general {
		w.Definitions = append(w.Definitions, claim.Definition{Head: d.Head, Body: c.apply(d.Body)})
	}
	if c.equations != nil {
		w.stateCase(c)
	}
	if c.equations != nil || usesMeans {
		w.restate(c, general)
	}
	for _, text := range limits {
		if of, ok := w.summary(c); ok {
			w.limit(c, text, of)
		} else {
			w.fail("a limit is taken of the mean and variance of one unknown, which this posterior does not have in closed form")
		}
	}
}

// introduceMeans writes the sum of a family as its count times its mean, where the count goes to a limit or the mean has a value.
func (w *writer) introduceMeans(c *special, limits []string) (introduced bool) {
	for _, family := range families(w.Model) {
		v, _ := w.Variable(family.Name)
		mean := model.Accented(family, "bar")
		counts := func(text string) bool {
			_, l, err := readLimit(text)
			return err == nil && v.Over[0].Last.Mentions(l.Var)
		}
		isDefined := slices.ContainsFunc(w.Definitions, func(d claim.Definition) bool { return d.Head.Name == mean.Name })
		if len(v.Over) != 1 || isDefined || c.values[mean.Name] == nil && !slices.ContainsFunc(limits, counts) {
			continue
		}
		c.symbols[mean.Name], w.Ranges[mean.Name] = c.symbols[family.Name], w.Ranges[family.Name]
		c.useMean(w.Model, family)
		w.say("Define the sample mean $.", model.Relation(mean, "=", w.Symbols.Over(v.Over.Bind(expr.Sum, family), v.Over[0].Count())))
		introduced = true
	}
	return introduced
}

// restate writes the named results in the case, and then the evidence and the predictive distribution.
func (w *writer) restate(c *special, general []claim.Definition) {
	s := c.symbols
	var chains []handout.Chain
	numbers := map[string]*expr.Expr{}
	tidy := func(e *expr.Expr) *expr.Expr { return s.Tidy(c.apply(e).Substitute(numbers)) }
	add := func(head *expr.Expr, forms ...*expr.Expr) {
		if slices.ContainsFunc(forms, func(e *expr.Expr) bool { return e.Any(dividesByZero) }) {
			w.fail("in this case %s divides by zero", expr.Unicode(head))
		}
		if last := forms[len(forms)-1]; hand.IsArithmetic(last) && head.Op == expr.Sym {
			numbers[head.Name] = last
		}
		chains = append(chains, w.forms(head, forms))
	}
	for i := 0; i < len(general) && w.err == nil; i++ {
		d := general[i]
		up := w.squareOf(d)
		switch {
		case !slices.Contains(w.results.Named, d.Head):
		case up != nil:
			a, b := tidy(up.Total.Coefficients[infer.Square]), tidy(up.Total.Of(s, infer.Linear, up.X()))
			if a.IsZero() {
				w.fail("with no prior and no data there is no posterior")
				return
			}
			covariances, means := s.Solve(a, b, d.Head)
			add(d.Head, covariances...)
			add(general[i+1].Head, means...)
			i++
		case d.Body.Op == expr.Build:
			chains = append(chains, definitions([]claim.Definition{{Head: d.Head, Body: tidy(d.Body)}})...)
		default:
			add(d.Head, tidy(d.Body))
		}
	}
	if w.results.Named == nil && len(w.results.Posterior) == 1 {
		result := w.answered(w.question, w.results.Posterior)
		chains = append(chains, chain(result.Left, equals(tidy(result.Links[0].Right))))
	}
	if chains != nil {
		w.box(chains...)
	}
	if c.equations == nil {
		return
	}
	for _, extra := range w.extras {
		before := extra.Links[len(extra.Links)-1].Right
		if c.apply(before).Any(dividesByZero) {
			w.say("The general form of $ is undefined in this case.", extra.Left)
			continue
		}
		after := tidy(before)
		w.verify(c.apply(before), after)
		w.say(map[bool]string{true: "The predictive distribution becomes", false: "The evidence becomes"}[w.isPredictive(extra)])
		w.show(chain(extra.Left, equals(after)))
	}
}

func (w *writer) isPredictive(c handout.Chain) bool {
	return slices.ContainsFunc(w.results.Predictive, func(f model.Factor) bool { return c.Left.Mentions(f.Of.Name) })
}

// squareOf returns the Gaussian update whose covariance d defines, or nil. The definition after d is then that of its mean.
func (w *writer) squareOf(d claim.Definition) *infer.Update {
	for _, step := range w.Steps {
		if up, ok := step.(*infer.Update); ok && up.Law.Name == model.Normal.Name && !up.Scaled && up.Law.Args[1] == d.Head {
			return up
		}
	}
	return nil
}

// summary returns the moments of the posterior in the case.
func (w *writer) summary(c *special) (of summary, ok bool) {
	s, up := c.symbols, w.main
	written := func(e *expr.Expr) *expr.Expr {
		return s.Tidy(w.WrittenOut(c.apply(e)))
	}
	if len(w.results.Posterior) != 1 || w.results.Posterior[0].Law == nil {
		return of, false
	}
	law := w.results.Posterior[0].Law
	if law.Name != model.Normal.Name {
		mean, variance := model.FamilyOf(law).Moments(s, law.Args)
		if mean == nil {
			return of, false
		}
		return summary{[]*expr.Expr{mean, variance}, [][]*expr.Expr{{written(mean), written(variance)}}}, true
	}
	of.names = []*expr.Expr{law.Args[1], law.Args[0]}
	if up == nil || up.Law != law || up.Scaled {
		return summary{of.names, [][]*expr.Expr{{written(law.Args[1]), written(law.Args[0])}}}, true
	}
	inverse := s.Inverse(written(up.Total.Coefficients[infer.Square]))
	of.forms = [][]*expr.Expr{{inverse, s.Times(inverse, written(up.Total.Of(s, infer.Linear, up.X())))}}
	if _, single := up.Observation(); single && w.corrected != nil && !c.apply(w.corrected).Any(dividesByZero) {
		of.forms = append(of.forms, []*expr.Expr{written(w.corrected.Args[1]), written(w.corrected.Args[0])})
	}
	return of, true
}

func dividesByZero(e *expr.Expr) bool {
	return e.Op == expr.Div && e.Args[1].IsZero() || (e.Op == expr.Inverse || e.Is(expr.Log)) && e.Args[0].IsZero()
}

func (w *writer) stateCase(c *special) {
	intro := w.declarations(tuple(c.news...))
	var equations []*expr.Expr
	for _, e := range c.equations {
		// The left side takes the typeface that it has in the model.
		equations = append(equations, e.With(w.inModelTypeface(e.Args[0]), e.Args[1]))
	}
	w.say(intro.Text+" Put "+slots(len(equations))+". Then", append(intro.Formulas, equations...)...)
}

func (w *writer) inModelTypeface(e *expr.Expr) *expr.Expr {
	return e.Rewrite(func(n *expr.Expr) *expr.Expr {
		if same := model.Find(n.Name, w.All()); same != nil && same.Op == expr.Sym {
			return same
		}
		return n
	})
}

// forms verifies the forms that a result takes, and adds decimals where fractions are hard to read.
func (w *writer) forms(name *expr.Expr, forms []*expr.Expr) handout.Chain {
	w.verify(append([]*expr.Expr{name}, forms...)...)
	var links []handout.Link
	for _, form := range forms {
		links = append(links, equals(form))
	}
	if last := forms[len(forms)-1]; hand.IsArithmetic(last) {
		rows := w.Symbols.Exact(last)
		if slices.ContainsFunc(slices.Concat(rows...), func(r *big.Rat) bool { return r.Denom().BitLen() > 4 }) {
			rounded := equals(hand.Literal(rows, hand.Decimal))
			w.relate(claim.Rounded, nil, []*expr.Expr{last, rounded.Right})
			if !w.Symbols.Compute(expr.Minus(last, rounded.Right)).IsZero() {
				rounded.Sign = `\approx`
			}
			links = append(links, rounded)
		}
	}
	return chain(name, links...)
}
