package macro

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A truth is the outcome of a test.
type truth uint8

const (
	noSwitch truth = iota
	yes
	no
	// undecided is the outcome of a test on what only TeX knows, such as a width or a counter.
	undecided
)

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

func (t truth) negated() truth { return cmp.Or(map[truth]truth{yes: no, no: yes}[t], t) }

var constants = map[string]truth{`\iftrue`: yes, `\iffalse`: no}

// A branch is a conditional whose \fi has not come yet.
type branch struct {
	// guessed is set if all its branches are read.
	guessed bool
}

// opensBranch reports whether t is a conditional that \fi ends.
func (e *Expander) opensBranch(t Token) bool {
	if !strings.HasPrefix(t.Text, `\if`) {
		return false
	}
	if m := e.scope.lookup(t.Text); m != nil {
		return m.truth != noSwitch
	}
	return choices[t.Text] == nil && !lookalikes[t.Text]
}

// lookalikes are named like conditionals, but have no \fi.
var lookalikes = set(`\iff \ifcsdef \ifcsundef \ifdefmacro \ifdefempty \ifcsempty \ifdefvoid \ifcsvoid \ifdefequal \ifcsequal \ifdefstring \ifcsstring
	\ifdefstrequal \ifnumcomp \ifnumequal \ifnumgreater \ifnumless \ifnumodd \ifdimcomp \ifdimequal \ifdimgreater \ifdimless \ifboolexpr \ifinlist
	\ifbeamercolorempty \ifbeamertemplateempty \iflanguage \ifoot \ifthispageodd \iffootnote \ifoddpage \iftcbox`)

// decidable holds the conditionals that test knows.
var decidable = set(`\iftrue \iffalse \ifmmode \ifdefined \ifcsname \ifx \if \ifnum \ifodd`)

// test reads the operands of a conditional.
func (e *Expander) test(t Token) truth {
	switch t.Text {
	case `\ifmmode`:
		return truthOf(e.Math)
	case `\ifdefined`:
		return truthOf(e.scope.defined(e.Take().Text))
	case `\ifcsname`:
		return truthOf(e.scope.defined(e.csname(t).Text))
	case `\ifx`:
		return truthOf(e.sameMeaning(e.Take(), e.Take()))
	case `\if`:
		a := e.unexpandable()
		if a.Written() && !a.IsCommand() && e.Peek().Spaced { // the space is the second operand
			return no
		}
		b := e.unexpandable()
		return truthOf(a.Text == b.Text || a.IsCommand() && b.IsCommand())
	case `\ifnum`:
		return e.comparison()
	case `\ifodd`:
		if n, ok := e.number(); ok {
			return truthOf(n%2 != 0)
		}
	}
	return cmp.Or(constants[t.Text], undecided)
}

func (e *Expander) sameMeaning(a, b Token) bool {
	of := func(t Token) *meaning {
		if e.scope.defined(t.Text) {
			return e.copyOf(t)
		}
		if t.IsCommand() {
			return nil
		}
		return &meaning{body: []Token{t}}
	}
	m, n := of(a), of(b)
	if m == nil || n == nil {
		// Two commands with no definition in sight differ, unless one is there to stand for none.
		none := func(t, other Token) bool { return nothing[t.Text] && (t.Text != `\relax` || other.spelled) }
		return m == n && (a.Text == b.Text || none(a, b) || none(b, a))
	}
	return m.truth == n.truth && len(m.params) == len(n.params) && sameText(m.body, n.body)
}

// unexpandable takes the next token that does not expand, and does not carry it out.
func (e *Expander) unexpandable() Token {
	e.expandAhead()
	return e.Take()
}

// expandAhead expands what comes next until it does not expand.
func (e *Expander) expandAhead() {
	for e.expandNext() {
	}
}

// expandNext expands the next token once, and reports whether it could.
func (e *Expander) expandNext() bool {
	start := e.Stream
	e.nesting++
	defer func() { e.nesting-- }()
	if t := e.Take(); e.nesting < maxNesting && t.Kind == Plain && t.IsCommand() && e.expand(t) {
		return true
	}
	e.Stream = start
	return false
}

func (e *Expander) number() (int, bool) {
	const longest = 10
	digits := ""
	for e.expandAhead(); len(digits) < longest; e.Take() {
		t := e.Peek()
		if !(isDigit(t.Text) && (digits == "" || !t.Spaced) || t.Text == "-" && digits == "") {
			break
		}
		digits += t.Text
	}
	n, err := strconv.Atoi(digits)
	return n, err == nil
}

// comparison reads two numbers with <, = or > between them.
func (e *Expander) comparison() truth {
	a, ok := e.number()
	sign := slices.Index([]string{"<", "=", ">"}, e.Peek().Text)
	if !ok || sign < 0 {
		return undecided
	}
	e.Take()
	if b, ok := e.number(); ok {
		return truthOf(cmp.Compare(a, b) == sign-1)
	}
	return undecided
}

// branch enters the branch of a conditional that outcome picks.
func (e *Expander) branch(t Token, outcome truth) {
	if outcome == no {
		switch e.skipBranch(`\else`) {
		case `\fi`:
			return
		case "":
			e.Unread(fault(t, "syntax: this conditional is unclosed, with no \\fi"))
			return
		}
	}
	if e.branches = append(e.branches, branch{guessed: outcome == undecided}); outcome == undecided {
		e.guess(t)
	}
}

// guess notes that every branch of a conditional will be read. A formula cannot be read so.
func (e *Expander) guess(t Token) {
	if e.call.guessed = true; e.Math {
		e.Unread(fault(t, "unknown condition: only TeX can tell which branch of "+t.Text+" is shown"))
	}
}

// Guessing reports whether the text at hand may not be what TeX reads.
func (e *Expander) Guessing() bool {
	return slices.Contains(e.branches[max(0, len(e.branches)-maxNesting):], branch{guessed: true})
}

// ifCase enters the numbered branch of \ifcase.
func (e *Expander) ifCase(t Token) {
	n, ok := e.number()
	if !ok {
		e.branch(t, undecided)
		return
	}
	for ; n != 0; n-- {
		if end := e.skipBranch(`\or`, `\else`); end == `\else` {
			break
		} else if end != `\or` {
			return
		}
	}
	e.branch(t, yes)
}

// endBranch reads \else, \or or \fi.
func (e *Expander) endBranch(t Token) {
	n := len(e.branches) - 1
	if n >= 0 && (t.Text == `\fi` || !e.branches[n].guessed) {
		if e.branches = e.branches[:n]; t.Text != `\fi` {
			e.skipBranch()
		}
	}
}

// skipBranch steps past the \fi of the conditional at hand, or past one of its stops, and returns which it met.
// If there is none, it takes nothing and returns "".
func (e *Expander) skipBranch(stops ...string) string {
	start := e.Stream
	for depth := 0; *e.fuel > 0; *e.fuel-- {
		switch t := e.Take(); {
		case t.Text == "":
			e.Stream = start
			return ""
		case depth == 0 && (t.Text == `\fi` || slices.Contains(stops, t.Text)):
			return t.Text
		case t.Text == `\fi`:
			depth--
		case t.Text == `\newif`:
			e.Take()
		case e.opensBranch(t):
			depth++
		}
	}
	e.Stream = start
	return ""
}
