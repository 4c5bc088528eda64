package note

import (
	"regexp"
	"strings"

	"github.com/mathvet/mathvet/internal/site"
	"github.com/mathvet/mathvet/internal/source"
)

var (
	frontMatter = regexp.MustCompile(`(?s)^(?:\s*---[ \t]*\n([\w"'#-].*?\n)??(?:---|\.\.\.)|\+\+\+[ \t]*\n[\w"-]+\s*=.*?\n\+\+\+)[ \t]*(?:\n|$)`)
	metadataKey = regexp.MustCompile(`^(?:#.*\n|\s*\n)*[\w"'-]+\s*:`)
	// linePrefix matches the quotation signs, indentation and list markers that open a line.
	linePrefix = regexp.MustCompile(`^(?:[ \t>]|[-*+][ \t]|\d+[.)][ \t])*`)
	role       = regexp.MustCompile("^(?:\\{([\\w:-]+)\\}|:([\\w:-]+):)`([^`]*)`")
	verbatim   = regexp.MustCompile(`^<(?i:(pre|code|script|style))\b[^<>]*>`)
	address    = regexp.MustCompile(`^(?:\]\([^()\s]*\)|https?://[^\s<>()]+)`)
)

// scan is the first pass: it takes formulas, code and comments out of the mask.
func (m *markdown) scan() {
	for i := m.frontMatter(); i < m.page.End; {
		if i == m.page.Start || m.src[i-1] == '\n' {
			if next := m.scanLine(i); next > i {
				i = next
				continue
			}
		}
		i = m.scanInline(i)
	}
	m.closeFences(0, span(m.page.End, m.page.End))
}

// frontMatter takes in the settings at the head of a file, and returns where they end.
func (m *markdown) frontMatter() int {
	head := frontMatter.FindStringSubmatch(m.text(m.page))
	if head == nil || m.page.Start > 0 || head[1] != "" && !metadataKey.MatchString(head[1]) {
		return m.page.Start
	}
	at := span(0, len(head[0]))
	// The blank lines keep the numbers in an error those of the file.
	settings, err := site.FromYAML(strings.Repeat("\n", strings.Count(head[0][:strings.Index(head[0], head[1])], "\n")) + head[1])
	if err != nil && mayHoldSettings.MatchString(head[1]) {
		m.problem(m.line(0), "no macros are taken from this front matter: "+err.Error())
	}
	m.apply(settings, at)
	m.erase(at.Start, at.End)
	return at.End
}

var mayHoldSettings = regexp.MustCompile(`ommand|\\def|acros|include|math:`)

// scanLine reads the block that a line opens, if any, and returns where it ends.
func (m *markdown) scanLine(i int) int {
	line := span(i, min(m.line(i).End, m.page.End))
	prefix := linePrefix.FindString(m.text(line))
	nest(len(strings.Fields(strings.ReplaceAll(prefix, ">", " > "))) / 2)
	rest := span(i+len(prefix), line.End)
	m.inTable = m.inTable && rest.Start < rest.End || line.End < m.page.End && isTableRule(m.text(m.line(line.End+1)))
	if f := m.match(fenceLine, rest.Start, line.End); f != nil {
		return m.fence(rest, f[1]+f[3], strings.TrimSpace(f[2]+f[4]))
	}
	// MyST has comments. Other Markdown would show the line, but does not open a paragraph so.
	if strings.HasPrefix(m.text(rest), "%") && isBlank(prefix) && !m.doc.format.pandoc &&
		(i == m.page.Start || m.doc.cells == nil && isBlank(string(m.mask[m.line(i-1).Start:i]))) {
		return m.keepAside(mark{at: rest, parts: m.directive(rest, rest)})
	}
	return i
}

func isTableRule(line string) bool {
	return strings.Contains(line, "|") && strings.Contains(line, "-") && tableRule.MatchString(strings.TrimLeft(line, "> "))
}

func (m *markdown) scanInline(i int) int {
	end := m.page.End
	switch m.src[i] {
	case '$', '\\':
		return m.scanFormula(i)
	case '`':
		return m.codeSpan(i)
	case '<':
		if strings.HasPrefix(m.src[i:end], "<!--") {
			return m.keepAside(m.htmlCommentAt(i, end))
		}
		if tag := m.match(verbatim, i, end); tag != nil {
			if j := m.find("</"+tag[1]+">", i, end); j >= 0 {
				return m.keepAside(m.element(tag[0], span(i+len(tag[0]), j), span(i, j+len(tag[1])+3)))
			}
		}
	case '{', ':':
		if next := m.template(i); next > i {
			return next
		}
		if !m.near(i, "}`", ":`") {
			break
		}
		if r := m.match(role, i, end); r != nil {
			m.keep(m.role(r[1]+r[2], span(i, i+len(r[0])), len(r[3])))
			return i + len(r[0])
		}
	case '[':
		m.bracket = i
	case ']', 'h':
		if strings.HasPrefix(m.src[i:end], "](") || strings.HasPrefix(m.src[i:end], "http") {
			if a := m.match(address, i, end); a != nil {
				return m.link(span(i, i+len(a[0])))
			}
		}
	}
	return i + 1
}

// link steps over an address. Where a mark has cut the text of its link in two, the brackets are hidden here.
func (m *markdown) link(address source.Span) int {
	if m.src[address.Start] == ']' && m.mask[m.bracket] == '[' && len(m.marksIn(span(m.bracket, address.Start))) > 0 {
		m.hide(m.bracket, m.bracket+1)
		m.hide(address.Start, address.End)
	}
	return address.End
}

// keepAside records what is not part of the text. On lines of its own it is left blank, so as not to join the blocks around it.
func (m *markdown) keepAside(k mark) int {
	before, after := m.src[m.line(k.at.Start).Start:k.at.Start], m.src[k.at.End:m.line(k.at.End).End]
	if !isBlank(after) || !isBlank(before) || k.problem != "" {
		m.keep(k)
		return k.at.End
	}
	m.erase(k.at.Start, k.at.End)
	m.settle(k.parts)
	if len(k.parts) > 0 {
		m.found = append(m.found, Block{Span: k.at, Depth: min(len(before), 1), Parts: k.parts})
	}
	return k.at.End
}

var blankLine = regexp.MustCompile(`\n[ \t]*\n`)

// codeSpan hides `code`, which ends within its paragraph.
func (m *markdown) codeSpan(i int) int {
	run := func(i int) int { return m.page.End - len(strings.TrimLeft(m.src[i:m.page.End], "`")) }
	start := run(i)
	for j := start; ; j = run(j) {
		from := j
		if j = m.find("`", j, m.page.End); j < 0 || blankLine.MatchString(m.src[from:j]) {
			return start
		}
		m.spend(16)
		if run(j)-j != start-i {
			continue
		}
		m.keep(mark{at: span(i, run(j))})
		return run(j)
	}
}
