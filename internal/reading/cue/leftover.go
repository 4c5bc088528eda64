package cue

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mathvet/mathvet/internal/expr"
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
	isSymbol := func(m marked) bool {
		return m.math != nil && !m.math.Display && len(expr.Names(m.math.Subject)) > 0 && !m.math.Relates
	}
	switch {
	case len(marks) == 0:
		return nil, 0
	case marks[0].isLeftover() && !describing(marks[0]):
		// Without a copula, only a word that ends the clause or leads to another symbol says something of a value.
		if at := slices.IndexFunc(marks[:min(3, len(marks))], isSymbol); at > 0 && marks[at-1].is(lexicon.Preposition) || at > 0 && marks[at-1].word == "with" {
			return []string{marks[0].text}, at + 1
		}
		if len(marks) > 1 && !marks[1].is(lexicon.Stop|lexicon.Pause|lexicon.Conjunction) {
			return nil, 0
		}
	case marks[0].is(lexicon.Pause) && len(marks) > 1 && marks[1].is(lexicon.Copula|lexicon.Relative) || marks[0].word == "(":
	case !marks[0].is(lexicon.Copula|lexicon.Relative|lexicon.Negation) && !describing(marks[0]) && !slices.Contains([]string{"a", "an", "with", "which", "that", "|"}, marks[0].word):
		return nil, 0
	}
	for i, m := range marks {
		next := marks[min(i+1, len(marks)-1)]
		goesOn := next.describes() || next.isLeftover() && i+2 < len(marks) && marks[i+2].math == nil && m.is(lexicon.Pause) || next.is(lexicon.Copula|lexicon.Relative)
		if i > 0 && m.is(lexicon.Pause|lexicon.Conjunction) && !goesOn || m.is(lexicon.Stop|lexicon.Disclaimer) || m.word == ")" || m.Mood == lexicon.Concluded || m.math != nil && m.math.Relates && !m.math.Declares {
			return words, i
		}
		if m.isLeftover() {
			words = append(words, m.text)
		}
	}
	return words, len(marks)
}

// noteLeftovers gives each description the words about its subjects that were not understood.
// What a predicate leaves over is said of its object too.
func noteLeftovers(marks []marked, found []Description) {
	for i := range found {
		d := &found[i]
		words := leftoverBefore(marks[:d.start])
		if before := marks[max(d.start-1, 0)]; d.start == 0 || !before.is(lexicon.Preposition) && before.Points == 0 || before.Mood != lexicon.Stated || before.word == "that" || before.word == "of" {
			after, length := leftoverAfter(marks[d.end:])
			words = slices.Concat(words, after, unapplied(marks[d.end:d.end+length], found))
			if j := i + 1; j < len(found) && found[j].start < d.end+length && marks[found[j].start-1].word != "of" {
				found[j].Leftover = strings.Join(after, " ")
			}
		}
		if len(words) > 0 {
			d.Leftover = strings.Join(words, " ")
		}
	}
}

// unapplied returns the phrases that name a special property, which no description has taken up.
func unapplied(marks []marked, found []Description) (words []string) {
	for _, m := range marks {
		if special := m.Traits & expr.Special; special != 0 && !slices.ContainsFunc(found, func(d Description) bool { return (d.Traits|d.Lacks)&special != 0 }) {
			words = append(words, m.text)
		}
	}
	return words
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
