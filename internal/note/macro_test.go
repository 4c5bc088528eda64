package note

import (
	"strings"
	"testing"

	"github.com/mathvet/mathvet/internal/tex"
)

// shown prints the formulas of a document as parsed, and its problems and what it left unread, separated by " | ".
func shown(d *Document) string {
	var out []string
	for _, b := range d.Blocks {
		for _, p := range b.Parts {
			if p.IsFormula() && len(p.Formula.Statements) > 0 {
				out = append(out, printFormula(p.Formula))
			}
		}
	}
	for _, p := range d.Problems {
		out = append(out, "!"+strings.Split(p.Message, ":")[0])
	}
	for _, u := range d.Unread {
		out = append(out, "?"+strings.TrimSpace(d.Text[u.Span.Start:u.Span.End]))
	}
	return strings.Join(out, " | ")
}

func printFormula(f *tex.Formula) string {
	var statements []string
	for _, s := range f.Statements {
		var sides []string
		for _, side := range s.Sides {
			if side != nil && side.Err != nil {
				sides = append(sides, "("+strings.Split(side.Err.Message, ":")[0]+")")
			} else {
				sides = append(sides, side.String())
			}
		}
		statements = append(statements, strings.Join(sides, "=")+strings.Join(append([]string{""}, s.Labels...), " #"))
	}
	return strings.Join(statements, "; ")
}

