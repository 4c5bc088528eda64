package model

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// Renamed returns a symbol with its name changed, in the same typeface.
func Renamed(e *expr.Expr, change func(*symbol.Name)) *expr.Expr {
	apply := func(key string) string {
		if key == "" {
			return ""
		}
		name := symbol.Of(key)
		change(&name)
		return name.Key()
	}
	return &expr.Expr{Op: expr.Sym, Name: apply(e.Name), Spelling: apply(e.Spelling), Bold: e.Bold}
}

// Subscripted replaces the subscript of a name.
func Subscripted(e *expr.Expr, script string) *expr.Expr {
	return Renamed(e, func(n *symbol.Name) { n.Sub = script })
}

// Extended adds to the subscript of a name: h becomes h_*, and σ_x becomes σ_{x,*}.
func Extended(e *expr.Expr, script string) *expr.Expr {
	return Renamed(e, func(n *symbol.Name) { n.Sub = strings.TrimPrefix(n.Sub+","+script, ",") })
}

// Accented puts a hat or a bar on a name.
func Accented(e *expr.Expr, accent string) *expr.Expr {
	return Renamed(e, func(n *symbol.Name) {
		if n.Accent != "" {
			n.Base = symbol.Name{Accent: n.Accent, Base: n.Base}.Key()
		}
		n.Accent = accent
	})
}

// Flattened returns a member as a symbol of its own, with its indices in its name.
func Flattened(e *expr.Expr) *expr.Expr {
	var indices []string
	for _, a := range e.Args {
		indices = append(indices, strings.NewReplacer(" + ", "+", " - ", "-").Replace(expr.TeX(a)))
	}
	if e.Raised {
		return Renamed(e, func(n *symbol.Name) { n.Sup = "(" + strings.Join(indices, ",") + ")" })
	}
	return Extended(e, strings.Join(indices, ","))
}

// Letter returns a new name, in bold if like is.
func Letter(name string, like *expr.Expr) *expr.Expr {
	e := expr.Name(name)
	if like.Bold {
		e.Bold, e.Spelling = true, `\mathbf{`+name+"}"
		if strings.HasPrefix(name, `\`) {
			e.Spelling = `\boldsymbol{` + name + "}"
		}
	}
	return e
}

// IsFree reports whether a name is neither taken nor would be read as a member of a family.
func (m *Model) IsFree(name string) bool {
	_, taken := m.Symbols[name]
	_, grouped := m.Symbols[symbol.Grouped(name)]
	n := symbol.Of(name)
	script := n.Sub
	n.Sub = ""
	isFamily := func(e *expr.Expr) bool { return e.Op == expr.Member && symbol.Ungrouped(e.Name) == n.Key() }
	return !taken && !grouped && !(m.Symbols[script].Traits.Has(expr.Integer) && m.All().Any(isFamily))
}

// Declare returns a new symbol of this shape, under the first of the names that is free.
func (m *Model) Declare(shape expr.Shape, r Range, candidates ...*expr.Expr) *expr.Expr {
	for n := 1; ; n++ {
		if i := slices.IndexFunc(candidates, func(c *expr.Expr) bool { return m.IsFree(c.Name) }); i >= 0 {
			m.Symbols[candidates[i].Name] = expr.Symbol{Shape: shape}
			m.Confine(candidates[i].Name, r)
			return candidates[i]
		}
		candidates = append(candidates, Subscripted(candidates[0], strconv.Itoa(n)))
	}
}
