package macro

import (
	"strings"
	"testing"

	"github.com/mathvet/mathvet/internal/source"
)

// typeset returns the characters that src leaves, with !cause for a fault.
func typeset(scope *Scope, src string) string {
	var b strings.Builder
	e := scope.Text(src, source.Span{End: len(src)}, nil)
	for t := e.Next(); t.Text != ""; t = e.Next() {
		switch {
		case t.Kind == Fault:
			b.WriteString("!" + strings.Split(t.Name, ":")[0])
		case t.Kind == Plain && t.Text != "{" && t.Text != "}" && t.Text != `\relax`:
			b.WriteString(t.Text)
		}
	}
	return b.String()
}

// expansions pairs TeX with what it typesets.
var expansions = [][2]string{
	{`\def\a#1#2{#2#1}\a x{yz}`, "yzx"},
	{`\def\a(#1,#2){#2#1}\a(x{,}y,{z})`, "zx,y"},
	{`\def\a#1to#2\stop{#2#1}\a xtytoz\stop`, "zxty"},
	{`\def\a#1#{(#1)}\a xy{z}`, "(xy)z"},
	{`\def\a#1{\def\b##1{#1##1}}\a x\b y`, "xy"},
	{`\def\a{1}\edef\b{\a\noexpand\a}\def\a{2}\b`, "12"},
	{`\def\a{1}\let\b=\a\def\a{2}\b\a`, "12"},
	{`\def\a{1}\NewCommandCopy\b\a\renewcommand\a{(\b)}\a`, "(1)"},
	{`\def\a{1}{\def\a{2}{\gdef\a{3}}\a}\a`, "33"},
	{`\def\a{1}{\gdef\a{2}\def\a{3}\a}\a`, "32"},
	{`\def\a{1}\providecommand\a{2}\providecommand\b{3}\a\b`, "13"},
	{`\newcommand*{\a}[2][d]{#1#2}\a x\a[o]y\a[]z`, "dxoyz"},
	{`\newcommand\a{\@ifstar{s}{n}}\a*\a`, "sn"},
	{`\newcommand\a{\@ifnextchar[{o}{n}}\a[\a(`, "o[n("},
	{`\NewDocumentCommand\a{s O{d} m o}{\IfBooleanTF{#1}{s}{n}#2#3\IfValueT{#4}{(#4)}}\a*x\a[o]y[z]`, "sdxnoy(z)"},
	{`\NewDocumentCommand\a{r() D<>{d} t+ g}{#1#2\IfBooleanT{#3}{p}\IfNoValueF{#4}{#4}}\a((x))\a(y)<o>+{z}`, "(x)dyopz"},
	{`\NewDocumentCommand\a{E{_^}{{s}{t}} u;}{#1#2#3}\a^{x}yz;`, "sxyz"},
	{`\newenvironment{a}[1][d]{(#1}{)}\begin{a}x\end{a}\begin{a}[o]y\end{a}`, "(dx)(oy)"},
	{`\NewDocumentEnvironment{a}{m}{(}{#1)}\begin{a}{x}y\end{a}`, "(yx)"},
	{`\def\a{(}\def\enda{)}\begin{a}x\end{a}`, "(x)"},
	{`\def\n{b}\expandafter\def\csname a\n\endcsname{x}\ab`, "x"},
	{`\def\each#1{\ifx\each#1\else\expandafter\def\csname v#1\endcsname{(#1)}\expandafter\each\fi}\each abc\each\va\vc`, "(a)(c)"},
	{`\newif\ifa\ifa x\else y\fi\atrue\ifa x\else y\fi{\afalse}\unless\ifa z\fi`, "yx"},
	{`\newif\ifa\iffalse\ifa x\else y\fi\newif\ifb\else z\fi`, "z"},
	{"\\if0\nx\\fi\\if aay\\fi\\def\\a{1}\\if1\\a z\\fi", "yz"},
	{`\def\a{2}\ifnum\a>1 x\fi\ifnum\a=12 y\fi\ifodd\a z\fi\ifcase\a a\or b\or c\or d\else e\fi\ifcase 7 a\or b\else e\fi`, "xce"},
	{`\def\a{x}\def\b{x}\ifx\a\b y\fi\ifx\q\undefined z\fi\ifx\relax\alpha w\fi\expandafter\ifx\csname q\endcsname\relax v\fi`, "yzv"},
	{`\def\a{}\ifdefined\a x\fi\ifdefined\q y\fi\ifcsname a\endcsname z\fi\@ifundefined{q}{u}{d}`, "xzu"},
	{`\newboolean{a}\ifthenelse{\not\boolean{a}}{x}{y}\def\b{p}\ifthenelse{\equal{\b}{p}}{x}{y}\ifthenelse{1>2}{x}{y}`, "xxy"},
	{`\newtoggle{a}\toggletrue{a}\iftoggle{a}{x}{y}\ifstrempty{}{e}{f}\ifstrequal{a}{b}{s}{d}\ifdef{\q}{d}{u}`, "xedu"},
	{`\foreach\x in{A,...,D}{\expandafter\xdef\csname c\x\endcsname{(\x)}}\cB\cD`, "(B)(D)"},
	{`\newcommand\a[1][]{\ifx#1{}x\else y\fi}\a\iffalse{z}\fi`, "y"},
	{`\newcommandx\a[2][2=d]{#1#2}\a x\a y[o]`, "xdyo"},
}

