package fact

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
)

// maxDefinitions and maxConditions bound what one problem takes from the note.
const (
	maxDefinitions = 40
	maxConditions  = 12
)

// A Definer returns the value that defines a name, or nil to leave it free. values is newest first.
type Definer func(name string, values []*Value) *Value

// Latest picks the newest definition, or one that a "where" is about to give. It leaves subject to the past.
func (v View) Latest(subject string) Definer {
	return func(name string, values []*Value) *Value {
		later := v.Later(name)
		if later != nil && name != subject && later.Sentence == v.Sentence && later.Case == nil && (len(values) == 0 || later.Anew) {
			return later
		}
		if len(values) == 0 {
			return nil
		}
		return values[0]
	}
}

// A Choice says which of the facts in force go into a problem.
type Choice struct {
	Define Definer
	// Assumed admits the standing equations; inequalities are always admitted.
	Assumed bool
	// Without is the Key of a law that is in question, and so is left out.
	Without string
	// Lookups may be nil.
	Lookups *Lookups
}

// Gather completes p with the symbols, definitions, conditions and laws that bear on it.
// The definitions and hypotheses that p already has take precedence.
func (v View) Gather(p claim.Problem, choice Choice) Context {
	g := gatherer{View: v, Choice: choice, p: p, state: map[string]progress{}}
	if l := choice.Lookups; l == nil || l.view.Place != v.Place || l.view.inherits != v.inherits {
		g.Lookups = NewLookups(v)
	}
	g.p.Symbols = map[string]expr.Symbol{}
	g.p.Definitions, g.p.Hypotheses = slices.Clone(p.Definitions), slices.Clone(p.Hypotheses)
	for _, d := range p.Definitions {
		g.state[d.Head.Name] = unfolding
	}
	for _, d := range p.Definitions {
		g.declare(d.Head.Name)
		g.take(d.Body)
	}
	g.take(p.Left, p.Right)
	for _, h := range p.Hypotheses {
		g.take(h.Left, h.Right)
	}
	if g.chance {
		g.takeModel()
	}
	g.takeConditions()
	g.takeRanges()
	return Context{g.p, g.facts, v}
}

type progress uint8

const (
	unfolding progress = iota + 1
	taken
)

type gatherer struct {
	View
	Choice
	p      claim.Problem
	state  map[string]progress
	names  []string
	facts  []Fact
	chance bool
}

// take adds what is known of every name in exprs, bound ones included.
func (g *gatherer) take(exprs ...*expr.Expr) {
	for _, e := range exprs {
		g.chance = g.chance || e.HasChance()
		e.Walk(func(n *expr.Expr) bool {
			if n.Var != nil {
				g.declare(n.Var.Name)
			}
			return true
		})
		var room [16]string
		for _, name := range expr.AppendFree(room[:0], e) {
			g.need(name)
		}
	}
}

func (g *gatherer) need(name string) {
	if g.state[name] != 0 {
		return
	}
	g.state[name] = unfolding
	g.names = append(g.names, name)
	g.declare(name)
	value := g.Define(name, g.Lookups.of(name).definitions)
	if value != nil && len(g.p.Definitions) < maxDefinitions && !slices.ContainsFunc(Needs(*value.Defines), g.isUnfolding(name)) {
		g.define(value)
	}
	g.state[name] = taken
}

func (g *gatherer) isUnfolding(name string) func(string) bool {
	return func(other string) bool { return other == name || g.state[other] == unfolding && !g.preset(other) }
}

func (g *gatherer) preset(name string) bool { return !slices.Contains(g.names, name) }

func (g *gatherer) define(value *Value) {
	d := g.listed(value)
	// A parameter stands for itself where the function is named without arguments.
	g.take(d.Head.Args...)
	g.take(d.Body)
	g.p.Definitions, g.facts = append(g.p.Definitions, d), append(g.facts, value)
}

func (g *gatherer) declare(name string) {
	if _, done := g.p.Symbols[name]; done {
		return
	}
	if known := g.Lookups.of(name); len(known.declarations) > 0 {
		d := &known.merged
		g.p.Symbols[name] = d.Symbol
		for _, part := range known.declarations {
			g.facts = append(g.facts, part)
		}
		for _, size := range []*expr.Expr{d.Shape.Rows, d.Shape.Cols} {
			if size != nil {
				if values := g.Lookups.of(size.Name).definitions; len(values) > 0 && values[0].Body.Op == expr.Num && g.state[size.Name] == 0 {
					g.state[size.Name] = taken
					g.define(values[0])
				}
				g.take(size)
			}
		}
	}
}

func (g *gatherer) knows(name string) bool { return g.state[name] != 0 }

