package note

import (
	"path"
	"regexp"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
	"github.com/mathvet/mathvet/internal/tex/macro"
)

// latex reads LaTeX in one pass, with the author's macros expanded as TeX would.
// Commands that it does not know vanish, and their arguments are read as text.
type latex struct {
	*flow
	in *macro.Expander
	// body is where the text starts. Before it only definitions, includes and directives count.
	body int
	// environments are those that are open, innermost last.
	environments []openEnvironment
	// titles counts the titles that are open.
	titles int
	// theoremStyle is the kind that \newtheorem makes of a title that names none.
	theoremStyle string
	// seen holds the formulas so far, since a macro may repeat its argument.
	seen  map[formulaKey]bool
	ended bool
}

var documentStart = regexp.MustCompile(`(?m)^[^%\n]*?\\begin\s*\{document\}`)

func newLaTeX(r *reader, at source.Span) *latex {
	l := &latex{flow: &flow{reader: r}, in: r.State.Macros.Text(r.src, at, directiveOpening.MatchString), theoremStyle: "theorem", seen: map[formulaKey]bool{}}
	l.in.Reserved = isReserved
	return l
}

func readLaTeX(r *reader) {
	l := newLaTeX(r, span(0, len(r.src)))
	if r.Preamble {
		l.body = len(r.src)
	}
	if strings.Contains(r.src, "{document}") {
		if at := documentStart.FindStringIndex(r.src); at != nil {
			l.body = at[1]
		}
	}
	l.read()
}

func readPackage(r *reader) {
	l := newLaTeX(r, span(0, len(r.src)))
	l.body = len(r.src)
	l.read()
}

// rawLaTeX returns the blocks of a stretch of LaTeX within another format.
func (r *reader) rawLaTeX(at source.Span) []Block {
	return r.blocksOf(newLaTeX(r, at).read)
}

func (l *latex) read() {
	for t := l.in.Next(); t.Text != "" && !l.ended; t = l.in.Next() {
		l.token(t)
	}
	l.flush()
}

func (l *latex) inPreamble(t macro.Token) bool { return t.Span.Start < l.body }

func (l *latex) token(t macro.Token) {
	switch {
	case t.Kind == macro.Comment:
		l.part(l.directive(t.Span, t.Span)...)
	case t.Kind == macro.Definition:
		if t.Written() {
			l.part(Part{Kind: Macros, Text: withoutComments(l.text(t.Span)), Span: t.Span})
		}
	case t.Kind == macro.Fault:
		if t.Written() {
			l.problem(t.Span, t.Name)
		}
	case t.Text == `\begin`:
		l.begin(t)
	case t.Text == `\end`:
		l.end(t)
	case t.Text[0] == '\\' && l.declaration(t), l.inPreamble(t):
	case t.Text == `\[`:
		l.math(t)
	case l.inPicture(t):
	case t.Text == "$" || t.Text == `\(`:
		l.math(t)
	case t.Text[0] == '\\':
		l.textCommand(t)
	case t.Text == "&" && l.block.Kind == Row:
		l.part(Part{Kind: CellBreak, Span: t.Span})
	case t.Text == "{" || t.Text == "}":
		l.space(t, t.Spaced)
	case t.Text == "~" || t.Layout:
		l.space(t, true)
	default:
		l.space(t, t.Spaced)
		l.words(t.Text, t.Span)
	}
}

func (l *latex) space(t macro.Token, spaced bool) {
	if spaced && !strings.HasSuffix(l.prose.String(), " ") {
		l.words(" ", span(t.Span.Start, t.Span.Start))
	}
}

// declaration reads a command that counts in the preamble too, and reports whether t is one.
func (l *latex) declaration(t macro.Token) bool {
	name := t.Text[1:]
	switch how, includes := includers[name]; {
	case includes:
		l.draw(t, how)
	case name == "IfFileExists":
		file, _ := l.in.Name()
		branch, _ := l.in.Argument()
		if otherwise, _ := l.in.Argument(); l.Files == nil || !l.Files.Exists(file) {
			branch = otherwise
		}
		l.in.Unread(branch)
	case name == "endinput":
		l.ended = !l.in.Guessing()
	case name == "theoremstyle":
		style, _ := l.in.Name()
		l.theoremStyle = theoremOr(style, "theorem")
	case declarers[name] != (declarer{}):
		l.declare(declarers[name])
	case unread[name] != "":
		l.skip(unread[name])
		l.space(t, t.Spaced)
	case name == "mode":
		l.skip("<")
		code, _ := l.in.Enclosed("{", "}")
		l.in.Unread(code)
	default:
		return false
	}
	return true
}

