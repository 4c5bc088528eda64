package world

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// A term is one member of a sequence, whether it was read as such or as a symbol with a subscript.
type term struct {
	*expr.Expr
	family string
	// index is nil if it is no term.
	index *expr.Expr
}

// placeInTime matches a subscript such as t or t+h−1.
var placeInTime = regexp.MustCompile(`^[` + symbol.Counters + `s](?:[-+](?:\d\d?|[a-z]))*$`)

func termOf(e *expr.Expr) term {
	t := term{Expr: e, family: symbol.Ungrouped(e.Name)}
	if e.Op == expr.Member && len(e.Args) == 1 {
		t.index = e.Args[0]
	} else if name := symbol.Of(e.Name); e.Op == expr.Sym && name.Sub != "" && placeInTime.MatchString(name.Sub) {
		t.index, _ = lower.Expr(name.Sub)
		name.Sub = ""
		t.family = name.Key()
	}
	return t
}

// at returns the term of the same sequence at another index, written the same way.
func (t term) at(index *expr.Expr) *expr.Expr {
	if t.Op == expr.Member {
		return t.With(index)
	}
	name, moved := symbol.Of(t.Name), *t.Expr
	name.Sub = strings.ReplaceAll(expr.TeX(index), " ", "")
	moved.Name, moved.Spelling = name.Key(), ""
	return &moved
}

// isAfter reports whether t comes after another term, whatever positive values the letters in their indices have.
func (t term) isAfter(other term) bool {
	if t.index == nil || other.index == nil || expr.AffineOf(t.index) == nil || expr.AffineOf(other.index) == nil {
		return false
	}
	var least int64
	for name, coefficient := range expr.AffineOf(t.index).Plus(expr.AffineOf(other.index), -1) {
		if least += coefficient; name != "" && coefficient < 0 {
			return false
		}
	}
	return least > 0
}

// termsIn returns the symbols and members of exprs, without what stands in their indices.
func termsIn(exprs ...*expr.Expr) (terms []term) {
	expr.New(expr.Tuple, exprs...).Walk(func(n *expr.Expr) bool {
		if n.Op == expr.Sym || n.Op == expr.Member {
			terms = append(terms, termOf(n))
		}
		return n.Op != expr.Member
	})
	return terms
}

func familiesIn(exprs ...*expr.Expr) (names []string) {
	for _, t := range termsIn(exprs...) {
		names = append(names, t.family)
	}
	return names
}

// equationFor returns the step that last gave a value without chance to a symbol, or to a term of a sequence, or nil.
func (s poser) equationFor(family string) *step.Step {
	for _, e := range s.before(recurrenceReach) {
		if left := e.Left.Expr(); e.Previous == nil && e.Sign.Kind == tex.Equals && (left.Op == expr.Sym || left.Op == expr.Member) && !e.Right.Expr().HasChance() &&
			!e.Right.Expr().IsConstant() && strings.Contains(left.Name, symbol.Of(family).Base) && termOf(left).family == family {
			return e
		}
	}
	return nil
}

// withOneStep writes the latest term of a process, within the moments of a step, by the equation that the note last gave for it.
func (s poser) withOneStep(q question, _ World) (worlds []World) {
	if q.Ask > Restates {
		return nil
	}
	var latest []term
	q.Left.Walk(func(n *expr.Expr) bool {
		if !n.IsMoment() {
			return true
		}
		for _, t := range termsIn(operandsOf(n)...) {
			switch i := slices.IndexFunc(latest, func(known term) bool { return known.family == t.family }); {
			case t.index == nil || t.Op == expr.Member && !expr.Within(expr.Free(t.index), expr.Free(q.Left)):
			case i < 0:
				latest = append(latest, t)
			case t.isAfter(latest[i]):
				latest[i] = t
			}
		}
		return false
	})
	for _, t := range latest {
		e := s.equationFor(t.family)
		if e == nil {
			continue
		}
		value := shiftedTo(t, termOf(e.Left.Expr()), e.Right.Expr())
		if value == nil {
			continue
		}
		stepped, h := q, claim.Hypothesis{Left: e.Left.Expr(), Right: e.Right.Expr()}
		stepped.World = q.on(stated(e, h))
		stepped.Left, stepped.Right = withinMoments(q.Left, t.Expr, value), withinMoments(q.Right, t.Expr, value)
		// An equation that says nothing brings in what is known of the noise, under the name that it has there.
		stepped.Hypotheses = append(slices.Clip(q.Hypotheses), claim.Hypothesis{Left: h.Right, Right: expr.Int(0), Relation: claim.NotEqual})
		w := s.set(stepped, undefined, false)
		w.Hypotheses = slices.Delete(w.Hypotheses, len(q.Hypotheses), len(q.Hypotheses)+1)
		w.Complete, w.Central = false, q.Central && e.View.Section == s.View.Section
		worlds = append(worlds, w)
	}
	return worlds
}

