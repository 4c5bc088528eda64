package world

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// maxSmall is how many symbols are tried as the small one of an expansion that names none.
const maxSmall = 3

// expansions poses a step with a remainder, O(hᵏ), o(hᵏ) or dots, as an approximation that is right to that order.
func (s poser) expansions(left, right *expr.Expr) []question {
	if s.Sign.Kind != tex.Equals && s.Sign.Kind != tex.Approx {
		return nil
	}
	var limit *claim.Limit
	sides := []*expr.Expr{left, right}
	for i, side := range sides {
		if rest, own := s.withoutRemainder(side); own != nil {
			if sides[i] = rest; limit != nil && limit.Var != own.Var {
				return nil
			} else if limit == nil || own.Order < limit.Order {
				limit = own
			}
		}
	}
	if limit == nil {
		return nil
	}
	// A series that is cut short after ≈ is right as far as it is kept.
	if kept, polynomial := degreeIn(right, limit.Var); s.Sign.Kind == tex.Approx && right == sides[1] && polynomial {
		limit.Order = min(limit.Order, kept)
	}
	q := ask(sides[0], sides[1], claim.Approx)
	if q.Limit = limit; limit.Order == 0 {
		q.Relation = claim.Tends
	}
	// What seems to define a name may expand its earlier form.
	if forms := s.EarlierForms(left); len(forms) > 0 && left == sides[0] && !forms[0].Body.Has(expr.Dots) && forms[0].Relation == claim.Equal {
		earlier := q.restating(forms[0])
		earlier.Left = forms[0].Body
		return []question{earlier, q}
	}
	return []question{q}
}

// withoutRemainder returns a side without its remainder, and the limit in which the rest is right, or nil.
func (s poser) withoutRemainder(side *expr.Expr) (*expr.Expr, *claim.Limit) {
	if side.Has(expr.Dots) {
		return withoutDots(side)
	}
	if side.Op != expr.Add {
		return side, nil
	}
	last := side.Args[len(side.Args)-1]
	if last.Op != expr.Call || !lexicon.IsRemainder(symbol.Of(last.Name).Letter()) || len(last.Args) != 1 || len(s.View.Definitions(last.Name)) > 0 {
		return side, nil
	}
	rest, limit := side.Without(func(e *expr.Expr) bool { return e == last }), orderOf(last.Args[0])
	if limit == nil {
		return side, nil
	}
	// n³/3 + O(n²) speaks of large n, and so may O(n) by itself.
	degree, polynomial := rest.Degree(func(e *expr.Expr) bool { return e.Name == limit.Var })
	if limit.To.Op != expr.Infinity && (polynomial && degree > limit.Order || limit.Order == 1 && slices.Contains([]string{"n", "N", "T"}, limit.Var)) {
		return side, nil
	}
	if symbol.Of(last.Name).IsCapital() {
		limit.Order--
	}
	return rest, limit
}

// orderOf reads hᵏ, ‖x − a‖ᵏ or 1/nᵏ as the limit in which it vanishes, with k for its Order, or returns nil.
func orderOf(e *expr.Expr) *claim.Limit {
	limit := &claim.Limit{To: expr.Int(0), Order: 1}
	if e.Op == expr.Div && e.Args[0].IsInt(1) {
		e, limit.To = e.Args[1], expr.New(expr.Infinity)
	} else if e.Op == expr.Inverse {
		e, limit.To = e.Args[0], expr.New(expr.Infinity)
	}
	if e.Op == expr.Pow {
		power, ok := expr.AffineOf(e.Args[1]).Constant()
		if !ok || power == 0 || power < 0 && limit.To.Op == expr.Infinity {
			return nil
		}
		if e, limit.Order = e.Args[0], int(max(power, -power)); power < 0 {
			limit.To = expr.New(expr.Infinity)
		}
	}
	if e.Is(expr.Norm) || e.Is(expr.Bars) {
		e = e.Args[0]
	}
	if e.IsDisplacement() && limit.To.IsInt(0) {
		e, limit.To = e.Args[0], e.Args[1].Args[0]
	}
	if limit.Var = e.Name; e.Op != expr.Sym {
		return nil
	}
	return limit
}

// centreOf returns the a of a formula that has name only as name − a, and otherwise 0.
func centreOf(e *expr.Expr, name string) *expr.Expr {
	var centre *expr.Expr
	alone := false
	e.Walk(func(n *expr.Expr) bool {
		if n.IsDisplacement() && n.Args[0].Name == name && (centre == nil || expr.Equal(centre, n.Args[1].Args[0])) {
			centre = n.Args[1].Args[0]
			return false
		}
		alone = alone || n.Op == expr.Sym && n.Name == name
		return n.Bound() != name
	})
	if alone || centre == nil {
		return expr.Int(0)
	}
	return centre
}

