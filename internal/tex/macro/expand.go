package macro

import (
	"fmt"
	"slices"

	"github.com/mathvet/mathvet/internal/source"
)

// The limits on expansion, far above real use.
const (
	// MaxTokens bounds what one call may produce.
	MaxTokens  = 50000
	maxDepth   = 64
	maxNesting = 100
)

// An Expander is a Stream whose macros, conditionals, groups and definitions take effect as it is read.
type Expander struct {
	Stream
	scope *Scope
	// Math is set within a formula. There a conditional that cannot be decided is a Fault; in text both branches are read.
	Math bool
	// Global makes every definition outlast its group, as on a web page.
	Global bool
	// Reserved, if set, picks the commands, and the `\begin{name}` of environments, that the caller
	// interprets in running text whatever their definition.
	Reserved func(name string) bool

	branches []branch
	// global is set after \global.
	global bool
	// nesting counts the expansions that wait for another.
	nesting int
	call    outerCall
}

// An outerCall is the last call that the source itself made, with all that has come of it.
type outerCall struct {
	Token
	produced int
	// floor is the number of pending tokens that do not come of it.
	floor int
	// guessed is set once both branches of a conditional have been taken, which may make a sound loop endless.
	guessed bool
}

// Formula returns an expander for mathematics that stands at offset in its document.
func (s *Scope) Formula(src string, offset int) *Expander {
	return &Expander{Stream: Stream{lexer: lexer{src: src, offset: offset}, fuel: &s.fuel}, scope: s, Math: true}
}

// Text returns an expander for a stretch of running text. The comments that notable picks become tokens.
func (s *Scope) Text(src string, at source.Span, notable func(comment string) bool) *Expander {
	return &Expander{Stream: Stream{lexer: lexer{src: src[:at.End], pos: at.Start, running: true, notable: notable}, fuel: &s.fuel}, scope: s}
}

// Next returns the next token that does not expand.
func (e *Expander) Next() Token {
	for {
		t := e.Take()
		switch {
		case t.settled || t.Kind != Plain || t.Text == "":
			return t
		case t.Text[0] == '\\' && e.expand(t):
		default:
			if t, ok := e.execute(t); ok {
				return t
			}
		}
	}
}

// Again hands back tokens that Next has given, to be read once more with no effect.
func (e *Expander) Again(tokens []Token) {
	for i := range tokens {
		tokens[i].settled = true
	}
	e.Unread(tokens)
}

// Offset returns how far the source has been read.
func (e *Expander) Offset() int { return e.offset + e.pos }

// Idle reports whether the next token comes straight from the source.
func (e *Expander) Idle() bool { return len(e.pending) == 0 }

// Brace makes one group of the call that comes next, as it is when it stands for an argument.
func (e *Expander) Brace() {
	for t := e.Peek(); ; t = e.Peek() {
		m := e.meaningOf(t)
		if m == nil || m.truth != noSwitch {
			return
		}
		e.enter(e.Take())
		body := e.replacement(t, m)
		if len(body) > 1 && body[0].Text != "^" {
			t.Span = t.Span.Join(Extent(body))
			body = slices.Concat(t.Beside("{"), body, t.Beside("}"))
		}
		e.Unread(body)
	}
}

// meaningOf returns what t expands to, or nil.
func (e *Expander) meaningOf(t Token) *meaning {
	if t.builtin || t.settled || t.Kind != Plain || t.Text == "" || t.Text[0] != '\\' {
		return nil
	}
	if m := e.scope.lookup(t.Text); m != nil && !m.builtin && !e.reserves(t.Text) {
		return m
	}
	return nil
}

func (e *Expander) reserves(name string) bool {
	return !e.Math && e.Reserved != nil && e.Reserved(name)
}

// expand replaces t, which has been taken, by what it stands for. It reports whether t is of the kind that expands.
func (e *Expander) expand(t Token) bool {
	e.enter(t)
	m := e.meaningOf(t)
	switch {
	case m == nil:
		return e.expandPrimitive(t)
	case m.truth != noSwitch:
		e.branch(t, m.truth)
	default:
		e.Unread(e.replacement(t, m))
	}
	return true
}

// enter starts the count of a new outer call, if t is written further on than the last.
func (e *Expander) enter(t Token) {
	if t.Written() && (t.Span.Start > e.call.Span.Start || e.call.Text == "") {
		e.call = outerCall{Token: t, floor: len(e.pending)}
	}
}

