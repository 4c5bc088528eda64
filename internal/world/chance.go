package world

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/symbol"
)

// The offers in this file choose what a step about chance may take for granted.

// withoutModel serves a step that needs the rules of probability alone, where the laws in force belong to another example.
// It cannot accuse.
func (s poser) withoutModel(q question, full World) (worlds []World) {
	if !q.Left.HasChance() || len(full.Model.Laws)+len(full.Model.Moments) == 0 {
		return nil
	}
	for _, w := range append([]World{s.set(q, undefined, false), full}, s.withResults(q, full)...) {
		w.Model = claim.Model{Random: w.Model.Random, Fixed: w.Model.Fixed, Independent: w.Model.Independent, Uncorrelated: w.Model.Uncorrelated}
		worlds = append(worlds, w.aside())
	}
	return worlds
}

// withIndependence supposes a sample, a Markov chain, or whatever network the factors of the step make.
// The first two verify where the section speaks of them. Anything else would pass whatever the factors are, so it only excuses.
func (s poser) withIndependence(_ question, full World) (worlds []World) {
	suppose := func(structure claim.Structure, topic lexicon.Topic, text string) {
		w, rank := full.aside(), FarFetched
		if w.Model.Supposed = structure; s.Section.Has(topic) {
			w.Central, rank = structure.Kind == claim.Markov, Guessed
		}
		worlds = append(worlds, w.Supposing(rank, text))
	}
	var families []*expr.Expr
	densities, inMoment, chained := 0, false, false
	full.Any(func(e *expr.Expr) bool {
		if e.Op == expr.Prob {
			densities++
			for _, v := range e.Args[0].Args {
				chained = chained || v.Variable().Op == expr.Member && e.Args[1].Mentions(v.Variable().Name)
				if v = asMember(v.Variable()); v != nil && !slices.ContainsFunc(families, func(known *expr.Expr) bool { return known.Name == v.Name }) {
					families = append(families, v)
				}
			}
		}
		inMoment = inMoment || e.IsMoment() && e.Args[0].Any(func(n *expr.Expr) bool { return n.Op == expr.Sum })
		return false
	})
	if densities < 2 && !inMoment {
		return nil
	}
	// A sample is a chain too, in which a wrong link would pass.
	if len(families) > 0 && !chained || inMoment {
		suppose(claim.Structure{Kind: claim.Sampled}, lexicon.Sample|lexicon.Likelihood, "the members of a family are independent and alike")
	}
	if densities < 2 {
		return worlds
	}
	for _, state := range families[:min(len(families), 2)] {
		suppose(claim.Structure{Kind: claim.Markov, State: state}, lexicon.Markov, expr.UnicodeName(state.Name)+" is a Markov chain")
	}
	suppose(claim.Structure{Kind: claim.AsWritten}, 0, "each variable depends only on what its factor is given")
	return worlds
}

// withUnnamedIndependence serves where the words at hand speak of independence, and it was not understood of what.
func (s poser) withUnnamedIndependence(_ question, full World) []World {
	var names []string
	full.Any(func(e *expr.Expr) bool {
		if e.IsMoment() && e.Args[0].Op == expr.Sym && !slices.Contains(names, e.Args[0].Name) {
			names = append(names, e.Args[0].Name)
		}
		return false
	})
	if len(names) < 2 || len(full.Model.Independent) > 0 || !s.Near(lexicon.Sample) || s.Near(lexicon.Dependence) {
		return nil
	}
	full.Model.Independent = [][]string{names}
	return []World{full.aside().Supposing(Guessed, "its random variables are independent")}
}

// asMember returns v if it is a member of a family, the member that x_t may be, or nil.
func asMember(v *expr.Expr) *expr.Expr {
	if v.Op == expr.Member && len(v.Args) == 1 {
		return v
	}
	if term, ok := symbol.Of(v.Name).Term(); ok && v.Op == expr.Sym && term.Index != "" {
		return &expr.Expr{Op: expr.Member, Name: term.Sequence.Key(), Args: []*expr.Expr{expr.Name(term.Index)}}
	}
	return nil
}

// withSampleMeans reads x̄ in a moment as the mean of the xᵢ that have a law, where the step has one letter for their number.
func (s poser) withSampleMeans(q question, full World) []World {
	counts := slices.DeleteFunc(full.Free(), func(name string) bool { return !slices.Contains([]string{"n", "N", "m", "M", "T"}, name) })
	if !q.Left.HasChance() || len(counts) != 1 {
		return nil
	}
	var random []*expr.Expr
	for _, law := range s.View.Laws() {
		random = append(random, law.Of...)
	}
	for _, moment := range s.View.Moments() {
		random = append(random, moment.Of.Args[0])
	}
	w := s.set(q, s.besides(func(name string) *fact.Value {
		n := symbol.Of(name)
		barred := n.Accent == "bar"
		n.Accent = ""
		for _, v := range random {
			if member := asMember(v); barred && member != nil && member.Name == n.Key() {
				i, count := expr.Name(`\iota'`), expr.Name(counts[0])
				return customary(name, expr.New(expr.Div, expr.Bind(expr.Sum, i, member.With(i), expr.Int(1), count), count))
			}
		}
		return nil
	}), true)
	if len(w.Definitions) == len(full.Definitions) {
		return nil
	}
	guess := fact.Guess("a bar marks the mean of a sample of size " + counts[0])
	guess.Likeliest, w.Complete = true, false
	return []World{w.on(guess)}
}

// isEvidence reports whether e is the logarithm of a density p.
func isEvidence(e *expr.Expr) bool {
	return e.Is(expr.Log) && e.Args[0].Op == expr.Prob && symbol.Of(e.Args[0].Name).Letter() == "p"
}
