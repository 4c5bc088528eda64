package cue

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
)

// A marked is a phrase of the table, an unknown word or a statement.
type marked struct {
	lexicon.Effect
	// word is its first word, stemmed, and text all of it as written.
	word, text string
	math       *Math
	index      int // of its first token
	known      bool
	// plural is set on a phrase whose last word has the form of a plural.
	plural bool
}

func (m marked) is(g lexicon.Grammar) bool { return m.Grammar&g != 0 }

// isUnknown reports whether m is a formula, or a word that plays no part in the grammar.
func (m marked) isUnknown() bool {
	return !m.known || m.Effect == lexicon.Effect{Grammar: lexicon.Plain} || m.Effect == lexicon.Effect{Formula: m.Formula} && m.Formula != nil
}

func (m marked) describes() bool { return m.Kind != 0 || m.Traits != 0 || m.Qualities != 0 }

type phrase struct {
	words []string
	lexicon.Effect
}

// phrases maps a first word to its phrases, longest first.
var phrases = indexPhrases()

func indexPhrases() map[string][]phrase {
	index := map[string][]phrase{}
	for _, row := range lexicon.Rows() {
		for text := range strings.SplitSeq(row.Phrases, "|") {
			words := strings.Fields(text)
			for i, w := range words {
				words[i] = stem(w)
			}
			list := index[words[0]]
			i := slices.IndexFunc(list, func(p phrase) bool { return slices.Equal(p.words, words) })
			if i < 0 {
				i, list = len(list), append(list, phrase{words: words})
			}
			list[i].Add(row.Effect)
			index[words[0]] = list
		}
	}
	for _, list := range index {
		slices.SortStableFunc(list, func(a, b phrase) int { return len(b.words) - len(a.words) })
	}
	return index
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
func mark(sentence []Token) []marked { return appendMarks(make([]marked, 0, len(sentence)), sentence) }

func appendMarks(marks []marked, sentence []Token) []marked {
	words := make([]string, 0, 48)
	for _, t := range sentence {
		words = append(words, cmp.Or(stem(t.Word), "$"))
	}
	for i := 0; i < len(words); {
		m, length := marked{word: words[i], math: sentence[i].Math, index: i}, 1
		for _, p := range phrases[words[i]] {
			if len(p.words) <= len(words)-i && slices.Equal(p.words, words[i:i+len(p.words)]) {
				m.Effect, m.known, length = p.Effect, true, len(p.words)
				last := strings.ToLower(sentence[i+length-1].Word)
				m.plural = strings.HasSuffix(last, "s") && !strings.HasSuffix(last, "ss") && !strings.HasSuffix(last, "is")
				break
			}
		}
		m.text = sentence[i].Word
		for _, t := range sentence[i+1 : i+length] {
			m.text += " " + t.Word
		}
		marks = append(marks, m)
		i += length
	}
	return marks
}

func topicsOf(marks []marked) lexicon.Topic {
	var topics lexicon.Topic
	for _, m := range marks {
		topics |= m.Topics
	}
	return topics
}

// localises reports whether a clause opens with a place in words, and goes on to a formula.
func localises(marks []marked) bool {
	for i, m := range marks[:max(len(marks)-1, 0)] {
		opens := i == 0 || marks[i-1].is(lexicon.Pause|lexicon.Stop|lexicon.Conjunction) || marks[i-1].Mood == lexicon.Concluded
		if !opens || !m.is(lexicon.Locative) || unicode.IsDigit(rune(marks[i+1].word[0])) {
			continue
		}
		rest := marks[i+1:]
		// In "at the point x = 0, …" a formula gives the place.
		at := slices.IndexFunc(rest, func(m marked) bool { return m.math != nil })
		if at > 0 && (slices.ContainsFunc(rest[:at], func(m marked) bool { return m.is(lexicon.Pause|lexicon.Stop) || m.Mood == lexicon.Concluded }) || len(expr.Names(rest[at].math.Subject)) == 0 || rest[at].math.Display) {
			return true
		}
	}
	return false
}

// readPointers finds the variables, cases and formulas that the sentence names.
func readPointers(marks []marked, f *Facts) {
	for i, m := range marks {
		if label, ok := citation(marks[i:]); ok {
			f.Cites = append(f.Cites, label)
		}
		switch next := marks[min(i+1, len(marks)-1)]; m.Points {
		case lexicon.ToVariable:
			g := groupAt(marks, i+1)
			// "As a function of μ and σ is": this verb has another subject.
			if m.word == "function" && len(g.names) > 0 && g.end < len(marks) && marks[g.end].word == "and" {
				g.names = append(g.names, groupAt(marks, g.end+1).names...)
			}
			for _, e := range g.names {
				if !slices.Contains(f.Wrt, expr.NameOf(e)) {
					f.Wrt = append(f.Wrt, expr.NameOf(e))
				}
			}
		case lexicon.ToCase:
			if next.math == nil && next.isUnknown() {
				f.Cases = append(f.Cases, next.word)
			}
		}
	}
}

// citation returns the label that marks open with: \eqref{loss}, or (3).
func citation(marks []marked) (string, bool) {
	if _, label, ok := strings.Cut(marks[0].text, "ref{"); ok {
		return strings.TrimSuffix(label, "}"), true
	}
	if len(marks) > 2 && marks[0].word == "(" && marks[2].word == ")" && marks[1].math == nil {
		return marks[1].text, true
	}
	return "", false
}
