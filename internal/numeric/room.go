package numeric

import "sync"

// A room holds the entries that one instance computes. Instances live for microseconds, so the next one takes it over.
type room struct {
	blocks [][]number
	// used counts the blocks that have been begun, and free is what is left of the last.
	used int
	free []number
	// idleNodes holds those of the networks that are done with.
	idleNodes []*node
}

const (
	// A room's blocks double from firstBlock entries, for as long as there are fewer than maxBlocks.
	firstBlock = 32
	maxBlocks  = 13
	// maxKeptCalls keeps a table that has grown large from being cleared for every small instance.
	maxKeptCalls = 256
)

var released = sync.Pool{New: func() any { return &Instance{room: &room{}} }}

// Release ends the use of an instance, of those varied from it, and of all the values that they have given.
func (in *Instance) Release() {
	in.room.used, in.room.free = 0, nil
	if len(in.calls) > maxKeptCalls {
		in.calls = nil
	}
	clear(in.calls)
	*in = Instance{room: in.room, calls: in.calls, leaves: store{slots: in.leaves.slots[:0]}, bound: in.bound[:0], drawing: in.drawing[:0]}
	released.Put(in)
}

// take returns n entries, which the caller must all set.
func (r *room) take(n int) []number {
	if len(r.free) < n {
		r.grow(n)
	}
	taken := r.free[:n:n]
	r.free = r.free[n:]
	return taken
}

func (r *room) grow(n int) {
	for len(r.free) < n {
		if r.used == maxBlocks {
			r.free = make([]number, max(n, 8*firstBlock))
			return
		}
		if r.used == len(r.blocks) {
			r.blocks = append(r.blocks, make([]number, firstBlock<<r.used))
		}
		r.free, r.used = r.blocks[r.used], r.used+1
	}
}

// The methods below are like their namesakes, but their results lie in the room.

func (r *room) scalarOf(a number) Matrix {
	data := r.take(1)
	data[0] = a
	return Matrix{1, 1, data}
}

func (r *room) tabulate(rows, cols int, entry func(i, j int) number) Matrix {
	data := r.take(rows * cols)
	for i := range rows {
		for j := range cols {
			data[i*cols+j] = entry(i, j)
		}
	}
	return Matrix{rows, cols, data}
}

func (r *room) each(m Matrix, f func(number) number) Matrix {
	data := r.take(len(m.data))
	for i, a := range m.data {
		data[i] = f(a)
	}
	return Matrix{m.rows, m.cols, data}
}

func (r *room) scaled(m Matrix, by number) Matrix {
	data := r.take(len(m.data))
	for i, a := range m.data {
		data[i] = by.mul(a)
	}
	return Matrix{m.rows, m.cols, data}
}

func (r *room) plus(m, n Matrix) Matrix {
	if m.rows != n.rows || m.cols != n.cols {
		panic(errShapes)
	}
	data := r.take(len(m.data))
	for i, a := range m.data {
		data[i] = a.add(n.data[i])
	}
	return Matrix{m.rows, m.cols, data}
}

func (r *room) minus(m, n Matrix) Matrix { return r.plus(m, r.each(n, number.neg)) }

func (r *room) times(m, n Matrix) Matrix {
	switch {
	case m.isScalar():
		return r.scaled(n, m.data[0])
	case n.isScalar():
		return r.scaled(m, n.data[0])
	}
	return m.timesInto(r.take(m.rows*n.cols), n)
}

func (r *room) nudged(m Matrix, index int, by number) Matrix {
	data := r.take(len(m.data))
	copy(data, m.data)
	data[index] = data[index].add(by)
	return Matrix{m.rows, m.cols, data}
}
