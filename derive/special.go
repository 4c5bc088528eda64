package derive

import (
	"math/big"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// specialise writes the posterior in a special case, and then the limits of that.
// They share one section, because a case ends with its section when the handout is checked.
func (w *writer) specialise(c *special, limits []string) {
	for name, symbol := range w.symbols {
		if !c.knows(name) {
			symbol.Shape = c.applyShape(symbol.Shape)
			c.symbols[name] = symbol
		}
	}
	w.valueSampleMeans(c)
	general := moments{w.definitionOf(w.mean), w.definitionOf(w.covariance)}
	a, b := c.symbols.tidy(c.apply(w.total.a)), c.symbols.tidy(c.apply(w.total.b))
	if isZero(a) {
		w.fail("with no prior and no data there is no posterior")
		return
	}
	heading := "Limits"
	if c.equations != nil {
		heading = map[bool]string{false: "A special case", true: "A special case and its limits"}[len(limits) > 0]
	}
	w.open(heading)
	// From here on the sample means are free symbols, which a limit in N holds fixed.
	w.symbols, w.definitions = c.symbols, []claim.Definition{{Head: w.covariance, Body: c.apply(general.covariance)}, {Head: w.mean, Body: c.apply(general.mean)}}
	if c.equations != nil {
		w.stateCase(c)
		covariances, means := c.symbols.solve(a, b, w.covariance)
		w.box(w.forms(w.covariance, covariances), w.forms(w.mean, means))
	}
	inverse := c.symbols.inverse(a)
	forms := []moments{{c.symbols.times(inverse, b), inverse}}
	if w.corrected != nil && len(w.pooled) == 1 && w.pooled[0].over == nil && !c.apply(w.corrected.mean).Any(dividesByZero) {
		forms = append(forms, moments{c.symbols.tidy(c.apply(w.corrected.mean)), c.symbols.tidy(c.apply(w.corrected.covariance))})
	}
	for _, text := range limits {
		w.limit(c, text, forms)
	}
}

func dividesByZero(e *expr.Expr) bool { return e.Op == expr.Div && isZero(e.Args[1]) }

func (w *writer) definitionOf(name *expr.Expr) *expr.Expr {
	return w.definitions[slices.IndexFunc(w.definitions, func(d claim.Definition) bool { return d.Head == name })].Body
}

// valueSampleMeans gives a sample mean its value where the case fixes all that it averages.
func (w *writer) valueSampleMeans(c *special) {
	for i, f := range w.pooled {
		if f.over != nil || w.data[i].over == nil || c.values[f.of.Name] != nil {
			continue
		}
		if value := c.apply(w.definitionOf(f.of)); !value.Has(expr.Member) {
			c.set(f.of.Name, value)
		}
	}
}

func (w *writer) stateCase(c *special) {
	var news []*expr.Expr
	for _, e := range c.equations {
		for _, name := range expr.Free(e.Args[1]) {
			if !tuple(w.logNumerator(), w.total.b).Mentions(name) {
				news = append(news, find(name, e))
			}
		}
	}
	intro := w.declarations(news...)
	if intro.text != "" {
		intro.text += " "
	}
	var equations []*expr.Expr
	for _, e := range c.equations {
		// The left side takes the typeface that it has in the model.
		equations = append(equations, e.With(w.inModelTypeface(e.Args[0]), e.Args[1]))
	}
	w.say(intro.text+"Put "+listed(slots(len(equations)))+". Then", append(intro.formulas, equations...)...)
}

func (w *writer) inModelTypeface(e *expr.Expr) *expr.Expr {
	return e.Rewrite(func(n *expr.Expr) *expr.Expr {
		if same := find(n.Name, w.total.a, w.total.b); same != nil && same.Op == expr.Sym {
			return same
		}
		return n
	})
}

// forms verifies the forms that a moment takes in a case, and adds decimals where fractions are hard to read.
func (w *writer) forms(name *expr.Expr, forms []*expr.Expr) chain {
	forms = slices.CompactFunc(forms, func(a, b *expr.Expr) bool { return expr.TeX(a) == expr.TeX(b) })
	w.verify(claim.Equal, append([]*expr.Expr{name}, forms...)...)
	c := equation(name)
	for _, form := range forms {
		c.links = append(c.links, equals(form))
	}
	if last := forms[len(forms)-1]; isArithmetic(last) {
		rows := w.symbols.exact(last)
		if slices.ContainsFunc(slices.Concat(rows...), func(r *big.Rat) bool { return r.Denom().BitLen() > 4 }) {
			rounded := literal(rows, decimal)
			w.verify(claim.Rounded, last, rounded)
			sign := `\approx`
			if isZero(w.symbols.compute(expr.Minus(last, rounded))) {
				sign = "="
			}
			c.links = append(c.links, link{sign, rounded, true})
		}
	}
	return c
}
