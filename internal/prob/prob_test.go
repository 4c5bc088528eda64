package prob_test

import (
	"errors"
	"testing"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/prob"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/source"
)

// resolve reads an equation in which x has the given law, if any.
func resolve(t *testing.T, law, left, right string) ([]prob.Reading, error) {
	t.Helper()
	parse := func(src string) *expr.Expr {
		e, err := lower.Expr(src)
		if err != nil {
			t.Fatalf("%s: %v", src, err)
		}
		return e
	}
	p := claim.Problem{Left: parse(left), Right: parse(right)}
	if law != "" {
		p.Model.Laws = []claim.Law{{Of: []*expr.Expr{expr.Name("x")}, Value: parse(law)}}
	}
	p, clash := shape.Survey(nil).Infer(p, source.Span{}, shape.General)
	if clash != nil {
		t.Fatalf("%s: %s", left, clash.Message())
	}
	return prob.Resolve(p)
}

func TestTheLikeliestReading(t *testing.T) {
	for _, c := range []struct{ law, left, right, wrong string }{
		{`N(m, s)`, `E[x^3]`, `m^3 + 3 m s`, `m^3 + m s`},
		{`N(m, s)`, `Var(2 x + 1)`, `4 s`, `4 s + 1`},
		{`\mathrm{Poisson}(a)`, `E[x^2]`, `a^2 + a`, `a^2`},
		{`\mathrm{Gamma}(a, b)`, `E[x]`, `a / b`, `b / a`},
		{`\mathrm{Exp}(a)`, `p(x)`, `a \exp(-a x)`, `\exp(-a x)`},
		{``, `p(x, y)`, `p(x \mid y) p(y)`, `p(x) p(y)`},
		{``, `Cov(x, y)`, `E[x y] - E[x] E[y]`, `E[x y] + E[x] E[y]`},
	} {
		for right, want := range map[string]judge.Outcome{c.right: judge.Holds, c.wrong: judge.Fails} {
			readings, err := resolve(t, c.law, c.left, right)
			if err != nil {
				t.Errorf("%s = %s: %v", c.left, right, err)
			} else if got := judge.Test(readings[0].Problem); got.Outcome != want {
				t.Errorf("%s = %s: outcome %d (%s), want %d", c.left, right, got.Outcome, got.Reason, want)
			}
		}
	}
}

func TestAMomentWithNoLawIsUndetermined(t *testing.T) {
	if _, err := resolve(t, ``, `E[x]`, `m`); !errors.Is(err, prob.ErrUndetermined) {
		t.Errorf("got %v, want %v", err, prob.ErrUndetermined)
	}
}
