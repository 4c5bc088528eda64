package statement

import (
	"maps"
	"slices"

	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// longestInlined is the size up to which a definition of known symbols is written out, and not kept as a name.
const longestInlined = 12

// applyDefinitions turns each equation into a law, writes it into the laws, or keeps it as a value or an aside.
func (r *reader) applyDefinitions() {
	r.checkNoises()
	for len(r.definitions) > 0 {
		// What is no more than a name for a formula goes first, so that its noise is seen where it is used.
		i := max(0, slices.IndexFunc(r.definitions, func(d relation) bool { return r.noiseOf(d) == nil && r.uses(baseOf(d.left).Name) > 0 }))
		d := r.definitions[i]
		noise := r.noiseOf(d)
		r.definitions = slices.Delete(r.definitions, i, i+1)
		r.define(d, noise)
	}
	r.mergeRepeats()
}

// baseOf returns σ for σ², and otherwise e.
func baseOf(e *expr.Expr) *expr.Expr {
	if e.Op == expr.Pow && e.Args[1].IsInt(2) {
		return e.Args[0]
	}
	return e
}

func (r *reader) isRandom(e *expr.Expr) bool {
	return slices.ContainsFunc(expr.Free(e), func(name string) bool { return r.lawOf(name) != nil || r.isDefined(name) && r.dependsOnALaw(name, 0) })
}

func (r *reader) dependsOnALaw(name string, depth int) bool {
	return r.lawOf(name) != nil || depth < len(r.definitions) && slices.ContainsFunc(r.definitions, func(d relation) bool {
		return d.left.Name == name && slices.ContainsFunc(expr.Free(d.right), func(other string) bool { return r.dependsOnALaw(other, depth+1) })
	})
}

func (r *reader) define(d relation, noise *law) {
	head := baseOf(d.left)
	if inverse, ok := inverseLinks[d.left.Func]; ok && d.left.Op == expr.Apply && d.left.Args[0].Named() {
		d.left, d.right = d.left.Args[0], expr.Fn(inverse, d.right)
		head = d.left
	}
	isData := r.lawOf(head.Name) != nil || r.lawOf(model.Renamed(head, func(n *symbol.Name) { n.Sub, n.Accent = "", "" }).Name) != nil && !r.all().Mentions(head.Name)
	switch {
	case noise != nil:
		r.fold(d, noise)
	case d.left.Op == expr.Sum && d.right.IsConstant() && d.left.Args[0].Op == expr.Member && r.isRandom(d.left.Args[0]) && r.uses(d.left.Args[0].Name) == 0:
		r.Values = append(r.Values, model.Relation(d.left, "=", d.right))
	case d.left.Op == expr.Sum && d.right.IsInt(1):
		r.bounds = append(r.bounds, relation{d.left.Args[0], expr.Name(`\Delta`), `\in`, d.at})
	case !head.Named():
		r.refuse(d.at, "its left side is no symbol")
	case d.right.IsConstant() && (isData || r.isCount(head.Name)):
		r.Values = append(r.Values, model.Relation(d.left, "=", d.right))
	case r.lawOf(head.Name) != nil && reciprocalOf(d.right) != nil && len(expr.Names(reciprocalOf(d.right))) == 1 && !r.isRandom(d.right):
		// τ = 1/σ² with a prior on τ defines σ².
		r.substitute(relation{left: reciprocalOf(d.right), right: expr.New(expr.Inverse, d.left), at: d.at})
	case r.lawOf(head.Name) != nil && (d.right.Op == expr.Block || d.right.Op == expr.Transpose && d.right.Args[0].Op == expr.Block):
		r.substitute(d)
	case r.lawOf(head.Name) != nil && isValueOf(d.right, d.left) && !r.all().Mentions(d.right.Name):
		r.substitute(d)
	case r.lawOf(head.Name) != nil:
		r.refuse(d.at, "%s has a distribution as well", show(d.left))
	case r.uses(head.Name) == 0 && r.isWanted(head.Name) && d.left.Op == expr.Sym && r.isRandom(d.right):
		r.add(law{Factor: model.Factor{Of: d.left, Law: model.Normal.Law(d.right, expr.Int(0)), Exact: true}, at: d.at})
	case r.uses(head.Name) == 0 && (r.isAsked(head.Name) || r.isRandom(d.right) && !r.isStatistic(d.right)):
		r.refuse(d.at, "%s has no Gaussian noise of its own, and so no density", show(d.left))
	case r.uses(head.Name) == 0, !r.isRandom(d.right) && !d.right.Has(expr.Block) && (d.right.Size() > longestInlined || d.right.Has(expr.Sum, expr.Product, expr.Build)):
		r.Asides = append(r.Asides, model.Relation(d.left, "=", d.right))
	default:
		r.substitute(d)
	}
}

// isValueOf reports whether value is the small letter of a variable, as in X = x.
func isValueOf(value, variable *expr.Expr) bool {
	return value.Named() && value.Op == variable.Op && value.Name != variable.Name && symbol.Of(value.Name).Capital().Key() == variable.Name
}

var inverseLinks = map[expr.Func]expr.Func{expr.Log: expr.Exp, "logit": expr.Sigmoid}

// isStatistic reports whether e is made of variables on which nothing depends.
func (r *reader) isStatistic(e *expr.Expr) bool {
	return e.Has(expr.Sum) && !slices.ContainsFunc(expr.Free(e), func(name string) bool { return r.lawOf(name) != nil && r.uses(name) > 0 })
}

func (r *reader) isCount(name string) bool {
	return slices.ContainsFunc(r.plates, func(p hand.Plate) bool { return p.Last.Mentions(name) }) ||
		slices.ContainsFunc(slices.Collect(maps.Values(r.stated)), func(s expr.Symbol) bool {
			return s.Shape.Rows != nil && s.Shape.Rows.Mentions(name) || s.Shape.Cols != nil && s.Shape.Cols.Mentions(name)
		})
}

// substitute writes a definition into everything that has been read.
func (r *reader) substitute(d relation) {
	head := baseOf(d.left)
	if d.right.Mentions(head.Name) {
		r.refuse(d.at, "it defines %s by itself, with no noise", show(head))
	}
	if r.isDefined(head.Name) {
		r.refuse(d.at, "%s is defined twice", show(head))
	}
	value := func(use *expr.Expr) *expr.Expr {
		values := map[string]*expr.Expr{}
		for i, param := range head.Args {
			if param.Op == expr.Sym && i < len(use.Args) {
				values[param.Name] = use.Args[i]
			}
		}
		return d.right.Substitute(values)
	}
	r.each(func(e *expr.Expr) *expr.Expr {
		e = e.Rewrite(func(n *expr.Expr) *expr.Expr {
			switch {
			case n.Op == head.Op && n.Name == head.Name && head != d.left:
				return expr.Fn(expr.Sqrt, value(n))
			case n.Op == head.Op && n.Name == head.Name:
				return value(n)
			case n.Op == expr.Pow && n.Args[0].Is(expr.Sqrt) && n.Args[1].IsInt(2):
				return n.Args[0].Args[0]
			}
			return n
		})
		if e.Size() > 4*maxNodes {
			r.refuse(d.at, "written out, the definitions make a formula too long")
		}
		return e
	})
}

// isNoiseLetter reports whether e is named as noise is.
func isNoiseLetter(e *expr.Expr) bool {
	return slices.Contains([]string{`\epsilon`, `\varepsilon`, `\eta`, `\xi`, `\zeta`, `\nu`, "e"}, symbol.Of(e.Name).Letter())
}

// noiseOf returns the law of a Gaussian variable that only this equation uses, and that can be folded into it, or nil.
func (r *reader) noiseOf(d relation) (best *law) {
	if !d.left.Named() || d.left.Op == expr.Call || r.lawOf(d.left.Name) != nil && !r.isRestated(d) {
		return nil
	}
	rank := 0
	for _, name := range expr.Free(d.right) {
		l := r.lawOf(name)
		if l == nil || !l.Is(model.Normal) || l.Of.Name != name || r.uses(name) != 1 || r.isAsked(name) || len(r.platesOf(l.Of)) != len(r.platesOf(d.left)) {
			continue
		}
		if gain, _ := gainOf(d.right, name); gain == nil {
			continue
		}
		// A mean such as a + bx is no observation, and keeps its terms unless one is plainly noise.
		fit := 0
		switch centred := l.Law.Args[0].IsZero(); {
		case isNoiseLetter(l.Of):
			fit = 3
		case centred && (r.uses(d.left.Name) == 0 && !r.isWanted(d.left.Name) || symbol.Of(name).Sub != "" && len(r.laws) > 1 && symbol.Of(d.left.Name).Sub != "" || d.left.Op == expr.Member):
			fit = 2
		case r.isAsked(d.left.Name) && (!r.isWanted(d.left.Name) || r.uses(d.left.Name) > 0):
			fit = 1
		}
		if fit > 0 && fit >= rank {
			best, rank = l, fit
		}
	}
	return best
}

// isRestated reports whether an equation may say again what a law says.
func (r *reader) isRestated(d relation) bool { return d.right.Op == expr.Add && r.isRandom(d.right) }

// gainOf writes e as gain·name + rest. The gain is nil if e has no such form.
func gainOf(e *expr.Expr, name string) (gain, rest *expr.Expr) {
	var others []*expr.Expr
	for _, t := range hand.Terms(e) {
		if !t.Mentions(name) {
			others = append(others, t)
			continue
		}
		sign, below := expr.Int(1), expr.Int(1)
		if t.Op == expr.Neg {
			sign, t = expr.New(expr.Neg, sign), t.Args[0]
		}
		if t.Op == expr.Div {
			t, below = t.Args[0], t.Args[1]
		}
		factors := []*expr.Expr{t}
		if t.Op == expr.Mul {
			factors = t.Args
		}
		last := len(factors) - 1
		front := slices.Concat([]*expr.Expr{sign, expr.New(expr.Div, expr.Int(1), below)}, factors[:last])
		if gain != nil || factors[last].Name != name || expr.Times(front...).Mentions(name) {
			return nil, nil
		}
		gain = expr.Times(front...)
	}
	return gain, expr.Plus(others...)
}

// fold turns y = g + Gε and ε ∼ N(m, R) into y ∼ N(g + Gm, G R Gᵀ).
func (r *reader) fold(d relation, noise *law) {
	gain, rest := gainOf(d.right, noise.Of.Name)
	if centre := noise.Law.Args[0]; !centre.IsZero() {
		rest = expr.Plus(rest, expr.Times(gain, centre))
	}
	back := slices.Clone(gain.Args)
	slices.Reverse(back)
	for i, g := range back {
		if g.Any(isMatrixLike) || g.Op == expr.Transpose {
			back[i] = expr.New(expr.Transpose, g)
		}
	}
	covariance := expr.Times(slices.Concat(gain.Args, noise.Law.Args[1:], back)...)
	if len(gain.Args) == 2 && gain.Args[1].Args[1].IsInt(1) {
		covariance = noise.Law.Args[1]
		r.declare(d.left, r.stated[noise.Of.Name], r.said[noise.Of.Name])
	}
	noise.Of, noise.Law, noise.at = d.left, model.Normal.Law(rest, covariance), d.at
}

// checkNoises refuses two observations that have one noise between them.
func (r *reader) checkNoises() {
	for _, l := range r.laws {
		var sharing []relation
		for _, d := range r.definitions {
			if d.right.Mentions(l.Of.Name) && r.uses(d.left.Name) == 0 && r.noiseOf(d) == nil {
				sharing = append(sharing, d)
			}
		}
		if len(sharing) > 1 && isNoiseLetter(l.Of) {
			r.refuse(sharing[0].at.Join(sharing[1].at), "%s and %s share the noise %s and have none of their own, so they are not independent given the unknown "+
				"and have no joint density; a combination of them is free of noise. Give each its own noise, or keep one of them",
				show(sharing[0].left), show(sharing[1].left), show(l.Of))
		}
	}
}

// mergeRepeats keeps one of two laws that say the same, and refuses two that differ.
func (r *reader) mergeRepeats() {
	var kept []*law
	for _, l := range r.laws {
		i := slices.IndexFunc(kept, func(k *law) bool {
			return k.at != l.at && slices.ContainsFunc(model.Parts(l.Of), func(e *expr.Expr) bool {
				return slices.ContainsFunc(model.Parts(k.Of), func(o *expr.Expr) bool { return expr.Equal(o, e) })
			})
		})
		switch {
		case i < 0:
			kept = append(kept, l)
		case kept[i].Law != nil && l.Law == nil:
			r.noteWorking(l.at)
		case !expr.Equal(kept[i].Density(), l.Density()):
			r.refuse(l.at, "line %d has given %s another distribution", r.line(kept[i].at), show(l.Of))
		}
	}
	r.laws = kept
}
