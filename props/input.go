package props

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/instance"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/symbol"
)

// An Input gives values to the symbols of a model. Each method takes a symbol in TeX, such as `\mu_0`, `\sigma^2` or `y_0`,
// and returns a copy of its value. A family such as xₙ is asked for by its letter. For one with two indices, give the outer one too.
// A method panics if the model has no such symbol.
type Input struct{ values *instance.Instance }

// Float returns a scalar.
func (in Input) Float(name string) float64 { return in.Matrix(name).At(0, 0) }

// Vector returns a vector, or a scalar as a vector of length 1.
func (in Input) Vector(name string) *mat.VecDense { return column(in.Matrix(name)) }

// Matrix returns any one value.
func (in Input) Matrix(name string) *mat.Dense {
	e, ok := resolve(in.values, name, false)
	if !ok {
		panic(fmt.Sprintf("props: the model has no symbol %s", name))
	}
	return mat.DenseCopyOf(in.values.Eval(e))
}

// Floats returns the members of a family of scalars.
func (in Input) Floats(name string, outer ...int) []float64 {
	floats := []float64{}
	for _, m := range in.Matrices(name, outer...) {
		floats = append(floats, m.At(0, 0))
	}
	return floats
}

// Vectors returns the members of a family of vectors.
func (in Input) Vectors(name string, outer ...int) (vectors []*mat.VecDense) {
	for _, m := range in.Matrices(name, outer...) {
		vectors = append(vectors, column(m))
	}
	return vectors
}

// Matrices returns the members of any family.
func (in Input) Matrices(name string, outer ...int) (members []*mat.Dense) {
	e, ok := resolve(in.values, name, true)
	if !ok {
		panic(fmt.Sprintf("props: the model has no family %s", name))
	}
	plates := platesOf(in.values, e)
	for _, i := range outer {
		index := map[string]*expr.Expr{plates[0].Index.Name: expr.Int(int64(i))}
		e, plates = e.Substitute(index), slices.Clone(plates[1:])
		for j := range plates {
			plates[j].Last = plates[j].Last.Substitute(index)
		}
	}
	for _, member := range in.values.Each(plates, e) {
		members = append(members, mat.DenseCopyOf(in.values.Eval(member)))
	}
	return members
}

func platesOf(in *instance.Instance, e *expr.Expr) (plates hand.Plates) {
	for _, f := range in.Factors {
		plates = append(plates, f.Over.Varying(e).Without(plates)...)
	}
	return plates
}

// resolve returns what a name in TeX stands for: a symbol, its square or a member, or else a family at its running index.
func resolve(in *instance.Instance, text string, family bool) (*expr.Expr, bool) {
	e, err := lower.Expr(text)
	if err != nil {
		return nil, false
	}
	if e.Op == expr.Pi {
		e = expr.Name(`\pi`)
	}
	wrap := func(e *expr.Expr) *expr.Expr { return e }
	if e.Op == expr.Pow && e.Args[1].IsInt(2) {
		square, power := model.Renamed(e.Args[0], func(n *symbol.Name) { n.Sup = "2" }), e
		if _, ok := in.Symbols[square.Name]; ok {
			e = square
		} else {
			e, wrap = e.Args[0], func(e *expr.Expr) *expr.Expr { return power.With(e, power.Args[1]) }
		}
	}
	if e.Op != expr.Sym {
		return nil, false
	}
	uses := expr.New(expr.Tuple, in.All(), expr.New(expr.Tuple, in.Named...))
	members := func(name string) (found *expr.Expr) {
		uses.Walk(func(n *expr.Expr) bool {
			if n.Named() && symbol.Ungrouped(n.Name) == name && len(platesOf(in, n)) > 0 && (found == nil || found.Size() > n.Size()) {
				found = n
			}
			return true
		})
		return found
	}
	stem := model.Subscripted(e, "").Name
	if member := cmp.Or(members(e.Name), members(stem)); family {
		return wrap(member), member != nil
	} else if _, ok := in.Symbols[e.Name]; ok && (members(e.Name) == nil || members(e.Name).Name != e.Name) {
		return wrap(e), true
	} else if index, err := lower.Expr(symbol.Of(e.Name).Sub); member != nil && err == nil {
		return wrap(member.With(index)), true
	}
	return nil, false
}

// GoString writes the values out. It is how a counterexample is reported.
func (in Input) GoString() string {
	var parts []string
	for _, l := range sortedLeaves(in.values) {
		parts = append(parts, expr.Unicode(l.Expr())+" = "+showValue(in.values.Values[l]))
	}
	return strings.Join(parts, ", ")
}

func showValue(m mat.Matrix) string {
	if rows, cols := m.Dims(); rows == 1 && cols == 1 {
		return fmt.Sprintf("%.10g", m.At(0, 0))
	}
	return show(m)
}