// seen pairs a note with the formulas that a student sees in it.
var seen = []struct{ name, text, want string }{
	{"order.tex", `\def\k{1}$\k$ \def\k{2}$\k$`, "1 | 2"},
	{"group.tex", `\def\k{1}{\def\k{2}$\k$}$\k$ \begingroup\def\k{3}\endgroup $\k$`, "2 | 1 | 1"},
	{"environment is a group.tex", `\def\k{1}\begin{center}\renewcommand\k{2}$\k$\end{center}$\k$`, "2 | 1"},
	{"formula is a group.tex", `\def\k{1}$\def\k{2}\k$ $\k$`, "2 | 1"},
	{"formula is no group.md", `$\def\k{1}$ $\begin{aligned}{\def\k{2}}\end{aligned}$ $\k$`, "2"},
	{"global.tex", `{\gdef\a{1}\global\def\b{2}\def\c{3}\global\let\d\c}$\a+\b+\d$`, "1+2+3"},
	{"commented out.tex", "\\def\\k{1}\n% \\def\\k{2}\n\\iffalse\\def\\k{3}\\fi\\begin{comment}\\def\\k{4}\\end{comment}$\\k$", "1"},
	{"commented out.md", "$\\def\\k{1}$ <!-- $\\def\\k{2}$ --> `\\def\\k{3}` $% \\def\\k{4}\n$ $\\k$", "1"},
	{"stored code.tex", `\def\k{1}\tikzset{a/.code={\def\k{2}}}\AtBeginDocument{\def\j{3}}\begin{document}$\k+\j$`, "1+3"},
	{"page hook.tex", "\\begin{document}\\iffalse $a$ \\else $b$ \\fi\\end{document}$c$", "b"},
	{"conditional preamble.tex", `\def\main{}\ifdefined\main\else\documentclass{book}\begin{document}\fi $a$ \ifdefined\main\else\end{document}\fi $b$`, "a | b"},
	{"undecided in text.tex", `\ifdim\textwidth>3cm $a$ \else $b$ \fi \ifthenelse{\value{page}>1}{$c$}{$d$}`, "a | b | c | d"},
	{"undecided switch.tex", `\newif\ifkey\ifpdf\keytrue\else\keyfalse\fi\ifkey $a$\fi`, "a"},
	{"undecided loop.tex", `\def\again{\ifdim\x>1pt\again\fi}\again $a$`, "a"},
	{"unclosed conditional.tex", `\iffalse $a$`, "a | !syntax"},
	{"hidden by a macro.tex", `\newif\ifkey\newcommand\key[1]{\ifkey#1\fi}\key{$a$}\keytrue\key{$b$}`, "b"},
	{"hidden by an environment.tex", `\excludecomment{old}\NewEnviron{draft}{}\newenvironment{off}{\comment}{\endcomment}
		\begin{old}$a$\end{old}\begin{draft}$b$\end{draft}\begin{off}$c$\end{off}$d$`, "d"},
	{"listing.tex", `\lstnewenvironment{rcode}{}{}\begin{rcode}d$x % $\end{rcode}\newenvironment{out}{\begin{verbatim}}{\end{verbatim}}\begin{out}$\end{out}$a$`, "a"},
	{"repeated argument.tex", `\def\twice#1{#1 #1}\twice{$a=b$}`, "a=b"},
	{"endinput.tex", "$a$\n\\endinput\n$b$", "a"},

	{"display macros.tex", `\def\be{\begin{equation}}\def\ee{\end{equation}}\let\bd\[ \be a=b\ee \be c\end{equation} \bd d\]`, "a=b | c | d"},
	{"display with an argument.tex", `\newcommand\eq[2]{\begin{align}#2\label{#1}\end{align}}\eq{one}{a&=b}`, "a=b #one"},
	{"display in a sentence.tex", `\newcommand\so[1]{Hence \[y=#1\]}\so{x}`, "y=x"},
	{"delimited display.tex", `\def\bal#1\eal{\begin{align}#1\end{align}}\bal a&=b\\&=c\eal`, "a=b=c"},
	{"display environments.tex", `\newenvironment{es}{\[\begin{aligned}}{\end{aligned}\]}\newenvironment{al}{\align}{\endalign}
		\NewEnviron{eq}{\begin{equation}\BODY\end{equation}}\NewDocumentEnvironment{xe}{m +b}{\[#1=#2\]}{}
		\begin{es}a&=b\end{es}\begin{al}c\end{al}\begin{eq}d\end{eq}\begin{xe}{e}f\end{xe}`, "a=b | c | d | e=f"},
	{"empheq.tex", `\begin{empheq}[box=\fbox]{align*}a&=b\end{empheq}`, "a=b"},
	{"ensuremath.tex", `\newcommand\n{\ensuremath{n}}\newcommand\m{\ifmmode m\else$m$\fi} \n, \m, $\n=\m$`, "n | m | n=m"},
	{"ornament.tex", `\def\stop{\hfill$\square$}Done.\stop`, ""},
	{"picture.tex", `\begin{tikzpicture}\draw ($(a)!.5!(b)$);\node{\[c=d\]};\end{tikzpicture}
		\def\card#1{\begin{tikzpicture}\node at ($(a)$) {#1};\end{tikzpicture}}\card{$e$}`, "c=d | e"},
	{"unknown display.tex", "\\beq a = \\frac{1}{2} \\eeq\n\n$b$", `b | ?\frac`},
	{"unclosed display.tex", "\\[ a\n\nAnd then we have \\[b\\]", "b | !this \\[ is unclosed"},
	{"long after an unclosed display.tex", "\\[ a\n\n" + strings.Repeat("word ", 15000) + "$b$", "b | !this \\[ is unclosed"},
	{"loop in a formula.tex", `\def\a{\a}$\a=1$ $b=2$`, "(limit)=1 | b=2"},
	{"loop in text.tex", `\def\a#1{\a{#1}}\a{$x$} $y$`, "x | y | !limit"},
	{"loop without depth.tex", `\def\a#1{#1#1}\a\a $y$`, "y | !limit"},
	{"doubling.tex", `\def\d#1{#1#1}$` + strings.Repeat(`\d{`, 40) + "x" + strings.Repeat("}", 40) + `$ $\d y$`, "(limit) | yy"},

	{"package.tex", `\usepackage{amsmath,physics}$\dv[2]{f}{x}=\sin[2](x)$`, `\frac{d^{2}f}{dx^{2}}=\mathrm{sin}^{2}(x)`},
	{"package.md", `$\require{physics}$ $\qty(a)=\vb{b}$`, "(a)=b"},
	{"package option.tex", `\makeatletter\usepackage[short]{own}\DeclareOption{short}{\def\k{1}}\DeclareOption{long}{\def\k{2}}\@ifpackageloaded{own}{$\k$}{}`, "1"},

	{"raw blocks.qmd", "```{=latex}\n\\def\\k{2}\n\\begin{align}a=\\k\\end{align}\n```\n```{=html}\n<p>\\(b=\\k\\)</p>\n```\n```{r}\nd$x$\n```", "a=2 | b=2"},
	{"raw commands.Rmd", "\\def\\be{\\begin{equation}}\n\\def\\ee{\\end{equation}}\n\\newenvironment{eq}{\\[}{\\]}\n\n\\be a=b \\ee\n\n\\begin{eq}c\\end{eq} $d$", "a=b | c | d"},
	{"bookdown labels.Rmd", "\\begin{align}a&=b (\\#eq:one)\\\\c&=d. (\\#eq:two-b)\\end{align}", "a=b #eq:one; c=d #eq:two-b"},
	{"inline code.Rmd", "$a=`r round(d$x %% 2)`$ and $b=`{python} f(1)` + 1$", "a=r round(d$x .. 2) | b=(python) f(1)+1"},
	{"escapes.md", `$x\_i = y^\*$ $\text{a\_b}$ $\\{a\\}$ \\(\\alpha\\) $a \\{b}$`, `x_{i}=y^{*} | \mathrm{a\_b} | \{a\} | \alpha | a; b`},
	{"blank to fill.md", `$a=\_\_$`, `a=\_\_`},
	{"no escapes.Rmd", `$x\_i$`, `x\_i`},
	{"bars in a table.md", "| $\\|a\\|$ | $\\|b\\|_2$ |\n|-|-|\n| $\\|c\\|$ |\n\n$\\|d\\|$", `|a| | \|b\|_{2} | |c| | \|d\|`},
	{"liquid.md", "{% math %}a=b{% endmath %} {% m %}c{% em %} {% comment %}$d${% endcomment %}\n{% highlight sh %}\n$e$\n{% endhighlight %}\n$${% raw %}{{f}}{% endraw %}$$", "a=b | c | f"},
	{"hugo.md", "{{< katex display >}}a=b{{< /katex >}} {{< math >}}$c${{< /math >}}", "a=b | c"},
	{"comments.mdx", "{/* $a$ */} $b$", "b"},
	{"comments.md", "% $a$\n% $b$\n\nAbout 5\n% of $c$", "c"},
	{"nested directives.md", "`````{tab-set}\n````{my-box} On $t$\n```{math}\n---\nlabel: e\n---\na = b\n\nc = d +\n\ne\n```\n```{code-cell}\n$no$\n```\n````\n`````", "t | a=b | c=d+e"},
	{"eval-rst.md", "```{eval-rst}\n.. note::\n\n   So :math:`a`.\n\n   .. math:: b\n```\n$c$", "a | b | c"},
	{"directives.rst", ".. figure:: a_$.png\n\n   Here :math:`a`.\n\n.. own::\n\n   .. math:: b =\n      c\n\n.. code:: sh\n\n   $no$\n\n`no`\n\n.. default-role:: math\n\n`d`", "a | b=c | d"},
	{"pandoc.html", `<span class="math inline">a&lt;b</span> <span class="math display">\[c\]</span> <math><mi>d</mi></math>`, "a=b | c | ?<math>"},
	{"late script.html", `<p>\(\k\)</p><script>MathJax = {tex: {macros: {k: "2"}}}</script>`, "2"},
	{"front matter.md", "---\nmath:\n  '\\k': '2'\nheader-includes:\n  - \\def\\j{3}\n# - \\def\\j{4}\n---\n$\\k+\\j$", "2+3"},
	{"bad front matter.md", "---\nmacros: [\n---\n$a$", "a | !no macros are taken from this front matter"},
	{"rules.ipynb", `{"cells": [{"cell_type": "markdown", "source": "$a$"}, {"cell_type": "markdown", "source": "---\nNote: $b$\n\n---\n"}]}`, "a | b"},
	{"plotted.ipynb", `{"cells": [{"outputs": [NaN, -Infinity], "cell_type": "code"}, {"cell_type": "markdown", "source": "\"$NaN$"}]}`, "NaN"},
	{"stray.md", "So x = \\frac{1}{2}.\n\n    \\frac{a}{b}", `?So x = \frac{1}{2}.`},
}

