package world

import (
	"cmp"
	"maps"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
)

// maxOlder is how many older definitions are tried, one at a time.
const maxOlder = 8

// farContexts draw on what else the note has said. Each row of the table offers some.
func (s poser) farContexts(q question) []World {
	if !q.main && !(q.Central && q.Rank == Likely) || q.Ask == Matches || q.Partial {
		return nil
	}
	full := s.set(q, s.Latest(), true)
	var worlds []World
	for _, offer := range offers {
		if q.main || offer.always {
			worlds = append(worlds, offer.worlds(s, q, full)...)
		}
	}
	return worlds
}

var offers = []struct {
	// always is set if the row is offered to a question that is not a main one.
	always bool
	worlds func(s poser, q question, full World) []World
}{
	{true, poser.withResults},
	{true, poser.withStandardNormal},
	{true, poser.withDistributionFunctions},
	{true, poser.withLetterDensities},
	{true, poser.withAntiderivatives},
	{true, poser.withBinomialColumns},
	{true, poser.withListedVectors},
	{true, poser.withEndsOfArguments},
	{true, poser.withNearFacts},
	{true, poser.withLaterDefinitions},
	{true, poser.withEarlierNotes},
	{true, poser.withStacking},
	{true, poser.withWholeVectors},
	{true, poser.withComponents},
	{true, poser.withIteration},
	{true, poser.withDependence},
	{true, poser.withShiftedDefinitions},
	{true, poser.withOlderDefinitions},
	{false, poser.withoutAssumptions},
	{false, poser.withEquations},
	{true, poser.withEarlierStages},
	{false, poser.withEndedCases},
	{true, poser.withDeviations},
	{true, poser.withOtherBases},
	{true, poser.withDegrees},
	{true, poser.withTwoValues},
	{true, poser.withCustomaryFunctions},
	{true, poser.withParameterSubscripts},
	{true, poser.withPowerT},
	{true, poser.withSampleMeans},
	{false, poser.withoutModel},
	{true, poser.withOneStep},
	{true, poser.withIndependence},
	{true, poser.withUnnamedIndependence},
	{true, poser.withSquaredVectors},
	{true, poser.withBasisVectors},
	{true, poser.withEntrywiseNorms},
	{true, poser.withOtherFields},
	{false, poser.withAntecedents},
}

// withResults puts in what earlier formulas gave for parts of the sides: E[X²], ∂ℓ/∂μ, a density.
func (s poser) withResults(q question, _ World) []World {
	const deepest = 3
	results := slices.DeleteFunc(s.View.Results(), func(v *fact.Value) bool {
		return v.Time > s.Chain.Began || v.Relation != claim.Equal && v.Relation != q.Relation || v.Body.Op == expr.Tuple
	})
	var put func(e *expr.Expr, depth int) *expr.Expr
	put = func(e *expr.Expr, depth int) *expr.Expr {
		if len(e.Args) == 0 {
			return e
		}
		for _, v := range results {
			if depth < deepest && expr.Equal(v.Head, e) && v.At != q.Against && !v.Body.Any(func(n *expr.Expr) bool { return expr.Equal(n, e) }) {
				q.World = q.on(v)
				q.Against = cmp.Or(q.Against, v.At)
				return put(claim.AsDensity(v.Body, claim.DensityIn(e)), depth+1)
			}
		}
		return e.MapArgs(func(a *expr.Expr) *expr.Expr { return put(a, depth) })
	}
	// The earlier forms of a whole left side are questions of their own.
	left, right := q.Left.MapArgs(func(a *expr.Expr) *expr.Expr { return put(a, 0) }), put(q.Right, 0)
	if s.Previous != nil {
		left = put(q.Left, 0)
	}
	if left == q.Left && right == q.Right {
		return nil
	}
	q.Left, q.Right, q.Complete = left, right, false
	return s.nearContexts(q)
}

// besides picks the definitions in force, and where there is none asks another definer.
func (s poser) besides(other func(name string) *fact.Value) fact.Definer {
	now := s.Latest()
	return func(name string, values []*fact.Value) *fact.Value {
		if v := now(name, values); v != nil || name == s.SubjectName() {
			return v
		}
		return other(name)
	}
}

// withLaterDefinitions serves a result that is stated before its terms, and x̄ where only words define it.
func (s poser) withLaterDefinitions(q question, full World) []World {
	elsewhere := false
	define := s.besides(func(name string) *fact.Value {
		if v := s.View.Later(name); v != nil && v.Case == nil {
			elsewhere = elsewhere || v.Section != s.View.Section
			return v
		}
		return cmp.Or(sampleMean(name, full.Problem), mirroredBlock(name, full.Problem))
	})
	// The x̄ of a worked example is still the mean of the next one.
	restored := false
	w := s.set(q, func(name string, values []*fact.Value) *fact.Value {
		v := define(name, values)
		if v == nil || !v.Body.IsConstant() {
			return v
		}
		mean := sampleMean(name, full.Problem)
		restored = restored || mean != nil
		return cmp.Or(mean, v)
	}, true)
	switch {
	case len(w.Definitions) == len(full.Definitions) && !restored:
		return nil
	case elsewhere:
		return s.inLayouts(w.aside().Supposing(Guessed, "a definition in a later section holds here"))
	}
	return s.inLayouts(w)
}

