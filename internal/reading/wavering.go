package reading

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/tex"
)

// waverings lists the signs that a formula differs on purpose from what it is read as. The first that applies is reported.
var waverings = []struct {
	reason  string
	applies func(*step) bool
}{
	{"the prior may be flat here", func(s *step) bool { return s.near(cue.FlatPrior) && s.left.expr().Has(expr.Prob) }},
	{"the sentence gives it a new value", func(s *step) bool { return s.role == role.Assignment }},
	{"a symbol may take two values only", func(s *step) bool {
		squares := func(e *expr.Expr) bool {
			return e.Op == expr.Pow && e.Args[0].Named() && e.Args[1].IsInt(2) && e.Args[0].Op != expr.Call && len(s.view.Definitions(e.Args[0].Name)) == 0
		}
		return s.near(cue.TwoValued) || s.near(cue.Indicator) && s.has(squares)
	}},
	{"one of the two parts is zero", func(s *step) bool { return s.section.Has(cue.Parts) && s.has(isSignedPart) }},
	{"the sentence drops a constant factor", func(s *step) bool {
		return s.topics.Has(cue.Rescaled) && s.relation() == claim.Equal && (s.left.expr().Op == expr.Deriv || s.chain.isOf(expr.Prob))
	}},
	{"the sentence drops terms or approximates", func(s *step) bool {
		return s.topics.Has(cue.Loose) && s.role != role.Step && !s.differentiatesKnown()
	}},
	{"∝ may drop both a term and a factor", func(s *step) bool {
		isLog := func(e *expr.Expr) bool { return e.Is(expr.Log) }
		return s.sign.Kind == tex.Proportional && s.left.expr().Op == expr.Add && s.left.expr().Any(isLog) && !s.right.expr().Any(isLog) && !s.right.expr().HasChance()
	}},
	{"the sentence announces a variation", func(s *step) bool { return s.topics.Has(cue.Variation|cue.Standing) && s.role == role.Restatement }},
	{"the sentence confines it to a case in words", func(s *step) bool {
		// The 1 of f′(1) gives the case itself.
		left := s.left.expr()
		return s.topics.Has(cue.Local) && s.role != role.Step && !(left.Has(expr.Call) && left.Has(expr.Num))
	}},
	{"it brings in a new parameter", func(s *step) bool { return slices.ContainsFunc(s.fresh, s.isParameter) }},
	{"the passage describes an iteration", func(s *step) bool { return s.near(cue.Update) && s.role != role.Step }},
	{"it may assign a new value", (*step).reassigns},
	{"the numbers may be in different units", func(s *step) bool {
		return s.topics.Has(cue.OtherUnit) && role.IsConstant(s.left.expr())
	}},
	{"the section works in another algebra", func(s *step) bool { return s.section.Has(cue.OtherAlgebra) }},
	{"the norm may be another one", func(s *step) bool {
		return s.section.Has(cue.OtherNorm) && s.has(func(e *expr.Expr) bool { return e.Is(expr.Norm) })
	}},
	{"the data may be centred", func(s *step) bool {
		isMean := func(e *expr.Expr) bool { return strings.HasPrefix(e.Name, `\bar{`) }
		return s.section.Has(cue.Centring) && s.left.expr().Any(isMean) && !s.right.expr().Any(isMean)
	}},
}

// wavering returns the reason of the first row of waverings that applies, or "".
func (s *step) wavering() string {
	for _, row := range waverings {
		if !s.claimed && row.applies(s) {
			return row.reason
		}
	}
	return ""
}

// near reports whether this sentence or the one before has a topic.
func (s *step) near(topic cue.Topic) bool { return (s.topics | s.lead).Has(topic) }

func (s *step) has(test func(*expr.Expr) bool) bool {
	return s.left.expr().Any(test) || s.right.expr().Any(test)
}

func isSignedPart(e *expr.Expr) bool {
	return strings.HasSuffix(e.Name, "^{+}") || strings.HasSuffix(e.Name, "^{-}")
}

func (c *chain) isOf(op expr.Op) bool {
	subject := c.subject.expr()
	return subject != nil && subject.Op == op
}

// isParameter reports whether a symbol that is new in a restatement stays free, and comes again, as a slip of the pen would not.
func (s *step) isParameter(name string) bool {
	return s.role == role.Restatement && s.mentions[name] > 1 && s.view.Later(name) == nil && s.withoutNamedConstant(s.right.expr(), true).Mentions(name)
}

// reassigns reports whether a lone equation has a symbol on the left that stands on the right too, as in a program.
func (s *step) reassigns() bool {
	left := s.left.expr()
	return s.previous == nil && s.chain.lastStep == s && s.mood != cue.Concluded && !s.compares() && left.Op == expr.Sym && s.right.expr().Mentions(left.Name)
}
