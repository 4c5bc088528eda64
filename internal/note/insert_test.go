package note

import (
	"strings"
	"testing"
)

// TestDirective puts one before the formula that holds z. A @ stands for the comment.
func TestDirective(t *testing.T) {
	for _, c := range []struct{ name, file, want string }{
		{"inline.md", "So $a = b$ and $z = 1$.", "So $a = b$ and @ $z = 1$."},
		{"wrapped.md", "So we find  \n$z = 1$.", "So we find @  \n$z = 1$."},
		{"display.md", "So\r\n\r\n$$\r\nz = 1\r\n$$", "So\r\n\r\n@\r\n$$\r\nz = 1\r\n$$"},
		{"item.md", "> 1. $z = 1$", "> 1. @\n>    $z = 1$"},
		{"table.md", "a | b\n--|--\n$z = 1$ | c", "a | b\n--|--\n@ $z = 1$ | c"},
		{"fence.md", "So\n\n```{math}\n:label: e\nz = 1\n```", "So\n\n@\n```{math}\n:label: e\nz = 1\n```"},
		{"role.md", "So {math}`z = 1`.", "So @ {math}`z = 1`."},
		{"inline.mdx", "So $z = 1$.", "So @ $z = 1$."},
		{"inline.tex", "  So $z = 1$.", "  So @\n  $z = 1$."},
		{"align.tex", "So\n\t\\begin{align} a &= b \\\\ &= z \\end{align}", "So\n\t@\n\t\\begin{align} a &= b \\\\ &= z \\end{align}"},
		{"macro.tex", "\\def\\be{\\begin{equation}}\\def\\ee{\\end{equation}}\n\\be z = 1 \\ee", "\\def\\be{\\begin{equation}}\\def\\ee{\\end{equation}}\n@\n\\be z = 1 \\ee"},
		{"display.rst", "- So\n\n  .. math::\n\n     z = 1\n", "- So\n\n  @\n\n  .. math::\n\n     z = 1\n"},
		{"inline.rst", "Words.\n\nSo we\nfind :math:`z = 1`.\n", "Words.\n\n@\n\nSo we\nfind :math:`z = 1`.\n"},
		{"item.rst", "- So :math:`z = 1`.\n", "- @\n\n  So :math:`z = 1`.\n"},
		{"page.html", `<p>So \(z = 1\).</p>`, `<p>So @ \(z = 1\).</p>`},
		{"bare.html", `<p>So <span class="math inline">z = 1</span>.</p>`, `<p>So @ <span class="math inline">z = 1</span>.</p>`},
		{"cells.ipynb", `{"cells": [{"cell_type": "markdown", "source": ["So\n", "\n", "$$z = 1$$"]}]}`, `{"cells": [{"cell_type": "markdown", "source": ["So\n", "\n", "@\n$$z = 1$$"]}]}`},
	} {
		d := parse(t, c.name, c.file)
		edit, ok := d.Directive(strings.Index(d.Text, "z"), "given")
		got, err := d.Patch(edit)
		if want := strings.Replace(c.want, "@", d.Comment("given"), 1); !ok || err != nil || string(got) != want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, want)
			continue
		}
		directives := 0
		for _, b := range parse(t, c.name, string(got)).Blocks {
			for _, p := range b.Parts {
				if p.Kind == Directive {
					directives++
				}
			}
		}
		if directives != 1 {
			t.Errorf("%s: %d directives are read back", c.name, directives)
		}
	}
	if _, ok := parse(t, "prose.md", "A z and $x$.").Directive(2, "given"); ok {
		t.Error("prose was taken for a formula")
	}
}
