package note

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mathvet/mathvet/internal/source"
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

// readings pairs a note with its outline: ‹inline›, «display», D(directive), M(macros), and !line for a problem.
var readings = []struct{ name, text, want string }{
	{"outline.md", "# Title\n\nLet $a_*$ be *big*.\n\n1. One\n   - inner $b$\n2. Two\n", "H1 Title ¶ P Let ‹a_*› be big. ¶ I1:1 One ¶ I2 inner ‹b› ¶ I1:2 Two"},
	{"markup in a display.md", "$$\na\n=\nb\n+ c\n$$\n", "P «a = b + c»"},
	{"item after a display.md", "1. One\n\n$$a=b$$\n2. Two $c$", "I1:1 One ¶ P «a=b» ¶ I1:2 Two ‹c›"},
	{"table.md", "| k | v |\n|---|---|\n| $|x|$ | $y$ |\n", "R k | v ¶ R ‹|x|› | ‹y›"},
	{"prices.md", "Tea is $3 and cake $4, so $t = 7$.", "P Tea is $3 and cake $4, so ‹t = 7› ."},
	{"digits.md", "Take $2x$ or $ y $ or $3 + z$.", "P Take ‹2x› or ‹y› or ‹3 + z› ."},
	{"code.md", "Run `$a$`.\n\n```sh\necho $b$\n```\n\n    $c$\n", "P Run ."},
	{"indented.md", "- Item\n\n        $$a = b$$\n", "I1 Item ¶ P1 «a = b»"},
	{"unclosed.md", "Let $x = 1 and then take $y = 2$.\n\n$z$", "P Let x = 1 and then take ‹y = 2› . ¶ P ‹z› ¶ !1 this $ is unclosed"},
	{"unclosed display.md", "$$a = b\n\nNow we turn to this.\n\n$$c = d$$", "P a = b ¶ P Now we turn to this. ¶ P «c = d» ¶ !1 this $$ is unclosed"},
	{"unclosed brace.md", `$\frac{a$ and $b$`, `P ‹\frac{a› and ‹b›`},
	{"nested.md", `$a \text{ if $b$}$`, `P ‹a \text{ if $b$}›`},
	{"github.md", "See $`a`$.\n```math\nb = c\n```", "P See ‹a› . «b = c»"},
	{"kramdown.md", "Let $$a$$ be.\n\n$$b$$", "P Let ‹a› be. ¶ P «b»"},
	{"mostly kramdown.md", "Let $$a$$ and $$b$$ be \\(c\\).", "P Let ‹a› and ‹b› be ‹c› ."},
	{"brackets.md", `See \[2\] and \[a = b\] and \\(c\\).`, "P See [2] and «a = b» and ‹c› ."},
	{"quoted.md", "> $$\n> a = b\n> $$", "P «a = b»"},
	{"myst.md", ":::{prf:lemma} Name\n:label: l\n```{math}\n:label: e\na = b\n```\n:::\nBy {eq}`e`, {math}`c`.", `Begin:lemma ¶ P «a = b #e» ¶ End:lemma ¶ P By \eqref{e} , ‹c› .`},
	{"quarto.qmd", "---\ntitle: $x\n---\n::: {#thm-a}\n$$a$$ {#eq-a}\n:::\nSee @eq-a.", `Begin:theorem ¶ P «a #eq-a» ¶ End:theorem ¶ P See \eqref{eq-a}.`},
	{"macros.Rmd", "\\newcommand{\\v}[1]{#1}\n\n$\\def\\w{w}$", `P M(\newcommand{\v}[1]{#1}) ¶ P ‹\def\w{w}›`},
	{"directive.md", "<!-- mathvet: let $A$ be symmetric -->\n2. Two <!-- $no$ -->", "P D(let ‹A› be symmetric) ¶ I1:2 Two"},
	{"links.md", "See [the rule](a.md), [that on $x$](b.md) and [this][1].\n\n[1]: c.md", "P See the rule, that on ‹x› and this."},
	{"-", `\begin{align}a&=b\end{align}`, `P «\begin{align}a&=b\end{align}»`},

	{"lines.txt", "Some cases\n1. First:\n\\[a\\]2. Second.\nMore.\n| \\(b\\) | c |\nThe end", "H2 Some cases ¶ I1:1 First: ¶ P1 «a» ¶ I1:2 Second. ¶ P1 More. ¶ R1 ‹b› | c ¶ H2 The end"},
	{"lead-in.txt", "Then we have\n\\[a\\]\n- One.\nOut.", "P Then we have ¶ P «a» ¶ I1 One. ¶ P Out."},
	{"pasted.txt", "In 2020 a murmur: xx and βi2\\beta^2_i, so\n\n∑kak=1n\\sum_k a_k = \\frac{1}{n}\n", `P In 2020 a murmur: ‹x› and ‹\beta^2_i› , so ¶ P «\sum_k a_k = \frac{1}{n}»`},
	{"pasted ends.txt", "As n→∞n \\to \\infty, A⊤A^\\top and (u)(u) stay.", `P As ‹n \to \infty› , ‹A^\top› and ‹(u)› stay.`},
	{"pasted stray.txt", "Both α\\alpha and β\\beta.\nBut q\\gamma.", `P Both ‹\alpha› and ‹\beta› . ¶ P But q ¶ !2 this TeX does not match the glyphs before it`},

	{"book.tex", "\\title{$t$}\\def\\a#1{x}\n\\begin{document}\\section*{On $s$}\nBy~\\eqref{e}, % $no$\n\\[ a % b\n = c \\]\\end{document} $z$", `P M(\def\a#1{x}) ¶ H2 On ‹s› ¶ P By \eqref{e}, «a = c»`},
	{"theorem.tex", "\\newtheorem{T}{Theorem}\\begin{T}If $a$.\\end{T}", "Begin:theorem ¶ P If ‹a› . ¶ End:theorem"},
	{"beamer.tex", "\\begin{frame}[t]\\frametitle{F}\\begin{enumerate}\\item<2-> $a$\n\n\\item \\only<3>{$b$}\\end{enumerate}\\end{frame}", "H4 F ¶ I1:1 ‹a› ¶ I1:2 ‹b›"},
	{"unread.tex", "\\verb|$| \\url{a%20b} \\iffalse $a$ \\fi \\begin{verbatim}$\\end{verbatim} \\$5 $b$", "P 5 ‹b›"},
	{"table.tex", `\begin{tabular}{ll}$a$ & b \\ \hline c & $d$\end{tabular}`, "R ‹a› | b ¶ R c | ‹d›"},
	{"directive.tex", "% mathvet: given\n\\[a % mathvet: wrt $x$\n\\]", "P D(given) D(wrt ‹x›) «a»"},
	{"short.tex", `\def\be{\begin{equation}}\def\ee{\end{equation}}\be a\beta \ee`, `P M(\def\be{\begin{equation}}) M(\def\ee{\end{equation}}) «a\beta»`},
	{"words.tex", `\def\pd{positive definite\xspace}\def\gap{\vskip 2pt}Let $A$ be \pd.\gap`, `P M(\def\pd{positive definite\xspace}) M(\def\gap{\vskip 2pt}) Let ‹A› be positive definite .`},
	{"unclosed.TEX", "$a\n\n$b$", "P a ¶ P ‹b› ¶ !1 this $ is unclosed"},
	{"package.sty", `\let\a=\b text $x$ \DeclareMathOperator*{\tr}{tr}`, `P M(\let\a=\b) M(\DeclareMathOperator*{\tr}{tr})`},

	{"page.rst", "Top\n===\n\n#. Let :math:`a` be::\n\n      $no$\n\n   .. math::\n      :label: e\n\n      b = c\n\n      d\n\n.. mathvet: given\n\n.. code:: py\n\n   $no$\n", "H1 Top ¶ I1 Let ‹a› be: ¶ P1 «b = c #e» ¶ P1 «d» ¶ P D(given)"},
	{"proof.rst", ".. prf:proof::\n\n   By :eq:`e`.\n\nDone.", `Begin:proof ¶ P By \eqref{e} . ¶ End:proof ¶ P Done.`},

	{"page.html", `<h2>T</h2><ol><li><p>If \(x<y\) and $a &lt; b$</p></ol><pre>$no$</pre><p>\[c &amp;= d\]`, "H2 T ¶ I1:1 If ‹x<y› and ‹a < b› ¶ P «c & = d»"},
	{"katex.html", `<span class="katex-display"><math><mi>a</mi><annotation encoding="application/x-tex">a=b</annotation></math><span class="katex-html">a</span></span><script type="math/tex">c</script>`, "P «a=b» ‹c›"},
	{"mathjax.html", `<script>MathJax = {tex: {macros: {R: "\\mathbb{R}"}}}</script><!-- mathvet: off -->`, `P D(off)`},

	{"cells.ipynb", sampleNotebook, "H1 T ¶ P é😀 ‹\\alpha = b› ¶ P «c»"},
}