// shiftedTo returns the value of one term, where body is that of head for every value of its index. It returns nil if it is not so general.
func shiftedTo(t, head term, body *expr.Expr) *expr.Expr {
	if head.index == nil {
		return nil
	}
	counter, ahead := head.index.Offset()
	if counter == nil || counter.Op != expr.Sym || body.Any(func(n *expr.Expr) bool { return n.Var != nil || n.Op == expr.Dots }) {
		return nil
	}
	moves := false
	var shift func(n *expr.Expr) *expr.Expr
	shift = func(n *expr.Expr) *expr.Expr {
		if own := termOf(n); own.index != nil && own.index.Mentions(counter.Name) {
			if rest, by := own.index.Offset(); expr.Equal(rest, counter) {
				moves = true
				return own.at(t.index.Moved(by - ahead))
			}
			return own.at(own.index.Substitute(map[string]*expr.Expr{counter.Name: t.index.Moved(-ahead)}))
		}
		if expr.Equal(n, counter) {
			return t.index.Moved(-ahead)
		}
		return n.MapArgs(shift)
	}
	if value := shift(body); moves {
		return value
	}
	return nil
}

func operandsOf(moment *expr.Expr) []*expr.Expr {
	if moment.Op == expr.Covariance {
		return moment.Args[:2]
	}
	return moment.Args[:1]
}

// withinMoments puts a value for a term in what each moment of e is of.
func withinMoments(e, old, value *expr.Expr) *expr.Expr {
	if !e.IsMoment() {
		return e.MapArgs(func(a *expr.Expr) *expr.Expr { return withinMoments(a, old, value) })
	}
	operands := expr.New(expr.Tuple, operandsOf(e)...).Rewrite(func(n *expr.Expr) *expr.Expr {
		if expr.Equal(n, old) {
			return value
		}
		return n
	}).Args
	return e.With(slices.Concat(operands, e.Args[len(operands):])...)
}

// withNoiseInItsEffects takes back what makes a noise independent, in a world that also has a variable which that noise drives,
// or a condition that may have seen it. Its mean stays.
func (s poser) withNoiseInItsEffects(w World) World {
	if len(w.Model.Laws)+len(w.Model.Moments)+len(w.Model.Independent) == 0 || !w.Any((*expr.Expr).IsMoment) {
		return w
	}
	terms, conditions := termsIn(w.Exprs()...), []term(nil)
	w.Any(func(n *expr.Expr) bool {
		if n.IsMoment() {
			conditions = append(conditions, termsIn(n.Conditions())...)
		}
		return false
	})
	var seen, drawn []string
	for _, l := range w.Model.Laws {
		drawn = append(drawn, familiesIn(l.Of...)...)
	}
	drivers := map[string][]string{}
	for _, effect := range terms {
		if w.Defines(effect.Name) || slices.Contains(drawn, effect.family) {
			continue
		}
		if _, known := drivers[effect.family]; !known {
			drivers[effect.family] = nil
			if e := s.equationFor(effect.family); e != nil {
				drivers[effect.family] = familiesIn(e.Right.Expr())
			}
		}
		own := drivers[effect.family]
		if own == nil {
			continue
		}
		for _, noise := range terms {
			mayKnow := func(given term) bool { return given.index != nil && !noise.isAfter(given) }
			if noise.family != effect.family && slices.Contains(own, noise.family) && (!noise.isAfter(effect) || slices.Contains(own, effect.family) && slices.ContainsFunc(conditions, mayKnow)) {
				seen = append(seen, noise.family)
			}
		}
	}
	if seen == nil {
		return w
	}
	isSeen := func(e *expr.Expr) bool {
		return slices.ContainsFunc(familiesIn(e), func(name string) bool { return slices.Contains(seen, name) })
	}
	dropped := slices.DeleteFunc(slices.Clone(w.Facts), func(f fact.Fact) bool {
		switch f := f.(type) {
		case *fact.Law:
			return !slices.ContainsFunc(f.Of, isSeen)
		case *fact.Moment:
			return !isSeen(f.Of.Args[0]) || f.Of.Op == expr.Expect && f.Of.Args[0].Named() && len(conditions) == 0
		case *fact.Group:
			return !slices.ContainsFunc(f.Names, func(name string) bool { return isSeen(expr.Name(name)) })
		}
		return true
	})
	if len(dropped) > 0 {
		w.Context, w.Complete = w.Without(dropped...), false
	}
	return w
}
