// Package memo remembers answers by the content of their questions, so that an edit of a note costs only what it changed.
//
// A key is a digest of all that the question can reach, found by reflection, so a field that is added to it is never
// forgotten. Places in the note count only by their order, which text that is typed elsewhere leaves as it is.
package memo

import (
	"reflect"
	"sync"
	"sync/atomic"
)

// generation is the weight of the answers that are kept before those that nobody has asked for since are dropped.
// A weight of 1 stands for about 200 bytes.
const generation = 1 << 16

// A Memo holds answers of a bounded weight. It is safe for concurrent use.
type Memo struct {
	mu            sync.Mutex
	recent, older map[Key]entry
	weight, limit int
}

type entry struct {
	answer any
	weight int
}

// New returns an empty Memo.
func New() *Memo { return &Memo{recent: map[Key]entry{}, limit: generation} }

// Get returns the answer that is kept under a key, if any. Answers are shared, so nobody may change one.
func Get[T any](m *Memo, k Key) (answer T, found bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	e, found := m.recent[k]
	if !found {
		if e, found = m.older[k]; found {
			m.keep(k, e)
		}
	}
	answer, found = e.answer.(T)
	return answer, found
}

// Put keeps an answer for a while.
func Put[T any](m *Memo, k Key, answer T, weight int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.keep(k, entry{answer, weight})
}

func (m *Memo) keep(k Key, e entry) {
	if m.weight += e.weight; m.weight > m.limit {
		m.older, m.recent, m.weight = m.recent, map[Key]entry{}, e.weight
	}
	m.recent[k] = e
}

// serial numbers functions and types.
var serial atomic.Uint64

// Remembering returns f with a memory, which may be nil. f must depend on its argument alone, and do no more with a place
// than compare it. An answer that could hold a place would go stale, so it is never kept.
func Remembering[In, Out any](f func(In) Out) func(*Memo, In) Out {
	name, keeps := serial.Add(1), !HoldsPlace[Out]()
	return func(m *Memo, in In) Out {
		if m == nil || !keeps {
			return f(in)
		}
		d := digestFrom(&smallDigests)
		d.Add(name, in)
		k, _, ok := d.Sum()
		if d.Close(); !ok {
			return f(in)
		}
		out, found := Get[Out](m, k)
		if !found {
			out = f(in)
			Put(m, k, out, 1)
		}
		return out
	}
}

// HoldsPlace reports whether a value of type T could hold a place in a note.
func HoldsPlace[T any]() bool { return holdsPlace(reflect.TypeFor[T](), map[reflect.Type]bool{}) }

func holdsPlace(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	switch seen[t] = true; t.Kind() {
	case reflect.Interface:
		return true
	case reflect.Map:
		return holdsPlace(t.Key(), seen) || holdsPlace(t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return holdsPlace(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if field.Tag.Get("memo") != "" || holdsPlace(field.Type, seen) {
				return true
			}
		}
	}
	return t == spanType
}