const sampleNotebook = `{"cells": [{"source": ["$no$"], "cell_type": "code"},
 {"cell_type": "markdown", "source": ["# T\n", "\u00e9\ud83d\ude00 $\\alpha = b$"]}, {"source": "$$c$$", "cell_type": "markdown"}]}`

func TestReadings(t *testing.T) {
	for _, c := range readings {
		t.Run(c.name, func(t *testing.T) {
			for _, text := range []string{c.text, "\ufeff" + strings.ReplaceAll(c.text, "\n", "\r\n")} {
				d := parse(t, c.name, text)
				if got := outline(d); got != c.want {
					t.Fatalf("%q\n got %s\nwant %s", text, got, c.want)
				}
				checkSpans(t, d)
			}
		})
	}
}

// checkSpans tests what every reader promises: spans lie in the text, and a formula is as long as its span.
func checkSpans(t testing.TB, d *Document) {
	inText := func(s source.Span) {
		if s.Start < 0 || s.Start > s.End || s.End > len(d.Text) {
			t.Fatalf("span %v lies outside %d bytes", s, len(d.Text))
		}
	}
	for _, b := range d.Blocks {
		inText(b.Span)
		for _, p := range b.Parts {
			inText(p.Span)
			if (p.Kind == Inline || p.Kind == Display) && len(p.Text) != p.Span.End-p.Span.Start {
				t.Fatalf("formula %q does not fill its span %v", p.Text, p.Span)
			}
		}
	}
	for _, p := range d.Problems {
		inText(p.Span)
		inText(d.Line(p.Span.Start))
	}
}

