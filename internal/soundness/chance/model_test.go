package chance

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
)

// A model lists every joint value of some variables with its mass under each density, and has a current value for each symbol.
type model struct {
	rows []row
	at   map[string]float64
	// values gives what each variable can be.
	values map[string][]float64
}

type row struct {
	at   map[string]float64
	mass map[string]float64
}

func newModel() *model {
	return &model{rows: []row{{map[string]float64{}, map[string]float64{"p": 1, "q": 1}}}, at: map[string]float64{}, values: map[string][]float64{}}
}

func simplex(random *rand.Rand, n int) []float64 {
	masses, total := make([]float64, n), 0.0
	for i := range masses {
		masses[i] = 0.05 + random.Float64()
		total += masses[i]
	}
	for i := range masses {
		masses[i] /= total
	}
	return masses
}

// add gives the model one more variable, with a distribution that may depend on the row so far.
func (m *model) add(random *rand.Rand, name string, values []float64, masses func(row) []float64) {
	var rows []row
	for _, r := range m.rows {
		p, q := masses(r), masses(r)
		for i, value := range values {
			at := maps.Clone(r.at)
			at[name] = value
			rows = append(rows, row{at, map[string]float64{"p": r.mass["p"] * p[i], "q": r.mass["q"] * q[i]}})
		}
	}
	m.rows, m.values[name], m.at[name] = rows, values, values[random.IntN(len(values))]
}

func points(random *rand.Rand) []float64 {
	return []float64{-random.Float64(), random.Float64(), 1 + random.Float64()}
}

// arbitrary returns the models in which some variables have no independence.
func arbitrary(values func(*rand.Rand) []float64, names ...string) func(*rand.Rand) *model {
	return func(random *rand.Rand) *model {
		m := newModel()
		for _, name := range names {
			own := values(random)
			m.add(random, name, own, func(row) []float64 { return simplex(random, len(own)) })
		}
		m.at["a"], m.at["b"] = random.NormFloat64(), random.NormFloat64()
		return m
	}
}

func member(family string, index int) string { return family + "_" + strconv.Itoa(index) }

// sample returns a model of n independent copies of X.
func sample(random *rand.Rand) *model {
	m, n, values, masses := newModel(), 2+random.IntN(3), points(random), simplex(random, 3)
	for i := range n {
		m.add(random, member("X", i+1), values, func(row) []float64 { return masses })
	}
	for i, value := range values {
		m.at[`\mu`] += masses[i] * value
		m.at[`\sigma^2`] += masses[i] * value * value
	}
	m.at[`\sigma^2`] -= m.at[`\mu`] * m.at[`\mu`]
	m.at["n"], m.at["a"] = float64(n), random.NormFloat64()
	return m
}

// hiddenChain returns a model of a Markov chain z, each of whose states emits an x. The time t has neighbours on both sides.
func hiddenChain(random *rand.Rand) *model {
	const length = 3
	m := newModel()
	for t := 1; t <= length; t++ {
		for _, link := range [][2]string{{member("z", t), member("z", t-1)}, {member("x", t), member("z", t)}} {
			table := [][]float64{simplex(random, 2), simplex(random, 2)}
			m.add(random, link[0], []float64{0, 1}, func(r row) []float64 { return table[int(r.at[link[1]])] })
		}
	}
	m.at["T"], m.at["t"] = length, 2
	return m
}

// agrees reports whether a row has the current values of some variables.
func (m *model) agrees(r row, names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return r.at[name] != m.at[name] })
}

func (m *model) mass(density string, names []string) (sum float64) {
	for _, r := range m.rows {
		if m.agrees(r, names) {
			sum += r.mass[density]
		}
	}
	return sum
}

// with returns the value of f where some symbols have other values.
func (m *model) with(at map[string]float64, f formula) float64 {
	other := *m
	other.at = maps.Clone(m.at)
	maps.Copy(other.at, at)
	return f.value(&other)
}

// mean averages f over the rows that have the current values of some variables.
func (m *model) mean(f formula, given []string) (sum float64) {
	for _, r := range m.rows {
		if m.agrees(r, given) {
			sum += r.mass["p"] * m.with(r.at, f)
		}
	}
	return sum / m.mass("p", given)
}
