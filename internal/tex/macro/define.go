package macro

import (
	"slices"
	"strconv"
	"strings"
)

// A definer reads a definition after its command, and carries it out. It reports whether the definition was whole.
type definer func(e *Expander, d *definition) bool

// A definition is one that is being read.
type definition struct {
	// command grows to span all that has been read.
	command Token
	global  bool
}

var definers map[string]definer

func init() { // a definer may expand tokens, which looks at this table
	definers = map[string]definer{}
	for _, row := range []struct {
		commands string
		read     definer
	}{
		{`\def \gdef \edef \xdef`, (*Expander).def},
		{`\let`, (*Expander).let},
		{`\NewCommandCopy \RenewCommandCopy \DeclareCommandCopy \LetLtxMacro`, (*Expander).copyCommand},
		{`\newif`, (*Expander).newIf},
		{`\newcommand \renewcommand \providecommand \DeclareRobustCommand \newrobustcmd \renewrobustcmd \providerobustcmd`, command((*Expander).counted)},
		{`\newcommandx \renewcommandx \providecommandx`, command((*Expander).keyed)},
		{`\NewDocumentCommand \RenewDocumentCommand \ProvideDocumentCommand \DeclareDocumentCommand
			\NewExpandableDocumentCommand \DeclareExpandableDocumentCommand`, command((*Expander).signature)},
		{`\newenvironment \renewenvironment`, environment((*Expander).counted)},
		{`\NewDocumentEnvironment \RenewDocumentEnvironment \DeclareDocumentEnvironment`, environment((*Expander).signature)},
		{`\NewEnviron \RenewEnviron`, (*Expander).environ},
		{`\DeclareMathOperator`, (*Expander).operator},
		{`\DeclarePairedDelimiter \DeclarePairedDelimiterX \DeclarePairedDelimiterXPP`, (*Expander).pairedDelimiter},
	} {
		for name := range set(row.commands) {
			definers[name] = row.read
		}
	}
}

// Defines reports whether a command opens a definition.
func Defines(command string) bool { return definers[command] != nil || command == `\global` }

// define returns the Definition token for one that is whole, and else a Fault.
func (e *Expander) define(command Token) Token {
	d := definition{command, e.Global || e.global || command.Text == `\gdef` || command.Text == `\xdef`}
	e.global = false
	switch {
	case definers[command.Text](e, &d):
		d.command.Kind = Definition
	case *e.fuel <= 0:
		return fault(command, outOfFuel)[0]
	default:
		return fault(command, "syntax: this definition is unclosed, or lacks an argument")[0]
	}
	return d.command
}

// parts reads count mandatory arguments of a definition. It returns nil if one is missing.
func (e *Expander) parts(d *definition, count int) (parts [][]Token) {
	for range count {
		part, span := e.Argument()
		if span.IsZero() {
			return nil
		}
		parts, d.command.Span = append(parts, part), d.command.Span.Join(span)
	}
	return parts
}

// target reads the name that is being defined, after any star.
func (e *Expander) target(d *definition) (name string, ok bool) {
	e.Accept("*")
	e.Enclosed("<", ">") // Beamer's \newcommand<>
	parts := e.parts(d, 1)
	if parts == nil {
		return "", false
	}
	return Spell(parts[0]), true
}

func (e *Expander) give(d *definition, name string, m *meaning) bool {
	provides := strings.HasPrefix(strings.ToLower(d.command.Text), `\provide`)
	if len(name) > 1 && name[0] == '\\' && !(provides && e.scope.defined(name)) {
		e.scope.assign(name, m, d.global)
	}
	return true
}

// def reads \def\name, its parameter text and its body.
func (e *Expander) def(d *definition) bool {
	name, m := e.Take().Text, &meaning{}
	for count := 0; e.Peek().Text != "{"; count++ {
		switch t, last := e.Take(), len(m.params)-1; {
		case t.Text == "" || t.Text == "}" || count > maxNesting:
			return false
		case t.Text == "#" && isDigit(e.Peek().Text) && last < 8:
			e.Take()
			m.params = append(m.params, parameter{})
		case t.Text == "#" && last >= 0 && e.Peek().Text == "{":
			m.params[last].form = leading
		case t.Text == "#" || t.Kind == Comment:
		case last < 0:
			m.prefix = append(m.prefix, t)
		default:
			m.params[last].form, m.params[last].delimiter = delimited, append(m.params[last].delimiter, t)
		}
	}
	parts := e.parts(d, 1)
	if parts == nil {
		return false
	}
	if d.command.Text == `\edef` || d.command.Text == `\xdef` {
		parts[0] = e.Expanded(parts[0])
	}
	m.body = e.asBody(parts[0])
	return e.give(d, name, m)
}

func (e *Expander) let(d *definition) bool {
	name := e.Take().Text
	e.Accept("=")
	original := e.Take()
	d.command.Span = d.command.Span.Join(original.Span)
	return original.Text != "" && e.give(d, name, e.copyOf(original))
}

