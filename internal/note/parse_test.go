package note

import (
	"fmt"
	"strings"
	"testing"
)

// outline prints the blocks and problems of a document, separated by " ¶ ".
func outline(d *Document) string {
	var blocks []string
	for _, b := range d.Blocks {
		head := []string{"P", "H", "I", "R", "Begin", "End"}[b.Kind]
		if b.Depth > 0 {
			head += fmt.Sprint(b.Depth)
		}
		if b.Label != "" {
			head += ":" + b.Label
		}
		blocks = append(blocks, head+printParts(b.Parts))
	}
	for _, p := range d.Problems {
		blocks = append(blocks, fmt.Sprintf("!%d %s", d.Position(p.Span.Start).Line, strings.Split(p.Message, ":")[0]))
	}
	return strings.Join(blocks, " ¶ ")
}

func printParts(parts []Part) (s string) {
	for _, p := range parts {
		text := strings.Join(strings.Fields(p.Text), " ")
		if p.Kind == Directive {
			text = printParts(p.Parts)[min(len(p.Parts), 1):]
		}
		if p.Label != "" {
			text += " #" + p.Label
		}
		s += " " + fmt.Sprintf([]string{"%s", "‹%s›", "«%s»", "D(%s)", "M(%s)", "|%s"}[p.Kind], text)
	}
	return s
}

func parse(t testing.TB, path, text string) *Document {
	t.Helper()
	d, err := Parse(path, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return d
}
