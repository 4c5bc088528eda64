package note

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mathvet/mathvet/internal/source"
)

// maxHeading is the length in runes of the longest line that plain text may use as a heading.
const maxHeading = 72

var (
	listMarker = regexp.MustCompile(`^[ \t]*(?:[-*+•◦▪‣]|\(?(\d{1,3}|#)[.)]|\(?([a-z]|[ivx]{2,4})\))[ \t]+`)
	hashes     = regexp.MustCompile(`^(#{1,6})[ \t]+`)
)

func readPlain(r *reader) {
	if r.markPasted() {
		r.plainOutline()
		return
	}
	for i := 0; i < len(r.src); {
		m, ok := r.formula(i, len(r.src), dialect{})
		if strings.HasPrefix(r.src[i:], "<!--") {
			m, ok = r.htmlCommentAt(i, len(r.src)), true
		}
		if i = m.at.End; ok {
			r.keep(m)
		}
	}
	r.plainOutline()
}

// plainOutline makes a block of each line of the mask.
func (r *reader) plainOutline() {
	var open lists
	lines, afterGap := r.plainLines(), false
	for k := 0; k < len(lines); k++ {
		s := lines[k]
		text := string(r.mask[s.Start:s.End])
		if isBlank(text) {
			afterGap = true
			continue
		}
		for k+1 < len(lines) && r.wraps(lines[k], lines[k+1]) {
			k++
			s.End = lines[k].End
		}
		item, heading := listMarker.FindStringSubmatch(text), hashes.FindStringSubmatch(text)
		switch {
		case item != nil:
			r.addText(open.item(indentOf(text), item[1]+item[2]), span(s.Start+len(item[0]), s.End))
		case heading != nil:
			open = nil
			r.addText(Block{Kind: Heading, Depth: len(heading[1])}, span(s.Start+len(heading[0]), s.End))
		case strings.HasPrefix(strings.TrimSpace(text), "|"):
			r.addRow(len(open), s)
		case tableRule.MatchString(text):
		case r.isTitle(s, lines[k+1:]):
			open = nil
			r.addText(Block{Kind: Heading, Depth: 2}, s)
		default:
			// Without indentation, a numbered item runs on to the next blank line.
			if !r.startsWith(s, Display, Directive) {
				open.leave(indentOf(text), !afterGap)
			}
			r.addText(Block{Depth: len(open)}, s)
		}
		afterGap = false
	}
}

// plainLines returns the lines of the mask, with a list marker that follows a display on a line of its own.
func (r *reader) plainLines() []source.Span {
	var lines []source.Span
	for _, s := range r.maskLines(span(0, len(r.mask))) {
		for _, m := range r.marksIn(s) {
			if m.is(Display) && m.at.End < s.End && startsItem(r.mask[m.at.End:s.End]) {
				lines = append(lines, span(s.Start, m.at.End))
				s.Start = m.at.End
			}
		}
		lines = append(lines, s)
	}
	return lines
}

// startsItem reports whether the text after a display is a new item. A dash after a space is only a dash.
func startsItem(text []byte) bool {
	m := listMarker.FindSubmatch(text[:min(len(text), 20)])
	return m != nil && (!isSpace(text[0]) || len(m[1]) > 0 && m[0][len(m[0])-2] == '.')
}

func (r *reader) maskLines(s source.Span) []source.Span {
	var lines []source.Span
	for line := range bytes.SplitSeq(r.mask[s.Start:s.End], []byte("\n")) {
		lines = append(lines, span(s.Start, s.Start+len(line)))
		s.Start += len(line) + 1
	}
	return lines
}

func (m mark) is(kind PartKind) bool { return len(m.parts) > 0 && m.parts[0].Kind == kind }

// startsWith reports whether the first thing on a line is a part of one of these kinds.
func (r *reader) startsWith(line source.Span, kinds ...PartKind) bool {
	marks := r.marksIn(line)
	for _, kind := range kinds {
		if len(marks) > 0 && marks[0].is(kind) && isBlank(r.src[line.Start:marks[0].at.Start]) {
			return true
		}
	}
	return false
}

func firstRune(text string) rune {
	c, _ := utf8.DecodeRuneInString(strings.TrimSpace(text))
	return c
}

func endsClause(text string) bool {
	c, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, " \t)\"”’"))
	return strings.ContainsRune(".,:;!?", c)
}

// wraps reports whether a sentence was broken across two lines.
func (r *reader) wraps(line, next source.Span) bool {
	text := strings.TrimSpace(r.text(line))
	return text != "" && text[0] != '|' && text[0] != '#' && !strings.HasSuffix(text, ".") &&
		unicode.IsLower(firstRune(r.text(next))) && !listMarker.MatchString(r.text(next))
}

// isTitle reports whether a line is short, has no final stop, and does not lead into a formula.
func (r *reader) isTitle(s source.Span, below []source.Span) bool {
	text := r.text(s)
	if utf8.RuneCountInString(strings.TrimSpace(text)) > maxHeading || endsClause(text) ||
		unicode.IsLower(firstRune(text)) || len(r.marksIn(s)) > 0 {
		return false
	}
	for _, next := range below {
		if !isBlank(r.text(next)) {
			return !r.startsWith(next, Display, Inline) || !leadIn.MatchString(text)
		}
	}
	return true
}

// leadIn matches words that a formula goes on from, which no title ends with.
var leadIn = regexp.MustCompile(`(?i)\b(?:is|are|be|as|by|to|of|that|then|so|thus|hence|therefore|and|where|with|have|get|gives?|yields?|obtain|find|becomes?|let|put|set|write|define|since|now)\s*$`)

// lists are the items that are open, outermost first, where only indentation shows them.
type lists []openItem

type openItem struct {
	indent int
	style  rune // '1', 'a' or '-'
}

// item opens an item. At one indentation, a marker of another style starts an inner list.
func (l *lists) item(indent int, label string) Block {
	it := openItem{indent, '-'}
	if label != "" {
		it.style = '1'
		if isLetter(label[0]) {
			it.style = 'a'
		}
	}
	for k, o := range *l {
		if o.indent > indent || o.indent == indent && (o.style == it.style || o.style == '-') {
			*l = (*l)[:k]
			break
		}
	}
	*l = append(*l, it)
	nest(len(*l))
	return Block{Kind: Item, Depth: len(*l), Label: strings.Trim(label, "#")}
}

// leave closes the items that a paragraph is not indented under; if lazy, numbered ones stay open.
func (l *lists) leave(indent int, lazy bool) {
	for n := len(*l) - 1; n >= 0 && (*l)[n].indent >= indent && !(lazy && (*l)[n].style != '-'); n-- {
		*l = (*l)[:n]
	}
}
