package step

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/tex"
)

const (
	// maxForms is how many earlier forms of its left side a step is compared with.
	maxForms = 6
	// Nearby is how many sentences back an equation may stand and still be the one that a step follows from.
	Nearby = 3
)

var markup = strings.NewReplacer(`\text`, "", `\mathrm`, "", "{", "", "}", "", " ", "")

// dropsConstant reports whether a c or the like stands over a sign.
func dropsConstant(sign tex.Sign) bool {
	note := strings.ToLower(sign.Note)
	return strings.Contains(note, "const") || slices.Contains([]string{"c", "+c", "+"}, markup.Replace(note))
}

// Latest picks the definitions in force, and leaves the subject of the chain to the past.
func (s *Step) Latest() fact.Definer { return s.View.Latest(s.SubjectName()) }

// SubjectName returns the name that its chain would define, or "".
func (s *Step) SubjectName() string {
	if head := claim.HeadOf(s.Chain.Subject.Expr()); head != nil {
		return head.Name
	}
	return ""
}

// EarlierForms returns the forms given for left before this chain began, newest first.
func (s *Step) EarlierForms(left *expr.Expr) []*fact.Value {
	if s.Previous != nil && claim.HeadOf(left) == nil && !left.HasChance() {
		return nil
	}
	forms := slices.DeleteFunc(s.View.Forms(left), func(v *fact.Value) bool {
		relaid := left.Has(expr.Deriv) && s.LayoutSection > v.Section+1
		return v.Body == nil || v.Time > s.Chain.Began || relaid || s.isOutdated(v) || s.Role == role.Equation && left.Op == expr.Sym
	})
	return forms[:min(len(forms), maxForms)]
}

// isOutdated reports whether v gives a probability or a moment of a variable that may since have become another.
// Notes go through many distributions, and call the variable X each time.
func (s *Step) isOutdated(v *fact.Value) bool {
	if !v.Head.IsChance() || v.Paragraph == s.View.Paragraph {
		return false
	}
	redrawn := slices.ContainsFunc(s.View.Laws(), func(l *fact.Law) bool {
		return l.Anew && l.Time > v.Time && l.Key != fact.Key(v.Head) && slices.ContainsFunc(expr.Free(l.Of...), v.Head.Mentions)
	})
	of := v.Head.Args[0]
	lone := v.Head.Op != expr.Prob && v.Head.Op != expr.Divergence && of.Op == expr.Sym && len(s.View.Definitions(of.Name)) == 0
	return redrawn || lone && s.Mood != lexicon.Concluded
}

// Antecedents returns the equations just before, which it may follow from.
func (s *Step) Antecedents() []*fact.Condition {
	var found []*fact.Condition
	for _, c := range s.View.Equations() {
		if c.Sentence < s.View.Sentence-Nearby || len(found) == 2 {
			break
		}
		if c.Time <= s.Chain.Began && !c.Left.HasChance() && !(c.Left.Has(expr.Deriv) && !c.Right.IsConstant()) {
			found = append(found, c)
		}
	}
	return found
}

// Unfolded returns left = right with the definitions in force.
func (s *Step) Unfolded(left, right *expr.Expr) claim.Problem {
	return s.View.Gather(claim.Problem{Left: left, Right: right}, fact.Choice{Define: s.View.Latest(""), Without: fact.Key(left)}).Problem
}

// BringsNewSymbols reports whether a restatement has a free symbol that no earlier form depends on.
func (s *Step) BringsNewSymbols() bool {
	left, right := s.Left.Expr(), s.Right.Expr()
	if right == nil {
		return false
	}
	earlier := []*expr.Expr{left}
	for _, v := range s.View.Forms(left) {
		if v.Body != nil {
			earlier = append(earlier, v.Body)
		}
		// The constraints of an optimum are a part of it.
		if v.Body != nil && v.Body.IsOptimum() {
			for _, c := range s.View.Conditions(v.Body.Var.Name) {
				earlier = append(earlier, c.Left, c.Right)
			}
		}
	}
	if slices.ContainsFunc(earlier[1:], (*expr.Expr).HasChance) {
		return false
	}
	return !expr.Within(s.Unfolded(right, right).Free(), expr.Free(s.Unfolded(expr.New(expr.Tuple, earlier...), left).Parts()...))
}
