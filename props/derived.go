package props

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/mathvet/mathvet/derive"
	"github.com/mathvet/mathvet/internal/derive/instance"
	"github.com/mathvet/mathvet/internal/derive/lesson"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
)

// An Implementation computes some of the results of a handout. It keys each by its name there, such as `a_N` or `\Sigma_N`,
// or by one of the two constants below. A result for each member of a family is a slice.
type Implementation func(Input) derive.Values

const (
	// LogEvidence keys the log density of the data, for a handout that was derived with Evidence.
	LogEvidence = "log evidence"
	// LogPredictive keys the log density of the next observation, whose value is an input, for one derived with Predictive.
	LogPredictive = "log predictive"
)

// agreement is the law that each result is the handout's.
const agreement Law = "handout"

// CheckDerived tests f against the general results of a handout, on values of its symbols that rapid draws within their ranges.
// Each law is a subtest, and a failure is reported as by [Check]:
//
//   - handout: each result that f returns is the handout's.
//   - repeatable: a second call gives the same results.
//   - batches: the posterior after some of the data, as the prior for the rest, gives the posterior after all.
//     This law is left out unless each parameter of the prior is a symbol for which f returns the new value.
func CheckDerived(t *testing.T, d *derive.Derivation, f Implementation) {
	t.Helper()
	results := (*lesson.Lesson)(d).Results()
	try(t, []Law{agreement, Repeatable, Batches}, func(t *rapid.T, law Law) (fmt.GoStringer, error) {
		in := draw(t, results)
		return Input{in}, checkDerived(law, f, in)
	})
}

// draw returns values for which all the results are defined.
func draw(t *rapid.T, results lesson.Results) *instance.Instance {
	in := &instance.Instance{Results: results, Values: map[instance.Leaf]*mat.Dense{}, Supply: supplier(t)}
	usable := true
	err := instance.Try(func() {
		for _, f := range results.Factors {
			for _, e := range in.Each(f.Over, expr.New(expr.Tuple, f.Density())) {
				e.Walk(func(n *expr.Expr) bool {
					if n.Named() && (!isUnobserved(in, n.Name) || results.Method == model.Gibbs) {
						in.Eval(n)
					}
					return !n.Named() && n.Var == nil
				})
			}
			if f.Is(model.Normal) && len(f.Over) == 0 && len(in.Names(f.Law)) == 0 {
				least, _ := extremes(in.Eval(f.Law.Args[1]))
				usable = usable && least > 0
			}
		}
		for _, h := range results.Bounds {
			usable = usable && in.Float(h.Left) < in.Float(h.Right)
		}
		for _, name := range results.Named {
			wanted(in, name)
		}
		if results.LogEvidence != nil {
			// With no data the general form may divide by their count.
			_ = instance.Try(func() { in.Eval(results.LogEvidence) })
		}
		in.LogDensity(results.Predictive...)
	})
	if err != nil || !usable {
		t.Skip("the results are not defined for these values")
	}
	// A draw from inside the code under test would be lost to its panics.
	in.Supply = func(in *instance.Instance, l instance.Leaf) *mat.Dense {
		if in.Ranges[l.Name] != model.Real {
			rows, _ := in.Dims(l.Name)
			return identity(rows)
		}
		rows, cols := in.Dims(l.Name)
		return mat.NewDense(rows, cols, nil)
	}
	return in
}

func isUnobserved(in *instance.Instance, name string) bool {
	_, isVariable := in.Variable(name)
	return isVariable && !slices.Contains(in.Question.Given, name)
}

// wanted returns the value of a result, one for each member.
func wanted(in *instance.Instance, result *expr.Expr) (values []mat.Matrix) {
	for _, member := range in.Each(platesOf(in, result), result) {
		values = append(values, in.Eval(member))
	}
	return values
}

// resultOf returns the formula that a key stands for.
func resultOf(in *instance.Instance, key string) (*expr.Expr, error) {
	switch {
	case key == LogEvidence && in.LogEvidence != nil:
		return in.LogEvidence, nil
	case key == LogPredictive && in.Predictive != nil:
		return model.LogJoint(in.Symbols, in.Predictive...), nil
	}
	for _, family := range []bool{false, true} {
		if e, ok := resolve(in, key, family); ok && model.Find(e.Name, in.Named...) != nil {
			return model.Find(e.Name, in.Named...), nil
		}
	}
	return nil, fmt.Errorf("the handout has no result %s; it has %s", key, expr.TeX(expr.New(expr.Tuple, in.Named...)))
}

