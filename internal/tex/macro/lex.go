package macro

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mathvet/mathvet/internal/source"
)

// A lexer cuts src into tokens on demand, so that verbatim text can be stepped over uncut.
// The letter @ is always part of a name, as it is in a package.
type lexer struct {
	src string
	pos int
	// offset is the place of src in its document.
	offset int
	// running is set in running text, where a blank line is \par.
	running bool
	// notable, if set, picks the comments that become tokens.
	notable func(comment string) bool
}

// Lex returns the tokens of src.
func Lex(src string) (tokens []Token) {
	l := lexer{src: src}
	for t := l.lex(); t.Text != ""; t = l.lex() {
		tokens = append(tokens, t)
	}
	return tokens
}

func (l *lexer) lex() Token {
	spaced, emptyLine := false, false
	for l.pos < len(l.src) {
		start := l.pos
		r, size := utf8.DecodeRuneInString(l.src[start:])
		l.pos += size
		t := Token{Spaced: spaced}
		switch {
		case r == '\n' && emptyLine && l.running:
			t.Text = `\par`
		case unicode.IsSpace(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r):
			spaced, emptyLine = true, emptyLine || r == '\n'
			continue
		case r == '%':
			comment, _, _ := strings.Cut(l.src[start:], "\n")
			if l.pos, emptyLine = start+len(comment), false; l.notable == nil || !l.notable(comment) {
				continue
			}
			t.Text, t.Kind = "%", Comment
		case r == '\\':
			if t.Text = l.command(start); t.Text == "" {
				spaced, emptyLine = true, false
				continue
			}
		default:
			t.Text = l.src[start:l.pos]
		}
		t.Span = source.Span{Start: l.offset + start, End: l.offset + l.pos}
		return t
	}
	return Token{}
}

// command reads on from a backslash. It returns "" for an escaped space.
func (l *lexer) command(start int) string {
	next, size := utf8.DecodeRuneInString(l.src[l.pos:])
	switch {
	case unicode.IsSpace(next):
		return ""
	case size != 1 || !isLetter(byte(next)):
		l.pos += size
		return l.src[start:l.pos]
	}
	for l.pos < len(l.src) && isLetter(l.src[l.pos]) {
		l.pos++
	}
	name := l.src[start:l.pos]
	if opening := verbatimArguments[name]; opening != nil && l.running {
		l.skipVerbatim(opening)
	}
	return name
}

// verbatimArguments gives, for each command whose argument may hold a bare % or $, what comes before that argument.
var verbatimArguments = func() map[string]*regexp.Regexp {
	braced, delimited := regexp.MustCompile(`^\{`), regexp.MustCompile(`^\*?(?:\[[^\]]*\])?[^\s\w\\}]`)
	return map[string]*regexp.Regexp{`\url`: braced, `\href`: braced, `\verb`: delimited, `\Verb`: delimited, `\lstinline`: delimited}
}()

// skipVerbatim steps over an argument that ends on its line, unless it is a parameter of a definition.
func (l *lexer) skipVerbatim(opening *regexp.Regexp) {
	const longest = 1000
	line, _, _ := strings.Cut(l.src[l.pos:min(len(l.src), l.pos+longest)], "\n")
	open := opening.FindString(line)
	if open == "" {
		return
	}
	closing := strings.Replace(open[len(open)-1:], "{", "}", 1)
	if n := strings.Index(line[len(open):], closing); n >= 0 && (closing != "}" || !strings.Contains(line[len(open):][:n], "{")) {
		l.pos += len(open) + n + 1
	}
}
