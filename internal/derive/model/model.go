// Package model holds a probabilistic model as a list of factors, and the families that they are drawn from.
package model

import (
	"maps"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/expr"
)

// A Model is a product of factors, with what its note asks of it.
type Model struct {
	Title   string
	Symbols hand.Symbols
	// Ranges gives the values that each symbol may take. One that is absent is Real.
	Ranges    map[string]Range
	Variables []Variable
	Factors   []Factor
	// Questions is never empty. The first is the one that a method answers.
	Questions []Question
	// Method is the one that the note asks for. Evidence and Predictive are set if it asks for those in words.
	Method               Method
	Evidence, Predictive bool
	// Future names the variables that the note marks as not yet observed.
	Future []string
	// Next is what the note calls the observation to predict, or nil.
	Next *expr.Expr
	// NoPrior is set if the note has no prior and names no unknown, so that its parameters were taken for the targets.
	NoPrior bool
	// Bounds holds the stated inequalities that no range expresses.
	Bounds []claim.Hypothesis
	// Values holds the equations that give data and counts their values, and Asides the definitions that no factor needs.
	Values, Asides []*expr.Expr
	// Context holds the earlier data that every density is given.
	Context []*expr.Expr
	// Remarks holds the sentences that describe the model and add nothing to its factors.
	Remarks []string
	// Working lists the lines on which the note does working of its own.
	Working []int
	// Letter names its densities: p or q, or P where that letter is a symbol.
	Letter string
	// ByScale is set if its gamma distributions have scales. The factors have rates all the same.
	ByScale bool
}

// A Variable is a symbol with a distribution, or an unknown with a flat prior. A member stands for its whole family.
type Variable struct {
	Of   *expr.Expr
	Over hand.Plates
}

// A Factor is one density, repeated over some plates.
type Factor struct {
	// Of is a variable or a column of them. It is nil for what integrating has left.
	Of *expr.Expr
	// Law is a Distribution. Where there is none, Log is the log of the factor, and Formula the factor as the note has it.
	Law, Log, Formula *expr.Expr
	Over              hand.Plates
	// Loose is set if it is known only up to a constant factor.
	Loose bool
	// Exact is set on a Gaussian with no noise, which is an equation and has no density.
	Exact bool
	// Weight, if set, is an indicator that switches the factor on.
	Weight *expr.Expr
	// Given names the data that it has absorbed, and so is conditional on.
	Given []string
}

// A Question asks for the density of some variables given others. The rest are integrated out.
type Question struct {
	Targets, Given []string
	// Held lists those of Given that are parameters taken as known, and not data.
	Held []string
	// Member is set if it asks for one member of a family, and not for all.
	Member bool
	// Shown is what it is given as the note lists it, known symbols included. It is nil if the note has no such list.
	Shown []*expr.Expr
}

// A Method is a kind of answer.
type Method uint8

const (
	Exact Method = iota
	Gibbs
	MeanField
	MaximumLikelihood
	MAP
	Laplace
)

// Clone returns a model to which symbols, variables and factors can be added.
func (m *Model) Clone() *Model {
	c := *m
	c.Symbols, c.Ranges = maps.Clone(m.Symbols), maps.Clone(m.Ranges)
	c.Variables, c.Factors = slices.Clone(m.Variables), slices.Clone(m.Factors)
	return &c
}

// Variable returns the variable of this name.
func (m *Model) Variable(name string) (Variable, bool) {
	i := slices.IndexFunc(m.Variables, func(v Variable) bool { return v.Of.Name == name })
	if i < 0 {
		return Variable{}, false
	}
	return m.Variables[i], true
}

// Names returns the names of the variables that e mentions, in the order of the model.
func (m *Model) Names(e *expr.Expr) (names []string) {
	for _, v := range m.Variables {
		if e.Mentions(v.Of.Name) {
			names = append(names, v.Of.Name)
		}
	}
	return names
}

// IsParent reports whether the factor of some other variable depends on this one.
func (m *Model) IsParent(name string) bool {
	return slices.ContainsFunc(m.Factors, func(f Factor) bool { return !f.Gives(name) && f.Mentions(name) })
}

