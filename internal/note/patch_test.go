package note

import (
	"strings"
	"testing"
)

func TestPositionAndPatch(t *testing.T) {
	for _, c := range []struct {
		name, file, old string
		at              Position
		line, want      string
	}{
		{"marked.md", "\ufeffa\r\né $b$\r\n", "b", Position{0, 2, 4}, "é $b$", "\ufeffa\r\né $\\c<$\r\n"},
		{"little.md", "\xff\xfe$\x00b\x00$\x00", "b", Position{0, 1, 2}, "$b$", "\xff\xfe$\x00\\\x00c\x00<\x00$\x00"},
		{"big.md", "\xfe\xff\x00b", "b", Position{0, 1, 1}, "b", "\xfe\xff\x00\\\x00c\x00<"},
		{"latin.md", "\xe9 $b$", "b", Position{0, 1, 4}, "\ufffd $b$", ""},
		{"cells.ipynb", sampleNotebook, `\alpha`, Position{2, 2, 5}, `é😀 $\alpha = b$`, strings.Replace(sampleNotebook, `\\alpha`, `\\c<`, 1)},
		{"last.ipynb", sampleNotebook, `c`, Position{3, 1, 3}, `$$c$$`, strings.Replace(sampleNotebook, `$c$`, `$\\c<$`, 1)},
	} {
		d := parse(t, c.name, c.file)
		i := strings.Index(d.Text, c.old)
		if at, line := d.Position(i), d.Line(i); at != c.at || d.Text[line.Start:line.End] != c.line {
			t.Errorf("%s: at %v in %q", c.name, at, d.Text[line.Start:line.End])
		}
		if got, err := d.Patch(Edit{span(i, i+len(c.old)), `\c<`}); string(got) != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%s: patched to %q, %v", c.name, got, err)
		}
	}
}