// takeConditions adds each bound on the symbols in play, and each standing equation that touches them.
func (g *gatherer) takeConditions() {
	var seen []*Condition
	for i := 0; i < len(g.names) && len(seen) < maxConditions; i++ {
		var bounded *Condition
		for _, c := range g.Lookups.of(g.names[i]).conditions {
			if !c.Standing || slices.Contains(seen, c) || !g.bearsOn(c) || g.isStale(c) {
				continue
			}
			// Bounds from an earlier paragraph give way to newer ones on the same symbol.
			if c.Relation != claim.Equal && len(c.names) == 1 {
				if bounded != nil && bounded.Paragraph != c.Paragraph {
					continue
				}
				bounded = c
			}
			seen = append(seen, c)
			g.take(c.Left, c.Right)
			g.p.Hypotheses, g.facts = append(g.p.Hypotheses, c.Hypothesis), append(g.facts, c)
		}
	}
}

// takeRanges keeps a label such as y ∈ {1, …, K} to its range, where the problem has the end of that too.
func (g *gatherer) takeRanges() {
	for _, name := range g.names {
		if d := g.Lookups.Declared(name); d.Range[1] != nil && d.Kind == expr.Scalar && d.Range[1].Op == expr.Sym && g.knows(d.Range[1].Name) && g.p.Any(func(e *expr.Expr) bool { return e.Op == expr.Event && e.Mentions(name) }) {
			g.p.Hypotheses = append(g.p.Hypotheses, claim.Hypothesis{Left: expr.Name(name), Right: d.Range[1], Relation: claim.LessEq, Span: d.Source})
		}
	}
}

func (g *gatherer) bearsOn(c *Condition) bool {
	// A bound at infinity says nothing, and dots are no value.
	idle := func(e *expr.Expr) bool {
		return e.HasChance() || e.Op == expr.Infinity || e.Op == expr.Neg && e.Args[0].Op == expr.Infinity || e.Op == expr.Dots
	}
	if idle(c.Left) || idle(c.Right) {
		return false
	}
	if c.Relation == claim.Equal {
		return g.Assumed
	}
	return !slices.ContainsFunc(c.names, func(name string) bool { return !g.knows(name) })
}

// takeModel adds the laws and moments that are connected with the symbols in play.
func (g *gatherer) takeModel() {
	laws := slices.DeleteFunc(slices.Clone(g.Lookups.laws()), func(l *Law) bool { return l.Key == g.Without })
	moments := g.Lookups.moments()
	usedLaw, usedMoment := make([]bool, len(laws)), make([]bool, len(moments))
	touches := func(exprs ...*expr.Expr) bool {
		var room [16]string
		return slices.ContainsFunc(expr.AppendFree(room[:0], exprs...), g.knows)
	}
	// KL(q ‖ p) and E_q name a density by its letter alone.
	named := func(l *Law) bool { return l.Name != "" && g.knows(l.Name) }
	for grown := true; grown; {
		grown = false
		for i, l := range laws {
			if !usedLaw[i] && (touches(l.Of...) || touches(l.Given...) || touches(l.Value) || named(l)) {
				usedLaw[i], grown = true, true
				g.take(slices.Concat(l.Of, l.Given, []*expr.Expr{l.Value})...)
			}
		}
		for i, m := range moments {
			if !usedMoment[i] && touches(m.Of) && m.Of.String() != g.Without {
				usedMoment[i], grown = true, true
				g.take(m.Of, m.Value)
			}
		}
	}
	model := &g.p.Model
	for i, l := range laws {
		if usedLaw[i] {
			model.Laws, g.facts = append(model.Laws, l.Law), append(g.facts, l)
			g.boundIndices(l.Of)
		}
	}
	for i, m := range moments {
		if usedMoment[i] {
			model.Moments, g.facts = append(model.Moments, m.Moment), append(g.facts, m)
		}
	}
	for _, group := range g.Groups() {
		if !slices.ContainsFunc(group.Names, g.knows) {
			continue
		}
		g.facts = append(g.facts, group)
		if model.Independent = append(model.Independent, group.Names); group.Uncorrelated {
			model.Uncorrelated = append(model.Uncorrelated, group.Names...)
		}
	}
	for _, name := range g.names {
		switch d := g.Lookups.Declared(name); {
		case d.Qualities.Has(lexicon.Fixed):
			model.Fixed = append(model.Fixed, name)
		case d.Qualities.Has(lexicon.Random):
			model.Random = append(model.Random, name)
		}
	}
}

// boundIndices states the range of the index of each family that has a law.
func (g *gatherer) boundIndices(of []*expr.Expr) {
	for _, e := range of {
		if e.Op != expr.Member || e.Args[0].Op != expr.Sym {
			continue
		}
		for _, name := range []string{e.Args[0].Name, e.Name} {
			if d := g.Lookups.Declared(name); d.Range[1] != nil {
				g.take(d.Range[:]...)
				g.p.Hypotheses = append(g.p.Hypotheses,
					claim.Hypothesis{Left: d.Range[0], Right: e.Args[0], Relation: claim.LessEq, Span: d.Source},
					claim.Hypothesis{Left: e.Args[0], Right: d.Range[1], Relation: claim.LessEq, Span: d.Source})
				break
			}
		}
	}
}
