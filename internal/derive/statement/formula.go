package statement

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

// A formula is one statement. Its subject is its first side, or nil if that cannot be read.
type formula struct {
	*tex.Statement
	subject *expr.Expr
	// used is set once the words around it have made it part of a law.
	used bool
}

func (f *formula) isAlone() bool { return len(f.Signs) == 0 && f.subject != nil }

var signs = map[tex.SignKind]string{tex.Less: "<", tex.LessEq: `\le`, tex.Greater: ">", tex.GreaterEq: `\ge`}

// state takes in one formula.
func (r *reader) state(s sentence, i int) {
	f := s.formulas[i]
	if r.ranged(*f.Statement) != nil {
		return
	}
	if f.Sides[0] == nil || f.subject != nil && len(f.Signs) > 0 && r.isWorking(f) {
		r.noteWorking(f.Span)
		r.worked = r.isComplete()
		return
	}
	if len(f.Signs) > 0 && f.Signs[0].Kind == tex.In && f.subject != nil && f.Sides[1] != nil {
		r.stateMembership(f)
		return
	}
	var sides []*expr.Expr
	for _, n := range f.Sides[:min(len(f.Sides), 3)] {
		e, reason := r.tryLower(n)
		if e == nil && len(sides) < 2 {
			r.refuse(f.Span, "%s", reason)
		} else if e != nil {
			sides = append(sides, e)
		}
	}
	if slices.ContainsFunc(sides, func(e *expr.Expr) bool { return e.Size() > maxNodes }) {
		r.refuse(f.Span, "it has more than %d symbols and operations", maxNodes)
	}
	left := sides[0]
	if len(f.Signs) == 0 {
		if (left.Op == expr.Expect || left.Op == expr.Variance) && len(expr.Names(left.Args[0])) == 1 {
			// The moments stand in the answer for the density.
			left = &expr.Expr{Op: expr.Prob, Args: []*expr.Expr{expr.New(expr.Tuple, left.Args[0]), left.Args[1]}}
		}
		if left.Op == expr.Prob && (says(s.upTo(i), asking) != "" || says(s.text(), "?") != "") {
			r.askFor(left, f.Span)
		} else if left.Op != expr.Prob && !r.isMethodFormula(left) {
			r.mentions = append(r.mentions, relation{left: left, at: f.Span})
		}
		return
	}
	switch kind := f.Signs[0].Kind; {
	case kind == tex.Distributed:
		r.stateDrawn(left, sides[1], f.Span)
	case kind == tex.Equals && left.Op == expr.Given && len(sides) == 3 && f.Signs[1].Kind == tex.Distributed:
		// The first sign of x | z = 0 ∼ … belongs to the condition.
		given := slices.Clone(conditionsIn(left))
		given[len(given)-1] = &expr.Expr{Op: expr.Event, Name: "=", Args: []*expr.Expr{given[len(given)-1], sides[1]}}
		r.stateDrawn(left.With(left.Args[0], expr.New(expr.Tuple, given...)), sides[2], f.Span)
	case left.Op == expr.Prob && (kind <= tex.Equivalent || kind == tex.Proportional):
		r.stateDensity(left, sides[1], kind == tex.Proportional, f.Span)
		if len(f.Signs) > 1 {
			r.noteWorking(f.Span)
		}
	case kind <= tex.Equivalent:
		r.stateEquation(sides, f)
	case kind == tex.Independent:
		r.independent = append(r.independent, relation{left, sides[1], `\perp`, f.Span})
	case kind == tex.Succeeds && sides[1].IsZero():
		r.declare(left, expr.Symbol{Kind: expr.Matrix, Traits: expr.Definite}, f.Span)
	case signs[kind] != "" && len(sides) == len(f.Sides):
		for j, sign := range f.Signs {
			if signs[sign.Kind] == "" {
				r.refuse(f.Span, "it mixes inequalities with other signs")
			}
			r.stateBound(sides[j], signs[sign.Kind], sides[j+1], f.Span)
		}
	default:
		r.refuse(f.Span, "it is no distribution, definition, declaration or bound")
	}
}

// isMethodFormula reports whether e is a factorised approximation such as q(μ) q(τ).
func (r *reader) isMethodFormula(e *expr.Expr) bool {
	return e.Op == expr.Mul && !slices.ContainsFunc(e.Args, func(a *expr.Expr) bool { return a.Op != expr.Prob })
}

