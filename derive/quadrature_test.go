package derive_test

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"

	"github.com/mathvet/mathvet/internal/derive/instance"
	"github.com/mathvet/mathvet/internal/derive/model"
)

// This file integrates a function of some symbols numerically. It knows their ranges, and nothing of any derivation.

// freedoms returns how many real numbers fix the value of a leaf.
func freedoms(in *instance.Instance, l instance.Leaf) int {
	rows, cols := in.Dims(l.Name)
	switch in.Ranges[l.Name] {
	case model.Definite:
		return rows * (rows + 1) / 2
	case model.Simplex:
		return rows - 1
	}
	return rows * cols
}

// unpack maps real numbers onto the range of a leaf, and returns the log of the Jacobian.
func unpack(in *instance.Instance, l instance.Leaf, u []float64) (value *mat.Dense, logJacobian float64) {
	rows, cols := in.Dims(l.Name)
	value = mat.NewDense(rows, cols, nil)
	switch in.Ranges[l.Name] {
	case model.Definite:
		lower := mat.NewDense(rows, rows, nil)
		for i := range rows {
			copy(lower.RawRowView(i), u[:i])
			lower.Set(i, i, math.Exp(u[i]))
			logJacobian, u = logJacobian+math.Ln2+float64(rows-i+1)*u[i], u[i+1:]
		}
		value.Mul(lower, lower.T())
	case model.Simplex, model.Unit:
		logits := append(append([]float64{}, u...), 0)
		total := floats.LogSumExp(logits)
		value.Apply(func(i, _ int, _ float64) float64 { return math.Exp(logits[i] - total) }, value)
		logJacobian = floats.Sum(logits) - float64(len(logits))*total
	case model.Positive, model.Freedom:
		value.Apply(func(i, _ int, _ float64) float64 { return math.Exp(u[i]) }, value)
		logJacobian = floats.Sum(u)
	default:
		copy(value.RawMatrix().Data, u)
	}
	return value, logJacobian
}

// gentle returns what draws moderate values, on which quadrature is accurate.
func gentle(seed uint64) func(*instance.Instance, instance.Leaf) *mat.Dense {
	random := rand.New(rand.NewPCG(seed, 1))
	number := func(v int) *mat.Dense { return mat.NewDense(1, 1, []float64{float64(v)}) }
	return func(in *instance.Instance, l instance.Leaf) *mat.Dense {
		switch in.Ranges[l.Name] {
		case model.Size:
			return number(2 + random.IntN(2)*map[bool]int{true: 1}[l.Name == "N" || l.Name == "n" || l.Name == "K" || l.Name == "m"])
		case model.Binary:
			return number(random.IntN(2))
		case model.Label:
			return number(1 + random.IntN(2))
		case model.Successes:
			return number(random.IntN(3))
		case model.Freedom:
			return number(4 + random.IntN(3))
		case model.Count:
			rows, _ := in.Dims(l.Name)
			counts := mat.NewDense(rows, 1, nil)
			for range map[bool]int{true: random.IntN(5), false: int(in.Value(instance.At("N")).At(0, 0))}[rows == 1] {
				k := random.IntN(rows)
				counts.Set(k, 0, counts.At(k, 0)+1)
			}
			return counts
		}
		u := make([]float64, freedoms(in, l))
		for i := range u {
			if u[i] = 2*random.Float64() - 1; in.Ranges[l.Name] == model.Positive {
				u[i] = 0.7 + u[i]/2
			}
		}
		value, _ := unpack(in, l, u)
		return value
	}
}

// nodes calls visit with the log weight of each node of a rule for ∫ exp(f) over some leaves, while those leaves are at the node.
// Labels are enumerated. The rule for the rest is centred and scaled at the mode of f. If f is quadratic it is Gauss-Hermite, which is then exact.
func nodes(in *instance.Instance, leaves []instance.Leaf, f func() float64, visit func(logWeight float64)) {
	size, start := 0, map[instance.Leaf]*mat.Dense{}
	for _, l := range leaves {
		start[l], size = in.Value(l), size+freedoms(in, l)
	}
	defer func() {
		for l, value := range start {
			in.Values[l] = value
		}
	}()
	if len(leaves) == 0 {
		visit(f())
		return
	}
	if l := leaves[0]; in.Ranges[l.Name] == model.Label {
		for k := range int(in.Value(instance.At("K")).At(0, 0)) {
			in.Values[l] = mat.NewDense(1, 1, []float64{float64(k + 1)})
			nodes(in, leaves[1:], f, visit)
		}
		return
	}
	depth := func(u []float64) (total float64) {
		for _, l := range leaves {
			value, logJacobian := unpack(in, l, u[:freedoms(in, l)])
			in.Values[l], total, u = value, total+logJacobian, u[freedoms(in, l):]
		}
		if total += f(); math.IsNaN(total) || math.IsInf(total, 0) {
			return math.Inf(1)
		}
		return -total
	}
	// The search may stop short with an error, which only moves the centre of the rule a little.
	peak, _ := optimize.Minimize(optimize.Problem{Func: depth, Grad: func(g, u []float64) { fd.Gradient(g, depth, u, &fd.Settings{Formula: fd.Central}) }},
		make([]float64, size), &optimize.Settings{GradientThreshold: 1e-7}, &optimize.BFGS{})
	var near, far mat.SymDense
	fd.Hessian(&near, depth, peak.X, &fd.Settings{Formula: fd.Central, Step: 0.01})
	fd.Hessian(&far, depth, peak.X, &fd.Settings{Formula: fd.Central, Step: 0.3})
	var factor mat.Cholesky
	var upper, scale mat.TriDense
	factor.Factorize(&near)
	factor.UTo(&upper)
	_ = scale.InverseTri(&upper)

	points, weights := make([]float64, 3), make([]float64, 3)
	quad.Hermite{}.FixedLocations(points, weights, math.Inf(-1), math.Inf(1))
	for i, x := range points {
		points[i], weights[i] = math.Sqrt2*x, math.Sqrt2*weights[i]*math.Exp(x*x)
	}
	if !mat.EqualApprox(&near, &far, 1e-3) {
		step := map[bool]float64{false: 0.125, true: 0.35}[size > 2]
		points, weights = nil, nil
		for t := -3.5; t <= 3.5; t += step {
			points, weights = append(points, math.Sinh(t)), append(weights, step*math.Cosh(t))
		}
	}
	z, u := mat.NewVecDense(size, nil), mat.NewVecDense(size, nil)
	var walk func(i int, logWeight float64)
	walk = func(i int, logWeight float64) {
		if i == size {
			u.MulVec(&scale, z)
			floats.Add(u.RawVector().Data, peak.X)
			visit(logWeight - depth(u.RawVector().Data))
			return
		}
		for j, x := range points {
			z.SetVec(i, x)
			walk(i+1, logWeight+math.Log(weights[j]))
		}
	}
	walk(0, -factor.LogDet()/2)
}

// logIntegral returns log ∫ exp(f) over some leaves.
func logIntegral(in *instance.Instance, leaves []instance.Leaf, f func() float64) float64 {
	var logs []float64
	nodes(in, leaves, f, func(logWeight float64) { logs = append(logs, logWeight) })
	return floats.LogSumExp(logs)
}
