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

func (c claim) note() string {
	return c.words + "\n$$" + c.left.tex + " " + cmp.Or(c.sign, "=") + " " + c.right.tex + ".$$\n"
}

// gap returns the most by which the claim fails on some models.
func (c claim) gap(random *rand.Rand) (worst float64) {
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

// A generator makes a claim that is true but for the slip at one of its turns.
type generator struct {
	*rand.Rand
	turn, slip int
}

func pick[T any](g *generator, from ...T) T { return from[g.IntN(len(from))] }

// either is a turn, at which a claim may go wrong in some ways.
func either[T any](g *generator, right T, wrong ...T) T {
	other := pick(g, wrong...)
	if g.turn++; g.turn == g.slip {
		return other
	}
	return right
}

// numbered returns one claim of a mechanism. Even claims are true, and odd ones false.
func numbered(t *testing.T, mechanism func(*generator) claim, number int) claim {
	random := rand.New(rand.NewPCG(uint64(number), 0))
	for {
		seed := random.Uint64()
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
		c := mechanism(g)
		if !(c.gap(random) < 1e-7) {
			t.Fatalf("claim %d: a law of the generator is wrong:\n%s", number, c.note())
		}
		if number%2 == 0 {
			return c
		}
		c = mechanism(&generator{Rand: rand.New(rand.NewPCG(seed, 0)), slip: 1 + random.IntN(g.turn)})
		if c.gap(random) > 1e-4 {
			return c
		}
	}
}

func TestCampaign(t *testing.T) {
	for _, m := range []struct {
		name     string
		generate func(*generator) claim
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
				note := numbered(t, m.generate, number).note()
				step := lastStep(t, note)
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

func lastStep(t *testing.T, note string) check.Step {
	report, err := check.Markdown(t.Context(), note, check.Options{})
	if err != nil {
		t.Fatalf("%v:\n%s", err, note)
	}
	steps := report.Files[0].Steps
	if len(steps) == 0 || steps[len(steps)-1].Line != strings.Count(note, "\n") {
		t.Fatalf("the claim was dropped:\n%s", note)
	}
	return steps[len(steps)-1]
}
