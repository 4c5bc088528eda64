package soundness

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"
)

// An instance gives exact values to the symbols, drawing each when it is first needed.
type instance struct {
	random  *rand.Rand
	sizes   map[size]int
	values  map[string]matrix
	indices map[string]int
	// undefined is set once something singular has been inverted.
	undefined bool
}

func (in *instance) draw(rows, cols size) matrix {
	return build(in.sizes[rows], in.sizes[cols], func(int, int) *big.Rat { return rat(in.random.IntN(41) - 20) })
}

func (in *instance) invert(a matrix) matrix {
	inverse, _ := a.invert()
	if inverse == nil {
		in.undefined = true
		return a
	}
	return inverse
}

// value returns a symbol's value, or that of one member of a family.
func (in *instance) value(name string, member int) matrix {
	key := fmt.Sprint(name, member)
	if in.values[key] == nil {
		if s := symbolNamed(name); s.draw != nil {
			in.values[key] = s.draw(in, s.shape)
		} else {
			in.values[key] = in.draw(s.rows, s.cols)
		}
	}
	return in.values[key]
}

func (in *instance) eval(t *term) matrix {
	arg := func(i int) matrix { return in.eval(t.args[i]) }
	switch t.op {
	case opSymbol:
		return in.value(t.name, in.indices[t.index])
	case opWhole:
		return single(rat(t.n))
	case opScale:
		r, _ := new(big.Rat).SetString(fmt.Sprint("1e", t.n))
		return single(r)
	case opSize:
		return single(rat(in.sizes[size(t.name[0])]))
	case opIdentity:
		return eye(in.sizes[t.rows])
	case opAdd:
		return arg(0).plus(arg(1))
	case opSub:
		return arg(0).minus(arg(1))
	case opMul:
		if t.args[0].shape == scalar {
			return arg(1).scaled(arg(0)[0][0])
		}
		if t.args[1].shape == scalar {
			return arg(0).scaled(arg(1)[0][0])
		}
		return arg(0).times(arg(1))
	case opDiv:
		return arg(0).scaled(in.invert(arg(1))[0][0])
	case opSquare:
		a := arg(0)
		return a.times(a)
	case opTranspose:
		return arg(0).transposed()
	case opInverse:
		return in.invert(arg(0))
	case opTrace:
		return single(arg(0).trace())
	case opDet:
		_, d := arg(0).invert()
		return single(d)
	case opNorm:
		a := arg(0)
		return a.transposed().times(a)
	}
	total := build(in.sizes[t.rows], in.sizes[t.cols], func(int, int) *big.Rat { return rat(0) })
	for i := range in.sizes['N'] {
		in.indices[t.index] = i + 1
		total = total.plus(arg(0))
	}
	return total
}

// sizings orders the sizes both ways, so that no claim counts as defined that needs one to be the larger.
// The exception is m, the number of orthonormal columns of length d.
var sizings = []map[size]int{
	{'1': 1, 'm': 2, 'd': 3, 'n': 4, 'k': 5, 'N': 2},
	{'1': 1, 'm': 3, 'd': 4, 'n': 3, 'k': 2, 'N': 3},
}

// compare evaluates both sides exactly, once for each sizing.
func compare(c equation, seed uint64) (equal, defined bool) {
	equal = true
	for i, sizes := range sizings {
		in := instance{random: rand.New(rand.NewPCG(seed, uint64(i))), sizes: sizes, values: map[string]matrix{}, indices: map[string]int{}}
		equal = in.eval(c.left).equals(in.eval(c.right)) && equal
		if in.undefined {
			return false, false
		}
	}
	return equal, true
}

func TestExactInverse(t *testing.T) {
	a := matrix{{rat(0), rat(2)}, {rat(3), rat(1)}}
	if inverse, d := a.invert(); !a.times(inverse).equals(eye(2)) || d.Cmp(rat(-6)) != 0 {
		t.Errorf("inverse %v, determinant %v", inverse, d)
	}
	if inverse, d := (matrix{{rat(1), rat(2)}, {rat(2), rat(4)}}).invert(); inverse != nil || d.Sign() != 0 {
		t.Errorf("a singular matrix has the inverse %v and the determinant %v", inverse, d)
	}
}
