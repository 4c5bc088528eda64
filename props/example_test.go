package props_test

import (
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/props"
)

func ExampleLaw_Check() {
	// This update moves the mean half way to each datum, whatever the variances.
	halfWay := func(m props.Model) props.Gaussian {
		mean := mat.VecDenseCopyOf(m.Prior.Mean)
		for _, o := range m.Data {
			mean.AddVec(mean, o.Y)
			mean.ScaleVec(0.5, mean)
		}
		return props.Gaussian{Mean: mean, Covariance: m.Prior.Covariance}
	}
	scalar := func(v float64) *mat.VecDense { return mat.NewVecDense(1, []float64{v}) }
	m := props.Model{
		Prior: props.Gaussian{Mean: scalar(0), Covariance: scalar(1)},
		Data:  []props.Observation{{Y: scalar(4), H: scalar(1), Noise: scalar(2)}},
	}
	fmt.Println(props.Weights.Check(halfWay, m))
	fmt.Println(props.Gradient.Check(halfWay, m))
	// Output:
	// <nil>
	// gradient: the gradient at the mean is [-1], want 0
}

func ExampleSPD() {
	m := props.SPD(3, 10).Example(1)
	fmt.Println(mat.Cond(m, 2) <= 10)
	// Output: true
}
