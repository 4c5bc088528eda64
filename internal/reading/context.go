package reading

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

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

// A definer picks the value that defines a name.
type definer = func(name string, values []*scope.Value) *scope.Value

func undefined(string, []*scope.Value) *scope.Value { return nil }

// latest picks the newest definition, or one that a "where" is about to give. It leaves subject to the past.
func latest(view scope.View, subject string) definer {
	return func(name string, values []*scope.Value) *scope.Value {
		later := view.Later(name)
		if later != nil && name != subject && later.Sentence == view.Sentence && later.Case == nil && (len(values) == 0 || later.Anew) {
			return later
		}
		if len(values) == 0 {
			return nil
		}
		return values[0]
	}
}

// readings yields each question in each of its contexts, leaving out repeats.
func (s *step) readings(yield func(claim.Reading) bool) {
	questions := s.questions()
	seen := make([][]string, len(questions))
	// All the questions are tried in their likeliest contexts before any in the remoter ones.
	for _, contexts := range []func(question) []claim.Reading{s.nearContexts, s.farContexts} {
		for i, q := range questions {
			for _, r := range contexts(q) {
				key := fmt.Sprintf("%p %p %v %v %v %v %v %v", r.Left, r.Right, spans(r), r.Layout, r.Guess, len(r.Model.Laws), len(r.Symbols), r.Whole)
				if slices.Contains(seen[i], key) {
					continue
				}
				seen[i] = append(seen[i], key)
				if r.Whole {
					r.Unsettled = s.unsettled(r.Problem)
				}
				r.Borrowed, r.Tied = s.borrowed(r.Problem), s.tied(r.Problem)
				if !yield(r) {
					return
				}
			}
		}
	}
}

func spans(r claim.Reading) (ends []int) {
	for _, d := range r.Definitions {
		ends = append(ends, d.Span.End)
	}
	for _, h := range r.Hypotheses {
		ends = append(ends, h.Span.End)
	}
	return ends
}

func (s *step) subjectName() string {
	if subject := s.chain.subject.expr(); subject != nil && headOf(subject) != nil {
		return headOf(subject).Name
	}
	return ""
}

// set puts a question in the context that view and define give.
func (s *step) set(q question, view scope.View, define definer, assumed bool) claim.Reading {
	r := q.Reading
	layouts, _ := s.layouts()
	r.Layout = layouts[0]
	r.Problem = view.Gather(r.Problem, scope.Choice{Assumed: assumed, Without: q.without, Define: func(name string, values []*scope.Value) *scope.Value {
		if v := define(name, values); v != nil && !s.isCoordinate(q, v) && (view != s.view || !s.outgrows(v)) {
			return v
		}
		return nil
	}})
	// An equation that is being tested is no hypothesis of its own test.
	own := r.Hypotheses[:len(q.Hypotheses)]
	r.Hypotheses = append(own, slices.DeleteFunc(slices.Clone(r.Hypotheses[len(own):]), func(h claim.Hypothesis) bool { return q.Derived && h.Span == q.Against })...)
	if assumed {
		r.Hypotheses = append(r.Hypotheses, s.worded(r.Problem)...)
	}
	return r
}

// outgrows reports whether the new side keeps as a symbol what an earlier sentence set to a number in passing.
// Had the author still meant that number, it would stand there.
func (s *step) outgrows(v *scope.Value) bool {
	right := s.right.expr()
	return v.Passing && v.Sentence < s.view.Sentence-1 && right != nil && right.Mentions(v.Defines.Head.Name)
}

// isCoordinate reports whether the symbol that v defines must stay free in q:
// an argument of the density, such as y in y = Φθ + ε, or a sample mean while the sample's size varies.
func (s *step) isCoordinate(q question, v *scope.Value) bool {
	name := v.Defines.Head.Name
	if p := densityIn(s.chain.subject.expr()); p != nil && p.Mentions(name) && !q.Left.HasChance() && !q.Right.HasChance() {
		return slices.ContainsFunc(q.Wrt, func(variable string) bool { return s.view.DependsOn(v.Body, variable) }) || p.Args[0].Mentions(name)
	}
	return v.Body.Any(func(e *expr.Expr) bool {
		if e.Op != expr.Sum {
			return false
		}
		count := e.Args[2]
		if count.Op == expr.Sym {
			if values := s.view.Definitions(count.Name); len(values) > 0 && values[0].Body.IsInt(0) {
				return true
			}
		}
		return q.Limit != nil && count.Mentions(q.Limit.Var)
	})
}

