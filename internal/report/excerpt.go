package report

import (
	"strings"
	"unicode/utf8"

	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/source"
)

const (
	maxExcerptLines = 4
	// excerptWidth is the length, in bytes, to which a long line is cut around its mark.
	excerptWidth = 110
)

// An Excerpt is the lines of a note that hold a marked stretch.
type Excerpt []Line

// A Line is one line of an excerpt. An ellipsis stands for what was cut.
type Line struct {
	Number                int
	Before, Marked, After string
}

func excerptOf(doc *note.Document, mark source.Span) Excerpt {
	var lines Excerpt
	for at := min(mark.Start, len(doc.Text)); len(lines) < maxExcerptLines; {
		line := doc.Line(at)
		start := min(at, line.End)
		end := max(start, min(mark.End, line.End))
		marked := doc.Text[start:end]
		if len(lines) > 0 {
			marked = strings.TrimLeft(marked, " \t")
		}
		if len(lines) == 0 || marked != "" {
			lines = append(lines, window(doc.Position(at).Line, doc.Text[line.Start:end-len(marked)], marked, doc.Text[end:line.End]))
		}
		rest := strings.IndexByte(doc.Text[at:], '\n')
		if at += rest + 1; rest < 0 || at >= mark.End {
			break
		}
	}
	return lines
}

// window cuts a line down to the mark and what fits around it.
func window(number int, before, marked, after string) Line {
	if len(marked) > excerptWidth {
		after = ""
	}
	room := max(excerptWidth-len(marked), excerptWidth/4)
	before = tail(before, room*2/3) // which leaves room for a remark after the underline
	return Line{number, strings.Clone(before), strings.Clone(head(marked, excerptWidth)), strings.Clone(head(after, max(room-len(before), room/3)))}
}

func head(text string, length int) string {
	if len(text) <= length {
		return text
	}
	for length > 0 && !utf8.RuneStart(text[length]) {
		length--
	}
	return text[:length] + "…"
}

func tail(text string, length int) string {
	start := len(text) - length
	if start <= 0 {
		return text
	}
	for start < len(text) && !utf8.RuneStart(text[start]) {
		start++
	}
	return "…" + text[start:]
}
