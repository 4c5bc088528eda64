package reading

import (
	"fmt"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/scope"
	"github.com/mathvet/mathvet/internal/reading/shape"
)

// labelled is the last side of a formula that has a label.
type labelled struct {
	side
	view scope.View
}

func (r *reader) label(t token, c *chain) {
	for _, name := range append(t.statement.Labels[:len(t.statement.Labels):len(t.statement.Labels)], t.label) {
		if _, taken := r.labels[name]; name != "" && !taken {
			view := r.timeline.At(r.place)
			r.labels[name] = labelled{c.last, view}
		}
	}
}

// Labelled returns the last side of the formula with this label or tag, typed, with the definitions that it uses.
func (n *Note) Labelled(label string) (claim.Problem, *expr.Expr, error) {
	l, ok := n.labels[label]
	switch {
	case !ok:
		return claim.Problem{}, nil, fmt.Errorf("no formula has the label %q", label)
	case l.err != nil:
		return claim.Problem{}, nil, fmt.Errorf("the formula %q cannot be read: %w", label, l.err)
	}
	p := l.view.Gather(claim.Problem{Left: l.expr(), Right: l.expr()}, scope.Choice{Define: latest(l.view, "")})
	p, clash := n.Usage.Infer(p, l.span, shape.General)
	if clash != nil {
		return p, nil, fmt.Errorf("the formula %q has clashing shapes: %s", label, clash.Message())
	}
	return p, p.Right, nil
}

// Context returns the symbols, definitions, hypotheses and model in force at the end of the note.
// The two sides of the problem are zero.
func (n *Note) Context() claim.Problem {
	all := expr.New(expr.Expect)
	for _, name := range n.names {
		all.Args = append(all.Args, expr.Name(name))
	}
	p := n.end.Gather(claim.Problem{Left: all, Right: all}, scope.Choice{Define: latest(n.end, ""), Assumed: true})
	p.Left, p.Right = expr.Int(0), expr.Int(0)
	return p
}