// nearContexts are the ones in which most steps hold: with nothing unfolded, with everything, and between.
func (s *step) nearContexts(q question) []claim.Reading {
	if q.ShapesOnly {
		return []claim.Reading{s.set(q, s.view, undefined, false)}
	}
	full := s.set(q, s.view, latest(s.view, s.subjectName()), true)
	bare := s.set(q, s.view, undefined, false)
	if len(spans(bare)) == len(spans(full)) {
		return s.inLayouts(full)
	}
	bare.Whole = false
	readings := s.inLayouts(bare)
	if q.Central {
		bridged := s.set(q, s.view, s.bridging(q), false)
		if bridged.Whole = false; len(bridged.Definitions) < len(full.Definitions) {
			readings = append(readings, s.inLayouts(bridged)...)
		}
	}
	readings = append(readings, s.inLayouts(full)...)
	// A partial derivative holds the other symbols of its result fixed, whatever they are set to elsewhere.
	if q.Left.Has(expr.Deriv) {
		all := latest(s.view, s.subjectName())
		partial := s.set(q, s.view, func(name string, values []*scope.Value) *scope.Value {
			if q.Right.Mentions(name) || len(values) > 0 && values[0].Head.Op == expr.Sym && !q.Left.Mentions(name) && values[0].Case != nil {
				return nil
			}
			return all(name, values)
		}, false)
		partial.Whole = false
		readings = append(readings, s.inLayouts(partial)...)
	}
	return readings
}

// bridging unfolds only the symbols that one side has and the other lacks.
func (s *step) bridging(q question) definer {
	all := latest(s.view, s.subjectName())
	return func(name string, values []*scope.Value) *scope.Value {
		if q.Left.Mentions(name) && q.Right.Mentions(name) {
			return nil
		}
		v := all(name, values)
		if v != nil && !q.Left.Mentions(name) && !q.Right.Mentions(name) && v.Head.Op != expr.Call &&
			!slices.ContainsFunc(scope.Needs(*v.Defines), func(n string) bool { return q.Left.Mentions(n) != q.Right.Mentions(n) }) {
			return nil
		}
		return v
	}
}

func (s *step) inLayouts(r claim.Reading) []claim.Reading {
	readings := []claim.Reading{r}
	if !slices.ContainsFunc(parts(r.Problem), func(e *expr.Expr) bool { return e.Has(expr.Deriv) }) {
		return readings
	}
	layouts, grade := s.layouts()
	for _, layout := range layouts[1:] {
		other := question{Reading: r}.graded(grade, "derivatives are laid out another way").Reading
		other.Layout, other.Central = layout, r.Central && grade == claim.Plain && layout == claim.Numerator
		readings = append(readings, other)
	}
	return readings
}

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
	{false, (*step).withOlderDefinitions},
	{false, (*step).withoutAssumptions},
	{false, (*step).withEquations},
	{false, (*step).withEndedCases},
	{true, (*step).withDeviations},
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

// sampleMean returns the customary definition of x̄, if p sums over a family x.
func sampleMean(name string, p claim.Problem) *scope.Value {
	family, barred := strings.CutPrefix(name, `\bar{`)
	family = strings.TrimSuffix(family, "}")
	var value *scope.Value
	for _, part := range parts(p) {
		part.Walk(func(e *expr.Expr) bool {
			member := &expr.Expr{Op: expr.Member, Name: family, Args: []*expr.Expr{e.Var}}
			if barred && value == nil && e.Op == expr.Sum && e.Args[1].IsInt(1) && e.Args[0].Any(func(n *expr.Expr) bool { return expr.Equal(n, member) }) {
				body := expr.New(expr.Div, e.With(member, e.Args[1], e.Args[2]), e.Args[2])
				value = &scope.Value{Head: expr.Name(name), Body: body, Defines: &claim.Definition{Head: expr.Name(name), Body: body}}
			}
			return barred
		})
	}
	return value
}

var crossBlock = regexp.MustCompile(`^(\\Sigma|\\Lambda|[CKPSV])([_^]\{)(\\?\w)(,?)(\\?\w)\}$`)

// mirroredBlock returns the customary definition of Σ₂₁ as the transpose of Σ₁₂, if p has both.
func mirroredBlock(name string, p claim.Problem) *scope.Value {
	m := crossBlock.FindStringSubmatch(name)
	if m == nil || m[3] <= m[5] {
		return nil
	}
	mirror := m[1] + m[2] + m[5] + m[4] + m[3] + "}"
	if !slices.Contains(freeIn(p), mirror) {
		return nil
	}
	body := expr.New(expr.Transpose, expr.Name(mirror))
	return &scope.Value{Head: expr.Name(name), Body: body, Defines: &claim.Definition{Head: expr.Name(name), Body: body}}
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

// withDeviations reads N(μ, σ) with σ as the standard deviation, which many notes mix with N(μ, σ²).
func (s *step) withDeviations(_ question, full claim.Reading) []claim.Reading {
	r, changed := full, false
	change := func(e *expr.Expr) *expr.Expr {
		other := respread(e, asDeviation)
		changed = changed || other != e
		return other
	}
	r.Left, r.Right, r.Model.Laws = change(r.Left), change(r.Right), slices.Clone(r.Model.Laws)
	for i, law := range r.Model.Laws {
		r.Model.Laws[i].Value = change(law.Value)
	}
	if !changed {
		return nil
	}
	return []claim.Reading{aside(r, claim.Guessed, "the second parameter of N is a standard deviation")}
}