func degreeIn(e *expr.Expr, names ...string) (int, bool) {
	// The variable of a derivative is another than the symbol with its name.
	return e.Rewrite(func(n *expr.Expr) *expr.Expr {
		if (n.Op == expr.Deriv || n.Op == expr.Where) && !slices.ContainsFunc(names, n.Mentions) {
			return expr.Int(1)
		}
		return n
	}).Degree(func(n *expr.Expr) bool { return slices.Contains(names, n.Name) })
}

// withoutDots takes the dots off the one sum in side that has them. Its variable is the one symbol whose power rises to the last term.
func withoutDots(side *expr.Expr) (*expr.Expr, *claim.Limit) {
	var sums []*expr.Expr
	rest := side.Rewrite(func(e *expr.Expr) *expr.Expr {
		if last := len(e.Args) - 1; e.Op == expr.Add && e.Args[last].Op == expr.Dots {
			sums = append(sums, e.With(e.Args[:last]...))
			return e.Without(func(term *expr.Expr) bool { return term.Op == expr.Dots })
		}
		return e
	})
	if len(sums) == 0 || len(sums[0].Args) < 2 || rest.Has(expr.Dots) {
		return side, nil
	}
	terms := sums[0].Args
	rising := slices.DeleteFunc(expr.Free(terms[len(terms)-1]), func(name string) bool {
		last, polynomial := degreeIn(terms[len(terms)-1], name)
		before, also := degreeIn(expr.Plus(terms[:len(terms)-1]...), name)
		return !polynomial || !also || last <= before
	})
	if len(rising) == 0 {
		return side, nil
	}
	// In the series of exp(At) either symbol will do.
	name := rising[len(rising)-1]
	order, _ := degreeIn(terms[len(terms)-1], name)
	for _, sum := range sums[1:] {
		own, _ := degreeIn(sum, name)
		order = min(order, own)
	}
	if order < 1 || len(rising) > 1 && terms[len(terms)-1].Has(expr.Member, expr.Call) && len(rising) > 2 {
		return side, nil
	}
	return rest, &claim.Limit{Var: name, To: centreOf(rest, name), Order: order}
}

// taylor poses left ≈ right, where no limit is named, as an expansion in the symbols of which right is a polynomial: all together, then each.
func (s poser) taylor(left, right *expr.Expr) (qs []question) {
	small := slices.DeleteFunc(expr.Free(right), func(name string) bool {
		degree, polynomial := degreeIn(right, name)
		return !polynomial || degree < 1 || !s.View.DependsOn(left, name) || len(s.View.Definitions(name)) > 0 && !left.Mentions(name) ||
			!right.Any(func(e *expr.Expr) bool { return e.Op == expr.Sym && e.Name == name })
	})
	if len(small) == 0 || len(small) > maxSmall || right.HasChance() {
		return nil
	}
	// The form shows an expansion if the right side differentiates a function that the left side calls.
	shown := right.Any(func(e *expr.Expr) bool {
		return e.Op == expr.Deriv && e.Args[0].Op == expr.Call && left.Op == expr.Call && left.Name == e.Args[0].Name
	})
	// So it does if a function that is written out is set against powers of x − a.
	centred := s.Display && s.Near(lexicon.Loose|lexicon.Differentiates) && !left.HasChance() &&
		!left.Any(func(e *expr.Expr) bool { return e.Op == expr.Call && len(s.View.Definitions(e.Name)) == 0 }) &&
		slices.ContainsFunc(small, func(name string) bool { return !centreOf(right, name).IsInt(0) })
	sets := [][]string{small}
	if len(small) > 1 {
		sets = append(sets, slices.Collect(slices.Chunk(small, 1))...)
	}
	for i, names := range sets {
		q := ask(left, right, claim.Approx)
		q.Complete, q.Central = centred && i == 0, (shown || centred) && i == 0
		order, _ := degreeIn(right, names...)
		q.Limit = &claim.Limit{Var: names[0], To: centreOf(right, names[0]), Order: order}
		if len(names) > 1 {
			q.Left, q.Right, q.Limit = shrunk(q, names)
		}
		rank := Guessed
		if q.Central {
			rank = Likely
		}
		qs = append(qs, q.supposing(rank, "it is an expansion in "+expr.UnicodeNames(names)))
	}
	return qs
}

// shrunk returns the sides of q with several symbols drawn towards their centres by one factor, and the limit of that.
func shrunk(q question, names []string) (left, right *expr.Expr, limit *claim.Limit) {
	factor := expr.Name(symbol.Name{Base: `\tau`, Primes: 3}.Key())
	left, right = q.Left, q.Right
	for _, name := range names {
		v, centre := expr.Name(name), centreOf(q.Right, name)
		near := expr.Times(factor, v)
		if !centre.IsInt(0) {
			near = expr.Plus(centre, expr.Times(factor, expr.Minus(v, centre)))
		}
		left, right = expr.Bind(expr.Where, v, left, near), expr.Bind(expr.Where, v, right, near)
	}
	return left, right, &claim.Limit{Var: factor.Name, To: expr.Int(0), Order: q.Limit.Order}
}
