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
	descentSteps = 45
	// attained is the slack that counts as none.
	attained = 1e-6
)

// descend sorts the observations by their slack, and returns a confirmed failure if it finds one.
func (t *tester) descend(passed []observation) (observation, bool) {
	slices.SortStableFunc(passed, func(a, b observation) int { return cmp.Compare(a.slack, b.slack) })
	// One start is the closest, and the other the closest that does not attain it.
	starts := passed[:1:1]
	if i := slices.IndexFunc(passed[1:], func(o observation) bool { return o.slack >= attained }); i >= 0 {
		starts = append(starts, passed[1+i])
	}
	for i, o := range starts {
		for step := 0; step < descentSteps && *t.budget > 0; step++ {
			d, ok := o.instance.Neighbour(i*descentSteps + step)
			if !ok {
				break
			}
			next := t.observe(d, false)
			if next.answer == numeric.No {
				if next = t.observe(d, true); next.answer == numeric.No {
					return next, true
				}
			} else if next.answer == numeric.Yes && next.slack < o.slack {
				o = next
			}
		}
	}
	return observation{}, false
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
