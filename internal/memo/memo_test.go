package memo

import (
	"math/big"
	"reflect"
	"sync"
	"testing"

	"github.com/mathvet/mathvet/internal/source"
)

type node struct {
	name     string
	value    *big.Rat
	args     []*node
	table    map[string]int
	at       source.Span
	offset   int `memo:"offset"`
	ignored  int `memo:"-"`
	anything any
	Late     func() int
}

func keyOf(t *testing.T, values ...any) Key {
	t.Helper()
	d := NewDigest()
	defer d.Close()
	d.Add(values...)
	key, _, ok := d.Sum()
	if !ok {
		t.Fatalf("%+v has no key", values)
	}
	return key
}

func TestKeys(t *testing.T) {
	at := func(start, end, offset int) node {
		return node{at: source.Span{Start: start, End: end}, offset: offset}
	}
	shared, loop := &node{}, &node{}
	loop.args = []*node{loop}
	for _, c := range []struct {
		name string
		a, b node
		same bool
	}{
		{"equal", node{name: "x", value: big.NewRat(1, 2)}, node{name: "x", value: big.NewRat(1, 2)}, true},
		{"name", node{name: "x"}, node{name: "y"}, false},
		{"number", node{value: big.NewRat(1, 2)}, node{value: big.NewRat(1, 3)}, false},
		{"moved", at(1, 5, 3), at(10, 90, 11), true},
		{"moved out", at(1, 5, 3), at(1, 5, 6), false},
		{"moved to the edge", at(1, 5, 3), at(1, 5, 5), false},
		{"no place", at(0, 0, 0), at(0, 5, 0), false},
		{"map", node{table: map[string]int{"a": 1, "b": 2, "c": 3}}, node{table: map[string]int{"c": 3, "b": 2, "a": 1}}, true},
		{"entry", node{table: map[string]int{"a": 1, "b": 2}}, node{table: map[string]int{"a": 2, "b": 1}}, false},
		{"sharing", node{args: []*node{shared, shared}}, node{args: []*node{{}, {}}}, false},
		{"nesting", node{args: []*node{{args: []*node{{}}}}}, node{args: []*node{{}, {}}}, false},
		{"cycle", *loop, *loop, true},
		{"left out", node{ignored: 1}, node{ignored: 2}, true},
		{"dynamic type", node{anything: int8(1)}, node{anything: uint8(1)}, false},
		{"late", node{Late: func() int { return 1 }}, node{Late: func() int { return 1 }}, true},
		{"late value", node{Late: func() int { return 1 }}, node{Late: func() int { return 2 }}, false},
	} {
		if same := keyOf(t, c.a) == keyOf(t, c.b); same != c.same {
			t.Errorf("%s: the keys are the same: %v", c.name, same)
		}
	}
}

func TestWhatIsRemembered(t *testing.T) {
	m, calls := New(), 0
	name := Remembering(func(n node) string { calls++; return n.name })
	other := Remembering(func(n node) string { calls++; return "other" })
	place := Remembering(func(n node) []source.Span { calls++; return []source.Span{n.at} })
	opaque := node{name: "x", anything: func(int) {}}
	for _, c := range []struct {
		name  string
		call  func() any
		want  any
		calls int
	}{
		{"twice", func() any { return name(m, node{name: "x"}) + name(m, node{name: "x"}) }, "xx", 1},
		{"another function", func() any { return other(m, node{name: "x"}) }, "other", 1},
		{"no memo", func() any { return name(nil, node{name: "x"}) }, "x", 1},
		{"no key", func() any { return name(m, opaque) + name(m, opaque) }, "xx", 2},
		{"a place", func() any {
			place(m, node{at: source.Span{Start: 1, End: 2}})
			return place(m, node{at: source.Span{Start: 3, End: 4}})[0].Start
		}, 3, 2},
	} {
		calls = 0
		if got := c.call(); got != c.want || calls != c.calls {
			t.Errorf("%s: %v after %d calls, want %v after %d", c.name, got, calls, c.want, c.calls)
		}
	}
}

func TestOnlyWhatIsAskedForStays(t *testing.T) {
	m := New()
	m.limit = 100
	wanted, unwanted := keyOf(t, "wanted"), keyOf(t, "unwanted")
	Put(m, wanted, 1, 1)
	Put(m, unwanted, 1, 1)
	var all sync.WaitGroup
	for worker := range 4 {
		all.Go(func() {
			for i := range 250 {
				Put(m, Key{byte(worker), byte(i)}, i, 1)
				Get[int](m, wanted)
			}
		})
	}
	all.Wait()
	_, keeps := Get[int](m, wanted)
	if _, hoards := Get[int](m, unwanted); !keeps || hoards || len(m.recent)+len(m.older) > 2*m.limit {
		t.Errorf("keeps %v, hoards %v, and holds %d", keeps, hoards, len(m.recent)+len(m.older))
	}
}

func TestMoved(t *testing.T) {
	type tree struct {
		text     string
		at, none source.Span
		below    []*tree
		closed   func()
	}
	build := func(text string, start, end int) tree {
		return tree{below: []*tree{{text: text, at: source.Span{Start: start, End: end}, none: source.Span{}}}}
	}
	from, to := Places{0, 10, 20}, Places{0, 15, 40}
	move := Move{func(offset int) int { return from.To(to, offset) }, func(text string) string { return text + "!" }}
	original := build("a", 12, 20)
	if moved, ok := Moved(original, move); !ok || !reflect.DeepEqual(moved, build("a!", 17, 40)) || !reflect.DeepEqual(original, build("a", 12, 20)) {
		t.Errorf("moved %+v to %+v, %v", original.below[0], moved.below[0], ok)
	}
	if _, ok := Moved(tree{closed: func() {}}, move); ok {
		t.Error("a function was moved")
	}
}
