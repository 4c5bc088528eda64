package verdict

import (
	"flag"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// TestMain seeds rapid, unless the command line does.
func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.checks", "150")
	flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// smallNotes returns each test note, its false twins, and the pitfalls.
func smallNotes(t *testing.T) (notes []string) {
	for _, path := range glob(t, "testdata/notes/*.md") {
		for _, n := range testNotes(t, path) {
			for _, w := range append([]want{{}}, n.twins...) {
				notes = append(notes, strings.TrimSpace(n.with(w))+"\n")
			}
		}
	}
	for _, path := range glob(t, "testdata/pitfalls/*/*.md") {
		notes = append(notes, readFile(t, path))
	}
	return notes
}

// A change puts text into a note at an offset.
type change struct {
	at   int
	text string
}

// holdsUnder requires that no change that draw makes gives a step of the note a proof, a refutation or a fix that it lacked.
func holdsUnder(t *testing.T, draw func(t *rapid.T, note string, all []string) change) {
	all := smallNotes(t)
	rapid.Check(t, func(r *rapid.T) {
		text := rapid.SampledFrom(all).Draw(r, "note")
		c := draw(r, text, all)
		changed := text[:c.at] + c.text + text[c.at:]
		before := outcomes(t, "note.md", text)
		for _, now := range outcomes(t, "note.md", changed) {
			start := now.Span.Start
			if start >= c.at {
				if start -= len(c.text); start < c.at {
					continue
				}
			}
			i := slices.IndexFunc(before, func(o outcome) bool { return o.Span.Start == start })
			if i < 0 {
				continue
			}
			// One slip may be put down to either of two formulas on its line.
			wasRefuted := slices.ContainsFunc(before, func(o outcome) bool { return o.line == before[i].line && o.is(Refuted) })
			if now.is(Proved) && !before[i].is(Proved) || now.is(Refuted) && !wasRefuted || now.hasFix() && !before[i].hasFix() {
				r.Fatalf("%s\nbefore:%v\nafter:%v", changed, before[i], now)
			}
		}
	})
}

func (o outcome) hasFix() bool {
	return slices.ContainsFunc(o.Repairs, func(r Repair) bool { return r.Sure })
}

var (
	letter       = regexp.MustCompile(`[^\\a-zA-Z{]([a-zA-DF-Z])[^a-zA-Z]`)
	sentenceEnd  = regexp.MustCompile(`(\$\.)\s`)
	paragraphEnd = regexp.MustCompile(`([.:]\$*\n\n)[^$]`)
)

// aLetterOf draws one of the letters that stand alone in a note, but for E: once that is a value, it is no expectation for the rest of the note.
func aLetterOf(t *rapid.T, note string) string {
	letters := []string{"x"}
	for _, m := range letter.FindAllStringSubmatch(note, -1) {
		letters = append(letters, m[1])
	}
	return rapid.SampledFrom(letters).Draw(t, "letter")
}

func aPlaceIn(t *rapid.T, note string, after *regexp.Regexp) int {
	places := []int{len(note)}
	for _, m := range after.FindAllStringSubmatchIndex(note, -1) {
		places = append(places, m[3])
	}
	return rapid.SampledFrom(places).Draw(t, "place")
}

// aUse draws a sentence that makes something special of a letter.
func aUse(t *rapid.T, note string) string {
	use := rapid.SampledFrom([]string{
		`Let $@$ be a symmetric matrix.`, `Let $@ \in \mathbb{R}^{3 \times 2}$.`, `Let $@$ be a scalar.`, `Let $@$ be an orthogonal matrix.`, `Let $@ > 0$.`,
		`Put $@ = 0$.`, `Suppose that $@^T @ = I$.`, `Let $\xi \sim \mathcal{N}(0, @)$.`, `Let $@ \sim \mathcal{N}(0, 1)$.`, `Let $@ \in \mathbb{R}^n$ be arbitrary.`,
	}).Draw(t, "use")
	return strings.ReplaceAll(use, "@", aLetterOf(t, note))
}

func TestALaterSectionCreatesNoVerdict(t *testing.T) {
	t.Parallel()
	holdsUnder(t, func(t *rapid.T, note string, all []string) change {
		return change{len(note), "\n# Further on\n\n" + aUse(t, note) + "\n\n" + rapid.SampledFrom(all).Draw(t, "section")}
	})
}

func TestALetterOfAnEarlierSectionCreatesNoVerdict(t *testing.T) {
	t.Parallel()
	holdsUnder(t, func(t *rapid.T, note string, _ []string) change {
		return change{0, "# Beforehand\n\n" + aUse(t, note) + "\n\n# The topic\n\n"}
	})
}

func TestFillerCreatesNoVerdict(t *testing.T) {
	t.Parallel()
	holdsUnder(t, func(t *rapid.T, note string, _ []string) change {
		return change{aPlaceIn(t, note, paragraphEnd), strings.Repeat("\nThe lecture hall was cold that morning. Nobody minded.\n\n", rapid.IntRange(1, 12).Draw(t, "paragraphs"))}
	})
}

func TestUnknownWordsCreateNoVerdict(t *testing.T) {
	t.Parallel()
	holdsUnder(t, func(t *rapid.T, note string, _ []string) change {
		sentence := rapid.SampledFrom([]string{"Here $@$ is glorpish.", "The wexled tarn $@$ snibbles.", "Such quorls plinket.", "Moreover $@$ vrangles."}).Draw(t, "sentence")
		return change{aPlaceIn(t, note, sentenceEnd), " " + strings.ReplaceAll(sentence, "@", aLetterOf(t, note))}
	})
}
