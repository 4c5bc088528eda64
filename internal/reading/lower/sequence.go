package lower

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/tex"
)

// subscriptSequences rewrites the x[n] of signal processing as xₙ, in place.
// A name is a sequence if its square brackets somewhere hold a lone index: x[n − 1] by itself may be a product.
func (v *Vocabulary) subscriptSequences(statements []tex.Statement) {
	var rows []*tex.Node
	sequences := v.sequences
	for _, s := range statements {
		for _, side := range s.Sides {
			side.Walk(func(n *tex.Node) {
				for i := 1; n.Kind == tex.Row && i < len(n.Args); i++ {
					if index := bracketedIndex(n.Args[i-1], n.Args[i]); index != nil {
						rows = append(rows, n)
						sequences[stemOf(n.Args[i-1])] = sequences[stemOf(n.Args[i-1])] || len(index) == 1
					}
				}
			})
		}
	}
	for _, row := range slices.Compact(rows) {
		var items []*tex.Node
		for _, n := range row.Args {
			if last := len(items) - 1; last >= 0 && bracketedIndex(items[last], n) != nil && sequences[stemOf(items[last])] {
				items[last] = subscripted(items[last], n)
			} else {
				items = append(items, n)
			}
		}
		row.Args = items
	}
}

// bracketedIndex returns what next holds, if it is square brackets after a name and could be an index.
func bracketedIndex(name, next *tex.Node) []*tex.Node {
	fence, base := next.Base(), name.Base()
	if fence.Kind != tex.Fence || fence.Text != "[" || fence.Close != "]" || next.Sub != nil ||
		!isName(name) || base.Kind == tex.Word || base.Text == "E" || base.Font == tex.Blackboard || base.Font == tex.Calligraphic {
		return nil
	}
	index := fence.Args[0].Args
	if len(index) == 0 || slices.ContainsFunc(index, func(n *tex.Node) bool {
		return !n.Is("+", "-", "|") && !(n.Kind == tex.Number && !strings.Contains(n.Text, ".")) && !(isPlainLetter(n) && strings.Contains("ijklmntN", n.Text))
	}) {
		return nil
	}
	return index
}

// subscripted joins a name and the brackets after it, with the scripts of both.
func subscripted(name, brackets *tex.Node) *tex.Node {
	joined := tex.Node{Kind: tex.Script, Args: []*tex.Node{name}}
	if name.Kind == tex.Script {
		joined = *name
	}
	index := brackets.Base().Args[0]
	if joined.Sub != nil {
		index = tex.RowOf(slices.Concat(joined.Sub.Args, []*tex.Node{{Kind: tex.Operator, Text: ","}}, index.Args))
	}
	joined.Sub, joined.Span = index, name.Span.Join(brackets.Base().Span)
	if brackets.Kind != tex.Script {
		return &joined
	}
	outer := *brackets
	outer.Args, outer.Span = []*tex.Node{&joined}, name.Span.Join(brackets.Span)
	if joined.Sup == nil && joined.Primes == 0 {
		outer.Args, outer.Sub = joined.Args, joined.Sub
	}
	return &outer
}
