package note

import (
	"path"
	"regexp"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
)

// latex reads a LaTeX file in one pass. Commands that it does not know vanish, and their arguments are read as text.
type latex struct {
	*flow
	// silent is set in a preamble or a package, where only definitions, includes and directives count.
	silent bool
	// environments are those that are open, innermost last.
	environments []string
	// names holds the theorem that each \newtheorem of the file stands for.
	names map[string]string
	// shorthands holds the delimiter that a macro such as \be stands for.
	shorthands map[string]string
	// guarded is the last branch that runs only if a file exists.
	guarded source.Span
}

var (
	documentStart = regexp.MustCompile(`(?m)^[^%\n]*?\\begin\s*\{document\}`)
	rootComment   = regexp.MustCompile(`(?i)^%+\s*!\s*TEX\s+root\s*=\s*(.*\S)|^%+\s*TeX-master:\s*"(.+)"`)
	overlay       = regexp.MustCompile(`^<[\w\s,+.()|:@-]+>`)
	bareName      = regexp.MustCompile(`^[ \t]+([^\s{}%]+)`)
	shorthand     = regexp.MustCompile(`^\\[a-z]+\*?\s*\{?(\\[a-zA-Z]+)\}?\s*\{\s*(\\(?:begin|end)\{([a-zA-Z]+)\*?\}|\\[\[\]])\s*\}$`)
)

func newLaTeX(r *reader) *latex {
	return &latex{flow: &flow{reader: r}, names: map[string]string{}, shorthands: map[string]string{}}
}

func readLaTeX(r *reader) {
	l := newLaTeX(r)
	l.silent = strings.Contains(r.src, "{document}") && documentStart.MatchString(r.src)
	l.read(0, len(r.src))
	l.flush()
}

func readPackage(r *reader) {
	l := newLaTeX(r)
	l.silent = true
	l.read(0, len(r.src))
	l.flush()
}

func (l *latex) read(i, end int) {
	for i < end {
		switch c := l.src[i]; {
		case c == '%':
			i = l.comment(i, end)
		case c == '\\':
			i = l.control(i, end)
		case l.silent || c == '{' || c == '}':
			i++
		case c == '$':
			i = l.math(i, end)
		case c == '&' && l.block.Kind == Row:
			l.part(Part{Kind: CellBreak, Span: span(i, i+1)})
			i++
		case c == '\n' && l.block.Kind != Row && i+1 < end && isBlank(l.text(l.line(i+1))):
			l.paragraph()
			i++
		case c == '~':
			l.words(" ", span(i, i+1))
			i++
		default:
			l.words(l.src[i:i+1], span(i, i+1))
			i++
		}
	}
}

func (l *latex) comment(i, end int) int {
	at := span(i, min(l.line(i).End, end))
	if m := rootComment.FindStringSubmatch(l.text(at)); m != nil {
		l.doc.Root = Include{Path: m[1] + m[2], Span: at}
	}
	l.part(l.directive(at, at)...)
	return at.End
}

func (l *latex) math(i, end int) int {
	m, ok := l.formula(i, end, dialect{strict: true})
	if ok {
		l.addFormula(m)
	}
	return m.at.End
}

// addFormula adds a formula without its comments. A directive among those goes ahead of it.
func (l *latex) addFormula(m mark) {
	for k, p := range m.parts {
		m.parts[k].Text = withoutComments(p.Text)
		for _, c := range escapeOrComment.FindAllStringIndex(p.Text, -1) {
			if at := span(p.Span.Start+c[0], p.Span.Start+c[1]); p.Text[c[0]] == '%' {
				l.part(l.directive(at, at)...)
			}
		}
		if isBlank(m.parts[k].Text) {
			return
		}
	}
	l.mark(m)
}

// control reads the command at i, and returns where it ends.
func (l *latex) control(i, end int) int {
	name, next := l.command(i, end)
	if o := l.match(overlay, next, end); o != nil {
		next += len(o[0])
	}
	switch {
	case definers[name] != "":
		return l.define(i, next, end)
	case includers[name] != (includer{}):
		return l.include(includers[name], i, next, end)
	case name == "IfFileExists":
		args, after := l.arguments("mm", next, end)
		if after >= 0 {
			l.guarded = args[1]
		}
		return next
	case name == "url" || name == "href": // an address may hold a %
		return l.past("}", next, max(next, min(l.line(i).End, end)))
	case name == "iffalse":
		return l.skipFalse(next, end)
	case name == "endinput" && isBlank(l.src[l.line(i).Start:i]):
		return end
	case name == "newtheorem":
		args, after := l.arguments("mm", next, end)
		if after >= 0 {
			l.names[l.text(args[0])] = theoremIn(l.text(args[1]))
		}
		return max(next, after)
	case unread[name] != "":
		_, after := l.arguments(unread[name], next, end)
		return max(next, after)
	case name == "begin" || name == "end":
		return l.bracket(name, i, next, end)
	case l.silent:
		return next
	}
	return l.textCommand(name, i, next, end)
}

