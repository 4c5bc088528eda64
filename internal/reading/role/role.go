// Package role decides what each relation does in its note: define, suppose or claim.
package role

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// A Role is what a relation does.
type Role uint8

const (
	// Remark says nothing that a later step can use.
	Remark Role = iota
	// Declaration types or bounds symbols, or gives an index its range.
	Declaration
	// Definition gives its left side a meaning, and Naming its right side.
	Definition
	Naming
	// Assignment gives a symbol a special value, which opens a case.
	Assignment
	// Condition is assumed.
	Condition
	// Passage sends a symbol to a limit.
	Passage
	// Restatement gives another form for a left side that has one.
	Restatement
	// Equation stands alone. It may be an identity, a consequence or a condition.
	Equation
	// Step is a link of a chain.
	Step
	// Comparison is an inequality, a limit or an approximation that the note puts forward.
	Comparison
)

// A Link is one relation, with what the rules need to know of its surroundings.
type Link struct {
	// Left and Right are nil if they could not be read.
	Left, Right *expr.Expr
	Sign        tex.SignKind
	// Inner is set unless Left opens its chain.
	Inner  bool
	Mood   lexicon.Mood
	Topics lexicon.Topic
	// LeftIs and RightIs describe the sides.
	LeftIs, RightIs Side
	// Claimed is set if a directive says that this is a claim.
	Claimed bool
}

// A Side is what is known of one side of a link.
type Side struct {
	// Names is set if the side is a symbol or a call of symbols, perhaps squared, inverted or under a log.
	Names bool
	// Valued is set if the note has given a form for it, or defined its name.
	Valued bool
	// Used is set if its name stands in an earlier formula.
	Used bool
	// Circular is set if the other side depends on its name.
	Circular bool
}

func (s Side) open() bool { return s.Names && !s.Valued && !s.Circular }

// rules is tried in order; the first that applies gives the role.
var rules = []struct {
	name    string
	role    Role
	applies func(Link) bool
}{
	{"disclaimed", Remark, func(l Link) bool { return l.Mood == lexicon.Disclaimed && !l.Claimed }},
	{"assumed order of matrices", Condition, func(l Link) bool { return l.ordersMatrices() && !l.Claimed && l.Mood.Assumes() }},
	{"order of matrices", Comparison, Link.ordersMatrices},
	{"membership or other relation", Declaration, func(l Link) bool {
		return l.is(tex.In, tex.Succeeds, tex.SucceedsEq, tex.Independent)
	}},
	{"assignment arrow or unknown relation", Remark, func(l Link) bool { return l.is(tex.Assigns, tex.Precedes, tex.PrecedesEq, tex.OtherSign) }},
	{"a map between spaces", Remark, func(l Link) bool { return l.is(tex.Tends) && (hasSpace(l.Left) || hasSpace(l.Right)) }},
	{"list or range", Declaration, func(l Link) bool { return l.is(tex.Equals) && l.Right.IsList() }},
	{"limit of a free symbol", Passage, func(l Link) bool {
		return l.is(tex.Tends) && !l.Inner && l.LeftIs.open() && l.Right != nil
	}},
	{"bound on a free symbol", Declaration, func(l Link) bool { return l.compares() && !l.Claimed && l.bounds() }},
	{"assumed inequality", Condition, func(l Link) bool {
		return l.compares() && !l.Claimed && (l.Mood.Assumes() || l.Mood == lexicon.Explained && !l.Inner)
	}},
	{"inequality, limit or approximation", Comparison, func(l Link) bool { return l.compares() || l.is(tex.Tends, tex.Approx) }},
	{"claim by directive", Restatement, func(l Link) bool { return l.Claimed && !l.Inner }},
	{"name after the sign", Naming, func(l Link) bool {
		return l.is(tex.DefinedAs) || l.RightIs.open() && !l.RightIs.Used && l.Right.Op != expr.Prob && (l.Inner || !l.LeftIs.Names) && !l.is(tex.Proportional) && l.Mood != lexicon.Required
	}},
	{"definition sign", Definition, func(l Link) bool { return l.is(tex.Defines) && (!l.Inner || l.LeftIs.Names) }},
	{"update", Remark, func(l Link) bool {
		return !l.Inner && l.LeftIs.Names && l.LeftIs.Circular && l.Topics.Has(lexicon.Update)
	}},
	{"special value", Assignment, func(l Link) bool {
		special := l.Mood == lexicon.Supposed || l.Mood == lexicon.Chosen && l.LeftIs.Used || !l.LeftIs.Valued && l.Right.IsConstant() && l.Mood != lexicon.Defined
		return l.is(tex.Equals) && l.LeftIs.Names && !l.LeftIs.Circular && special && (!l.Inner || !l.LeftIs.Valued) &&
			!l.Left.Has(expr.Prob) && (l.Left.Op != expr.Call || !l.LeftIs.Valued)
	}},
	{"new name on the left", Definition, func(l Link) bool { return l.LeftIs.open() && (!l.Inner || l.Left.Op != expr.Prob) }},
	{"defined anew", Definition, func(l Link) bool {
		return !l.Inner && l.LeftIs.Names && !l.LeftIs.Circular && (l.Mood == lexicon.Chosen || l.Mood == lexicon.Supposed || l.Mood == lexicon.Defined)
	}},
	{"link of a chain", Step, func(l Link) bool { return l.Inner }},
	{"assumed equation", Condition, func(l Link) bool {
		return l.Mood.Assumes() && (l.Left == nil || !l.Left.Has(expr.Deriv) || l.Right.IsConstant())
	}},
	{"same left side again", Restatement, func(l Link) bool { return l.LeftIs.Valued && !l.Left.IsConstant() && !l.LeftIs.Circular }},
	{"equation", Equation, func(Link) bool { return true }},
}

// Of returns the role of l and the name of the rule that gave it.
func Of(l Link) (Role, string) {
	for _, r := range rules {
		if r.applies(l) {
			return r.role, r.name
		}
	}
	panic("the last rule applies to every link")
}

func (l Link) is(signs ...tex.SignKind) bool { return slices.Contains(signs, l.Sign) }

func (l Link) compares() bool {
	return l.is(tex.Less, tex.LessEq, tex.Greater, tex.GreaterEq, tex.NotEqual)
}

// hasSpace reports whether e, which may be nil, has ℝⁿ or another letter in that typeface.
func hasSpace(e *expr.Expr) bool {
	return e != nil && e.Any(func(n *expr.Expr) bool {
		return n.Op == expr.Space || n.Op == expr.Sym && symbol.Of(n.Name).IsBlackboard()
	})
}

// ordersMatrices reports whether ≺ or ≻ says more than that a symbol is definite.
func (l Link) ordersMatrices() bool {
	if !l.is(tex.Precedes, tex.PrecedesEq, tex.Succeeds, tex.SucceedsEq) || l.Left == nil || l.Right == nil {
		return false
	}
	return !l.Right.IsZero() || len(expr.Names(l.Left)) == 0
}

// bounds reports whether each side is a free symbol, a list of them, or a constant: 0 < λ, n > p, a, b > 0.
func (l Link) bounds() bool {
	plain := func(e *expr.Expr, is Side) bool { return e.IsConstant() || len(expr.Names(e)) > 0 && !is.Valued }
	if len(expr.Names(l.Left)) > 1 || len(expr.Names(l.Right)) > 1 {
		return true
	}
	return plain(l.Left, l.LeftIs) && plain(l.Right, l.RightIs) && !(l.Left.IsConstant() && l.Right.IsConstant())
}
