package judge

import (
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/memo"
)

// A Memory answers as the functions of the same names do, and spends the same work, but judges each problem once.
// The zero Memory remembers nothing.
type Memory struct{ *memo.Memo }

// A funded value goes into a judgement, or comes out of it, with what is left of the budget.
type funded[T any] struct {
	value  T
	budget Budget
}

// spending gives a method of Budget a memory. The budget is part of the question, so it runs out where it would have.
func spending[T any](method func(*Budget, claim.Problem) T) func(Memory, *Budget, claim.Problem) T {
	ask := memo.Remembering(func(q funded[claim.Problem]) funded[T] {
		answer := method(&q.budget, q.value)
		return funded[T]{answer, q.budget}
	})
	return func(m Memory, b *Budget, p claim.Problem) T {
		answer := ask(m.Memo, funded[claim.Problem]{p, *b})
		*b = answer.budget
		return answer.value
	}
}

// slim lets go of the instance behind a counterexample, which is large, and which only Decide looks at.
func (r Result) slim() Result {
	r.Counter.witness = nil
	return r
}

type tested struct {
	result  Result
	problem claim.Problem
}

var (
	plausibleOnce    = spending((*Budget).Plausible)
	testOnce         = spending(func(b *Budget, p claim.Problem) Result { return b.Test(p).slim() })
	screenOnce       = spending(func(b *Budget, p claim.Problem) Result { return b.Screen(p).slim() })
	decideOnce       = memo.Remembering(func(p claim.Problem) Result { return Decide(p).slim() })
	strengthenedOnce = memo.Remembering(func(t tested) Result { return t.result.Strengthened(t.problem) })
)

func (m Memory) Plausible(b *Budget, p claim.Problem) bool { return plausibleOnce(m, b, p) }
func (m Memory) Test(b *Budget, p claim.Problem) Result    { return testOnce(m, b, p) }
func (m Memory) Screen(b *Budget, p claim.Problem) Result  { return screenOnce(m, b, p) }
func (m Memory) Decide(p claim.Problem) Result             { return decideOnce(m.Memo, p) }

func (m Memory) Strengthened(r Result, p claim.Problem) Result {
	return strengthenedOnce(m.Memo, tested{r, p})
}