func (l *latex) textCommand(name string, i, next, end int) int {
	switch {
	case name == "[" || name == "(":
		return l.math(i, end)
	case l.shorthands[`\`+name] != "":
		return l.shortDisplay(i, next, end)
	case name == "verb" || name == "lstinline":
		return l.skipVerb(next, end)
	case name == "item":
		label, after := l.option(next, end)
		l.item(span(i, after))
		l.read(label.Start, label.End)
		return after
	case name == "par":
		l.paragraph()
	case name == `\` || name == "tabularnewline":
		_, next = l.option(next, end)
		if l.block.Kind == Row {
			l.open(Block{Kind: Row, Depth: l.depth()})
		}
	case sections[name] > 0, name == "ensuremath", reference.MatchString(`\` + name + "{}"):
		args, after := l.arguments("m", next, end)
		// The \part of an exam has no title.
		if after < 0 || name == "part" && !strings.HasSuffix(l.text(span(next, after)), "}") {
			return next
		}
		if sections[name] > 0 {
			l.heading(sections[name], args[0])
		} else if name == "ensuremath" {
			l.addFormula(l.formulaMark(Inline, span(i, after), args[0]))
		} else {
			l.words(eqref(l.text(args[0])), span(i, after))
		}
		return after
	}
	if !accents[name] {
		l.words(" ", span(i, next))
	}
	return next
}

func (l *latex) heading(level int, title source.Span) {
	l.environments = append(l.environments, "") // a title within a title counts as nesting
	nest(len(l.environments))
	l.open(Block{Kind: Heading, Depth: level, Span: title})
	l.read(title.Start, title.End)
	l.flush()
	l.environments = l.environments[:max(len(l.environments)-1, 0)]
}

// option returns the inside of the [option] that follows on this line, if any, and where it ends.
func (l *latex) option(i, end int) (source.Span, int) {
	j := end - len(strings.TrimLeft(l.src[i:end], " \t"))
	if j < end && l.src[j] == '[' {
		if after := l.group(j, min(end, j+1000)); after >= 0 {
			return span(j+1, after-1), after
		}
	}
	return span(i, i), i
}

func (l *latex) define(i, next, end int) int {
	after := l.definition(i, end)
	if after < 0 {
		l.problem(span(i, next), "this definition is unclosed: a brace or an argument is missing")
		return next
	}
	m := l.macros(span(i, after))
	if s := shorthand.FindStringSubmatch(m.parts[0].Text); s != nil && (s[3] == "" || mathEnvironments[s[3]]) {
		l.shorthands[s[1]] = s[2]
	}
	l.mark(m)
	return after
}

// shortDisplay reads a display that a pair of macros delimits.
func (l *latex) shortDisplay(i, next, end int) int {
	if means := l.shorthands[l.src[i:next]]; means != `\[` && !strings.HasPrefix(means, `\begin`) {
		return next
	}
	for j := l.find(`\`, next, end); j >= 0; {
		_, after := l.command(j, end)
		l.spend(16)
		means := l.shorthands[l.src[j:after]]
		if means == `\]` || strings.HasPrefix(means, `\end`) {
			l.addFormula(l.formulaMark(Display, span(i, after), span(next, j)))
			return after
		}
		j = l.find(`\`, after, end)
	}
	l.mark(unclosed(i, l.src[i:next], "closing macro"))
	return next
}

func (l *latex) include(how includer, i, next, end int) int {
	args, after := l.arguments(how.arguments, next, end)
	if bare := l.match(bareName, next, end); bare != nil {
		after = next + len(bare[0])
		args = []source.Span{span(after-len(bare[1]), after)}
	}
	if after < 0 {
		return next
	}
	name := withoutComments(l.text(args[0]))
	if len(args) > 1 {
		name = path.Join(name, l.text(args[1]))
	}
	names := []string{name}
	if how.suffix != "" {
		names = strings.Split(name, ",")
	}
	for _, n := range names {
		l.doc.Includes = append(l.doc.Includes, Include{strings.TrimSpace(n) + how.suffix, span(i, after), how.optional || l.guarded.Contains(span(i, after))})
	}
	return after
}

// skipFalse steps over what \iffalse leaves out.
func (l *latex) skipFalse(from, end int) int {
	depth := 1
	for i := from; i < end; {
		name, next := l.command(i, end)
		switch {
		case l.src[i] == '%':
			next = l.line(i).End
		case name == "fi":
			depth--
		case name == "else" && depth == 1:
			return next
		case strings.HasPrefix(name, "if") && name != "iff" && name != "ifthenelse":
			depth++
		}
		if i = next; depth == 0 {
			return i
		}
	}
	l.spend(8 * (end - from))
	return from
}

func (l *latex) skipVerb(i, end int) int {
	if i < end && l.src[i] == '*' {
		i++
	}
	if _, i = l.option(i, end); i >= end {
		return end
	}
	return l.past(strings.Replace(l.src[i:i+1], "{", "}", 1), i+1, max(i+1, min(l.line(i).End, end)))
}
