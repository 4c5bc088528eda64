package reading

import (
	"cmp"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/scope"
)

const (
	// maxForms is how many earlier forms of its left side a claim is compared with.
	maxForms = 6
	// nearby is how many sentences back an equation may stand and still be the one that a claim follows from.
	nearby = 3
)

// A question is a reading that still lacks its context.
type question struct {
	claim.Reading
	// main questions are set in every context; the others in the likeliest only.
	main bool
	// without is the Key of the law or moment that is in question.
	without string
}

func (q question) graded(grade claim.Grade, guess string) question {
	q.main = false
	if grade > q.Grade || q.Guess == "" {
		q.Guess = guess
	}
	q.Grade = max(q.Grade, grade)
	return q
}

// questions returns what a link may be claiming, likeliest first.
func (s *step) questions() []question {
	var qs []question
	for i, left := range s.left.variants {
		for j, right := range s.right.variants {
			// Two ambiguous sides are most often ambiguous in the same way.
			if s.role == role.Definition || i > 0 && j > 0 && left.Guess != right.Guess {
				continue
			}
			for _, q := range s.compare(left.Expr, right.Expr) {
				q.Ambiguous = i > 0 || j > 0 || s.guessesCall(s.left) || s.guessesCall(s.right)
				if i > 0 || j > 0 {
					q = q.graded(claim.Plain, cmp.Or(right.Guess, left.Guess))
					// That F(x) fails as a product shows nothing while it may be a function.
					q.Whole = q.Whole && !s.guessesCall(s.left) && !s.guessesCall(s.right)
				}
				qs = append(qs, q)
			}
		}
	}
	if s.previous == nil && s.role != role.Comparison && s.relation() == claim.Equal {
		qs = append(qs, s.consequences()...)
	}
	if s.role == role.Definition {
		qs = append(qs, s.nextTerm()...)
		for _, right := range s.right.variants {
			qs = append(qs, question{Reading: claim.Reading{ShapesOnly: true, Problem: claim.Problem{Left: right.Expr, Right: right.Expr}}})
		}
	}
	return qs
}

// guessesCall reports whether a side is read as calling a function that the note does not define, where it could be a product.
func (s *step) guessesCall(side side) bool {
	return len(side.variants) > 1 && side.expr().Any(func(e *expr.Expr) bool { return e.Op == expr.Call && len(s.view.Definitions(e.Name)) == 0 })
}

// compare sets the right side against each earlier form of the left side, and against the left side itself.
func (s *step) compare(left, right *expr.Expr) []question {
	if q, ok := expansion(left, right); ok {
		return []question{q}
	}
	if s.role == role.Comparison {
		return s.comparisons(left, right)
	}
	var qs []question
	anotherExample := false
	for _, v := range s.earlierForms(left) {
		old, now, relation := v.Body, right, s.relation()
		// A number that the left side once had says nothing of a formula for it, nor of the next example.
		if role.IsConstant(old) && (!role.IsConstant(now) || v.Sentence != s.view.Sentence && s.mood != cue.Concluded) && headOf(left) != nil {
			anotherExample = anotherExample || role.IsConstant(now)
			continue
		}
		if old.Op != expr.Distribution || now.Op != expr.Distribution {
			old, now = asDensity(old, densityIn(left)), asDensity(now, densityIn(left))
		}
		relation = cmp.Or(relation, v.Relation)
		// One of the two may be the logarithm of the other's left side.
		if wasLog, isLog := v.Head.Is(expr.Log), left.Is(expr.Log); wasLog != isLog {
			if isLog {
				old = logOf(old)
			} else {
				now = logOf(now)
			}
			if relation != claim.Equal {
				relation = claim.UpToConstant
			}
		}
		q := question{main: len(qs) == 0, Reading: claim.Reading{Against: v.Span, Central: len(qs) < 2, Whole: true}}
		q.Left, q.Right, q.Relation = old, now, relation
		qs = append(qs, s.loosenings(q, isLogDensity(left) || isLogDensity(v.Head))...)
	}
	// D(β, τ) after D(β, σ²) is the same quantity in other coordinates.
	if values := s.view.Definitions(left.Name); left.Op == expr.Call && len(qs) == 0 && len(values) > 0 && s.previous == nil && len(cue.Names(expr.New(expr.Tuple, left.Args...))) == len(left.Args) {
		q := question{Reading: claim.Reading{Against: values[0].Span, Guess: "the function is written in other coordinates"}}
		q.Left, q.Right, q.Relation = values[0].Defines.Body, right, s.relation()
		return append(s.loosenings(q, false), s.literal(left, right)...)
	}
	if len(qs) > 0 && headOf(left) != nil && !slices.ContainsFunc(expr.Free(left), right.Mentions) {
		return qs
	}
	for _, q := range s.literal(left, right) {
		if anotherExample {
			q.Central, q.Whole = false, false
		}
		qs = append(qs, q)
	}
	return qs
}

