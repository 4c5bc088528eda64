package render

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/verdict"
)

// lineWidth is where lists are wrapped. It ignores the window, so that output is the same everywhere.
const lineWidth = 110

var colours = map[verdict.Verdict]color.Attribute{
	verdict.Proved: color.FgGreen, verdict.Tested: color.FgCyan, verdict.Given: color.Faint,
	verdict.Unchecked: color.FgMagenta, verdict.Doubtful: color.FgYellow, verdict.Refuted: color.FgRed,
}

// A terminal gathers text. All of it passes through paint, and so through Inert.
type terminal struct {
	strings.Builder
	colour bool
}

func (t *terminal) paint(text string, style ...color.Attribute) {
	text = Inert(text)
	if t.colour && len(style) > 0 && text != "" {
		c := color.New(style...)
		c.EnableColor()
		text = c.Sprint(text)
	}
	t.WriteString(text)
}

func (t *terminal) line(text string, style ...color.Attribute) {
	t.paint(text, style...)
	t.WriteByte('\n')
}

func (t *terminal) headline(place, kind, message string, colour color.Attribute) {
	t.paint(place+":", color.Bold)
	t.paint(" ")
	t.paint(kind+":", colour, color.Bold)
	t.line(" " + message)
}

// excerpt underlines the marked stretch, and puts remark beside its end.
func (t *terminal) excerpt(lines report.Excerpt, remark string, colour color.Attribute) {
	for i, l := range lines {
		digits := len(strconv.Itoa(lines[len(lines)-1].Number))
		t.paint(fmt.Sprintf("  %*d | ", digits, l.Number), color.Faint)
		t.paint(l.Before)
		t.paint(l.Marked, colour)
		t.line(strings.TrimRight(l.After, " \t"))
		t.paint(fmt.Sprintf("  %*s | ", digits, ""), color.Faint)
		t.paint(strings.Repeat(" ", uniseg.StringWidth(Inert(l.Before))))
		marks := strings.Repeat("^", max(1, uniseg.StringWidth(Inert(l.Marked))))
		if i == len(lines)-1 && remark != "" {
			marks += " " + remark
		}
		t.line(marks, colour, color.Bold)
	}
}

// list prints items after a label, and breaks lines between them.
func (t *terminal) list(label string, items []string, style ...color.Attribute) {
	line := label
	for i, item := range items {
		if i > 0 && uniseg.StringWidth(line+item) > lineWidth {
			t.line(line, style...)
			line = strings.Repeat(" ", len(label))
		}
		if line += " " + item; i < len(items)-1 {
			line += ";"
		}
	}
	if len(items) > 0 {
		t.line(line, style...)
	}
}

func (t *terminal) flush(w io.Writer) error {
	_, err := io.WriteString(w, t.String())
	t.Reset()
	return err
}
