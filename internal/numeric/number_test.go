package numeric

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// operands mixes numbers that a float64 holds with ones at each edge of that.
func operands(r *rand.Rand) []*big.Rat {
	values := []*big.Rat{new(big.Rat), big.NewRat(1, 1), big.NewRat(-1, 1), big.NewRat(1<<53-1, 1), big.NewRat(1<<53+1, 1)}
	for range 4 {
		values = append(values,
			big.NewRat(r.Int64N(81)-40, 16),
			big.NewRat(r.Int64N(81)-40, 1+r.Int64N(30)),
			big.NewRat(r.Int64(), 1+r.Int64N(1<<62)),
			new(big.Rat).SetFloat64(math.Ldexp(float64(r.IntN(9)-4), r.IntN(2000)-1000)),
			new(big.Rat).SetFloat64(math.Ldexp(r.NormFloat64(), r.IntN(120)-60)))
	}
	return values
}

func TestExactArithmeticAgreesWithBigRat(t *testing.T) {
	operations := []struct {
		name string
		ours func(a, b number) number
		want func(z, x, y *big.Rat) *big.Rat
	}{
		{"+", number.add, (*big.Rat).Add}, {"−", number.sub, (*big.Rat).Sub},
		{"×", number.mul, (*big.Rat).Mul}, {"/", number.div, (*big.Rat).Quo},
	}
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		rats := operands(r)
		var numbers []number
		for _, x := range rats {
			numbers = append(numbers, exact(fractionOfRat(x)))
		}
		// Each result is an operand from then on, so that factors come to cancel.
		for range 100 {
			i, j, op := r.IntN(len(rats)), r.IntN(len(rats)), operations[r.IntN(len(operations))]
			if op.name == "/" && rats[j].Sign() == 0 {
				continue
			}
			got, want := op.ours(numbers[i], numbers[j]), op.want(new(big.Rat), rats[i], rats[j])
			if max(want.Num().BitLen(), want.Denom().BitLen()) > maxRatBits {
				continue
			}
			if problem := mismatch(got, want); problem != "" {
				t.Fatalf("%v %s %v has the wrong %s", rats[i], op.name, rats[j], problem)
			}
			if mismatch(got, new(big.Rat).Add(want, big.NewRat(1, 1<<62))) == "" {
				t.Fatalf("%v %s %v also matches a neighbour", rats[i], op.name, rats[j])
			}
			rats, numbers = append(rats, want), append(numbers, got)
		}
	}
}

// mismatch names the first respect in which got is not want.
func mismatch(got number, want *big.Rat) string {
	f, _ := want.Float64()
	_, whole := got.whole()
	switch {
	case got.r == nil || got.fraction().rat().Cmp(want) != 0:
		return "value"
	case got.fraction().bitLen() != max(want.Num().BitLen(), want.Denom().BitLen()):
		return "terms"
	case got.sign() != want.Sign():
		return "sign"
	case got.float() != f && !(math.Abs(got.float()-f) <= 1e-15*math.Abs(f)+1e-320):
		return "float"
	case got.wide().Cmp(newWide().SetRat(want)) != 0:
		return "wide float"
	case whole != (want.IsInt() && math.Abs(f) < 1e9):
		return "wholeness"
	}
	return ""
}
