package note

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/site"
	"github.com/mathvet/mathvet/internal/source"
)

var (
	// explicit matches the start of a directive or a comment, after any list marker.
	explicit       = regexp.MustCompile(`^([ \t]*(?:(?:[-*+]|\d+\.|#\.)[ \t]+)?)\.\.(?:[ \t]+(?:([\w:-]+?)::(?:[ \t]+|$))?|$)`)
	literalInclude = regexp.MustCompile(`:(?:literal|code):`)
	footnote       = regexp.MustCompile(`^\[[^\]]+\]`)
	rstInline      = regexp.MustCompile("(?s)^(?:``.+?``|:([\\w:-]+):`([^`]+)`|`([^`]+)`(:math:|_{0,2}))")
)

// rest reads reStructuredText. Dollars are formulas too, as extensions of Sphinx allow.
type rest struct {
	*reader
	page  source.Span
	found []Block
}

func readRST(r *reader) { (&rest{reader: r, page: span(0, len(r.src))}).read() }

func (t *rest) read() {
	first := len(t.doc.Blocks)
	for i := t.page.Start; i < t.page.End; {
		if i == t.page.Start || t.src[i-1] == '\n' {
			if next := t.scanLine(t.line(i)); next > i {
				i = next
				continue
			}
		}
		i = t.scanInline(i)
	}
	t.outline()
	t.weave(first, t.found)
}

// indented returns the end of the lines below that are indented beyond indent.
func (t *rest) indented(line source.Span, indent int) int {
	end := line.End
	for l := line; l.End+1 < t.page.End; {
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
	o := t.options(min(line.End+1, end), end)
	switch value := strings.TrimSpace(t.text(argument)); {
	case name == "math":
		// The argument runs on to the options, or to a blank line.
		stretches := []source.Span{argument, span(o.end, end)}
		if o.end <= line.End+1 {
			stretches = []source.Span{span(argument.Start, end)}
		}
		t.erase(start, end)
		for _, s := range stretches {
			for _, m := range t.equations(s, o.label) {
				t.keep(m.opening(line.Start + indentOf(strings.ReplaceAll(text, "\t", " "))))
			}
		}
		return end
	case name == "" && footnote.MatchString(value):
		t.erase(start, argument.Start+len(footnote.FindString(value)))
		return argument.Start
	case name == "":
		if parts := t.directive(span(start, end), span(argument.Start, end)); parts != nil {
			t.found = append(t.found, Block{Span: span(start, end), Parts: parts})
		}
	case name == "include":
		if !strings.HasPrefix(value, "<") && !literalInclude.MatchString(t.src[line.End:o.end]) {
			t.include(Include{Path: value, Span: span(start, line.End)}, false)
		}
	case name == "default-role":
		t.State.MathRole = value == "math"
	case name == "toctree":
		t.doc.Toctree = append(t.doc.Toctree, site.Toctree(t.src[o.end:end])...)
	case name == "raw":
		t.found = append(t.found, t.raw(value, span(o.end, end))...)
	case !codeDirectives[name]:
		if theorem := theoremOfContainer(name+" "+o.class, value); theorem != "" {
			t.found = append(t.found, Block{Kind: Begin, Label: theorem, Span: span(start, argument.Start)},
				Block{Kind: End, Label: theorem, Span: span(end, end)})
		}
		if pathDirectives[name] {
			argument.Start = argument.End
		}
		t.erase(start, argument.Start)
		t.erase(line.End, o.end)
		return argument.Start
	}
	t.erase(start, end)
	return end
}

func (t *rest) scanInline(i int) int {
	switch t.src[i] {
	case '$', '\\':
		m, ok := t.formula(i, t.page.End, dialect{escapes: true})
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
		if m := rstInline.FindStringSubmatch(t.src[i:min(t.page.End, i+2000)]); m != nil && !blankLine.MatchString(m[0]) {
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
	case m[4] == ":math:" || m[4] == "" && t.State.MathRole:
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
	lines := t.maskLines(t.page)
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