// Listed returns the variable as a density lists it: x₁, …, x_N for a family, but xⱼ within its plate.
func (v Variable) Listed(within hand.Plates) []*expr.Expr {
	plates := v.Over.Without(within)
	if len(plates) == 0 {
		return []*expr.Expr{v.Of}
	}
	first, last := v.Of, v.Of
	for _, p := range slices.Backward(plates) {
		first, last = first.Substitute(map[string]*expr.Expr{p.Index.Name: p.First}), last.Substitute(map[string]*expr.Expr{p.Index.Name: p.Last})
	}
	return []*expr.Expr{first, expr.New(expr.Dots), last}
}

// Density returns one copy of the factor, as it is shown.
func (f Factor) Density() *expr.Expr {
	e := f.Formula
	switch {
	case f.Law != nil:
		e = expr.New(expr.Density, f.Of, f.Law)
	case e == nil:
		e = expr.Fn(expr.Exp, f.Log)
	}
	if f.Weight != nil {
		return expr.New(expr.Pow, e, f.Weight)
	}
	return e
}

// LogDensity returns the log of one copy of the factor, written out.
func (f Factor) LogDensity(s hand.Symbols) *expr.Expr {
	log := f.Log
	if f.Law != nil {
		log = FamilyOf(f.Law).Log(s, f.Of, f.Law.Args)
	}
	if f.Weight != nil {
		return s.Distribute(f.Weight, log)
	}
	return log
}

// Whole returns the product of the factor over its plates.
func (f Factor) Whole() *expr.Expr { return f.Over.Bind(expr.Product, f.Density()) }

// Mentions reports whether the factor depends on a symbol.
func (f Factor) Mentions(name string) bool { return f.Density().Mentions(name) }

// Gives reports whether the factor is the distribution of a variable, alone or with others.
func (f Factor) Gives(name string) bool {
	return f.Of != nil && slices.ContainsFunc(Parts(f.Of), named(name))
}

// Is reports whether the factor has a law of this family.
func (f Factor) Is(family *Family) bool { return f.Law != nil && f.Law.Name == family.Name }

// Map applies change to each expression of the factor.
func (f Factor) Map(change func(*expr.Expr) *expr.Expr) Factor {
	for _, e := range []**expr.Expr{&f.Of, &f.Law, &f.Log, &f.Formula, &f.Weight} {
		if *e != nil {
			*e = change(*e)
		}
	}
	f.Over = slices.Clone(f.Over)
	for i, p := range f.Over {
		f.Over[i].First, f.Over[i].Last = change(p.First), change(p.Last)
	}
	return f
}

// LogJoint returns the log of a product of factors, written out.
func LogJoint(s hand.Symbols, factors ...Factor) *expr.Expr {
	logs := []*expr.Expr{expr.Int(0)}
	for _, f := range factors {
		logs = append(logs, s.SumEach(f.Over, f.LogDensity(s)))
	}
	return s.Plus(logs...)
}

// Parts returns the variables of a column or a list, or e alone.
func Parts(e *expr.Expr) []*expr.Expr {
	if e.Op == expr.Block || e.Op == expr.Tuple {
		return e.Args
	}
	return []*expr.Expr{e}
}

func named(name string) func(*expr.Expr) bool {
	return func(e *expr.Expr) bool { return e.Name == name }
}

// Find returns the first use of a name, in the author's typeface, or nil.
func Find(name string, exprs ...*expr.Expr) (found *expr.Expr) {
	for _, e := range exprs {
		e.Walk(func(n *expr.Expr) bool {
			if found == nil && n.Named() && n.Name == name {
				found = n
			}
			return found == nil
		})
	}
	return found
}

// All returns every factor in one expression.
func (m *Model) All() *expr.Expr {
	all := expr.New(expr.Tuple)
	for _, f := range m.Factors {
		all.Args = append(all.Args, f.Whole())
	}
	return all
}

// Relation returns a formula with a sign in it, for use within a sentence.
func Relation(left *expr.Expr, sign string, right *expr.Expr) *expr.Expr {
	return &expr.Expr{Op: expr.Event, Name: sign, Args: []*expr.Expr{left, right}}
}
