// Package step holds what reading a note gives: each relation with its role, its force and its view of the ledger.
package step

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

// A Step is one link of a chain.
type Step struct {
	// Span covers the two sides, or the new side alone if the other stands earlier. Formula covers all of its formula.
	Span, Formula source.Span
	Heading       string
	Left, Right   Side
	Sign          tex.Sign
	Joint         tex.Joint
	// Display is set in a displayed formula, Implies if ⟹ follows it, and Bare if it has no sign of its own.
	Display, Implies, Bare bool
	// Severed is set if its left side opens with an operator or is in words, so that words have cut off the rest.
	Severed bool
	// Spliced is set if its statement reads as it does only because some of its layout was dropped.
	Spliced bool
	Chain   Chain
	// Previous and Next are its neighbours in the chain, or nil.
	Previous, Next *Step
	// Earlier lists the steps before it. Only its worlds may draw on them, since no other key of a reused verdict does.
	Earlier []*Step `memo:"-"`
	// Classes lists what the prose has said so far of functions.
	Classes []Class
	Role    role.Role
	// Rule names the rule that gave it its role.
	Rule string
	Setting
	Order
	Conventions
	View fact.View
	// Usage is what the formulas of the note suggest of shapes.
	Usage *Usage
	// Variable is the last that a sentence named, and Passing the limit that the paragraph takes.
	Variable Variable
	Passing  *Limit
	// Ended holds the last special cases that are over.
	Ended []*fact.Case
	// Fresh names the symbols that its right side is the first to mention.
	Fresh []string

	Force Force
	// Quantified is set on an inequality whose own sentence introduces all its symbols: "for all real a and b".
	Quantified bool
	// Caveats are the open guesses under which it would differ on purpose from what it is read as.
	Caveats []*fact.Sense
	// Fault says why a step could not be read. Its force is then Unread, or Mentioned if its sides are paraphrases that may verify it.
	Fault Fault
}

// A Force is how far the note commits itself to a relation.
type Force uint8

const (
	// Premise is taken as true, and not judged.
	Premise Force = iota
	// Unread could not be understood.
	Unread
	// Quoted may be wrong on purpose.
	Quoted
	// Mentioned is a condition, a hypothesis or a remark in passing. It may be verified, and is never accused.
	Mentioned
	// Offered may be a result, or else a premise.
	Offered
	// Asserted is put forward as following: a link of a chain, or a result.
	Asserted
	// Denied is said by a directive to be wrong.
	Denied
)

// A Fault is a reason for leaving a step unread. Cause is its kind.
type Fault struct{ Cause, Reason string }

// A Side is one side of a link, with any "+ const" taken off.
type Side struct {
	Variants []lower.Variant
	Err      *source.Error
	Span     source.Span
	// Loose is how the constant entered: UpToConstant, Proportional, or Equal if there was none.
	Loose claim.Relation
	// Braced is set if it has curly brackets, which may gather a family.
	Braced bool
	// Unranged is set if it has a sum with no upper end, which is then guessed.
	Unranged bool
	// Percent is set if it has a per cent sign.
	Percent bool
	// Letters names the symbols that stand in a side which could not be read.
	Letters []string
}

// Expr returns the likeliest reading, or nil.
func (s Side) Expr() *expr.Expr {
	if len(s.Variants) == 0 {
		return nil
	}
	return s.Variants[0].Expr
}

// A Chain is a statement and the later ones that continue it, as far as one step.
type Chain struct {
	Subject Side
	// Tie is how the step's left side relates to the subject.
	Tie claim.Relation
	// Began is the time of its first link.
	Began int
}

// A Setting is what its sentence says of a statement.
type Setting struct {
	Mood lexicon.Mood
	// Topics are those of the sentence, Lead those since the formula before, and Section all since the heading.
	Topics, Lead, Section lexicon.Topic
	Genre                 lexicon.Genre
	// Special is set if the words near it name a property that few matrices have.
	Special bool
	// Named holds the standard formulas that its sentence, its lead or its heading names.
	Named []*lexicon.Formula
	// Conditional is set if its sentence has supposed something: "if x > 0".
	Conditional bool
	// Ground holds the words, not understood, that give its reason.
	Ground string
}

// Near reports whether the sentence or its lead has a topic.
func (s Setting) Near(topic lexicon.Topic) bool { return (s.Topics | s.Lead).Has(topic) }

// An Order is what directives say of a formula.
type Order struct {
	Given, Claimed, Wrong bool
	// Skip is why it is left out.
	Skip  string
	Wrt   []string
	Limit *claim.Limit
}

