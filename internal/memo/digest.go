package memo

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/mathvet/mathvet/internal/source"
)

// A Key stands for some values.
type Key [sha256.Size / 2]byte

// A Digest takes in values, and all that they can reach. Two give the same Key only if their values
// differ in nothing but the distances between places: the ends of each source.Span, and each int field
// with the tag `memo:"offset"`. A field with the tag `memo:"-"` is left out, for its owner to account for.
type Digest struct {
	bytes []byte
	// pointers says where each was first written, since a function can tell a shared node from two equal ones.
	pointers map[unsafe.Pointer]target
	// Spans holds those met so far, in order.
	Spans   []source.Span
	offsets []int
	ranks   map[int]int
	// opaque is set once there is something that cannot be looked into.
	opaque bool
	pool   *sync.Pool
}

type target struct {
	of reflect.Type
	at int
}

var spanType = reflect.TypeFor[source.Span]()

// The digests of single questions have a pool of their own, since clearing a table takes as long as it has ever been large.
var smallDigests, largeDigests sync.Pool

// NewDigest returns an empty Digest. Closing it saves the next one its allocations.
func NewDigest() *Digest { return digestFrom(&largeDigests) }

func digestFrom(pool *sync.Pool) *Digest {
	if d, ok := pool.Get().(*Digest); ok {
		return d
	}
	return &Digest{pointers: map[unsafe.Pointer]target{}, ranks: map[int]int{}, pool: pool}
}

// Close ends the use of d.
func (d *Digest) Close() {
	clear(d.pointers)
	d.bytes, d.Spans, d.offsets, d.opaque = d.bytes[:0], d.Spans[:0], d.offsets[:0], false
	d.pool.Put(d)
}

// Add takes in some values. A function of no arguments counts as a value that is computed late.
func (d *Digest) Add(values ...any) { d.value(reflect.ValueOf(values)) }

// Sum returns the key of the values so far, and their places in order. ok is false if they have no key.
func (d *Digest) Sum() (key Key, places Places, ok bool) {
	places = Places{0} // the zero span is no place, and stays so
	d.ranks[0] = 0
	for _, offset := range d.offsets {
		if _, met := d.ranks[offset]; !met {
			d.ranks[offset], places = 0, append(places, offset)
		}
	}
	slices.Sort(places)
	for rank, offset := range places {
		d.ranks[offset] = rank
	}
	bytes := d.bytes
	for _, offset := range d.offsets {
		bytes = binary.AppendUvarint(bytes, uint64(d.ranks[offset]))
	}
	clear(d.ranks)
	sum := sha256.Sum256(bytes)
	d.bytes = bytes[:len(d.bytes)]
	return Key(sum[:]), places, !d.opaque
}

func (d *Digest) number(n uint64) { d.bytes = binary.AppendUvarint(d.bytes, n) }

func (d *Digest) text(s string) {
	d.number(uint64(len(s)))
	d.bytes = append(d.bytes, s...)
}

func (d *Digest) flag(set bool) bool {
	if set {
		d.bytes = append(d.bytes, 1)
	} else {
		d.bytes = append(d.bytes, 0)
	}
	return set
}

func (d *Digest) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		d.flag(v.Bool())
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		d.number(uint64(v.Int()))
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		d.number(v.Uint())
	case reflect.Float32, reflect.Float64:
		d.number(math.Float64bits(v.Float()))
	case reflect.String:
		d.text(v.String())
	case reflect.Struct:
		d.fields(v)
	case reflect.Array:
		d.elements(v)
	case reflect.Slice, reflect.Map, reflect.Pointer, reflect.Interface, reflect.Func:
		if d.flag(!v.IsNil()) {
			d.referent(v)
		}
	default:
		d.opaque = true
	}
}

func (d *Digest) referent(v reflect.Value) {
	switch v.Kind() {
	case reflect.Slice:
		if p := planOf(v.Type().Elem()); p.plain {
			d.plannedElements(p, v.UnsafePointer(), v.Len())
		} else {
			d.elements(v)
		}
	case reflect.Map:
		d.entries(v)
	case reflect.Pointer:
		if !d.isNew(v.UnsafePointer(), v.Type().Elem()) {
			return
		}
		if p := planOf(v.Type().Elem()); p.plain {
			d.planned(p, v.UnsafePointer())
		} else {
			d.value(v.Elem())
		}
	case reflect.Interface:
		d.number(layoutOf(v.Elem().Type()).number)
		d.value(v.Elem())
	case reflect.Func:
		if v.Type().NumIn() > 0 || v.Type().NumOut() != 1 || !v.CanInterface() {
			d.opaque = true
			return
		}
		d.value(v.Call(nil)[0])
	}
}

// isNew reports whether a value is met for the first time. If not, it refers to where that was.
func (d *Digest) isNew(at unsafe.Pointer, of reflect.Type) bool {
	if met := d.pointers[at]; d.flag(met.of == of) {
		d.number(uint64(met.at))
		return false
	}
	d.pointers[at] = target{of, len(d.bytes)}
	return true
}

func (d *Digest) span(s source.Span) {
	if d.flag(!s.IsZero()) {
		d.Spans, d.offsets = append(d.Spans, s), append(d.offsets, s.Start, s.End)
	}
}

func (d *Digest) fields(v reflect.Value) {
	if v.Type() == spanType {
		d.span(source.Span{Start: int(v.Field(0).Int()), End: int(v.Field(1).Int())})
		return
	}
	for i, tag := range layoutOf(v.Type()).tags {
		switch tag {
		case "":
			d.value(v.Field(i))
		case "offset":
			d.offsets = append(d.offsets, int(v.Field(i).Int()))
		}
	}
}

func (d *Digest) elements(v reflect.Value) {
	d.number(uint64(v.Len()))
	for i := range v.Len() {
		d.value(v.Index(i))
	}
}

func (d *Digest) entries(v reflect.Value) {
	keys := v.MapKeys()
	slices.SortFunc(keys, d.compare)
	d.number(uint64(len(keys)))
	for _, k := range keys {
		d.value(k)
		d.value(v.MapIndex(k))
	}
}

// compare orders the keys of a map.
func (d *Digest) compare(a, b reflect.Value) (order int) {
	switch {
	case a.Kind() == reflect.String:
		return cmp.Compare(a.String(), b.String())
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.Kind() == reflect.Struct:
		for i := 0; i < a.NumField() && order == 0; i++ {
			order = d.compare(a.Field(i), b.Field(i))
		}
	default:
		d.opaque = true
	}
	return order
}

// A layout is the number of a type, and the tags of its fields.
type layout struct {
	number uint64
	tags   []string
}

var layouts sync.Map

func layoutOf(t reflect.Type) *layout {
	known, ok := layouts.Load(t)
	if !ok {
		l := &layout{number: serial.Add(1)}
		for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
			l.tags = append(l.tags, t.Field(i).Tag.Get("memo"))
		}
		known, _ = layouts.LoadOrStore(t, l)
	}
	return known.(*layout)
}
