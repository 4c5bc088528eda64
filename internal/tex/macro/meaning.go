package macro

import (
	"slices"

	"github.com/mathvet/mathvet/internal/source"
)

// A meaning is what a name stands for.
type meaning struct {
	// prefix must follow the name, before the first parameter.
	prefix []Token
	params []parameter
	body   []Token
	// truth is set for a switch, such as \newif makes.
	truth truth
	// builtin is set if the caller interprets the name; alias is then the environment that it stands for, if another.
	builtin bool
	alias   string
	// swallows is set for an environment that does not show its body.
	swallows bool
	// fixed meanings are never replaced, and assumed ones give way to \providecommand.
	fixed, assumed bool
}

// A parameter says how one argument is read.
type parameter struct {
	form form
	// open and close are its brackets, or open is the token to test for.
	open, close string
	// delimiter ends a delimited argument.
	delimiter []Token
	// fallback is the value of one that is absent.
	fallback []Token
}

type form uint8

const (
	mandatory form = iota
	delimited
	bracketed
	tested      // whether a token is there
	embellished // an argument after a token, as in ^{2}
	leading     // all up to the next brace
	environmentBody
)

// These are the values that xparse gives to arguments that are absent or tested.
const (
	noValue      = `\NoValue`
	booleanTrue  = `\BooleanTrue`
	booleanFalse = `\BooleanFalse`
)

func (m *meaning) robust() bool {
	return slices.ContainsFunc(m.params, func(p parameter) bool { return p.form > delimited })
}

// arguments reads the arguments of a call, and returns the span of the whole. If they do not fit, it takes nothing.
func (e *Expander) arguments(name Token, m *meaning) (args [][]Token, span source.Span, ok bool) {
	start, span := e.Stream, name.Span
	ok = !slices.ContainsFunc(m.prefix, func(t Token) bool { return !e.Accept(t.Text) })
	for i := 0; i < len(m.params) && ok; i++ {
		var arg []Token
		var taken source.Span
		arg, taken, ok = e.argument(name, m.params[i])
		args, span = append(args, arg), span.Join(taken)
	}
	if !ok {
		e.Stream = start
	}
	return args, span, ok
}

func (e *Expander) argument(name Token, p parameter) (arg []Token, taken source.Span, ok bool) {
	next := e.Peek()
	switch p.form {
	case mandatory:
		arg, taken = e.Argument()
		return arg, taken, !taken.IsZero() || next.Text != "{"
	case delimited:
		if arg, ok = e.through(p.delimiter...); !ok {
			return nil, taken, false
		}
		return unbraced(arg[:len(arg)-len(p.delimiter)]), Extent(arg), true
	case leading:
		for len(arg) < maxNesting && !slices.Contains([]string{"{", "}", ""}, e.Peek().Text) {
			arg = append(arg, e.Take())
		}
		return arg, Extent(arg), true
	case tested:
		if e.Accept(p.open) {
			return name.Beside(booleanTrue), next.Span, true
		}
	case embellished:
		if e.Accept(p.open) {
			arg, taken = e.Argument()
		}
	case bracketed:
		arg, taken = e.Enclosed(p.open, p.close)
	}
	if taken.IsZero() {
		arg = placed(p.fallback, name.Span, name.depth+1)
	}
	return arg, taken, true
}

// unbraced drops the braces around an argument that is one group.
func unbraced(tokens []Token) []Token {
	if len(tokens) < 2 || tokens[0].Text != "{" {
		return tokens
	}
	if inner, _ := NewStream(tokens).Argument(); len(inner) == len(tokens)-2 {
		return inner
	}
	return tokens
}

// substitute returns the body with its arguments, and how many of those tokens are new. It stops once more than room are.
func (m *meaning) substitute(name Token, args [][]Token, room int) (out []Token, added int) {
	out = make([]Token, 0, len(m.body))
	var used [9]bool
	for i := 0; i < len(m.body) && added <= room; i++ {
		t := m.body[i]
		if t.Text == "#" && i+1 < len(m.body) {
			if next := m.body[i+1].Text; next == "#" {
				i++
			} else if n := int(next[0]) - '1'; isDigit(next) && 0 <= n && n < len(args) {
				if used[n] {
					added += len(args[n])
				}
				if out = append(out, args[n]...); len(args[n]) > 0 && t.Spaced {
					out[len(out)-len(args[n])].Spaced = true
				}
				used[n], i = true, i+1
				continue
			}
		}
		t.Span, t.depth = name.Span, name.depth+1
		out, added = append(out, t), added+1
	}
	if len(out) > 0 {
		out[0].Spaced = name.Spaced
	}
	return out, added
}

// wordCommands change only the look of words.
var wordCommands = set(`\xspace \emph \text \textbf \textit \textsc \textsl \textrm \textsf \mbox \bf \it \em \sc \ensuremath \ifmmode \else \fi`)

// asBody returns tokens as the body of a macro. It marks them as Layout unless they are words, formulas and other macros.
func (e *Expander) asBody(tokens []Token) []Token {
	tokens = slices.DeleteFunc(slices.Clone(tokens), func(t Token) bool { return t.Kind == Comment })
	inFormula, layout := false, false
	for _, t := range tokens {
		inFormula = inFormula != (t.Text == "$")
		layout = layout || !inFormula && t.IsCommand() && !wordCommands[t.Text] && !e.scope.Has(t.Text)
	}
	for i := range tokens {
		tokens[i].Layout, tokens[i].settled = layout, false
	}
	return tokens
}
