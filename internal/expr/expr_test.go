package expr_test

import (
	"slices"
	"testing"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/lower"
)

func mustRead(t *testing.T, src string) *expr.Expr {
	t.Helper()
	e, err := lower.Expr(src)
	if err != nil {
		t.Fatalf("%s: %v", src, err)
	}
	return e
}

func TestABinderHidesItsVariable(t *testing.T) {
	for _, c := range []struct {
		src, withX string
		free       []string
	}{
		{`x + a`, `2 + a`, []string{"a", "x"}},
		{`\int_0^1 x a \, dx`, `\int_0^1 x a \, dx`, []string{"a"}},
		{`x + \min_x x^2`, `2 + \min_x x^2`, []string{"x"}},
		{`\int_0^x t \, dt`, `\int_0^2 t \, dt`, []string{"x"}},
	} {
		e := mustRead(t, c.src)
		if free := slices.Sorted(slices.Values(expr.Free(e))); !slices.Equal(free, c.free) {
			t.Errorf("%s: %q are free, want %q", c.src, free, c.free)
		}
		if got, want := e.Substitute(map[string]*expr.Expr{"x": expr.Int(2)}), mustRead(t, c.withX); !expr.Equal(got, want) {
			t.Errorf("%s at x = 2: got %s, want %s", c.src, got, want)
		}
	}
}

func TestDegreeInX(t *testing.T) {
	const none = -1
	for src, want := range map[string]int{`a`: 0, `x a + 1`: 1, `x^T A x`: 2, `(x + a)^3 / a`: 3, `x \log a`: 1, `a \log x`: none, `a / x`: none, `x^{1/2}`: none} {
		got, polynomial := mustRead(t, src).Degree(func(e *expr.Expr) bool { return e.Name == "x" })
		if polynomial != (want != none) || polynomial && got != want {
			t.Errorf("%s: degree %d, polynomial %v; want %d", src, got, polynomial, want)
		}
	}
}
