package cue

// reach is how many unknown words may stand between a cue and a formula that it still governs.
var reach = map[Mood]int{Supposed: 2, Chosen: 5, Explained: 5, Required: 5}

// readMoods gives each statement the mood of the last cue that reaches it.
func readMoods(marks []marked, f *Facts) {
	var (
		mood      Mood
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
		case i == 0 && m.is(branch) && m.points == toCase:
			mood = Chosen
		case m.mood == Explained && mood.Assumes() && gap <= 1:
			// "Let A be … with B = C" assumes both.
		case m.mood == Supposed && m.is(preposition) && mood != Stated && !mood.Assumes() && !opensOnMath(marks[i+1:]):
			// "Write K for the Gram matrix": this "for" supposes nothing.
		case m.mood != Stated:
			mood, gap, inline, brief = m.mood, 0, false, m.mood == Supposed || m.is(participle)
			within = m.is(phrasal)
		case m.math != nil:
			// "If x > 0, $$…$$": the display is what the supposition is for.
			if m.math.Display && inline && mood != Defined && mood != Concluded && !marks[i-1].is(conjunction|copula) {
				mood = Stated
			}
			gap, inline = 0, inline || !m.math.Display
		case m.is(stop) && inline && mood != Defined, m.is(pause|stop) && !inline && brief,
			within && gap > 0 && (m.is(copula) && m.word != "be" || m.word == "by"),
			m.is(pause) && mood == Supposed && i+1 < len(marks) && marks[i+1].math == nil && !marks[i+1].is(conjunction):
			mood = Stated
		case !m.known:
			if gap++; reach[mood] > 0 && gap > reach[mood] {
				mood = Stated
			}
		}
		f.Moods[m.index], f.Continues[m.index] = mood, continues
		continues = m.is(yields) || continues && m.is(stop|pause)
	}
}

// opensOnMath reports whether a formula comes before any unknown word.
func opensOnMath(marks []marked) bool {
	for _, m := range marks {
		if !m.known {
			return m.math != nil
		}
	}
	return false
}
