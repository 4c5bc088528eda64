// Package chance tests verdicts on probabilities against sums over explicit tables, which share no code with the checker.
//
// The short campaign runs with the other tests. For a long one:
//
//	go test ./internal/soundness/chance -v -timeout 0 -claims 2000
package chance

import (
	"cmp"
	"flag"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mathvet/mathvet/check"
	"github.com/mathvet/mathvet/internal/soundness/campaign"
)

var (
	claims = flag.Int("claims", 24, "the number of claims for each mechanism")
	show   = flag.String("show", "", `log the claims with these outcomes, such as "true unchecked,false doubtful"`)
)

// A claim is a note that ends in a relation, with the models that its words allow.
type claim struct {
	words       string
	left, right formula
	// sign is "=" if empty.
	sign  string
	model func(*rand.Rand) *model
}

func (c claim) Note() string {
	return c.words + "\n$$" + c.left.tex + " " + cmp.Or(c.sign, "=") + " " + c.right.tex + ".$$\n"
}

// Gap returns the most by which the claim fails on some models.
func (c claim) Gap(random *rand.Rand) (worst float64) {
	for range 12 {
		m := c.model(random)
		gap := c.left.value(m) - c.right.value(m)
		if c.sign != `\le` {
			gap = math.Abs(gap)
		}
		worst = max(worst, gap)
	}
	return worst
}

func TestCampaign(t *testing.T) {
	for _, m := range []struct {
		name     string
		generate func(*campaign.Generator) claim
		// flagged is the least percentage of the false claims that must be. Most slips in a chain have an excuse.
		flagged int
	}{
		{"densities", densities, 40}, {"means", means, 25}, {"information", information, 40}, {"events", events, 25},
		{"moments", moments, 50}, {"samples", samples, 50}, {"chains", chains, 0}, {"families", families, 50},
	} {
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			counts := map[string]int{}
			for number := range *claims {
				note := campaign.Numbered(t, m.generate, number, 1e-7, 1e-4)
				_, step := campaign.Steps(t, note)
				if step.Verdict == check.Proved {
					step.Verdict = check.Tested
				}
				outcome := []string{"true ", "false "}[number%2] + string(step.Verdict)
				counts[outcome]++
				if outcome == "false tested" || outcome == "true refuted" || outcome == "true doubtful" || strings.Contains(step.Reason, "mathvet bug") {
					t.Errorf("claim %d, %s: %s\n%s", number, outcome, step.Reason, note)
				} else if strings.Contains(*show, outcome) {
					t.Logf("claim %d, %s: %s\n%s", number, outcome, step.Reason, note)
				}
			}
			t.Log(counts)
			// A checker that decided nothing would be sound too.
			if half := *claims / 2; counts["true tested"] < half*3/4 || counts["false refuted"]+counts["false doubtful"] < half*m.flagged/100 {
				t.Error("fewer than three quarters of the true claims were verified, or too few of the false ones flagged")
			}
		})
	}
}
