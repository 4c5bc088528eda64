package reading

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/reading/prose"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

// labelled is the last side of a formula that has a label.
type labelled struct {
	step.Side
	view    fact.View
	formula source.Span
}

func (r *reader) label(t prose.Token, c *chain) {
	for _, name := range append(slices.Clip(t.Statement.Labels), t.Label) {
		if _, taken := r.labels[name]; name != "" && !taken {
			r.labels[name] = labelled{c.last, r.Ledger.At(r.Place), t.Formula}
		}
	}
}

var reference = regexp.MustCompile(`ref\s*\{([^}]*)\}|\((\w[\w.]*)\)`)

// cited returns the formulas that a sentence refers to by these labels, or that the note over a sign does.
func (r *reader) cited(labels []string, sign tex.Sign) (formulas []source.Span) {
	labels = slices.Clip(labels)
	for _, m := range reference.FindAllStringSubmatch(sign.Note, -1) {
		labels = append(labels, m[1]+m[2])
	}
	for _, name := range labels {
		if l, ok := r.labels[name]; ok {
			formulas = append(formulas, l.formula)
		}
	}
	return formulas
}

// Labelled returns the last side of the formula with this label or tag, typed, with the definitions that it uses.
func (n *Note) Labelled(label string) (claim.Problem, *expr.Expr, error) {
	l, ok := n.labels[label]
	switch {
	case !ok:
		return claim.Problem{}, nil, fmt.Errorf("no formula has the label %q", label)
	case l.Err != nil:
		return claim.Problem{}, nil, fmt.Errorf("the formula %q cannot be read: %w", label, l.Err)
	}
	p := l.view.Gather(claim.Problem{Left: l.Expr(), Right: l.Expr()}, fact.Choice{Define: l.view.Latest("")}).Problem
	p, clash := n.Usage.Infer(p, l.Span, shape.General)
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
	p := n.end.Gather(claim.Problem{Left: all, Right: all}, fact.Choice{Define: n.end.Latest(""), Assumed: true}).Problem
	p.Left, p.Right = expr.Int(0), expr.Int(0)
	return p
}
