package lexicon

import (
	"slices"
	"strings"
)

// A Genre is a kind of environment, or of paragraph with a title such as "Example 2."
type Genre uint8

const (
	// Text is none of them.
	Text Genre = iota
	Theorem
	Proof
	Definition
	// Task is an example or an exercise, and Solution its answer.
	Task
	Solution
	Remark
)

// Genres gives the names of each.
var Genres = map[Genre][]string{
	Theorem:    {"theorem", "lemma", "proposition", "corollary", "claim", "fact", "conjecture"},
	Proof:      {"proof"},
	Definition: {"definition", "assumption", "notation"},
	Task:       {"example", "exercise", "problem", "question", "algorithm"},
	Solution:   {"solution", "answer"},
	Remark:     {"remark"},
}

// GenreOf returns the genre that has this name.
func GenreOf(name string) Genre {
	for genre, names := range Genres {
		if slices.Contains(names, strings.ToLower(name)) {
			return genre
		}
	}
	return Text
}
