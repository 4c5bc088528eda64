// Package soundness tests verdicts against an exact evaluator that shares no code with the checker.
//
// The short campaign runs with the other tests. For a long one:
//
//	go test ./internal/soundness -run Campaign -v -timeout 0 -claims 100000
package soundness

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mathvet/mathvet/check"
	"github.com/mathvet/mathvet/internal/soundness/campaign"
)

var (
	claims = flag.Int("claims", 300, "the number of claims in the campaign")
	first  = flag.Int("first", 0, "the number of the first claim, which is its seed")
	show   = flag.String("show", "", `log the claims with these outcomes, such as "false tested,true doubtful"`)
)

// numbered returns one claim of the campaign. Even claims are true, and odd ones false.
func numbered(t *testing.T, number int) equation {
	random := rand.New(rand.NewPCG(uint64(number), 0))
	for {
		g := generator{choose: random.IntN}
		c := g.truth()
		if number%2 == 1 {
			c = g.slip(c)
		}
		switch equal, defined := compare(c, random.Uint64()); {
		case !defined || c.left.String() == c.right.String():
		case equal == (number%2 == 0):
			return c
		case !equal:
			t.Fatalf("claim %d: a law of the generator is wrong:\n%s", number, c.note())
		}
	}
}

// blamedEarlier stands for a refutation that is put down to a definition, since one edit there repairs the claim too.
const blamedEarlier check.Verdict = "blamed earlier"

// stepOf returns the checker's verdict on the last line of a note.
func stepOf(t *testing.T, note string) check.Step {
	earlier, last := campaign.Steps(t, note)
	for _, step := range earlier {
		if step.Verdict == check.Refuted {
			step.Verdict = blamedEarlier
			return step
		}
	}
	return last
}

func TestCampaign(t *testing.T) {
	counts := map[string]int{}
	for number := *first; number < *first+*claims; number++ {
		note := numbered(t, number).note()
		step := stepOf(t, note)
		outcome := []string{"true ", "false "}[number%2] + string(step.Verdict)
		counts[outcome]++
		switch {
		case outcome == "false proved" || outcome == "true refuted" || outcome == "true blamed earlier" || strings.Contains(step.Reason, "mathvet bug"):
			t.Errorf("claim %d, %s: %s\n%s", number, outcome, step.Reason, note)
		case strings.Contains(*show, outcome):
			t.Logf("claim %d, %s: %s\n%s", number, outcome, step.Reason, note)
		}
	}
	share := func(outcome string) float64 { return 200 * float64(counts[outcome]) / float64(*claims) }
	for _, truth := range []string{"true ", "false "} {
		for _, v := range []check.Verdict{check.Proved, check.Tested, check.Given, check.Unchecked, check.Doubtful, check.Refuted, blamedEarlier} {
			outcome := truth + string(v)
			t.Logf("%-20s %6d %6.2f%%", outcome, counts[outcome], share(outcome))
		}
	}
	// A checker that decided nothing would be sound too.
	if *claims >= 100 && (share("true proved") < 75 || share("false refuted") < 75) {
		t.Error("fewer than three quarters of the true claims were proved, or of the false ones refuted")
	}
}
