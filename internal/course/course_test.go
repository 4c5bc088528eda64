package course

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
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

func TestLoad(t *testing.T) {
	const a, b = `\def\a{1}`, `\def\b{2}`
	deep := files{"c/n.tex": `\input{0}`}
	for i := range maxDepth + 2 {
		deep[fmt.Sprintf("c/%d.tex", i)] = fmt.Sprintf(`\input{%d}`, i+1)
	}
	for _, c := range []struct {
		name, note      string
		tree            files
		macros, problem string
	}{
		{"input and package", "c/n.tex", files{"c/n.tex": `\usepackage{amsmath,own}\input m`, "c/own.sty": a, "c/m.tex": b}, a + b, ""},
		{"found root", "c/ch/n.tex", files{"c/main.tex": a + `\include{ch/n}` + b, "c/ch/n.tex": ""}, a, ""},
		{"named root", "c/ch/n.tex", files{"c/top/main.tex": a, "c/ch/n.tex": "% !TEX root = ../top/main.tex"}, a, ""},
		{"macro in a path", "c/n.tex", files{"c/n.tex": `\def\p{x}\def\q{\p/y}\input{\q/m}`, "c/x/y/m.tex": a}, a, ""},
		{"config", "c/n.md", files{"c/mathvet.toml": "macros = ['m.tex']", "c/m.tex": a, "c/n.md": ""}, a, ""},
		{"quarto", "c/n.qmd", files{"c/n.qmd": "{{< include _m.qmd >}}", "c/_m.qmd": "$$" + a + "$$"}, a, ""},
		{"sphinx", "c/d/n.rst", files{"c/conf.py": `m = {"macros": {"a": "1"}}`, "c/d/n.rst": ""}, "\\newcommand{\\a}{1}\n", ""},
		{"repository", "c/n.tex", files{".git/HEAD": "", "m.tex": a, "c/n.tex": `\input{../m}`}, a, ""},
		{"guarded", "c/n.tex", files{"c/n.tex": `\IfFileExists{m}{\input{m}}{}`}, "", ""},
		{"outside", "c/n.tex", files{"m.tex": a, "c/n.tex": `\input{../m}`}, "", "outside"},
		{"link outside", "c/n.tex", files{"m.tex": a, "c/m.tex": "->../m.tex", "c/n.tex": `\input{m}`}, "", "outside"},
		{"missing", "c/n.tex", files{"c/n.tex": `\input{gone}\input{m}`, "c/m.tex": a}, a, "gone: file does not exist"},
		{"pipe", "c/n.tex", files{"c/n.tex": `\input{|"date"}`}, "", "never run"},
		{"cycle", "c/n.tex", files{"c/n.tex": `\input{m}`, "c/m.tex": `\input{n}`}, "", "cycle"},
		{"depth", "c/n.tex", deep, "", "limit of 32"},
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
					if got := strings.Join(doc.Preamble, ""); got != c.macros {
						t.Errorf("macros %q, want %q", got, c.macros)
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
	enter(t, files{"main.tex": `\def\a{1}\input{ch/n}`, "ch/n.tex": ""})
	if doc, _, err := NewLoader([]string{"ch/n.tex"}).Load("ch/n.tex"); err != nil || len(doc.Preamble) != 1 {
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
