package props

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/mathvet/mathvet/derive"
)

// evaluator returns the derived posterior of a model as a function of the values of its symbols.
func evaluator(t *testing.T, m *derive.Model, err error) func(derive.Values) Gaussian {
	t.Helper()
	if err == nil {
		_, err = m.Derive(derive.Options{})
	}
	if err != nil {
		t.Fatal(err)
	}
	mean, covariance := m.LogPosterior().CompleteSquare()
	return func(values derive.Values) Gaussian {
		eval := func(f derive.Formula) *mat.Dense {
			value, err := f.Eval(values)
			if err != nil {
				panic(err)
			}
			return value
		}
		return Gaussian{column(eval(mean)), eval(covariance)}
	}
}

// single returns data as one observation. One with H = 0 stands for none, since a matrix cannot be empty.
func single(prior Gaussian, data []Observation) Observation {
	if len(data) == 0 {
		return Observation{mat.NewVecDense(1, nil), mat.NewDense(1, prior.Mean.Len(), nil), identity(1)}
	}
	return Model{prior, data}.stacked()
}

// whitened returns an observation that says the same as o, with the noise variance·I.
func whitened(o Observation, variance float64) Observation {
	w := scaled(math.Sqrt(variance), inverse(root(o.Noise)))
	return Observation{column(times(w, o.Y)), times(w, o.H), scaled(variance, identity(o.Y.Len()))}
}

// standardised runs f, whose prior has mean zero, on z where the unknown is prior mean + basis·z.
func standardised(m Model, basis mat.Matrix, f func(Observation) Gaussian) Gaussian {
	o := single(m.Prior, m.Data)
	z := f(Observation{column(minus(o.Y, times(o.H, m.Prior.Mean))), times(o.H, basis), o.Noise})
	return Gaussian{column(plus(m.Prior.Mean, times(basis, z.Mean))), times(basis, z.Covariance, basis.T())}
}

// adapters put a Model in the symbols of each built-in.
var adapters = map[string]struct {
	models *rapid.Generator[Model]
	run    func(Model, func(derive.Values) Gaussian) Gaussian
}{
	"class-mean": {MeanModels(4), func(m Model, eval func(derive.Values) Gaussian) Gaussian {
		noise, points := mat.Matrix(identity(m.size())), []mat.Vector{}
		for _, o := range m.Data {
			noise, points = o.Noise, append(points, o.Y)
		}
		return eval(derive.Values{"x": points, `\Sigma`: noise, `\mu_0`: m.Prior.Mean, `\Sigma_0`: m.Prior.Covariance})
	}},
	"kalman-update": {Models(4), func(m Model, eval func(derive.Values) Gaussian) Gaussian {
		o := single(m.Prior, m.Data)
		return eval(derive.Values{"z": o.Y, "H": o.H, "R": o.Noise, "m": m.Prior.Mean, "P": m.Prior.Covariance})
	}},
	"linear-regression": {Models(4), func(m Model, eval func(derive.Values) Gaussian) Gaussian {
		return standardised(m, identity(m.size()), func(o Observation) Gaussian {
			return eval(derive.Values{"y": o.Y, `\Phi`: o.H.T(), `\Sigma`: o.Noise, `\Gamma`: m.Prior.Covariance})
		})
	}},
	"ridge": {Models(4), func(m Model, eval func(derive.Values) Gaussian) Gaussian {
		const sigma, lambda = 3.0, 2.0
		return standardised(m, scaled(math.Sqrt(lambda)/sigma, root(m.Prior.Covariance)), func(o Observation) Gaussian {
			o = whitened(o, sigma*sigma)
			return eval(derive.Values{"y": o.Y, "X": o.H, `\sigma`: sigma, `\lambda`: lambda})
		})
	}},
	"gp-regression": {MeanModels(4), func(m Model, eval func(derive.Values) Gaussian) Gaussian {
		if len(m.Data) == 0 {
			return m.Prior // the model has one target for each unknown, so it cannot state this case
		}
		// In the basis that whitens the noise, n observations are worth their mean with variance 1/n.
		basis, n := root(m.Data[0].Noise), float64(len(m.Data))
		back, mean := inverse(basis), scaled(-1, m.Prior.Mean)
		for _, o := range m.Data {
			mean = plus(mean, scaled(1/n, o.Y))
		}
		z := eval(derive.Values{"y": times(back, mean), "K": times(back, m.Prior.Covariance, back.T()), `\sigma`: 1 / math.Sqrt(n)})
		return Gaussian{column(plus(m.Prior.Mean, times(basis, z.Mean))), times(basis, z.Covariance, basis.T())}
	}},
}