// Conventions holds what the settings or the prose have settled.
type Conventions struct {
	Normal config.Normal
	Layout config.Layout
	// LayoutSection is one more than the section whose prose named the layout, or 0.
	LayoutSection int
	// ByScale is set if the second parameter of a gamma distribution is its scale, and RateStated if the note says which it is.
	ByScale, RateStated bool
	// Summed is set if the note has spoken of the summation convention.
	Summed bool
	// Bits is set if a logarithm may be to base two.
	Bits bool
	// Labels holds the letters that take two values, each with the lower of them: 0 or −1. The other is 1.
	Labels map[string]int
}

// A Usage is what the formulas up to the end of a section suggest, and what those of the section do by themselves.
type Usage struct {
	Wide  *shape.Usage
	Local func() *shape.Usage
}

// A Variable is what a sentence takes as the variable.
type Variable struct {
	Names []string
	fact.Place
}

// A Limit is the one that a sentence takes.
type Limit struct {
	*claim.Limit
	fact.Place
}

// Relation returns how the two sides of an equation-like link are claimed to agree.
func (s *Step) Relation() claim.Relation {
	switch {
	case s.Sign.Kind == tex.Proportional:
		return claim.Proportional
	case s.Right.Loose != claim.Equal:
		return s.Right.Loose
	case dropsConstant(s.Sign):
		return claim.UpToConstant
	}
	return s.Left.Loose
}

// Compares reports whether its sign is an inequality.
func (s *Step) Compares() bool {
	return slices.Contains([]tex.SignKind{tex.Less, tex.LessEq, tex.Greater, tex.GreaterEq, tex.NotEqual, tex.Precedes, tex.PrecedesEq, tex.Succeeds, tex.SucceedsEq}, s.Sign.Kind)
}

// Ordered returns an inequality with its lesser side first.
func Ordered(left, right *expr.Expr, sign tex.SignKind) (less, more *expr.Expr, relation claim.Relation) {
	switch sign {
	case tex.Less:
		return left, right, claim.Less
	case tex.LessEq:
		return left, right, claim.LessEq
	case tex.Greater:
		return right, left, claim.Less
	case tex.GreaterEq:
		return right, left, claim.LessEq
	case tex.Precedes:
		return left, right, claim.Below
	case tex.PrecedesEq:
		return left, right, claim.BelowEq
	case tex.Succeeds:
		return right, left, claim.Below
	case tex.SucceedsEq:
		return right, left, claim.BelowEq
	}
	return left, right, claim.NotEqual
}

// SetsToZero reports whether it is the "= 0" of a condition for an optimum.
func (s *Step) SetsToZero() bool {
	subject := s.Chain.Subject.Expr()
	return s.Left.Expr().IsZero() && !s.WritesOutZero() || s.Right.Expr().IsZero() &&
		(subject != nil && subject.Has(expr.Deriv) || s.Sign.Note == "!" || s.Mood == lexicon.Required || s.Near(lexicon.Stationary|lexicon.Optimum))
}

// WritesOutZero reports whether it is the last link of "derivative = 0 = …", which says what the derivative is.
func (s *Step) WritesOutZero() bool {
	subject := s.Chain.Subject.Expr()
	return s.Previous != nil && s.Previous.Previous == nil && s.Left.Expr().IsZero() && subject != nil && subject.Op == expr.Deriv && s.Sign.Kind == tex.Equals
}

// Any reports whether some node of either side passes the test. Both must have been read.
func (s *Step) Any(test func(*expr.Expr) bool) bool {
	return s.Left.Expr().Any(test) || s.Right.Expr().Any(test)
}

// IsRuleOfProbability reports whether s equates a probability with a quotient, sum or integral of others, and of nothing else.
// A model may drop a condition or a flat prior from such a rule, but never puts one variable for another.
func (s *Step) IsRuleOfProbability() bool {
	left, right, pure := s.Left.Expr(), s.Right.Expr(), true
	if left == nil || right == nil || left.Op != expr.Prob || s.Sign.Kind != tex.Equals || !slices.Contains([]expr.Op{expr.Div, expr.Sum, expr.Integral}, right.Op) {
		return false
	}
	var visit func(e *expr.Expr)
	visit = func(e *expr.Expr) {
		switch e.Op {
		case expr.Prob:
		case expr.Sum, expr.Integral:
			visit(e.Args[0])
		case expr.Div, expr.Mul, expr.Add:
			for _, a := range e.Args {
				visit(a)
			}
		default:
			pure = false
		}
	}
	visit(right)
	return pure
}
