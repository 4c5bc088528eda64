package lesson

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/handout"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// stateModel opens the handout with the shapes, the distributions and the part that each variable plays, so that it can be read and checked alone.
func (w *writer) stateModel(factors []model.Factor, unknown []string) {
	w.open("The model")
	all := tuple()
	for _, name := range unknown {
		if v, _ := w.Variable(name); !w.hasLaw(name) && w.Options.Method != model.MaximumLikelihood {
			factors = append(slices.Clip(factors), model.Factor{Of: v.Of, Formula: expr.Int(1), Over: v.Over, Loose: true})
		}
	}
	for _, f := range factors {
		all.Args = append(all.Args, f.Of, f.Whole())
	}
	w.Sections[0].Blocks = append(w.Sections[0].Blocks, handout.Block{Prose: w.declarations(all)})
	w.stateLaws("Each variable is drawn independently, given those that it depends on", factors)

	var parts handout.Prose
	tell := func(names []string, one, many string) {
		list := w.named(names)
		if len(list) > 0 {
			parts.Text += " " + fmt.Sprintf(map[bool]string{true: one, false: many}[len(list) == 1], slots(len(list)))
			parts.Formulas = append(parts.Formulas, list...)
		}
	}
	q := w.question
	hidden := slices.DeleteFunc(w.Names(all), func(name string) bool {
		return slices.Contains(unknown, name) || slices.Contains(q.Given, name) || slices.Contains(w.Future, name)
	})
	tell(unknown, "The unknown is %s.", "The unknowns are %s.")
	tell(slices.DeleteFunc(slices.Clone(q.Given), func(name string) bool { return slices.Contains(q.Held, name) }), "We observe %s.", "We observe %s.")
	tell(hidden, "We integrate out %s.", "We integrate out %s.")
	tell(q.Held, "Everything below is conditional on %s.", "Everything below is conditional on %s.")
	if w.Context != nil {
		parts.Text, parts.Formulas = parts.Text+" Everything below is conditional on $, which the notation leaves out.", append(parts.Formulas, tuple(w.Context...))
	}
	if len(w.Asides) > 0 {
		parts.Text, parts.Formulas = parts.Text+" The note also has "+slots(len(w.Asides))+", which no step needs.", append(parts.Formulas, w.Asides...)
	}
	if len(w.Remarks) > 0 && w.Working == nil {
		parts.Text += " This is taken as description only: “" + strings.ReplaceAll(strings.Join(w.Remarks, " "), "$", "") + "”"
	}
	if n := len(w.Working); n > 0 {
		lines := fmt.Sprint("line ", w.Working[0])
		if n > 1 {
			lines = fmt.Sprint("lines ", w.Working[0], " to ", w.Working[n-1])
		}
		parts.Text += " The note's own working, on " + lines + ", is set aside."
	}
	w.say(parts.Text, parts.Formulas...)
}

func (w *writer) hasLaw(name string) bool {
	return slices.ContainsFunc(w.Factors, func(f model.Factor) bool { return f.Gives(name) })
}

// named returns each variable as one formula, a family as its list.
func (w *writer) named(names []string) (list []*expr.Expr) {
	for _, name := range names {
		list = append(list, tuple(w.listed([]string{name}, nil)...))
	}
	return list
}

// stateLaws shows some factors as laws, after the ranges of their indices and the conventions of their families.
func (w *writer) stateLaws(lead string, factors []model.Factor) {
	var plates hand.Plates
	var laws []*expr.Expr
	var chains []handout.Chain
	for i, f := range factors {
		plates, laws = append(plates, f.Over.Without(plates)...), append(laws, f.Law)
		if !f.Loose || i == slices.IndexFunc(factors, func(g model.Factor) bool { return expr.Equal(g.Of, f.Of) }) {
			chains = append(chains, w.law(f, factors))
		}
	}
	var ranges []*expr.Expr
	for _, p := range plates {
		ranges = append(ranges, model.Relation(p.Index, "=", tuple(p.First, expr.New(expr.Dots), p.Last)))
	}
	if ranges != nil {
		lead += ", for " + slots(len(ranges))
	}
	w.say(w.conventions(laws...)+lead+":", ranges...)
	w.show(chains...)
}

// conventions returns a sentence for each family whose parameters books differ on, the first time that it is met.
func (w *writer) conventions(laws ...*expr.Expr) (text string) {
	for _, law := range laws {
		if law == nil || slices.Contains(w.explained, model.FamilyOf(law)) {
			continue
		}
		family := model.FamilyOf(law)
		if w.explained = append(w.explained, family); family == model.Gamma && w.Model.ByScale {
			text += "Each gamma distribution is given by its shape and scale. "
		} else if family.Convention != "" {
			text += family.Convention + " "
		}
	}
	return text
}

