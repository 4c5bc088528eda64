package derive

import (
	"maps"
	"regexp"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/shape"
)

var capital = regexp.MustCompile(`^\\?[A-Z]`)

// inferWidely types a model, taking a capital covariance for a matrix unless that clashes, and then likewise
// a capital coefficient of a vector. A checker may guess scalars, but a derivation for scalars is wrong for matrices.
func inferWidely(p claim.Problem, infer func(claim.Problem) (claim.Problem, *shape.Clash)) (claim.Problem, *shape.Clash) {
	typed, clash := infer(p)
	if clash != nil {
		return typed, clash
	}
	widen := func(e *expr.Expr) {
		symbol := p.Symbols[e.Name]
		if !e.Named() || !capital.MatchString(e.Name) || symbol.Kind != expr.AnyKind || !typed.Symbols[e.Name].Shape.IsScalar() {
			return
		}
		wide := p
		if e.Op == expr.Member {
			// Calling H a matrix would not speak of H_k, but the mark of boldface does.
			wide = p.Map(func(in *expr.Expr) *expr.Expr { return markedBold(in, e.Name) })
		} else {
			symbol.Kind, wide.Symbols = expr.Matrix, maps.Clone(p.Symbols)
			wide.Symbols[e.Name] = symbol
		}
		if t, clash := infer(wide); clash == nil && len(t.Model.Laws) == len(typed.Model.Laws) && !t.Symbols[e.Name].Shape.IsScalar() {
			p, typed = wide, t
		}
	}
	normals := slices.DeleteFunc(slices.Clone(p.Model.Laws), func(l claim.Law) bool { return !isNormal(l.Value) })
	for _, law := range normals {
		covariance := law.Value.Args[1]
		if covariance.Op == expr.Inverse {
			covariance = covariance.Args[0]
		}
		widen(covariance)
	}
	for _, law := range normals {
		law.Value.Args[0].Walk(func(e *expr.Expr) bool {
			if e.Op == expr.Mul && !symbols(typed.Symbols).isScalar(law.Of[0]) {
				for _, coefficient := range e.Args[:len(e.Args)-1] {
					widen(coefficient)
				}
			}
			return true
		})
	}
	return typed, nil
}

// markedBold has a name read as if it were bold. It is still printed as it was written.
func markedBold(e *expr.Expr, name string) *expr.Expr {
	return e.Rewrite(func(n *expr.Expr) *expr.Expr {
		if n.Name == name {
			n = n.With(n.Args...)
			n.Bold = true
		}
		return n
	})
}

// markDefinite takes the parts of a covariance to be covariances: P and Q in FPFᵀ + Q, and both factors of κΛ.
func (s symbols) markDefinite(e *expr.Expr) {
	switch e.Op {
	case expr.Sym, expr.Member:
		symbol := s[e.Name]
		symbol.Traits |= definite(symbol.Shape)
		s[e.Name] = symbol
	case expr.Add, expr.Inverse, expr.Div:
		for _, a := range e.Args {
			s.markDefinite(a)
		}
	case expr.Mul:
		for _, a := range e.Args {
			if s.isScalar(a) {
				s.markDefinite(a)
			}
		}
		if word := slices.DeleteFunc(slices.Clone(e.Args), s.isScalar); len(word)%2 == 1 {
			s.markDefinite(word[len(word)/2])
		}
	}
}
