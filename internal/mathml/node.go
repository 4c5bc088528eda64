package mathml

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/tex"
)

const (
	thin = ".17em"
	code = `mtext style="font-family:monospace;font-size:80%"`
)

// node returns exactly one element, as the parts of a script or a fraction must be.
func (f *formula) node(n *tex.Node) string {
	if f.Guilty != nil && f.Guilty(n.Span) {
		inner := *f
		inner.Guilty = nil
		return element(`mrow class="guilty"`, inner.node(n))
	}
	if n.Err != nil && len(n.Args) == 0 {
		return leaf(code, f.source(n.Span.Start, n.Span.End))
	}
	switch n.Kind {
	case tex.Row:
		return f.row(n.Args, false)
	case tex.Letter:
		return letter(n)
	case tex.Number:
		return leaf("mn", styled(n.Text, n.Font))
	case tex.Word:
		return leaf(`mi mathvariant="normal"`, n.Text)
	case tex.Prose:
		return words("\u00a0" + n.Text + "\u00a0")
	case tex.Computed:
		return leaf(code, n.Text)
	case tex.Fence:
		return f.fence(n)
	case tex.Script:
		return f.script(n)
	case tex.Fraction:
		if isDigits(n.Args[0]) && isDigits(n.Args[1]) {
			return element(`mfrac displaystyle="false"`, f.node(n.Args[0]), f.node(n.Args[1]))
		}
		return element("mfrac", f.node(n.Args[0]), f.node(n.Args[1]))
	case tex.Binomial:
		return element("mrow", leaf("mo", "("), element(`mfrac linethickness="0"`, f.node(n.Args[0]), f.node(n.Args[1])), leaf("mo", ")"))
	case tex.Root:
		if len(n.Args) > 1 {
			return element("mroot", f.node(n.Args[0]), f.node(n.Args[1]))
		}
		return element("msqrt", f.node(n.Args[0]))
	case tex.Accent:
		if n.Text == "underline" {
			return element(`mrow style="border-bottom:1px solid"`, f.node(n.Args[0]))
		}
		mark := accents[n.Text]
		if _, set, ok := strings.Cut(n.Text, "{"); ok {
			mark = glyph(strings.TrimSuffix(set, "}"))
		}
		// Without the padding, Chromium sets an accent on the letter's very top, where a bar is lost.
		return element(`mover accent="true"`, f.node(n.Args[0]), leaf(`mo stretchy="false" style="padding-bottom:.12em"`, mark))
	case tex.Table:
		return f.table(n)
	}
	return operator(n.Text)
}

func isDigits(row *tex.Node) bool {
	return len(row.Args) == 1 && row.Args[0].Kind == tex.Number && len(row.Args[0].Text) == 1
}

// row sets nodes side by side. If it runs on from another, a leading sign is an infix.
func (f *formula) row(nodes []*tex.Node, runsOn bool) string {
	var parts []string
	if runsOn {
		parts = append(parts, "<mi></mi>")
	}
	for i, n := range nodes {
		if i > 0 && needsGap(nodes[i-1].Base(), n.Base()) {
			parts = append(parts, space(thin))
		}
		parts = append(parts, f.node(n))
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return element("mrow", parts...)
}

// needsGap parts a name such as log from its neighbours, as TeX does.
func needsGap(before, after *tex.Node) bool {
	return before.Kind == tex.Word && after.Kind != tex.Fence && after.Kind != tex.Operator || after.Kind == tex.Word && before.Kind != tex.Operator
}

func (f *formula) fence(n *tex.Node) string {
	tag := `mo stretchy="false" lspace="0" rspace="0"`
	n.Args[0].Walk(func(inner *tex.Node) {
		if inner.Kind == tex.Table || inner.Kind == tex.Binomial || inner.Is(`\sum`, `\prod`, `\int`) ||
			inner.Kind == tex.Fraction && f.display && !(isDigits(inner.Args[0]) && isDigits(inner.Args[1])) {
			tag = `mo stretchy="true" symmetric="true" lspace="0" rspace="0"`
		}
	})
	if n.Text == "" {
		return element("mrow", f.node(n.Args[0]))
	}
	return element("mrow", leaf(tag, glyph(n.Text)), element("mrow", f.node(n.Args[0])), leaf(tag, glyph(n.Close)))
}

func (f *formula) script(n *tex.Node) string {
	base, tags := n.Args[0], [3]string{"msub", "msup", "msubsup"}
	parts := []string{f.node(base)}
	if base.Is(`\sum`, `\prod`) || f.display && base.Kind == tex.Word && slices.Contains(takesLimits, base.Text) {
		tags = [3]string{"munder", "mover", "munderover"}
	}
	if n.Sub != nil {
		parts = append(parts, f.node(n.Sub))
	}
	above := strings.Repeat(leaf(`mo lspace="0" rspace="0"`, "′"), n.Primes)
	if n.Sup != nil {
		above += f.node(n.Sup)
	}
	switch {
	case above == "" && n.Sub == nil:
		return parts[0]
	case above == "":
		return element(tags[0], parts...)
	}
	return element(tags[len(parts)], append(parts, element("mrow", above))...)
}

func (f *formula) table(n *tex.Node) string {
	cell := `mtd style="padding:.15em .4em"`
	if n.Text == "cases" {
		cell = `mtd columnalign="left" style="text-align:left;padding:.15em .4em"`
	}
	var rows []string
	for nodes := range slices.Chunk(n.Args, max(n.Cols, 1)) {
		cells := make([]string, len(nodes))
		for i, c := range nodes {
			cells[i] = element(cell, f.node(c))
		}
		rows = append(rows, element("mtr", cells...))
	}
	if n.Text == "cases" {
		return element("mrow", leaf("mo", "{"), element("mtable", rows...))
	}
	return element("mtable", rows...)
}
