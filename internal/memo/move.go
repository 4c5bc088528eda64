package memo

import (
	"reflect"
	"slices"

	"github.com/mathvet/mathvet/internal/source"
)

// Places are the offsets in the values of a Digest, in order.
type Places []int

// To returns where an offset stands among other places that have the same Key. One between two places keeps its distance from the first.
func (p Places) To(other Places, offset int) int {
	i, found := slices.BinarySearch(p, offset)
	if !found {
		i--
	}
	return other[i] + offset - p[i]
}

// A Move says what becomes of each offset and each string of a value.
type Move struct {
	Offset func(int) int
	Text   func(string) string
}

// Moved returns a deep copy of a tree of values, moved. ok is false if it holds something that cannot be copied.
func Moved[T any](value T, m Move) (moved T, ok bool) {
	ok = m.apply(reflect.ValueOf(&value).Elem())
	return value, ok
}

// apply moves v where it stands, after it has replaced all that v shares with copies.
func (m Move) apply(v reflect.Value) (ok bool) {
	v, ok = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem(), true // so that unexported fields can be set
	switch kind := v.Kind(); {
	case v.IsZero():
	case v.Type() == spanType:
		s := v.Addr().Interface().(*source.Span)
		s.Start, s.End = m.Offset(s.Start), m.Offset(s.End)
	case kind == reflect.String:
		v.SetString(m.Text(v.String()))
	case kind == reflect.Struct:
		for i, tag := range layoutOf(v.Type()).tags {
			ok = m.apply(v.Field(i)) && tag == "" && ok
		}
	case kind == reflect.Pointer:
		copied := reflect.New(v.Type().Elem())
		copied.Elem().Set(v.Elem())
		v.Set(copied)
		ok = m.apply(v.Elem())
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		fallthrough
	case kind == reflect.Array:
		for i := range v.Len() {
			ok = m.apply(v.Index(i)) && ok
		}
	default:
		ok = kind <= reflect.Complex128
	}
	return ok
}
