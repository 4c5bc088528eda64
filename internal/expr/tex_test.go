package expr

import "testing"

func TestBarsInBarsAreNoNorm(t *testing.T) {
	once := Fn(Bars, Name("A"))
	for want, e := range map[string]*Expr{
		`\left| A \right|`: once,
		`\left| \left( \left| A \right| \right) \right|`: Fn(Abs, once),
	} {
		if got := TeX(e); got != want {
			t.Errorf("%s prints as %s, want %s", e, got, want)
		}
	}
}
