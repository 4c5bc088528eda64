package fact

import (
	"maps"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
)

// A Context is a problem with the facts that were gathered into it.
type Context struct {
	claim.Problem
	Facts []Fact
	View  View
}

// Without returns c with some of its facts taken back.
func (c Context) Without(dropped ...Fact) Context {
	c.Facts = slices.DeleteFunc(slices.Clone(c.Facts), func(f Fact) bool { return slices.Contains(dropped, f) })
	c.Symbols = maps.Clone(c.Symbols)
	for _, f := range dropped {
		switch at := f.From().At; f := f.(type) {
		case *Declaration:
			c.redeclare(f.Name)
		case *Value:
			c.Definitions = without(c.Definitions, func(d claim.Definition) bool { return d.Span == f.Defines.Span && d.Head.Name == f.Defines.Head.Name })
		case *Condition:
			c.Hypotheses = without(c.Hypotheses, func(h claim.Hypothesis) bool { return h.Span == at })
		case *Law:
			c.Model.Laws = without(c.Model.Laws, func(l claim.Law) bool { return l.Span == at })
		case *Moment:
			c.Model.Moments = without(c.Model.Moments, func(m claim.Moment) bool { return m.Span == at })
		case *Group:
			c.Model.Independent = without(c.Model.Independent, func(names []string) bool { return slices.Equal(names, f.Names) })
		}
	}
	return c
}

func without[T any](values []T, drop func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(values), drop)
}

func (c *Context) redeclare(name string) {
	var left []*Declaration
	for _, f := range c.Facts {
		if d, ok := f.(*Declaration); ok && d.Name == name {
			left = append(left, d)
		}
	}
	delete(c.Symbols, name)
	if d, ok := c.View.merged(left); ok {
		c.Symbols[name] = d.Symbol
	}
}
