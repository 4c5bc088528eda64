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
		if unicode.IsSpace(r) {
			return ' '
		}
		return tame(r)
	}, text)
}

func isControl(r rune) bool {
	return (r < ' ' || r > '~') && !unicode.IsSpace(r) && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Noncharacter_Code_Point)
}

// tame replaces a control, and the rarer kinds of line break.
func tame(r rune) rune {
	switch {
	case isControl(r):
		return unicode.ReplacementChar
	case r != '\n' && r != '\t' && unicode.IsControl(r):
		return ' '
	}
	return r
}

// oneLine returns a formula's source without its layout.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
