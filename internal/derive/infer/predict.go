package infer

import (
	"errors"
	"slices"

	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// Another adds to the model one more observation like the last that a question is given, and returns the factors that it added.
// In a plate, all that has the plate's index is new too. Where the index is also a time, the new one comes next in time.
func (w *Work) Another(q model.Question) ([]model.Factor, error) {
	at := -1
	for i, f := range w.Factors {
		isNamed := w.Next == nil || symbol.Of(w.Next.Name).Letter() == symbol.Of(f.Of.Name).Letter()
		if isNamed && expr.Within(givenBy(f), without(q.Given, q.Held...)) && f.Of.Op != expr.Block && (at < 0 || !w.IsParent(f.Of.Name)) {
			at = i
		}
	}
	if at < 0 {
		return nil, errors.New("the model has no observation of which to predict one more")
	}
	last := w.Factors[at]
	copies := []model.Factor{last}
	next := copier{Work: w, names: map[string]*expr.Expr{}, of: last.Of}
	if len(last.Over) > 0 {
		next.plate = last.Over[len(last.Over)-1]
		copies = slices.DeleteFunc(slices.Clone(w.Factors), func(f model.Factor) bool {
			return !f.Over.Has(next.plate.Index.Name) || !f.Gives(last.Of.Name) && expr.Within(givenBy(f), q.Given)
		})
		next.script = next.scriptFor(copies)
	}
	for i, f := range copies {
		copies[i] = next.copy(f)
	}
	w.Factors = append(w.Factors, copies...)
	return copies, nil
}

// A copier makes the factors of one more member of a plate.
type copier struct {
	*Work
	plate hand.Plate
	// script is the index of the new member, or nil for a star.
	script *expr.Expr
	of     *expr.Expr
	names  map[string]*expr.Expr
}

func (c copier) scriptFor(factors []model.Factor) *expr.Expr {
	index := c.plate.Index
	isTime := c.Next != nil && symbol.Of(c.Next.Name).Sub == symbol.Of(model.Flattened(c.of.With(expr.Plus(c.plate.Last, one))).Name).Sub
	for _, f := range factors {
		f.Density().Walk(func(e *expr.Expr) bool {
			isTime = isTime || expr.Equal(e, index)
			return e.Op != expr.Member || !slices.ContainsFunc(e.Args, func(a *expr.Expr) bool { return expr.Equal(a, index) })
		})
	}
	if isTime {
		return c.Symbols.Merge(expr.Plus(c.plate.Last, one))
	}
	return nil
}

func (c copier) copy(f model.Factor) model.Factor {
	if c.plate.Index != nil {
		f.Over = f.Over.Without(hand.Plates{c.plate})
	}
	var change func(e *expr.Expr) *expr.Expr
	change = func(e *expr.Expr) *expr.Expr {
		isCurrent := func(a *expr.Expr) bool { return expr.Equal(a, c.plate.Index) }
		switch {
		case expr.Equal(e, c.of), e.Op == expr.Member && slices.ContainsFunc(e.Args, isCurrent):
			return c.renamed(e, f.Over)
		case e.Op == expr.Member:
			return e.MapArgs(func(a *expr.Expr) *expr.Expr { return c.Symbols.Merge(change(a)) })
		case isCurrent(e):
			return c.script
		}
		return e.MapArgs(change)
	}
	return f.Map(change)
}

// renamed returns the symbol for the new member of a family.
func (c copier) renamed(e *expr.Expr, over hand.Plates) *expr.Expr {
	if named := c.names[e.Name]; named != nil {
		return named
	}
	candidates := []*expr.Expr{model.Extended(e, "*"), model.Extended(e, `\mathrm{new}`)}
	switch {
	case c.Next != nil && e.Name == c.of.Name && c.IsFree(c.Next.Name) && c.script == nil:
		candidates = []*expr.Expr{c.Next}
	case c.script != nil:
		candidates = []*expr.Expr{model.Flattened(e.With(c.script))}
	}
	named := c.Name(e, c.Ranges[e.Name], over.Varying(e), candidates...)
	c.Symbols[named.Name], c.names[e.Name] = c.Symbols[e.Name], named
	if _, ok := c.Variable(e.Name); ok {
		c.Work.Variables = append(c.Work.Variables, model.Variable{Of: named, Over: over.Varying(e)})
	}
	return named
}

// Ancestry returns the factors of a future observation and of its ancestors that the data do not depend on,
// and the unobserved variables that those factors depend on.
func (w *Work) Ancestry(future string, q model.Question) (factors []model.Factor, parents []string) {
	informed := w.Unobserved(model.Question{Given: q.Given, Held: q.Held})
	for queue := []string{future}; len(queue) > 0; queue = queue[1:] {
		i := slices.IndexFunc(w.Factors, func(f model.Factor) bool { return f.Gives(queue[0]) })
		switch {
		case slices.Contains(q.Given, queue[0]) || slices.Contains(parents, queue[0]):
		case i < 0 || slices.Contains(informed, queue[0]):
			parents = append(parents, queue[0])
		case !slices.ContainsFunc(factors, func(f model.Factor) bool { return f.Gives(queue[0]) }):
			factors = append(factors, w.Factors[i])
			queue = append(queue, without(w.Mentioned(w.Factors[i]), queue[0])...)
		}
	}
	return factors, parents
}