func TestProseKeepsTheSpacesAroundAFormula(t *testing.T) {
	if parts := parse(t, "a.tex", "Let $a$ be.").Blocks[0].Parts; parts[0].Text != "Let " || parts[2].Text != " be." {
		t.Errorf("got %q and %q", parts[0].Text, parts[2].Text)
	}
}

func TestCommentIsADirective(t *testing.T) {
	for _, name := range []string{"a.md", "a.txt", "a.tex", "a.rst", "a.html"} {
		comment := parse(t, name, "").Comment("skip 5%")
		if got := outline(parse(t, name, comment)); got != "P D(skip 5%)" {
			t.Errorf("%s: %s reads as %s", name, comment, got)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, c := range []struct{ name, text string }{
		{"large.md", strings.Repeat("a", MaxText+1)},
		{"quotes.md", strings.Repeat(">", 1000)},
		{"lists.tex", strings.Repeat(`\begin{itemize}`, 100)},
		{"titles.tex", strings.Repeat(`\section{`, 100) + strings.Repeat("}", 100)},
		{"open.tex", strings.Repeat(`\def\a{`, 100_000)},
		{"deep.html", strings.Repeat("<div>", 1000)},
		{"long.md", "$$" + strings.Repeat("a+", maxFormula) + "$$"},
		{"faults.md", strings.Repeat("$a\n\n", 1000)},
	} {
		d, err := Parse(c.name, []byte(c.text))
		if err == nil {
			err = &d.Problems[len(d.Problems)-1]
		}
		if !strings.Contains(err.Error(), "limit") {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	extensions := []string{".md", ".txt", ".tex", ".sty", ".rst", ".html", ".ipynb"}
	for _, c := range slices.Concat(readings, seen) {
		f.Add(uint8(max(slices.Index(extensions, extension(c.name)), 0)), []byte(c.text))
	}
	f.Fuzz(func(t *testing.T, format uint8, data []byte) {
		d, err := Parse("note"+extensions[int(format)%len(extensions)], data)
		if err != nil {
			if strings.Contains(err.Error(), "mathvet bug") {
				t.Fatal(err)
			}
			return
		}
		checkSpans(t, d)
		if same, err := d.Patch(Edit{}); err == nil && !bytes.Equal(same, data) {
			t.Fatalf("an empty edit gave %q", same)
		}
	})
}
