package reading

import (
	"fmt"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/scope"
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
				// A decimal is what particular numbers give, so a symbol with no value shows only that one was missed.
				if role.IsConstant(r.Right) && hasDecimals(r.Right) && len(unvalued(r.Problem)) > 0 {
					r.Central, r.Whole = false, false
				}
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
// an argument of the density, such as y in y = Φθ + ε, a sample mean while the sample's size varies,
// or the variable of a derivative that is given as a function of it.
func (s *step) isCoordinate(q question, v *scope.Value) bool {
	name := v.Defines.Head.Name
	if variableOf(q.Left) == name && q.Right.Mentions(name) && role.IsConstant(v.Body) {
		return true
	}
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
		// So it does with all that a function has as written.
		if written := s.set(q, s.view, func(name string, values []*scope.Value) *scope.Value {
			if v := all(name, values); v != nil && q.Left.Mentions(name) && !q.Right.Mentions(name) {
				return v
			}
			return nil
		}, false); len(written.Definitions) > 0 {
			readings = append(readings, s.inLayouts(aside(written, claim.Guessed, "the other symbols of the function are held fixed"))...)
		}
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
