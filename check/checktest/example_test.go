package checktest_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/mathvet/mathvet/check/checktest"
)

// t stands in for the argument of a test, and prints the first line of each failure.
var t printer

type printer struct{ testing.TB }

func (printer) Helper()                  {}
func (printer) Context() context.Context { return context.Background() }
func (printer) Errorf(format string, args ...any) {
	line, _, _ := strings.Cut(fmt.Sprintf(format, args...), "\n")
	fmt.Println(line)
}

func ExampleEqual() {
	const square = `Let $A, B \in \mathbb{R}^{n \times n}$.`
	checktest.Equal(t, `(AB)^T`, `B^T A^T`, square)
	checktest.Equal(t, `(AB)^T`, `A^T B^T`, square)
	// Output: (AB)^T = A^T B^T is refuted, want proved
}

func ExampleEqualUpToConstant() {
	checktest.EqualUpToConstant(t, "x", `(x - m)^2`, `x^2 - 2mx`)
	// Output:
}