func checkDerived(law Law, f Implementation, in *instance.Instance) error {
	return law.guard(func() error {
		got, err := call(f, in)
		if err != nil {
			return err
		}
		switch law {
		case Repeatable:
			again, _ := call(f, in)
			return compare(in, "on a second call, ", again, got)
		case Batches:
			return inBatches(f, in, got)
		}
		want := map[string][]mat.Matrix{}
		for key := range got {
			result, _ := resultOf(in, key)
			if instance.Try(func() { want[key] = wanted(in, result) }) != nil {
				delete(got, key)
			}
		}
		return compare(in, "", got, want)
	})
}

// call returns the results of f as matrices.
func call(f Implementation, in *instance.Instance) (map[string][]mat.Matrix, error) {
	var tolerance float64
	if instance.Try(func() { tolerance = toleranceOf(in) }) != nil || !(tolerance < hopeless) {
		panic(errHopeless)
	}
	got := map[string][]mat.Matrix{}
	for key, value := range f(Input{in}) {
		result, err := resultOf(in, key)
		if err != nil {
			return nil, err
		}
		if entries, ok := value.([]float64); ok && len(platesOf(in, result)) == 0 {
			value = mat.NewVecDense(len(entries), entries)
		}
		got[key] = matrices(reflect.ValueOf(value))
	}
	if len(got) == 0 {
		return nil, errors.New("the code returns no result")
	}
	return got, nil
}

// matrices copies a number, a matrix, or a slice of either.
func matrices(v reflect.Value) (members []mat.Matrix) {
	switch m, isMatrix := v.Interface().(mat.Matrix); {
	case isMatrix:
		return []mat.Matrix{mat.DenseCopyOf(m)}
	case v.Kind() != reflect.Slice:
		return []mat.Matrix{scalar(v.Convert(reflect.TypeFor[float64]()).Float())}
	}
	for i := range v.Len() {
		members = append(members, matrices(v.Index(i))...)
	}
	return members
}

// toleranceOf returns the relative error allowed. As for a [Model], the form with a gain may lose the square of the spread of the variances.
func toleranceOf(in *instance.Instance) float64 {
	least, largest := math.Inf(1), 0.0
	for _, f := range in.Factors {
		if f.Is(model.Normal) && !slices.ContainsFunc(in.Names(f.Law.Args[1]), func(name string) bool { return in.Method != model.Gibbs && isUnobserved(in, name) }) {
			for _, covariance := range in.Each(f.Over.Varying(f.Law.Args[1]), f.Law.Args[1]) {
				low, high := extremes(in.Eval(covariance))
				least, largest = min(least, low), max(largest, high)
			}
		}
	}
	for _, name := range in.Named {
		for _, covariance := range wanted(in, name) {
			if in.Ranges[name.Name] == model.Definite {
				low, high := extremes(covariance)
				least, largest = min(least, low), max(largest, high)
			}
		}
	}
	// Coefficients of whole numbers stretch a variance by up to this much.
	const stretch = 100
	spread := stretch * max(1, largest/least)
	return leastTolerance + roundoff*spread*spread
}

// nudge is the relative change of the inputs by which the sensitivity of a result is measured.
const nudge = 1e-9

// compare allows besides the tolerance what rounding the inputs would do to the result, which is much where terms cancel.
func compare(in *instance.Instance, when string, got, want map[string][]mat.Matrix) error {
	moved := map[instance.Leaf]*mat.Dense{}
	for i, l := range sortedLeaves(in) {
		if !in.Ranges[l.Name].IsDiscrete() {
			moved[l] = &mat.Dense{}
			moved[l].Apply(func(r, c int, v float64) float64 { return v * (1 + nudge*math.Cos(float64(i*i+r*c+r+c))) }, in.Values[l])
		}
	}
	tolerance := toleranceOf(in)
	for _, key := range slices.Sorted(maps.Keys(got)) {
		result, _ := resultOf(in, key)
		var here, near []mat.Matrix
		if instance.Try(func() { here, near = wanted(in, result), wanted(in.With(moved), result) }) != nil {
			continue
		}
		if len(got[key]) != len(want[key]) {
			return fmt.Errorf("%s%s has %d members, want %d", when, key, len(got[key]), len(want[key]))
		}
		for i, have := range got[key] {
			size := norm(want[key][i]) + norm(minus(here[i], near[i]))/nudge
			if key == LogEvidence || key == LogPredictive {
				size++
			}
			rows, cols := have.Dims()
			if r, c := want[key][i].Dims(); r != rows || c != cols || !(norm(minus(have, want[key][i])) <= tolerance*size) {
				return fmt.Errorf("%s%s is %s, want %s", when, key, showValue(have), showValue(want[key][i]))
			}
		}
	}
	return nil
}

