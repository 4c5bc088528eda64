// Package ring is exact arithmetic on matrix polynomials: sums of words in letters that do not
// commute, each times a rational function of atoms that do.
//
// It builds in only what holds for all real matrices: a 1×1 word commutes and equals its
// transpose, and a trace is cyclic. It divides only by what it has been told is not zero.
package ring

// A Ring holds the letters, atoms and divisors of one problem, and its budget of work.
type Ring struct {
	letters  [256]letter
	taken    [3]int // how many letters of each band
	atoms    []atom
	divisors []divisor
	traces   map[Word]Atom
	// Steps counts the operations on terms so far. Passing Limit abandons the work.
	Steps, Limit int
}

// New returns an empty ring that may work for limit steps.
func New(limit int) *Ring { return &Ring{traces: map[Word]Atom{}, Limit: limit} }

// A Refusal says why work was abandoned.
type Refusal string

func (r Refusal) Error() string { return string(r) }

const (
	ErrTooLarge Refusal = "it is too large to multiply out"
	ErrShapes   Refusal = "its shapes do not conform"
)

// Try runs work and returns the Refusal that it panicked with, if any. Every operation
// can run out of budget, and an error result on each would bury the arithmetic.
func Try(work func()) (err error) {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case Refusal:
			err = p
		default:
			panic(p)
		}
	}()
	work()
	return nil
}

// Spend charges n steps to the budget.
func (r *Ring) Spend(n int) {
	if r.Steps += n; r.Steps > r.Limit {
		panic(ErrTooLarge)
	}
}
