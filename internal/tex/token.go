package tex

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mathvet/mathvet/internal/source"
)

// A token is a command or one character.
type token struct {
	text   string
	span   source.Span
	spaced bool // white space comes before it
	depth  int  // of the macro calls that produced it
}

var endsInCommand = regexp.MustCompile(`\\[A-Za-z]+$`)

func isLetter(c byte) bool  { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
func isDigit(s string) bool { return len(s) == 1 && '0' <= s[0] && s[0] <= '9' }

// lex cuts src, which stands at offset, into tokens without comments.
func lex(src string, offset int) []token {
	tokens := make([]token, 0, len(src)/2)
	spaced := false
	for i := 0; i < len(src); {
		r, size := utf8.DecodeRuneInString(src[i:])
		end := i + size
		switch {
		case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r):
			i, spaced = end, true
			continue
		case r == '%':
			comment, _, _ := strings.Cut(src[i:], "\n")
			i += len(comment)
			continue
		case r == '\\' && end < len(src) && isLetter(src[end]):
			for end < len(src) && isLetter(src[end]) {
				end++
			}
		case r == '\\' && end < len(src):
			next, size := utf8.DecodeRuneInString(src[end:])
			if end += size; unicode.IsSpace(next) {
				i, spaced = end, true
				continue
			}
		}
		span := source.Span{Start: offset + i, End: offset + end}
		if spelled, ok := typed[r]; ok {
			for _, t := range lex(spelled, 0) {
				tokens = append(tokens, token{text: t.text, span: span, spaced: spaced})
			}
		} else {
			tokens = append(tokens, token{text: src[i:end], span: span, spaced: spaced})
		}
		i, spaced = end, false
	}
	return tokens
}

// A stream hands out tokens, and takes back what a macro expands to. The next token is the last.
type stream []token

func newStream(tokens []token) *stream {
	s := make(stream, 0, len(tokens))
	s.unread(tokens)
	return &s
}

func (s *stream) unread(tokens []token) {
	for i := len(tokens) - 1; i >= 0; i-- {
		*s = append(*s, tokens[i])
	}
}

func (s *stream) peek() token {
	if len(*s) == 0 {
		return token{}
	}
	return (*s)[len(*s)-1]
}

func (s *stream) next() token {
	t := s.peek()
	*s = (*s)[:max(0, len(*s)-1)]
	return t
}

func (s *stream) accept(text string) bool {
	found := s.peek().text == text
	if found {
		s.next()
	}
	return found
}

// argument returns the next token, or the content of the next group, and the span of all that it took.
func (s *stream) argument() ([]token, source.Span) {
	switch t := s.peek(); t.text {
	case "", "}":
		return nil, source.Span{}
	case "{":
		return s.until("}")
	default:
		return []token{s.next()}, t.span
	}
}

// optional returns the content of the square brackets that come next, if any do.
func (s *stream) optional() ([]token, bool) {
	if s.peek().text != "[" {
		return nil, false
	}
	tokens, _ := s.until("]")
	return tokens, true
}

// until takes an opening token and all up to end, outside braces.
func (s *stream) until(end string) ([]token, source.Span) {
	var tokens []token
	span := s.next().span
	for depth := 0; len(*s) > 0; {
		t := s.next()
		span = span.Join(t.span)
		switch {
		case t.text == end && depth == 0:
			return tokens, span
		case t.text == "{":
			depth++
		case t.text == "}":
			depth--
		}
		tokens = append(tokens, t)
	}
	// The brace that is handed on lets the parser say that one is unclosed.
	return append(tokens, token{text: "{", span: span}), span
}

// spell returns tokens as text, with single spaces.
func spell(tokens []token) string {
	var b strings.Builder
	for _, t := range tokens {
		if t.spaced {
			b.WriteByte(' ')
		}
		b.WriteString(t.text)
	}
	return b.String()
}
