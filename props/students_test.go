package props_test

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/props"
)

// This file holds solutions to one exercise: compute the posterior of a linear-Gaussian model.
// They are model-written from the type props.Model alone, before their author had read any law.
// Leave them as they are: a solution fitted to the laws measures nothing.

func times(first mat.Matrix, rest ...mat.Matrix) *mat.Dense {
	product := mat.DenseCopyOf(first)
	for _, m := range rest {
		var next mat.Dense
		next.Mul(product, m)
		product = &next
	}
	return product
}

func plus(a, b mat.Matrix) *mat.Dense  { var c mat.Dense; c.Add(a, b); return &c }
func minus(a, b mat.Matrix) *mat.Dense { var c mat.Dense; c.Sub(a, b); return &c }

func scaled(s float64, a mat.Matrix) *mat.Dense { var c mat.Dense; c.Scale(s, a); return &c }

func inverted(a mat.Matrix) *mat.Dense {
	var c mat.Dense
	_ = c.Inverse(a) // a warning about the condition number still leaves the inverse in c
	return &c
}

func entrywise(a mat.Matrix, f func(i, j int, v float64) float64) *mat.Dense {
	var c mat.Dense
	c.Apply(f, a)
	return &c
}

func unit(n int) *mat.Dense {
	return entrywise(mat.NewDense(n, n, nil), func(i, j int, _ float64) float64 {
		if i == j {
			return 1
		}
		return 0
	})
}

func diagonalOf(a mat.Matrix) *mat.Dense {
	return entrywise(a, func(i, j int, v float64) float64 {
		if i == j {
			return v
		}
		return 0
	})
}

func lowerFactor(a mat.Matrix) *mat.Dense {
	n, _ := a.Dims()
	var ch mat.Cholesky
	ch.Factorize(mat.NewSymDense(n, mat.DenseCopyOf(a).RawMatrix().Data))
	var l mat.TriDense
	ch.LTo(&l)
	return mat.DenseCopyOf(&l)
}

func answer(mean, covariance mat.Matrix) props.Gaussian {
	return props.Gaussian{Mean: mat.DenseCopyOf(mean).ColView(0), Covariance: covariance}
}

// information is the textbook solution in precisions, with a hook at each place where it can go wrong.
type information struct {
	prior  func(props.Gaussian) (precision, shift *mat.Dense)
	weight func(noise mat.Matrix) *mat.Dense
	finish func(m props.Model, precision, shift *mat.Dense) props.Gaussian
}

func (s information) solve(m props.Model) props.Gaussian {
	precision := inverted(m.Prior.Covariance)
	shift := times(precision, m.Prior.Mean)
	if s.prior != nil {
		precision, shift = s.prior(m.Prior)
	}
	if s.weight == nil {
		s.weight = inverted
	}
	for _, o := range m.Data {
		w := s.weight(o.Noise)
		precision = plus(precision, times(o.H.T(), w, o.H))
		shift = plus(shift, times(o.H.T(), w, o.Y))
	}
	if s.finish != nil {
		return s.finish(m, precision, shift)
	}
	covariance := inverted(precision)
	return answer(times(covariance, shift), covariance)
}

var textbook = information{}.solve

// filter folds the observations in one at a time.
func filter(update func(m, p, k *mat.Dense, o props.Observation) (mean, covariance *mat.Dense)) props.Posterior {
	return func(model props.Model) props.Gaussian {
		m, p := mat.DenseCopyOf(model.Prior.Mean), mat.DenseCopyOf(model.Prior.Covariance)
		for _, o := range model.Data {
			m, p = update(m, p, times(p, o.H.T(), inverted(plus(times(o.H, p, o.H.T()), o.Noise))), o)
		}
		return answer(m, p)
	}
}

func corrected(m, k *mat.Dense, o props.Observation) *mat.Dense {
	return plus(m, times(k, minus(o.Y, times(o.H, m))))
}

func reduced(p, k *mat.Dense, o props.Observation) *mat.Dense { return minus(p, times(k, o.H, p)) }