// literal sets the two sides against each other as they stand.
func (s *step) literal(left, right *expr.Expr) []question {
	p := densityIn(s.chain.subject.expr())
	// An edit that makes a condition true for all values shows nothing.
	identity := !s.setsToZero() && !(s.role == role.Condition && s.topics.Has(cue.Stationary)) || s.claimed
	q := question{main: true, Reading: claim.Reading{Central: identity, Whole: identity}}
	if s.previous == nil {
		q.without = scope.Key(left)
	}
	if left.Op != expr.Distribution && left.Op != expr.Prob || right.Op != expr.Distribution {
		left, right = asDensity(left, p), asDensity(right, p)
	}
	q.Left, q.Right, q.Relation = left, right, s.relation()
	subject := s.chain.subject.expr()
	return s.loosenings(q, isLogDensity(subject))
}

// isLogDensity reports whether e is the logarithm of a density or a likelihood, or of a product of them.
func isLogDensity(e *expr.Expr) bool {
	if e == nil || !e.Is(expr.Log) {
		return false
	}
	of := e.Args[0]
	return of.Named() || of.Op != expr.Div && of.Has(expr.Prob, expr.Density)
}

// isOutdated reports whether v gives a probability or a moment of a variable that may since have become another.
// Notes go through many distributions, and call the variable X each time.
func (s *step) isOutdated(v *scope.Value) bool {
	if !v.Head.IsChance() || v.Paragraph == s.view.Paragraph {
		return false
	}
	redrawn := slices.ContainsFunc(s.view.Laws(), func(l *scope.Law) bool {
		return l.Anew && l.Time > v.Time && l.Key != scope.Key(v.Head) && slices.ContainsFunc(expr.Free(l.Of...), v.Head.Mentions)
	})
	of := v.Head.Args[0]
	lone := v.Head.Op != expr.Prob && v.Head.Op != expr.Divergence && of.Op == expr.Sym && len(s.view.Definitions(of.Name)) == 0
	return redrawn || lone && s.mood != cue.Concluded
}

func logOf(e *expr.Expr) *expr.Expr {
	if e.Is(expr.Exp) {
		return e.Args[0]
	}
	return expr.Fn(expr.Log, e)
}

// earlierForms returns the forms given for left before this chain began, newest first.
func (s *step) earlierForms(left *expr.Expr) []*scope.Value {
	if s.previous != nil && headOf(left) == nil && !left.HasChance() {
		return nil
	}
	forms := slices.DeleteFunc(s.view.Forms(left), func(v *scope.Value) bool {
		relaid := left.Has(expr.Deriv) && s.layoutSection > v.Section+1
		return v.Body == nil || v.Time > s.chain.time || relaid || s.isOutdated(v) || s.role == role.Equation && left.Op == expr.Sym
	})
	return forms[:min(len(forms), maxForms)]
}
