// Package instance evaluates the results of a derivation on values of the symbols of its model.
package instance

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/lesson"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/numeric"
)

// A Leaf is a symbol, or one member of a family. A function of known inputs, such as φ(xₙ), counts as a family.
type Leaf struct {
	Name    string
	Indices [2]int
	Count   int
}

// At returns the leaf of a name with these indices.
func At(name string, indices ...int) Leaf {
	l := Leaf{Name: name, Count: len(indices)}
	copy(l.Indices[:], indices)
	return l
}

// Expr returns the leaf as a symbol of its own.
func (l Leaf) Expr() *expr.Expr {
	e := &expr.Expr{Op: expr.Member, Name: l.Name}
	for _, i := range l.Indices[:l.Count] {
		e.Args = append(e.Args, expr.Int(int64(i)))
	}
	if l.Count == 0 {
		return expr.Name(l.Name)
	}
	return model.Flattened(e)
}

// An Instance holds the values of the leaves. Its methods panic with an Undefined where a formula has no value.
type Instance struct {
	lesson.Results
	Values map[Leaf]*mat.Dense
	// Supply gives a leaf that has no value one.
	Supply func(*Instance, Leaf) *mat.Dense
	// known holds the named results that have been computed.
	known map[Leaf]*mat.Dense
}

// Undefined says why a formula has no value.
type Undefined struct{ error }

// Try returns why f met a formula with no value, or nil.
func Try(f func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			undefined, ok := r.(Undefined)
			if !ok {
				panic(r)
			}
			err = undefined
		}
	}()
	f()
	return nil
}

// With returns an instance in which some leaves have other values.
func (in *Instance) With(values map[Leaf]*mat.Dense) *Instance {
	other := &Instance{Results: in.Results, Values: maps.Clone(in.Values), Supply: in.Supply}
	maps.Copy(other.Values, values)
	return other
}

// Forget drops the named results that were computed before Values changed.
func (in *Instance) Forget() { in.known = nil }

// Value returns the value of a leaf, or of a named result.
func (in *Instance) Value(l Leaf) *mat.Dense {
	if value := in.Values[l]; value != nil {
		return value
	}
	if value := in.known[l]; value != nil {
		return value
	}
	i := slices.IndexFunc(in.Definitions, func(d claim.Definition) bool { return d.Head.Name == l.Name })
	if i < 0 {
		if in.Supply == nil {
			panic(Undefined{fmt.Errorf("%s has no value", expr.Unicode(l.Expr()))})
		}
		in.Values[l] = in.Supply(in, l)
		return in.Values[l]
	}
	d, body := in.Definitions[i], in.Definitions[i].Body
	for j, index := range d.Head.Args {
		body = at(body, index, l.Indices[j])
	}
	if in.known == nil {
		in.known = map[Leaf]*mat.Dense{}
	}
	if rows, cols := in.Dims(l.Name); body.Any(func(e *expr.Expr) bool {
		return e.Op == expr.Div && e.Args[1].Op == expr.Sym && in.isZeroCount(e.Args[1])
	}) && in.isMean(d) {
		// The mean of no data stands only beside their count.
		in.known[l] = mat.NewDense(rows, cols, nil)
	} else {
		in.known[l] = in.Eval(body)
	}
	return in.known[l]
}

func (in *Instance) isZeroCount(e *expr.Expr) bool {
	return in.Ranges[e.Name] == model.Size && in.Int(e) == 0
}

func (in *Instance) isMean(d claim.Definition) bool {
	return !slices.ContainsFunc(in.Named, func(e *expr.Expr) bool { return e.Name == d.Head.Name })
}

// Dims returns the size of a symbol.
func (in *Instance) Dims(name string) (rows, cols int) {
	shape := in.Symbols.Shape(expr.Name(name))
	return in.Int(shape.Rows), in.Int(shape.Cols)
}

// Float returns the value of a scalar, and Int that of a whole number.
func (in *Instance) Float(e *expr.Expr) float64 { return in.Eval(e).At(0, 0) }

func (in *Instance) Int(e *expr.Expr) int {
	if e.Op == expr.Num {
		return int(e.Value.Num().Int64())
	}
	return int(in.Float(e))
}

func at(e, index *expr.Expr, value int) *expr.Expr {
	return e.Substitute(map[string]*expr.Expr{index.Name: expr.Int(int64(value))})
}

// Each returns e for every value of the indices of some plates.
func (in *Instance) Each(plates hand.Plates, e *expr.Expr) (copies []*expr.Expr) {
	if len(plates) == 0 {
		return []*expr.Expr{e}
	}
	p := plates[0]
	for i := in.Int(p.First); i <= in.Int(p.Last); i++ {
		inner := slices.Clone(plates[1:])
		for j := range inner {
			inner[j].First, inner[j].Last = at(inner[j].First, p.Index, i), at(inner[j].Last, p.Index, i)
		}
		copies = append(copies, in.Each(inner, at(e, p.Index, i))...)
	}
	return copies
}

// LeafOf returns the leaf that a symbol, a member or a call stands for.
func (in *Instance) LeafOf(e *expr.Expr) Leaf {
	var indices []int
	for _, a := range e.Args {
		if e.Op == expr.Member {
			indices = append(indices, in.Int(a))
		} else if a.Op == expr.Member {
			indices = append(indices, in.Int(a.Args[0]))
		}
	}
	return At(e.Name, indices[:min(len(indices), 2)]...)
}

// Eval returns the value of e.
func (in *Instance) Eval(e *expr.Expr) *mat.Dense {
	if e.Named() {
		return in.Value(in.LeafOf(e))
	}
	// With the sums written out, each leaf is a plain symbol of a known size.
	symbols, values := hand.Symbols{}, map[string][]mat.Matrix{}
	var ground func(e *expr.Expr) *expr.Expr
	ground = func(e *expr.Expr) *expr.Expr {
		size := func(e *expr.Expr) *expr.Expr { return expr.Int(int64(in.Int(e))) }
		switch e.Op {
		case expr.Sym, expr.Member, expr.Call:
			name, value := "v"+strconv.Itoa(len(values)), in.Value(in.LeafOf(e))
			rows, cols := value.Dims()
			symbols[name], values[name] = expr.Symbol{Shape: expr.Shape{Rows: expr.Int(int64(rows)), Cols: expr.Int(int64(cols))}}, []mat.Matrix{value}
			return expr.Name(name)
		case expr.Identity, expr.Zeros, expr.Ones:
			return &expr.Expr{Op: e.Op, Shape: expr.Shape{Rows: size(e.Shape.Rows), Cols: size(e.Shape.Cols)}}
		case expr.Sum:
			return ground(expr.Plus(append(in.Each(hand.Plates{hand.PlateOf(e)}, e.Args[0]), hand.Zero(in.Symbols.Shape(e)))...))
		case expr.Product:
			return ground(expr.Times(in.Each(hand.Plates{hand.PlateOf(e)}, e.Args[0])...))
		case expr.Build:
			return ground(hand.Column(in.Each(hand.Plates{hand.PlateOf(e)}, e.Args[0])...))
		}
		return e.MapArgs(ground)
	}
	plain := ground(model.WithFormulas(in.Symbols, e))
	value, err := numeric.Evaluate(claim.Problem{Left: plain, Right: plain, Symbols: symbols}, plain, values)
	if err != nil {
		panic(Undefined{fmt.Errorf("%s: %w", expr.Unicode(e), err)})
	}
	return value
}

// LogDensity returns the log of a product of factors.
func (in *Instance) LogDensity(factors ...model.Factor) float64 {
	return in.Float(model.LogJoint(in.Symbols, factors...))
}