func sortedLeaves(in *instance.Instance) []instance.Leaf {
	return slices.SortedFunc(maps.Keys(in.Values), func(a, b instance.Leaf) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), slices.Compare(a.Indices[:], b.Indices[:]))
	})
}

func scalar(v float64) *mat.Dense { return mat.NewDense(1, 1, []float64{v}) }

// supplier returns what draws each symbol within its range, when it is first needed.
func supplier(t *rapid.T) func(*instance.Instance, instance.Leaf) *mat.Dense {
	unit := sometimes(t, "unit", 1.0, units...)
	return func(in *instance.Instance, l instance.Leaf) *mat.Dense {
		rows, cols := 1, 1
		if in.Ranges[l.Name] != model.Size {
			rows, cols = in.Dims(l.Name)
		}
		whole := func(least, most int) float64 { return float64(rapid.IntRange(least, most).Draw(t, l.Name)) }
		fill := func(entry func() float64) *mat.Dense {
			m := mat.NewDense(rows, cols, nil)
			m.Apply(func(int, int, float64) float64 { return entry() }, m)
			return m
		}
		law := lawOf(in, l)
		size := func() float64 { return sometimes(t, "size", 1.0, 1.0/32, 32) }
		switch r := in.Ranges[l.Name]; {
		case r == model.Size && isCount(in, l.Name):
			return scalar(whole(0, sometimes(t, "many", maxObservations, manyObservations)))
		case r == model.Size:
			return scalar(whole(1, 4))
		case r == model.Definite:
			return scaled(size()*spreadUnit(in, unit), covariances(rows).Draw(t, l.Name))
		case r == model.Positive:
			return scaled(size(), fill(func() float64 { return whole(1, 9) * sometimes(t, "half", 1, 0.5) }))
		case r == model.Freedom:
			return scalar(4 + whole(0, 9)/2)
		case r == model.Bounded:
			edges := model.Edges(law)
			low, share := in.Float(edges[0]), whole(1, 15)/16
			if len(edges) == 1 {
				return scalar(low / share)
			}
			return scalar(low + share*(in.Float(edges[1])-low))
		case r == model.Successes:
			return scalar(whole(0, in.Int(law.Args[0])))
		case law != nil && law.Name == model.Multinomial.Name:
			counts := mat.NewDense(rows, 1, nil)
			for range in.Int(law.Args[0]) {
				k := int(whole(0, rows-1))
				counts.Set(k, 0, counts.At(k, 0)+1)
			}
			return counts
		case r == model.Count:
			return scalar(whole(0, sometimes(t, "large", 9, 200)))
		case r == model.Unit:
			return fill(func() float64 { return whole(1, 15) / 16 })
		case r == model.Simplex:
			weights := fill(func() float64 { return whole(1, 9) })
			return scaled(1/mat.Sum(weights), weights)
		case r == model.Label:
			return scalar(whole(1, in.Int(in.Symbols.Shape(law.Args[0]).Rows)))
		case r == model.Binary:
			return scalar(whole(0, 1))
		case isCoefficient(in, l.Name):
			return Matrix(rows, cols).Draw(t, l.Name)
		}
		return scaled(sometimes(t, "far off", 1.0, 100), Matrix(rows, cols).Draw(t, l.Name))
	}
}

// isCoefficient reports whether a symbol multiplies a variable, and so stretches its variance.
func isCoefficient(in *instance.Instance, name string) bool {
	return in.All().Any(func(e *expr.Expr) bool { return e.Op == expr.Mul && e.Mentions(name) && len(in.Names(e)) > 0 })
}

// spreadUnit is the square of the unit where the model is all Gaussian, and can bear it.
func spreadUnit(in *instance.Instance, unit float64) float64 {
	if slices.ContainsFunc(in.Factors, func(f model.Factor) bool { return !f.Is(model.Normal) }) {
		return 1
	}
	return unit * unit
}

// lawOf returns the distribution of a leaf at its own indices, or nil.
func lawOf(in *instance.Instance, l instance.Leaf) *expr.Expr {
	for _, f := range in.Factors {
		if f.Law != nil && f.Of.Name == l.Name {
			indices := map[string]*expr.Expr{}
			for i, a := range f.Of.Args {
				indices[a.Name] = expr.Int(int64(l.Indices[i]))
			}
			return f.Law.Substitute(indices)
		}
	}
	return nil
}

// isCount reports whether a name ends a plate and is no size of a matrix, so that it may be zero.
func isCount(in *instance.Instance, name string) bool {
	for _, s := range in.Symbols {
		if s.Shape.Rows != nil && (s.Shape.Rows.Mentions(name) || s.Shape.Cols.Mentions(name)) {
			return false
		}
	}
	return slices.ContainsFunc(in.Factors, func(f model.Factor) bool {
		return slices.ContainsFunc(f.Over, func(p hand.Plate) bool { return p.Last.Name == name })
	})
}
