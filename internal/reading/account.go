package reading

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/pick"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/scope"
)

// parts returns the expressions of a problem, its model aside.
func parts(p claim.Problem) []*expr.Expr {
	exprs := []*expr.Expr{p.Left, p.Right}
	for _, d := range p.Definitions {
		exprs = append(exprs, d.Body)
	}
	for _, h := range p.Hypotheses {
		exprs = append(exprs, h.Left, h.Right)
	}
	return exprs
}

// namesIn returns the names that p uses, defined or not.
func namesIn(p claim.Problem) []string { return expr.Free(parts(p)...) }

// freeIn returns the names that p uses and does not define.
func freeIn(p claim.Problem) []string {
	return slices.DeleteFunc(namesIn(p), func(name string) bool {
		return slices.ContainsFunc(p.Definitions, func(d claim.Definition) bool { return d.Head.Name == name })
	})
}

// unvalued returns the names that the left side of p still has once its definitions are written out.
func unvalued(p claim.Problem) []string {
	p, _ = p.Unfold()
	return expr.Free(p.Left)
}

// word matches a name such as "likelihood", which stands for a formula that is not written out.
var word = regexp.MustCompile(`^(\\[a-z]+\{)?[A-Za-z ]{4,}`)

// unsettled returns the free symbols of p that may hide something: the note has not said what they
// are, or has said it in words that no cue understands. A failure may then be a gap in our knowledge.
func (s *step) unsettled(p claim.Problem) []string {
	modelled := s.modelled(p)
	placed := slices.Concat(placedByUse(p), modelled, p.Counts())
	counts := p.Counts()
	left, right := p.Reached(p.Left), p.Reached(p.Right)
	// One slip seldom loses two symbols: the author has put in values for them.
	lost := lostScalars(p)
	// A property that the words name, and that no symbol has, may be meant for any vector or matrix.
	unclaimed := s.hinted & scope.Special &^ expr.Symmetric
	for _, symbol := range p.Symbols {
		unclaimed &^= symbol.Traits
	}
	names := slices.DeleteFunc(freeIn(p), func(name string) bool {
		d, declared := s.view.Declared(name)
		typed := declared && d.Kind != expr.AnyKind && !d.Remote
		switch {
		case d.Qualities.Has(cue.Tied), !declared && word.MatchString(name):
			return false
		case d.Qualities.Has(cue.Qualified) && (d.Shape.Rows == nil && d.Traits&^expr.Arbitrary == 0 || hasUnsizedOnes(p)), d.Kind > expr.Scalar && unclaimed != 0:
			return false
		case slices.Contains(counts, name) && (!slices.Contains(right, name) && hasNumberedTerm(p.Right) || !slices.Contains(left, name) && hasNumberedTerm(p.Left)):
			// A side that is written out term by term has fixed their number.
			return false
		case d.Kind == expr.Vector && (hasWhole(p.Left, name) && hasNumberedTerm(p.Right) || hasWhole(p.Right, name) && hasNumberedTerm(p.Left)):
			// So has one that lists the entries of a vector.
			return false
		case len(lost) > 1 && slices.Contains(lost, name), standsForOneOfFamily(p, name), d.Kind <= expr.Scalar && gathersFamily(p, name):
			return false
		case slices.ContainsFunc(parts(p), func(e *expr.Expr) bool {
			return e.Any(func(n *expr.Expr) bool { return n.Op == expr.Call && n.Name == name })
		}):
			return typed && d.Kind > expr.Scalar
		case slices.Contains(left, name) != slices.Contains(right, name) && d.Kind <= expr.Scalar && hasUnsizedOnes(p):
			// It may be the number of the ones.
			return false
		case slices.Contains(left, name) != slices.Contains(right, name):
			// What stands on one side only may be tied to the other side's symbols in words: X has the rows xᵢ.
			dropped := len(p.Wrt) > 0 && slices.Contains(left, name)
			across := pick.If(slices.Contains(left, name), right, left)
			kin := slices.ContainsFunc(freeIn(p), func(other string) bool {
				opposite := slices.Contains(across, other) && slices.Contains(left, other) != slices.Contains(right, other)
				return other != name && !slices.Contains(counts, name) && !slices.Contains(counts, other) && (strings.EqualFold(name, other) || opposite && isPartOf(name, other))
			})
			return dropped || !kin && (!isFamily(p, name) || len(across) == 0 && typed) && (typed || d.Traits != 0 && !d.Remote || slices.Contains(modelled, name) || slices.Contains(counts, name))
		}
		return declared && !(d.Remote && isFamily(p, name)) && (d.Kind != expr.AnyKind || d.Traits != 0 || d.Qualities != 0) || slices.Contains(placed, name)
	})
	// A matrix has many square roots, and the note may mean another.
	p.Right.Walk(func(e *expr.Expr) bool {
		if e.Op == expr.Pow && e.Args[1].Has(expr.Div) && p.Symbols[e.Args[0].Name].Kind == expr.Matrix {
			names = append(names, e.Args[0].Name)
		}
		return true
	})
	for _, d := range p.Definitions {
		if values := s.view.Definitions(d.Head.Name); len(values) > 0 && s.view.IsRemote(values[len(values)-1].Place) && s.view.IsRemote(values[0].Place) {
			names = append(names, d.Head.Name)
		}
	}
	return names
}

func (s *step) tied(p claim.Problem) []string {
	return slices.DeleteFunc(freeIn(p), func(name string) bool {
		d, _ := s.view.Declared(name)
		return !d.Qualities.Has(cue.Tied) || d.Kind == expr.Vector
	})
}

