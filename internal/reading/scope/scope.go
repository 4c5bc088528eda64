// Package scope keeps what a note has said, and tells what is in force at each place.
//
// Facts are only ever added, each with its place. A View of one place answers the same
// however much is read afterwards, but for the questions that look ahead by design.
package scope

import (
	"slices"
	"sort"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/source"
)

// memory is how many facts about one name a view looks back over, which keeps long notes linear.
const memory = 24

// A Place is a moment in the reading of a note.
type Place struct {
	// Time counts statements and links. The other counters tell how near two places are.
	Time, Sentence, Paragraph, Section, Chapter int
	// Task is the paragraph that opened the present exercise, or 0.
	Task int
	// Footing says how long what is supposed here can be trusted to hold.
	Footing Footing
	Case    *Case
}

// A Footing is how surely a supposition reaches the formulas after it.
type Footing uint8

const (
	// Passing is sure for its paragraph, since prose can drop a supposition in any words.
	Passing Footing = iota
	// Firm is sure for as long as it is in force: a theorem, a list item or a directive states it.
	Firm
	// Hedged is never sure.
	Hedged
)

// A Case is a passage with suppositions of its own. The nil Case is the general one.
type Case struct {
	// Within holds the cases whose facts this one shares: the one around it, and any that it reopens.
	Within []*Case
}

// Includes reports whether the facts of other hold in c.
func (c *Case) Includes(other *Case) bool {
	return other == nil || c == other || c != nil && slices.ContainsFunc(c.Within, func(w *Case) bool { return w.Includes(other) })
}

// A Declaration says something of one symbol.
type Declaration struct {
	Place
	expr.Symbol
	Qualities cue.Quality
	// Anew is set if it cancels all that was said of the symbol before.
	Anew bool
	// Range holds the first and last value of an index, or of a family's index.
	Range [2]*expr.Expr
}

// A Value is one form that the note has given for a left side.
type Value struct {
	Place
	Head *expr.Expr
	// Body is nil if it could not be read.
	Body *expr.Expr
	// Relation is Equal, UpToConstant or Proportional, the last two in Wrt.
	Relation claim.Relation
	Wrt      []string
	Span     source.Span
	// Defines is the definition that it amounts to, if it is one.
	Defines *claim.Definition
	// Passing is set on a number that nothing but its being a number marks as a special case.
	Passing bool
	// Onward is set on a solution or a variation, which says nothing of the formulas before it.
	Onward bool
	// Anew is set if it replaces the earlier forms, where a restatement agrees with them.
	Anew bool
}

// A Condition is an equation or inequality that the note takes as true.
type Condition struct {
	Place
	claim.Hypothesis
	// Standing conditions were assumed; the others were met in passing.
	Standing bool
	names    []string
}

// A Law is a statement of how something is distributed.
type Law struct {
	Place
	claim.Law
	// Key identifies what it is the law of, and Anew is set if it replaces earlier laws of that.
	Key  string
	Anew bool
}

// A Moment is a stated mean, variance or covariance.
type Moment struct {
	Place
	claim.Moment
}

// A Group is a set of symbols that are independent of each other.
type Group struct {
	Place
	Names []string
	// Uncorrelated is set if they are only that.
	Uncorrelated bool
}

// A Timeline holds the facts of one note in the order in which they were read.
type Timeline struct {
	declarations map[string][]*Declaration
	forms        map[string][]*Value // by Key of the head
	definitions  map[string][]*Value // by name
	conditions   map[string][]*Condition
	results      []*Value // forms whose head is more than a name
	functions    []*Value
	equations    []*Condition
	laws         []*Law
	moments      []*Moment
	groups       []*Group
}

// New returns an empty timeline.
func New() *Timeline {
	return &Timeline{
		declarations: map[string][]*Declaration{},
		forms:        map[string][]*Value{},
		definitions:  map[string][]*Value{},
		conditions:   map[string][]*Condition{},
	}
}

// Declare records a declaration of name.
func (t *Timeline) Declare(name string, d Declaration) {
	t.declarations[name] = append(t.declarations[name], &d)
}

// Give records a value.
func (t *Timeline) Give(v *Value) {
	key := Key(v.Head)
	t.forms[key] = append(t.forms[key], v)
	if v.Defines != nil {
		name := v.Defines.Head.Name
		t.definitions[name] = append(t.definitions[name], v)
		if v.Head.Op == expr.Call {
			t.functions = append(t.functions, v)
		}
	} else if v.Body != nil && v.Head.Op != expr.Sym {
		t.results = append(t.results, v)
	}
}

// Suppose records a condition.
func (t *Timeline) Suppose(c Condition) {
	c.names = expr.Free(c.Left, c.Right)
	for _, name := range c.names {
		t.conditions[name] = append(t.conditions[name], &c)
	}
	if c.Relation == claim.Equal {
		t.equations = append(t.equations, &c)
	}
}

// Distribute records a law.
func (t *Timeline) Distribute(l Law) { t.laws = append(t.laws, &l) }

// Expect records a moment.
func (t *Timeline) Expect(m Moment) { t.moments = append(t.moments, &m) }

// Separate records a group of independent symbols.
func (t *Timeline) Separate(g Group) { t.groups = append(t.groups, &g) }

// Key identifies a left side. A density and its logarithm share one, as do p, π and a law given with ~.
func Key(head *expr.Expr) string {
	if head.Is(expr.Log) && (head.Args[0].Op == expr.Prob || head.Args[0].Op == expr.Call) {
		head = head.Args[0]
	}
	if head.Op == expr.Prob && head.Name == `\pi` {
		return "(prob p " + head.Args[0].String() + " " + head.Args[1].String() + ")"
	}
	return head.String()
}

type placed interface{ place() Place }

func (p Place) place() Place { return p }

// split returns the last facts before time, at most limit, and those from time on.
func split[F placed](facts []F, time, limit int) (before, after []F) {
	i := sort.Search(len(facts), func(i int) bool { return facts[i].place().Time >= time })
	return facts[max(0, i-limit):i], facts[i:]
}
