package course

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestBefore(t *testing.T) {
	for _, c := range []struct {
		name, note string
		// empty lists the files with no text.
		empty string
		tree  files
		want  string
	}{
		{"latex", "c.tex", "defs.tex b.tex sub/a.tex c.tex d.tex",
			files{"main.tex": `\input{defs}\begin{document}\include{z}\iffalse\include{d}\fi\include{b}\include{c}\include{d}`, "z.tex": `\input{sub/a}`},
			"main.tex z.tex sub/a.tex b.tex"},
		{"quarto book", "n.qmd", "b.qmd p.qmd a.ipynb _signs.qmd n.qmd z.qmd", files{
			"_quarto.yml": "book:\n  appendices: [z.qmd]\n  chapters:\n    - index.qmd\n    - part: Basics\n      chapters: [b.qmd]\n    - part: p.qmd\n      chapters: [a.ipynb, n.qmd]",
			"index.qmd":   "{{< include _signs.qmd >}}"},
			"index.qmd _signs.qmd b.qmd p.qmd a.ipynb"},
		{"quarto site", "w/2.qmd", "b.qmd w/1.qmd w/2.qmd",
			files{"_quarto.yml": "website:\n  sidebar:\n    contents:\n      - href: b.qmd\n      - section: Weeks\n        contents: w/*.qmd"}, "b.qmd w/1.qmd"},
		{"bookdown by name", "z.Rmd", "_bookdown.yml index.Rmd 02.Rmd 01.Rmd _part.Rmd z.Rmd", nil, "index.Rmd 01.Rmd 02.Rmd"},
		{"bookdown by list", "a.Rmd", "index.Rmd a.Rmd b.Rmd", files{"_bookdown.yml": "rmd_files:\n  html: [b.Rmd, a.Rmd]"}, "index.Rmd b.Rmd"},
		{"bookdown with no settings", "a.Rmd", "a.Rmd", files{"index.Rmd": "---\nsite: bookdown::bookdown_site\n---"}, "index.Rmd"},
		{"jupyter book", "b/n.ipynb", "b/intro.md b/z.rst b/x/1.md b/n.ipynb",
			files{"b/_toc.yml": "root: intro\nparts:\n- chapters:\n  - sections:\n    - glob: x/*\n    file: z\n  - url: elsewhere\n  - file: n"}, "b/intro.md b/z.rst b/x/1.md"},
		{"myst", "n.md", "i.md b.md n.md", files{"myst.yml": "project:\n  toc:\n  - file: i.md\n  - title: T\n    children:\n    - file: b.md\n    - file: n.md"}, "i.md b.md"},
		{"sphinx", "n.rst", "p/a.rst q.md n.rst", files{
			"conf.py":    "root_doc = 'top'",
			"top.rst":    ".. toctree::\n   :maxdepth: 2\n\n   Basics <p/index>\n   n\n",
			"p/index.md": "```{toctree}\n:glob:\n\n*\n/q\n/top\n```"},
			"top.rst p/index.md p/a.rst q.md"},
		{"excluded", "n.md", "a.md b.md n.md", files{"_toc.yml": "- file: a\n- file: b\n- file: ../out\n- file: n", "mathvet.toml": "exclude = ['a.md']"}, "b.md"},
		{"not listed", "n.md", "a.md n.md", files{"_toc.yml": "root: a"}, ""},
		{"no contents", "n.md", "a.md n.md", nil, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			tree := files{}
			for name := range strings.FieldsSeq(c.empty) {
				tree[name] = ""
			}
			for name, text := range c.tree {
				tree[name] = text
			}
			enter(t, tree)
			l := NewLoader([]string{"."})
			if got := filepath.ToSlash(strings.Join(l.Before(c.note), " ")); got != c.want {
				t.Errorf("got %s\nwant %s", got, c.want)
			}
			for _, path := range l.Before(canonical(c.note)) {
				if !filepath.IsAbs(path) {
					t.Errorf("%s is not absolute", path)
				}
			}
		})
	}
}