func (e *Expander) copyCommand(d *definition) bool {
	parts := e.parts(d, 2)
	return parts != nil && len(parts[1]) == 1 && e.give(d, Spell(parts[0]), e.copyOf(parts[1][0]))
}

// nothing holds the commands that \let copies in order to undefine a name.
var nothing = set(`\relax \undefined \@undefined \UnDeFiNeD`)

// copyOf returns the present meaning of t, or nil if it has none.
func (e *Expander) copyOf(t Token) *meaning {
	if m := e.meaningOf(t); m != nil {
		copied := *m
		copied.fixed, copied.assumed = false, false
		return &copied
	}
	if nothing[t.Text] {
		return nil
	}
	if truth, ok := constants[t.Text]; ok {
		if e.Guessing() {
			truth = undecided
		}
		return &meaning{truth: truth}
	}
	return &meaning{body: []Token{{Text: t.Text, builtin: true}}}
}

// newIf makes the switch \ifname, and \nametrue and \namefalse to set it.
func (e *Expander) newIf(d *definition) bool {
	name, ok := e.target(d)
	stem, isSwitch := strings.CutPrefix(name, `\if`)
	if !ok || !isSwitch {
		return ok
	}
	for _, value := range []string{"true", "false"} {
		e.give(d, `\`+stem+value, &meaning{body: []Token{{Text: `\let`}, {Text: name}, {Text: `\if` + value}}})
	}
	return e.give(d, name, &meaning{truth: no})
}

// A parameterReader reads how many arguments a command takes, and of what form.
type parameterReader func(e *Expander, d *definition) []parameter

func command(parameters parameterReader) definer {
	return func(e *Expander, d *definition) bool {
		name, ok := e.target(d)
		m := &meaning{params: parameters(e, d)}
		parts := e.parts(d, 1)
		if !ok || parts == nil {
			return false
		}
		m.body = e.asBody(parts[0])
		return e.give(d, name, m)
	}
}

func (e *Expander) count() []parameter {
	digits, _ := e.Optional()
	count, _ := strconv.Atoi(Spell(digits))
	return make([]parameter, min(max(count, 0), 9))
}

func optional(fallback []Token) parameter {
	return parameter{form: bracketed, open: "[", close: "]", fallback: fallback}
}

// counted reads LaTeX's [count][default].
func (e *Expander) counted(*definition) []parameter {
	params := e.count()
	if fallback, ok := e.Optional(); ok && len(params) > 0 {
		params[0] = optional(unbraced(fallback))
	}
	return params
}

// keyed reads the [count][1=a, 3=b] of the xargs package.
func (e *Expander) keyed(*definition) []parameter {
	params := e.count()
	list, _ := e.Optional()
	for _, entry := range split(list, ",") {
		if n, err := strconv.Atoi(Spell(entry[:min(1, len(entry))])); err == nil && 0 < n && n <= len(params) {
			params[n-1] = optional(unbraced(entry[min(2, len(entry)):]))
		}
	}
	return params
}

// split cuts tokens at each separator outside braces.
func split(tokens []Token, separator string) (pieces [][]Token) {
	s := NewStream(append(slices.Clip(tokens), Token{Text: separator}))
	for {
		piece, ok := s.through(Token{Text: separator})
		if !ok {
			return pieces
		}
		pieces = append(pieces, piece[:len(piece)-1])
	}
}

func (e *Expander) operator(d *definition) bool {
	name, ok := e.target(d)
	parts := e.parts(d, 1)
	return ok && parts != nil && e.give(d, name, &meaning{body: slices.Concat(Lex(`\operatorname{`), parts[0], Lex("}"))})
}

// pairedDelimiter reads the three forms of mathtools. Each makes a command that takes a star or a size before its arguments.
func (e *Expander) pairedDelimiter(d *definition) bool {
	name, ok := e.target(d)
	params, count := e.count(), map[string]int{`\DeclarePairedDelimiter`: 2, `\DeclarePairedDelimiterX`: 3, `\DeclarePairedDelimiterXPP`: 5}[d.command.Text]
	parts := e.parts(d, count)
	if !ok || parts == nil {
		return false
	}
	switch count { // into the longest form: before, left, right, after, body
	case 2:
		params, parts = make([]parameter, 1), [][]Token{nil, parts[0], parts[1], nil, Lex("#1")}
	case 3:
		parts = [][]Token{nil, parts[0], parts[1], nil, parts[2]}
	}
	sized := func(side string, bracket []Token) []Token {
		if len(bracket) == 0 {
			return nil
		}
		return append(Lex(side), bracket...)
	}
	// The inner command has the author's numbering of the parameters.
	inner := name + "@paired"
	e.give(d, inner, &meaning{params: params, body: slices.Concat(parts[0], sized(`\left`, parts[1]), parts[4], sized(`\right`, parts[2]), parts[3])})
	return e.give(d, name, &meaning{params: []parameter{{form: tested, open: "*"}, optional(nil)}, body: []Token{{Text: inner}}})
}