func remainder(k *mat.Dense, o props.Observation) *mat.Dense {
	n, _ := k.Dims()
	return minus(unit(n), times(k, o.H))
}

// stacked joins all the observations into one. There must be at least one.
func stacked(data []props.Observation) (y, h, noise *mat.Dense) {
	rows := 0
	for _, o := range data {
		rows += o.Y.Len()
	}
	_, d := data[0].H.Dims()
	y, h, noise = mat.NewDense(rows, 1, nil), mat.NewDense(rows, d, nil), mat.NewDense(rows, rows, nil)
	at := 0
	for _, o := range data {
		to := at + o.Y.Len()
		y.Slice(at, to, 0, 1).(*mat.Dense).Copy(o.Y)
		h.Slice(at, to, 0, d).(*mat.Dense).Copy(o.H)
		noise.Slice(at, to, at, to).(*mat.Dense).Copy(o.Noise)
		at = to
	}
	return y, h, noise
}

// onData solves the model with other data.
func onData(change func([]props.Observation) []props.Observation) props.Posterior {
	return func(m props.Model) props.Gaussian {
		if len(m.Data) > 0 {
			m.Data = change(append([]props.Observation(nil), m.Data...))
		}
		return textbook(m)
	}
}

var rightSolutions = map[string]props.Posterior{
	"precisions": textbook,
	"Kalman filter": filter(func(m, p, k *mat.Dense, o props.Observation) (_, _ *mat.Dense) {
		return corrected(m, k, o), reduced(p, k, o)
	}),
	"Joseph form": filter(func(m, p, k *mat.Dense, o props.Observation) (_, _ *mat.Dense) {
		a := remainder(k, o)
		return corrected(m, k, o), plus(times(a, p, a.T()), times(k, o.Noise, k.T()))
	}),
	"conditioning the joint": func(m props.Model) props.Gaussian {
		if len(m.Data) == 0 {
			return m.Prior
		}
		y, h, noise := stacked(m.Data)
		cross := times(h, m.Prior.Covariance)
		var gain mat.Dense
		_ = gain.Solve(plus(times(cross, h.T()), noise), cross)
		return answer(plus(m.Prior.Mean, times(gain.T(), minus(y, times(h, m.Prior.Mean)))), minus(m.Prior.Covariance, times(gain.T(), cross)))
	},
	"whitened least squares by QR": func(m props.Model) props.Gaussian {
		d := m.Prior.Mean.Len()
		y, h, noise := stacked(append([]props.Observation{{Y: m.Prior.Mean, H: unit(d), Noise: m.Prior.Covariance}}, m.Data...))
		white := inverted(lowerFactor(noise))
		var qr mat.QR
		qr.Factorize(times(white, h))
		var mean, r mat.Dense
		_ = qr.SolveTo(&mean, false, times(white, y))
		qr.RTo(&r)
		root := inverted(r.Slice(0, d, 0, d))
		return answer(&mean, times(root, root.T()))
	},
	"Potter's square root, one number at a time": func(model props.Model) props.Gaussian {
		m, s := mat.DenseCopyOf(model.Prior.Mean), lowerFactor(model.Prior.Covariance)
		for _, o := range model.Data {
			white := inverted(lowerFactor(o.Noise))
			y, h := times(white, o.Y), times(white, o.H)
			for i := range o.Y.Len() {
				f := times(s.T(), h.RowView(i))
				a := 1 / (times(f.T(), f).At(0, 0) + 1)
				m = plus(m, scaled(a*(y.At(i, 0)-times(h.RowView(i).T(), m).At(0, 0)), times(s, f)))
				s = minus(s, scaled(a/(1+math.Sqrt(a)), times(s, f, f.T())))
			}
		}
		return answer(m, times(s, s.T()))
	},
}