func TestWhatTheStudentSees(t *testing.T) {
	for _, c := range seen {
		t.Run(c.name, func(t *testing.T) {
			for _, text := range []string{c.text, "\ufeff" + strings.ReplaceAll(c.text, "\n", "\r\n")} {
				d := parse(t, c.name, text)
				if got := shown(d); got != c.want {
					t.Fatalf("%q\n got %s\nwant %s", text, got, c.want)
				}
				checkSpans(t, d)
			}
		})
	}
}

func TestTheoremKinds(t *testing.T) {
	for _, c := range []struct{ name, text, kind string }{
		{"a.tex", `\begin{lemma*}x\end{lemma*}`, "lemma"},
		{"a.tex", `\newtheorem{T}[n]{Main Theorem}\begin{T}x\end{T}`, "theorem"},
		{"a.tex", `\theoremstyle{definition}\newtheorem{B}{Begriff}\begin{B}x\end{B}`, "definition"},
		{"a.tex", `\declaretheorem[name=Corollary]{C}\begin{C}x\end{C}`, "corollary"},
		{"a.tex", `\newtcbtheorem{P}{Problem}{}{p}\begin{P}x\end{P}`, "problem"},
		{"a.tex", `\newenvironment{soln}{\begin{proof}}{\end{proof}}\begin{soln}x\end{soln}`, "solution"},
		{"a.tex", `\def\bp{\begin{proof}}\def\ep{\end{proof}}\bp x\ep`, "proof"},
		{"a.tex", `\begin{myexample}x\end{myexample}`, "example"},
		{"a.tex", `\begin{algorithm}[H]x\end{algorithm}`, "algorithm"},
		{"a.tex", `\begin{block}{Definition (rank)}x\end{block}`, "definition"},
		{"a.md", "```{prf:algorithm} Name\nx\n```", "algorithm"},
		{"a.md", "```{note}\nx\n```", "remark"},
		{"a.md", "```{admonition} Example 2\nx\n```", "example"},
		{"a.md", ":::{admonition} Try it\n:class: exercise\nx\n:::", "exercise"},
		{"a.md", "```{dropdown} Proof\nx\n```", "proof"},
		{"a.md", "```{solution-start} one\n```\nx\n```{solution-end}\n```", "solution"},
		{"a.qmd", "::: {#def-rank}\n## Rank\nx\n:::", "definition"},
		{"a.qmd", "::: {.callout-tip}\n## Solution\nx\n:::", "solution"},
		{"a.qmd", "::: {.callout-note title=\"Aside\"}\nx\n:::", "remark"},
		{"a.Rmd", "::: {.proposition #p name=\"An example\"}\nx\n:::", "proposition"},
		{"a.Rmd", "```{theorem, name='Sums'}\nx\n```", "theorem"},
		{"a.Rmd", "\\begin{proof}\nx\n\\end{proof}", "proof"},
		{"a.rst", ".. proof:lemma:: Name\n\n   x", "lemma"},
		{"a.rst", ".. admonition:: Exercise\n\n   x", "exercise"},
		{"a.html", `<div class="proof lemma admonition">x</div>`, "lemma"},
	} {
		var got []string
		for _, b := range parse(t, c.name, c.text).Blocks {
			if b.Kind != Paragraph {
				got = append(got, map[BlockKind]string{Begin: "begin ", End: "end "}[b.Kind]+b.Label)
			}
		}
		if want := "begin " + c.kind + ", end " + c.kind; strings.Join(got, ", ") != want {
			t.Errorf("%s\n got %q\nwant %s", c.text, got, want)
		}
	}
}

