// Package source names places in the text of a note.
package source

import "strings"

// A Span is a half-open range of byte offsets into a document's text.
// The zero Span is no place: what carries it was not written by the author.
type Span struct{ Start, End int }

// IsZero reports whether s is no place.
func (s Span) IsZero() bool { return s == Span{} }

// Join returns the smallest span that covers s and t.
func (s Span) Join(t Span) Span {
	switch {
	case s.IsZero():
		return t
	case t.IsZero():
		return s
	}
	return Span{min(s.Start, t.Start), max(s.End, t.End)}
}

// Contains reports whether t lies within s.
func (s Span) Contains(t Span) bool { return !t.IsZero() && s.Start <= t.Start && t.End <= s.End }

// An Error says what could not be read, and where.
type Error struct {
	Span    Span
	Message string
	// Broken is set if the text is at fault in itself, or past a limit, and not merely unfamiliar.
	Broken bool
}

func (e *Error) Error() string { return e.Message }

// Cause returns the kind of fault, which the message opens with.
func (e *Error) Cause() string {
	cause, _, _ := strings.Cut(e.Message, ": ")
	return cause
}