// skip steps over arguments: m is a mandatory one, with any star and options before it, o an option and < an overlay.
func (l *latex) skip(pattern string) {
	for _, form := range pattern {
		switch form {
		case 'm':
			l.skip("<")
			l.in.Accept("*")
			l.skip("oo")
			l.in.Argument()
		case 'o':
			l.in.Optional()
		case '<':
			if l.in.Peek().Text == "<" && overlay.MatchString(macro.Spell(l.in.Ahead(32))) {
				l.in.Enclosed("<", ">")
			}
		}
	}
}

var overlay = regexp.MustCompile(`^<[\w\s,+.()|:@-]+>`)

// draw reads a command that draws in a file.
func (l *latex) draw(t macro.Token, how includer) {
	l.in.Accept("*")
	options, _ := l.in.Optional()
	name, at := l.fileName()
	if how.folder {
		file, end := l.in.Name()
		name, at = path.Join(name, file), end
	}
	if at = t.Span.Join(at); how.extension == "" {
		// An include that a macro makes, or that TeX may not reach, is not the author's to mend.
		l.include(Include{name, at, how.kind, how.optional || l.in.Guessing() || strings.Contains(name, `\`) && !t.Written()}, l.inPreamble(t))
		return
	}
	for name := range strings.SplitSeq(name, ",") {
		l.load(strings.TrimSpace(name), how.extension, strings.Split(macro.Spell(options), ","), at)
	}
}

// fileName reads a name in braces or, as plain TeX has it, up to the next space.
func (l *latex) fileName() (string, source.Span) {
	if l.in.Peek().Text == "{" {
		return l.in.Name()
	}
	var name []macro.Token
	for t := l.in.Peek(); t.Text != "" && t.Text != "}" && (name == nil || !t.Spaced && !t.IsCommand()); t = l.in.Peek() {
		name = append(name, l.in.Take())
	}
	return macro.Spell(l.in.Expanded(name)), macro.Extent(name)
}

// endOfTitle is put after a title, which is then read as any other text.
const endOfTitle = `\@endoftitle`

func (l *latex) textCommand(t macro.Token) {
	name := t.Text[1:]
	l.skip("<")
	switch {
	case name == "item":
		label, _ := l.in.Optional()
		l.item(t.Span)
		l.in.Unread(label)
	case name == "par":
		if l.block.Kind != Row && l.block.Kind != Heading {
			l.paragraph()
		}
	case t.Text == endOfTitle:
		l.titles--
		l.flush()
	case name == `\` || name == "tabularnewline":
		if l.in.Optional(); l.block.Kind == Row {
			l.open(Block{Kind: Row, Depth: l.depth()})
		}
		l.space(t, true)
	case sections[name] > 0:
		l.in.Accept("*")
		// The \part of an exam has no title.
		if l.in.Optional(); l.in.Peek().Text == "{" {
			title, at := l.in.Argument()
			l.heading(t, sections[name], title, at)
		}
	case name == "ensuremath":
		formula, _ := l.in.Argument()
		l.in.Unread(append(append(t.Beside(`\(`), formula...), t.Beside(`\)`)...))
	case reference.MatchString(t.Text + "{}"):
		l.in.Accept("*")
		labels, at := l.in.Name()
		l.space(t, t.Spaced)
		l.words(eqrefs(labels), t.Span.Join(at))
	case (name == "comment" || name == "verbatim") && !t.Written():
		l.skipVerbatim(t)
	case t.Written() && tex.IsMathOnly(t.Text):
		l.stray = l.stray.Join(t.Span)
		l.space(t, true)
	default:
		l.space(t, t.Spaced || !accents[name])
	}
}

func (l *latex) heading(t macro.Token, level int, title []macro.Token, at source.Span) {
	l.titles++
	nest(l.titles)
	l.open(Block{Kind: Heading, Depth: level, Span: at})
	l.in.Unread(append(title, t.Beside(endOfTitle)...))
}

var escapeOrComment = regexp.MustCompile(`\\.|%.*`)

// withoutComments blanks the comments of TeX.
func withoutComments(tex string) string {
	if !strings.Contains(tex, "%") {
		return tex
	}
	return escapeOrComment.ReplaceAllStringFunc(tex, func(s string) string {
		if s[0] == '%' {
			return strings.Repeat(" ", len(s))
		}
		return s
	})
}
