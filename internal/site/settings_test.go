package site

import (
	"slices"
	"testing"
)

func fromYAML(text string) Settings {
	s, _ := FromYAML(text)
	return s
}
func fromPython(text string) Settings     { return FromScript(text, Python) }
func fromJavaScript(text string) Settings { return FromScript(text, JavaScript) }

func TestTablesOfMacros(t *testing.T) {
	want := []Source{{TeX, `\newcommand{\R}{\mathbb{R}}`}, {TeX, `\newcommand{\v}[1]{\vec{#1}}`}}
	for _, c := range []struct {
		read func(string) Settings
		text string
	}{
		{fromJavaScript, `MathJax.Hub.Config({TeX: {Macros: {R: '\\mathbb{R}', /* old: "x", */ v: ["\\vec" + "{#1}", 1]}}, other: "x"})`},
		{fromJavaScript, "// macros: {a: 'b'}\nkatex.render(s, {macros: {\"\\\\R\": String.raw`\\mathbb{R}`, \"\\\\v\": \"\\\\vec{#1}\"}})"},
		{fromPython, `mathjax3_config = {"tex": {"macros": {"R": r"\mathbb{R}",  # "x": "y",` + "\n" + `"v": [r"\vec{#1}", 1]}}}`},
		{fromPython, `config["tex"]["macros"] = {"R": "\mathbb{R}", "v": ("\\vec{#1}", 1),}`},
		{fromYAML, "tex:\n  macros:\n    R: \\mathbb{R}\n    # x: y\n    \"v\": [\"\\\\vec{#1}\", 1]\ntitle: 'Notes'\n"},
		{fromYAML, "math:\n  enable: true\n  '\\R': '\\mathbb{R}'\n  '\\v':\n    macro: '\\vec{#1}'\n    title: Vector\n"},
	} {
		if got := c.read(c.text).Sources; !slices.Equal(got, want) {
			t.Errorf("%s\ngives %v", c.text, got)
		}
	}
}

func TestOtherSources(t *testing.T) {
	for _, c := range []struct {
		got  Settings
		want Source
	}{
		{fromYAML(`macros: {p: ["#1+#2", 2, "x"]}`), Source{TeX, `\newcommand{\p}[2][x]{#1+#2}`}},
		{fromYAML("format: {pdf: {include-in-header: [{file: a.tex}]}}"), Source{File, "a.tex"}},
		{fromYAML("include-in-header:\n  text: |\n    \\def\\a{1}"), Source{TeX, `\def\a{1}`}},
		{fromYAML("header-includes: <script>a</script>"), Source{Markup, "<script>a</script>"}},
		{fromYAML("loader: {load: ['[tex]/physics']}"), Source{TeX, `\usepackage{physics}`}},
		{fromPython("latex_elements = {'preamble': r'''\\def\\a{1}'''}"), Source{TeX, `\def\a{1}`}},
		{fromPython("with open('own.sty') as f: pass"), Source{File, "own.sty"}},
	} {
		if !slices.Equal(c.got.Sources, []Source{c.want}) {
			t.Errorf("got %v, want %v", c.got.Sources, c.want)
		}
	}
}

func TestMathRole(t *testing.T) {
	for text, want := range map[string]bool{
		"default_role = 'math'": true, "# default_role = 'math'": false, "default_role = 'any'": false,
		"rst_prolog = '''\n.. default-role:: math\n'''": true,
	} {
		if got := fromPython(text).MathRole; got != want {
			t.Errorf("%s gives %v", text, got)
		}
	}
	if !fromYAML("sphinx: {config: {default_role: math}}").MathRole {
		t.Error("Jupyter Book's default role is not read")
	}
}

// FuzzSettings requires that no settings crash a reader, and that each source has a kind that exists.
func FuzzSettings(f *testing.F) {
	f.Add(`macros: {a: ["\\b{#1}", 1, 'c'], d: r"\e"}`)
	f.Add("book: &a {chapters: [*a, x]}")
	f.Fuzz(func(t *testing.T, text string) {
		for _, g := range Generators {
			_, _ = g.Contents(text)
		}
		for _, s := range slices.Concat(fromYAML(text).Sources, fromPython(text).Sources, fromJavaScript(text).Sources) {
			if s.Kind > File {
				t.Errorf("%v has no kind", s)
			}
		}
	})
}
