// Package fact is the ledger of all that is believed about a note, and tells what is sure at each place.
//
// Facts are only ever added, each with its origin. Heuristics do no more than propose them,
// so one that proposes an open fact can cost a verdict, but can forge neither a proof nor an accusation.
package fact

import (
	"cmp"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/source"
)

// A Fact is one of the types of this file.
type Fact interface {
	From() *Origin
	// String states it as a clause.
	String() string
	// Directive returns the directive that would settle it, without the comment marks and "mathvet:".
	Directive() string
}

// An Origin is where a fact comes from.
type Origin struct {
	Place
	At source.Span
	// Elsewhere names the place of a fact from another note, which has no span in this one.
	Elsewhere string
	Footing   Footing
	// Parents are the facts that it was inferred from. It is as weak as the weakest.
	Parents []Fact
}

// From returns o.
func (o *Origin) From() *Origin { return o }

// A Declaration gives one symbol a shape, traits or qualities.
type Declaration struct {
	Origin
	Name string
	expr.Symbol
	Qualities lexicon.Quality
	// Anew is set if it cancels all that was said of the symbol before.
	Anew bool
	// Range holds the first and last value of an index, or of a family's index.
	Range [2]*expr.Expr
}

func (d *Declaration) String() string {
	return expr.UnicodeName(d.Name) + " is " + lexicon.Describe(d.Symbol)
}

func (d *Declaration) Directive() string {
	if d.Kind == expr.AnyKind && d.Traits == 0 {
		return "forget $" + d.Name + "$"
	}
	return "let $" + d.Name + "$ be " + lexicon.Adjectives(d.Symbol)
}

// A Value is one form that the note has given for a left side.
type Value struct {
	Origin
	Head *expr.Expr
	// Body is nil if it could not be read.
	Body *expr.Expr
	// Relation is Equal, UpToConstant or Proportional.
	Relation claim.Relation
	// Defines is the definition that it amounts to, if it is one.
	Defines *claim.Definition
	Status  Status
	// Anew is set if it replaces the earlier forms, where a restatement agrees with them.
	Anew bool
}

// A Status is how a value came about, which decides whether it reaches back to the formulas before it.
type Status uint8

const (
	// Introduced gives a meaning, perhaps to a symbol that was used before.
	Introduced Status = iota
	// Numbered is a number that nothing but its being a number marks as a special case.
	Numbered
	// Reached is a result. It reaches back over its sentence only.
	Reached
	// Onward is a solution or a variation, which says nothing of the formulas before it.
	Onward
)

func (v *Value) String() string { return expr.Unicode(v.Head) + " = " + expr.Unicode(v.Body) }

// Directive never repeats the value, since the copy would hide a slip in it.
func (v *Value) Directive() string {
	if head := claim.HeadOf(v.Head); head != nil {
		return "forget $" + head.Name + "$"
	}
	return "given"
}

// A Condition is an equation or inequality that the note takes as true.
type Condition struct {
	Origin
	claim.Hypothesis
	// Standing conditions were assumed; the others were met in passing.
	Standing bool
	names    []string
}

func (c *Condition) String() string {
	return claim.Problem{Left: c.Left, Right: c.Right, Relation: c.Relation}.String()
}

func (c *Condition) Directive() string { return "given" }

// A Law is a statement of how something is distributed.
type Law struct {
	Origin
	claim.Law
	// Key identifies what it is the law of, and Anew is set if it replaces earlier laws of that.
	Key  string
	Anew bool
}

func (l *Law) String() string {
	of := &expr.Expr{Op: expr.Prob, Name: cmp.Or(l.Name, "p"), Args: []*expr.Expr{expr.New(expr.Tuple, l.Of...), expr.New(expr.Tuple, l.Given...)}}
	return expr.Unicode(of) + " is " + expr.Unicode(l.Value)
}

func (l *Law) Directive() string { return "given" }

// A Moment is a stated mean, variance or covariance.
type Moment struct {
	Origin
	claim.Moment
}

func (m *Moment) String() string    { return expr.Unicode(m.Of) + " = " + expr.Unicode(m.Value) }
func (m *Moment) Directive() string { return "given" }

// A Group is a set of symbols that are independent of each other.
type Group struct {
	Origin
	Names []string
	// Uncorrelated is set if they are only that.
	Uncorrelated bool
}

func (g *Group) String() string    { return expr.UnicodeNames(g.Names) + " are independent" }
func (g *Group) Directive() string { return "let $" + strings.Join(g.Names, ", ") + "$ be independent" }

// A Sense is one way to take a piece of notation, or a whole formula.
type Sense struct {
	Origin
	Text, Settle string
	// Likeliest is set on a guess that is more often right than wrong.
	Likeliest bool
}

// Guess returns a sense that nothing in the note vouches for.
func Guess(text string) *Sense { return &Sense{Origin: Origin{Footing: Guessed}, Text: text} }

// Plain returns a sense that the formula or its sentence makes plain.
func Plain(text string) *Sense { return &Sense{Origin: Origin{Footing: Directed}, Text: text} }

func (s *Sense) String() string    { return s.Text }
func (s *Sense) Directive() string { return s.Settle }

// Unread is something that the note says of a symbol, and that was not understood. It may narrow the symbol's values.
type Unread struct {
	Origin
	Name string
	// Words are those left over, or "" if it is a formula that was not understood.
	Words string
}

func (u *Unread) String() string {
	if u.Words == "" {
		return "a formula says more of " + expr.UnicodeName(u.Name) + " than was understood"
	}
	return "the words “" + u.Words + "” say more of " + expr.UnicodeName(u.Name) + " than was understood"
}

func (u *Unread) Directive() string { return "let $" + u.Name + "$ be arbitrary" }
