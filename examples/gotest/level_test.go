package course

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/check"
	"github.com/mathvet/mathvet/check/checktest"
	"github.com/mathvet/mathvet/props"
)

func TestIdentities(t *testing.T) {
	const square = `Let $A, B \in \mathbb{R}^{n \times n}$.`
	checktest.Equal(t, `(AB)^T`, `B^T A^T`, square)
	checktest.Refuted(t, `AB`, `BA`, square)
	checktest.EqualUpToConstant(t, "x", `(x - m)^2`, `x^2 - 2mx`)
}

func TestLevelMatchesTheNotes(t *testing.T) {
	formula, err := check.Labelled("notes/mean.md", "eq:level")
	if err != nil {
		t.Fatal(err)
	}
	want, err := formula.Eval(check.Values{"m": 1, "s": 2, "v": 0.5, "N": 1, `\bar{x}`: 3})
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := Level(1, 2, 3, 0.5); math.Abs(got-want.At(0, 0)) > 1e-12 {
		t.Errorf("Level gives %v, but the notes give %v", got, want.At(0, 0))
	}
}

func TestLevelObeysTheLaws(t *testing.T) {
	posterior := func(m props.Model) props.Gaussian {
		mean, variance := m.Prior.Mean.AtVec(0), m.Prior.Covariance.At(0, 0)
		for _, o := range m.Data {
			mean, variance = Level(mean, variance, o.Y.AtVec(0), o.Noise.At(0, 0))
		}
		return props.Gaussian{Mean: mat.NewVecDense(1, []float64{mean}), Covariance: mat.NewDense(1, 1, []float64{variance})}
	}
	props.Check(t, posterior, props.MeanModels(1))
}