// helpers stands for the commands of ifthen and etoolbox that package tex defines.
const helpers = `\def\newboolean#1{\expandafter\newif\csname if#1\endcsname}\let\newtoggle\newboolean\def\toggletrue#1{\csname#1true\endcsname}`

func TestExpansion(t *testing.T) {
	for _, c := range expansions {
		if got := typeset(Set{}.With(helpers).Scope(), c[0]); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestEndlessExpansionIsRefusedAndTheRestIsRead(t *testing.T) {
	for _, src := range []string{
		`\def\a{\a}\a`, `\def\a{\b\b}\def\b{\a\a}\a`, `\def\a#1{\a{#1#1}}\a{}\def\a{\a\a}\a`, `\def\a#1{#1#1}\a\a`,
		`\def\a{\csname a\endcsname}\a`, `\newenvironment{a}{\begin{a}}{}\begin{a}`, `\def\a{\a}\edef\b{\a}\b`,
	} {
		if got := typeset(Set{}.Scope(), src+" z"); !strings.Contains(got, "!limit") || !strings.HasSuffix(got, "z") {
			t.Errorf("%s gives %.80s", src, got)
		}
	}
}

func TestASetKeepsItsPlace(t *testing.T) {
	scope := Set{}.With(`\def\a{1}`).Scope()
	scope.Define(`\def\b{2}`)
	early := scope.Now()
	scope.Define(`\def\a{3}\def\b{4}`)
	if got := typeset(early.Scope(), `\a\b`) + typeset(scope, `\a\b`); got != "1234" {
		t.Errorf("got %s", got)
	}
}

func TestFixedAndAssumedMeanings(t *testing.T) {
	scope := Set{}.Scope()
	scope.Define(`\def\a{1}\newif\ifb`)
	scope.Fix()
	scope.Define(`\def\c{2}`)
	scope.Assume()
	if got := typeset(scope, `\def\a{3}\a\btrue\ifb b\fi\c\providecommand\c{4}\c`); got != "1b24" {
		t.Errorf("got %s", got)
	}
}

// FuzzExpand requires that expansion ends, and that each token has a place in the source.
func FuzzExpand(f *testing.F) {
	for _, c := range expansions {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, src string) {
		e := Set{}.Scope().Text(src, source.Span{End: len(src)}, nil)
		for token := e.Next(); token.Text != ""; token = e.Next() {
			if token.Span.Start > token.Span.End || token.Span.End > len(src) {
				t.Fatalf("%s stands at %v", token.Text, token.Span)
			}
		}
	})
}
