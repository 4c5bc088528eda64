package course

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/mathvet/mathvet/internal/note"
)

type files = map[string]string

// enter makes a scratch folder the working directory. A text that starts with "->" is a symbolic link.
func enter(t *testing.T, tree files) {
	t.Chdir(t.TempDir())
	for name, text := range tree {
		err := os.MkdirAll(filepath.Dir(name), 0o755)
		if target, isLink := strings.CutPrefix(text, "->"); err == nil && isLink {
			err = os.Symlink(target, name)
		} else if err == nil {
			err = os.WriteFile(name, []byte(text), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestFind(t *testing.T) {
	enter(t, files{
		"c/mathvet.toml": "exclude = ['drafts']", "c/a.MD": "", "c/b/c.tex": "", "c/same.md": "->a.MD", "c/m.sty": "",
		"c/.hidden/d.md": "", "c/_build/e.html": "", "c/drafts/f.md": "", "c/drafts/g.md": "", "c/out.md": "->../out.md", "out.md": "",
	})
	got, errs := Find([]string{"c", "./c/a.MD", "missing.md"})
	if want := []string{"c/a.MD", "c/b/c.tex"}; !slices.Equal(got, want) {
		t.Errorf("found %v, want %v", got, want)
	}
	if len(errs) != 2 || !strings.Contains(errs[0].Error(), "outside") || !strings.HasPrefix(errs[1].Error(), "missing.md: ") {
		t.Errorf("errors: %v", errs)
	}
	named := []string{"c/drafts/g.md", "-"}
	if got, _ := Find(named); !slices.Equal(got, named) {
		t.Errorf("named files: %v", got)
	}
}

// formulas returns the first side of each formula of a note, as parsed.
func formulas(doc *note.Document) string {
	var sides []string
	for _, b := range doc.Blocks {
		for _, p := range b.Parts {
			if p.IsFormula() && p.Formula.Fault() != nil {
				sides = append(sides, "?")
			} else if p.IsFormula() && len(p.Formula.Statements) > 0 {
				sides = append(sides, p.Formula.Statements[0].Sides[0].String())
			}
		}
	}
	return strings.Join(sides, " ")
}

func TestLoad(t *testing.T) {
	const a, b, use = `\def\a{1}`, `\def\a{2}`, ` $\a$ `
	deep, wide := files{"c/n.tex": `\input{0}`}, files{"c/n.tex": `\input{0} $x$`, "c/20.tex": ""}
	for i := range 20 {
		wide[fmt.Sprintf("c/%d.tex", i)] = strings.Repeat(fmt.Sprintf(`\input{%d}`, i+1), 2)
	}
	for i := range maxDepth + 2 {
		deep[fmt.Sprintf("c/%d.tex", i)] = fmt.Sprintf(`\input{%d}`, i+1)
	}
	for _, c := range []struct {
		name, note     string
		tree           files
		shown, problem string
	}{
		{"input and package", "c/n.tex", files{"c/n.tex": `\usepackage{amsmath,own}` + use + `\input m` + use, "c/own.sty": a, "c/m.tex": b}, "1 2", ""},
		{"package is loaded once", "c/n.tex", files{"c/n.tex": `\usepackage{own}` + b + `\usepackage{own}` + use, "c/own.sty": a}, "2", ""},
		{"input is read again", "c/n.tex", files{"c/n.tex": `\input{m.ltx}` + b + `\input{m.ltx}` + use, "c/m.ltx": a}, "1", ""},
		{"input in a group", "c/n.tex", files{"c/n.tex": a + `{\input{m}` + use + `}` + use, "c/m.tex": b}, "2 1", ""},
		{"class on the search path", "c/w/n.tex", files{"c/w/n.tex": `\documentclass[key]{own}` + use, "c/texmf/own.cls": a + `\DeclareOption{key}{` + b + `}`}, "2", ""},
		{"found root", "c/ch/n.tex", files{"c/main.tex": a + `\include{ch/n}` + b, "c/ch/n.tex": use}, "1", ""},
		{"earlier chapter", "c/n.tex", files{"c/main.tex": a + `\include{m}\include{n}`, "c/m.tex": b, "c/n.tex": use}, "2", ""},
		{"named root", "c/ch/n.tex", files{"c/top/main.tex": a, "c/ch/n.tex": "% !TEX root = ../top/main.tex\n" + use}, "1", ""},
		{"subfile", "c/ch/n.tex", files{"c/top/main.tex": a, "c/ch/n.tex": `\documentclass[../top/main]{subfiles}\begin{document}` + use}, "1", ""},
		{"import", "c/ch/n.tex", files{"c/main.tex": `\import{ch/}{n}`, "c/m.tex": b, "c/ch/m.tex": a, "c/ch/n.tex": `\input{m}` + use}, "1", ""},
		{"include through a macro", "c/ch/n.tex", files{"c/main.tex": a + `\def\week#1{\input{ch/#1}}\week{n}`, "c/ch/n.tex": use}, "1", ""},
		{"part of a preamble", "c/n.tex", files{"c/main.tex": `\input{n}\begin{document}`, "c/n.tex": `\newtheorem{a}{$b$} $c$`}, "", ""},
		{"macro in a path", "c/n.tex", files{"c/n.tex": `\def\p{x}\def\q{\p/y}\input{\q/m}` + use, "c/x/y/m.tex": a}, "1", ""},
		{"config", "c/n.md", files{"c/mathvet.toml": "macros = ['m.tex']", "c/m.tex": a, "c/n.md": "$" + b + "$" + use}, "1", ""},
		{"config over a main file", "c/n.tex", files{"c/mathvet.toml": "macros = ['m.sty']", "c/m.sty": a, "c/main.tex": b + `\input{n}`, "c/n.tex": use}, "1", ""},
		{"quarto include", "c/n.qmd", files{"c/n.qmd": use + "\n\n{{< include _m.qmd >}}\n\n" + use, "c/_m.qmd": "$$" + a + "$$"}, "? 1", ""},
		{"quarto header", "c/d/n.qmd", files{"c/_quarto.yml": "format:\n  html:\n    include-in-header:\n      - file: m.html", "c/m.html": `<script>M = {macros: {a: "1"}}</script>`, "c/d/n.qmd": use}, "1", ""},
		{"quarto folder", "c/d/n.qmd", files{"c/_quarto.yml": "header-includes: " + b, "c/d/_metadata.yml": "header-includes: " + a, "c/d/n.qmd": use}, "1", ""},
		{"quarto pages", "c/n.qmd", files{"c/_quarto.yml": "book: {chapters: [m.qmd, n.qmd]}", "c/m.qmd": a, "c/n.qmd": use}, "?", ""},
		{"quarto PDF", "c/n.qmd", files{"c/_quarto.yml": "book: {chapters: [m.qmd, n.qmd]}\nformat: pdf", "c/m.qmd": a, "c/n.qmd": use}, "1", ""},
		{"bookdown", "c/2.Rmd", files{"c/_bookdown.yml": "", "c/index.Rmd": b, "c/1.Rmd": a, "c/2.Rmd": use, "c/3.Rmd": b}, "1", ""},
		{"knitr child", "c/n.Rmd", files{"c/n.Rmd": "```{r child='m.Rmd'}\n```\n" + use, "c/m.Rmd": a}, "1", ""},
		{"front matter", "c/n.Rmd", files{"c/n.Rmd": "---\nincludes: {in_header: m.tex}\n---\n" + use, "c/m.tex": `\usepackage{own}`, "c/own.sty": a}, "1", ""},
		{"jekyll include", "c/_posts/n.md", files{"c/_posts/n.md": "{% include x/m.md a=1 %}" + use, "c/_includes/x/m.md": "$$" + a + "$$"}, "1", ""},
		{"jekyll layout", "c/n.md", files{"c/_layouts/page.html": `<div hidden>\(` + a + `\)</div><!-- \(` + b + `\) -->`, "c/n.md": use}, "1", ""},
		{"sphinx", "c/d/n.rst", files{"c/conf.py": "m = {'macros': {'a': '1'}}\ndefault_role = 'math'", "c/d/n.rst": "`\\a`"}, "1", ""},
		{"sphinx include", "c/n.rst", files{"c/n.rst": ".. include:: m.txt\n\n`\\a`", "c/m.txt": ".. default-role:: math\n\n`" + a + "`"}, "1", ""},
		{"bad settings", "c/n.md", files{"c/_config.yml": "a: [", "c/n.md": "$x$"}, "x", "no macros are taken from _config.yml"},
		{"settings outside", "c/n.qmd", files{"m.tex": a, "c/_quarto.yml": "include-in-header: ../m.tex", "c/n.qmd": use}, "?", "outside"},
		{"settings in a circle", "c/n.qmd", files{"c/_quarto.yml": "metadata-files: [_quarto.yml]\nheader-includes: " + a, "c/n.qmd": use}, "1", ""},
		{"repository", "c/n.tex", files{".git/HEAD": "", "m.tex": a, "c/n.tex": `\input{../m}` + use}, "1", ""},
		{"guarded", "c/n.tex", files{"c/n.tex": `\IfFileExists{gone}{\input{gone}}{\input{m}}` + use, "c/m.tex": a}, "1", ""},
		{"outside", "c/n.tex", files{"m.tex": a, "c/n.tex": `\input{../m}` + use}, "?", "outside"},
		{"link outside", "c/n.tex", files{"m.tex": a, "c/m.tex": "->../m.tex", "c/n.tex": `\input{m}` + use}, "?", "outside"},
		{"missing", "c/n.tex", files{"c/n.tex": `\input{gone}\input{m}` + use, "c/m.tex": a}, "1", "gone: file does not exist"},
		{"pipe", "c/n.tex", files{"c/n.tex": `\input{|"date"}`}, "", "never run"},
		{"cycle", "c/n.tex", files{"c/n.tex": `\input{m}` + use, "c/m.tex": `\input{n}` + a}, "1", "cycle"},
		{"depth", "c/n.tex", deep, "", "limit of 32"},
		{"breadth", "c/n.tex", wide, "x", "limit of 2000"},
	} {
		t.Run(c.name, func(t *testing.T) {
			enter(t, c.tree)
			l := NewLoader([]string{"c"})
			var wg sync.WaitGroup
			for range 2 {
				wg.Go(func() {
					doc, _, err := l.Load(c.note)
					if err != nil {
						t.Error(err)
						return
					}
					if got := formulas(doc); got != c.shown {
						t.Errorf("formulas %q, want %q", got, c.shown)
					}
					if got := fmt.Sprint(doc.Problems); !strings.Contains(got, c.problem) || c.problem == "" && got != "[]" {
						t.Errorf("problems %s, want %q", got, c.problem)
					}
				})
			}
			wg.Wait()
		})
	}
}

func TestChapterAndBookFindEachOther(t *testing.T) {
	enter(t, files{"main.tex": `\def\a{1}\input{ch/n}`, "ch/n.tex": `$\a$`})
	if doc, _, err := NewLoader([]string{"ch/n.tex"}).Load("ch/n.tex"); err != nil || formulas(doc) != "1" {
		t.Errorf("got %+v, %v", doc, err)
	}
	if got, _ := Find([]string{"main.tex"}); !slices.Equal(got, []string{"main.tex", "ch/n.tex"}) {
		t.Errorf("the book is %v", got)
	}
}

func TestBadConfig(t *testing.T) {
	for text, want := range map[string]string{"colour = 1": `"colour"`, "macros = ['../m.tex']": "outside", "macros = ['gone.tex']": "gone.tex"} {
		enter(t, files{"c/mathvet.toml": text, "c/n.md": "", "m.tex": ""})
		if _, _, err := NewLoader([]string{"c"}).Load("c/n.md"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}
