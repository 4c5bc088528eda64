package world

import (
	"fmt"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// withStacking reads xᵢ as a row or a column of X, and aᵢⱼ as an entry of A, where a claim has both and nothing else ties them.
func (s poser) withStacking(_ question, full World) []World {
	var worlds []World
	for _, byRows := range []bool{true, false} {
		r := full
		r.Definitions = slices.Clone(full.Definitions)
		for _, name := range full.Free() {
			if d, ok := stacked(full.Problem, name, byRows); ok {
				r.Definitions = append(r.Definitions, d)
			}
		}
		if len(r.Definitions) == len(full.Definitions) {
			return nil
		}
		r.Complete, r.Central = false, r.Central && byRows
		parts := map[bool]string{true: "rows", false: "columns"}[byRows]
		worlds = append(worlds, r.Supposing(Likely, "a matrix is made of the "+parts+" that share its letter"))
	}
	return worlds
}

// stacked returns the definition of the family name as parts of the matrix with its letter, if p has both.
func stacked(p claim.Problem, name string, byRows bool) (claim.Definition, bool) {
	capital := symbol.Of(name).Capital().Key()
	var member, matrix *expr.Expr
	for _, part := range p.Parts() {
		part.Walk(func(e *expr.Expr) bool {
			if e.Op == expr.Member && e.Name == name {
				member = e
			} else if e.Op == expr.Sym && e.Name == capital {
				matrix = e
			}
			return true
		})
	}
	if member == nil || matrix == nil || capital == name || len(member.Args) > 2 || slices.Contains(p.Counts(), capital) {
		return claim.Definition{}, false
	}
	i, j := expr.Name(`\iota'`), expr.Name(`\kappa'`)
	switch {
	case len(member.Args) == 2:
		return claim.Definition{Head: member.With(i, j), Body: expr.New(expr.Entry, matrix, i, j)}, true
	case byRows:
		return claim.Definition{Head: member.With(i), Body: expr.New(expr.Transpose, expr.New(expr.Entry, matrix, i, expr.Absent()))}, true
	}
	return claim.Definition{Head: member.With(i), Body: expr.New(expr.Entry, matrix, expr.Absent(), i)}, true
}

// withWholeVectors reads μ as the column of the μᵢ, where a claim has both, with the rows of a matrix stacked as well.
func (s poser) withWholeVectors(q question, full World) []World {
	if !definesMembers(full) {
		return nil
	}
	w, index := full, expr.Name(`\iota'`)
	var names []string
	for _, name := range expr.Free(full.Parts()...) {
		var member *expr.Expr
		for _, part := range full.Exprs() {
			part.Walk(func(e *expr.Expr) bool {
				if e.Op == expr.Member && e.Name == name && len(e.Args) == 1 && !e.Bold {
					member = e
				}
				return true
			})
		}
		isWhole := func(e *expr.Expr) bool { return e.Op == expr.Sym && e.Name == name }
		if member == nil || !full.Any(isWhole) || slices.ContainsFunc(full.Definitions, func(d claim.Definition) bool { return isWhole(d.Head) }) {
			continue
		}
		// Shape inference takes the entries of a vector that is declared, or is a variable.
		isVariable := full.Any(func(e *expr.Expr) bool { return e.Bound() == name })
		if !full.Defines(name) && (full.Symbols[name].Kind != expr.AnyKind || isVariable) {
			continue
		}
		column := expr.Bind(expr.Build, index, member.With(index), expr.Int(1), lengthOf(full.Problem, name))
		w.Problem = w.Map(func(e *expr.Expr) *expr.Expr { return e.Substitute(map[string]*expr.Expr{name: column}) })
		names = append(names, name)
	}
	if len(names) == 0 {
		return nil
	}
	w.Complete = false
	w = w.Supposing(Likely, "a vector is made of the entries that share its letter")
	return append(s.inLayouts(w), s.withStacking(q, w)...)
}

func definesMembers(w World) bool {
	return slices.ContainsFunc(w.Definitions, func(d claim.Definition) bool { return d.Head.Op == expr.Member })
}

// lengthOf returns the end of a sum from 1 over a family, or None.
func lengthOf(p claim.Problem, family string) *expr.Expr {
	length := expr.Absent()
	p.Any(func(e *expr.Expr) bool {
		if e.Op == expr.Sum && e.Args[1].IsInt(1) && e.Args[0].Any(func(m *expr.Expr) bool {
			return m.Op == expr.Member && m.Name == family && m.Args[0].Name == e.Var.Name
		}) {
			length = e.Args[2]
		}
		return length.Op != expr.None
	})
	return length
}

// withComponents reads β_r as an entry of the vector β, and x_{ir} as one of the vector xᵢ, where a derivative is taken in such an entry.
func (s poser) withComponents(q question, full World) []World {
	var indices []string
	q.Left.Walk(func(e *expr.Expr) bool {
		if e.Op == expr.Deriv && !e.Args[1].Bold {
			if _, index := componentOf(e.Args[1], nil); index != nil {
				indices = append(indices, index.Name)
			}
		}
		return true
	})
	vectors := map[string]*expr.Expr{}
	full.Any(func(e *expr.Expr) bool {
		if e.Named() && (e.Bold || full.Symbols[e.Name].Kind == expr.Vector) {
			vectors[fmt.Sprint(e.Name, len(e.Args))] = e
		}
		return false
	})
	if len(indices) == 0 || len(vectors) == 0 {
		return nil
	}
	var entries func(e *expr.Expr) *expr.Expr
	entries = func(e *expr.Expr) *expr.Expr {
		if whole, index := componentOf(e, indices); whole != nil && !e.Bold {
			if vector := vectors[fmt.Sprint(whole.Name, len(whole.Args))]; vector != nil {
				return &expr.Expr{Op: expr.Entry, Args: []*expr.Expr{vector.With(whole.Args...), index}, Span: e.Span}
			}
		}
		if e.Op != expr.Deriv || !expr.Equal(e.Var, e.Args[1]) {
			return e.MapArgs(entries)
		}
		at := entries(e.Args[1])
		if at.Op != expr.Entry {
			return e
		}
		return &expr.Expr{Op: expr.Entry, Args: []*expr.Expr{expr.Bind(expr.Deriv, at.Args[0], entries(e.Args[0]), at.Args[0]), at.Args[1]}, Span: e.Span}
	}
	w := full
	if w.Left, w.Right, w.Complete = entries(full.Left), entries(full.Right), false; w.Right == full.Right {
		return nil
	}
	return []World{w.Supposing(Likely, "a letter with one more index is an entry of the vector with that letter")}
}

// componentOf takes the last one-letter subscript off a name, if that is among indices or those are nil.
func componentOf(e *expr.Expr, indices []string) (whole, index *expr.Expr) {
	name := symbol.Of(e.Name)
	switch {
	case !e.Named():
	case len(name.Sub) == 1 && name.Sub >= "a" && name.Sub <= "z":
		index, name.Sub = expr.Name(name.Sub), ""
		whole = &expr.Expr{Name: name.Key(), Args: e.Args}
	case len(e.Args) > 0 && e.Args[len(e.Args)-1].Op == expr.Sym:
		whole, index = &expr.Expr{Name: e.Name, Args: e.Args[:len(e.Args)-1]}, e.Args[len(e.Args)-1]
	}
	if index == nil || indices != nil && !slices.Contains(indices, index.Name) {
		return nil, nil
	}
	return whole, index
}
