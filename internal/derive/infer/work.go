// Package infer answers a model's questions with two operations.
//
// To collect is to write the log of some factors as a linear combination of statistics of one variable, and to match
// the coefficients against a family. To integrate a variable out is to collect in it and keep its family's normaliser.
// The package records the steps that it took, and prints nothing.
package infer

import (
	"errors"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// Work is a derivation under way. Its model is its own, and gains the names of results.
type Work struct {
	*model.Model
	// Definitions holds the named results, each after those that it uses.
	Definitions []claim.Definition
	Steps       []Step
	// live holds the factors that are left, and open the variables that are neither observed nor dealt with.
	live []model.Factor
	open []string
	// tries counts down the plans that may still be tried.
	tries *int
}

// A Step is an *Update, a *Compound, a *Split, a *Margin or an *Enumeration.
type Step interface{ step() }

// maxTries bounds the search for an order in which to take the variables.
const maxTries = 300

var errTries = errors.New("no order of integrating was found within the limit on the search")

// New starts work on a copy of m.
func New(m *model.Model) *Work { return &Work{Model: m.Clone()} }

// attempt runs f, and undoes all that it did if it fails.
func (w *Work) attempt(f func() error) error {
	if *w.tries--; *w.tries < 0 {
		return errTries
	}
	before := *w
	w.Model, w.live, w.open = w.Model.Clone(), slices.Clone(w.live), slices.Clone(w.open)
	w.Definitions, w.Steps = slices.Clip(w.Definitions), slices.Clip(w.Steps)
	err := f()
	if err != nil {
		*w = before
	}
	return err
}

// first attempts each option until one succeeds. Otherwise it returns why the first failed.
func first[T any](w *Work, options []T, f func(T) error) (err error) {
	for _, option := range options {
		failure := w.attempt(func() error { return f(option) })
		if failure == nil {
			return nil
		}
		if err == nil {
			err = failure
		}
	}
	return err
}

// An Unknown is a variable, or several that are stacked into one vector. It stands for one member of its plates.
type Unknown struct {
	Variables []*expr.Expr
	Over      hand.Plates
}

// X returns the unknown as one expression.
func (u Unknown) X() *expr.Expr { return hand.Column(u.Variables...) }

// Names returns the names of its variables.
func (u Unknown) Names() (names []string) {
	for _, p := range u.Variables {
		names = append(names, p.Name)
	}
	return names
}

// In reports whether e depends on the unknown.
func (u Unknown) In(e *expr.Expr) bool { return slices.ContainsFunc(u.Names(), e.Mentions) }

// Unknown returns these variables as one unknown. They must have the same plates.
func (w *Work) Unknown(names ...string) (u Unknown) {
	for _, name := range names {
		v, _ := w.Variable(name)
		u.Variables, u.Over = append(u.Variables, v.Of), v.Over
	}
	return u
}

// Unfolded writes out the named results in e that pass the test, or that use one that does.
func (w *Work) Unfolded(e *expr.Expr, test func(body *expr.Expr) bool) *expr.Expr {
	return e.Rewrite(func(n *expr.Expr) *expr.Expr {
		i := slices.IndexFunc(w.Definitions, func(d claim.Definition) bool { return n.Named() && d.Head.Name == n.Name })
		if i < 0 {
			return n
		}
		d, indices := w.Definitions[i], map[string]*expr.Expr{}
		for j, a := range d.Head.Args {
			indices[a.Name] = n.Args[j]
		}
		if body := w.Unfolded(d.Body, test); test(body) {
			return body.Substitute(indices)
		}
		return n
	})
}

// WrittenOut replaces each named result by its value, and each density by its formula.
func (w *Work) WrittenOut(e *expr.Expr) *expr.Expr {
	return w.Unfolded(model.WithFormulas(w.Symbols, e), func(*expr.Expr) bool { return true })
}

// Mentioned returns the variables that a factor depends on, through its named results too.
func (w *Work) Mentioned(f model.Factor) []string {
	e := f.Density()
	if f.Of != nil {
		e = expr.New(expr.Tuple, f.Of, e)
	}
	return w.Model.Names(w.Unfolded(e, func(*expr.Expr) bool { return true }))
}

func (w *Work) dependsOn(f model.Factor, names ...string) bool {
	return slices.ContainsFunc(w.Mentioned(f), func(name string) bool { return slices.Contains(names, name) })
}

func (w *Work) isOpen(e *expr.Expr) bool { return slices.ContainsFunc(w.open, e.Mentions) }

// take removes the factors that depend on u from those that are left, and returns them as one member of u sees them.
func (w *Work) take(u Unknown) ([]model.Factor, error) {
	var taken []model.Factor
	w.live = slices.DeleteFunc(w.live, func(f model.Factor) bool {
		depends := w.dependsOn(f, u.Names()...)
		if depends {
			taken = append(taken, f)
		}
		return depends
	})
	w.open = without(w.open, u.Names()...)
	for i, f := range taken {
		var err error
		if taken[i], err = w.within(u, f); err != nil {
			return nil, err
		}
	}
	// The prior comes first.
	slices.SortStableFunc(taken, func(a, b model.Factor) int {
		return len(without(u.Names(), givenBy(a)...)) - len(without(u.Names(), givenBy(b)...))
	})
	return taken, nil
}

// within returns the copies of a factor that one member of u takes part in.
func (w *Work) within(u Unknown, f model.Factor) (model.Factor, error) {
	f = f.Map(func(e *expr.Expr) *expr.Expr {
		if unfolded := w.Unfolded(e, u.In); unfolded != e {
			return w.Symbols.Tidy(unfolded)
		}
		return e
	})
	if label := w.labelIn(f); label != nil && len(u.Over) == 1 && !f.Over.Has(u.Over[0].Index.Name) {
		f = w.picked(f, label, u.Over[0])
	}
	var stray *expr.Expr
	f.Density().Walk(func(e *expr.Expr) bool {
		isOther := e.Op == expr.Member && slices.Contains(u.Names(), e.Name) && !slices.ContainsFunc(u.Variables, func(p *expr.Expr) bool { return expr.Equal(p, e) })
		if stray == nil && (isOther || e.Bound() != "" && u.Over.Has(e.Bound()) && u.In(e)) {
			stray = e
		}
		return stray == nil
	})
	if stray != nil {
		return f, Coupled{u.X(), stray}
	}
	f.Over = f.Over.Without(u.Over)
	return f, nil
}

// labelIn returns the label that picks a member in f, as z does in μ_z, or nil.
func (w *Work) labelIn(f model.Factor) (label *expr.Expr) {
	f.Density().Walk(func(e *expr.Expr) bool {
		if e.Op == expr.Member && w.Ranges[e.Args[0].Name] == model.Label {
			label = e.Args[0]
		}
		return true
	})
	return label
}

// picked returns f for each value of its label, switched on where the label has that value.
func (w *Work) picked(f model.Factor, label *expr.Expr, values hand.Plate) model.Factor {
	f = f.Map(func(e *expr.Expr) *expr.Expr { return Replace(e, label, values.Index) })
	f.Weight, f.Over = model.Indicator(label, values.Index), append(hand.Plates{values}, f.Over...)
	return f
}

// Replace puts a value for a symbol or a member.
func Replace(e, old, value *expr.Expr) *expr.Expr {
	return e.Rewrite(func(n *expr.Expr) *expr.Expr {
		if expr.Equal(n, old) {
			return value
		}
		return n
	})
}

func givenBy(f model.Factor) (names []string) {
	if f.Of != nil {
		for _, e := range model.Parts(f.Of) {
			names = append(names, e.Name)
		}
	}
	return names
}

func without(names []string, drop ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(drop, name) })
}

