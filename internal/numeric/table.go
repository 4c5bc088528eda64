package numeric

import (
	"math/rand/v2"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

const (
	// maxValues bounds the values of one variable, maxRows the joint values that one sum runs over, and maxIndex the length of a chain.
	maxValues = 8
	maxRows   = 81
	maxIndex  = 12
)

// A site is one variable of a table, or one member of a family of them.
type site struct {
	*claim.Variable
	indices [3]int
	count   int
}

// A sighting is a site with the expression for its value.
type sighting struct {
	site
	value *expr.Expr
}

// sightings writes out the outcomes in a list.
func (in *Instance) sightings(list []*expr.Expr) (all []sighting) {
	for _, e := range list {
		switch {
		case e.Op == expr.Build:
			first, last := in.integer(e.Args[1]), in.integer(e.Args[2])
			if last < first-1 || last > maxIndex {
				panic(errUndefined)
			}
			for i := first; i <= last; i++ {
				at := map[string]*expr.Expr{e.Var.Name: expr.Int(int64(i))}
				outcome := e.Args[0].Substitute(at)
				all = append(all, in.sighted(outcome.Var.Substitute(at), outcome.Args[0]))
			}
		case e.Var != nil:
			all = append(all, in.sighted(e.Var, e.Args[0]))
		}
	}
	return all
}

func (in *Instance) sighted(member, value *expr.Expr) sighting {
	l := in.leafOf(member)
	return sighting{site{in.problem.Model.Table[member.Name], l.indices, l.count}, value}
}

// A point is one value of a variable, with its width.
type point struct {
	value Matrix
	width number
}

// stream returns random numbers that depend on the draw and on some labels alone.
func (in *Instance) stream(indices [3]int, labels ...string) rand.PCG {
	return *rand.NewPCG(hashOf(labels...), uint64(in.Seed<<24+indices[0]<<16+indices[1]<<8+indices[2]+1)*0x9e3779b97f4a7c15)
}

// sixteenths returns an odd number of sixteenths between −1 and 1.
func (in *Instance) sixteenths(r *rand.PCG) number {
	return in.constant(float64(2*int(r.Uint64()>>60)-15) / 16)
}

// points lists those of v in all, which is empty.
func (in *Instance) points(all []point, v *claim.Variable) []point {
	widths := in.stream([3]int{}, v.Name)
	add := func(value Matrix) {
		if slices.ContainsFunc(all, func(p point) bool {
			return len(p.value.data) == len(value.data) && in.minus(p.value, value).magnitude() == 0
		}) {
			return
		}
		width := in.constant(1)
		if v.Continuous {
			width = in.sixteenths(&widths).abs()
		}
		all = append(all, point{value, width})
	}
	if v.First != nil {
		first, last := in.integer(v.First), in.integer(v.Last)
		if last < first || last-first >= maxValues {
			panic(errUndefined)
		}
		for i := first; i <= last; i++ {
			add(in.scalarOf(in.constant(float64(i))))
		}
		return all
	}
	for _, named := range v.Named {
		add(in.Eval(named))
	}
	wanted := max(2, len(all)+1)
	if v.Roomy && in.Seed%2 != 0 {
		wanted = max(wanted, 3)
	}
	symbol := in.problem.Symbols[v.Points]
	for i := 1; v.Points != "" && len(all) < wanted && i <= maxValues; i++ {
		if symbol.Traits.Has(expr.Integer) && symbol.Shape.IsScalar() {
			add(in.scalarOf(in.constant(float64(i))))
		} else {
			add(in.value(leaf{v.Points, [3]int{i}, 1}))
		}
	}
	return all
}

// overValues sums over the joint values of some variables.
func (in *Instance) overValues(e *expr.Expr) Matrix {
	list := e.Var.Args
	if e.Var.Var != nil {
		list = []*expr.Expr{e.Var}
	}
	var summed []sighting
	for _, s := range in.sightings(list) {
		if !slices.ContainsFunc(summed, func(other sighting) bool { return other.site == s.site }) {
			summed = append(summed, s)
		}
	}
	var sum Matrix
	in.eachRow(summed, in.constant(1), 1, func(width number) {
		term := in.scaled(in.term(e.Args[0]), width)
		if sum.data != nil {
			term = in.plus(sum, term)
		}
		sum = term
	})
	return sum
}

// eachRow calls visit with the symbols of some sightings set to each of their joint values, which have the width that it is given.
func (in *Instance) eachRow(summed []sighting, width number, rows int, visit func(width number)) {
	if len(summed) == 0 {
		visit(width)
		return
	}
	var few [4]point
	points := in.points(few[:0], summed[0].Variable)
	if rows *= len(points); rows<<(len(summed)-1) > maxRows {
		panic(errUndefined)
	}
	for _, p := range points {
		in.setting(summed[0].value, p.value, func() { in.eachRow(summed[1:], width.mul(p.width), rows, visit) })
	}
}
