package judge

import (
	"reflect"
	"testing"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/memo"
)

func TestMemorySpendsTheSameWork(t *testing.T) {
	if memo.HoldsPlace[Result]() {
		t.Fatal("a Result may hold a place in the note, so none is ever reused")
	}
	x, memory := expr.Name("x"), Memory{memo.New()}
	outcomes := map[Outcome]bool{}
	for range 2 {
		for _, factor := range []int64{2, 3} {
			p := claim.Problem{Left: expr.Plus(x, x), Right: expr.Times(expr.Int(factor), x), Symbols: map[string]expr.Symbol{"x": {Kind: expr.Scalar, Shape: expr.ScalarShape()}}}
			for _, budget := range []Budget{100000, 150} {
				fresh, reused := budget, budget
				want, got := fresh.Test(p).slim(), memory.Test(&reused, p)
				if outcomes[got.Outcome] = true; !reflect.DeepEqual(got, want) || reused != fresh {
					t.Errorf("%v within %d: %+v leaving %d, want %+v leaving %d", p, budget, got, reused, want, fresh)
				}
			}
		}
	}
	if !outcomes[Holds] || !outcomes[Fails] || !outcomes[Unknown] {
		t.Errorf("only these outcomes were met: %v", outcomes)
	}
}
