package statement

import (
	"slices"

	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// narrowToOneMember drops a plate when the question is about one of its members alone, as p(θⱼ | yⱼ) is.
// The member before it in a chain then takes the place of all the earlier ones.
func (r *reader) narrowToOneMember() {
	if len(r.asked) == 0 {
		return
	}
	q := r.asked[0]
	for _, p := range slices.Clone(r.plates) {
		index := p.Index.Name
		atIndex := func(e *expr.Expr) bool {
			l, ok := r.listOf(e)
			return e.Mentions(index) || ok && mentions(l.last, index)
		}
		spansIt := func(e *expr.Expr) bool {
			e = r.expanded([]*expr.Expr{e, e})[0]
			family := model.Find(e.Name, r.all())
			return isAllData(e) || r.aliases[e.Name] != nil || family != nil && family.Op == expr.Member && family.Mentions(index)
		}
		if q.open || !slices.ContainsFunc(q.given, atIndex) || slices.ContainsFunc(slices.Concat(q.of, q.given), func(e *expr.Expr) bool { return !atIndex(e) && spansIt(e) }) {
			continue
		}
		r.plates = r.plates.Without(hand.Plates{p})
		flatten := func(e *expr.Expr) *expr.Expr {
			if e.Op != expr.Member || !e.Mentions(index) || len(r.plates.Varying(e)) > 0 {
				return e
			}
			flat := model.Flattened(e)
			r.stated[flat.Name] = r.stated[e.Name]
			return flat
		}
		r.each(func(e *expr.Expr) *expr.Expr { return e.Rewrite(flatten) })
	}
	r.startChain()
}

// startChain gives the state before xₜ the Gaussian that filtering has left, if the note gives it no law.
func (r *reader) startChain() {
	q := r.asked[0]
	for _, l := range slices.Clone(r.laws) {
		term, ok := symbol.Of(l.Of.Name).Term()
		if term.Offset--; !ok || term.Index == "" || l.Of.Op != expr.Sym || !l.Is(model.Normal) || r.uses(l.Of.Name) == 0 {
			continue
		}
		earlier := model.Find(term.Name().Key(), l.Law)
		past := slices.IndexFunc(q.given, func(e *expr.Expr) bool { list, ok := r.listOf(e); return ok && mentions(list.last, term.Index) })
		if earlier == nil || r.lawOf(earlier.Name) != nil || r.isAsked(earlier.Name) || past < 0 {
			continue
		}
		spread := "v"
		if l.Law.Args[1].Any(isMatrixLike) {
			spread = "P"
		}
		at := func(letter string) *expr.Expr {
			return model.Subscripted(model.Letter(letter, earlier), symbol.Of(earlier.Name).Sub)
		}
		r.stated[earlier.Name] = r.stated[l.Of.Name]
		// The law of the first state only starts the recursion.
		r.laws = slices.DeleteFunc(r.laws, func(first *law) bool {
			start, ok := symbol.Of(first.Of.Name).Term()
			if ok = ok && start.Index == "" && start.Sequence == term.Sequence; ok {
				r.Asides = append(r.Asides, model.Relation(first.Of, `\sim`, first.Law))
			}
			return ok
		})
		r.laws = append([]*law{{Factor: model.Factor{Of: earlier, Law: model.Normal.Law(at("m"), at(spread))}, given: q.given[past : past+1]}}, r.laws...)
	}
}
