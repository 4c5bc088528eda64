package derive_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/mathvet/mathvet/derive"
)

func ExampleQuadratic() {
	m, err := derive.Parse(`$x_i \sim \mathcal{N}(\mu, v)$ and $\mu \sim \mathcal{N}(0, s)$.`, "")
	if err != nil {
		log.Fatal(err)
	}
	mean, variance := m.LogPosterior().CompleteSquare()
	fmt.Println(variance)
	value, err := mean.Eval(derive.Values{"x": []float64{2, 4, 6}, "v": 1, "s": 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(value.At(0, 0))
	// Output:
	// (1/s + N/v)⁻¹
	// 3
}

func ExampleModel_Derive() {
	m, err := derive.Builtin("class-mean", "")
	if err != nil {
		log.Fatal(err)
	}
	d, err := m.Derive(derive.Options{Limits: []string{`N \to \infty`}})
	if err != nil {
		log.Fatal(err)
	}
	_, limits, _ := strings.Cut(d.Text(), "Limits\n\n")
	fmt.Print(limits)
	// Output:
	//   As N → ∞, with all else held fixed, only the leading terms remain:
	//
	//     Σ_N ≈ (1/N) Σ → 0
	//     μ_N → x̄
}
