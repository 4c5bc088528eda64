package check

import (
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/course"
	"github.com/mathvet/mathvet/internal/evaluate"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/prob"
	"github.com/mathvet/mathvet/internal/reading"
)

// A Formula is a labelled formula of a note, against which code can be tested.
type Formula struct {
	label   string
	problem claim.Problem
}

// Values gives each symbol, keyed by its TeX, a float64, an int or a mat.Matrix. A family such as x_n is keyed
// by its letter, and takes a []float64, a []mat.Vector or a []mat.Matrix. Sizes, and the ends of sums
// over a family, follow from the values.
type Values map[string]any

// Labelled returns the last side of the formula that has this \label or \tag in the note at path.
func Labelled(path, label string) (*Formula, error) {
	doc, settings, err := course.NewLoader([]string{path}).Load(path)
	if err != nil {
		return nil, err
	}
	p, e, err := reading.Read(doc, settings).Labelled(label)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if e.Has(expr.Density) {
		// A density has to be written out. That also writes out the definitions.
		readings, err := prob.Resolve(p)
		if err != nil {
			return nil, fmt.Errorf("%s: the formula %q: %w", path, label, err)
		}
		p = readings[0].Problem
	}
	return &Formula{label, p}, nil
}

// Eval computes the formula. A symbol that the note defines needs no value, and a scalar comes back as a 1×1 matrix.
func (f *Formula) Eval(values Values) (*mat.Dense, error) {
	value, err := evaluate.Formula(f.problem, f.problem.Right, values)
	if err != nil {
		return nil, fmt.Errorf("the formula %q: %w", f.label, err)
	}
	return value, nil
}