func TestBuiltinsObeyTheLaws(t *testing.T) {
	for _, name := range derive.Builtins() {
		t.Run(name, func(t *testing.T) {
			m, err := derive.Builtin(name, "")
			eval := evaluator(t, m, err)
			Check(t, func(m Model) Gaussian { return adapters[name].run(m, eval) }, adapters[name].models)
		})
	}
}

// A style is one way to write a factor.
type style struct{ Indexed, Offset, Precision, Transposed bool }

// letters names the datum, design, offset, spread, index and count of each factor.
var letters = [][6]string{{"y", "A", "a", "R", "i", "N"}, {"z", "B", "b", "S", "j", "M"}, {"t", "C", "c", "U", "l", "L"}}

// state writes factor k of a model in x.
func (s style) state(k int) string {
	datum, design, offset, spread, index, count := letters[k][0], letters[k][1], letters[k][2], letters[k][3], letters[k][4], letters[k][5]
	space, ranged := count+` \times d`, ""
	if s.Indexed {
		datum, design, offset, spread = datum+"_"+index, design+"_"+index, offset+"_"+index, spread+"_"+index
		space, ranged = "d", fmt.Sprintf(` for $%s = 1, \dots, %s$`, index, count)
	} else if s.Transposed {
		space = `d \times ` + count
	}
	mean := design + " x"
	if s.Indexed || s.Transposed {
		mean = design + `^\top x`
	}
	if s.Offset {
		mean += " - " + offset
	}
	if s.Precision {
		spread += "^{-1}"
	}
	return fmt.Sprintf(`Let $%s \in \mathbb{R}^{%s}$. We observe $%s \sim \mathcal{N}(%s, %s)$%s.`, design, space, datum, mean, spread, ranged)
}

// supply gives the symbols of factor k the values that make it say o.
func (s style) supply(k int, o Observation, values derive.Values) {
	if s.Indexed {
		o = whitened(o, 2)
	}
	offset := mat.NewDense(o.Y.Len(), 1, nil)
	if s.Offset {
		offset.Apply(func(i, _ int, _ float64) float64 { return float64(i + 1) }, offset)
	}
	datum, design, spread := minus(o.Y, offset), o.H, o.Noise
	if s.Precision {
		spread = inverse(spread)
	}
	if s.Transposed {
		design = design.T()
	}
	given := []any{datum, design, offset, spread}
	if s.Indexed {
		var rows []mat.Vector
		var spreads []float64
		for i := range o.Y.Len() {
			rows, spreads = append(rows, mat.DenseCopyOf(o.H).RowView(i)), append(spreads, spread.At(i, i))
		}
		given = []any{mat.Col(nil, 0, datum), rows, mat.Col(nil, 0, offset), spreads}
	}
	for i, value := range given {
		values[letters[k][i]] = value
	}
}

func TestRandomModelsObeyTheLaws(t *testing.T) {
	for seed := range 6 {
		styles := rapid.SliceOfN(rapid.Make[style](), 1, len(letters)).Example(seed)
		text := []string{`Let $x \in \mathbb{R}^d$. The prior is $x \sim \mathcal{N}(m, P)$.`}
		for k, s := range styles {
			text = append(text, s.state(k))
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Log(strings.Join(text, "\n"))
			m, err := derive.Parse(strings.Join(text, "\n"), "")
			eval := evaluator(t, m, err)
			Check(t, func(m Model) Gaussian {
				values := derive.Values{"m": m.Prior.Mean, "P": m.Prior.Covariance}
				for k, s := range styles {
					share := m.Data[k*len(m.Data)/len(styles) : (k+1)*len(m.Data)/len(styles)]
					s.supply(k, single(m.Prior, share), values)
				}
				return eval(values)
			}, Models(4))
		})
	}
}
