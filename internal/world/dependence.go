package world

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// withDependence serves a chain rule among quantities that have no definition: each is some function of those in which the right side differentiates it.
func (s poser) withDependence(q question, full World) []World {
	if !full.Left.Has(expr.Deriv) || !full.Right.Has(expr.Deriv) {
		return nil
	}
	worlds := s.dependent(s.set(q, undefined, false))
	if len(full.Definitions) > 0 {
		worlds = append(worlds, s.dependent(full)...)
	}
	return worlds
}

func (s poser) dependent(full World) []World {
	var names []string
	variables := map[string][]*expr.Expr{}
	full.Right.Walk(func(e *expr.Expr) bool {
		if e.Op != expr.Deriv || e.Args[0].Op != expr.Sym || e.Var.Op != expr.Sym || full.Defines(e.Args[0].Name) {
			return true
		}
		name := e.Args[0].Name
		if variables[name] == nil {
			names = append(names, name)
		}
		if !slices.ContainsFunc(variables[name], func(v *expr.Expr) bool { return v.Name == e.Var.Name }) {
			variables[name] = append(variables[name], e.Var)
		}
		return true
	})
	if len(names) == 0 {
		return nil
	}
	w := full
	for len(names) > 0 {
		// A quantity is defined after those that it depends on.
		i := slices.IndexFunc(names, func(name string) bool {
			return !slices.ContainsFunc(variables[name], func(v *expr.Expr) bool {
				return slices.ContainsFunc(names, func(later string) bool { return slices.Contains(full.Reached(v), later) })
			})
		})
		if i < 0 {
			return nil
		}
		function := symbol.Of(names[i])
		function.Primes += 3
		body := &expr.Expr{Op: expr.Call, Name: function.Key(), Args: variables[names[i]]}
		w.Definitions = append(slices.Clip(w.Definitions), claim.Definition{Head: expr.Name(names[i]), Body: body})
		names = slices.Delete(names, i, i+1)
	}
	return s.inLayouts(w.aside().Supposing(Guessed, "each quantity depends on those in which it is differentiated, and on no others"))
}

// inversions checks a formula for F⁻¹(y) by putting it into F.
func (s poser) inversions() []question {
	left := s.Left.Expr()
	name := symbol.Of(left.Name)
	if left.Op != expr.Call || len(left.Args) != 1 || name.Sup != "-1" || s.Previous != nil {
		return nil
	}
	name.Sup = ""
	values := s.View.Definitions(name.Key())
	if len(values) == 0 || values[0].Defines.Head.Op != expr.Call || len(values[0].Defines.Head.Args) != 1 {
		return nil
	}
	q := ask(values[0].Defines.Head.With(s.Right.Expr()), left.Args[0], claim.Equal)
	q.Complete = false
	return []question{q}
}
