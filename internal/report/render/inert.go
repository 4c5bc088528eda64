package render

import (
	"strings"
	"unicode"
)

// Inert returns text as one line that a terminal shows and does not obey:
// white space becomes spaces, and controls, including those that reorder text, become U+FFFD.
func Inert(text string) string {
	text = strings.ReplaceAll(text, "##[", "## [") // which opens a command anywhere in the log of a GitHub job
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Noncharacter_Code_Point):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// oneLine returns a formula's source without its layout.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
