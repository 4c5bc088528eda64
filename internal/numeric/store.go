package numeric

import "slices"

// A leaf is a symbol, or one member of a family.
type leaf struct {
	name    string
	indices [3]int
	count   int
}

// A store holds the values of leaves, in the order in which they were first set.
// An instance lives for microseconds, which is less than a map takes to grow.
type store struct {
	slots []slot
	// last holds, for each bucket, one more than the place of its latest slot.
	last [buckets]int32
	// version counts the values that were overwritten.
	version int
}

const buckets = 64

type slot struct {
	leaf
	value Matrix
	// before links the slots of a bucket, as last does.
	before int32
}

func (l *leaf) bucket() uint {
	hash := len(l.name) + 5*l.indices[0] + 11*l.indices[1] + 17*l.indices[2]
	if l.name != "" {
		hash += 7*int(l.name[len(l.name)/2]) + int(l.name[0])
	}
	return uint(hash) % buckets
}

// find returns the slot of l, or nil. It is valid until a leaf is added.
func (s *store) find(l *leaf) *slot {
	for at := s.last[l.bucket()]; at > 0; at = s.slots[at-1].before {
		if found := &s.slots[at-1]; found.indices == l.indices && found.count == l.count && found.name == l.name {
			return found
		}
	}
	return nil
}

// get returns the value of l, which is empty if it has none.
func (s *store) get(l leaf) Matrix {
	if found := s.find(&l); found != nil {
		return found.value
	}
	return Matrix{}
}

func (s *store) set(l leaf, value Matrix) {
	if found := s.find(&l); found != nil {
		found.value = value
		s.version++
		return
	}
	last := &s.last[l.bucket()]
	s.slots = append(s.slots, slot{l, value, *last})
	*last = int32(len(s.slots))
}

// without returns a copy of s in which the leaves that drop names have no value.
func (s *store) without(drop func(name string) bool) store {
	c := store{slices.Clone(s.slots), s.last, s.version}
	for i := range c.slots {
		if drop(c.slots[i].name) {
			c.slots[i].value = Matrix{}
		}
	}
	return c
}
