package reading

import (
	"cmp"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/scope"
)

const (
	// maxEnded is how many cases that are over may be tried as if they still held.
	maxEnded = 3
	// maxOlder is how many older definitions are tried, one at a time.
	maxOlder = 8
)

// farContexts draw on what else the note has said. Each row of the table offers some.
func (s *step) farContexts(q question) []claim.Reading {
	if !q.main && !(q.Central && q.Grade == claim.Plain) {
		return nil
	}
	full := s.set(q, s.view, latest(s.view, s.subjectName()), true)
	var readings []claim.Reading
	for _, offer := range offers {
		if q.main || offer.always {
			readings = append(readings, offer.readings(s, q, full)...)
		}
	}
	return readings
}

var offers = []struct {
	// always is set if the row is offered to a question that is not a main one.
	always   bool
	readings func(s *step, q question, full claim.Reading) []claim.Reading
}{
	{true, (*step).withResults},
	{true, (*step).withLaterDefinitions},
	{true, (*step).withStacking},
	{true, (*step).withShiftedDefinitions},
	{true, (*step).withOlderDefinitions},
	{false, (*step).withoutAssumptions},
	{false, (*step).withEquations},
	{false, (*step).withEndedCases},
	{true, (*step).withDeviations},
	{true, (*step).withBits},
	{true, (*step).withTwoValues},
	{true, (*step).withCustomaryFunctions},
	{true, (*step).withParameterSubscripts},
	{true, (*step).withPowerT},
}

func aside(r claim.Reading, grade claim.Grade, guess string) claim.Reading {
	r = question{Reading: r}.graded(grade, guess).Reading
	r.Central, r.Whole = false, false
	return r
}

// withResults puts in what earlier formulas gave for parts of the sides: E[X²], ∂ℓ/∂μ, a density.
func (s *step) withResults(q question, _ claim.Reading) []claim.Reading {
	results := slices.DeleteFunc(s.view.Results(), func(v *scope.Value) bool {
		return v.Time > s.chain.time || v.Relation != claim.Equal && v.Relation != q.Relation || v.Body.Op == expr.Tuple
	})
	var put func(e *expr.Expr, depth int) *expr.Expr
	put = func(e *expr.Expr, depth int) *expr.Expr {
		if len(e.Args) == 0 {
			return e
		}
		for _, v := range results {
			if depth < 3 && expr.Equal(v.Head, e) && v.Span != q.Against && !v.Body.Any(func(n *expr.Expr) bool { return expr.Equal(n, e) }) {
				if q.Against.IsZero() {
					q.Against = v.Span
				}
				return put(asDensity(v.Body, densityIn(e)), depth+1)
			}
		}
		return e.MapArgs(func(a *expr.Expr) *expr.Expr { return put(a, depth) })
	}
	// The earlier forms of a whole left side are questions of their own.
	left, right := q.Left.MapArgs(func(a *expr.Expr) *expr.Expr { return put(a, 0) }), put(q.Right, 0)
	if s.previous != nil {
		left = put(q.Left, 0)
	}
	if left == q.Left && right == q.Right {
		return nil
	}
	q.Left, q.Right, q.Whole = left, right, false
	return s.nearContexts(q)
}

// withLaterDefinitions serves a result that is stated before its terms, and x̄ where only words define it.
func (s *step) withLaterDefinitions(q question, full claim.Reading) []claim.Reading {
	now, grade := latest(s.view, s.subjectName()), claim.Plain
	r := s.set(q, s.view, func(name string, values []*scope.Value) *scope.Value {
		if v := now(name, values); v != nil || name == s.subjectName() {
			return v
		}
		if v := s.view.Later(name); v != nil && v.Case == nil {
			if v.Section != s.view.Section {
				grade = claim.Recalled
			}
			return v
		}
		return cmp.Or(sampleMean(name, full.Problem), mirroredBlock(name, full.Problem))
	}, true)
	if len(r.Definitions) == len(full.Definitions) {
		return nil
	}
	if grade != claim.Plain {
		r.Grade, r.Guess, r.Whole = max(r.Grade, grade), "a definition in a later section holds here", false
	}
	return s.inLayouts(r)
}

