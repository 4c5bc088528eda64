package judge_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/source"
)

func parse(t *testing.T, src string) *expr.Expr {
	t.Helper()
	e, err := lower.Expr(src)
	if err != nil {
		t.Fatalf("%s: %v", src, err)
	}
	return e
}

// pose completes p with its sides and types it: A and B are n×n, and c is positive.
func pose(t *testing.T, p claim.Problem, left, right string) claim.Problem {
	t.Helper()
	square := expr.Symbol{Kind: expr.Matrix, Shape: expr.Shape{Rows: expr.Name("n"), Cols: expr.Name("n")}}
	p.Left, p.Right = parse(t, left), parse(t, right)
	p.Symbols = map[string]expr.Symbol{"A": square, "B": square, "c": {Kind: expr.Scalar, Shape: expr.ScalarShape(), Traits: expr.Positive}}
	p, clash := shape.Survey(nil).Infer(p, source.Span{}, shape.General)
	if clash != nil {
		t.Fatalf("%s and %s: %s", left, right, clash.Message())
	}
	return p
}

func TestEachRelation(t *testing.T) {
	plain := func(r claim.Relation) claim.Problem { return claim.Problem{Relation: r} }
	inX := func(r claim.Relation) claim.Problem { return claim.Problem{Relation: r, Wrt: []string{"x"}} }
	as := func(r claim.Relation, to string) claim.Problem {
		return claim.Problem{Relation: r, Limit: &claim.Limit{Var: "x", To: parse(t, to)}}
	}
	given := func(left string, r claim.Relation, right string) claim.Problem {
		return claim.Problem{Hypotheses: []claim.Hypothesis{{Left: parse(t, left), Relation: r, Right: parse(t, right)}}}
	}
	defined := claim.Problem{Definitions: []claim.Definition{{Head: parse(t, `f(x)`), Body: parse(t, `x^2`)}}}
	for _, c := range []struct {
		claim.Problem
		left, right, wrong string
		least              judge.Outcome
	}{
		{plain(claim.Equal), `(A B)^{-1}`, `B^{-1} A^{-1}`, `A^{-1} B^{-1}`, judge.Proved},
		{plain(claim.Equal), `\sqrt{x^2}`, `|x|`, `x`, judge.Holds},
		// Float64 alone would acquit the first of these twins, and accuse the second claim.
		{plain(claim.Equal), `x`, `x + 0`, `x + 10^{-20}`, judge.Proved},
		{plain(claim.Equal), `(x + 10^{20}) - 10^{20}`, `x`, `0`, judge.Proved},
		{inX(claim.UpToConstant), `(x + y)^2`, `x^2 + 2 x y`, `y^2 + 2 x y`, judge.Holds},
		{inX(claim.Proportional), `\exp(x + y)`, `\exp(x)`, `\exp(y)`, judge.Holds},
		{plain(claim.Rounded), `\frac{2}{3}`, `0.67`, `0.69`, judge.Holds},
		{as(claim.Approx, `\infty`), `\frac{c}{1 + x}`, `\frac{c}{x}`, `\frac{c}{x^2}`, judge.Holds},
		{as(claim.Approx, `0`), `\exp(-x^2)`, `1 - x^2`, `1 - 2 x^2`, judge.Holds},
		{as(claim.Tends, `\infty`), `\frac{c x}{c + x}`, `c`, `1`, judge.Holds},
		{as(claim.Tends, `0`), `\frac{\exp(x) - 1}{x}`, `1`, `0`, judge.Holds},
		{plain(claim.Less), `2 x y`, `x^2 + y^2 + c`, `x^2 + y^2`, judge.Holds},
		{plain(claim.LessEq), `2 x y`, `x^2 + y^2`, `x^2`, judge.Holds},
		{plain(claim.NotEqual), `x^2`, `-c`, `x \cdot x`, judge.Holds},
		{given(`x + y`, claim.Equal, `1`), `x^2 - y^2`, `x - y`, `y - x`, judge.Holds},
		{given(`x`, claim.Less, `y`), `|x - y|`, `y - x`, `x - y`, judge.Holds},
		{defined, `f(2 y)`, `4 y^2`, `2 y^2`, judge.Proved},
	} {
		if got := judge.Decide(pose(t, c.Problem, c.left, c.right)); got.Outcome < c.least {
			t.Errorf("%s against %s: outcome %d (%s), want at least %d", c.left, c.right, got.Outcome, got.Reason, c.least)
		}
		if got := judge.Decide(pose(t, c.Problem, c.left, c.wrong)); got.Outcome != judge.Fails || got.Witness == nil {
			t.Errorf("%s against %s: outcome %d (%s), want a counterexample", c.left, c.wrong, got.Outcome, got.Reason)
		}
	}
}

func TestNoEvidenceIsNoVerdict(t *testing.T) {
	impossible := claim.Problem{Hypotheses: []claim.Hypothesis{{Left: parse(t, `x^2`), Relation: claim.Less, Right: expr.Int(0)}}}
	for _, p := range []claim.Problem{pose(t, impossible, `x`, `x`), pose(t, claim.Problem{}, `\log(-c)`, `c`)} {
		if got := judge.Decide(p); got.Outcome != judge.Unknown || !strings.HasPrefix(got.Reason, "too few instances: ") {
			t.Errorf("%s: outcome %d (%s), want too few instances", p.Left, got.Outcome, got.Reason)
		}
	}
}

func TestACounterexampleIsSmallExactAndRepeatable(t *testing.T) {
	p := pose(t, claim.Problem{}, `A B`, `B A`)
	got := judge.Decide(p)
	if w := got.Witness; w == nil || !w.Exact || !got.Partly || len(w.Trials[0].Left) != 2 || reflect.DeepEqual(w.Trials[0].Left, w.Trials[0].Right) {
		t.Fatalf("want exact 2×2 sides that differ, and agreement for scalars; got %+v, %+v", got, w)
	}
	if again := judge.Decide(p).Witness; !reflect.DeepEqual(again, got.Witness) {
		t.Errorf("got %+v, then %+v", got.Witness, again)
	}
}
