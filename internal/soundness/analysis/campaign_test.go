// Package analysis tests verdicts on derivatives, optima, inequalities and series against oracles that share no code with the checker.
//
// The short campaign runs with the other tests. For a long one:
//
//	go test ./internal/soundness/analysis -v -timeout 0 -claims 10000
package analysis

import (
	"flag"
	"math/cmplx"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mathvet/mathvet/check"
	"github.com/mathvet/mathvet/internal/soundness/campaign"
)

var (
	claims = flag.Int("claims", 24, "the number of claims for each mechanism")
	first  = flag.Int("first", 0, "the number of the first claim, which is its seed")
	show   = flag.String("show", "", `log the claims with these outcomes, such as "true unchecked,false doubtful"`)
)

// A claim is a relation after some words.
type claim struct {
	words, relation string
	// points is how many its oracle needs, and gap by how much it fails at one.
	points int
	gap    func(point) float64
}

func equal(words string, left, right formula) claim {
	return claim{words, left.tex + " = " + right.tex, 8, func(p point) float64 {
		return cmplx.Abs(left.at(p)-right.at(p)) / (1 + cmplx.Abs(right.at(p)))
	}}
}

func (c claim) Note() string { return c.words + " Hence\n$$" + c.relation + ".$$\n" }

var scalars = strings.Fields("a b x v1 v2 w1 w2 d1 d2 A11 A12 A21 A22")

// Gap returns the most by which c fails at some points. They have c positive, which every claim allows.
func (c claim) Gap(random *rand.Rand) (worst float64) {
	p := point{}
	for range c.points {
		for _, name := range scalars {
			p[name] = complex(4*random.Float64()-2, 0)
		}
		p["c"], p["n"] = complex(0.25+2*random.Float64(), 0), complex(float64(4+random.IntN(4)), 0)
		worst = max(worst, c.gap(p))
	}
	return worst
}

func TestCampaign(t *testing.T) {
	for _, m := range []struct {
		name     string
		generate func(*campaign.Generator) claim
	}{{"derivatives", derivatives}, {"gradients", gradients}, {"optima", optima}, {"inequalities", inequalities}, {"sums", sums}, {"series", series}} {
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			counts := map[string]int{}
			for number := *first; number < *first+*claims; number++ {
				note := campaign.Numbered(t, m.generate, number, 1e-5, 1e-3)
				step := lastStep(t, note)
				outcome := []string{"true ", "false "}[number%2] + string(step.Verdict)
				counts[outcome]++
				switch {
				case strings.Contains("false proved, false tested, true refuted, true doubtful", outcome) || strings.Contains(step.Reason, "mathvet bug"):
					t.Errorf("claim %d, %s: %s\n%s", number, outcome, step.Reason, note)
				case strings.Contains(*show, outcome):
					t.Logf("claim %d, %s: %s\n%s", number, outcome, step.Reason, note)
				}
			}
			t.Log(counts)
			// A checker that decided nothing would be sound too.
			if half := *claims / 2; counts["true proved"]+counts["true tested"] < half*3/4 || counts["false refuted"]+counts["false doubtful"] < half/2 {
				t.Error("fewer than three quarters of the true claims were verified, or fewer than half of the false ones flagged")
			}
		})
	}
}

// lastStep returns the verdict on the last line of a note, or on a definition that is blamed for its failure.
func lastStep(t *testing.T, note string) check.Step {
	earlier, last := campaign.Steps(t, note)
	for _, step := range earlier {
		if step.Verdict == check.Refuted || step.Verdict == check.Doubtful {
			return step
		}
	}
	return last
}
