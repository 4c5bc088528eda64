package report

import (
	"slices"
	"sync"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/memo"
	"github.com/mathvet/mathvet/internal/note"
)

// Kept holds the last outcome of each note, for checks that all have the same Options.
// A note that loads as it did, after the same earlier notes, is not even read again.
type Kept struct{ notes sync.Map }

type keptNote struct {
	*Note
	loaded, earlier memo.Key
}

// keyOf returns the key of some values with their exact places, which is zero if they have none.
func keyOf(values ...any) memo.Key {
	d := memo.NewDigest()
	defer d.Close()
	d.Add(values...)
	_, places, _ := d.Sum()
	d.Add(places)
	if key, _, ok := d.Sum(); ok {
		return key
	}
	return memo.Key{}
}

// once returns the outcome of check for a note as it has been loaded. The nil Kept keeps nothing.
func (k *Kept) once(c *Course, doc *note.Document, settings config.Settings, check func() (*Note, error)) (*Note, error) {
	if k == nil {
		return check()
	}
	loaded := keyOf(doc, settings)
	if last, ok := k.notes.Load(doc.Path); ok && loaded != (memo.Key{}) {
		if last := last.(keptNote); last.loaded == loaded && (!last.inherits || last.earlier == keyOf(c.earlier(doc.Path))) {
			return last.clone(), nil
		}
	}
	n, err := check()
	if err != nil {
		return nil, err
	}
	now := keptNote{Note: n.clone(), loaded: loaded}
	if n.inherits {
		now.earlier = keyOf(c.earlier(doc.Path))
	}
	if !n.inherits || now.earlier != (memo.Key{}) {
		k.notes.Store(doc.Path, now)
	}
	return n, nil
}

// clone returns a note that a baseline may mark.
func (n *Note) clone() *Note {
	c := *n
	c.Steps, c.Problems, c.Notices = copies(n.Steps), copies(n.Problems), copies(n.Notices)
	return &c
}

func copies[T any](values []*T) []*T {
	values = slices.Clone(values)
	for i, v := range values {
		values[i] = new(*v)
	}
	return values
}
