package prob

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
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
		d, polynomial := e.Degree(func(n *expr.Expr) bool { return slices.Contains(names, symbol.Ungrouped(n.Name)) })
		if !polynomial {
			return notPolynomial
		}
		return d
	}
	for _, name := range names {
		law := r.premise(p.Name, name)
		if law == nil || law.Of[0].Op != expr.Sym || law.Value.Op != expr.Distribution || law.Value.Name != "normal" || degree(law.Value.Args[0]) > 1 || degree(law.Value.Args[1]) > 0 {
			return nil
		}
	}
	if degree(of) != 1 || slices.ContainsFunc(observed, func(e *expr.Expr) bool { return degree(e) != 1 }) || !r.shapeOf(of).Cols.IsInt(1) {
		return nil
	}
	m := affine{r, p.Name, names}
	mean, covariance := m.mean(of), m.covariance(of, of)
	if len(observed) > 0 {
		stack := func(parts []*expr.Expr) *expr.Expr { return &expr.Expr{Op: expr.Block, Cols: 1, Args: parts} }
		y := stack(observed)
		gain := expr.Times(m.covariance(of, y), inverse(m.covariance(y, y)))
		mean, covariance = expr.Plus(mean, expr.Times(gain, expr.Minus(stack(written), m.mean(y)))), expr.Minus(covariance, expr.Times(gain, m.covariance(y, of)))
	}
	return &expr.Expr{Op: expr.Distribution, Name: "normal", Args: []*expr.Expr{mean, covariance}}
}

// An affine model is some normal variables, each with a mean that is affine in the others.
type affine struct {
	*resolver
	density string
	names   []string
}

// shaken returns e with each variable at its mean given its parents, and one of them moved from there by noise.
func (m affine) shaken(e *expr.Expr, moved string, noise *expr.Expr) *expr.Expr {
	values := map[string]*expr.Expr{}
	for _, name := range m.names {
		if !e.Mentions(name) {
			continue
		}
		if values[name] = m.shaken(m.value(m.premise(m.density, name).Value.Args[0]), moved, noise); name == moved {
			values[name] = expr.Plus(values[name], noise)
		}
	}
	return e.Substitute(values)
}

func (m affine) mean(e *expr.Expr) *expr.Expr { return m.shaken(e, "", nil) }

// covariance adds up what the noise of each variable contributes, since these are independent.
func (m affine) covariance(a, b *expr.Expr) *expr.Expr {
	terms := []*expr.Expr{{Op: expr.Zeros, Shape: expr.Shape{Rows: m.shapeOf(a).Rows, Cols: m.shapeOf(b).Rows}}}
	for _, name := range m.names {
		shape := m.shapeOf(expr.Name(name))
		noise := m.fresh(`\check{`+name+"}", shape, 0)
		left, right := m.shaken(a, name, noise), m.shaken(b, name, noise)
		if left.Mentions(noise.Name) && right.Mentions(noise.Name) {
			// The noise has mean zero, so only one side needs its own mean taken off.
			product, variance := expr.Times(expr.Minus(left, m.mean(a)), transpose(right)), m.value(m.premise(m.density, name).Value.Args[1])
			terms = append(terms, expr.Bind(expr.Average, noise, product, &expr.Expr{Op: expr.Zeros, Shape: shape}, variance, expr.Int(2)))
		}
	}
	return expr.Plus(terms...)
}