var wrongSolutions = map[string]props.Posterior{
	"takes the prior mean for zero": information{prior: func(g props.Gaussian) (_, _ *mat.Dense) {
		return inverted(g.Covariance), mat.NewDense(g.Mean.Len(), 1, nil)
	}}.solve,
	"does not weigh the prior mean": information{prior: func(g props.Gaussian) (_, _ *mat.Dense) {
		return inverted(g.Covariance), mat.DenseCopyOf(g.Mean)
	}}.solve,
	"takes the prior covariance for a precision": information{prior: func(g props.Gaussian) (_, _ *mat.Dense) {
		return mat.DenseCopyOf(g.Covariance), times(g.Covariance, g.Mean)
	}}.solve,
	"ignores correlation in the prior": information{prior: func(g props.Gaussian) (_, _ *mat.Dense) {
		p := inverted(diagonalOf(g.Covariance))
		return p, times(p, g.Mean)
	}}.solve,
	"takes the noise for a precision":  information{weight: func(r mat.Matrix) *mat.Dense { return mat.DenseCopyOf(r) }}.solve,
	"ignores correlation in the noise": information{weight: func(r mat.Matrix) *mat.Dense { return inverted(diagonalOf(r)) }}.solve,
	"squares the noise":                information{weight: func(r mat.Matrix) *mat.Dense { return inverted(times(r, r)) }}.solve,
	"keeps the half of the exponent":   information{weight: func(r mat.Matrix) *mat.Dense { return scaled(0.5, inverted(r)) }}.solve,
	"whitens by the wrong triangle": information{weight: func(r mat.Matrix) *mat.Dense {
		white := inverted(lowerFactor(r))
		return times(white, white.T())
	}}.solve,
	"takes the noise for isotropic": information{weight: func(r mat.Matrix) *mat.Dense {
		n, _ := r.Dims()
		return scaled(1/r.At(0, 0), unit(n))
	}}.solve,
	"adds jitter to the noise": information{weight: func(r mat.Matrix) *mat.Dense {
		n, _ := r.Dims()
		return inverted(plus(r, scaled(1e-6, unit(n))))
	}}.solve,
	"adds a ridge to the precision": information{finish: func(m props.Model, p, h *mat.Dense) props.Gaussian {
		c := inverted(plus(p, scaled(1e-8, unit(m.Prior.Mean.Len()))))
		return answer(times(c, h), c)
	}}.solve,
	"returns the precision": information{finish: func(_ props.Model, p, h *mat.Dense) props.Gaussian {
		return answer(times(inverted(p), h), p)
	}}.solve,
	"returns the marginal variances only": information{finish: func(_ props.Model, p, h *mat.Dense) props.Gaussian {
		return answer(times(inverted(p), h), diagonalOf(inverted(p)))
	}}.solve,
	"applies Bessel's correction": information{finish: func(m props.Model, p, h *mat.Dense) props.Gaussian {
		c, n := inverted(p), float64(len(m.Data))
		if n > 1 {
			return answer(times(c, h), scaled(n/(n-1), c))
		}
		return answer(times(c, h), c)
	}}.solve,
	"floors the variances": information{finish: func(_ props.Model, p, h *mat.Dense) props.Gaussian {
		c := inverted(p)
		return answer(times(c, h), entrywise(c, func(i, j int, v float64) float64 {
			if i == j {
				return max(v, 1e-6)
			}
			return v
		}))
	}}.solve,
	"stores single precision": information{finish: func(_ props.Model, p, h *mat.Dense) props.Gaussian {
		single := func(_, _ int, v float64) float64 { return float64(float32(v)) }
		c := inverted(entrywise(p, single))
		return answer(times(c, entrywise(h, single)), c)
	}}.solve,
	"stops Gauss-Seidel after fifty sweeps": information{finish: func(m props.Model, p, h *mat.Dense) props.Gaussian {
		x := mat.VecDenseCopyOf(m.Prior.Mean)
		for range 50 {
			for i := range x.Len() {
				x.SetVec(i, x.AtVec(i)+(h.At(i, 0)-mat.Dot(p.RowView(i), x))/p.At(i, i))
			}
		}
		return answer(x, inverted(p))
	}}.solve,
	"skips the last observation":       onData(func(d []props.Observation) []props.Observation { return d[:len(d)-1] }),
	"counts the first one twice":       onData(func(d []props.Observation) []props.Observation { return append(d, d[0]) }),
	"keeps a window of the last eight": onData(func(d []props.Observation) []props.Observation { return d[max(0, len(d)-8):] }),
	"reuses the first noise where it fits": onData(func(d []props.Observation) []props.Observation {
		for i := range d {
			if d[i].Y.Len() == d[0].Y.Len() {
				d[i].Noise = d[0].Noise
			}
		}
		return d
	}),
	"transposes a square H": onData(func(d []props.Observation) []props.Observation {
		for i := range d {
			if r, c := d[i].H.Dims(); r == c {
				d[i].H = d[i].H.T()
			}
		}
		return d
	}),
	"averages over the observations": onData(func(d []props.Observation) []props.Observation {
		for i := range d {
			d[i].Noise = scaled(float64(len(d)), d[i].Noise)
		}
		return d
	}),
	"takes a zero reading for a missing one": onData(func(d []props.Observation) (kept []props.Observation) {
		for _, o := range d {
			if mat.Norm(o.Y, 1) != 0 {
				kept = append(kept, o)
			}
		}
		return kept
	}),
	"drops repeated observations": onData(func(d []props.Observation) (kept []props.Observation) {
		for i, o := range d {
			if i == 0 || !mat.Equal(o.Y, d[i-1].Y) || !mat.Equal(o.H, d[i-1].H) {
				kept = append(kept, o)
			}
		}
		return kept
	}),
	"needs an observation": func(m props.Model) props.Gaussian {
		y, h, noise := stacked(m.Data)
		m.Data = []props.Observation{{Y: y.ColView(0), H: h, Noise: noise}}
		return textbook(m)
	},
	"counts the prior with every observation": func(m props.Model) props.Gaussian {
		m.Prior.Covariance = scaled(1/float64(max(1, len(m.Data))), m.Prior.Covariance)
		return textbook(m)
	},
	"overwrites the caller's prior": func(m props.Model) props.Gaussian {
		g := textbook(m)
		if v, ok := m.Prior.Mean.(mat.MutableVector); ok {
			for i := range v.Len() {
				v.SetVec(i, g.Mean.AtVec(i))
			}
		}
		return g
	},
	"forgets the prediction in the innovation": filter(func(m, p, k *mat.Dense, o props.Observation) (_, _ *mat.Dense) {
		return plus(m, times(k, o.Y)), reduced(p, k, o)
	}),
	"drops the noise from the Joseph form": filter(func(m, p, k *mat.Dense, o props.Observation) (_, _ *mat.Dense) {
		a := remainder(k, o)
		return corrected(m, k, o), times(a, p, a.T())
	}),
	"multiplies the covariance on the wrong side": filter(func(m, p, k *mat.Dense, o props.Observation) (_, _ *mat.Dense) {
		return corrected(m, k, o), times(p, remainder(k, o))
	}),
	"takes the gain from the updated covariance": filter(func(m, p, k *mat.Dense, o props.Observation) (_, _ *mat.Dense) {
		p = reduced(p, k, o)
		return corrected(m, times(p, o.H.T(), inverted(plus(times(o.H, p, o.H.T()), o.Noise))), o), p
	}),
	"forgets a little at each step": filter(func(m, p, k *mat.Dense, o props.Observation) (_, _ *mat.Dense) {
		return corrected(m, k, o), scaled(1/0.99999, reduced(p, k, o))
	}),
	"gates outliers at five sigma": filter(func(m, p, k *mat.Dense, o props.Observation) (_, _ *mat.Dense) {
		r := minus(o.Y, times(o.H, m))
		if times(r.T(), inverted(plus(times(o.H, p, o.H.T()), o.Noise)), r).At(0, 0) > 25*float64(o.Y.Len()) {
			return m, p
		}
		return corrected(m, k, o), reduced(p, k, o)
	}),
}
