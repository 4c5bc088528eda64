// Package macro expands TeX macros in TeX's own order and scope. It typesets nothing, opens no file,
// and hands on each command that has no definition for its caller to interpret.
package macro

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
)

// A Token is a command or one character. The zero Token ends the input.
type Token struct {
	Text string
	// Name is the environment of a \begin or \end, or the message of a Fault.
	Name string
	// Span is where the token is written. What a macro brings in has the span of the whole call.
	Span source.Span
	Kind Kind
	// Spaced is set if white space comes before it.
	Spaced bool
	// Layout is set if it comes from a macro that does more than stand for some words.
	Layout bool

	// builtin keeps the meaning that a command had when \let copied it.
	builtin bool
	// spelled is set if \csname made it, which makes an undefined command equal to \relax.
	spelled bool
	// settled is set once it has been expanded, so that it can be read again with no effect.
	settled bool
	// depth counts the macro calls that produced it.
	depth int16
}

// A Kind tells text from the tokens that report on it.
type Kind uint8

const (
	Plain Kind = iota
	// Comment is a comment that the caller asked to see.
	Comment
	// Definition stands where a definition has been carried out.
	Definition
	// Boundary is the \begin or \end of an environment that the author defined. Its code lies between the two.
	Boundary
	// Fault stands for what could not be expanded.
	Fault
)

// Written reports whether t stands in the source, if only as an argument, and not in the body of a macro.
func (t Token) Written() bool { return t.depth == 0 }

// IsCommand reports whether t is a backslash and a name of letters.
func (t Token) IsCommand() bool { return len(t.Text) > 1 && t.Text[0] == '\\' && isLetter(t.Text[1]) }

// Beside returns the tokens of text, as if a macro at t had produced them.
func (t Token) Beside(text string) []Token { return placed(Lex(text), t.Span, t.depth+1) }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '@' }

func isDigit(text string) bool { return len(text) == 1 && '0' <= text[0] && text[0] <= '9' }

func placed(tokens []Token, at source.Span, depth int16) []Token {
	tokens = slices.Clone(tokens)
	for i := range tokens {
		tokens[i].Span, tokens[i].depth = at, depth
	}
	return tokens
}

// Spell returns tokens as text, with single spaces and none at the ends.
func Spell(tokens []Token) string {
	var b strings.Builder
	for i, t := range tokens {
		if t.Spaced && i > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(t.Text)
	}
	return b.String()
}

// Extent returns the smallest span that covers the tokens.
func Extent(tokens []Token) (span source.Span) {
	for _, t := range tokens {
		span = span.Join(t.Span)
	}
	return span
}

func sameText(a, b []Token) bool {
	return slices.EqualFunc(a, b, func(s, t Token) bool { return s.Text == t.Text })
}

func set(words string) map[string]bool {
	m := map[string]bool{}
	for w := range strings.FieldsSeq(words) {
		m[w] = true
	}
	return m
}