// replacement reads the arguments of a call, and returns what it gives.
func (e *Expander) replacement(name Token, m *meaning) []Token {
	args, span, ok := e.arguments(name, m)
	if !ok {
		return e.misuse(name)
	}
	name.Span = span
	return e.produce(name, m, args)
}

// misuse is what a call gives whose arguments do not fit. In text they are left to be read.
func (e *Expander) misuse(name Token) []Token {
	switch {
	case *e.fuel <= 0:
		return fault(name, outOfFuel)
	case e.Math:
		return fault(name, "syntax: an argument of "+name.Text+" is missing or unclosed")
	}
	return nil
}

const outOfFuel = "limit: the macros of this note take too much work to expand"

// produce returns the body of a macro with its arguments, or a fault past a limit.
func (e *Expander) produce(name Token, m *meaning, args [][]Token) []Token {
	e.call.floor = min(e.call.floor, len(e.pending))
	switch {
	case *e.fuel <= 0:
		return e.abandon(outOfFuel, args)
	case name.depth >= maxDepth:
		return e.abandon(fmt.Sprintf("limit: macros call each other more than %d deep", maxDepth), args)
	}
	out, added := m.substitute(name, args, MaxTokens-e.call.produced)
	*e.fuel -= len(out) + 1
	if e.call.produced += added + 1; e.call.produced > MaxTokens {
		return e.abandon(fmt.Sprintf("limit: a macro expands to more than %d tokens", MaxTokens), args)
	}
	return out
}

// abandon drops what has come of the outer call, but for its arguments, which are still to be read.
func (e *Expander) abandon(message string, args [][]Token) []Token {
	call := e.call
	rest := slices.Concat(args...)
	for len(e.pending) > call.floor {
		rest = append(rest, e.Take())
	}
	read := call.Span.Start
	rest = slices.DeleteFunc(rest, func(t Token) bool {
		fresh := t.Written() && t.Span.Start > read
		if fresh {
			read = t.Span.Start
		}
		return !fresh
	})
	if e.call.produced = 0; call.guessed && !e.Math {
		return rest
	}
	return append(fault(call.Token, message), rest...)
}

func fault(at Token, message string) []Token {
	return []Token{{Text: at.Text, Name: message, Span: at.Span, Kind: Fault, Spaced: at.Spaced, depth: at.depth}}
}

// Expanded returns tokens with their macros expanded and nothing carried out, as \edef does.
// A macro with an optional argument is robust, and stays.
func (e *Expander) Expanded(tokens []Token) (out []Token) {
	if e.nesting >= maxNesting {
		return tokens
	}
	inner := Expander{Stream: Stream{fuel: e.fuel}, scope: e.scope, Math: e.Math, nesting: e.nesting + 1, call: e.call}
	inner.call.floor = 0
	inner.Unread(tokens)
	for t := inner.Take(); t.Text != "" && len(out) <= MaxTokens; t = inner.Take() {
		switch m := inner.meaningOf(t); {
		case t.Text == `\noexpand` || t.Text == `\protect`:
			out = append(out, inner.Take())
		case t.Text == `\unexpanded`:
			kept, _ := inner.Argument()
			out = append(out, kept...)
		case t.Kind != Plain || t.Text[0] != '\\' || m != nil && m.robust() || !inner.expand(t):
			out = append(out, t)
		}
	}
	*e.fuel -= len(out)
	return out
}

// Name returns the next argument as text, with its macros expanded.
func (e *Expander) Name() (string, source.Span) {
	tokens, span := e.Argument()
	return Spell(e.Expanded(tokens)), span
}

// execute carries out a token that does not expand, and returns what to hand on for it, if anything.
func (e *Expander) execute(t Token) (Token, bool) {
	switch t.Text {
	case "{", `\bgroup`:
		e.scope.Open("{")
	case "}", `\egroup`:
		e.scope.Close("{")
	case `\begingroup`:
		e.scope.Open(`\begingroup`)
	case `\endgroup`:
		e.scope.Close(`\begingroup`)
	case `\begin`:
		return e.begin(t)
	case `\end`:
		return e.end(t)
	case `\global`:
		e.global = true
		return t, false
	case `\long`, `\outer`, `\protected`, `\noexpand`, `\makeatletter`, `\makeatother`:
		return t, false
	default:
		if t.Text[0] == '\\' && definers[t.Text] != nil {
			return e.define(t), true
		}
	}
	e.global = false
	return t, true
}