// withOlderDefinitions tries the first form of every symbol, then each older form by itself.
func (s *step) withOlderDefinitions(q question, full claim.Reading) []claim.Reading {
	now := latest(s.view, s.subjectName())
	first := s.set(q, s.view, func(name string, values []*scope.Value) *scope.Value {
		if len(values) > 1 {
			return values[len(values)-1]
		}
		return now(name, values)
	}, true)
	first.Whole = false
	readings := []claim.Reading{first}
	if !q.main {
		return readings
	}
	for _, d := range full.Definitions {
		values := s.view.Definitions(d.Head.Name)
		replaced := s.view.Replaced(d.Head.Name)
		for i, older := range slices.Concat(values, replaced[:min(1, len(replaced))]) {
			if older.Span == d.Span || len(readings) > maxOlder || i > 3 && i < len(values) {
				continue
			}
			r := s.set(q, s.view, func(name string, values []*scope.Value) *scope.Value {
				if name == d.Head.Name {
					return older
				}
				return now(name, values)
			}, true)
			if i < len(values) {
				readings = append(readings, aside(r, claim.Plain, ""))
			} else {
				readings = append(readings, aside(r, claim.Recalled, expr.UnicodeName(d.Head.Name)+" has its earlier meaning"))
			}
		}
	}
	return readings
}

// withoutAssumptions serves when the standing equations cannot be met together.
func (s *step) withoutAssumptions(q question, full claim.Reading) []claim.Reading {
	r := s.set(q, s.view, latest(s.view, s.subjectName()), false)
	if r.Whole = false; len(r.Hypotheses) == len(full.Hypotheses) {
		return nil
	}
	return []claim.Reading{r}
}

// withEquations adds the equations met in passing that share a symbol with the claim: each, then the last two.
func (s *step) withEquations(q question, full claim.Reading) []claim.Reading {
	var found []claim.Hypothesis
	free := freeIn(full.Problem)
	for _, c := range s.view.Equations() {
		names := expr.Free(c.Left, c.Right)
		shared := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !slices.Contains(namesIn(full.Problem), name) })
		defines := headOf(c.Left) != nil && !slices.Contains(free, headOf(c.Left).Name)
		if !c.Standing && !defines && c.Time <= s.chain.time && c.Span != q.Against && 2*len(shared) > len(names) && !c.Left.HasChance() && len(found) < 3 {
			found = append(found, c.Hypothesis)
		}
	}
	sets := slices.Collect(slices.Chunk(found, 1))
	if len(found) > 1 {
		sets = append(sets, found[:2])
	}
	var readings []claim.Reading
	for _, set := range sets {
		under := q
		under.Hypotheses, under.Against, under.Derived = slices.Concat(q.Hypotheses, set), set[0].Span, true
		readings = append(readings, aside(s.set(under, s.view, latest(s.view, s.subjectName()), true), claim.Plain, ""))
	}
	return readings
}

func (s *step) withEndedCases(q question, full claim.Reading) []claim.Reading {
	var readings []claim.Reading
	if view := s.view.In(nil); len(spans(s.set(q, view, latest(view, s.subjectName()), true))) > len(spans(full)) {
		readings = append(readings, aside(s.set(q, view, latest(view, s.subjectName()), true), claim.Recalled, "a number given earlier still holds"))
	}
	for _, e := range slices.Backward(s.ended) {
		grade := claim.Recalled
		if e.section != s.view.Section {
			grade = claim.Stretched
		}
		view := s.view.In(e.Case)
		r := s.set(q, view, latest(view, s.subjectName()), true)
		if !slices.Equal(spans(r), spans(full)) || !sameTraits(r.Symbols, full.Symbols) {
			readings = append(readings, aside(r, grade, "an earlier special case still holds"))
		}
	}
	return readings
}

func sameTraits(a, b map[string]expr.Symbol) bool {
	for name, symbol := range a {
		if symbol.Traits != b[name].Traits {
			return false
		}
	}
	return true
}
