package baseline

import (
	"slices"

	"github.com/mathvet/mathvet/internal/report"
)

// A key leaves out white space, so that reflowing a formula keeps its entry.
type key struct{ heading, text string }

func keyOf(e report.Entry) key { return key{e.Heading, squeeze(e.Text, "")} }

// match pairs the items of one note with its entries, each at most once, and returns the entries left over.
func match(items []item, entries []report.Entry) (stale []report.Entry) {
	pool := map[key][]report.Entry{}
	for _, e := range entries {
		pool[keyOf(e)] = append(pool[keyOf(e)], e)
	}
	pair := func(fits func(item, report.Entry) bool, mark func(item)) {
		items = slices.DeleteFunc(items, func(it item) bool {
			k := keyOf(it.Entry)
			i := slices.IndexFunc(pool[k], func(e report.Entry) bool { return fits(it, e) })
			if i >= 0 {
				pool[k] = slices.Delete(pool[k], i, i+1)
				mark(it)
			}
			return i >= 0
		})
	}
	pair(func(it item, e report.Entry) bool { return it.State == e.State }, item.markKnown)
	pair(func(it item, e report.Entry) bool {
		return it.State != verified && slices.Index(states, it.State) < slices.Index(states, e.State)
	}, item.markKnown)
	pair(func(it item, e report.Entry) bool { return it.step != nil && e.State == verified }, item.markRegressed)

	for _, left := range pool {
		stale = append(stale, left...)
	}
	slices.SortFunc(stale, compare)
	// The edit that made a step unreadable has changed its key too.
	for _, it := range items {
		if it.step == nil || it.State == verified {
			continue
		}
		now := keyOf(it.Entry)
		if i := slices.IndexFunc(stale, func(e report.Entry) bool {
			return e.State == verified && e.Heading == now.heading && alike(keyOf(e).text, now.text)
		}); i >= 0 {
			stale = slices.Delete(stale, i, i+1)
			it.markRegressed()
		}
	}
	return stale
}

func (it item) markKnown() {
	if it.problem != nil {
		it.problem.Known = true
	} else {
		it.step.Known = it.State != verified
	}
}

func (it item) markRegressed() { it.step.Regressed = true }

// alike reports whether a and b share, at their two ends, most of the longer.
func alike(a, b string) bool {
	shorter, start, end := min(len(a), len(b)), 0, 0
	for start < shorter && a[start] == b[start] {
		start++
	}
	for start+end < shorter && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return 2*(start+end) > max(len(a), len(b))
}
