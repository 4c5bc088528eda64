package cue

import "github.com/mathvet/mathvet/internal/lexicon"

// reach is how many unknown words may stand between a cue and a formula that it still governs.
var reach = map[lexicon.Mood]int{lexicon.Supposed: 2, lexicon.Chosen: 5, lexicon.Explained: 5, lexicon.Required: 5}

// readMoods gives each statement the mood of the last cue that reaches it.
func readMoods(marks []marked, f *Facts) {
	var (
		mood      lexicon.Mood
		gap       int  // unknown words since the cue or its last formula
		inline    bool // an inline formula has followed the cue
		continues bool
		// brief is set if the mood ends with its clause, unless a formula has come by then.
		brief bool
		// within is set if a phrasal cue gave the mood.
		within bool
	)
	for i, m := range marks {
		switch {
		case i == 0 && m.is(lexicon.Branch) && m.Points == lexicon.ToCase:
			mood = lexicon.Chosen
		case m.is(lexicon.Disclaimer):
			mood = lexicon.Disclaimed
		case mood == lexicon.Disclaimed && m.Mood != lexicon.Concluded:
			if m.is(lexicon.Pause|lexicon.Stop) || m.word == "but" || m.word == ")" {
				mood = lexicon.Stated
			}
		case m.Mood == lexicon.Explained && mood.Assumes() && gap <= 1:
			// "Let A be … with B = C" assumes both.
		case m.Mood == lexicon.Supposed && m.is(lexicon.Preposition) && mood != lexicon.Stated && !mood.Assumes() && !opensOnMath(marks[i+1:]):
			// "Write K for the Gram matrix": this "for" supposes nothing.
		case m.Mood != lexicon.Stated:
			mood, gap, inline, brief = m.Mood, 0, false, m.Mood == lexicon.Supposed || m.is(lexicon.Participle)
			within = m.is(lexicon.Phrasal)
		case m.math != nil:
			// "If x > 0, $$…$$": the display is what the supposition is for.
			if m.math.Display && inline && mood != lexicon.Defined && mood != lexicon.Concluded && !marks[i-1].is(lexicon.Conjunction|lexicon.Copula) {
				mood = lexicon.Stated
			}
			gap, inline = 0, inline || !m.math.Display
		case m.is(lexicon.Stop) && inline && mood != lexicon.Defined, m.is(lexicon.Pause|lexicon.Stop) && !inline && brief,
			within && gap > 0 && (m.is(lexicon.Copula) && m.word != "be" || m.word == "by"),
			m.is(lexicon.Pause) && mood == lexicon.Supposed && i+1 < len(marks) && marks[i+1].math == nil && !marks[i+1].is(lexicon.Conjunction):
			mood = lexicon.Stated
		case m.isUnknown():
			if gap++; reach[mood] > 0 && gap > reach[mood] {
				mood = lexicon.Stated
			}
		}
		f.Moods[m.index], f.Continues[m.index] = mood, continues
		continues = m.is(lexicon.Yields) || continues && m.is(lexicon.Stop|lexicon.Pause)
	}
}

// opensOnMath reports whether a formula comes before any unknown word.
func opensOnMath(marks []marked) bool {
	for _, m := range marks {
		if m.isUnknown() {
			return m.math != nil
		}
	}
	return false
}