func (w *writer) law(f model.Factor, all []model.Factor) handout.Chain {
	of := model.Parts(f.Of)
	parents := w.listed(slices.DeleteFunc(w.Names(f.Density()), f.Gives), f.Over)
	if f.Law != nil {
		// A chain shows the member before, and a mixture the component that is picked.
		parents = nil
		f.Law.Walk(func(e *expr.Expr) bool {
			if v, ok := w.Variable(e.Name); ok && e.Named() && !slices.ContainsFunc(parents, func(p *expr.Expr) bool { return expr.Equal(p, e) }) {
				if e.Op == expr.Member && w.Ranges[e.Args[0].Name] == model.Label {
					parents = append(parents, v.Listed(nil)...)
				} else {
					parents = append(parents, e)
				}
			}
			return true
		})
	}
	for _, e := range w.question.Shown {
		if _, isVariable := w.Variable(e.Name); !isVariable && e.Op == expr.Sym && f.Mentions(e.Name) {
			parents = append(parents, e)
		}
	}
	p := &expr.Expr{Op: expr.Prob, Name: w.Letter, Args: []*expr.Expr{tuple(of...), tuple(parents...)}}
	switch {
	case f.Exact:
		return chain(f.Of, stated(f.Law.Args[0]))
	case f.Loose:
		same := slices.DeleteFunc(slices.Clone(all), func(g model.Factor) bool { return !expr.Equal(g.Of, f.Of) })
		for i := range same {
			same[i].Over = nil
		}
		return chain(p, handout.Link{Sign: `\propto`, Right: product(same...)})
	case f.Law == nil || w.Letter == "q":
		return chain(p, stated(f.Density()))
	case parents == nil:
		return chain(f.Of, handout.Link{Sign: `\sim`, Right: f.Law})
	}
	return chain(expr.New(expr.Given, tuple(f.Of), tuple(parents...)), handout.Link{Sign: `\sim`, Right: f.Law})
}

// declarations gives the shape and range of every symbol in e, with those that are alike together.
func (w *writer) declarations(e *expr.Expr, except ...string) handout.Prose {
	type group struct {
		space   *expr.Expr
		within  model.Range
		members []*expr.Expr
	}
	var groups []group
	for _, name := range expr.Free(e) {
		symbol, use := w.Symbols[name], w.plainUse(name, e)
		g := group{space: space(symbol.Shape), within: w.Ranges[name]}
		if slices.Contains(except, name) || g.within == model.Size || g.within.IsDiscrete() && symbol.Shape.IsScalar() {
			continue
		}
		if g.within != model.Definite && !symbol.Shape.IsScalar() || g.within == model.Bounded {
			g.within = model.Real
		}
		i := slices.IndexFunc(groups, func(h group) bool { return h.within == g.within && expr.Equal(h.space, g.space) })
		if i < 0 {
			i, groups = len(groups), append(groups, g)
		}
		groups[i].members = append(groups[i].members, use)
	}
	var plain, bounded, definite []*expr.Expr
	for _, g := range groups {
		switch members := tuple(g.members...); g.within {
		case model.Definite:
			definite = append(definite, model.Relation(members, `\in`, g.space))
		case model.Positive:
			bounded = append(bounded, model.Relation(members, ">", expr.Int(0)))
		case model.Unit:
			for _, m := range g.members {
				bounded = append(bounded, model.Relation(model.Relation(expr.Int(0), "<", m), "<", expr.Int(1)))
			}
		case model.Freedom:
			for _, m := range g.members {
				bounded = append(bounded, model.Relation(m, ">", w.leastFreedom(m)))
			}
		default:
			plain = append(plain, model.Relation(members, `\in`, g.space))
		}
	}
	for _, h := range w.Bounds {
		if names := expr.Free(h.Left, h.Right); except == nil && len(w.Sections) == 1 && len(names) > 0 {
			bounded = append(bounded, model.Relation(h.Left, map[claim.Relation]string{claim.Less: "<", claim.LessEq: `\le`}[h.Relation], h.Right))
		}
	}
	var sentences []string
	if plain = append(plain, bounded...); plain != nil {
		sentences = append(sentences, "Let "+slots(len(plain))+".")
	}
	if definite != nil {
		sentences = append(sentences, "Let "+slots(len(definite))+" be positive definite.")
	}
	return handout.Prose{Text: strings.Join(sentences, " "), Formulas: append(plain, definite...)}
}

// plainUse returns a symbol as it is declared: a variable at its own index, and σ where the variable is σ².
func (w *writer) plainUse(name string, e *expr.Expr) *expr.Expr {
	if v, ok := w.Variable(name); ok {
		return v.Of
	}
	use := model.Find(name, e)
	if use.Op == expr.Member && w.Ranges[use.Args[0].Name] == model.Label {
		return use.With(expr.Name(symbol.Counters[2:3]))
	}
	return use
}

func (w *writer) leastFreedom(freedom *expr.Expr) *expr.Expr {
	least := expr.Int(0)
	for _, f := range w.Factors {
		if (f.Is(model.Wishart) || f.Is(model.InvWishart)) && f.Law.Args[1].Mentions(freedom.Name) {
			least = expr.Minus(w.Symbols.Shape(f.Of).Rows, expr.Int(1))
		}
	}
	return least
}

// space returns ℝ, ℝᵈ or ℝ^(k×d).
func space(shape expr.Shape) *expr.Expr {
	reals := expr.Name(`\mathbb{R}`)
	switch {
	case shape.Rows == nil || shape.IsScalar():
		return reals
	case shape.Cols.IsInt(1):
		return expr.New(expr.Pow, reals, shape.Rows)
	}
	return expr.New(expr.Pow, reals, expr.New(expr.Size, shape.Rows, shape.Cols))
}
