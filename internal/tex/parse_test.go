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
	} {
		macros := NewMacros()
		macros.Define(c.definitions)
		same(t, c.use, c.plain, macros)
	}
}

func TestDecorationLeavesTheTreeUnchanged(t *testing.T) {
	for command, arguments := range decoration {
		same(t, `a `+command+strings.Repeat("{z}", arguments)+` + b = c`, `a + b = c`, NewMacros())
	}
	for environment, arguments := range layouts {
		same(t, `\begin{`+environment+`}`+strings.Repeat("{2}", arguments)+` a &= b \\ &= c \end{`+environment+`}`, `a = b = c`, NewMacros())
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
