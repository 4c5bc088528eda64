package prob

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// gaussian returns the normal distribution that p has if all that it rests on is normal and affine, or nil.
func (r *resolver) gaussian(p *expr.Expr) *expr.Expr {
	if len(p.Args[0].Args) != 1 || p.Has(expr.Event, expr.Dots, expr.Member) {
		return nil
	}
	of := p.Args[0].Args[0].Substitute(r.derived)
	var written, observed []*expr.Expr
	var fixed []string
	for _, g := range p.Args[1].Args {
		value := g.Substitute(r.derived)
		law := r.premise(p.Name, nameOf(g))
		switch random := len(r.random(p.Name, freeNames(value))) > 0; {
		case law != nil && len(r.random(p.Name, parentsOf(*law))) == 0, !random && r.isParameter(nameOf(g)):
			fixed = append(fixed, nameOf(g))
		case !random:
			return nil
		default:
			written, observed = append(written, g), append(observed, value)
		}
	}
	names := r.random(p.Name, r.ancestors(p.Name, freeNames(append(observed, of)...)))
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(fixed, name) })
	degree := func(e *expr.Expr) int {
		d, polynomial := e.Degree(func(n *expr.Expr) bool { return slices.Contains(names, plain(n.Name)) })
		if !polynomial {
			return notPolynomial
		}
		return d
	}
	for _, name := range names {
		law := r.premise(p.Name, name)
		if law == nil || law.Value.Op != expr.Distribution || law.Value.Name != "normal" || degree(law.Value.Args[0]) > 1 || degree(law.Value.Args[1]) > 0 {
			return nil
		}
	}
	if degree(of) != 1 || slices.ContainsFunc(observed, func(e *expr.Expr) bool { return degree(e) != 1 }) || !r.shapeOf(of).Cols.IsInt(1) {
		return nil
	}
	m := measure{resolver: r, density: p.Name, fixed: fixed, lawsOnly: true}
	mean, covariance := m.mean(of), m.covariance(of, of)
	if len(observed) > 0 {
		stack := func(parts []*expr.Expr) *expr.Expr { return &expr.Expr{Op: expr.Block, Cols: 1, Args: parts} }
		y := stack(observed)
		gain := expr.Times(m.covariance(of, y), inverse(m.covariance(y, y)))
		mean, covariance = expr.Plus(mean, expr.Times(gain, expr.Minus(stack(written), m.mean(y)))), expr.Minus(covariance, expr.Times(gain, m.covariance(y, of)))
	}
	return &expr.Expr{Op: expr.Distribution, Name: "normal", Args: []*expr.Expr{mean, covariance}}
}
