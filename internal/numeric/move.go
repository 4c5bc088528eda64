package numeric

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// A move gives one leaf another value than it is drawn with, on top of the moves before it.
type move struct {
	leaf
	value  Matrix
	before *move
}

func (m *move) of(l leaf) Matrix {
	for ; m != nil; m = m.before {
		if m.leaf == l {
			return m.value
		}
	}
	return Matrix{}
}

// Neighbour returns a draw that differs from that of in, a quick instance, in one entry or in the scale of one symbol.
// Signs stay, and so do all symbols with more structure than a sign. It reports whether there was any other.
func (in *Instance) Neighbour(step int) (Draw, bool) {
	const plain = expr.Positive | expr.NonNegative | expr.NonZero | expr.Arbitrary | expr.Square
	movable := slices.DeleteFunc(slices.Clone(in.leaves.slots), func(s slot) bool {
		traits := in.problem.Symbols[s.name].Traits
		if s.value.isScalar() {
			traits &^= expr.Definite | expr.Semidefinite | expr.Symmetric
		}
		return traits&^plain != 0 || s.value.data == nil || s.value.isComplex()
	})
	if len(movable) == 0 {
		return Draw{}, false
	}
	r := rand.New(rand.NewPCG(uint64(step), uint64(len(movable))))
	chosen, factor := movable[r.IntN(len(movable))], math.Exp2(r.NormFloat64()*[]float64{1, 0.25, 0.05}[step%3])
	// Few digits keep the replay cheap, and the counterexample short.
	scale := func(a number) number {
		mantissa, exponent := math.Frexp(a.float() * factor)
		return finite(math.Ldexp(math.Round(mantissa*1024)/1024, exponent))
	}
	value := chosen.value.each(scale)
	if entry := r.IntN(len(value.data) + 1); entry < len(value.data) {
		value.data = slices.Clone(chosen.value.data)
		value.data[entry] = scale(value.data[entry])
	}
	d := in.Draw
	d.moved = &move{chosen.leaf, value, d.moved}
	return d, true
}

// Slack returns how far a is from exceeding b in some entry, relative to their sizes: 0 at equality, and at most 1.
func Slack(a, b Matrix) float64 {
	least := 1.0
	for i := range a.data {
		if x, y := a.data[i].re().float(), b.data[i].re().float(); x != 0 || y != 0 {
			least = min(least, (y-x)/(math.Abs(x)+math.Abs(y)))
		}
	}
	return least
}