// lostScalars returns the scalars that only the left side of a plain equation has, if the right side keeps some symbols and adds none.
func lostScalars(p claim.Problem) []string {
	left, right := freeSymbols(p, p.Left), freeSymbols(p, p.Right)
	if p.Relation != claim.Equal || slices.ContainsFunc(parts(p), (*expr.Expr).HasChance) || p.Left.Has(expr.Deriv) || len(right) == 0 || !within(right, left) {
		return nil
	}
	return slices.DeleteFunc(left, func(name string) bool {
		return slices.Contains(right, name) || slices.Contains(p.Counts(), name) || p.Symbols[name].Kind > expr.Scalar || isParameter(p, name)
	})
}

// isParameter reports whether the left side reaches name only as the parameter of a function that it calls.
func isParameter(p claim.Problem, name string) bool {
	return !slices.Contains(expr.Free(p.Left), name) &&
		slices.ContainsFunc(p.Definitions, func(d claim.Definition) bool { return slices.Contains(expr.Free(d.Head.Args...), name) })
}

// standsForOneOfFamily reports whether the right side computes with a bare y, where the laws are those of y₁, …, yₙ.
func standsForOneOfFamily(p claim.Problem, name string) bool {
	isFamily := func(e *expr.Expr) bool { return e.Op == expr.Member && e.Name == name }
	return p.Left.Op == expr.Prob && p.Symbols[name].Kind <= expr.Scalar && !p.Right.HasChance() &&
		hasWhole(p.Right, name) && slices.ContainsFunc(p.Model.Laws, func(l claim.Law) bool { return slices.ContainsFunc(l.Of, isFamily) })
}

// gathersFamily reports whether p has a bold β beside its βᵢ.
func gathersFamily(p claim.Problem, name string) bool {
	return isFamily(p, name) && slices.ContainsFunc(parts(p), func(e *expr.Expr) bool {
		return e.Any(func(n *expr.Expr) bool { return n.Op == expr.Sym && n.Name == name && n.Bold })
	})
}

func hasUnsizedOnes(p claim.Problem) bool {
	return slices.ContainsFunc(parts(p), func(e *expr.Expr) bool {
		return e.Any(func(n *expr.Expr) bool { return n.Op == expr.Ones && n.Shape.Rows == nil })
	})
}

func hasWhole(e *expr.Expr, name string) bool {
	return e.Any(func(n *expr.Expr) bool { return n.Op == expr.Sym && n.Name == name })
}

func hasNumberedTerm(e *expr.Expr) bool {
	return e.Any(func(n *expr.Expr) bool { return n.Op == expr.Member && n.Args[0].IsInt(2) })
}

// isPartOf reports whether one name is the other with a subscript, as a block of a vector is.
func isPartOf(a, b string) bool { return strings.HasPrefix(a, b+"_") || strings.HasPrefix(b, a+"_") }

func isFamily(p claim.Problem, name string) bool {
	return len(p.Model.Laws) == 0 && slices.ContainsFunc(parts(p), func(e *expr.Expr) bool {
		return e.Any(func(n *expr.Expr) bool { return n.Op == expr.Member && n.Name == name })
	})
}

// borrowed names a function of p that a remote section defines, or that is named for its form only, or returns "".
func (s *step) borrowed(p claim.Problem) string {
	for _, d := range p.Definitions {
		if values := s.view.Definitions(d.Head.Name); d.Head.Op == expr.Call && len(values) > 0 &&
			(s.view.IsRemote(values[0].Place) || p.Relation == claim.Proportional && p.Right.Name == d.Head.Name) {
			return expr.UnicodeName(d.Head.Name) + " may not be quite the function that was defined earlier"
		}
	}
	return ""
}

// placedByUse returns the names whose position in p says what they are: variables and parameters.
func placedByUse(p claim.Problem) []string {
	var exprs []*expr.Expr
	for _, part := range parts(p) {
		part.Walk(func(e *expr.Expr) bool {
			switch e.Op {
			case expr.Deriv:
				exprs = append(exprs, e.Var)
			case expr.Density, expr.Distribution, expr.Prob, expr.Block:
				exprs = append(exprs, e.Args...)
			case expr.Identity:
				exprs = append(exprs, cmp.Or(e.Shape.Rows, e))
			}
			return true
		})
	}
	return expr.Free(exprs...)
}

// modelled returns the names that are free by their part in the note: arguments, and the terms of its laws and special values.
func (s *step) modelled(p claim.Problem) []string {
	var exprs []*expr.Expr
	for _, d := range p.Definitions {
		exprs = append(exprs, d.Head.Args...)
	}
	if subject := s.chain.subject.expr(); subject != nil && subject.Op == expr.Call {
		exprs = append(exprs, subject.Args...)
	}
	for _, law := range s.view.Laws() {
		exprs = append(append(append(exprs, law.Of...), law.Given...), law.Value)
		for _, name := range expr.Free(law.Value) {
			if values := s.view.Definitions(name); len(values) > 0 && values[0].Case != nil {
				exprs = append(exprs, values[0].Body)
			}
		}
	}
	for _, m := range s.view.Moments() {
		exprs = append(exprs, m.Of, m.Value)
	}
	if p.Limit != nil {
		exprs = append(exprs, expr.Name(p.Limit.Var))
	}
	return slices.Concat(expr.Free(exprs...), p.Wrt)
}
