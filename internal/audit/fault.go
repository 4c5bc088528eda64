package audit

import (
	"slices"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
	"github.com/mathvet/mathvet/internal/verdict"
)

// maxFaults bounds the faults tried in one formula, since each has the note read again.
const maxFaults = 3

// A fault is one small slip, as an edit of the source.
type fault struct {
	kind        string
	at          source.Span
	replacement string
}

var (
	flipped   = map[string]string{"+": "-", "-": "+"}
	droppable = map[string]string{"-1": "an inverse dropped", "2": "a square dropped", "T": "a transpose dropped", `\top`: "a transpose dropped"}
)

// faultsIn returns faults of different kinds for a step, at or after the offset from.
// It parses without the author's macros, so no fault lands inside one.
func faultsIn(text string, s *report.Step, from int) []fault {
	var faults []fault
	add := func(f fault) {
		if f.kind != "" && f.at.Start >= from && !slices.ContainsFunc(faults, func(g fault) bool { return g.kind == f.kind }) {
			faults = append(faults, f)
		}
	}
	var visit func(*tex.Node)
	visit = func(n *tex.Node) {
		if n != nil {
			add(faultAt(text, n))
			for _, arg := range n.Args { // but not scripts, where a slip is another symbol
				visit(arg)
			}
		}
	}
	for _, statement := range tex.Parse(s.Text, s.Span.Start, tex.NewMacros()).Statements {
		for _, side := range slices.Backward(statement.Sides) {
			visit(side)
		}
		// Doubling a value that is merely chosen, as in "put A = I", is no slip.
		if last := statement.Sides[len(statement.Sides)-1]; s.Verdict != verdict.Given && canDouble(last) &&
			len(statement.Signs) > 0 && statement.Signs[len(statement.Signs)-1].Kind == tex.Equals {
			add(fault{"a factor of 2 added", source.Span{Start: last.Span.Start, End: last.Span.Start}, "2 "})
		}
	}
	return faults[:min(len(faults), maxFaults)]
}

func canDouble(side *tex.Node) bool {
	return side != nil && len(side.Args) > 0 && side.Args[0].Base().Kind != tex.Number && !side.Args[0].Is("+", "-")
}

// faultAt returns the fault that suits n, or the zero fault.
func faultAt(text string, n *tex.Node) fault {
	written := text[n.Span.Start:n.Span.End]
	switch {
	case n.Is("+", "-") && written == n.Text:
		return fault{"a sign flipped", n.Span, flipped[n.Text]}
	case n.Kind == tex.Fraction && n.String() == `\frac{1}{2}`:
		return fault{"a half dropped", n.Span, " "}
	case n.Kind == tex.Script && n.Sup != nil && droppable[n.Sup.String()] != "" && !n.Base().Is(`\sum`, `\prod`, `\int`):
		// The power is replaced by an empty group, which leaves a subscript beside it alone.
		if n.Sup.Span.Start < len(text) && text[n.Sup.Span.Start] == '^' && n.Base().Font != tex.Blackboard {
			return fault{droppable[n.Sup.String()], n.Sup.Span, "^{}"}
		}
	}
	return fault{}
}
