package note

import (
	"regexp"
	"strings"
)

var (
	frontMatter = regexp.MustCompile(`(?s)^(?:\s*---[ \t]*\n(?:[\w"#-].*?\n)??(?:---|\.\.\.)|\+\+\+[ \t]*\n.*?\n\+\+\+)[ \t]*(?:\n|$)`)
	metadataKey = regexp.MustCompile(`(?m)^[\w"-]+\s*[:=]`)
	// linePrefix matches the quotation signs, indentation and list markers that open a line.
	linePrefix  = regexp.MustCompile(`^(?:[ \t>]|[-*+][ \t]|\d+[.)][ \t])*`)
	quotePrefix = regexp.MustCompile(`\n[ \t>]*>`)
	// displayLabel matches a label after a display, in MyST, Quarto and d2l.
	displayLabel = regexp.MustCompile("^(?:[ \t]*\\(([\\w:.-]+)\\)[ \t]*(?:\n|$)|\\s*\\{#([^\\s{}]+)[^{}]*\\}|\\s*:eqlabel:`([^`]*)`)")
	// blockStart matches a line that would not interrupt a paragraph, but does follow a display.
	blockStart = regexp.MustCompile(`^(?:[ \t]*\n[ \t]*(?:\d+[.)][ \t]|---|===)|\d+\. )`)
	role       = regexp.MustCompile("^(?:\\{([\\w:-]+)\\}|:([\\w:-]+):)`([^`]*)`")
	shortcode  = regexp.MustCompile(`^(?:\{\{<\s*include\s+["']?([^\s"'>]+)["']?\s*>\}\}|\{%-?\s*include(?:_relative)?\s+([\w./-]+)\s*-?%\})`)
	verbatim   = regexp.MustCompile(`^<(?i:(pre|code|script|style))\b[^<>]*>`)
	address    = regexp.MustCompile(`^(?:\]\([^()\s]*\)|https?://[^\s<>()]+)`)
)

// scan is the first pass: it takes formulas, code and comments out of the mask.
func (m *markdown) scan() {
	i := m.page.Start
	if head := frontMatter.FindString(m.text(m.page)); metadataKey.MatchString(head) {
		m.found = m.definitionsIn(i, i+len(head))
		m.found = append(m.found, Block{Span: span(i, i+len(head)), Parts: settingsPart(head, span(i, i+len(head)))})
		m.erase(i, i+len(head))
		i += len(head)
	}
	for i < m.page.End {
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

// scanLine reads the block that a line opens, if any, and returns where it ends.
func (m *markdown) scanLine(i int) int {
	line := span(i, min(m.line(i).End, m.page.End))
	prefix := linePrefix.FindString(m.text(line))
	nest(len(strings.Fields(strings.ReplaceAll(prefix, ">", " > "))) / 2)
	if f := m.match(fenceLine, i+len(prefix), line.End); f != nil {
		return m.fence(span(i+len(prefix), line.End), f[1], strings.TrimSpace(f[2]))
	}
	return i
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
		if !m.near(i, "}`", ":`", "include") {
			break
		}
		if r := m.match(role, i, end); r != nil {
			m.keep(m.role(r[1]+r[2], span(i, i+len(r[0])), len(r[3])))
			return i + len(r[0])
		}
		if s := m.match(shortcode, i, end); s != nil {
			at := span(i, i+len(s[0]))
			// Jekyll's includes may come from a theme.
			m.doc.Includes = append(m.doc.Includes, Include{Path: s[1] + s[2], Span: at, Optional: s[2] != ""})
			return m.keepAside(mark{at: at})
		}
	case ']', 'h':
		if strings.HasPrefix(m.src[i:end], "](") || strings.HasPrefix(m.src[i:end], "http") {
			if a := m.match(address, i, end); a != nil {
				return i + len(a[0])
			}
		}
	}
	return i + 1
}

func (m *markdown) scanFormula(i int) int {
	k, ok := m.formula(i, m.page.End, dialect{escapes: true})
	if !ok {
		// Pandoc applies definitions that stand outside any formula.
		if end := m.definition(i, m.page.End); end > i {
			return m.keepAside(m.macros(span(i, end)))
		}
		return k.at.End
	}
	if k.is(Display) {
		if l := m.match(displayLabel, k.at.End, m.page.End); l != nil {
			k.parts[0].Label = l[1] + l[2] + l[3]
			k.at.End += len(strings.TrimSuffix(l[0], "\n"))
		}
	}
	m.keepFormula(k)
	return k.at.End
}

func (m *markdown) keepFormula(k mark) {
	if len(k.parts) > 0 && m.inQuotation(k.at.Start) {
		k.parts[0].Text = blankAll(quotePrefix, k.parts[0].Text)
	}
	m.keep(k)
	if k.is(Display) && m.match(blockStart, k.at.End, m.page.End) != nil {
		copy(m.mask[k.at.End-2:], "\n\n")
	}
}

func (m *markdown) inQuotation(i int) bool {
	return strings.Contains(m.match(linePrefix, m.line(i).Start, i)[0], ">")
}

// keepAside records what is not part of the text. On lines of its own it is left blank, so as not to join the blocks around it.
func (m *markdown) keepAside(k mark) int {
	before, after := m.src[m.line(k.at.Start).Start:k.at.Start], m.src[k.at.End:m.line(k.at.End).End]
	if !isBlank(after) || !isBlank(before) || k.problem != "" {
		m.keep(k)
		return k.at.End
	}
	m.erase(k.at.Start, k.at.End)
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
