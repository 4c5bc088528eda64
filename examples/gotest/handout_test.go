package course

import (
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/mathvet/mathvet/derive"
	"github.com/mathvet/mathvet/props"
)

func TestCountsFollowTheHandout(t *testing.T) {
	model, err := derive.Parse(`$k_i \sim \mathrm{Poisson}(r)$ for $i = 1, \dots, n$, and $r \sim \mathrm{Gamma}(a, b)$.`, "")
	if err != nil {
		t.Fatal(err)
	}
	handout, err := model.Derive(derive.Options{})
	if err != nil {
		t.Fatal(err)
	}
	props.CheckDerived(t, handout, func(in props.Input) derive.Values {
		counts := in.Floats("k")
		return derive.Values{"a_n": in.Float("a") + floats.Sum(counts), "b_n": in.Float("b") + float64(len(counts))}
	})
}
