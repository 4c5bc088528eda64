package macro

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
)

// A Stream hands out tokens as they are written, and takes back what a macro expands to.
type Stream struct {
	lexer
	// pending comes before the rest of the source. Its next token is its last.
	pending []Token
	// fuel bounds the search for closing brackets, which could be quadratic.
	fuel *int
}

// NewStream returns a stream of these tokens.
func NewStream(tokens []Token) *Stream {
	s := &Stream{fuel: new(maxNesting * len(tokens)), pending: make([]Token, 0, len(tokens))}
	s.Unread(tokens)
	return s
}

// Unread puts tokens ahead of the rest.
func (s *Stream) Unread(tokens []Token) {
	for _, t := range slices.Backward(tokens) {
		s.pending = append(s.pending, t)
	}
}

// Take returns the next token, unexpanded.
func (s *Stream) Take() Token {
	n := len(s.pending) - 1
	if n < 0 {
		return s.lex()
	}
	t := s.pending[n]
	s.pending = s.pending[:n]
	return t
}

// Peek returns the next token without taking it.
func (s *Stream) Peek() Token {
	ahead := *s
	return ahead.Take()
}

// Ahead returns up to count of the next tokens without taking them.
func (s *Stream) Ahead(count int) []Token {
	tokens, ahead := make([]Token, 0, count), *s
	for t := ahead.Take(); t.Text != "" && len(tokens) < count; t = ahead.Take() {
		tokens = append(tokens, t)
	}
	return tokens
}

// Accept takes the next token if it is text.
func (s *Stream) Accept(text string) bool {
	found := s.Peek().Text == text
	if found {
		s.Take()
	}
	return found
}

// Argument returns the next token, or the content of the next group, and the span of all that it took.
// If the argument is missing or unclosed, it takes nothing and the span is zero.
func (s *Stream) Argument() ([]Token, source.Span) {
	switch t := s.Peek(); t.Text {
	case "", "}":
		return nil, source.Span{}
	case "{":
		return s.Enclosed("{", "}")
	default:
		s.Take()
		t.Spaced = false
		return []Token{t}, t.Span
	}
}

// Optional returns the content of the square brackets that come next, if any do.
func (s *Stream) Optional() ([]Token, bool) {
	before := len(s.pending) - s.pos
	tokens, _ := s.enclosed("[", "]", false)
	return tokens, before != len(s.pending)-s.pos
}

// Enclosed is Argument for what stands between a pair of brackets, which may nest.
func (s *Stream) Enclosed(open, close string) ([]Token, source.Span) {
	return s.enclosed(open, close, open != close)
}

func (s *Stream) enclosed(open, close string, nests bool) ([]Token, source.Span) {
	if s.Peek().Text != open {
		return nil, source.Span{}
	}
	start := *s
	first, level := s.Take(), 1
	tokens, ok := s.until(func(text string) bool {
		switch {
		case text == close:
			level--
		case text == open && nests:
			level++
		}
		return level == 0
	})
	if !ok {
		*s = start
		return nil, source.Span{}
	}
	last := len(tokens) - 1
	return tokens[:last], first.Span.Join(tokens[last].Span)
}

// shortSearch is the number of tokens that are searched even with no fuel, so that plain text is still read.
const shortSearch = 64

// until takes tokens up to and including one outside braces at which done holds. If there is none, it takes nothing.
func (s *Stream) until(done func(text string) bool) (tokens []Token, ok bool) {
	ahead := *s
	for count, depth := 1, 0; depth >= 0 && (*s.fuel > 0 || count <= shortSearch); count++ {
		*s.fuel--
		switch text := ahead.Take().Text; {
		case text == "":
			return nil, false
		case text == "{":
			depth++
		case depth == 0 && done(text):
			tokens = make([]Token, count)
			for i := range tokens {
				tokens[i] = s.Take()
			}
			return tokens, true
		case text == "}":
			depth--
		}
	}
	return nil, false
}

// through is until for a run of tokens.
func (s *Stream) through(delimiter ...Token) ([]Token, bool) {
	last := make([]Token, len(delimiter))
	return s.until(func(text string) bool {
		copy(last, last[1:])
		last[len(last)-1].Text = text
		return sameText(last, delimiter)
	})
}

// skipPast steps over the text up to and including closing, and reports whether that is there.
// What macros have produced on the way is dropped.
func (s *Stream) skipPast(closing string) bool {
	start, want := *s, Lex(closing)
	for ; len(s.pending) > 0 && *s.fuel > 0; *s.fuel-- {
		if s.Peek().Text == want[0].Text && sameText(s.Ahead(len(want)), want) {
			for range want {
				s.Take()
			}
			return true
		}
		s.Take()
	}
	if *s.fuel > 0 {
		if n := strings.Index(s.src[s.pos:], closing); n >= 0 {
			s.pos += n + len(closing)
			return true
		}
		*s.fuel -= len(s.src) - s.pos
	}
	*s = start
	return false
}
