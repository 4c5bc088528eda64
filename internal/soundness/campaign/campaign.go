// Package campaign holds what the soundness campaigns share: claims that come with a false twin, and the verdicts on them.
package campaign

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mathvet/mathvet/check"
)

// A Generator makes a claim that is true but for the slip at one of its turns.
type Generator struct {
	*rand.Rand
	turn, slip int
}

// Pick returns one of some choices, all of which are right.
func Pick[T any](g *Generator, from ...T) T { return from[g.IntN(len(from))] }

// Either is a turn, at which a claim may go wrong in some ways.
func Either[T any](g *Generator, right T, wrong ...T) T {
	other := Pick(g, wrong...)
	if g.turn++; g.turn == g.slip {
		return other
	}
	return right
}

// A Claim has an oracle of its own.
type Claim interface {
	// Note returns a note whose last line states the claim.
	Note() string
	// Gap returns the most by which the claim fails on some random values.
	Gap(*rand.Rand) float64
}

// Numbered returns the note of one claim of a mechanism.
// Even claims are true, with a gap below holds, and odd ones false, with a gap above fails.
func Numbered[C Claim](t *testing.T, mechanism func(*Generator) C, number int, holds, fails float64) string {
	random := rand.New(rand.NewPCG(uint64(number), 0))
	for {
		seed := random.Uint64()
		g := &Generator{Rand: rand.New(rand.NewPCG(seed, 0))}
		c := mechanism(g)
		if !(c.Gap(random) < holds) {
			t.Fatalf("claim %d: a law of the generator is wrong:\n%s", number, c.Note())
		}
		if number%2 == 0 {
			return c.Note()
		}
		c = mechanism(&Generator{Rand: rand.New(rand.NewPCG(seed, 0)), slip: 1 + random.IntN(g.turn)})
		if c.Gap(random) > fails {
			return c.Note()
		}
	}
}

// Steps checks a note, and returns the steps before the claim on its last line, and that claim.
func Steps(t *testing.T, note string) (earlier []check.Step, last check.Step) {
	report, err := check.Markdown(t.Context(), note, check.Options{})
	if err != nil {
		t.Fatalf("%v:\n%s", err, note)
	}
	steps := report.Files[0].Steps
	if len(steps) == 0 || steps[len(steps)-1].Line != strings.Count(note, "\n") {
		t.Fatalf("the claim was dropped:\n%s", note)
	}
	return steps[:len(steps)-1], steps[len(steps)-1]
}
