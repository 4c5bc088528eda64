package note

import (
	"regexp"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
)

var (
	fenceLine = regexp.MustCompile("^(`{3,}|~{3,}|:{3,})([^`]*)$")
	// fenceName matches the language or directive of a fence: math, {note}, {.python}, {r, echo=FALSE}.
	fenceName = regexp.MustCompile(`^\{?\.?([\w:=-]*)[^}\s]*\}?\s*(.*)`)
	// option matches a line such as ":label: gain" at the head of a directive.
	option = regexp.MustCompile(`^[ \t>]*:([\w-]+):(?:[ \t]+(.*?))?[ \t]*(?:\n|$)`)
	child  = regexp.MustCompile(`\bchild\s*=\s*["']([^"']+)["']`)
)

// proseDirectives are the directives of MyST and reST whose body is text, besides theorems.
var proseDirectives = set(`admonition attention caution danger error hint important note seealso tip warning
	margin sidebar topic dropdown toggle card grid grid-item grid-item-card tab-set tab-item tabbed div container
	epigraph only list-table table prf:algorithm prf:observation prf:criterion prf:axiom`)

// codeDirectives are those whose body is not, though colons fence it.
var codeDirectives = set(`code code-block code-cell sourcecode literalinclude raw mermaid toctree bibliography`)

// A fence is an open container.
type fence struct {
	run     string
	theorem string
}

// fence reads a line of backticks, tildes or colons, and returns where the first pass goes on.
func (m *markdown) fence(line source.Span, run, info string) int {
	if n := len(m.fences) - 1; info == "" && n >= 0 && strings.HasPrefix(run, m.fences[n].run) || info == "" && run[0] == ':' {
		m.closeFences(max(n, 0), line)
		m.erase(line.Start, line.End)
		return line.End
	}
	head := fenceName.FindStringSubmatch(info)
	name, argument := head[1], head[2]
	directive := strings.HasPrefix(info, "{")
	if name != "math" && name != "include" && (run[0] == ':' && !codeDirectives[name] || directive && (proseDirectives[name] || theoremIn(name) != "")) {
		return m.openFence(line, run, info, name)
	}
	body, end := m.fenceBody(line, run)
	at := span(line.Start, end)
	switch file := child.FindStringSubmatch(info); {
	case name == "math":
		if directive && argument != "" && isBlank(m.text(body)) {
			start := line.Start + strings.LastIndex(m.text(line), argument)
			body = span(start, start+len(argument))
		}
		start, label := m.options(body.Start, body.End)
		k := m.formulaMark(Display, at, m.withoutDollars(span(start, body.End)))
		if len(k.parts) > 0 {
			k.parts[0].Label = label
		}
		m.keepFormula(k)
		return end
	case name == "include" && argument != "":
		m.doc.Includes = append(m.doc.Includes, Include{Path: argument, Span: line})
	case file != nil:
		m.doc.Includes = append(m.doc.Includes, Include{Path: file[1], Span: line})
	case name == "=latex" || name == "=tex":
		m.found = append(m.found, m.definitionsIn(body.Start, body.End)...)
	}
	m.erase(at.Start, at.End)
	return end
}

func (m *markdown) openFence(line source.Span, run, info, name string) int {
	// A MyST directive is followed by its title, and a Pandoc div has only attributes.
	if !strings.HasPrefix(info, "{") || strings.HasPrefix(info, "{.") || strings.HasPrefix(info, "{#") {
		name = info
	}
	f := fence{run, theoremIn(name)}
	m.fences = append(m.fences, f)
	nest(len(m.fences))
	if f.theorem != "" {
		m.found = append(m.found, Block{Kind: Begin, Label: f.theorem, Span: line})
	}
	end, _ := m.options(min(line.End+1, m.page.End), m.page.End)
	m.erase(line.Start, end)
	return end
}

// closeFences ends all but the outermost keep containers.
func (m *markdown) closeFences(keep int, at source.Span) {
	for n := len(m.fences) - 1; n >= keep; n-- {
		if t := m.fences[n].theorem; t != "" {
			m.found = append(m.found, Block{Kind: End, Label: t, Span: at})
		}
	}
	m.fences = m.fences[:keep]
}

// fenceBody returns the lines inside a fence, and the end of the line that closes it.
func (m *markdown) fenceBody(opening source.Span, run string) (body source.Span, end int) {
	start := min(opening.End+1, m.page.End)
	for i := start; i < m.page.End; i = m.line(i).End + 1 {
		line := span(i, min(m.line(i).End, m.page.End))
		if text := strings.Trim(m.text(line), " \t>"); strings.HasPrefix(text, run) && strings.Trim(text, run[:1]) == "" {
			return span(start, i), line.End
		}
	}
	if !isBlank(m.src[start:m.page.End]) && m.doc.cells == nil {
		m.problem(opening, "this fence is unclosed, so the rest of the file is inside it")
	}
	return span(start, m.page.End), m.page.End
}

// options steps over the options of a directive.
func (r *reader) options(i, end int) (next int, label string) {
	for o := r.match(option, i, end); o != nil; o = r.match(option, i, end) {
		if i += len(o[0]); o[1] == "label" || o[1] == "name" {
			label = o[2]
		}
	}
	return i, label
}

// withoutDollars drops the $$ that some authors repeat inside a math block.
func (r *reader) withoutDollars(s source.Span) source.Span {
	text := r.text(s)
	if t := strings.TrimSpace(text); len(t) >= 4 && strings.HasPrefix(t, "$$") && strings.HasSuffix(t, "$$") {
		return span(s.Start+strings.Index(text, "$$")+2, s.Start+strings.LastIndex(text, "$$"))
	}
	return s
}

// role reads {name}`text` or :name:`text`, whose text is n bytes long.
func (r *reader) role(name string, at source.Span, n int) mark {
	body := span(at.End-1-n, at.End-1)
	switch name {
	case "math":
		return r.formulaMark(Inline, at, body)
	case "eq", "eqref", "math:numref":
		return mark{at: at, parts: appendProse(nil, eqref(r.text(body)), at)}
	case "term", "ref", "doc", "index", "dfn", "emphasis", "strong":
		words, _, _ := strings.Cut(r.text(body), "<")
		return mark{at: at, parts: appendProse(nil, words, at)}
	}
	return mark{at: at}
}

// element reads an HTML element that holds no prose. A script may be a formula, or set up macros.
func (r *reader) element(tag string, body, at source.Span) mark {
	switch {
	case strings.Contains(tag, "math/tex") && strings.Contains(tag, "display"):
		return r.scriptFormula(Display, at, body)
	case strings.Contains(tag, "math/tex"):
		return r.scriptFormula(Inline, at, body)
	case strings.HasPrefix(strings.ToLower(tag), "<script"):
		return mark{at: at, parts: settingsPart(r.text(body), body)}
	}
	return mark{at: at}
}

var cdata = regexp.MustCompile(`%?\s*<!\[CDATA\[|%?\]\]>`)

func (r *reader) scriptFormula(kind PartKind, at, body source.Span) mark {
	m := r.formulaMark(kind, at, body)
	for i := range m.parts {
		m.parts[i].Text = blankAll(cdata, m.parts[i].Text)
	}
	return m
}
