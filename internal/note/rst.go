package note

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
)

var (
	// explicit matches the start of a directive or a comment, after any list marker.
	explicit  = regexp.MustCompile(`^([ \t]*(?:(?:[-*+]|\d+\.|#\.)[ \t]+)?)\.\.(?:[ \t]+(?:([\w:-]+?)::(?:[ \t]+|$))?|$)`)
	footnote  = regexp.MustCompile(`^\[[^\]]+\]`)
	rstInline = regexp.MustCompile("(?s)^(?:``.+?``|:([\\w:-]+):`([^`]+)`|`([^`]+)`(:math:|_{0,2}))")
)

// rest reads reStructuredText. Dollars are formulas too, as extensions of Sphinx allow.
type rest struct {
	*reader
	found []Block
	// mathByDefault is set once the default role is math.
	mathByDefault bool
}

func readRST(r *reader) {
	t := &rest{reader: r}
	for i := 0; i < len(r.src); {
		if i == 0 || r.src[i-1] == '\n' {
			if next := t.scanLine(r.line(i)); next > i {
				i = next
				continue
			}
		}
		i = t.scanInline(i)
	}
	t.outline()
	r.weave(0, t.found)
}

// indented returns the end of the lines below that are indented beyond indent.
func (t *rest) indented(line source.Span, indent int) int {
	end := line.End
	for l := line; l.End < len(t.src); {
		if l = t.line(l.End + 1); isBlank(t.text(l)) {
			continue
		}
		if indentOf(t.text(l)) <= indent {
			break
		}
		end = l.End
	}
	t.spend(end - line.End)
	return end
}

// scanLine reads the directive, comment or literal block that starts on a line, and returns where it ends.
func (t *rest) scanLine(line source.Span) int {
	text := t.text(line)
	m := explicit.FindStringSubmatch(text)
	if m == nil {
		return line.Start
	}
	start, name := line.Start+len(m[1]), m[2]
	argument := span(line.Start+len(m[0]), line.End)
	end := t.indented(line, max(len(m[1]), indentOf(text)))
	body, label := t.options(min(line.End+1, end), end)
	switch value := strings.TrimSpace(t.text(argument)); {
	case name == "math":
		t.erase(start, body)
		t.equations(argument, label)
		t.equations(span(body, end), label)
		return end
	case proseDirectives[name] || theoremIn(name) != "":
		if theorem := theoremIn(name); theorem != "" {
			t.found = append(t.found, Block{Kind: Begin, Label: theorem, Span: span(start, argument.Start)},
				Block{Kind: End, Label: theorem, Span: span(end, end)})
		}
		t.erase(start, argument.Start)
		t.erase(line.End, body)
		return argument.Start
	case name == "" && footnote.MatchString(value):
		t.erase(start, argument.Start+len(footnote.FindString(value)))
		return argument.Start
	case name == "":
		t.found = append(t.found, Block{Span: span(start, end), Parts: t.directive(span(start, end), span(argument.Start, end))})
	case name == "include" && !strings.HasPrefix(value, "<"):
		t.doc.Includes = append(t.doc.Includes, Include{Path: value, Span: span(start, line.End)})
	case name == "default-role":
		t.mathByDefault = value == "math"
	case name == "raw":
		t.found = append(t.found, Block{Span: span(start, end), Parts: settingsPart(t.src[body:end], span(body, end))})
		t.found = append(t.found, t.definitionsIn(body, end)...)
	}
	t.erase(start, end)
	return end
}

// equations marks the displays of a math directive, which blank lines separate.
func (t *rest) equations(s source.Span, label string) {
	for start, from := s.Start, s.Start; start < s.End; {
		end := s.End
		if gap := blankLine.FindStringIndex(t.src[from:s.End]); gap != nil {
			end = from + gap[0]
		}
		tex := t.src[start:end]
		t.spend(len(tex))
		if from = end + 1; end < s.End && (!balanced(tex) || strings.Count(tex, `\begin`) > strings.Count(tex, `\end`)) {
			continue
		}
		at := span(end-len(strings.TrimLeft(tex, " \t\n")), end)
		if m := t.formulaMark(Display, at, t.withoutDollars(at)); at.Start < at.End {
			for k := range m.parts {
				m.parts[k].Label, label = label, ""
			}
			t.keep(m)
		}
		start = from
	}
}

func (t *rest) scanInline(i int) int {
	switch t.src[i] {
	case '$', '\\':
		m, ok := t.formula(i, len(t.src), dialect{escapes: true})
		if ok {
			t.keep(m)
		}
		return m.at.End
	case ':', '`':
		line := t.line(i)
		if strings.HasPrefix(t.src[i:], "::") && isBlank(t.src[i+2:line.End]) && !isAdornment(t.text(line)) {
			end := t.indented(line, max(indentOf(t.text(line)), len(listMarker.FindString(t.text(line)))))
			t.erase(i+1, end)
			return end
		}
		if !t.near(i, "`") {
			break
		}
		if m := rstInline.FindStringSubmatch(t.src[i:min(len(t.src), i+2000)]); m != nil && !blankLine.MatchString(m[0]) {
			t.keep(t.interpreted(m, span(i, i+len(m[0]))))
			return i + len(m[0])
		}
		t.spend(2000)
	}
	return i + 1
}

// interpreted reads a match of rstInline.
func (t *rest) interpreted(m []string, at source.Span) mark {
	switch {
	case m[1] != "":
		return t.role(m[1], at, len(m[2]))
	case m[3] == "":
		return mark{at: at}
	case m[4] == ":math:" || m[4] == "" && t.mathByDefault:
		return t.formulaMark(Inline, at, span(at.Start+1, at.Start+1+len(m[3])))
	}
	words, _, _ := strings.Cut(m[3], "<")
	return mark{at: at, parts: appendProse(nil, words, at)}
}

func isAdornment(line string) bool {
	line = strings.TrimRight(line, " \t")
	return len(line) >= 2 && line != "::" && strings.ContainsAny(line[:1], `=-~^"'*+#:._`) && strings.Trim(line, line[:1]) == ""
}

func (t *rest) outline() {
	var open lists
	var levels []byte // the adornments of headings, in order of first use
	lines := t.maskLines(span(0, len(t.mask)))
	masked := func(k int) string {
		if k >= len(lines) {
			return ""
		}
		return string(t.mask[lines[k].Start:lines[k].End])
	}
	for k := 0; k < len(lines); k++ {
		s, text := lines[k], masked(k)
		switch {
		case tableRule.MatchString(text) || isAdornment(text):
			continue
		case isAdornment(masked(k + 1)):
			if c := masked(k + 1)[0]; !slices.Contains(levels, c) {
				levels = append(levels, c)
			}
			open = nil
			t.addText(Block{Kind: Heading, Depth: slices.Index(levels, masked(k + 1)[0]) + 1}, s)
			continue
		case strings.HasPrefix(strings.TrimSpace(text), "| ") && strings.HasSuffix(strings.TrimSpace(text), "|"):
			t.addRow(len(open), s)
			continue
		}
		var b Block
		if item := listMarker.FindStringSubmatch(text); item != nil {
			b = open.item(indentOf(text), item[1]+item[2])
			s.Start += len(item[0])
		} else {
			open.leave(indentOf(text), false)
			b.Depth = len(open)
		}
		for !isBlank(masked(k+1)) && !isAdornment(masked(k+1)) && !listMarker.MatchString(masked(k+1)) {
			k++
			s.End = lines[k].End
		}
		t.addText(b, s)
	}
}
