package world

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/tex"
)

// A proof combines the relations just before it, whose parts are often beyond the sampler: f(x*), a supremum, a mean.
// With a symbol for each such part, they can be met. What then follows from them follows whatever those parts are.

const (
	// argumentReach is how many steps back a relation may stand, and maxCombined how many are taken together.
	argumentReach = 40
	maxCombined   = 4
)

// A terms gives one symbol to each part that cannot be solved for.
type terms struct{ parts []*expr.Expr }

// abstracted returns e with those symbols. One that stands under a binder is a member of a family.
func (t *terms) abstracted(e *expr.Expr, bound ...*expr.Expr) *expr.Expr {
	if e.Op != expr.Call && !isHard(e) {
		if e.Bound() != "" {
			bound = append(slices.Clip(bound), e.Var)
		}
		return e.MapArgs(func(a *expr.Expr) *expr.Expr { return t.abstracted(a, bound...) })
	}
	i := slices.IndexFunc(t.parts, func(part *expr.Expr) bool { return expr.Equal(part, e) })
	if i < 0 {
		i, t.parts = len(t.parts), append(t.parts, e)
	}
	fresh := &expr.Expr{Op: expr.Sym, Name: fmt.Sprintf(`\mathrm{part%d}`, i+1), Bold: e.Bold, Span: e.Span}
	if fresh.Args = slices.DeleteFunc(slices.Clone(bound), func(v *expr.Expr) bool { return !e.Mentions(v.Name) }); len(fresh.Args) > 0 {
		fresh.Op = expr.Member
	}
	return fresh
}

// An antecedent is an earlier relation, abstracted, with its symbols.
type antecedent struct {
	*fact.Condition
	abstract claim.Hypothesis
	names    []string
}

// withAntecedents asks whether a step follows from the likeliest of the relations before it, or from several.
func (s poser) withAntecedents(q question, _ World) (worlds []World) {
	if q.Ask > Restates || q.Relation != claim.Equal && q.Relation != claim.Less && q.Relation != claim.LessEq || s.Role == role.Definition || s.Mood.Assumes() && s.Previous == nil {
		return nil
	}
	var t terms
	if q.Ask == Restates {
		q = ask(s.Left.Expr(), s.Right.Expr(), claim.Equal)
	}
	left, right := t.abstracted(q.Left), t.abstracted(q.Right)
	if left.Has(expr.Tuple, expr.Dots, expr.Infinity) || right.Has(expr.Tuple, expr.Dots, expr.Infinity) {
		return nil
	}
	chosen := combined(s.antecedents(q, &t), left, right)
	for _, count := range slices.Compact([]int{min(1, len(chosen)), min(2, len(chosen)), len(chosen)}) {
		under := q
		under.Left, under.Right, under.Ask = left, right, Follows
		for _, a := range chosen[:count] {
			under.World, under.Against = under.on(a.Condition), cmp.Or(under.Against, a.At)
			under.Hypotheses = append(slices.Clip(under.Hypotheses), a.abstract)
		}
		if count == 0 || !accountsFor(under.Hypotheses, left, right) {
			continue
		}
		w := s.local(s.set(under, undefined, false), false)
		// A link that cites its one reason stands or falls with it.
		w.Central = count == 1 && q.Relation == claim.Equal && s.Previous != nil && s.View.Cites(chosen[0].At)
		if q.Relation != claim.Equal {
			w = withPositiveCoefficients(w)
		}
		worlds = append(worlds, w.Supposing(Guessed, "the relations just before it still hold"))
	}
	return worlds
}

// accountsFor reports whether each symbol that only one side has stands in a hypothesis, or stands twice and so may cancel.
func accountsFor(hypotheses []claim.Hypothesis, left, right *expr.Expr) bool {
	return !slices.ContainsFunc(expr.Free(left, right), func(name string) bool {
		uses := 0
		expr.New(expr.Tuple, left, right).Walk(func(e *expr.Expr) bool {
			if e.Name == name {
				uses++
			}
			return true
		})
		return uses == 1 && !slices.ContainsFunc(hypotheses, func(h claim.Hypothesis) bool { return h.Left.Mentions(name) || h.Right.Mentions(name) })
	})
}

