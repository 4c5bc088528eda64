package numeric

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

const (
	// maxCount bounds a size, and the length of a sum.
	maxCount = 200
	// maxWork bounds the entries computed on one instance.
	maxWork = 300000
	// maxUnfinished keeps the stack from overflowing, which no caller could recover from.
	maxUnfinished = 20000
	// carefulCost is how many quick entries a careful one counts for.
	carefulCost = 12
)

// Unsupported says why no instance can be evaluated. It starts with a cause and a colon.
type Unsupported string

func (u Unsupported) Error() string { return string(u) }

var (
	// errUndefined marks a draw that is no evidence: a singular matrix, a negative logarithm, a hypothesis not met.
	errUndefined = errors.New("the formula is undefined at these values")
	// errOverflow marks a draw that is no evidence because a number grew too large.
	errOverflow = errors.New("a number is too large")
	errShapes   = Unsupported("shapes unclear: the sizes do not fit when it is evaluated")
	errEndless  = Unsupported("limit: its value depends on itself, or is undefined almost everywhere")
	// ErrWork reports that an instance ran out of operations.
	ErrWork = Unsupported("limit: evaluating it takes more operations than one step may have")
)

// An Instance is one random setting of a problem's symbols. Values are drawn when they are first needed.
// Its methods panic on failure, and are to be called under Try.
type Instance struct {
	*Sampler
	Draw
	careful bool
	leaves  store
	// touched collects the leaves that are read while it is not nil.
	touched *[]leaf
	// bound holds the values of bound variables, the innermost last.
	bound []binding
	*room
	// drawing holds the symbols that wait for their sizes to be drawn.
	drawing []string
	// calls remembers the values of unknown functions on a quick instance.
	calls map[call]Matrix
	// terms remembers what recurrences gave while the leaves were at this version.
	terms        map[leaf]Matrix
	termsVersion int
	// models holds the functions of a class that have been drawn.
	models map[leaf]*bowl
	// salts makes some names take other values than the draw gives them.
	salts map[string]uint64
	// work counts the operations spent, of those allowed.
	work, allowed int
	// unfinished counts the evaluations that are under way, or were given up.
	unfinished int
	// peak is the largest term of any sum, which is the scale of rounding noise.
	peak float64
	// differenced is set once a derivative has been approximated.
	differenced bool
	// rough is set once a careful instance has fallen back on float64.
	rough bool
	// slow is set once a series whose terms shrink has been given up.
	slow bool
	// unsolved is set if no way was found to meet an equation, or to reach an optimum.
	unsolved bool
}

type binding struct {
	name  string
	value Matrix
}

// Try runs f, and returns whether the draw was usable, or why none can be.
func Try(f func()) (usable bool, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case Unsupported:
			err = r
		default:
			if r != errUndefined && r != errOverflow {
				panic(r)
			}
		}
	}()
	f()
	return true, nil
}

// Overflows runs f like Try, and reports whether it met a number too large to compute with.
func Overflows(f func()) (overflows bool) {
	Try(func() {
		defer func() {
			if r := recover(); r != nil {
				overflows = r == errOverflow
				panic(r)
			}
		}()
		f()
	})
	return overflows
}

// Reject makes the draw unusable.
func Reject() { panic(errUndefined) }

// attempt runs f, and reports whether its draw was usable. It passes on any other failure.
func attempt(f func()) bool {
	usable, err := Try(f)
	if err != nil {
		panic(err)
	}
	return usable
}

// Instance returns the instance for a draw. It meets the hypotheses only after Satisfy.
func (s *Sampler) Instance(d Draw, careful bool) *Instance {
	allowed := maxWork
	if careful {
		allowed = carefulCost * maxWork / 3
	}
	in := released.Get().(*Instance)
	in.Sampler, in.Draw, in.careful, in.allowed = s, d, careful, allowed
	return in
}

