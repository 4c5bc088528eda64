package world

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/symbol"
)

// A long note uses each letter many times over, and the facts that pile up on it come to contradict each other.
// The offers in this file set a step among the facts near it only. They cannot accuse.

const forgetful = "what was said of its symbols further back no longer applies"

// isRemote reports whether f may belong to an earlier use of its symbols. A sure shape and a sure general definition do not.
func (s poser) isRemote(f fact.Fact) bool {
	from := f.From()
	if from.Footing == fact.Directed || s.View.Cites(from.At) || from.Elsewhere == "" && from.Sentence >= s.View.Sentence-step.Nearby && from.Section == s.View.Section {
		return false
	}
	switch f := f.(type) {
	case *fact.Declaration:
		return f.Kind <= expr.Scalar || !s.View.IsSure(f)
	case *fact.Value:
		return f.Case != nil || !s.View.IsSure(f)
	}
	return true
}

func isShape(f fact.Fact) bool {
	d, ok := f.(*fact.Declaration)
	return ok && d.Kind > expr.Scalar
}

// local returns w without its remote facts, but for their shapes unless shapeless is set.
func (s poser) local(w World, shapeless bool) World {
	remote := slices.DeleteFunc(slices.Clone(w.Facts), func(f fact.Fact) bool { return !s.isRemote(f) || isShape(f) && !shapeless })
	if len(remote) == 0 {
		return w.aside()
	}
	w.Context = w.Without(remote...)
	return w.aside().Supposing(Guessed, forgetful)
}

// withNearFacts tries the step with no definitions and with the near ones, each also with members read as entries.
func (s poser) withNearFacts(q question, full World) (worlds []World) {
	bases := []World{s.set(q, undefined, false)}
	if near := s.set(q, s.only(func(_ string, v *fact.Value) bool { return !s.isRemote(v) }), true); len(near.Definitions) > len(bases[0].Definitions) {
		bases = append(bases, near)
	}
	for _, base := range bases {
		shaped, w := s.local(base, false), s.local(base, true)
		if len(shaped.Facts) < len(base.Facts) {
			shaped.Spare = true
			worlds = append(worlds, shaped)
		}
		if spare := w; len(w.Facts) < len(shaped.Facts) {
			spare.Spare, spare.Shapeless = true, true
			worlds = append(worlds, spare)
		}
		if len(w.Facts) < len(base.Facts) || len(w.Definitions) < len(full.Definitions) {
			for _, stacked := range s.withStacking(q, w) {
				worlds = append(worlds, stacked.aside())
			}
		}
		worlds = append(worlds, asEntries(w)...)
	}
	return worlds
}

// asEntries reads xᵢ as an entry of the x or 𝐱, and aᵢⱼ as one of the A or 𝐀, that stands beside it.
func asEntries(w World) []World {
	var wholes []*expr.Expr
	if w.Any(func(e *expr.Expr) bool {
		if e.Op == expr.Sym && (e.Bold || w.Symbols[e.Name].Kind > expr.Scalar) {
			wholes = append(wholes, e)
		}
		return false
	}); len(wholes) == 0 {
		return nil
	}
	return rewritten(w, "a letter with indices is an entry of the vector or matrix with that letter", func(e *expr.Expr) *expr.Expr {
		if e.Op != expr.Member || e.Bold || e.Raised || len(e.Args) > 2 || w.Defines(e.Name) && definesMembers(w) {
			return e
		}
		wanted := symbol.Of(e.Name)
		if len(e.Args) == 2 {
			wanted = wanted.Capital()
		}
		for _, whole := range wholes {
			if own := symbol.Of(whole.Name); own.Letter() == wanted.Letter() && own.Accent == wanted.Accent && own.Sub+own.Sup == wanted.Sub+wanted.Sup && own.Primes == wanted.Primes {
				return &expr.Expr{Op: expr.Entry, Args: append([]*expr.Expr{whole}, e.Args...), Span: e.Span}
			}
		}
		return e
	})
}

// Alone returns w with nothing from the note but its sure shapes, what its paragraph declares and what is random, if w is an equation that could be an identity.
func (w World) Alone() (World, bool) {
	random := slices.Clone(w.Model.Random)
	for _, law := range w.Model.Laws {
		random = append(random, expr.Free(law.Of...)...)
	}
	isRandom := func(name string) bool { return slices.Contains(random, name) || symbol.Of(name).IsCapital() }
	// The mean of what is not random is itself, and then anything holds.
	isIdle := func(e *expr.Expr) bool { return e.IsMoment() && !slices.ContainsFunc(expr.Free(e.Args[0]), isRandom) }
	if w.Relation != claim.Equal && w.Relation != claim.Proportional || w.Right.IsConstant() || w.Left.Any(isIdle) && w.Right.Any(isIdle) {
		return w, false
	}
	w.Context = w.Without(slices.DeleteFunc(slices.Clone(w.Facts), func(f fact.Fact) bool {
		_, declares := f.(*fact.Declaration)
		return declares && (isShape(f) && w.View.IsSure(f) || f.From().Paragraph == w.View.Paragraph)
	})...)
	w.Definitions, w.Hypotheses, w.Model = nil, nil, claim.Model{Random: random}
	return w.aside().Supposing(Guessed, "what else the note says of its symbols is beside the point"), true
}
