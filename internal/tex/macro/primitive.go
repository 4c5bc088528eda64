package macro

import (
	"slices"
	"strings"
)

// expandPrimitive is expand for the commands of TeX and LaTeX that steer expansion.
func (e *Expander) expandPrimitive(t Token) bool {
	switch t.Text {
	case `\expandafter`:
		first := e.Take()
		if e.expandNext(); first.Text != "" {
			e.Unread([]Token{first})
		}
	case `\csname`:
		e.Unread([]Token{e.csname(t)})
	case `\else`, `\or`, `\fi`:
		e.endBranch(t)
	case `\ifcase`:
		e.ifCase(t)
	case `\unless`:
		test := e.Take()
		if m := e.meaningOf(test); m != nil && m.truth != noSwitch {
			e.branch(test, m.truth.negated())
		} else {
			e.branch(test, e.test(test).negated())
		}
	case `\foreach`:
		return e.forEach(t)
	default:
		if test := choices[t.Text]; test != nil {
			e.choose(t, test)
		} else if e.opensBranch(t) && (decidable[t.Text] || e.Peek().Text != "{") { // or else it is a package's, with arguments
			e.branch(t, e.test(t))
		} else {
			return false
		}
	}
	return true
}

// csname reads up to \endcsname, and returns the command that this spells.
func (e *Expander) csname(t Token) Token {
	tokens, ok := e.through(Token{Text: `\endcsname`})
	if t.Text = `\relax`; ok && len(tokens) > 1 {
		t.Text, t.spelled = `\`+Spell(e.Expanded(tokens[:len(tokens)-1])), true
		t.Span = t.Span.Join(Extent(tokens))
	}
	return t
}

// A choice is a conditional whose branches are arguments.
type choice struct {
	operands int
	// branches is "TF", or the one of the two that is given.
	branches string
	test     func(e *Expander, operands [][]Token) truth
}

var choices map[string]*choice

func init() { // a test may expand tokens, which looks at this table
	is := func(text string) func(*Expander, [][]Token) truth {
		return func(_ *Expander, operands [][]Token) truth { return truthOf(Spell(operands[0]) == text) }
	}
	defined := func(e *Expander, operands [][]Token) truth { return truthOf(e.scope.defined(Spell(operands[0]))) }
	named := func(e *Expander, operands [][]Token) truth { return e.switchNamed(operands[0]) }
	choices = map[string]*choice{
		`\@ifstar`:     {0, "TF", func(e *Expander, _ [][]Token) truth { return truthOf(e.Accept("*")) }},
		`\@ifnextchar`: {1, "TF", func(e *Expander, operands [][]Token) truth { return truthOf(e.Peek().Text == Spell(operands[0])) }},
		`\@ifundefined`: {1, "FT", func(e *Expander, operands [][]Token) truth {
			return truthOf(e.scope.defined(`\` + Spell(e.Expanded(operands[0]))))
		}},
		`\ifdef`: {1, "TF", defined}, `\ifundef`: {1, "FT", defined},
		`\ifbool`: {1, "TF", named}, `\notbool`: {1, "FT", named}, `\iftoggle`: {1, "TF", named}, `\nottoggle`: {1, "FT", named},
		`\ifstrempty`: {1, "TF", is("")}, `\ifblank`: {1, "TF", is("")}, `\notblank`: {1, "FT", is("")}, `\@ifmtarg`: {1, "TF", is("")},
		`\ifstrequal`: {2, "TF", func(_ *Expander, operands [][]Token) truth { return truthOf(sameText(operands[0], operands[1])) }},
		`\ifthenelse`: {1, "TF", func(e *Expander, operands [][]Token) truth { return e.proposition(operands[0]) }},
	}
	for _, branches := range []string{"TF", "T", "F"} {
		choices[`\IfBoolean`+branches] = &choice{1, branches, is(booleanTrue)}
		choices[`\IfNoValue`+branches] = &choice{1, branches, is(noValue)}
		choices[`\IfBlank`+branches] = &choice{1, branches, is("")}
		choices[`\IfValue`+branches] = &choice{1, strings.NewReplacer("T", "F", "F", "T").Replace(branches), is(noValue)}
	}
}

func (e *Expander) choose(t Token, c *choice) {
	args, _, ok := e.arguments(t, &meaning{params: make([]parameter, c.operands+len(c.branches))})
	if !ok {
		e.Unread(e.misuse(t))
		return
	}
	outcome := c.test(e, args[:c.operands])
	for i, body := range slices.Backward(args[c.operands:]) {
		if outcome == undecided || outcome == truthOf(c.branches[i] == 'T') {
			e.Unread(body)
		}
	}
	if outcome == undecided {
		e.guess(t)
	}
}

func (e *Expander) switchNamed(name []Token) truth {
	if m := e.scope.lookup(`\if` + Spell(name)); m != nil && m.truth != noSwitch {
		return m.truth
	}
	return undecided
}

// proposition decides a test of the ifthen package, unless it joins several.
func (e *Expander) proposition(tokens []Token) truth {
	inner := Expander{Stream: *NewStream(tokens), scope: e.scope, nesting: e.nesting + 1}
	inner.fuel = e.fuel
	negated := inner.Accept(`\not`) || inner.Accept(`\NOT`)
	operand := func() []Token {
		tokens, _ := inner.Argument()
		return tokens
	}
	var outcome truth
	switch {
	case inner.Accept(`\boolean`):
		outcome = e.switchNamed(operand())
	case inner.Accept(`\equal`):
		outcome = truthOf(sameText(inner.Expanded(operand()), inner.Expanded(operand())))
	case inner.Accept(`\isempty`):
		outcome = truthOf(len(operand()) == 0)
	case inner.Accept(`\isundefined`):
		outcome = truthOf(!e.scope.defined(Spell(operand())))
	default:
		outcome = inner.comparison()
	}
	switch {
	case inner.Peek().Text != "":
		return undecided
	case negated:
		return outcome.negated()
	}
	return outcome
}

// forEach runs a loop of pgffor that defines a macro for each letter: \foreach \x in {A,...,Z} {…\csname…}.
// Any other loop draws a picture, and is left alone.
func (e *Expander) forEach(t Token) bool {
	start := e.Stream
	variable := e.Take()
	var args [][]Token
	if e.Accept("i") && e.Accept("n") {
		args, _, _ = e.arguments(t, &meaning{params: make([]parameter, 2)})
	}
	if len(args) != 2 || !slices.ContainsFunc(args[1], func(t Token) bool { return t.Text == `\csname` }) {
		e.Stream = start
		return false
	}
	round := &meaning{params: make([]parameter, 3), body: Lex(`{\def#1{#2}#3}`)}
	var out []Token
	for _, item := range listed(split(args[0], ",")) {
		// Each round counts as new tokens, so that the limit on a call holds for the loop.
		out = append(out, e.produce(t, round, [][]Token{{variable}, item, placed(args[1], t.Span, t.depth+1)})...)
		if e.call.produced += len(args[1]); len(out) > MaxTokens {
			break
		}
	}
	e.Unread(out)
	return true
}

// listed fills in the letters that dots stand for.
func listed(items [][]Token) (all [][]Token) {
	for i, item := range items {
		if Spell(item) != "..." || i == 0 || i+1 == len(items) {
			all = append(all, item)
		} else if first, last := Spell(items[i-1]), Spell(items[i+1]); len(first) == 1 && len(last) == 1 {
			for c := first[0] + 1; c < last[0]; c++ {
				all = append(all, item[0].Beside(string(rune(c))))
			}
		}
	}
	return all
}
