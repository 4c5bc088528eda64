package world

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// A question is a world that still lacks its context.
type question struct {
	World
	// main questions are set in every context; the others in the likeliest only.
	main bool
	// without is the Key of the law or moment that is in question.
	without string
	// Unaided is set if it is to draw on no definition.
	Unaided bool
}

// ask returns the main question whether two expressions stand in a relation.
func ask(left, right *expr.Expr, relation claim.Relation) question {
	q := question{main: true, World: World{Central: true, Complete: true}}
	q.Left, q.Right, q.Relation = left, right, relation
	return q
}

func (q question) supposing(rank Rank, text string) question {
	q.main, q.World = false, q.Supposing(rank, text)
	return q
}

// restating makes q a comparison with an earlier form.
func (q question) restating(v *fact.Value) question {
	q.World = q.on(v)
	q.Ask, q.Against = Restates, v.At
	return q
}

// questions returns what a link may be claiming, likeliest first.
func (s poser) questions() []question {
	var qs []question
	if s.Sign.Kind == tex.Assigns {
		return s.gradients()
	}
	if s.Role != role.Definition {
		// What is costly to evaluate could use up the budget before the cheap question is reached.
		if s.Left.Expr().Has(expr.Limit, expr.Min, expr.Max, expr.ArgMin, expr.ArgMax) {
			qs = append(s.differences(), s.inEachSense()...)
		} else {
			qs = append(s.inEachSense(), s.differences()...)
		}
	}
	if s.Previous == nil && s.Role != role.Comparison && s.Relation() == claim.Equal {
		qs = append(qs, s.consequences()...)
	}
	for _, counterparts := range []func() []question{s.standards, s.lastLine, s.gradients, s.analogues} {
		qs = append(qs, counterparts()...)
	}
	if s.Role == role.Definition {
		qs = slices.Concat(qs, s.nextTerm(), s.carriedOver(), s.inversions(), s.unrolled())
		for _, right := range s.Right.Variants {
			q := question{World: World{Ask: WellFormed}}
			q.Left, q.Right = right.Expr, right.Expr
			qs = append(qs, q)
		}
	}
	return qs
}

// carriedOver sets what seems to define a name against its definition in an earlier note.
func (s poser) carriedOver() []question {
	left := s.Left.Expr()
	values := s.View.Inheriting().Definitions(left.Name)
	if len(values) == 0 || values[0].Elsewhere == "" || !expr.Equal(values[0].Head, left) || values[0].Body.IsConstant() {
		return nil
	}
	q := ask(values[0].Body, s.Right.Expr(), claim.Equal).restating(values[0])
	q.Complete = false
	return []question{q}
}

// inEachSense poses the step under each reading of its notation.
func (s poser) inEachSense() (qs []question) {
	called := s.guessesCall(s.Left) || s.guessesCall(s.Right)
	for i, left := range s.Left.Variants {
		for j, right := range s.Right.Variants {
			// Two ambiguous sides are most often ambiguous in the same way.
			if i > 0 && j > 0 && left.Guess != right.Guess {
				continue
			}
			for _, q := range s.compare(left.Expr, right.Expr) {
				switch {
				case i > 0 || j > 0:
					q.main, q.World = false, q.on(fact.Guess(cmp.Or(right.Guess, left.Guess)))
					// That F(x) fails as a product shows nothing while it may be a function.
					q.Complete = q.Complete && !called
				case called:
					guess := fact.Guess("a name before brackets is a function")
					guess.Likeliest = true
					q.World = q.on(guess)
				}
				qs = append(qs, q)
			}
		}
	}
	return qs
}

// guessesCall reports whether a side is read as calling a function that the note does not define, where it could be a product.
func (s poser) guessesCall(side step.Side) bool {
	return len(side.Variants) > 1 && side.Expr().Any(func(e *expr.Expr) bool { return e.Op == expr.Call && len(s.View.Definitions(e.Name)) == 0 })
}

