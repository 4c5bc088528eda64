package note

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/mathvet/mathvet/internal/site"
	"github.com/mathvet/mathvet/internal/source"
)

var (
	fenceLine = regexp.MustCompile("^(?:(`{3,})([^`]*|\\{[\\w:-]+\\} .*)|(~{3,}|:{3,})(.*))$")
	// fenceName matches the language or directive of a fence: math, {note}, {.python}, {r, echo=FALSE}.
	fenceName = regexp.MustCompile(`^\{?\.?([\w:=-]*)[^}\s]*\}?\s*(.*)`)
	// mystDirective matches the name in braces that only a directive has alone.
	mystDirective = regexp.MustCompile(`^\{[a-zA-Z][\w:-]*\}`)
	child         = regexp.MustCompile(`\bchild\s*=\s*c?\(?((?:\s*["'][^"']+["']\s*,?)+)|(?m)^#\|\s*child:(.+)`)
	childName     = regexp.MustCompile(`[^\s"',\[\]]+`)
	attributeText = regexp.MustCompile(`([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')`)
	// divTitle matches the heading that Quarto takes for the title of a theorem or a callout.
	divTitle = regexp.MustCompile(`^(\s*#+[ \t]+)(.*)`)
)

// textChunks are the chunks of knitr whose body is text, besides theorems.
var textChunks = set("block block2 asis")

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
	if m.holdsText(run, info, name) {
		return m.openFence(line, run, info, name, argument)
	}
	body, end := m.fenceBody(line, run)
	at := span(line.Start, end)
	switch name {
	case "math":
		m.mathFence(at, line, body, argument, info[0] == '{')
		return end
	case "include":
		m.include(Include{Path: argument, Span: line}, false)
	case "toctree":
		m.doc.Toctree = append(m.doc.Toctree, site.Toctree(m.text(body))...)
	case "eval-rst":
		m.found = append(m.found, m.blocksOf((&rest{reader: m.reader, page: body}).read)...)
	case "=latex", "=tex", "=beamer", "=html", "raw":
		m.found = append(m.found, m.raw(cmp.Or(argument, name[1:]), body)...)
	default:
		if files := child.FindStringSubmatch(m.text(at)); files != nil && info != "" && info[0] == '{' && m.doc.format.pandoc {
			for _, file := range childName.FindAllString(files[1]+files[2], -1) {
				m.include(Include{Path: file, Span: line}, false)
			}
		}
	}
	m.erase(at.Start, at.End)
	return end
}

// holdsText reports whether what a fence holds is Markdown.
func (m *markdown) holdsText(run, info, name string) bool {
	switch {
	case name == "math" || name == "include" || name == "eval-rst" || codeDirectives[strings.ToLower(name)] && !strings.HasPrefix(info, "{."):
		return false
	case run[0] == ':':
		return true
	case !strings.HasPrefix(info, "{"):
		return false
	}
	return textChunks[name] || theoremOfContainer(name, "") != "" || !m.doc.format.pandoc && mystDirective.MatchString(info)
}

// raw returns the blocks of a stretch in another format.
func (r *reader) raw(format string, body source.Span) []Block {
	switch format {
	case "latex", "tex", "beamer":
		return r.rawLaTeX(body)
	case "html":
		return r.blocksOf(func() { readHTMLAt(r, body) })
	}
	return nil
}

func (m *markdown) mathFence(at, line, body source.Span, argument string, directive bool) {
	if directive && argument != "" && isBlank(m.text(body)) {
		start := line.Start + strings.LastIndex(m.text(line), argument)
		body = span(start, start+len(argument))
	}
	o := m.options(body.Start, body.End)
	marks := []mark{m.formulaMark(Display, at, m.withoutDollars(span(o.end, body.End)))}
	if directive {
		marks = m.equations(span(o.end, body.End), o.label)
	}
	k := mark{at: at}
	for _, one := range marks {
		k.parts, k.problem = append(k.parts, one.parts...), cmp.Or(k.problem, one.problem)
	}
	m.keepFormula(k.opening(at.Start))
}

func (m *markdown) openFence(line source.Span, run, info, name, argument string) int {
	o := m.options(min(line.End+1, m.page.End), m.page.End)
	// A MyST directive is followed by its title, and a Pandoc div or a knitr chunk has only attributes.
	names, title := name+" "+o.class, argument
	if !mystDirective.MatchString(info) {
		names, title = attributeText.ReplaceAllString(info, ""), ""
		for _, a := range attributeText.FindAllStringSubmatch(info, -1) {
			if a[1] == "title" {
				title = a[2] + a[3]
			}
		}
		if heading := m.match(divTitle, o.end, m.page.End); heading != nil && theoremOfContainer(names, "") != "" {
			title = heading[2]
			m.erase(o.end, o.end+len(heading[1]))
			m.hide(o.end+strings.IndexByte(heading[1], '#'), o.end+len(heading[1]))
		}
	}
	f := fence{run, theoremOfContainer(names, title)}
	// A gated exercise or solution runs from one empty directive to another.
	if strings.HasSuffix(name, "-end") && f.theorem != "" {
		m.found, f.theorem = append(m.found, Block{Kind: End, Label: f.theorem, Span: line}), ""
	}
	if f.theorem != "" {
		m.found = append(m.found, Block{Kind: Begin, Label: f.theorem, Span: line})
	}
	if strings.HasSuffix(name, "-start") {
		f.theorem = ""
	}
	m.fences = append(m.fences, f)
	nest(len(m.fences))
	m.erase(line.End, o.end)
	// A title with mathematics is read, as the text that it is.
	if at := strings.LastIndex(m.text(line), argument); mystDirective.MatchString(info) && !pathDirectives[name] && strings.Contains(argument, "$") {
		m.hide(line.Start, line.Start+at)
		return line.Start + at
	}
	m.erase(line.Start, line.End)
	return o.end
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
