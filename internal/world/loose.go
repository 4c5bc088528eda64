package world

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/symbol"
)

// loosenings returns q, with a variable if it needs one, and the looser things that its sign may mean.
// log is set if the sides are the logarithm of a density.
func (s poser) loosenings(q question, log bool) []question {
	if q.Relation != claim.Equal {
		qs := s.inEachVariable(q)
		if q.Relation == claim.Proportional && (log || q.Right.Op == expr.Add) {
			q.Relation = claim.UpToConstant
			qs = append(qs, s.inEachVariable(q.supposing(Likely, "∝ between logarithms drops an added constant"))...)
		}
		return qs
	}
	// A chain that opens with ∝ may end by naming the distribution, with = for ∝.
	if s.Previous != nil && s.Chain.Tie == claim.Proportional && q.Right.Op == expr.Density && !q.Left.Has(expr.Density, expr.Prob) {
		scaled := q.supposing(Guessed, "= stands for ∝ here")
		scaled.Relation, q.Complete = claim.Proportional, false
		return append([]question{q}, s.inEachVariable(scaled)...)
	}
	qs := s.numerals(q)
	loose := q
	loose.Relation = claim.UpToConstant
	left, right := s.withoutNamedConstant(q.Left, log), s.withoutNamedConstant(q.Right, log)
	switch subject := s.Chain.Subject.Expr(); {
	case left != q.Left || right != q.Right:
		loose.Left, loose.Right = left, right
		qs[0].Complete = false
		return append(qs, s.inEachVariable(loose)...)
	case log && q.Right.Has(expr.Pi) && !s.Topics.Has(lexicon.Loose):
		// An author who keeps 2π has dropped nothing.
	case q.Right.Has(expr.Divergence) && isEvidence(q.Left) && !s.Topics.Has(lexicon.Loose):
		// The evidence is split into a bound and its gap exactly.
	case q.Left.Op == expr.Deriv:
		// A constant that was dropped from a function is no part of its derivative.
	case log || s.Topics.Has(lexicon.Loose) || subject != nil && subject.Op == expr.Call && q.Against != s.Span && !q.Against.IsZero():
		for _, v := range s.inEachVariable(loose) {
			if v.Rank != Likely && !s.Topics.Has(lexicon.Loose) {
				v.Rank = FarFetched
			}
			rank := Guessed
			// A side that keeps its normaliser, or any constant term if it is no log density, is meant exactly.
			// Words such as "dropping" overrule that, unless the variable is a guess too.
			keeps := s.keepsNormaliser(v.Right, v.Wrt) || !log && s.keepsConstant(v.Right, v.Wrt)
			if keeps && (!s.Topics.Has(lexicon.Loose) || v.Rank != Likely && !log) {
				rank = FarFetched
			} else if log {
				rank = Likely
			}
			v = v.supposing(rank, "terms free of "+expr.UnicodeNames(v.Wrt)+" are left out")
			v.Central = v.Central && v.Rank == Likely
			qs = append(qs, v)
		}
		loose.Wrt = slices.DeleteFunc(expr.Free(q.Right), func(name string) bool { return s.isCount(q.Right, name) })
		if log {
			qs = append(qs, loose.supposing(Likely, "a number such as log 2π is left out"))
		} else if s.Topics.Has(lexicon.Loose) && len(loose.Wrt) > 0 {
			loose.Central = false
			qs = append(qs, loose.supposing(Guessed, "terms free of all its symbols are left out"))
		}
	}
	return qs
}

// isCount reports whether name is declared a whole number, or ends a sum in e.
func (s poser) isCount(e *expr.Expr, name string) bool {
	d, _ := s.View.Declared(name)
	return d.Traits.Has(expr.Integer) || e.Any(func(n *expr.Expr) bool { return n.Op == expr.Sum && n.Args[2].Mentions(name) })
}

// keepsNormaliser reports whether e has a logarithm that is free of the variables.
func (s poser) keepsNormaliser(e *expr.Expr, wrt []string) bool {
	return e.Any(func(n *expr.Expr) bool {
		return n.Is(expr.Log) && !n.Has(expr.Prob) && !slices.ContainsFunc(wrt, func(name string) bool { return s.View.DependsOn(n, name) })
	})
}

func (s poser) keepsConstant(e *expr.Expr, wrt []string) bool {
	if e.Op != expr.Add {
		return claim.DensityIn(e) != nil || e.Is(expr.Log)
	}
	return slices.ContainsFunc(e.Args, func(term *expr.Expr) bool {
		return !slices.ContainsFunc(wrt, func(name string) bool { return s.View.DependsOn(term, name) })
	})
}

// withoutNamedConstant takes off the C of "… + C", a lone term that has no value and stands nowhere else in the side.
func (s poser) withoutNamedConstant(e *expr.Expr, log bool) *expr.Expr {
	if e.Op != expr.Add {
		return e
	}
	for _, term := range e.Args {
		rest := e.Without(func(a *expr.Expr) bool { return a == term })
		if term.Op != expr.Sym || rest.Mentions(term.Name) || len(s.View.Definitions(term.Name)) > 0 {
			continue
		}
		d, _ := s.View.Declared(term.Name)
		if log || d.Qualities.Has(lexicon.Fixed) && d.Sentence >= s.View.Sentence || symbol.Of(term.Name).Base == "C" && d.Kind <= expr.Scalar && !term.Bold {
			return rest
		}
	}
	return e
}
