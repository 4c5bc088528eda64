package judge

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// indexRanges keeps a free index within the range over which its family is summed.
func indexRanges(p claim.Problem) (bounds []claim.Hypothesis) {
	if !slices.ContainsFunc(p.Parts(), func(e *expr.Expr) bool { return e.Has(expr.Sum, expr.Min, expr.Max, expr.ArgMin, expr.ArgMax) }) {
		return nil
	}
	var ends map[string]*expr.Expr
	free := expr.Free(p.Left, p.Right)
	picks := func(index string) bool {
		return p.Any(func(e *expr.Expr) bool {
			return e.Op == expr.Deriv && e.Var.Op == expr.Member && e.Var.Args[0].Name == index
		})
	}
	p.Any(func(e *expr.Expr) bool {
		ranges := (e.Op == expr.Sum || e.IsOptimum() && len(e.Args) == 3) && (e.Args[1].IsInt(1) || e.Args[1].IsInt(0))
		if !ranges || expr.AffineOf(e.Args[2]) == nil {
			return false
		}
		if names := expr.Free(e.Args[2]); len(names) == 1 && slices.Contains(free, names[0]) && !picks(names[0]) {
			e.Args[0].Walk(func(m *expr.Expr) bool {
				if m.Op == expr.Member && len(m.Args) == 1 && m.Args[0].Name == e.Var.Name {
					if ends == nil {
						ends = map[string]*expr.Expr{}
					}
					if known := ends[m.Name]; known == nil || known.Op != expr.Sym {
						ends[m.Name] = e.Args[2]
					}
				}
				return true
			})
		}
		return false
	})
	if ends == nil {
		return nil
	}
	p.Any(func(m *expr.Expr) bool {
		if m.Op != expr.Member {
			return false
		}
		if end := ends[m.Name]; end != nil && m.Args[0].Op == expr.Sym && !end.Mentions(m.Args[0].Name) && slices.Contains(free, m.Args[0].Name) {
			bounds = append(bounds, claim.Hypothesis{Left: m.Args[0], Right: end, Relation: claim.LessEq})
			free = slices.DeleteFunc(free, func(name string) bool { return name == m.Args[0].Name })
		}
		return false
	})
	return bounds
}

// withInitialValues makes an equation of each definition such as x₀ = 0, if a recurrence goes on from there.
func withInitialValues(p claim.Problem) claim.Problem {
	for _, h := range p.Hypotheses {
		r, ok := h.Recurrence()
		if !ok {
			continue
		}
		p.Definitions = slices.DeleteFunc(slices.Clone(p.Definitions), func(d claim.Definition) bool {
			initial := d.Head.Op == expr.Member && d.Head.Name == r.Family && d.Head.Args[0].IsConstant()
			if initial {
				p.Hypotheses = append([]claim.Hypothesis{{Left: d.Head, Right: d.Body, Unknowns: []string{r.Family}}}, p.Hypotheses...)
			}
			return initial
		})
	}
	return p
}