// Varied returns an instance in which the named symbols are drawn again, and all others stay.
func (in *Instance) Varied(names []string, salt uint64) *Instance {
	other := *in
	other.salts, other.work, other.calls, other.bound = map[string]uint64{}, 0, nil, nil
	for _, name := range names {
		if !in.isSize(name) {
			other.salts[name], other.salts[symbol.Grouped(name)] = salt, salt
		}
	}
	other.terms, other.models = nil, nil
	other.leaves = in.leaves.without(func(name string) bool { return other.salts[name] != 0 })
	other.verify(true)
	return &other
}

// Approaching returns e with the variable of a limit 10^digits times nearer its goal than it was drawn.
func (in *Instance) Approaching(limit *claim.Limit, digits int, e *expr.Expr) Matrix {
	if slices.Contains(in.sizes, limit.Var) && in.isSize(limit.Var) {
		panic(Unsupported("limit of a size: the variable of the limit is the size of a matrix"))
	}
	v, power := expr.Name(limit.Var), new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(digits)), nil)
	start, factor := in.Eval(v), in.rational(new(big.Rat).SetInt(power))
	switch to := limit.To; {
	case to.Op == expr.Infinity || to.Op == expr.Neg && to.Args[0].Op == expr.Infinity:
		if start.isScalar() {
			start = start.each(number.abs)
		}
		if to.Op == expr.Neg {
			factor = factor.neg()
		}
		return in.at(v, start.scaled(factor), e)
	case to.IsInt(0) || to.Op == expr.Zeros:
		if start.isScalar() {
			start = start.each(number.abs)
		}
		return in.at(v, start.scaled(in.constant(1).div(factor)), e)
	}
	goal := in.Eval(limit.To)
	return in.at(v, goal.plus(start.minus(goal).scaled(in.constant(1).div(factor))), e)
}

func (in *Instance) constant(f float64) number {
	if in.careful {
		return exactly(f)
	}
	return number{f: f}
}

func (in *Instance) rational(r *big.Rat) number {
	switch {
	case r.IsInt() && r.Num().BitLen() <= 53:
		return in.constant(float64(r.Num().Int64()))
	case in.careful:
		return exact(fractionOfRat(r))
	}
	f, _ := r.Float64()
	return finite(f)
}

// Values returns the sizes, then the other symbols that have been drawn, for those names that keep admits.
func (in *Instance) Values(keep func(name string) bool) []claim.Value {
	var sizes, others []claim.Value
	for _, l := range in.leaves.slots {
		name := symbol.Ungrouped(l.name)
		if l.value.data == nil || !keep(name) {
			continue
		}
		if l.count > 0 {
			indices := strings.Trim(fmt.Sprint(l.indices[:l.count]), "[]")
			name = symbol.Name{Base: symbol.Grouped(name), Sub: strings.ReplaceAll(indices, " ", ",")}.Key()
		}
		if v := (claim.Value{Name: name, Matrix: l.value.Printed()}); slices.Contains(in.sizes, l.name) {
			sizes = append(sizes, v)
		} else {
			others = append(others, v)
		}
	}
	return append(sizes, others...)
}

// Whole returns the value of a symbol, if it has been drawn and is a whole number.
func (in *Instance) Whole(name string) (int, bool) {
	if value := in.leaves.get(leaf{name: name}); value.data != nil && value.isScalar() {
		return value.scalar().whole()
	}
	return 0, false
}

// Allow lowers the number of operations that the instance may take.
func (in *Instance) Allow(work int) { in.allowed = min(in.allowed, work) }

// WasSlow reports whether a series that may well converge was given up.
func (in *Instance) WasSlow() bool { return in.slow }

// WasUnsolved reports whether the draw was rejected because an equation or an optimum could not be solved.
func (in *Instance) WasUnsolved() bool { return in.unsolved }

// Work returns the operations spent so far.
func (in *Instance) Work() int { return in.work + 1 }

// HasDistinctSizes reports whether no two sizes of matrices are equal, and none is 1.
func (in *Instance) HasDistinctSizes() bool {
	seen := []int{1}
	for _, name := range in.sizes {
		if value := in.leaves.get(leaf{name: name}); value.data != nil && in.isSize(name) {
			size, _ := value.scalar().whole()
			if slices.Contains(seen, size) {
				return false
			}
			seen = append(seen, size)
		}
	}
	return true
}
