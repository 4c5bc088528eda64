package tex

import (
	"fmt"
	"slices"
	"strings"
)

// side returns items as one side of a relation. Its Err is the first fault in it.
func side(items []*Node) *Node {
	n := row(items)
	n.Walk(func(inner *Node) {
		if n.Err == nil {
			n.Err = inner.Err
		}
	})
	return n
}

// row pairs the brackets and bars of items, and drops the layout.
func row(items []*Node) *Node {
	items = slices.DeleteFunc(slices.Clone(pairKets(items)), func(n *Node) bool { return n.Kind >= rowBreak && n.Kind != fault })
	levels := [][]*Node{nil} // each but the first starts with its opener
	for _, n := range items {
		top := len(levels) - 1
		switch base := n.Base(); {
		case top > maxNesting:
			return RowOf([]*Node{brokenAt(RowOf(items).Span, fmt.Sprintf("limit: brackets nest more than %d deep", maxNesting))})
		case n.Kind == opener:
			levels = append(levels, []*Node{n})
		case base.Kind == closer && top > 0:
			fence := enclose(levels[top][0], pairBars(levels[top][1:]), n)
			levels = levels[:top]
			levels[top-1] = append(levels[top-1], fence)
		case base.Kind == closer:
			levels[top] = append(levels[top], faultAt(n.Span, "syntax: the bracket "+base.Text+" closes nothing"))
		case base.Kind == opener:
			levels[top] = append(levels[top], faultAt(n.Span, "syntax: a script stands on an opening bracket"))
		default:
			levels[top] = append(levels[top], n)
		}
	}
	out := levels[0]
	for _, open := range levels[1:] {
		if len(open) == 2 && open[0].Text == `\{` && open[1].Kind == Table {
			cases := *open[1]
			cases.Text = "cases"
			out = append(out, &cases)
			continue
		}
		out = append(append(out, brokenAt(open[0].Span, "syntax: unclosed bracket "+open[0].Text)), open[1:]...)
	}
	return RowOf(pairBars(out))
}

// enclose returns a fence, with the scripts that stand on its closing bracket.
func enclose(open *Node, inside []*Node, closing *Node) *Node {
	if closing.Kind == Script {
		s := *closing
		s.Args, s.Span = []*Node{enclose(open, inside, closing.Args[0])}, open.Span.Join(closing.Span)
		return &s
	}
	return &Node{Kind: Fence, Text: open.Text, Close: closing.Text, Args: []*Node{RowOf(inside)}, Span: open.Span.Join(closing.Span)}
}

// pairKets makes brackets of the bars in Dirac's |a⟩ and ⟨a|. It changes the nodes, and returns items.
func pairKets(items []*Node) []*Node {
	if !slices.ContainsFunc(items, func(n *Node) bool { return strings.HasSuffix(n.Base().Text, "angle") }) {
		return items
	}
	type level struct{ opener, bar *Node }
	levels := []level{{opener: &Node{}}}
	for i, item := range items {
		n, top := item.Base(), &levels[len(levels)-1]
		angled := top.opener.Text == `\langle`
		switch {
		case n.Is("|") && angled && top.bar == nil && n.Close != `\left` && endsBra(items[i+1:]):
			n.Kind, levels = closer, levels[:len(levels)-1]
		case n.Is("|"):
			top.bar = n
		case n.Kind == opener:
			levels = append(levels, level{opener: n})
		case n.Text == `\rangle` && !angled && top.bar != nil:
			top.bar.Kind, top.bar = opener, nil
		case n.Kind == closer && len(levels) > 1:
			levels = levels[:len(levels)-1]
		}
	}
	return items
}

// endsBra reports whether the term that goes on with rest has no ⟩ to close the ⟨ before it.
func endsBra(rest []*Node) bool {
	depth := 0
	for i, item := range rest[:min(len(rest), maxLookAhead)] {
		switch n := item.Base(); {
		case depth == 0 && (n.Kind == closer || n.Kind == rowBreak || i == 0 && (isSign(n) || n.Is("+", ","))):
			return n.Text != `\rangle`
		case n.Kind == opener:
			depth++
		case n.Kind == closer:
			depth--
		}
	}
	return true
}

func isBar(n *Node) bool { return n.Base().Is("|", `\|`) }

// endsOperand reports whether a value can end with n.
func endsOperand(n *Node) bool {
	return n.Base().Kind != Operator && n.Kind != Word && n.Base().Kind != opener || n.Is("!", `\infty`, `\dots`)
}

// pairBars makes fences of |x| and ‖x‖. A bar that is left over means "given".
func pairBars(items []*Node) []*Node {
	if !slices.ContainsFunc(items, isBar) {
		return items
	}
	var out []*Node
	var open []int
	remaining := map[string]int{}
	for _, n := range items {
		if isBar(n) {
			remaining[n.Base().Text]++
		}
	}
	for i := 0; i < len(items); i++ {
		n := items[i]
		if !isBar(n) {
			out = append(out, n)
			continue
		}
		facing := func(text string) bool { return len(open) > 0 && out[open[len(open)-1]].Text == text }
		if n.Is("|") && i+1 < len(items) && items[i+1].Base().Is("|") && !facing("|") {
			i++
			n, remaining["|"] = doubled(n, items[i]), remaining["|"]-2
			remaining[`\|`] += 1 + remaining["|"]/2
		}
		bar := n.Base()
		remaining[bar.Text]--
		after := len(out) > 0 && (endsOperand(out[len(out)-1]) || out[len(out)-1].Is(`\cdot`) && facing(bar.Text) && open[len(open)-1] == len(out)-2)
		switch {
		case facing(bar.Text) && bar.Close != `\left` && (after || bar.Close == `\right` || n != bar):
			at := open[len(open)-1]
			open, out = open[:len(open)-1], append(out[:at], enclose(out[at], slices.Clone(out[at+1:]), n))
		case n == bar && len(open) < maxNesting && (!after || remaining[bar.Text]%2 == 1 || (bar.Text == `\|` || bar.Close == `\left`) && remaining[bar.Text] > 0 && facesRight(items[i+1:], bar)):
			open, out = append(open, len(out)), append(out, n)
		default:
			out = append(out, n)
		}
	}
	return out
}

// facesRight reports whether some bar of rest could close bar.
func facesRight(rest []*Node, bar *Node) bool {
	return slices.ContainsFunc(rest, func(n *Node) bool {
		return isBar(n) && n.Base().Close != `\left` && (bar.Text == `\|` || n.Base().Close == `\right`)
	})
}

// doubled returns two bars as one double bar, with the scripts of the second.
func doubled(first, second *Node) *Node {
	n := *second
	if n.Span = first.Span.Join(second.Span); n.Kind == Script {
		n.Args = []*Node{doubled(first, second.Args[0])}
	} else {
		n.Text = `\|`
	}
	return &n
}