// isWorking reports whether a formula follows from the model: a log density, a rule of probability, or the posterior itself.
func (r *reader) isWorking(f *formula) bool {
	left := f.subject
	if left.Op != expr.Prob {
		return left.Any(func(e *expr.Expr) bool { return e.Op == expr.Prob })
	}
	if right, _ := r.tryLower(f.Sides[1]); right != nil && right.Has(expr.Prob) {
		// p(y | w) = ∏ p(yₙ | w) = ∏ N(…) states a law after all.
		last, _ := r.tryLower(f.Sides[len(f.Sides)-1])
		if last == nil || last.Has(expr.Prob) || r.isPosterior(left) {
			return true
		}
		f.Statement = &tex.Statement{Span: f.Span, Sides: []*tex.Node{f.Sides[0], f.Sides[len(f.Sides)-1]},
			Signs: []tex.Sign{slices.MaxFunc(f.Signs, func(a, b tex.Sign) int { return int(a.Kind - b.Kind) })}}
	}
	return r.isPosterior(left)
}

// isPosterior reports whether a density is of a variable that has a law already, given something that the law is not.
func (r *reader) isPosterior(p *expr.Expr) bool {
	of := r.expanded(p.Args[0].Args)
	if len(of) == 0 {
		return false
	}
	prior := r.lawOf(of[0].Name)
	return prior != nil && r.uses(of[0].Name) > 0 && slices.ContainsFunc(p.Args[1].Args, func(g *expr.Expr) bool {
		return !slices.ContainsFunc(prior.given, func(e *expr.Expr) bool { return expr.Equal(e, g) }) && !prior.Mentions(g.Name)
	})
}

func (r *reader) stateMembership(f *formula) {
	if set := f.Sides[1].Args; len(set) == 1 && set[0].Kind == tex.Fence && set[0].Text == `\{` || len(set) > 0 && strings.HasPrefix(set[0].String(), `\Delta`) {
		// A set of labels, or the simplex, only repeats the support that a law gives.
		values := expr.Name(f.Sides[1].String())
		if inner := strings.Trim(values.Name, `\{}`); inner == "0,1" {
			values = expr.Int(1)
		} else if l := r.lists[strings.TrimSuffix(strings.TrimPrefix(values.Name, `\{`), `\}`)]; l.last != nil {
			values = r.lower(l.last)
		}
		r.failures = r.failures || strings.HasPrefix(f.Sides[1].String(), `\{0,1,`)
		r.bounds = append(r.bounds, relation{f.subject, values, `\in`, f.Span})
		return
	}
	space := r.lower(f.Sides[1])
	if symbol, ok := cue.SymbolIn(space); ok {
		r.declare(f.subject, symbol, f.Span)
		return
	}
	if space.Op != expr.Interval {
		r.refuse(f.Span, "the set is none that mathvet knows")
	}
	r.stateBound(space.Args[0], "<", f.subject, f.Span)
	r.stateBound(f.subject, "<", space.Args[1], f.Span)
}

// stateBound records an inequality with its lesser side first, once for each name of a list.
func (r *reader) stateBound(left *expr.Expr, sign string, right *expr.Expr, at source.Span) {
	if flipped, ok := map[string]string{">": "<", `\ge`: `\le`}[sign]; ok {
		left, sign, right = right, flipped, left
	}
	if left.Has(expr.Infinity) || right.Has(expr.Infinity) {
		return
	}
	for _, l := range r.expanded(model.Parts(left)) {
		for _, g := range r.expanded(model.Parts(right)) {
			r.bounds = append(r.bounds, relation{l, g, sign, at})
		}
	}
}

func (r *reader) stateEquation(sides []*expr.Expr, f *formula) {
	left, right := sides[0], sides[1]
	if f.Signs[0].Kind == tex.DefinedAs {
		left, right = right, left
	}
	if len(sides) > 2 && right.Named() && sides[2].IsConstant() {
		// In a = b = 1 both are given the value.
		r.definitions, right = append(r.definitions, relation{right, sides[2], "=", f.Span}), sides[2]
	} else if len(f.Sides) > 2 {
		r.noteWorking(f.Span)
	}
	bare := right
	for bare.Op == expr.Transpose || bare.Op == expr.Set && len(bare.Args) == 1 {
		bare = bare.Args[0]
	}
	if _, isList := r.listOf(bare); isList && left.Op == expr.Sym {
		r.aliases[left.Name] = []*expr.Expr{bare}
	} else if (bare.Op == expr.Set || bare.Op == expr.Tuple) && left.Op == expr.Sym && !bare.IsConstant() {
		r.aliases[left.Name] = bare.Args
	} else if !expr.Equal(left, right) {
		r.definitions = append(r.definitions, relation{left, right, "=", f.Span})
	}
}
