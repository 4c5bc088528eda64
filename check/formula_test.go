package check_test

import (
	"fmt"
	"log"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/check"
)

var twoPoints = []mat.Vector{mat.NewVecDense(2, []float64{1, 0}), mat.NewVecDense(2, []float64{3, 4})}

func ExampleLabelled() {
	scatter, err := check.Labelled("testdata/labelled.md", "eq:scatter")
	if err != nil {
		log.Fatal(err)
	}
	s, err := scatter.Eval(check.Values{"x": []mat.Vector{
		mat.NewVecDense(2, []float64{1, 0}),
		mat.NewVecDense(2, []float64{3, 4}),
	}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(mat.Formatted(s, mat.FormatMATLAB()))
	// Output: [2 4; 4 8]
}

func TestFormulaEval(t *testing.T) {
	for _, c := range []struct {
		label  string
		values check.Values
		first  float64
		err    string
	}{
		{label: "eq:mean", values: check.Values{"x": slices.Repeat(twoPoints, 5000)}, first: 2},
		{label: "eq:scatter", values: check.Values{"x": twoPoints, `\bar x`: mat.NewVecDense(2, nil)}, first: 10},
		{label: "eq:density", values: check.Values{"t": 0}, first: -math.Log(2*math.Pi) / 2},
		{label: "eq:absent", err: "no formula has the label"},
		{label: "eq:mean", err: "no value was given"},
		{label: "eq:mean", values: check.Values{"x": "text"}, err: "a string is not"},
		{label: "eq:mean", values: check.Values{"x + y": 1}, err: "one symbol"},
		{label: "eq:scatter", values: check.Values{"x": twoPoints, `\bar x`: mat.NewVecDense(3, nil)}, err: "it is 2×1, but must be 3×1"},
	} {
		var got *mat.Dense
		f, err := check.Labelled("testdata/labelled.md", c.label)
		if err == nil {
			got, err = f.Eval(c.values)
		}
		switch {
		case (err != nil) != (c.err != "") || err != nil && !strings.Contains(err.Error(), c.err):
			t.Errorf("%s: error %v, want %q", c.label, err, c.err)
		case err == nil && math.Abs(got.At(0, 0)-c.first) > 1e-9:
			t.Errorf("%s starts with %v, want %v", c.label, got.At(0, 0), c.first)
		}
	}
}
