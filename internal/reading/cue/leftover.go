package cue

import (
	"strings"
	"unicode"

	"github.com/mathvet/mathvet/internal/lexicon"
)

// The vocabulary is closed: a word about a symbol that no row of the lexicon explains may say anything of it.

// isLeftover reports whether m is a word that was not understood, or that narrows a value in a way that nothing models.
func (m marked) isLeftover() bool {
	if m.math != nil || m.word == "$" || !unicode.IsLetter([]rune(m.word)[0]) {
		return false
	}
	return m.Qualities.Has(lexicon.Tied) || m.is(lexicon.Restriction) || !m.describes() && m.Grammar == 0 && m.Mood == lexicon.Stated && m.Points == 0
}

// leftoverBefore returns those of the noun phrase that ends marks: "the Gram matrix".
func leftoverBefore(marks []marked) (words []string) {
	const longest = 5
	isPhrase := false
	for i := len(marks) - 1; i >= max(0, len(marks)-longest); i-- {
		m := marks[i]
		isPhrase = isPhrase || m.is(lexicon.Determiner|lexicon.Plain) || describing(m)
		if m.isLeftover() {
			words = append([]string{m.text}, words...)
		} else if !describing(m) && !m.is(lexicon.Plain) {
			break
		}
	}
	if !isPhrase {
		return nil
	}
	return words
}

// leftoverAfter returns those of the predicate that opens marks, and where it ends: "be a rotation", "commutes with B".
func leftoverAfter(marks []marked) (words []string, end int) {
	for i, m := range marks {
		next := marks[min(i+1, len(marks)-1)]
		opensClause := m.is(lexicon.Pause|lexicon.Conjunction) && (next.math != nil && !describing(next) || next.Mood != lexicon.Stated || next.is(lexicon.Preposition))
		if m.is(lexicon.Stop) || opensClause || m.Mood == lexicon.Concluded || m.math != nil && m.math.Relates && !m.math.Declares || i == 0 && m.is(lexicon.Pause) && !next.is(lexicon.Determiner|lexicon.Copula) {
			return words, i
		}
		if m.isLeftover() {
			words = append(words, m.text)
		}
	}
	return words, len(marks)
}

// noteLeftovers gives each description the words about its subjects that were not understood.
// What a predicate leaves over is said of its objects too.
func noteLeftovers(marks []marked, found []Description) {
	for i := range found {
		d := &found[i]
		words := leftoverBefore(marks[:d.start])
		if d.start == 0 || !marks[d.start-1].is(lexicon.Preposition) && marks[d.start-1].Points == 0 || marks[d.start-1].Mood != lexicon.Stated || marks[d.start-1].word == "that" || marks[d.start-1].word == "of" {
			after, length := leftoverAfter(marks[d.end:])
			words = append(words, after...)
			for j := i + 1; j < len(found) && found[j].start < d.end+length && found[j].Leftover == ""; j++ {
				found[j].Leftover = strings.Join(after, " ")
			}
		}
		if len(words) > 0 {
			d.Leftover = strings.Join(words, " ")
		}
	}
}

// unreadReason returns the words left over in a clause that gives the ground of a step: "since the cross term vanishes".
func unreadReason(marks []marked) string {
	var words []string
	within := false
	for _, m := range marks {
		if within = m.is(lexicon.Reason) || within && !m.is(lexicon.Pause|lexicon.Stop); within && m.isLeftover() {
			words = append(words, m.text)
		}
	}
	return strings.Join(words, " ")
}
