package algebra

import (
	"testing"

	"github.com/mathvet/mathvet/internal/expr"
)

func TestSimplify(t *testing.T) {
	for _, c := range [][2]string{
		{"iso", "(* (/ (^ s 2) w) Id)"},
		{"(* iso N xb)", "(* (/ (* N (^ s 2)) w) xb)"},
		{"(inv (+ (inv P) (* N (inv Id))))", "(inv (+ (inv P) (* N Id)))"},
		{"(* SN (+ (* (inv P) (zeros d 1)) (* N (inv Id) xb)))", "(* N SN xb)"},
		{"(inv (+ (inv P) (* 0 (inv S))))", "P"},
		{"(* A Id (+ B C))", "(* A (+ B C))"},
		{"mN", "mN"},
		{"K", "K"},
		{"(inv (* A B))", "(inv (* A B))"},
		{"(+ (/ 1 w) (/ (* N (^ s 2)) w))", "1"},
		{"(sum j (* (inv Id) (at x j)))", "(sum j (at x j))"},
	} {
		if got, want := Simplify(parse(c[0]), testSymbols), parse(c[1]); !expr.Equal(got, want) {
			t.Errorf("Simplify(%s) = %v, want %v", c[0], got, want)
		}
	}
}

func expanded(e *expr.Expr) (*expr.Expr, error) {
	terms, err := Expand(e, testSymbols)
	var parts []*expr.Expr
	for _, term := range terms {
		parts = append(parts, term.Expr())
	}
	return expr.Plus(parts...), err
}

func TestExpand(t *testing.T) {
	for _, c := range [][2]string{
		{"(q (- u v) S)", "(+ (q u S) (- (* 2 (* (T u) S v))) (q v S))"},
		{"(- (* A (inv A) B) B)", "0"},
		{"(* (inv (+ A B)) B)", "(* (inv (+ A B)) B)"},
		{"(sum i (- xi m))", "(+ (- (* N m)) (sum i xi))"},
	} {
		if got, err := expanded(parse(c[0])); err != nil || !expr.Equal(got, parse(c[1])) {
			t.Errorf("Expand(%s) = %v, %v, want %s", c[0], got, err, c[1])
		}
	}
	if _, err := expanded(parse("(^ (+ A B C) 60)")); err == nil {
		t.Error("a huge expansion was not refused")
	}
}
