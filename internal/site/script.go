package site

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// A Language is one in which settings are a program.
type Language struct{ tokens *regexp.Regexp }

// The first group of each pattern is a comment, and the second a string.
const (
	quoted = `"(?:[^"\\\n]|\\(?s:.))*"|'(?:[^'\\\n]|\\(?s:.))*'`
	others = `|[\w$]+|\S`
)

var (
	Python     = Language{regexp.MustCompile(`(#.*)|([rRuU]?(?:"""(?s:.*?)"""|'''(?s:.*?)'''|` + quoted + `))` + others)}
	JavaScript = Language{regexp.MustCompile(`(//.*|/\*(?s:.*?)\*/)|((?:String\.raw)?` + "`[^`]*`|" + quoted + `)` + others)}
)

// A token is a name, a mark or the value of a string.
type token struct {
	text     string
	isString bool
}

func (t token) is(marks ...string) bool { return !t.isString && slices.Contains(marks, t.text) }

func (l Language) lex(src string) (tokens []token) {
	for _, m := range l.tokens.FindAllStringSubmatch(src, -1) {
		switch last := len(tokens) - 1; {
		case m[1] != "":
		case m[2] == "":
			tokens = append(tokens, token{text: m[0]})
		case last > 0 && tokens[last].is("+") && tokens[last-1].isString && len(tokens[last-1].text) < maxJoined:
			tokens[last-1].text, tokens = tokens[last-1].text+unquote(m[2]), tokens[:last]
		default:
			tokens = append(tokens, token{unquote(m[2]), true})
		}
	}
	return tokens
}

// maxJoined bounds the string that + makes of several.
const maxJoined = 16 << 10

// unescape leaves a backslash before a letter, where authors often forget to double it.
var unescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, "'", "\\\n", "", `\n\`, "\n\\", `\n `, "\n")

func unquote(literal string) string {
	start := strings.IndexAny(literal, "\"'`")
	width := 1
	if len(literal)-start >= 6 && strings.HasPrefix(literal[start:], strings.Repeat(literal[start:start+1], 3)) {
		width = 3
	}
	value := literal[start+width : len(literal)-width]
	if strings.ContainsAny(literal[:start], "rR") {
		return value
	}
	return unescape.Replace(value)
}

// FromScript reads Sphinx's conf.py, or the JavaScript or JSON that sets up MathJax or KaTeX.
func FromScript(src string, language Language) (s Settings) {
	tokens := language.lex(src)
	for len(tokens) > 0 {
		t := tokens[0]
		tokens = tokens[1:]
		value := assigned(tokens)
		switch {
		case len(value) > 0 && value[0].is("{") && isMacroTable(t.text):
			tokens = s.table(value[1:])
		case len(value) > 0 && t.text == "default_role":
			s.MathRole = value[0].text == "math"
		case t.isString && language == Python && slices.Contains([]string{".tex", ".sty"}, path.Ext(t.text)):
			s.add(File, t.text) // which the script most likely reads its macros from
		case t.isString:
			s.addString(t.text)
		}
	}
	return s
}

// assigned returns what follows the sign in `: value`, `= value` or `] = value`, or nil.
func assigned(tokens []token) []token {
	if len(tokens) > 0 && tokens[0].is("]") {
		tokens = tokens[1:]
	}
	if len(tokens) > 0 && tokens[0].is(":", "=") {
		return tokens[1:]
	}
	return nil
}

// table reads the entries of a table of macros, and returns what comes after it.
func (s *Settings) table(tokens []token) []token {
	var entry []string
	depth := 0
	for i, t := range tokens {
		switch {
		case depth == 0 && t.is(",", "}"):
			if len(entry) > 0 {
				s.addMacro(entry[0], entry[1:])
			}
			if entry = nil; t.is("}") {
				return tokens[i+1:]
			}
		case t.is("[", "(", "{"):
			depth++
		case t.is("]", ")", "}"):
			depth--
		case t.isString || len(entry) == 0 || digit.MatchString(t.text):
			entry = append(entry, t.text)
		}
	}
	return nil
}
