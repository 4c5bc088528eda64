package fact

import (
	"iter"
	"maps"
)

// An index holds facts in lists, by key. It is the only way to them, so that a ledger can tell what it was asked.
type index[F Fact] struct {
	lists  map[string][]F `memo:"-"`
	number int
	*watch `memo:"-"`
}

// A Query names one list of a ledger, and the same list of any other ledger.
type Query struct {
	index int
	key   string
}

// watch holds the way to each index of a ledger, and to whoever wants to know its queries.
type watch struct {
	answers []func(key string) any
	asked   func(Query)
}

func newIndex[F Fact](w *watch) index[F] {
	x := index[F]{map[string][]F{}, len(w.answers), w}
	w.answers = append(w.answers, func(key string) any { return x.lists[key] })
	return x
}

func (x index[F]) add(key string, f F) { x.lists[key] = append(x.lists[key], f) }

func (x index[F]) of(key string) []F {
	x.tell(Query{x.number, key})
	return x.lists[key]
}

// all returns the one list of an index whose facts are added under "".
func (x index[F]) all() []F { return x.of("") }

func (x index[F]) keys() iter.Seq[string] {
	x.tell(unanswerable)
	return maps.Keys(x.lists)
}

// unanswerable stands for a question that no list answers.
var unanswerable = Query{index: -1}

func (w *watch) tell(q Query) {
	if w.asked != nil {
		w.asked(q)
	}
}

// legacies returns those of the earlier notes.
func (l *Ledger) legacies() []*Legacy {
	l.tell(unanswerable)
	return l.earlier()
}

// Watch has each query of the ledger of v reported to asked, which may be nil.
func (v View) Watch(asked func(Query)) { v.ledger.asked = asked }

// Answer returns the list that a query names, and whether it names one.
func (v View) Answer(q Query) (list any, ok bool) {
	if q == unanswerable {
		return nil, false
	}
	return v.ledger.answers[q.index](q.key), true
}
