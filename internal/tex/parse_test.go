package tex

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// tree shows what String leaves out: boldface, the cells of a table and the degree of a root.
func tree(n *Node) string {
	text := n.String()
	n.Walk(func(n *Node) {
		switch {
		case n.Font == Bold && n.Kind == Letter:
			text += " bold:" + n.Text
		case n.Kind == Table:
			text += fmt.Sprint(" ", n.Cols, n.Args)
		case n.Kind == Root && len(n.Args) > 1:
			text += " degree:" + n.Args[1].String()
		}
	})
	return text
}

// outline shows each statement of src: how it is joined, its «words», and its sides between signs.
func outline(src string, macros *Macros) string {
	joints := map[Joint]string{Beside: " ; ", Below: " // ", Implies: " ⟹ ", Iff: " ⟺ "}
	kinds := map[SignKind]string{Equals: "=", Defines: ":=", LessEq: "≤", Greater: ">", In: "∈", Tends: "→"}
	var b strings.Builder
	for _, s := range Parse(src, 0, macros).Statements {
		if b.WriteString(joints[s.Joint]); s.Before != "" {
			b.WriteString("«" + s.Before + "» ")
		}
		for i, side := range s.Sides {
			if i > 0 {
				kind, ok := kinds[s.Signs[i-1].Kind]
				if !ok {
					kind = fmt.Sprint("sign", s.Signs[i-1].Kind)
				}
				b.WriteString(" " + kind + " ")
			}
			if side != nil && side.Err != nil {
				b.WriteString("error")
			} else {
				b.WriteString(tree(side))
			}
		}
		if s.After != "" {
			b.WriteString(" «" + s.After + "»")
		}
	}
	return strings.TrimSpace(b.String())
}

