package lower

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/tex"
)

// signs gives the family of each letter or word that names one only as it is written here.
var signs = map[string]string{
	`N`: "normal", `\mathcal{N}`: "normal", `\mathcal{U}`: "uniform", `\mathcal{W}`: "wishart", `\mathrm{Exp}`: "exponential",
	`\mathrm{St}`: "student", `\mathcal{T}`: "student",
}

// distribution reads N(m, S) and N(x | m, S), or returns nil.
func (l *lowerer) distribution(n *tex.Node, items []*tex.Node) *expr.Expr {
	base := n.Base()
	spelling, signed := signs[base.String()]
	if !signed && (base.Kind == tex.Word || base.Kind == tex.Prose) {
		spelling = base.Text
	}
	if spelling == "wishart" && n.Sup.String() == "-1" {
		spelling = "invwishart"
	}
	if slices.Contains([]string{"WN", "wn", "iid", "IID"}, spelling) && len(cells(items)) == 2 {
		moments := l.tuple(items)
		moments.Name = expr.WhiteNoise
		return moments
	}
	family, ok := lexicon.FamilyOf(spelling)
	of, params := splitAt(items, "|", ";")
	if params == nil {
		of, params = nil, items
	}
	if !ok || len(cells(params)) != len(family.Params) || of != nil && (len(cells(of)) == 2) != (family.Support == lexicon.Pair) {
		return nil
	}
	e := &expr.Expr{Op: expr.Distribution, Name: family.Name, Args: l.tuple(params).Args, Span: n.Span.Join(tex.RowOf(items).Span)}
	if family.Name == "student" && (signed && !mentions(cells(params)[0], `\nu`) || mentions(cells(params)[2], `\nu`) && !mentions(cells(params)[0], `\nu`)) {
		// St(μ, σ², ν) has its degrees of freedom last.
		e.Args = slices.Concat(e.Args[2:], e.Args[:2])
	}
	if n.Sub != nil && isBold(n.Sub) && of == nil {
		of = n.Sub.Args
	}
	return l.atPoint(of, e)
}

// atPoint returns the density of d at what of holds, or d if that is nothing.
func (l *lowerer) atPoint(of []*tex.Node, d *expr.Expr) *expr.Expr {
	switch len(cells(of)) {
	case 0:
		return d
	case 1:
		return expr.New(expr.Density, l.value(of), d)
	}
	return expr.New(expr.Density, l.tuple(of), d)
}

// byFreedom reads χ²_k, χ²(k) and t_ν(μ, σ²) where they make a whole right side, or returns nil.
func (l *lowerer) byFreedom(n *tex.Node, c *cursor) *expr.Expr {
	if l.Left || l.wholeSide.Args[0] != n || len(l.wholeSide.Args) > 2 || len(c.items) == 1 && !isRound(c.peek()) {
		return nil
	}
	var of, params []*tex.Node
	if len(c.items) == 1 {
		if of, params = splitAt(c.peek().Args[0].Args, "|", ";"); params == nil {
			of, params = nil, of
		}
	}
	e := &expr.Expr{Op: expr.Distribution, Span: l.wholeSide.Span}
	switch letter, count := stemOf(n), len(cells(params)); {
	case len(cells(argsOf(n.Sub))) > 1:
		// With a level beside its degrees of freedom, it is a quantile.
		return nil
	case letter == `\chi` && n.Sup.String() == "2" && !l.defined[n.String()] && (n.Sub != nil && count == 0 || n.Sub == nil && count == 1):
		e.Name = "chisquared"
	case letter == "t" && n.Sub != nil && n.Sup == nil && count == 2 && !l.definedCall[letter]:
		e.Name = "student"
	default:
		return nil
	}
	e.Args = slices.Concat(l.tuple(argsOf(n.Sub)).Args, l.tuple(params).Args)
	c.take(len(c.items))
	return l.atPoint(of, e)
}
