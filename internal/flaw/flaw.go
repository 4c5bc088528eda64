// Package flaw finds the slips that show in the form of one formula, whatever its symbols mean. So it finds them in definitions too.
package flaw

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// A Flaw is a place in a formula, and what is wrong there.
type Flaw struct {
	Kind Kind
	Span source.Span
	Says string
}

// A Kind is a family of checks.
type Kind uint8

const (
	// Index is an index or variable outside its sum or integral, or missing inside it.
	Index Kind = iota
	// Argument is a symbol on one side that has no counterpart on the other.
	Argument
	// Degenerate is a part that cancels or repeats itself.
	Degenerate
)

// checks are tried in order.
var checks = []struct {
	Kind
	find func(form) (at *expr.Expr, says string)
}{
	{Index, form.boundTwice},
	{Index, form.idleSum},
	{Index, form.escaped},
	{Index, form.looseIndex},
	{Index, form.looseVariable},
	{Index, form.wrongMarginal},
	{Index, form.miscounted},
	{Index, form.unsummed},
	{Argument, form.idleArgument},
	{Argument, form.renamedArgument},
	{Argument, form.undividedSample},
	{Argument, form.otherMean},
	{Argument, form.intruder},
	{Argument, form.noDensity},
	{Degenerate, form.ownParameter},
	{Degenerate, form.cancels},
	{Degenerate, form.comparesWithItself},
	{Degenerate, form.growingDensity},
}

// A form is a step with its two sides. Either is nil if it could not be read.
type form struct {
	*step.Step
	left, right *expr.Expr
	// isRare reports whether a name stands in one side of one formula, and nowhere else in the note.
	isRare func(name string) bool
}

// Of returns the first flaw of a step, or nil.
func Of(s *step.Step, isRare func(name string) bool) *Flaw {
	f := form{s, s.Left.Expr(), s.Right.Expr(), isRare}
	for _, check := range checks {
		if at, says := check.find(f); at != nil {
			return &Flaw{check.Kind, at.Span, says}
		}
	}
	return nil
}

// written returns the sides that no earlier link has shown.
func (f form) written() []*expr.Expr {
	sides := []*expr.Expr{f.right}
	if f.Previous == nil {
		sides = append(sides, f.left)
	}
	return slices.DeleteFunc(sides, func(e *expr.Expr) bool { return e == nil })
}

// first returns the first node of the written sides about which test has something to say.
func (f form) first(test func(*expr.Expr) string) (at *expr.Expr, says string) {
	for _, side := range f.written() {
		side.Walk(func(e *expr.Expr) bool {
			if at == nil {
				if says = test(e); says != "" {
					at = e
				}
			}
			return at == nil
		})
	}
	return at, says
}

// equates reports whether both sides were read, and are said to be the same.
func (f form) equates() bool {
	return f.left != nil && f.right != nil && slices.Contains([]tex.SignKind{tex.Equals, tex.Defines, tex.DefinedAs}, f.Sign.Kind)
}

// shows reports whether name is free in e, as a symbol or in the script of one.
func shows(e *expr.Expr, name string) bool {
	if e.Name == name && e.Named() || e.Name != "" && symbol.Of(e.Name).IsLabelledBy(name) {
		return true
	}
	for i, a := range e.Args {
		if (i > 0 || e.Bound() != name) && shows(a, name) {
			return true
		}
	}
	return e.Var != nil && e.Var.Op != expr.Sym && shows(e.Var, name)
}

// uses reports whether e shows name, or has a symbol whose definition does.
func (f form) uses(e *expr.Expr, name string) bool {
	return shows(e, name) || slices.ContainsFunc(expr.Free(e), func(other string) bool {
		later := f.View.Later(other)
		return later != nil && later.Sentence <= f.View.Sentence+1 && shows(later.Body, name) ||
			slices.ContainsFunc(f.View.Definitions(other), func(v *fact.Value) bool { return shows(v.Body, name) && !shows(v.Head, name) })
	})
}

// find returns the first node of e that passes the test, or nil. It does not look inside a node that hides does.
func find(e *expr.Expr, test, hides func(*expr.Expr) bool) (found *expr.Expr) {
	e.Walk(func(n *expr.Expr) bool {
		if found == nil && test(n) {
			found = n
		}
		return found == nil && (hides == nil || !hides(n))
	})
	return found
}
