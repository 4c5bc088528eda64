package memo

import (
	"encoding/binary"
	"reflect"
	"sync"
	"unsafe"

	"github.com/mathvet/mathvet/internal/source"
)

// A plan says where the parts of a value lie in memory. Most of what is digested is trees, for which reflection is slow.
type plan struct {
	of    reflect.Type
	size  uintptr
	parts []part
	// plain is set if the value reaches no map, interface, function or channel. Only then is the plan of use.
	plain bool
}

type part struct {
	offset, size uintptr
	kind         partKind
	// inner is for what a pointer or a slice refers to.
	inner *plan
}

type partKind uint8

const (
	bytesPart partKind = iota
	wordPart
	textPart
	spanPart
	offsetPart
	pointerPart
	slicePart
)

var plans sync.Map

func planOf(t reflect.Type) *plan {
	known, ok := plans.Load(t)
	if !ok {
		p := planner{made: map[reflect.Type]*plan{}, plain: true}
		whole := p.plan(t)
		whole.plain = p.plain
		known, _ = plans.LoadOrStore(t, whole)
	}
	return known.(*plan)
}

type planner struct {
	made  map[reflect.Type]*plan
	plain bool
}

func (p *planner) plan(t reflect.Type) *plan {
	if p.made[t] == nil {
		made := &plan{of: t, size: t.Size()}
		p.made[t] = made
		made.parts = p.parts(nil, t, 0)
	}
	return p.made[t]
}

func (p *planner) parts(parts []part, t reflect.Type, offset uintptr) []part {
	own := part{offset: offset, size: t.Size()}
	switch kind := t.Kind(); {
	case t == spanType:
		own.kind = spanPart
	case kind == reflect.Struct:
		for field := range t.Fields() {
			switch field.Tag.Get("memo") {
			case "":
				parts = p.parts(parts, field.Type, offset+field.Offset)
			case "offset":
				parts = append(parts, part{offset: offset + field.Offset, kind: offsetPart})
			}
		}
		return parts
	case kind == reflect.Array:
		for i := range t.Len() {
			parts = p.parts(parts, t.Elem(), offset+uintptr(i)*t.Elem().Size())
		}
		return parts
	case kind == reflect.Pointer:
		own.kind, own.inner = pointerPart, p.plan(t.Elem())
	case kind == reflect.Slice:
		own.kind, own.inner = slicePart, p.plan(t.Elem())
	case kind == reflect.String:
		own.kind = textPart
	case kind == reflect.Int || kind == reflect.Uint:
		own.kind = wordPart
	case kind > reflect.Complex128:
		p.plain = false
	}
	return append(parts, own)
}

// planned takes in the value at an address.
func (d *Digest) planned(p *plan, value unsafe.Pointer) {
	for i := range p.parts {
		part := &p.parts[i]
		switch at := unsafe.Add(value, part.offset); part.kind {
		case bytesPart:
			d.bytes = append(d.bytes, unsafe.Slice((*byte)(at), part.size)...)
		case wordPart:
			d.bytes = binary.AppendUvarint(d.bytes, uint64(*(*uint)(at)))
		case textPart:
			d.text(*(*string)(at))
		case spanPart:
			d.span(*(*source.Span)(at))
		case offsetPart:
			d.offsets = append(d.offsets, *(*int)(at))
		case pointerPart:
			if to := *(*unsafe.Pointer)(at); d.flag(to != nil) && d.isNew(to, part.inner.of) {
				d.planned(part.inner, to)
			}
		case slicePart:
			if list := *(*[]byte)(at); d.flag(list != nil) {
				d.plannedElements(part.inner, unsafe.Pointer(unsafe.SliceData(list)), len(list))
			}
		}
	}
}

func (d *Digest) plannedElements(p *plan, first unsafe.Pointer, count int) {
	d.number(uint64(count))
	for i := range count {
		d.planned(p, unsafe.Add(first, uintptr(i)*p.size))
	}
}