// withEarlierNotes takes what this note leaves unsaid from the chapters before it: the definitions that the sides need, then all.
func (s poser) withEarlierNotes(q question, full World) (worlds []World) {
	view := s.View.Inheriting()
	all, needed := view.Latest(s.SubjectName()), bridges(q)
	some := func(name string, values []*fact.Value) *fact.Value {
		if v := all(name, values); v != nil && (v.Elsewhere == "" || needed(name, v) && !v.Body.IsConstant()) {
			return v
		}
		return nil
	}
	for _, define := range []fact.Definer{some, all} {
		if w := s.setIn(view, q, define, true); len(w.Facts) > len(full.Facts) {
			worlds = append(worlds, s.inLayouts(w.aside())...)
		}
	}
	return worlds
}

// withOlderDefinitions tries the first form of every symbol, then each older form by itself.
func (s poser) withOlderDefinitions(q question, full World) []World {
	now := s.Latest()
	first := s.set(q, func(name string, values []*fact.Value) *fact.Value {
		if len(values) > 1 {
			return values[len(values)-1]
		}
		return now(name, values)
	}, true)
	first.Complete = false
	worlds := []World{first}
	if !q.main {
		return worlds
	}
	for _, d := range full.Definitions {
		values, replaced := s.View.Definitions(d.Head.Name), s.View.Replaced(d.Head.Name)
		for i, older := range slices.Concat(values, replaced[:min(1, len(replaced))]) {
			if older.At == d.Span || len(worlds) > maxOlder || i > 3 && i < len(values) {
				continue
			}
			w := s.set(q, func(name string, values []*fact.Value) *fact.Value {
				if name == d.Head.Name {
					return older
				}
				return now(name, values)
			}, true).aside()
			if i >= len(values) {
				w = w.Supposing(FarFetched, expr.UnicodeName(d.Head.Name)+" has its earlier meaning")
			}
			worlds = append(worlds, w)
		}
	}
	return worlds
}

// withoutAssumptions serves when the standing equations cannot be met together.
func (s poser) withoutAssumptions(q question, full World) []World {
	w := s.set(q, s.Latest(), false)
	if w.Complete = false; len(w.Hypotheses) == len(full.Hypotheses) {
		return nil
	}
	return []World{w}
}

// withEquations adds the equations met in passing that share most symbols with the claim: each, then the last two.
func (s poser) withEquations(q question, full World) (worlds []World) {
	const most = 3
	var found []*fact.Condition
	free, all := full.Free(), expr.Free(full.Parts()...)
	for _, c := range s.View.Equations() {
		names := expr.Free(c.Left, c.Right)
		shared := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !slices.Contains(all, name) })
		defines := claim.HeadOf(c.Left) != nil && !slices.Contains(free, claim.HeadOf(c.Left).Name)
		if !c.Standing && !defines && c.Time <= s.Chain.Began && c.At != q.Against && 2*len(shared) > len(names) && !c.Left.HasChance() && !s.isToBeProved(c) && len(found) < most {
			found = append(found, c)
		}
	}
	sets := slices.Collect(slices.Chunk(found, 1))
	if len(found) > 1 {
		sets = append(sets, found[:2])
	}
	for _, set := range sets {
		under := q
		if q.Ask != Solves {
			under.Ask, under.Against = Follows, set[0].At
		}
		for _, c := range set {
			under.World = under.on(c)
			under.Hypotheses = append(slices.Clip(under.Hypotheses), c.Hypothesis)
		}
		worlds = append(worlds, s.set(under, s.Latest(), true).aside())
	}
	return worlds
}

// withEarlierStages serves a proof that is set as a list, whose items use what the ones before them let.
func (s poser) withEarlierStages(q question, _ World) (worlds []World) {
	stages := &fact.Case{}
	for _, ended := range slices.Backward(s.Ended) {
		if ended.Stage && s.View.Case.Includes(ended.Within[0]) {
			stages.Within = append(stages.Within, ended)
		}
	}
	if len(stages.Within) == 0 {
		return nil
	}
	view := s.View.In(stages)
	all, needed := view.Latest(s.SubjectName()), bridges(q)
	some := func(name string, values []*fact.Value) *fact.Value {
		if v := all(name, values); v != nil && needed(name, v) {
			return v
		}
		return nil
	}
	isOfStage := func(f fact.Fact) bool { return !s.View.Case.Includes(f.From().Case) }
	for _, w := range []World{s.local(s.setIn(view, q, some, false), true), s.setIn(view, q, some, false), s.setIn(view, q, all, true)} {
		if slices.ContainsFunc(w.Facts, isOfStage) {
			worlds = append(worlds, w.aside().Supposing(Guessed, "what earlier items of the proof let still holds"))
		}
	}
	return worlds
}

func (s poser) withEndedCases(q question, full World) (worlds []World) {
	if w := s.setIn(s.View, q, s.Latest(), true); len(spans(w)) > len(spans(full)) {
		worlds = append(worlds, w.aside().Supposing(Guessed, "a number given earlier still holds"))
	}
	if s.Near(lexicon.Generalises) {
		return worlds
	}
	sameTraits := func(a, b expr.Symbol) bool { return a.Traits == b.Traits }
	for _, ended := range slices.Backward(s.Ended) {
		view := s.View.In(ended)
		if w := s.setIn(view, q, view.Latest(s.SubjectName()), true); !slices.Equal(spans(w), spans(full)) || !maps.EqualFunc(w.Symbols, full.Symbols, sameTraits) {
			worlds = append(worlds, w.aside().Supposing(FarFetched, "an earlier special case still holds"))
		}
	}
	return worlds
}