func TestStatements(t *testing.T) {
	for _, c := range [][2]string{
		{`a + b`, `a+b`},
		{`a = b \le c.`, `a = b ≤ c`},
		{`= b`, `= b`},
		{`a = b, c = d`, `a = b ; c = d`},
		{`a = b \qquad c = d`, `a = b ; c = d`},
		{`a, b > 0`, `a,b > 0`},
		{`i = 1, \dots, n, j = 2`, `i = 1,\dots,n ; j = 2`},
		{`p(x = 1) = q`, `p(x=1) = q`},
		{`a &= b \\ &= c`, `a = b = c`},
		{`a &= b \\ c &= d`, `a = b // c = d`},
		{`a = b \cr = c`, `a = b = c`},
		{`a = b = \\ = c`, `a = b = c`},
		{`a &= b \\ &\quad + c`, `a = b+c`},
		{`a = b + \\ + c`, `a = b+c`},
		{`a = b \\ -c = d`, `a = b // -c = d`},
		{`a &= \left( b \right. \\ & \left. + c \right) d`, `a = (b+c)d`},
		{`a &= b & c &= d`, `a = b ; c = d`},
		{`a = b \implies c = d \iff e = f`, `a = b ⟹ c = d ⟺ e = f`},
		{`a = b \to c = d`, `a = b ⟹ c = d`},
		{`a = b \to c`, `a = b → c`},
		{`a = b \text{ where } b \in S`, `a = b ; «where» b ∈ S`},
		{`a = b \quad \forall b > 0`, `a = b ; «for all» b > 0`},
		{`a &= b && \text{by symmetry}`, `a = b «by symmetry»`},
		{`a \overset{\text{def}}{=} b`, `a := b`},
		{`a \overset{\eqref{def}}{=} b`, `a = b`},
		{`a = \frac{b}`, `a = error`},
		{`a = (b = c`, `a = error = c`},
		{`\begin{pmatrix} a & b \\ c & d \end{pmatrix}`, `(matrix) 2 [a b c d]`},
		{`\sqrt[3]{x}`, `\sqrt{x} degree:3`},
		{`x^23`, `x^{2}3`},
		{`a = \\ \le b`, `a ≤ b`},
		{`a <= b`, `a ≤ b`},
		{`a = \q`, `a = error`},
		{`a &= b \\[-.5\baselineskip] &= c \\ [2pt] &= d`, `a = b = c = d`},
		{`a = b \\ [c] = d`, `a = b // [c] = d`},
		{`a = 2 {}^t B`, `a = 2^{t}B`},
		{`a = (^t B)`, `a = (^{t}B)`},
		{`a = b \eqno(3)`, `a = b`},
		{`a = b \quad \text{by \eqref{e}}`, `a = b «by \eqref{e}»`},
		{`a = b \quad (\ref{e})`, `a = b «\eqref{e}»`},
		{`a = b \quad \text{(as $c = d$)}`, `a = b ; «(as» c = d`},
		{`a &= b \\ \intertext{with $c = d$} &= e`, `a = b = e ; «with» c = d`},
		{`\begin{cases} a = b \\ c &= d \end{cases}`, `a = b // c = d`},
		{`\left\{ \begin{aligned} a &= b \\ c &= d \end{aligned} \right. \implies e = f`, `a = b // c = d // «so» e = f`},
		{`e = f \iff \left. \begin{array}{l} a = b \\ c = d \end{array} \right\}`, `e = f ⟹ a = b // c = d`},
		{`\begin{equation} \begin{array}{rcl} a &=& b \\ &=& c \end{array}, \end{equation}`, `a = b = c`},
		{`a = \left\{ \begin{array}{ll} b & c > 0 \end{array} \right., d = e`, `a = cases 2 [b c>0] ; d = e`},
		{`2 \begin{cases} b & c > 0 \end{cases}`, `2cases 2 [b c>0]`},
		{`|a\rangle = (|b\rangle \langle c|) |d\rangle`, `|a\rangle = (|b\rangle\langle c|)|d\rangle`},
		{`\langle a| = \langle b|H|c\rangle`, `\langle a| = \langle b|H|c\rangle`},
		{`a = \only<1>{?}\only<2->{b} + \alt<2>{c}{d}`, `a = b+c`},
		{`\only<+>{a = b}\only<+|handout:0>{c = d}`, `c = d // a = b`},
		{`a = \temporal<2>{b}{c}{d} \only<3>{+ e}`, `a = d+e`},
	} {
		if got := outline(c[0], NewMacros()); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestSpansLabelsAndBoxes(t *testing.T) {
	const before, src = "so $", `\boxed{x^2 \le \frac{a}{b}} \label{eq:bound}`
	s := Parse(src, len(before), NewMacros()).Statements[0]
	text := before + src
	left, sign, right := s.Sides[0].Span, s.Signs[0].Span, s.Sides[1].Span
	got := []string{text[left.Start:left.End], text[sign.Start:sign.End], text[right.Start:right.End]}
	if want := []string{`x^2`, `\le`, `\frac{a}{b}`}; !slices.Equal(got, want) {
		t.Errorf("the spans cover %q, want %q", got, want)
	}
	if !s.Boxed || !slices.Equal(s.Labels, []string{"eq:bound"}) {
		t.Errorf("boxed: %v, labels: %q", s.Boxed, s.Labels)
	}
}

func same(t *testing.T, src, plain string, macros *Macros) {
	t.Helper()
	if got, want := outline(src, macros), outline(plain, NewMacros()); got != want || strings.Contains(got, "error") {
		t.Errorf("%s\n got %s\nwant %s", src, got, want)
	}
}

func TestMacros(t *testing.T) {
	for _, c := range []struct{ definitions, use, plain string }{
		{`\newcommand{\w}{\mathbf{w}}`, `\w^T \w`, `\mathbf{w}^T \mathbf{w}`},
		{`\newcommand\f[2]{\frac{#2}{#1}}`, `\f a{b + c}`, `\frac{b + c}{a}`},
		{`\newcommand{\p}[2][2]{#2^#1}`, `\p{x} + \p[3]{y}`, `x^2 + y^3`},
		{`\newcommand{\s}{a} \renewcommand{\s}{b}`, `\s`, `b`},
		{`\def\t#1{#1^T} \def\q#1{\t#1 #1}`, `\q x`, `x^T x`},
		{`\let\eps\epsilon`, `\eps`, `\epsilon`},
		{`\DeclareMathOperator*{\sg}{sgn}`, `\sg x`, `\operatorname{sgn} x`},
		{`\DeclarePairedDelimiter\ip{\langle}{\rangle}`, `\ip{x, y}`, `\langle x, y \rangle`},
		{`\newcommand{\is}{&=}`, `a \is b`, `a = b`},
		{`\renewcommand{\top}{t}`, `A^\top`, `A^\top`},
		{`\newcommand{\R}{\rho}`, `\R`, `\rho`},
		{``, `\R^n`, `\mathbb{R}^n`},
		{``, `\norm{x}`, `\|x\|`},
		{``, `\def\u{v} \u + 1`, `v + 1`},
		{`\def\s{a + b}`, `\frac\s\s + x^\s + \sqrt\s`, `\frac{a + b}{a + b} + x^{a + b} + \sqrt{a + b}`},
		{`\providecommand{\E}{e}`, `\E`, `e`},
		{`\def\bm{m}`, `\bm x`, `m x`},
		{`\def\v#1{\mathchoice{\mbox{\boldmath$\displaystyle#1$}}{}{}{}}`, `\v x`, `\mathbf{x}`},
		{`\def\ind{\mathpalette\both\perp} \def\both#1#2{\mathrel{\rlap{$#1#2$}\mkern2mu{#1#2}}}`, `a \ind b`, `a \perp b`},
		{`\DeclarePairedDelimiterXPP\p[1]{P}(){_2}{#1}`, `\p*{a} + \p[\big]{b}`, `P(a)_2 + P(b)_2`},
	} {
		same(t, c.use, c.plain, new(NewMacros().With(c.definitions)))
	}
}

func TestPackages(t *testing.T) {
	for _, c := range [][3]string{
		{"physics", `\dv{x} f = \dv*[2]{f}{x} = \pdv{f}{x}{y}`, `\frac{d}{dx} f = \frac{d^2 f}{dx^2} = \frac{\partial^2 f}{\partial x \partial y}`},
		{"physics", `\cos[2](x) + \cos[x] + \exp{a + b} + \dd[3]{x}`, `\cos^2(x) + \cos[x] + \exp\{a + b\} + \mathrm{d}^3 x`},
		{"physics", `\qty\big(a) \qty{b} \qty|c| \abs*{d} \order{e}`, `(a) \{b\} |c| |d| \mathcal{O}(e)`},
		{"physics", `\mqty(a & b) = \mdet{c}`, `\begin{pmatrix} a & b \end{pmatrix} = \begin{vmatrix} c \end{vmatrix}`},
		{"physics", `\bra{a}\ket{b} = \braket{a} = \ev{H}{a}`, `\langle a|b \rangle = \langle a|a \rangle = \langle a|H|a \rangle`},
		{"physics", `a = b \qif c > 0`, `a = b \text{ if } c > 0`},
		{"commath", `\od[2]{f}{x} = \del[1]{a}`, `\frac{d^2 f}{dx^2} = (a)`},
		{"tensor", `\tensor{R}{^a_b}`, `R^a_b`},
		{"braket", `\set{x | y}`, `\{x | y\}`},
		{"siunitx", `g = \SI[a=b]{9.8}{\metre}`, `g = \@opaque{9.8 \metre}`},
	} {
		definitions, _ := Package(c[0])
		same(t, c[1], c[2], new(NewMacros().With(definitions)))
	}
}

// TestTables requires that each spelling leads to a command that is known, and each typed character to one command.
func TestTables(t *testing.T) {
	for spelling, command := range synonyms {
		if f := Parse("a "+spelling+"{b} c", 0, NewMacros()); f.Fault() != nil && strings.HasPrefix(f.Fault().Message, "unknown") {
			t.Errorf("%s stands for %s, which is not known", spelling, command)
		}
	}
	commands := map[string]string{}
	for command, glyph := range Glyphs {
		if other, ok := commands[glyph]; ok {
			t.Errorf("%s is both %s and %s", glyph, command, other)
		}
		commands[glyph] = command
	}
}

func TestSystemsAreMarked(t *testing.T) {
	var got []bool
	for _, s := range Parse(`a = b \implies \begin{cases} c = d \\ e = f \end{cases}`, 0, NewMacros()).Statements {
		got = append(got, s.System)
	}
	if !slices.Equal(got, []bool{false, true, true}) {
		t.Errorf("in a system: %v", got)
	}
}

func TestDecorationLeavesTheTreeUnchanged(t *testing.T) {
	arguments := strings.NewReplacer("m", "{z}", "o", "[z]", "s", "*", "<", "<2->", "d", " -1.5pt")
	for command, pattern := range decoration {
		same(t, `a `+command+arguments.Replace(pattern)+` + b = c`, `a + b = c`, NewMacros())
	}
	for name, e := range environments {
		if e.table == "" {
			same(t, `\begin{`+name+`}[t]`+strings.Repeat("{2}", e.arguments)+` a &= b \\ &= c \end{`+name+`}`, `a = b = c`, NewMacros())
		}
	}
}

func TestSpellings(t *testing.T) {
	groups := [][]string{
		{`(a + b) c`, `\left( a + b \right) c`, `\bigl( a + b \bigr) c`, "(a\u00a0+ b)\\,c", `(a + b) c \tag{1}`, `\boxed{(a + b) c}`, `(a + b) c,`},
		{`[a + b] c`, `\lbrack a + b \rbrack c`},
		{`\frac{a}{b}`, `\dfrac ab`, `\tfrac{a}b`, `a \over b`},
		{`\frac{b}{a}`},
		{`x_i^2`, `x^2_i`, `x_{i}^{2}`},
		{`x_2^i`},
		{`\alpha - \beta \le 1`, `α − β ≤ 1`, `\alpha - \beta \leqslant 1`},
		{`\mathbf{x}`, `\boldsymbol x`, `\bm{x}`, `\pmb{x}`, `{\bf x}`, `\textbf{x}`},
		{`x`, `\mathit{x}`, `\textcolor{red}{x}`, `{\color{red} x}`, `\underbrace{x}_{\text{the input}}`, `\alert<2->{x}`},
		{`\overset{\circ}{x}`, `\accentset{\circ}x`},
		{`\hat{x}`, `\widehat x`},
		{`\bar{x}`, `\overline{x}`},
		{`\|x\|`, `\lVert x \rVert`, `\left\Vert x \right\Vert`},
		{`|x|`, `\lvert x \rvert`, `\left| x \right|`},
		{`a = b`, `a \overset{(1)}{=} b`, `a \stackrel{!}{=} b`},
		{`a := b`, `a \coloneqq b`, `a \triangleq b`},
	}
	seen := map[string]string{}
	for _, group := range groups {
		for _, src := range group {
			same(t, src, group[0], NewMacros())
		}
		got := outline(group[0], NewMacros())
		if other, ok := seen[got]; ok {
			t.Errorf("%s and %s give one tree", group[0], other)
		}
		seen[got] = group[0]
	}
}
