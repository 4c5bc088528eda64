package cue

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// A marked is a phrase of the table, an unknown word or a statement.
type marked struct {
	effect
	word  string
	math  *Math
	index int // of its first token
	known bool
	// plural is set on a phrase whose last word has the form of a plural.
	plural bool
}

func (m marked) is(g grammar) bool { return m.grammar&g != 0 }

func (m marked) describes() bool { return m.kind != 0 || m.traits != 0 || m.qualities != 0 }

type phrase struct {
	words []string
	effect
}

// phrases maps a first word to its phrases, longest first.
var phrases = indexPhrases()

func indexPhrases() map[string][]phrase {
	index := map[string][]phrase{}
	for _, row := range cues {
		for text := range strings.SplitSeq(row.phrases, "|") {
			words := strings.Fields(text)
			for i, w := range words {
				words[i] = stem(w)
			}
			list := index[words[0]]
			i := slices.IndexFunc(list, func(p phrase) bool { return slices.Equal(p.words, words) })
			if i < 0 {
				i, list = len(list), append(list, phrase{words: words})
			}
			list[i].add(row.effect)
			index[words[0]] = list
		}
	}
	for _, list := range index {
		slices.SortStableFunc(list, func(a, b phrase) int { return len(b.words) - len(a.words) })
	}
	return index
}

func (e *effect) add(other effect) {
	e.mood = cmp.Or(e.mood, other.mood)
	e.kind = cmp.Or(e.kind, other.kind)
	e.points = cmp.Or(e.points, other.points)
	e.grammar |= other.grammar
	e.traits |= other.traits
	e.qualities |= other.qualities
	e.topics |= other.topics
}

func stem(word string) string {
	word = strings.ToLower(word)
	if len(word) > 3 {
		word = strings.TrimSuffix(word, "s")
	}
	if len(word) > 5 {
		word = strings.ReplaceAll(word, "iz", "is")
	}
	return word
}

// mark groups a sentence into phrases. In the table, $ stands for any statement.
func mark(sentence []Token) []marked {
	words := make([]string, len(sentence))
	for i, t := range sentence {
		words[i] = cmp.Or(stem(t.Word), "$")
	}
	marks := make([]marked, 0, len(sentence))
	for i := 0; i < len(words); {
		m, length := marked{word: words[i], math: sentence[i].Math, index: i}, 1
		for _, p := range phrases[words[i]] {
			if len(p.words) <= len(words)-i && slices.Equal(p.words, words[i:i+len(p.words)]) {
				m.effect, m.known, length = p.effect, true, len(p.words)
				last := strings.ToLower(sentence[i+length-1].Word)
				m.plural = strings.HasSuffix(last, "s") && !strings.HasSuffix(last, "ss") && !strings.HasSuffix(last, "is")
				break
			}
		}
		marks = append(marks, m)
		i += length
	}
	return marks
}

func topicsOf(marks []marked) Topic {
	var topics Topic
	for _, m := range marks {
		topics |= m.topics
	}
	return topics
}

// localises reports whether a clause opens with a place in words, and goes on to a formula.
func localises(marks []marked) bool {
	for i, m := range marks[:max(len(marks)-1, 0)] {
		opens := i == 0 || marks[i-1].is(pause|stop|conjunction) || marks[i-1].mood == Concluded
		if !opens || !m.is(locative) || unicode.IsDigit(rune(marks[i+1].word[0])) {
			continue
		}
		rest := marks[i+1:]
		// In "at the point x = 0, …" a formula gives the place.
		at := slices.IndexFunc(rest, func(m marked) bool { return m.math != nil })
		if at > 0 && (slices.ContainsFunc(rest[:at], func(m marked) bool { return m.is(pause|stop) || m.mood == Concluded }) || len(Names(rest[at].math.Subject)) == 0 || rest[at].math.Display) {
			return true
		}
	}
	return false
}

// readPointers finds the variables and cases that the sentence names.
func readPointers(marks []marked, f *Facts) {
	for i, m := range marks[:max(len(marks)-1, 0)] {
		switch next := marks[i+1]; m.points {
		case toVariable:
			g := groupAt(marks, i+1)
			// "As a function of μ and σ is": this verb has another subject.
			if m.word == "function" && len(g.names) > 0 && g.end < len(marks) && marks[g.end].word == "and" {
				g.names = append(g.names, groupAt(marks, g.end+1).names...)
			}
			for _, e := range g.names {
				if !slices.Contains(f.Wrt, NameOf(e)) {
					f.Wrt = append(f.Wrt, NameOf(e))
				}
			}
		case toCase:
			if next.math == nil && !next.known {
				f.Cases = append(f.Cases, next.word)
			}
		}
	}
}