// antecedents returns what the steps of this argument have said, link by link and from end to end, newest first.
func (s poser) antecedents(q question, t *terms) (found []antecedent) {
	for _, e := range s.before(argumentReach) {
		isGoal := e.Genre == lexicon.Theorem && !e.Mood.Assumes() && e.View.Passage == s.View.Passage || e.Mood == lexicon.Required && e.Role != role.Condition
		if isGoal || (e.View.Section != s.View.Section || s.View.IsRecalled(e.View.Place) && e.Mood.Assumes()) && !s.View.Cites(e.Span) {
			continue
		}
		for _, h := range relationsOf(e) {
			// A copy checks nothing.
			if expr.Equal(h.Left, q.Left) && expr.Equal(h.Right, q.Right) || expr.Equal(h.Left, q.Right) && expr.Equal(h.Right, q.Left) {
				return nil
			}
			if h.Relation != claim.Equal && q.Relation == claim.Equal || h.Left.Has(expr.Tuple, expr.Dots, expr.Infinity, expr.Set) && !h.Left.HasChance() || h.Right.Has(expr.Dots, expr.Infinity, expr.Set) || h.Right.IsList() {
				continue
			}
			if slices.ContainsFunc(expr.Free(h.Left, h.Right), func(name string) bool { return s.View.Forgets(name, e.View.Place) }) {
				continue
			}
			a := antecedent{Condition: stated(e, h)}
			a.abstract = claim.Hypothesis{Left: t.abstracted(h.Left), Right: t.abstracted(h.Right), Relation: h.Relation, Span: e.Span}
			if a.names = expr.Free(a.abstract.Left, a.abstract.Right); len(a.names) > 0 && !expr.Equal(a.abstract.Left, a.abstract.Right) {
				found = append(found, a)
			}
		}
	}
	return found
}

// relationsOf returns what a link says of its two sides, and if it ends a chain what that says of its first and last.
func relationsOf(e *step.Step) (all []claim.Hypothesis) {
	isEquation := func(link *step.Step) bool {
		return slices.Contains([]tex.SignKind{tex.Equals, tex.Defines, tex.DefinedAs}, link.Sign.Kind) && link.Relation() == claim.Equal
	}
	whole := claim.Hypothesis{Left: e.Chain.Subject.Expr(), Right: e.Right.Expr()}
	isWhole := e.Previous != nil && e.Next == nil
	for link := e; link != nil && isWhole; link = link.Previous {
		if !isEquation(link) {
			whole, isWhole = endToEnd(e)
			break
		}
	}
	if isWhole {
		all = append(all, whole)
	}
	own := claim.Hypothesis{Left: e.Left.Expr(), Right: e.Right.Expr()}
	if e.Compares() {
		own.Left, own.Right, own.Relation = step.Ordered(own.Left, own.Right, e.Sign.Kind)
	}
	// The links within a chain of equations mostly hold by themselves.
	if isEquation(e) && (e.Previous == nil || !isWhole) || own.Relation == claim.Less || own.Relation == claim.LessEq {
		all = append(all, own)
	}
	return all
}

// combined picks antecedents one by one: each speaks of most symbols that nothing so far accounts for, and brings in the fewest others.
func combined(candidates []antecedent, left, right *expr.Expr) (chosen []antecedent) {
	known := expr.Free(left, right)
	open := slices.DeleteFunc(slices.Clone(known), func(name string) bool { return left.Mentions(name) && right.Mentions(name) })
	for len(chosen) < maxCombined {
		best, most := -1, 0
		for i, a := range candidates {
			worth := 0
			for _, name := range a.names {
				switch {
				case slices.Contains(open, name):
					worth += 3
				case slices.Contains(known, name):
					worth++
				default:
					worth -= 2
				}
			}
			if worth > most && !slices.ContainsFunc(chosen, a.rivals) {
				best, most = i, worth
			}
		}
		if best < 0 {
			break
		}
		a := candidates[best]
		open = slices.DeleteFunc(open, func(name string) bool { return slices.Contains(a.names, name) })
		for _, name := range a.names {
			if !slices.Contains(known, name) {
				known, open = append(known, name), append(open, name)
			}
		}
		chosen = append(chosen, a)
	}
	return chosen
}

// rivals reports whether two relations say the same, or give one symbol two values, as two cases of an argument do.
func (a antecedent) rivals(b antecedent) bool {
	x, y := a.abstract, b.abstract
	return expr.Equal(x.Left, y.Left) && (expr.Equal(x.Right, y.Right) || x.Relation == claim.Equal && y.Relation == claim.Equal && (x.Right.IsConstant() && y.Right.IsConstant() || a.Paragraph != b.Paragraph && a.Left.Op == expr.Sym)) ||
		expr.Equal(x.Left, y.Right) && expr.Equal(x.Right, y.Left)
}
