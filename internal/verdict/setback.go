package verdict

import (
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/judge"
)

// A setback is a quick judgement that a problem does not hold. Many worlds, and their edits, come to the same problem once typed.
// No pass is taken from a fingerprint, and neither is anything on which an accusation rests.
type setback struct {
	judge.Result
	// had is the budget that it was given.
	had, spent judge.Budget
}

type attempt struct {
	claim.Fingerprint
	thorough bool
}

// unlessSetBack judges p, or spends what an earlier setback on it did.
func (c *checker) unlessSetBack(budget *judge.Budget, p *claim.Problem, thorough bool, judgement func() judge.Result) judge.Result {
	if c.exact {
		return judgement()
	}
	key, had := attempt{p.Fingerprint(), thorough}, *budget
	if s, known := c.setbacks[key]; known && (s.spent < min(s.had, had) || s.spent >= s.had && had <= s.had) {
		*budget -= min(s.spent, had)
		return s.Result
	}
	result := judgement()
	if result.Outcome != judge.Holds {
		c.setbacks[key] = &setback{result, had, had - *budget}
	}
	return result
}

func (c *checker) isPlausible(p claim.Problem) bool {
	return c.unlessSetBack(&c.budget, &p, false, func() (r judge.Result) {
		if c.memory.Plausible(&c.budget, p) {
			r.Outcome = judge.Holds
		}
		return r
	}).Outcome == judge.Holds
}

func (c *checker) screen(budget *judge.Budget, p claim.Problem) judge.Result {
	return c.unlessSetBack(budget, &p, true, func() judge.Result { return c.memory.Screen(budget, p) })
}
