package judge

import (
	"cmp"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/numeric"
)

// A wrong constant shows only near the cases of equality, which random instances miss.
// So an inequality that passes them is followed downhill from those on which it came closest to failing.
const (
	descents     = 2
	descentSteps = 45
	// sharp is the slack below which an inequality counts as attained.
	sharp = 0.002
)

// descend returns a confirmed failure if it finds one, and otherwise the observation with the least slack.
func (t *tester) descend(passed []observation) observation {
	slices.SortStableFunc(passed, func(a, b observation) int { return cmp.Compare(a.slack, b.slack) })
	least := passed[0]
	for i, o := range passed[:min(len(passed), descents)] {
		for step := 0; step < descentSteps && *t.budget > 0; step++ {
			d, ok := o.instance.Neighbour(i*descentSteps + step)
			if !ok {
				break
			}
			next := t.observe(d, false)
			if next.answer == numeric.No {
				if next = t.observe(d, true); next.answer == numeric.No {
					return next
				}
			} else if next.answer == numeric.Yes && next.slack < o.slack {
				o = next
			}
		}
		if o.slack < least.slack {
			least = o
		}
	}
	return least
}

// slackAt measures an inequality on what its sides do not share, since a large common term would hide the rest.
func (t *tester) slackAt(p point) float64 {
	if t.Relation != claim.Less && t.Relation != claim.LessEq {
		return 1
	}
	if t.unshared == nil {
		left, right := termsOf(t.Left), termsOf(t.Right)
		left = slices.DeleteFunc(left, func(term *expr.Expr) bool {
			i := slices.IndexFunc(right, func(other *expr.Expr) bool { return expr.Equal(term, other) })
			if i >= 0 {
				right = slices.Delete(right, i, i+1)
			}
			return i >= 0
		})
		t.unshared = []*expr.Expr{t.Left, t.Right}
		if len(left) > 0 && len(right) > 0 && len(left) < len(termsOf(t.Left)) {
			t.unshared = []*expr.Expr{expr.Plus(left...), expr.Plus(right...)}
		}
	}
	if t.unshared[0] == t.Left {
		return numeric.Slack(p.left, p.right)
	}
	return numeric.Slack(p.Eval(t.unshared[0]), p.Eval(t.unshared[1]))
}

func termsOf(e *expr.Expr) []*expr.Expr {
	if e.Op == expr.Add {
		return slices.Clone(e.Args)
	}
	return []*expr.Expr{e}
}
