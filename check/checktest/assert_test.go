package checktest

import (
	"fmt"
	"strings"
	"testing"
)

// A recorder keeps the failures of an assertion, rather than fail.
type recorder struct {
	testing.TB
	failures string
}

func (r *recorder) Error(args ...any)                 { r.failures += fmt.Sprintln(args...) }
func (r *recorder) Errorf(format string, args ...any) { r.Error(fmt.Sprintf(format, args...)) }

func TestAssertions(t *testing.T) {
	const square, vectors = `Let $A, B \in \mathbb{R}^{n \times n}$.`, `Let $x, m \in \mathbb{R}^n$.`
	for i, c := range []struct {
		assert  func(testing.TB)
		failure string
	}{
		{func(t testing.TB) { Equal(t, `(AB)^T`, `B^T A^T`) }, ""},
		{func(t testing.TB) { Equal(t, `A`, `A^T`, `Let $A$ be symmetric.`) }, ""},
		{func(t testing.TB) { Equal(t, `c`, `2a`, `Define $c = a + a$.`) }, ""},
		{func(t testing.TB) { Equal(t, `(AB)^T`, `A^T B^T`, square) }, "is refuted, want proved"},
		{func(t testing.TB) { Equal(t, `y`, `2x`) }, "want proved"},
		{func(t testing.TB) { Equal(t, `\frac{a`, `a`) }, `\frac{a = a is`},
		{func(t testing.TB) { Equal(t, `a = a`, `a`) }, "not one equation"},
		{func(t testing.TB) { EqualUpToConstant(t, "x", `(x-m)^T(x-m)`, `x^T x - 2 m^T x`, vectors) }, ""},
		{func(t testing.TB) { EqualUpToConstant(t, "m", `(x-m)^T(x-m)`, `x^T x - 2 m^T x`, vectors) }, "want proved"},
		{func(t testing.TB) { Refuted(t, `AB`, `BA`, square) }, ""},
		{func(t testing.TB) { Refuted(t, `(a+b)^2`, `a^2 + b^2`) }, ""},
		{func(t testing.TB) { Refuted(t, `A + B`, `B + A`, square) }, "is proved, want refuted"},
	} {
		r := &recorder{TB: t}
		if c.assert(r); (r.failures == "") != (c.failure == "") || !strings.Contains(r.failures, c.failure) {
			t.Errorf("case %d failed with %q, want %q", i, r.failures, c.failure)
		}
	}
}