// inBatches runs f on the first half of the data, and then on the second with those results for the parameters of the prior.
func inBatches(f Implementation, in *instance.Instance, whole map[string][]mat.Matrix) error {
	renewed, count := renewals(in), countOf(in)
	parameters := map[string]string{}
	for key := range whole {
		if result, _ := resultOf(in, key); result.Op == expr.Sym && renewed[result.Name] != "" {
			parameters[key] = renewed[result.Name]
		}
	}
	if count == nil || len(parameters) == 0 || len(parameters) != len(renewed) {
		return nil
	}
	n, end := in.Int(count), instance.At(count.Name)
	first, err := call(f, in.With(map[instance.Leaf]*mat.Dense{end: scalar(float64(n / 2))}))
	if err != nil {
		return err
	}
	rest := map[instance.Leaf]*mat.Dense{end: scalar(float64(n - n/2))}
	for l, value := range in.Values {
		if l.Indices[0] -= n / 2; l.Count == 1 && l.Indices[0] >= -1 {
			rest[l] = value
		}
	}
	for key, parameter := range parameters {
		rest[instance.At(parameter)] = mat.DenseCopyOf(first[key][0])
	}
	second, err := call(f, in.With(rest))
	if err != nil {
		return err
	}
	maps.DeleteFunc(second, func(key string, _ []mat.Matrix) bool { return parameters[key] == "" })
	return compare(in, fmt.Sprintf("with the first %d observations in one batch and the rest in another, ", n/2), second, whole)
}

// renewals pairs each named result with the parameter of the prior that it replaces. It is empty unless the posterior has just the form of the prior.
func renewals(in *instance.Instance) map[string]string {
	renewed := map[string]string{}
	var pair func(after, before *expr.Expr) bool
	pair = func(after, before *expr.Expr) bool {
		if after.Op == expr.Sym && before.Op == expr.Sym && model.Find(after.Name, in.Named...) != nil {
			renewed[after.Name] = before.Name
			return true
		}
		return expr.Equal(after.With(), before.With()) && slices.EqualFunc(after.Args, before.Args, pair)
	}
	for _, after := range in.Posterior {
		i := slices.IndexFunc(in.Factors, func(f model.Factor) bool { return expr.Equal(f.Of, after.Of) && f.Law != nil && len(f.Over) == 0 })
		if in.Method != model.Exact || i < 0 || after.Law == nil || !pair(after.Law, in.Factors[i].Law) {
			return nil
		}
	}
	return renewed
}

// countOf returns the number of observations, if all of them are in one plate whose index is only an index. Otherwise it is nil.
func countOf(in *instance.Instance) (count *expr.Expr) {
	for _, f := range in.Factors {
		if slices.ContainsFunc(in.Question.Targets, f.Gives) || slices.ContainsFunc(in.Future, func(g model.Factor) bool { return g.Of == f.Of }) {
			continue
		}
		if len(f.Over) != 1 || !f.Over[0].First.IsInt(1) || f.Over[0].Last.Op != expr.Sym || count != nil && !expr.Equal(count, f.Over[0].Last) {
			return nil
		}
		bare := f.Density().Rewrite(func(e *expr.Expr) *expr.Expr {
			if e.Op == expr.Member {
				return expr.Name(e.Name)
			}
			return e
		})
		if count = f.Over[0].Last; bare.Mentions(f.Over[0].Index.Name) || bare.Mentions(count.Name) || !isCount(in, count.Name) {
			return nil
		}
	}
	return count
}
