package tex

import (
	"testing"

	"github.com/mathvet/mathvet/internal/source"
)

// FuzzParse checks what later stages rely on: a side for each sign, and spans within the formula.
func FuzzParse(f *testing.F) {
	for _, src := range []string{
		`\boxed{\Sigma_N^{-1} := \left( \frac1N \sum\limits_{n=1}^N \mathbf{x}_n x_n' \right)^{\top}} \tag{2}`,
		`\begin{aligned} a &= \bigl[ b \\ &\quad + c \bigr] \overset{!}{=} 0 \label{e} \\ \implies d &\le {1 \over 2} \end{aligned}`,
		`\newcommand{\n}[2][2]{\lVert #2 \rVert_#1} \def\t#1{#1^T} \let\s\t \n{\s x} \propto \n[1]y`,
		`\underbrace{|A|}_{=: D} \sim \begin{cases} \sqrt[3]{x} & \text{if $x > 0$} \\ \binom nk & \text{else} \end{cases}`,
		`\DeclareMathOperator{\tr}{tr} \tr \begin{array}{cc} α & −1 \cr \color{red}{\hat b} & \phantom{0} 1.5 \end{array} \text{ where } \|x\| \in (0, 1]`,
		`\left. \frac{ \right) }} \end{x} ^_ \`,
		// This once made the parser panic.
		`a = b \\ \implies`,
	} {
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		const offset = 10
		inside := func(span source.Span) {
			if !span.IsZero() && (span.Start < offset || span.End < span.Start || span.End > offset+len(src)) {
				t.Fatalf("the span %v is not within the %d bytes from %d", span, len(src), offset)
			}
		}
		for _, s := range Parse(src, offset, NewMacros()).Statements {
			if len(s.Sides) != len(s.Signs)+1 {
				t.Fatalf("%d sides for %d signs", len(s.Sides), len(s.Signs))
			}
			inside(s.Span)
			for _, side := range s.Sides {
				side.Walk(func(n *Node) { inside(n.Span) })
				_ = side.String()
			}
		}
	})
}