func TestReferencesMatchLabels(t *testing.T) {
	for _, c := range []struct{ name, text, label string }{
		{"a.tex", `\[a\label{e_1}\] by \eqref{e_1}`, "e_1"},
		{"a.tex", `\[a\label{e}\] by \Cref{d, e}`, "e"},
		{"a.tex", `\def\eq#1{(\ref{eq:#1})}\[a\label{eq:e}\] by \eq{e}`, "eq:e"},
		{"a.md", "$$a\\label{e_}$$\nby $\\eqref{e_}$", "e_"},
		{"a.Rmd", `$$a (\#eq:e-1)$$ by \@ref(eq:e-1)`, "eq:e-1"},
		{"a.qmd", "$$a$$ {#eq-e_1}\nby [-@eq-e_1].", "eq-e_1"},
		{"a.qmd", "$$a$$ {#eq-e}\n@Eq-e: so", "eq-e"},
		{"a.md", "$$a$$ (e)\nby {eq}`that <e>`", "e"},
		{"a.md", "```{math}\n:label: e\na\n```\nby [](#e)", "e"},
		{"a.md", "$$a$$\n:eqlabel:`e`\nby :eqref:`e`", "e"},
		{"a.rst", ".. math:: a\n   :label: e\n\nby :eq:`e`", "e"},
		{"a.html", `<div class="math" id="equation-e">\[a\]</div> by <a href="b.html#equation-e">(1)</a>`, "e"},
	} {
		labelled, cited := false, false
		d := parse(t, c.name, c.text)
		for _, b := range d.Blocks {
			for _, p := range b.Parts {
				cited = cited || p.Kind == Prose && strings.Contains(p.Text, eqref(c.label))
				labelled = labelled || p.Kind == Display && (p.Label == c.label || strings.HasSuffix(printFormula(p.Formula), "#"+c.label))
			}
		}
		if !labelled || !cited {
			t.Errorf("%s\nreads as %s", c.text, outline(d))
		}
	}
}
