package ring

import "cmp"

// A Size names a number of rows or columns. Different names may be different numbers.
type Size int32

// Unit is the size 1.
const Unit Size = 0

// A Word is a product of matrices, one byte each, none of them 1×1. The empty word is an identity.
type Word string

type letter struct {
	rows, cols   Size
	transpose    byte
	semidefinite bool
}

// Letters come in three bands: rows and columns, matrices, and late matrices.
const firstMatrix = 128

var bands = [...]int{0, firstMatrix, 224, 256}

// A Form describes a new letter.
type Form struct {
	Rows, Cols              Size
	Symmetric, Semidefinite bool
	// Late makes a matrix greater than all that are not, so that reduction eliminates it first.
	Late bool
}

// NewLetter adds a matrix unknown, and its transpose unless it is symmetric.
func (r *Ring) NewLetter(f Form) Word {
	band := 1
	if f.Rows == Unit || f.Cols == Unit {
		band = 0
	} else if f.Late {
		band = 2
	}
	id := byte(bands[band] + r.taken[band])
	if r.taken[band] += 2; bands[band]+r.taken[band] > bands[band+1] {
		panic(ErrTooLarge)
	}
	if f.Symmetric && f.Rows == f.Cols {
		r.letters[id] = letter{f.Rows, f.Cols, id, f.Semidefinite}
	} else {
		r.letters[id], r.letters[id+1] = letter{f.Rows, f.Cols, id + 1, false}, letter{f.Cols, f.Rows, id, false}
	}
	return Word([]byte{id})
}

// IsOuter reports whether w holds a row or a column.
func (w Word) IsOuter() bool { return w.matrices() < len(w) }

// Rows returns the rows of a word that is not empty.
func (r *Ring) Rows(w Word) Size { return r.letters[w[0]].rows }

// Cols returns the columns of a word that is not empty.
func (r *Ring) Cols(w Word) Size { return r.letters[w[len(w)-1]].cols }

// Flip returns the transpose of w.
func (r *Ring) Flip(w Word) Word {
	out := make([]byte, len(w))
	for i := range len(w) {
		out[len(w)-1-i] = r.letters[w[i]].transpose
	}
	return Word(out)
}

// Compare orders words by their number of matrices, then by length, then by letters. So uvᵀ
// is less than A, and reduction moves towards the outer products that can close up into scalars.
func Compare(a, b Word) int {
	if more := a.matrices() - b.matrices(); more != 0 {
		return more
	}
	if len(a) != len(b) {
		return len(a) - len(b)
	}
	return cmp.Compare(a, b)
}

func (w Word) matrices() (n int) {
	for i := range len(w) {
		n += int(w[i] / firstMatrix)
	}
	return n
}

// Semidefinite reports whether w has the form BBᵀ, or BMBᵀ with M semidefinite.
func (r *Ring) Semidefinite(w Word) bool {
	return w == r.Flip(w) && (len(w)%2 == 0 || r.letters[w[len(w)/2]].semidefinite)
}

// Cyclic returns the least word with the trace of w by rotation and transposition.
// If w passes through the size 1, only the rotations that start there count.
func (r *Ring) Cyclic(w Word) Word {
	r.Spend(1 + len(w)/2)
	best := w
	for _, v := range [...]Word{w, r.Flip(w)} {
		twice := v + v
		for i := range len(v) {
			turned := twice[i : i+len(v)]
			if a, b := r.Rows(turned) == Unit, r.Rows(best) == Unit; a && !b || a == b && turned < best {
				best = turned
			}
		}
	}
	return best
}

// TraceOf returns the word whose trace a is, or "" for any other atom.
func (r *Ring) TraceOf(a Atom) Word { return r.atoms[a].trace }

// trace returns the trace of a square word that is not empty.
func (r *Ring) trace(w Word) Monomial {
	if a, ok := r.traces[w]; ok {
		return Monomial{{a, Whole}}
	}
	least := r.Cyclic(w)
	for i := 1; i < len(least); i++ {
		if r.Rows(least[i:]) == Unit {
			return r.trace(least[:i]).Times(r.trace(least[i:]))
		}
	}
	a, ok := r.traces[least]
	if !ok {
		a = r.NewAtom(0)
		r.atoms[a].trace = least
		for i := range len(least) {
			if r.Semidefinite(least[i:] + least[:i]) {
				r.atoms[a].sign = NonNegative
			}
		}
	}
	r.traces[w], r.traces[least] = a, a
	return Monomial{{a, Whole}}
}

// extract moves the 1×1 stretch of w, if it has one, out as a scalar.
func (r *Ring) extract(w Word) (Monomial, Word) {
	first, last := -1, -1
	for i := range len(w) {
		if first < 0 && r.letters[w[i]].rows == Unit {
			first = i
		}
		if r.letters[w[i]].cols == Unit {
			last = i + 1
		}
	}
	if first < 0 || last <= first {
		return nil, w
	}
	return r.trace(w[first:last]), w[:first] + w[last:]
}
