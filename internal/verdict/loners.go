package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// loners returns the symbols that stand just once in an equation, definitions written out.
// Such a symbol cannot cancel, so the equation cannot hold, and is not worth judging.
func loners(p claim.Problem, symbols map[string]expr.Symbol) []string {
	if p.Relation != claim.Equal || len(p.Model.Laws)+len(p.Model.Moments) > 0 {
		return nil
	}
	// One factor makes a product vanish, whatever the others are.
	if p.Right.IsZero() && (p.Left.Op == expr.Mul || p.Left.Op == expr.Div) {
		return nil
	}
	t := tally{definitions: p.Definitions, counts: map[string]int{}}
	t.add(p.Left, 1)
	t.add(p.Right, 1)
	for _, h := range p.Hypotheses {
		if h.Relation == claim.Equal {
			t.add(h.Left, 2)
			t.add(h.Right, 2)
		}
	}
	var names []string
	for name, count := range t.counts {
		if count == 1 && symbols[name].Traits&(expr.Integer|expr.Orthonormal) == 0 {
			names = append(names, name)
		}
	}
	return names
}

type tally struct {
	definitions []claim.Definition
	counts      map[string]int
}

// absorbing holds the operations in which a symbol can vanish without meeting itself.
var absorbing = []expr.Op{expr.Prob, expr.Expect, expr.Variance, expr.Covariance, expr.Entropy, expr.Divergence, expr.Block, expr.Entry, expr.Cases, expr.Density}

func (t *tally) add(e *expr.Expr, weight int) {
	if e.Var != nil && e.Op != expr.Sum && e.Op != expr.Product || slices.Contains(absorbing, e.Op) {
		weight = 2
	}
	if e.Var != nil {
		t.counts[e.Var.Name] += 2
	}
	if e.Named() {
		before := t.counts[e.Name]
		t.counts[e.Name] += weight
		if i := slices.IndexFunc(t.definitions, func(d claim.Definition) bool { return d.Head.Name == e.Name }); i >= 0 {
			// A defined name is no loner itself. Its body counts for its first two uses, which is all that matters.
			t.counts[e.Name] += 2
			if before < 6 {
				for _, param := range t.definitions[i].Head.Args {
					t.add(param, 2)
				}
				t.add(t.definitions[i].Body, weight)
			}
		}
	}
	for _, a := range e.Args {
		t.add(a, weight)
	}
}

// strangers counts the free symbols that only one side of p depends on. A constant may absorb those of the left side.
func strangers(p claim.Problem) (count int) {
	left, right := p.Reached(p.Left), p.Reached(p.Right)
	counts := p.Counts()
	tied := expr.Free(claim.Problem{Left: expr.Int(0), Right: expr.Int(0), Hypotheses: p.Hypotheses}.Exprs()...)
	for _, name := range slices.Concat(left, right) {
		defined := slices.ContainsFunc(p.Definitions, func(d claim.Definition) bool { return d.Head.Name == name || d.Head.Mentions(name) })
		absorbed := slices.Contains(left, name) && (len(p.Wrt) > 0 || p.Limit != nil || p.Left.HasChance() || p.Left.Has(expr.Deriv))
		if slices.Contains(left, name) != slices.Contains(right, name) && !defined && !absorbed && !slices.Contains(tied, name) && !slices.Contains(counts, name) {
			count++
		}
	}
	return count
}
