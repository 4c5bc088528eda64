package numeric

import (
	"math"
	"math/rand/v2"
	"slices"
)

// unknownFunction is a random polynomial of its arguments, of a degree at which no low derivative vanishes.
func (in *Instance) unknownFunction(name string, args []Matrix) Matrix {
	if in.Style == supplied {
		panic(Unsupported("the function " + name + " has no definition"))
	}
	if value := in.ofClass(name, args); value.data != nil {
		return value
	}
	if in.careful || slices.ContainsFunc(args, Matrix.isComplex) {
		return in.polynomial(name, args)
	}
	at := call{name: name}
	for _, arg := range args {
		for _, a := range arg.data {
			at.args = (at.args<<5 | at.args>>59 ^ math.Float64bits(a.f)) * 0x9e3779b97f4a7c15
			at.args += 1 + at.args>>32
		}
	}
	value, known := in.calls[at]
	if !known {
		if value = in.polynomial(name, args); in.calls == nil {
			in.calls = map[call]Matrix{}
		}
		in.calls[at] = value
	}
	return value
}

// A call is a function with a hash of its arguments.
type call struct {
	name string
	args uint64
}

func (in *Instance) polynomial(name string, args []Matrix) Matrix {
	r := *rand.NewPCG(in.seedOf(leaf{name: name, indices: [3]int{-1}}))
	symbol := in.problem.Symbols[name]
	feature := func() number {
		own := *rand.NewPCG(r.Uint64(), 0)
		sum := in.sixteenths(&own)
		for _, arg := range args {
			in.work += 2 * len(arg.data)
			for _, a := range arg.data {
				sum = sum.add(a.mul(in.sixteenths(&own)))
			}
		}
		return sum
	}
	return in.shaped(symbol, func() number {
		u, v, w := feature(), feature(), feature()
		if in.Style == Signed {
			return u.add(v.mul(v).mul(w).mul(w.add(u)))
		}
		return u.mul(u).add(v.mul(v).mul(w).mul(w)).add(in.constant(0.25))
	})
}
