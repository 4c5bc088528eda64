package claim_test

import (
	"strings"
	"testing"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/lower"
)

func TestUnfold(t *testing.T) {
	parse := func(src string) *expr.Expr {
		e, err := lower.Expr(src)
		if err != nil {
			t.Fatalf("%s: %v", src, err)
		}
		return e
	}
	var definitions []claim.Definition
	for _, d := range []string{`s = m + 1`, `t = s^2`, `f(m) = s / m`, `g(a, b) = a - b`} {
		head, body, _ := strings.Cut(d, " = ")
		definitions = append(definitions, claim.Definition{Head: parse(head), Body: parse(body)})
	}
	for _, c := range []struct {
		src, want string
		wrt       []string
	}{
		{`t`, `(m + 1)^2`, nil},
		{`t`, `s^2`, []string{"s"}},
		{`f(3)`, `(3 + 1) / 3`, nil},
		{`f`, `(m + 1) / m`, nil},
		{`g(b, a)`, `b - a`, nil},
		{`p(s \mid t)`, `p(s \mid t)`, nil},
	} {
		p, err := claim.Problem{Left: parse(c.src), Right: expr.Int(0), Wrt: c.wrt, Definitions: definitions, Symbols: map[string]expr.Symbol{}}.Unfold()
		if want := parse(c.want); err != nil || !expr.Equal(p.Left, want) {
			t.Errorf("%s in %q: got %s (error: %v), want %s", c.src, c.wrt, p.Left, err, want)
		}
	}
}