// compare sets the right side against each earlier form of the left side, and against the left side itself.
func (s poser) compare(left, right *expr.Expr) []question {
	if qs := s.expansions(left, right); qs != nil {
		return qs
	}
	if subject := s.Chain.Subject.Expr(); s.WritesOutZero() {
		q := ask(s.withListedArguments(subject), right, claim.Equal)
		scaled := ask(right, left, claim.Equal).supposing(Guessed, "a factor is divided out")
		scaled.World = scaled.aside()
		scaled.Hypotheses = []claim.Hypothesis{{Left: q.Left, Right: left, Unknowns: []string{variableOf(subject)}}}
		return []question{q, scaled}
	}
	remainders := 0
	left, right = s.withListedArguments(s.withFreshRemainders(left, &remainders)), s.withFreshRemainders(right, &remainders)
	if s.Role == role.Comparison {
		return s.comparisons(left, right)
	}
	var qs []question
	anotherExample := false
	for _, v := range s.EarlierForms(left) {
		// A number that the left side once had says nothing of a formula for it, nor of the next example.
		if v.Body.IsConstant() && (!right.IsConstant() || v.Sentence != s.View.Sentence && s.Mood != lexicon.Concluded) && claim.HeadOf(left) != nil {
			anotherExample = anotherExample || right.IsConstant()
			continue
		}
		q := s.against(v, left, right)
		q.main, q.Central = len(qs) == 0, len(qs) < 2
		qs = append(qs, s.loosenings(q, claim.IsLogDensity(left) || claim.IsLogDensity(v.Head))...)
	}
	// D(β, τ) after D(β, σ²) is the same quantity in other coordinates.
	if values := s.View.Definitions(left.Name); left.Op == expr.Call && len(qs) == 0 && len(values) > 0 && s.Previous == nil && len(expr.Names(expr.New(expr.Tuple, left.Args...))) == len(left.Args) {
		q := ask(values[0].Defines.Body, right, s.Relation()).restating(values[0]).supposing(Likely, "the function is written in other coordinates")
		q.World = q.aside()
		return append(s.loosenings(q, false), s.literal(left, right)...)
	}
	if len(qs) > 0 && claim.HeadOf(left) != nil && !slices.ContainsFunc(expr.Free(left), right.Mentions) {
		return qs
	}
	for _, q := range s.literal(left, right) {
		if anotherExample {
			q.World = q.aside()
		}
		qs = append(qs, q)
	}
	return qs
}

// withFreshRemainders makes each o(·) and O(·) a function of its own, since two of them never cancel.
func (s poser) withFreshRemainders(side *expr.Expr, count *int) *expr.Expr {
	return side.Rewrite(func(e *expr.Expr) *expr.Expr {
		if e.Op != expr.Call || !lexicon.IsRemainder(symbol.Of(e.Name).Letter()) || len(s.View.Definitions(e.Name)) > 0 {
			return e
		}
		fresh := *e
		*count++
		fresh.Name += "_{" + strconv.Itoa(*count) + "}"
		return &fresh
	})
}

// against sets right against the earlier form v of left. One of the two may be the logarithm of the other's left side.
func (s poser) against(v *fact.Value, left, right *expr.Expr) question {
	old, relation := v.Body, cmp.Or(s.Relation(), v.Relation)
	if old.Op != expr.Distribution || right.Op != expr.Distribution {
		old, right = claim.AsDensity(old, claim.DensityIn(left)), claim.AsDensity(right, claim.DensityIn(left))
	}
	if wasLog, isLog := v.Head.Is(expr.Log), left.Is(expr.Log); wasLog != isLog {
		if isLog {
			old = logOf(old)
		} else {
			right = logOf(right)
		}
		if relation != claim.Equal {
			relation = claim.UpToConstant
		}
	}
	return ask(old, right, relation).restating(v)
}

func logOf(e *expr.Expr) *expr.Expr {
	if e.Is(expr.Exp) {
		return e.Args[0]
	}
	return expr.Fn(expr.Log, e)
}

// literal sets the two sides against each other as they stand.
func (s poser) literal(left, right *expr.Expr) []question {
	subject := s.Chain.Subject.Expr()
	q := ask(left, right, s.Relation())
	// An edit that makes a condition true for all values shows nothing.
	if !s.Claimed && (s.SetsToZero() || s.Role == role.Condition && s.Topics.Has(lexicon.Stationary)) {
		q.World = q.aside()
	}
	if s.Previous == nil {
		q.without = fact.Key(left)
	}
	if p := claim.DensityIn(subject); left.Op != expr.Distribution && left.Op != expr.Prob || right.Op != expr.Distribution {
		q.Left, q.Right = claim.AsDensity(left, p), claim.AsDensity(right, p)
	}
	return s.loosenings(q, claim.IsLogDensity(subject))
}
