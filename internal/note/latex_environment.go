package note

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex/macro"
)

// An openEnvironment is one whose \end has not come yet.
type openEnvironment struct {
	// name is as written, and known is the environment that it stands for, with no star.
	name, known string
	// theorem is its kind, if it has begun a block of one.
	theorem string
	// defined is set if the author defined it, and picture if it is a picture or lies in one.
	defined, picture bool
	// call is the span of the macro call that began the picture, if one did.
	call source.Span
}

func (l *latex) innermost() openEnvironment {
	if n := len(l.environments); n > 0 {
		return l.environments[n-1]
	}
	return openEnvironment{}
}

// inPicture reports whether t is drawing code, and not text that a macro has put in a drawn box.
func (l *latex) inPicture(t macro.Token) bool {
	e := l.innermost()
	return e.picture && !(t.Written() && e.call.Contains(t.Span))
}

func (l *latex) begin(t macro.Token) {
	around := l.innermost()
	e := openEnvironment{name: t.Name, defined: t.Kind == macro.Boundary, picture: around.picture, call: around.call}
	e.known = cmp.Or(l.State.Macros.AliasOf(t.Name), strings.TrimSuffix(t.Name, "*"))
	switch {
	case e.defined:
	case verbatimEnvironments[e.known]:
		l.skipVerbatim(t)
		return
	case l.inPreamble(t) || e.known == "document":
		return
	case mathEnvironments[e.known]:
		l.math(t)
		return
	case pictureEnvironments[e.known] && !e.picture:
		if e.picture = true; !t.Written() {
			e.call = t.Span
		}
	}
	if l.inPreamble(t) {
		return
	}
	nest(len(l.environments) + 1)
	// An environment that only dresses up another is one theorem, not two.
	if t.Written() || around.theorem == "" {
		e.theorem = theoremOfEnvironment(e.known)
	}
	if e.defined {
		l.beginTheorem(t, e.theorem, nil)
	} else {
		l.beginKnown(t, &e)
	}
	l.environments = append(l.environments, e)
}

func (l *latex) beginKnown(t macro.Token, e *openEnvironment) {
	l.skip("<")
	option, _ := l.in.Optional()
	l.skip(environmentArguments[e.known])
	switch numbered, isList := listEnvironments[e.known]; {
	case isList:
		l.openList(numbered)
	case tableEnvironments[e.known]:
		l.open(Block{Kind: Row, Depth: l.depth()})
	case isFrame(e.known):
		l.in.Optional()
		title, at := l.in.Enclosed("{", "}")
		l.heading(t, sections["frametitle"], title, cmp.Or(at, span(t.Span.End, t.Span.End)))
	case titledEnvironments[e.known]:
		title, _ := l.in.Enclosed("{", "}")
		e.theorem = cmp.Or(theoremTitled(macro.Spell(title)), e.theorem)
		l.beginTheorem(t, e.theorem, title)
	case e.theorem != "" || slices.ContainsFunc(option, func(t macro.Token) bool { return t.Text == "$" }):
		l.beginTheorem(t, e.theorem, option)
	}
}

// beginTheorem opens a block of this kind, if it is one, and reads its title as a paragraph.
func (l *latex) beginTheorem(t macro.Token, kind string, title []macro.Token) {
	if kind != "" {
		l.boundary(Begin, kind, t.Span)
	}
	if len(title) > 0 {
		l.in.Unread(append(title, t.Beside(`\par`)...))
	}
}

func isFrame(name string) bool {
	return strings.Contains(name, "frame") && !strings.HasSuffix(name, "framed")
}

// end closes an environment, and any that were left open inside it.
func (l *latex) end(t macro.Token) {
	if t.Name == "document" {
		l.ended = !l.in.Guessing()
	}
	for slices.ContainsFunc(l.environments, func(e openEnvironment) bool { return e.name == t.Name }) {
		e := l.innermost()
		l.environments = l.environments[:len(l.environments)-1]
		switch _, isList := listEnvironments[e.known]; {
		case e.theorem != "":
			l.boundary(End, e.theorem, t.Span)
		case e.defined:
		case isList:
			l.closeList()
		case tableEnvironments[e.known], isFrame(e.known):
			l.flush()
		}
		if e.name == t.Name {
			return
		}
	}
}

// skipVerbatim steps over the body of an environment that is not read. If an author's environment began it, it ends with that.
func (l *latex) skipVerbatim(t macro.Token) {
	if around := l.innermost(); around.defined && !t.Written() && l.in.SkipEnvironment(around.name) {
		t.Name = around.name
		l.end(t)
	} else if t.Text == `\begin` && !l.in.SkipEnvironment(t.Name) {
		l.problem(t.Span, `this environment is unclosed: no \end{`+t.Name+"} ends it")
	}
}

var declaredTitle = regexp.MustCompile(`(?:name|title|heading) ?= ?([^,]*)`)

// declare reads a command that makes an environment of a kind that is known.
func (l *latex) declare(how declarer) {
	l.in.Accept("*")
	options, _ := l.in.Optional()
	name, _ := l.in.Name()
	later, _ := l.in.Optional()
	known := how.known
	if known == "" {
		title := strings.Join(declaredTitle.FindStringSubmatch(macro.Spell(slices.Concat(options, later))), " ")
		if how.titled {
			title, _ = l.in.Name()
		}
		known = cmp.Or(theoremIn(title), theoremOfEnvironment(name), l.theoremStyle)
	}
	l.skip(how.rest)
	l.State.Macros.Alias(name, known)
}