// Conditions returns the variables that some factors are conditional on, in the order of the model, less those named.
func (w *Work) Conditions(factors []model.Factor, except ...string) (names []string) {
	for _, v := range w.Variables {
		name := v.Of.Name
		if !slices.Contains(except, name) && slices.ContainsFunc(factors, func(f model.Factor) bool { return slices.Contains(f.Given, name) || w.dependsOn(f, name) }) {
			names = append(names, name)
		}
	}
	return names
}

// Name returns a new symbol with the shape of like, which is a member of the plates if there are any.
func (w *Work) Name(like *expr.Expr, r model.Range, over hand.Plates, candidates ...*expr.Expr) *expr.Expr {
	if len(over) == 0 {
		// Beside a family mⱼ, m_J would be its last member.
		candidates = slices.Clone(candidates)
		for i, c := range candidates {
			if slices.ContainsFunc(w.Definitions, func(d claim.Definition) bool {
				return d.Head.Op == expr.Member && d.Head.Name == model.Subscripted(c, "").Name
			}) {
				candidates[i] = model.Accented(c, "hat")
			}
		}
		return w.Declare(w.Symbols.Shape(like), r, candidates...)
	}
	// A family must not take in a symbol that has its letter and a subscript.
	var stems []*expr.Expr
	for _, accent := range []string{"", "tilde", "hat", "check"} {
		for _, c := range candidates {
			stem := model.Subscripted(c, "")
			if accent != "" {
				stem = model.Accented(stem, accent)
			}
			if !w.hasStem(stem) {
				stems = append(stems, stem)
			}
		}
	}
	member := *w.Declare(w.Symbols.Shape(like), r, append(stems, candidates...)...)
	member.Op = expr.Member
	for _, p := range over {
		member.Args = append(member.Args, p.Index)
	}
	return &member
}

func (w *Work) hasStem(stem *expr.Expr) bool {
	for name := range w.Symbols {
		if n := symbol.Of(name); n.Base == symbol.Of(stem.Name).Base && n.Accent == symbol.Of(stem.Name).Accent {
			return true
		}
	}
	return false
}

// Define names a value, and adds the definition to those of a step.
func (w *Work) Define(named *[]claim.Definition, value *expr.Expr, r model.Range, over hand.Plates, candidates ...*expr.Expr) *expr.Expr {
	d := claim.Definition{Head: w.Name(value, r, over, candidates...), Body: value}
	// A trait of a defined symbol would be a hypothesis, and here it is a consequence.
	w.Symbols[d.Head.Name] = expr.Symbol{Shape: w.Symbols[d.Head.Name].Shape, Traits: w.Symbols[d.Head.Name].Traits & expr.Symmetric}
	w.Definitions, *named = append(w.Definitions, d), append(*named, d)
	return d.Head
}
