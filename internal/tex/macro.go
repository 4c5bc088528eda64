package tex

import (
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/mathvet/mathvet/internal/source"
)

// The limits on one formula, set far above real use.
const (
	maxTokens     = 50000 // written, or produced by macros
	maxMacroDepth = 64
	maxNesting    = 100
)

// Macros holds the commands that an author has defined.
type Macros struct{ defined map[string]macro }

type macro struct {
	params int
	// fallback is the value of an optional first argument.
	fallback []token
	optional bool
	// starred macros ignore a star after their name.
	starred bool
	body    []token
}

// NewMacros returns an empty set of macros.
func NewMacros() *Macros { return &Macros{defined: map[string]macro{}} }

// Define takes in every definition in src, and ignores the rest.
func (m *Macros) Define(src string) {
	for s := newStream(lex(src, 0)); len(*s) > 0; {
		m.define(s.next().text, s)
	}
}

// customary holds the commands of common packages, and names so usual that their definition may be out of sight.
var customary = sync.OnceValue(func() *Macros {
	m := NewMacros()
	m.Define(customaryMacros)
	return m
})

// define reads the definition that command opens, and reports whether it does open one.
func (m *Macros) define(command string, s *stream) bool {
	var d macro
	name := func() string {
		s.accept("*")
		tokens, _ := s.argument()
		if len(tokens) != 1 {
			return ""
		}
		return tokens[0].text
	}
	wrap := func(before string, inner []token, after string) []token {
		return slices.Concat(lex(before, 0), inner, lex(after, 0))
	}
	var defined string
	switch command {
	case `\newcommand`, `\renewcommand`, `\providecommand`, `\DeclareRobustCommand`:
		defined = name()
		if count, ok := s.optional(); ok && len(count) == 1 && isDigit(count[0].text) {
			d.params, _ = strconv.Atoi(count[0].text)
			d.fallback, d.optional = s.optional()
		}
		d.body, _ = s.argument()
		if _, exists := m.defined[defined]; exists && command == `\providecommand` {
			return true
		}
	case `\def`, `\gdef`, `\edef`:
		for defined = s.next().text; d.params < 9 && s.accept("#"); d.params++ {
			s.next()
		}
		d.body, _ = s.argument()
	case `\let`:
		defined = s.next().text
		s.accept("=")
		target := s.next()
		var known bool
		if d, known = m.defined[target.text]; !known {
			d.body = []token{{text: target.text, depth: primitive}}
		}
	case `\DeclareMathOperator`:
		defined = name()
		body, _ := s.argument()
		d.body = wrap(`\operatorname{`, body, "}")
	case `\DeclarePairedDelimiter`:
		defined = name()
		left, _ := s.argument()
		right, _ := s.argument()
		d.params, d.starred, d.body = 1, true, slices.Concat(wrap(`\left`, left, `#1\right`), right)
	default:
		return false
	}
	if len(defined) > 1 && !protected[defined] {
		m.defined[defined] = d
	}
	return true
}

// primitive, as the depth of a token, keeps the meaning that it had when \let copied it.
const primitive = -1

func (m *Macros) lookup(t token) (macro, bool) {
	if t.text[0] != '\\' {
		return macro{}, false
	}
	d, ok := m.defined[t.text]
	if !ok || t.depth == primitive {
		d, ok = customary().defined[t.text]
	}
	return d, ok
}

// expand replaces each macro call. What a call brings in has the span of the whole call.
func (m *Macros) expand(tokens []token) ([]token, *source.Error) {
	out := make([]token, 0, len(tokens))
	produced := len(tokens)
	for s := newStream(tokens); len(*s) > 0; {
		t := s.next()
		switch {
		case produced > maxTokens:
			return nil, &source.Error{Span: t.span, Message: fmt.Sprintf("limit: the formula has or expands to more than %d tokens", maxTokens)}
		case t.depth > maxMacroDepth:
			return nil, &source.Error{Span: t.span, Message: fmt.Sprintf("limit: macros call each other more than %d deep", maxMacroDepth)}
		case m.define(t.text, s):
			continue
		}
		d, ok := m.lookup(t)
		if !ok {
			out = append(out, t)
			continue
		}
		body := d.call(t, s)
		produced += len(body) + 1
		// As the argument of ^ or of an accent, a macro counts as one group.
		if len(out) > 0 && takesGroup(out[len(out)-1].text) && len(body) > 1 && body[0].text != "^" {
			body = slices.Concat([]token{{text: "{", span: t.span}}, body, []token{{text: "}", span: t.span}})
		}
		s.unread(body)
	}
	return out, nil
}

func takesGroup(text string) bool {
	_, font := fonts[text]
	return text == "^" || text == "_" || font || accents[text] != ""
}

func (d macro) call(name token, s *stream) []token {
	if d.starred {
		s.accept("*")
	}
	args, span := make([][]token, d.params), name.span
	for i := range args {
		if i == 0 && d.optional {
			var given bool
			if args[0], given = s.optional(); !given {
				args[0] = placed(d.fallback, name.span, name.depth+1)
			}
			continue
		}
		var taken source.Span
		args[i], taken = s.argument()
		span = span.Join(taken)
	}
	var out []token
	body := placed(d.body, span, name.depth+1)
	for i := 0; i < len(body) && len(out) <= maxTokens; i++ {
		if body[i].text == "#" && i+1 < len(body) && isDigit(body[i+1].text) {
			if n := int(body[i+1].text[0] - '1'); 0 <= n && n < len(args) {
				out, i = append(out, args[n]...), i+1
				continue
			}
		}
		out = append(out, body[i])
	}
	if len(out) > 0 {
		out[0].spaced = name.spaced
	}
	return out
}

func placed(tokens []token, span source.Span, depth int) []token {
	tokens = slices.Clone(tokens)
	for i := range tokens {
		if tokens[i].span = span; tokens[i].depth != primitive {
			tokens[i].depth = depth
		}
	}
	return tokens
}
